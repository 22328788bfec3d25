//! What a question is asked of, and how that becomes a map of land and water with its place and unit.

pub(crate) mod cleaning;
pub(crate) mod costs;
mod doubts;
pub(crate) mod land;
pub(crate) mod map_info;
pub(crate) mod overlay;
pub(crate) mod placement;
pub(crate) mod values;

use std::path::PathBuf;

use skerries::internal::Number;
use skerries::{Error, Result};
use skerries_io::internal::{Raster, ReadOptions};

use crate::chunks::Cluster;
use crate::request::MapOptions;

/// The map, and what goes with it. What is not here is read from the paths that the request names.
pub struct Inputs {
    /// The map.
    pub map: Input,
    /// Each cell's cost, or its value to measure.
    pub overlay: Option<Input>,
    /// Whether that is the map again. Of files it is found out.
    pub overlay_is_map: bool,
    /// The cost of each value.
    pub cost_table: Option<CostTable>,
    /// Who holds the map's cells, if `map` has only its shape, type and place.
    pub cluster: Option<Box<dyn Cluster>>,
}

/// A map or a volume whose cells have not been read yet.
pub(crate) struct Opened {
    pub raster: Raster,
    pub cluster: Option<Box<dyn Cluster>>,
}

impl Opened {
    pub fn is_volume(&self) -> bool {
        self.raster.planes.is_some()
    }
}

/// A raster that is not yet open, since the request says how to read it.
pub enum Input {
    /// A file or a pipe.
    Path(PathBuf),
    /// Standard input.
    Stdin,
    /// The contents of a file.
    Bytes {
        /// The file's name.
        name: String,
        /// What it holds.
        bytes: Vec<u8>,
        /// The names and contents of the files that lay beside it.
        companions: Vec<(String, Vec<u8>)>,
    },
    /// Cells that the caller holds, by a function that opens them.
    Array(Box<Opener>),
}

type Opener = dyn FnOnce(&ReadOptions) -> Result<Raster> + Send;

/// A table of costs that is in memory.
pub enum CostTable {
    /// Values, each with its cost.
    Rows(Vec<(Number, f64)>),
    /// The name and the contents of a CSV file.
    Bytes(String, Vec<u8>),
}

impl Inputs {
    /// Opens the map.
    pub(crate) fn open(self, options: &MapOptions) -> Result<Opened> {
        let raster = self.map.open(&options.for_reader()?)?;
        if options.file.volume && raster.planes.is_none() {
            let error = Error::input("it has one plane, so it is no volume").within(&raster.name);
            return Err(error.cure("leave out ").setting("volume"));
        }
        Ok(Opened { raster, cluster: self.cluster })
    }

    /// A map alone.
    pub fn of(map: Input) -> Self {
        Self { map, overlay: None, overlay_is_map: false, cost_table: None, cluster: None }
    }
}

impl Input {
    /// Opens it.
    pub fn open(self, options: &ReadOptions) -> Result<Raster> {
        match self {
            Self::Path(path) => skerries_io::internal::open(&path, options),
            Self::Stdin => skerries_io::internal::open_stdin(options),
            Self::Bytes { name, bytes, companions } => {
                skerries_io::internal::open_bytes(&name, bytes, &companions, options)
            }
            Self::Array(open) => open(options),
        }
    }
}
