//! The closest pairs of cells of different islands.
//!
//! Only [`shores`] can hold a bridge's ends. They go into a bounding-volume tree ([`bvh`]), and the search
//! for a [`closest_pair`] skips the boxes whose [`box_distance`] is too great. The [`nearest`] islands, the
//! [`spanning_tree`], the [`adjacent`] pairs and those [`within`] a length are built on that. The [`shortest`] bridge is often
//! found without most of the map.

pub(crate) mod adjacent;
mod box_distance;
mod bridge;
mod bvh;
mod closest_pair;
mod coast;
mod nearest;
pub(crate) mod shores;
mod shortest;
mod spanning_tree;
mod sphere_distance;
mod within;

pub use bridge::Bridge;
pub use coast::Coast;
pub(crate) use shores::classes;
pub(crate) use within::afford_pairs;

use std::ops::Range;

use self::shores::{Classes, Shores};
use crate::engine::memory;
use crate::islands::IdTable;
use crate::{Distance, Error, Islands, Map, Metric, Result};

/// What the length of a bridge is measured between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gap {
    /// The centres of cells.
    #[default]
    Centre,
    /// The corners of cells. On a plane that is the distance between the islands' polygons.
    Edge,
}

/// Which bridges are wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    /// See [`Bridges::shortest`].
    Shortest,
    /// See [`Bridges::nearest`].
    Nearest,
    /// See [`Bridges::network`].
    Network,
    /// See [`Bridges::within`].
    Within(f64),
    /// See [`Bridges::adjacent`].
    Adjacent,
    /// See [`Bridges::between`].
    Between(u32, u32),
}

impl Choice {
    /// Refuses the one that needs the zones of a whole map, where there are none.
    pub(crate) fn without_zones(self) -> Result<Self> {
        let fault = || {
            Error::input("adjacent islands are found only on a 2-D map in memory")
                .cure("leave out ")
                .setting("adjacent")
        };
        Some(self).filter(|&choice| choice != Self::Adjacent).ok_or_else(fault)
    }

    /// The same choice, with islands named by their numbers in place of their ids.
    pub(crate) fn checked(self, islands: &IdTable) -> Result<Self> {
        match self {
            Self::Within(length) => Error::check_amount("longest bridge", length).map(|()| self),
            Self::Between(one, other) => {
                Ok(Self::Between(islands.number_of(one)?, islands.number_of(other)?))
            }
            _ => Ok(self),
        }
    }
}

/// Foresees what the straight bridges of a map need, beyond the pairs within a length.
pub fn foresee_bridges(map: &Map, choice: Choice) {
    Islands::foresee(map);
    // An island has a piece of shore in each tile that its coast crosses.
    let tiles = (map.shape().cells() / shores::TILE.pow(2)) as u64;
    let shores = || (Islands::most(map) + map.run_count().min(2 * tiles)) * bvh::BYTES_A_PIECE;
    match choice {
        // Most often a slice or two are all that is searched.
        Choice::Shortest => {}
        Choice::Between(..) => memory::foresee("shores", shores),
        Choice::Within(_) => memory::foresee("shores", || 2 * shores()),
        Choice::Nearest | Choice::Network | Choice::Adjacent => {
            memory::foresee("shores", shores);
            memory::foresee("bridges", || Islands::most(map) * 3 * size_of::<closest_pair::Link>() as u64);
        }
    }
}

/// Finds bridges. A bridge is straight, and may pass over a third island. Equal bridges go to the
/// first in raster order, by their earlier end and then their later one. Lists are sorted by
/// `from_id`, then `to_id`, and `from_id` is the lesser but for [`nearest`](Self::nearest).
///
/// ```
/// use skerries::{Bridges, Cell, Connectivity, Grid, Islands, Map};
///
/// let map = Map::new(&Grid::from([[1, 0, 0, 1, 0, 1]]))?;
/// let islands = Islands::find(&map, Connectivity::Four)?;
/// let bridge = Bridges::new(&islands).shortest()?.unwrap();
/// assert_eq!((bridge.from, bridge.to, bridge.distance), (Cell::new(0, 3), Cell::new(0, 5), 2.0));
/// assert_eq!(Bridges::new(&islands).network()?.len(), 2);
/// # Ok::<(), skerries::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[doc(alias("closest pair", "nearest neighbour"))]
pub struct Bridges<'a> {
    islands: &'a Islands,
    metric: Metric,
    gap: Gap,
}

impl<'a> Bridges<'a> {
    /// Bridges among `islands`, in their map's default metric.
    pub fn new(islands: &'a Islands) -> Self {
        Self { islands, metric: islands.map().geometry().default_metric(), gap: Gap::Centre }
    }

    /// Measures in `metric`.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Measures between centres, which is the default, or between edges.
    pub fn gap(self, gap: Gap) -> Self {
        Self { gap, ..self }
    }

    /// The shortest bridge of all, unless no two islands can be joined.
    pub fn shortest(&self) -> Result<Option<Bridge>> {
        Ok(self.find(Choice::Shortest)?.pop())
    }

    /// The shortest bridge from each island that has another to reach.
    pub fn nearest(&self) -> Result<Vec<Bridge>> {
        self.find(Choice::Nearest)
    }

    /// The bridges of least total that join all islands, or all those of each class.
    #[doc(alias("minimum spanning tree", "mst"))]
    pub fn network(&self) -> Result<Vec<Bridge>> {
        self.find(Choice::Network)
    }

    /// The bridge of each pair of islands that are at most `length` apart.
    pub fn within(&self, length: f64) -> Result<Vec<Bridge>> {
        self.find(Choice::Within(length))
    }

    /// The bridge of each pair of islands whose zones meet at a side or a corner. An island's zone is the
    /// cells to which it is [nearest](Distance::nearest).
    pub fn adjacent(&self) -> Result<Vec<Bridge>> {
        self.find(Choice::Adjacent)
    }

    /// The bridge between the islands with these ids, unless they are one or of different classes.
    pub fn between(&self, one: u32, other: u32) -> Result<Option<Bridge>> {
        Ok(self.find(Choice::Between(one, other))?.pop())
    }

    pub(crate) fn find(&self, choice: Choice) -> Result<Vec<Bridge>> {
        let map = self.islands.map();
        map.geometry().check(self.metric)?;
        foresee_bridges(map, choice);
        match (choice, map.geometry().sphere()) {
            // On a globe, cells narrow towards the poles, so no bridge is known to be unbeatable.
            (Choice::Shortest, None) => Ok(Vec::from_iter(self.shortest_on_a_plane()?)),
            _ => {
                let shores = self.shores(0..map.shape().rows, classes(self.islands))?;
                let (ids, geometry) = (self.islands.id_table().clone(), *map.geometry());
                let pairs = if choice == Choice::Adjacent { self.adjacent_pairs()? } else { Vec::new() };
                Coast { shores, ids, geometry, shape: map.shape() }.bridges_among(
                    choice,
                    &pairs,
                    (self.metric, self.gap),
                )
            }
        }
    }

    fn adjacent_pairs(&self) -> Result<Vec<[u32; 2]>> {
        adjacent::require_one_class(self.islands)?;
        let zones = Distance::new(self.islands.map()).metric(self.metric).nearest(self.islands)?;
        let number = |id| self.islands.id_table().number_of(id);
        adjacent::touching(self.islands, zones.values())?
            .into_iter()
            .map(|[one, other]| Ok([number(one)?, number(other)?]))
            .collect()
    }

    pub(crate) fn islands(&self) -> &'a Islands {
        self.islands
    }

    fn shores(&self, rows: Range<usize>, classes: Classes) -> Result<Shores> {
        let diagonals = self.metric == Metric::Chebyshev || self.gap == Gap::Edge;
        Ok(Shores { pieces: shores::pieces(self.islands, rows, diagonals)?, classes })
    }
}
