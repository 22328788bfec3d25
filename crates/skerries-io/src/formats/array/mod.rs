//! Values that lie end to end in a file, as in NPY and NIfTI.

mod write;

use std::ops::Range;

use half::f16;
use skerries::internal::{Block, Element, NumberType, fortran, parallel};
use skerries::volume::Extent;
use skerries::{Result, with_type};

pub(super) use self::write::Writer;
use crate::input::{Input, buffer};
use crate::profile::Profile;
use crate::raster::Raster;

/// In Fortran order each column costs a read, so ask for enough rows of a map to make it worth one...
const ROWS_BY_COLUMN: usize = 1024;
/// ...and each slab of a volume costs a read of the whole file, so there are no more than this.
const SLABS_BY_COLUMN: usize = 16;
/// The most columns, and about the most cells, that are turned into rows together.
const AT_ONCE: (usize, usize) = (64, 1 << 22);

/// How a value is stored.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stored {
    Plain(NumberType),
    Bool,
    Half,
}

/// How an array lies in its file.
pub(super) struct Layout {
    pub stored: Stored,
    /// Whether the byte order is not this machine's.
    pub swapped: bool,
    /// Whether the first axis changes fastest.
    pub by_column: bool,
    pub extent: Extent,
    /// Where the values start.
    pub start: u64,
}

impl Layout {
    /// The type in which values are read, and the bytes in which each is stored.
    fn value(&self) -> (NumberType, usize) {
        match self.stored {
            Stored::Plain(number_type) => (number_type, number_type.size()),
            Stored::Bool => (NumberType::U8, 1),
            Stored::Half => (NumberType::F32, 2),
        }
    }

    /// Where the values end.
    pub fn end(&self) -> u64 {
        let Extent { planes, rows, cols, .. } = self.extent;
        let bytes = [planes, rows, cols]
            .iter()
            .fold(self.value().1 as u64, |all, &len| all.saturating_mul(len as u64));
        bytes.saturating_add(self.start)
    }

    /// One `plane` of the array in `input`, or else all as a volume.
    pub fn open(self, format: &'static str, input: Input, plane: Option<usize>) -> Result<Raster> {
        let (extent, number_type) = (self.extent, self.value().0);
        let shape = if plane.is_some() { extent.plane().checked()? } else { extent.checked()?.stacked() };
        input.require(0, self.end())?;
        let block_rows = match (self.by_column, plane) {
            (false, _) => 1,
            (true, Some(_)) => ROWS_BY_COLUMN,
            (true, None) => extent.planes.div_ceil(SLABS_BY_COLUMN) * extent.rows,
        };
        let array = Array { input, top: plane.unwrap_or(0) * extent.rows, layout: self };
        let source = Profile { block_rows, ..Profile::new(shape, number_type) }.source(array, Array::read);
        Ok(Raster { planes: plane.is_none().then_some(extent.planes), ..Raster::plain(format, source) })
    }
}

struct Array {
    input: Input,
    layout: Layout,
    /// The first row that is wanted, with the planes one below another.
    top: usize,
}

impl Array {
    fn read(&self, rows: Range<usize>) -> Result<Block<'_>> {
        let rows = self.top + rows.start..self.top + rows.end;
        let values = match self.layout.stored {
            Stored::Plain(number_type) => with_type!(number_type, T => self.rows::<T>(rows)?.into()),
            Stored::Bool => Vec::from_iter(self.rows::<u8>(rows)?.into_iter().map(|byte| byte.min(1))).into(),
            Stored::Half => {
                Vec::from_iter(self.rows(rows)?.into_iter().map(|bits| f16::from_bits(bits).to_f32())).into()
            }
        };
        Ok(Block { values, hidden: None })
    }

    fn rows<T: Element>(&self, rows: Range<usize>) -> Result<Vec<T>> {
        let Extent { rows: height, cols, .. } = self.layout.extent;
        let mut values;
        if !self.layout.by_column || rows.is_empty() {
            values = buffer(rows.len() * cols)?;
            self.fill(rows.start as u64 * cols as u64, &mut values)?;
        } else {
            let (planes, top) = (rows.start / height..rows.end.div_ceil(height), rows.start % height);
            let own = if planes.len() == 1 { top..top + rows.len() } else { 0..height };
            values = self.transposed(planes, own.clone())?;
            values.drain(..(top - own.start) * cols);
            values.truncate(rows.len() * cols);
        }
        if self.layout.swapped {
            values.iter_mut().for_each(|value| bytemuck::bytes_of_mut(value).reverse());
        }
        Ok(values)
    }

    /// Some `rows` of some `planes`, of an array in Fortran order.
    fn transposed<T: Element>(&self, planes: Range<usize>, rows: Range<usize>) -> Result<Vec<T>> {
        let whole = self.layout.extent;
        let (band, len) = (Extent::new(whole.planes, rows.len(), whole.cols), whole.planes * rows.len());
        let at_once = (AT_ONCE.1 / len).clamp(1, AT_ONCE.0).min(whole.cols);
        let (mut values, mut columns) =
            (buffer(planes.len() * band.plane().cells())?, buffer(at_once * len)?);
        for cols in parallel::ranges(whole.cols, at_once) {
            for (col, column) in cols.clone().zip(columns.chunks_mut(len)) {
                self.fill(
                    (col as u64 * whole.rows as u64 + rows.start as u64) * whole.planes as u64,
                    column,
                )?;
            }
            fortran::copy_planes(
                band,
                planes.clone(),
                (&columns[..cols.len() * len], cols.start),
                &mut values,
            );
        }
        Ok(values)
    }

    /// Reads `values`, from the one at `index` in the file.
    fn fill<T: Element>(&self, index: u64, values: &mut [T]) -> Result<()> {
        self.input
            .read_into(self.layout.start + index * size_of::<T>() as u64, bytemuck::cast_slice_mut(values))
    }
}
