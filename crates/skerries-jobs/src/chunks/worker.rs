//! The tasks into which a question about a very large map is divided.

use skerries::internal::methods::*;
use skerries::internal::{labelling, zones};
use skerries::volume::{Extent, Volume, Voxel};
use skerries::{Error, LandRule, Map, Metric, Result};
use skerries_io::internal::{Raster, ReadOptions, Volumes};

use crate::input::Opened;
use crate::input::land::{Land, Need};
use crate::request::{Length, MapOptions};
use crate::space::{Measures, Space};
use crate::{Input, Inputs, Question, Request};

/// A box of a volume, or in plane 0 a rectangle of a map: its first cell and its size.
pub type Window = (Voxel, Extent);

/// A task that has a summary from every band, and gives one to each.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Exchange {
    /// Numbers the islands across the whole map.
    Number,
    /// Says which islands stay land.
    Judge,
    /// Lists the value of each island, once for all bands.
    Values,
    /// Finds the nearest land beyond each band.
    Beyond,
}

/// A task on one band, with what it needs to know of the others.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Work {
    /// Swaps land and water.
    Water,
    /// Makes land of all that is not.
    Rest,
    /// Makes land of all that is within the buffer's width.
    Near,
    /// Takes away the land of another band.
    Remove,
    /// Adds the land of another band.
    Add,
    /// The same, with the value of the nearest island.
    Adopt,
    /// Counts the cells that are not nodata.
    Known,
    /// Labels it, and summarises its edge rows.
    Survey,
    /// Gives its islands their ids.
    Name,
    /// Measures them.
    Measures,
    /// Lists their shores.
    Shores,
    /// Removes those that do not stay.
    Sift,
    /// Finds its first and last land.
    Rims,
    /// Sums its distances.
    Totals,
    /// Finds the farthest cell of each stretch of water.
    Stretches,
}

/// A task that writes a raster of one band, whose cells have four bytes.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Paint {
    /// Island ids.
    Labels,
    /// The id of the nearest island.
    Nearest,
    /// Distances.
    Distance,
}

/// Does pure tasks on parts of one map or volume, by one set of options. A volume's bands are slabs of planes.
pub trait Worker: Send + Sync {
    /// Whether the bands of distances are columns, not rows.
    fn on_sphere(&self) -> bool;
    /// Whether the buffer is negative.
    fn shrinks(&self) -> bool;
    /// Sorts the chunk at `origin` into land and water.
    fn pack(&self, chunk: Input, origin: Voxel, with_values: bool) -> Result<Vec<u8>>;
    /// Each of `windows`, made from the chunks in `inputs`.
    fn cut(&self, inputs: &[&[u8]], windows: &[Window]) -> Result<Vec<Vec<u8>>>;
    /// Does an [`Exchange`].
    fn exchange(&self, task: Exchange, inputs: &[&[u8]]) -> Result<Vec<Vec<u8>>>;
    /// Does some [`Work`].
    fn work(&self, task: Work, chunk: &[u8], others: &[&[u8]]) -> Result<Vec<u8>>;
    /// Does a [`Paint`].
    fn paint(&self, task: Paint, chunk: &[u8], others: &[&[u8]], cells: &mut [u32]) -> Result<()>;
}

/// `inputs` stand for the whole map, whose cells are on a cluster.
pub fn worker(request: &Request, mut inputs: Inputs) -> Result<Box<dyn Worker>> {
    let (options, max) = match &request.question {
        Question::Islands(own) => (&own.map, None),
        Question::Bridges(own) => (&own.map, None),
        Question::Distance(own) => (&own.map, own.max),
        _ => return Err(Error::input("this question needs the map in memory")),
    };
    let (opened, []) = inputs.open(options, [])?;
    Ok(match opened.is_volume() {
        true => Box::new(Setting::<Volume>::new(opened, options, max)?),
        false => Box::new(Setting::<Map>::new(opened, options, max)?),
    })
}

/// What every task knows of the whole.
pub(super) struct Setting<S: Space> {
    pub land: Land<S>,
    max: f64,
}

impl<S: Space> Setting<S> {
    fn new(opened: Opened, options: &MapOptions, max: Option<Length>) -> Result<Self> {
        let (land, _) = Land::read(opened, options, Need::Values)?;
        Ok(Self { max: max.map_or(Ok(f64::INFINITY), |length| length.resolve(&land.info, "max"))?, land })
    }

    /// Opens a `chunk`, and gives the rule by which it is read.
    pub fn open(&self, chunk: Input, with_values: bool) -> Result<(Raster, LandRule)> {
        // Alone, a thin chunk might look like an image in colour.
        let chunk =
            chunk.open(&ReadOptions { volumes: Volumes::Declared, ..self.land.options.for_reader()? })?;
        self.land.options.rule(&*chunk.source).map(|rule| (chunk, rule.forget_values(!with_values)))
    }

    /// Does [`Exchange::Judge`].
    pub fn judge(&self, inputs: &[&[u8]]) -> Result<Vec<Vec<u8>>> {
        let stats = S::merge_stats(inputs, &self.land.info)?;
        let kept = self.land.cleaning.verdicts::<S>(S::measures_of(&stats), &self.land.info)?;
        labelling::judge(&inputs[1..], |index| kept[index])
    }

    /// Does [`Exchange::Values`].
    pub fn values(&self, inputs: &[&[u8]]) -> Result<Vec<Vec<u8>>> {
        let stats = S::merge_stats(inputs, &self.land.info)?;
        let all = S::measures_of(&stats);
        Ok(vec![zones::pack(inputs, &all.values(0..all.count()))?])
    }

    /// The metric and the reach of the question's distances.
    pub fn of_question(&self) -> (Metric, f64) {
        (self.land.metric, self.max)
    }

    /// Those by which land grows or shrinks. With no buffer, it is into holes.
    pub fn of_cleaning(&self) -> (Metric, f64) {
        (self.land.metric, self.land.cleaning.buffer.map_or(f64::INFINITY, f64::abs))
    }
}

pub(super) fn unknown(task: impl std::fmt::Debug) -> Error {
    Error::input(format!("the task {task:?} has other inputs"))
        .cure("install the same version of Skerries on all workers")
}
