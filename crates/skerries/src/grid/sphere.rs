//! Cells of longitude and latitude, and the one formula for great circles.
//!
//! The key of a distance is the haversine of its angle: `hav(Δlat) + cos(lat) cos(lat') hav(Δlon)`.
//! Unlike the cosine, it keeps its precision on short distances.

use std::f64::consts::PI;

use super::TOLERANCE;
use crate::{Error, Result, Shape};

/// The Earth's mean radius, in metres.
pub const EARTH_RADIUS: f64 = 6_371_008.8;

/// Keys up to this, or about 3,200 km, need only [`near_length`].
pub(crate) const NEAR_KEY: f64 = 1.0 / 16.0;

/// All in degrees. `height` is negative where the rows run northwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sphere {
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Sphere {
    /// Refuses a map that does not fit on the Earth.
    pub fn check(&self, shape: Shape) -> Result<()> {
        let (rows, turn) = (shape.rows as f64, self.turn());
        let [first, last] = [0.5, rows - 0.5].map(|row| self.top - row * self.height);
        // Files round their cell sizes, so a row centred on a pole may seem to lie just beyond it.
        if shape.rows > 0 && first.abs().max(last.abs()) > 90.0 + 0.01 * self.height.abs() {
            return Err(Error::input(format!(
                "the rows run from latitude {first} to {last}, beyond a pole; if the coordinates are not degrees, give --cell-size"
            )));
        }
        if shape.cols as f64 > turn + 0.5 {
            let (degrees, kept) = (shape.cols as f64 * self.width, turn.round());
            return Err(Error::input(format!(
                "the map is {degrees} degrees wide, so its ends overlap; crop it to {kept} columns, as with gdal_translate -srcwin 0 0 {kept} {rows}"
            )));
        }
        Ok(())
    }

    /// The columns in 360 degrees.
    pub fn turn(&self) -> f64 {
        let turn = 360.0 / self.width;
        if (turn - turn.round()).abs() <= TOLERANCE * turn { turn.round() } else { turn }
    }

    pub fn wraps(&self, cols: usize) -> bool {
        cols as f64 >= self.turn() - 0.5
    }

    /// In degrees. `row` is whole at the centres of cells.
    pub fn latitude(&self, row: f64) -> f64 {
        (self.top - (row + 0.5) * self.height).clamp(-90.0, 90.0)
    }

    /// The radius of a parallel, on a sphere of radius 1. It is exactly 0 at a pole.
    pub fn cosine(&self, row: f64) -> f64 {
        (90.0 - self.latitude(row).abs()).to_radians().sin()
    }

    /// The area of a cell, on a sphere of radius 1.
    pub fn area(&self, row: usize) -> f64 {
        let [top, bottom] = [-0.5, 0.5].map(|side| self.latitude(row as f64 + side).to_radians());
        self.width.to_radians() * 2.0 * ((top + bottom) / 2.0).cos() * ((top - bottom).abs() / 2.0).sin()
    }

    /// The key of so many rows along a meridian.
    pub fn key_down(&self, rows: usize) -> f64 {
        haversine((rows as f64 * self.height.abs()).min(180.0))
    }

    /// The key of so many columns along the equator, the short way round.
    pub fn key_across(&self, cols: usize) -> f64 {
        haversine((cols as f64).min((self.turn() - cols as f64).abs()) * self.width)
    }
}

pub(crate) fn haversine(degrees: f64) -> f64 {
    (degrees.to_radians() / 2.0).sin().powi(2)
}

/// The key of a length in metres.
pub(crate) fn key(length: f64) -> f64 {
    if length < PI * EARTH_RADIUS { (length / EARTH_RADIUS / 2.0).sin().powi(2) } else { f64::INFINITY }
}

/// The length of a key in metres. It is plain arithmetic, so that it vectorises, and gives the same
/// bits on every processor.
#[inline(always)]
pub(crate) fn length(key: f64) -> f64 {
    let of_half_the_angle = |key: f64| key / (2.0 + 2.0 * (1.0 - key).sqrt());
    let eighth = of_half_the_angle(of_half_the_angle(of_half_the_angle(key.min(1.0))));
    let (key, times) = if key > NEAR_KEY { (eighth, 8.0) } else { (key, 1.0) };
    times * near_length(key)
}

/// By the Taylor series of the arcsine.
#[inline(always)]
pub(crate) fn near_length(key: f64) -> f64 {
    const TERMS: [f64; 12] = {
        let (mut terms, mut index) = ([2.0 * EARTH_RADIUS; 12], 1);
        while index < terms.len() {
            let odd = 2.0 * index as f64 - 1.0;
            terms[index] = terms[index - 1] * (odd * odd) / ((odd + 1.0) * (odd + 2.0));
            index += 1;
        }
        terms
    };
    // Two chains of half the length keep the processor busier than one.
    let (square, mut even, mut odd) = (key * key, TERMS[10], TERMS[11]);
    for pair in (0..5).rev() {
        (even, odd) = (even * square + TERMS[2 * pair], odd * square + TERMS[2 * pair + 1]);
    }
    key.sqrt() * (even + odd * key)
}
