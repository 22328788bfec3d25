//! A map sorted into land and water by the shared options, and its islands once they are needed.

use std::ops::Range;
use std::sync::OnceLock;

use skerries::internal::methods::*;
use skerries::internal::{IdTable, Mask, cached, values_at};
use skerries::volume::Voxel;
use skerries::{Error, Map, Metric, Result, ValueSet, Wrap};
use skerries_draw::Spot;
use skerries_io::internal::{Raster, Scale, Table};

use super::cleaning::Cleaning;
use super::{Opened, doubts};
use crate::chunks::{Chunked, known_cells};
use crate::request::{MapOptions, Place};
use crate::space::{Measures, Position, Site, Space};
use crate::{Figure, MapInfo};

/// What a question needs of its map.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Need {
    /// Only what places are on it, since costs say where travel can go.
    Places,
    /// Which cells are land.
    Land,
    /// The land's values too, which take longer to keep.
    Values,
}

pub(crate) struct Land<S: Space> {
    pub info: MapInfo,
    pub metric: Metric,
    pub connectivity: u32,
    pub options: MapOptions,
    pub cleaning: Cleaning,
    cells: Cells<S>,
    islands: OnceLock<S::Islands>,
}

enum Cells<S: Space> {
    /// Before any islands are split or sifted out.
    Here(S),
    Chunked(Box<Chunked<S>>),
}

/// How many cells there are of each kind.
pub(crate) struct Census {
    pub land: u64,
    pub water: u64,
    pub nodata: u64,
}

impl Census {
    pub fn of(planes: &[Map]) -> Self {
        let count = |count: fn(&Map) -> u64| planes.iter().map(count).sum::<u64>();
        let (land, nodata) = (count(Map::land_cells), count(|plane| plane.nodata().map_or(0, Mask::count)));
        Self { land, nodata, water: count(|plane| plane.shape().cells() as u64) - land - nodata }
    }
}

impl<S: Space> Land<S> {
    /// Reads the map into bits, and hands the raster back.
    pub fn read(opened: Opened, options: &MapOptions, need: Need) -> Result<(Self, Raster)> {
        let Opened { mut raster, names, cluster } = opened;
        let is_of_features = names.is_some() && !options.by_class && !options.invert;
        let options = &MapOptions { ids: options.ids || is_of_features, ..options.clone() };
        let scale = Scale::of(&raster, options.cell_size.map(|size| size.0), options.metric)
            .map_err(|error| error.within(&raster.name))?;
        let mut info = MapInfo::new(&mut raster, scale).with_wrap(options.wrap.unwrap_or_default());
        // The parts of a split are numbered anew.
        info.names = names.filter(|_| is_of_features && options.clean.split.is_none());
        info.has_chosen_land = options.land.is_some() || options.invert || options.ids || options.by_class;
        let geometry = info.scale.geometry;
        let (raster, blame) = (raster.without_repeated_meridian(info.shape), |error| info.blame(error));
        let metric = options.metric.unwrap_or(geometry.default_metric());
        geometry.check(metric).map_err(blame)?;
        let connectivity = S::CONNECTIVITY.settle("connectivity", options.connectivity).map_err(blame)?;
        let cleaning = Cleaning::new(&options.clean, &info)?;
        let rule = options.rule(&*raster.source)?.forget_values(need != Need::Values);
        geometry.check_fit(info.shape).map_err(blame)?;
        let needs_memory = cleaning.split.map(|_| "split").or((info.wrap != Wrap::NONE).then_some("wrap"));
        let cells = match (cluster, needs_memory) {
            (Some(_), Some(option)) => return Err(info.needs_memory(option)),
            (Some(cluster), None) => Cells::Chunked(Box::new(Chunked::new(cluster))),
            (None, _) => {
                let map = S::read(&*raster.source, &rule, &info).map_err(blame)?;
                if need != Need::Places || options.land.is_some() {
                    doubts::warn(map.planes(), &raster, options, &info)?;
                }
                cleaning
                    .buffer
                    .iter()
                    .for_each(|&buffer| doubts::warn_of_buffer(map.planes(), buffer, &info));
                Cells::Here(cleaning.reshape(map, metric).map_err(blame)?)
            }
        };
        let (options, islands) = (options.clone(), OnceLock::new());
        Ok((Self { cells, info, metric, connectivity, options, cleaning, islands }, raster))
    }

    /// The map, as it is after all cleaning.
    pub fn map(&self) -> Result<&S> {
        if self.cleaning.refines() { self.islands().map(S::land_of) } else { self.whole_map() }
    }

    /// The same, if it is 2-D and in memory.
    pub fn flat(&self) -> Result<Option<&Map>> {
        if self.chunked().is_some() { Ok(None) } else { self.map().map(S::flat) }
    }

    /// The cells that a format must tag as nodata. Those of volumes tag none.
    pub fn nodata(&self) -> Result<Option<&Mask>> {
        Ok(self.map()?.flat().and_then(Map::nodata))
    }

    pub fn islands(&self) -> Result<&S::Islands> {
        cached(&self.islands, || {
            let islands = self.whole_map()?.islands(self.connectivity)?;
            if self.options.land.is_none()
                && S::flat_islands(&islands).is_some_and(IslandsExt::values_look_like_ids)
            {
                let warning = Error::input("the values look like island ids, which were given anew");
                self.info.warn(warning.cure("keep them with ").setting("ids"));
            }
            self.cleaning.refine::<S>(islands, self.metric, &self.info)
        })
        .map_err(|error| self.info.blame(error))
    }

    fn whole_map(&self) -> Result<&S> {
        if let Cells::Here(map) = &self.cells { Ok(map) } else { Err(self.info.not_in_memory()) }
    }

    pub fn chunked(&self) -> Option<&Chunked<S>> {
        if let Cells::Chunked(chunked) = &self.cells { Some(chunked) } else { None }
    }

    pub fn id_table(&self) -> Result<&IdTable> {
        self.chunked().map_or_else(|| self.islands().map(S::id_table), Chunked::id_table)
    }

    pub fn measures(&self) -> Result<S::Measures<'_>> {
        self.chunked().map_or_else(|| S::measure(self.islands()?), |chunked| chunked.measures(&self.info))
    }

    /// The rows of the table of islands. A part that was split off has the value that its land had.
    pub fn table(&self, indices: Range<usize>) -> Result<Table> {
        let all = self.measures()?;
        let values = match self.cleaning.split {
            Some(_) => {
                values_at(self.whole_map()?.planes(), indices.clone().map(|index| all.first_cell(index)))
            }
            None => all.values(indices.clone()),
        };
        all.table(&self.info, indices, values)
    }

    pub fn land_cells(&self) -> Result<u64> {
        match self.chunked() {
            Some(_) => self.measures().map(|all| (0..all.count()).map(|index| all.cells(index)).sum()),
            None => Ok(self.map()?.planes().iter().map(Map::land_cells).sum()),
        }
    }

    /// The share of land in all that is not nodata. On the sphere it goes by area.
    pub fn share(&self) -> Result<Option<f64>> {
        let known = match self.chunked() {
            Some(chunked) => chunked.known_cells()?,
            None => known_cells(self.whole_map()?),
        };
        let area =
            |(row, &cells): (usize, &u64)| Some(self.info.scale.geometry.ground_area(row)? * cells as f64);
        let (land, whole) = match known.iter().enumerate().map(area).sum::<Option<f64>>() {
            Some(whole) => (self.measures()?.total_size(), whole),
            None => (self.land_cells()? as f64, known.iter().sum::<u64>() as f64),
        };
        Ok((whole > 0.0 && self.info.scale.has_areas()).then(|| (land / whole).min(1.0)))
    }

    /// The id or the name of each of the largest islands, at a cell of it near its middle.
    pub fn labels(&self) -> Result<Vec<(String, Spot)>> {
        const MOST: usize = 1000;
        let (islands, all) = (self.islands()?, self.measures()?);
        let mut indices = Vec::from_iter(0..all.count());
        indices.sort_by(|&one, &other| all.size(other).total_cmp(&all.size(one)));
        let label = |index: usize| {
            let ([plane, row, col], (least, most)) =
                (all.centroid(index).map(|at| at.round() as usize), all.bounds(index));
            let across = (least.col..=most.col).map(|col| Voxel::new(plane, row, col));
            let own = across.filter(|&voxel| S::id_at(islands, Position::of(voxel)) == Some(all.id(index)));
            let spot =
                own.min_by_key(|voxel| voxel.col.abs_diff(col)).unwrap_or(all.first_cell(index)).centre();
            let name =
                self.info.names.as_ref().filter(|names| names.are_given).map(|names| names.of(all.id(index)));
            (self.info.legible(name, all.id(index) as usize), spot)
        };
        Ok(indices.into_iter().take(MOST).map(label).collect())
    }

    pub fn census(&self) -> Result<Census> {
        Ok(Census::of(self.map()?.planes()))
    }

    /// The id of the one island at `place`. `raster` is the one that was read.
    pub fn island_at(&self, place: &Place, raster: &Raster) -> Result<u32> {
        let mut ids = match (place, place.cell::<S::Cell>(&self.info)?, self.chunked()) {
            (Place::Layer(_), ..) => {
                return Err(self
                    .info
                    .error("a layer is many places, and an island is at one")
                    .cure("name it as in id:1"));
            }
            (_, Some(cell), chunked) => {
                let id = match chunked {
                    Some(chunked) => chunked.cluster.id_at(cell.into().cell())?,
                    None => S::id_at(self.islands()?, cell),
                };
                return id.ok_or_else(|| {
                    self.info.error(format!("there is no island at {cell}")).cure("choose a cell of land")
                });
            }
            (&Place::Island(id), ..) => {
                return self.id_table()?.number_of(id).map(|_| id).map_err(|error| self.info.blame(error));
            }
            (Place::Values(values), _, Some(chunked)) => chunked.cluster.ids_holding(values)?,
            (Place::Values(values), ..) => {
                let (islands, region, mut last) = (self.islands()?, self.cells_holding(values, raster)?, 0);
                let region = Site::LandOf(region);
                let ids = region.cells().filter_map(|cell| S::id_at(islands, cell));
                ids.filter(|&id| std::mem::replace(&mut last, id) != id).take(2).collect()
            }
            _ => self.id_table()?.ids().take(2).collect(),
        };
        match ids.pop() {
            Some(id) if ids.is_empty() => Ok(id),
            Some(_) => Err(self.info.error("the place covers several islands").cure("name one, as in id:1")),
            None => Err(self.info.error("the place covers no island").cure("check ").setting("land")),
        }
    }

    /// A `place` that is no layer, as travel takes it.
    pub fn site(&self, place: &Place, raster: &Raster) -> Result<Site<S>> {
        let region = match (place, place.cell(&self.info)?) {
            (_, Some(cell)) => return Ok(Site::Cell(cell)),
            (&Place::Island(id), _) => {
                S::only(self.islands()?, id).map_err(|error| self.info.blame(error))?
            }
            (Place::Values(values), _) => self.cells_holding(values, raster)?,
            _ => self.map()?.clone(),
        };
        Ok(Site::LandOf(region))
    }

    /// The map whose land is the cells of `raster` that hold one of `values`.
    fn cells_holding(&self, values: &ValueSet, raster: &Raster) -> Result<S> {
        let rule = self.options.nodata_rule(&*raster.source).land(values.clone()).forget_values(true);
        S::read(&*raster.source, &rule, &self.info)
    }

    /// Why there is no answer, if that is for want of land or of water. It names the options that chose them.
    pub fn lack(&self, cause: &str) -> Error {
        let options = self.options.invert.then_some("invert").into_iter().chain(self.cleaning.given());
        let error = self.info.error(cause).cure("check ").setting("land");
        options.fold(error, |error, option| error.cure(" and ").setting(option))
    }

    /// The rules in force, followed by `figures`.
    pub fn rules_and<'a>(&'a self, figures: impl IntoIterator<Item = Figure<'a>>) -> Vec<Figure<'a>> {
        let rules = [
            Figure::known("scale_error", self.info.scale.distortion.map(|off| off.length)),
            Figure::known("connectivity", self.connectivity),
            Figure::lazy("metric", || Ok(self.metric.to_string())),
            Figure::lazy("land", || Ok(self.options.land.as_ref().map(ToString::to_string))),
            Figure::known("nodata_is_water", self.options.nodata_is_water),
            Figure::known("invert", self.options.invert),
            Figure::known("by_class", self.options.by_class),
            Figure::known("ids", self.options.ids),
            Figure::known(
                "wrap",
                self.options.wrap.filter(|&wrap| wrap != Wrap::NONE).map(|wrap| wrap.to_string()),
            ),
        ];
        rules.into_iter().chain(self.cleaning.figures::<S>()).chain(figures).collect()
    }
}
