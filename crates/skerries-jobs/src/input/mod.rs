//! What a question is asked of, and how that becomes a map of land and water with its place and unit.
//!
//! The [`files`] are opened, [`placement`] brings them to one grid, and [`land`] reads the map.

pub(crate) mod cleaning;
pub(crate) mod costs;
mod doubts;
mod files;
pub(crate) mod land;
pub(crate) mod map_info;
pub(crate) mod measured;
pub(crate) mod overlay;
mod placement;
pub(crate) mod sites;
pub(crate) mod slopes;
mod stack;
pub(crate) mod values;

use skerries_io::internal::{Names, Raster};

pub(crate) use self::files::Contents;
pub use self::files::{Input, Inputs};
use crate::chunks::Cluster;

/// A map or a volume on its final grid, whose cells have not been read yet.
pub(crate) struct Opened {
    pub raster: Raster,
    /// Those of its islands, if it is a layer.
    pub names: Option<Names>,
    pub cluster: Option<Box<dyn Cluster>>,
}

impl Opened {
    /// Refuses a volume, of which a `question` cannot be asked.
    pub fn require_map(&self, question: &str) -> skerries::Result<()> {
        let error = || {
            skerries::Error::input(format!("{question} is for 2-D maps, and this is a volume"))
                .within(&self.raster.name)
        };
        self.raster.planes.map_or(Ok(()), |_| Err(error().cure("choose one plane with ").setting("plane")))
    }

    pub fn is_volume(&self) -> bool {
        self.raster.planes.is_some()
    }
}
