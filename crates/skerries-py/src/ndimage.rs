//! What `skerries.ndimage` needs: results in SciPy's types, written into arrays that it provides.

use numpy::PyReadwriteArrayDyn;
use pyo3::prelude::*;
use skerries::internal::methods::*;
use skerries::internal::{Scan, Source, parallel, stamp};
use skerries::volume::{self, Neighbours, Volume, Voxel};
use skerries::{Connectivity, Distance, Engine, Geometry, Islands, Joining, LandRule, Map, Metric, Result};

use crate::arrays::{Array, cells_mut};
use crate::run::run;

/// The rule by which the zeros, or else the rest, are land. To SciPy, NaN and fills are just not zero.
fn rule(array: &Array, zeros: bool) -> Result<LandRule> {
    let rule = LandRule::new().forget_values(true);
    Ok(match array.number_type().is_float() {
        true => rule.land("0".parse()?).nodata_is_water(true).invert(!zeros),
        false => rule.invert(zeros),
    })
}

fn volume_of(array: &Array, rule: &LandRule) -> Result<Volume> {
    Volume::read_at(Voxel::default(), array.extent, array, rule)
}

/// Writes the id of each cell's island, and returns how many there are.
#[pyfunction]
pub fn label(
    py: Python,
    array: Array,
    neighbours: i64,
    mut ids: PyReadwriteArrayDyn<u32>,
) -> PyResult<usize> {
    let ids = ids.as_slice_mut()?;
    run(py, &Engine::new(), || {
        let rule = rule(&array, false)?;
        if array.is_volume {
            let islands =
                volume::Islands::find(&volume_of(&array, &rule)?, Neighbours::from_count(neighbours)?)?;
            return islands.labels_into(ids).map(|()| islands.count());
        }
        let islands = Islands::find(&Map::read(&array, &rule)?, Connectivity::from_count(neighbours)?)?;
        islands.labels_into(ids).map(|()| islands.count())
    })
}

/// The labels from 1 to `most` that some cell has, and the first and last plane, row and column of each.
#[pyfunction]
pub fn find_objects(py: Python, array: Array, most: u32) -> PyResult<(Vec<u32>, Vec<[usize; 6]>)> {
    run(py, &Engine::new(), || {
        let rule = LandRule::new().land(format!("1..{most}").parse()?).joining(Joining::Ids);
        let sides =
            |least: Voxel, most: Voxel| [least.plane, most.plane, least.row, most.row, least.col, most.col];
        if array.is_volume {
            let islands = volume::Islands::find(&volume_of(&array, &rule)?, Neighbours::Six)?;
            let boxes = islands.measure()?.iter().map(|island| (island.id(), island.bounds()));
            return Ok(boxes.map(|(id, (least, most))| (id, sides(least, most))).unzip());
        }
        let islands = Islands::find(&Map::read(&array, &rule)?, Connectivity::Four)?;
        let boxes = islands.measure()?.iter().map(|island| (island.id(), island.bounds()));
        Ok(boxes.map(|(id, (least, most))| (id, sides(least.into(), most.into()))).unzip())
    })
}

/// Sets the cells of `filled` that are not zero in the array, or are in a hole.
#[pyfunction]
pub fn fill_holes(
    py: Python,
    array: Array,
    neighbours: i64,
    mut filled: PyReadwriteArrayDyn<bool>,
) -> PyResult<()> {
    let filled = filled.as_slice_mut()?;
    run(py, &Engine::new(), || {
        let (rule, extent) = (rule(&array, false)?, array.extent);
        let planes = match array.is_volume {
            true => volume_of(&array, &rule)?
                .fill_holes(Neighbours::from_count(neighbours)?, Metric::Euclidean)?
                .planes()
                .to_vec(),
            false => vec![
                Map::read(&array, &rule)?
                    .fill_holes(Connectivity::from_count(neighbours)?, Metric::Euclidean)?,
            ],
        };
        parallel::paint(extent.stacked(), filled, |rows, cells| {
            for (row, cells) in rows.zip(cells.chunks_mut(extent.cols)) {
                stamp(Some(planes[row / extent.rows].land().row(row % extent.rows)), cells, true);
            }
            Ok(())
        })
    })
}

/// Writes each cell's distance to the nearest zero, and where that zero is along each axis.
#[pyfunction]
pub fn distance_transform(
    py: Python,
    array: Array,
    metric: &str,
    sampling: [f64; 3],
    mut lengths: Option<PyReadwriteArrayDyn<f64>>,
    mut steps: Option<PyReadwriteArrayDyn<i32>>,
    mut indices: Option<PyReadwriteArrayDyn<i32>>,
) -> PyResult<()> {
    let (lengths, steps, indices) =
        (cells_mut(&mut lengths)?, cells_mut(&mut steps)?, cells_mut(&mut indices)?);
    run(py, &Engine::new(), || {
        let (rule, metric, [depth, height, width]) = (rule(&array, true)?, metric.parse()?, sampling);
        let nearest_cells = indices.unwrap_or_default().chunks_mut(array.extent.cells().max(1)).collect();
        if array.is_volume {
            let distance =
                volume::Distance::new(&volume_of(&array, &rule)?.with_cell_size(width, height, depth)?);
            let scan = Scan { wide_values: lengths, whole_values: steps, nearest_cells, ..Scan::default() };
            return distance.metric(metric).scan(scan).map(drop);
        }
        let distance =
            Distance::new(&Map::read(&array, &rule)?.with_geometry(Geometry::plane(width, height)?)?);
        let scan = Scan { wide_values: lengths, whole_values: steps, nearest_cells, ..Scan::default() };
        distance.metric(metric).scan(scan).map(drop)
    })
}
