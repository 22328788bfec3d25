//! An answer's rasters: what their cells hold, and where they go.

use std::ops::Range;

use skerries::internal::{
    BLOCK_SIDE, Element, Mask, Number, NumberType, Numbers, Target, memory, parallel, report, stamp, threads,
};
use skerries::volume::Voxel;
use skerries::{Cell, GridView, Result, Shape};

use crate::MapInfo;

/// What a raster holds, and so how a format that can tag nodata should mark it.
#[derive(Clone, Copy, Debug)]
pub enum RasterKind<'a> {
    /// Island ids, where 0 is water or, under the mask, nodata.
    Ids(Option<&'a Mask>),
    /// Ids, where 0 is no answer.
    NearestIds,
    /// 1 or 0, where 0 under the mask is nodata.
    Marks(Option<&'a Mask>),
    /// Such as lengths, costs or currents, where NaN is nodata and infinity is out of reach.
    Floats,
    /// A map's own values, with its nodata value.
    Values(NumberType, Option<Number>),
}

impl RasterKind<'_> {
    /// The type of the cells.
    pub fn number_type(self) -> NumberType {
        match self {
            Self::Ids(_) | Self::NearestIds => NumberType::U32,
            Self::Marks(_) => NumberType::U8,
            Self::Floats => NumberType::F32,
            Self::Values(number_type, _) => number_type,
        }
    }

    /// The value that stands for nodata in the cells as they are produced.
    pub fn own_nodata(self) -> Option<Number> {
        if let Self::Values(_, nodata) = self { nodata } else { None }
    }
}

/// Where a raster goes, whatever its type.
pub enum Destination<'a> {
    /// Into aligned memory with room for each cell.
    Buffer(&'a mut [u8]),
    /// To a function, a block at a time, each with its top-left cell. A volume's are its planes, one below another.
    Blocks(&'a (dyn Fn(Cell, Shape, &Numbers) -> Result<()> + Sync)),
}

impl Destination<'_> {
    /// Calls `work` with the destination as the library takes it.
    pub(crate) fn typed<T: Element, R>(this: Option<Self>, work: impl FnOnce(Option<Target<T>>) -> R) -> R {
        match this {
            None => work(None),
            Some(Self::Buffer(bytes)) => {
                memory::holding(bytes.len(), || work(Some(Target::Buffer(bytemuck::cast_slice_mut(bytes)))))
            }
            Some(Self::Blocks(sink)) => work(Some(Target::Blocks(&|origin, block: GridView<T>| {
                sink(origin, block.shape(), &block.values().into())
            }))),
        }
    }

    /// Makes a raster from `paint`, which writes any band of rows of the planes, one below another.
    pub(crate) fn paint<T: Element>(
        self,
        info: &MapInfo,
        paint: impl Fn(Range<usize>, &mut [T]) -> Result<()> + Sync,
    ) -> Result<()> {
        self.paint_by(info, 1, paint)
    }

    /// Makes a raster of some `values`, which are in raster order.
    pub(crate) fn copy<T: Element>(self, info: &MapInfo, values: &[T]) -> Result<()> {
        self.paint(info, |rows, own| {
            own.copy_from_slice(&values[rows.start * info.shape.cols..rows.end * info.shape.cols]);
            Ok(())
        })
    }

    /// Makes a raster that has 1 in the cells of some `lines`, and 0 elsewhere.
    pub(crate) fn mark(
        self,
        info: &MapInfo,
        lines: &mut dyn ExactSizeIterator<Item = Vec<Voxel>>,
    ) -> Result<()> {
        let (shape, count) = (info.shape, lines.len());
        let mut planes = (0..info.extent().planes).map(|_| Mask::empty(shape)).collect::<Result<Vec<_>>>()?;
        for (index, line) in lines.enumerate() {
            line.into_iter().for_each(|at| planes[at.plane].set(at.cell(), true));
            if index % 64 == 0 {
                report("drawing", index as f64 / count as f64)?;
            }
        }
        self.paint(info, |rows, marks: &mut [u8]| {
            marks.fill(0);
            for (row, marks) in rows.zip(marks.chunks_mut(shape.cols.max(1))) {
                stamp(Some(planes[row / shape.rows].row(row % shape.rows)), marks, 1);
            }
            Ok(())
        })
    }

    /// As [`paint`](Self::paint), where a volume's rows are best painted so many `at_once`.
    pub(crate) fn paint_by<T: Element>(
        self,
        info: &MapInfo,
        at_once: usize,
        paint: impl Fn(Range<usize>, &mut [T]) -> Result<()> + Sync,
    ) -> Result<()> {
        let shape = info.extent().stacked();
        let sink = match self {
            Self::Buffer(bytes) => return parallel::paint(shape, bytemuck::cast_slice_mut(bytes), paint),
            Self::Blocks(sink) => sink,
        };
        let block = if info.planes.is_some() { info.shape.rows.max(1) } else { BLOCK_SIDE };
        let band = if info.planes.is_some() { at_once.next_multiple_of(block) } else { block };
        let bytes = memory::bytes_of::<T>(shape.rows.min(band * threads()) * shape.cols);
        memory::foresee("blocks", || bytes);
        memory::afford("the job", 0, bytes)?;
        let write = |values: &mut Vec<T>, rows: Range<usize>| {
            values.resize(rows.len() * shape.cols, T::default());
            paint(rows.clone(), values)?;
            parallel::ranges(rows.len(), block).try_for_each(|own| {
                let values = &values[own.start * shape.cols..own.end * shape.cols];
                sink(Cell::new(rows.start + own.start, 0), Shape::new(own.len(), shape.cols), &values.into())
            })
        };
        parallel::map_with("writing", parallel::ranges(shape.rows, band), Vec::new, write).map(drop)
    }
}
