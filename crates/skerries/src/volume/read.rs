//! From slabs of values to a stack of maps.

use std::borrow::Cow;
use std::ops::Range;

use super::{Extent, Volume, Voxel, slab_planes};
use crate::engine::{memory, parallel};
use crate::grid::{Block, Mask, Number, NumberType, Source};
use crate::{Cell, Error, LandRule, Map, Result, Shape, Value, Wrap};

/// What the map of a plane holds, beside its bits and a count for each row.
const BYTES_A_PLANE: u64 = 512;

impl Volume {
    /// Streams `source`, which has the planes one below another, into bits.
    pub(crate) fn read(extent: Extent, source: &dyn Source, rule: &LandRule) -> Result<Self> {
        Self::read_at(Voxel::default(), extent, source, rule)
    }

    /// The same for a box of a larger volume, whose cells errors then name.
    pub(crate) fn read_at(
        origin: Voxel,
        extent: Extent,
        source: &dyn Source,
        rule: &LandRule,
    ) -> Result<Self> {
        let Extent { planes, rows, .. } = extent.checked()?;
        let bytes =
            planes as u64 * (Mask::bytes(extent.plane()) + memory::bytes_of::<usize>(rows) + BYTES_A_PLANE);
        memory::foresee("the volume", || bytes);
        memory::afford("reading the volume", 0, bytes)?;
        let planes = each_plane(origin, extent, source, |plane| Map::read(plane, rule))?.into();
        Ok(Self { extent, planes, joining: rule.joining, sides: [1.0; 3], wrap: Wrap::NONE })
    }
}

/// What `read` makes of each plane of a `source` that has them one below another.
pub(super) fn each_plane<T: Send>(
    origin: Voxel,
    extent: Extent,
    source: &dyn Source,
    read: impl Fn(&dyn Source) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    if source.shape() != extent.stacked() {
        let (own, wanted) = (source.shape(), extent.stacked());
        return Err(Error::input(format!("a {extent} volume needs a source of {wanted} cells, not {own}")));
    }
    let rows = extent.rows;
    let slab = slab_planes(extent).next_multiple_of(source.block_rows().div_ceil(rows.max(1)).max(1));
    let slabs = parallel::map("reading", parallel::ranges(extent.planes, slab), |planes| {
        let block = source.read(planes.start * rows..planes.end * rows)?;
        let read = |(index, plane)| {
            let name = |Cell { row, col }| {
                format!("cell {}", Voxel::new(origin.plane + plane, origin.row + row, origin.col + col))
            };
            read(&Plane { source, block: &block, shape: extent.plane(), top: index * rows })
                .map_err(|error| error.naming_cell(name))
        };
        planes.enumerate().map(read).collect::<Result<Vec<_>>>()
    })?;
    Ok(slabs.into_iter().flatten().collect())
}

/// The rows from `top` of a `block` that has been read from the `source`.
struct Plane<'a> {
    source: &'a dyn Source,
    block: &'a Block<'a>,
    shape: Shape,
    top: usize,
}

impl Source for Plane<'_> {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn number_type(&self) -> NumberType {
        self.source.number_type()
    }

    fn nodata(&self) -> Option<Number> {
        self.source.nodata()
    }

    fn read(&self, rows: Range<usize>) -> Result<Block<'_>> {
        let cells = (self.top + rows.start) * self.shape.cols..(self.top + rows.end) * self.shape.cols;
        let hidden = self.block.hidden.as_ref().map(|hidden| Cow::Borrowed(&hidden[cells.clone()]));
        Ok(Block { values: self.block.values.slice(cells), hidden })
    }
}

/// Planes one below another, which may be more rows than a grid can have.
pub(crate) struct Values<'a, T>(pub Shape, pub &'a [T]);

impl<T: Value> Source for Values<'_, T> {
    fn shape(&self) -> Shape {
        self.0
    }

    fn number_type(&self) -> NumberType {
        T::TYPE
    }

    fn read(&self, rows: Range<usize>) -> Result<Block<'_>> {
        Ok(Block { values: self.1[rows.start * self.0.cols..rows.end * self.0.cols].into(), hidden: None })
    }
}
