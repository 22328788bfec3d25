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
        if self.row.replace(row) == Some(row - 1) {
            std::mem::swap(&mut self.keys_above, &mut self.keys);
        } else {
            class_keys(self.map, row - 1, &mut self.keys_above);
        }
        class_keys(self.map, row, &mut self.keys);
        let (keys_above, keys) = (&self.keys_above[..], &self.keys[..]);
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
