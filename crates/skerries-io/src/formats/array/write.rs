//! Writes each block straight to its place in the array.

use std::io::{self, Seek, SeekFrom, Write};
use std::sync::Mutex;

use skerries::internal::Numbers;
use skerries::{Cell, Shape};

use crate::output::sink::Sink;
use crate::output::writer::{Encoder, bytes_of, lock};

pub(crate) struct Writer<'a> {
    file: Mutex<&'a Sink>,
    start: u64,
    cols: usize,
}

impl<'a> Writer<'a> {
    pub fn new(mut file: &'a Sink, header: &[u8], cols: usize) -> io::Result<Self> {
        file.write_all(header)?;
        Ok(Self { file: Mutex::new(file), start: header.len() as u64, cols })
    }
}

impl Encoder for Writer<'_> {
    fn write(&self, origin: Cell, shape: Shape, values: &Numbers) -> io::Result<()> {
        let size = values.number_type().size();
        // Whole rows lie side by side in the file, and go in one piece.
        let piece = if shape.cols == self.cols { values.len() } else { shape.cols };
        let mut file = lock(&self.file);
        for (row, bytes) in (origin.row..).zip(bytes_of(values).chunks(piece * size)) {
            let index = row as u64 * self.cols as u64 + origin.col as u64;
            file.seek(SeekFrom::Start(self.start + index * size as u64))?;
            file.write_all(bytes)?;
        }
        Ok(())
    }
}
