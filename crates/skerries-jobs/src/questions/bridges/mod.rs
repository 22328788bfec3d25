//! Where are the shortest crossings?

mod link;
mod links;

use skerries::internal::{Choice, foresee_corridors};
use skerries::volume::Volume;
use skerries::{Error, Gap, Map, Result};

pub(crate) use self::link::Link;
use self::links::Links;
use crate::input::Opened;
use crate::input::costs::{CellCosts, CostInputs};
use crate::input::land::{Land, Need};
use crate::request::{CostOptions, Length, MapOptions, Place, conflict};
use crate::space::Space;
use crate::{Answer, Inputs};

/// The options of `bridges`.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Which bridges (by default, the shortest of all)", about = None, long_about = None)]
pub struct Options {
    /// The shortest from each island
    #[arg(long)]
    pub(crate) nearest: bool,
    /// Those of least total that join all islands
    #[arg(long)]
    pub(crate) network: bool,
    /// One for each pair of islands whose zones meet: the cells to which each is nearest, or cheapest
    #[arg(long)]
    pub(crate) adjacent: bool,
    /// One for each pair of islands at most this far apart: 30, 500m, 1km
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    pub(crate) within: Option<Length>,
    /// The one between the islands at two places: ROW,COL, PLANE,ROW,COL, xy:X,Y, lonlat:LON,LAT, id:N or value:V
    #[arg(long, value_name = "PLACE", num_args = 2, action = clap::ArgAction::Set)]
    pub(crate) between: Vec<Place>,
    /// Measure between the centres of cells, or between their edges [default: centre]
    #[arg(long, value_name = "centre|edge", value_parser = gap)]
    pub(crate) gap: Option<Gap>,
    /// In the raster of corridors, cells that add more to the cost are out of reach
    #[arg(long, value_name = "COST", allow_hyphen_values = true)]
    pub(crate) max: Option<Length>,
    #[command(flatten)]
    pub(crate) costs: CostOptions,
    #[command(flatten)]
    pub(crate) map: MapOptions,
}

pub(super) fn gap(text: &str) -> Result<Gap> {
    match text {
        "centre" | "center" => Ok(Gap::Centre),
        "edge" => Ok(Gap::Edge),
        _ => Err(Error::input("the gap is measured from the centre or from the edge")),
    }
}

/// Refuses the options that do not go together in measuring gaps.
pub(super) fn check_gaps(gap: Option<Gap>, costs: &CostOptions, map: &MapOptions) -> Result<()> {
    if map.by_class && map.clean.split.is_some() {
        // The parts have ids, and no classes to which bridges could keep.
        return Err(conflict("by_class", "split"));
    }
    if costs.has_costs() && gap == Some(Gap::Edge) {
        let error = Error::input("a route runs between the centres of cells").cure("leave out ");
        return Err(error.setting_to("gap", "edge").cure(" or ").setting("cost"));
    }
    if !costs.has_costs() && (costs.moves.is_some() || costs.cut_corners) {
        let error = Error::input("a straight bridge takes no steps").setting("moves").cure(" and ");
        return Err(error.setting("cut_corners").cure(" need ").setting("cost"));
    }
    Ok(())
}

pub(super) fn ask(options: &Options, inputs: &mut Inputs, has_corridors: bool) -> Result<Box<dyn Answer>> {
    let given = [
        options.nearest,
        options.network,
        options.adjacent,
        options.within.is_some(),
        !options.between.is_empty(),
    ];
    let kinds = ["nearest", "network", "adjacent", "within", "between"].into_iter().zip(given);
    if let [(one, _), (other, _), ..] = kinds.filter(|(_, given)| *given).collect::<Vec<_>>()[..] {
        return Err(conflict(one, other));
    }
    check_gaps(options.gap, &options.costs, &options.map)?;
    match (has_corridors, options.costs.has_costs(), options.max) {
        (true, false, _) => {
            return Err(Error::input("a straight bridge has no corridor")
                .setting("corridors")
                .cure(" needs ")
                .setting("cost"));
        }
        (false, _, Some(_)) => {
            let error = Error::input("there are no corridors to limit").cure("ask for ").setting("corridors");
            return Err(error.cure(", or limit the bridges with ").setting("within"));
        }
        _ => {}
    }
    let (opened, [cost]) = inputs.open(&options.map, [options.costs.wanted()])?;
    let costs = CostInputs::new(&options.costs, cost, &options.map.file, inputs)?;
    if opened.is_volume() {
        let of_maps = has_corridors.then_some("corridors").or(options.adjacent.then_some("adjacent"));
        of_maps.map_or(Ok(()), |option| opened.raster.require_flat(option))?;
        answer::<Volume>(options, opened, costs, false)
    } else {
        answer::<Map>(options, opened, costs, has_corridors)
    }
}

fn answer<S: Space>(
    options: &Options,
    opened: Opened,
    costs: CostInputs,
    has_corridors: bool,
) -> Result<Box<dyn Answer>> {
    if costs.has_costs {
        S::expect_travel(&opened.raster, true, true).map_err(|error| error.within(&opened.raster.name))?;
    }
    let (mut land, raster) = Land::<S>::read(opened, &options.map, Need::Values)?;
    let (gap, stepping) = (options.gap.unwrap_or_default(), costs.stepping::<S>(&land.info, false)?);
    land.info.require_lengths()?;
    let choice = match (options.within, &options.between[..]) {
        (Some(length), _) => Choice::Within(length.as_limit(stepping.pricing, &land.info, "within")?),
        (_, [one, other]) => Choice::Between(land.island_at(one, &raster)?, land.island_at(other, &raster)?),
        _ if options.nearest => Choice::Nearest,
        _ if options.adjacent && land.chunked().is_some() => return Err(land.info.needs_memory("adjacent")),
        _ if options.adjacent => Choice::Adjacent,
        _ if options.network => Choice::Network,
        _ => Choice::Shortest,
    };
    if stepping.has_costs()
        && let Some(map) = land.flat()?
    {
        foresee_corridors(map, choice);
    }
    let Some(CellCosts { all: costs, .. }) = costs.read::<S>(raster, &mut land.info, false)? else {
        let straight = move |land: &Land<S>| match land.chunked() {
            Some(chunked) => chunked.bridges(&land.info, (land.metric, gap, choice)),
            None => S::bridges(land.islands()?, land.metric, gap, choice),
        };
        return Ok(Links::answer(land, choice, gap, (stepping, None), Box::new(straight), None));
    };
    let rules = (stepping, Some(costs.clone()));
    let max = options.max.map(|max| max.as_limit(stepping.pricing, &land.info, "max")).transpose()?;
    let mosaic = has_corridors.then(|| {
        let costs = costs.clone();
        Box::new(move |land: &Land<S>, corridors: &[_]| {
            S::mosaic(
                land.islands()?,
                costs.clone(),
                (land.metric, stepping),
                corridors,
                max.unwrap_or(f64::INFINITY),
            )
        }) as _
    });
    let cheapest =
        move |land: &Land<S>| S::corridors(land.islands()?, costs.clone(), (land.metric, stepping), choice);
    Ok(Links::answer(land, choice, gap, rules, Box::new(cheapest), mosaic))
}
