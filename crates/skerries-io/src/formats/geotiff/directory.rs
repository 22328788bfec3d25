//! Encodes the header and the directories of tags, as classic TIFF or as BigTIFF.

use std::io::{self, Seek, Write};

use tiff_reader::{ByteOrder, TagValue};

use crate::output::sink::Sink;

pub(super) type Tags = Vec<(u16, TagValue)>;

/// Files are written in this machine's byte order, so that values need no swapping.
pub(super) const ORDER: ByteOrder =
    if cfg!(target_endian = "little") { ByteOrder::LittleEndian } else { ByteOrder::BigEndian };

/// Room for either header, so that the choice can wait until the file's size is known.
pub(super) const HEADER_LEN: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variant {
    Classic,
    Big,
}

impl Variant {
    /// The start of a file whose directory is at `offset`.
    fn header(self, offset: u64) -> Vec<u8> {
        let version: &[u16] = if self == Self::Big { &[43, 8, 0] } else { &[42] };
        [&ORDER.magic(), bytemuck::cast_slice(version), &self.word(offset)].concat()
    }

    /// A list of offsets or lengths.
    pub fn list(self, values: impl Iterator<Item = u64>) -> TagValue {
        match self {
            Self::Classic => TagValue::Long(values.map(|value| value as u32).collect()),
            Self::Big => TagValue::Long8(values.collect()),
        }
    }

    /// The directory that will stand at `offset`, followed by the values that do not fit in it.
    fn directory(self, offset: u64, mut tags: Tags, is_last: bool) -> Vec<u8> {
        tags.sort_by_key(|&(code, _)| code);
        let word = self.word(0).len();
        let mut entries = match self {
            Self::Classic => (tags.len() as u16).to_ne_bytes().to_vec(),
            Self::Big => self.word(tags.len() as u64),
        };
        let spill_offset = offset + (entries.len() + tags.len() * (4 + 2 * word) + word) as u64;
        let mut spill = Vec::new();
        for (code, value) in tags {
            entries.extend(code.to_ne_bytes());
            entries.extend(value.tag_type().to_code().to_ne_bytes());
            entries.extend(self.word(value.count()));
            let mut bytes = value.encode(ORDER);
            bytes.resize(bytes.len().max(word).next_multiple_of(2), 0);
            if bytes.len() == word {
                entries.extend(bytes);
            } else {
                entries.extend(self.word(spill_offset + spill.len() as u64));
                spill.extend(bytes);
            }
        }
        let next = if is_last { 0 } else { spill_offset + spill.len() as u64 };
        [entries, self.word(next), spill].concat()
    }

    fn word(self, value: u64) -> Vec<u8> {
        match self {
            Self::Classic => (value as u32).to_ne_bytes().into(),
            Self::Big => value.to_ne_bytes().into(),
        }
    }
}

/// Ends a `file` of `len` bytes with a directory for each of its `pages`, as classic TIFF if that will do.
pub(super) fn finish(
    mut file: &Sink,
    len: u64,
    pages: usize,
    tags: impl Fn(Variant, usize) -> Tags,
) -> io::Result<()> {
    let offset = len.next_multiple_of(2);
    let encode = |variant: Variant| {
        (0..pages).fold(Vec::new(), |mut bytes, page| {
            bytes.extend(variant.directory(
                offset + bytes.len() as u64,
                tags(variant, page),
                page + 1 == pages,
            ));
            bytes
        })
    };
    let (variant, bytes) = match encode(Variant::Classic) {
        bytes if offset + bytes.len() as u64 <= u64::from(u32::MAX) => (Variant::Classic, bytes),
        _ => (Variant::Big, encode(Variant::Big)),
    };
    file.seek(io::SeekFrom::Start(offset))?;
    file.write_all(&bytes)?;
    file.rewind()?;
    file.write_all(&variant.header(offset))
}
