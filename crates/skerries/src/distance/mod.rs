//! The exact distance transform and feature transform, one axis at a time (Meijster, Roerdink and
//! Hesselink, "A general algorithm for computing distance transforms in linear time", 2000).
//!
//! The map is taken a *line* at a time: see [`frame`]. [`sweep`] finds, for each position on the line,
//! the nearest land straight across from it. The [`lower_envelope`] then says which of those is nearest to
//! each cell. [`scan`] hands each finished line to whatever was asked for: [`rasters`], the
//! [`summary`] or the [`stretches`]. Where only whole steps are counted, a [`chamfer`] is quicker.
//! The distance [`inside`] the land is built from the same parts.

mod chamfer;
pub(crate) mod formula;
pub(crate) mod frame;
mod half_angles;
pub(crate) mod inside;
pub(crate) mod line;
pub(crate) mod lower_envelope;
mod pass;
pub(crate) mod rasters;
pub(crate) mod scan;
mod stretches;
mod strip;
mod summary;
pub(crate) mod sweep;
mod voronoi;

pub use inside::Side;
pub use rasters::Target;
pub use scan::{Scan, Scanned, foresee_distance};
pub use stretches::Stretch;
pub use summary::{DistanceSummary, Farthest};
pub(crate) use summary::{Totals, combine};
pub(crate) use sweep::{Beyond, NONE_AFTER, NONE_BEFORE, outermost_land};

use std::sync::Arc;

use crate::{Cell, Connectivity, Grid, GridView, Islands, Map, Metric, Result};

/// The distance transform: the exact distance from each cell's centre to that of the nearest land cell.
/// Nothing is computed until it is asked for, and only the rasters take memory for each cell.
///
/// ```
/// use skerries::{Cell, Distance, Grid, Map, Metric};
///
/// let map = Map::new(&Grid::from([
///     [1, 0, 0],
///     [0, 0, 0],
/// ]))?;
/// let distance = Distance::new(&map).metric(Metric::Manhattan);
/// assert_eq!(distance.values()?, Grid::from([
///     [0.0, 1.0, 2.0],
///     [1.0, 2.0, 3.0],
/// ]));
/// assert_eq!(distance.summary()?.unwrap().farthest.cell, Cell::new(1, 2));
/// # Ok::<(), skerries::Error>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("distance transform", "distance_transform", "edt", "proximity"))]
pub struct Distance {
    map: Map,
    metric: Metric,
    max: f64,
    side: Side,
    /// Present where the map is a band of a larger one.
    pub(crate) beyond: Option<Arc<Beyond>>,
}

impl Distance {
    /// Distances on `map`, in its default metric.
    pub fn new(map: &Map) -> Self {
        Self {
            map: map.clone(),
            metric: map.geometry().default_metric(),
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

    /// Gives the [`values`](Self::values) on another `side` of the shore. Inside, the [`summary`](Self::summary) is
    /// that of the land.
    ///
    /// ```
    /// use skerries::{Distance, Grid, Joining, LandRule, Map, Side};
    ///
    /// let labels = Map::with_rule(&Grid::from([[4, 4, 4, 9, 9, 0, 0]]), &LandRule::new().joining(Joining::Ids))?;
    /// assert_eq!(Distance::new(&labels).side(Side::Inside).values()?.values(), [3.0, 2.0, 1.0, 1.0, 1.0, 0.0, 0.0]);
    /// assert_eq!(Distance::new(&labels).side(Side::Signed).values()?.values()[3..], [-1.0, -1.0, 1.0, 2.0]);
    /// # Ok::<(), skerries::Error>(())
    /// ```
    pub fn side(self, side: Side) -> Self {
        Self { side, ..self }
    }

    /// Each cell's distance: 0 on land, NaN for nodata, and infinity out of reach.
    pub fn values(&self) -> Result<Grid<f32>> {
        Grid::filled(self.map.shape(), self.map.bytes(), |values| self.values_into(values))
    }

    /// As [`values`](Self::values), into a buffer with one value for each cell.
    pub fn values_into(&self, values: &mut [f32]) -> Result<()> {
        self.scan(Scan { values: Some(Target::Buffer(values)), ..Scan::default() }).map(drop)
    }

    /// As [`values`](Self::values), in blocks like those of [`Islands::label_blocks`].
    ///
    /// ```
    /// use std::sync::Mutex;
    /// use skerries::{Distance, Grid, Map};
    ///
    /// let sum = Mutex::new(0.0);
    /// Distance::new(&Map::new(&Grid::from([[1, 0, 0]]))?).value_blocks(|_top_left, block| {
    ///     *sum.lock().unwrap() += block.values().iter().sum::<f32>();
    ///     Ok(())
    /// })?;
    /// assert_eq!(sum.into_inner().unwrap(), 3.0);
    /// # Ok::<(), skerries::Error>(())
    /// ```
    pub fn value_blocks(&self, sink: impl Fn(Cell, GridView<'_, f32>) -> Result<()> + Sync) -> Result<()> {
        self.scan(Scan { values: Some(Target::Blocks(&sink)), ..Scan::default() }).map(drop)
    }

    /// The id of the island nearest to each cell, and 0 for nodata and out of reach. Among equally
    /// near islands the choice is arbitrary, but always the same. `islands` must be of this map.
    #[doc(alias("feature transform", "voronoi", "allocation"))]
    pub fn nearest(&self, islands: &Islands) -> Result<Grid<u32>> {
        Grid::filled(self.map.shape(), islands.bytes(), |ids| {
            self.scan(Scan { nearest: Some((islands, Target::Buffer(ids))), ..Scan::default() }).map(drop)
        })
    }

    /// The farthest cell and the mean distance, unless no water is in reach.
    #[doc(alias("pole of inaccessibility"))]
    pub fn summary(&self) -> Result<Option<DistanceSummary>> {
        Ok(self.scan(Scan { summary: true, ..Scan::default() })?.summary)
    }

    /// The cell of each island that is farthest [inside](Side::Inside), in the order of their ids. Its distance
    /// is infinite if it is out of reach. `islands` must be of this map.
    #[doc(alias("inscribed circle", "inradius"))]
    pub fn deepest(&self, islands: &Islands) -> Result<Vec<Farthest>> {
        Ok(self.scan(Scan { deepest: Some(islands), ..Scan::default() })?.deepest)
    }

    /// The farthest cell of each connected stretch of water in reach, the farthest first.
    pub fn stretches(&self, connectivity: Connectivity) -> Result<Vec<Stretch>> {
        let water = Islands::find(&self.map.water()?, connectivity)?;
        Ok(self.scan(Scan { stretches: Some(&water), ..Scan::default() })?.stretches)
    }
}
