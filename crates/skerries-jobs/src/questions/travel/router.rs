//! A map that is prepared once, for a program to ask about again and again.

use std::sync::Arc;

use skerries::volume::{Volume, Voxel};
use skerries::{Error, Map, Result, Route};

use super::journey::Journey;
use super::setting::{Prepared, Setting, Sources};
use super::stops::Stops;
use super::trips::each_route;
use crate::request::Place;
use crate::space::Space;
use crate::{Answer, Inputs, MapInfo, Question, Request};

/// The indices of a start along each axis, and those of its goal.
type Ends<'a> = [&'a [i64]; 2];

/// Answers any number of trips, from any number of threads.
pub trait Router: Send + Sync {
    /// The map.
    fn info(&self) -> &MapInfo;

    /// What `travel` answers for two points, each written as a place.
    fn trip(&self, start: &str, goal: &str) -> Result<Box<dyn Answer>>;

    /// The least cost of each trip, or infinity.
    fn costs(&self, trips: &[Ends]) -> Result<Vec<f64>>;

    /// The cells of each trip's route, or none.
    fn routes(&self, trips: &[Ends]) -> Result<Vec<Vec<Voxel>>>;
}

/// Prepares the map of a `request` for travel that names no places.
pub fn router(request: &Request, mut inputs: Inputs) -> Result<Box<dyn Router>> {
    let Question::Travel(options) = &request.question else {
        return Err(Error::input("only travel has a router"));
    };
    let places =
        [("start", &options.start), ("to", &options.to)].into_iter().filter(|places| !places.1.is_empty());
    if let Some(option) = places.map(|places| places.0).chain(options.tables()).next() {
        return Err(Error::input("a router is asked for its trips later").cure("leave out ").setting(option));
    }
    let sources = Sources::open(options, &mut inputs)?;
    let router = match sources.map.is_volume() {
        true => Ready::boxed(sources.prepare::<Volume>(options, &mut inputs, false)?),
        false => Ready::boxed(sources.prepare::<Map>(options, &mut inputs, false)?),
    };
    inputs.finish(&options.map.file).map(|()| router)
}

struct Ready<S: Space> {
    setting: Arc<Setting<S>>,
    router: S::Router,
}

impl<S: Space> Ready<S> {
    fn boxed(Prepared { setting, router, .. }: Prepared<S>) -> Box<dyn Router> {
        Box::new(Self { setting: Arc::new(setting), router })
    }

    fn cell(&self, place: &Place) -> Result<S::Cell> {
        let fault = || {
            Error::input("a router's trips run between points").cure("ask travel for one from or to a region")
        };
        place.cell(self.info())?.ok_or_else(fault)
    }

    fn each<T: Send>(
        &self,
        trips: &[Ends],
        keep: &(dyn Fn(Route<S::Cell>) -> T + Sync),
    ) -> Result<Vec<Option<T>>> {
        let cells = |(index, ends): (usize, &Ends)| {
            let [start, goal] = ends.map(|end| {
                self.cell(&Place::Cell(end.into()))
                    .map_err(|error| error.within(format_args!("trip {index}")))
            });
            Ok((index, [start?, goal?]))
        };
        let trips = trips.iter().enumerate().map(cells).collect::<Result<Vec<_>>>()?;
        let (mut starts, mut goals, trips) = Stops::of_trips(trips.into_iter(), None)?;
        self.setting.settle(&self.router, [&mut starts, &mut goals], None)?;
        each_route(&self.router, [&starts, &goals], &trips, keep)
    }
}

impl<S: Space> Router for Ready<S> {
    fn info(&self) -> &MapInfo {
        &self.setting.land.info
    }

    fn trip(&self, start: &str, goal: &str) -> Result<Box<dyn Answer>> {
        let (mut starts, mut goals) =
            (Stops::at(self.cell(&start.parse()?)?), Stops::at(self.cell(&goal.parse()?)?));
        self.setting.settle(&self.router, [&mut starts, &mut goals], None)?;
        Ok(Box::new(Journey::new(self.setting.clone(), &self.router, starts, goals, None)?))
    }

    fn costs(&self, trips: &[Ends]) -> Result<Vec<f64>> {
        Ok(self
            .each(trips, &|route| route.cost())?
            .into_iter()
            .map(|cost| cost.unwrap_or(f64::INFINITY))
            .collect())
    }

    fn routes(&self, trips: &[Ends]) -> Result<Vec<Vec<Voxel>>> {
        let routes = self.each(trips, &|route| route.path().iter().map(|&cell| cell.into()).collect())?;
        Ok(routes.into_iter().map(Option::unwrap_or_default).collect())
    }
}
