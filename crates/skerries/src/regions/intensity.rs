//! Zonal statistics: the values of a second raster, over each island.

use super::{Run, Sums, gather};
use crate::grid::{Block, Element, Source};
use crate::islands::stack::Stack;
use crate::map::NodataTest;
use crate::volume::{self, Values};
use crate::{Error, GridView, Islands, Result, Value, with_type};

/// The values that a raster has on one island, its nodata left out. Each cell counts once, whatever its area.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[doc(alias("zonal statistics"))]
pub struct Intensity {
    cells: u64,
    sum: f64,
    min: f64,
    max: f64,
}

impl Intensity {
    /// How many cells have a value.
    pub fn cells(&self) -> u64 {
        self.cells
    }

    /// The sum of their values.
    pub fn sum(&self) -> f64 {
        self.sum
    }

    /// Their mean, or NaN if there are none.
    pub fn mean(&self) -> f64 {
        self.sum / self.cells as f64
    }

    /// The least, or NaN.
    pub fn min(&self) -> f64 {
        if self.cells == 0 { f64::NAN } else { self.min }
    }

    /// The greatest, or NaN.
    pub fn max(&self) -> f64 {
        if self.cells == 0 { f64::NAN } else { self.max }
    }

    #[inline(always)]
    fn of(value: f64) -> Self {
        Self { cells: 1, sum: value, min: value, max: value }
    }
}

impl Sums for Intensity {
    const NONE: Self = Self { cells: 0, sum: 0.0, min: f64::INFINITY, max: f64::NEG_INFINITY };

    #[inline(always)]
    fn add(&mut self, other: Self) {
        self.cells += other.cells;
        self.sum += other.sum;
        // No value is NaN, which `f64::min` takes time to allow for.
        self.min = if other.min < self.min { other.min } else { self.min };
        self.max = if other.max > self.max { other.max } else { self.max };
    }
}

impl Islands {
    /// What `values`, on the map's grid, has on each island, in the order of their ids. NaN is nodata.
    ///
    /// ```
    /// use skerries::{Connectivity, Grid, Islands, Map};
    ///
    /// let islands = Islands::find(&Map::new(&Grid::from([[1, 1, 0, 1]]))?, Connectivity::Four)?;
    /// let heights = islands.intensities(&Grid::from([[2.0, 5.0, 9.0, 7.0]]))?;
    /// assert_eq!((heights[0].mean(), heights[1].max()), (3.5, 7.0));
    /// # Ok::<(), skerries::Error>(())
    /// ```
    pub fn intensities<'a, T: Value>(&self, values: impl Into<GridView<'a, T>>) -> Result<Vec<Intensity>> {
        self.read_intensities(&values.into())
    }

    pub(crate) fn read_intensities(&self, source: &dyn Source) -> Result<Vec<Intensity>> {
        intensities(self.stack(), source)
    }
}

impl volume::Islands {
    /// As [a map's](Islands::intensities), with `values` in raster order.
    pub fn intensities<T: Value>(&self, values: &[T]) -> Result<Vec<Intensity>> {
        self.volume().extent().check_len(values.len())?;
        self.read_intensities(&Values(self.stack().shape(), values))
    }

    pub(crate) fn read_intensities(&self, source: &dyn Source) -> Result<Vec<Intensity>> {
        intensities(self.stack(), source)
    }
}

fn intensities(stack: Stack, source: &dyn Source) -> Result<Vec<Intensity>> {
    let (own, wanted) = (source.shape(), stack.shape());
    if own != wanted {
        return Err(Error::input(format!("the values are {own} cells, and the map is {wanted}")));
    }
    with_type!(source.number_type(), T => of_type::<T>(stack, source))
}

fn of_type<T: Element>(stack: Stack, source: &dyn Source) -> Result<Vec<Intensity>> {
    let nodata = NodataTest::<T>::new(source.nodata());
    gather(
        stack,
        source.block_rows(),
        |rows| source.read(rows),
        |block: &Block, Run { cells, .. }| {
            let values = &T::unwrap(&block.values).expect("a source keeps to its number type")[cells.clone()];
            let (hidden, mut sums) = (block.hidden.as_ref().map(|hidden| &hidden[cells]), Intensity::NONE);
            for (index, &value) in values.iter().enumerate() {
                if !nodata.matches(value) && hidden.is_none_or(|hidden| hidden[index] == 0) {
                    sums.add(Intensity::of(value.number().to_f64()));
                }
            }
            sums
        },
    )
}
