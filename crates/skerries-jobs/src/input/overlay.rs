//! A further raster on the map's grid: costs, or values to measure.

use std::path::Path;

use skerries::Result;
use skerries::internal::Number;
use skerries::internal::methods::*;
use skerries_io::internal::{GridSpec, Raster, ReadOptions, Volumes};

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
    pub kind: Kind,
}

/// What its values are, which says how they come to another grid.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Kind {
    /// Such as costs or heights, which take the method that is asked for.
    #[default]
    Levels,
    /// Only the nearest may be taken.
    Ids,
    /// They are levels, but their sums are wanted too.
    Amounts,
}

pub(crate) struct Overlay {
    pub raster: Raster,
    pub noun: &'static str,
    /// Whether it is the map again.
    pub is_map: bool,
    pub kind: Kind,
    /// Amounts that have been resampled, on their own cells, with the grid that they were brought to.
    pub original: Option<(Raster, GridSpec)>,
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
            kind: wanted.kind,
            original: None,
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
