//! An order of the nodes that keeps the factor sparse (George, "Nested dissection of a regular finite
//! element mesh", 1973): first each half of the map, and then the nodes on the line between them. A short
//! circuit goes with the first line that cuts its box, so it spoils nothing.

use crate::Cell;

/// A node, and the box round its cells.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub node: u32,
    first: [u32; 2],
    last: [u32; 2],
}

impl Span {
    /// With no cells yet.
    pub fn of(node: u32) -> Self {
        Self { node, first: [u32::MAX; 2], last: [0; 2] }
    }

    pub fn cover(&mut self, cell: Cell) {
        for (axis, at) in [cell.row as u32, cell.col as u32].into_iter().enumerate() {
            (self.first[axis], self.last[axis]) = (self.first[axis].min(at), self.last[axis].max(at));
        }
    }
}

pub(super) fn order(spans: &mut [Span]) {
    if spans.len() <= 4 {
        return;
    }
    let bounds = |axis: usize| {
        spans.iter().fold((u32::MAX, 0), |(first, last), span| {
            (first.min(span.first[axis]), last.max(span.last[axis]))
        })
    };
    let bounds = [0, 1].map(bounds);
    let axis = usize::from(bounds[1].1 - bounds[1].0 > bounds[0].1 - bounds[0].0);
    let line = bounds[axis].0.midpoint(bounds[axis].1);
    let (before, rest) = partition(spans, |span| span.last[axis] < line);
    let (after, _) = partition(rest, |span| span.first[axis] > line);
    order(before);
    order(after);
}

/// Those that pass a `test`, and the others.
fn partition(spans: &mut [Span], test: impl Fn(&Span) -> bool) -> (&mut [Span], &mut [Span]) {
    let mut passed = 0;
    for index in 0..spans.len() {
        let passes = test(&spans[index]);
        spans.swap(passed, index);
        passed += usize::from(passes);
    }
    spans.split_at_mut(passed)
}
