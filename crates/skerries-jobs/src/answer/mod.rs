//! What every question gives back. Nothing in an answer is computed until it is asked for.

pub(crate) mod columns;
pub(crate) mod raster;
pub(crate) mod scenes;
pub(crate) mod seams;
pub(crate) mod shapes;

use serde_json::{Map, Value};
use skerries::volume::Voxel;
use skerries::{Error, Result};
use skerries_draw::{Frame, Scene, Spot, View};
use skerries_io::internal::Table;

use crate::{Destination, Features, MapInfo, RasterKind};

/// A summary, and tables and rasters by their names. The first of each is the usual one.
pub trait Answer: Send + Sync {
    /// The map that was asked about.
    fn info(&self) -> &MapInfo;

    /// The summary's keys, after those that every summary has, with a way to compute each.
    fn figures(&self) -> Vec<Figure<'_>>;

    /// The names of its tables.
    fn tables(&self) -> &'static [&'static str];

    /// One of those tables.
    fn table(&self, name: &str) -> Result<Table>;

    /// The names of its rasters.
    fn rasters(&self) -> &'static [&'static str];

    /// What the cells of one of those rasters hold.
    fn raster_kind(&self, name: &str) -> Result<RasterKind<'_>>;

    /// The answer as shapes, if it has any.
    fn features(&self) -> Result<Option<Features<'_>>> {
        Ok(None)
    }

    /// Foresees the memory that some parts will take, so that a refusal can name it all at once.
    fn foresee(&self, _parts: Parts) -> Result<()> {
        Ok(())
    }

    /// Writes the rasters that are wanted. Where one pass serves them, the summary and the first
    /// table are computed too, and kept.
    fn produce(&self, wants: Wants) -> Result<()>;

    /// The answer as a picture. `main` has the first raster's greatest value in each of the `view`'s bins.
    fn scene(&self, view: &View, main: Vec<f64>) -> Result<Scene>;

    /// The ids and names that a picture may show, each at its spot, the most important first.
    fn labels(&self) -> Result<Vec<(String, Spot)>> {
        Ok(Vec::new())
    }

    /// The cell at which a picture of a volume should slice it, if one is better than the middle.
    fn focus(&self) -> Result<Option<Voxel>> {
        Ok(None)
    }

    /// The plane that a picture shows, with its own answer, if this is that of a stack of separate maps.
    fn pictured(&self) -> Result<Option<(usize, &dyn Answer)>> {
        Ok(None)
    }

    /// Whether its scene can be animated.
    fn has_replay(&self) -> bool {
        false
    }

    /// Why the question has no answer, if it has none.
    fn why_unanswered(&self) -> Result<Option<Error>> {
        self.doubt()
    }

    /// The same, where that is known at once and is most likely not what was meant.
    fn doubt(&self) -> Result<Option<Error>> {
        Ok(None)
    }
}

/// One entry of a summary.
pub struct Figure<'a> {
    /// Its JSON key.
    pub key: &'static str,
    pub(crate) over_planes: OverPlanes,
    compute: Box<dyn FnOnce() -> Result<Value> + 'a>,
}

/// How a stack of separate maps gets a figure from those of its planes.
#[derive(Clone, Copy)]
pub(crate) enum OverPlanes {
    /// It is a rule, alike for all.
    Same,
    Sum,
    Mean,
    /// It is a row of a table. The first of these columns that it has picks the greatest.
    Greatest(&'static [&'static str]),
}

impl<'a> Figure<'a> {
    pub(crate) fn lazy<T: Into<Value>>(key: &'static str, compute: impl FnOnce() -> Result<T> + 'a) -> Self {
        Self { key, over_planes: OverPlanes::Same, compute: Box::new(|| compute().map(Into::into)) }
    }

    pub(crate) fn over_planes(self, over_planes: OverPlanes) -> Self {
        Self { over_planes, ..self }
    }

    pub(crate) fn known(key: &'static str, value: impl Into<Value> + 'a) -> Self {
        Self::lazy(key, || Ok(value))
    }

    /// Every figure of `answer`, none of them computed yet.
    pub fn all(answer: &'a dyn Answer) -> Vec<Self> {
        let info = answer.info();
        let extent = info.axes().into_iter().map(|(axis, length)| Self::known(axis, length));
        extent.chain([Self::known("unit", info.unit().name())]).chain(answer.figures()).collect()
    }

    /// The value of the one with this `key`, or null if an `answer` has none.
    pub fn of(answer: &dyn Answer, key: &str) -> Result<Value> {
        Figure::all(answer)
            .into_iter()
            .find(|figure| figure.key == key)
            .map_or(Ok(Value::Null), Figure::compute)
    }

    /// Its value.
    pub fn compute(self) -> Result<Value> {
        (self.compute)()
    }
}

/// The whole summary, as `--json` prints it.
pub fn summary(answer: &dyn Answer) -> Result<Value> {
    let entries = Figure::all(answer).into_iter().map(|figure| Ok((figure.key.into(), figure.compute()?)));
    entries.collect::<Result<Map<_, _>>>().map(Value::Object)
}

/// The parts of an answer that will be asked for.
#[derive(Clone, Copy, Default)]
pub struct Parts {
    /// The summary.
    pub summary: bool,
    /// The table.
    pub table: bool,
    /// The shapes.
    pub shapes: bool,
    /// A raster, a block at a time.
    pub raster: bool,
    /// A picture in this frame.
    pub picture: Option<Frame>,
}

/// What is wanted of one pass over the map.
#[derive(Default)]
pub struct Wants<'a> {
    /// Rasters by their names, each with where it goes.
    pub rasters: Vec<(&'a str, Destination<'a>)>,
    /// Whether the summary will be asked for.
    pub summary: bool,
    /// Whether the first table will be asked for.
    pub table: bool,
}

impl<'a> Wants<'a> {
    /// Just one raster.
    pub fn raster(name: &'a str, destination: Destination<'a>) -> Self {
        Self { rasters: vec![(name, destination)], ..Self::default() }
    }

    /// Where a raster goes, if it is wanted.
    pub(crate) fn take(&mut self, name: &str) -> Option<Destination<'a>> {
        self.rasters.extract_if(.., |wanted| wanted.0 == name).next().map(|wanted| wanted.1)
    }
}
