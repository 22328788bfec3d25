//! Among many islands, two are usually as close as the grid allows. The first such bridge is then the
//! shortest, whatever the rest of the map holds.

use super::gauge::{Gauge, PlaneGauge};
use super::shores::TILE;
use super::tree::Bounds;
use super::{Bridge, Bridges, Choice};
use crate::{Cell, Connectivity, Joining, Result};

/// One in so many rows is tried first. If those have no such bridge, they are searched twice.
const SHARE: usize = 16;
/// No such bridge spans more rows.
const REACH: usize = 2;

impl Bridges<'_> {
    /// The shortest bridge, if the top of the map is enough to prove it so.
    pub(super) fn narrowest_near_the_top(&self) -> Result<Option<Bridge>> {
        let map = self.islands.map();
        let rows = (map.shape().rows / SHARE).next_multiple_of(TILE);
        // On a globe, cells narrow towards the poles.
        if rows >= map.shape().rows || map.geometry().sphere().is_some() {
            return Ok(None);
        }
        let Some(bridge) = self.find_within_rows(Choice::Shortest, rows)?.pop() else { return Ok(None) };

        let gauge = PlaneGauge::new(map.geometry(), self.metric, self.gap);
        let key = |one, other| gauge.least_key(Bounds::of(one), Bounds::of(other));
        // Any two cells of different islands are at least one of these offsets apart.
        let closest: &[_] = match (map.joining(), self.islands.connectivity()) {
            (Joining::Ids, _) => &[(0, 1), (1, 0)],
            (_, Connectivity::Four) => &[(0, 2), (1, 1), (2, 0)],
            (_, Connectivity::Eight) => &[(0, 2), (2, 0)],
        };
        let is_narrowest = closest
            .iter()
            .all(|&(row, col)| key(bridge.from, bridge.to) <= key(Cell::new(0, 0), Cell::new(row, col)));
        // An equal bridge that starts no later must end within the rows that were tried.
        Ok((is_narrowest && bridge.from.row.min(bridge.to.row) + REACH < rows).then_some(bridge))
    }
}
