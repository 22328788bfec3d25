//! Reads rows of an array by their position in the file.

use std::ops::Range;

use skerries::internal::{Block, Element, NumberType, Source};
use skerries::{Result, Shape, with_type};

use super::header::{Header, Stored};
use crate::Raster;
use crate::input::{Input, buffer};

/// In Fortran order each column costs a read, so ask for enough rows to make it worth one.
const ROWS_BY_COLUMN: usize = 1024;

/// Columns that are turned into rows together, so that each row gets a cache line at a time.
const COLUMNS_AT_ONCE: usize = 64;

pub(crate) fn open(input: Input) -> Result<Raster> {
    let header = Header::read(&input)?;
    input.require(header.start, header.shape.cells() as u64 * header.stored.size() as u64)?;
    Ok(Raster::plain("NPY", Array { input, header }))
}

struct Array {
    input: Input,
    header: Header,
}

impl Array {
    fn rows<T: Element>(&self, rows: Range<usize>) -> Result<Vec<T>> {
        let cols = self.header.shape.cols;
        let mut values = buffer(rows.len() * cols)?;
        if !self.header.by_column {
            self.fill(rows.start, cols, 0, &mut values)?;
        } else if !rows.is_empty() {
            self.transpose(rows, &mut values)?;
        }
        if self.header.swapped {
            values.iter_mut().for_each(|value| bytemuck::bytes_of_mut(value).reverse());
        }
        Ok(values)
    }

    fn transpose<T: Element>(&self, rows: Range<usize>, values: &mut [T]) -> Result<()> {
        let shape = self.header.shape;
        let mut columns: Vec<T> = buffer(rows.len() * COLUMNS_AT_ONCE.min(shape.cols))?;
        for left in (0..shape.cols).step_by(COLUMNS_AT_ONCE) {
            for (col, column) in (left..shape.cols).zip(columns.chunks_mut(rows.len())) {
                self.fill(col, shape.rows, rows.start, column)?;
            }
            for (index, row) in values.chunks_mut(shape.cols).enumerate() {
                let across = columns[index..].iter().step_by(rows.len());
                row[left..].iter_mut().zip(across).for_each(|(cell, &value)| *cell = value);
            }
        }
        Ok(())
    }

    /// Reads `values`, starting `skip` values into a `line` of the file, which has `len` in each.
    fn fill<T: Element>(&self, line: usize, len: usize, skip: usize, values: &mut [T]) -> Result<()> {
        let index = line as u64 * len as u64 + skip as u64;
        self.input
            .read_into(self.header.start + index * size_of::<T>() as u64, bytemuck::cast_slice_mut(values))
    }
}

impl Source for Array {
    fn shape(&self) -> Shape {
        self.header.shape
    }

    fn number_type(&self) -> NumberType {
        match self.header.stored {
            Stored::Plain(number_type) => number_type,
            Stored::Bool => NumberType::U8,
            Stored::Half => NumberType::F32,
        }
    }

    fn block_rows(&self) -> usize {
        if self.header.by_column { ROWS_BY_COLUMN } else { 1 }
    }

    fn read(&self, rows: Range<usize>) -> Result<Block<'_>> {
        let values = match self.header.stored {
            Stored::Plain(number_type) => with_type!(number_type, T => self.rows::<T>(rows)?.into()),
            Stored::Bool => {
                self.rows::<u8>(rows)?.into_iter().map(|byte| byte.min(1)).collect::<Vec<_>>().into()
            }
            Stored::Half => self.rows(rows)?.into_iter().map(widen_half).collect::<Vec<_>>().into(),
        };
        Ok(Block { values, hidden: None })
    }
}

/// The value of a 16-bit float: a sign, 5 bits of exponent and 10 of fraction.
fn widen_half(bits: u16) -> f32 {
    let (exponent, fraction) = (u32::from(bits >> 10 & 31), bits & 1023);
    let size = match exponent {
        0 => f32::from(fraction) / (1 << 24) as f32,
        31 if fraction == 0 => f32::INFINITY,
        31 => f32::NAN,
        _ => f32::from_bits((exponent + 127 - 15) << 23 | u32::from(fraction) << 13),
    };
    if bits >> 15 == 0 { size } else { -size }
}
