//! Dilation and erosion by a ball.

use std::sync::{Mutex, PoisonError};

use super::{Planes, values};
use crate::engine::{memory, parallel};
use crate::grid::{BlockSink, Mask, mask, packing};
use crate::volume::Volume;
use crate::{Error, Map, Metric, Result};

impl Map {
    /// Turns the water within `length` of land into land. If it is negative, turns the land within that of
    /// water into water; neither nodata nor the border is water. New land has the value of the nearest island.
    ///
    /// ```
    /// use skerries::{Grid, Map, Metric};
    ///
    /// let map = Map::new(&Grid::from([[1, 1, 1, 0, 0, 0]]))?;
    /// assert_eq!(map.buffer(2.0, Metric::Euclidean)?.land_cells(), 5);
    /// assert_eq!(map.buffer(-2.0, Metric::Euclidean)?.land_cells(), 1);
    /// # Ok::<(), skerries::Error>(())
    /// ```
    #[doc(alias("dilate", "erode", "expand_labels", "core area"))]
    pub fn buffer(&self, length: f64, metric: Metric) -> Result<Self> {
        buffer(self, length, metric)
    }
}

impl Volume {
    /// As [`Map::buffer`].
    pub fn buffer(&self, length: f64, metric: Metric) -> Result<Self> {
        buffer(self, length, metric)
    }
}

fn buffer<P: Planes>(grid: &P, length: f64, metric: Metric) -> Result<P> {
    if length.is_nan() {
        return Err(Error::input("the width of a buffer must be a number, not NaN"));
    }
    let within = |from: &P| in_reach(from, |sink| from.distances(metric, length.abs(), sink));
    if length < 0.0 {
        let water = grid.with_planes(parallel::map("finding the water", grid.planes(), Map::water)?);
        return values::remove_land(grid, &within(&water)?);
    }
    let zones = Map::are_mixed(grid.planes()).then(|| grid.zones(metric)).transpose()?;
    values::add_land(grid, &within(grid)?, zones)
}

/// The grid whose land is the cells with finite `distances`.
pub(crate) fn in_reach<P: Planes>(
    grid: &P,
    distances: impl FnOnce(BlockSink<f32>) -> Result<()>,
) -> Result<P> {
    let (planes, held) = (grid.planes(), grid.planes().iter().map(Map::bytes).sum());
    memory::afford("the buffer", held, held)?;
    let near = planes.iter().map(|plane| Mask::empty(plane.shape()).map(Mutex::new));
    let near = near.collect::<Result<Vec<_>>>()?;
    distances(&|origin, block| {
        let (rows, cols) = (planes[0].shape().rows, block.shape().cols);
        let mut words = vec![0; block.shape().rows * cols.div_ceil(64)];
        vectorized!(simd => packing::mark(simd, block.values(), cols, &mut words, f32::is_finite));
        let mut near = near[origin.row / rows].lock().unwrap_or_else(PoisonError::into_inner);
        for (row, words) in (origin.row % rows..).zip(words.chunks(cols.div_ceil(64))) {
            mask::paste(words, 0..cols, near.row_mut(row), origin.col);
        }
        Ok(())
    })?;
    let plane = |(near, plane): (Mutex<Mask>, &Map)| {
        Map::of_masks(near.into_inner().unwrap_or_else(PoisonError::into_inner), None, *plane.geometry())
    };
    Ok(grid.with_planes(near.into_iter().zip(planes).map(plane).collect()))
}
