//! What is in a layer that has been given no grid?

use skerries::{Result, Shape};
use skerries_draw::{Scene, View};
use skerries_io::internal::{Column, FeatureSet, Georef, GridSpec, Raster, Table};

use crate::{Answer, Figure, MapInfo, RasterKind, Wants};

struct Listing {
    info: MapInfo,
    layer: FeatureSet,
}

pub(super) fn list(layer: FeatureSet) -> Result<Box<dyn Answer>> {
    let grid = GridSpec {
        name: layer.name.clone(),
        shape: Shape::new(0, 0),
        planes: None,
        georef: Georef::default(),
    };
    let mut info = MapInfo::counting_cells(&mut Raster::blank(&grid, layer.format));
    info.note_layer(&layer);
    Ok(Box::new(Listing { info, layer }))
}

impl Listing {
    fn refusal<T>(&self) -> Result<T> {
        Err(self.layer.lacks_a_grid())
    }
}

impl Answer for Listing {
    fn info(&self) -> &MapInfo {
        &self.info
    }

    fn figures(&self) -> Vec<Figure<'_>> {
        vec![
            Figure::known("format", self.layer.format),
            Figure::known("features", self.layer.count()),
            Figure::known("fields", Vec::from_iter(self.layer.fields.iter().map(|field| &*field.0))),
            Figure::known("crs", self.layer.crs().map(|crs| crs.to_string())),
            Figure::known("bounds", self.layer.bounds()),
        ]
    }

    fn tables(&self) -> &'static [&'static str] {
        &["features"]
    }

    fn table(&self, _: &str) -> Result<Table> {
        let mut table = Table::default().with("feature", Vec::from_iter(1..=self.layer.count() as i64));
        table.columns.extend(
            self.layer.fields.iter().map(|(name, texts)| (name.clone().into(), Column::Texts(texts.clone()))),
        );
        Ok(table)
    }

    fn rasters(&self) -> &'static [&'static str] {
        &["values"]
    }

    fn raster_kind(&self, _: &str) -> Result<RasterKind<'_>> {
        self.refusal()
    }

    fn produce(&self, wants: Wants) -> Result<()> {
        if wants.rasters.is_empty() { Ok(()) } else { self.refusal() }
    }

    fn scene(&self, _: &View, _: Vec<f64>) -> Result<Scene> {
        self.refusal()
    }
}
