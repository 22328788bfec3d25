//! All that the other Skerries crates use beyond the public surface. It may change in any release.

pub use crate::bridges::{Choice, foresee_bridges};
pub use crate::chunks::{Chunk, distances, labelling, merge, slabs, zones};
pub use crate::clean::{Border, Planes, Zones, add_land, all_but_land, keep_largest, remove_land, values_at};
pub use crate::distance::{Scan, Scanned, Target, foresee_distance};
pub use crate::engine::{Blank, cached, memory, parallel, report, threads, vectorized};
pub use crate::forage::afford_foraging;
pub use crate::grid::mask::{columns, stamp};
pub use crate::grid::{Block, BlockSink, Element, Mask, Number, NumberType, Numbers, Source, TOLERANCE};
pub use crate::islands::{IdTable, RegionStats};
pub use crate::map::NodataTest;
pub use crate::shape::BLOCK_SIDE;
pub use crate::travel::{expect_travel, foresee_corridors};
pub use crate::volume::islands::Stats as VolumeStats;
pub use crate::volume::travel::expect as expect_volume_travel;
pub use crate::{with_numbers, with_type};

/// Volumes in Fortran order.
pub mod fortran {
    pub use crate::volume::fortran::{copy_planes, planes_at_once, rows};
}

/// `use skerries::internal::methods::*` lets another crate call these private methods of public types.
pub mod methods {
    use std::ops::Range;

    use super::{Choice, Element, IdTable, Mask, Number, Numbers, Scan, Scanned, Source};
    use crate::volume::{self, Extent, Volume, Voxel};
    use crate::{
        Bridge, Bridges, Cell, Corridor, Corridors, Costs, Distance, Elevation, Engine, Error, Feast,
        Forager, Geometry, Grid, Intensity, Island, Islands, LandRule, Map, Measures, Metric, Outline,
        Outlines, Place, Result, Route, Router, Shape, TravelField, Trip, ValueSet,
    };

    /// Makes a trait for each type, whose methods call the private ones of the same names.
    macro_rules! expose {
        ($($trait:ident$(<$life:lifetime>)? for $type:ty {
            $(fn $name:ident$(<$generic:ident: $bound:ident>)?($($arg:ident: $of:ty),*) $(-> $output:ty)?;)*
        })*) => {$(
            #[allow(missing_docs, clippy::needless_arbitrary_self_type)]
            pub trait $trait$(<$life>)?: Sized {
                $(fn $name$(<$generic: $bound>)?($($arg: $of),*) $(-> $output)?;)*
            }

            impl$(<$life>)? $trait$(<$life>)? for $type {
                $(#[inline] fn $name$(<$generic: $bound>)?($($arg: $of),*) $(-> $output)? { <$type>::$name($($arg),*) })*
            }
        )*};
    }

    expose! {
        ErrorExt for Error { fn renaming(self: Self, from: &str, to: &'static str) -> Self; }
        EngineExt for Engine { fn band_cells(self: Self, cells: usize) -> Self; }
        GridExt for Grid<i32> {
            fn filled(shape: Shape, held: u64, fill: impl FnOnce(&mut [i32]) -> Result<()>) -> Result<Self>;
        }
        GeometryExt for Geometry {
            fn check(self: &Self, metric: Metric) -> Result<()>;
            fn ground_area(self: &Self, row: usize) -> Option<f64>;
            fn check_fit(self: &Self, shape: Shape) -> Result<()>;
        }
        ValueSetExt for ValueSet {
            fn spans<T: Element>(self: &Self) -> Vec<(T, T)>;
            fn shared_with(self: Self, other: &Self) -> Option<Self>;
        }
        LandRuleExt for LandRule {
            fn names_values(self: &Self) -> bool;
            fn nodata_number(self: Self, value: Number) -> Self;
            fn forget_values(self: Self, yes: bool) -> Self;
        }
        MapExt for Map {
            fn read(source: &dyn Source, rule: &LandRule) -> Result<Self>;
            fn land(self: &Self) -> &Mask;
            fn nodata(self: &Self) -> Option<&Mask>;
            fn absent_values(self: &Self) -> Option<&ValueSet>;
            fn known_cells(self: &Self) -> Vec<u64>;
            fn run_count(self: &Self) -> u64;
            fn bytes(self: &Self) -> u64;
        }
        IslandsExt for Islands {
            fn only(self: &Self, number: u32) -> Map;
            fn number_at(self: &Self, cell: Cell) -> u32;
            fn renumbered(self: Self) -> Self;
            fn keep(self: Self, kept: &[bool]) -> Result<Self>;
            fn read_intensities(self: &Self, source: &dyn Source) -> Result<Vec<Intensity>>;
            fn id_table(self: &Self) -> &IdTable;
            fn values_look_like_ids(self: &Self) -> bool;
            fn bytes(self: &Self) -> u64;
            fn most(map: &Map) -> u64;
            fn need(map: &Map) -> u64;
            fn foresee(map: &Map);
            fn foresee_measures(map: &Map);
            fn foresee_outlines(map: &Map);
        }
        MeasuresExt<'a> for Measures<'a> {
            fn nth(self: &Self, index: usize) -> Island<'a>;
            fn values(self: &Self, indices: Range<usize>) -> Numbers<'static>;
        }
        OutlinesExt for Outlines<'_> { fn nth(self: &Self, index: usize) -> Outline; }
        DistanceExt for Distance { fn scan(self: &Self, scan: Scan) -> Result<Scanned>; }
        BridgesExt for Bridges<'_> { fn find(self: &Self, choice: Choice) -> Result<Vec<Bridge>>; }
        CorridorsExt for Corridors<'_> { fn find(self: Self, choice: Choice) -> Result<Vec<Corridor>>; }
        DispersalExt for crate::Dispersal {
            fn reach(self: &Self) -> Result<f64>;
            fn probabilities(self: &Self) -> (f64, f64);
        }
        CostsExt for Costs {
            fn read(source: &dyn Source, table: Option<&[(Number, f64)]>) -> Result<Self>;
            fn at(self: &Self, cell: Cell) -> f64;
        }
        ElevationExt for Elevation { fn read(source: &dyn Source, metres_per_unit: f64) -> Result<Self>; }
        RouterExt for Router {
            fn check(self: &Self, place: &Place, role: &str) -> Result<()>;
            fn cell_costs(self: &Self) -> &Costs;
            fn each_route<T: Send>(self: &Self, places: &[Place], trips: &[[u32; 2]], keep: &(dyn Fn(Route) -> T + Sync)) -> Result<Vec<Option<T>>>;
        }
        TripExt for Trip {
            fn field_and_nearest(self: &Self, name: Option<&dyn Fn(usize, Cell) -> u32>) -> Result<TravelField>;
        }
        TravelFieldExt for TravelField {
            fn paint(self: &Self, rows: Range<usize>, values: &mut [f32]);
            fn nearest(self: &Self) -> &[u32];
        }
        VolumeExt for Volume {
            fn read_at(origin: Voxel, extent: Extent, source: &dyn Source, rule: &LandRule) -> Result<Self>;
        }
        VolumeIslandsExt for volume::Islands {
            fn renumbered(self: Self) -> Result<Self>;
            fn keep(self: Self, kept: &[bool]) -> Result<Self>;
            fn read_intensities(self: &Self, source: &dyn Source) -> Result<Vec<Intensity>>;
            fn volume_of(self: &Self, keep: impl Fn(u32) -> bool + Sync) -> Result<Volume>;
            fn id_table(self: &Self) -> &IdTable;
        }
        VolumeMeasuresExt<'a> for volume::Measures<'a> {
            fn nth(self: &Self, index: usize) -> volume::Island<'a>;
            fn values(self: &Self, indices: Range<usize>) -> Numbers<'static>;
        }
        VolumeDistanceExt for volume::Distance {
            fn scan(self: &Self, scan: Scan<volume::Islands>) -> Result<Scanned<Voxel>>;
        }
        VolumeBridgesExt for volume::Bridges<'_> { fn find(self: &Self, choice: Choice) -> Result<Vec<volume::Bridge>>; }
        VolumeCorridorsExt for volume::Corridors<'_> { fn find(self: Self, choice: Choice) -> Result<Vec<Corridor<Voxel>>>; }
        VolumeCostsExt for volume::Costs {
            fn read(extent: Extent, source: &dyn Source, table: Option<&[(Number, f64)]>) -> Result<Self>;
        }
        VolumeRouterExt for volume::Router { fn check(self: &Self, place: &volume::Place, role: &str) -> Result<()>; }
        VolumeTripExt for volume::Trip {
            fn field_and_nearest(self: &Self, name: Option<&dyn Fn(usize, Voxel) -> u32>) -> Result<volume::TravelField>;
        }
        VolumeFieldExt for volume::TravelField {
            fn paint(self: &Self, rows: Range<usize>, values: &mut [f32]);
            fn nearest(self: &Self) -> &[u32];
        }
        ForagerExt for Forager {
            fn check(self: &Self, source: &dyn Source) -> Result<()>;
            fn feed_on(self: &Self, source: &dyn Source) -> Result<Feast>;
        }
    }
}
