//! NumPy's `.npy` files: a line of Python that describes an array, then its bytes.

mod header;

use std::io;

use skerries::internal::NumberType;
use skerries::{Error, Result};

use self::header::MAGIC;
use crate::formats::array::{Stored, Writer};
use crate::formats::{Head, planes};
use crate::input::Input;
use crate::metadata::Metadata;
use crate::origin::Origin;
use crate::output::sink::Sink;
use crate::output::writer::RasterSpec;
use crate::raster::{Raster, ReadOptions};

pub(crate) fn starts(head: &Head) -> bool {
    head.bytes.starts_with(MAGIC)
}

pub(crate) fn open(_: Origin, input: Input, options: &ReadOptions) -> Result<Raster> {
    let layout = header::read(&input, options.volumes == planes::Volumes::Apart)?;
    if input.read(layout.end(), MAGIC.len() as u64).is_ok_and(|next| next == MAGIC) {
        return Err(
            Error::input("the file has several arrays, one after the other").cure("save each by itself")
        );
    }
    let plane =
        planes::plane_of_array(options, layout.extent, layout.stored == Stored::Plain(NumberType::U8))?;
    let metadata = Metadata { is_half: layout.stored == Stored::Half, ..Metadata::default() };
    metadata.apply(layout.open("NPY", input, plane)?, options)
}

/// Starts an array of this `spec`.
pub(super) fn writer<'a>(sink: &'a Sink, spec: &RasterSpec) -> io::Result<Writer<'a>> {
    Writer::new(sink, &header::encode(spec), spec.shape.cols)
}
