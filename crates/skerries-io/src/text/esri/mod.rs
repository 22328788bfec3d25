//! ESRI ASCII grids: a header, then the values from the top left, on as many lines as they like.

mod header;
mod write;

use std::path::Path;

use skerries::internal::Number;
use skerries::{Error, Result};

use self::header::Header;
pub(crate) use self::write::Writer;
use super::lines::{Lines, remove_comments};
use super::notes::Notes;
use super::split::Separator;
use super::values::Values;
use super::{Parsed, TextLines, not_a_number, number, place, plain, prose};
use crate::Raster;
use crate::message::counted;
use crate::sidecars::prj;

/// The customary nodata value.
const NODATA: i16 = -9999;

/// Whether a file that starts with `head` is such a grid.
pub(crate) fn starts(head: &[u8]) -> bool {
    let entries = Lines::new(head).filter(|&line| header::entry(line).is_some());
    // Below a title or a comment, one keyword is not enough: `dx dy` may name two columns.
    entries.map(|line| line.number).enumerate().any(|(before, number)| before > 0 || number == 1)
}

pub(crate) fn open(path: Option<&Path>, text: String) -> Result<Raster> {
    let text = plain(text);
    let (mut lines, mut notes) = (Lines::new(text.as_bytes()).list()?, Notes::default());
    remove_comments(&mut lines, &mut notes);
    lines.retain(|line| !line.is_blank());
    let is_title = |&&line: &&_| header::entry(line).is_none() && !prose::is_row(line, 0);
    let (title, mut lines) = lines.split_at(lines.iter().take_while(is_title).count());
    notes.set_aside(title, "a title");
    let header = Header::take(&mut lines)?;
    let (shape, nodata) = (header.shape()?, Nodata::of(&header)?);
    let transform = header.transform(shape)?;

    let cells = shape.rows.saturating_mul(shape.cols);
    let mut values = Values::with_capacity(cells.min(text.len().div_ceil(2)), text.len())?;
    let (mut count, mut rows, mut has_customary) = (0, Some(Vec::new()), false);
    let misfit = |found| format!("the header promises {shape} values, but {found}; correct ncols and nrows");
    for line in lines {
        let before = count;
        if let Some(digits) = Separator::Space.single_digits(line.text()) {
            count += digits.len();
            values.extend(digits)?;
        } else {
            let mut fields = Separator::Space.fields(line.raw);
            loop {
                let value = if let Some(value) = fields.next_plain() {
                    nodata.snap(value)
                } else if let Some(field) = fields.next() {
                    let fault = || not_a_number(field).within(place(line.number, count - before));
                    nodata.read(field).ok_or_else(fault)?
                } else {
                    break;
                };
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
    raster.lines = rows.map(|numbers| TextLines { numbers, skip: 0 });
    raster.notes = notes.0;
    raster.georef.transform = Some(transform);
    if has_customary && nodata.value.is_none() {
        let cure = format!("if it is nodata, give --nodata={NODATA}");
        raster.notes.push(format!("the header has no NODATA_value, so {NODATA} is a value; {cure}"));
    }
    path.map_or(Ok(()), |path| prj::consult(path, &mut raster))?;
    Ok(raster)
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
            let value = number::parse(text).or(is_word.then_some(Number::Float(f64::NAN)));
            value.ok_or_else(|| not_a_number(text).within("NODATA_value"))
        };
        Ok(Self { text, value: text.map(read).transpose()? })
    }

    fn read(&self, field: &[u8]) -> Option<Number> {
        if self.text == Some(field) { self.value } else { number::cell(field).map(|value| self.snap(value)) }
    }

    #[inline]
    fn snap(&self, value: Number) -> Number {
        match (value, self.value) {
            (Number::Float(cell), Some(Number::Float(nodata))) if is_rounded(cell, nodata) => {
                Number::Float(nodata)
            }
            _ => value,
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
