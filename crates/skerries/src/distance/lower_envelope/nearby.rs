//! Close to land, a vector of cells tries the positions on either side until no farther one could win.

use fearless_simd::prelude::*;

use super::{BLOCK, Candidates, PAD};
use crate::distance::formula::{Formula, Lanes};

/// A vector looks to its sides if one of its cells has land this close, across the line...
const NEAR: usize = 24;
/// ...and gives up beyond this offset.
pub(super) const REACH: usize = 48;
/// It tries this many offsets between its tests of whether to go on.
const STRIDE: usize = 4;

impl<S: Simd, F: Formula, const TRACK: bool> Candidates<'_, S, F, TRACK> {
    /// Tries to settle the block at `start` from the positions within [`REACH`].
    #[inline(always)]
    pub(super) fn settle_nearby(&self, start: usize, keys: &mut [F::Key], winners: &mut [F::Key]) -> bool {
        if !F::IS_EVEN {
            return self.settle_nearby_unevenly(start, keys, winners);
        }
        let terms = &self.terms[self.zero..][..REACH + 2];
        let window = &self.heights[PAD + start - REACH..][..2 * REACH + BLOCK];
        // All of a block's vectors go on together, since each test of whether to stop is a guess.
        let (vectors, zero) = (BLOCK / Self::LANES, self.position(0));
        let (mut best, mut shifts) = ([zero; BLOCK / 8], [zero; BLOCK / 8]);
        for (best, lane) in best[..vectors].iter_mut().zip((0..).step_by(Self::LANES)) {
            *best = self.formula.of_cells::<S>(
                start + lane,
                self.splat(terms[0]),
                self.load(window, REACH + lane),
            );
            if !best.simd_le(self.splat(terms[NEAR])).any_true() {
                return false;
            }
        }
        for tried in (0..REACH / STRIDE + 1).map(|round| round * STRIDE) {
            let mut worst = best[0];
            for &best in &best[1..vectors] {
                worst = worst.max(best);
            }
            if !worst.simd_gt(self.splat(terms[tried + 1])).any_true() {
                break;
            }
            if tried == REACH {
                return false;
            }
            for offset in (0..STRIDE).map(|step| tried + step + 1) {
                let term = self.splat(terms[offset]);
                for vector in 0..vectors {
                    let lane = vector * Self::LANES;
                    let (left, right) =
                        (self.load(window, REACH + lane - offset), self.load(window, REACH + lane + offset));
                    let key = self.formula.of_cells::<S>(start + lane, term, left.min(right));
                    if TRACK {
                        let side =
                            right.simd_lt(left).select(self.position(offset), zero - self.position(offset));
                        shifts[vector] = key.simd_lt(best[vector]).select(side, shifts[vector]);
                    }
                    best[vector] = best[vector].min(key);
                }
            }
        }
        self.store(start, [&best, &shifts], keys, winners);
        true
    }

    /// As [`settle_nearby`](Self::settle_nearby), where the two sides have different terms.
    #[inline(always)]
    fn settle_nearby_unevenly(&self, start: usize, keys: &mut [F::Key], winners: &mut [F::Key]) -> bool {
        // Each offset costs more here, so it pays to test more often whether to go on.
        const STRIDE: usize = 2;
        // Windows of a fixed length need no checks of bounds.
        let rows = self.rows().window::<{ 2 * REACH + BLOCK }>(start, REACH);
        let window = &self.heights[PAD + start - REACH..][..2 * REACH + BLOCK];
        let (vectors, zero) = (BLOCK / Self::LANES, self.position(0));
        let (mut best, mut shifts) = ([zero; BLOCK / 8], [zero; BLOCK / 8]);
        for (best, lane) in best[..vectors].iter_mut().zip((0..).step_by(Self::LANES)) {
            *best = self.formula.of_cells::<S>(start + lane, zero, self.load(window, REACH + lane));
            let own = rows.at(self.simd, REACH + lane);
            if !best.simd_le(own.keys_to(rows.at(self.simd, REACH + lane + NEAR))).any_true() {
                return false;
            }
        }
        let mut is_open = true;
        for tried in (0..REACH / STRIDE + 1).map(|round| round * STRIDE) {
            if !is_open {
                break;
            }
            if tried == REACH {
                return false;
            }
            is_open = false;
            for vector in 0..vectors {
                let (cell, middle) = (start + vector * Self::LANES, REACH + vector * Self::LANES);
                let own = rows.at(self.simd, middle);
                let mut floor = zero;
                for offset in (0..STRIDE).map(|step| tried + step + 1) {
                    let back = own.keys_to(rows.at(self.simd, middle - offset));
                    let on = own.keys_to(rows.at(self.simd, middle + offset));
                    let left = self.formula.of_cells::<S>(cell, back, self.load(window, middle - offset));
                    let right = self.formula.of_cells::<S>(cell, on, self.load(window, middle + offset));
                    if TRACK {
                        let side =
                            right.simd_lt(left).select(self.position(offset), zero - self.position(offset));
                        shifts[vector] = left.min(right).simd_lt(best[vector]).select(side, shifts[vector]);
                    }
                    (best[vector], floor) = (best[vector].min(left.min(right)), back.min(on));
                }
                is_open |= best[vector].simd_gt(floor).any_true();
            }
        }
        self.store(start, [&best, &shifts], keys, winners);
        true
    }

    /// Stores the `best` keys of the block at `start`, and its winners, which are `shifts` from their cells.
    #[inline(always)]
    fn store(
        &self,
        start: usize,
        [best, shifts]: [&[Lanes<F, S>]; 2],
        keys: &mut [F::Key],
        winners: &mut [F::Key],
    ) {
        for vector in 0..BLOCK / Self::LANES {
            let cell = start + vector * Self::LANES;
            best[vector].store_slice(&mut keys[cell..cell + Self::LANES]);
            if TRACK {
                let positions = self.positions_from(cell) + shifts[vector];
                positions.store_slice(&mut winners[cell..cell + Self::LANES]);
            }
        }
    }
}
