//! Appends each tile as it is finished, and the directory that finds them at the end.

use std::io::{self, Write};
use std::sync::Mutex;

use skerries::internal::{BLOCK_SIDE, NumberType, Numbers, parallel};
use skerries::{Cell, Shape};
use tiff_reader::TagValue;
use tiff_reader::constants::*;

use super::compress::Compressor;
use super::directory::{self, HEADER_LEN, Tags};
use super::geotags;
use crate::output::sink::Sink;
use crate::output::writer::{Encoder, RasterSpec, TILE, bytes_of, lock, tiles};

pub(crate) struct Writer<'a> {
    tags: Tags,
    tiles_across: usize,
    /// Compressors that no thread is using. Making one costs more than compressing a plain tile.
    idle: Mutex<Vec<Compressor>>,
    output: Mutex<Output<'a>>,
}

struct Output<'a> {
    file: &'a Sink,
    len: u64,
    /// The offset and length of each tile.
    extents: Vec<(u64, u64)>,
}

impl<'a> Writer<'a> {
    pub fn new(mut file: &'a Sink, spec: &RasterSpec) -> io::Result<Self> {
        file.write_all(&[0; HEADER_LEN])?;
        let tiles = tiles(spec.shape, TILE);
        let output =
            Mutex::new(Output { file, len: HEADER_LEN as u64, extents: vec![(0, 0); tiles.cells()] });
        Ok(Self { tags: tags(spec), tiles_across: tiles.cols, idle: Mutex::default(), output })
    }
}

impl Encoder for Writer<'_> {
    fn write(&self, origin: Cell, shape: Shape, values: &Numbers) -> io::Result<()> {
        let (bytes, size) = (bytes_of(values), values.number_type().size());
        let idle = lock(&self.idle).pop();
        let mut compressor = idle.unwrap_or_else(|| Compressor::new(values.number_type()));
        for rows in parallel::ranges(shape.rows, BLOCK_SIDE) {
            for cols in parallel::ranges(shape.cols, BLOCK_SIDE) {
                let line = |row| &bytes[(row * shape.cols + cols.start) * size..][..cols.len() * size];
                let tile = compressor.compress(rows.clone().map(line))?;
                let (down, across) =
                    ((origin.row + rows.start) / BLOCK_SIDE, (origin.col + cols.start) / BLOCK_SIDE);
                // Equal tiles could share their bytes in the file, but editing one in place would then change all.
                let Output { file, len, extents } = &mut *lock(&self.output);
                file.write_all(tile)?;
                extents[down * self.tiles_across + across] = (*len, tile.len() as u64);
                *len += tile.len() as u64;
            }
        }
        lock(&self.idle).push(compressor);
        Ok(())
    }

    fn finish(&self) -> io::Result<()> {
        let Output { file, len, ref extents } = *lock(&self.output);
        directory::finish(file, len, 1, |variant, _| {
            let offsets = (TAG_TILE_OFFSETS, variant.list(extents.iter().map(|extent| extent.0)));
            let lens = (TAG_TILE_BYTE_COUNTS, variant.list(extents.iter().map(|extent| extent.1)));
            self.tags.iter().cloned().chain([offsets, lens]).collect()
        })
    }
}

/// All tags but those that locate the tiles.
fn tags(spec: &RasterSpec) -> Tags {
    // Only floats go through a predictor before they are compressed.
    let predictor = if spec.number_type.is_float() { 3 } else { 1 };
    let own = [
        (TAG_PREDICTOR, predictor),
        (TAG_TILE_WIDTH, BLOCK_SIDE as u16),
        (TAG_TILE_LENGTH, BLOCK_SIDE as u16),
    ];
    [
        geotags::write(spec),
        image_tags(spec),
        own.map(|(tag, value)| (tag, TagValue::Short(vec![value]))).into(),
    ]
    .concat()
}

/// The tags that describe a page of deflated values.
pub(super) fn image_tags(spec: &RasterSpec) -> Tags {
    const DEFLATE: u16 = 8;
    const BLACK_IS_ZERO: u16 = 1;
    let sample_format = match spec.number_type {
        NumberType::U8 | NumberType::U16 | NumberType::U32 | NumberType::U64 => 1,
        NumberType::I8 | NumberType::I16 | NumberType::I32 | NumberType::I64 => 2,
        NumberType::F32 | NumberType::F64 => 3,
    };
    let sides = [(TAG_IMAGE_WIDTH, spec.shape.cols), (TAG_IMAGE_LENGTH, spec.shape.rows)];
    let shorts = [
        (TAG_BITS_PER_SAMPLE, 8 * spec.number_type.size() as u16),
        (TAG_COMPRESSION, DEFLATE),
        (TAG_PHOTOMETRIC_INTERPRETATION, BLACK_IS_ZERO),
        (TAG_SAMPLES_PER_PIXEL, 1),
        (TAG_PLANAR_CONFIGURATION, 1),
        (TAG_SAMPLE_FORMAT, sample_format),
    ];
    let sides = sides.map(|(tag, side)| (tag, TagValue::Long(vec![side as u32])));
    sides.into_iter().chain(shorts.map(|(tag, value)| (tag, TagValue::Short(vec![value])))).collect()
}

#[cfg(test)]
mod tests {
    use std::io::Seek;

    use super::*;
    use crate::file::open;
    use crate::georef::Georef;
    use crate::raster::ReadOptions;

    #[test]
    fn a_file_that_outgrows_four_gigabytes_becomes_bigtiff() {
        let (shape, values) = (Shape::new(2, 3), Numbers::from(vec![1u16, 2, 3, 4, 5, 6]));
        let spec = RasterSpec {
            shape,
            planes: None,
            is_stack: false,
            number_type: NumberType::U16,
            nodata: None,
            georef: &Georef::default(),
        };
        for (start, version) in [(HEADER_LEN as u64, 42u16), (u64::from(u32::MAX) - 99, 43)] {
            // The gap stands for earlier tiles, and takes no room on disk.
            let file = tempfile::NamedTempFile::new().unwrap();
            let sink = Sink::File(file.reopen().unwrap());
            let writer = Writer::new(&sink, &spec).unwrap();
            lock(&writer.output).len = (&sink).seek(io::SeekFrom::Start(start)).unwrap();
            writer.write(Cell::new(0, 0), shape, &values).unwrap();
            writer.finish().unwrap();

            let header = crate::input::Input::open(file.path()).unwrap().read(2, 2).unwrap();
            assert_eq!(header, version.to_ne_bytes());
            let raster = open(file.path(), &ReadOptions::default()).unwrap();
            assert_eq!(raster.source.read(0..2).unwrap().values, values);
        }
    }
}
