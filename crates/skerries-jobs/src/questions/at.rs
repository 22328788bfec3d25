//! An answer at the points of a layer.

use std::sync::{Mutex, OnceLock, PoisonError};

use skerries::internal::{Block, Numbers, cached, memory, parallel};
use skerries::volume::Voxel;
use skerries::{Cell, Error, Result, Shape};
use skerries_draw::{Mark, Scene, Spot, View};
use skerries_io::internal::{Table, Texts, floats};

use crate::answer::columns::{CELL, Columns, centre};
use crate::input::land::Land;
use crate::input::sites::{Footprint, Sites};
use crate::request::{AtOptions, FileOptions};
use crate::space::{Position, Space};
use crate::{Answer, Destination, Features, Figure, Inputs, MapInfo, Parts, RasterKind, Shapes, Wants};

/// More marks than this would hide the map.
const MOST_MARKS: usize = 5000;

/// The points of a layer, on the map.
pub(super) struct Points {
    pub sites: Sites,
    pub cells: Vec<Voxel>,
}

impl AtOptions {
    pub(super) fn read(
        &self,
        inputs: &mut Inputs,
        file: &FileOptions,
        info: &mut MapInfo,
    ) -> Result<Option<Points>> {
        let Some(path) = &self.at else { return Ok(None) };
        let sites = Sites::read(inputs, path, file, info)?;
        let cells = sites.map(info, |footprint| match footprint {
            Footprint::Point(cell) => Ok(cell),
            Footprint::Region(_) => {
                let error = Error::input("it is not one point, so it has no one value");
                Err(error
                    .cure("give its centroid, or make the layer the map of islands, with ")
                    .setting("measure"))
            }
        })?;
        Ok(Some(Points { sites, cells }))
    }

    /// The same on some `land`, which must be in memory.
    pub(super) fn read_on<S: Space>(
        &self,
        inputs: &mut Inputs,
        land: &mut Land<S>,
    ) -> Result<Option<Points>> {
        if self.at.is_some() && land.chunked().is_some() {
            return Err(land.info.needs_memory("at"));
        }
        self.read(inputs, &land.options.file, &mut land.info)
    }
}

/// The `answer`, with its table and its shapes at the `points` if there are any.
pub(super) fn sampled(answer: Box<dyn Answer>, points: Option<Points>) -> Box<dyn Answer> {
    let Some(Points { sites, cells }) = points else { return answer };
    Box::new(Sampled {
        answer,
        has_names: sites.layer.has_names(),
        names: sites.names,
        cells,
        values: OnceLock::new(),
    })
}

struct Sampled {
    answer: Box<dyn Answer>,
    has_names: bool,
    names: Texts,
    cells: Vec<Voxel>,
    values: OnceLock<Numbers<'static>>,
}

impl Sampled {
    /// Picks the values out of the first raster, in a pass that serves some other `wants` too.
    fn gather(&self, wants: Wants) -> Result<Numbers<'static>> {
        let (name, rows) = (self.rasters()[0], self.info().shape.rows);
        let kind = self.raster_kind(name)?;
        let stacked =
            |(index, voxel): (usize, &Voxel)| (Cell::new(voxel.plane * rows + voxel.row, voxel.col), index);
        let mut sorted = memory::collect(self.cells.iter().enumerate().map(stacked))?;
        parallel::sort_by_key(&mut sorted, |point| point.0.row);
        let values = Mutex::new(Block::zeroed(kind.number_type(), self.cells.len())?);
        let pick = |origin: Cell, shape: Shape, block: &Numbers| {
            let before = |row: usize| sorted.partition_point(|point| point.0.row < row);
            let (block, cols) = (
                Block { values: block.slice(0..block.len()), hidden: None },
                origin.col..origin.col + shape.cols,
            );
            let mut values = values.lock().unwrap_or_else(PoisonError::into_inner);
            for (cell, index) in sorted[before(origin.row)..before(origin.row + shape.rows)]
                .iter()
                .filter(|point| cols.contains(&point.0.col))
            {
                let at = (cell.row - origin.row) * shape.cols + cell.col - origin.col;
                values.copy_from(*index, &block, at..at + 1);
            }
            Ok(())
        };
        let rasters = wants.rasters.into_iter().chain([(name, Destination::Blocks(&pick))]).collect();
        self.answer.produce(Wants { rasters, summary: wants.summary, table: false })?;
        let values = values.into_inner().unwrap_or_else(PoisonError::into_inner);
        // Only floats can show nodata in a table.
        let known = kind
            .own_nodata()
            .filter(|_| !kind.number_type().is_float())
            .map(|nodata| floats(&values, Some(nodata)));
        Ok(known
            .transpose()?
            .filter(|known| known.iter().any(|value| value.is_nan()))
            .map_or(values.values, Into::into))
    }
}

impl Answer for Sampled {
    fn info(&self) -> &MapInfo {
        self.answer.info()
    }

    fn figures(&self) -> Vec<Figure<'_>> {
        self.answer.figures().into_iter().chain([Figure::known("points", self.cells.len())]).collect()
    }

    fn tables(&self) -> &'static [&'static str] {
        &["points"]
    }

    fn table(&self, _: &str) -> Result<Table> {
        let values = cached(&self.values, || self.gather(Wants::default()))?;
        let columns = Columns::new(self.info(), self.cells.len())?.with_texts("name", self.names.clone());
        columns.place(CELL, |index| self.cells[index])?.with("value", values.clone()).finish()
    }

    fn rasters(&self) -> &'static [&'static str] {
        self.answer.rasters()
    }

    fn raster_kind(&self, name: &str) -> Result<RasterKind<'_>> {
        self.answer.raster_kind(name)
    }

    fn features(&self) -> Result<Option<Features<'_>>> {
        let shapes = Shapes::Points(self.cells.iter().copied().map(centre).collect());
        Ok(Some(Features { table: self.table("points")?, shapes }))
    }

    fn foresee(&self, parts: Parts) -> Result<()> {
        self.answer.foresee(Parts {
            table: false,
            shapes: false,
            raster: parts.raster || parts.table,
            ..parts
        })
    }

    fn produce(&self, wants: Wants) -> Result<()> {
        if wants.table
            && self.values.get().is_none()
            && wants.rasters.iter().all(|wanted| wanted.0 != self.rasters()[0])
        {
            return cached(&self.values, || self.gather(wants)).map(drop);
        }
        self.answer.produce(Wants { table: false, ..wants })
    }

    fn scene(&self, view: &View, main: Vec<f64>) -> Result<Scene> {
        let mut scene = self.answer.scene(view, main)?;
        for cell in self.cells.iter().filter(|_| self.cells.len() <= MOST_MARKS) {
            view.add_mark(&mut scene, Mark::Site, cell.centre());
        }
        Ok(scene)
    }

    fn labels(&self) -> Result<Vec<(String, Spot)>> {
        let label = |(index, cell): (usize, &Voxel)| {
            (self.info().legible(self.has_names.then(|| self.names.get(index)), index + 1), cell.centre())
        };
        // Bare ids would bury the names.
        let named = self.answer.labels()?.into_iter().filter(|label| label.0.parse::<u32>().is_err());
        Ok(self.cells.iter().enumerate().take(MOST_MARKS).map(label).chain(named).collect())
    }

    fn focus(&self) -> Result<Option<Voxel>> {
        Ok(self.cells.first().copied())
    }

    fn has_replay(&self) -> bool {
        self.answer.has_replay()
    }

    fn why_unanswered(&self) -> Result<Option<Error>> {
        self.answer.why_unanswered()
    }

    fn doubt(&self) -> Result<Option<Error>> {
        self.answer.doubt()
    }
}
