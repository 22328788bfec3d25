//! The land that joins round the back of a map whose left and right borders are one meridian.

use std::ops::Range;

use crate::grid::Numbers;
use crate::{Cell, Connectivity, Map};

/// Whether the first cell of `left_row` joins the last cell of `right_row`, round the back.
pub(crate) fn joins_across_seam(map: &Map, left_row: usize, right_row: usize) -> bool {
    let is_alike = |classes: &Numbers| {
        classes.get(map.first_run(left_row)).key() == classes.get(map.first_run(right_row + 1) - 1).key()
    };
    map.wraps()
        && map.is_land(Cell::new(left_row, 0))
        && map.is_land(Cell::new(right_row, map.shape().cols - 1))
        && map.classes().is_none_or(is_alike)
}

/// The stretches of `row` and of the row above that touch at a corner across the seam, the upper
/// first. `counts` says how many stretches the upper and the lower have.
pub(crate) fn corners_across_seam(
    map: &Map,
    connectivity: Connectivity,
    row: usize,
    counts: (usize, usize),
) -> impl Iterator<Item = (usize, usize)> {
    let joins = |left, right| connectivity == Connectivity::Eight && joins_across_seam(map, left, right);
    let (falling, rising) = (joins(row, row - 1), joins(row - 1, row));
    falling.then(|| (counts.0 - 1, 0)).into_iter().chain(rising.then(|| (0, counts.1 - 1)))
}

/// Whether some of `rows`, which are at most two, starts with land that joins the end of one of them.
pub(super) fn closes_round(map: &Map, connectivity: Connectivity, rows: Range<usize>) -> bool {
    let mut pairs = rows.clone().flat_map(|left| rows.clone().map(move |right| (left, right)));
    let touch = |left, right| left == right || connectivity == Connectivity::Eight;
    pairs.any(|(left, right)| touch(left, right) && joins_across_seam(map, left, right))
}
