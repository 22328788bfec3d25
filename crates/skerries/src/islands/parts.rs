//! Labels the strands of one band, as if it were the whole map.
//!
//! A strand takes the label of the first strand that it joins above, or a new one. Only its further
//! ties need sets to be joined. On noisy maps no branch on any of that can be predicted, so sums of
//! bits [pick](super::picks) each strand's first tie. Where strands are many, vectors hand the labels down.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::{prelude::*, u32x8};

use super::Connectivity;
use super::picks::Picks;
use super::seam::{closes_round, corners_across_seam};
use super::strands::Strands;
use super::ties::Ties;
use crate::Map;
use crate::engine::Share;
use crate::grid::lanes::{self, WINDOW};
use crate::grid::mask::{self, Bit};
use crate::union_find::UnionFind;

/// A band's *parts*: the islands that it would have alone, in the raster order of their first cells.
pub(super) struct Parts {
    pub rows: Range<usize>,
    pub of_label: Vec<u32>,
    pub count: usize,
}

/// Writes a label for each strand of `rows`.
#[inline(always)]
pub(super) fn find<S: Simd>(
    simd: S,
    map: &Map,
    strands: &Strands,
    connectivity: Connectivity,
    rows: Range<usize>,
    mut labels: Share<u32>,
) -> Parts {
    let mut labeller = Labeller::new(map, connectivity);
    let tiers = strands.tiers(&rows);
    for tier in tiers.clone().filter(|&tier| !strands.of(tier).is_empty()) {
        let (own_rows, count, is_first) = (strands.rows(tier), strands.of(tier).len(), tier == tiers.start);
        if !is_first {
            labeller.ties.read(own_rows.start);
        }
        // Nothing ties the first tier to another, so any serves as the one above it.
        let above = if is_first { tier } else { tier - 1 };
        let starts = [strands.starts(above), strands.starts(tier)];
        let top = (own_rows.len() > 1).then(|| map.land().row(own_rows.start));
        labeller.picks.read(&labeller.ties, starts, top);
        let next = labeller.hand_down(simd, starts[0]);
        labeller.label_low(next);
        if map.wraps() {
            let counts = (if is_first { 0 } else { strands.of(above).len() }, count);
            labeller.join_across_seam(map, connectivity, own_rows, counts);
        }
        labels.write(&labeller.lower[1..][..count]);
    }
    let (of_label, count) = labeller.sets.into_ranks();
    Parts { rows, of_label, count }
}

/// Moves down a band, a tier at a time.
struct Labeller<'a> {
    ties: Ties<'a>,
    sets: UnionFind,
    /// The labels of the tier above, from index 1, between paddings that vectors may touch.
    upper: Vec<u32>,
    /// The same for the tier at hand.
    lower: Vec<u32>,
    picks: Picks,
}

impl<'a> Labeller<'a> {
    fn new(map: &'a Map, connectivity: Connectivity) -> Self {
        let [upper, lower] = [(); 2].map(|()| vec![0; map.shape().cols + WINDOW + 1]);
        Self {
            ties: Ties::new(map, connectivity),
            sets: UnionFind::default(),
            upper,
            lower,
            picks: Picks::new(map.land().stride()),
        }
    }

    /// Labels all but the low strands of the next tier, and joins the sets that further ties connect.
    /// Returns the first label that is still free.
    #[inline(always)]
    fn hand_down<S: Simd>(&mut self, simd: S, above: &[u64]) -> u32 {
        std::mem::swap(&mut self.upper, &mut self.lower);
        let (mut upper, mut lower, mut next) = (&self.upper[..], &mut self.lower[..], self.sets.len() as u32);
        let Picks { all, new, further, .. } = &self.picks;
        let words = above.iter().zip(all).zip(new.iter().zip(further)).zip(self.ties.words());
        for (((&above, &picks), (&new, &further)), ties) in words {
            if above | picks | further == 0 {
                continue;
            }
            // Index 0 of each has the strand that reaches into the word.
            let from: &[u32; WINDOW] = upper.first_chunk().expect("labels are padded");
            let to: &mut [u32; WINDOW] = lower.first_chunk_mut().expect("labels are padded");
            take_straight_down(simd, (from, above), (to, picks), new, next);
            // A slant's label lies to one side.
            for bit in Bit::each_of(picks & (ties.falling | ties.rising)) {
                let (left, right) = (bit.count_before(above), bit.count_through(above) + 1);
                to[bit.count_through(picks)] =
                    from[select_unpredictable(bit.is_set(ties.falling), left, right)];
            }
            // A strand with a further tie took its label from above, so both sets exist already.
            for bit in Bit::each_of(further) {
                let other = from[bit.count_through(above) + usize::from(bit.is_set(ties.rising))];
                self.sets.join(other, to[bit.count_through(picks)]);
            }
            next += new.count_ones();
            upper = &upper[above.count_ones() as usize..];
            lower = &mut lower[picks.count_ones() as usize..];
        }
        next
    }

    /// Labels the low strands from `next`.
    #[inline(always)]
    fn label_low(&mut self, mut next: u32) {
        if mask::any(&self.picks.low) {
            let mut before = 0;
            for (&picks, &low) in self.picks.all.iter().zip(&self.picks.low) {
                for bit in Bit::each_of(low) {
                    self.lower[before + bit.count_through(picks)] = next;
                    next += 1;
                }
                before += picks.count_ones() as usize;
            }
        }
        self.sets.grow_to(next);
    }

    /// `counts` has the strands of the tier above, or 0 if that is of another band, and those of `rows`.
    fn join_across_seam(
        &mut self,
        map: &Map,
        connectivity: Connectivity,
        rows: Range<usize>,
        counts: (usize, usize),
    ) {
        let (upper, lower) = (&self.upper[1..], &self.lower[1..]);
        if counts.0 > 0 {
            for (one, other) in corners_across_seam(map, connectivity, rows.start, counts) {
                self.sets.join(upper[one], lower[other]);
            }
        }
        if closes_round(map, connectivity, rows) {
            self.sets.join(lower[0], lower[counts.1 - 1]);
        }
    }
}

/// Gives each of a word's `picks` the label straight above it, or if it is `new`, one from `next`.
/// The labels `from` are those of the strands that start at `above`.
#[inline(always)]
fn take_straight_down<S: Simd>(
    simd: S,
    (from, above): (&[u32; WINDOW], u64),
    (to, picks): (&mut [u32; WINDOW], u64),
    new: u64,
    mut next: u32,
) {
    /// Up to this many strands in a word, it is quicker to take them one by one.
    const FEW: u32 = 8;
    if picks.count_ones() <= FEW {
        for (bit, label) in Bit::each_of(picks).zip(&mut to[1..]) {
            *label = select_unpredictable(bit.is_set(new), next, from[bit.count_through(above)]);
            next += u32::from(bit.is_set(new));
        }
        return;
    }
    let mut numbers = u32x8::splat(simd, next);
    lanes::each_eight!(eight => {
        let labels = lanes::number(lanes::spread(simd, from, above, eight), new, eight, &mut numbers);
        let place = mask::count_through(picks << 1, eight * 8) + 1;
        lanes::pick(labels, picks, eight).store_slice(&mut to[place..][..8]);
    });
}
