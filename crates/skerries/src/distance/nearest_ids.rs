//! The id of the island nearest to each cell of a row.
//!
//! Finding an id from the runs takes many steps, and on a noisy map each cell has another nearest
//! land than the last. So the rows close by are painted, and what is found farther off is kept.

use super::line::{Keys, Line};
use crate::islands::Canvas;
use crate::{Cell, Islands};

/// How many rows are painted at a time.
const WINDOW: usize = 32;

#[derive(Clone, Default)]
pub(super) struct NearestIds {
    rows: std::ops::Range<usize>,
    /// A row for the land above the window, one for that below, and then the window. 0 is not yet known.
    ids: Vec<u32>,
    /// For each column, where in `ids` its nearest land is.
    slots: Vec<u32>,
}

impl NearestIds {
    /// `find` gives the id of any land cell.
    pub fn write(&mut self, islands: &Islands, line: &Line, out: &mut [u32], find: impl Fn(Cell) -> u32) {
        let len = out.len();
        if !self.rows.contains(&line.index) {
            self.rows = line.index..islands.map().shape().rows.min(line.index + WINDOW);
            self.ids.resize((2 + self.rows.len()) * len, 0);
            self.slots.resize(len, 0);
            self.ids[..2 * len].fill(0);
            islands.paint(self.rows.clone(), &mut self.ids[2 * len..], Canvas::Used);
        }
        let (own, top, end) = (line.index as i32, self.rows.start as i32, self.rows.end as i32);
        let (slots, ids) = (&mut self.slots[..len], &mut self.ids[..]);
        vectorized!(_ => {
            for (col, (slot, (&before, &after))) in (0..).zip(slots.iter_mut().zip(line.sides.0.iter().zip(line.sides.1))) {
                let land = if own - before <= after - own { before } else { after };
                let row = if land < top { 0 } else if land >= end { 1 } else { land - top + 2 };
                *slot = (row * len as i32 + col) as u32;
            }
            let id = |winner: usize| {
                let id = &mut ids[slots[winner] as usize];
                if *id == 0 {
                    *id = find(line.land_across(winner));
                }
                *id
            };
            match line.winners {
                Keys::Steps(_) => unreachable!("steps are counted only where no winner is needed"),
                Keys::Whole(winners) => spread(winners, out, |winner| winner as usize, id),
                Keys::Real(winners) => spread(winners, out, |winner| winner as i32 as usize, id),
            }
        });
    }
}

#[inline(always)]
fn spread<K: Copy + PartialEq>(
    winners: &[K],
    out: &mut [u32],
    position: impl Fn(K) -> usize,
    mut id: impl FnMut(usize) -> u32,
) {
    let ((whole, rest), (out_whole, out_rest)) = (winners.as_chunks::<16>(), out.as_chunks_mut::<16>());
    for (winners, out) in whole.iter().zip(out_whole) {
        if winners.iter().fold(true, |same, &winner| same & (winner == winners[0])) {
            *out = [id(position(winners[0])); 16];
        } else {
            for (slot, &winner) in out.iter_mut().zip(winners) {
                *slot = id(position(winner));
            }
        }
    }
    out_rest.iter_mut().zip(rest).for_each(|(slot, &winner)| *slot = id(position(winner)));
}
