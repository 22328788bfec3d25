//! Turns the columns of a mask into rows (Warren, *Hacker's Delight*, "Transposing a bit matrix").

use crate::engine::parallel;
use crate::grid::Mask;
use crate::grid::mask::BlankMask;
use crate::{Result, Shape};

/// The words of a row that are read together: a cache line.
const WORDS: usize = 8;

impl Mask {
    pub(crate) fn transposed(&self) -> Result<Self> {
        let Shape { rows, cols } = self.shape();
        let (mut turned, stride) = (BlankMask::new(Shape::new(cols, rows))?, rows.div_ceil(64));
        parallel::map("measuring", turned.bands(64 * WORDS).enumerate(), |(band, lines)| {
            let lines = lines.take();
            vectorized!(_ => for (word, rows) in parallel::ranges(rows, 64).enumerate() {
                let mut squares = [[0; WORDS]; 64];
                for (words, row) in squares.iter_mut().zip(rows) {
                    words.iter_mut().zip(&self.row(row)[band * WORDS..]).for_each(|(own, word)| *own = *word);
                }
                transpose(&mut squares);
                for (index, line) in lines.chunks_exact_mut(stride).enumerate() {
                    line[word] = squares[index % 64][index / 64];
                }
            });
            Ok(())
        })?;
        Ok(turned.finish())
    }
}

/// Transposes squares of 64 bits that stand side by side, by swapping ever smaller quarters.
#[inline(always)]
fn transpose(squares: &mut [[u64; WORDS]; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let left_halves = u64::MAX / ((1 << half) + 1);
        for rows in squares.chunks_exact_mut(2 * half) {
            let (upper, lower) = rows.split_at_mut(half);
            for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut()) {
                let differences = (*upper >> half ^ *lower) & left_halves;
                *upper ^= differences << half;
                *lower ^= differences;
            }
        }
    }
}
