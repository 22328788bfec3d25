//! From rows and columns to map coordinates, and back.

use skerries::{Cell, Error, Result, Shape};

/// The cosine of the angle between a cell's sides that is put down to rounded coefficients.
const SQUARE_ENOUGH: f64 = 1e-6;

/// An affine transform whose cells are rectangles. They may be rotated or mirrored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform([f64; 6]);

impl Transform {
    /// Takes GDAL's six coefficients: `x = c[0] + col * c[1] + row * c[2]`, and
    /// `y = c[3] + col * c[4] + row * c[5]`. Refuses cells that are sheared or have no area.
    pub fn new(gdal_order: [f64; 6]) -> Result<Self> {
        let transform = Self(gdal_order);
        if !gdal_order.iter().all(|c| c.is_finite()) || !transform.determinant().is_normal() {
            return Err(Error::input(format!("the transform {gdal_order:?} gives the cells no size"))
                .cure("set it with gdal_translate -a_ullr"));
        }
        let [_, x_col, x_row, _, y_col, y_row] = gdal_order;
        let (width, height) = transform.cell_size();
        if (x_col * x_row + y_col * y_row).abs() > SQUARE_ENOUGH * width * height {
            return Err(Error::input("the grid is sheared, so its cells are not rectangles")
                .cure("resample it with gdalwarp"));
        }
        Ok(transform)
    }

    /// The six coefficients, in GDAL's order.
    pub fn coefficients(&self) -> [f64; 6] {
        self.0
    }

    /// The map coordinates of a point. `(0.0, 0.0)` is the top-left corner of the top-left cell.
    pub fn xy(&self, row: f64, col: f64) -> (f64, f64) {
        let [x, x_col, x_row, y, y_col, y_row] = self.0;
        (x + col * x_col + row * x_row, y + col * y_col + row * y_row)
    }

    /// The inverse of [`xy`](Self::xy).
    pub fn row_col(&self, x: f64, y: f64) -> (f64, f64) {
        let [left, x_col, x_row, top, y_col, y_row] = self.0;
        let (x, y) = (x - left, y - top);
        if x_row == 0.0 && y_col == 0.0 {
            // With fewer roundings, a point on a cell's edge stays on it.
            return (y / y_row, x / x_col);
        }
        ((y * x_col - x * y_col) / self.determinant(), (x * y_row - y * x_row) / self.determinant())
    }

    /// The cell that holds a point, unless it is off a map of this `shape`.
    pub fn cell_at(&self, shape: Shape, x: f64, y: f64) -> Option<Cell> {
        let along = |at: f64, cells: usize| {
            (cells > 0 && (0.0..=cells as f64).contains(&at)).then(|| (at as usize).min(cells - 1))
        };
        let (row, col) = self.row_col(x, y);
        Some(Cell::new(along(row, shape.rows)?, along(col, shape.cols)?))
    }

    /// A cell's width and height, both positive.
    pub fn cell_size(&self) -> (f64, f64) {
        let [_, x_col, x_row, _, y_col, y_row] = self.0;
        (x_col.hypot(y_col), x_row.hypot(y_row))
    }

    /// The centres of `side` by `side` cells, spread over a map from corner to corner. One alone is its middle.
    pub(crate) fn lattice(self, shape: Shape, side: usize) -> impl Iterator<Item = (f64, f64)> {
        let along = move |step: usize, cells: usize| {
            let share = if side == 1 { 0.5 } else { step as f64 / (side - 1) as f64 };
            0.5 + share * cells.saturating_sub(1) as f64
        };
        (0..side * side)
            .map(move |index| self.xy(along(index / side, shape.rows), along(index % side, shape.cols)))
    }

    fn determinant(&self) -> f64 {
        self.0[1] * self.0[5] - self.0[2] * self.0[4]
    }
}
