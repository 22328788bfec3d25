//! One bridge, as users see it.

use super::Gap;
use super::box_distance::BoxDistance;
use super::closest_pair::{End, Link};
use crate::grid::wrap::short_way;
use crate::islands::IdTable;
use crate::{Cell, Metric, Shape};

/// The closest pair of cells of two islands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Bridge {
    /// The id of the island that it starts from.
    pub from_id: u32,
    /// The id of the island that it reaches.
    pub to_id: u32,
    /// Its end on the first island.
    pub from: Cell,
    /// Its end on the second.
    pub to: Cell,
    /// Its length.
    pub distance: f64,
    /// The rows and columns from end to end the short way, which may lead over a seam.
    #[cfg_attr(feature = "serde", serde(skip))]
    offsets: [i32; 2],
    /// Those of the map.
    #[cfg_attr(feature = "serde", serde(skip))]
    lens: [u32; 2],
    /// Where the gap is between edges, whether each end is a lower corner of its cell.
    #[cfg_attr(feature = "serde", serde(skip))]
    lower_corners: Option<[bool; 2]>,
    #[cfg_attr(feature = "serde", serde(skip))]
    sideways_only: bool,
}

impl Bridge {
    /// The bridge that starts from island `from`, which is one of the link's.
    pub(super) fn new(
        (ids, shape): (&IdTable, Shape),
        distance: &impl BoxDistance,
        (metric, gap): (Metric, Gap),
        link: Link,
        from: u32,
    ) -> Self {
        let ends = if link.ends[0].island == from { link.ends } else { [link.ends[1], link.ends[0]] };
        let [from, to] = ends.map(End::cell);
        let offsets = [to.row as i32 - from.row as i32, to.col as i32 - from.col as i32];
        Self {
            from_id: ids.id(ends[0].island),
            to_id: ids.id(ends[1].island),
            from,
            to,
            distance: distance.length(link.key),
            offsets: [0, 1].map(|axis| short_way(offsets[axis], distance.periods()[axis])),
            lens: [shape.rows as u32, shape.cols as u32],
            lower_corners: (gap == Gap::Edge).then(|| distance.lower_corners(from, to)),
            sideways_only: metric == Metric::Manhattan,
        }
    }

    /// How many cells lie between the ends, the short way round.
    pub fn cells(&self) -> usize {
        let [rows, cols] = self.offsets.map(|offset| offset.unsigned_abs() as usize);
        if self.sideways_only { rows + cols - 1 } else { rows.max(cols) - 1 }
    }

    /// The two points that [`distance`](Self::distance) is measured between, each as a row and a
    /// column. Whole numbers are the centres of cells, and halves their corners.
    pub fn points(&self) -> [(f64, f64); 2] {
        let point = |end: usize, cell: Cell, is_left: bool| {
            let half = |forwards: bool| if forwards { 0.5 } else { -0.5 };
            let (down, across) =
                self.lower_corners.map_or((0.0, 0.0), |lower| (half(lower[end]), half(is_left)));
            (cell.row as f64 + down, cell.col as f64 + across)
        };
        [point(0, self.from, self.offsets[1] > 0), point(1, self.to, self.offsets[1] < 0)]
    }

    /// The cells between the ends, as near to a straight line on the grid as the metric's steps allow.
    pub fn path(&self) -> impl Iterator<Item = Cell> + use<> {
        let Self { from, to, offsets, lens, sideways_only, .. } = *self;
        let (offsets, steps) = (offsets.map(i64::from), self.cells() as i64 + 1);
        let share = move |axis: usize, step: i64| (2 * offsets[axis].abs() * step + steps) / (2 * steps);
        // Past one border, the way comes back in at the other, though perhaps not at once.
        let after = move |axis: usize, gone: i64, from: usize, to: usize| {
            let counted_from =
                [from as i64, to as i64 - offsets[axis]].map(|start| start + gone * offsets[axis].signum());
            counted_from.into_iter().find(|at| (0..lens[axis].into()).contains(at)).map(|at| at as usize)
        };
        (1..steps).filter_map(move |step| {
            let rows = share(0, step);
            let cols = if sideways_only { step - rows } else { share(1, step) };
            Some(Cell::new(after(0, rows, from.row, to.row)?, after(1, cols, from.col, to.col)?))
        })
    }
}
