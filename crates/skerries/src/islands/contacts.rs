//! Which runs of two neighbouring rows touch.

use super::class_keys;
use crate::grid::mask;
use crate::map::runs::RowRuns;
use crate::{Cell, Connectivity, Map};

/// A row and the one above it, to be moved down a map.
pub(crate) struct RowPair<'a> {
    map: &'a Map,
    row: Option<usize>,
    keys_above: Vec<u64>,
    keys: Vec<u64>,
}

impl<'a> RowPair<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self { map, row: None, keys_above: Vec::new(), keys: Vec::new() }
    }

    /// Calls `touch(run, run_above, joins)` once for each run of `row` and run of the row above
    /// that touch. Runs count from 0 in each row, and they join unless their classes differ.
    /// Pairs that do not join may be left out, and with eight neighbours a pair may come twice.
    #[inline(always)]
    pub fn contacts(
        &mut self,
        row: usize,
        connectivity: Connectivity,
        mut touch: impl FnMut(usize, usize, bool),
    ) {
        let (above, below) = (self.map.runs(row - 1), self.map.runs(row));
        let diagonals = connectivity == Connectivity::Eight;
        if self.map.classes().is_none() {
            return each_contact(
                above,
                below,
                diagonals,
                false,
                #[inline(always)]
                |run, over| touch(run, over, true),
            );
        }
        let changes = self.map.changes(row);
        if let (Some(changes), false) = (changes, diagonals) {
            return each_join(above, below, changes, None, touch);
        }
        if self.row.replace(row) == Some(row - 1) {
            std::mem::swap(&mut self.keys_above, &mut self.keys);
        } else {
            class_keys(self.map, row - 1, &mut self.keys_above);
        }
        class_keys(self.map, row, &mut self.keys);
        let (keys_above, keys) = (&self.keys_above[..], &self.keys[..]);
        if let Some(changes) = changes {
            return each_join(above, below, changes, Some((keys_above, keys)), touch);
        }
        each_contact(
            above,
            below,
            diagonals,
            true,
            #[inline(always)]
            |run, over| {
                touch(run, over, keys[run] == keys_above[over]);
            },
        );
    }
}

/// Two runs first touch in the column where the later one starts, so only starts are visited.
#[inline(always)]
fn each_contact(
    above: RowRuns,
    below: RowRuns,
    diagonals: bool,
    abutting: bool,
    mut touch: impl FnMut(usize, usize),
) {
    let (mut before_above, mut before_below) = (0, 0);
    for word in 0..below.land.len() {
        let (starts_above, starts_below) = (above.starts(word), below.starts(word));
        if starts_above | starts_below == 0 {
            continue;
        }
        let runs_at = |bit: usize| {
            let run = before_below + mask::count_through(starts_below, bit) - 1;
            (run, before_above + mask::count_through(starts_above, bit) - 1)
        };
        let (left_above, left_below) = match diagonals {
            true => (mask::left_neighbours(above.land, word), mask::left_neighbours(below.land, word)),
            false => (0, 0),
        };
        let meetings =
            starts_below & (above.land[word] | left_above) | starts_above & (below.land[word] | left_below);
        for (run, over) in mask::ones(meetings).map(runs_at) {
            touch(run, over);
        }
        if abutting {
            // Where both rows start a run, each also touches the one that has just ended.
            for (run, over) in mask::ones(starts_above & starts_below & left_above).map(runs_at) {
                touch(run, over - 1);
            }
            for (run, over) in mask::ones(starts_above & starts_below & left_below).map(runs_at) {
                touch(run - 1, over);
            }
        }
        before_above += starts_above.count_ones() as usize;
        before_below += starts_below.count_ones() as usize;
    }
}

/// As [`each_contact`], where it is known which cells differ from the one above. Classes are compared
/// only at corners where neither column joins, and only if there are `keys` for those.
#[inline(always)]
fn each_join(
    above: RowRuns,
    below: RowRuns,
    changes: &[u64],
    keys: Option<(&[u64], &[u64])>,
    mut touch: impl FnMut(usize, usize, bool),
) {
    let (mut before_above, mut before_below, mut last_joined) = (0, 0, 0);
    for (word, &changes) in changes.iter().enumerate() {
        let (starts_above, starts_below) = (above.starts(word), below.starts(word));
        let (joined, starts) = (above.land[word] & below.land[word] & !changes, starts_above | starts_below);
        // One more than the run at a column, and than that at the column before.
        let through = |starts: u64, bit: usize| mask::count_through(starts, bit);
        let left_of = |starts: u64, bit: usize| mask::count_through(starts << 1, bit);
        for bit in mask::ones(joined & starts) {
            touch(
                before_below + through(starts_below, bit) - 1,
                before_above + through(starts_above, bit) - 1,
                true,
            );
        }
        if let Some((keys_above, keys)) = keys {
            let corners = starts & !(joined | joined << 1 | last_joined >> 63);
            for bit in mask::ones(corners & below.land[word] & mask::left_neighbours(above.land, word)) {
                let (run, over) = (
                    before_below + through(starts_below, bit) - 1,
                    before_above + left_of(starts_above, bit) - 1,
                );
                touch(run, over, keys[run] == keys_above[over]);
            }
            for bit in mask::ones(corners & above.land[word] & mask::left_neighbours(below.land, word)) {
                let (run, over) = (
                    before_below + left_of(starts_below, bit) - 1,
                    before_above + through(starts_above, bit) - 1,
                );
                touch(run, over, keys[run] == keys_above[over]);
            }
        }
        before_above += starts_above.count_ones() as usize;
        before_below += starts_below.count_ones() as usize;
        last_joined = joined;
    }
}

/// The run that starts `left_row` and the run that ends `right_row`, if they join across the seam.
/// They are numbered within the whole map.
pub(crate) fn across_seam(map: &Map, left_row: usize, right_row: usize) -> Option<(usize, usize)> {
    let last_col = map.shape().cols.checked_sub(1)?;
    if !map.is_land(Cell::new(left_row, 0)) || !map.is_land(Cell::new(right_row, last_col)) || !map.wraps() {
        return None;
    }
    let (left, right) = (map.first_run(left_row), map.first_run(right_row + 1) - 1);
    map.classes()
        .is_none_or(|classes| classes.get(left).key() == classes.get(right).key())
        .then_some((left, right))
}

/// The runs of `row` and of the row above that touch at a corner across the seam, the upper first.
pub(crate) fn corners_across_seam(map: &Map, row: usize) -> impl Iterator<Item = (usize, usize)> {
    across_seam(map, row - 1, row)
        .into_iter()
        .chain(across_seam(map, row, row - 1).map(|(own, above)| (above, own)))
}
