//! A map, as the questions take it.

use std::ops::Range;

use skerries::internal::methods::*;
use skerries::internal::{
    Border, Choice, IdTable, Number, Numbers, RegionStats, Scan, Scanned, Source, Target, distances,
    expect_travel, merge,
};
use skerries::volume::Voxel;
use skerries::{
    Bridge, Bridges, Cell, Connectivity, Corridor, Costs, Distance, DistanceSummary, Farthest, Form, Gap,
    Grid, Intensity, Islands, LandRule, Map, Measures, Metric, Place, Result, Route, Router, Side, Stretch,
    Travel, TravelField, Trip,
};
use skerries_draw::Spot;
use skerries_io::internal::{Raster, Table};

use super::{Counts, Naming, Plan, Site, SizeKeys, Space};
use crate::MapInfo;
use crate::answer::columns::{CELL, CENTROID, Columns, GREATEST, LEAST};
use crate::input::costs::{CellCosts, Stepping};
use crate::input::slopes::Slopes;

impl Space for Map {
    type Cell = Cell;
    type Islands = Islands;
    type Measures<'a> = Measures<'a>;
    type Stats = RegionStats;
    type Bridge = Bridge;
    type Costs = Costs;
    type Place = Place;
    type Router = Router;
    type Trip = Trip;
    type Field = TravelField;

    const CONNECTIVITY: Counts = Counts { usual: 4, all: &[4, 8], words: "4 or 8 on a 2-D map" };
    const MOVES: Counts = Counts { usual: 8, all: &[4, 8, 16], words: "4, 8, 16 or any on a 2-D map" };
    const SIZE: SizeKeys = SizeKeys { island: "area", land: "land_area", least: "min_area" };

    fn read(source: &dyn Source, rule: &LandRule, info: &MapInfo) -> Result<Self> {
        MapExt::read(source, rule).and_then(|map: Self| map.with_geometry(info.scale.geometry))
    }

    fn flat(&self) -> Option<&Map> {
        Some(self)
    }

    fn water(&self) -> Result<Self> {
        self.water()
    }

    fn buffer(&self, length: f64, metric: Metric) -> Result<Self> {
        self.buffer(length, metric)
    }

    fn fill_holes(&self, metric: Metric) -> Result<Self> {
        self.fill_holes(Connectivity::Four, metric)
    }

    fn border(info: &MapInfo) -> Border {
        Border::of_plane(info.shape, &info.scale.geometry)
    }

    fn islands(&self, connectivity: u32) -> Result<Islands> {
        Islands::find(self, Connectivity::from_count(connectivity.into())?)
    }

    fn split(islands: &Islands, length: f64, metric: Metric) -> Result<Islands> {
        islands.split(length, metric)
    }

    fn renumbered(islands: Islands) -> Result<Islands> {
        Ok(islands.renumbered())
    }

    fn keep(islands: Islands, kept: &[bool]) -> Result<Islands> {
        islands.keep(kept)
    }

    fn land_of(islands: &Islands) -> &Self {
        islands.map()
    }

    fn flat_islands(islands: &Islands) -> Option<&Islands> {
        Some(islands)
    }

    fn only(islands: &Islands, id: u32) -> Result<Self> {
        islands.id_table().number_of(id).map(|number| islands.only(number))
    }

    fn id_table(islands: &Islands) -> &IdTable {
        islands.id_table()
    }

    fn id_at(islands: &Islands, cell: Self::Cell) -> Option<u32> {
        islands.id_at(cell)
    }

    fn measure(islands: &Islands) -> Result<Measures<'_>> {
        islands.measure()
    }

    fn intensities(islands: &Islands, values: &dyn Source) -> Result<Vec<Intensity>> {
        islands.read_intensities(values)
    }

    fn forms(islands: &Islands) -> Result<Vec<Form>> {
        islands.forms()
    }

    fn paint(islands: &Islands, ids: Target<u32>) -> Result<()> {
        match ids {
            Target::Buffer(ids) => islands.labels_into(ids),
            Target::Blocks(sink) => islands.label_blocks(sink),
        }
    }

    fn scan(&self, metric: Metric, max: f64, side: Side, scan: Scan<Islands>) -> Result<Scanned<Self::Cell>> {
        Distance::new(self).metric(metric).max(max).side(side).scan(scan)
    }

    fn bridges(islands: &Islands, metric: Metric, gap: Gap, choice: Choice) -> Result<Vec<Bridge>> {
        Bridges::new(islands).metric(metric).gap(gap).find(choice)
    }

    fn corridors(
        islands: &Islands,
        costs: Costs,
        (metric, stepping): (Metric, Stepping),
        choice: Choice,
    ) -> Result<Vec<Corridor<Self::Cell>>> {
        stepping.corridors(islands, costs, metric)?.find(choice)
    }

    fn mosaic(
        islands: &Islands,
        costs: Costs,
        (metric, stepping): (Metric, Stepping),
        corridors: &[Corridor],
        max: f64,
    ) -> Result<Vec<f32>> {
        stepping.corridors(islands, costs, metric)?.mosaic(corridors, max).map(Grid::into_values)
    }

    fn expect_travel(raster: &Raster, has_costs: bool, nearest: bool) -> Result<()> {
        expect_travel(raster.shape(), has_costs, nearest)
    }

    fn costs(raster: &Raster, table: Option<&[(Number, f64)]>) -> Result<Costs> {
        Costs::read(&*raster.source, table)
    }

    fn flat_costs(costs: &Costs) -> Option<&skerries::Costs> {
        Some(costs)
    }

    fn place(site: &Site<Self>) -> Place {
        match site {
            Site::Cell(cell) => Place::from(*cell),
            Site::Cells(cells) => Place::region(cells.iter().copied()),
            Site::LandOf(region) => Place::land_of(region),
        }
    }

    fn router(&self, plan: Plan<Self>) -> Result<Router> {
        let travel = Travel::new(self).metric(plan.metric).max(plan.max).clearance(plan.clearance);
        let moves = plan.stepping.moves.on_a_map()?;
        let travel = travel.moves(moves).cut_corners(plan.stepping.cut_corners).land_blocks(plan.land_blocks);
        let mut travel = plan.regions.into_iter().fold(travel, Travel::start);
        if let Some(CellCosts { all, on_foot }) = plan.costs {
            travel = on_foot.into_iter().fold(travel.costs(all), Travel::on_foot);
        }
        if let Some(Slopes { heights, walk, inbound }) = plan.slopes {
            travel = travel.elevation(heights).walk(walk).inbound(inbound);
        }
        travel.router()
    }

    fn flat_router(router: &Router) -> Option<&skerries::Router> {
        Some(router)
    }

    fn check(router: &Router, place: &Place, role: &str) -> Result<()> {
        router.check(place, role)
    }

    fn trip(router: &Router, starts: Vec<Place>, goal: Option<Place>) -> Result<Trip> {
        router.trip(starts, goal)
    }

    fn straight(router: &Router, one: Voxel, other: Voxel) -> f64 {
        router.straight(one.cell(), other.cell())
    }

    fn route(trip: &Trip) -> Result<Option<Route<Self::Cell>>> {
        trip.route()
    }

    fn each_route<T: Send>(
        router: &Router,
        places: &[Place],
        trips: &[[u32; 2]],
        keep: &(dyn Fn(Route) -> T + Sync),
    ) -> Result<Vec<Option<T>>> {
        router.each_route(places, trips, keep)
    }

    fn field(trip: &Trip, name: Option<Naming<Self::Cell>>) -> Result<TravelField> {
        trip.field_and_nearest(name)
    }

    fn merge_stats(summaries: &[&[u8]], info: &MapInfo) -> Result<RegionStats> {
        merge::region_stats(summaries, info.scale.geometry, info.shape)
    }

    fn measures_of(stats: &RegionStats) -> Measures<'_> {
        stats.measures()
    }

    fn merge_totals(summaries: &[&[u8]], _: &MapInfo) -> Result<Option<DistanceSummary>> {
        distances::summary(summaries)
    }

    fn merge_stretches(summaries: &[&[u8]], _: &MapInfo) -> Result<Vec<Stretch>> {
        distances::stretches(summaries)
    }

    fn merge_bridges(
        shores: &[&[u8]],
        info: &MapInfo,
        (metric, gap, choice): (Metric, Gap, Choice),
    ) -> Result<Vec<Bridge>> {
        merge::coast(shores, info.scale.geometry, info.shape)?.bridges(choice, metric, gap)
    }
}

impl super::Measures for Measures<'_> {
    fn count(self) -> usize {
        self.iter().len()
    }

    fn id(self, index: usize) -> u32 {
        self.nth(index).id()
    }

    fn cells(self, index: usize) -> u64 {
        self.nth(index).cells()
    }

    fn size(self, index: usize) -> f64 {
        self.nth(index).area()
    }

    fn bounds(self, index: usize) -> (Voxel, Voxel) {
        let (least, most) = self.nth(index).bounds();
        (least.into(), most.into())
    }

    fn centroid(self, index: usize) -> Spot {
        let (row, col) = self.nth(index).centroid();
        [0.0, row, col]
    }

    fn first_cell(self, index: usize) -> Voxel {
        self.nth(index).first_cell().into()
    }

    fn values(self, indices: Range<usize>) -> Numbers<'static> {
        MeasuresExt::values(&self, indices)
    }

    fn table(self, info: &MapInfo, indices: Range<usize>, values: Numbers<'static>) -> Result<Table> {
        let island = |index: usize| self.nth(indices.start + index);
        let (has_areas, has_lengths) = (info.scale.has_areas(), info.scale.stretch().is_none());
        let columns = Columns::new(info, indices.len())?
            .add("id", |index| island(index).id())?
            .island_names("name", |index| island(index).id())
            .with("value", values)
            .add("cells", |index| island(index).cells() as i64)?
            .add("area", |index| if has_areas { island(index).area() } else { f64::NAN })?
            .add("perimeter", |index| if has_lengths { island(index).perimeter() } else { f64::NAN })?
            .place(CELL, |index| island(index).first_cell())?
            .cell(LEAST, |index| island(index).bounds().0)?
            .cell(GREATEST, |index| island(index).bounds().1)?
            .axes(CENTROID, |index| self.centroid(indices.start + index))?
            .coordinates(CENTROID, |index| island(index).centroid())?;
        columns.finish()
    }
}

impl super::Field<Cell> for TravelField {
    fn reached(&self) -> u64 {
        self.reached()
    }

    fn farthest(&self) -> Option<Farthest<Cell>> {
        self.farthest()
    }

    fn paint(&self, rows: Range<usize>, values: &mut [f32]) {
        TravelFieldExt::paint(self, rows, values);
    }

    fn nearest(&self) -> &[u32] {
        TravelFieldExt::nearest(self)
    }
}
