//! Prepares a map for travel.

use skerries::internal::methods::*;
use skerries::{Error, Result, Route};
use skerries_draw::{Scene, Spot, Stroke, View};

use super::Options;
use super::stops::{Snapping, Stops};
use crate::answer::scenes::add_costs;
use crate::answer::seams;
use crate::input::Opened;
use crate::input::costs::{CostInputs, Stepping};
use crate::input::land::{Land, Need};
use crate::input::measured::Measured;
use crate::input::overlay::Overlay;
use crate::questions::at::Points;
use crate::request::{Length, Moves, Place, SlopeOptions};
use crate::space::{Plan, Position, Space};
use crate::{Figure, Inputs};

/// The map, and the rules that are in force on it.
pub(super) struct Setting<S: Space> {
    pub land: Land<S>,
    pub stepping: Stepping,
    pub land_blocks: bool,
    pub max: Option<f64>,
    pub clearance: Option<f64>,
    pub snap: Option<f64>,
    pub slopes: SlopeOptions,
    has_cell_costs: bool,
}

/// The files of a question, opened but not yet read.
pub(super) struct Sources {
    pub map: Opened,
    costs: CostInputs,
    heights: Option<Overlay>,
    measured: Option<Overlay>,
}

/// All that a question names.
pub(super) struct Prepared<S: Space> {
    pub setting: Setting<S>,
    pub router: S::Router,
    pub starts: Stops<S>,
    pub goals: Stops<S>,
    /// If they were listed, each by the positions of its start and its goal.
    pub trips: Option<Vec<[u32; 2]>>,
    pub points: Option<Points>,
    pub measured: Option<Measured>,
}

impl Sources {
    pub fn open(options: &Options, inputs: &mut Inputs) -> Result<Self> {
        let wanted = [options.costs.wanted(), options.slopes.wanted()?, options.zones.wanted()?];
        let (map, [cost, heights, measured]) = inputs.open(&options.map, wanted)?;
        Ok(Self {
            map,
            costs: CostInputs::new(&options.costs, cost, &options.map.file, inputs)?,
            heights,
            measured,
        })
    }

    pub fn prepare<S: Space>(
        self,
        options: &Options,
        inputs: &mut Inputs,
        nearest: bool,
    ) -> Result<Prepared<S>> {
        let Self { map, costs, heights, measured } = self;
        let (has_slopes, has_costs) = (heights.is_some(), costs.has_costs || heights.is_some());
        S::expect_travel(&map.raster, has_costs, nearest).map_err(|error| error.within(&map.raster.name))?;
        let of_maps = options.snap.map(|_| "snap").or(options.batch.as_ref().map(|_| "batch"));
        of_maps.map_or(Ok(()), |option| map.raster.require_flat(option))?;
        let (mut land, raster) =
            Land::<S>::read(map, &options.map, if has_costs { Need::Places } else { Need::Land })?;
        land.info.require_lengths()?;
        let stepping = costs.stepping::<S>(&land.info, has_slopes)?;
        let is_own_terrain =
            costs.has_costs && costs.is_of_map || heights.as_ref().is_some_and(|heights| heights.is_map);
        let land_blocks = land_blocks(&land, raster.format, options, (has_costs, is_own_terrain), inputs)?;
        warn_of_idle_cleaning(&land, options, land_blocks);
        let slopes = heights.map(|heights| options.slopes.read(heights, &mut land.info)).transpose()?;
        let max = options.max.map(|max| max.as_limit(stepping.pricing, &land.info, "max")).transpose()?;
        let length = |length: Option<Length>, option| {
            length.map(|length| length.resolve(&land.info, option)).transpose()
        };
        let (clearance, snap) = (length(options.clearance, "clearance")?, length(options.snap, "snap")?);

        let (mut starts, mut goals, trips) = match &options.batch {
            Some(path) => Stops::listed(path, &mut land.info, inputs)
                .map(|(starts, goals, trips)| (starts, goals, Some(trips)))?,
            None => {
                let starts = Stops::find(&options.start, "start", &mut land, &raster, inputs)?;
                (starts, Stops::find(&options.to, "to", &mut land, &raster, inputs)?, None)
            }
        };
        let mut points = options.at.read_on(inputs, &mut land)?;
        let measured = measured.map(|raster| Measured::new(raster, &mut land.info)).transpose()?;
        let plan = Plan {
            metric: land.metric,
            stepping,
            land_blocks,
            max: max.unwrap_or(f64::INFINITY),
            clearance: clearance.unwrap_or(0.0),
            regions: starts.regions().chain(goals.regions()).collect(),
            costs: costs.read::<S>(raster, &mut land.info, has_slopes)?,
            slopes,
        };
        let router = land.map()?.router(plan).map_err(|error| land.info.blame(error))?;
        let setting = Setting {
            land,
            stepping,
            land_blocks,
            max,
            clearance,
            snap,
            slopes: options.slopes.clone(),
            has_cell_costs: options.costs.has_costs(),
        };
        setting.settle(&router, [&mut starts, &mut goals], points.as_mut())?;
        Ok(Prepared { setting, router, starts, goals, trips, points, measured })
    }
}

impl<S: Space> Setting<S> {
    /// Moves the starts, goals and `points` that are blocked, or else refuses the starts and goals.
    pub fn settle(
        &self,
        router: &S::Router,
        [starts, goals]: [&mut Stops<S>; 2],
        points: Option<&mut Points>,
    ) -> Result<()> {
        let (mut snapping, info) = (Snapping::new(S::flat_router(router).zip(self.snap)), &self.land.info);
        starts.settle("start", router, &mut snapping, info)?;
        goals.settle("goal", router, &mut snapping, info)?;
        points.into_iter().for_each(|points| snapping.move_all(points));
        snapping.report(info);
        Ok(())
    }

    pub fn figures(&self) -> Vec<Figure<'_>> {
        let own = [
            Figure::known("estimate", self.stepping.moves == Moves::Any),
            Figure::known("land_blocks", self.land_blocks),
            Figure::known("max", self.max),
            Figure::known("clearance", self.clearance),
        ];
        self.land.rules_and(self.stepping.figures().into_iter().chain(self.slopes.figures()).chain(own))
    }

    /// The costs of a `router`, if a picture of routes would show them.
    pub fn ground(&self, router: &S::Router) -> Option<skerries::Costs> {
        S::flat_router(router).filter(|_| self.has_cell_costs).map(|router| router.cell_costs().clone())
    }

    /// Draws some `routes`, over the `ground` that they cross.
    pub fn draw<'a>(
        &self,
        view: &View,
        scene: &mut Scene,
        ground: Option<&skerries::Costs>,
        routes: impl Iterator<Item = &'a Route<S::Cell>>,
    ) {
        ground.into_iter().for_each(|costs| add_costs(scene, costs));
        view.add_lines(
            scene,
            Stroke::Route,
            routes.flat_map(|route| seams::pieces(&self.land.info, course(route))),
        );
    }
}

/// The spots between which a `route` runs straight.
pub(super) fn course(route: &Route<impl Position>) -> Vec<Spot> {
    match route.line() {
        Some(line) => line.iter().map(|&(row, col)| [0.0, row, col]).collect(),
        None => route.path().iter().map(|cell| cell.centre()).collect(),
    }
}

fn warn_of_idle_cleaning<S: Space>(land: &Land<S>, options: &Options, land_blocks: bool) {
    let names_land = |place: &Place| matches!(place, Place::Island(_) | Place::Land);
    let uses_land =
        land_blocks || options.clearance.is_some() || options.start.iter().chain(&options.to).any(names_land);
    if let Some(option) = land.cleaning.given().next().filter(|_| !uses_land) {
        let warning = Error::input("the costs alone decide, so cleaning the land changes nothing");
        land.info.warn(
            warning.cure("leave out ").setting(option).cure(", or add ").setting_to("land_blocks", "yes"),
        );
    }
}

/// Whether land is a wall. Beside costs it may be habitat instead, and only some questions show which,
/// as when the map `is_own_terrain`: the raster of the costs or of the heights.
fn land_blocks<S: Space>(
    land: &Land<S>,
    format: &str,
    options: &Options,
    (has_costs, is_own_terrain): (bool, bool),
    inputs: &Inputs,
) -> Result<bool> {
    match (options.land_blocks, has_costs) {
        (Some(false), false) => {
            let error = Error::input("without costs, land always blocks").cure("give ").setting("cost");
            return Err(error.cure(", or leave out ").setting("land_blocks"));
        }
        (Some(given), _) => return Ok(given),
        (None, has_costs) if !has_costs || ["ROS", "Moving AI"].contains(&format) => return Ok(true),
        _ => {}
    }
    let names_land = |place: &Place| match place {
        Place::Layer(path) => inputs.is_map_file(path),
        _ => matches!(place, Place::Island(_) | Place::Values(_) | Place::Land),
    };
    let water = land.census()?.water;
    if water == land.info.extent().cells() as u64
        || options.start.iter().chain(&options.to).any(names_land)
        || land.options.land.is_none() && (water == 0 || is_own_terrain)
    {
        return Ok(false);
    }
    let error = land.info.error("beside costs, the map's land and nodata may or may not be walls");
    let error = error.cure("say that they are with ").setting_to("land_blocks", "yes");
    Err(error.cure(", or let the costs alone decide with ").setting_to("land_blocks", "no"))
}
