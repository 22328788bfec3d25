//! Maps whose x is a longitude and whose y gives a latitude: lon/lat and cylindrical ones.

use skerries_io::internal::Projection;

use super::spot::{POLE, Spot, units};

/// Such a map has no rim to the east or west, and its longitudes run on past the antimeridian.
pub(super) struct Graticule {
    /// An x, and its longitude.
    anchor: (f64, f64),
    /// The degrees of longitude in a unit of x.
    pub degrees: f64,
    /// The y of the south pole and of the north pole.
    poles: [f64; 2],
    is_lon_lat: bool,
}

impl Graticule {
    pub const LON_LAT: Self =
        Self { anchor: (0.0, 0.0), degrees: 1.0, poles: [-90.0, 90.0], is_lon_lat: true };

    /// That of a cylindrical projection, unless its y runs south.
    pub fn of(projection: &Projection) -> Option<Self> {
        // The projection's cut may lie between one pair of these meridians, but not between both.
        let [west, middle, east] = [-80.0, 10.0, 100.0].map(|lon| projection.xy(lon, 0.0));
        let (west, middle, east) = (west?, middle?, east?);
        let quarter =
            std::cmp::min_by(middle.0 - west.0, east.0 - middle.0, |a, b| a.abs().total_cmp(&b.abs()));
        let pole = |lat: f64| projection.xy(10.0, lat).map_or(lat * f64::INFINITY, |(_, y)| y);
        (projection.xy(10.0, 60.0)?.1 > middle.1).then(|| Self {
            anchor: (middle.0, 10.0),
            degrees: 90.0 / quarter,
            poles: [pole(-90.0), pole(90.0)],
            is_lon_lat: false,
        })
    }

    /// The spot of a point. Cells that are centred on a pole reach beyond it, so up to `overhang`
    /// beyond is the pole itself.
    pub fn spot(&self, projection: &Projection, (x, y): (f64, f64), overhang: f64) -> Option<Spot> {
        let (lon, [south, north]) = (self.anchor.1 + (x - self.anchor.0) * self.degrees, self.poles);
        if !(south - overhang < y && y < north + overhang && lon.abs() < 1e6) {
            return None;
        }
        let spot = if self.is_lon_lat {
            Spot::of(projection, (x - 360.0 * (x / 360.0).round(), y.clamp(south, north)))?
        } else {
            // At a pole, rounding can take the formulas out of their range.
            let within = y.clamp(south + 1e-9 * overhang, north - 1e-9 * overhang);
            let pole = if y < within { -POLE } else { POLE };
            let spot = Spot::of(projection, (x, if y == within { y } else { south.midpoint(north) }))?;
            if y == within { spot } else { Spot { lat: pole, ..spot } }
        };
        Some(spot.near(units(lon)))
    }
}
