//! The options that several questions share. Their comments are their help, in every face.

use std::path::PathBuf;

use skerries::internal::methods::*;
use skerries::internal::{Number, Source};
use skerries::volume::Volume;
use skerries::{Engine, Error, Joining, LandRule, Map, Metric, Result, ValueSet, Walk, Wrap};
use skerries_io::Resampling;
use skerries_io::internal::{Crs, Ink, ReadOptions, Volumes, nodata_beside_water};

use super::quantity::{Area, Bounds, Bytes, CellSize, Length, Offset};
use crate::space::{Counts, Space};

/// How to read a file.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Reading the map", about = None, long_about = None)]
pub struct FileOptions {
    /// The value that marks nodata, in place of the file's own
    #[arg(long, value_name = "V", allow_hyphen_values = true)]
    pub nodata: Option<Number>,
    /// The band to read, from 1
    #[arg(long, value_name = "N")]
    pub band: Option<usize>,
    /// The one plane, page or frame to read as a 2-D map, from 0
    #[arg(long, value_name = "N")]
    pub plane: Option<usize>,
    /// The variable to read, of a NetCDF file that has several
    #[arg(long, value_name = "NAME")]
    pub variable: Option<String>,
    /// The planes are a volume, though they look like times, channels or colours
    #[arg(long)]
    pub volume: bool,
    /// Whether a text grid's first line is a size or column names (yes), or a row (no)
    #[arg(long, value_name = "yes|no", value_parser = yes_or_no)]
    pub header: Option<bool>,
    /// The CRS, in place of the file's own: a code such as EPSG:4326, WKT, or a PROJ string
    #[arg(long, value_name = "CRS")]
    pub crs: Option<Crs>,
    /// The outer edges of a map that has no coordinates
    #[arg(long, value_name = "LEFT,BOTTOM,RIGHT,TOP", allow_hyphen_values = true)]
    pub bounds: Option<Bounds>,
    /// Read only the cells whose centres lie in this box, in map coordinates
    #[arg(long, value_name = "LEFT,BOTTOM,RIGHT,TOP", allow_hyphen_values = true)]
    pub crop: Option<Bounds>,
    /// How layers are read, and which grid is used.
    #[command(flatten)]
    pub layers: LayerOptions,
}

/// How layers are read, and which grid is used.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Layers and other grids", about = None, long_about = None)]
pub struct LayerOptions {
    /// Put the map on the grid of this raster [default: for a layer, that of the costs]
    #[arg(long, value_name = "FILE")]
    pub like: Option<PathBuf>,
    /// Put the map on cells of this size: 30, 100m, 1km
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    pub resolution: Option<Length>,
    /// Bring the costs, or any other raster beside the map, to its grid and CRS
    #[arg(long, value_name = "nearest|bilinear|min|max")]
    pub resample: Option<Resampling>,
    /// Draw a layer over the costs, or else over the map, in a value or in those of a field; may be repeated
    #[arg(long, value_name = "LAYER=VALUE")]
    pub burn: Vec<Burn>,
    /// The field of a map's layer that holds the islands' ids [default: their numbers, from 1]
    #[arg(long, value_name = "NAME")]
    pub field: Option<String>,
    /// The field that names a layer's features [default: name, site or id]
    #[arg(long, value_name = "FIELD")]
    pub name: Option<String>,
    /// The layer to read, of a file that has several
    #[arg(long, value_name = "NAME")]
    pub layer: Option<String>,
    /// The CRS of a layer that does not name its own
    #[arg(long, value_name = "CRS")]
    pub layer_crs: Option<Crs>,
}

/// A layer, and what it is drawn in.
#[derive(Clone, Debug)]
pub struct Burn(pub PathBuf, pub Ink);

impl std::str::FromStr for Burn {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.rsplit_once('=').filter(|(layer, ink)| !layer.is_empty() && !ink.trim().is_empty());
        parts.map(|(layer, ink)| Self(layer.into(), ink.into())).ok_or_else(|| {
            Error::input(format!("{text:?} does not say what to draw in"))
                .cure("write it like roads.shp=1, or name a field")
        })
    }
}

pub(crate) const MORE_IN_THE_TABLE: &str = "More in the table";

/// A raster to sum up.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = MORE_IN_THE_TABLE, about = None, long_about = None)]
pub struct MeasureOptions {
    /// Add the mean, min, max and sum of this raster over each island or zone
    #[arg(long, value_name = "FILE")]
    pub measure: Option<PathBuf>,
    /// The band of it to measure, from 1
    #[arg(long, value_name = "N")]
    pub measure_band: Option<usize>,
    /// The value that marks nodata in it, in place of its own
    #[arg(long, value_name = "V", allow_hyphen_values = true)]
    pub measure_nodata: Option<Number>,
}

/// What is nearest to each start or island.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = MORE_IN_THE_TABLE, about = None, long_about = None)]
pub struct ZoneOptions {
    /// Make the table that of the zones: the cells in reach to which each start or island is nearest
    #[arg(long)]
    pub zones: bool,
    /// What is summed up over them.
    #[command(flatten)]
    pub measure: MeasureOptions,
}

/// Where the answer is wanted.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = MORE_IN_THE_TABLE, about = None, long_about = None)]
pub struct AtOptions {
    /// Make the table that of the raster's value at each point of this layer
    #[arg(long, value_name = "LAYER")]
    pub at: Option<PathBuf>,
}

impl FileOptions {
    /// The part that the file readers need.
    pub fn for_reader(&self) -> Result<ReadOptions> {
        let Self { nodata, band, plane, header, volume, .. } = *self;
        if volume && plane.is_some() {
            return Err(conflict("plane", "volume"));
        }
        Ok(ReadOptions {
            volumes: if volume { Volumes::Declared } else { Volumes::Read },
            nodata,
            band,
            plane,
            map_plane: None,
            variable: self.variable.clone(),
            header,
            has_crs: self.crs.is_some(),
            has_place: self.bounds.is_some(),
        })
    }
}

/// What is land, what joins, and how it is measured.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Land and lengths", about = None, long_about = None)]
pub struct MapOptions {
    /// The values that are land: 41,42,43 or 41..43 or '>0' [default: all but 0]
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    pub land: Option<ValueSet>,
    /// Read nodata as water
    #[arg(long)]
    pub nodata_is_water: bool,
    /// Swap land and water
    #[arg(long)]
    pub invert: bool,
    /// Join cells that share a side (4), or a corner too (8); in a volume, a face (6), an edge (18) or a corner (26) [default: 4, or 6]
    #[arg(long, value_name = "4|8", value_parser = connectivity)]
    pub connectivity: Option<u32>,
    /// Join only cells of equal value
    #[arg(long)]
    pub by_class: bool,
    /// The values are island ids already: keep them
    #[arg(long)]
    pub ids: bool,
    /// euclidean, manhattan, chebyshev or great-circle [default: great-circle on a lon/lat or cylindrical map, else euclidean]
    #[arg(long)]
    pub metric: Option<Metric>,
    /// The size of a cell, in place of the file's: SIDE, WIDTH,HEIGHT or WIDTH,HEIGHT,DEPTH, as in 30 or 0.5um
    #[arg(long, value_name = "SIZE", allow_hyphen_values = true)]
    pub cell_size: Option<CellSize>,
    /// The axes along which the last cell is next to the first: rows, cols, planes, a list of them, or all
    #[arg(long, value_name = "AXES")]
    pub wrap: Option<Wrap>,
    /// What is done to the land before it is asked about.
    #[command(flatten)]
    pub clean: CleanOptions,
    /// How to read the file.
    #[command(flatten)]
    pub file: FileOptions,
}

/// Changes to the land, in the order in which they apply.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Cleaning", about = None, long_about = None)]
pub struct CleanOptions {
    /// Grow the land by this length or, if it is negative, shrink it to its core: 30, 2um, -100m
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    pub buffer: Option<Offset>,
    /// Turn water that does not reach the border into land
    #[arg(long)]
    pub fill_holes: bool,
    /// Cut islands at their necks, where the distance inside dips by this length: 1, 2um
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    pub split: Option<Length>,
    /// Turn islands that touch the border into water
    #[arg(long)]
    pub clear_border: bool,
    /// Turn smaller islands into water: 900, 12cells, 500m2, 1ha, 2km2, 50um3
    #[arg(long, visible_alias = "min-volume", value_name = "AREA", allow_hyphen_values = true)]
    pub min_area: Option<Area>,
    /// Keep only so many islands, those of greatest area or volume
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = how_many)]
    pub largest: Option<usize>,
}

fn how_many(text: &str) -> Result<usize> {
    let fault =
        || Error::input(format!("{text:?} is not a count of islands")).cure("give a whole number, 1 or more");
    text.trim().parse().ok().filter(|&count| count > 0).ok_or_else(fault)
}

impl MapOptions {
    /// The part that the file readers need.
    pub fn for_reader(&self) -> Result<ReadOptions> {
        let mut options = self.file.for_reader()?;
        options.has_place |= self.cell_size.is_some();
        Ok(options)
    }

    /// The rule by which `source` is read, as far as it is about nodata.
    pub(crate) fn nodata_rule(&self, source: &dyn Source) -> LandRule {
        let nodata = nodata_beside_water(source, self.file.nodata).filter(|_| self.land.is_none());
        nodata.into_iter().fold(LandRule::new(), LandRule::nodata_number)
    }

    pub(crate) fn rule(&self, source: &dyn Source) -> Result<LandRule> {
        let joining = match (self.by_class, self.ids) {
            (true, true) => return Err(conflict("by_class", "ids")),
            (true, false) => Joining::ByClass,
            (false, true) => Joining::Ids,
            (false, false) => Joining::Land,
        };
        let mut rule = self.nodata_rule(source).nodata_is_water(self.nodata_is_water).invert(self.invert);
        if let Some(values) = &self.land {
            rule = rule.land(values.clone());
        }
        Ok(rule.joining(joining))
    }
}

/// What steps there are, and what they cost.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Steps and costs", about = None, long_about = None)]
pub struct CostOptions {
    /// A map of each cell's cost for a unit of length; its nodata, nan and inf block
    #[arg(long, value_name = "FILE")]
    pub cost: Option<PathBuf>,
    /// The value that marks nodata among the costs, in place of their own
    #[arg(long, value_name = "V", allow_hyphen_values = true)]
    pub cost_nodata: Option<Number>,
    /// Rows of value,cost that translate the costs, or else the map
    #[arg(long, value_name = "CSV")]
    pub cost_table: Option<PathBuf>,
    /// Rows of value,speed in km/h that translate them instead, so that costs are seconds; 0 blocks
    #[arg(long, value_name = "CSV")]
    pub speed_table: Option<PathBuf>,
    /// Step along rows and columns (4), diagonally too (8), as a knight too (16), or, only for travel, at any angle; in a volume, to 6, 18 or 26 neighbours [default: 8, or 26]
    #[arg(long, value_name = "4|8|16|any", value_parser = moves)]
    pub moves: Option<Moves>,
    /// Let a diagonal step pass blocked cells
    #[arg(long)]
    pub cut_corners: bool,
}

impl CostOptions {
    /// Whether a step costs anything but its length.
    pub fn has_costs(&self) -> bool {
        self.cost.is_some() || self.cost_table.is_some() || self.speed_table.is_some()
    }
}

/// The steps that may be taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moves {
    /// To so many neighbours.
    Count(u32),
    /// In any direction.
    Any,
}

impl Moves {
    pub fn on_a_map(self) -> Result<skerries::Moves> {
        match self {
            Self::Count(count) => skerries::Moves::from_count(count.into()),
            Self::Any => Ok(skerries::Moves::Any),
        }
    }
}

fn moves(text: &str) -> Result<Moves> {
    if text == "any" {
        Ok(Moves::Any)
    } else {
        count("moves", text, [Map::MOVES, Volume::MOVES]).map(Moves::Count)
    }
}

/// The ground that is walked.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Slopes", about = None, long_about = None)]
pub struct SlopeOptions {
    /// A map of heights; costs are then the seconds that it takes to walk up and down them
    #[arg(long, value_name = "FILE")]
    pub elevation: Option<PathBuf>,
    /// The value that marks nodata among the heights, in place of their own
    #[arg(long, value_name = "V", allow_hyphen_values = true)]
    pub elevation_nodata: Option<Number>,
    /// The unit of the heights, such as m or ft [default: their own, or m]
    #[arg(long, value_name = "UNIT")]
    pub elevation_unit: Option<String>,
    /// Time slopes by Tobler's hiking function, or as GRASS r.walk does [default: tobler]
    #[arg(long, value_name = "tobler|r.walk", value_parser = walk)]
    pub walk: Option<Walk>,
    /// Give the cost from each cell to the starts, and not from them
    #[arg(long)]
    pub inbound: bool,
}

fn walk(text: &str) -> Result<Walk> {
    match &*text.to_lowercase() {
        "tobler" => Ok(Walk::Tobler),
        "r.walk" | "rwalk" => Ok(Walk::RWalk),
        _ => Err(Error::input(format!("the walk must be tobler or r.walk, not {text:?}"))),
    }
}

fn connectivity(text: &str) -> Result<u32> {
    count("connectivity", text, [Map::CONNECTIVITY, Volume::CONNECTIVITY])
}

/// A count of neighbours that suits a map or a volume.
fn count(option: &str, text: &str, [flat, solid]: [Counts; 2]) -> Result<u32> {
    let count = text.parse().ok().filter(|count| flat.all.contains(count) || solid.all.contains(count));
    count.ok_or_else(|| {
        Error::input(format!("the {option} must be {}, or {}, not {text:?}", flat.words, solid.words))
    })
}

// How much of the machine to use. A doc comment would replace the summary of each question.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunOptions {
    /// Use at most this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads, allow_hyphen_values = true)]
    pub threads: Option<usize>,
    /// Refuse work that needs more memory: 500MB, 4GB [default: what is available]
    #[arg(long, value_name = "SIZE", allow_hyphen_values = true)]
    pub max_memory: Option<Bytes>,
}

impl RunOptions {
    /// The engine with these limits.
    pub fn engine(self) -> Engine {
        let engine = Engine::new().threads(self.threads.unwrap_or(0));
        match self.max_memory {
            Some(Bytes(bytes)) => engine.max_memory(bytes),
            None => engine,
        }
    }
}

/// Parses an option that is yes or no.
pub fn yes_or_no(text: &str) -> Result<bool> {
    match text {
        "yes" | "1" => Ok(true),
        "no" | "0" => Ok(false),
        _ => Err(Error::input(format!("it must be yes or no, not {text:?}"))),
    }
}

fn threads(text: &str) -> Result<usize> {
    let count = text.parse().ok().filter(|&count| count > 0);
    count.ok_or_else(|| Error::input(format!("the number of threads must be 1 or more, not {text:?}")))
}

pub(crate) fn conflict(one: &'static str, other: &'static str) -> Error {
    Error::input("two options cannot be used together")
        .cure("choose one of ")
        .setting(one)
        .cure(" and ")
        .setting(other)
}
