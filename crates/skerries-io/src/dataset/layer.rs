//! An opened file of points, lines or polygons.

use std::path::Path;

use skerries::{Cell, Result, Value};

use super::{Dataset, LayerOptions};
use crate::file::File;
use crate::layers::{Choices, FeatureSet, Ink};

/// The features of a GeoJSON file, a GeoPackage, a shapefile (zipped too) or a CSV file of points.
///
/// They are reprojected to whichever [`Dataset`] they are placed on. A polygon covers the cells whose
/// centres it holds, and a line all that it touches.
///
/// ```no_run
/// use skerries::{Connectivity, Islands, Joining, LandRule};
/// use skerries_io::{Dataset, Layer};
///
/// let (cover, reserves) = (Dataset::open("examples/cover.tif")?, Layer::open("examples/reserves.geojson")?);
/// let map = reserves.islands(&cover, None)?.map(&LandRule::new().joining(Joining::Ids))?;
/// assert_eq!(Islands::find(&map, Connectivity::Four)?.count(), reserves.count());
/// # Ok::<(), skerries::Error>(())
/// ```
#[derive(Debug)]
#[doc(alias("vector", "shapefile", "GeoJSON", "GeoPackage"))]
pub struct Layer(FeatureSet);

impl Layer {
    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, &LayerOptions::new())
    }

    /// Reads a file with `options`.
    pub fn open_with(path: impl AsRef<Path>, options: &LayerOptions) -> Result<Self> {
        let LayerOptions { layer, name, layer_crs } = options.clone();
        let choices =
            Choices { layer, name, part: None, crs: layer_crs.as_deref().map(str::parse).transpose()? };
        let features = File::at(path.as_ref())?.layer(&choices)?;
        choices
            .name
            .iter()
            .try_for_each(|name| features.field(name, "name").map(drop))
            .map(|()| Self(features))
    }

    /// How many features it has.
    pub fn count(&self) -> usize {
        self.0.count()
    }

    /// The name of each, or else its number from 1.
    pub fn names(&self) -> Result<Vec<String>> {
        Ok(self.0.names()?.iter().map(Into::into).collect())
    }

    /// The cells of each on a `map`, in raster order. It is an error if one has none.
    pub fn cells(&self, map: &Dataset) -> Result<Vec<Vec<Cell>>> {
        let placed = self.0.on(&map.raster.grid())?;
        (0..self.count()).map(|index| placed.cells(index)).collect()
    }

    /// The raster, on the grid of `like`, of each feature's id: its value of a `field`, or else its number from 1.
    ///
    /// Polygons of two ids must not overlap. One that holds no centre gets a cell if any is free, and
    /// the dataset's [warnings](Dataset::warnings) name those that got none.
    #[doc(alias = "rasterize")]
    pub fn islands(&self, like: &Dataset, field: Option<&str>) -> Result<Dataset> {
        let (mut raster, _) = self.0.islands(&like.raster.grid(), field)?;
        raster.files.extend_from_slice(&like.raster.files);
        Ok(Dataset::of(raster, like.scale.clone(), None))
    }
}

impl Dataset {
    /// The raster with a `layer` drawn over it in one `value`. NaN is nodata.
    pub fn burn(self, layer: &Layer, value: impl Value) -> Result<Self> {
        Ok(Self::of(self.raster.burn(&layer.0, &Ink::Value(value.number()))?, self.scale, self.named_nodata))
    }
}
