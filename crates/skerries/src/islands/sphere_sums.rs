//! Areas, perimeters and centroids on the sphere.
//!
//! They are summed in fixed point, so that the order of the sums cannot change them.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::accumulator::Accumulator;
use crate::Map;
use crate::grid::sphere::Sphere;

/// What stands for 1. It leaves room for the longest shore, and for the area of a cell of 1 mm.
const ONE: f64 = (1u128 << 101) as f64;

/// On a sphere of radius 1.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SphereSums {
    area: i128,
    perimeter: i128,
    /// The centres of the cells, weighted by area: towards the map's middle meridian, across it, and north.
    centres: [i128; 3],
}

impl SphereSums {
    pub fn area(&self, sphere: &Sphere) -> f64 {
        self.area as f64 / ONE * sphere.radius.powi(2)
    }

    pub fn perimeter(&self, sphere: &Sphere) -> f64 {
        self.perimeter as f64 / ONE * sphere.radius
    }

    /// The row and column of the point of the surface above the centre of mass.
    pub fn centroid(&self, sphere: &Sphere, cols: usize) -> (f64, f64) {
        let [middle, across, north] = self.centres.map(|sum| sum as f64);
        let row = sphere.row(north.atan2(middle.hypot(across)).to_degrees());
        (row, across.atan2(middle).to_degrees() / sphere.width + (cols as f64 - 1.0) / 2.0)
    }
}

struct Row {
    area: f64,
    sine: f64,
    cosine: f64,
    /// The lengths of a cell's top, of its bottom, and of one side.
    edges: [i128; 3],
}

pub(crate) struct SphereAccumulator<'a> {
    map: &'a Map,
    width: f64,
    rows: Vec<Row>,
}

impl<'a> SphereAccumulator<'a> {
    /// `map` starts at row `top` of the map that `sphere` describes.
    pub fn new(map: &'a Map, sphere: &Sphere, top: usize) -> Self {
        let width = sphere.width.to_radians();
        let row = |index: usize| {
            let (top, centre, bottom) = (index as f64 - 0.5, index as f64, index as f64 + 0.5);
            let side = (sphere.latitude(top) - sphere.latitude(bottom)).abs().to_radians();
            Row {
                area: sphere.area(index),
                sine: sphere.latitude(centre).to_radians().sin(),
                cosine: sphere.cosine(centre),
                edges: [width * sphere.cosine(top), width * sphere.cosine(bottom), side].map(fixed),
            }
        };
        Self { map, width, rows: (top..top + map.shape().rows).map(row).collect() }
    }
}

fn fixed(value: f64) -> i128 {
    (value * ONE) as i128
}

impl Accumulator for SphereAccumulator<'_> {
    type Sums = SphereSums;

    fn of_run(&self, index: usize, cols: Range<usize>) -> SphereSums {
        let (row, cells) = (&self.rows[index], cols.len() as f64);
        let [top, bottom, side] = row.edges;
        let joins_seam = cols.start == 0 && self.map.joins_round(index, index);
        let middle = ((cols.start + cols.end) as f64 - self.map.shape().cols as f64) / 2.0 * self.width;
        let outwards = row.cosine * (cells * self.width / 2.0).sin() / (self.width / 2.0).sin();
        let centres = [outwards * middle.cos(), outwards * middle.sin(), cells * row.sine];
        SphereSums {
            area: fixed(row.area) * cols.len() as i128,
            perimeter: (top + bottom) * cols.len() as i128 + if joins_seam { 0 } else { 2 * side },
            centres: centres.map(|centre| fixed(centre * row.area)),
        }
    }

    fn cover(&self, sums: &mut SphereSums, row: usize, cells: usize) {
        sums.perimeter -= 2 * self.rows[row].edges[0] * cells as i128;
    }

    fn add(sums: &mut SphereSums, other: &SphereSums) {
        sums.area += other.area;
        sums.perimeter += other.perimeter;
        (0..3).for_each(|axis| sums.centres[axis] += other.centres[axis]);
    }
}
