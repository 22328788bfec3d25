//! How far, or how costly, round obstacles?

use std::sync::{Mutex, OnceLock, PoisonError};

use skerries::internal::cached;
use skerries::internal::methods::MapExt;
use skerries::volume::{Volume, Voxel};
use skerries::{Error, Map, Result, Route};
use skerries_draw::{Backdrop, Mark, Scene, Stroke, Swatch, View};
use skerries_io::internal::Table;

use super::distance::farthest_columns;
use crate::answer::columns::{CELL, Columns, centre, first_row};
use crate::answer::scenes::{counted, length, scale_lengths, swatch};
use crate::answer::seams;
use crate::input::Opened;
use crate::input::costs::{CostInputs, Stepping};
use crate::input::land::{Land, Need};
use crate::request::{CostOptions, Length, MapOptions, Place, yes_or_no};
use crate::space::{Field, Plan, Position, Space};
use crate::{Answer, Features, Figure, Inputs, MapInfo, RasterKind, Shapes, Wants};

/// The options of `travel`.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Options {
    /// Where to start: ROW,COL, PLANE,ROW,COL, xy:X,Y, lonlat:LON,LAT, id:N, value:VALUES or land; may be repeated
    #[arg(long = "from", alias = "start", value_name = "PLACE", required = true, allow_hyphen_values = true)]
    pub(crate) start: Vec<Place>,
    /// Where the route leads
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    pub(crate) to: Option<Place>,
    /// Cells that cost more are out of reach: 30 or, without costs, 500m or 1km
    #[arg(long, value_name = "COST", allow_hyphen_values = true)]
    pub(crate) max: Option<Length>,
    /// Keep this far from land, other than that of the start and the goal, centre to centre: 3, 0.4m, 1km
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    pub(crate) clearance: Option<Length>,
    /// With costs, whether the map's land and nodata are walls (yes), or the costs alone decide (no)
    #[arg(long, value_name = "yes|no", value_parser = yes_or_no)]
    pub(crate) land_blocks: Option<bool>,
    #[command(flatten)]
    pub(crate) costs: CostOptions,
    #[command(flatten)]
    pub(crate) map: MapOptions,
}

impl Options {
    /// Whether a route is asked for, and not just the costs.
    pub fn has_goal(&self) -> bool {
        self.to.is_some()
    }
}

pub(super) fn ask(options: &Options, mut inputs: Inputs, nearest: bool) -> Result<Box<dyn Answer>> {
    let costs = CostInputs::open(&options.costs, &options.map, &mut inputs)?;
    let opened = inputs.open(&options.map)?;
    if opened.is_volume() {
        answer::<Volume>(options, opened, costs, nearest)
    } else {
        answer::<Map>(options, opened, costs, nearest)
    }
}

fn answer<S: Space>(
    options: &Options,
    opened: Opened,
    costs: CostInputs,
    nearest: bool,
) -> Result<Box<dyn Answer>> {
    S::expect_travel(&opened.raster, costs.has_costs, nearest)
        .map_err(|error| error.within(&opened.raster.name))?;
    let need = if costs.has_costs { Need::Places } else { Need::Land };
    let (mut land, raster) = Land::<S>::read(opened, &options.map, costs.overlay.as_ref(), need)?;
    land.info.require_lengths()?;
    let (stepping, land_blocks) =
        (costs.stepping::<S>(&land.info)?, land_blocks(&land, raster.format, options, &costs)?);
    let names_land = |place: &Place| matches!(place, Place::Island(_) | Place::Land);
    let uses_land =
        land_blocks || options.clearance.is_some() || options.start.iter().chain(&options.to).any(names_land);
    if let Some(option) = land.cleaning.given().next().filter(|_| !uses_land) {
        let warning = Error::input("the costs alone decide, so cleaning the land changes nothing");
        land.info.warn(
            warning.cure("leave out ").setting(option).cure(", or add ").setting_to("land_blocks", "yes"),
        );
    }
    let max = options.max.map(|max| stepping.limit(max, &land.info, "max")).transpose()?;
    let clearance = options.clearance.map(|length| length.resolve(&land.info, "clearance")).transpose()?;
    let (mut starts, mut has_start) = (Vec::new(), false);
    for (position, start) in (1..).zip(&options.start) {
        let (site, has_cells) = land.site(start, &raster)?;
        if !has_cells && options.start.len() > 1 {
            let warning = Error::input("no cell is at a place").cure("check ").setting("start");
            land.info.warn(warning.cure(format!(" number {position}")));
        }
        starts.push(site);
        has_start |= has_cells;
    }
    let start_cells = options.start.iter().map(|start| start.cell(&land.info)).collect::<Result<_>>()?;
    let (goal, has_goal) = options.to.as_ref().map(|goal| land.site(goal, &raster)).transpose()?.unzip();
    let plan = Plan {
        metric: land.metric,
        stepping,
        land_blocks,
        max: max.unwrap_or(f64::INFINITY),
        clearance: clearance.unwrap_or(0.0),
        starts,
        goal,
        costs: costs.read::<S>(raster, &mut land.info)?,
    };
    let trip = Mutex::new(Some(land.map()?.plan(plan).map_err(|error| land.info.blame(error))?));
    let naming = nearest.then_some(if matches!(options.start[..], [Place::Land]) {
        Naming::Island
    } else {
        Naming::Position
    });
    let (field, route) = (OnceLock::new(), OnceLock::new());
    Ok(Box::new(Journey {
        land,
        stepping,
        land_blocks,
        max,
        clearance,
        has_start,
        start_cells,
        has_goal,
        naming,
        trip,
        field,
        route,
    }))
}

/// Whether land is a wall. Beside costs it may be habitat instead, and only some questions show which.
fn land_blocks<S: Space>(
    land: &Land<S>,
    format: &str,
    options: &Options,
    costs: &CostInputs,
) -> Result<bool> {
    match (options.land_blocks, costs.has_costs) {
        (Some(false), false) => {
            let error = Error::input("without costs, land always blocks").cure("give ").setting("cost");
            return Err(error.cure(", or leave out ").setting("land_blocks"));
        }
        (Some(given), _) => return Ok(given),
        (None, has_costs) if !has_costs || ["ROS", "Moving AI"].contains(&format) => return Ok(true),
        _ => {}
    }
    let names_land = |place: &Place| matches!(place, Place::Island(_) | Place::Values(_) | Place::Land);
    let water = land.census()?.water;
    if water == land.info.extent().cells() as u64
        || options.start.iter().chain(&options.to).any(names_land)
        || land.options.land.is_none() && (water == 0 || costs.is_of_map)
    {
        return Ok(false);
    }
    let error = land.info.error("beside costs, the map's land and nodata may or may not be walls");
    let error = error.cure("say that they are with ").setting_to("land_blocks", "yes");
    Err(error.cure(", or let the costs alone decide with ").setting_to("land_blocks", "no"))
}

/// What the raster of the cheapest starts calls each.
#[derive(Clone, Copy, PartialEq)]
enum Naming {
    Position,
    /// The one start is all the land, so its islands are told apart.
    Island,
}

struct Journey<S: Space> {
    land: Land<S>,
    stepping: Stepping,
    land_blocks: bool,
    max: Option<f64>,
    clearance: Option<f64>,
    has_start: bool,
    /// The starts, if each is one cell.
    start_cells: Option<Vec<S::Cell>>,
    /// If a goal was given, whether it has any cells.
    has_goal: Option<bool>,
    naming: Option<Naming>,
    /// Dropped once nothing more can be asked of it, to make room for the raster.
    trip: Mutex<Option<S::Trip>>,
    field: OnceLock<S::Field>,
    route: OnceLock<Option<Route<S::Cell>>>,
}

impl<S: Space> Journey<S> {
    fn search<'a, T>(
        &self,
        slot: &'a OnceLock<T>,
        search: impl FnOnce(&S::Trip) -> Result<T>,
    ) -> Result<&'a T> {
        let mut trip = self.trip.lock().unwrap_or_else(PoisonError::into_inner);
        let found = cached(slot, || search(trip.as_ref().expect("the trip is kept until all is found")));
        trip.take_if(|_| {
            self.field.get().is_some() && (self.has_goal.is_none() || self.route.get().is_some())
        });
        found.map_err(|error| self.info().blame(error))
    }

    fn field(&self) -> Result<&S::Field> {
        let islands = (self.naming == Some(Naming::Island)).then(|| self.land.islands()).transpose()?;
        let name = |start: usize, cell: S::Cell| {
            islands.and_then(|islands| S::id_at(islands, cell)).unwrap_or(start as u32 + 1)
        };
        self.search(&self.field, |trip| S::field(trip, self.naming.map(|_| &name as _)))
    }

    fn route(&self) -> Result<Option<&Route<S::Cell>>> {
        Ok(if self.has_goal.is_some() { self.search(&self.route, S::route)?.as_ref() } else { None })
    }
}

impl<S: Space> Answer for Journey<S> {
    fn info(&self) -> &MapInfo {
        &self.land.info
    }

    fn figures(&self) -> Vec<Figure<'_>> {
        let mut figures = self.land.rules_and(self.stepping.figures());
        figures.push(Figure::known("land_blocks", self.land_blocks));
        figures.extend([Figure::known("max", self.max), Figure::known("clearance", self.clearance)]);
        if self.has_goal.is_some() {
            figures.extend([
                Figure::lazy("cost", || Ok(self.route()?.map(Route::cost))),
                Figure::lazy("length", || Ok(self.route()?.map(Route::length))),
                Figure::lazy("steps", || Ok(self.route()?.map(|route| route.path().len() - 1))),
            ]);
        } else {
            let row = |farthest| Ok(first_row(&farthest_columns(self.info(), 1, |_| farthest)?.finish()?));
            figures.extend([
                Figure::lazy("reached", || Ok(self.field()?.reached())),
                Figure::lazy("farthest", move || self.field()?.farthest().map(row).transpose()),
            ]);
        }
        figures
    }

    fn tables(&self) -> &'static [&'static str] {
        &["route"]
    }

    fn table(&self, _: &str) -> Result<Table> {
        let (cells, costs) = self.route()?.map(|route| (route.path(), route.costs())).unwrap_or_default();
        let columns = Columns::new(self.info(), cells.len())?.place(CELL, |index| cells[index])?;
        columns.add("cost", |index| costs[index])?.finish()
    }

    fn features(&self) -> Result<Option<Features<'_>>> {
        if self.has_goal.is_none() {
            let farthest = Vec::from_iter(self.field()?.farthest());
            let table = farthest_columns(self.info(), farthest.len(), |index| farthest[index])?.finish()?;
            let shapes = Shapes::Points(farthest.iter().map(|farthest| centre(farthest.cell)).collect());
            return Ok(Some(Features { table, shapes }));
        }
        let routes = Vec::from_iter(self.route()?);
        let columns = Columns::new(self.info(), routes.len())?
            .add("cost", |index| routes[index].cost())?
            .add("length", |index| routes[index].length())?
            .add("steps", |index| routes[index].path().len() as i64 - 1)?;
        let lines = routes.iter().map(|route| route.path().iter().copied().map(centre).collect()).collect();
        Ok(Some(Features { table: columns.finish()?, shapes: Shapes::Lines(lines) }))
    }

    fn scene(&self, view: &View, main: Vec<f64>) -> Result<Scene> {
        let has_costs = self.stepping.has_costs;
        let obstacles =
            view.touched_by(self.land.map()?.planes(), |plane| self.land_blocks.then_some(plane.land()))?;
        let swatches = main.into_iter().zip(obstacles).map(|(cost, has_obstacle)| match cost {
            0.0 if self.start_cells.is_none() => Swatch::Backdrop(Backdrop::Start),
            // Where the way is open in part of a bin, hiding it would close every narrow passage.
            _ if has_obstacle && !cost.is_finite() => Swatch::Backdrop(Backdrop::Obstacle),
            _ => swatch(cost, Backdrop::OutOfReach),
        });
        let unit = (!has_costs).then_some(self.info().unit());
        let title = if has_costs { "Least cost of travel" } else { "Travel round obstacles" };
        let mut scene = view.scene(swatches.collect(), title.into(), String::new());
        scale_lengths(
            &mut scene,
            if has_costs { "Cost from the start" } else { "Distance from the start" },
            unit,
        );
        let route = self.route()?;
        let line = |route: &Route<S::Cell>| {
            seams::pieces(self.info(), route.path().iter().map(|cell| cell.centre()).collect())
        };
        view.add_lines(&mut scene, Stroke::Route, route.into_iter().flat_map(line));
        self.start_cells
            .iter()
            .flatten()
            .for_each(|cell| view.add_mark(&mut scene, Mark::Start, cell.centre()));
        if let Some(route) = route {
            let cost = if has_costs { format!(", at {}", length(route.cost(), None)) } else { String::new() };
            let (long, steps) = (length(route.length(), Some(self.info().unit())), route.path().len() - 1);
            scene.caption = format!("The route is {long} in {}{cost}", counted(steps as f64, "step"));
            view.add_mark(&mut scene, Mark::Goal, route.path()[steps].centre());
        } else if let (None, Some(farthest)) = (self.has_goal, self.field()?.farthest()) {
            scene.caption =
                format!("The farthest cell is {}, at {}", farthest.cell, length(farthest.distance, unit));
            view.add_mark(&mut scene, Mark::Farthest, farthest.cell.centre());
        } else {
            scene.caption = "There is no route".into();
        }
        Ok(scene)
    }

    fn focus(&self) -> Result<Option<Voxel>> {
        let cell = match (self.route()?, self.start_cells.iter().flatten().next()) {
            (Some(route), _) => Some(route.path()[route.path().len() / 2]),
            (None, Some(&start)) => Some(start),
            (None, None) => self.field()?.farthest().map(|farthest| farthest.cell),
        };
        Ok(cell.map(Into::into))
    }

    fn has_replay(&self) -> bool {
        true
    }

    fn rasters(&self) -> &'static [&'static str] {
        if self.naming.is_some() { &["cost", "nearest"] } else { &["cost"] }
    }

    fn raster_kind(&self, name: &str) -> Result<RasterKind<'_>> {
        Ok(if name != "nearest" { RasterKind::Lengths } else { RasterKind::NearestIds })
    }

    fn produce(&self, mut wants: Wants) -> Result<()> {
        let shape = self.info().shape;
        if let Some(destination) = wants.take("cost") {
            let field = self.field()?;
            if field.farthest().is_some_and(|farthest| farthest.distance > f32::MAX.into()) {
                return Err(self
                    .info()
                    .error("the raster is of float32, and some costs are too large for it")
                    .cure("scale the costs down"));
            }
            destination.paint(self.info(), |rows, values| {
                field.paint(rows, values);
                Ok(())
            })?;
        }
        if let Some(destination) = wants.take("nearest") {
            let nearest = self.field()?.nearest();
            destination.paint(self.info(), |rows, starts| {
                starts.copy_from_slice(&nearest[rows.start * shape.cols..rows.end * shape.cols]);
                Ok(())
            })?;
        }
        Ok(())
    }

    fn why_unanswered(&self) -> Result<Option<Error>> {
        let (cause, option) = match (self.has_start, self.has_goal) {
            (false, _) => ("no cell is at the start", Some("start")),
            (_, Some(false)) => ("no cell is at the goal", Some("to")),
            (_, Some(true)) if self.route()?.is_none() => {
                ("no route reaches the goal", self.max.map(|_| "max").or(self.clearance.map(|_| "clearance")))
            }
            _ => return Ok(None),
        };
        Ok(Some(
            option
                .into_iter()
                .fold(self.info().error(cause), |error, option| error.cure("check ").setting(option)),
        ))
    }
}
