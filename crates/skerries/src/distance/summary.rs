//! The farthest cell and the mean distance.

use std::cmp::Ordering;

use fearless_simd::{f64x8, mask64x8, prelude::*};

use super::frame::Frame;
use super::line::Line;
use super::scan::{Reader, Readers};
use crate::grid::mask;
use crate::{Cell, Result};

/// A cell that is as far as any, with its distance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Farthest<C = Cell> {
    /// Among equals, the first in raster order.
    pub cell: C,
    /// How far it is.
    pub distance: f64,
}

impl<C: Ord> Farthest<C> {
    /// The farther comes first, and then the earlier.
    pub(crate) fn order(&self, other: &Self) -> Ordering {
        other.distance.total_cmp(&self.distance).then(self.cell.cmp(&other.cell))
    }
}

/// Figures for all the water that is in reach.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DistanceSummary<C = Cell> {
    /// The cell farthest from land.
    pub farthest: Farthest<C>,
    /// The mean distance, by area.
    pub mean: f64,
}

/// One line's share. Lines are added in order at the end, so that bands cannot change the sum.
#[derive(Clone, Copy, Default)]
pub(crate) struct Totals {
    pub farthest: Option<Farthest>,
    pub lengths: f64,
    pub area: f64,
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

/// Adds up the lines of a band.
impl Reader for &mut Totals {
    fn read(&mut self, line: &mut Line) -> Result<()> {
        line.measure();
        let Totals { farthest, lengths, area } = vectorized!(simd => total(simd, line));
        self.farthest = self.farthest.into_iter().chain(farthest).min_by(Farthest::order);
        (self.lengths, self.area) = (self.lengths + lengths, self.area + area);
        Ok(())
    }
}

#[inline(always)]
fn total<S: Simd>(simd: S, line: &Line) -> Totals {
    let zero = f64x8::splat(simd, 0.0);
    let (mut sums, mut areas, mut greatest) = (zero, zero, f64x8::splat(simd, -1.0));
    let cell_areas = if let Frame::Sphere(meridians) = line.frame { &meridians.areas[..] } else { &[] };
    for eight in 0..line.lengths.len().div_ceil(8) {
        let lengths = eight_of(simd, line.lengths, eight, f64::NAN);
        let water = mask64x8::from_bitmask(simd, !line.land[eight / 8] >> (eight % 8 * 8) & 255);
        let counts = water & lengths.simd_lt(f64::INFINITY);
        let area = if cell_areas.is_empty() { zero + 1.0 } else { eight_of(simd, cell_areas, eight, 0.0) };
        sums += counts.select(lengths * area, zero);
        areas += counts.select(area, zero);
        greatest = greatest.max(counts.select(lengths, zero - 1.0));
    }
    let distance = greatest.reduce_max();
    let farthest = (distance >= 0.0).then(|| {
        let is_farthest =
            |&position: &usize| line.lengths[position] == distance && !mask::bit(line.land, position);
        let whole = line.lengths.as_chunks::<8>().0;
        let eight =
            whole.iter().position(|lengths| f64x8::from_slice(simd, lengths).simd_eq(distance).any_true());
        let position = (eight.unwrap_or(whole.len()) * 8..line.lengths.len()).find(is_farthest);
        Farthest { cell: line.cell(position.expect("the greatest length is some water's")), distance }
    });
    Totals { farthest, lengths: sums.as_slice().iter().sum(), area: areas.as_slice().iter().sum() }
}

/// The group of eight values at `index`, filled up with `padding` past their end.
#[inline(always)]
fn eight_of<S: Simd>(simd: S, values: &[f64], index: usize, padding: f64) -> f64x8<S> {
    match values.get(index * 8..index * 8 + 8) {
        Some(eight) => f64x8::from_slice(simd, eight),
        None => f64x8::from_fn(simd, |lane| values.get(index * 8 + lane).copied().unwrap_or(padding)),
    }
}

pub(crate) fn combine(totals: &[Totals]) -> Option<DistanceSummary> {
    let farthest = totals.iter().filter_map(|line| line.farthest).min_by(Farthest::order)?;
    let (lengths, area) =
        totals.iter().fold((0.0, 0.0), |sums, line| (sums.0 + line.lengths, sums.1 + line.area));
    Some(DistanceSummary { farthest, mean: lengths / area })
}
