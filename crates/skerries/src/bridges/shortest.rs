//! The shortest bridge of all, sought from the top a slice of rows at a time.
//!
//! The best bridge so far says how far the slices must overlap. Until there is one, each starts at the
//! top. Among many islands two are usually as close as the grid allows, and the first such bridge ends
//! the search. Where the rows wrap, a last slice takes in both sides of the seam.

use super::box_distance::PlaneDistance;
use super::closest_pair::Link;
use super::shores::{TILE, classes};
use super::{Bridge, Bridges, nearest};
use crate::{Connectivity, Joining, Result, Wrap};

/// The most slices that a map is cut into.
const SLICES: usize = 16;
/// A slice has about this many new rows, or more, for each row that it searches again.
const NEW_ROWS_FOR_OLD: usize = 3;

impl Bridges<'_> {
    pub(super) fn shortest_on_a_plane(&self) -> Result<Option<Bridge>> {
        let (map, classes) = (self.islands.map(), classes(self.islands));
        let (rows, distance) =
            (map.shape().rows, PlaneDistance::new(map.geometry(), map.shape(), self.metric, self.gap));
        let key_of_offset = |&(rows, cols): &(usize, usize)| distance.key_of_offset(rows as i32, cols as i32);
        // The most rows, up to a `limit`, that a bridge of some key can span.
        let span =
            |key: f64, limit: usize| (1..=limit).take_while(|&span| key_of_offset(&(span, 0)) <= key).count();
        let unbeatable = self.closest_offsets().iter().map(key_of_offset).fold(f64::INFINITY, f64::min);

        let height = (rows / SLICES).max(1).next_multiple_of(TILE);
        // Slices start on a tile. Ending within one lets them overlap by less than a whole tile.
        let (mut slice, mut best) = (0..height + TILE / 2, None);
        loop {
            let shores = self.shores(slice.start..slice.end.min(rows), classes.clone())?;
            best = nearest::best_link(&distance, &shores.by_class()?, best)?;
            if slice.end >= rows {
                break;
            }
            if let Some(Link { key, ends }) = best {
                // A bridge that is no longer, and starts above this row, ends in a row that was searched.
                let settled = slice.end - span(key, slice.end);
                if key <= unbeatable && ends[0].cell().row < settled {
                    break;
                }
                slice.start = slice.start.max(settled / TILE * TILE);
            }
            let old_rows = slice.len();
            slice.end += height.max(NEW_ROWS_FOR_OLD * old_rows / TILE * TILE);
        }
        if let Some(Link { key, .. }) = best.filter(|_| map.wrap().contains(Wrap::ROWS)) {
            let span = span(key, rows);
            let mut shores = self.shores(0..span, classes.clone())?;
            shores.pieces.extend(self.shores((rows - span).max(span) / TILE * TILE..rows, classes)?.pieces);
            best = nearest::best_link(&distance, &shores.by_class()?, best)?;
        }
        let (islands, manner) = ((self.islands.id_table(), map.shape()), (self.metric, self.gap));
        Ok(best.map(|link| Bridge::new(islands, &distance, manner, link, link.lesser_island())))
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
