//! ESRI ASCII grids: a header, then the values from the top left, on as many lines as they like.

mod header;
mod write;

use std::path::Path;

use skerries::internal::Number;
use skerries::{Error, Result};

use self::header::Header;
pub(crate) use self::write::Writer;
use super::split::{Lines, Separator};
use super::values::Values;
use super::{Parsed, TextLines, not_a_number, place};
use crate::Raster;
use crate::message::counted;
use crate::sidecars::prj;

/// The customary nodata value.
const NODATA: i16 = -9999;

/// Whether a file that starts with `head` is such a grid.
pub(crate) fn starts(head: &[u8]) -> bool {
    Lines::new(head).next().and_then(header::entry).is_some()
}

pub(crate) fn open(path: Option<&Path>, text: &[u8]) -> Result<Raster> {
    // DOS ended its files with this mark.
    let mut lines = Lines::new(text.strip_suffix(b"\x1a").unwrap_or(text));
    let header = Header::take(&mut lines)?;
    let (shape, nodata) = (header.shape()?, Nodata::of(&header)?);
    let transform = header.transform(shape)?;

    let cells = shape.rows.saturating_mul(shape.cols);
    let mut values = Values::with_capacity(cells.min(text.len().div_ceil(2)), text.len())?;
    let (mut count, mut rows, mut has_customary) = (0, Some(Vec::new()), false);
    let misfit = |found| format!("the header promises {shape} values, but {found}; correct ncols and nrows");
    for line in lines {
        let before = count;
        if let Some(digits) = Separator::Space.single_digits(line.text) {
            count += digits.len();
            values.extend(digits)?;
        } else {
            for field in Separator::Space.fields(line.text) {
                let fault = || not_a_number(field).within(place(line.number, count - before));
                let value = nodata.read(field).ok_or_else(fault)?;
                has_customary |= value == Number::Whole(NODATA.into());
                values.push(value)?;
                count += 1;
            }
        }
        if count > cells {
            return Err(
                Error::input(misfit("there are more".into())).within(place(line.number, cells - before))
            );
        }
        // Lines are of use in messages only while each is a row.
        rows.take_if(|_| count - before != shape.cols);
        rows.iter_mut().for_each(|rows| rows.push(line.number));
    }
    if count < cells {
        let found = format!("the file ends after {}", counted(count, "value"));
        return Err(Error::input(misfit(found) + ", or copy the file again"));
    }
    shape.checked()?;

    let mut raster =
        Raster::plain("ESRI ASCII", Parsed { shape, values: values.finish()?, nodata: nodata.value });
    raster.lines = rows.map(TextLines);
    raster.georef.transform = Some(transform);
    if has_customary && nodata.value.is_none() {
        let cure = format!("if it is nodata, give --nodata={NODATA}");
        raster.notes.push(format!("the header has no NODATA_value, so {NODATA} is a value; {cure}"));
    }
    path.map_or(Ok(()), |path| prj::consult(path, &mut raster))?;
    Ok(raster)
}

/// A number, which may have a decimal comma.
#[inline]
fn number(field: &[u8]) -> Option<Number> {
    super::number::parse(field).or_else(|| {
        super::number::parse(&Vec::from_iter(
            field.iter().map(|&byte| if byte == b',' { b'.' } else { byte }),
        ))
    })
}

/// What marks a cell as nodata: a number, or a word such as `NA`, which is read as NaN.
struct Nodata<'a> {
    text: Option<&'a [u8]>,
    value: Option<Number>,
}

impl<'a> Nodata<'a> {
    fn of(header: &Header<'a>) -> Result<Self> {
        let text = header.text("nodata_value");
        let read = |text: &[u8]| {
            let is_word = !text.is_empty() && !text.iter().any(u8::is_ascii_digit);
            let value = number(text).or(is_word.then_some(Number::Float(f64::NAN)));
            value.ok_or_else(|| not_a_number(text).within("NODATA_value"))
        };
        Ok(Self { text, value: text.map(read).transpose()? })
    }

    #[inline]
    fn read(&self, field: &[u8]) -> Option<Number> {
        match (number(field), self.value) {
            (Some(Number::Float(cell)), Some(Number::Float(nodata))) if is_rounded(cell, nodata) => {
                self.value
            }
            (None, _) if self.text == Some(field) => self.value,
            (value, _) => value,
        }
    }
}

/// Programs print one 32-bit float with different digits in the header and in the cells, and the
/// largest one with as few as six.
fn is_rounded(cell: f64, nodata: f64) -> bool {
    match nodata.abs() > 1e30 {
        true => (cell / nodata - 1.0).abs() < 1e-5,
        false => cell as f32 == nodata as f32,
    }
}
