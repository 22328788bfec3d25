//! Which islands are there?

use skerries::internal::memory;
use skerries::internal::methods::*;
use skerries::volume::{Volume, Voxel};
use skerries::{Error, Islands, Map, Metric, Result};
use skerries_draw::{Scene, View};
use skerries_io::internal::Table;

use crate::answer::columns::{first_row, foresee_table};
use crate::answer::scenes::{self, counted, extent};
use crate::input::Opened;
use crate::input::land::{Land, Need};
use crate::request::MapOptions;
use crate::space::{Measures, Space};
use crate::{Answer, Destination, Features, Figure, Inputs, MapInfo, Parts, RasterKind, Shapes, Wants};

/// The options of `islands`.
#[derive(Clone, Debug, clap::Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    pub(crate) map: MapOptions,
}

pub(super) fn ask(options: &Options, inputs: Inputs) -> Result<Box<dyn Answer>> {
    let opened = inputs.open(&options.map)?;
    if opened.is_volume() { answer::<Volume>(options, opened) } else { answer::<Map>(options, opened) }
}

fn answer<S: Space>(options: &Options, opened: Opened) -> Result<Box<dyn Answer>> {
    let (land, _) = Land::<S>::read(opened, &options.map, None, Need::Values)?;
    if let Some(stretch) = land.info.scale.stretch() {
        let unknown = if land.info.scale.has_areas() { "perimeters" } else { "areas and perimeters" };
        let warning =
            Error::input(format!("{stretch}, so {unknown} are left out")).cure("for map units, add ");
        land.info.warn(warning.setting_to("metric", Metric::Euclidean));
    }
    Ok(Box::new(Found(land)))
}

struct Found<S: Space>(Land<S>);

impl<S: Space> Answer for Found<S> {
    fn info(&self) -> &MapInfo {
        &self.0.info
    }

    fn figures(&self) -> Vec<Figure<'_>> {
        self.0.rules_and([
            Figure::lazy("islands", || Ok(self.0.id_table()?.count())),
            Figure::lazy("land_cells", || self.0.land_cells()),
            Figure::lazy(S::SIZE.land, || {
                let all = self.0.measures()?;
                let size = (0..all.count()).fold(0.0, |sum, index| sum + all.size(index));
                Ok(self.info().scale.has_areas().then_some(size))
            }),
            Figure::lazy("largest", || {
                let all = self.0.measures()?;
                all.largest()
                    .map(|index| Ok(first_row(&all.table(self.info(), index..index + 1)?)))
                    .transpose()
            }),
        ])
    }

    fn tables(&self) -> &'static [&'static str] {
        &["islands"]
    }

    fn table(&self, _: &str) -> Result<Table> {
        self.foresee(Parts { table: true, ..Parts::default() })?;
        self.0.measures().and_then(|all| all.table(self.info(), 0..all.count()))
    }

    fn features(&self) -> Result<Option<Features<'_>>> {
        let Some(islands) = S::flat_islands(self.0.islands()?) else { return Ok(None) };
        Ok(Some(Features { table: self.table("islands")?, shapes: Shapes::Outlines(islands) }))
    }

    fn scene(&self, view: &View, main: Vec<f64>) -> Result<Scene> {
        let (info, title) = (self.info(), counted(self.0.id_table()?.count() as f64, "island"));
        let whole = if info.planes.is_some() { "in a volume" } else { "on a map" };
        let caption =
            format!("{} of land {whole} of {}", counted(self.0.land_cells()? as f64, "cell"), extent(info));
        Ok(view.scene(scenes::islands(view, main, self.0.map()?.planes())?, title, caption))
    }

    fn focus(&self) -> Result<Option<Voxel>> {
        let all = self.0.measures()?;
        Ok(all.largest().map(|index| all.centroid(index).map(|at| at.round() as usize).into()))
    }

    fn rasters(&self) -> &'static [&'static str] {
        &["labels"]
    }

    fn raster_kind(&self, _: &str) -> Result<RasterKind<'_>> {
        Ok(RasterKind::Ids(self.0.nodata()?))
    }

    fn foresee(&self, parts: Parts) -> Result<()> {
        let Some(map) = self.0.flat()? else { return Ok(()) };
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
        wants.take("labels").map_or(Ok(()), |destination| paint_labels(&self.0, destination))
    }
}

/// Writes each cell's island id.
pub(crate) fn paint_labels<S: Space>(land: &Land<S>, destination: Destination) -> Result<()> {
    let islands = land.islands()?;
    Destination::typed(Some(destination), |ids| ids.map_or(Ok(()), |ids| S::paint(islands, ids)))
}
