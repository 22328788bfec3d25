//! Connected component labelling, in two passes over runs (Rosenfeld and Pfaltz, "Sequential operations in
//! digital picture processing", 1966; He, Chao and Suzuki, "A run-based two-scan labeling algorithm",
//! 2008).
//!
//! In the [`first_pass`], each band of rows gives its [`merged_runs`] provisional labels, by their
//! [`adjacency`] to the row above. The bands' edge rows and any [`seam`] then show which labels are
//! equivalent ([`label`], [`numbering`]). The second pass writes the id raster ([`paint`]). The
//! [`region_stats`] and the polygons ([`outline`]) are read from the labels too, and need no raster.

mod accumulator;
pub(crate) mod adjacency;
mod first_pass;
mod id_table;
mod label;
mod label_sources;
mod measure;
mod merged_runs;
mod need;
mod numbering;
mod outline;
mod paint;
mod region_stats;
pub(crate) mod seam;
mod sphere_sums;
pub(crate) mod stack;

use std::ops::Range;
use std::sync::OnceLock;

pub use id_table::IdTable;
pub use measure::{Island, Measures};
use merged_runs::MergedRuns;
pub(crate) use numbering::Numbering;
pub use outline::{Outline, Outlines, Polygon};
pub(crate) use paint::paint_values;
pub use region_stats::RegionStats;
pub(crate) use {accumulator::Accumulator, region_stats::CellAccumulator, sphere_sums::SphereAccumulator};

use crate::grid::mask;
use crate::map::RunValues;
use crate::{Cell, Error, Joining, Map, Result};

/// Which neighbours a cell touches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias("neighbourhood", "structure"))]
pub enum Connectivity {
    /// Those that share a side.
    #[default]
    Four,
    /// Those that share a side or a corner.
    Eight,
}

impl Connectivity {
    /// The connectivity in which a cell has this many neighbours.
    pub fn from_count(count: i64) -> Result<Self> {
        match count {
            4 => Ok(Self::Four),
            8 => Ok(Self::Eight),
            _ => Err(Error::input(format!("the connectivity must be 4 or 8, not {count}"))),
        }
    }

    /// How many neighbours a cell has.
    pub fn count(self) -> u32 {
        if self == Self::Four { 4 } else { 8 }
    }

    /// Along how many axes at once a neighbour may be offset.
    pub(crate) fn axes(self) -> usize {
        self as usize + 1
    }
}

/// The islands of a map: its connected components. Ids run from 1 in the raster order of each
/// island's first cell, unless the map [has its own](Joining::Ids).
///
/// ```
/// use skerries::{Connectivity, Grid, Islands, Map};
///
/// let map = Map::new(&Grid::from([
///     [1, 1, 0, 1],
///     [0, 0, 1, 0],
/// ]))?;
/// let islands = Islands::find(&map, Connectivity::Four)?;
/// assert_eq!(islands.labels()?, Grid::from([
///     [1, 1, 0, 2],
///     [0, 0, 3, 0],
/// ]));
/// assert_eq!(Islands::find(&map, Connectivity::Eight)?.count(), 1);
/// # Ok::<(), skerries::Error>(())
/// ```
#[derive(Debug)]
#[doc(alias("connected component", "connected_components", "labeling", "ccl", "blob", "clump"))]
pub struct Islands {
    map: Map,
    connectivity: Connectivity,
    ids: IdTable,
    merged: MergedRuns,
    /// For each merged run, its label within its band.
    labels: Vec<u32>,
    bands: Vec<Band>,
    /// A power of two.
    band_rows: usize,
    /// [`MergedRuns::index`], built at first need.
    run_index: OnceLock<Vec<u32>>,
    sums: OnceLock<RegionStats>,
}

#[derive(Debug)]
struct Band {
    rows: Range<usize>,
    /// For each label, its island's number.
    numbers: Vec<u32>,
    /// The numbers of the islands that begin in this band.
    own: Range<u32>,
}

impl Islands {
    /// Turns islands smaller than `area` into water, and numbers the rest anew.
    #[doc(alias("sieve", "remove_small_objects"))]
    pub fn with_min_area(self, area: f64) -> Result<Self> {
        if area.is_nan() {
            return Err(Error::input("the least area must be a number, not NaN"));
        }
        self.retain(|island| island.covers(area))
    }

    /// Turns the islands that fail `keep` into water, and numbers the rest anew.
    pub fn retain(self, keep: impl FnMut(Island<'_>) -> bool) -> Result<Self> {
        let kept: Vec<bool> = self.measure()?.iter().map(keep).collect();
        self.keep(&kept)
    }

    /// The same, with a verdict on each island in the order of ids.
    pub(crate) fn keep(self, kept: &[bool]) -> Result<Self> {
        if kept.iter().all(|&kept| kept) {
            return Ok(self);
        }
        self.afford_maps(1)?;
        let map = self.map_of(|number| kept[number as usize - 1]);
        let connectivity = self.connectivity;
        drop(self);
        Self::find(&map, connectivity)
    }

    /// The map whose only land is the island with this number.
    pub(crate) fn only(&self, island: u32) -> Map {
        self.map_of(|number| number == island)
    }

    pub(crate) fn map_of(&self, keep: impl Fn(u32) -> bool) -> Map {
        let numbers = (0..self.map.shape().rows).flat_map(|row| self.row_numbers(row));
        self.map.keep_runs(&numbers.map(keep).collect::<Vec<_>>())
    }

    /// How many islands there are.
    pub fn count(&self) -> usize {
        self.ids.count()
    }

    pub(crate) fn id_table(&self) -> &IdTable {
        &self.ids
    }

    /// The map, without the islands that were turned into water.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Which neighbours were joined.
    pub fn connectivity(&self) -> Connectivity {
        self.connectivity
    }

    /// The id of the island at `cell`, if there is one.
    pub fn id_at(&self, cell: Cell) -> Option<u32> {
        self.map.is_land(cell).then(|| self.id(self.number_at(cell)))
    }

    /// The id at the first column of `row`, or at the `last`, and 0 if that is no land.
    fn id_at_end(&self, row: usize, last: bool) -> u32 {
        if !self.map.land().get(Cell::new(row, if last { self.map.shape().cols - 1 } else { 0 })) {
            return 0;
        }
        let labels = self.row_labels(row);
        self.id(labels.nth_number(if last { labels.labels.len() - 1 } else { 0 }))
    }

    /// Whether the values of the land look like ids that the user forgot to declare: there are
    /// about as many as islands, and each island keeps to one.
    pub(crate) fn values_look_like_ids(&self) -> bool {
        let (RunValues::Each(values), Joining::Land) = (self.map.values(), self.map.joining()) else {
            return false;
        };
        let mut first_values = vec![0; self.count()];
        let numbers = (0..self.map.shape().rows).flat_map(|row| self.row_numbers(row));
        let mut agreeing = 0;
        for (run, number) in numbers.enumerate() {
            let Some(id @ 1..) = values.get(run).to_whole().and_then(|id| u32::try_from(id).ok()) else {
                return false;
            };
            let first = &mut first_values[number as usize - 1];
            *first = if *first == 0 { id } else { *first };
            agreeing += usize::from(*first == id);
        }
        first_values.sort_unstable();
        first_values.dedup();
        first_values.len() >= 2.max(self.count() * 2 / 3) && agreeing * 10 >= values.len() * 9
    }

    /// The same islands under other `ids`, by their numbers. Several may share one.
    pub(crate) fn renamed(mut self, ids: std::sync::Arc<[u32]>) -> Self {
        self.ids.given_ids = Some(ids);
        self
    }

    /// The same islands, with their numbers as their ids.
    pub(crate) fn renumbered(mut self) -> Self {
        (self.ids, self.sums) = (IdTable::counted(self.count()), OnceLock::new());
        self
    }

    /// For each island of a map whose classes keep apart, the key of its value.
    pub(crate) fn class_keys(&self) -> Vec<u64> {
        if self.map.classes().is_none() {
            return (0..self.count()).map(|_| self.map.run_value(0).key()).collect();
        }
        // No runs have merged, and the islands start in the order of their numbers.
        let mut keys = Vec::with_capacity(self.count());
        for band in &self.bands {
            let runs = self.merged.of_all(band.rows.clone());
            for (run, &label) in runs.clone().zip(&self.labels[runs]) {
                if band.numbers[label as usize] as usize > keys.len() {
                    keys.push(self.map.run_value(run).key());
                }
            }
        }
        keys
    }

    /// The rows that share their [`row_labels`](Self::row_labels).
    #[inline(always)]
    pub(crate) fn strip_rows(&self) -> usize {
        self.merged.rows(0).len().max(1)
    }

    /// The id that users know an island's number by.
    #[inline(always)]
    pub(crate) fn id(&self, number: u32) -> u32 {
        self.ids.id(number)
    }

    #[inline(always)]
    pub(crate) fn row_labels(&self, row: usize) -> RowLabels<'_> {
        let (strip, band) = (self.merged.strip(row), &self.bands[row >> self.band_rows.trailing_zeros()]);
        let (starts, labels) = (self.merged.starts(strip), &self.labels[self.merged.of(strip)]);
        RowLabels { starts, labels, numbers: &band.numbers }
    }

    /// The island's number for each run of a row.
    pub(crate) fn row_numbers(&self, row: usize) -> impl Iterator<Item = u32> {
        let (runs, labels, mut started) = (self.map.runs(row), self.row_labels(row), 0);
        labels.starts.iter().enumerate().flat_map(move |(word, starts)| {
            let before = started;
            started += starts.count_ones() as usize;
            mask::ones(runs.starts(word)).map(move |bit| labels.number(before, word, bit))
        })
    }

    /// The number of the island at a land cell.
    #[inline(always)]
    pub(crate) fn number_at(&self, cell: Cell) -> u32 {
        self.row_labels(cell.row).numbers[self.labels[self.merged_run_at(cell)] as usize]
    }

    /// The number of the merged run that holds a land cell.
    #[inline(always)]
    fn merged_run_at(&self, cell: Cell) -> usize {
        let (strip, word) = (self.merged.strip(cell.row), cell.col / 64);
        let starts = self.merged.starts(strip);
        let before = self.run_index.get_or_init(|| self.merged.index())[strip * starts.len() + word];
        self.merged.of(strip).start + before as usize + mask::count_through(starts[word], cell.col % 64) - 1
    }
}

/// What says which island each land cell of a row is of.
#[derive(Clone, Copy)]
pub(crate) struct RowLabels<'a> {
    /// The columns in which merged runs start.
    pub starts: &'a [u64],
    /// For each merged run, its label.
    labels: &'a [u32],
    /// For each label, its island's number.
    numbers: &'a [u32],
}

impl RowLabels<'_> {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.labels.is_empty()
    }

    /// The number of the island of a merged run, counted from 0 in its strip.
    #[inline(always)]
    pub fn nth_number(self, run: usize) -> u32 {
        self.numbers[self.labels[run] as usize]
    }

    /// The label of the land at a `bit` of a `word`, `before` which so many merged runs have started.
    #[inline(always)]
    fn label(self, before: usize, word: usize, bit: usize) -> usize {
        self.labels[before + mask::count_through(self.starts[word], bit) - 1] as usize
    }

    /// The number of the island that has that [`label`](Self::label).
    #[inline(always)]
    pub fn number(self, before: usize, word: usize, bit: usize) -> u32 {
        self.numbers[self.label(before, word, bit)]
    }
}
