//! Gzip (RFC 1952) round a volume.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::sync::Mutex;

use flate2::read::MultiGzDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};
use skerries::internal::{Numbers, memory, report};
use skerries::{Cell, Error, Result, Shape};
use tempfile::SpooledData;

use crate::input::Input;
use crate::message::{COPY_AGAIN, cannot_write, cut_short};
use crate::origin::Origin;
use crate::output::sink::Sink;
use crate::output::writer::{Encoder, bytes_of, lock};

/// Deflate, with no name, time or system.
const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255];
/// Deflate shrinks nothing by more than this.
const GREATEST_RATIO: u64 = 1032;
/// More than this is unpacked to a temporary file.
const MOST_IN_MEMORY: u64 = 16 << 20;

pub(super) fn starts(bytes: &[u8]) -> bool {
    bytes.starts_with(&HEADER[..2])
}

/// Up to `len` of the first bytes of a file whose `head` may be packed.
pub(super) fn start_of(head: &[u8], len: usize) -> Vec<u8> {
    match starts(head) {
        true => io::BufReader::new(MultiGzDecoder::new(head))
            .bytes()
            .map_while(io::Result::ok)
            .take(len)
            .collect(),
        false => head[..len.min(head.len())].to_vec(),
    }
}

/// The first `len` bytes that are packed in `input`, where threads can read them in any order.
pub(super) fn unpack(origin: Origin, input: &Input, len: u64) -> Result<Input> {
    if len / GREATEST_RATIO > input.len() {
        let cause =
            format!("its header claims {len} bytes, more than a packed file of {} can hold", input.len());
        return Err(Error::input(cause).cure(COPY_AGAIN));
    }
    let in_memory = if origin.companions.is_some() { len } else { len.min(MOST_IN_MEMORY) };
    memory::afford("unpacking it", 0, 2 * in_memory)?;
    let (mut packed, mut piece) = (MultiGzDecoder::new(input.stream()), vec![0; 1 << 18]);
    let (mut spool, mut done) = (tempfile::spooled_tempfile(in_memory as usize), 0);
    // Only its end shows whether a packed file is sound.
    loop {
        let count = packed.read(&mut piece).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => cut_short(),
            _ => Error::input(format!("the packed file is damaged ({error})")).cure(COPY_AGAIN),
        })?;
        if count == 0 {
            break;
        }
        let wanted = &piece[..len.saturating_sub(done).min(count as u64) as usize];
        spool
            .write_all(wanted)
            .map_err(|error| cannot_write(error).within("the folder for temporary files"))?;
        done += wanted.len() as u64;
        report("unpacking", done as f64 / len as f64)?;
    }
    Ok(match spool.into_inner() {
        SpooledData::InMemory(bytes) => Input::Memory(bytes.into_inner()),
        SpooledData::OnDisk(file) => Input::File { file, len: done },
    })
}

/// Packs each plane on the thread that has it, as pigz does, and appends them in order as one stream.
pub(super) struct Writer<'a>(Mutex<Output<'a>>);

struct Output<'a> {
    file: &'a Sink,
    checksum: Crc,
    /// The row, of the planes one below another, that is to be written next.
    row: usize,
    /// By its first row: where each plane that came early ends, its checksum and its bytes.
    waiting: BTreeMap<usize, (usize, Crc, Vec<u8>)>,
}

impl<'a> Writer<'a> {
    pub fn new(mut file: &'a Sink, header: &[u8]) -> io::Result<Self> {
        let (checksum, packed) = pack(header)?;
        file.write_all(&[&HEADER[..], &packed].concat())?;
        Ok(Self(Mutex::new(Output { file, checksum, row: 0, waiting: BTreeMap::new() })))
    }
}

/// Deflate blocks that end at a whole byte, and that others may follow.
fn pack(bytes: &[u8]) -> io::Result<(Crc, Vec<u8>)> {
    let (mut checksum, mut encoder) = (Crc::new(), DeflateEncoder::new(Vec::new(), Compression::new(2)));
    checksum.update(bytes);
    encoder.write_all(bytes)?;
    Ok((checksum, encoder.flush_finish()?))
}

impl Encoder for Writer<'_> {
    fn write(&self, origin: Cell, shape: Shape, values: &Numbers) -> io::Result<()> {
        let (own, packed) = pack(bytes_of(values))?;
        let Output { file, checksum, row, waiting } = &mut *lock(&self.0);
        waiting.insert(origin.row, (origin.row + shape.rows, own, packed));
        while let Some((end, own, packed)) = waiting.remove(row) {
            file.write_all(&packed)?;
            checksum.combine(&own);
            *row = end;
        }
        Ok(())
    }

    fn finish(&self) -> io::Result<()> {
        const EMPTY_LAST_BLOCK: [u8; 2] = [3, 0];
        let Output { file, checksum, .. } = &mut *lock(&self.0);
        file.write_all(
            &[&EMPTY_LAST_BLOCK[..], &checksum.sum().to_le_bytes(), &checksum.amount().to_le_bytes()]
                .concat(),
        )
    }
}
