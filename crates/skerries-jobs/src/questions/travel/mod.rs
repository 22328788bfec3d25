//! How far, or how costly, round obstacles?
//!
//! The [`setting`] is the map, prepared, and the [`stops`] are the places on it. A [`journey`] is the field of
//! costs with one route, [`trips`] are many routes, and a [`router`] waits to be asked for either.

mod journey;
mod router;
mod setting;
mod stops;
mod trips;

use std::path::PathBuf;
use std::sync::Arc;

use skerries::volume::Volume;
use skerries::{Error, Map, Result};

use self::journey::{Journey, Naming};
pub use self::router::{Router, router};
use self::setting::{Prepared, Sources};
use self::trips::Trips;
use super::at;
use crate::request::{
    AtOptions, CostOptions, Length, MapOptions, Place, SlopeOptions, ZoneOptions, conflict, yes_or_no,
};
use crate::space::Space;
use crate::{Answer, Inputs};

/// The options of `travel`.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Options {
    /// Where to start: ROW,COL, PLANE,ROW,COL, xy:X,Y, lonlat:LON,LAT, id:N, value:VALUES, land, or a layer's file; may be repeated
    #[arg(long = "from", alias = "start", value_name = "PLACE", allow_hyphen_values = true)]
    pub(crate) start: Vec<Place>,
    /// Where the route leads; of several, it is the cheapest
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    pub(crate) to: Vec<Place>,
    /// Make a trip from each start to each goal or, with no goal, between each two starts
    #[arg(long)]
    pairs: bool,
    /// Make the trips of this list: a Moving AI .scen, or a CSV with from_row, from_col, to_row and to_col
    #[arg(long, value_name = "CSV")]
    batch: Option<PathBuf>,
    /// Cells that cost more are out of reach: 30, or 500m without costs, or 2h with speeds or heights
    #[arg(long, value_name = "COST", allow_hyphen_values = true)]
    pub(crate) max: Option<Length>,
    /// Keep this far from land, other than that of the start and the goal, centre to centre: 3, 0.4m, 1km
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    pub(crate) clearance: Option<Length>,
    /// Move a point on a blocked cell to the nearest open one within this length: 3, 500m, 1km
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    pub(crate) snap: Option<Length>,
    /// With costs, whether the map's land and nodata are walls (yes), or the costs alone decide (no)
    #[arg(long, value_name = "yes|no", value_parser = yes_or_no, help_heading = "Steps and costs")]
    pub(crate) land_blocks: Option<bool>,
    #[command(flatten)]
    zones: ZoneOptions,
    #[command(flatten)]
    at: AtOptions,
    #[command(flatten)]
    pub(crate) costs: CostOptions,
    #[command(flatten)]
    slopes: SlopeOptions,
    #[command(flatten)]
    pub(crate) map: MapOptions,
}

impl Options {
    /// Whether the table can have any rows.
    pub fn has_table(&self) -> bool {
        !self.to.is_empty() || self.tables().next().is_some()
    }

    /// The options that are given, of those that each make the table their own.
    fn tables(&self) -> impl Iterator<Item = &'static str> {
        let all = [
            ("pairs", self.pairs),
            ("batch", self.batch.is_some()),
            ("zones", self.zones.zones),
            ("at", self.at.at.is_some()),
        ];
        all.into_iter().filter(|table| table.1).map(|table| table.0)
    }

    fn check(&self, nearest: bool) -> Result<()> {
        let (has_start, has_goal) = (!self.start.is_empty(), !self.to.is_empty());
        match Vec::from_iter(self.tables())[..] {
            [one, other, ..] => Err(conflict(one, other)),
            ["batch"] if has_start => Err(conflict("batch", "start")),
            [table @ ("batch" | "zones")] if has_goal => Err(conflict(table, "to")),
            [table @ ("batch" | "pairs")] if nearest => {
                Err(Error::input("many trips have no raster of the nearest starts")
                    .cure("leave out that, or ")
                    .setting(table))
            }
            ["batch"] => Ok(()),
            _ if !has_start => {
                Err(Error::input("travel needs a start").cure("give one with ").setting("start"))
            }
            _ => Ok(()),
        }
    }
}

pub(super) fn ask(options: &Options, inputs: &mut Inputs, extras: &[String]) -> Result<Box<dyn Answer>> {
    let wants = |name: &str| extras.iter().any(|extra| extra == name);
    if wants("matrix") && options.batch.is_some() {
        return Err(Error::input("a list of trips makes no matrix")
            .cure("leave out that, or ")
            .setting("batch"));
    }
    let options = &Options { pairs: options.pairs || wants("matrix"), ..options.clone() };
    options.check(wants("nearest"))?;
    let (sources, nearest) = (Sources::open(options, inputs)?, wants("nearest") || options.zones.zones);
    if sources.map.is_volume() {
        answer(sources.prepare::<Volume>(options, inputs, nearest)?, options, nearest)
    } else {
        answer(sources.prepare::<Map>(options, inputs, nearest)?, options, nearest)
    }
}

fn answer<S: Space>(prepared: Prepared<S>, options: &Options, nearest: bool) -> Result<Box<dyn Answer>> {
    let Prepared { setting, router, starts, goals, trips, points, measured } = prepared;
    if options.pairs || trips.is_some() {
        return Ok(Box::new(Trips::new(setting, router, starts, goals, trips)?));
    }
    let naming = if matches!(options.start[..], [Place::Land]) { Naming::Island } else { Naming::Position };
    let mut journey = Journey::new(Arc::new(setting), &router, starts, goals, nearest.then_some(naming))?;
    drop(router);
    if options.zones.zones {
        journey.find_zones(measured)?;
    }
    Ok(at::sampled(Box::new(journey), points))
}
