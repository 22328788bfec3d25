//! The judge's problems, each a few lines on top of the library.

mod explain;
mod format;
mod meals;
mod question;

use skerries::{Bridge, Bridges, Connectivity, Distance, Forager, Grid, Islands, Map, Metric, Result};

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
        Ok(match self {
            Self::Bridge => bridge(&islands(case)?)?.map(|bridge| bridge.cells() as u64),
            Self::SafeDistance => {
                let farthest =
                    distance(case)?.summary()?.map_or(0, |summary| summary.farthest.distance as u64);
                case.values().contains(&1).then_some(farthest)
            }
            Self::Shark => Some(Forager::new().feed(case)?.time()),
            Self::Cabbages => Some(islands(case)?.count() as u64),
        })
    }

    /// The output that the judge expects, if every case has an answer.
    pub fn answers(self, cases: &[Case]) -> Result<Option<String>> {
        cases.iter().map(|case| Ok(self.solve(case)?.map(|answer| format!("{answer}\n")))).collect()
    }

    pub fn why_unanswered(self) -> &'static str {
        match self {
            Self::Bridge => "there are fewer than two islands to join",
            _ => "there is no shark to measure from",
        }
    }
}

fn islands(case: &Case) -> Result<Islands> {
    Islands::find(&Map::new(case)?, Connectivity::Four)
}

fn bridge(islands: &Islands) -> Result<Option<Bridge>> {
    Bridges::new(islands).metric(Metric::Manhattan).shortest()
}

fn distance(case: &Case) -> Result<Distance> {
    Ok(Distance::new(&Map::new(case)?).metric(Metric::Chebyshev))
}
