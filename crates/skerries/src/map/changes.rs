//! Where the values of a row differ from those of the row above, for maps whose classes keep apart.
//!
//! A row's changes are three rows of bits. Bit `c` of each compares two cells, and means nothing
//! unless both are land:
//!
//! | Row | Above | Below |
//! |---|---|---|
//! | straight | `c` | `c` |
//! | falling | `c` | `c + 1` |
//! | rising | `c + 1` | `c` |

use fearless_simd::Simd;

use super::Map;
use super::runs::Spans;
use crate::grid::{Element, Numbers, mask, packing};
use crate::with_numbers;

/// The rows of bits that one row's changes take.
pub(crate) const ROWS: usize = 3;

/// Sets the changes, from the `values` that start with both rows of `cols`.
#[inline(always)]
pub(super) fn mark<S: Simd, T: Element>(simd: S, values: &[T], cols: usize, changes: &mut [u64]) {
    let (straight, diagonals) = changes.split_at_mut(changes.len() / ROWS);
    let (falling, rising) = diagonals.split_at_mut(straight.len());
    let differ = |one: T, other: T| !one.same(other);
    packing::mark_pairs(simd, [values, &values[cols..]], cols, straight, differ);
    packing::mark_pairs(simd, [values, &values[cols + 1..]], cols - 1, falling, differ);
    packing::mark_pairs(simd, [&values[1..], &values[cols..]], cols - 1, rising, differ);
}

/// Finds the changes of the rows for which a map has not kept them, from their runs.
#[derive(Default)]
pub(crate) struct Changes {
    spans: [Spans; 2],
    words: Vec<u64>,
}

impl Changes {
    /// The straight, falling and rising changes of `row`. A diagonal may show a change where a
    /// straight pair joins the same runs.
    pub fn of<'a>(&'a mut self, map: &'a Map, classes: &Numbers, row: usize) -> [&'a [u64]; ROWS] {
        let stride = map.land().stride();
        let words = map.kept_changes(row).unwrap_or_else(|| {
            with_numbers!(classes, values => self.compare_runs(map, values, row));
            &self.words
        });
        std::array::from_fn(|index| &words[index * stride..][..stride])
    }

    fn compare_runs<T: Element>(&mut self, map: &Map, values: &[T], row: usize) {
        let (stride, [above, below]) = (map.land().stride(), &mut self.spans);
        above.read(map.runs(row - 1));
        below.read(map.runs(row));
        self.words.clear();
        self.words.resize(ROWS * stride, u64::MAX);
        let (straight, diagonals) = self.words.split_at_mut(stride);
        let (falling, rising) = diagonals.split_at_mut(stride);
        let (values_above, mut first) = (&values[map.first_run(row - 1)..map.first_run(row)], 0);
        for (cols, &value) in below.iter().zip(&values[map.first_run(row)..]) {
            while first < values_above.len() && above.get(first).end < cols.start {
                first += 1;
            }
            let near = (first..values_above.len()).take_while(|&run| above.get(run).start <= cols.end);
            for over in near.filter(|&run| values_above[run].same(value)).map(|run| above.get(run)) {
                if over.end == cols.start {
                    mask::fill(falling, over.end - 1..over.end, false);
                } else if over.start == cols.end {
                    mask::fill(rising, cols.end - 1..cols.end, false);
                } else {
                    mask::fill(straight, over.start.max(cols.start)..over.end.min(cols.end), false);
                }
            }
        }
    }
}
