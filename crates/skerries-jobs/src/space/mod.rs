//! What the questions need of a grid, so that each is written once for a [`map`] and for a [`volume`].

mod map;
mod volume;

use std::fmt::Display;
use std::ops::Range;

use skerries::internal::methods::MapExt;
use skerries::internal::{Border, Choice, IdTable, Number, Numbers, Planes, Scan, Scanned, Source, Target};
use skerries::volume::Voxel;
use skerries::{
    Cell, Corridor, DistanceSummary, Error, Farthest, Form, Gap, Intensity, LandRule, Map, Metric, Result,
    Route, Side, Stretch,
};
use skerries_draw::Spot;
use skerries_io::internal::{Raster, Table};

use crate::MapInfo;
use crate::input::costs::{CellCosts, Stepping};
use crate::input::slopes::Slopes;
use crate::questions::bridges::Link;

/// A grid that has been sorted into land and water. Most methods just call their namesakes in the library.
pub(crate) trait Space: Planes + Send + Sync + 'static {
    type Cell: Position;
    type Islands: Send + Sync;
    type Measures<'a>: Measures;
    /// What measures are read from, where there are no islands in memory.
    type Stats: Send + Sync;
    type Bridge: Link<Cell = Self::Cell>;
    type Costs: Clone + Send + Sync;
    type Place;
    type Router: Send + Sync;
    type Trip: Send;
    type Field: Field<Self::Cell>;

    const CONNECTIVITY: Counts;
    const MOVES: Counts;
    const SIZE: SizeKeys;

    fn read(source: &dyn Source, rule: &LandRule, info: &MapInfo) -> Result<Self>;
    /// For what only maps have, such as shapes.
    fn flat(&self) -> Option<&Map>;
    fn water(&self) -> Result<Self>;
    fn buffer(&self, length: f64, metric: Metric) -> Result<Self>;
    /// Water joins by its sides.
    fn fill_holes(&self, metric: Metric) -> Result<Self>;
    fn border(info: &MapInfo) -> Border;

    fn islands(&self, connectivity: u32) -> Result<Self::Islands>;
    fn split(islands: &Self::Islands, length: f64, metric: Metric) -> Result<Self::Islands>;
    fn renumbered(islands: Self::Islands) -> Result<Self::Islands>;
    fn keep(islands: Self::Islands, kept: &[bool]) -> Result<Self::Islands>;
    fn land_of(islands: &Self::Islands) -> &Self;
    fn flat_islands(islands: &Self::Islands) -> Option<&skerries::Islands>;
    /// The grid whose only land is the island with this id.
    fn only(islands: &Self::Islands, id: u32) -> Result<Self>;
    fn id_table(islands: &Self::Islands) -> &IdTable;
    fn id_at(islands: &Self::Islands, cell: Self::Cell) -> Option<u32>;
    fn measure(islands: &Self::Islands) -> Result<Self::Measures<'_>>;
    fn intensities(islands: &Self::Islands, values: &dyn Source) -> Result<Vec<Intensity>>;
    fn forms(islands: &Self::Islands) -> Result<Vec<Form>>;
    fn paint(islands: &Self::Islands, ids: Target<u32>) -> Result<()>;

    fn scan(
        &self,
        metric: Metric,
        max: f64,
        side: Side,
        scan: Scan<Self::Islands>,
    ) -> Result<Scanned<Self::Cell>>;

    fn bridges(
        islands: &Self::Islands,
        metric: Metric,
        gap: Gap,
        choice: Choice,
    ) -> Result<Vec<Self::Bridge>>;
    fn corridors(
        islands: &Self::Islands,
        costs: Self::Costs,
        stepping: (Metric, Stepping),
        choice: Choice,
    ) -> Result<Vec<Corridor<Self::Cell>>>;

    /// The raster of what a detour by way of each cell adds to some `corridors`.
    fn mosaic(
        islands: &Self::Islands,
        costs: Self::Costs,
        stepping: (Metric, Stepping),
        corridors: &[Corridor<Self::Cell>],
        max: f64,
    ) -> Result<Vec<f32>>;

    /// Fails at once if there could never be room for travel on a `raster`.
    fn expect_travel(raster: &Raster, has_costs: bool, nearest: bool) -> Result<()>;
    fn costs(raster: &Raster, table: Option<&[(Number, f64)]>) -> Result<Self::Costs>;
    fn flat_costs(costs: &Self::Costs) -> Option<&skerries::Costs>;
    fn place(site: &Site<Self>) -> Self::Place;
    fn router(&self, plan: Plan<Self>) -> Result<Self::Router>;
    fn flat_router(router: &Self::Router) -> Option<&skerries::Router>;
    /// Refuses a blocked cell. Messages call it by its `role`.
    fn check(router: &Self::Router, place: &Self::Place, role: &str) -> Result<()>;
    fn trip(router: &Self::Router, starts: Vec<Self::Place>, goal: Option<Self::Place>)
    -> Result<Self::Trip>;
    fn straight(router: &Self::Router, one: Voxel, other: Voxel) -> f64;
    fn route(trip: &Self::Trip) -> Result<Option<Route<Self::Cell>>>;
    /// What is to `keep` of each trip's route. A trip has the positions of its ends among the `places`.
    fn each_route<T: Send>(
        router: &Self::Router,
        places: &[Self::Place],
        trips: &[[u32; 2]],
        keep: &(dyn Fn(Route<Self::Cell>) -> T + Sync),
    ) -> Result<Vec<Option<T>>>;
    fn field(trip: &Self::Trip, name: Option<Naming<Self::Cell>>) -> Result<Self::Field>;

    // From what each band of a cluster sends.
    fn merge_stats(summaries: &[&[u8]], info: &MapInfo) -> Result<Self::Stats>;
    fn measures_of(stats: &Self::Stats) -> Self::Measures<'_>;
    fn merge_totals(summaries: &[&[u8]], info: &MapInfo) -> Result<Option<DistanceSummary<Self::Cell>>>;
    fn merge_stretches(summaries: &[&[u8]], info: &MapInfo) -> Result<Vec<Stretch<Self::Cell>>>;
    fn merge_bridges(
        shores: &[&[u8]],
        info: &MapInfo,
        rules: (Metric, Gap, Choice),
    ) -> Result<Vec<Self::Bridge>>;
}

/// Names a start, from its place in the list and one of its cells.
pub(crate) type Naming<'a, C> = &'a dyn Fn(usize, C) -> u32;

/// A cell of a map or of a volume.
pub(crate) trait Position: Copy + Ord + Into<Voxel> + Display + Send + Sync + 'static {
    fn of(voxel: Voxel) -> Self;

    fn centre(self) -> Spot {
        <[usize; 3]>::from(self.into()).map(|at| at as f64)
    }
}

impl Position for Cell {
    fn of(voxel: Voxel) -> Self {
        voxel.cell()
    }
}

impl Position for Voxel {
    fn of(voxel: Voxel) -> Self {
        voxel
    }
}

/// The measures of the islands, each by its index in the order of ids.
pub(crate) trait Measures: Copy + Sync {
    fn count(self) -> usize;
    fn id(self, index: usize) -> u32;
    fn cells(self, index: usize) -> u64;
    /// Its area or volume.
    fn size(self, index: usize) -> f64;
    /// The first and the last cell of its box.
    fn bounds(self, index: usize) -> (Voxel, Voxel);
    fn centroid(self, index: usize) -> Spot;
    fn first_cell(self, index: usize) -> Voxel;
    fn values(self, indices: Range<usize>) -> Numbers<'static>;
    /// The rows of the table of islands, which have these `values`.
    fn table(self, info: &MapInfo, indices: Range<usize>, values: Numbers<'static>) -> Result<Table>;

    fn total_size(self) -> f64 {
        (0..self.count()).fold(0.0, |sum, index| sum + self.size(index))
    }

    /// The first of the greatest size.
    fn largest(self) -> Option<usize> {
        (0..self.count())
            .reduce(|largest, index| if self.size(index) > self.size(largest) { index } else { largest })
    }
}

/// The least cost of every cell. Rows are counted with the planes one below another.
pub(crate) trait Field<C>: Send + Sync {
    fn reached(&self) -> u64;
    fn farthest(&self) -> Option<Farthest<C>>;
    fn paint(&self, rows: Range<usize>, values: &mut [f32]);
    fn nearest(&self) -> &[u32];
}

/// Where travel starts or ends.
pub(crate) enum Site<S: Space> {
    Cell(S::Cell),
    Cells(Vec<S::Cell>),
    LandOf(S),
}

impl<S: Space> Site<S> {
    /// In raster order.
    pub fn cells(&self) -> Box<dyn Iterator<Item = S::Cell> + '_> {
        match self {
            Self::Cell(cell) => Box::new([*cell].into_iter()),
            Self::Cells(cells) => Box::new(cells.iter().copied()),
            Self::LandOf(region) => Box::new(region.planes().iter().enumerate().flat_map(|(plane, map)| {
                map.land().cells().map(move |cell| Position::of(Voxel::new(plane, cell.row, cell.col)))
            })),
        }
    }

    /// `cell` must be on the grid.
    pub fn contains(&self, cell: S::Cell) -> bool {
        match self {
            Self::Cell(own) => *own == cell,
            Self::Cells(cells) => cells.binary_search(&cell).is_ok(),
            Self::LandOf(region) => region.planes()[cell.into().plane].is_land(cell.into().cell()),
        }
    }

    pub fn point(&self) -> Option<S::Cell> {
        if let Self::Cell(cell) = self { Some(*cell) } else { None }
    }
}

/// The rules of travel, with its options settled.
pub(crate) struct Plan<S: Space> {
    pub metric: Metric,
    pub stepping: Stepping,
    pub land_blocks: bool,
    pub max: f64,
    pub clearance: f64,
    /// The places whose cells are open whatever else holds.
    pub regions: Vec<S::Place>,
    pub costs: Option<CellCosts<S>>,
    pub slopes: Option<Slopes>,
}

/// What results call an area or a volume.
pub(crate) struct SizeKeys {
    pub island: &'static str,
    pub land: &'static str,
    /// That of the least island that is kept.
    pub least: &'static str,
}

/// The counts of neighbours that an option may have.
pub(crate) struct Counts {
    pub usual: u32,
    pub all: &'static [u32],
    /// All of them, and where, in words.
    pub words: &'static str,
}

impl Counts {
    /// The count in force, where the `option` may have been `given`.
    pub fn settle(&self, option: &'static str, given: Option<u32>) -> Result<u32> {
        match given.unwrap_or(self.usual) {
            count if self.all.contains(&count) => Ok(count),
            count => Err(Error::input(format!("the {option} must be {}, not {count}", self.words))
                .cure("check ")
                .setting(option)),
        }
    }
}
