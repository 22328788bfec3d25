//! Many routes: between pairs of places, or as a list has them.

use std::sync::OnceLock;

use skerries::internal::methods::MapExt;
use skerries::internal::{cached, memory};
use skerries::volume::Voxel;
use skerries::{Result, Route};
use skerries_draw::{Backdrop, Mark, Scene, Spot, Swatch, View};
use skerries_io::internal::{Column, Table, Texts};

use super::setting::{Setting, course};
use super::stops::Stops;
use crate::answer::columns::{Columns, first_row};
use crate::answer::scenes::{counted, price};
use crate::space::Space;
use crate::{Answer, Features, Figure, MapInfo, Parts, RasterKind, Shapes, Wants};

/// More marks than this would hide the routes.
const MOST_MARKS: usize = 500;

pub(super) struct Trips<S: Space> {
    setting: Setting<S>,
    router: S::Router,
    starts: Stops<S>,
    /// There are none if the trips run among the starts.
    goals: Option<Stops<S>>,
    /// Each by the positions of its start and its goal.
    trips: Vec<[u32; 2]>,
    is_listed: bool,
    outcomes: OnceLock<Vec<Option<Outcome<S::Cell>>>>,
    /// Only shapes, rasters and pictures need them.
    routes: OnceLock<Vec<Option<Route<S::Cell>>>>,
}

/// What the table needs of a route.
#[derive(Clone, Copy)]
struct Outcome<C> {
    cost: f64,
    length: f64,
    ends: [C; 2],
}

impl<C: Copy> Outcome<C> {
    fn of(route: &Route<C>) -> Self {
        Self {
            cost: route.cost(),
            length: route.length(),
            ends: [route.path()[0], route.path()[route.path().len() - 1]],
        }
    }
}

/// What is to `keep` of the route of each of some `trips`, from one of the `starts` to one of the `goals`.
pub(super) fn each_route<S: Space, T: Send>(
    router: &S::Router,
    [starts, goals]: [&Stops<S>; 2],
    trips: &[[u32; 2]],
    keep: &(dyn Fn(Route<S::Cell>) -> T + Sync),
) -> Result<Vec<Option<T>>> {
    let places = Vec::from_iter(starts.places().into_iter().chain(goals.places()));
    let trips = memory::collect(trips.iter().map(|&[start, goal]| [start, starts.all.len() as u32 + goal]))?;
    S::each_route(router, &places, &trips, keep)
}

impl<S: Space> Trips<S> {
    /// Those that are `listed`, or else all pairs.
    pub fn new(
        setting: Setting<S>,
        router: S::Router,
        starts: Stops<S>,
        goals: Stops<S>,
        listed: Option<Vec<[u32; 2]>>,
    ) -> Result<Self> {
        let (goals, is_listed) = (Some(goals).filter(|goals| !goals.all.is_empty()), listed.is_some());
        let [rows, cols] = [&starts, goals.as_ref().unwrap_or(&starts)].map(|stops| stops.all.len() as u32);
        let is_trip = |&[start, goal]: &[u32; 2]| {
            goals.is_some() || start < goal || start > goal && setting.slopes.elevation.is_some()
        };
        let trips = match listed {
            Some(trips) => trips,
            None => {
                memory::afford(
                    "the trips",
                    0,
                    u64::from(rows) * u64::from(cols) * size_of::<Option<Outcome<Voxel>>>() as u64,
                )?;
                (0..rows).flat_map(|start| (0..cols).map(move |goal| [start, goal])).filter(is_trip).collect()
            }
        };
        if trips.is_empty() {
            let error =
                setting.land.info.error("one place makes no pair").cure("give more with ").setting("start");
            return Err(error.cure(" or ").setting("to"));
        }
        Ok(Self {
            setting,
            router,
            starts,
            goals,
            trips,
            is_listed,
            outcomes: OnceLock::new(),
            routes: OnceLock::new(),
        })
    }

    fn ends(&self) -> [&Stops<S>; 2] {
        [&self.starts, self.goals.as_ref().unwrap_or(&self.starts)]
    }

    fn find<T: Send>(&self, keep: &(dyn Fn(Route<S::Cell>) -> T + Sync)) -> Result<Vec<Option<T>>> {
        each_route(&self.router, self.ends(), &self.trips, keep).map_err(|error| self.info().blame(error))
    }

    fn routes(&self) -> Result<&[Option<Route<S::Cell>>]> {
        cached(&self.routes, || self.find(&|route| route)).map(Vec::as_slice)
    }

    fn outcomes(&self) -> Result<&[Option<Outcome<S::Cell>>]> {
        let find = || match self.routes.get() {
            Some(routes) => memory::collect(routes.iter().map(|route| route.as_ref().map(Outcome::of))),
            None => self.find(&|route| Outcome::of(&route)),
        };
        cached(&self.outcomes, find).map(Vec::as_slice)
    }

    /// Each trip that has a route, with its cost.
    fn costs(&self) -> Result<impl Iterator<Item = (usize, f64)> + Clone> {
        Ok(self
            .outcomes()?
            .iter()
            .enumerate()
            .filter_map(|(trip, outcome)| Some((trip, outcome.as_ref()?.cost))))
    }

    fn dearest(&self) -> Result<Option<(usize, f64)>> {
        Ok(self.costs()?.min_by(|one, other| other.1.total_cmp(&one.1)))
    }

    /// The length of the straight line between the ends of a trip's route or, if it has none, between its points.
    fn straight(&self, trip: usize, outcome: Option<Outcome<S::Cell>>) -> Option<f64> {
        let point = |end: usize| self.ends()[end].all[self.trips[trip][end] as usize].site.point();
        let [one, other]: [Voxel; 2] =
            outcome.map(|own| own.ends).or_else(|| Some([point(0)?, point(1)?]))?.map(Into::into);
        Some(S::straight(&self.router, one, other))
    }

    fn rows(&self, trips: &[usize]) -> Result<Table> {
        let outcomes = self.outcomes()?;
        let names = |end: usize| {
            Texts::from_iter(trips.iter().map(|&trip| self.ends()[end].name(self.trips[trip][end] as usize)))
        };
        let numbers = |row: usize| {
            let outcome = outcomes[trips[row]];
            let [cost, length] = outcome.map_or([f64::INFINITY; 2], |own| [own.cost, own.length]);
            [cost, length, self.straight(trips[row], outcome).unwrap_or(f64::NAN)]
        };
        let columns =
            Columns::new(self.info(), trips.len())?.with_texts("from", names(0)).with_texts("to", names(1));
        columns.add_together(["cost", "length", "straight"], numbers)?.finish()
    }

    /// A row for each start, and a column for each goal.
    fn matrix(&self) -> Result<Table> {
        if self.is_listed {
            return Err(self.info().error("listed trips make no matrix").cure("give ").setting("pairs"));
        }
        let [starts, goals] = self.ends();
        let mut columns = vec![vec![0.0; starts.all.len()]; goals.all.len()];
        let is_mirrored = self.goals.is_none() && self.setting.slopes.elevation.is_none();
        for (trip, outcome) in self.trips.iter().zip(self.outcomes()?) {
            let [start, goal] = trip.map(|end| end as usize);
            columns[goal][start] = outcome.map_or(f64::INFINITY, |own| own.cost);
            if is_mirrored {
                columns[start][goal] = columns[goal][start];
            }
        }
        let names = Column::Texts((0..starts.all.len()).map(|start| starts.name(start)).collect());
        let table = Table { columns: vec![("from".into(), names)] };
        Ok(columns
            .into_iter()
            .enumerate()
            .fold(table, |table, (goal, costs)| table.with(goals.name(goal), costs)))
    }
}

impl<S: Space> Answer for Trips<S> {
    fn info(&self) -> &MapInfo {
        &self.setting.land.info
    }

    fn figures(&self) -> Vec<Figure<'_>> {
        let mut figures = self.setting.figures();
        figures.extend([
            Figure::known("trips", self.trips.len()),
            Figure::lazy("routes", || Ok(self.costs()?.count())),
            Figure::lazy("mean", || {
                let (sum, count) =
                    self.costs()?.fold((0.0, 0.0), |(sum, count), trip| (sum + trip.1, count + 1.0));
                Ok((count > 0.0).then(|| sum / count))
            }),
            Figure::lazy("longest", || {
                self.dearest()?.map(|trip| Ok(first_row(&self.rows(&[trip.0])?))).transpose()
            }),
        ]);
        figures
    }

    fn tables(&self) -> &'static [&'static str] {
        &["trips", "matrix"]
    }

    fn table(&self, name: &str) -> Result<Table> {
        if name == "matrix" { self.matrix() } else { self.rows(&memory::collect(0..self.trips.len())?) }
    }

    fn features(&self) -> Result<Option<Features<'_>>> {
        let line = |route| course(route).into_iter().map(|[_, row, col]| (row, col)).collect();
        let shapes = Shapes::Lines(self.routes()?.iter().flatten().map(line).collect());
        Ok(Some(Features { table: self.rows(&Vec::from_iter(self.costs()?.map(|trip| trip.0)))?, shapes }))
    }

    fn foresee(&self, parts: Parts) -> Result<()> {
        // Then one search serves the table too.
        if parts.shapes || parts.raster { self.routes().map(drop) } else { Ok(()) }
    }

    fn scene(&self, view: &View, _: Vec<f64>) -> Result<Scene> {
        let Setting { land, land_blocks, stepping, .. } = &self.setting;
        let obstacles = view.touched_by(land.map()?.planes(), |plane| land_blocks.then_some(plane.land()))?;
        let open = if *land_blocks { Backdrop::Water } else { Backdrop::Other };
        let swatches = obstacles
            .into_iter()
            .map(|is_wall| Swatch::Backdrop(if is_wall { Backdrop::Blocked } else { open }));
        let (routes, missing) = (self.routes()?.iter().flatten(), self.trips.len() - self.costs()?.count());
        let caption = self
            .dearest()?
            .map(|(_, cost)| format!("The longest: {}", price(cost, stepping.pricing, self.info())));
        let missing =
            (missing > 0).then(|| format!("There is no route for {}", counted(missing as f64, "trip")));
        let title = counted(routes.clone().count() as f64, "route");
        let mut scene = view.scene(
            swatches.collect(),
            title,
            Vec::from_iter(caption.into_iter().chain(missing)).join(". "),
        );
        self.setting.draw(view, &mut scene, self.setting.ground(&self.router).as_ref(), routes);
        let kinds = match &self.goals {
            Some(goals) => {
                vec![(&self.starts, Mark::Start, Backdrop::Start), (goals, Mark::Goal, Backdrop::Goal)]
            }
            None => vec![(&self.starts, Mark::Site, Backdrop::Site)],
        };
        for (stops, mark, backdrop) in kinds.into_iter().filter(|kind| kind.0.all.len() <= MOST_MARKS) {
            stops.fill(view, &mut scene, backdrop);
            stops.mark(mark, view, &mut scene);
        }
        Ok(scene)
    }

    fn labels(&self) -> Result<Vec<(String, Spot)>> {
        Ok([&self.starts]
            .into_iter()
            .chain(&self.goals)
            .flat_map(|stops| stops.labels(self.info()))
            .take(MOST_MARKS)
            .collect())
    }

    fn rasters(&self) -> &'static [&'static str] {
        &["routes"]
    }

    fn raster_kind(&self, _: &str) -> Result<RasterKind<'_>> {
        Ok(RasterKind::Marks(self.setting.land.nodata()?))
    }

    fn produce(&self, mut wants: Wants) -> Result<()> {
        let Some(destination) = wants.take("routes") else { return Ok(()) };
        let cells = |route: &Option<Route<S::Cell>>| {
            route.iter().flat_map(Route::path).map(|&cell| cell.into()).collect()
        };
        destination.mark(self.info(), &mut self.routes()?.iter().map(cells))
    }
}
