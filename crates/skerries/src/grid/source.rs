//! How rasters enter and leave the library: in blocks, so that none need be held whole.

use std::borrow::Cow;
use std::ops::Range;

use super::{Element, Number, NumberType, Numbers};
use crate::engine::memory;
use crate::{Cell, GridView, Result, Shape, Value, with_type};

/// Takes the blocks of a raster with their top-left cells, in any order and from any thread.
pub type BlockSink<'a, T> = &'a (dyn Fn(Cell, GridView<'_, T>) -> Result<()> + Sync);

/// Whole rows of a raster, or of a window on it.
#[derive(Debug)]
pub struct Block<'a> {
    /// The values, in raster order.
    pub values: Numbers<'a>,
    /// One byte a cell, non-zero where a mask says that the cell is nodata.
    pub hidden: Option<Cow<'a, [u8]>>,
}

impl Block<'_> {
    /// So many `cells` of zeros, none of them hidden.
    pub fn zeroed(number_type: NumberType, cells: usize) -> Result<Self> {
        Ok(Self { values: with_type!(number_type, T => memory::zeroed::<T>(cells)?.into()), hidden: None })
    }

    /// Copies some `cells` of an `other` block of its type, to its own from `start` on.
    pub fn copy_from(&mut self, start: usize, other: &Block, cells: Range<usize>) {
        let (size, len) = (self.values.number_type().size(), self.values.len());
        self.values.bytes_mut()[start * size..][..cells.len() * size]
            .copy_from_slice(&other.values.bytes()[cells.start * size..cells.end * size]);
        if let Some(hidden) = &other.hidden {
            let own = self.hidden.get_or_insert_with(|| vec![0; len].into()).to_mut();
            own[start..][..cells.len()].copy_from_slice(&hidden[cells]);
        }
    }
}

/// A raster that several threads can read at once, a block of rows at a time.
pub trait Source: Sync {
    /// The raster's size.
    fn shape(&self) -> Shape;

    /// The type of every block's values.
    fn number_type(&self) -> NumberType;

    /// The value that marks nodata, if the raster names one.
    fn nodata(&self) -> Option<Number> {
        None
    }

    /// Reads are cheapest when they start and end at multiples of this many rows.
    fn block_rows(&self) -> usize {
        1
    }

    /// Reads any range of rows.
    fn read(&self, rows: Range<usize>) -> Result<Block<'_>>;

    /// Reads some `cols` of them. A raster in tiles can leave the other tiles alone.
    fn read_window(&self, rows: Range<usize>, cols: Range<usize>) -> Result<Block<'_>> {
        let (block, width) = (self.read(rows.clone())?, self.shape().cols);
        if cols.len() == width {
            return Ok(block);
        }
        let mut window = Block::zeroed(self.number_type(), rows.len() * cols.len())?;
        for row in 0..rows.len() {
            window.copy_from(row * cols.len(), &block, row * width + cols.start..row * width + cols.end);
        }
        Ok(window)
    }
}

impl<T: Value> Source for GridView<'_, T> {
    fn shape(&self) -> Shape {
        GridView::shape(self)
    }

    fn number_type(&self) -> NumberType {
        T::TYPE
    }

    fn read(&self, rows: Range<usize>) -> Result<Block<'_>> {
        let cols = self.shape().cols;
        Ok(Block { values: self.values()[rows.start * cols..rows.end * cols].into(), hidden: None })
    }
}

/// A raster of your own that is read a block of rows at a time, so that it need never be held whole.
///
/// ```
/// use std::ops::Range;
/// use skerries::{LandRule, Map, Result, RowSource, Shape};
///
/// /// Land in every other row.
/// struct Stripes;
///
/// impl RowSource for Stripes {
///     type Value = u8;
///
///     fn shape(&self) -> Shape {
///         Shape::new(2000, 500)
///     }
///
///     fn read_rows(&self, rows: Range<usize>, values: &mut [u8]) -> Result<()> {
///         rows.zip(values.chunks_mut(500)).for_each(|(row, values)| values.fill((row % 2) as u8));
///         Ok(())
///     }
/// }
///
/// assert_eq!(Map::from_rows(&Stripes, &LandRule::new())?.land_cells(), 500_000);
/// # Ok::<(), skerries::Error>(())
/// ```
#[doc(alias("stream"))]
pub trait RowSource: Sync {
    /// The type of its cells.
    type Value: Value;

    /// The raster's size.
    fn shape(&self) -> Shape;

    /// Writes the cells of `rows` in raster order, over the zeros in `values`. Blocks are asked for in
    /// any order, and from several threads at once. An error ends the job.
    fn read_rows(&self, rows: Range<usize>, values: &mut [Self::Value]) -> Result<()>;

    /// Blocks start at multiples of this many rows, such as the height of a file's tiles.
    fn block_rows(&self) -> usize {
        1
    }
}

/// A [`RowSource`] with its shape, as a [`Source`].
pub(crate) struct Rows<'a, S: ?Sized>(pub &'a S, pub Shape);

impl<S: RowSource + ?Sized> Source for Rows<'_, S> {
    fn shape(&self) -> Shape {
        self.1
    }

    fn number_type(&self) -> NumberType {
        S::Value::TYPE
    }

    fn block_rows(&self) -> usize {
        self.0.block_rows().min(self.1.rows)
    }

    fn read(&self, rows: Range<usize>) -> Result<Block<'_>> {
        let mut values = memory::zeroed(rows.len() * self.1.cols)?;
        self.0.read_rows(rows, &mut values)?;
        Ok(Block { values: values.into(), hidden: None })
    }
}
