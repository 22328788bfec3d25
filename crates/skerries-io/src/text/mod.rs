//! Grids of numbers in text.
//!
//! [`lines`] and [`split`] cut the text up, [`layout`] decides which parts are the grid, [`number`]
//! reads a field, and [`values`] stores what it read. Lists of lists take a shorter way, in [`json`].

pub(crate) mod esri;
mod heading;
mod json;
mod layout;
mod lines;
pub(crate) mod moving_ai;
mod notes;
mod number;
mod prose;
mod split;
mod style;
mod values;
mod write;

use std::ops::Range;

use skerries::internal::{Block, Number, NumberType, Numbers, Source};
use skerries::{Cell, Error, Result, Shape};

use self::layout::Layout;
use self::lines::{Line, Lines};
use self::notes::Notes;
use self::split::Separator;
use self::style::Style;
use self::values::Values;
pub(crate) use self::write::Writer;
use crate::Raster;
use crate::message::{counted, quoted};

/// Where the rows of a grid stand in its text file.
#[derive(Clone, Debug)]
pub struct TextLines {
    numbers: Vec<usize>,
    /// How many columns stand before the cells.
    skip: usize,
}

impl TextLines {
    /// "line 3, column 5". Both count from 1, and the column counts values, not characters.
    pub fn place(&self, cell: Cell) -> String {
        let line = self.numbers.get(cell.row);
        line.map_or_else(|| format!("cell {cell}"), |&line| place(line, self.skip + cell.col))
    }
}

fn place(line: usize, col: usize) -> String {
    format!("line {line}, column {}", col + 1)
}

pub(crate) fn open(text: String, header: Option<bool>) -> Result<Raster> {
    let text = plain(text);
    let (text, mut notes) = (text.as_bytes(), Notes::default());
    if let Some(start) = json::start(text) {
        let parsed = json::read(text, start, &mut notes)?;
        return Ok(Raster { notes: notes.0, ..Raster::plain("JSON", parsed) });
    }
    let layout = Layout::of(Lines::new(text).list()?, header, &mut notes)?;
    if let Style::Fields(separator) = layout.style {
        style::check_decimal_marks(&layout.rows, separator, layout.skip)?;
    }
    // A cell takes at least a character, whatever a long first row promises.
    let capacity = layout.rows.len().saturating_mul(layout.cols).min(text.len());
    let (mut values, mut gaps) = (Values::with_capacity(capacity, text.len())?, Gaps::default());
    for &line in &layout.rows {
        let count = match layout.style {
            Style::Fields(separator) => read_fields(line, separator, &layout, &mut values, &mut gaps)?,
            style => style.read_characters(line, &mut values)?,
        };
        if count != layout.cols {
            return Err(layout.ragged(line, count));
        }
    }
    if let Some(first) = gaps.first {
        notes.add(format!("nodata was read in {}, from {first}", counted(gaps.count, "empty cell")));
        if let Some(row) = layout.rows.iter().find(|&&row| prose::is_empty(row)) {
            let cure = "if it is only a gap, remove it";
            notes.add(format!("line {} has no value, and was read as a row of nodata; {cure}", row.number));
        }
    }
    // The shape is checked only now, so that a mistyped size line is not reported as too large a map.
    let parsed = Parsed { shape: layout.shape()?, values: values.finish()?, nodata: None };
    let lines = TextLines { numbers: layout.rows.iter().map(|row| row.number).collect(), skip: layout.skip };
    Ok(Raster { notes: notes.0, lines: Some(lines), ..Raster::plain("text", parsed) })
}

/// `text` without the typography of web pages and word processors, or the mark that ended DOS files.
fn plain(mut text: String) -> String {
    text.truncate(text.trim_end_matches('\x1a').len());
    if text.is_ascii() {
        return text;
    }
    let plain = |character| match character {
        '\u{2212}' => Some('-'),
        '\u{201c}' | '\u{201d}' => Some('"'),
        '\u{feff}' | '\u{200b}' => None,
        '\u{a0}' | '\u{3000}' => Some(' '),
        other => Some(other),
    };
    text.chars().filter_map(plain).collect()
}

/// The empty cells so far.
#[derive(Default)]
struct Gaps {
    count: usize,
    first: Option<String>,
}

/// Stores the values of a line, and says how many it has.
fn read_fields(
    line: Line,
    separator: Separator,
    layout: &Layout,
    values: &mut Values,
    gaps: &mut Gaps,
) -> Result<usize> {
    let trimmed = if separator == Separator::Space { line.text() } else { line.raw };
    if let Some(digits) = separator.single_digits(trimmed).filter(|_| layout.skip == 0) {
        let count = digits.len();
        return values.extend(digits).map(|()| count);
    }
    let mut fields = separator.fields(line.raw);
    fields.by_ref().take(layout.skip).for_each(drop);
    let mut count = 0;
    loop {
        while let Some(value) = fields.next_plain() {
            values.push(value)?;
            count += 1;
        }
        let Some(field) = fields.next() else { return Ok(count) };
        let here = || place(line.number, layout.skip + count);
        if field.is_empty() {
            if count == layout.cols && fields.clone().all(<[u8]>::is_empty) {
                return Ok(count);
            }
            gaps.count += 1;
            gaps.first.get_or_insert_with(here);
        }
        values.push(number::cell(field).ok_or_else(|| not_a_number(field).within(here()))?)?;
        count += 1;
    }
}

#[cold]
fn not_a_number(field: &[u8]) -> Error {
    Error::input(format!("{} is not a number; correct it, or write nan for nodata", quoted(field)))
}

struct Parsed {
    shape: Shape,
    values: Numbers<'static>,
    nodata: Option<Number>,
}

impl Source for Parsed {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn number_type(&self) -> NumberType {
        self.values.number_type()
    }

    fn nodata(&self) -> Option<Number> {
        self.nodata
    }

    fn read(&self, rows: Range<usize>) -> Result<Block<'_>> {
        let cols = self.shape.cols;
        Ok(Block { values: self.values.slice(rows.start * cols..rows.end * cols), hidden: None })
    }
}
