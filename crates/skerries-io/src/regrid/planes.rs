//! The planes of an opened raster, as maps of their own.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use skerries::Result;
use skerries::internal::{Block, cached};

use crate::formats::planes;
use crate::georef::{Georef, PixelSize};
use crate::profile::{DynSource, Profile};
use crate::raster::Raster;

impl Raster {
    /// One `plane` of a volume. A map stays as it is.
    pub fn into_plane(mut self, plane: usize) -> Result<Self> {
        let (shape, Some(count)) = (self.shape(), self.planes.take()) else { return Ok(self) };
        let top = planes::choose(Some(plane), count, "plane").map_err(|error| error.within(&self.name))?
            * shape.rows;
        let profile = Profile { shape, ..Profile::of(&self.source) };
        Ok(Self { source: rows_from(top, Arc::new(self.source), profile), ..self })
    }

    /// Itself, and a twin that reads the same cells but has none of its files and notes.
    pub fn with_twin(self) -> (Self, Self) {
        let (profile, source) = (Profile::of(&self.source), Arc::new(self.source));
        let [own, other] = [source.clone(), source].map(|source| rows_from(0, source, profile));
        let twin =
            Self { name: self.name.clone(), georef: self.georef.clone(), ..Self::of(self.format, other) };
        (Self { source: own, ..self }, twin)
    }

    /// So many of its planes, without its files and notes. A map stands for every plane.
    pub fn into_planes(self, count: usize) -> Vec<Self> {
        let (shape, whole) = (self.shape(), Profile::of(&self.source));
        let (source, step) = (Arc::new(self.source), if self.planes.is_some() { shape.rows } else { 0 });
        let profile = Profile { shape, block_rows: whole.block_rows.min(shape.rows.max(1)), ..whole };
        let at_once = whole.block_rows.checked_div(step).unwrap_or(0).max(1);
        let slabs = Vec::from_iter((0..count).step_by(at_once).map(|first| {
            let rows = first * step..count.min(first + at_once) * step;
            Arc::new(Slab { source: source.clone(), rows, cells: OnceLock::new() })
        }));
        let pixel_size = self.georef.pixel_size.map(|size| PixelSize { depth: None, ..size });
        let plane = |plane: usize| {
            let (slab, top) = (slabs[plane / at_once].clone(), plane * step);
            let source: DynSource = match at_once {
                1 => rows_from(top, source.clone(), profile),
                _ => Box::new(
                    profile.source(slab, move |slab, rows| slab.read(top + rows.start..top + rows.end)),
                ),
            };
            Self {
                name: if step > 0 { format!("{}, plane {plane}", self.name) } else { self.name.clone() },
                georef: Georef { pixel_size, affine: None, ..self.georef.clone() },
                in_metres: self.in_metres,
                palette: self.palette.clone(),
                ..Self::of(self.format, source)
            }
        };
        (0..count).map(plane).collect()
    }
}

/// The rows of a `source` from `top` on, as many as the `profile` has.
fn rows_from(top: usize, source: Arc<DynSource>, profile: Profile) -> DynSource {
    Box::new(profile.windowed(source, move |source, rows, cols| {
        source.read_window(top + rows.start..top + rows.end, cols)
    }))
}

/// Planes that cost as much to read together as one does alone, as in Fortran order.
struct Slab {
    source: Arc<DynSource>,
    rows: Range<usize>,
    cells: OnceLock<Block<'static>>,
}

impl Slab {
    fn read(&self, rows: Range<usize>) -> Result<Block<'_>> {
        let Block { values, hidden } = cached(&self.cells, || {
            let Block { values, hidden } = self.source.read(self.rows.clone())?;
            Ok(Block { values: values.into_owned(), hidden: hidden.map(|hidden| hidden.into_owned().into()) })
        })?;
        let [start, end] =
            [rows.start, rows.end].map(|row| (row - self.rows.start) * self.source.shape().cols);
        Ok(Block {
            values: values.slice(start..end),
            hidden: hidden.as_ref().map(|hidden| hidden[start..end].into()),
        })
    }
}
