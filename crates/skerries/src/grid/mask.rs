//! One bit a cell, and the tricks that work on 64 cells at once.

use crate::engine::{Blank, Share, memory, parallel};
use crate::{Cell, Result, Shape};

/// One bit a cell. Each row starts a new word, bit 0 is the leftmost, and spare bits are zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    shape: Shape,
    words: Vec<u64>,
}

impl Mask {
    /// A mask with no bit set.
    pub fn empty(shape: Shape) -> Result<Self> {
        Ok(Self { shape, words: memory::zeroed(shape.rows * shape.cols.div_ceil(64))? })
    }

    /// A mask of the same shape, with no bit set.
    pub(crate) fn cleared(&self) -> Self {
        Self { shape: self.shape, words: vec![0; self.words.len()] }
    }

    /// The mask with these words, if they are as many as it needs.
    pub(crate) fn from_words(shape: Shape, words: Vec<u64>) -> Option<Self> {
        (words.len() == shape.rows * shape.cols.div_ceil(64)).then_some(Self { shape, words })
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    /// The bytes that a mask of `shape` takes.
    pub fn bytes(shape: Shape) -> u64 {
        shape.rows as u64 * shape.cols.div_ceil(64) as u64 * 8
    }

    /// The mask's size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Words in a row.
    #[inline]
    pub fn stride(&self) -> usize {
        self.shape.cols.div_ceil(64)
    }

    /// The words of one row.
    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.stride()..][..self.stride()]
    }

    /// The words of one row, to change.
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let stride = self.stride();
        &mut self.words[row * stride..][..stride]
    }

    /// The words of each band of `height` rows, to change.
    pub(crate) fn bands_mut(&mut self, height: usize) -> std::slice::ChunksMut<'_, u64> {
        let len = (height * self.stride()).max(1);
        self.words.chunks_mut(len)
    }

    /// Whether the bit of `cell` is set.
    #[inline]
    pub fn get(&self, cell: Cell) -> bool {
        bit(self.row(cell.row), cell.col)
    }

    /// Sets or clears the bit of `cell`.
    #[inline]
    pub fn set(&mut self, cell: Cell, on: bool) {
        let word = &mut self.row_mut(cell.row)[cell.col / 64];
        *word = *word & !(1 << (cell.col % 64)) | u64::from(on) << (cell.col % 64);
    }

    /// The cells whose bits are set, in raster order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.shape.rows).flat_map(move |row| columns(self.row(row)).map(move |col| Cell::new(row, col)))
    }

    /// How many bits are set.
    pub fn count(&self) -> u64 {
        vectorized!(_ => count(&self.words) as u64)
    }

    /// Whether any bit is set.
    pub fn any(&self) -> bool {
        self.words.iter().any(|&word| word != 0)
    }

    /// Replaces each word with some function of it and the same word of `other`.
    pub(crate) fn combine(&mut self, other: &Self, rule: impl Fn(u64, u64) -> u64) {
        self.words.iter_mut().zip(&other.words).for_each(|(own, &other)| *own = rule(*own, other));
    }

    /// The cells that are neither in this mask nor in `other`.
    pub(crate) fn neither(&self, other: Option<&Self>) -> Result<Self> {
        let mut rest = Self::empty(self.shape)?;
        for row in 0..self.shape.rows {
            neither(self.row(row), other.map(|other| other.row(row)), self.shape.cols, rest.row_mut(row));
        }
        Ok(rest)
    }
}

/// A mask that threads make a band at a time.
pub(crate) struct BlankMask {
    shape: Shape,
    words: Blank<u64>,
}

impl BlankMask {
    pub fn new(shape: Shape) -> Result<Self> {
        Ok(Self { shape, words: Blank::new(shape.rows * shape.cols.div_ceil(64))? })
    }

    /// The words of each band of `height` rows. A mask with no columns has no bands.
    pub fn bands(&mut self, height: usize) -> std::vec::IntoIter<Share<'_, u64>> {
        let stride = self.shape.cols.div_ceil(64);
        let bands = parallel::ranges(self.shape.rows * stride, (height * stride).max(1));
        self.words.shares(bands.map(|words| words.len())).into_iter()
    }

    /// The mask, once every band has been taken.
    pub fn finish(self) -> Mask {
        Mask { shape: self.shape, words: self.words.finish() }
    }
}

/// Sets the bits, among the first `cols`, that are in neither `one` nor `other`.
#[inline(always)]
pub(crate) fn neither(one: &[u64], other: Option<&[u64]>, cols: usize, rest: &mut [u64]) {
    for (index, word) in rest.iter_mut().enumerate() {
        *word = !(one[index] | other.map_or(0, |other| other[index]));
    }
    trim(rest, cols);
}

/// Clears the spare bits after the last of `cols` cells.
#[inline(always)]
pub(crate) fn trim(row: &mut [u64], cols: usize) {
    if let Some(last) = row.last_mut() {
        *last &= u64::MAX >> (cols.wrapping_neg() % 64);
    }
}

#[inline(always)]
pub(crate) fn bit(row: &[u64], col: usize) -> bool {
    row[col / 64] >> (col % 64) & 1 != 0
}

#[inline(always)]
pub(crate) fn count(words: &[u64]) -> usize {
    // `sum` is not always inlined, and would then count without the processor's instruction.
    let mut count = 0;
    for word in words {
        count += word.count_ones() as usize;
    }
    count
}

/// Looks at every word, which vectors do sooner than a branch on each.
#[inline(always)]
pub(crate) fn any(words: &[u64]) -> bool {
    words.iter().fold(0, |any, word| any | word) != 0
}

/// How many bits of `word` are set, up to and including bit `last`.
#[inline(always)]
pub(crate) fn count_through(word: u64, last: usize) -> usize {
    (word << (63 - last)).count_ones() as usize
}

/// Word `index` of `row`, with each cell showing its left neighbour.
#[inline(always)]
pub(crate) fn left_neighbours(row: &[u64], index: usize) -> u64 {
    row[index] << 1 | if index > 0 { row[index - 1] >> 63 } else { 0 }
}

/// Word `index` of `row`, with each cell showing its right neighbour.
#[inline(always)]
pub(crate) fn right_neighbours(row: &[u64], index: usize) -> u64 {
    row[index] >> 1 | row.get(index + 1).map_or(0, |next| next << 63)
}

/// Cuts a row before each of `starts`, and finds the first of `marks` in each piece, or else its last column.
/// The last piece takes in the row's spare bits, and what lies before the first start is in no piece.
///
/// ```text
/// starts   1 . . . 1 . . 1 . .
/// marks    . . 1 1 . . . . 1 .
/// stops    . . 1 1 . . 1 . 1 1   the marks, and the last column of each piece
/// found    . . 1 . . . 1 . 1 .   stops & !(stops - starts)
/// ```
#[inline(always)]
pub(crate) fn first_or_last(starts: &[u64], marks: impl Iterator<Item = u64>, found: &mut [u64]) {
    let mut borrow = false;
    for (word, (found, (marks, &own))) in found.iter_mut().zip(marks.zip(starts)).enumerate() {
        let stops = marks | own >> 1 | starts.get(word + 1).unwrap_or(&1) << 63;
        // Subtracted as one long number, each start borrows from the first stop at or after it.
        let (rest, borrows) = stops.overflowing_sub(own | u64::from(borrow));
        (*found, borrow) = (stops & !rest, borrows);
    }
}

/// The positions of the set bits, from the lowest.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(position)
    })
}

/// One bit of a word, at which other words can be asked about without working out its position.
#[derive(Clone, Copy)]
pub(crate) struct Bit {
    /// It and all lower bits.
    through: u64,
}

impl Bit {
    /// The set bits of `word`, from the lowest.
    #[inline(always)]
    pub fn each_of(mut word: u64) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let through = (word != 0).then(|| word ^ (word - 1))?;
            word &= word - 1;
            Some(Self { through })
        })
    }

    #[inline(always)]
    pub fn is_set(self, word: u64) -> bool {
        word & self.through & !(self.through >> 1) != 0
    }

    /// How many lower bits of `word` are set.
    #[inline(always)]
    pub fn count_before(self, word: u64) -> usize {
        (word & self.through >> 1).count_ones() as usize
    }

    /// As [`count_before`](Self::count_before), with the bit itself.
    #[inline(always)]
    pub fn count_through(self, word: u64) -> usize {
        (word & self.through).count_ones() as usize
    }
}

/// The columns of the set bits of a row, from the left.
#[inline(always)]
pub fn columns(row: &[u64]) -> impl Iterator<Item = usize> + Clone {
    row.iter().enumerate().flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit))
}

/// The set bit nearest to `col`, the left one of two. It looks at least `reach` columns each way.
#[inline(always)]
pub(crate) fn nearest(row: &[u64], col: usize, reach: usize) -> Option<usize> {
    let (own, bit) = (col / 64, col % 64);
    let left = (col.saturating_sub(reach) / 64..own + 1).rev().find_map(|index| {
        let word = if index == own { row[own] & u64::MAX >> (63 - bit) } else { row[index] };
        Some(index * 64 + word.checked_ilog2()? as usize)
    });
    let right = (own..row.len().min((col + reach) / 64 + 1)).find_map(|index| {
        let word = if index == own { row[own] & u64::MAX << bit } else { row[index] };
        Some(index * 64 + ones(word).next()?)
    });
    match (left, right) {
        (Some(left), Some(right)) => Some(if col - left <= right - col { left } else { right }),
        _ => left.or(right),
    }
}

/// Writes `value` at each column whose bit is set.
pub fn stamp<T: Copy>(row: Option<&[u64]>, values: &mut [T], value: T) {
    for (&word, values) in row.unwrap_or_default().iter().zip(values.chunks_mut(64)) {
        match word {
            u64::MAX => values.fill(value),
            _ => ones(word).for_each(|bit| values[bit] = value),
        }
    }
}

/// Sets the bits of `to`, from column `start` on, that are set in the `cols` of `from`.
pub(crate) fn paste(from: &[u64], cols: std::ops::Range<usize>, to: &mut [u64], start: usize) {
    let mut done = 0;
    while done < cols.len() {
        let (source, target) = (cols.start + done, start + done);
        let len = (64 - source % 64).min(64 - target % 64).min(cols.len() - done);
        to[target / 64] |= (from[source / 64] >> (source % 64) & u64::MAX >> (64 - len)) << (target % 64);
        done += len;
    }
}

/// Sets or clears the bits of `cols`.
pub(crate) fn fill(row: &mut [u64], cols: std::ops::Range<usize>, set: bool) {
    let mut col = cols.start;
    while col < cols.end {
        let len = (64 - col % 64).min(cols.end - col);
        let bits = u64::MAX >> (64 - len) << (col % 64);
        row[col / 64] = if set { row[col / 64] | bits } else { row[col / 64] & !bits };
        col += len;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_piece_gives_its_first_mark_or_its_last_column() {
        let mut rng = fastrand::Rng::with_seed(0);
        let mut word = || [0, 0, 1, 1 << 63, 1 << rng.u32(..64), rng.u64(..), u64::MAX][rng.usize(..7)];
        for _ in 0..2000 {
            let [starts, marks] = [(); 2].map(|()| [(); 4].map(|()| word()));
            let mut found = [0; 4];
            first_or_last(&starts, marks.into_iter(), &mut found);
            let cuts: Vec<usize> = columns(&starts).chain([256]).collect();
            let plain = |cut: &[usize]| (cut[0]..cut[1]).find(|&col| bit(&marks, col)).unwrap_or(cut[1] - 1);
            assert!(columns(&found).eq(cuts.windows(2).map(plain)), "{starts:x?} {marks:x?}");
        }
    }
}
