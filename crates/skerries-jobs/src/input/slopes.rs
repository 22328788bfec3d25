//! The heights that travel walks over.

use skerries::internal::methods::*;
use skerries::{Elevation, Error, Result, Walk};
use skerries_io::internal::{Crs, LengthUnit, printable};

use super::overlay::{Overlay, Wanted};
use crate::request::SlopeOptions;
use crate::{Figure, MapInfo, Unit};

pub(crate) struct Slopes {
    pub heights: Elevation,
    pub walk: Walk,
    pub inbound: bool,
}

impl SlopeOptions {
    /// The raster that they name.
    pub(crate) fn wanted(&self) -> Result<Wanted<'_>> {
        let details = [
            ("elevation_nodata", self.elevation_nodata.is_some()),
            ("elevation_unit", self.elevation_unit.is_some()),
            ("walk", self.walk.is_some()),
        ];
        if let (None, Some((option, _))) = (&self.elevation, details.into_iter().find(|detail| detail.1)) {
            let error = Error::input("there are no heights to walk over").setting(option);
            return Err(error.cure(" needs ").setting("elevation"));
        }
        Ok(Wanted {
            path: self.elevation.as_deref(),
            noun: "heights",
            nodata: self.elevation_nodata,
            ..Wanted::default()
        })
    }

    /// Reads the `overlay` that they [wanted](Self::wanted), on the map with this `info`.
    pub(crate) fn read(&self, overlay: Overlay, info: &mut MapInfo) -> Result<Slopes> {
        overlay.raster.require_flat("elevation")?;
        if info.unit() != Unit::METRE {
            return Err(info.needs_metres("elevation"));
        }
        let (raster, own) = overlay.on_cells_of(info);
        let doubt = |cause: String| own.error(cause).cure("give m or ft as ").setting("elevation_unit");
        let is_in_feet =
            info.georef.crs.as_ref().and_then(Crs::metres_per_unit).is_some_and(|metres| metres != 1.0);
        let metres = match self.elevation_unit.as_ref().or(raster.value_unit.as_ref()) {
            Some(name) => LengthUnit::meant_by(
                name.split(' ').next().filter(|word| word.starts_with('m')).unwrap_or(name),
            )
            .map(|(count, unit)| unit.convert(count, LengthUnit::METRE))
            .ok_or_else(|| doubt(format!("the unit of the heights, {:?}, is no length", printable(name))))?,
            None if is_in_feet => {
                return Err(doubt("the CRS is not in metres, and the heights name no unit".into()));
            }
            None => 1.0,
        };
        let heights = ElevationExt::read(&*raster.source, metres).map_err(|error| own.blame(error))?;
        Ok(Slopes { heights, walk: self.walk.unwrap_or_default(), inbound: self.inbound })
    }

    pub(crate) fn figures(&self) -> [Figure<'static>; 2] {
        let walk = if self.walk == Some(Walk::RWalk) { "r.walk" } else { "tobler" };
        [Figure::known("walk", self.elevation.as_ref().map(|_| walk)), Figure::known("inbound", self.inbound)]
    }
}
