//! Areas, perimeters, boxes and centroids, summed over runs with no id raster.

use super::Islands;
use super::region_stats::{RegionStats, Sums};
use super::seam::on_the_grid;
use super::sphere_sums::SphereSums;
use crate::engine::cached;
use crate::grid::sphere::Sphere;
use crate::grid::{Numbers, TOLERANCE};
use crate::{Cell, Result};

/// The measures of every island, in the order of their ids.
///
/// ```
/// use skerries::{Connectivity, Geometry, Grid, Islands, Map};
///
/// let map = Map::new(&Grid::from([[1, 1, 0, 1]]))?.with_geometry(Geometry::plane(30.0, 30.0)?)?;
/// let islands = Islands::find(&map, Connectivity::Four)?;
/// let areas: Vec<f64> = islands.measure()?.iter().map(|island| island.area()).collect();
/// assert_eq!(areas, [1800.0, 900.0]);
/// # Ok::<(), skerries::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[doc(alias("regionprops", "region statistics"))]
pub struct Measures<'a> {
    stats: &'a RegionStats,
}

/// One island's measures. Lengths and areas are in the unit of the map's [`Geometry`](crate::Geometry).
#[derive(Clone, Copy)]
pub struct Island<'a> {
    stats: &'a RegionStats,
    number: u32,
    sums: &'a Sums,
    on_sphere: Option<&'a SphereSums>,
}

impl Islands {
    /// Measures every island, the first time that it is called.
    pub fn measure(&self) -> Result<Measures<'_>> {
        cached(&self.sums, || self.region_stats(0, &[])).map(RegionStats::measures)
    }
}

impl RegionStats {
    /// The measures that these sums give.
    pub fn measures(&self) -> Measures<'_> {
        Measures { stats: self }
    }
}

impl<'a> Measures<'a> {
    /// Every island, in the order of their ids.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Island<'a>> + use<'a> {
        let measures = *self;
        (0..self.stats.ids.count()).map(move |index| measures.nth(index))
    }

    /// The island with the greatest area. Among equals, it is the one with the least id.
    pub fn largest(&self) -> Option<Island<'a>> {
        self.iter().reduce(|largest, island| if island.area() > largest.area() { island } else { largest })
    }

    /// The island at `index` in the order of ids.
    #[inline]
    pub(crate) fn nth(&self, index: usize) -> Island<'a> {
        Island {
            stats: self.stats,
            number: index as u32 + 1,
            sums: &self.stats.in_cells[index],
            on_sphere: self.stats.on_sphere.get(index),
        }
    }

    /// The values of the islands at `indices`, in the map's own type.
    pub(crate) fn values(&self, indices: std::ops::Range<usize>) -> Numbers<'static> {
        self.stats.values.slice(indices).into_owned()
    }
}

impl Island<'_> {
    /// The island's id.
    #[inline]
    pub fn id(&self) -> u32 {
        self.stats.ids.id(self.number)
    }

    /// The value that the grid has at the island's first cell.
    pub fn value(&self) -> f64 {
        self.stats.values.get(self.index()).to_f64()
    }

    /// How many cells it has.
    #[inline]
    pub fn cells(&self) -> u64 {
        self.sums.cells
    }

    /// Its area.
    #[inline]
    pub fn area(&self) -> f64 {
        let (width, height) = self.stats.geometry.cell_size();
        self.on_sphere()
            .map_or(self.sums.cells as f64 * (width * height), |(sums, sphere)| sums.area(&sphere))
    }

    /// The length of its edge, round its holes and along the map's border too.
    #[inline]
    pub fn perimeter(&self) -> f64 {
        let (width, height) = self.stats.geometry.cell_size();
        let half = (self.sums.cells - self.sums.covered) as f64 * width + self.sums.runs as f64 * height;
        self.on_sphere().map_or(2.0 * half, |(sums, sphere)| sums.perimeter(&sphere))
    }

    #[inline]
    fn on_sphere(&self) -> Option<(&SphereSums, Sphere)> {
        Some((self.on_sphere?, self.stats.geometry.sphere()?))
    }

    /// Its first cell in raster order.
    #[inline]
    pub fn first_cell(&self) -> Cell {
        self.sums.first_cell()
    }

    /// The top-left and bottom-right cells of the least box that holds it. Across a seam, the box is as
    /// wide as the map.
    #[inline]
    pub fn bounds(&self) -> (Cell, Cell) {
        let top_left = Cell::new(self.first_cell().row, !self.sums.not_left as usize);
        (top_left, Cell::new(self.sums.bottom as usize, self.sums.right as usize))
    }

    /// The row and column of its centre of area. Whole numbers are the centres of cells. An island across
    /// a seam is taken in one piece.
    #[inline]
    pub fn centroid(&self) -> (f64, f64) {
        if let Some((sums, sphere)) = self.on_sphere() {
            return sums.centroid(&sphere, self.stats.shape.cols);
        }
        let (cells, shape) = (self.sums.cells as f64, self.stats.shape);
        (
            on_the_grid(self.sums.rows as f64 / cells, shape.rows),
            on_the_grid(self.sums.cols as f64 / (2.0 * cells), shape.cols),
        )
    }

    /// Its place in the order of ids.
    pub(crate) fn index(&self) -> usize {
        self.number as usize - 1
    }

    /// Whether its area is at least `area`.
    pub(crate) fn covers(&self, area: f64) -> bool {
        self.area() >= area * (1.0 - TOLERANCE)
    }
}

impl std::fmt::Debug for Island<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Island").field("id", &self.id()).field("cells", &self.cells()).finish_non_exhaustive()
    }
}
