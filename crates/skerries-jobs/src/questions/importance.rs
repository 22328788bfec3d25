//! Which islands matter most for connectivity?

use std::sync::OnceLock;

use skerries::internal::methods::*;
use skerries::internal::{cached, columns, stamp};
use skerries::{Bridges, Cell, Costs, Dispersal, Error, Gap, Importance, Map, Result};
use skerries_draw::{Backdrop, Gradient, Scale, Scene, Spot, Swatch, View, brief};
use skerries_io::internal::Table;

use super::bridges::{check_gaps, gap};
use crate::answer::columns::{Columns, first_row};
use crate::answer::scenes::{counted, price, swatch};
use crate::input::costs::{CostInputs, Stepping};
use crate::input::land::{Land, Need};
use crate::request::{CostOptions, Length, MapOptions};
use crate::space::Measures;
use crate::{Answer, Features, Figure, Inputs, MapInfo, RasterKind, Shapes, Wants};

/// The options of `importance`.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Dispersal", about = None, long_about = None)]
pub struct Options {
    /// The gap that is crossed with the probability: 30, 500m, 1km; with costs, its cost
    #[arg(long, value_name = "LENGTH", required = true, allow_hyphen_values = true)]
    dispersal: Option<Length>,
    /// The chance of crossing that gap, which falls exponentially [default: 0.5]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    probability: Option<f64>,
    /// Leave out the links that are less likely [default: 1e-06]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    min_probability: Option<f64>,
    /// Measure between the centres of cells, or between their edges [default: edge, without costs]
    #[arg(long, value_name = "centre|edge", value_parser = gap)]
    gap: Option<Gap>,
    #[command(flatten)]
    costs: CostOptions,
    #[command(flatten)]
    pub(crate) map: MapOptions,
}

pub(super) fn ask(options: &Options, inputs: &mut Inputs) -> Result<Box<dyn Answer>> {
    check_gaps(options.gap, &options.costs, &options.map)?;
    let dispersal = options.dispersal.ok_or_else(|| {
        Error::input("how far does the species go?").cure("say so with ").setting("dispersal")
    })?;
    let (opened, [cost]) = inputs.open(&options.map, [options.costs.wanted()])?;
    opened.require_map("importance")?;
    let costs = CostInputs::new(&options.costs, cost, &options.map.file, inputs)?;
    let (mut land, raster) = Land::<Map>::read(opened, &options.map, Need::Values)?;
    land.info.require_lengths()?;
    let stepping = costs.stepping::<Map>(&land.info, false)?;
    let distance = dispersal.as_limit(stepping.pricing, &land.info, "dispersal")?;
    let dispersal = options.probability.into_iter().fold(Dispersal::new(distance), Dispersal::probability);
    let dispersal = options.min_probability.into_iter().fold(dispersal, Dispersal::min_probability);
    dispersal.reach()?;
    let costs = costs.read::<Map>(raster, &mut land.info, false)?.map(|costs| costs.all);
    let gap = options.gap.unwrap_or(if costs.is_some() { Gap::Centre } else { Gap::Edge });
    Ok(Box::new(Ranking { land, stepping, costs, gap, dispersal, distance, importance: OnceLock::new() }))
}

struct Ranking {
    land: Land<Map>,
    stepping: Stepping,
    costs: Option<Costs>,
    gap: Gap,
    dispersal: Dispersal,
    /// The gap that it is given by.
    distance: f64,
    importance: OnceLock<Importance>,
}

impl Ranking {
    fn importance(&self) -> Result<&Importance> {
        let (islands, metric) = (self.land.islands()?, self.land.metric);
        let found = cached(&self.importance, || match &self.costs {
            Some(costs) => Importance::of_corridors(
                self.stepping.corridors(islands, costs.clone(), metric)?,
                self.dispersal,
            ),
            None => {
                Importance::of_bridges(Bridges::new(islands).metric(metric).gap(self.gap), self.dispersal)
            }
        });
        found.map_err(|error| self.info().blame_size(error.renaming("within", "dispersal")))
    }

    /// The positions of the islands, the most important first.
    fn order(&self) -> Result<Vec<usize>> {
        let patches = &self.importance()?.patches;
        let mut order = Vec::from_iter(0..patches.len());
        order.sort_by(|&one, &other| patches[other].dpc.total().total_cmp(&patches[one].dpc.total()));
        Ok(order)
    }

    fn rows(&self, order: &[usize]) -> Result<Table> {
        let (patches, islands) = (&self.importance()?.patches, self.land.measures()?);
        let columns = Columns::new(self.info(), order.len())?
            .add("id", |row| Measures::id(islands, order[row]))?
            .island_names("name", |row| Measures::id(islands, order[row]))
            .add("area", |row| islands.size(order[row]))?;
        let losses = |row: usize| {
            let (pc, iic) = (patches[order[row]].dpc, patches[order[row]].diic);
            [pc.total(), pc.intra, pc.flux, pc.connector, iic.total()]
        };
        columns.add_together(["dpc", "dpc_intra", "dpc_flux", "dpc_connector", "diic"], losses)?.finish()
    }
}

impl Answer for Ranking {
    fn info(&self) -> &MapInfo {
        &self.land.info
    }

    fn figures(&self) -> Vec<Figure<'_>> {
        let stepping = self.stepping.figures().into_iter().filter(|_| self.stepping.has_costs());
        let (probability, min_probability) = self.dispersal.probabilities();
        self.land.rules_and(stepping.chain([
            Figure::known("dispersal", self.distance),
            Figure::known("probability", probability),
            Figure::known("min_probability", min_probability),
            Figure::known("gap", if self.gap == Gap::Edge { "edge" } else { "centre" }),
            Figure::lazy("islands", || Ok(self.land.id_table()?.count())),
            Figure::lazy("pc", || Ok(self.importance()?.pc)),
            Figure::lazy("ec", || Ok(self.importance()?.ec)),
            Figure::lazy("iic", || Ok(self.importance()?.iic)),
            Figure::lazy("components", || Ok(self.importance()?.components)),
            Figure::lazy("most_important", || {
                self.order()?.first().map(|&first| Ok(first_row(&self.rows(&[first])?))).transpose()
            }),
        ]))
    }

    fn tables(&self) -> &'static [&'static str] {
        &["importance"]
    }

    fn table(&self, _: &str) -> Result<Table> {
        self.rows(&self.order()?)
    }

    fn features(&self) -> Result<Option<Features<'_>>> {
        let islands = self.land.islands()?;
        Ok(Some(Features {
            table: self.rows(&Vec::from_iter(0..islands.count()))?,
            shapes: Shapes::Outlines(islands),
        }))
    }

    fn scene(&self, view: &View, main: Vec<f64>) -> Result<Scene> {
        let land = view.touched_by(std::slice::from_ref(self.land.map()?), |map| Some(map.land()))?;
        let bin = |(dpc, is_land): (f64, bool)| {
            if is_land || dpc.is_nan() {
                swatch(dpc, Backdrop::Other)
            } else {
                Swatch::Backdrop(Backdrop::Water)
            }
        };
        let (found, gap) = (self.importance()?, price(self.distance, self.stepping.pricing, self.info()));
        let title =
            format!("The importance of {} for connectivity", counted(found.patches.len() as f64, "island"));
        let caption = format!(
            "A gap of {gap} is crossed with a probability of {}. PC is {}",
            self.dispersal.probabilities().0,
            brief(found.pc)
        );
        let mut scene = view.scene(main.into_iter().zip(land).map(bin).collect(), title, caption);
        scene.scale =
            Scale::spanning("What PC would lose with the island (%)".into(), &scene.swatches, Some(0.0));
        scene.scale.iter_mut().for_each(|scale| scale.gradient = Gradient::Weights);
        Ok(scene)
    }

    fn labels(&self) -> Result<Vec<(String, Spot)>> {
        self.land.labels()
    }

    fn rasters(&self) -> &'static [&'static str] {
        &["dpc"]
    }

    fn raster_kind(&self, _: &str) -> Result<RasterKind<'_>> {
        Ok(RasterKind::Floats)
    }

    fn produce(&self, mut wants: Wants) -> Result<()> {
        let Some(destination) = wants.take("dpc") else { return Ok(()) };
        let (patches, islands, map) = (&self.importance()?.patches, self.land.islands()?, self.land.map()?);
        destination.paint(self.info(), |rows, values: &mut [f32]| {
            values.fill(0.0);
            for (row, values) in rows.zip(values.chunks_mut(map.shape().cols.max(1))) {
                for col in columns(map.land().row(row)) {
                    values[col] =
                        patches[islands.number_at(Cell::new(row, col)) as usize - 1].dpc.total() as f32;
                }
                stamp(map.nodata().map(|nodata| nodata.row(row)), values, f32::NAN);
            }
            Ok(())
        })
    }

    fn why_unanswered(&self) -> Result<Option<Error>> {
        Ok((self.land.id_table()?.count() == 0).then(|| self.land.lack("there are no islands to weigh")))
    }
}
