//! Each metric as the [`lower_envelope`](super::lower_envelope) needs it: the key from a cell to some land is
//! a term for the offset *along* the line, combined with that land's *height* across the line.

use std::marker::PhantomData;

use fearless_simd::{f64x8, i32x16, prelude::*};

use super::frame::Meridians;
use super::half_angles::HalfAngles;
use super::line::Keys;
use super::sweep::NONE_AFTER;
use crate::Metric;
use crate::grid::ruler::PlaneRuler;

/// A number type for keys. Its vectors have one width on every instruction set, so ties fall alike.
pub(crate) trait Key:
    fearless_simd::SimdElement + bytemuck::Pod + PartialOrd + Default + Send + Sync
{
    type Lanes<S: Simd>: SimdBase<S, Element = Self>;
    /// Greater than any true key, even with a term for the offset added.
    const FAR: Self;

    fn from_f64(value: f64) -> Self;
    fn from_position(position: usize) -> Self;
    fn position(self) -> usize;
    fn wrap(keys: &[Self]) -> Keys<'_>;
    /// A number that sorts as the key does, and whose least a vector can find.
    fn rank(self) -> impl Ord + Copy;

    /// The position of the least of some `keys`.
    #[inline(always)]
    fn first_least(keys: &[Self]) -> usize {
        let least = keys.iter().fold(Self::FAR.rank(), |least, key| least.min(key.rank()));
        let has_least = |keys: &[Self]| keys.iter().fold(false, |any, key| any | (key.rank() == least));
        let skipped = 32 * keys.chunks(32).position(has_least).unwrap_or(0);
        skipped + keys[skipped..].iter().position(|key| key.rank() == least).unwrap_or(0)
    }

    /// Positions as whole numbers, which are put in `room` if they need converting.
    fn whole<'a>(positions: &'a [Self], room: &'a mut Vec<i32>) -> &'a [i32];
    /// The height of land that is `lines` lines away, or [`FAR`](Self::FAR) if it is a stand-in.
    fn height(ruler: &PlaneRuler, lines: i32) -> Self;
}

impl Key for i32 {
    type Lanes<S: Simd> = i32x16<S>;
    const FAR: Self = 1 << 30;

    fn from_f64(value: f64) -> Self {
        value as Self
    }

    #[inline(always)]
    fn from_position(position: usize) -> Self {
        position as Self
    }

    #[inline(always)]
    fn position(self) -> usize {
        self as usize
    }

    fn wrap(keys: &[Self]) -> Keys<'_> {
        Keys::Whole(keys)
    }

    #[inline(always)]
    fn rank(self) -> impl Ord + Copy {
        self
    }

    fn whole<'a>(positions: &'a [Self], _: &'a mut Vec<i32>) -> &'a [i32] {
        positions
    }

    #[inline(always)]
    fn height(ruler: &PlaneRuler, lines: i32) -> Self {
        if ruler.metric == Metric::Euclidean { lines.min(1 << 15).pow(2) } else { lines }
    }
}

impl Key for f64 {
    type Lanes<S: Simd> = f64x8<S>;
    const FAR: Self = Self::INFINITY;

    fn from_f64(value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn from_position(position: usize) -> Self {
        Self::from(position as i32)
    }

    #[inline(always)]
    fn position(self) -> usize {
        self as i32 as usize
    }

    fn wrap(keys: &[Self]) -> Keys<'_> {
        Keys::Real(keys)
    }

    #[inline(always)]
    fn rank(self) -> impl Ord + Copy {
        self.to_bits()
    }

    fn whole<'a>(positions: &'a [Self], room: &'a mut Vec<i32>) -> &'a [i32] {
        room.clear();
        room.extend(positions.iter().map(|&position| position as i32));
        room
    }

    #[inline(always)]
    fn height(ruler: &PlaneRuler, lines: i32) -> Self {
        let key = ruler.key(lines.into(), 0.0);
        if lines < NONE_AFTER / 2 { key } else { Self::FAR }
    }
}

pub(crate) type Lanes<F, S> = <<F as Formula>::Key as Key>::Lanes<S>;

pub(crate) trait Formula: Sync {
    type Key: Key;
    /// Whether [`uneven`](Self::uneven) is none. As a constant, it keeps the other case from being compiled.
    const IS_EVEN: bool = true;

    /// The term for an offset along the line. It never falls as the offset grows.
    fn along(&self, offset: usize) -> Self::Key;

    /// Where the positions are not evenly spaced, what gives the terms in place of [`along`](Self::along).
    #[inline(always)]
    fn uneven(&self) -> Option<&HalfAngles<Self::Key>> {
        None
    }

    /// The heights of the nearest land across `line`, from the lines that have it.
    fn heights(&self, line: usize, before: &[i32], after: &[i32], heights: &mut [Self::Key]);

    /// Keys of the consecutive cells from `position`. None is less than its `along`, so searches can stop.
    fn of_cells<S: Simd>(
        &self,
        position: usize,
        along: Lanes<Self, S>,
        heights: Lanes<Self, S>,
    ) -> Lanes<Self, S>;

    /// Keys of the one cell at `position`, to several candidates.
    #[inline(always)]
    fn of_cell<S: Simd>(
        &self,
        position: usize,
        along: Lanes<Self, S>,
        heights: Lanes<Self, S>,
    ) -> Lanes<Self, S> {
        self.of_cells::<S>(position, along, heights)
    }
}

/// A planar metric. The terms are added, or with `LARGER` the larger is taken.
pub(crate) struct Plane<K, const LARGER: bool>(PlaneRuler, PhantomData<K>);

impl<K, const LARGER: bool> Plane<K, LARGER> {
    pub fn new(ruler: PlaneRuler) -> Self {
        Self(ruler, PhantomData)
    }
}

impl<K: Key, const LARGER: bool> Formula for Plane<K, LARGER> {
    type Key = K;

    fn along(&self, offset: usize) -> K {
        K::from_f64(self.0.key(0.0, offset as f64))
    }

    #[inline(always)]
    fn heights(&self, line: usize, before: &[i32], after: &[i32], heights: &mut [K]) {
        let (line, ruler) = (line as i32, self.0);
        for ((height, before), after) in heights.iter_mut().zip(before).zip(after) {
            *height = K::height(&ruler, (line - before).min(after - line));
        }
    }

    #[inline(always)]
    fn of_cells<S: Simd>(&self, _: usize, along: K::Lanes<S>, heights: K::Lanes<S>) -> K::Lanes<S> {
        if LARGER { along.max(heights) } else { along + heights }
    }
}

/// The haversine formula, on rows that are `EVEN`ly spaced or not.
pub(crate) struct GreatCircles<'a, const EVEN: bool> {
    meridians: &'a Meridians,
    cosines: &'a [f64],
    half_angles: HalfAngles<f64>,
}

impl<'a, const EVEN: bool> GreatCircles<'a, EVEN> {
    pub fn new(meridians: &'a Meridians) -> Self {
        let rows = if EVEN { 0 } else { meridians.areas.len() };
        Self { meridians, cosines: &meridians.cosines, half_angles: HalfAngles::new(&meridians.sphere, rows) }
    }
}

impl<const EVEN: bool> Formula for GreatCircles<'_, EVEN> {
    type Key = f64;
    const IS_EVEN: bool = EVEN;

    fn along(&self, offset: usize) -> f64 {
        let Meridians { sphere, areas, .. } = self.meridians;
        if EVEN && offset < areas.len() { sphere.key_down(0.0, offset as f64) } else { f64::FAR }
    }

    #[inline(always)]
    fn uneven(&self) -> Option<&HalfAngles<f64>> {
        (!EVEN).then_some(&self.half_angles)
    }

    #[inline(always)]
    fn heights(&self, line: usize, before: &[i32], after: &[i32], heights: &mut [f64]) {
        let (line, keys_across) = (line as i32, &self.meridians.keys_across[..]);
        let Some(no_land) = keys_across.len().checked_sub(1) else { return };
        for (((height, before), after), cosine) in heights.iter_mut().zip(before).zip(after).zip(self.cosines)
        {
            let offset = self.meridians.shorter((line - before).abs(), (after - line).abs());
            *height = cosine * keys_across[(offset as u32 as usize).min(no_land)];
        }
    }

    #[inline(always)]
    fn of_cells<S: Simd>(&self, position: usize, along: f64x8<S>, heights: f64x8<S>) -> f64x8<S> {
        along + heights * f64x8::from_slice(along.simd, &self.cosines[position..position + 8])
    }

    #[inline(always)]
    fn of_cell<S: Simd>(&self, position: usize, along: f64x8<S>, heights: f64x8<S>) -> f64x8<S> {
        along + heights * self.cosines[position]
    }
}
