//! Writes the header, and then the rows as a plain text grid has them.

use std::fs::File;
use std::io::{self, Write};

use skerries::internal::Numbers;
use skerries::{Cell, Result, Shape};

use super::{NODATA, header};
use crate::message::cannot_write;
use crate::writer::Encoder;
use crate::{RasterSpec, text};

/// What stands for NaN. The point tells GDAL that the cells are floats, even if all are whole.
const BLANK: &str = "-9999.0";

pub(crate) struct Writer<'a> {
    rows: text::Writer<'a>,
    /// Whether nodata arrives as NaN, which few readers of this format know.
    has_blanks: bool,
}

impl<'a> Writer<'a> {
    pub fn new(mut file: &'a File, spec: &RasterSpec) -> Result<Self> {
        let tagged = spec.nodata.filter(|nodata| !nodata.to_f64().is_nan()).map(|nodata| nodata.to_string());
        let has_blanks = tagged.is_none() && spec.number_type.is_float();
        let nodata = tagged.as_deref().or(has_blanks.then_some(BLANK));
        let header = header::write(spec.shape, spec.georef.transform, nodata)?;
        file.write_all(header.as_bytes()).map_err(cannot_write)?;
        Ok(Self { rows: text::Writer::below_header(file, spec.shape, nodata.unwrap_or(BLANK)), has_blanks })
    }
}

impl Encoder for Writer<'_> {
    fn write(&self, origin: Cell, shape: Shape, values: &Numbers) -> io::Result<()> {
        let clashes = match values {
            Numbers::F32(values) => values.contains(&NODATA.into()),
            Numbers::F64(values) => values.contains(&NODATA.into()),
            _ => false,
        };
        if self.has_blanks && clashes {
            let cure = format!("use .tif, or give --nodata={NODATA}");
            return Err(io::Error::other(format!(
                "a cell holds {NODATA}, which would become nodata; {cure}"
            )));
        }
        self.rows.write(origin, shape, values)
    }

    fn finish(&self) -> io::Result<()> {
        self.rows.finish()
    }
}
