//! The answer, whether its links are straight or of least cost.

use std::sync::OnceLock;

use serde_json::Value;
use skerries::internal::methods::*;
use skerries::internal::{Choice, cached, foresee_bridges, foresee_corridors, memory, parallel};
use skerries::volume::Voxel;
use skerries::{Error, Gap, Islands, Result};
use skerries_draw::{Backdrop, Gradient, Scene, Spot, Stroke, Swatch, View};
use skerries_io::internal::Table;

use super::link::Link;
use crate::answer::columns::{Columns, FROM, TO, first_row, foresee_table};
use crate::answer::scenes::{self, counted, pooled, price};
use crate::answer::seams;
use crate::input::costs::Stepping;
use crate::input::land::Land;
use crate::questions::islands::paint_labels;
use crate::space::{Measures, Space};
use crate::{Answer, Destination, Features, Figure, MapInfo, Parts, Point, RasterKind, Shapes, Wants};

type Find<S, L> = Box<dyn Fn(&Land<S>) -> Result<Vec<L>> + Send + Sync>;
type Widen<S, L> = Box<dyn Fn(&Land<S>, &[L]) -> Result<Vec<f32>> + Send + Sync>;

pub(super) struct Links<S: Space, L> {
    land: Land<S>,
    choice: Choice,
    gap: Gap,
    stepping: Stepping,
    /// For the picture.
    costs: Option<S::Costs>,
    find: Find<S, L>,
    /// Makes the raster of corridors, if that is wanted.
    widen: Option<Widen<S, L>>,
    bridges: OnceLock<Vec<L>>,
    corridors: OnceLock<Vec<f32>>,
}

impl<S: Space, L: Link> Links<S, L> {
    pub fn answer(
        land: Land<S>,
        choice: Choice,
        gap: Gap,
        (stepping, costs): (Stepping, Option<S::Costs>),
        find: Find<S, L>,
        widen: Option<Widen<S, L>>,
    ) -> Box<dyn Answer> {
        Box::new(Self {
            land,
            choice,
            gap,
            stepping,
            costs,
            find,
            widen,
            bridges: OnceLock::new(),
            corridors: OnceLock::new(),
        })
    }

    fn bridges(&self) -> Result<&[L]> {
        let found = cached(&self.bridges, || (self.find)(&self.land));
        found.map(Vec::as_slice).map_err(|error| self.info().blame(error))
    }

    fn write_corridors(&self, widen: &Widen<S, L>, destination: Destination) -> Result<()> {
        let bridges = self.bridges()?;
        let values = cached(&self.corridors, || widen(&self.land, bridges))
            .map_err(|error| self.info().blame_size(error))?;
        destination.copy(self.info(), values)
    }

    fn rows(&self, bridges: &[L]) -> Result<Table> {
        let columns = Columns::new(self.info(), bridges.len())?
            .add("from_id", |index| bridges[index].ids()[0])?
            .add("to_id", |index| bridges[index].ids()[1])?
            .island_names("from_name", |index| bridges[index].ids()[0])
            .island_names("to_name", |index| bridges[index].ids()[1])
            .add("distance", |index| bridges[index].distance())?
            .add("cells", |index| bridges[index].cell_count() as i64)?
            .cell(FROM, |index| bridges[index].ends()[0])?
            .cell(TO, |index| bridges[index].ends()[1])?
            .coordinates(FROM, |index| flat(bridges[index].end_spots()[0]))?
            .coordinates(TO, |index| flat(bridges[index].end_spots()[1]))?;
        match L::LENGTH {
            Some(length) => columns.add("length", move |index| length(&bridges[index]))?.finish(),
            None => columns.finish(),
        }
    }

    /// The bridges, if there is room for their lines.
    fn drawable(&self) -> Result<&[L]> {
        let bridges = self.bridges()?;
        // A list takes about as much as three points do.
        let points = bridges.iter().map(|bridge| bridge.line().len() + 3).sum();
        memory::afford("drawing the bridges", 0, memory::bytes_of::<Point>(points))?;
        Ok(bridges)
    }

    /// The islands, as the nodes of a graph.
    fn nodes(&self) -> Result<Table> {
        let islands = self.land.measures()?;
        Columns::new(self.info(), islands.count())?
            .add("id", |index| islands.id(index))?
            .add(S::SIZE.island, |index| islands.size(index))?
            .finish()
    }

    /// Each linked pair, once.
    fn links(&self) -> Result<Table> {
        let pair = |bridge: &L| {
            let [from, to] = bridge.ids();
            (from.min(to), from.max(to), bridge.distance())
        };
        let mut pairs = memory::collect(self.bridges()?.iter().map(pair))?;
        parallel::sort_by_key(&mut pairs, |pair| (pair.0, pair.1));
        pairs.dedup_by_key(|pair| (pair.0, pair.1));
        let links = Columns::new(self.info(), pairs.len())?
            .add("from_id", |index| pairs[index].0)?
            .add("to_id", |index| pairs[index].1)?
            .add("distance", |index| pairs[index].2)?;
        links.finish()
    }

    fn total(&self) -> Result<Option<f64>> {
        let total = self.bridges()?.iter().fold(0.0, |sum, bridge| sum + bridge.distance());
        Ok(self.why_unanswered()?.is_none().then_some(total))
    }

    /// How many islands have no bridge, where each could have one.
    fn isolated(&self) -> Result<Option<usize>> {
        if matches!(self.choice, Choice::Shortest | Choice::Between(..)) {
            return Ok(None);
        }
        let islands = self.land.id_table()?;
        let mut is_isolated = vec![true; islands.count()];
        for id in self.bridges()?.iter().flat_map(L::ids) {
            is_isolated[islands.index_of(id)?] = false;
        }
        Ok(Some(is_isolated.into_iter().filter(|&isolated| isolated).count()))
    }

    /// The title and the caption of a picture.
    fn headings(&self) -> Result<(String, String)> {
        let (islands, bridges) = (counted(self.land.id_table()?.count() as f64, "island"), self.bridges()?);
        let length = |value: f64| price(value, self.stepping.pricing, self.info());
        let (least, most) =
            if self.stepping.has_costs() { ("cheapest", "dearest has") } else { ("shortest", "longest is") };
        let title = match self.choice {
            Choice::Shortest => format!("The {least} bridge among {islands}"),
            Choice::Nearest => format!("The {least} bridge from each of {islands}"),
            Choice::Network => format!("The {least} network that joins {islands}"),
            Choice::Adjacent => format!("The bridges between neighbours among {islands}"),
            Choice::Within(limit) => format!("Bridges of at most {} among {islands}", length(limit)),
            Choice::Between(one, other) => format!("The {least} bridge between islands {one} and {other}"),
        };
        let caption = match bridges {
            [] => "There is no bridge".into(),
            [only] => format!(
                "From island {} to island {}: {}",
                only.ids()[0],
                only.ids()[1],
                length(only.distance())
            ),
            _ => format!(
                "{}: {} in all, and the {most} {}",
                counted(bridges.len() as f64, "bridge"),
                length(self.total()?.unwrap_or(0.0)),
                length(bridges.iter().map(L::distance).fold(0.0, f64::max)),
            ),
        };
        Ok((title, caption))
    }

    /// The first bridge whose distance, times `sign`, is least.
    fn extreme(&self, sign: f64) -> Result<Option<&L>> {
        let order = |one: &&L, other: &&L| (sign * one.distance()).total_cmp(&(sign * other.distance()));
        Ok(self.bridges()?.iter().min_by(order))
    }

    fn row_of(&self, bridge: Option<&L>) -> Result<Option<Value>> {
        bridge.map(|bridge| Ok(first_row(&self.rows(std::slice::from_ref(bridge))?))).transpose()
    }
}

impl<S: Space, L: Link> Answer for Links<S, L> {
    fn info(&self) -> &MapInfo {
        &self.land.info
    }

    fn figures(&self) -> Vec<Figure<'_>> {
        let (kind, within) = match self.choice {
            Choice::Shortest => ("shortest", None),
            Choice::Nearest => ("nearest", None),
            Choice::Network => ("network", None),
            Choice::Adjacent => ("adjacent", None),
            Choice::Within(length) => ("within", Some(length)),
            Choice::Between(..) => ("between", None),
        };
        let stepping = self.stepping.figures().into_iter().filter(|_| self.stepping.has_costs());
        self.land.rules_and(stepping.chain([
            Figure::known("kind", kind),
            Figure::known("within", within),
            Figure::known("gap", if self.gap == Gap::Edge { "edge" } else { "centre" }),
            Figure::lazy("islands", || Ok(self.land.id_table()?.count())),
            Figure::lazy("isolated", || self.isolated()),
            Figure::lazy("bridges", || Ok(self.bridges()?.len())),
            Figure::lazy("total", || self.total()),
            Figure::lazy("mean", || {
                let count = self.bridges()?.len();
                Ok(self.total()?.filter(|_| count > 0).map(|total| total / count as f64))
            }),
            Figure::lazy("shortest", || self.row_of(self.extreme(1.0)?)),
            Figure::lazy("longest", || self.row_of(self.extreme(-1.0)?)),
        ]))
    }

    fn tables(&self) -> &'static [&'static str] {
        &["bridges", "nodes", "links"]
    }

    fn table(&self, name: &str) -> Result<Table> {
        match name {
            "nodes" => self.nodes(),
            "links" => self.links(),
            _ => self.rows(self.bridges()?),
        }
    }

    fn features(&self) -> Result<Option<Features<'_>>> {
        let lines = self.drawable()?.iter().map(|bridge| bridge.line().map(flat).collect()).collect();
        Ok(Some(Features { table: self.table("bridges")?, shapes: Shapes::Lines(lines) }))
    }

    fn scene(&self, view: &View, main: Vec<f64>) -> Result<Scene> {
        let ids = pooled(view, None, |ids| paint_labels(&self.land, ids))?;
        let mut swatches = scenes::islands(view, ids, self.land.map()?.planes())?;
        for (swatch, mark) in swatches.iter_mut().zip(main) {
            if mark == 1.0 && matches!(swatch, Swatch::Backdrop(_)) {
                *swatch = Swatch::Backdrop(Backdrop::Crossed);
            }
        }
        let (title, caption) = self.headings()?;
        let mut scene = view.scene(swatches, title, caption);
        if let Some(widen) = &self.widen {
            let values = pooled(view, None, |values| self.write_corridors(widen, values))?;
            scenes::surround(&mut scene, values, Backdrop::Other);
            scenes::scale_prices(
                &mut scene,
                "What a detour by way of the cell adds",
                self.stepping.pricing,
                self.info(),
            );
            scene.scale.iter_mut().for_each(|scale| scale.gradient = Gradient::Corridors);
        } else {
            self.costs
                .iter()
                .filter_map(S::flat_costs)
                .for_each(|costs| scenes::add_costs(&mut scene, costs));
        }
        view.add_lines(
            &mut scene,
            Stroke::Bridge,
            self.drawable()?.iter().flat_map(|bridge| seams::pieces(self.info(), bridge.line().collect())),
        );
        Ok(scene)
    }

    fn labels(&self) -> Result<Vec<(String, Spot)>> {
        self.land.labels()
    }

    fn focus(&self) -> Result<Option<Voxel>> {
        Ok(self.extreme(1.0)?.map(|bridge| bridge.ends()[0].into()))
    }

    fn rasters(&self) -> &'static [&'static str] {
        if self.widen.is_some() { &["bridges", "corridors"] } else { &["bridges"] }
    }

    fn raster_kind(&self, name: &str) -> Result<RasterKind<'_>> {
        Ok(if name == "corridors" { RasterKind::Floats } else { RasterKind::Marks(self.land.nodata()?) })
    }

    fn foresee(&self, parts: Parts) -> Result<()> {
        let Some(map) = self.land.flat()? else { return Ok(()) };
        if self.stepping.has_costs() {
            foresee_corridors(map, self.choice);
        } else {
            foresee_bridges(map, self.choice);
        }
        if parts.table && matches!(self.choice, Choice::Nearest | Choice::Network) {
            foresee_table(self.info(), || Islands::most(map), 48);
        }
        if parts.raster {
            memory::foresee_blocks(map.shape(), if parts.picture.is_some() { size_of::<u32>() } else { 1 });
        }
        parts.picture.iter().for_each(|frame| frame.foresee_islands(map));
        Ok(())
    }

    fn produce(&self, mut wants: Wants) -> Result<()> {
        if let Some((widen, destination)) = self.widen.as_ref().zip(wants.take("corridors")) {
            self.write_corridors(widen, destination)?;
        }
        let Some(destination) = wants.take("bridges") else { return Ok(()) };
        let cells = |bridge: &L| bridge.cells_between().map(Into::into).collect();
        destination.mark(self.info(), &mut self.bridges()?.iter().map(cells))
    }

    fn why_unanswered(&self) -> Result<Option<Error>> {
        let error = |cause: &str| self.info().error(cause);
        Ok(Some(match (self.land.id_table()?.count(), self.choice) {
            _ if !self.bridges()?.is_empty() => return Ok(None),
            (0, _) => self.land.lack("there are no islands to join"),
            (1, _) => self.land.lack("there is only one island, and a bridge needs two"),
            (_, Choice::Within(_) | Choice::Adjacent) => return Ok(None),
            (_, Choice::Between(one, other)) if one == other => {
                error(&format!("both places are on island {one}"))
            }
            _ if self.stepping.has_costs() => error("no route joins two islands that may be joined"),
            (_, Choice::Between(..)) => error("the two islands are of different classes")
                .setting("by_class")
                .cure(" keeps them apart"),
            _ => error("no two islands are of one class").setting("by_class").cure(" leaves nothing to join"),
        }))
    }
}

fn flat([_, row, col]: Spot) -> Point {
    (row, col)
}
