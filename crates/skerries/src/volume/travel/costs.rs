//! What each cell of a volume costs to cross: a map's costs for each plane.

use crate::engine::parallel;
use crate::grid::{Number, Source};
use crate::volume::read::{Values, each_plane};
use crate::volume::{Extent, Volume, Voxel};
use crate::{Result, Value};

/// The cost of each cell, for a unit of length. What blocks is as [on a map](crate::Costs).
#[derive(Clone, Debug)]
pub struct Costs {
    extent: Extent,
    pub(super) planes: Vec<crate::Costs>,
}

impl Costs {
    /// Copies `values`, which are in raster order. Fails if a cost is negative.
    pub fn new<T: Value>(extent: Extent, values: &[T]) -> Result<Self> {
        extent.checked()?.check_len(values.len())?;
        Self::read(extent, &Values(extent.stacked(), values), None)
    }

    /// Reads `source`. With a `table` of values and their costs, its cells hold those values.
    pub(crate) fn read(extent: Extent, source: &dyn Source, table: Option<&[(Number, f64)]>) -> Result<Self> {
        super::search::expect(extent.checked()?)?;
        let mut planes =
            each_plane(Voxel::default(), extent, source, |plane| crate::Costs::read(plane, table))?;
        let least =
            planes.iter().filter(|plane| plane.has_open_cell()).map(|plane| plane.least).reduce(f64::min);
        planes.iter_mut().for_each(|plane| plane.least = least.unwrap_or(1.0));
        Ok(Self { extent, planes })
    }

    /// Water costs 1, and the rest is blocked.
    pub(super) fn of_water(volume: &Volume) -> Result<Self> {
        Ok(Self {
            extent: volume.extent(),
            planes: parallel::map("preparing", volume.planes(), crate::Costs::of_water)?,
        })
    }

    /// The size of the grid.
    pub fn extent(&self) -> Extent {
        self.extent
    }
}
