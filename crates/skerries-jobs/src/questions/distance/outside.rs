//! The distance over water, and the cell farthest from land. A signed distance differs only in its raster.

use std::sync::OnceLock;

use skerries::internal::methods::*;
use skerries::internal::{Scan, cached, memory};
use skerries::volume::Voxel;
use skerries::{DistanceSummary, Error, Farthest, Islands, Result, Side, Stretch};
use skerries_draw::{Backdrop, Gradient, Mark, Scene, Spot, Swatch, View};
use skerries_io::internal::Table;

use super::{farthest_columns, farthest_row};
use crate::answer::OverPlanes::{Greatest, Mean, Sum};
use crate::answer::columns::{NEAREST, centre, foresee_table};
use crate::answer::scenes::{length, scale_lengths, swatch};
use crate::input::land::{Census, Land};
use crate::questions::zones::Zones;
use crate::space::{Position, Space};
use crate::{Answer, Destination, Features, Figure, MapInfo, RasterKind, Shapes, Wants};

pub(super) struct Field<S: Space> {
    land: Land<S>,
    max: Option<f64>,
    side: Side,
    has_nearest: bool,
    pub zones: Option<Zones<S>>,
    summary: OnceLock<Option<DistanceSummary<S::Cell>>>,
    stretches: OnceLock<Vec<Stretch<S::Cell>>>,
}

impl<S: Space> Field<S> {
    pub fn new(land: Land<S>, max: Option<f64>, side: Side, has_nearest: bool) -> Self {
        Self {
            land,
            max,
            side,
            has_nearest,
            zones: None,
            summary: OnceLock::new(),
            stretches: OnceLock::new(),
        }
    }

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

impl<S: Space> Answer for Field<S> {
    fn info(&self) -> &MapInfo {
        &self.land.info
    }

    fn figures(&self) -> Vec<Figure<'_>> {
        let row = |summary: DistanceSummary<S::Cell>| farthest_row(self.info(), summary.farthest);
        self.land.rules_and([
            Figure::known("max", self.max),
            Figure::known("inside", false),
            Figure::known("signed", self.side == Side::Signed),
            Figure::known("zones", self.zones.as_ref().map(Zones::count)).over_planes(Sum),
            Figure::lazy("farthest", move || self.summary()?.map(row).transpose())
                .over_planes(Greatest(&["distance"])),
            Figure::lazy("mean", || Ok(self.summary()?.map(|summary| summary.mean))).over_planes(Mean),
        ])
    }

    fn tables(&self) -> &'static [&'static str] {
        if self.zones.is_some() { &["zones"] } else { &["stretches"] }
    }

    fn table(&self, _: &str) -> Result<Table> {
        if let Some(zones) = &self.zones {
            return zones.table(self.info());
        }
        let stretches = self.stretches()?;
        let columns = farthest_columns(self.info(), stretches.len(), |index| stretches[index].farthest)?;
        columns.place(NEAREST, |index| stretches[index].nearest)?.finish()
    }

    fn features(&self) -> Result<Option<Features<'_>>> {
        if let Some(zones) = &self.zones {
            return zones.features(self.info());
        }
        let points = self.stretches()?.iter().map(|stretch| centre(stretch.farthest.cell)).collect();
        Ok(Some(Features { table: self.table("stretches")?, shapes: Shapes::Points(points) }))
    }

    fn scene(&self, view: &View, main: Vec<f64>) -> Result<Scene> {
        let land = view.touched_by(self.land.map()?.planes(), |plane| Some(plane.land()))?;
        let is_signed = self.side == Side::Signed;
        let swatches = main.into_iter().zip(land).map(|(value, has_land)| {
            if has_land && !(is_signed && value.is_finite()) {
                Swatch::Backdrop(Backdrop::Land)
            } else {
                swatch(value, Backdrop::OutOfReach)
            }
        });
        let (unit, farthest) = (Some(self.info().unit()), self.summary()?.map(|summary| summary.farthest));
        let caption =
            farthest.map_or("No water is in reach".into(), |Farthest { distance, cell, .. }| {
                format!("The farthest cell is {} from land, at {cell}", length(distance, unit))
            });
        let title = if is_signed { "Signed distance, negative on land" } else { "Distance from land" };
        let mut scene = view.scene(swatches.collect(), title.into(), caption);
        farthest
            .iter()
            .for_each(|farthest| view.add_mark(&mut scene, Mark::Farthest, farthest.cell.centre()));
        scale_lengths(&mut scene, "Distance", unit);
        scene.scale.iter_mut().filter(|_| is_signed).for_each(|scale| scale.gradient = Gradient::Signed);
        Ok(scene)
    }

    fn labels(&self) -> Result<Vec<(String, Spot)>> {
        self.land.labels()
    }

    fn focus(&self) -> Result<Option<Voxel>> {
        Ok(self.summary()?.map(|summary| summary.farthest.cell.into()))
    }

    fn has_replay(&self) -> bool {
        self.side == Side::Outside
    }

    fn rasters(&self) -> &'static [&'static str] {
        if self.has_nearest { &["distance", "nearest"] } else { &["distance"] }
    }

    fn raster_kind(&self, name: &str) -> Result<RasterKind<'_>> {
        Ok(if name != "nearest" { RasterKind::Floats } else { RasterKind::NearestIds })
    }

    fn produce(&self, mut wants: Wants) -> Result<()> {
        let (mut main, nearest) = (wants.take("distance"), wants.take("nearest"));
        let (metric, max) = (self.land.metric, self.max.unwrap_or(f64::INFINITY));
        if let Some(signed) = main.take_if(|_| self.side == Side::Signed) {
            let map = self.land.map()?;
            Destination::typed(Some(signed), |values| {
                map.scan(metric, max, self.side, Scan { values, ..Scan::default() })
            })?;
        }
        let summary = wants.summary && self.summary.get().is_none();
        let table = wants.table && self.zones.is_none() && self.stretches.get().is_none();
        let is_in_pass = (summary || table) && self.land.chunked().is_none();
        if !is_in_pass && main.is_none() && nearest.is_none() {
            return Ok(());
        }
        let map = self.land.map()?;
        map.flat().into_iter().filter(|_| nearest.is_some()).for_each(Islands::foresee);
        let water = table.then(|| self.stretches_of_water()).transpose()?;
        let scanned = Destination::typed(main, |values| {
            Destination::typed(nearest, |nearest| {
                let nearest = nearest.map(|target| self.land.islands().map(|islands| (islands, target)));
                let (nearest, stretches) = (nearest.transpose()?, water.as_ref());
                map.scan(
                    metric,
                    max,
                    Side::Outside,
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
