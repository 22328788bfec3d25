//! What is in this file?

mod layer;

use std::sync::OnceLock;

use skerries::internal::{Element, Numbers, cached, memory, parallel};
use skerries::{Geometry, Metric, Result, with_type};
use skerries_draw::{Backdrop, Scene, View};
use skerries_io::internal::{Scale, Table};

use super::at;
use crate::answer::columns::json;
use crate::answer::scenes::{class, extent, sampled, swatch};
use crate::input::values::Values;
use crate::request::{AtOptions, FileOptions};
use crate::{Answer, Figure, Inputs, MapInfo, RasterKind, Unit, Wants, input};

/// The options of `info`.
#[derive(Clone, Debug, clap::Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    at: AtOptions,
    #[command(flatten)]
    pub(crate) file: FileOptions,
}

impl Options {
    /// Reads the first band unless another was chosen.
    pub fn accept_any_band(&mut self) {
        if !self.file.volume {
            self.file.band.get_or_insert(1);
        }
    }
}

pub(super) fn ask(Options { file, at }: &Options, inputs: &mut Inputs) -> Result<Box<dyn Answer>> {
    let has_grid = file.layers.like.is_some() || file.layers.resolution.is_some();
    let mut raster = match inputs.map(&file.for_reader()?, file)? {
        input::Contents::Layer(layer) if !has_grid && at.at.is_none() => return layer::list(*layer),
        map => inputs.place(map, file, &mut [], None)?.raster,
    };
    // The size of a cell is given as the file has it, even where nothing can be measured.
    let flat = Scale::of(&raster, None, Some(Metric::Euclidean)).ok().filter(|scale| !scale.is_on_sphere());
    let own_size = raster.georef.transform.map_or((1.0, 1.0), |transform| transform.cell_size());
    // A volume's file may give no depth.
    let flat = flat.or(raster.georef.pixel_size.and_then(|size| Scale::of_cells(size).ok()));
    let (width, height) = flat.map_or(own_size, |scale| scale.geometry.cell_size());
    let depth = raster.planes.map(|_| flat.and_then(|scale| scale.depth));
    let cell_size = [Some(width), Some(height)].into_iter().chain(depth).collect();
    let mut info = MapInfo::counting_cells(&mut raster);
    let unit = if info.is_lon_lat() { Unit::Degree } else { Unit::Map };
    info.scale =
        flat.unwrap_or(Scale::plain(unit, Geometry::plane(own_size.0, own_size.1).unwrap_or_default()));
    let points = at.read(inputs, file, &mut info)?;
    let contents = Contents {
        info,
        cell_size,
        format: raster.format,
        bands: raster.bands,
        band: file.band.unwrap_or(1),
        values: Values(raster.source),
        range: OnceLock::new(),
    };
    Ok(at::sampled(Box::new(contents), points))
}

struct Contents {
    info: MapInfo,
    cell_size: Vec<Option<f64>>,
    format: &'static str,
    bands: usize,
    band: usize,
    values: Values,
    range: OnceLock<Range>,
}

struct Range {
    /// The least and the greatest value, unless all is nodata.
    ends: Option<Numbers<'static>>,
    nodata_cells: usize,
}

impl Contents {
    fn range(&self) -> Result<&Range> {
        cached(&self.range, || with_type!(self.values.number_type(), T => range::<T>(&self.values)))
    }

    fn end(&self, index: usize) -> Result<Option<serde_json::Value>> {
        Ok(self.range()?.ends.as_ref().map(|ends| json(ends.get(index))))
    }
}

fn range<T: Element>(values: &Values) -> Result<Range> {
    let widen = |one: [T; 2], other: [T; 2]| {
        [if other[0] < one[0] { other[0] } else { one[0] }, if other[1] > one[1] { other[1] } else { one[1] }]
    };
    let bands = values.bands(|_, block| {
        let mut count = 0;
        let ends =
            values.cells::<T>(block).flatten().inspect(|_| count += 1).map(|value| [value; 2]).reduce(widen);
        Ok((ends, count))
    })?;
    let nodata_cells = values.shape().cells() - bands.iter().map(|band| band.1).sum::<usize>();
    let ends = bands.into_iter().filter_map(|band| band.0).reduce(widen);
    Ok(Range { ends: ends.map(|ends| ends.to_vec().into()), nodata_cells })
}

fn histogram<T: Element>(values: &Values) -> Result<Table> {
    let merge = |counts: &mut Vec<(T, i64)>| {
        counts.dedup_by(|next, kept| {
            next.0 == kept.0 && {
                kept.1 += next.1;
                true
            }
        });
    };
    let sort = |counts: &mut Vec<(T, i64)>| {
        parallel::sort_by_key(counts, |(value, _)| value.number().rank());
        merge(counts);
        counts.shrink_to_fit();
    };
    let bands = values.bands(|_, block| {
        memory::afford("counting the values", 0, 2 * (block.values.len() * size_of::<(T, i64)>()) as u64)?;
        let mut counts: Vec<(T, i64)> = Vec::new();
        for value in values.cells::<T>(block).flatten() {
            match counts.last_mut() {
                Some(last) if last.0 == value => last.1 += 1,
                _ => counts.push((value, 1)),
            }
        }
        sort(&mut counts);
        let share = block.values.len() as f64 / values.shape().cells() as f64;
        memory::foresee_growth("counts", 3 * memory::bytes_of::<(T, i64)>(counts.len()), share);
        Ok(counts)
    })?;
    let entries: usize = bands.iter().map(Vec::len).sum();
    memory::afford("counting the values", 0, 2 * (entries * size_of::<(T, i64)>()) as u64)?;
    let mut counts = bands.concat();
    sort(&mut counts);
    let (values, cells): (Vec<T>, Vec<i64>) = counts.into_iter().unzip();
    Ok(Table::default().with("value", values).with("cells", cells))
}

impl Answer for Contents {
    fn info(&self) -> &MapInfo {
        &self.info
    }

    fn figures(&self) -> Vec<Figure<'_>> {
        vec![
            Figure::known("format", self.format),
            Figure::known("dtype", self.values.number_type().name()),
            Figure::known("bands", self.bands),
            Figure::known("band", self.band),
            Figure::known("nodata", self.values.nodata().map(json)),
            Figure::lazy("nodata_cells", || Ok(self.range()?.nodata_cells)),
            Figure::known("crs", self.info.georef.crs.as_ref().map(ToString::to_string)),
            Figure::known("lon_lat", self.info.is_lon_lat()),
            Figure::known("cell_size", self.cell_size.clone()),
            Figure::known("transform", self.info.georef.transform.map(|transform| transform.coefficients())),
            Figure::lazy("min", || self.end(0)),
            Figure::lazy("max", || self.end(1)),
        ]
    }

    fn tables(&self) -> &'static [&'static str] {
        &["counts"]
    }

    fn table(&self, _: &str) -> Result<Table> {
        with_type!(self.values.number_type(), T => histogram::<T>(&self.values))
    }

    fn scene(&self, view: &View, main: Vec<f64>) -> Result<Scene> {
        let (main, palette) = match view {
            // The greatest class in a bin is no likelier than any other.
            View::Map(frame) if !self.info.palette.is_empty() => {
                (sampled(&*self.values, frame)?, self.info.palette.clone())
            }
            _ => (main, Vec::new()),
        };
        let swatch = |value| class(value, &palette).unwrap_or(swatch(value, Backdrop::Infinite));
        let swatches: Vec<_> = main.into_iter().map(swatch).collect();
        let scale = skerries_draw::Scale::spanning("Value".into(), &swatches, None);
        let noun = self.info.noun();
        let title =
            if self.bands == 1 { format!("The {noun}") } else { format!("Band {} of the {noun}", self.band) };
        let caption = format!("{} of {}", extent(&self.info), self.values.number_type().name());
        Ok(Scene { scale, palette, ..view.scene(swatches, title, caption) })
    }

    fn rasters(&self) -> &'static [&'static str] {
        &["values"]
    }

    fn raster_kind(&self, _: &str) -> Result<RasterKind<'_>> {
        self.values.raster_kind()
    }

    fn produce(&self, mut wants: Wants) -> Result<()> {
        wants.take("values").map_or(Ok(()), |destination| self.values.write(&self.info, destination, &[]))
    }
}
