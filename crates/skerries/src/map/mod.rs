//! A map as every question sees it: land, water and nodata, packed into bits.

pub(crate) mod changes;
mod classify;
mod nodata;
mod rule;
pub(crate) mod runs;
mod value_set;

use std::sync::Arc;

pub use nodata::NodataTest;
pub use rule::{Joining, LandRule};
pub use value_set::ValueSet;

use crate::engine::memory;
use crate::grid::{Mask, Number, Numbers, RowSource, Rows, Source, mask};
use crate::{Cell, Geometry, GridView, Result, Shape, Value, Wrap, with_type};
use runs::RowRuns;

/// A grid sorted into land, water and nodata, at about one bit a cell. Clones share their bits.
///
/// ```
/// use skerries::{Cell, Grid, LandRule, Map};
///
/// let cover = Grid::from([[41, 42, 11], [90, 43, 255]]);
/// let forest = Map::with_rule(&cover, &LandRule::new().land("41..43".parse()?).nodata(255))?;
/// assert_eq!(forest.land_cells(), 3);
/// assert!(forest.is_nodata(Cell::new(1, 2)));
/// # Ok::<(), skerries::Error>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("binary image", "mask"))]
pub struct Map {
    layers: Arc<Layers>,
    geometry: Geometry,
}

#[derive(Debug)]
struct Layers {
    land: Mask,
    /// Absent when no cell is nodata.
    nodata: Option<Mask>,
    /// The first cell of each run. Present just where there are [classes](Map::classes).
    starts: Option<Arc<Mask>>,
    /// The [`changes`] of each row, and the height of the bands in whose first rows they are not known.
    /// They only save time, and may be absent.
    changes: Option<(Mask, usize)>,
    /// The number of each row's first run, and last the count of all runs.
    first_runs: Vec<usize>,
    values: RunValues,
    joining: Joining,
    /// The values that the rule names as land, and that no cell holds.
    absent: Option<ValueSet>,
}

/// The value of the first cell of each run of land.
#[derive(Clone, Debug)]
pub(crate) enum RunValues {
    /// All land has this one value. There is none if there is no land or values were not kept.
    Same(Numbers<'static>),
    Each(Numbers<'static>),
}

impl RunValues {
    pub fn numbers(&self) -> &Numbers<'static> {
        let (Self::Same(numbers) | Self::Each(numbers)) = self;
        numbers
    }

    #[inline(always)]
    fn classes(&self, joining: Joining) -> Option<&Numbers<'static>> {
        match self {
            Self::Each(values) if joining != Joining::Land => Some(values),
            _ => None,
        }
    }
}

impl Map {
    /// Reads `grid` by the default rule: see [`LandRule::new`].
    pub fn new<'a, T: Value>(grid: impl Into<GridView<'a, T>>) -> Result<Self> {
        Self::with_rule(grid, &LandRule::new())
    }

    /// Reads `grid` by `rule`.
    pub fn with_rule<'a, T: Value>(grid: impl Into<GridView<'a, T>>, rule: &LandRule) -> Result<Self> {
        Self::read(&grid.into(), rule)
    }

    /// Reads `source` by `rule`, holding only a block of its values on each thread.
    pub fn from_rows(source: &(impl RowSource + ?Sized), rule: &LandRule) -> Result<Self> {
        Self::read(&Rows(source, source.shape()), rule)
    }

    /// Streams `source` into bits.
    pub(crate) fn read(source: &dyn Source, rule: &LandRule) -> Result<Self> {
        let layers = with_type!(source.number_type(), T => classify::read::<T>(source, rule))?;
        Ok(Self { layers: Arc::new(layers), geometry: Geometry::default() })
    }

    /// Gives the cells a size, and so a unit to every length and area. Fails if a lon/lat map
    /// does not fit on the Earth.
    pub fn with_geometry(self, geometry: Geometry) -> Result<Self> {
        geometry.check_fit(self.shape())?;
        Ok(Self { geometry, ..self })
    }

    /// Whether the last column is next to the first, as where the map goes round the globe.
    pub fn wraps(&self) -> bool {
        self.wrap().contains(Wrap::COLS)
    }

    /// The axes along which the map meets itself.
    pub fn wrap(&self) -> Wrap {
        self.geometry.wrap_of(self.shape())
    }

    /// The map's size.
    pub fn shape(&self) -> Shape {
        self.layers.land.shape()
    }

    /// The size of the cells.
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// Whether `cell` is on the map and is land.
    pub fn is_land(&self, cell: Cell) -> bool {
        self.shape().contains(cell) && self.land().get(cell)
    }

    /// Whether `cell` is on the map and is neither land nor water.
    pub fn is_nodata(&self, cell: Cell) -> bool {
        self.shape().contains(cell) && self.nodata().is_some_and(|nodata| nodata.get(cell))
    }

    /// How many cells are land.
    pub fn land_cells(&self) -> u64 {
        self.land().count()
    }

    /// For each row, how many cells are not nodata.
    pub(crate) fn known_cells(&self) -> Vec<u64> {
        let nodata = |row| self.nodata().map_or(0, |nodata| mask::count(nodata.row(row)));
        (0..self.shape().rows).map(|row| (self.shape().cols - nodata(row)) as u64).collect()
    }

    pub(crate) fn land(&self) -> &Mask {
        &self.layers.land
    }

    pub(crate) fn nodata(&self) -> Option<&Mask> {
        self.layers.nodata.as_ref()
    }

    /// Which neighbouring land joins.
    pub fn joining(&self) -> Joining {
        self.layers.joining
    }

    pub(crate) fn absent_values(&self) -> Option<&ValueSet> {
        self.layers.absent.as_ref()
    }

    pub(crate) fn run_count(&self) -> u64 {
        self.first_run(self.shape().rows) as u64
    }

    /// About how much memory the map holds.
    pub(crate) fn bytes(&self) -> u64 {
        let Layers { nodata, starts, changes, first_runs, .. } = &*self.layers;
        let masks =
            1 + nodata.iter().count() + starts.iter().count() + changes.as_ref().map_or(0, |_| changes::ROWS);
        let values = self.values().numbers();
        let lists = values.len() * values.number_type().size() + size_of_val(&first_runs[..]);
        masks as u64 * Mask::bytes(self.shape()) + lists as u64
    }

    #[inline(always)]
    pub(crate) fn runs(&self, row: usize) -> RowRuns<'_> {
        RowRuns::new(self.land().row(row), self.run_starts().map(|starts| starts.row(row)))
    }

    /// How many runs lie above `row`, which may be one past the last.
    #[inline(always)]
    pub(crate) fn first_run(&self, row: usize) -> usize {
        self.layers.first_runs[row]
    }

    /// The numbers of the runs of `row` that have a cell among `cols`.
    pub(crate) fn runs_across(&self, row: usize, cols: std::ops::Range<usize>) -> std::ops::Range<usize> {
        let (first, last) = (Cell::new(row, cols.start), Cell::new(row, cols.end - 1));
        let mut runs_through = self.run_counter();
        runs_through(first) - usize::from(self.land().get(first))..runs_through(last)
    }

    /// Counts the runs that start at or before a cell. It is quickest for cells in raster order.
    pub(crate) fn run_counter(&self) -> impl FnMut(Cell) -> usize {
        // The runs before one word of one row, kept from cell to cell.
        let (mut row, mut word, mut before) = (0, 0, 0);
        move |cell| {
            if cell.row != row || cell.col / 64 < word {
                (row, word, before) = (cell.row, 0, self.first_run(cell.row));
            }
            let runs = self.runs(row);
            while word < cell.col / 64 {
                before += runs.starts(word).count_ones() as usize;
                word += 1;
            }
            before + mask::count_through(runs.starts(word), cell.col % 64)
        }
    }

    fn kept_changes(&self, row: usize) -> Option<&[u64]> {
        let (kept, _) =
            self.layers.changes.as_ref().filter(|(_, band_rows)| !row.is_multiple_of(*band_rows))?;
        let len = changes::ROWS * kept.stride();
        Some(&kept.words()[row * len..][..len])
    }

    /// The first cell of each run, if there are [classes](Self::classes).
    #[inline(always)]
    pub(crate) fn run_starts(&self) -> Option<&Arc<Mask>> {
        self.layers.starts.as_ref()
    }

    /// The run starts that the land alone does not show, where one class meets another.
    pub(crate) fn breaks(&self) -> Option<Mask> {
        let mut breaks = Mask::clone(self.run_starts()?);
        for row in 0..self.shape().rows {
            for (word, breaks) in breaks.row_mut(row).iter_mut().enumerate() {
                *breaks &= mask::left_neighbours(self.land().row(row), word);
            }
        }
        Some(breaks)
    }

    pub(crate) fn shares_bits_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.layers, &other.layers)
    }

    pub(crate) fn values(&self) -> &RunValues {
        &self.layers.values
    }

    /// The value of each run, if runs with different values must be kept apart.
    #[inline(always)]
    pub(crate) fn classes(&self) -> Option<&Numbers<'static>> {
        self.values().classes(self.joining())
    }

    pub(crate) fn run_value(&self, run: usize) -> Number {
        match self.values() {
            RunValues::Same(value) if value.is_empty() => Number::Whole(1),
            RunValues::Same(value) => value.get(0),
            RunValues::Each(values) => values.get(run),
        }
    }

    /// Whether the land of some `planes` has more than one value.
    pub(crate) fn are_mixed(planes: &[Self]) -> bool {
        let with_land = planes.iter().filter(|plane| plane.run_count() > 0);
        let mut keys = with_land.flat_map(|plane| {
            let values = plane.values().numbers();
            (0..values.len()).map(|run| values.get(run).key())
        });
        keys.next().is_some_and(|first| keys.any(|key| key != first))
    }

    /// Whether the first cell of `left_row` joins the last cell of `right_row`, round the back.
    pub(crate) fn joins_round(&self, left_row: usize, right_row: usize) -> bool {
        let is_alike = |classes: &Numbers| {
            classes.get(self.first_run(left_row)).key()
                == classes.get(self.first_run(right_row + 1) - 1).key()
        };
        self.wraps()
            && self.is_land(Cell::new(left_row, 0))
            && self.is_land(Cell::new(right_row, self.shape().cols - 1))
            && self.classes().is_none_or(is_alike)
    }

    /// The value of the run that holds a land `cell`.
    pub(crate) fn value_at(&self, cell: Cell) -> Number {
        self.run_value(self.run_counter()(cell) - 1)
    }

    /// The map whose land is this one's water.
    pub fn water(&self) -> Result<Self> {
        memory::afford("finding the water", self.bytes(), self.bytes())?;
        Ok(Self::of_masks(self.land().neither(self.nodata())?, self.nodata().cloned(), self.geometry))
    }

    /// A map whose land has no values.
    pub(crate) fn of_masks(land: Mask, nodata: Option<Mask>, geometry: Geometry) -> Self {
        Self::from_layers(
            land,
            nodata,
            None,
            RunValues::Same(Vec::<u8>::new().into()),
            Joining::Land,
            geometry,
        )
    }

    /// The land of the runs that `kept` marks.
    pub(crate) fn land_of_runs(&self, kept: &[bool]) -> Mask {
        let (mut land, mut spans) = (self.land().clone(), runs::Spans::default());
        for row in 0..self.shape().rows {
            spans.read(self.runs(row));
            for (cols, _) in spans.iter().zip(&kept[self.first_run(row)..]).filter(|(_, kept)| !**kept) {
                mask::fill(land.row_mut(row), cols, false);
            }
        }
        land
    }

    /// The map in which the other runs have become water.
    pub(crate) fn keep_runs(&self, kept: &[bool]) -> Self {
        let values = match self.values() {
            RunValues::Each(values) => RunValues::Each(values.pick((0..kept.len()).filter(|&run| kept[run]))),
            same => same.clone(),
        };
        let (nodata, breaks) = (self.nodata().cloned(), self.layers.starts.as_deref().cloned());
        Self::from_layers(self.land_of_runs(kept), nodata, breaks, values, self.joining(), self.geometry)
    }

    /// Where classes keep apart, a run also starts at any land in `breaks`. Its other bits are ignored.
    pub(crate) fn from_layers(
        land: Mask,
        nodata: Option<Mask>,
        breaks: Option<Mask>,
        values: RunValues,
        joining: Joining,
        geometry: Geometry,
    ) -> Self {
        let starts = values.classes(joining).map(|_| {
            let mut starts = breaks.unwrap_or_else(|| land.cleared());
            (0..land.shape().rows).for_each(|row| runs::breaks_to_starts(land.row(row), starts.row_mut(row)));
            Arc::new(starts)
        });
        let runs = |row| RowRuns::new(land.row(row), starts.as_ref().map(|starts| starts.row(row)));
        let first_runs = running_totals((0..land.shape().rows).map(|row| runs(row).count()));
        let layers =
            Layers { land, nodata, starts, first_runs, values, joining, absent: None, changes: None };
        Self { layers: Arc::new(layers), geometry }
    }
}

/// 0, then the sum after each count.
pub(crate) fn running_totals(counts: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let (counts, mut total) = (counts.into_iter(), 0);
    let mut totals = Vec::with_capacity(counts.size_hint().0 + 1);
    totals.push(0);
    // On nested iterators, `for_each` is much quicker than a loop.
    counts.for_each(|count| {
        total += count;
        totals.push(total);
    });
    totals
}
