//! How far is land from each cell, and which cell is farthest?

use std::sync::OnceLock;

use skerries::internal::methods::*;
use skerries::internal::{Scan, cached, foresee_distance, memory};
use skerries::volume::{Volume, Voxel};
use skerries::{DistanceSummary, Error, Farthest, Islands, Map, Result, Stretch};
use skerries_draw::{Backdrop, Mark, Scene, Swatch, View};
use skerries_io::internal::Table;

use crate::answer::columns::{CELL, Columns, NEAREST, centre, first_row, foresee_table};
use crate::answer::scenes::{length, scale_lengths, swatch};
use crate::input::Opened;
use crate::input::land::{Census, Land, Need};
use crate::request::{Length, MapOptions};
use crate::space::{Position, Space};
use crate::{Answer, Destination, Features, Figure, Inputs, MapInfo, RasterKind, Shapes, Wants};

/// The options of `distance`.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Options {
    /// Cells farther from land are out of reach: 30, 500m, 1km
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    pub(crate) max: Option<Length>,
    #[command(flatten)]
    pub(crate) map: MapOptions,
}

pub(super) fn ask(options: &Options, inputs: Inputs, has_nearest: bool) -> Result<Box<dyn Answer>> {
    let opened = inputs.open(&options.map)?;
    if opened.is_volume() {
        return answer::<Volume>(options, opened, has_nearest);
    }
    foresee_distance(opened.raster.shape(), 1 + usize::from(has_nearest));
    answer::<Map>(options, opened, has_nearest)
}

fn answer<S: Space>(options: &Options, opened: Opened, has_nearest: bool) -> Result<Box<dyn Answer>> {
    let need = if has_nearest { Need::Values } else { Need::Land };
    let (land, _) = Land::<S>::read(opened, &options.map, None, need)?;
    land.info.require_lengths()?;
    let max = options.max.map(|length| length.resolve(&land.info, "max")).transpose()?;
    Ok(Box::new(Field { land, max, has_nearest, summary: OnceLock::new(), stretches: OnceLock::new() }))
}

struct Field<S: Space> {
    land: Land<S>,
    max: Option<f64>,
    has_nearest: bool,
    summary: OnceLock<Option<DistanceSummary<S::Cell>>>,
    stretches: OnceLock<Vec<Stretch<S::Cell>>>,
}

impl<S: Space> Field<S> {
    fn summary(&self) -> Result<Option<DistanceSummary<S::Cell>>> {
        if let Some(chunked) = self.land.chunked() {
            return cached(&self.summary, || chunked.summary(self.info())).copied();
        }
        self.produce(Wants { summary: true, ..Wants::default() })?;
        Ok(self.summary.get().copied().flatten())
    }

    fn stretches_of_water(&self) -> Result<S::Islands> {
        let water = self.land.map()?.water()?;
        if let Some(water) = water.flat() {
            memory::foresee("the water", || water.bytes() + Islands::need(water));
            foresee_table(self.info(), || Islands::most(water), 24 + size_of::<Option<Stretch>>() as u64);
        }
        water.islands(self.land.connectivity)
    }

    fn stretches(&self) -> Result<&[Stretch<S::Cell>]> {
        if let Some(chunked) = self.land.chunked() {
            return cached(&self.stretches, || chunked.stretches(self.info())).map(Vec::as_slice);
        }
        self.produce(Wants { table: true, ..Wants::default() })?;
        Ok(self.stretches.get().map_or(&[], Vec::as_slice))
    }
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

impl<S: Space> Answer for Field<S> {
    fn info(&self) -> &MapInfo {
        &self.land.info
    }

    fn figures(&self) -> Vec<Figure<'_>> {
        let row = |summary: DistanceSummary<S::Cell>| {
            Ok(first_row(&farthest_columns(self.info(), 1, |_| summary.farthest)?.finish()?))
        };
        self.land.rules_and([
            Figure::known("max", self.max),
            Figure::lazy("farthest", move || self.summary()?.map(row).transpose()),
            Figure::lazy("mean", || Ok(self.summary()?.map(|summary| summary.mean))),
        ])
    }

    fn tables(&self) -> &'static [&'static str] {
        &["stretches"]
    }

    fn table(&self, _: &str) -> Result<Table> {
        let stretches = self.stretches()?;
        let columns = farthest_columns(self.info(), stretches.len(), |index| stretches[index].farthest)?;
        columns.place(NEAREST, |index| stretches[index].nearest)?.finish()
    }

    fn features(&self) -> Result<Option<Features<'_>>> {
        let points = self.stretches()?.iter().map(|stretch| centre(stretch.farthest.cell)).collect();
        Ok(Some(Features { table: self.table("stretches")?, shapes: Shapes::Points(points) }))
    }

    fn scene(&self, view: &View, main: Vec<f64>) -> Result<Scene> {
        let land = view.touched_by(self.land.map()?.planes(), |plane| Some(plane.land()))?;
        let swatches = main.into_iter().zip(land).map(|(value, has_land)| {
            if has_land { Swatch::Backdrop(Backdrop::Land) } else { swatch(value, Backdrop::OutOfReach) }
        });
        let (unit, farthest) = (Some(self.info().unit()), self.summary()?.map(|summary| summary.farthest));
        let caption =
            farthest.map_or("No water is in reach".into(), |Farthest { distance, cell, .. }| {
                format!("The farthest cell is {} from land, at {cell}", length(distance, unit))
            });
        let mut scene = view.scene(swatches.collect(), "Distance from land".into(), caption);
        farthest
            .iter()
            .for_each(|farthest| view.add_mark(&mut scene, Mark::Farthest, farthest.cell.centre()));
        scale_lengths(&mut scene, "Distance", unit);
        Ok(scene)
    }

    fn focus(&self) -> Result<Option<Voxel>> {
        Ok(self.summary()?.map(|summary| summary.farthest.cell.into()))
    }

    fn has_replay(&self) -> bool {
        true
    }

    fn rasters(&self) -> &'static [&'static str] {
        if self.has_nearest { &["distance", "nearest"] } else { &["distance"] }
    }

    fn raster_kind(&self, name: &str) -> Result<RasterKind<'_>> {
        Ok(if name != "nearest" { RasterKind::Lengths } else { RasterKind::NearestIds })
    }

    fn produce(&self, mut wants: Wants) -> Result<()> {
        let (main, nearest) = (wants.take("distance"), wants.take("nearest"));
        let summary = wants.summary && self.summary.get().is_none();
        let table = wants.table && self.stretches.get().is_none();
        let is_in_pass = (summary || table) && self.land.chunked().is_none();
        if !is_in_pass && main.is_none() && nearest.is_none() {
            return Ok(());
        }
        let (map, max) = (self.land.map()?, self.max.unwrap_or(f64::INFINITY));
        map.flat().into_iter().filter(|_| nearest.is_some()).for_each(Islands::foresee);
        let water = table.then(|| self.stretches_of_water()).transpose()?;
        let scanned = Destination::typed(main, |values| {
            Destination::typed(nearest, |nearest| {
                let nearest = nearest.map(|target| self.land.islands().map(|islands| (islands, target)));
                let (nearest, stretches) = (nearest.transpose()?, water.as_ref());
                map.scan(
                    self.land.metric,
                    max,
                    Scan { values, nearest, summary, stretches, ..Scan::default() },
                )
            })
        })?;
        if summary {
            self.summary.get_or_init(|| scanned.summary);
        }
        if table {
            self.stretches.get_or_init(|| scanned.stretches);
        }
        Ok(())
    }

    fn doubt(&self) -> Result<Option<Error>> {
        let is_dry = self.land.chunked().is_none()
            && matches!(self.land.census()?, Census { land: 1.., water: 0, nodata: 1.. });
        Ok(is_dry.then(|| {
            let error = self.info().error("there is no water, but only land and nodata");
            error.cure("if nodata is the water, add ").setting("nodata_is_water")
        }))
    }

    fn why_unanswered(&self) -> Result<Option<Error>> {
        if self.land.land_cells()? == 0 {
            Ok(Some(self.land.lack("there is no land to measure from")))
        } else {
            self.doubt()
        }
    }
}
