//! How far, or how costly, round obstacles?
//!
//! The [`stops`] are found and the map is prepared here. A [`journey`] is the field of costs, and one route.

mod journey;
mod stops;

use skerries::volume::Volume;
use skerries::{Error, Map, Result};

use self::journey::Journey;
use self::stops::{Snapping, Stops};
use super::at;
use crate::input::Opened;
use crate::input::costs::{CostInputs, Stepping};
use crate::input::land::{Land, Need};
use crate::request::{AtOptions, CostOptions, Length, MapOptions, Place, yes_or_no};
use crate::space::{Plan, Space};
use crate::{Answer, Figure, Inputs};

/// The options of `travel`.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Options {
    /// Where to start: ROW,COL, PLANE,ROW,COL, xy:X,Y, lonlat:LON,LAT, id:N, value:VALUES, land, or a layer's file; may be repeated
    #[arg(long = "from", alias = "start", value_name = "PLACE", required = true, allow_hyphen_values = true)]
    pub(crate) start: Vec<Place>,
    /// Where the route leads; of several, it is the cheapest
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    pub(crate) to: Vec<Place>,
    /// Cells that cost more are out of reach: 30 or, without costs, 500m or 1km
    #[arg(long, value_name = "COST", allow_hyphen_values = true)]
    pub(crate) max: Option<Length>,
    /// Keep this far from land, other than that of the start and the goal, centre to centre: 3, 0.4m, 1km
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    pub(crate) clearance: Option<Length>,
    /// Move a point on a blocked cell to the nearest open one within this length: 3, 500m, 1km
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    pub(crate) snap: Option<Length>,
    /// With costs, whether the map's land and nodata are walls (yes), or the costs alone decide (no)
    #[arg(long, value_name = "yes|no", value_parser = yes_or_no)]
    pub(crate) land_blocks: Option<bool>,
    #[command(flatten)]
    at: AtOptions,
    #[command(flatten)]
    pub(crate) costs: CostOptions,
    #[command(flatten)]
    pub(crate) map: MapOptions,
}

impl Options {
    /// Whether the table can have any rows.
    pub fn has_table(&self) -> bool {
        !self.to.is_empty() || self.at.at.is_some()
    }
}

/// A map that has been prepared for travel, and the places on it.
struct Setting<S: Space> {
    land: Land<S>,
    stepping: Stepping,
    land_blocks: bool,
    max: Option<f64>,
    clearance: Option<f64>,
    starts: Stops<S>,
    goals: Stops<S>,
}

impl<S: Space> Setting<S> {
    /// The rules in force.
    fn figures(&self) -> Vec<Figure<'_>> {
        let own = [
            Figure::known("land_blocks", self.land_blocks),
            Figure::known("max", self.max),
            Figure::known("clearance", self.clearance),
        ];
        self.land.rules_and(self.stepping.figures().into_iter().chain(own))
    }
}

pub(super) fn ask(options: &Options, inputs: &mut Inputs, nearest: bool) -> Result<Box<dyn Answer>> {
    let (opened, [cost]) = inputs.open(&options.map, [options.costs.wanted()])?;
    let costs = CostInputs::new(&options.costs, cost, &options.map.file, inputs)?;
    if opened.is_volume() {
        answer::<Volume>(options, inputs, opened, costs, nearest)
    } else {
        answer::<Map>(options, inputs, opened, costs, nearest)
    }
}

fn answer<S: Space>(
    options: &Options,
    inputs: &mut Inputs,
    opened: Opened,
    costs: CostInputs,
    nearest: bool,
) -> Result<Box<dyn Answer>> {
    S::expect_travel(&opened.raster, costs.has_costs, nearest)
        .map_err(|error| error.within(&opened.raster.name))?;
    options.snap.map_or(Ok(()), |_| opened.raster.require_flat("snap"))?;
    let need = if costs.has_costs { Need::Places } else { Need::Land };
    let (mut land, raster) = Land::<S>::read(opened, &options.map, need)?;
    land.info.require_lengths()?;
    let (stepping, land_blocks) =
        (costs.stepping::<S>(&land.info)?, land_blocks(&land, raster.format, options, &costs, inputs)?);
    warn_of_idle_cleaning(&land, options, land_blocks);
    let max = options.max.map(|max| max.as_limit(stepping.has_costs, &land.info, "max")).transpose()?;
    let length =
        |length: Option<Length>, option| length.map(|length| length.resolve(&land.info, option)).transpose();
    let (clearance, snap) = (length(options.clearance, "clearance")?, length(options.snap, "snap")?);
    let mut starts = Stops::find(&options.start, "start", &mut land, &raster, inputs)?;
    let mut goals = Stops::find(&options.to, "to", &mut land, &raster, inputs)?;
    let mut points = options.at.read_on(inputs, &mut land)?;
    let plan = Plan {
        metric: land.metric,
        stepping,
        land_blocks,
        max: max.unwrap_or(f64::INFINITY),
        clearance: clearance.unwrap_or(0.0),
        regions: starts.regions().chain(goals.regions()).collect(),
        costs: costs.read::<S>(raster, &mut land.info)?,
    };
    let router = land.map()?.router(plan).map_err(|error| land.info.blame(error))?;
    let mut snapping = Snapping::new(S::flat_router(&router).zip(snap));
    starts.settle("start", &router, &mut snapping, &land.info)?;
    goals.settle("goal", &router, &mut snapping, &land.info)?;
    points.iter_mut().for_each(|points| snapping.move_all(points));
    snapping.report(&land.info);
    let setting = Setting { land, stepping, land_blocks, max, clearance, starts, goals };
    let is_from_land = matches!(options.start[..], [Place::Land]);
    Ok(at::sampled(Box::new(Journey::new(setting, &router, nearest, is_from_land)?), points))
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

/// Whether land is a wall. Beside costs it may be habitat instead, and only some questions show which.
fn land_blocks<S: Space>(
    land: &Land<S>,
    format: &str,
    options: &Options,
    costs: &CostInputs,
    inputs: &Inputs,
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
    let names_land = |place: &Place| match place {
        Place::Layer(path) => inputs.is_map_file(path),
        _ => matches!(place, Place::Island(_) | Place::Values(_) | Place::Land),
    };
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
