//! Changes to where an opened raster lies: the user's bounds and CRS, and a meridian that it has twice.

use skerries::internal::{Block, Element};
use skerries::{Cell, Error, Result, Shape, with_numbers};

use crate::georef::{Crs, Transform};
use crate::profile::Profile;
use crate::raster::Raster;

impl Raster {
    /// Makes it fill the left, bottom, right and top `bounds`, if there are any, with its first row at the top.
    pub fn set_bounds(&mut self, bounds: Option<[f64; 4]>) -> Result<()> {
        let Some([left, bottom, right, top]) = bounds else { return Ok(()) };
        self.require_flat("bounds")?;
        if self.georef.transform.is_some() {
            return Err(Error::input("the map has coordinates of its own")
                .cure("leave out ")
                .setting("bounds")
                .within(&self.name));
        }
        let shape = self.source.shape();
        let (width, step) =
            ((right - left) / shape.cols.max(1) as f64, (bottom - top) / shape.rows.max(1) as f64);
        self.georef.transform = Some(Transform::new([left, width, 0.0, top, 0.0, step])?);
        Ok(())
    }

    /// Puts `crs`, if there is one, in place of its own.
    pub fn set_crs(&mut self, crs: Option<Crs>) -> Result<()> {
        if crs.is_some() {
            self.require_flat("crs")?;
            if self.georef.transform.is_none() {
                return Err(Error::input("the map has no coordinates for a CRS to name")
                    .cure("give them with ")
                    .setting("bounds")
                    .within(&self.name));
            }
            (self.georef.crs, self.in_metres) = (crs, false);
        }
        Ok(())
    }

    /// Refuses an `option` that only maps have.
    pub fn require_flat(&self, option: &'static str) -> Result<()> {
        let refusal = || {
            Error::input("it is a volume, and the option is for 2-D maps").cure("leave out ").setting(option)
        };
        self.planes.map_or(Ok(()), |_| {
            Err(refusal().cure(", or choose one plane with ").setting("plane").within(&self.name))
        })
    }

    /// Drops the last column if `shape` has none for it, as it repeats the first meridian.
    pub fn without_repeated_meridian(self, shape: Shape) -> Self {
        if self.source.shape().cols == shape.cols {
            return self;
        }
        let profile = Profile { shape, ..Profile::of(&self.source) };
        let source = profile.source(self.source, move |source, rows| {
            let (block, first) = (source.read(rows.clone())?, Cell::new(rows.start, 0));
            let values = with_numbers!(block.values, values => cropped(&values, shape.cols, first)?.into());
            let hidden = block.hidden.map(|hidden| cropped(&hidden, shape.cols, first)).transpose()?;
            Ok(Block { values, hidden: hidden.map(Into::into) })
        });
        Self { source: Box::new(source), ..self }
    }
}

fn cropped<T: Element>(values: &[T], cols: usize, first: Cell) -> Result<Vec<T>> {
    match values.chunks(cols + 1).position(|row| !row[0].same(row[cols])) {
        Some(row) => {
            Err(Error::input("the first and the last column are one meridian, but their values differ")
                .cure(format!("crop the map to {cols} columns"))
                .at(Cell::new(first.row + row, cols)))
        }
        None => Ok(values.chunks(cols + 1).flat_map(|row| &row[..cols]).copied().collect()),
    }
}
