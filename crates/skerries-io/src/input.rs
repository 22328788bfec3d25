//! The bytes of an input, which several threads can read by position.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use skerries::internal::{Blank, Element, memory, parallel};
use skerries::{Error, Result};

use crate::encoding;
use crate::message::{COPY_AGAIN, SAVE_AS_UTF8, cannot_read};

pub(crate) enum Input {
    File { file: File, len: u64 },
    Memory(Vec<u8>),
}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(cannot_read)?;
        let metadata = file.metadata().map_err(cannot_read)?;
        if metadata.is_file() && metadata.len() > 0 {
            Ok(Self::File { file, len: metadata.len() })
        } else {
            drain(file).map(Self::Memory)
        }
    }

    pub fn stdin() -> Result<Self> {
        drain(io::stdin().lock()).map(Self::Memory)
    }

    pub fn len(&self) -> u64 {
        match self {
            Self::File { len, .. } => *len,
            Self::Memory(bytes) => bytes.len() as u64,
        }
    }

    /// Fails unless there are `len` bytes at `offset`.
    pub fn require(&self, offset: u64, len: u64) -> Result<()> {
        let (needed, present) = (offset.saturating_add(len), self.len());
        if needed > present {
            return Err(Error::input(format!(
                "the file is cut short: it has {present} bytes and should have at least {needed}"
            ))
            .cure(COPY_AGAIN));
        }
        Ok(())
    }

    /// Fills `buffer` with the bytes at `offset`.
    pub fn read_into(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        self.require(offset, buffer.len() as u64)?;
        match self {
            Self::File { file, .. } => read_exact_at(file, buffer, offset).map_err(cannot_read)?,
            Self::Memory(bytes) => buffer.copy_from_slice(&bytes[offset as usize..][..buffer.len()]),
        }
        Ok(())
    }

    /// The `len` bytes at `offset`. A length that the file cannot back is never allocated.
    pub fn read(&self, offset: u64, len: u64) -> Result<Vec<u8>> {
        self.require(offset, len)?;
        let mut bytes = buffer(usize::try_from(len).unwrap_or(usize::MAX))?;
        self.read_into(offset, &mut bytes)?;
        Ok(bytes)
    }

    /// Its bytes, from the first on.
    pub fn stream(&self) -> impl Read + Seek {
        Stream(self, 0)
    }

    /// The text of a small file. Grids are decoded in place, with no copy.
    pub fn into_text(self) -> Result<String> {
        let text = encoding::decode(&self.into_bytes()?)?.into_owned();
        if text.trim_end_matches('\0').contains('\0') {
            return Err(
                Error::input("this is not text, or is UTF-16 with no byte order mark").cure(SAVE_AS_UTF8)
            );
        }
        Ok(text)
    }

    pub fn into_bytes(self) -> Result<Vec<u8>> {
        const PIECE: usize = 4 << 20;
        if let Self::Memory(bytes) = self {
            return Ok(bytes);
        }
        memory::afford("reading it", 0, self.len())?;
        let len = usize::try_from(self.len()).unwrap_or(usize::MAX);
        let mut bytes = Blank::new(len)?;
        let pieces = bytes.shares(parallel::ranges(len, PIECE).map(|piece| piece.len()));
        parallel::map("reading", (0..).step_by(PIECE).zip(pieces), |(offset, piece)| {
            self.read_into(offset, piece.take())
        })?;
        Ok(bytes.finish())
    }
}

/// An input, and how much of it has been read.
struct Stream<'a>(&'a Input, u64);

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.len().saturating_sub(self.1).min(buffer.len() as u64);
        self.0.read_into(self.1, &mut buffer[..count as usize]).map_err(io::Error::other)?;
        self.1 += count;
        Ok(count as usize)
    }
}

impl Seek for Stream<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let offset = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(by) => self.0.len().checked_add_signed(by),
            SeekFrom::Current(by) => self.1.checked_add_signed(by),
        };
        self.1 = offset.filter(|&offset| offset <= self.0.len()).ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.1)
    }
}

/// Zeros to read into, if the memory limit allows as many as the file asks for.
pub(crate) fn buffer<T: Element>(len: usize) -> Result<Vec<T>> {
    memory::afford("reading it", 0, (len as u64).saturating_mul(size_of::<T>() as u64))?;
    memory::zeroed(len)
}

/// Reads a pipe, which cannot seek, to its end or to the memory limit.
fn drain(mut pipe: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    loop {
        let step = bytes.len().max(1 << 12) as u64;
        memory::afford("reading it", bytes.len() as u64, step)?;
        if (pipe.by_ref().take(step).read_to_end(&mut bytes).map_err(cannot_read)? as u64) < step {
            return Ok(bytes);
        }
    }
}

#[cfg(unix)]
fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

#[cfg(not(unix))]
fn read_exact_at(mut file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    // The threads share the file's cursor.
    static CURSOR: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = CURSOR.lock();
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(buffer)
}
