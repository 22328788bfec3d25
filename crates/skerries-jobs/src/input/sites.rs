//! A layer's features as places on the map.

use std::path::Path;

use skerries::internal::{memory, parallel};
use skerries::volume::Voxel;
use skerries::{Cell, Error, Result};
use skerries_io::internal::{FeatureSet, Texts};

use crate::request::FileOptions;
use crate::{Inputs, MapInfo};

/// A layer that has been read for its places.
pub(crate) struct Sites {
    pub layer: FeatureSet,
    pub names: Texts,
}

/// Where one feature is.
pub(crate) enum Footprint {
    Point(Voxel),
    Region(Vec<Cell>),
}

impl Sites {
    pub fn read(inputs: &mut Inputs, path: &Path, file: &FileOptions, info: &mut MapInfo) -> Result<Self> {
        let layer = inputs.layer(path, file)?;
        info.note_layer(&layer);
        if info.planes.is_some() && layer.planes.is_empty() {
            let error = Error::input(format!("{} is a volume, and these places have no planes", info.name));
            return Err(error.cure("list them in a CSV file by plane, row and col").within(&layer.name));
        }
        Ok(Self { names: layer.names()?, layer })
    }

    /// What `take` makes of each feature's footprint.
    pub fn map<T: Send>(
        &self,
        info: &MapInfo,
        take: impl Fn(Footprint) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let (layer, placed) = (&self.layer, self.layer.on(&info.grid())?);
        let one = |index: usize| {
            let footprint = match (placed.point(index)?, info.planes) {
                (None, _) => Footprint::Region(placed.cells(index)?),
                (Some(cell), None) => Footprint::Point(cell.into()),
                (Some(cell), Some(planes)) if layer.planes[index] < planes => {
                    Footprint::Point(Voxel::new(layer.planes[index], cell.row, cell.col))
                }
                (Some(_), Some(planes)) => {
                    let error =
                        Error::input(format!("there is no plane {} among {planes}", layer.planes[index]));
                    return Err(layer.blame(index, error.cure("planes count from 0")));
                }
            };
            take(footprint).map_err(|error| layer.blame(index, error))
        };
        memory::concat(parallel::map("placing", parallel::ranges(layer.count(), 1 << 12), |share| {
            share.map(one).collect()
        })?)
    }
}
