//! Where the land of a row joins that of the row above.

use crate::grid::mask::{self, Seek};
use crate::map::changes::Changes;
use crate::{Connectivity, Map};

/// The ties of one row at a time.
pub(crate) struct Ties<'a> {
    map: &'a Map,
    diagonals: bool,
    straight: Vec<u64>,
    falling: Vec<u64>,
    rising: Vec<u64>,
    changes: Changes,
}

/// Some ties of one word, as bits in the columns of the lower row. Where classes keep apart, two runs
/// may meet at a corner alone, which is a *slant*.
#[derive(Clone, Copy)]
pub(super) struct WordTies {
    pub straight: u64,
    /// The first cells of runs with a slant from the upper left.
    pub falling: u64,
    /// The last cells of runs with a slant to the upper right.
    pub rising: u64,
}

impl WordTies {
    #[inline(always)]
    pub fn columns(self) -> u64 {
        self.straight | self.falling | self.rising
    }

    /// How many of the starts `above` lie at or before the upper end of the tie at `bit`. Of two
    /// slants, it takes the falling one.
    #[inline(always)]
    pub fn starts_reached(self, above: u64, bit: usize) -> usize {
        let is_set = |word: u64| (word >> bit & 1) as usize;
        // A rising slant ends on the next start, and a falling one just before any start straight above.
        mask::count_through(above, bit) + is_set(self.rising & !self.falling) - is_set(self.falling & above)
    }

    /// Calls `join(upper, lower)` for each tie. Stretches begin at the bits of `starts`, and so many
    /// begin `before` the word, above and below.
    #[inline(always)]
    pub fn each_pair(self, starts: [u64; 2], before: [usize; 2], mut join: impl FnMut(usize, usize)) {
        let lower = |bit: usize| before[1] + mask::count_through(starts[1], bit) - 1;
        // One loop takes all kinds, since each loop ends with a branch that cannot be predicted.
        for bit in mask::ones(self.columns()) {
            join(before[0] + self.starts_reached(starts[0], bit) - 1, lower(bit));
        }
        // It has left out the rising slant of each one-cell run that has both.
        for bit in mask::ones(self.rising & self.falling) {
            join(before[0] + mask::count_through(starts[0], bit), lower(bit));
        }
    }
}

impl<'a> Ties<'a> {
    /// There are none until a row is read.
    pub fn new(map: &'a Map, connectivity: Connectivity) -> Self {
        let (diagonals, none) = (connectivity == Connectivity::Eight, vec![0; map.land().stride()]);
        Self {
            map,
            diagonals,
            falling: none.clone(),
            rising: none.clone(),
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
        let [straight_changes, falling_changes, rising_changes] = self.changes.of(self.map, classes, row);
        for ((ties, (above, below)), changes) in words.zip(straight_changes) {
            *ties = above & below & !changes;
        }
        if !self.diagonals {
            return;
        }
        // A corner counts only where neither of its columns has a straight tie.
        let untied = |((above, below), tied): ((&u64, &u64), &u64)| (above & !tied, below & !tied);
        let rows = || above.iter().zip(below).zip(&self.straight).map(untied);
        // Changes sit in a diagonal's left column, so the falling ones move right with the row above.
        let mut last = 0;
        for ((slants, changes), (above, below)) in self.falling.iter_mut().zip(falling_changes).zip(rows()) {
            let above = above & !changes;
            (*slants, last) = (below & (above << 1 | last >> 63), above);
        }
        let mut next = 0;
        for ((slants, changes), (above, below)) in
            self.rising.iter_mut().zip(rising_changes).zip(rows()).rev()
        {
            (*slants, next) = (below & !changes & (above >> 1 | next << 63), above);
        }
    }

    /// The ties of each word.
    #[inline(always)]
    pub(super) fn words(&self) -> impl Iterator<Item = WordTies> {
        let words = self.straight.iter().zip(self.falling.iter().zip(&self.rising));
        words.map(|(&straight, (&falling, &rising))| WordTies { straight, falling, rising })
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
        for (ties, (&above, &below)) in self.words().zip(above.iter().zip(below)) {
            let straight = firsts.next(above | below, ties.straight);
            WordTies { straight, ..ties }.each_pair([above, below], before, &mut join);
            before = [before[0] + above.count_ones() as usize, before[1] + below.count_ones() as usize];
        }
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
