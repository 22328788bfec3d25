//! The time that a walker takes up or down a slope.

use std::hint::select_unpredictable;

use super::costs::{Bounds, Cost, Costs, with_stored};
use super::graph::Stencil;
use crate::grid::Source;
use crate::{Error, GridView, Result, Shape, Value};

/// No mountain or trench on any planet reaches so many metres, but many a nodata value does.
const HIGHEST: f64 = 30_000.0;

/// The height of each cell, in the unit of the map's lengths, which must be metres. NaN and the
/// [fills](crate::LandRule::new) of float files block.
#[derive(Clone, Debug)]
#[doc(alias("elevation", "dem"))]
pub struct Elevation {
    /// They are framed as costs are, so that the same strides serve.
    pub(super) cells: Costs,
    metres_per_unit: f64,
}

impl Elevation {
    /// Copies `grid`.
    pub fn new<'a, T: Value>(grid: impl Into<GridView<'a, T>>) -> Result<Self> {
        Self::read(&grid.into(), 1.0)
    }

    pub(crate) fn read(source: &dyn Source, metres_per_unit: f64) -> Result<Self> {
        let fault = |height| {
            let error = Error::input(format!("no ground has a height of {height}"));
            error
                .cure("give heights in metres or, if that marks nodata, name it with ")
                .setting("elevation_nodata")
        };
        let highest = HIGHEST / metres_per_unit;
        let cells = Costs::read_within(source, None, &Bounds { allowed: -highest..=highest, fault })?;
        Ok(Self { cells, metres_per_unit })
    }

    /// The size of the grid.
    pub fn shape(&self) -> Shape {
        self.cells.shape()
    }
}

/// How the time of a step depends on its slope.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Walk {
    /// `6 exp(-3.5 |rise / run + 0.05|)` km/h along the run (Tobler, "Three presentations on geographical
    /// analysis and modeling", 1993).
    #[default]
    Tobler,
    /// Naismith's rule with Langmuir's corrections, and the default coefficients of GRASS r.walk.
    RWalk,
}

impl Walk {
    /// The seconds that it takes to go `run` metres on and `rise` metres up.
    #[inline]
    pub fn seconds(self, run: f64, rise: f64) -> f64 {
        match self {
            // The cap keeps the time of a cliff finite. Unlike the system's, this `exp` is the same everywhere.
            Self::Tobler => 0.6 * run * libm::exp((3.5 * (rise / run + 0.05).abs()).min(200.0)),
            Self::RWalk => {
                let downhill = select_unpredictable(rise / run >= -0.2125, 1.9998, -1.9998);
                0.72 * run + rise * select_unpredictable(rise >= 0.0, 6.0, downhill)
            }
        }
    }

    /// The seconds that a metre takes on the best slope.
    fn least_pace(self) -> f64 {
        self.seconds(1.0, if self == Self::Tobler { -0.05 } else { -0.2125 })
    }
}

#[derive(Debug)]
pub(super) struct Slopes {
    heights: Elevation,
    walk: Walk,
    /// 1, or -1 if each step is taken backwards.
    sign: f64,
    /// Where costs are paces, those of the cells that are walked, and 0 for the others.
    on_foot: Option<Costs>,
    level_pace: f64,
}

impl Slopes {
    pub fn new(heights: Elevation, walk: Walk, inbound: bool, on_foot: Option<Costs>) -> Self {
        Self {
            heights,
            walk,
            sign: if inbound { -1.0 } else { 1.0 },
            on_foot,
            level_pace: walk.seconds(1.0, 0.0),
        }
    }

    /// The least that a slope multiplies a cost by.
    pub fn least_factor(&self) -> f64 {
        self.walk.least_pace() / self.on_foot.as_ref().map_or(1.0, |_| self.level_pace)
    }

    /// The seconds of eight moves from the cell at `index`, from move `first`, whose cells have these mean
    /// costs. With a `sign` of -1 they are those of the moves back.
    pub fn seconds(
        &self,
        (index, stencil, first): (usize, &Stencil, usize),
        means: [f64; 8],
        sign: f64,
    ) -> [f64; 8] {
        let (own, ends) = with_stored!(&*self.heights.cells.stored, cells => {
            (cells[index].get(), stencil.ends(cells, index, first, |height| height.get()))
        });
        let walked = self
            .on_foot
            .as_ref()
            .map(|on_foot| with_stored!(&*on_foot.stored, cells => stencil.means(cells, index, first)));
        // Only in a region that was opened can a step meet a cell with no height, or no pace of its own.
        let known = |value: f64| if value.is_finite() { value } else { 0.0 };
        let (runs, mut times) = (&stencil.lengths[first..first + 8], [0.0; 8]);
        let rises = ends.map(|end| known(end - own) * (sign * self.sign * self.heights.metres_per_unit));
        for lane in 0..8 {
            let (run, seconds) = (runs[lane], || self.walk.seconds(runs[lane], rises[lane]));
            times[lane] = match walked.map(|walked| known(walked[lane])) {
                None => means[lane] * seconds(),
                Some(0.0) => means[lane] * run,
                Some(walked) => means[lane] * run + walked * (seconds() / self.level_pace - run),
            };
        }
        times
    }
}
