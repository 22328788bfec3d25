//! Grids of numbers in text.
//!
//! Reading has four steps, each in its own file: [`split`] finds lines and fields, [`layout`] decides
//! which of them are the grid, [`number`] reads a field, and [`values`] stores what it read.

pub(crate) mod esri;
mod layout;
pub(crate) mod moving_ai;
mod number;
mod split;
mod values;
mod write;

use std::ops::Range;

use skerries::internal::{Block, Number, NumberType, Numbers, Source};
use skerries::{Cell, Error, Result, Shape};

use self::layout::Layout;
use self::split::{Line, Lines};
use self::values::Values;
pub(crate) use self::write::Writer;
use crate::Raster;
use crate::message::quoted;

/// Where the rows of a grid stand in its text file.
#[derive(Clone, Debug)]
pub struct TextLines(Vec<usize>);

impl TextLines {
    /// "line 3, column 5". Both count from 1, and the column counts values, not characters.
    pub fn place(&self, cell: Cell) -> String {
        self.0.get(cell.row).map_or_else(|| format!("cell {cell}"), |&line| place(line, cell.col))
    }
}

fn place(line: usize, col: usize) -> String {
    format!("line {line}, column {}", col + 1)
}

pub(crate) fn open(text: &[u8]) -> Result<Raster> {
    let layout = Layout::of(Lines::new(text))?;
    let shape = layout.shape;
    // A value takes a character and a separator, whatever a long first row promises.
    let capacity = shape.rows.saturating_mul(shape.cols).min(text.len().div_ceil(2));
    let mut values = Values::with_capacity(capacity, text.len())?;
    let mut lines = Vec::with_capacity(shape.rows);
    for line in layout.rows.clone() {
        let count = read_row(line, &layout, &mut values)?;
        if count != shape.cols {
            return Err(layout.ragged(line, count));
        }
        lines.push(line.number);
    }
    layout.check_height()?;
    // Only now, so that a mistyped size line is not reported as a map that is too large.
    shape.checked()?;
    let raster = Raster::plain("text", Parsed { shape, values: values.finish()?, nodata: None });
    Ok(Raster { notes: layout.notes, lines: Some(TextLines(lines)), ..raster })
}

/// Stores the values of a line, and says how many it has.
fn read_row(line: Line, layout: &Layout, values: &mut Values) -> Result<usize> {
    if let Some(digits) = layout.separator.single_digits(line.text) {
        let count = digits.len();
        return values.extend(digits).map(|()| count);
    }
    let mut count = 0;
    for field in layout.separator.fields(line.text) {
        let value =
            number::parse(field).ok_or_else(|| not_a_number(field).within(place(line.number, count)))?;
        values.push(value)?;
        count += 1;
    }
    Ok(count)
}

#[cold]
fn not_a_number(field: &[u8]) -> Error {
    if field.is_empty() {
        return Error::input("a value is missing; write a number, or nan for nodata");
    }
    Error::input(format!("{} is not a number; remove it, or write nan for nodata", quoted(field)))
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
