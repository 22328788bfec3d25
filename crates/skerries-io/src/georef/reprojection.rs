//! From the coordinates of one system to those of another, by way of WGS84.

use skerries::{Error, Result};

use super::{GridSpec, Projection};

/// Systems that agree to this share of a cell are one, so that a point on a cell's edge stays on it.
const SAME: f64 = 1e-3;

/// The way from one grid's coordinates to another's.
pub(crate) struct Reprojection(Option<[Projection; 2]>);

impl Reprojection {
    /// The way from `other` to a `map`, and the way back. Where either has no CRS, it is taken to have the other's.
    pub fn both_ways(other: &GridSpec, map: &GridSpec) -> Result<[Self; 2]> {
        let systems = other.georef.crs.as_ref().zip(map.georef.crs.as_ref());
        let Some((own, wanted)) = systems.filter(|(own, _)| !map.georef.agrees_in(own, map.shape, SAME))
        else {
            return Ok([Self(None), Self(None)]);
        };
        match [other, map].map(|grid| Projection::of(&grid.georef, grid.shape)) {
            [Some(from), Some(to)] => Ok([Self(Some([from.clone(), to.clone()])), Self(Some([to, from]))]),
            _ => Err(Error::input(format!(
                "its CRS, {own}, cannot be converted to that of {}, {wanted}",
                map.name
            ))
            .cure("convert it first, as with ogr2ogr or gdalwarp -t_srs")),
        }
    }

    /// Unless the point lies off the Earth, or the second system cannot show it.
    pub fn apply(&self, (x, y): (f64, f64)) -> Option<(f64, f64)> {
        let Some([from, to]) = &self.0 else { return Some((x, y)) };
        from.lon_lat(x, y).filter(|(_, lat)| lat.abs() <= 90.0).and_then(|(lon, lat)| to.xy(lon, lat))
    }
}
