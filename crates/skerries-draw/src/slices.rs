//! Three slices through a volume, side by side and to one scale.
//!
//! Together they are the map of one [`Frame`]. Each slice has a frame of its own too, whose pixels are the
//! cells of that map.

use skerries::volume::{Extent, Voxel};
use skerries::{Cell, Shape};

use crate::frame::Axis;
use crate::{Frame, Orientation, Point, Spot};

/// For the slice at a plane, at a row and at a column, the axes that run down it and across it.
const AXES: [[usize; 2]; 3] = [[1, 2], [0, 2], [0, 1]];
const NAMES: [&str; 3] = ["Plane", "Row", "Column"];

/// The room between slices, and the least for each with its heading, as shares of their widths' sum.
const GAP: f64 = 1.0 / 30.0;
const LEAST_ROOM: f64 = 1.0 / 6.0;

/// How a volume lies in space.
#[derive(Clone, Copy, Debug)]
pub struct Solid {
    /// Its size.
    pub extent: Extent,
    /// A cell's depth, height and width.
    pub sides: [f64; 3],
    /// The metres in the unit of those, if it is a length.
    pub metres: Option<f64>,
    /// Whether the first plane, and the first row, belong at the bottom.
    pub rises: [bool; 2],
}

/// One of the slices.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slice {
    /// The axis that it cuts, and where.
    axis: usize,
    at: usize,
    pub frame: Frame,
    /// Its first column in the map of all three.
    pub left: usize,
}

/// The three slices that meet at one cell.
#[derive(Clone, Copy, Debug)]
pub struct Slices {
    pub(crate) each: [Slice; 3],
    pub(crate) frame: Frame,
}

impl Slices {
    /// Fits them into `size` pixels. Cubes that fit stay cells, which can then be numbered.
    pub fn new(Solid { extent, sides, metres, rises }: Solid, through: Voxel, size: usize) -> Self {
        let cells = [extent.planes, extent.rows, extent.cols].map(|cells| cells.max(1));
        let length = |axis: usize| cells[axis] as f64 * sides[axis];
        let widths: f64 = AXES.iter().map(|axes| length(axes[1])).sum();
        let widths = widths.max(length(0));
        let room = |axis: usize| length(AXES[axis][1]).max(LEAST_ROOM * widths);
        // Each slice and each gap may be rounded up.
        let least =
            ((0..3).map(room).sum::<f64>() + 2.0 * GAP * widths).max(length(0)) / (size.max(6) - 5) as f64;
        let unit = if sides == [sides[0]; 3] { least.max(sides[0]) } else { least };
        let bins = |length: f64| ((length / unit).round() as usize).max(1);
        let (at, mut left) = (<[usize; 3]>::from(through), 0);
        let each = [0, 1, 2].map(|axis| {
            let along = |own: usize, reversed| Axis {
                first: 0,
                cells: cells[own],
                pixels: bins(length(own)),
                reversed,
            };
            let [down, across] = AXES[axis];
            let frame = Frame {
                down: along(down, rises[down]),
                across: along(across, false),
                orientation: Orientation::default(),
            };
            let slice = Slice { axis, at: at[axis], frame, left };
            left += bins(room(axis)) + if axis < 2 { bins(GAP * widths) } else { 0 };
            slice
        });
        let shape = Shape::new(bins(length(0).max(length(1))), left);
        let metres_across = metres.map(|metres| metres * unit * shape.cols as f64);
        Self {
            each,
            frame: Frame::new(shape, Orientation { metres_across, ..Orientation::default() }, size.max(left)),
        }
    }

    /// What each bin of the whole shows, from what those of `each` slice do.
    pub(crate) fn join<T: Clone>(&self, each: [Vec<T>; 3], gap: T) -> Vec<T> {
        let (mut all, width) = (vec![gap; self.frame.bins()], self.frame.across.bins());
        for (slice, own) in self.each.iter().zip(each) {
            let [rows, cols] = slice.frame.pixel_bins();
            for (line, row) in all.chunks_mut(width).zip(rows) {
                let own = &own[row * slice.frame.across.bins()..];
                line[slice.left..].iter_mut().zip(&cols).for_each(|(bin, &col)| *bin = own[col].clone());
            }
        }
        all
    }
}

impl Slice {
    pub fn heading(&self) -> String {
        format!("{} {}", NAMES[self.axis], self.at)
    }

    /// Its rows and columns in the map of all three.
    pub fn shape(&self) -> Shape {
        Shape::new(self.frame.down.pixels, self.frame.across.pixels)
    }

    /// The cell of the volume that one of its own is.
    pub fn voxel(&self, cell: Cell) -> Voxel {
        let (mut at, [down, across]) = ([self.at; 3], AXES[self.axis]);
        (at[down], at[across]) = (cell.row, cell.col);
        at.into()
    }

    /// Whether it cuts a `line`, or holds its one spot.
    pub fn meets(&self, line: &[Spot]) -> bool {
        let offsets = || line.iter().map(|spot| spot[self.axis] - self.at as f64);
        offsets().any(|offset| offset <= 0.0) && offsets().any(|offset| offset >= 0.0)
    }

    /// Where a `spot` is seen, straight through the volume, in the map of all three.
    pub fn project(&self, spot: Spot) -> Point {
        let [x, y] = self.frame.position(AXES[self.axis].map(|axis| spot[axis]).into());
        (f64::from(y) - 0.5, self.left as f64 + f64::from(x) - 0.5)
    }
}
