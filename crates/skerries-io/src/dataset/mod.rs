//! The public surface: an opened file, read by the same rules as the command's.

mod layer;
mod options;
mod save;
mod volume;

use std::fmt;
use std::path::Path;
use std::sync::OnceLock;

use skerries::internal::methods::*;
use skerries::internal::{Block, Element, NodataTest, Number, memory, parallel};
use skerries::{Cell, Costs, Error, Grid, LandRule, Map, Result, Shape, Value, with_numbers};

pub use self::layer::Layer;
pub use self::options::{LayerOptions, OpenOptions, SaveOptions};
pub use self::volume::VolumeDataset;
use crate::Resampling;
use crate::file::{self, File};
use crate::file_id::FileId;
use crate::georef::{Projection, Scale};
use crate::raster::{Raster, ReadOptions, blame, nodata_beside_water};

/// An opened raster file: one band of cells, and their place on the Earth.
///
/// The format is told from the content. The cells of a GeoTIFF, a NetCDF or an NPY file are read only when
/// they are asked for, a block at a time. The file's scale, offset, masks and sidecars are applied.
#[doc(alias = "GeoTIFF", alias = "raster")]
pub struct Dataset {
    raster: Raster,
    /// A file that cannot be measured can still be read as a grid.
    scale: Result<Scale>,
    projection: OnceLock<Option<Projection>>,
    inputs: Vec<FileId>,
    named_nodata: Option<Number>,
}

impl Dataset {
    /// Opens a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, &OpenOptions::new())
    }

    /// Opens a file with `options`.
    pub fn open_with(path: impl AsRef<Path>, options: &OpenOptions) -> Result<Self> {
        Self::new(options, |read| file::open(path.as_ref(), read))
    }

    /// Opens the contents of the file `name`, with no file system. Sidecars such as a `.prj`, and the
    /// image of a ROS map, are looked for by their names among the `companions`.
    pub fn from_bytes(
        name: &str,
        bytes: Vec<u8>,
        companions: &[(String, Vec<u8>)],
        options: &OpenOptions,
    ) -> Result<Self> {
        Self::new(options, |read| file::open_bytes(name, bytes, companions, read))
    }

    fn new(options: &OpenOptions, open: impl FnOnce(&ReadOptions) -> Result<Raster>) -> Result<Self> {
        let crs = options.crs.as_deref().map(str::parse).transpose()?;
        options.cell_size.map(Scale::of_cells).transpose()?;
        let has_place = options.bounds.is_some() || options.cell_size.is_some();
        let mut raster = open(&ReadOptions { has_crs: crs.is_some(), has_place, ..options.read.clone() })?;
        raster.set_bounds(options.bounds)?;
        raster.set_crs(crs)?;
        if let Some(bounds) = options.crop {
            raster.require_flat("crop")?;
            let window = raster.grid().window(bounds, "crop")?;
            raster = raster.crop(&window);
        }
        let scale = Scale::of(&raster, options.cell_size, options.metric);
        if let Ok(scale) = &scale {
            raster.georef.pixel_size = scale.pixel_size(&raster.georef);
            let shape = scale.distinct_cells(raster.source.shape());
            raster = raster.without_repeated_meridian(shape);
        }
        Ok(Self::of(raster, scale, options.read.nodata))
    }

    fn of(raster: Raster, scale: Result<Scale>, named_nodata: Option<Number>) -> Self {
        let inputs = raster.files.iter().filter_map(|path| FileId::of(path)).collect();
        Self { raster, scale, projection: OnceLock::new(), inputs, named_nodata }
    }

    /// The same raster on the grid, and in the CRS, of another. The cells that it does not reach are nodata.
    #[doc(alias("warp", "reproject"))]
    pub fn resample(self, like: &Self, method: Resampling) -> Result<Self> {
        let mut raster = self.raster.resample(&like.raster.grid(), method, "resample")?;
        raster.files.extend_from_slice(&like.raster.files);
        Ok(Self::of(raster, like.scale.clone(), self.named_nodata))
    }

    /// Its size. A last column that repeats the first meridian is left out.
    pub fn shape(&self) -> Shape {
        self.raster.source.shape()
    }

    /// What a person should hear of how the file was read, such as a line that was set aside.
    pub fn warnings(&self) -> &[Error] {
        &self.raster.notes
    }

    /// The unit of the [`map`](Self::map)'s lengths: `m` on the Earth, or else such as `um`, `map unit` or `cell`.
    pub fn unit(&self) -> Result<&'static str> {
        self.named(self.scale.clone()).map(|scale| scale.unit.name())
    }

    /// Sorts the cells into land and water as they are read, and gives them their size on the ground.
    ///
    /// Where the file tags 0 as nodata, it is water, unless the `rule` names the land or the nodata.
    /// Fails if the projection stretches lengths by over 10 %; see [`OpenOptions::metric`].
    pub fn map(&self, rule: &LandRule) -> Result<Map> {
        let scale = self.named(self.scale.clone())?;
        self.named(scale.require_lengths())?;
        let map = Map::read(&*self.raster.source, &self.with_nodata(rule));
        self.named(map.and_then(|map| map.with_geometry(scale.geometry)))
    }

    fn with_nodata(&self, rule: &LandRule) -> LandRule {
        let nodata =
            nodata_beside_water(&*self.raster.source, self.named_nodata).filter(|_| !rule.names_values());
        nodata.into_iter().fold(rule.clone(), LandRule::nodata_number)
    }

    /// The values, with `nodata` in the cells that have none. Fails if `T` cannot hold a value, though
    /// a float type may round it.
    pub fn grid<T: Value>(&self, nodata: T) -> Result<Grid<T>> {
        Grid::new(self.shape(), self.values(nodata)?)
    }

    fn values<T: Value>(&self, nodata: T) -> Result<Vec<T>> {
        let (source, shape) = (&*self.raster.source, self.shape());
        let bytes = (shape.cells() as u64).saturating_mul(size_of::<T>() as u64);
        self.named(memory::afford("reading it", 0, bytes))?;
        let mut values = memory::zeroed(shape.cells())?;
        let height = parallel::band_rows(shape, 1).next_multiple_of(source.block_rows());
        let bands = parallel::ranges(shape.rows, height)
            .zip(values.chunks_mut(height.saturating_mul(shape.cols).max(1)));
        self.named(parallel::map("reading", bands, |(rows, out)| {
            let Block { values, hidden } = source.read(rows.clone())?;
            let misfit = with_numbers!(&values, cells => convert(cells, hidden.as_deref(), source.nodata(), nodata, out));
            misfit.map_or(Ok(()), |at| {
                let error = Error::input(format!("{} does not fit in {}", values.get(at), T::TYPE.name()));
                Err(error.cure("read a wider type").at(Cell::new(rows.start + at / shape.cols, at % shape.cols)))
            })
        }))?;
        Ok(values)
    }

    /// The values as each cell's cost for a unit of length. Nodata, NaN and infinity block.
    pub fn costs(&self) -> Result<Costs> {
        self.named(Costs::read(&*self.raster.source, None))
    }

    /// The costs that a CSV `table` of `value,cost` rows gives the values.
    pub fn costs_by_table(&self, table: impl AsRef<Path>) -> Result<Costs> {
        let table = File::at(table.as_ref())?.cost_table()?;
        self.named(Costs::read(&*self.raster.source, Some(&table)))
    }

    /// The centre of `cell` in the map's own coordinates, if it has any.
    pub fn xy(&self, cell: Cell) -> Option<(f64, f64)> {
        Some(self.raster.georef.transform?.xy(cell.row as f64 + 0.5, cell.col as f64 + 0.5))
    }

    /// The centre of `cell` in degrees of WGS84, if the map's CRS is known and the cell is on the globe.
    pub fn lon_lat(&self, cell: Cell) -> Option<(f64, f64)> {
        let (x, y) = self.xy(cell)?;
        self.projection()?.lon_lat(x, y)
    }

    /// The cell that holds a point in the map's own coordinates, if one does.
    pub fn cell_at_xy(&self, x: f64, y: f64) -> Option<Cell> {
        self.raster.georef.transform?.cell_at(self.shape(), x, y)
    }

    /// The cell that holds a point in degrees of WGS84, if one does.
    pub fn cell_at_lon_lat(&self, lon: f64, lat: f64) -> Option<Cell> {
        let point = self.projection()?.xy(lon, lat)?;
        self.raster.georef.cell_in_any_turn(self.shape(), self.scale.as_ref().ok(), point)
    }

    fn projection(&self) -> Option<&Projection> {
        self.projection.get_or_init(|| Projection::of(&self.raster.georef, self.shape())).as_ref()
    }

    fn named<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| blame(error, &self.raster.name, self.raster.lines.as_ref()))
    }
}

impl fmt::Debug for Dataset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dataset")
            .field("name", &self.raster.name)
            .field("shape", &self.shape())
            .finish_non_exhaustive()
    }
}

/// Copies `cells` to `out` with `fill` for nodata, and says which is the first that does not fit.
fn convert<S: Element, T: Element>(
    cells: &[S],
    hidden: Option<&[u8]>,
    nodata: Option<Number>,
    fill: T,
    out: &mut [T],
) -> Option<usize> {
    let nodata = NodataTest::new(nodata);
    for (at, (&cell, out)) in cells.iter().zip(out).enumerate() {
        let is_finite = |number: Number| number.to_f64().is_finite();
        let value = match () {
            _ if nodata.matches(cell) || hidden.is_some_and(|hidden| hidden[at] != 0) => Some(fill),
            _ if S::TYPE == T::TYPE => bytemuck::try_cast(cell).ok(),
            _ => T::from_number(cell.number())
                .filter(|value| is_finite(value.number()) == is_finite(cell.number())),
        };
        let Some(value) = value else { return Some(at) };
        *out = value;
    }
    None
}
