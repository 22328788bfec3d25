//! Runs: the unbroken stretches of land in a row. They are never listed, only read off the bits,
//! and a run's number is the count of run starts before it.

use std::ops::Range;

use crate::grid::mask;

/// The runs of one row.
#[derive(Clone, Copy)]
pub(crate) struct RowRuns<'a> {
    pub land: &'a [u64],
    /// Where classes keep apart, the land alone does not show where runs start.
    starts: Option<&'a [u64]>,
}

impl<'a> RowRuns<'a> {
    #[inline(always)]
    pub fn new(land: &'a [u64], starts: Option<&'a [u64]>) -> Self {
        Self { land, starts }
    }

    /// The cells of a word that begin a run.
    #[inline(always)]
    pub fn starts(self, word: usize) -> u64 {
        match self.starts {
            Some(starts) => starts[word],
            None => self.land[word] & !mask::left_neighbours(self.land, word),
        }
    }

    /// The cells of a word that end a run.
    #[inline(always)]
    pub fn ends(self, word: usize) -> u64 {
        let before_start = self.starts.map_or(0, |starts| mask::right_neighbours(starts, word));
        self.land[word] & (!mask::right_neighbours(self.land, word) | before_start)
    }

    /// Writes the [`starts`](Self::starts) of every word.
    #[inline(always)]
    pub fn write_starts(self, starts: &mut [u64]) {
        match self.starts {
            Some(known) => starts.copy_from_slice(known),
            None => {
                starts.fill(0);
                breaks_to_starts(self.land, starts);
            }
        }
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        let mut count = 0;
        for word in 0..self.land.len() {
            count += self.starts(word).count_ones() as usize;
        }
        count
    }
}

/// Turns the cells of a row that differ from their left neighbours into those that begin a run.
#[inline(always)]
pub(crate) fn breaks_to_starts(land: &[u64], breaks: &mut [u64]) {
    let mut last = 0;
    for (breaks, &land) in breaks.iter_mut().zip(land) {
        (*breaks, last) = (land & (*breaks | !(land << 1 | last >> 63)), land);
    }
}

/// The columns that each run of a row covers.
#[derive(Default)]
pub(crate) struct Spans {
    starts: Vec<u32>,
    ends: Vec<u32>,
    len: usize,
}

impl Spans {
    #[inline(always)]
    pub fn read(&mut self, runs: RowRuns) {
        let room = runs.land.len() * 64 + 8;
        self.starts.resize(room, 0);
        self.ends.resize(room, 0);
        let (mut started, mut ended) = (0, 0);
        for word in 0..runs.land.len() {
            started += write_columns(runs.starts(word), word as u32 * 64, &mut self.starts[started..]);
            ended += write_columns(runs.ends(word), word as u32 * 64 + 1, &mut self.ends[ended..]);
        }
        self.len = started;
    }

    #[inline(always)]
    pub fn get(&self, run: usize) -> Range<usize> {
        self.starts[run] as usize..self.ends[run] as usize
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Range<usize>> {
        self.starts[..self.len].iter().zip(&self.ends).map(|(&start, &end)| start as usize..end as usize)
    }
}

/// Writes eight at a time, whether or not so many bits are set, to spare a branch on each.
#[inline(always)]
fn write_columns(mut bits: u64, offset: u32, columns: &mut [u32]) -> usize {
    let count = bits.count_ones() as usize;
    for eight in columns[..count.next_multiple_of(8)].as_chunks_mut::<8>().0 {
        for column in eight {
            *column = offset + bits.trailing_zeros();
            bits &= bits.wrapping_sub(1);
        }
    }
    count
}
