//! For each position on a line, the nearest lines before and after it that have land there.

use std::ops::Range;

use fearless_simd::{i32x8, i32x16, mask32x16, prelude::*};

use crate::engine::{memory, parallel};
use crate::grid::{Mask, lanes, mask};
use crate::{Result, Shape};

/// Stand-ins for "no land this way": farther than any line, yet safe to subtract.
pub(crate) const NONE_BEFORE: i32 = -(1 << 29);
pub(crate) const NONE_AFTER: i32 = 1 << 29;

/// Lines are swept backwards in groups of this many, so that what is kept for them stays in cache.
const GROUP: usize = 16;

/// What lies beyond a map that is just some of the lines of a larger one.
#[derive(Debug)]
pub(crate) struct Beyond {
    /// The larger map's shape.
    pub whole: Shape,
    /// For each position, the nearest line with land before the map and after it, counted from its first.
    pub lines: [Vec<i32>; 2],
    /// The ids of that land.
    pub ids: [Vec<u32>; 2],
}

impl Beyond {
    pub(crate) fn has_land(&self) -> bool {
        self.lines.iter().flatten().any(|&line| line != NONE_BEFORE && line != NONE_AFTER)
    }

    pub(crate) fn id(&self, line: i32, position: usize) -> u32 {
        self.ids[usize::from(self.lines[0][position] != line)][position]
    }
}

/// For each position, the first line with land and the last.
pub(crate) fn outermost_land(land: &Mask) -> [Vec<i32>; 2] {
    let [mut first, mut last] = [(); 2].map(|()| vec![0; land.stride() * 64]);
    vectorized!(simd => {
        first_land(simd, land, 0..land.shape().rows, false, &mut first);
        first_land(simd, land, 0..land.shape().rows, true, &mut last);
    });
    [first, last]
}

/// All that a band needs to know of the others: for each position, the last line before the band
/// with land there, and the first after it.
pub(crate) struct Edges {
    before: Vec<i32>,
    after: Vec<i32>,
    width: usize,
}

impl Edges {
    pub fn bytes(lines: Shape, band_lines: usize) -> u64 {
        (lines.rows.div_ceil(band_lines) + 1) as u64 * lines.cols.next_multiple_of(64) as u64 * 8
    }

    /// Land that is missing one way is sought `beyond` the map or else, with `round`, round the back. There, its
    /// lines count so many less before the map, and so many more after it.
    pub fn new(
        land: &Mask,
        band_lines: usize,
        round: Option<usize>,
        beyond: Option<&Beyond>,
    ) -> Result<Self> {
        let (width, bands) = (land.stride() * 64, land.shape().rows.div_ceil(band_lines));
        // Entry `b` is about the border above band `b`.
        let mut before = memory::zeroed::<i32>((bands + 1) * width)?;
        let mut after = memory::zeroed::<i32>((bands + 1) * width)?;
        before[..width].fill(NONE_BEFORE);
        after[bands * width..].fill(NONE_AFTER);

        // Low bands are not worth a thread each.
        let group = parallel::band_rows(land.shape(), 1).div_ceil(band_lines);
        let own = before[width..].chunks_mut(group * width).zip(after.chunks_mut(group * width));
        let groups = parallel::ranges(land.shape().rows, group * band_lines).zip(own);
        parallel::map("finding land", groups, |(all, (lasts, firsts))| {
            let own = lasts.chunks_mut(width).zip(firsts.chunks_mut(width));
            vectorized!(simd => for (top, (last, first)) in all.clone().step_by(band_lines).zip(own) {
                let lines = top..all.end.min(top + band_lines);
                first_land(simd, land, lines.clone(), true, last);
                first_land(simd, land, lines, false, first);
            });
            Ok(())
        })?;
        vectorized!(_ => for band in 1..=bands {
            let (done, rest) = before.split_at_mut(band * width);
            rest.iter_mut().zip(&done[(band - 1) * width..]).for_each(|(own, other)| *own = *other.max(own));
            let (rest, done) = after.split_at_mut((bands + 1 - band) * width);
            rest[(bands - band) * width..].iter_mut().zip(&*done).for_each(|(own, other)| *own = *other.min(own));
        });
        let moved = |lines: &[i32], none: i32, by: i32| {
            Vec::from_iter(lines.iter().map(|&line| if line == none { none } else { line + by }))
        };
        let round = round.map(|period| {
            [
                moved(&before[bands * width..], NONE_BEFORE, -(period as i32)),
                moved(&after[..width], NONE_AFTER, period as i32),
            ]
        });
        if let Some([last, first]) = beyond.map(|beyond| &beyond.lines).or(round.as_ref()) {
            for (edges, none, far) in [(&mut before, NONE_BEFORE, last), (&mut after, NONE_AFTER, first)] {
                let missing = edges.iter_mut().zip(far.iter().cycle()).filter(|(line, _)| **line == none);
                missing.for_each(|(line, far)| *line = *far);
            }
        }
        Ok(Self { before, after, width })
    }

    /// The last land before the first line of a band, and the first from that line on.
    pub fn at_border(&self, band: usize) -> (&[i32], &[i32]) {
        (&self.before[band * self.width..][..self.width], &self.after[band * self.width..][..self.width])
    }

    pub fn of_band(&self, band: usize) -> (&[i32], &[i32]) {
        (self.at_border(band).0, self.at_border(band + 1).1)
    }
}

/// Writes, at each position, the first of `lines` that has land there, or with `backwards` the last.
#[inline(always)]
fn first_land<S: Simd>(simd: S, land: &Mask, lines: Range<usize>, backwards: bool, first: &mut [i32]) {
    let (start, step, none) = match backwards {
        true => (lines.end as i32 - 1, -1, NONE_BEFORE),
        false => (lines.start as i32, 1, NONE_AFTER),
    };
    let line = |turn: usize| [land.row((start + step * turn as i32) as usize)];
    first_among(simd, lines.len(), line, [start, step, none], first);
}

/// Tries the `lines` of so many `turns`. At each position it writes `start`, and `step` more for each turn
/// before the first whose lines have land there; or else `none`.
#[inline(always)]
pub(crate) fn first_among<'a, S: Simd, const N: usize>(
    simd: S,
    turns: usize,
    lines: impl Fn(usize) -> [&'a [u64]; N],
    [start, step, none]: [i32; 3],
    first: &mut [i32],
) {
    // The turns are counted in binary, with a row of bits for each digit.
    let (stride, mut digits) = (first.len() / 64, 0);
    let (mut is_water, mut counts) =
        (vec![u64::MAX; stride], vec![0; (turns.max(1).ilog2() as usize + 1) * stride]);
    for count in 1..turns + 1 {
        for land in lines(count - 1) {
            is_water.iter_mut().zip(land).for_each(|(is_water, land)| *is_water &= !land);
        }
        if !mask::any(&is_water) {
            break;
        }
        for digit in 0..count.trailing_zeros() as usize + 1 {
            counts[digit * stride..].iter_mut().zip(&is_water).for_each(|(digit, counts)| *digit ^= counts);
        }
        digits = count.ilog2() as usize + 1;
    }
    for (word, first) in first.as_chunks_mut::<64>().0.iter_mut().enumerate() {
        let mut found = [i32x8::splat(simd, start); 8];
        for digit in 0..digits {
            let (is_set, value) = (counts[digit * stride + word], step << digit);
            lanes::each_eight!(eight => { found[eight] += lanes::of(simd, is_set, eight).select(i32x8::splat(simd, value), i32x8::splat(simd, 0)) });
        }
        lanes::each_eight!(eight => {
            let found = lanes::of(simd, is_water[word], eight).select(i32x8::splat(simd, none), found[eight]);
            found.store_slice(&mut first[eight * 8..][..8]);
        });
    }
}

/// Walks a band line by line. One serves many bands, to reuse its buffers.
#[derive(Default)]
pub(crate) struct Sweep {
    lines: Range<usize>,
    before: Vec<i32>,
    /// The first land after each group of the band.
    after_groups: Vec<i32>,
    /// The first land on or after each line of the present group, and after the group.
    after_lines: Vec<i32>,
}

impl Sweep {
    pub fn start(&mut self, land: &Mask, lines: Range<usize>, (before, after): (&[i32], &[i32])) {
        let (width, groups) = (before.len(), lines.len().div_ceil(GROUP));
        before.clone_into(&mut self.before);
        self.after_lines.resize((GROUP.min(lines.len()) + 1) * width, 0);
        self.after_groups.resize(groups * width, 0);
        self.after_groups[(groups - 1) * width..].copy_from_slice(after);
        vectorized!(simd => for group in (1..groups).rev() {
            self.after_groups.copy_within(group * width..(group + 1) * width, (group - 1) * width);
            for line in (lines.start + group * GROUP..lines.end).take(GROUP).rev() {
                note_land(simd, land.row(line), line, &mut self.after_groups[(group - 1) * width..][..width]);
            }
        });
        self.lines = lines;
    }

    /// The nearest lines with land, on or before `line` and on or after it. Call it for each line
    /// of the band in turn.
    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, simd: S, land: &Mask, line: usize) -> (&[i32], &[i32]) {
        let width = self.before.len();
        let (group, within) = ((line - self.lines.start) / GROUP, (line - self.lines.start) % GROUP);
        if within == 0 {
            let len = GROUP.min(self.lines.end - line);
            self.after_lines[len * width..][..width]
                .copy_from_slice(&self.after_groups[group * width..][..width]);
            for offset in (0..len).rev() {
                let (own, next) = self.after_lines[offset * width..].split_at_mut(width);
                own.copy_from_slice(&next[..width]);
                note_land(simd, land.row(line + offset), line + offset, own);
            }
        }
        note_land(simd, land.row(line), line, &mut self.before);
        (&self.before, &self.after_lines[within * width..][..width])
    }
}

/// Writes `line` at each position where that line has land.
#[inline(always)]
fn note_land<S: Simd>(simd: S, land: &[u64], line: usize, nearest: &mut [i32]) {
    let here = i32x16::splat(simd, line as i32);
    for (&word, nearest) in land.iter().zip(nearest.as_chunks_mut::<64>().0) {
        if word != 0 {
            for (quarter, nearest) in nearest.as_chunks_mut::<16>().0.iter_mut().enumerate() {
                let is_land = mask32x16::from_bitmask(simd, word >> (quarter * 16) & 0xffff);
                is_land.select(here, i32x16::from_slice(simd, nearest)).store_slice(nearest);
            }
        }
    }
}
