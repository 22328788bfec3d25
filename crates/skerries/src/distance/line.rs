//! One finished line, as those who read it see it.

use super::Farthest;
use super::frame::{Frame, Meridians};
use crate::grid::mask;
use crate::grid::sphere::NEAR_KEY;
use crate::{Cell, Metric};

#[derive(Clone, Copy)]
pub(crate) enum Keys<'a> {
    /// Counts of Manhattan or Chebyshev steps.
    Steps(&'a [u16]),
    Whole(&'a [i32]),
    Real(&'a [f64]),
}

pub(crate) struct Line<'a> {
    pub index: usize,
    pub frame: &'a Frame,
    /// After how many lines the grid meets itself, if it does. In a volume, planes.
    pub period: Option<usize>,
    /// Whether the lengths of land are written as negative.
    pub is_signed: bool,
    /// The greatest length that is in reach.
    pub limit: f64,
    /// The cells that are measured from. Inside, they are the water.
    pub land: &'a [u64],
    pub nodata: Option<&'a [u64]>,
    pub keys: Keys<'a>,
    /// For each cell, the position of its nearest land. It and `sides` are there if a reader needs them.
    pub winners: &'a [i32],
    /// For each position, the nearest lines with land there, on either side. In a volume, the plane
    /// and the row of the nearest land in that column.
    pub sides: (&'a [i32], &'a [i32]),
    /// Out of date until [`measure`](Self::measure) has been called.
    pub lengths: &'a mut [f64],
    pub is_measured: bool,
}

impl Line<'_> {
    pub fn cell(&self, position: usize) -> Cell {
        self.frame.cell(self.index, position)
    }

    /// Makes `self.lengths` hold each cell's distance: NaN for nodata, infinity out of reach.
    pub fn measure(&mut self) {
        if std::mem::replace(&mut self.is_measured, true) {
            return;
        }
        vectorized!(_ => match (self.frame, self.keys) {
            (&Frame::Plane(ruler), _) => self.measure_by(#[inline(always)] |key| ruler.length(key)),
            (&Frame::Sphere(Meridians { sphere, .. }), Keys::Real(keys))
                if keys.iter().fold(true, |near, &key| near & (key <= NEAR_KEY)) =>
            {
                self.measure_by(#[inline(always)] |key| sphere.near_length(key));
            }
            (&Frame::Sphere(Meridians { sphere, .. }), _) => self.measure_by(#[inline(always)] |key| sphere.length(key)),
        });
        mask::stamp(self.nodata, self.lengths, f64::NAN);
    }

    #[inline(always)]
    fn measure_by(&mut self, length: impl Fn(f64) -> f64) {
        let limit = self.limit;
        match self.keys {
            Keys::Steps(keys) => measure_all(keys, self.lengths, limit, length),
            Keys::Whole(keys) => measure_all(keys, self.lengths, limit, length),
            Keys::Real(keys) => measure_all(keys, self.lengths, limit, length),
        }
    }

    pub fn write_f32(&mut self, values: &mut [f32]) {
        if !self.write_small_whole_keys(values) {
            self.measure();
            vectorized!(_ => values.iter_mut().zip(&*self.lengths).for_each(|(value, &length)| *value = length as f32));
        }
        self.sign(values);
    }

    /// Keys that an `f32` holds exactly give the same values without the dearer `f64` root.
    fn write_small_whole_keys(&self, values: &mut [f32]) -> bool {
        let all_bits = match self.plain_keys().filter(|_| !self.is_measured) {
            Some((Keys::Steps(keys), _)) => vectorized!(_ => convert(keys, values, |key| key)),
            Some((Keys::Whole(keys), Metric::Euclidean)) => {
                vectorized!(_ => convert(keys, values, f32::sqrt))
            }
            Some((Keys::Whole(keys), _)) => vectorized!(_ => convert(keys, values, |key| key)),
            _ => return false,
        };
        mask::stamp(self.nodata, values, f32::NAN);
        all_bits < 1 << f32::MANTISSA_DIGITS
    }

    pub fn write_f64(&mut self, values: &mut [f64]) {
        self.measure();
        values.copy_from_slice(self.lengths);
        self.sign(values);
    }

    fn sign<T: Copy + std::ops::Neg<Output = T>>(&self, values: &mut [T]) {
        if self.is_signed {
            vectorized!(_ => for (&land, values) in self.land.iter().zip(values.chunks_mut(64)) {
                for (bit, value) in values.iter_mut().enumerate() {
                    *value = if land >> bit & 1 == 1 { -*value } else { *value };
                }
            });
        }
    }

    /// A `line` that may lie round the back.
    #[inline(always)]
    pub fn on_the_grid(&self, line: i32) -> usize {
        self.period.map_or(line, |period| line.rem_euclid(period as i32)) as usize
    }

    pub fn write_i32(&mut self, values: &mut [i32]) {
        match self.plain_keys() {
            Some((Keys::Steps(keys), _)) => {
                vectorized!(_ => values.iter_mut().zip(keys).for_each(|(value, &key)| *value = key.into()));
                mask::stamp(self.nodata, values, -1);
            }
            Some((Keys::Whole(keys), Metric::Manhattan | Metric::Chebyshev)) => {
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

    /// The keys, if they need neither a scale nor a limit.
    fn plain_keys(&self) -> Option<(Keys<'_>, Metric)> {
        let Frame::Plane(ruler) = self.frame else { return None };
        (ruler.scale == 1.0 && !self.is_limited()).then_some((self.keys, ruler.metric))
    }

    /// Whether some cells may be out of reach.
    pub fn is_limited(&self) -> bool {
        self.limit != f64::INFINITY
    }

    /// The first of the farthest cells in reach among some measured `positions`, with its position.
    #[inline(always)]
    pub fn farthest_in(&self, positions: std::ops::Range<usize>) -> Option<(usize, Farthest)> {
        let (mut position, mut distance) = (positions.start, -1.0);
        for (candidate, &length) in positions.clone().zip(&self.lengths[positions]) {
            if length > distance && length < f64::INFINITY {
                (position, distance) = (candidate, length);
            }
        }
        (distance >= 0.0).then(|| (position, Farthest { cell: self.cell(position), distance }))
    }

    /// The position of the land nearest to the cell at `position`.
    #[inline(always)]
    pub fn winner(&self, position: usize) -> usize {
        self.winners[position] as usize
    }

    /// The nearest land straight across the line at `position`.
    #[inline(always)]
    pub fn land_across(&self, position: usize) -> Cell {
        let line = self.frame.nearer(self.index as i32, self.sides.0[position], self.sides.1[position]);
        self.frame.cell(self.on_the_grid(line), position)
    }
}

/// Lengths beyond `limit` become infinity.
#[inline(always)]
fn measure_all<K: Copy + Into<f64>>(
    keys: &[K],
    lengths: &mut [f64],
    limit: f64,
    length: impl Fn(f64) -> f64,
) {
    for (slot, &key) in lengths.iter_mut().zip(keys) {
        let length = length(key.into());
        *slot = if length <= limit { length } else { f64::INFINITY };
    }
}

/// Returns all the keys' bits. It is a function, since a loop that adds to a captured variable
/// does not vectorise.
#[inline(always)]
fn convert<K: Copy + Into<i32>>(keys: &[K], values: &mut [f32], length: impl Fn(f32) -> f32) -> i32 {
    let mut all_bits = 0;
    for (value, &key) in values.iter_mut().zip(keys) {
        let key: i32 = key.into();
        *value = length(key as f32);
        all_bits |= key;
    }
    all_bits
}
