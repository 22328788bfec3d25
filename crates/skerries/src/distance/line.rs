//! One finished line, as those who read it see it.

use crate::Cell;
use crate::grid::mask;
use crate::grid::ruler::PlaneRuler;

#[derive(Clone, Copy)]
pub(super) enum Keys<'a> {
    Whole(&'a [i32]),
    Real(&'a [f64]),
}

pub(super) struct Line<'a> {
    pub index: usize,
    pub ruler: &'a PlaneRuler,
    /// The greatest length that is in reach.
    pub limit: f64,
    pub land: &'a [u64],
    pub nodata: Option<&'a [u64]>,
    pub keys: Keys<'a>,
    /// For each cell, the position of its nearest land.
    pub winners: Keys<'a>,
    /// For each position, the nearest lines with land there, on either side.
    pub sides: (&'a [i32], &'a [i32]),
    /// Empty until someone needs it.
    pub lengths: &'a mut Vec<f64>,
}

impl Line<'_> {
    pub fn cell(&self, position: usize) -> Cell {
        Cell::new(self.index, position)
    }

    /// Makes `self.lengths` hold each cell's distance: NaN for nodata, infinity out of reach.
    pub fn measure(&mut self) {
        if !self.lengths.is_empty() {
            return;
        }
        let (ruler, limit) = (*self.ruler, self.limit);
        let length =
            |key: f64| Some(ruler.length(key)).filter(|&length| length <= limit).unwrap_or(f64::INFINITY);
        vectorized!(_ => match self.keys {
            Keys::Whole(keys) => {
                self.lengths.resize(keys.len(), 0.0);
                self.lengths.iter_mut().zip(keys).for_each(|(slot, &key)| *slot = length(key.into()));
            }
            Keys::Real(keys) => {
                self.lengths.resize(keys.len(), 0.0);
                self.lengths.iter_mut().zip(keys).for_each(|(slot, &key)| *slot = length(key));
            }
        });
        mask::stamp(self.nodata, self.lengths, f64::NAN);
    }

    pub fn write_f32(&mut self, values: &mut [f32]) {
        if !self.write_small_whole_keys(values) {
            self.measure();
            vectorized!(_ => values.iter_mut().zip(&*self.lengths).for_each(|(value, &length)| *value = length as f32));
        }
    }

    /// Keys that an `f32` holds exactly give the same values without the dearer `f64` root.
    fn write_small_whole_keys(&self, values: &mut [f32]) -> bool {
        let Keys::Whole(keys) = self.keys else { return false };
        if !self.lengths.is_empty() || !self.keys_are_unscaled() {
            return false;
        }
        let (squared, mut all_bits) = (self.ruler.metric == crate::Metric::Euclidean, 0);
        vectorized!(_ => for (value, &key) in values.iter_mut().zip(keys) {
            *value = if squared { (key as f32).sqrt() } else { key as f32 };
            all_bits |= key;
        });
        mask::stamp(self.nodata, values, f32::NAN);
        all_bits < 1 << f32::MANTISSA_DIGITS
    }

    pub fn write_i32(&mut self, values: &mut [i32]) {
        match self.keys {
            Keys::Whole(keys)
                if self.keys_are_unscaled() && self.ruler.metric != crate::Metric::Euclidean =>
            {
                values.copy_from_slice(keys);
                mask::stamp(self.nodata, values, -1);
            }
            _ => {
                self.measure();
                let whole = |length: f64| if length.is_finite() { length as i32 } else { -1 };
                values.iter_mut().zip(&*self.lengths).for_each(|(value, &length)| *value = whole(length));
            }
        }
    }

    fn keys_are_unscaled(&self) -> bool {
        self.ruler.scale == 1.0 && !self.is_limited()
    }

    /// Whether some cells may be out of reach.
    pub fn is_limited(&self) -> bool {
        self.limit != f64::INFINITY
    }

    /// The position of the land nearest to the cell at `position`.
    #[inline(always)]
    pub fn winner(&self, position: usize) -> usize {
        match self.winners {
            Keys::Whole(winners) => winners[position] as usize,
            Keys::Real(winners) => winners[position] as i32 as usize,
        }
    }

    /// The nearest land straight across the line at `position`.
    #[inline(always)]
    pub fn land_across(&self, position: usize) -> Cell {
        let (before, after, line) = (self.sides.0[position], self.sides.1[position], self.index as i32);
        Cell::new(if line - before <= after - line { before } else { after } as usize, position)
    }
}
