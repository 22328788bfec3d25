//! The closest cells of different islands.
//!
//! Only [`shores`] can hold a bridge's ends. They go into a [`tree`] of boxes, and a [`search`]
//! over pairs of boxes skips those that the [`gauge`] shows to be too far apart.

mod bridge;
mod gauge;
mod search;
mod shores;
mod tree;

pub use bridge::Bridge;

use crate::engine::parallel;
use crate::{Islands, Metric, Result};
use gauge::PlaneGauge;
use search::Link;
use tree::Forest;

/// Finds bridges. A bridge is straight, and may pass over a third island. Equal bridges go to the
/// first in raster order, by their earlier end and then their later one.
///
/// ```
/// use skerries::{Bridges, Cell, Connectivity, Grid, Islands, Map};
///
/// let map = Map::new(&Grid::from([[1, 0, 0, 1, 0, 1]]))?;
/// let islands = Islands::find(&map, Connectivity::Four)?;
/// let bridge = Bridges::new(&islands).shortest()?.unwrap();
/// assert_eq!((bridge.from, bridge.to, bridge.distance), (Cell::new(0, 3), Cell::new(0, 5), 2.0));
/// # Ok::<(), skerries::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Bridges<'a> {
    islands: &'a Islands,
    metric: Metric,
}

impl<'a> Bridges<'a> {
    /// Bridges among `islands`, in their map's default metric.
    pub fn new(islands: &'a Islands) -> Self {
        Self { islands, metric: islands.map().geometry().default_metric() }
    }

    /// Measures in `metric`.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// The shortest bridge of all, unless no two islands can be joined.
    pub fn shortest(&self) -> Result<Option<Bridge>> {
        let gauge = PlaneGauge::new(self.islands.map().geometry(), self.metric);
        let classes = shores::classes(self.islands)?;
        let pieces = shores::find(self.islands, self.metric == Metric::Chebyshev)?;
        let forest =
            Forest::new(pieces, |island| classes.as_ref().map_or(0, |classes| classes[island as usize]))?;
        let links = parallel::map("searching", forest.trees(), |tree| search::closest_within(&gauge, tree))?;
        let shortest = links.into_iter().flatten().min_by(Link::order);
        Ok(shortest.map(|link| Bridge::new(self.islands, &gauge, link)))
    }
}
