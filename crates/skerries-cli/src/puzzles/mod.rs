//! The judge's problems, each a few lines on top of the library.

mod format;

use skerries::{Bridges, Connectivity, Distance, Forager, Grid, Islands, Map, Metric, Result};

/// One map of a problem's input.
pub type Case = Grid<u32>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Problem {
    /// Or bridge: the fewest water cells that join two islands
    #[value(name = "2146", alias = "bridge")]
    Bridge,
    /// Or safe-distance: the greatest distance from a cell to its nearest shark
    #[value(name = "17086", alias = "safe-distance")]
    SafeDistance,
    /// Or shark: the moves that the baby shark makes while it can eat
    #[value(name = "16236", alias = "shark")]
    Shark,
    /// Or cabbages: the groups of cabbages in each field
    #[value(name = "1012", alias = "cabbages")]
    Cabbages,
}

impl Problem {
    /// The number that the judge expects for one case, if there is one.
    pub fn solve(self, case: &Case) -> Result<Option<u64>> {
        let islands = || Islands::find(&Map::new(case)?, Connectivity::Four);
        Ok(match self {
            Self::Bridge => Bridges::new(&islands()?)
                .metric(Metric::Manhattan)
                .shortest()?
                .map(|bridge| bridge.cells() as u64),
            Self::SafeDistance => {
                let map = Map::new(case)?;
                let summary = Distance::new(&map).metric(Metric::Chebyshev).summary()?;
                (map.land_cells() > 0).then(|| summary.map_or(0, |summary| summary.farthest.distance as u64))
            }
            Self::Shark => Some(Forager::new().feed(case)?.time()),
            Self::Cabbages => Some(islands()?.count() as u64),
        })
    }

    pub fn why_unanswered(self) -> &'static str {
        match self {
            Self::Bridge => "there are fewer than two islands to join",
            _ => "there is no shark to measure from",
        }
    }
}
