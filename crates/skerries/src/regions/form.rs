//! The ellipse or ellipsoid with an island's second moments, and its perimeter by Crofton's formula.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};
use std::ops::Range;

use super::eigenvalues::eigenvalues;
use super::{Run, Sums, gather};
use crate::engine::memory;
use crate::grid::wrap::step;
use crate::{Error, Islands, Result, volume};

/// An island's shape, as scikit-image's `regionprops` defines it, in the unit of its cells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[doc(alias("shape", "regionprops"))]
pub struct Form {
    /// That of the disc or ball of equal size.
    pub diameter: f64,
    /// The longest axis of the ellipse or ellipsoid with the same second moments.
    pub major_axis: f64,
    /// Its shortest.
    pub minor_axis: f64,
    /// On a map, the angle from straight down to the major axis, in radians from -π/2 to π/2. It is positive
    /// towards the right.
    pub orientation: Option<f64>,
    /// On a map, the perimeter of a smooth outline, estimated from the lines that cross it in four directions.
    pub crofton_perimeter: Option<f64>,
}

/// Each is an integer, so nothing is lost far from the origin. Arrays go by plane, row and column.
#[derive(Clone, Copy)]
struct Moments {
    cells: i64,
    first: [i128; 3],
    /// The sums of the products of each pair of [`AXES`].
    second: [i128; 6],
    /// How often lines enter the island: along rows, along columns, and along both diagonals.
    intercepts: [u64; 3],
}

const AXES: [(usize, usize); 6] = [(0, 0), (1, 1), (2, 2), (0, 1), (0, 2), (1, 2)];

impl Sums for Moments {
    const NONE: Self = Self { cells: 0, first: [0; 3], second: [0; 6], intercepts: [0; 3] };

    fn add(&mut self, other: Self) {
        self.cells += other.cells;
        self.first.iter_mut().zip(other.first).for_each(|(own, other)| *own += other);
        self.second.iter_mut().zip(other.second).for_each(|(own, other)| *own += other);
        self.intercepts.iter_mut().zip(other.intercepts).for_each(|(own, other)| *own += other);
    }
}

impl Moments {
    /// A run before its island's `cuts` is taken to lie beyond the seam of a grid of `lens`.
    fn of_run(Run { index, first, cells }: &Run, cuts: &[[u32; 3]], lens: [usize; 3]) -> Self {
        let at = |axis: usize| {
            first[axis] + if first[axis] < cuts[*index][axis] as usize { lens[axis] } else { 0 }
        };
        let ([plane, row, col], len) = ([0, 1, 2].map(|axis| at(axis) as i128), cells.len() as i128);
        let steps = len * (len - 1) / 2;
        let (cols, squares) =
            (len * col + steps, len * col * col + 2 * col * steps + steps * (2 * len - 1) / 3);
        let second =
            [len * plane * plane, len * row * row, squares, len * plane * row, plane * cols, row * cols];
        Self { cells: len as i64, first: [len * plane, len * row, cols], second, intercepts: [0; 3] }
    }

    /// That of the centres of the cells, which have these `sides`.
    fn covariance(&self, sides: [f64; 3]) -> [[f64; 3]; 3] {
        let (cells, mut matrix) = (i128::from(self.cells), [[0.0; 3]; 3]);
        // About a cell near the centroid, the sums are small enough to multiply.
        let (origin, rest) = (self.first.map(|sum| sum / cells), self.first.map(|sum| sum % cells));
        for ((one, other), sum) in AXES.into_iter().zip(self.second) {
            let sum = sum - origin[one] * self.first[other] - origin[other] * rest[one];
            let central = sum as f64 - (rest[one] * rest[other]) as f64 / cells as f64;
            matrix[one][other] = central / cells as f64 * sides[one] * sides[other];
            matrix[other][one] = matrix[one][other];
        }
        matrix
    }

    fn ellipse(&self, width: f64, height: f64) -> Form {
        let [_, [_, down, both], [.., across]] = self.covariance([0.0, height, width]);
        let (mean, spread) = ((down + across) / 2.0, ((down - across) / 2.0).hypot(both));
        // Each direction stands for the angles nearest to it, and each line for the strip between its neighbours.
        let slope = height.atan2(width);
        let weights = [slope * height, (FRAC_PI_2 - slope) * width, FRAC_PI_4 * width * slope.sin()];
        Form {
            diameter: (4.0 / PI * self.cells as f64 * width * height).sqrt(),
            major_axis: 4.0 * (mean + spread).sqrt(),
            minor_axis: 4.0 * (mean - spread).max(0.0).sqrt(),
            orientation: Some(if spread == 0.0 {
                -FRAC_PI_4
            } else {
                (2.0 * both).atan2(down - across) / 2.0
            }),
            crofton_perimeter: Some(
                weights.iter().zip(self.intercepts).map(|(weight, count)| weight * count as f64).sum(),
            ),
        }
    }

    fn ellipsoid(&self, sides: [f64; 3]) -> Form {
        let [minor_axis, _, major_axis] =
            eigenvalues(self.covariance(sides)).map(|variance| (20.0 * variance.max(0.0)).sqrt());
        let diameter = (6.0 / PI * self.cells as f64 * sides.iter().product::<f64>()).cbrt();
        Form { diameter, major_axis, minor_axis, orientation: None, crofton_perimeter: None }
    }
}

impl Islands {
    /// The shape of each island, in the order of their ids. A map on the sphere is refused.
    ///
    /// ```
    /// use skerries::{Connectivity, Grid, Islands, Map};
    ///
    /// let islands = Islands::find(&Map::new(&Grid::from([[1], [1]]))?, Connectivity::Four)?;
    /// let rod = islands.forms()?[0];
    /// assert_eq!((rod.major_axis, rod.minor_axis, rod.orientation), (2.0, 0.0, Some(0.0)));
    /// # Ok::<(), skerries::Error>(())
    /// ```
    pub fn forms(&self) -> Result<Vec<Form>> {
        let (geometry, stack) = (self.map().geometry(), self.stack());
        if geometry.sphere().is_some() {
            return Err(Error::input("shapes are measured on a plane, and this map is on the sphere")
                .cure("project it first, as with gdalwarp"));
        }
        let (cuts, lens @ [_, rows, cols], [_, rows_wrap, cols_wrap]) =
            (stack.cuts()?, stack.lens(), stack.wrap.axes());
        // The ids of a band, below those of the row before it.
        let ids = |band: Range<usize>| {
            let mut ids = memory::zeroed((band.len() + 1) * cols)?;
            let (before, own) = ids.split_at_mut(cols);
            step(band.start, -1, rows, rows_wrap)
                .into_iter()
                .for_each(|row| self.paint(row..row + 1, before));
            self.paint(band, own);
            Ok(ids)
        };
        let all = gather(stack, 1, ids, |ids: &Vec<u32>, run| {
            let (start, len) = (run.first[2], run.cells.len());
            let (above, own) = ids[run.cells.start - start..].split_at(cols);
            let entries = |line: &[u32], cells: usize, offset: isize| {
                let is_inside = |&col: &usize| {
                    step(col, offset, cols, cols_wrap).is_some_and(|col| line[col] == own[start])
                };
                (cells - (start..start + cells).filter(is_inside).count()) as u64
            };
            let intercepts = [
                entries(own, 1, -1),
                entries(above, len, 0),
                entries(above, len, -1) + entries(above, len, 1),
            ];
            Moments { intercepts, ..Moments::of_run(&run, &cuts, lens) }
        })?;
        let (width, height) = geometry.cell_size();
        memory::collect(all.iter().map(|moments| moments.ellipse(width, height)))
    }
}

impl volume::Islands {
    /// As [a map's](Islands::forms).
    pub fn forms(&self) -> Result<Vec<Form>> {
        let (stack, cuts) = (self.stack(), self.stack().cuts()?);
        let all = gather(stack, 1, |_| Ok(()), |(), run| Moments::of_run(&run, &cuts, stack.lens()))?;
        memory::collect(all.iter().map(|moments| moments.ellipsoid(self.volume().sides)))
    }
}
