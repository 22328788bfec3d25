//! A further raster on the map's grid: costs, or values to measure.

use std::path::Path;

use skerries::internal::Number;
use skerries::internal::methods::*;
use skerries::{Error, Result};
use skerries_io::internal::{Raster, ReadOptions, Volumes};

use crate::request::MeasureOptions;
use crate::{Inputs, MapInfo};

/// One that an option may name.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wanted<'a> {
    pub path: Option<&'a Path>,
    /// What messages call its values.
    pub noun: &'static str,
    pub nodata: Option<Number>,
    /// The band, and the option that gives it.
    pub band: Option<(Option<usize>, &'static str)>,
    /// Whether it is a volume wherever the map is, whatever it looks like.
    pub follows_map: bool,
    /// Whether layers are burnt into it, and not into the map.
    pub takes_ink: bool,
    /// Whether its values are ids, of which only the nearest may be taken on another grid.
    pub holds_ids: bool,
}

impl MeasureOptions {
    pub(crate) fn wanted(&self) -> Result<Wanted<'_>> {
        let detail =
            self.measure_band.map(|_| "measure_band").or(self.measure_nodata.map(|_| "measure_nodata"));
        if let (None, Some(option)) = (&self.measure, detail) {
            let error = Error::input("there is nothing to measure").setting(option);
            return Err(error.cure(" needs ").setting("measure"));
        }
        let (path, band) = (self.measure.as_deref(), Some((self.measure_band, "measure_band")));
        Ok(Wanted {
            path,
            noun: "values",
            nodata: self.measure_nodata,
            band,
            follows_map: true,
            ..Wanted::default()
        })
    }
}

pub(crate) struct Overlay {
    pub raster: Raster,
    pub noun: &'static str,
    /// Whether it is the map again.
    pub is_map: bool,
    pub holds_ids: bool,
    /// Whether its cells have been exchanged for those of the map.
    pub is_resampled: bool,
}

impl Inputs {
    /// It is read by the `map`'s options only if it is the map.
    pub(super) fn overlay(
        &mut self,
        wanted: Wanted,
        map: &ReadOptions,
        is_volume: bool,
    ) -> Result<Option<Overlay>> {
        let Some((input, is_map)) = wanted.path.map(|path| self.take(path)) else { return Ok(None) };
        let volumes = if wanted.follows_map && is_volume { Volumes::Declared } else { map.volumes };
        let variable = map.variable.clone().filter(|_| !self.has_used("variable"));
        let own = if is_map {
            map.clone()
        } else {
            ReadOptions { variable, map_plane: map.plane, ..ReadOptions::default() }
        };
        let (band, option) = wanted.band.unwrap_or((None, "band"));
        let raster = input.open(&ReadOptions {
            volumes,
            nodata: wanted.nodata.or(own.nodata),
            band: band.or(own.band),
            ..own
        });
        let raster = raster.map_err(|error| error.renaming("band", option))?;
        self.note_raster(&raster);
        self.note("resample");
        Ok(Some(Overlay {
            raster: map.plane.into_iter().try_fold(raster, Raster::into_plane)?,
            noun: wanted.noun,
            is_map,
            holds_ids: wanted.holds_ids,
            is_resampled: false,
        }))
    }
}

impl Overlay {
    /// The raster on the cells of the map with this `info`, in which its files and warnings are noted.
    /// Beside it is what blames it for an error.
    pub fn on_cells_of(mut self, info: &mut MapInfo) -> (Raster, MapInfo) {
        let own = info.note_raster(&mut self.raster);
        (self.raster.without_repeated_meridian(info.shape), own)
    }
}
