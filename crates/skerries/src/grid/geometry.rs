//! The size of cells, and the ways to measure between them.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// Lengths that agree within this share of their size are equal, and limits are this generous.
pub const TOLERANCE: f64 = 1e-9;

/// How the distance between two cells is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Along a straight line.
    Euclidean,
    /// Along rows and columns: the sum of the two offsets.
    Manhattan,
    /// As a king moves: the larger of the two offsets.
    Chebyshev,
}

impl Metric {
    const NAMES: [(Self, &str); 3] =
        [(Self::Euclidean, "euclidean"), (Self::Manhattan, "manhattan"), (Self::Chebyshev, "chebyshev")];
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize].1)
    }
}

impl FromStr for Metric {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let known = Self::NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        known.map(|&(metric, _)| metric).ok_or_else(|| {
            let names = Self::NAMES.map(|(_, name)| name).join(", ");
            Error::input(format!("there is no metric {text:?}; choose one of {names}"))
        })
    }
}

/// The size of a map's cells. The default is squares of side 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geometry {
    width: f64,
    height: f64,
}

impl Default for Geometry {
    fn default() -> Self {
        Self { width: 1.0, height: 1.0 }
    }
}

impl Geometry {
    /// A plane of cells that are `width` across and `height` down. Sides that agree to nine digits
    /// are taken as equal.
    pub fn plane(width: f64, height: f64) -> Result<Self> {
        // Within these bounds every distance on the largest map is a normal `f32`.
        if ![width, height].iter().all(|side| (1e-30..=1e30).contains(side)) {
            return Err(Error::input(format!(
                "a cell cannot be {width:?} by {height:?}; its sides must be positive, from 1e-30 to 1e30"
            )));
        }
        let equal = (width - height).abs() <= TOLERANCE * width.max(height);
        Ok(Self { width, height: if equal { width } else { height } })
    }

    /// A cell's width and height.
    pub fn cell_size(&self) -> (f64, f64) {
        (self.width, self.height)
    }

    /// The metric that applies when none is chosen.
    pub fn default_metric(&self) -> Metric {
        Metric::Euclidean
    }
}
