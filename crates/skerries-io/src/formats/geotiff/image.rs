//! One image of a TIFF: where its strips or tiles are, and how they make up rows.

use std::ops::Range;

use half::f16;
use skerries::internal::{Element, Number, NumberType, Numbers, memory};
use skerries::{Error, Result, Shape, with_type};
use tiff_reader::{RasterLayout, TiffError};

use super::container::Container;
use super::decode::{Codec, Decoder};
use super::stack::Page;
use crate::input::buffer;

pub(super) struct Image {
    /// Which of the file's directories describes it.
    pub directory: usize,
    pub shape: Shape,
    pub number_type: NumberType,
    pub layout: RasterLayout,
    pub codec: Codec,
    /// The size of a tile, or of a strip that is not the last.
    pub block: Shape,
    /// The offset and length of each block: row by row, then band by band if they are stored apart.
    pub extents: Vec<(u64, u64)>,
}

/// The part of one strip or tile that is wanted.
pub(super) struct Piece {
    pub index: usize,
    pub band: usize,
    /// Which rows and columns of the image.
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Image {
    pub fn new(file: &Container, Page { directory, skipped }: Page) -> Result<Self> {
        const IMAGE_DEPTH: u16 = 32997;
        let depth = file.tiff.ifds()[directory].tag(IMAGE_DEPTH).and_then(|tag| tag.value.as_u32());
        if let Some(depth @ 2..) = depth {
            return Err(Error::input(format!("one page holds {depth} planes, which cannot be read"))
                .cure("save them as a page each, as tifffile does without volumetric=True"));
        }
        let mut image = Self::describe(file, directory).map_err(|error| file.explain(error))?;
        image.shape.checked()?;
        let cell_bytes = (image.bands() * image.layout.bytes_per_sample) as u64;
        let shift = (image.shape.cells() as u64).saturating_mul(cell_bytes).saturating_mul(skipped as u64);
        image.extents.iter_mut().for_each(|extent| extent.0 = extent.0.saturating_add(shift));
        if shift > 0 && image.codec != Codec::Raw {
            return Err(file.explain(TiffError::Other("its slices have no directories".into())));
        }
        // A strip that is left out costs the file nothing, so it must not claim more than would fit.
        let is_sparse = image.extents.iter().copied().any(is_absent);
        let rows = if is_sparse { image.block.rows } else { image.block_rows() };
        memory::afford("a block of this file", 0, (image.row_bytes() as u64).saturating_mul(rows as u64))?;
        // Find a file that was cut short now, and not after most of the work.
        let mut stored = image.extents.iter().filter(|extent| !is_absent(**extent));
        stored.try_for_each(|&(offset, len)| file.input.require(offset, len))?;
        Ok(image)
    }

    fn describe(file: &Container, directory: usize) -> std::result::Result<Self, TiffError> {
        let invalid = |fault: &str| TiffError::Other(fault.into());
        let ifd = file.tiff.ifd(directory)?;
        let mut layout = ifd.raster_layout()?;
        // As in libtiff, raw and PackBits blocks have no predictor, whatever a leftover tag says.
        if matches!(ifd.compression(), 1 | 32773) {
            layout.predictor = 1;
        }
        let shape = Shape::new(layout.height, layout.width);
        let (rows, cols, offsets, lens) = match ifd.tile_height().zip(ifd.tile_width()) {
            Some((rows, cols)) => (rows, cols, ifd.tile_offsets(), ifd.tile_byte_counts()),
            None => (
                ifd.rows_per_strip().min(ifd.height()),
                ifd.width(),
                ifd.strip_offsets(),
                ifd.strip_byte_counts(),
            ),
        };
        if rows == 0 || cols == 0 {
            return Err(invalid("its blocks have no size"));
        }
        let mut image = Self {
            directory,
            shape,
            number_type: number_type(&layout)?,
            layout,
            codec: Codec::of(ifd, &layout)?,
            block: Shape::new(rows as usize, cols as usize),
            extents: offsets.into_iter().flatten().zip(lens.into_iter().flatten()).collect(),
        };
        if image.extents.len() < image.blocks().cells().saturating_mul(image.bands() / image.interleaved()) {
            return Err(invalid("it lists too few blocks for its size"));
        }
        // A block that is left out has no offset either. As in libtiff, a lone one runs as far as it needs.
        if image.extents.iter().all(|&(offset, len)| offset > 0 && len == 0) {
            match (&mut image.extents[..], image.codec) {
                ([(offset, len)], codec) if codec != Codec::Library && *offset < file.input.len() => {
                    *len = file.input.len() - *offset;
                }
                _ => return Err(invalid("its blocks have a byte count of 0")),
            }
        }
        Ok(image)
    }

    /// Whether the cells are floats of 16 bits, which are read as float32.
    pub fn is_half(&self) -> bool {
        self.number_type.size() != self.layout.bytes_per_sample
    }

    pub fn bands(&self) -> usize {
        self.layout.samples_per_pixel
    }

    /// How many bands share a block.
    pub fn interleaved(&self) -> usize {
        if self.layout.planar_configuration == 1 { self.bands() } else { 1 }
    }

    /// Bytes in a decoded row of a block.
    pub fn row_bytes(&self) -> usize {
        self.block.cols.saturating_mul(self.interleaved() * self.layout.bytes_per_sample)
    }

    /// How many rows have to be decoded together.
    pub fn block_rows(&self) -> usize {
        let in_strips = self.block.cols == self.shape.cols;
        if self.codec == Codec::Raw && in_strips { 1 } else { self.block.rows }
    }

    fn blocks(&self) -> Shape {
        Shape::new(self.shape.rows.div_ceil(self.block.rows), self.shape.cols.div_ceil(self.block.cols))
    }

    /// Some rows and columns of one band. Blocks that the file leaves out are `nodata`, or else zero.
    pub fn read(
        &self,
        file: &Container,
        band: usize,
        window: [Range<usize>; 2],
        nodata: Option<Number>,
    ) -> Result<Numbers<'static>> {
        if self.is_half() {
            let absent = nodata.map(|nodata| f16::from_f64(nodata.to_f64()).to_bits());
            let bits = self.assemble(file, band, window, absent)?;
            return Ok(Vec::from_iter(bits.into_iter().map(|bits| f16::from_bits(bits).to_f32())).into());
        }
        with_type!(self.number_type, T => {
            let absent = nodata.map(|nodata| T::from_number(nodata).unwrap_or(nodata.to_f64() as T));
            self.assemble::<T>(file, band, window, absent).map(Numbers::from)
        })
    }

    fn assemble<T: Element>(
        &self,
        file: &Container,
        band: usize,
        [rows, cols]: [Range<usize>; 2],
        absent: Option<T>,
    ) -> Result<Vec<T>> {
        let mut values = buffer(rows.len() * cols.len())?;
        let (mut decoder, mut whole) = (Decoder::new(file, self), Vec::new());
        for piece in self.pieces(band, rows.clone()) {
            let shown = piece.cols.start.max(cols.start)..piece.cols.end.min(cols.end);
            if shown.is_empty() {
                continue;
            }
            let lines =
                values.chunks_mut(cols.len()).skip(piece.rows.start - rows.start).take(piece.rows.len());
            let lines = lines.map(|line| &mut line[shown.start - cols.start..][..shown.len()]);
            if is_absent(self.extents[piece.index]) {
                if let Some(absent) = absent {
                    lines.for_each(|line| line.fill(absent));
                }
                continue;
            }
            let samples = decoder.decode(&piece)?;
            for (row, line) in lines.enumerate() {
                if shown == piece.cols {
                    samples.copy_row(row, line);
                } else {
                    whole.resize(piece.cols.len(), T::default());
                    samples.copy_row(row, &mut whole);
                    line.copy_from_slice(&whole[shown.start - piece.cols.start..][..shown.len()]);
                }
            }
        }
        Ok(values)
    }

    fn pieces(&self, band: usize, rows: Range<usize>) -> impl Iterator<Item = Piece> {
        let (block, blocks, width) = (self.block, self.blocks(), self.shape.cols);
        let first = band / self.interleaved() * blocks.cells();
        (rows.start / block.rows..rows.end.div_ceil(block.rows)).flat_map(move |down| {
            let rows = rows.start.max(down * block.rows)..rows.end.min((down + 1) * block.rows);
            (0..if rows.is_empty() { 0 } else { blocks.cols }).map(move |across| Piece {
                index: first + down * blocks.cols + across,
                band,
                rows: rows.clone(),
                cols: across * block.cols..width.min((across + 1) * block.cols),
            })
        })
    }
}

/// A sparse file leaves out the blocks that hold only nodata.
fn is_absent((offset, len): (u64, u64)) -> bool {
    offset == 0 || len == 0
}

fn number_type(layout: &RasterLayout) -> std::result::Result<NumberType, TiffError> {
    Ok(match (layout.sample_format, layout.bits_per_sample) {
        (1, 1..=8) => NumberType::U8,
        (1, 9..=16) => NumberType::U16,
        (1, 32) => NumberType::U32,
        (1, 64) => NumberType::U64,
        (2, 8) => NumberType::I8,
        (2, 16) => NumberType::I16,
        (2, 32) => NumberType::I32,
        (2, 64) => NumberType::I64,
        (3, 16 | 32) => NumberType::F32,
        (3, 64) => NumberType::F64,
        (_, bits) => return Err(TiffError::UnsupportedBitsPerSample(bits)),
    })
}
