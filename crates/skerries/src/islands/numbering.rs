//! From each band's parts, and the links between neighbouring bands, to the islands' numbers.
//!
//! Parts are in raster order within a band, and so across the map. An island's number is thus the
//! place of its first part among the parts that no earlier one has absorbed.

use std::ops::Range;

use crate::grid::mask;
use crate::map::running_totals;
use crate::union_find::UnionFind;
use crate::{Error, Result};

pub(crate) struct Numbering {
    /// The parts before each band.
    first_parts: Vec<usize>,
    /// Each part that belongs to an earlier one's island, in order, with that island's number.
    absorbed: Vec<(u32, u32)>,
}

impl Numbering {
    /// `links[b]` pairs parts of band `b` with the parts of band `b + 1` that they touch.
    pub fn new(part_counts: impl Iterator<Item = usize>, links: &[Vec<(u32, u32)>]) -> Result<Self> {
        let first_parts = running_totals(part_counts);
        let parts = first_parts[first_parts.len() - 1];
        if parts >= u32::MAX as usize {
            return Err(Error::input(format!(
                "the map has too many islands for ids up to {}; crop it",
                u32::MAX - 1
            )));
        }
        let mut sets = UnionFind::new(if links.is_empty() { 0 } else { parts });
        let mut is_absorbed = vec![0u64; parts.div_ceil(64)];
        for (links, firsts) in links.iter().zip(first_parts.windows(2)) {
            for &(above, below) in links {
                if let Some(part) = sets.join(firsts[0] as u32 + above, firsts[1] as u32 + below) {
                    is_absorbed[part as usize / 64] |= 1 << (part % 64);
                }
            }
        }
        let absorbed_before = running_totals(is_absorbed.iter().map(|word| word.count_ones() as usize));
        let mut absorbed = Vec::with_capacity(absorbed_before[is_absorbed.len()]);
        vectorized!(_ => for (word, &bits) in is_absorbed.iter().enumerate() {
            for part in mask::ones(bits).map(|bit| (word * 64 + bit) as u32) {
                let root = sets.root(part) as usize;
                let in_word = mask::count_through(is_absorbed[root / 64], root % 64);
                absorbed.push((part, (root - absorbed_before[root / 64] - in_word + 1) as u32));
            }
        });
        Ok(Self { absorbed, first_parts })
    }

    /// How many islands there are.
    pub fn count(&self) -> usize {
        self.first_parts[self.first_parts.len() - 1] - self.absorbed.len()
    }

    /// The island's number for each part of a band, and the numbers of those that begin in it.
    pub fn band(&self, band: usize) -> (Vec<u32>, Range<u32>) {
        let (start, end) = (self.first_parts[band] as u32, self.first_parts[band + 1] as u32);
        let before = self.absorbed.partition_point(|&(part, _)| part < start);
        let first = start - before as u32 + 1;
        let (mut numbers, mut next) = (Vec::with_capacity((end - start) as usize), first);
        let mut number_own_until = |numbers: &mut Vec<u32>, part: u32| {
            let count = part - start - numbers.len() as u32;
            numbers.extend(next..next + count);
            next += count;
        };
        for &(part, number) in self.absorbed[before..].iter().take_while(|&&(part, _)| part < end) {
            number_own_until(&mut numbers, part);
            numbers.push(number);
        }
        number_own_until(&mut numbers, end);
        (numbers, first..next)
    }
}
