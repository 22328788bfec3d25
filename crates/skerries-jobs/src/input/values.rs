//! A map's own values, for the answers that need more of it than land and water.

use std::ops::{Deref, Range};

use skerries::internal::methods::*;
use skerries::internal::{Block, Element, NodataTest, Number, NumberType, Numbers, Source, memory, parallel};
use skerries::{Cell, Result, Shape, ValueSet, with_type};

use crate::{Destination, MapInfo, RasterKind};

/// A source, read for its values.
pub(crate) struct Values(pub Box<dyn Source + Send>);

impl Deref for Values {
    type Target = dyn Source + Send;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl Values {
    /// A copy in memory, which no later change to the input can reach, with this `nodata` value.
    pub fn copy_of(source: &dyn Source, nodata: Option<Number>) -> Result<Self> {
        let shape = source.shape();
        memory::afford(
            "holding the map",
            0,
            shape.cells() as u64 * (source.number_type().size() as u64 + 1),
        )?;
        let Block { values, hidden } = source.read(0..shape.rows)?;
        Ok(Self(Box::new(InMemory {
            shape,
            nodata,
            values: values.into_owned(),
            hidden: hidden.map(Into::into),
        })))
    }

    /// Some `values` of this `shape`, with no nodata.
    pub fn of(shape: Shape, values: Numbers<'static>) -> Self {
        Self(Box::new(InMemory { shape, nodata: None, values, hidden: None }))
    }

    /// Calls `work` with each band's first row and its values.
    pub fn bands<R: Send>(&self, work: impl Fn(usize, &Block) -> Result<R> + Sync) -> Result<Vec<R>> {
        let height = parallel::band_rows(self.shape(), 1).next_multiple_of(self.block_rows().max(1));
        parallel::map("reading", parallel::ranges(self.shape().rows, height), |rows| {
            work(rows.start, &self.read(rows)?)
        })
    }

    /// The values of a block, `None` standing for nodata.
    pub fn cells<T: Element>(&self, block: &Block) -> impl Iterator<Item = Option<T>> {
        let (nodata, hidden) = (NodataTest::<T>::new(self.nodata()), block.hidden.as_deref());
        T::unwrap(&block.values).unwrap_or_default().iter().enumerate().map(move |(index, &value)| {
            (!nodata.matches(value) && hidden.is_none_or(|hidden| hidden[index] == 0)).then_some(value)
        })
    }

    /// The cells that hold one of `wanted`, in raster order.
    pub fn find(&self, wanted: &ValueSet) -> Result<Vec<Cell>> {
        let cols = self.shape().cols;
        let bands = with_type!(self.number_type(), T => {
            let spans = wanted.spans::<T>();
            let is_wanted = |value: T| spans.iter().any(|&(low, high)| low <= value && value <= high);
            self.bands(|top, block| {
                let found = self.cells(block).enumerate().filter(|&(_, value)| value.is_some_and(is_wanted));
                let mut cells = Vec::new();
                for (index, _) in found {
                    memory::push(&mut cells, Cell::new(top + index / cols, index % cols))?;
                }
                Ok(cells)
            })?
        });
        memory::concat(bands)
    }

    /// How the values are written out. Whole numbers under a mask become floats, since they have
    /// no other way to show nodata.
    pub fn raster_kind(&self) -> Result<RasterKind<'static>> {
        let (number_type, nan) = (self.number_type(), Some(Number::Float(f64::NAN)));
        let has_value = with_type!(number_type, T => self.nodata().and_then(T::from_number).is_some());
        Ok(if number_type.is_float() {
            RasterKind::Values(number_type, nan)
        } else if !has_value && self.read(0..self.shape().rows.min(1))?.hidden.is_some() {
            RasterKind::Values(NumberType::F64, nan)
        } else {
            RasterKind::Values(number_type, self.nodata().filter(|_| has_value))
        })
    }

    /// Writes the values, with 0 in the `emptied` cells, which are in raster order.
    pub fn write(&self, info: &MapInfo, destination: Destination, emptied: &[Cell]) -> Result<()> {
        with_type!(self.number_type(), T => {
            if self.raster_kind()?.number_type() != T::TYPE {
                let widened = |value: Option<T>| value.map_or(f64::NAN, |value| value.number().to_f64());
                return self.write_as(info, destination, emptied, widened);
            }
            let blank = <T as Element>::NAN.or(self.nodata().and_then(T::from_number));
            self.write_as(info, destination, emptied, |value: Option<T>| value.or(blank).unwrap_or_default())
        })
    }

    fn write_as<T: Element, U: Element>(
        &self,
        info: &MapInfo,
        destination: Destination,
        emptied: &[Cell],
        convert: impl Fn(Option<T>) -> U + Sync,
    ) -> Result<()> {
        destination.paint_by(info, self.block_rows(), |rows, out: &mut [U]| {
            let block = self.read(rows.clone())?;
            out.iter_mut().zip(self.cells(&block)).for_each(|(slot, value)| *slot = convert(value));
            for cell in in_rows(emptied, &rows) {
                out[(cell.row - rows.start) * self.shape().cols + cell.col] = U::default();
            }
            Ok(())
        })
    }
}

/// Those of `cells`, which are in raster order, that lie in `rows`.
fn in_rows<'a>(cells: &'a [Cell], rows: &Range<usize>) -> &'a [Cell] {
    let before = |row: usize| cells.partition_point(|cell| cell.row < row);
    &cells[before(rows.start)..before(rows.end)]
}

struct InMemory {
    shape: Shape,
    nodata: Option<Number>,
    values: Numbers<'static>,
    hidden: Option<Vec<u8>>,
}

impl Source for InMemory {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn number_type(&self) -> NumberType {
        self.values.number_type()
    }

    fn nodata(&self) -> Option<Number> {
        self.nodata
    }

    fn read(&self, rows: Range<usize>) -> Result<Block<'_>> {
        let cells = rows.start * self.shape.cols..rows.end * self.shape.cols;
        let hidden = self.hidden.as_ref().map(|hidden| hidden[cells.clone()].into());
        Ok(Block { values: self.values.slice(cells), hidden })
    }
}
