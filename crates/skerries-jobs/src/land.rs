//! A map sorted into land and water by the shared options, and its islands once they are needed.

use std::sync::OnceLock;

use skerries::internal::cached;
use skerries::{Connectivity, Islands, Joining, LandRule, Map, Metric, Result, ValueSet};
use skerries_io::Raster;

use crate::options::{Area, MapOptions, Place};
use crate::{Chart, Figure};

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

pub(crate) struct Land {
    pub chart: Chart,
    pub metric: Metric,
    pub connectivity: Connectivity,
    options: MapOptions,
    min_area: Option<f64>,
    /// Before small islands have become water.
    whole_map: Map,
    islands: OnceLock<Islands>,
}

impl Land {
    /// Reads the map into bits.
    pub fn read(raster: &mut Raster, options: &MapOptions, need: Need) -> Result<Self> {
        let chart = Chart::new(raster, options.cell_size);
        let geometry = chart.geometry()?;
        let metric = options.metric.unwrap_or(geometry.default_metric());
        geometry.check(metric).map_err(|error| chart.blame(error))?;
        let min_area = options.min_area.map(|area| area.resolve(&chart)).transpose()?.flatten();
        let rule = rule(options)?.forget_values(need != Need::Values);
        let map = Map::read(&*raster.source, &rule).and_then(|map| map.with_geometry(geometry));
        let whole_map = map.map_err(|error| chart.blame(error))?;
        if need != Need::Places || options.land.is_some() {
            crate::slips::warn(&whole_map, raster, options, &chart)?;
        }
        Ok(Self {
            whole_map,
            chart,
            metric,
            connectivity: options.connectivity.unwrap_or_default(),
            options: options.clone(),
            min_area,
            islands: OnceLock::new(),
        })
    }

    /// The map, without the islands that are too small.
    pub fn map(&self) -> Result<&Map> {
        if self.options.min_area.is_some() { self.islands().map(Islands::map) } else { Ok(&self.whole_map) }
    }

    pub fn islands(&self) -> Result<&Islands> {
        cached(&self.islands, || {
            let islands = Islands::find(&self.whole_map, self.connectivity)?;
            if self.options.land.is_none() && islands.values_look_like_ids() {
                self.chart
                    .warn("the values look like island ids, which were given anew; keep them with --ids");
            }
            match (self.min_area, self.min_cells()) {
                (Some(area), _) => islands.with_min_area(area),
                (None, Some(cells)) => islands.retain(|island| island.cells() as f64 >= cells),
                (None, None) => Ok(islands),
            }
        })
        .map_err(|error| self.chart.blame(error))
    }

    fn min_cells(&self) -> Option<f64> {
        self.options.min_area.and_then(Area::cells)
    }

    /// The id of the one island at `place`. `raster` is the one that was read.
    pub fn island_at(&self, place: &Place, raster: &Raster) -> Result<u32> {
        let islands = self.islands()?;
        let region = match (place, place.cell(&self.chart)?) {
            (_, Some(cell)) => {
                let fault =
                    || self.chart.error(format!("there is no island at {cell}; choose a cell of land"));
                return islands.id_at(cell).ok_or_else(fault);
            }
            (&Place::Island(id), _) => {
                return islands.number_of(id).map(|_| id).map_err(|e| self.chart.blame(e));
            }
            (Place::Values(values), _) => self.cells_holding(values, raster)?,
            _ => islands.map().clone(),
        };
        let mut ids = region.land().cells().filter_map(|cell| islands.id_at(cell));
        match ids.next() {
            Some(id) if ids.all(|other| other == id) => Ok(id),
            Some(_) => Err(self.chart.error("the place covers several islands; name one, as in id:1")),
            None => Err(self.chart.error("the place covers no island; check --land")),
        }
    }

    /// `place` as travel takes it, and whether it has any cells.
    pub fn place(&self, place: &Place, raster: &Raster) -> Result<(skerries::Place, bool)> {
        let region = match (place, place.cell(&self.chart)?) {
            (_, Some(cell)) => return Ok((cell.into(), true)),
            (&Place::Island(id), _) => {
                self.islands()?.only(self.islands()?.number_of(id).map_err(|error| self.chart.blame(error))?)
            }
            (Place::Values(values), _) => self.cells_holding(values, raster)?,
            _ => self.map()?.clone(),
        };
        Ok((skerries::Place::land_of(&region), region.land().any()))
    }

    /// The map whose land is the cells of `raster` that hold one of `values`.
    fn cells_holding(&self, values: &ValueSet, raster: &Raster) -> Result<Map> {
        let rule = LandRule::new().land(values.clone()).forget_values(true);
        Map::read(&*raster.source, &self.options.file.nodata.into_iter().fold(rule, LandRule::nodata_number))
    }

    /// The rules in force, followed by `figures`.
    pub fn rules_and<'a>(&'a self, figures: impl IntoIterator<Item = Figure<'a>>) -> Vec<Figure<'a>> {
        let rules = [
            Figure::known("connectivity", self.connectivity.neighbours()),
            Figure::lazy("metric", || Ok(self.metric.to_string())),
            Figure::lazy("land", || Ok(self.options.land.as_ref().map(ToString::to_string))),
            Figure::known("invert", self.options.invert),
            Figure::known("by_class", self.options.by_class),
            Figure::known("ids", self.options.ids),
            Figure::known("min_area", self.min_area),
            Figure::known("min_cells", self.min_cells()),
        ];
        rules.into_iter().chain(figures).collect()
    }
}

fn rule(options: &MapOptions) -> Result<LandRule> {
    let joining = match (options.by_class, options.ids) {
        (true, true) => return Err(crate::options::conflict("--by-class", "--ids")),
        (true, false) => Joining::ByClass,
        (false, true) => Joining::Ids,
        (false, false) => Joining::Land,
    };
    let mut rule = LandRule::new().nodata_is_water(options.nodata_is_water).invert(options.invert);
    if let Some(value) = options.file.nodata {
        rule = rule.nodata_number(value);
    }
    if let Some(values) = &options.land {
        rule = rule.land(values.clone());
    }
    Ok(rule.joining(joining))
}
