//! How much of a cell a quadrilateral covers: the area under each of its edges, added with its sign.

/// The share of the cell at `row` and `col` that lies within some `corners`, each a row and a column.
pub(super) fn overlap(corners: [[f64; 2]; 4], row: f64, col: f64) -> f64 {
    let corners = corners.map(|[y, x]| [y - row, x - col]);
    let under = |edge: usize| {
        let ([y, x], [next_y, next_x]) = (corners[edge], corners[(edge + 1) % 4]);
        let (left, right) = (x.clamp(0.0, 1.0), next_x.clamp(0.0, 1.0));
        let height = |at: f64| y + (next_y - y) * (at - x) / (next_x - x);
        if left == right { 0.0 } else { (right - left) * mean_within_cell(height(left), height(right)) }
    };
    (0..4).map(under).sum::<f64>().abs()
}

/// The mean height of a line between two heights, where it is held to the cell's own, from 0 to 1.
fn mean_within_cell(one: f64, other: f64) -> f64 {
    let (low, high) = (one.min(other), one.max(other));
    let (start, end) = (low.clamp(0.0, 1.0), high.clamp(0.0, 1.0));
    if start == end {
        return start;
    }
    ((end - start) * (start + end) / 2.0 + (high - end)) / (high - low)
}
