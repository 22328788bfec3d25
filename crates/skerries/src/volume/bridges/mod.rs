//! The closest pairs of cells of different islands, in 3-D.
//!
//! Only [`shores`] can hold a bridge's ends. Their pieces go into a bounding-volume [`tree`], which each
//! piece then [searches](search) for the nearest that it may join.

mod search;
mod shores;
mod tree;

use self::search::{Link, Search};
use self::tree::Tree;
use super::ruler::Ruler;
use super::{Islands, Voxel};
use crate::bridges::Choice;
use crate::engine::{memory, parallel};
use crate::grid::wrap::short_way;
use crate::{Gap, Metric, Result};

/// Finds bridges, by the rules of [a map's](crate::Bridges).
///
/// ```
/// use skerries::volume::{Bridges, Extent, Islands, Neighbours, Volume, Voxel};
///
/// let volume = Volume::new(Extent::new(4, 1, 1), &[1, 0, 0, 1])?.with_cell_size(1.0, 1.0, 2.5)?;
/// let islands = Islands::find(&volume, Neighbours::Six)?;
/// let bridge = Bridges::new(&islands).shortest()?.unwrap();
/// assert_eq!((bridge.to, bridge.distance, bridge.cells()), (Voxel::new(3, 0, 0), 7.5, 2));
/// # Ok::<(), skerries::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Bridges<'a> {
    islands: &'a Islands,
    metric: Metric,
    gap: Gap,
}

impl<'a> Bridges<'a> {
    /// Euclidean bridges among `islands`.
    pub fn new(islands: &'a Islands) -> Self {
        Self { islands, metric: Metric::Euclidean, gap: Gap::Centre }
    }

    /// Measures in `metric`.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Measures between centres, which is the default, or between the cells' surfaces.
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
    pub fn network(&self) -> Result<Vec<Bridge>> {
        self.find(Choice::Network)
    }

    /// The bridge of each pair of islands that are at most `length` apart.
    pub fn within(&self, length: f64) -> Result<Vec<Bridge>> {
        self.find(Choice::Within(length))
    }

    /// The bridge between the islands with these ids, unless they are one or of different classes.
    pub fn between(&self, one: u32, other: u32) -> Result<Option<Bridge>> {
        Ok(self.find(Choice::Between(one, other))?.pop())
    }

    pub(crate) fn find(&self, choice: Choice) -> Result<Vec<Bridge>> {
        let (ids, ruler) = (self.islands.id_table(), Ruler::new(self.islands.volume(), self.metric)?);
        let (choice, classes) = (choice.without_zones()?.checked(ids)?, self.islands.classes()?);
        let mut pieces =
            shores::pieces(self.islands, self.metric == Metric::Chebyshev || self.gap == Gap::Edge)?;
        if let Choice::Between(one, other) = choice {
            pieces.retain(|piece| [one, other].contains(&piece.island));
        }
        let forest = Tree::forest(pieces, |island| classes[island as usize])?;
        let periods = self.islands.volume().periods();
        let search =
            Search { forest, ruler, periods, slack: u32::from(self.gap == Gap::Edge), islands: ids.count() };
        let from_lesser = |link: Link| (link.islands[0].min(link.islands[1]), link);
        let links: Vec<_> = match choice {
            Choice::Adjacent => unreachable!("it was refused"),
            Choice::Shortest | Choice::Between(..) => {
                search.shortest()?.into_iter().map(from_lesser).collect()
            }
            Choice::Nearest => search.nearest()?,
            Choice::Network => search.network()?.into_iter().map(from_lesser).collect(),
            Choice::Within(length) => search.within(length)?.into_iter().map(from_lesser).collect(),
        };
        let bridge = |(from, link): (u32, Link)| {
            let [near, far] = if link.islands[0] == from { [0, 1] } else { [1, 0] };
            Bridge {
                from_id: ids.id(from),
                to_id: ids.id(link.islands[far]),
                from: link.ends[near].map(|at| at as usize).into(),
                to: link.ends[far].map(|at| at as usize).into(),
                distance: ruler.length(link.key),
                offsets: [0, 1, 2].map(|axis| {
                    short_way(link.ends[far][axis] as i32 - link.ends[near][axis] as i32, periods[axis])
                }),
                sideways_only: self.metric == Metric::Manhattan,
            }
        };
        let mut bridges = memory::collect(links.into_iter().map(bridge))?;
        parallel::sort_by_key(&mut bridges, |bridge| (bridge.from_id, bridge.to_id));
        Ok(bridges)
    }
}

/// The closest pair of cells of two islands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Bridge {
    /// The id of the island that it starts from.
    pub from_id: u32,
    /// The id of the island that it reaches.
    pub to_id: u32,
    /// Its end on the first island.
    pub from: Voxel,
    /// Its end on the second.
    pub to: Voxel,
    /// Its length.
    pub distance: f64,
    /// From end to end the short way, which may lead over a seam.
    #[cfg_attr(feature = "serde", serde(skip))]
    offsets: [i32; 3],
    #[cfg_attr(feature = "serde", serde(skip))]
    sideways_only: bool,
}

impl Bridge {
    fn offsets(&self) -> [usize; 3] {
        self.offsets.map(|offset| offset.unsigned_abs() as usize)
    }

    /// How many cells lie between the ends.
    pub fn cells(&self) -> usize {
        let offsets = self.offsets().into_iter();
        (if self.sideways_only { offsets.sum() } else { offsets.fold(0, usize::max) }) - 1
    }

    /// The cells between the ends, as near to a straight line on the grid as the metric's steps allow.
    pub fn path(&self) -> impl Iterator<Item = Voxel> + use<> {
        let ([from, to], sideways_only) = ([self.from, self.to].map(<[usize; 3]>::from), self.sideways_only);
        let (signed, offsets, steps) = (self.offsets, self.offsets(), self.cells() + 1);
        // How far along the first of two offsets a line has come, after some of so many steps.
        let share = |offset: usize, step: usize, steps: usize| {
            ((2 * offset as u64 * step as u64 + steps as u64) / (2 * steps as u64).max(1)) as usize
        };
        (1..steps).map(move |step| {
            let mut gone = offsets.map(|offset| share(offset, step, steps));
            if sideways_only {
                gone[1] = share(offsets[1], step - gone[0], steps - offsets[0]);
                gone[2] = step - gone[0] - gone[1];
            }
            let at = |axis: usize| {
                let (from, offset) = (from[axis] as i32, signed[axis]);
                let at = from + offset.signum() * gone[axis] as i32;
                // It is 0 unless the way crosses a seam.
                let period = (from + offset - to[axis] as i32).abs();
                at.checked_rem_euclid(period).unwrap_or(at) as usize
            };
            [0, 1, 2].map(at).into()
        })
    }
}
