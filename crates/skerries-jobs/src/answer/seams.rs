//! Lines on a grid that wraps leave it at one border, and come back at the other.

use skerries_draw::Spot;

use crate::MapInfo;

/// The pieces of a `line` between the seams that it crosses. From each spot it goes the short way to the next.
pub(crate) fn pieces(info: &MapInfo, line: Vec<Spot>) -> Vec<Vec<Spot>> {
    let (extent, wraps) = (info.extent(), info.wrap.axes());
    if line.is_empty() || !wraps.contains(&true) {
        return vec![line];
    }
    let lens = [extent.planes, extent.rows, extent.cols].map(|len| len as f64);
    let (mut pieces, mut piece) = (Vec::new(), vec![line[0]]);
    for &[mut from, to] in line.array_windows() {
        // What brings `to` beside `from`.
        let mut shifts = [0, 1, 2].map(|axis| {
            let offset = from[axis] - to[axis];
            (wraps[axis] && 2.0 * offset.abs() > lens[axis]).then(|| lens[axis].copysign(offset))
        });
        loop {
            let offsets = [0, 1, 2].map(|axis| to[axis] + shifts[axis].unwrap_or(0.0) - from[axis]);
            // How far along the way each seam is. If both ends lie on it, `max` makes 0 of NaN.
            let share = |axis: usize| {
                Some((((shifts[axis]?.max(0.0) - 0.5 - from[axis]) / offsets[axis]).max(0.0), axis))
            };
            let Some((share, seam)) = (0..3).filter_map(share).min_by(|one, other| one.0.total_cmp(&other.0))
            else {
                break;
            };
            from = [0, 1, 2].map(|axis| from[axis] + share * offsets[axis]);
            piece.push(from);
            from[seam] -= shifts[seam].take().unwrap_or(0.0);
            pieces.push(std::mem::replace(&mut piece, vec![from]));
        }
        piece.push(to);
    }
    pieces.push(piece);
    pieces
}
