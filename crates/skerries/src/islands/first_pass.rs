//! Gives the merged runs of one band provisional labels, as if it were the whole map.
//!
//! Each takes the label of the first that it touches above, or a new one. Whatever else it touches is an
//! equivalence, for the union-find. On noisy maps no branch on any of that can be predicted, so the
//! [sources](super::label_sources) come from sums of bits. Where runs are many, vectors hand the labels down.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::{prelude::*, u32x8};

use super::Connectivity;
use super::adjacency::Adjacency;
use super::label_sources::LabelSources;
use super::merged_runs::MergedRuns;
use crate::Map;
use crate::engine::Share;
use crate::grid::lanes::{self, WINDOW};
use crate::grid::mask::{self, Bit};
use crate::union_find::UnionFind;

/// A band's components: the islands that it would have alone, in the raster order of their first cells.
pub(super) struct Components {
    pub rows: Range<usize>,
    pub of_label: Vec<u32>,
    pub count: usize,
}

/// Writes a label for each merged run of `rows`.
#[inline(always)]
pub(super) fn find<S: Simd>(
    simd: S,
    map: &Map,
    merged: &MergedRuns,
    connectivity: Connectivity,
    rows: Range<usize>,
    mut labels: Share<u32>,
) -> Components {
    let mut labeller = Labeller::new(map, connectivity);
    let strips = merged.strips(&rows);
    for strip in strips.clone().filter(|&strip| !merged.of(strip).is_empty()) {
        let (own_rows, count, is_first) = (merged.rows(strip), merged.of(strip).len(), strip == strips.start);
        if !is_first {
            labeller.adjacency.read(own_rows.start);
        }
        // Nothing joins the first strip to another, so any serves as the one above it.
        let above = if is_first { strip } else { strip - 1 };
        let starts = [merged.starts(above), merged.starts(strip)];
        let top = (own_rows.len() > 1).then(|| map.land().row(own_rows.start));
        labeller.sources.read(&labeller.adjacency, starts, top);
        let next = labeller.hand_down(simd, starts[0]);
        labeller.label_low(next);
        labels.write(&labeller.lower[1..][..count]);
    }
    let (of_label, count) = labeller.sets.into_ranks();
    Components { rows, of_label, count }
}

/// Moves down a band, a strip at a time.
struct Labeller<'a> {
    adjacency: Adjacency<'a>,
    sets: UnionFind,
    /// The labels of the strip above, from index 1, between paddings that vectors may touch.
    upper: Vec<u32>,
    /// The same for the strip at hand.
    lower: Vec<u32>,
    sources: LabelSources,
}

impl<'a> Labeller<'a> {
    fn new(map: &'a Map, connectivity: Connectivity) -> Self {
        let [upper, lower] = [(); 2].map(|()| vec![0; map.shape().cols + WINDOW + 1]);
        let sources = LabelSources::new(map.land().stride());
        Self {
            adjacency: Adjacency::new(map, connectivity),
            sets: UnionFind::default(),
            upper,
            lower,
            sources,
        }
    }

    /// Labels all but the low merged runs of the next strip, and joins the sets that are equivalent.
    /// Returns the first label that is still free.
    #[inline(always)]
    fn hand_down<S: Simd>(&mut self, simd: S, above: &[u64]) -> u32 {
        std::mem::swap(&mut self.upper, &mut self.lower);
        let (mut upper, mut lower, mut next) = (&self.upper[..], &mut self.lower[..], self.sets.len() as u32);
        let LabelSources { all, new, equivalences, .. } = &self.sources;
        let words = above.iter().zip(all).zip(new.iter().zip(equivalences)).zip(self.adjacency.words());
        for (((&above, &sources), (&new, &equivalences)), adjacency) in words {
            if above | sources | equivalences == 0 {
                continue;
            }
            // Index 0 of each has the merged run that reaches into the word.
            let from: &[u32; WINDOW] = upper.first_chunk().expect("labels are padded");
            let to: &mut [u32; WINDOW] = lower.first_chunk_mut().expect("labels are padded");
            take_straight_down(simd, (from, above), (to, sources), new, next);
            // A diagonal's label lies to one side.
            for bit in Bit::each_of(sources & (adjacency.falling | adjacency.rising)) {
                let (left, right) = (bit.count_before(above), bit.count_through(above) + 1);
                to[bit.count_through(sources)] =
                    from[select_unpredictable(bit.is_set(adjacency.falling), left, right)];
            }
            // A merged run with an equivalence took its label from above, so both sets exist already.
            for bit in Bit::each_of(equivalences) {
                let other = from[bit.count_through(above) + usize::from(bit.is_set(adjacency.rising))];
                self.sets.join(other, to[bit.count_through(sources)]);
            }
            next += new.count_ones();
            upper = &upper[above.count_ones() as usize..];
            lower = &mut lower[sources.count_ones() as usize..];
        }
        next
    }

    /// Labels the low merged runs from `next`.
    #[inline(always)]
    fn label_low(&mut self, mut next: u32) {
        if mask::any(&self.sources.low) {
            let mut before = 0;
            for (&sources, &low) in self.sources.all.iter().zip(&self.sources.low) {
                for bit in Bit::each_of(low) {
                    self.lower[before + bit.count_through(sources)] = next;
                    next += 1;
                }
                before += sources.count_ones() as usize;
            }
        }
        self.sets.grow_to(next);
    }
}

/// Gives each of a word's `sources` the label straight above it, or if it is `new`, one from `next`.
/// The labels `from` are those of the merged runs that start at `above`.
#[inline(always)]
fn take_straight_down<S: Simd>(
    simd: S,
    (from, above): (&[u32; WINDOW], u64),
    (to, sources): (&mut [u32; WINDOW], u64),
    new: u64,
    mut next: u32,
) {
    /// Up to this many merged runs in a word, it is quicker to take them one by one.
    const FEW: u32 = 8;
    if sources.count_ones() <= FEW {
        for (bit, label) in Bit::each_of(sources).zip(&mut to[1..]) {
            *label = select_unpredictable(bit.is_set(new), next, from[bit.count_through(above)]);
            next += u32::from(bit.is_set(new));
        }
        return;
    }
    let mut numbers = u32x8::splat(simd, next);
    lanes::each_eight!(eight => {
        let labels = lanes::number(lanes::spread(simd, from, above, eight), new, eight, &mut numbers);
        let place = mask::count_through(sources << 1, eight * 8) + 1;
        lanes::compress(labels, sources, eight).store_slice(&mut to[place..][..8]);
    });
}
