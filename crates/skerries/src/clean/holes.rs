//! Fills the water that land encloses.

use super::{Border, Planes, values};
use crate::engine::{memory, parallel};
use crate::volume::{self, Neighbours, Volume};
use crate::{Connectivity, Islands, Joining, Map, Metric, Result};

impl Map {
    /// Turns into land the water that cannot reach the border, through `water` that joins so or through
    /// nodata. Where classes keep apart, new land has the value of the land that is nearest by `metric`.
    ///
    /// ```
    /// use skerries::{Connectivity, Grid, Map, Metric};
    ///
    /// let ring = Map::new(&Grid::from([
    ///     [0, 1, 1],
    ///     [1, 0, 1],
    ///     [1, 1, 1],
    /// ]))?;
    /// assert_eq!(ring.fill_holes(Connectivity::Four, Metric::Euclidean)?.land_cells(), 8);
    /// assert_eq!(ring.fill_holes(Connectivity::Eight, Metric::Euclidean)?.land_cells(), 7);
    /// # Ok::<(), skerries::Error>(())
    /// ```
    #[doc(alias = "binary_fill_holes")]
    pub fn fill_holes(&self, water: Connectivity, metric: Metric) -> Result<Self> {
        let rest = Islands::find(&all_but_land(self)?, water)?;
        let enclosed = Border::of_map(self).needed_for("fill_holes")?.spares_each(rest.stack())?;
        fill(self, &rest.map_of(|number| enclosed[number as usize - 1]), metric)
    }
}

impl Volume {
    /// As [`Map::fill_holes`].
    pub fn fill_holes(&self, water: Neighbours, metric: Metric) -> Result<Self> {
        let rest = volume::Islands::find(&all_but_land(self)?, water)?;
        let enclosed = Border::of_volume(self.extent(), self.wrap())
            .needed_for("fill_holes")?
            .spares_each(rest.stack())?;
        fill(self, &rest.volume_of(|id| enclosed[id as usize - 1])?, metric)
    }
}

/// The grid whose land is the water and the nodata.
pub fn all_but_land<P: Planes>(grid: &P) -> Result<P> {
    let held = grid.planes().iter().map(Map::bytes).sum();
    memory::afford("filling holes", held, 3 * held)?;
    let rest = |plane: &Map| Ok(Map::of_masks(plane.land().neither(None)?, None, *plane.geometry()));
    Ok(grid.with_planes(parallel::map("filling holes", grid.planes(), rest)?))
}

fn fill<P: Planes>(grid: &P, holes: &P, metric: Metric) -> Result<P> {
    let has_classes = grid.planes().iter().any(|plane| plane.joining() != Joining::Land);
    let zones = (has_classes && Map::are_mixed(grid.planes())).then(|| grid.zones(metric));
    values::add_land(grid, holes, zones.transpose()?)
}
