//! Longitude and latitude in whole numbers, so that going round the Earth and comparing are exact.

use skerries_io::internal::{Position, Projection};

/// The unit is about 0.1 mm on the ground.
pub const DEGREE: i64 = 1_000_000_000;
pub const POLE: i64 = 90 * DEGREE;
pub const HALF_TURN: i64 = 180 * DEGREE;
pub const TURN: i64 = 360 * DEGREE;

/// A place on the Earth. Along a path, its longitude runs on past the antimeridian.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub lon: i64,
    pub lat: i64,
}

impl Spot {
    pub fn from_degrees(lon: f64, lat: f64) -> Self {
        Self { lon: units(lon), lat: units(lat) }
    }

    /// The spot of a point in map coordinates, unless it is off the Earth.
    pub fn of(projection: &Projection, (x, y): (f64, f64)) -> Option<Self> {
        let (lon, lat) = projection.lon_lat(x, y)?;
        (lon.is_finite() && lat.abs() <= 90.0).then(|| Self::from_degrees(lon, lat))
    }

    pub fn position(&self) -> Position {
        [self.lon, self.lat].map(|units| units as f64 / DEGREE as f64)
    }

    /// The same place, within half a turn of `lon`.
    pub fn near(self, lon: i64) -> Self {
        let away = self.lon - lon;
        self.back(if away.abs() <= HALF_TURN { 0 } else { turns(away) })
    }

    /// The same place, some turns to the west.
    pub fn back(self, turns: i64) -> Self {
        Self { lon: self.lon - turns * TURN, ..self }
    }

    /// Twice the area of the triangle with `one` and `other`: positive if it runs counter-clockwise.
    pub fn cross(self, one: Self, other: Self) -> i128 {
        i128::from(one.lon - self.lon) * i128::from(other.lat - self.lat)
            - i128::from(one.lat - self.lat) * i128::from(other.lon - self.lon)
    }

    /// The greater of the differences in longitude and in latitude.
    pub fn span(self, other: Self) -> i64 {
        (self.lon - other.lon).abs().max((self.lat - other.lat).abs())
    }

    /// The middle of the shorter great-circle arc to `other`.
    pub fn halfway(self, other: Self) -> Self {
        let vector = |spot: Self| {
            let [lon, lat] = spot.position().map(f64::to_radians);
            [lat.cos() * lon.cos(), lat.cos() * lon.sin(), lat.sin()]
        };
        let [x, y, z] = std::array::from_fn(|axis| vector(self)[axis] + vector(other)[axis]);
        if x.hypot(y).hypot(z) < 1e-9 {
            // Between antipodes, any great circle will do.
            return self.mean(other);
        }
        Self::from_degrees(y.atan2(x).to_degrees(), z.atan2(x.hypot(y)).to_degrees())
            .near(self.mean(other).lon)
    }

    pub fn mean(self, other: Self) -> Self {
        Self { lon: self.lon.midpoint(other.lon), lat: self.lat.midpoint(other.lat) }
    }
}

pub fn units(degrees: f64) -> i64 {
    (degrees * DEGREE as f64).round() as i64
}

/// How many turns east of -180..180 a longitude lies. 180 itself lies one turn east.
pub fn turns(lon: i64) -> i64 {
    (lon + HALF_TURN).div_euclid(TURN)
}
