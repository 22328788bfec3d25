//! The exact distance transform in 3-D, one axis at a time, as in [2-D](crate::distance).
//!
//! The [`gaps`] across the planes come from bits alone, so each plane is then finished by itself: the
//! [`pass`] takes the lower envelope down each column, and again along each row. [`scan`] hands the rows to
//! the same readers as a map's.

mod gaps;
mod pass;
mod scan;

use std::sync::Arc;

pub(crate) use self::gaps::{outermost_land, position};
use super::{Islands, Neighbours, Volume, Voxel};
use crate::distance::{Beyond, Scan, Target};
use crate::{Cell, DistanceSummary, Farthest, GridView, Metric, Result, Side, Stretch};

/// The exact distance from each cell's centre to that of the nearest land cell. Nothing is computed until
/// it is asked for, and only the rasters take memory for each cell.
///
/// ```
/// use skerries::volume::{Distance, Extent, Volume, Voxel};
///
/// let volume = Volume::new(Extent::new(2, 1, 2), &[1, 0, 0, 0])?.with_cell_size(3.0, 1.0, 4.0)?;
/// let distance = Distance::new(&volume);
/// assert_eq!(distance.values()?, [0.0, 3.0, 4.0, 5.0]);
/// assert_eq!(distance.summary()?.unwrap().farthest.cell, Voxel::new(1, 0, 1));
/// # Ok::<(), skerries::Error>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("distance transform", "edt"))]
pub struct Distance {
    volume: Volume,
    metric: Metric,
    max: f64,
    side: Side,
    /// Present where the volume is a slab of a larger one. Its lines are planes.
    pub(crate) beyond: Option<Arc<Beyond>>,
}

impl Distance {
    /// Euclidean distances in `volume`.
    pub fn new(volume: &Volume) -> Self {
        Self {
            volume: volume.clone(),
            metric: Metric::Euclidean,
            max: f64::INFINITY,
            side: Side::Outside,
            beyond: None,
        }
    }

    /// Measures in `metric`.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Cells farther than `length` from land are out of reach.
    pub fn max(self, length: f64) -> Self {
        Self { max: length, ..self }
    }

    /// See [`Distance::side`](crate::Distance::side).
    pub fn side(self, side: Side) -> Self {
        Self { side, ..self }
    }

    /// Each cell's distance: 0 on land, NaN for nodata, and infinity out of reach.
    pub fn values(&self) -> Result<Vec<f32>> {
        self.volume.raster(self.volume.bytes(), |values| self.values_into(values))
    }

    /// As [`values`](Self::values), into a buffer with one value for each cell.
    pub fn values_into(&self, values: &mut [f32]) -> Result<()> {
        self.scan(Scan { values: Some(Target::Buffer(values)), ..Scan::default() }).map(drop)
    }

    /// As [`values`](Self::values), in planes like those of [`Islands::label_planes`].
    pub fn value_planes(&self, sink: impl Fn(usize, GridView<'_, f32>) -> Result<()> + Sync) -> Result<()> {
        let sink = |origin: Cell, block: GridView<f32>| sink(origin.row / block.shape().rows, block);
        self.scan(Scan { values: Some(Target::Blocks(&sink)), ..Scan::default() }).map(drop)
    }

    /// The id of the island nearest to each cell, and 0 for nodata and out of reach. Among equally near
    /// islands the choice is arbitrary, but always the same. `islands` must be of this volume.
    pub fn nearest(&self, islands: &Islands) -> Result<Vec<u32>> {
        self.volume.raster(islands.bytes(), |ids| {
            self.scan(Scan { nearest: Some((islands, Target::Buffer(ids))), ..Scan::default() }).map(drop)
        })
    }

    /// The farthest cell and the mean distance, unless no water is in reach.
    pub fn summary(&self) -> Result<Option<DistanceSummary<Voxel>>> {
        Ok(self.scan(Scan { summary: true, ..Scan::default() })?.summary)
    }

    /// See [`Distance::deepest`](crate::Distance::deepest).
    pub fn deepest(&self, islands: &Islands) -> Result<Vec<Farthest<Voxel>>> {
        Ok(self.scan(Scan { deepest: Some(islands), ..Scan::default() })?.deepest)
    }

    /// The farthest cell of each connected stretch of water in reach, the farthest first.
    pub fn stretches(&self, neighbours: Neighbours) -> Result<Vec<Stretch<Voxel>>> {
        let water = Islands::find(&self.volume.water()?, neighbours)?;
        Ok(self.scan(Scan { stretches: Some(&water), ..Scan::default() })?.stretches)
    }
}
