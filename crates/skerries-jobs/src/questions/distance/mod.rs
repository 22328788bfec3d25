//! How far is land from each cell ([`outside`]), or water from each cell of land ([`inside`])?

mod inside;
mod outside;

use skerries::internal::foresee_distance;
use skerries::volume::Volume;
use skerries::{Error, Farthest, Map, Result, Side};

use self::inside::Depths;
use self::outside::Field;
use super::zones::Zones;
use super::{at, each_plane, zones};
use crate::answer::columns::{CELL, Columns, first_row};
use crate::input::Opened;
use crate::input::land::{Land, Need};
use crate::input::measured::Measured;
use crate::input::overlay::Overlay;
use crate::request::{AtOptions, Length, MapOptions, ZoneOptions, conflict};
use crate::space::{Position, Space};
use crate::{Answer, Inputs, MapInfo};

/// The options of `distance`.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Options {
    /// Cells farther from land are out of reach: 30, 500m, 1km
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    pub(crate) max: Option<Length>,
    /// Measure from each land cell to the nearest water or, with ids or classes, to another value
    #[arg(long)]
    inside: bool,
    /// Give the distance over water, minus the distance inside
    #[arg(long)]
    signed: bool,
    #[command(flatten)]
    zones: ZoneOptions,
    /// The planes are separate maps, such as frames or years: answer for each
    #[arg(long, help_heading = "Reading the map")]
    each_plane: bool,
    #[command(flatten)]
    at: AtOptions,
    #[command(flatten)]
    pub(crate) map: MapOptions,
}

pub(super) fn ask(options: &Options, inputs: &mut Inputs, has_nearest: bool) -> Result<Box<dyn Answer>> {
    if options.zones.zones && (options.inside || options.at.at.is_some()) {
        return Err(conflict("zones", if options.inside { "inside" } else { "at" }));
    }
    let has_nearest = has_nearest || options.zones.zones;
    if options.each_plane {
        let shared = (&options.map, options.zones.wanted()?, &options.at);
        return each_plane::ask(inputs, shared, |plane| ask_whole(options, plane, has_nearest));
    }
    ask_whole(options, inputs, has_nearest)
}

fn ask_whole(options: &Options, inputs: &mut Inputs, has_nearest: bool) -> Result<Box<dyn Answer>> {
    let (opened, [measured]) = inputs.open(&options.map, [options.zones.wanted()?])?;
    if opened.is_volume() {
        return answer::<Volume>(options, inputs, (opened, measured), has_nearest);
    }
    foresee_distance(opened.raster.shape(), 1 + usize::from(has_nearest));
    answer::<Map>(options, inputs, (opened, measured), has_nearest)
}

fn answer<S: Space>(
    options: &Options,
    inputs: &mut Inputs,
    (opened, measured): (Opened, Option<Overlay>),
    has_nearest: bool,
) -> Result<Box<dyn Answer>> {
    let (side, option) = match (options.inside, options.signed) {
        (true, true) => return Err(conflict("inside", "signed")),
        (true, false) if has_nearest => {
            let error = Error::input("no nearest island is found inside the land");
            return Err(error.cure("give ").setting("signed").cure(" in place of ").setting("inside"));
        }
        (true, false) => (Side::Inside, Some("inside")),
        (false, true) => (Side::Signed, Some("signed")),
        (false, false) => (Side::Outside, None),
    };
    let need = if has_nearest || options.inside || options.map.ids || opened.names.is_some() {
        Need::Values
    } else {
        Need::Land
    };
    let (mut land, _) = Land::<S>::read(opened, &options.map, need)?;
    land.info.require_lengths()?;
    if let Some(option) = land.chunked().and(option.or(options.zones.zones.then_some("zones"))) {
        return Err(land.info.needs_memory(option));
    }
    let max = options.max.map(|length| length.resolve(&land.info, "max")).transpose()?;
    let points = options.at.read_on(inputs, &mut land)?;
    let answer: Box<dyn Answer> = match side {
        Side::Inside => Box::new(Depths::new(land, max)),
        _ if options.zones.zones => {
            let measured = measured.map(|raster| Measured::new(raster, &mut land.info)).transpose()?;
            let owners = zones::islands(&land)?;
            let mut field = Field::new(land, max, side, has_nearest);
            field.zones = Some(Zones::of(&field, owners, measured)?);
            Box::new(field)
        }
        _ => Box::new(Field::new(land, max, side, has_nearest)),
    };
    Ok(at::sampled(answer, points))
}

/// The columns of some farthest cells.
pub(crate) fn farthest_columns<'a, C: Position>(
    info: &'a MapInfo,
    rows: usize,
    farthest: impl Fn(usize) -> Farthest<C> + Sync + Copy + 'a,
) -> Result<Columns<'a>> {
    Columns::new(info, rows)?
        .add("distance", move |index| farthest(index).distance)?
        .place(CELL, move |index| farthest(index).cell)
}

/// One such cell, for a summary.
fn farthest_row(info: &MapInfo, farthest: Farthest<impl Position>) -> Result<serde_json::Value> {
    Ok(first_row(&farthest_columns(info, 1, |_| farthest)?.finish()?))
}
