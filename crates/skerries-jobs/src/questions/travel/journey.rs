//! The least cost of every cell, and the one cheapest route.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use skerries::internal::cached;
use skerries::internal::methods::MapExt;
use skerries::volume::Voxel;
use skerries::{Costs, Error, Result, Route};
use skerries_draw::{Backdrop, Mark, Scene, Spot, Swatch, View};
use skerries_io::internal::Table;

use super::setting::{Setting, course};
use super::stops::Stops;
use crate::answer::columns::{CELL, Columns, centre, first_row};
use crate::answer::scenes::{counted, length, price, scale_prices, swatch};
use crate::input::measured::Measured;
use crate::questions::distance::farthest_columns;
use crate::questions::zones::{self, Zones};
use crate::request::Pricing;
use crate::space::{Field, Position, Space};
use crate::{Answer, Features, Figure, MapInfo, RasterKind, Shapes, Wants};

/// What the raster of the cheapest starts calls each.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Naming {
    Position,
    /// The one start is all the land, so its islands are told apart.
    Island,
}

pub(super) struct Journey<S: Space> {
    setting: Arc<Setting<S>>,
    starts: Stops<S>,
    goals: Stops<S>,
    /// The costs under the route, for a picture.
    ground: Option<Costs>,
    zones: Option<Zones<S>>,
    naming: Option<Naming>,
    /// Dropped once nothing more can be asked of it, to make room for the raster.
    trip: Mutex<Option<S::Trip>>,
    field: OnceLock<S::Field>,
    route: OnceLock<Option<Route<S::Cell>>>,
}

impl<S: Space> Journey<S> {
    pub fn new(
        setting: Arc<Setting<S>>,
        router: &S::Router,
        starts: Stops<S>,
        goals: Stops<S>,
        naming: Option<Naming>,
    ) -> Result<Self> {
        let trip = S::trip(router, starts.places(), goals.together());
        let trip = Mutex::new(Some(trip.map_err(|error| setting.land.info.blame(error))?));
        let ground = setting.ground(router).filter(|_| !goals.all.is_empty());
        let (field, route) = (OnceLock::new(), OnceLock::new());
        Ok(Self { setting, starts, goals, ground, zones: None, naming, trip, field, route })
    }

    pub fn find_zones(&mut self, measured: Option<Measured>) -> Result<()> {
        let owners = match self.naming {
            Some(Naming::Island) => zones::islands(&self.setting.land)?,
            _ => {
                (0..self.starts.all.len()).map(|index| (index as u32 + 1, self.starts.name(index))).collect()
            }
        };
        Zones::of(self, owners, measured).map(|zones| self.zones = Some(zones))
    }

    fn has_goal(&self) -> bool {
        !self.goals.all.is_empty()
    }

    /// The names of the two ends of a `route`, where a layer gave either.
    fn ends(&self, route: Option<&Route<S::Cell>>) -> Vec<(&'static str, Option<String>)> {
        let Self { starts, goals, .. } = self;
        let path = route.map(Route::path).unwrap_or_default();
        let ends = [("from", starts, path.first()), ("to", goals, path.last())].into_iter();
        let named = ends.filter(|_| starts.has_layers() || goals.has_layers());
        named.map(|(key, stops, end)| (key, end.and_then(|&cell| stops.name_at(cell)))).collect()
    }

    fn search<'a, T>(
        &self,
        slot: &'a OnceLock<T>,
        search: impl FnOnce(&S::Trip) -> Result<T>,
    ) -> Result<&'a T> {
        let mut trip = self.trip.lock().unwrap_or_else(PoisonError::into_inner);
        let found = cached(slot, || search(trip.as_ref().expect("the trip is kept until all is found")));
        trip.take_if(|_| self.field.get().is_some() && (!self.has_goal() || self.route.get().is_some()));
        found.map_err(|error| self.info().blame(error))
    }

    fn field(&self) -> Result<&S::Field> {
        let islands =
            (self.naming == Some(Naming::Island)).then(|| self.setting.land.islands()).transpose()?;
        let name = |start: usize, cell: S::Cell| {
            islands.and_then(|islands| S::id_at(islands, cell)).unwrap_or(start as u32 + 1)
        };
        self.search(&self.field, |trip| S::field(trip, self.naming.map(|_| &name as _)))
    }

    fn route(&self) -> Result<Option<&Route<S::Cell>>> {
        Ok(if self.has_goal() { self.search(&self.route, S::route)?.as_ref() } else { None })
    }
}

impl<S: Space> Answer for Journey<S> {
    fn info(&self) -> &MapInfo {
        &self.setting.land.info
    }

    fn figures(&self) -> Vec<Figure<'_>> {
        let mut figures = self.setting.figures();
        if self.has_goal() {
            let name =
                |end: usize, key| Figure::lazy(key, move || Ok(self.ends(self.route()?).remove(end).1));
            figures.extend(
                (0..self.ends(None).len()).zip(["from_name", "to_name"]).map(|(end, key)| name(end, key)),
            );
            figures.extend([
                Figure::lazy("cost", || Ok(self.route()?.map(Route::cost))),
                Figure::lazy("length", || Ok(self.route()?.map(Route::length))),
                Figure::lazy("steps", || Ok(self.route()?.map(|route| route.path().len() - 1))),
            ]);
        } else {
            let row = |farthest| Ok(first_row(&farthest_columns(self.info(), 1, |_| farthest)?.finish()?));
            figures.extend([
                Figure::known("zones", self.zones.as_ref().map(Zones::count)),
                Figure::lazy("reached", || Ok(self.field()?.reached())),
                Figure::lazy("farthest", move || self.field()?.farthest().map(row).transpose()),
            ]);
        }
        figures
    }

    fn tables(&self) -> &'static [&'static str] {
        if self.zones.is_some() { &["zones"] } else { &["route"] }
    }

    fn table(&self, _: &str) -> Result<Table> {
        if let Some(zones) = &self.zones {
            return zones.table(self.info());
        }
        let (cells, costs) = self.route()?.map(|route| (route.path(), route.costs())).unwrap_or_default();
        let columns = Columns::new(self.info(), cells.len())?.place(CELL, |index| cells[index])?;
        columns.add("cost", |index| costs[index])?.finish()
    }

    fn features(&self) -> Result<Option<Features<'_>>> {
        if let Some(zones) = &self.zones {
            return zones.features(self.info());
        }
        if !self.has_goal() {
            let farthest = Vec::from_iter(self.field()?.farthest());
            let table = farthest_columns(self.info(), farthest.len(), |index| farthest[index])?.finish()?;
            let shapes = Shapes::Points(farthest.iter().map(|farthest| centre(farthest.cell)).collect());
            return Ok(Some(Features { table, shapes }));
        }
        let routes = Vec::from_iter(self.route()?);
        let ends = self.ends(self.route()?).into_iter();
        let columns = ends
            .fold(Columns::new(self.info(), routes.len())?, |columns, (key, name)| {
                columns.with_texts(key, name.into_iter().collect())
            })
            .add("cost", |index| routes[index].cost())?
            .add("length", |index| routes[index].length())?
            .add("steps", |index| routes[index].path().len() as i64 - 1)?;
        let lines = routes
            .iter()
            .map(|route| course(route).into_iter().map(|[_, row, col]| (row, col)).collect())
            .collect();
        Ok(Some(Features { table: columns.finish()?, shapes: Shapes::Lines(lines) }))
    }

    fn scene(&self, view: &View, main: Vec<f64>) -> Result<Scene> {
        let (Self { starts, goals, .. }, Setting { land, stepping, land_blocks, slopes, .. }) =
            (self, &*self.setting);
        let (pricing, has_regions) = (stepping.pricing, starts.regions().next().is_some());
        let obstacles = view.touched_by(land.map()?.planes(), |plane| land_blocks.then_some(plane.land()))?;
        let swatches = main.into_iter().zip(obstacles).map(|(cost, has_obstacle)| match cost {
            0.0 if has_regions => Swatch::Backdrop(Backdrop::Start),
            // Where the way is open in part of a bin, hiding it would close every narrow passage.
            _ if has_obstacle && !cost.is_finite() => Swatch::Backdrop(Backdrop::Obstacle),
            _ => swatch(cost, Backdrop::OutOfReach),
        });
        let (title, quantity) = match pricing {
            Pricing::Length => ("Travel round obstacles", "Distance"),
            Pricing::Cost => ("Least cost of travel", "Cost"),
            Pricing::Seconds => ("Travel time", "Time"),
        };
        let (mut scene, route) = (view.scene(swatches.collect(), title.into(), String::new()), self.route()?);
        goals.fill(view, &mut scene, Backdrop::Goal);
        let name = format!("{quantity} {} the start", if slopes.inbound { "to" } else { "from" });
        scale_prices(&mut scene, &name, pricing, self.info());
        self.setting.draw(view, &mut scene, self.ground.as_ref(), route.into_iter());
        starts.mark(Mark::Start, view, &mut scene);
        if goals.all.len() > 1 {
            goals.mark(Mark::Site, view, &mut scene);
        }
        if let Some(route) = route {
            let cost = match (pricing, price(route.cost(), pricing, self.info())) {
                (Pricing::Length, _) => String::new(),
                (Pricing::Cost, cost) => format!(", at {cost}"),
                (Pricing::Seconds, time) => format!(", and takes {time}"),
            };
            let (long, steps) = (length(route.length(), Some(self.info().unit())), route.path().len() - 1);
            scene.caption = match route.line() {
                Some(_) => format!("The route is about {long}{cost}"),
                None => format!("The route is {long} in {}{cost}", counted(steps as f64, "step")),
            };
            view.add_mark(&mut scene, Mark::Goal, route.path()[steps].centre());
        } else if let (false, Some(farthest)) = (self.has_goal(), self.field()?.farthest()) {
            scene.caption = format!(
                "The farthest cell is {}, at {}",
                farthest.cell,
                price(farthest.distance, pricing, self.info())
            );
            view.add_mark(&mut scene, Mark::Farthest, farthest.cell.centre());
        } else {
            scene.caption = "There is no route".into();
        }
        Ok(scene)
    }

    fn labels(&self) -> Result<Vec<(String, Spot)>> {
        Ok([&self.starts, &self.goals].map(|stops| stops.labels(self.info())).concat())
    }

    fn focus(&self) -> Result<Option<Voxel>> {
        let cell = match (self.route()?, self.starts.all.iter().find_map(|stop| stop.site.point())) {
            (Some(route), _) => Some(route.path()[route.path().len() / 2]),
            (None, Some(start)) => Some(start),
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
        Ok(if name != "nearest" { RasterKind::Floats } else { RasterKind::NearestIds })
    }

    fn produce(&self, mut wants: Wants) -> Result<()> {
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
        wants
            .take("nearest")
            .map_or(Ok(()), |destination| destination.copy(self.info(), self.field()?.nearest()))
    }

    fn why_unanswered(&self) -> Result<Option<Error>> {
        let (Self { starts, goals, .. }, Setting { max, clearance, .. }) = (self, &*self.setting);
        let (cause, option) = match (starts.has_cells(), self.has_goal().then(|| goals.has_cells())) {
            (false, _) => ("no cell is at the start", Some("start")),
            (_, Some(false)) => ("no cell is at the goal", Some("to")),
            (_, Some(true)) if self.route()?.is_none() => {
                ("no route reaches the goal", max.map(|_| "max").or(clearance.map(|_| "clearance")))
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
