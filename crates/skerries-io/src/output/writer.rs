//! Writing a raster from blocks that arrive in any order.

use std::io;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use skerries::internal::{BLOCK_SIDE, Number, NumberType, Numbers, memory};
use skerries::{Cell, Error, Result, Shape, with_numbers};

use crate::formats::RasterFormat;
use crate::georef::Georef;
use crate::message::cannot_write;
use crate::output::pending::Pending;

/// What is known of a raster before its values are.
#[derive(Clone, Copy, Debug)]
pub struct RasterSpec<'a> {
    /// Its size, or that of each plane.
    pub shape: Shape,
    /// How many planes it has, if it is a volume. They are written one below another, and each whole.
    pub planes: Option<usize>,
    /// Whether the planes are separate maps, which some formats can say.
    pub is_stack: bool,
    /// The type of every block's values.
    pub number_type: NumberType,
    /// Tagged where the format can. The caller has already put it in the values.
    pub nodata: Option<Number>,
    /// Kept where the format can.
    pub georef: &'a Georef,
}

impl RasterSpec<'_> {
    pub(crate) fn stacked(&self) -> Shape {
        Shape::new(self.shape.rows * self.planes.unwrap_or(1), self.shape.cols)
    }
}

/// What a format does with blocks. They have been checked: aligned, of the right type, each cell once.
pub(crate) trait Encoder: Sync {
    fn write(&self, origin: Cell, shape: Shape, values: &Numbers) -> io::Result<()>;

    fn finish(&self) -> io::Result<()> {
        Ok(())
    }
}

/// Takes the blocks of a raster from any thread, and writes each as soon as the format allows.
pub struct RasterWriter<'a> {
    name: &'a str,
    shape: Shape,
    number_type: NumberType,
    encoder: Box<dyn Encoder + 'a>,
    /// The least block.
    tile: Shape,
    /// For each tile, whether it has been written.
    written: Mutex<Vec<bool>>,
}

impl<'a> RasterWriter<'a> {
    /// Starts a raster in `file`, which must be empty.
    pub fn new(file: &'a mut Pending, format: RasterFormat, spec: &RasterSpec) -> Result<Self> {
        let Pending { name, sink: file, .. } = &*file;
        spec.shape
            .checked()
            .and(format.check(spec.shape, spec.planes))
            .map_err(|error| error.within(name))?;
        let (shape, plane) = (spec.stacked(), Shape::new(spec.shape.rows.max(1), spec.shape.cols.max(1)));
        let tile = if spec.planes.is_some() { plane } else { TILE };
        let encoder = format.encoder(file, spec).map_err(|error| cannot_write(error).within(name))?;
        let written = Mutex::new(memory::zeroed(tiles(shape, tile).cells())?);
        Ok(Self { name, shape, tile, number_type: spec.number_type, encoder, written })
    }

    /// Writes the block whose top-left cell is `origin`. Along both sides of a map it must start at a
    /// multiple of `BLOCK_SIDE`, and end at one or at the border.
    pub fn write(&self, origin: Cell, shape: Shape, values: &Numbers) -> Result<()> {
        let misfit = |fault| Error::input(format!("the {shape} block at {origin} {fault}")).within(self.name);
        if values.number_type() != self.number_type || values.len() != shape.cells() {
            return Err(misfit(format!("needs one {} for each cell", self.number_type.name())));
        }
        if values.is_empty() {
            return Ok(());
        }
        let rows = span(origin.row, shape.rows, self.shape.rows, self.tile.rows);
        let Some((rows, cols)) = rows.zip(span(origin.col, shape.cols, self.shape.cols, self.tile.cols))
        else {
            return Err(misfit(format!("does not line up with the tiles of a {} map", self.shape)));
        };
        let across = tiles(self.shape, self.tile).cols;
        let covered = rows.flat_map(|row| cols.clone().map(move |col| row * across + col));
        let mut written = lock(&self.written);
        if covered.clone().any(|tile| std::mem::replace(&mut written[tile], true)) {
            return Err(misfit("overlaps an earlier one".into()));
        }
        drop(written);
        self.encoder.write(origin, shape, values).map_err(|error| {
            covered.for_each(|tile| lock(&self.written)[tile] = false);
            cannot_write(error).within(self.name)
        })
    }

    /// Completes the file. Fails if a block is missing.
    pub fn finish(self) -> Result<()> {
        if let Some(tile) = lock(&self.written).iter().position(|&written| !written) {
            let across = tiles(self.shape, self.tile).cols;
            let cell = Cell::new(tile / across * self.tile.rows, tile % across * self.tile.cols);
            return Err(Error::input(format!("the block at {cell} was never written")).within(self.name));
        }
        self.encoder.finish().map_err(|error| cannot_write(error).within(self.name))
    }
}

/// The least block of a map.
pub(crate) const TILE: Shape = Shape::new(BLOCK_SIDE, BLOCK_SIDE);

/// How many of a `tile` cover `shape`, down and across.
pub(crate) fn tiles(shape: Shape, tile: Shape) -> Shape {
    Shape::new(shape.rows.div_ceil(tile.rows), shape.cols.div_ceil(tile.cols))
}

/// The tiles of `size` that `len` cells from `start` cover along a `side`, if they cover them whole.
fn span(start: usize, len: usize, side: usize, size: usize) -> Option<Range<usize>> {
    let end = start.checked_add(len).filter(|&end| end <= side)?;
    let aligned = start.is_multiple_of(size) && (end.is_multiple_of(size) || end == side);
    aligned.then(|| start / size..end.div_ceil(size))
}

/// The values as they lie in memory.
pub(crate) fn bytes_of<'a>(values: &'a Numbers) -> &'a [u8] {
    with_numbers!(values, values => bytemuck::cast_slice(values))
}

/// A panic on another thread is reported there, and need not be repeated here.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
