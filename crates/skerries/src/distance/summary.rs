//! The farthest cell and the mean distance.

use std::cmp::Ordering;

use fearless_simd::{f64x8, prelude::*};

use super::line::Line;
use super::scan::{Reader, Readers};
use crate::grid::mask;
use crate::{Cell, Result};

/// A cell that is as far as any, with its distance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Farthest {
    /// Among equals, the first in raster order.
    pub cell: Cell,
    /// How far it is.
    pub distance: f64,
}

impl Farthest {
    /// The farther comes first, and then the earlier.
    pub(crate) fn order(&self, other: &Self) -> Ordering {
        other.distance.total_cmp(&self.distance).then(self.cell.cmp(&other.cell))
    }
}

/// Figures for all the water that is in reach.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DistanceSummary {
    /// The cell farthest from land.
    pub farthest: Farthest,
    /// The mean distance, by area.
    pub mean: f64,
}

/// One line's share. Lines are added in order at the end, so that bands cannot change the sum.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    farthest: Option<Farthest>,
    lengths: f64,
    area: f64,
}

pub(super) fn readers(totals: &mut [Totals], band_lines: usize) -> Readers<'_> {
    totals.chunks_mut(band_lines).map(|share| Box::new(share.iter_mut()) as _).collect()
}

impl Reader for std::slice::IterMut<'_, Totals> {
    fn read(&mut self, line: &mut Line) -> Result<()> {
        line.measure();
        *self.next().expect("a band's share has totals for each of its lines") =
            vectorized!(simd => total(simd, line));
        Ok(())
    }
}

#[inline(always)]
fn total<S: Simd>(simd: S, line: &Line) -> Totals {
    let (whole, rest) = line.lengths.as_chunks::<8>();
    let mut last = [f64::NAN; 8];
    last[..rest.len()].copy_from_slice(rest);

    let zero = f64x8::splat(simd, 0.0);
    let (mut sums, mut greatest, mut reached) = (zero, zero, 0);
    for lengths in whole.iter().chain([&last]) {
        let lengths = f64x8::from_slice(simd, lengths);
        let in_reach = lengths.simd_lt(f64::INFINITY);
        let lengths = in_reach.select(lengths, zero);
        sums += lengths;
        greatest = greatest.max(lengths);
        reached += in_reach.to_bitmask().count_ones() as usize;
    }
    let (distance, water) = (greatest.reduce_max(), reached - mask::count(line.land));
    let farthest = (water > 0).then(|| {
        let is_farthest =
            |&position: &usize| line.lengths[position] == distance && !mask::bit(line.land, position);
        let eight =
            whole.iter().position(|lengths| f64x8::from_slice(simd, lengths).simd_eq(distance).any_true());
        let position = (eight.unwrap_or(whole.len()) * 8..line.lengths.len()).find(is_farthest);
        Farthest { cell: line.cell(position.expect("the greatest length is some water's")), distance }
    });
    Totals { farthest, lengths: sums.as_slice().iter().sum(), area: water as f64 }
}

pub(super) fn combine(totals: &[Totals]) -> Option<DistanceSummary> {
    let farthest = totals.iter().filter_map(|line| line.farthest).min_by(Farthest::order)?;
    let (lengths, area) =
        totals.iter().fold((0.0, 0.0), |sums, line| (sums.0 + line.lengths, sums.1 + line.area));
    Some(DistanceSummary { farthest, mean: lengths / area })
}
