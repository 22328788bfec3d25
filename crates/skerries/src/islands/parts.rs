//! Labels the strands of one band, as if it were the whole map.
//!
//! A strand takes the label of the first strand that it joins above, or a new one. Only its further
//! ties need sets to be joined. On noisy maps no branch on any of that can be predicted, so sums of
//! bits find each strand's first tie, and where strands are many, vectors hand the labels down.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::{prelude::*, u32x8};

use super::Connectivity;
use super::strands::Strands;
use super::ties::{Ties, corners_across_seam, joins_across_seam};
use crate::Map;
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
    mut labels: &mut [u32],
) -> Parts {
    let (mut sets, mut ties) = (UnionFind::default(), Ties::new(map, connectivity));
    // A strand's label sits at its place in the tier plus one, between paddings that vectors may touch.
    let [mut upper, mut lower] = [(); 2].map(|()| vec![0; map.shape().cols + WINDOW + 1]);
    let (tiers, mut loose_ends) = (strands.tiers(&rows), Vec::new());
    for tier in tiers.clone().filter(|&tier| !strands.of(tier).is_empty()) {
        // Nothing ties the first tier to another, so any serves as the one above it.
        let (own_rows, above) = (strands.rows(tier), tier.max(tiers.start + 1) - 1);
        if above < tier {
            ties.read(own_rows.start);
        }
        let (starts, top) = ([strands.starts(above), strands.starts(tier)], map.land().row(own_rows.start));
        std::mem::swap(&mut upper, &mut lower);
        let mut next = sets.len() as u32;
        hand_down(simd, starts, top, &ties, &upper, &mut lower, &mut next, &mut loose_ends);

        let (upper, lower) =
            (&upper[1..][..strands.of(above).len()], &mut lower[1..][..strands.of(tier).len()]);
        for end in &loose_ends {
            for bit in mask::ones(end.low) {
                lower[end.before[1] + mask::count_through(starts[1][end.word], bit) - 1] = next;
                next += 1;
            }
        }
        sets.grow_to(next);
        for LooseEnd { word, before, ties: further, .. } in loose_ends.drain(..) {
            ties.pairs_in_word(
                word,
                further,
                [starts[0][word], starts[1][word]],
                before,
                #[inline(always)]
                |one, other| _ = sets.join(upper[one], lower[other]),
            );
        }
        if map.wraps() {
            join_across_seam(
                map,
                connectivity,
                own_rows,
                if above < tier { upper } else { &[] },
                lower,
                &mut sets,
            );
        }
        labels.split_off_mut(..lower.len()).expect("there is room for each strand").copy_from_slice(lower);
    }
    let (of_label, count) = sets.into_ranks();
    Parts { rows, of_label, count }
}

/// `upper` and `lower` are the labels of the tier above, if that is in the band, and of `rows`.
fn join_across_seam(
    map: &Map,
    connectivity: Connectivity,
    rows: Range<usize>,
    upper: &[u32],
    lower: &[u32],
    sets: &mut UnionFind,
) {
    if !upper.is_empty() {
        for (one, other) in corners_across_seam(map, connectivity, rows.start, (upper.len(), lower.len())) {
            sets.join(upper[one], lower[other]);
        }
    }
    let mut pairs = rows.clone().flat_map(|left| rows.clone().map(move |right| (left, right)));
    let touch = |left, right| left == right || connectivity == Connectivity::Eight;
    if pairs.any(|(left, right)| touch(left, right) && joins_across_seam(map, left, right)) {
        sets.join(lower[0], lower[lower.len() - 1]);
    }
}

/// What is left to do in one word of a tier.
struct LooseEnd {
    word: usize,
    /// The strands that start before it, above and in the tier.
    before: [usize; 2],
    /// A column of each strand that has land in the tier's lower row alone. Those come after the
    /// others in raster order, and so must get the later labels.
    low: u64,
    /// The first straight tie of each pair of strands that did not hand a label down.
    ties: u64,
}

/// Up to this many strands in a word, it is quicker to take them one by one.
const FEW: u32 = 8;

/// Labels all but the low strands of a tier, whose first row has the land `top`.
#[inline(always)]
#[expect(clippy::too_many_arguments)]
fn hand_down<S: Simd>(
    simd: S,
    [above, own]: [&[u64]; 2],
    top: &[u64],
    ties: &Ties,
    upper: &[u32],
    lower: &mut [u32],
    next: &mut u32,
    loose_ends: &mut Vec<LooseEnd>,
) {
    let [mut to_tie, mut to_top, mut from_above] = [Seek::default(); 3];
    let (mut before, mut written) = ([0, 0], 1);
    let rows = own.iter().zip(above).zip(ties.straight().iter().zip(top));
    for (word, ((&starts, &starts_above), (&tied, &top))) in rows.enumerate() {
        let lasts = starts >> 1 | own.get(word + 1).map_or(1 << 63, |next| next << 63);
        if starts | starts_above | lasts | tied | top == 0 {
            continue;
        }
        // One column stands for each strand: that of its first tie, or else the last before the next.
        let picks = to_tie.next(starts, tied | lasts);
        let low = to_top.next(starts, top | lasts) & !top;
        let (new, further) = (picks & !tied & !low, from_above.next(starts_above, tied) & !picks);
        if low | further | ties.slants(word) != 0 {
            loose_ends.push(LooseEnd { word, before, low, ties: further });
        }
        let upper: &[u32; WINDOW] = upper[before[0]..].first_chunk().expect("labels are padded");
        let lower: &mut [u32; WINDOW] = lower[written..].first_chunk_mut().expect("labels are padded");
        if picks.count_ones() <= FEW {
            for (bit, label) in mask::ones(picks).zip(lower) {
                let is_new = new >> bit & 1 == 1;
                *label = select_unpredictable(is_new, *next, upper[mask::count_through(starts_above, bit)]);
                *next += u32::from(is_new);
            }
        } else {
            let mut numbers = u32x8::splat(simd, *next);
            lanes::each_eight!(eight => {
                let labels = lanes::number(lanes::spread(simd, upper, starts_above, eight), new, eight, &mut numbers);
                let place = mask::count_through(picks << 1, eight * 8);
                lanes::pick(labels, picks, eight).store_slice(&mut lower[place..][..8]);
            });
            *next += new.count_ones();
        }
        written += picks.count_ones() as usize;
        before = [before[0] + starts_above.count_ones() as usize, before[1] + starts.count_ones() as usize];
    }
}
