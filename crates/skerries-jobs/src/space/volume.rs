//! A volume, as the questions take it.

use std::ops::Range;

use skerries::internal::methods::*;
use skerries::internal::{
    Border, Choice, IdTable, Number, Numbers, Scan, Scanned, Source, Target, VolumeStats,
    expect_volume_travel, slabs,
};
use skerries::volume::{
    Bridge, Bridges, Corridors, Costs, Distance, Islands, Measures, Neighbours, Place, Router, Travel,
    TravelField, Trip, Volume, Voxel,
};
use skerries::{
    Cell, Corridor, DistanceSummary, Farthest, Form, Gap, Intensity, LandRule, Map, Metric, Result, Route,
    Side, Stretch,
};
use skerries_draw::Spot;
use skerries_io::internal::{Raster, Table};

use super::{Counts, Naming, Plan, Site, SizeKeys, Space};
use crate::MapInfo;
use crate::answer::columns::{CELL, CENTROID, Columns, GREATEST, LEAST};
use crate::input::costs::Stepping;

impl Space for Volume {
    type Cell = Voxel;
    type Islands = Islands;
    type Measures<'a> = Measures<'a>;
    type Stats = VolumeStats;
    type Bridge = Bridge;
    type Costs = Costs;
    type Place = Place;
    type Router = Router;
    type Trip = Trip;
    type Field = TravelField;

    const CONNECTIVITY: Counts = Counts { usual: 6, all: &[6, 18, 26], words: "6, 18 or 26 in a volume" };
    const MOVES: Counts = Counts { usual: 26, ..Self::CONNECTIVITY };
    const SIZE: SizeKeys = SizeKeys { island: "volume", land: "land_volume", least: "min_volume" };

    fn read(source: &dyn Source, rule: &LandRule, info: &MapInfo) -> Result<Self> {
        let [depth, height, width] = info.sides();
        Self::read_at(Voxel::default(), info.extent(), source, rule)?
            .with_wrap(info.wrap)
            .with_cell_size(width, height, depth)
    }

    fn flat(&self) -> Option<&Map> {
        None
    }

    fn water(&self) -> Result<Self> {
        self.water()
    }

    fn buffer(&self, length: f64, metric: Metric) -> Result<Self> {
        self.buffer(length, metric)
    }

    fn fill_holes(&self, metric: Metric) -> Result<Self> {
        self.fill_holes(Neighbours::Six, metric)
    }

    fn border(info: &MapInfo) -> Border {
        Border::of_volume(info.extent(), info.wrap)
    }

    fn islands(&self, connectivity: u32) -> Result<Islands> {
        Islands::find(self, Neighbours::from_count(connectivity.into())?)
    }

    fn split(islands: &Islands, length: f64, metric: Metric) -> Result<Islands> {
        islands.split(length, metric)
    }

    fn renumbered(islands: Islands) -> Result<Islands> {
        islands.renumbered()
    }

    fn keep(islands: Islands, kept: &[bool]) -> Result<Islands> {
        islands.keep(kept)
    }

    fn land_of(islands: &Islands) -> &Self {
        islands.volume()
    }

    fn flat_islands(_: &Islands) -> Option<&skerries::Islands> {
        None
    }

    fn only(islands: &Islands, id: u32) -> Result<Self> {
        islands.id_table().number_of(id).and_then(|_| islands.volume_of(|own| own == id))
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
            Target::Blocks(sink) => {
                islands.label_planes(|plane, ids| sink(Cell::new(plane * ids.shape().rows, 0), ids))
            }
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
        let corridors = Corridors::new(islands, costs).metric(metric).cut_corners(stepping.cut_corners);
        corridors.moves(Neighbours::from_count(stepping.count("a volume is crossed in steps")?)?).find(choice)
    }

    fn mosaic(
        _: &Islands,
        _: Costs,
        _: (Metric, Stepping),
        _: &[Corridor<Voxel>],
        _: f64,
    ) -> Result<Vec<f32>> {
        Err(skerries::Error::input("a volume has no raster of corridors")
            .cure("leave out ")
            .setting("corridors"))
    }

    fn expect_travel(raster: &Raster, _: bool, _: bool) -> Result<()> {
        expect_volume_travel(raster.extent())
    }

    fn costs(raster: &Raster, table: Option<&[(Number, f64)]>) -> Result<Costs> {
        Costs::read(raster.extent(), &*raster.source, table)
    }

    fn flat_costs(_: &Costs) -> Option<&skerries::Costs> {
        None
    }

    fn place(site: &Site<Self>) -> Place {
        match site {
            Site::Cell(cell) => Place::from(*cell),
            Site::Cells(cells) => Place::any_of(cells.iter().copied()),
            Site::LandOf(region) => Place::land_of(region),
        }
    }

    fn router(&self, plan: Plan<Self>) -> Result<Router> {
        let travel = Travel::new(self).metric(plan.metric).max(plan.max).clearance(plan.clearance);
        let travel = travel
            .moves(Neighbours::from_count(plan.stepping.count("a volume is crossed in steps")?)?)
            .cut_corners(plan.stepping.cut_corners);
        let travel = plan.regions.into_iter().fold(travel, Travel::start);
        plan.costs
            .into_iter()
            .map(|costs| costs.all)
            .fold(travel, Travel::costs)
            .land_blocks(plan.land_blocks)
            .router()
    }

    fn flat_router(_: &Router) -> Option<&skerries::Router> {
        None
    }

    fn check(router: &Router, place: &Place, role: &str) -> Result<()> {
        router.check(place, role)
    }

    fn trip(router: &Router, starts: Vec<Place>, goal: Option<Place>) -> Result<Trip> {
        router.trip(starts, goal)
    }

    fn straight(router: &Router, one: Voxel, other: Voxel) -> f64 {
        router.straight(one, other)
    }

    fn route(trip: &Trip) -> Result<Option<Route<Self::Cell>>> {
        trip.route()
    }

    fn each_route<T: Send>(
        router: &Router,
        places: &[Place],
        trips: &[[u32; 2]],
        keep: &(dyn Fn(Route<Voxel>) -> T + Sync),
    ) -> Result<Vec<Option<T>>> {
        let place = |position: u32| places[position as usize].clone();
        trips
            .iter()
            .map(|&[start, goal]| Ok(router.trip([place(start)], Some(place(goal)))?.route()?.map(keep)))
            .collect()
    }

    fn field(trip: &Trip, name: Option<Naming<Self::Cell>>) -> Result<TravelField> {
        trip.field_and_nearest(name)
    }

    fn merge_stats(summaries: &[&[u8]], info: &MapInfo) -> Result<VolumeStats> {
        slabs::labelling::stats(summaries, info.extent())
    }

    fn measures_of(stats: &VolumeStats) -> Measures<'_> {
        stats.measures()
    }

    fn merge_totals(summaries: &[&[u8]], info: &MapInfo) -> Result<Option<DistanceSummary<Voxel>>> {
        slabs::distances::summary(summaries, info.extent())
    }

    fn merge_stretches(summaries: &[&[u8]], info: &MapInfo) -> Result<Vec<Stretch<Voxel>>> {
        slabs::distances::stretches(summaries, info.extent())
    }

    fn merge_bridges(_: &[&[u8]], info: &MapInfo, _: (Metric, Gap, Choice)) -> Result<Vec<Bridge>> {
        Err(info.not_in_memory())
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
        self.nth(index).volume()
    }

    fn bounds(self, index: usize) -> (Voxel, Voxel) {
        self.nth(index).bounds()
    }

    fn centroid(self, index: usize) -> Spot {
        self.nth(index).centroid()
    }

    fn first_cell(self, index: usize) -> Voxel {
        self.nth(index).first_cell()
    }

    fn values(self, indices: Range<usize>) -> Numbers<'static> {
        VolumeMeasuresExt::values(&self, indices)
    }

    fn table(self, info: &MapInfo, indices: Range<usize>, values: Numbers<'static>) -> Result<Table> {
        let island = |index: usize| self.nth(indices.start + index);
        let columns = Columns::new(info, indices.len())?
            .add("id", |index| island(index).id())?
            .with("value", values)
            .add("cells", |index| island(index).cells() as i64)?
            .add("volume", |index| island(index).volume())?
            .add("surface", |index| island(index).surface())?
            .cell(CELL, |index| island(index).first_cell())?
            .cell(LEAST, |index| island(index).bounds().0)?
            .cell(GREATEST, |index| island(index).bounds().1)?
            .axes(CENTROID, |index| island(index).centroid())?;
        columns.finish()
    }
}

impl super::Field<Voxel> for TravelField {
    fn reached(&self) -> u64 {
        self.reached()
    }

    fn farthest(&self) -> Option<Farthest<Voxel>> {
        self.farthest()
    }

    fn paint(&self, rows: Range<usize>, values: &mut [f32]) {
        VolumeFieldExt::paint(self, rows, values);
    }

    fn nearest(&self) -> &[u32] {
        VolumeFieldExt::nearest(self)
    }
}
