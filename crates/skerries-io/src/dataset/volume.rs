//! An opened file of three axes.

use std::path::Path;

use skerries::internal::methods::*;
use skerries::volume::{Costs, Extent, Volume, Voxel};
use skerries::{Error, LandRule, Result, Value};

use super::{Dataset, OpenOptions, SaveOptions};
use crate::formats::planes::Volumes;

/// An opened TIFF stack, NIfTI file or NPY file of three axes, with the size of its cells.
///
/// ```no_run
/// use skerries::LandRule;
/// use skerries::volume::{Islands, Neighbours};
/// use skerries_io::VolumeDataset;
///
/// let rock = VolumeDataset::open("examples/rock.tif")?;
/// let pores = Islands::find(&rock.volume(&LandRule::new())?, Neighbours::Six)?;
/// rock.save("pores.nii.gz", &pores.labels()?)?;
/// # Ok::<(), skerries::Error>(())
/// ```
#[derive(Debug)]
#[doc(alias = "NIfTI", alias = "stack")]
pub struct VolumeDataset(Dataset);

impl VolumeDataset {
    /// Opens a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, &OpenOptions::new())
    }

    /// Opens a file with `options`.
    pub fn open_with(path: impl AsRef<Path>, options: &OpenOptions) -> Result<Self> {
        let mut options = options.clone();
        options.read.volumes = if options.is_volume { Volumes::Declared } else { Volumes::Read };
        let dataset = Dataset::open_with(path, &options)?;
        let is_flat = || Error::input("this is a 2-D map").cure("open it as a `Dataset`");
        dataset.named(dataset.raster.planes.ok_or_else(is_flat)).map(|_| Self(dataset))
    }

    /// Its size.
    pub fn extent(&self) -> Extent {
        self.0.raster.extent()
    }

    /// The unit of the [`volume`](Self::volume)'s lengths, such as `um`, `map unit` or `cell`.
    pub fn unit(&self) -> Result<&'static str> {
        self.0.unit()
    }

    /// Sorts the cells into land and water as they are read, and gives them their size.
    pub fn volume(&self, rule: &LandRule) -> Result<Volume> {
        let (scale, source) = (self.0.named(self.0.scale.clone())?, &*self.0.raster.source);
        let ((width, height), depth) = (scale.geometry.cell_size(), scale.depth.unwrap_or(1.0));
        let volume = Volume::read_at(Voxel::default(), self.extent(), source, &self.0.with_nodata(rule));
        self.0.named(volume.and_then(|volume| volume.with_cell_size(width, height, depth)))
    }

    /// The values in raster order, as [`Dataset::grid`] gives them.
    pub fn values<T: Value>(&self, nodata: T) -> Result<Vec<T>> {
        self.0.values(nodata)
    }

    /// The values as each cell's cost for a unit of length. Nodata, NaN and infinity block.
    pub fn costs(&self) -> Result<Costs> {
        self.0.named(Costs::read(self.extent(), &*self.0.raster.source, None))
    }

    /// Saves a value for each cell, with this cell size and affine. The ending picks the format: `.tif`,
    /// `.nii`, `.nii.gz` or `.npy`. Files are replaced as by [`Dataset::save`].
    pub fn save<T: Value>(&self, path: impl AsRef<Path>, values: &[T]) -> Result<()> {
        if values.len() != self.extent().cells() {
            return Err(self.0.misfit(path.as_ref(), format_args!("there are {} values", values.len())));
        }
        self.0.write(path.as_ref(), values, &SaveOptions::new())
    }
}
