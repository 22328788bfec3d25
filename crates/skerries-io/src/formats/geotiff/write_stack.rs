//! A volume as ImageJ opens it: a page of one deflated strip for each plane, with no tiles and no predictor.

use std::io::{self, Write};
use std::sync::Mutex;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use skerries::internal::Numbers;
use skerries::{Cell, Shape};
use tiff_reader::TagValue;
use tiff_reader::constants::{TAG_ROWS_PER_STRIP, TAG_STRIP_BYTE_COUNTS, TAG_STRIP_OFFSETS};

use super::directory::{self, HEADER_LEN, Tags};
use super::geotags;
use super::imagej::DESCRIPTION;
use super::write::image_tags;
use crate::output::sink::Sink;
use crate::output::writer::{Encoder, RasterSpec, bytes_of, lock};

pub(crate) struct StackWriter<'a> {
    file: &'a Sink,
    tags: Tags,
    /// The file's length, and the offset and length of each plane.
    extents: Mutex<(u64, Vec<[u64; 2]>)>,
}

impl<'a> StackWriter<'a> {
    pub fn new(mut file: &'a Sink, spec: &RasterSpec) -> io::Result<Self> {
        file.write_all(&[0; HEADER_LEN])?;
        let rows = (TAG_ROWS_PER_STRIP, TagValue::Long(vec![spec.shape.rows as u32]));
        let tags = [geotags::write(spec), image_tags(spec), vec![rows]].concat();
        Ok(Self {
            file,
            tags,
            extents: Mutex::new((HEADER_LEN as u64, vec![[0; 2]; spec.planes.unwrap_or(1)])),
        })
    }
}

impl Encoder for StackWriter<'_> {
    fn write(&self, origin: Cell, shape: Shape, values: &Numbers) -> io::Result<()> {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(2));
        encoder.write_all(bytes_of(values))?;
        let strip = encoder.finish()?;
        let (len, extents) = &mut *lock(&self.extents);
        { self.file }.write_all(&strip)?;
        extents[origin.row / shape.rows] = [*len, strip.len() as u64];
        *len += strip.len() as u64;
        Ok(())
    }

    fn finish(&self) -> io::Result<()> {
        let (len, extents) = &*lock(&self.extents);
        directory::finish(self.file, *len, extents.len(), |variant, page| {
            let strip = [TAG_STRIP_OFFSETS, TAG_STRIP_BYTE_COUNTS].into_iter().zip(extents[page]);
            let shared = self.tags.iter().filter(|tag| page == 0 || tag.0 != DESCRIPTION).cloned();
            shared.chain(strip.map(|(tag, value)| (tag, variant.list([value].into_iter())))).collect()
        })
    }
}
