//! Manhattan and Chebyshev distance on square cells, where each line follows from the one beside it.
//!
//! The band's first line and the line after its last are given. In between, a cell's distance is
//! that to the land of its own line, or one more than a neighbour's: one pass up and one down.

use std::ops::Range;

use fearless_simd::{mask8x64, prelude::*};

use crate::grid::Mask;

/// Every true distance must be less than this.
pub(super) const FAR: u16 = u16::MAX;
/// Room on both sides of a line, for the neighbours of its ends.
const PAD: usize = 64;

#[derive(Default)]
pub(super) struct Chamfer {
    /// The padded lines of the band, and the one after it.
    lines: Vec<u16>,
    width: usize,
    nearby: [Vec<u8>; 2],
    to_the_right: Vec<u16>,
    keys: Vec<i32>,
}

impl Chamfer {
    pub fn reset(&mut self, land: &Mask, lines: usize) {
        self.width = land.stride() * 64 + 2 * PAD;
        self.lines.resize((lines + 1) * self.width, FAR);
        self.nearby.iter_mut().for_each(|nearby| nearby.resize(self.width, u8::MAX));
        self.to_the_right.resize(land.stride(), 0);
        self.keys.resize(land.shape().cols, 0);
    }

    /// Gives the line at `index` within the band its distances.
    pub fn set(&mut self, index: usize, keys: &[i32]) {
        let line = &mut self.lines[index * self.width..][PAD..self.width];
        line.fill(FAR);
        line.iter_mut().zip(keys).for_each(|(slot, &key)| *slot = key as u16);
    }

    /// Finds each cell's distance to the land on its own line or a later one.
    #[inline(always)]
    pub fn pass_up<S: Simd>(&mut self, simd: S, land: &Mask, lines: Range<usize>, diagonals: bool) {
        for index in (1..lines.len()).rev() {
            self.measure_along(simd, land.row(lines.start + index), index);
            let (own, next) = self.lines[index * self.width..].split_at_mut(self.width);
            step(own, next, diagonals);
        }
    }

    /// The distances of the line at `index`. Call it for each line of the band in turn.
    #[inline(always)]
    pub fn pass_down(&mut self, index: usize, diagonals: bool) -> &[i32] {
        let (earlier, own) = self.lines[..(index + 1) * self.width].split_at_mut(index * self.width);
        if index > 0 {
            step(own, &earlier[(index - 1) * self.width..], diagonals);
        }
        self.keys.iter_mut().zip(&own[PAD..]).for_each(|(key, &distance)| *key = distance.into());
        &self.keys
    }

    /// Writes each cell's distance to the land of its own line.
    #[inline(always)]
    fn measure_along<S: Simd>(&mut self, simd: S, land: &[u64], index: usize) {
        let (len, [nearby, spare]) = (land.len() * 64, &mut self.nearby);
        let mut gap = FAR;
        for (&word, to_the_right) in land.iter().zip(&mut self.to_the_right).rev() {
            *to_the_right = gap;
            gap = if word == 0 { gap.saturating_add(64) } else { word.trailing_zeros() as u16 };
        }
        // Land within 63 cells is found in bytes, by doubling the reach.
        for (&word, nearby) in land.iter().zip(nearby[PAD..].as_chunks_mut::<64>().0) {
            mask8x64::from_bitmask(simd, !word).store_slice(bytemuck::cast_slice_mut(nearby));
        }
        if land.iter().any(|&word| word != 0 && word != u64::MAX) {
            for reach in [1, 2, 4, 8, 16, 32] {
                let sides = nearby[PAD - reach..].iter().zip(&nearby[PAD + reach..]);
                for ((slot, &own), (&left, &right)) in
                    spare[PAD..][..len].iter_mut().zip(&nearby[PAD..]).zip(sides)
                {
                    *slot = own.min(left.min(right).saturating_add(reach as u8));
                }
                std::mem::swap(nearby, spare);
            }
        }
        let words = self.lines[index * self.width + PAD..].as_chunks_mut::<64>().0.iter_mut();
        let mut to_the_left = FAR;
        for ((cells, nearby), (&word, &to_the_right)) in
            words.zip(nearby[PAD..].as_chunks::<64>().0).zip(land.iter().zip(&self.to_the_right))
        {
            for (lane, (cell, &near)) in (0..).zip(cells.iter_mut().zip(nearby)) {
                // As a signed byte, "none nearby" widens to `FAR`.
                let in_other_words =
                    to_the_left.saturating_add(lane + 1).min(to_the_right.saturating_add(64 - lane));
                *cell = in_other_words.min(near as i8 as u16);
            }
            to_the_left =
                if word == 0 { to_the_left.saturating_add(64) } else { word.leading_zeros() as u16 };
        }
    }
}

/// Lets the cells of a line be reached from the line beside it.
#[inline(always)]
fn step(own: &mut [u16], beside: &[u16], diagonals: bool) {
    let len = own.len() - 2 * PAD;
    let cells = own[PAD..][..len].iter_mut().zip(&beside[PAD..]);
    if diagonals {
        for ((cell, &straight), (&left, &right)) in
            cells.zip(beside[PAD - 1..].iter().zip(&beside[PAD + 1..]))
        {
            *cell = (*cell).min(straight.min(left).min(right).saturating_add(1));
        }
    } else {
        for (cell, &straight) in cells {
            *cell = (*cell).min(straight.saturating_add(1));
        }
    }
}
