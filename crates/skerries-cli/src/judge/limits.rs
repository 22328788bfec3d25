//! What the judge promises of its inputs.

use std::ops::RangeInclusive;

use skerries::Result;

use crate::puzzles::{Case, Problem};

pub const SHARK: u32 = 9;

impl Problem {
    pub(super) fn sides(self) -> RangeInclusive<usize> {
        match self {
            Self::Bridge => 2..=100,
            Self::SafeDistance => 2..=50,
            Self::Shark => 2..=20,
            Self::Cabbages => 1..=50,
        }
    }

    pub(super) fn is_square(self) -> bool {
        matches!(self, Self::Bridge | Self::Shark)
    }

    /// Whether the judge could give `case`, whose values and squareness are right already.
    pub(super) fn allows(self, case: &Case) -> Result<bool> {
        let (shape, holds) = (case.shape(), |value| case.values().contains(&value));
        Ok(self.sides().contains(&shape.rows)
            && self.sides().contains(&shape.cols)
            && match self {
                Self::Bridge => self.solve(case)?.is_some(),
                Self::SafeDistance => holds(0) && holds(1),
                Self::Shark => holds(SHARK),
                Self::Cabbages => holds(1),
            })
    }
}
