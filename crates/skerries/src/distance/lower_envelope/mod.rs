//! The lower envelope of a line's candidates: each cell's least key, and the position that gives it, its
//! *winner*. The winners are the line's feature transform.
//!
//! Away from [`nearby`] land, this is a search for monotone minima (Aggarwal and others, "Geometric
//! applications of a matrix-searching algorithm", 1987): as the cell moves right, its winner never moves
//! left. So that of every 32nd cell is found by halving, and the cells between try only the positions
//! between.
//!
//! A line that wraps is turned until its lowest candidate is first, and gets a copy of that at its end. No
//! candidate beyond those two could win.

mod nearby;
mod runs;

use std::ops::Range;

use fearless_simd::prelude::*;

use self::nearby::REACH;
use super::formula::{Formula, Key, Lanes};
use super::half_angles::HalfAngles;
use crate::grid::mask;

/// Cells that are settled together.
const BLOCK: usize = 32;
/// A search among more positions than this repays the tests of whether to stop early.
const LONG: usize = 192;
/// Room on both sides of a line for loads that overrun it.
pub(crate) const PAD: usize = 96;

/// The terms for every offset along a line, from the most negative to the most positive.
pub(crate) struct Offsets<K> {
    terms: Vec<K>,
    zero: usize,
}

impl<K: Key> Offsets<K> {
    pub fn new(formula: &impl Formula<Key = K>, len: usize) -> Self {
        let zero = len + PAD;
        Self { terms: (0..=2 * zero).map(|index| formula.along(index.abs_diff(zero))).collect(), zero }
    }
}

/// The buffers for one line.
#[derive(Default)]
pub(crate) struct LowerEnvelope<K> {
    len: usize,
    wraps: bool,
    heights: Vec<K>,
    keys: Vec<K>,
    winners: Vec<K>,
    whole_winners: Vec<i32>,
    anchors: Vec<usize>,
    contenders: Vec<usize>,
}

impl<K: Key> LowerEnvelope<K> {
    pub fn new(len: usize, wraps: bool) -> Self {
        let cells = vec![K::default(); (len + 1).next_multiple_of(BLOCK)];
        let heights = vec![K::FAR; len + 1 + 2 * PAD];
        Self { len, wraps, heights, keys: cells.clone(), winners: cells, ..Self::default() }
    }

    pub fn heights(&mut self) -> &mut [K] {
        &mut self.heights[PAD..PAD + self.len]
    }

    /// Each cell's least key.
    pub fn keys(&self) -> &[K] {
        &self.keys[..self.len]
    }

    /// The keys, and with `track` the position that gave each.
    pub fn results(&mut self, track: bool) -> (&[K], &[i32]) {
        let winners = &self.winners[..if track { self.len } else { 0 }];
        (&self.keys[..self.len], K::whole(winners, &mut self.whole_winners))
    }

    /// Settles every cell. Where no height is that of true land, the keys are as far, and the winners mean nothing.
    pub fn solve<F: Formula<Key = K>>(&mut self, formula: &F, offsets: &Offsets<K>, track: bool) {
        let turned = self.wraps.then(|| self.turn());
        match track {
            true => vectorized!(simd => self.solve_on::<_, F, true>(simd, formula, offsets)),
            false => vectorized!(simd => self.solve_on::<_, F, false>(simd, formula, offsets)),
        }
        turned.into_iter().for_each(|turned| self.turn_back(turned, track));
    }

    /// Gives by how many positions the line was turned.
    fn turn(&mut self) -> usize {
        let heights = &mut self.heights[PAD..][..=self.len];
        let lowest = vectorized!(_ => K::first_least(&heights[..self.len]));
        heights[..self.len].rotate_left(lowest);
        heights[self.len] = heights[0];
        lowest
    }

    fn turn_back(&mut self, turned: usize, track: bool) {
        let len = self.len;
        self.keys[..len].rotate_right(turned);
        if track {
            self.winners[..len].rotate_right(turned);
            for winner in &mut self.winners[..len] {
                let position = winner.position() + turned;
                *winner = K::from_position(if position < len { position } else { position - len });
            }
        }
    }

    #[inline(always)]
    fn solve_on<S: Simd, F: Formula<Key = K>, const TRACK: bool>(
        &mut self,
        simd: S,
        formula: &F,
        offsets: &Offsets<K>,
    ) {
        let Self { len, wraps, heights, keys, winners, anchors, contenders, .. } = self;
        let len = *len + usize::from(*wraps);
        let line = Candidates::<S, F, TRACK> {
            simd,
            formula,
            terms: &offsets.terms,
            zero: offsets.zero,
            heights,
            len,
        };
        let blocks = len.div_ceil(BLOCK);
        let mut unsettled = 0;
        for block in 0..=blocks {
            if block == blocks || line.settle_nearby(block * BLOCK, keys, winners) {
                if unsettled < block {
                    line.find_anchors(unsettled..block, anchors);
                    for (start, ends) in (unsettled * BLOCK..).step_by(BLOCK).zip(anchors.windows(2)) {
                        line.settle_between(start, ends[0], ends[1], contenders, keys, winners);
                    }
                }
                unsettled = block + 1;
            }
        }
    }
}

struct Candidates<'a, S, F: Formula, const TRACK: bool> {
    simd: S,
    formula: &'a F,
    terms: &'a [F::Key],
    zero: usize,
    heights: &'a [F::Key],
    len: usize,
}

impl<S: Simd, F: Formula, const TRACK: bool> Candidates<'_, S, F, TRACK> {
    const LANES: usize = Lanes::<F, S>::LEN;

    #[inline(always)]
    fn load(&self, values: &[F::Key], index: usize) -> Lanes<F, S> {
        Lanes::<F, S>::from_slice(self.simd, &values[index..index + Self::LANES])
    }

    #[inline(always)]
    fn splat(&self, value: F::Key) -> Lanes<F, S> {
        Lanes::<F, S>::splat(self.simd, value)
    }

    #[inline(always)]
    fn position(&self, position: usize) -> Lanes<F, S> {
        self.splat(F::Key::from_position(position))
    }

    #[inline(always)]
    fn positions_from(&self, first: usize) -> Lanes<F, S> {
        Lanes::<F, S>::from_fn(self.simd, F::Key::from_position) + self.position(first)
    }

    #[inline(always)]
    fn rows(&self) -> &HalfAngles<F::Key> {
        self.formula.uneven().expect("the positions are not evenly spaced")
    }

    /// The terms from `one` position to those from `first` on. With even spacing they are `by_offset`.
    #[inline(always)]
    fn along(&self, one: usize, first: usize, by_offset: &[F::Key]) -> Lanes<F, S> {
        if F::IS_EVEN {
            return self.load(by_offset, 0);
        }
        self.rows().one(self.simd, one).keys_to(self.rows().from(self.simd, first))
    }

    /// As [`along`](Self::along), with the term of one `lane` in all.
    #[inline(always)]
    fn along_to(&self, one: usize, first: usize, by_offset: &[F::Key], lane: usize) -> Lanes<F, S> {
        if F::IS_EVEN {
            return self.splat(by_offset[lane]);
        }
        self.rows().one(self.simd, one).keys_to(self.rows().one(self.simd, first + lane))
    }

    /// The keys of the cells from `cell` on, to one candidate.
    #[inline(always)]
    fn cells_to(&self, cell: usize, candidate: usize) -> Lanes<F, S> {
        let along = self.along(candidate, cell, &self.terms[self.zero + cell - candidate..]);
        self.formula.of_cells::<S>(cell, along, self.splat(self.heights[PAD + candidate]))
    }

    /// The terms from `cell` to `candidates`, and their heights, in vectors. The last may overrun them.
    #[inline(always)]
    fn vectors(
        &self,
        cell: usize,
        candidates: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = (&[F::Key], &[F::Key])> {
        let (first, len) = (candidates.start, candidates.len().next_multiple_of(Self::LANES));
        let along = self.terms[self.zero + first - cell..][..len].chunks_exact(Self::LANES);
        along.zip(self.heights[PAD + first..][..len].chunks_exact(Self::LANES))
    }

    /// The keys of one cell, to the one of its [`vectors`](Self::vectors) that starts at `first`.
    #[inline(always)]
    fn cell_among(&self, cell: usize, first: usize, along: &[F::Key], heights: &[F::Key]) -> Lanes<F, S> {
        self.formula.of_cell::<S>(cell, self.along(cell, first, along), self.load(heights, 0))
    }

    /// Finds the winner at the start of each of `blocks`, and at the end of the last.
    #[inline(always)]
    fn find_anchors(&self, blocks: Range<usize>, anchors: &mut Vec<usize>) {
        let cell = |anchor: usize| ((blocks.start + anchor) * BLOCK).min(self.len - 1);
        let last = blocks.len();
        // The cells beside these blocks were settled from within reach, which bounds the winners.
        let (low, high) = (cell(0).saturating_sub(REACH + 1), (cell(last) + REACH).min(self.len - 1));
        anchors.resize(last + 1, 0);
        (anchors[0], anchors[last]) = (low, high);
        let mut step = last.next_power_of_two();
        while step > 0 {
            // The two ends come first. They share this loop, since each call of `winner` is compiled apart.
            let (own, stride) = if step >= last { (0..last + 1, last) } else { (step..last, 2 * step) };
            for anchor in own.step_by(stride) {
                let (before, after) =
                    (anchors[anchor.saturating_sub(step)], anchors[last.min(anchor + step)]);
                anchors[anchor] = self.winner(cell(anchor), before, after);
            }
            step /= 2;
        }
    }

    /// The first of the positions `low..=high` that is nearest to `cell`.
    #[inline(always)]
    fn winner(&self, cell: usize, low: usize, high: usize) -> usize {
        if low == high {
            return low;
        }
        // A long search starts at the cell's own vector and goes right, then left. Offsets only grow
        // from there, so each way ends once a key in any lane is below the outermost term.
        let is_long = high - low > LONG;
        let left_vectors = if is_long { (cell.clamp(low, high) - low) / Self::LANES } else { 0 };
        let split = low + left_vectors * Self::LANES;
        let (mut best, mut winners) = (self.splat(F::Key::FAR), self.position(high));
        let (mut positions, mut first) = (self.positions_from(split), split);
        for (along, heights) in self.vectors(cell, split..high + 1) {
            let keys = self.cell_among(cell, first, along, heights);
            winners = keys.simd_lt(best).select(positions, winners);
            best = best.min(keys);
            positions += self.position(Self::LANES);
            if is_long && best.simd_lt(self.along_to(cell, first, along, Self::LANES - 1)).any_true() {
                break;
            }
            first += Self::LANES;
        }
        (positions, first) = (self.positions_from(split), split);
        for (along, heights) in self.vectors(cell, low..split).rev() {
            first -= Self::LANES;
            let keys = self.cell_among(cell, first, along, heights);
            positions -= self.position(Self::LANES);
            // Going left, `<=` gives a tie to the leftmost position.
            winners = keys.simd_le(best).select(positions, winners);
            best = best.min(keys);
            if best.simd_lt(self.along_to(cell, first, along, 0)).any_true() {
                break;
            }
        }
        let is_least = best.simd_eq(self.splat(best.reduce_min()));
        is_least.select(winners, self.position(high)).reduce_min().position().min(high)
    }

    /// Settles the block at `start`, whose winners lie in `low..=high`.
    #[inline(always)]
    fn settle_between(
        &self,
        start: usize,
        low: usize,
        high: usize,
        contenders: &mut Vec<usize>,
        keys: &mut [F::Key],
        winners: &mut [F::Key],
    ) {
        let (keys, winners) = (&mut keys[start..][..BLOCK], &mut winners[start..][..BLOCK]);
        let mut high_wins = 0;
        for lane in (0..BLOCK).step_by(Self::LANES) {
            let (to_low, to_high) = (self.cells_to(start + lane, low), self.cells_to(start + lane, high));
            high_wins |= to_high.simd_lt(to_low).to_bitmask() << lane;
            to_low.min(to_high).store_slice(&mut keys[lane..lane + Self::LANES]);
            if TRACK {
                let winner = to_high.simd_lt(to_low).select(self.position(high), self.position(low));
                winner.store_slice(&mut winners[lane..lane + Self::LANES]);
            }
        }
        if high - low < 2 {
            return;
        }

        // A position between the two can win a cell only if it wins one where they change places.
        let after = (high_wins.trailing_zeros() as usize).min(BLOCK - 1).min(self.len - 1 - start);
        let before = after.saturating_sub(1);
        let (key_before, key_after) = (self.splat(keys[before]), self.splat(keys[after]));
        let (before, after) = (start + before, start + after);
        contenders.clear();
        let vectors = self.vectors(before, low + 1..high).zip(self.vectors(after, low + 1..high));
        for (vector, ((from_before, heights), (from_after, _))) in vectors.enumerate() {
            let first = low + 1 + vector * Self::LANES;
            let wins = self.cell_among(before, first, from_before, heights).simd_lt(key_before)
                | self.cell_among(after, first, from_after, heights).simd_lt(key_after);
            for lane in mask::ones(wins.to_bitmask()) {
                contenders.push(first + lane);
            }
        }
        if contenders.is_empty() {
            return;
        }
        for lane in (0..BLOCK).step_by(Self::LANES) {
            let (mut best, mut winner) = (self.load(keys, lane), self.load(winners, lane));
            for &candidate in contenders.iter() {
                let key = self.cells_to(start + lane, candidate);
                if TRACK {
                    winner = key.simd_lt(best).select(self.position(candidate), winner);
                }
                best = best.min(key);
            }
            best.store_slice(&mut keys[lane..lane + Self::LANES]);
            if TRACK {
                winner.store_slice(&mut winners[lane..lane + Self::LANES]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::formula::Plane;
    use super::*;
    use crate::grid::ruler::PlaneRuler;
    use crate::{Geometry, Metric};

    fn check_winners<K: Key, const LARGER: bool>(metric: Metric) {
        let (len, mut rng) = (3 * LONG, fastrand::Rng::with_seed(0));
        let ruler = PlaneRuler::new(&Geometry::plane(1.0, 1.0).unwrap(), metric);
        let formula = &Plane::<K, LARGER>::new(ruler);
        let Offsets { ref terms, zero } = Offsets::new(formula, len);
        for _ in 0..3000 {
            let (low, cell) = (rng.usize(..LONG), rng.usize(..len));
            let high = rng.usize(low..len);
            let (heights, mut keys) = (&mut vec![K::FAR; len + 2 * PAD][..], vec![f64::INFINITY; len]);
            for _ in 0..rng.usize(1..60) {
                let (position, lines) = (rng.usize(low..=high), rng.i32(0..100));
                heights[PAD + position] = K::height(&ruler, lines);
                keys[position] = ruler.key(lines.into(), position.abs_diff(cell) as f64);
            }
            let plain = (low..=high).min_by(|&one, &other| keys[one].total_cmp(&keys[other]));
            let found = vectorized!(simd => {
                Candidates::<_, _, false> { simd, formula, terms, zero, heights, len }.winner(cell, low, high)
            });
            assert_eq!(Some(found), plain, "for {cell} in {low}..={high}");
        }
    }

    #[test]
    fn the_winner_is_the_first_of_the_nearest() {
        check_winners::<i32, true>(Metric::Chebyshev);
        check_winners::<f64, true>(Metric::Chebyshev);
        check_winners::<i32, false>(Metric::Manhattan);
        check_winners::<f64, false>(Metric::Euclidean);
    }
}
