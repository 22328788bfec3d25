//! Where the land of a row joins that of the row above.

use crate::grid::mask::{self, Seek};
use crate::map::changes::Changes;
use crate::{Connectivity, Map};

/// The ties of one row at a time.
pub(crate) struct Ties<'a> {
    map: &'a Map,
    diagonals: bool,
    straight: Vec<u64>,
    /// Where classes keep apart, the falling and the rising diagonals that alone join two runs.
    slants: [Vec<u64>; 2],
    changes: Changes,
}

impl<'a> Ties<'a> {
    /// There are none until a row is read.
    pub fn new(map: &'a Map, connectivity: Connectivity) -> Self {
        let (diagonals, none) = (connectivity == Connectivity::Eight, vec![0; map.land().stride()]);
        Self {
            map,
            diagonals,
            slants: [none.clone(), none.clone()],
            straight: none,
            changes: Changes::default(),
        }
    }

    /// Moves to `row`, which must have one above it.
    #[inline(always)]
    pub fn read(&mut self, row: usize) {
        let (above, below) = (self.map.land().row(row - 1), self.map.land().row(row));
        let words = self.straight.iter_mut().zip(above.iter().zip(below));
        let Some(classes) = self.map.classes() else {
            // Cells touch at a corner if they overlap when each is widened to the right.
            let (reach, mut last) = (u64::from(self.diagonals).wrapping_neg(), (0, 0));
            let widened = |word: u64, last: u64| word | (word << 1 | last >> 63) & reach;
            for (ties, (&above, &below)) in words {
                (*ties, last) = (widened(above, last.0) & widened(below, last.1), (above, below));
            }
            return;
        };
        let [straight, falling, rising] = self.changes.of(self.map, classes, row);
        for ((ties, (above, below)), changes) in words.zip(straight) {
            *ties = above & below & !changes;
        }
        if self.diagonals {
            slant(above, below, falling, &self.straight, &mut self.slants[0]);
            slant(below, above, rising, &self.straight, &mut self.slants[1]);
        }
    }

    /// The columns in which the row joins the one above. With four neighbours these are the cells
    /// that join the one above them. With eight, where all land joins, a cell counts in the next column too.
    #[inline(always)]
    pub fn straight(&self) -> &[u64] {
        &self.straight
    }

    /// Calls `join(upper, lower)` once for each two stretches of land that the ties join. Stretches
    /// begin at the bits of `above` and `below`, and count from 0.
    #[inline(always)]
    pub fn each_pair(&self, above: &[u64], below: &[u64], mut join: impl FnMut(usize, usize)) {
        let (mut firsts, mut before) = (Seek::default(), [0, 0]);
        for (word, (&above, &below)) in above.iter().zip(below).enumerate() {
            let straight = firsts.next(above | below, self.straight[word]);
            self.pairs_in_word(word, straight, [above, below], before, &mut join);
            before = [before[0] + above.count_ones() as usize, before[1] + below.count_ones() as usize];
        }
    }

    /// Calls `join` for the slants of one word and for some of its `straight` ties. So many
    /// stretches start `before` it, above and below.
    #[inline(always)]
    pub fn pairs_in_word(
        &self,
        word: usize,
        straight: u64,
        starts: [u64; 2],
        before: [usize; 2],
        mut join: impl FnMut(usize, usize),
    ) {
        let (falling, rising) = (self.slants[0][word], self.slants[1][word]);
        let started = |side: usize, bit: usize| before[side] + mask::count_through(starts[side], bit);
        // One loop takes all kinds, since each loop ends with a branch that cannot be predicted.
        for bit in mask::ones(straight | falling | rising) {
            let is_set = |word: u64| (word >> bit & 1) as usize;
            join(started(0, bit) + is_set(rising & !falling) - 1, started(1, bit) + is_set(falling) - 1);
        }
        for bit in mask::ones(rising & falling) {
            join(started(0, bit), started(1, bit) - 1);
        }
    }

    /// The columns of a word where some slant has its left end.
    #[inline(always)]
    pub fn slants(&self, word: usize) -> u64 {
        self.slants[0][word] | self.slants[1][word]
    }

    /// Calls `join(upper, lower)` for the runs of `row` and of the row above that join, but for
    /// those across the seam. Runs count from 0 in each row.
    pub fn each_pair_of_runs(&mut self, row: usize, join: impl FnMut(usize, usize)) {
        let starts = |row| (0..self.straight.len()).map(|word| self.map.runs(row).starts(word)).collect();
        let [above, below]: [Vec<u64>; 2] = [row - 1, row].map(starts);
        vectorized!(_ => {
            self.read(row);
            self.each_pair(&above, &below, join);
        });
    }
}

/// Marks the cells of `left` that join the next column of `right`, where neither column is tied.
#[inline(always)]
fn slant(left: &[u64], right: &[u64], changes: &[u64], straight: &[u64], slants: &mut [u64]) {
    let mut next = (0, 0);
    let rows = left.iter().zip(right).zip(changes.iter().zip(straight));
    for (slants, ((&left, &right), (&changes, &straight))) in slants.iter_mut().zip(rows).rev() {
        let tied = straight | straight >> 1 | next.1 << 63;
        (*slants, next) = (left & (right >> 1 | next.0 << 63) & !changes & !tied, (right, straight));
    }
}
