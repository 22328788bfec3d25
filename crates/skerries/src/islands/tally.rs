//! Adds something up for each island, over its runs, a band on each thread.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::contacts::RowPair;
use super::{Band, Connectivity, Islands};
use crate::Result;
use crate::engine::{memory, parallel};
use crate::map::runs::Spans;

/// What is added up. The order of the additions must not matter, and all zeros stand for no cells.
pub(super) trait Tally: Sync {
    type Sums: Pod + Send + Sync;

    fn of_run(&self, row: usize, cols: Range<usize>) -> Self::Sums;

    /// Notes that so many `cells` of `row` have a cell of their island above them.
    fn cover(&self, sums: &mut Self::Sums, row: usize, cells: usize);

    fn add(sums: &mut Self::Sums, other: &Self::Sums);
}

impl Islands {
    /// `covers` has islands, each with its cells in the first row that are covered from beyond the map.
    pub(super) fn tally<T: Tally>(&self, tally: &T, covers: &[[u32; 2]]) -> Result<Vec<T::Sums>> {
        memory::afford("measuring the islands", self.bytes(), (self.count() * size_of::<T::Sums>()) as u64)?;
        let mut all = memory::zeroed(self.count())?;
        let shares = parallel::split(&mut all, self.bands.iter().map(|band| band.own.len()));
        let visitors = parallel::map("measuring", self.bands.iter().zip(shares), |(band, own)| {
            let (visitors, slots) = band.slots();
            let mut sums = vec![T::Sums::zeroed(); own.len() + visitors.len()];
            vectorized!(_ => self.tally_band(tally, band, &slots, &mut sums));
            own.copy_from_slice(&sums[..own.len()]);
            Ok(visitors.into_iter().zip(sums[own.len()..].iter().copied()).collect::<Vec<_>>())
        })?;
        visitors.iter().flatten().for_each(|(number, sums)| T::add(&mut all[*number as usize - 1], sums));
        covers
            .iter()
            .for_each(|&[number, cells]| tally.cover(&mut all[number as usize - 1], 0, cells as usize));
        Ok(all)
    }

    #[inline(always)]
    fn tally_band<T: Tally>(&self, tally: &T, band: &Band, slots: &[u32], sums: &mut [T::Sums]) {
        let (mut above, mut spans, mut pair) = (Spans::default(), Spans::default(), RowPair::new(&self.map));
        if let Some(row) = band.rows.start.checked_sub(1) {
            above.read(self.map.runs(row));
        }
        for row in band.rows.clone() {
            spans.read(self.map.runs(row));
            let (labels, _) = self.row_labels(row);
            for (cols, &label) in spans.iter().zip(labels) {
                T::add(&mut sums[slots[label as usize] as usize], &tally.of_run(row, cols));
            }
            if row > 0 && !labels.is_empty() {
                pair.contacts(
                    row,
                    Connectivity::Four,
                    #[inline(always)]
                    |run, over, joins| {
                        let (cols, over) = (spans.get(run), above.get(over));
                        let shared = cols.end.min(over.end) - cols.start.max(over.start);
                        tally.cover(
                            &mut sums[slots[labels[run] as usize] as usize],
                            row,
                            shared * usize::from(joins),
                        );
                    },
                );
            }
            std::mem::swap(&mut above, &mut spans);
        }
    }
}

impl Band {
    /// The islands that began in an earlier band, and for each label a place in a table that has
    /// the band's own islands and then those.
    fn slots(&self) -> (Vec<u32>, Vec<u32>) {
        let mut visitors: Vec<u32> = self.numbers.iter().copied().filter(|n| !self.own.contains(n)).collect();
        visitors.sort_unstable();
        visitors.dedup();
        let slot = |number: &u32| match self.own.contains(number) {
            true => number - self.own.start,
            false => (self.own.len() + visitors.partition_point(|other| other < number)) as u32,
        };
        let slots = self.numbers.iter().map(slot).collect();
        (visitors, slots)
    }
}
