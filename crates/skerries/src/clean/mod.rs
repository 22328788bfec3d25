//! Mathematical morphology on the bits, for maps and volumes alike.
//!
//! A [`buffer`] thresholds the exact distance transform, so its cost does not depend on its width. The
//! [`holes`] are the components of the rest of the map that the [`sieve`] finds clear of the border. Either
//! way, some runs of land are new, and [`values`] gives them theirs. Only the [`split`] needs numbers for each cell.

mod buffer;
mod holes;
mod sieve;
mod split;
mod values;

pub(crate) use self::buffer::in_reach;
pub use self::holes::all_but_land;
pub use self::sieve::{Border, keep_largest};
pub use self::values::{add_land, remove_land, values_at};
use crate::distance::{Scan, Target};
use crate::grid::{BlockSink, Numbers};
use crate::islands::IdTable;
use crate::volume::{self, Neighbours, Volume};
use crate::{Connectivity, Distance, Islands, Map, Metric, Result};

/// A map or a volume. Its rasters have the planes one below another.
pub trait Planes: Clone {
    /// A map is its one plane.
    fn planes(&self) -> &[Map];
    /// The same grid with other land.
    fn with_planes(&self, planes: Vec<Map>) -> Self;
    /// Streams the distances up to `max`.
    fn distances(&self, metric: Metric, max: f64, sink: BlockSink<f32>) -> Result<()>;
    /// Those of its islands, joined by their sides.
    fn zones(&self, metric: Metric) -> Result<Zones>;
}

/// The island that is nearest to each cell.
pub struct Zones {
    pub(crate) nearest: Vec<u32>,
    pub(crate) ids: IdTable,
    /// That of each island.
    pub(crate) values: Numbers<'static>,
}

impl Planes for Map {
    fn planes(&self) -> &[Map] {
        std::slice::from_ref(self)
    }

    fn with_planes(&self, mut planes: Vec<Map>) -> Self {
        planes.remove(0)
    }

    fn distances(&self, metric: Metric, max: f64, sink: BlockSink<f32>) -> Result<()> {
        Distance::new(self).metric(metric).max(max).value_blocks(sink)
    }

    fn zones(&self, metric: Metric) -> Result<Zones> {
        let islands = Islands::find(self, Connectivity::Four)?;
        let nearest = Distance::new(self).metric(metric).nearest(&islands)?.into_values();
        Ok(Zones {
            nearest,
            ids: islands.id_table().clone(),
            values: islands.measure()?.values(0..islands.count()),
        })
    }
}

impl Planes for Volume {
    fn planes(&self) -> &[Map] {
        self.planes()
    }

    fn with_planes(&self, planes: Vec<Map>) -> Self {
        self.with_planes(planes)
    }

    fn distances(&self, metric: Metric, max: f64, sink: BlockSink<f32>) -> Result<()> {
        let scan = Scan { values: Some(Target::Blocks(sink)), ..Scan::default() };
        volume::Distance::new(self).metric(metric).max(max).scan(scan).map(drop)
    }

    fn zones(&self, metric: Metric) -> Result<Zones> {
        let islands = volume::Islands::find(self, Neighbours::Six)?;
        let nearest = volume::Distance::new(self).metric(metric).nearest(&islands)?;
        Ok(Zones {
            nearest,
            ids: islands.id_table().clone(),
            values: islands.measure()?.values(0..islands.count()),
        })
    }
}
