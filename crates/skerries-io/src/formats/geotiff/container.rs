//! The file as `tiff-reader` sees it, and that crate's errors in our words.

use std::io;
use std::sync::Arc;

use skerries::{Error, Result};
use tiff_reader::source::TiffSource;
use tiff_reader::{OpenOptions, ParseBudgets, TiffError, TiffFile};

use crate::input::Input;
use crate::message::{argument, cut_short, printable};

/// The directories of this many take about 300 MB.
const MOST_PAGES: usize = 1 << 18;

pub(super) struct Container {
    pub tiff: TiffFile,
    pub input: Arc<Input>,
    name: String,
}

impl Container {
    pub fn open(name: &str, input: Input) -> Result<Self> {
        let input = Arc::new(input);
        // Each block is read once, and its size is checked against our own memory limit.
        let options = OpenOptions {
            block_cache_bytes: 0,
            block_cache_slots: 0,
            decode_output_bytes: usize::MAX,
            parse_budgets: ParseBudgets { max_ifds: MOST_PAGES, ..ParseBudgets::default() },
        };
        let tiff =
            TiffFile::from_source_with_options(input.clone(), options).map_err(|e| explain(name, e))?;
        if tiff.ifds().is_empty() {
            return Err(Error::input("the TIFF holds no image, as when its writing was cut off")
                .cure("save it again"));
        }
        Ok(Self { tiff, input, name: name.into() })
    }

    pub fn explain(&self, error: TiffError) -> Error {
        explain(&self.name, error)
    }
}

fn explain(name: &str, error: TiffError) -> Error {
    let convert = |what: &str, options: &str| {
        let command =
            format!("gdal_translate {options}-co COMPRESS=DEFLATE {} converted.tif", argument(name));
        Error::input(format!("{what} cannot be read")).cure(format!("convert the file with: {command}"))
    };
    match error {
        TiffError::Io(error, _) => error.downcast().unwrap_or_else(crate::message::cannot_read),
        TiffError::Truncated { .. } => cut_short(),
        TiffError::UnsupportedCompression(code) => convert(&compression_name(code), ""),
        TiffError::UnsupportedBitsPerSample(bits) => {
            convert(&format!("these {bits}-bit values"), "-ot Float64 ")
        }
        TiffError::UnsupportedSampleFormat(5 | 6) => convert("complex numbers", "-ot Float64 "),
        other => convert(&format!("this damaged or unusual TIFF ({})", printable(&other.to_string())), ""),
    }
}

fn compression_name(code: u16) -> String {
    let name = match code {
        2 => "CCITT RLE",
        3 => "Fax 3",
        4 => "this kind of Fax 4",
        6 => "old JPEG",
        34712 => "JPEG 2000",
        34925 => "LZMA",
        50002 | 52546 => "JPEG XL",
        _ => return format!("TIFF compression {code}"),
    };
    format!("{name} compression")
}

impl TiffSource for Input {
    fn len(&self) -> u64 {
        Input::len(self)
    }

    fn read_exact_at(&self, offset: u64, len: usize) -> std::result::Result<Vec<u8>, TiffError> {
        self.read(offset, len as u64).map_err(|error| TiffError::Io(io::Error::other(error), String::new()))
    }
}
