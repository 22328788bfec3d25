//! The watershed of the distance inside, with the peaks of little prominence merged (Chazal, Guibas, Oudot and
//! Skraba, "Persistence-based clustering in Riemannian manifolds", 2013).
//!
//! Each cell climbs to its highest neighbour, and the cells that reach one peak are its *basin*. The saddles
//! between basins are then taken from the highest down. Two merge there unless the lower peak rises far enough.

mod relief;

use self::relief::Relief;
use super::Planes;
use crate::distance::Scan;
use crate::engine::{memory, parallel};
use crate::islands::stack::Stack;
use crate::{Distance, Error, GridView, Islands, Joining, LandRule, Map, Metric, Result, Side, volume};

const STEP: &str = "splitting";
/// A depth, an id, a climb and a basin.
const BYTES_A_CELL: u64 = 17;

impl Islands {
    /// Cuts the islands at their necks. A peak of the [distance inside](Side::Inside) gets an island of its own if it
    /// rises at least `length` above its highest saddle to a higher one. The parts touch, so their map
    /// [has their ids](Joining::Ids) as its values, from 1 in raster order.
    ///
    /// ```
    /// use skerries::{Connectivity, Grid, Islands, Map, Metric};
    ///
    /// let dumbbell = Map::new(&Grid::from([
    ///     [1, 1, 1, 0, 1, 1],
    ///     [1, 1, 1, 1, 1, 1],
    ///     [1, 1, 1, 0, 1, 1],
    /// ]))?;
    /// let islands = Islands::find(&dumbbell, Connectivity::Four)?;
    /// assert_eq!(islands.split(1.0, Metric::Euclidean)?.count(), 2);
    /// assert_eq!(islands.split(2.0, Metric::Euclidean)?.count(), 1);
    /// # Ok::<(), skerries::Error>(())
    /// ```
    #[doc(alias("watershed", "h_maxima"))]
    pub fn split(&self, length: f64, metric: Metric) -> Result<Self> {
        let inside = Distance::new(self.map()).metric(metric).side(Side::Inside);
        let depths =
            |depths: &mut [f64]| inside.scan(Scan { wide_values: Some(depths), ..Scan::default() }).map(drop);
        let parts = split(self.map(), self.stack(), self.connectivity().axes(), length, depths)?;
        Self::find(&parts, self.connectivity())
    }
}

impl volume::Islands {
    /// As [a map's](Islands::split).
    pub fn split(&self, length: f64, metric: Metric) -> Result<Self> {
        let inside = volume::Distance::new(self.volume()).metric(metric).side(Side::Inside);
        let depths =
            |depths: &mut [f64]| inside.scan(Scan { wide_values: Some(depths), ..Scan::default() }).map(drop);
        Self::find(
            &split(self.volume(), self.stack(), self.neighbours().axes(), length, depths)?,
            self.neighbours(),
        )
    }
}

/// Neighbours are offset along at most so many `axes`.
fn split<P: Planes>(
    grid: &P,
    islands: Stack,
    axes: usize,
    length: f64,
    measure: impl FnOnce(&mut [f64]) -> Result<()>,
) -> Result<P> {
    if length.is_nan() || length <= 0.0 {
        let error = Error::input(format!("a peak must rise by more than 0 to be split off, not by {length}"));
        return Err(error.cure("try the side of a cell as ").setting("split"));
    }
    let (shape, [_, rows, cols]) = (islands.shape(), islands.lens());
    memory::afford(STEP, 0, BYTES_A_CELL * shape.cells() as u64)?;
    let mut depths = memory::zeroed(shape.cells())?;
    measure(&mut depths)?;
    let parts = Relief::new(islands, axes, depths)?.parts(length)?;
    let planes = parallel::map(STEP, grid.planes().iter().enumerate(), |(index, plane)| {
        let ids = GridView::new(plane.shape(), &parts[index * rows * cols..][..rows * cols])?;
        let ids = Map::with_rule(ids, &LandRule::new().joining(Joining::Ids))?;
        let (land, nodata) = (ids.land().clone(), plane.nodata().cloned());
        Ok(Map::from_layers(
            land,
            nodata,
            ids.breaks(),
            ids.values().clone(),
            Joining::Ids,
            *plane.geometry(),
        ))
    })?;
    Ok(grid.with_planes(planes))
}
