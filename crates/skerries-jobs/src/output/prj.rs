//! The file beside an ESRI ASCII grid that holds its CRS.

use std::fs;
use std::path::Path;

use skerries::Result;
use skerries_io::{Crs, RasterFormat, name_of};

use super::{Kind, Outputs};
use crate::Chart;

impl Outputs {
    /// Adds a `.prj` file for each grid that needs one, to be committed with the other outputs.
    pub(super) fn add_prj_files(&mut self, chart: &Chart) -> Result<()> {
        let grids =
            self.files.iter().filter(|output| matches!(output.kind, Kind::Raster(_, RasterFormat::Esri)));
        let paths: Vec<_> = grids.map(|grid| grid.path.with_extension("prj")).collect();
        paths.iter().try_for_each(|path| self.add_prj_file(path, chart))
    }

    fn add_prj_file(&mut self, path: &Path, chart: &Chart) -> Result<()> {
        let crs = chart.georef.crs.as_ref().filter(|_| chart.georef.transform.is_some());
        let earlier = path.is_file().then(|| Crs::parse(&fs::read_to_string(path).ok()?));
        // This may be the input's own file, which then serves both grids.
        if crs.is_some() && earlier.as_ref().is_some_and(|earlier| earlier.as_ref() == crs) {
            return Ok(());
        }
        if let Some(wkt) = crs.and_then(Crs::wkt) {
            self.start(path, Kind::Prj)?;
            let mut added = self.files.last_mut().into_iter();
            return added.try_for_each(|prj| prj.file.write_with(|out| out.write_all(wkt.as_bytes())));
        }
        if crs.is_some() {
            chart.warn_of(&name_of(path), "the map's CRS cannot be written in this form; a .tif keeps it");
        }
        if earlier.is_some() {
            chart.warn_of(&name_of(path), "this describes an earlier file; delete it");
        }
        Ok(())
    }
}
