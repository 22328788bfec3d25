//! Maps whose cells are on other machines. A [`Cluster`] has [`Worker`]s compute summaries of the
//! chunks, and an answer merges those.

mod bands;
mod slabs;
mod worker;

use std::sync::OnceLock;

use skerries::internal::methods::*;
use skerries::internal::{Choice, IdTable, cached, merge};
use skerries::{Cell, DistanceSummary, Gap, Metric, Result, Stretch, ValueSet};

pub use self::worker::{Exchange, Paint, Window, Work, Worker, worker};
use crate::MapInfo;
use crate::space::Space;

/// The serialised summary of each band of the map, in raster order.
pub type Summaries = Vec<Vec<u8>>;

/// What an answer may ask of those who hold the cells.
pub trait Cluster: Send + Sync {
    /// The table of all ids, alone.
    fn ids(&self) -> Result<Summaries>;
    /// That table, and then the islands' measures.
    fn measures(&self) -> Result<Summaries>;
    /// That table, and then the islands' shores.
    fn shores(&self) -> Result<Summaries>;
    /// The cells that are not nodata.
    fn known(&self) -> Result<Summaries>;
    /// The farthest cell and the sum of the distances.
    fn totals(&self) -> Result<Summaries>;
    /// The farthest cell of each stretch of water.
    fn stretches(&self) -> Result<Summaries>;
    /// The id of the island at a cell.
    fn id_at(&self, cell: Cell) -> Result<Option<u32>>;
    /// The ids of the islands that have a cell that holds one of `values`.
    fn ids_holding(&self, values: &ValueSet) -> Result<Vec<u32>>;
}

pub(crate) struct Chunked<S: Space> {
    pub cluster: Box<dyn Cluster>,
    id_table: OnceLock<IdTable>,
    stats: OnceLock<S::Stats>,
}

impl<S: Space> Chunked<S> {
    pub fn new(cluster: Box<dyn Cluster>) -> Self {
        Self { cluster, id_table: OnceLock::new(), stats: OnceLock::new() }
    }

    /// Keeps the ids with which some summaries start, to save a pass.
    fn keep_ids<'a>(&self, summaries: &'a Summaries) -> Result<Vec<&'a [u8]>> {
        cached(&self.id_table, || merge::id_table(&[&summaries[0]]))?;
        Ok(slices(summaries))
    }

    pub fn id_table(&self) -> Result<&IdTable> {
        cached(&self.id_table, || merge::id_table(&slices(&self.cluster.ids()?)))
    }

    pub fn measures(&self, info: &MapInfo) -> Result<S::Measures<'_>> {
        cached(&self.stats, || S::merge_stats(&self.keep_ids(&self.cluster.measures()?)?, info))
            .map(S::measures_of)
    }

    /// As [`known_cells`].
    pub fn known_cells(&self) -> Result<Vec<u64>> {
        Ok(bytemuck::pod_collect_to_vec(&self.cluster.known()?.concat()))
    }

    pub fn bridges(&self, info: &MapInfo, rules: (Metric, Gap, Choice)) -> Result<Vec<S::Bridge>> {
        S::merge_bridges(&self.keep_ids(&self.cluster.shores()?)?, info, rules)
    }

    pub fn summary(&self, info: &MapInfo) -> Result<Option<DistanceSummary<S::Cell>>> {
        S::merge_totals(&slices(&self.cluster.totals()?), info)
    }

    pub fn stretches(&self, info: &MapInfo) -> Result<Vec<Stretch<S::Cell>>> {
        S::merge_stretches(&slices(&self.cluster.stretches()?), info)
    }
}

/// How many cells are not nodata, in each row of a map or each plane of a volume.
pub(crate) fn known_cells(grid: &impl Space) -> Vec<u64> {
    let planes = || grid.planes().iter().map(|plane| plane.known_cells().iter().sum()).collect();
    grid.flat().map_or_else(planes, MapExt::known_cells)
}

fn slices(summaries: &Summaries) -> Vec<&[u8]> {
    summaries.iter().map(Vec::as_slice).collect()
}
