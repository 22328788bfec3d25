//! Which islands are there?

use std::ops::Range;

use skerries::internal::memory;
use skerries::internal::methods::*;
use skerries::volume::{Volume, Voxel};
use skerries::{Error, Form, Islands, Map, Metric, Result};
use skerries_draw::{Scene, Spot, View};
use skerries_io::internal::Table;

use super::{at, each_plane};
use crate::answer::OverPlanes::{Greatest, Mean, Sum};
use crate::answer::columns::{Columns, first_row, foresee_table};
use crate::answer::scenes::{self, counted, extent};
use crate::input::Opened;
use crate::input::land::{Land, Need};
use crate::input::measured::{Measured, Statistics};
use crate::input::overlay::Overlay;
use crate::request::{AtOptions, MORE_IN_THE_TABLE, MapOptions, MeasureOptions, conflict};
use crate::space::{Measures, Space};
use crate::{Answer, Destination, Features, Figure, Inputs, MapInfo, Parts, RasterKind, Shapes, Wants};

/// The options of `islands`.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Options {
    #[command(flatten)]
    measure: MeasureOptions,
    /// Add each island's diameter and axes and, in 2-D, its orientation and Crofton perimeter
    #[arg(long, help_heading = MORE_IN_THE_TABLE)]
    shape: bool,
    /// The planes are separate maps, such as frames or years: answer for each
    #[arg(long, help_heading = "Reading the map")]
    each_plane: bool,
    #[command(flatten)]
    at: AtOptions,
    #[command(flatten)]
    pub(crate) map: MapOptions,
}

pub(super) fn ask(options: &Options, inputs: &mut Inputs) -> Result<Box<dyn Answer>> {
    if options.each_plane {
        let shared = (&options.map, options.measure.wanted()?, &options.at);
        return each_plane::ask(inputs, shared, |plane| ask_whole(options, plane));
    }
    ask_whole(options, inputs)
}

fn ask_whole(options: &Options, inputs: &mut Inputs) -> Result<Box<dyn Answer>> {
    let (opened, [measured]) = inputs.open(&options.map, [options.measure.wanted()?])?;
    if opened.is_volume() {
        answer::<Volume>(options, inputs, opened, measured)
    } else {
        answer::<Map>(options, inputs, opened, measured)
    }
}

fn answer<S: Space>(
    options: &Options,
    inputs: &mut Inputs,
    opened: Opened,
    measured: Option<Overlay>,
) -> Result<Box<dyn Answer>> {
    let (mut land, _) = Land::<S>::read(opened, &options.map, Need::Values)?;
    let points = options.at.read_on(inputs, &mut land)?;
    let extra = measured.as_ref().map(|_| "measure").or(options.shape.then_some("shape"));
    if let Some(option) = points.as_ref().and(extra) {
        return Err(conflict("at", option));
    }
    if let Some(option) = land.chunked().and(extra) {
        return Err(land.info.needs_memory(option));
    }
    let forms = options.shape.then(|| {
        land.info.require_lengths()?;
        S::forms(land.islands()?).map_err(|error| land.info.blame(error))
    });
    let forms = forms.transpose()?;
    let statistics = measured.map(|raster| Measured::new(raster, &mut land.info)?.over::<S>(land.islands()?));
    let statistics = statistics.transpose()?;
    if let Some(stretch) = land.info.scale.stretch() {
        let unknown = if land.info.scale.has_areas() { "perimeters" } else { "areas and perimeters" };
        let warning =
            Error::input(format!("{stretch}, so {unknown} are left out")).cure("for map units, add ");
        land.info.warn(warning.setting_to("metric", Metric::Euclidean));
    }
    Ok(at::sampled(Box::new(Found { land, statistics, forms }), points))
}

struct Found<S: Space> {
    land: Land<S>,
    statistics: Option<Vec<Statistics>>,
    forms: Option<Vec<Form>>,
}

impl<S: Space> Found<S> {
    /// The rows of the table at `indices`.
    fn rows(&self, indices: Range<usize>) -> Result<Table> {
        let mut more = Columns::new(self.info(), indices.len())?;
        if let Some(all) = self.statistics.as_ref().map(|all| &all[indices.clone()]) {
            more = more.statistics(|index| Some(all[index]))?;
        }
        if let Some(all) = self.forms.as_ref().map(|all| &all[indices.clone()]) {
            more = more.add_together(["diameter", "major_axis", "minor_axis"], |index| {
                [all[index].diameter, all[index].major_axis, all[index].minor_axis]
            })?;
            if self.info().planes.is_none() {
                more = more.add_together(["orientation", "crofton_perimeter"], |index| {
                    [all[index].orientation, all[index].crofton_perimeter].map(|own| own.unwrap_or(f64::NAN))
                })?;
            }
        }
        let mut table = self.land.table(indices)?;
        table.columns.extend(more.finish()?.columns);
        Ok(table)
    }
}

impl<S: Space> Answer for Found<S> {
    fn info(&self) -> &MapInfo {
        &self.land.info
    }

    fn figures(&self) -> Vec<Figure<'_>> {
        self.land.rules_and([
            Figure::lazy("islands", || Ok(self.land.id_table()?.count())).over_planes(Sum),
            Figure::lazy("land_cells", || self.land.land_cells()).over_planes(Sum),
            Figure::lazy(S::SIZE.land, || {
                Ok(self.info().scale.has_areas().then_some(self.land.measures()?.total_size()))
            })
            .over_planes(Sum),
            Figure::lazy("land_share", || self.land.share()).over_planes(Mean),
            Figure::lazy("largest", || {
                let largest = self.land.measures()?.largest();
                largest.map(|index| Ok(first_row(&self.rows(index..index + 1)?))).transpose()
            })
            .over_planes(Greatest(&["area", "cells"])),
        ])
    }

    fn tables(&self) -> &'static [&'static str] {
        &["islands"]
    }

    fn table(&self, _: &str) -> Result<Table> {
        self.foresee(Parts { table: true, ..Parts::default() })?;
        self.rows(0..self.land.measures()?.count())
    }

    fn features(&self) -> Result<Option<Features<'_>>> {
        let Some(islands) = S::flat_islands(self.land.islands()?) else { return Ok(None) };
        Ok(Some(Features { table: self.table("islands")?, shapes: Shapes::Outlines(islands) }))
    }

    fn scene(&self, view: &View, main: Vec<f64>) -> Result<Scene> {
        let (info, title) = (self.info(), counted(self.land.id_table()?.count() as f64, "island"));
        let whole = if info.planes.is_some() { "in a volume" } else { "on a map" };
        let caption = format!(
            "{} of land {whole} of {}",
            counted(self.land.land_cells()? as f64, "cell"),
            extent(info)
        );
        let mut scene = view.scene(scenes::islands(view, main, self.land.map()?.planes())?, title, caption);
        if self.land.options.by_class && self.land.cleaning.split.is_none() && !info.palette.is_empty() {
            let values = self.land.measures().map(|all| all.values(0..all.count()))?;
            for swatch in &mut scene.swatches {
                let value = swatch.island().map(|id| values.get(id as usize - 1).to_f64());
                *swatch = value.and_then(|value| scenes::class(value, &info.palette)).unwrap_or(*swatch);
            }
            scene.palette = info.palette.clone();
        }
        Ok(scene)
    }

    fn labels(&self) -> Result<Vec<(String, Spot)>> {
        self.land.labels()
    }

    fn focus(&self) -> Result<Option<Voxel>> {
        let all = self.land.measures()?;
        Ok(all.largest().map(|index| all.centroid(index).map(|at| at.round() as usize).into()))
    }

    fn rasters(&self) -> &'static [&'static str] {
        &["labels"]
    }

    fn raster_kind(&self, _: &str) -> Result<RasterKind<'_>> {
        Ok(RasterKind::Ids(self.land.nodata()?))
    }

    fn foresee(&self, parts: Parts) -> Result<()> {
        let Some(map) = self.land.flat()? else { return Ok(()) };
        Islands::foresee(map);
        if parts.summary || parts.table {
            Islands::foresee_measures(map);
        }
        if parts.table {
            foresee_table(self.info(), || Islands::most(map), 76);
        }
        if parts.shapes {
            Islands::foresee_outlines(map);
        }
        if parts.raster {
            memory::foresee_blocks(map.shape(), size_of::<u32>());
        }
        parts.picture.iter().for_each(|frame| frame.foresee_islands(map));
        Ok(())
    }

    fn produce(&self, mut wants: Wants) -> Result<()> {
        wants.take("labels").map_or(Ok(()), |destination| paint_labels(&self.land, destination))
    }
}

/// Writes each cell's island id.
pub(crate) fn paint_labels<S: Space>(land: &Land<S>, destination: Destination) -> Result<()> {
    let islands = land.islands()?;
    Destination::typed(Some(destination), |ids| ids.map_or(Ok(()), |ids| S::paint(islands, ids)))
}
