//! Connected land.
//!
//! Each band of rows labels its own runs ([`label`]). The bands' edge rows then show which labels
//! are one island ([`numbering`]). Everything else is read from the runs: the id raster
//! ([`paint`]), the measures ([`measure`]) and the polygons ([`outline`]).

pub(crate) mod contacts;
mod label;
mod ledger;
mod measure;
mod numbering;
mod outline;
mod paint;
mod roster;
mod sphere_sums;
mod tally;

use std::ops::Range;
use std::sync::OnceLock;

pub use ledger::Ledger;
pub use measure::{Island, Measures};
pub(crate) use numbering::Numbering;
pub use outline::{Outline, Outlines, Polygon};
pub(crate) use paint::paint_values;
pub use roster::Roster;

use crate::grid::{Element, mask};
use crate::map::RunValues;
use crate::{Cell, Error, Joining, Map, Result, with_numbers};

/// Which neighbours a cell touches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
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
}

/// The islands of a map. Ids run from 1 in the raster order of each island's first cell, unless
/// the map [has its own](Joining::Ids).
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
pub struct Islands {
    map: Map,
    connectivity: Connectivity,
    roster: Roster,
    /// For each run, its label within its band.
    labels: Vec<u32>,
    bands: Vec<Band>,
    /// A power of two.
    band_rows: usize,
    /// For each word of the land, the runs that start before it in its row. Built at first need.
    run_index: OnceLock<Vec<u32>>,
    sums: OnceLock<Ledger>,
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
    /// Finds the islands of `map`.
    pub fn find(map: &Map, connectivity: Connectivity) -> Result<Self> {
        label::find(map, connectivity)
    }

    /// Turns islands smaller than `area` into water, and numbers the rest anew.
    pub fn with_min_area(self, area: f64) -> Result<Self> {
        if area.is_nan() {
            return Err(Error::input("the least area must be a number, not NaN"));
        }
        self.retain(|island| island.covers(area))
    }

    /// Turns the islands that fail `keep` into water, and numbers the rest anew.
    pub fn retain(self, keep: impl FnMut(Island<'_>) -> bool) -> Result<Self> {
        let kept: Vec<bool> = self.measure()?.iter().map(keep).collect();
        if kept.iter().all(|&kept| kept) {
            return Ok(self);
        }
        let map = self.map_of(|number| kept[number as usize - 1]);
        let connectivity = self.connectivity;
        drop(self);
        Self::find(&map, connectivity)
    }

    /// The map whose only land is the island with this number.
    #[doc(hidden)]
    pub fn only(&self, island: u32) -> Map {
        self.map_of(|number| number == island)
    }

    pub(crate) fn map_of(&self, keep: impl Fn(u32) -> bool) -> Map {
        let numbers = (0..self.map.shape().rows).flat_map(|row| self.row_numbers(row));
        self.map.keep_runs(&numbers.map(keep).collect::<Vec<_>>())
    }

    /// How many islands there are.
    pub fn count(&self) -> usize {
        self.roster.count()
    }

    #[doc(hidden)]
    pub fn roster(&self) -> &Roster {
        &self.roster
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

    /// Whether the values of the land look like ids that the user forgot to declare: there are
    /// about as many as islands, and each island keeps to one.
    #[doc(hidden)]
    pub fn values_look_like_ids(&self) -> bool {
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

    /// About how much memory the islands and their map hold.
    #[doc(hidden)]
    pub fn bytes(&self) -> u64 {
        let labels: usize = self.bands.iter().map(|band| band.numbers.len()).sum();
        self.map.bytes() + 4 * (self.labels.len() + labels) as u64
    }

    /// The id that users know an island's number by.
    #[inline(always)]
    pub(crate) fn id(&self, number: u32) -> u32 {
        self.roster.id(number)
    }

    /// The labels of a row's runs, and the table from label to number.
    #[inline(always)]
    pub(crate) fn row_labels(&self, row: usize) -> (&[u32], &[u32]) {
        let labels = &self.labels[self.map.first_run(row)..self.map.first_run(row + 1)];
        (labels, &self.bands[row >> self.band_rows.trailing_zeros()].numbers)
    }

    /// The island's number for each run of a row.
    #[inline(always)]
    pub(crate) fn row_numbers(&self, row: usize) -> impl Iterator<Item = u32> {
        let (labels, numbers) = self.row_labels(row);
        labels.iter().map(move |&label| numbers[label as usize])
    }

    /// The number of the island at a land cell.
    #[inline(always)]
    pub(crate) fn number_at(&self, cell: Cell) -> u32 {
        let band = &self.bands[cell.row >> self.band_rows.trailing_zeros()];
        band.numbers[self.labels[self.run_at(cell)] as usize]
    }

    /// The number of the run that holds a land cell.
    #[inline(always)]
    fn run_at(&self, cell: Cell) -> usize {
        let (word, stride) = (cell.col / 64, self.map.land().stride());
        let before = self.run_index.get_or_init(|| self.index_runs())[cell.row * stride + word] as usize;
        let within = mask::count_through(self.map.runs(cell.row).starts(word), cell.col % 64);
        self.map.first_run(cell.row) + before + within - 1
    }

    fn index_runs(&self) -> Vec<u32> {
        let (rows, stride) = (self.map.shape().rows, self.map.land().stride());
        let mut index = vec![0; rows * stride];
        vectorized!(_ => for (row, words) in index.chunks_exact_mut(stride).enumerate() {
            let (runs, mut before) = (self.map.runs(row), 0);
            for (word, slot) in words.iter_mut().enumerate() {
                *slot = before;
                before += runs.starts(word).count_ones();
            }
        });
        index
    }
}

/// Replaces `keys` with a number for each run of `row` that is equal where the runs' values are.
/// Leaves it empty if all land joins.
pub(crate) fn class_keys(map: &Map, row: usize, keys: &mut Vec<u64>) {
    keys.clear();
    if let Some(classes) = map.classes() {
        let runs = map.first_run(row)..map.first_run(row + 1);
        with_numbers!(classes, values => keys.extend(values[runs].iter().map(|value| value.number().key())));
    }
}
