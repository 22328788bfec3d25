//! The same questions about 3-D maps.
//!
//! A [`Volume`] is a stack of [`Map`]s, so what is land follows the same [`LandRule`], and each plane is
//! worked by the same kernels. Rasters are in raster order, which is NumPy's C order. Results such as a
//! [`Route`](crate::Route) are those of a map, with a [`Voxel`] for each cell.
//!
//! ```
//! use skerries::volume::{Distance, Extent, Islands, Neighbours, Volume};
//!
//! let volume = Volume::new(Extent::new(2, 2, 3), &[
//!     1, 0, 0,
//!     0, 0, 0,
//!
//!     0, 0, 1,
//!     0, 1, 0,
//! ])?;
//! assert_eq!(Islands::find(&volume, Neighbours::Six)?.count(), 3);
//! assert_eq!(Islands::find(&volume, Neighbours::TwentySix)?.count(), 1);
//! assert_eq!(Distance::new(&volume.with_cell_size(1.0, 1.0, 5.0)?).values()?[..3], [0.0, 1.0, 2.0]);
//! # Ok::<(), skerries::Error>(())
//! ```

mod bridges;
pub(crate) mod distance;
mod extent;
pub(crate) mod fortran;
pub(crate) mod islands;
mod read;
mod ruler;
pub(crate) mod travel;

use std::sync::Arc;

pub use self::bridges::{Bridge, Bridges};
pub use self::distance::Distance;
pub use self::extent::{Extent, Neighbours, Voxel};
pub use self::islands::{Island, Islands, Measures};
pub(crate) use self::read::Values;
pub use self::travel::{Corridors, Costs, Place, Router, Travel, TravelField, Trip};
use crate::engine::{memory, parallel};
use crate::grid::{Rows, TOLERANCE};
use crate::{Error, Geometry, Joining, LandRule, Map, Result, RowSource, Value, Wrap};

/// A 3-D grid sorted into land, water and nodata, at about one bit a cell. Clones share their bits.
#[derive(Clone, Debug)]
pub struct Volume {
    extent: Extent,
    planes: Arc<[Map]>,
    joining: Joining,
    wrap: Wrap,
    /// A cell's depth, height and width: its side along each axis of a voxel.
    pub(crate) sides: [f64; 3],
}

impl Volume {
    /// Reads `values`, in raster order, by the default rule: see [`LandRule::new`].
    pub fn new<T: Value>(extent: Extent, values: &[T]) -> Result<Self> {
        Self::with_rule(extent, values, &LandRule::new())
    }

    /// Reads them by `rule`.
    pub fn with_rule<T: Value>(extent: Extent, values: &[T], rule: &LandRule) -> Result<Self> {
        extent.checked()?.check_len(values.len())?;
        Self::read(extent, &Values(extent.stacked(), values), rule)
    }

    /// Reads a `source` that has the planes [one below another](Extent::stacked), holding only some planes
    /// of its values on each thread.
    pub fn from_rows(extent: Extent, source: &(impl RowSource + ?Sized), rule: &LandRule) -> Result<Self> {
        Self::read(extent, &Rows(source, source.shape()), rule)
    }

    /// Gives the cells a size, and so a unit to every length and volume. Sides that agree to nine digits
    /// are taken as equal.
    pub fn with_cell_size(self, width: f64, height: f64, depth: f64) -> Result<Self> {
        if Geometry::plane(width, height).and(Geometry::plane(width, depth)).is_err() {
            let cause = format!("a cell cannot be {width:?} by {height:?} by {depth:?}");
            return Err(Error::input(cause).cure("its sides must be positive, from 1e-30 to 1e30"));
        }
        let snapped =
            |side: f64, to: f64| if (side - to).abs() <= TOLERANCE * side.max(to) { to } else { side };
        let height = snapped(height, width);
        Ok(Self { sides: [snapped(snapped(depth, height), width), height, width], ..self })
    }

    /// The same volume, with borders that meet.
    pub fn with_wrap(self, wrap: Wrap) -> Self {
        Self { wrap: if self.extent.cells() == 0 { Wrap::NONE } else { wrap }, ..self }
    }

    /// The axes along which it meets itself.
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// For planes, rows and columns, after how many it meets itself, if it does.
    pub(crate) fn periods(&self) -> [Option<usize>; 3] {
        self.wrap.periods(self.extent.lens())
    }

    /// Its size.
    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// A cell's width, height and depth.
    pub fn cell_size(&self) -> (f64, f64, f64) {
        (self.sides[2], self.sides[1], self.sides[0])
    }

    /// Which neighbouring land joins.
    pub fn joining(&self) -> Joining {
        self.joining
    }

    /// Its planes, as maps of cells of side 1 that do not wrap.
    pub fn planes(&self) -> &[Map] {
        &self.planes
    }

    /// Whether `voxel` is in the volume and is land.
    #[inline]
    pub fn is_land(&self, voxel: Voxel) -> bool {
        self.planes.get(voxel.plane).is_some_and(|plane| plane.is_land(voxel.cell()))
    }

    /// Whether `voxel` is in the volume and is neither land nor water.
    pub fn is_nodata(&self, voxel: Voxel) -> bool {
        self.planes.get(voxel.plane).is_some_and(|plane| plane.is_nodata(voxel.cell()))
    }

    /// How many cells are land.
    pub fn land_cells(&self) -> u64 {
        self.planes.iter().map(Map::land_cells).sum()
    }

    /// The volume whose land is this one's water.
    pub fn water(&self) -> Result<Self> {
        Ok(self.with_planes(parallel::map("finding the water", self.planes.iter(), Map::water)?))
    }

    /// The cells of land, in raster order.
    pub(crate) fn land(&self) -> impl Iterator<Item = Voxel> + Clone {
        let planes = self.planes.iter().enumerate();
        planes.flat_map(|(plane, map)| {
            map.land().cells().map(move |cell| Voxel::new(plane, cell.row, cell.col))
        })
    }

    /// Some `planes` of one shape and one joining, of which there must be one at least.
    pub(crate) fn of_planes(planes: Vec<Map>, sides: [f64; 3]) -> Self {
        let (crate::Shape { rows, cols }, joining) = (planes[0].shape(), planes[0].joining());
        Self {
            extent: Extent::new(planes.len(), rows, cols),
            planes: planes.into(),
            joining,
            sides,
            wrap: Wrap::NONE,
        }
    }

    /// The same grid with other land.
    pub(crate) fn with_planes(&self, planes: Vec<Map>) -> Self {
        Self { joining: planes.first().map_or(self.joining, Map::joining), planes: planes.into(), ..*self }
    }

    /// A whole raster, which `fill` writes, for a job that has `held` so many bytes already.
    pub(crate) fn raster<T: bytemuck::Zeroable>(
        &self,
        held: u64,
        fill: impl FnOnce(&mut [T]) -> Result<()>,
    ) -> Result<Vec<T>> {
        memory::afford("the raster", held, memory::bytes_of::<T>(self.extent.cells()))?;
        let mut values = memory::zeroed(self.extent.cells())?;
        fill(&mut values).map(|()| values)
    }

    /// About how much memory it holds.
    pub(crate) fn bytes(&self) -> u64 {
        self.planes.iter().map(Map::bytes).sum()
    }
}

/// How many planes are worth handing to a thread at once.
fn slab_planes(extent: Extent) -> usize {
    parallel::band_rows(crate::Shape::new(extent.planes, extent.plane().cells()), 1)
}
