//! Saves a grid in the place of an opened file.

use std::path::Path;

use skerries::internal::{BLOCK_SIDE, Element, Number, parallel};
use skerries::{Cell, Error, GridView, Result, Shape, Value};

use super::{Dataset, SaveOptions};
use crate::formats::RasterFormat;
use crate::message::name_of;
use crate::output::by_ending;
use crate::output::pending::Pending;
use crate::output::sidecars::{Surroundings, spare};
use crate::output::writer::{RasterSpec, RasterWriter};

impl Dataset {
    /// Saves a `grid` of this shape, with this place. The ending picks the format: `.tif`, `.asc`
    /// (with a `.prj`), `.npy` or `.txt`.
    ///
    /// A file that is there is replaced only once the new one is whole, and its sidecars go with it.
    /// The dataset's own files are never replaced.
    #[doc(alias = "write")]
    pub fn save<'a, T: Value>(&self, path: impl AsRef<Path>, grid: impl Into<GridView<'a, T>>) -> Result<()> {
        self.save_with(path, grid, &SaveOptions::new())
    }

    /// The same, with `options`.
    pub fn save_with<'a, T: Value>(
        &self,
        path: impl AsRef<Path>,
        grid: impl Into<GridView<'a, T>>,
        options: &SaveOptions,
    ) -> Result<()> {
        let (path, grid) = (path.as_ref(), grid.into());
        if grid.shape() != self.shape() {
            return Err(self.misfit(path, format_args!("the grid is {}", grid.shape())));
        }
        self.write(path, grid.values(), options)
    }

    pub(super) fn misfit(&self, path: &Path, size: std::fmt::Arguments) -> Error {
        let cause = format!("{size}, and {} is {}", self.raster.name, self.raster.grid().size());
        Error::input(cause).cure("save it through the dataset that it came from").within(name_of(path))
    }

    /// There must be a value for each cell.
    pub(super) fn write<T: Value>(&self, path: &Path, values: &[T], options: &SaveOptions) -> Result<()> {
        let (shape, planes, georef) = (self.raster.shape(), self.raster.planes, &self.raster.georef);
        let refusal = |cause: String| Error::input(cause).within(name_of(path));
        let held = |value: Number| {
            let misfit = || refusal(format!("{value} does not fit in {}", T::TYPE.name()));
            let held = T::from_number(value).or(T::NAN.filter(|_| value.to_f64().is_nan()));
            held.ok_or_else(|| misfit().cure("choose another ").setting("nodata"))
        };
        let nodata = options.nodata.map(held).transpose()?.or(T::NAN);
        let format = by_ending(path, RasterFormat::ENDINGS.into_iter())?;
        spare(&self.inputs, path)?;
        let surroundings =
            Surroundings { georef, shape, inputs: &self.inputs, outputs: &[path.into()], is_on_disk: true };
        let sidecars = surroundings.sidecars(path, Some(format))?;

        let mut file = Pending::create(path)?;
        let spec = RasterSpec {
            shape,
            planes,
            is_stack: false,
            number_type: T::TYPE,
            nodata: nodata.map(Element::number),
            georef,
        };
        let writer = RasterWriter::new(&mut file, format, &spec)?;
        let height = if planes.is_some() { shape.rows } else { BLOCK_SIDE };
        parallel::map("writing", parallel::ranges(spec.stacked().rows, height), |rows| {
            let values = &values[rows.start * shape.cols..rows.end * shape.cols];
            writer.write(Cell::new(rows.start, 0), Shape::new(rows.len(), shape.cols), &values.into())
        })?;
        writer.finish()?;
        let prj = sidecars
            .prj
            .map(|(path, wkt)| {
                let mut prj = Pending::create(&path)?;
                prj.write_with(|out| out.write_all(wkt.as_bytes())).map(|()| prj)
            })
            .transpose()?;
        file.commit_without(&sidecars.stale)?;
        prj.map(Pending::commit).transpose().map(drop)
    }
}
