//! From rows of values to rows of bits, and the values that bits choose.

use fearless_simd::{mask8x64, prelude::*};

use super::lanes;
use super::mask::{count_through, ones};
use crate::engine::prefetch;

/// Sets the bit of each value that passes `test`, in rows of `cols`, and leaves the other bits as they are.
#[inline(always)]
pub(crate) fn mark<S: Simd, T: Copy>(
    simd: S,
    values: &[T],
    cols: usize,
    rows: &mut [u64],
    test: impl Fn(T) -> bool,
) {
    // Rows with no spare bits are as good as one.
    let cols = if cols.is_multiple_of(64) { values.len() } else { cols };
    for (start, row) in (0..values.len()).step_by(cols).zip(rows.chunks_mut(cols.div_ceil(64))) {
        mark_pairs(simd, [&values[start..]; 2], cols, row, |value, _| test(value));
    }
}

/// As [`mark`], for one row of `len` and a test of two values at the same position. A short row is quicker
/// if more values follow it.
#[inline(always)]
pub(crate) fn mark_pairs<S: Simd, T: Copy>(
    simd: S,
    [values, others]: [&[T]; 2],
    len: usize,
    row: &mut [u64],
    test: impl Fn(T, T) -> bool,
) {
    if len < 64
        && let Some((values, others)) = values.first_chunk::<64>().zip(others.first_chunk::<64>())
    {
        row[0] |= word_where(simd, values, others, &test) & ((1 << len) - 1);
        return;
    }
    let (values, others) = (&values[..len], &others[..len]);
    let (whole, rest) = values.as_chunks::<64>();
    let (other_whole, other_rest) = others.as_chunks::<64>();
    for ((word, values), others) in row.iter_mut().zip(whole).zip(other_whole) {
        prefetch::beyond(others);
        *word |= word_where(simd, values, others, &test);
    }
    if !rest.is_empty() {
        row[whole.len()] |= match values.last_chunk::<64>().zip(others.last_chunk::<64>()) {
            Some((values, others)) => word_where(simd, values, others, &test) >> (64 - rest.len()),
            None => word_where(simd, rest, other_rest, &test),
        };
    }
}

#[inline(always)]
fn word_where<S: Simd, T: Copy>(simd: S, values: &[T], others: &[T], test: impl Fn(T, T) -> bool) -> u64 {
    let mut lanes = [0i8; 64];
    for ((lane, &value), &other) in lanes.iter_mut().zip(values).zip(others) {
        *lane = -i8::from(test(value, other));
    }
    mask8x64::from_slice(simd, &lanes).to_bitmask()
}

/// The values that [`select`] may write beyond those that it selects.
pub(crate) const SPARE: usize = 64;

/// Writes the value at each column whose bit is set, and returns how many those are. `selected` needs
/// room for [`SPARE`] more.
#[inline(always)]
pub(crate) fn select<S: Simd, T: bytemuck::Pod>(
    simd: S,
    values: &[T],
    row: &[u64],
    selected: &mut [T],
) -> usize {
    let mut count = 0;
    for (&word, values) in row.iter().zip(values.chunks(64)).filter(|(word, _)| **word != 0) {
        let selected = &mut selected[count..][..SPARE];
        if size_of::<T>() == 1 && values.len() == 64 {
            let selected = bytemuck::cast_slice_mut::<T, u8>(selected);
            for (eight, bytes) in bytemuck::cast_slice::<T, u8>(values).as_chunks().0.iter().enumerate() {
                let place = count_through(word << 1, eight * 8);
                selected[place..][..8].copy_from_slice(&lanes::compress_bytes(simd, *bytes, word, eight));
            }
        } else {
            ones(word).zip(selected).for_each(|(bit, selected)| *selected = values[bit]);
        }
        count += word.count_ones() as usize;
    }
    count
}
