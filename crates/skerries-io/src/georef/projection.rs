//! Between map coordinates and WGS84 longitude and latitude.

use super::Crs;

/// Converts the coordinates of one [`Crs`].
#[derive(Clone, Debug)]
pub struct Projection;

impl Projection {
    /// The conversion for `crs`, if it is known.
    pub fn of(crs: &Crs) -> Option<Self> {
        crs.is_lon_lat().then_some(Self)
    }

    /// A point's longitude and latitude in degrees, unless it lies off the Earth.
    pub fn lon_lat(&self, x: f64, y: f64) -> Option<(f64, f64)> {
        Some((x, y))
    }
}
