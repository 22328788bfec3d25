//! Labels the strands of one band, as if it were the whole map.
//!
//! A strand takes the label of the first strand that it joins above, or a new one. Only its further
//! ties need sets to be joined. On noisy maps no branch on any of that can be predicted, so sums of
//! bits find each strand's first tie, and where strands are many, vectors hand the labels down.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::{prelude::*, u32x8};

use super::Connectivity;
use super::seam::{closes_round, corners_across_seam};
use super::strands::Strands;
use super::ties::{Ties, WordTies};
use crate::Map;
use crate::engine::Share;
use crate::grid::lanes::{self, WINDOW};
use crate::grid::mask::{self, Seek};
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
        let next = labeller.hand_down(simd, starts, map.land().row(own_rows.start));
        labeller.tie_up(next);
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
    loose_ends: Vec<LooseEnd>,
}

/// What is left to do in one word of a tier.
struct LooseEnd {
    /// Where strands start in it, above and in the tier.
    starts: [u64; 2],
    /// The strands that start before it.
    before: [usize; 2],
    /// A column of each strand that has land in the tier's lower row alone. Those come after the
    /// others in raster order, and so must get the later labels.
    low: u64,
    /// A tie for each pair of strands that did not hand a label down.
    ties: WordTies,
}

/// Up to this many strands in a word, it is quicker to take them one by one.
const FEW: u32 = 8;

impl<'a> Labeller<'a> {
    fn new(map: &'a Map, connectivity: Connectivity) -> Self {
        let [upper, lower] = [(); 2].map(|()| vec![0; map.shape().cols + WINDOW + 1]);
        Self {
            ties: Ties::new(map, connectivity),
            sets: UnionFind::default(),
            upper,
            lower,
            loose_ends: Vec::new(),
        }
    }

    /// Labels all but the low strands of the next tier, whose first row has the land `top`. Returns
    /// the first label that is still free.
    #[inline(always)]
    fn hand_down<S: Simd>(&mut self, simd: S, [above, own]: [&[u64]; 2], top: &[u64]) -> u32 {
        std::mem::swap(&mut self.upper, &mut self.lower);
        let (upper, lower, ties) = (&self.upper[..], &mut self.lower[..], &self.ties);
        let mut next = self.sets.len() as u32;
        let [mut to_tie, mut to_top, mut from_above] = [Seek::default(); 3];
        let (mut before, mut written) = ([0, 0], 1);
        let rows = own.iter().zip(above).zip(ties.words().zip(top));
        for (word, ((&starts, &starts_above), (ties, &top))) in rows.enumerate() {
            let lasts = starts >> 1 | own.get(word + 1).map_or(1 << 63, |next| next << 63);
            let tied = ties.columns();
            if starts | starts_above | lasts | tied | top == 0 {
                continue;
            }
            // One column stands for each strand: that of its first tie, or else the last before the next.
            let picks = to_tie.next(starts, tied | lasts);
            let low = to_top.next(starts, top | lasts) & !top;
            let new = picks & !tied & !low;
            // A falling slant is at its run's first cell, and so hands the label down. A rising one is
            // left over if its run has an earlier tie, or a falling slant in the same cell.
            let further = WordTies {
                straight: from_above.next(starts_above, ties.straight) & !picks,
                falling: 0,
                rising: ties.rising & (ties.falling | !picks),
            };
            if low | further.columns() != 0 {
                self.loose_ends.push(LooseEnd { starts: [starts_above, starts], before, low, ties: further });
            }
            let upper: &[u32; WINDOW] = upper[before[0]..].first_chunk().expect("labels are padded");
            let lower: &mut [u32; WINDOW] = lower[written..].first_chunk_mut().expect("labels are padded");
            if picks.count_ones() <= FEW {
                for (bit, label) in mask::ones(picks).zip(&mut *lower) {
                    let is_new = new >> bit & 1 == 1;
                    *label =
                        select_unpredictable(is_new, next, upper[mask::count_through(starts_above, bit)]);
                    next += u32::from(is_new);
                }
            } else {
                let mut numbers = u32x8::splat(simd, next);
                lanes::each_eight!(eight => {
                    let labels = lanes::number(lanes::spread(simd, upper, starts_above, eight), new, eight, &mut numbers);
                    let place = mask::count_through(picks << 1, eight * 8);
                    lanes::pick(labels, picks, eight).store_slice(&mut lower[place..][..8]);
                });
                next += new.count_ones();
            }
            // Each tie got the label straight above it. A slant's lies to one side.
            for bit in mask::ones(picks & (ties.falling | ties.rising)) {
                lower[mask::count_through(picks, bit) - 1] = upper[ties.starts_reached(starts_above, bit)];
            }
            written += picks.count_ones() as usize;
            before =
                [before[0] + starts_above.count_ones() as usize, before[1] + starts.count_ones() as usize];
        }
        next
    }

    /// Labels the low strands from `next`, and joins the sets that further ties connect.
    #[inline(always)]
    fn tie_up(&mut self, mut next: u32) {
        let (upper, lower, sets) = (&self.upper[1..], &mut self.lower[1..], &mut self.sets);
        for end in &self.loose_ends {
            for bit in mask::ones(end.low) {
                lower[end.before[1] + mask::count_through(end.starts[1], bit) - 1] = next;
                next += 1;
            }
        }
        sets.grow_to(next);
        for LooseEnd { starts, before, ties, .. } in self.loose_ends.drain(..) {
            ties.each_pair(
                starts,
                before,
                #[inline(always)]
                |one, other| _ = sets.join(upper[one], lower[other]),
            );
        }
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
