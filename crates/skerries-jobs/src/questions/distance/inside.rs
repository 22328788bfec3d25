//! The distance inside the land, and the deepest cell of each island.

use std::sync::OnceLock;

use skerries::internal::Scan;
use skerries::volume::Voxel;
use skerries::{DistanceSummary, Error, Farthest, Joining, Result, Side};
use skerries_draw::{Backdrop, Mark, Scene, Spot, Swatch, View};
use skerries_io::internal::Table;

use super::farthest_row;
use crate::answer::OverPlanes::{Greatest, Mean};
use crate::answer::columns::{CELL, Columns, centre};
use crate::answer::scenes::{length, scale_lengths, swatch};
use crate::input::land::Land;
use crate::space::{Position, Space};
use crate::{Answer, Destination, Features, Figure, MapInfo, RasterKind, Shapes, Wants};

pub(super) struct Depths<S: Space> {
    land: Land<S>,
    max: Option<f64>,
    summary: OnceLock<Option<DistanceSummary<S::Cell>>>,
    deepest: OnceLock<Vec<Farthest<S::Cell>>>,
}

impl<S: Space> Depths<S> {
    pub fn new(land: Land<S>, max: Option<f64>) -> Self {
        Self { land, max, summary: OnceLock::new(), deepest: OnceLock::new() }
    }

    fn summary(&self) -> Result<Option<DistanceSummary<S::Cell>>> {
        self.produce(Wants { summary: true, ..Wants::default() })?;
        Ok(self.summary.get().copied().flatten())
    }

    fn deepest(&self) -> Result<&[Farthest<S::Cell>]> {
        self.produce(Wants { table: true, ..Wants::default() })?;
        Ok(self.deepest.get().map_or(&[], Vec::as_slice))
    }
}

impl<S: Space> Answer for Depths<S> {
    fn info(&self) -> &MapInfo {
        &self.land.info
    }

    fn figures(&self) -> Vec<Figure<'_>> {
        self.land.rules_and([
            Figure::known("max", self.max),
            Figure::known("inside", true),
            Figure::known("signed", false),
            Figure::lazy("farthest", || {
                self.summary()?.map(|summary| farthest_row(self.info(), summary.farthest)).transpose()
            })
            .over_planes(Greatest(&["distance"])),
            Figure::lazy("mean", || Ok(self.summary()?.map(|summary| summary.mean))).over_planes(Mean),
        ])
    }

    fn tables(&self) -> &'static [&'static str] {
        &["islands"]
    }

    fn table(&self, _: &str) -> Result<Table> {
        let (deepest, ids) = (self.deepest()?, self.land.id_table()?);
        let columns =
            Columns::new(self.info(), deepest.len())?.add("id", |index| ids.id(index as u32 + 1))?;
        columns
            .island_names("name", |index| ids.id(index as u32 + 1))
            .add("distance", |index| deepest[index].distance)?
            .place(CELL, |index| deepest[index].cell)?
            .finish()
    }

    fn features(&self) -> Result<Option<Features<'_>>> {
        let points = self.deepest()?.iter().map(|deepest| centre(deepest.cell)).collect();
        Ok(Some(Features { table: self.table("islands")?, shapes: Shapes::Points(points) }))
    }

    fn scene(&self, view: &View, main: Vec<f64>) -> Result<Scene> {
        let swatch = |value| {
            if value == 0.0 { Swatch::Backdrop(Backdrop::Water) } else { swatch(value, Backdrop::OutOfReach) }
        };
        let (unit, deepest) = (Some(self.info().unit()), self.summary()?.map(|summary| summary.farthest));
        let caption = deepest.map_or("No land is in reach".into(), |Farthest { distance, cell, .. }| {
            format!("The deepest cell is {} inside, at {cell}", length(distance, unit))
        });
        let mut scene = view.scene(main.into_iter().map(swatch).collect(), "Distance inside".into(), caption);
        deepest.iter().for_each(|deepest| view.add_mark(&mut scene, Mark::Deepest, deepest.cell.centre()));
        scale_lengths(&mut scene, "Distance", unit);
        Ok(scene)
    }

    fn labels(&self) -> Result<Vec<(String, Spot)>> {
        self.land.labels()
    }

    fn focus(&self) -> Result<Option<Voxel>> {
        Ok(self.summary()?.map(|summary| summary.farthest.cell.into()))
    }

    fn has_replay(&self) -> bool {
        true
    }

    fn rasters(&self) -> &'static [&'static str] {
        &["distance"]
    }

    fn raster_kind(&self, _: &str) -> Result<RasterKind<'_>> {
        Ok(RasterKind::Floats)
    }

    fn produce(&self, mut wants: Wants) -> Result<()> {
        let (main, summary) = (wants.take("distance"), wants.summary && self.summary.get().is_none());
        let deepest =
            (wants.table && self.deepest.get().is_none()).then(|| self.land.islands()).transpose()?;
        if main.is_none() && !summary && deepest.is_none() {
            return Ok(());
        }
        let (map, max) = (self.land.map()?, self.max.unwrap_or(f64::INFINITY));
        let scanned = Destination::typed(main, |values| {
            map.scan(
                self.land.metric,
                max,
                Side::Inside,
                Scan { values, summary, deepest, ..Scan::default() },
            )
        })?;
        if summary {
            self.summary.get_or_init(|| scanned.summary);
        }
        if deepest.is_some() {
            self.deepest.get_or_init(|| scanned.deepest);
        }
        Ok(())
    }

    fn why_unanswered(&self) -> Result<Option<Error>> {
        if self.land.land_cells()? == 0 {
            return Ok(Some(self.land.lack("there is no land to measure inside")));
        }
        self.doubt()
    }

    fn doubt(&self) -> Result<Option<Error>> {
        let census = self.land.census()?;
        let can_touch = self.land.map()?.planes().iter().any(|plane| plane.joining() != Joining::Land);
        if census.land == 0 || census.water > 0 || can_touch && self.land.id_table()?.count() > 1 {
            return Ok(None);
        }
        let cause = "there is no water to measure from";
        Ok(Some(match census.nodata {
            0 => self.land.lack(cause).cure(", or measure between values with ").setting("ids"),
            _ => self.info().error(cause).cure("if nodata is the water, add ").setting("nodata_is_water"),
        }))
    }
}
