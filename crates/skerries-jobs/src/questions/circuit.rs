//! How does current flow between the islands?

use std::path::PathBuf;
use std::sync::OnceLock;

use skerries::internal::cached;
use skerries::internal::methods::*;
use skerries::{
    Circuit, CircuitAverage, CircuitMode, Connectivity, Costs, Error, Flow, Islands, Joining, LandRule, Map,
    Moves, Resistance, Result,
};
use skerries_draw::{Backdrop, Gradient, Mark, Scale, Scene, Spot, Swatch, View, brief};
use skerries_io::internal::Table;

use crate::answer::columns::{Columns, first_row};
use crate::answer::scenes::{counted, swatch};
use crate::input::costs::CostInputs;
use crate::input::land::{Land, Need};
use crate::input::overlay::{Kind, Wanted};
use crate::request::{self, CostOptions, MapOptions, Place, conflict};
use crate::space::{Measures, Position, Space};
use crate::{Answer, Figure, Inputs, MapInfo, RasterKind, Wants};

/// The options of `circuit`.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "The circuit", about = None, long_about = None)]
#[command(mut_args = own_help)]
pub struct Options {
    /// Send 1 A between each two islands, or from each to all the others [default: pairwise]
    #[arg(long, value_name = "pairwise|one-to-all", value_parser = mode)]
    mode: Option<CircuitMode>,
    /// Solve just the pair of islands at two places: ROW,COL, xy:X,Y, lonlat:LON,LAT, id:N or value:V
    #[arg(long, value_name = "PLACE", num_args = 2, action = clap::ArgAction::Set)]
    between: Vec<Place>,
    /// Join two cells by the mean of their resistances, or of their conductances [default: resistance]
    #[arg(long, value_name = "resistance|conductance", value_parser = average)]
    average: Option<CircuitAverage>,
    /// A map of regions with no resistance: the cells with one id are one node
    #[arg(long, value_name = "FILE")]
    short_circuits: Option<PathBuf>,
    #[command(flatten)]
    costs: CostOptions,
    #[command(flatten)]
    pub(crate) map: MapOptions,
}

/// What it shares with other questions, as far as that suits a circuit.
fn own_help(option: clap::Arg) -> clap::Arg {
    match option.get_id().as_str() {
        "speed_table" | "by_class" | "cut_corners" => option.hide(true),
        "moves" => option.value_name("4|8").help("Join each cell to 4 or 8 neighbours [default: 8]"),
        _ => option,
    }
}

fn mode(text: &str) -> Result<CircuitMode> {
    match text {
        "pairwise" => Ok(CircuitMode::Pairwise),
        "one-to-all" => Ok(CircuitMode::OneToAll),
        _ => Err(Error::input(format!("the mode must be pairwise or one-to-all, not {text:?}"))),
    }
}

fn average(text: &str) -> Result<CircuitAverage> {
    match text {
        "resistance" => Ok(CircuitAverage::Resistance),
        "conductance" => Ok(CircuitAverage::Conductance),
        _ => Err(Error::input(format!("the average must be of resistance or conductance, not {text:?}"))),
    }
}

pub(super) fn ask(options: &Options, inputs: &mut Inputs) -> Result<Box<dyn Answer>> {
    if options.mode == Some(CircuitMode::OneToAll) && !options.between.is_empty() {
        return Err(conflict("mode", "between"));
    }
    let idle = [
        ("speed_table", options.costs.speed_table.is_some(), "a circuit has only resistances"),
        ("by_class", options.map.by_class, "a circuit joins all islands"),
        ("cut_corners", options.costs.cut_corners, "current always passes corners"),
    ];
    if let Some((option, _, cause)) = idle.into_iter().find(|option| option.1) {
        return Err(Error::input(cause).cure("leave out ").setting(option));
    }
    let shorts = Wanted {
        path: options.short_circuits.as_deref(),
        noun: "short circuits",
        kind: Kind::Ids,
        ..Wanted::default()
    };
    let (opened, [cost, shorts]) = inputs.open(&options.map, [options.costs.wanted(), shorts])?;
    opened.require_map("circuit")?;
    let cost_name = cost.as_ref().map(|cost| cost.raster.name.clone());
    let costs = CostInputs::new(&options.costs, cost, &options.map.file, inputs)?;
    let (mut land, raster) = Land::<Map>::read(opened, &options.map, Need::Values)?;
    let moves = options.costs.moves.map_or(Ok(Moves::Eight), request::Moves::on_a_map)?;
    let mode = match &options.between[..] {
        [one, other] => CircuitMode::Between(land.island_at(one, &raster)?, land.island_at(other, &raster)?),
        _ => options.mode.unwrap_or_default(),
    };
    if let CircuitMode::Between(one, other) = mode
        && one == other
    {
        return Err(land.info.error(format!("both places are on island {one}")).cure("give places on two"));
    }
    let lack = || {
        Error::input("a circuit needs resistances")
            .cure("give ")
            .setting("cost")
            .cure(" or ")
            .setting("cost_table")
    };
    let costs = costs.read::<Map>(raster, &mut land.info, false)?.ok_or_else(lack)?.all;
    let short_circuits = shorts.map(|shorts| {
        let (ids, own) = shorts.on_cells_of(&mut land.info);
        let regions = <Map as MapExt>::read(&*ids.source, &LandRule::new().joining(Joining::Ids));
        regions
            .and_then(|regions| Islands::find(&regions, Connectivity::Four))
            .map_err(|error| own.blame(error))
    });
    let (short_circuits, average) = (short_circuits.transpose()?, options.average.unwrap_or_default());
    let (resistances, flow) = (OnceLock::new(), OnceLock::new());
    Ok(Box::new(Solved { land, costs, cost_name, mode, moves, average, short_circuits, resistances, flow }))
}

struct Solved {
    land: Land<Map>,
    costs: Costs,
    /// What messages call them, unless they are the map's.
    cost_name: Option<String>,
    mode: CircuitMode,
    moves: Moves,
    average: CircuitAverage,
    short_circuits: Option<Islands>,
    /// Where the current is not wanted.
    resistances: OnceLock<Vec<Resistance>>,
    flow: OnceLock<Flow>,
}

impl Solved {
    fn solve<'a, T>(
        &self,
        slot: &'a OnceLock<T>,
        solve: impl FnOnce(&Circuit) -> Result<T>,
    ) -> Result<&'a T> {
        let circuit = Circuit::new(self.land.islands()?, self.costs.clone())
            .mode(self.mode)
            .moves(self.moves)
            .average(self.average);
        let circuit = self.short_circuits.iter().fold(circuit, Circuit::short_circuits);
        cached(slot, || solve(&circuit)).map_err(|error| {
            match self.cost_name.as_ref().filter(|_| error.cell().is_some()) {
                Some(name) => skerries_io::internal::blame(error, name, None),
                None => self.info().blame_size(error),
            }
        })
    }

    fn resistances(&self) -> Result<&[Resistance]> {
        match self.flow.get().filter(|_| self.resistances.get().is_none()) {
            Some(flow) => Ok(&flow.resistances),
            None => self.solve(&self.resistances, |circuit| circuit.resistances()).map(Vec::as_slice),
        }
    }

    fn joined(&self) -> Result<impl Iterator<Item = &Resistance>> {
        Ok(self.resistances()?.iter().filter(|row| row.resistance.is_finite()))
    }

    /// The first whose resistance, times `sign`, is least.
    fn extreme(&self, sign: f64) -> Result<Option<&Resistance>> {
        Ok(self.joined()?.min_by(|one, other| (sign * one.resistance).total_cmp(&(sign * other.resistance))))
    }

    fn rows(&self, rows: &[Resistance]) -> Result<Table> {
        let (columns, from, to) = (
            Columns::new(self.info(), rows.len())?,
            |row: usize| rows[row].from_id,
            |row: usize| rows[row].to_id.unwrap_or(0),
        );
        let columns = match self.mode {
            CircuitMode::OneToAll => columns.add("id", from)?.island_names("name", from),
            _ => columns
                .add("from_id", from)?
                .add("to_id", to)?
                .island_names("from_name", from)
                .island_names("to_name", to),
        };
        columns.add("resistance", |row| rows[row].resistance)?.finish()
    }
}

impl Answer for Solved {
    fn info(&self) -> &MapInfo {
        &self.land.info
    }

    fn figures(&self) -> Vec<Figure<'_>> {
        let row = move |sign| self.extreme(sign)?.map(|&row| Ok(first_row(&self.rows(&[row])?))).transpose();
        let mode = match self.mode {
            CircuitMode::OneToAll => "one-to-all",
            CircuitMode::Between(..) => "between",
            _ => "pairwise",
        };
        self.land.rules_and([
            Figure::known("mode", mode),
            Figure::known("moves", self.moves.count()),
            Figure::known(
                "average",
                if self.average == CircuitAverage::Resistance { "resistance" } else { "conductance" },
            ),
            Figure::lazy("islands", || Ok(self.land.id_table()?.count())),
            Figure::lazy("resistances", || Ok(self.resistances()?.len())),
            Figure::lazy("joined", || Ok(self.joined()?.count())),
            Figure::lazy("least", move || row(1.0)),
            Figure::lazy("greatest", move || row(-1.0)),
        ])
    }

    fn tables(&self) -> &'static [&'static str] {
        &["resistances"]
    }

    fn table(&self, _: &str) -> Result<Table> {
        self.rows(self.resistances()?)
    }

    fn scene(&self, view: &View, main: Vec<f64>) -> Result<Scene> {
        // The whole of a node's current is in each of its cells, which would outshine every pinch point.
        let touched = |map: &Map| view.touched_by(std::slice::from_ref(map), |map| Some(map.land()));
        let (land, has_regions) = match self.mode {
            CircuitMode::Between(one, other) => {
                let [one, other] =
                    [one, other].map(|id| touched(&<Map as Space>::only(self.land.islands()?, id)?));
                (one?.into_iter().zip(other?).map(|(one, other)| one || other).collect(), true)
            }
            _ => {
                let has_regions = self.land.land_cells()? > self.land.id_table()?.count() as u64;
                (touched(self.land.map()?)?, has_regions)
            }
        };
        let bin = |(amps, is_land): (f64, bool)| {
            if is_land && has_regions {
                Swatch::Backdrop(Backdrop::Site)
            } else {
                swatch(amps, Backdrop::Other)
            }
        };
        let (islands, resistance) = (self.land.measures()?, |sign| {
            Ok::<_, Error>(self.extreme(sign)?.map(|row| brief(row.resistance)))
        });
        let title = match self.mode {
            CircuitMode::Between(one, other) => format!("The current between islands {one} and {other}"),
            _ => format!("The current among {}", counted(islands.count() as f64, "island")),
        };
        let caption = match resistance(1.0)?.zip(resistance(-1.0)?) {
            Some((least, greatest)) if least == greatest => format!("The resistance is {least}"),
            Some((least, greatest)) => format!("The resistances are from {least} to {greatest}"),
            None => "No two are joined".into(),
        };
        let mut scene = view.scene(main.into_iter().zip(land).map(bin).collect(), title, caption);
        scene.scale = Scale::spanning("Current through the cell (A)".into(), &scene.swatches, Some(0.0));
        scene.scale.iter_mut().for_each(|scale| scale.gradient = Gradient::Current);
        for point in (0..islands.count()).filter(|&index| Measures::cells(islands, index) == 1) {
            view.add_mark(&mut scene, Mark::Site, islands.first_cell(point).centre());
        }
        Ok(scene)
    }

    fn labels(&self) -> Result<Vec<(String, Spot)>> {
        self.land.labels()
    }

    fn rasters(&self) -> &'static [&'static str] {
        &["current"]
    }

    fn raster_kind(&self, _: &str) -> Result<RasterKind<'_>> {
        Ok(RasterKind::Floats)
    }

    fn produce(&self, mut wants: Wants) -> Result<()> {
        let Some(destination) = wants.take("current") else { return Ok(()) };
        destination.copy(self.info(), self.solve(&self.flow, |circuit| circuit.flow())?.current.values())
    }

    fn why_unanswered(&self) -> Result<Option<Error>> {
        Ok(match self.land.id_table()?.count() {
            ..2 => Some(self.land.lack("a circuit needs two islands")),
            _ if self.joined()?.next().is_none() => {
                let error = match self.mode {
                    CircuitMode::Between(one, other) => {
                        self.info().error(format!("islands {one} and {other} are not joined"))
                    }
                    _ => self.info().error("no current can flow between the islands"),
                };
                let error = error.cure("check ").setting("cost");
                Some(
                    self.short_circuits
                        .iter()
                        .fold(error, |error, _| error.cure(" and ").setting("short_circuits")),
                )
            }
            _ => None,
        })
    }
}
