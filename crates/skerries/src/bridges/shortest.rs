//! The shortest bridge of all, sought from the top a slice of rows at a time.
//!
//! The best bridge so far says how far the slices must overlap. Until there is one, each starts at the
//! top. Among many islands two are usually as close as the grid allows, and the first such bridge ends
//! the search.

use std::ops::Range;

use super::gauge::{Gauge, PlaneGauge};
use super::shores::{TILE, classes};
use super::tree::Bounds;
use super::{Bridge, Bridges, Choice};
use crate::{Cell, Connectivity, Joining, Result};

/// The most slices that a map is cut into.
const SLICES: usize = 16;
/// A slice has about this many new rows, or more, for each row that it searches again.
const NEW_ROWS_FOR_OLD: usize = 3;

impl Bridges<'_> {
    pub(super) fn shortest_on_a_plane(&self) -> Result<Option<Bridge>> {
        let (map, classes) = (self.islands.map(), classes(self.islands));
        let (rows, gauge) = (map.shape().rows, PlaneGauge::new(map.geometry(), self.metric, self.gap));
        let key = |one, other| gauge.least_key(Bounds::of(one), Bounds::of(other));
        let key_of_offset = |&(row, col): &(usize, usize)| key(Cell::new(0, 0), Cell::new(row, col));
        let rank = |&Bridge { from, to, .. }: &Bridge| (key(from, to), from.min(to), from.max(to));
        let unbeatable = self.closest_offsets().iter().map(key_of_offset).fold(f64::INFINITY, f64::min);

        let height = (rows / SLICES).max(1).next_multiple_of(TILE);
        // Slices start on a tile. Ending within one lets them overlap by less than a whole tile.
        let (mut slice, mut best): (Range<usize>, Option<Bridge>) = (0..height + TILE / 2, None);
        loop {
            let within = slice.start..slice.end.min(rows);
            let found = self.find_within_rows(Choice::Shortest, within, classes.clone())?.pop();
            if found.as_ref().is_some_and(|found| best.as_ref().is_none_or(|best| rank(found) < rank(best))) {
                best = found;
            }
            if slice.end >= rows {
                return Ok(best);
            }
            if let Some((best_key, upper_end, _)) = best.as_ref().map(rank) {
                // A bridge that is no longer, and starts above this row, ends in a row that was searched.
                let span = (1..=slice.end).take_while(|&span| key_of_offset(&(span, 0)) <= best_key).count();
                let settled = slice.end - span;
                if best_key <= unbeatable && upper_end.row < settled {
                    return Ok(best);
                }
                slice.start = slice.start.max(settled / TILE * TILE);
            }
            let old_rows = slice.len();
            slice.end += height.max(NEW_ROWS_FOR_OLD * old_rows / TILE * TILE);
        }
    }

    /// Any two cells of different islands are at least one of these offsets apart.
    fn closest_offsets(&self) -> &'static [(usize, usize)] {
        match (self.islands.map().joining(), self.islands.connectivity()) {
            (Joining::Ids, _) => &[(0, 1), (1, 0)],
            (_, Connectivity::Four) => &[(0, 2), (1, 1), (2, 0)],
            (_, Connectivity::Eight) => &[(0, 2), (2, 0)],
        }
    }
}
