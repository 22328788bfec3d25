//! A second raster on the map's grid: costs, or values to measure.

use std::path::PathBuf;

use skerries::Result;
use skerries::internal::Number;
use skerries_io::internal::{FileId, Raster, ReadOptions};

use crate::request::MapOptions;
use crate::{Input, Inputs, MapInfo};

/// One that has not been opened.
pub(crate) struct Named {
    input: Input,
    /// Whether it is the map again.
    pub is_map: bool,
}

impl Named {
    /// Takes it out of `inputs`, or else finds it at the `path` that an option gave.
    pub fn take(inputs: &mut Inputs, path: &Option<PathBuf>) -> Option<Self> {
        let input = inputs.overlay.take().or(path.clone().map(Input::Path))?;
        let id = |input: &Input| if let Input::Path(path) = input { FileId::of(path) } else { None };
        let is_map = inputs.overlay_is_map || id(&input).is_some_and(|own| Some(own) == id(&inputs.map));
        Some(Self { input, is_map })
    }

    /// It is read by the `map`'s options only if it is the map. Messages call its values `noun`.
    pub fn open(
        self,
        noun: &'static str,
        map: &MapOptions,
        nodata: Option<Number>,
        band: Option<usize>,
    ) -> Result<Overlay> {
        let shared = map.for_reader()?;
        let own = if self.is_map {
            shared
        } else {
            ReadOptions { volumes: shared.volumes, ..ReadOptions::default() }
        };
        let raster = self.input.open(&ReadOptions {
            nodata: nodata.or(own.nodata),
            band: band.or(own.band),
            ..own
        })?;
        Ok(Overlay { raster: map.file.plane.into_iter().try_fold(raster, Raster::into_plane)?, noun })
    }
}

pub(crate) struct Overlay {
    pub raster: Raster,
    pub noun: &'static str,
}

impl Overlay {
    /// The raster on the cells of the map with this `info`, in which its files and warnings are noted.
    /// Beside it is what blames it for an error.
    pub fn on_cells_of(mut self, info: &mut MapInfo) -> (Raster, MapInfo) {
        let mut own = MapInfo::counting_cells(&mut self.raster);
        info.files.append(&mut own.files);
        info.add_warnings(own.take_warnings());
        (self.raster.crop(info.shape), own)
    }
}
