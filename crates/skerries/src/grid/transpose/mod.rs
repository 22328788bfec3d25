//! Turns columns into rows: here of numbers, and in [`bits`] of masks.
//!
//! Whole cache lines are copied in and out, since those of a tall column would compete for one set of the
//! cache. In between, vectors are transposed by a perfect shuffle, once for each bit of a lane's index.

mod bits;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fearless_simd::{f64x4, prelude::*, u8x16, u16x8, u32x8};

use crate::Shape;
use crate::engine::parallel::ranges;

/// Copies a grid of this `shape` so that its columns become rows. Its rows are `down` apart, and `start`
/// says where each column goes.
pub(crate) fn transpose<T: Pod>(
    shape: Shape,
    (from, down): (&[T], usize),
    to: &mut [T],
    start: &dyn Fn(usize) -> usize,
) {
    macro_rules! by {
        ($lanes:ident, $len:literal, $side:literal) => {
            vectorized!(simd => by_squares::<_, $lanes<_>, $len, $side>(simd, shape, (cast_slice(from), down), cast_slice_mut(to), start))
        };
    }
    match size_of::<T>() {
        1 => by!(u8x16, 16, 64),
        2 => by!(u16x8, 8, 32),
        4 => by!(u32x8, 8, 16),
        _ => by!(f64x4, 4, 8),
    }
}

/// A vector has `LEN` values, and a cache line `SIDE`.
#[inline(always)]
fn by_squares<S: Simd, V: SimdBase<S, Element: Pod>, const LEN: usize, const SIDE: usize>(
    simd: S,
    shape: Shape,
    (from, down): (&[V::Element], usize),
    to: &mut [V::Element],
    start: &dyn Fn(usize) -> usize,
) {
    let [mut square, mut turned] = [[[bytemuck::Zeroable::zeroed(); SIDE]; SIDE]; 2];
    for cols in ranges(shape.cols, SIDE) {
        let mut starts = [0; SIDE];
        starts.iter_mut().zip(cols.clone()).for_each(|(own, col)| *own = start(col));
        for rows in ranges(shape.rows, SIDE) {
            for (line, row) in square.iter_mut().zip(rows.clone()) {
                copy::<_, SIDE>(&from[row * down + cols.start..][..cols.len()], line);
            }
            for top in (0..rows.len()).step_by(LEN) {
                for left in (0..cols.len()).step_by(LEN) {
                    let mut lines = [V::from_slice(simd, &square[top][left..][..LEN]); LEN];
                    for (line, own) in lines.iter_mut().zip(&square[top..][..LEN]) {
                        *line = V::from_slice(simd, &own[left..][..LEN]);
                    }
                    for _ in 0..LEN.ilog2() {
                        let before = lines;
                        for line in 0..LEN / 2 {
                            (lines[2 * line], lines[2 * line + 1]) =
                                before[line].interleave(before[line + LEN / 2]);
                        }
                    }
                    for (line, own) in lines.iter().zip(&mut turned[left..][..LEN]) {
                        line.store_slice(&mut own[top..][..LEN]);
                    }
                }
            }
            for (line, start) in turned.iter().zip(&starts[..cols.len()]) {
                copy::<_, SIDE>(&line[..rows.len()], &mut to[start + rows.start..]);
            }
        }
    }
}

/// A length that is known to the compiler saves a call.
#[inline(always)]
fn copy<T: Copy, const USUAL: usize>(from: &[T], to: &mut [T]) {
    match from.first_chunk::<USUAL>() {
        Some(whole) => to[..USUAL].copy_from_slice(whole),
        None => to[..from.len()].copy_from_slice(from),
    }
}
