//! Decides which lines are the grid, and what size it should have.

use skerries::{Error, Result, Shape};

use super::split::{Line, Lines, Separator};
use super::{number, place};
use crate::message::{counted, quoted};

pub(super) struct Layout<'a> {
    /// The lines that hold the rows.
    pub rows: Lines<'a>,
    pub separator: Separator,
    /// How many rows there are, and how many values each should have.
    pub shape: Shape,
    pub notes: Vec<String>,
    first: Line<'a>,
    /// The size that the first line gives, if that is what the line is for.
    size: Option<Shape>,
}

impl<'a> Layout<'a> {
    pub fn of(lines: Lines<'a>) -> Result<Self> {
        let mut rest = lines.clone();
        let first = rest.next().ok_or_else(|| Error::input("the file is empty; give it rows of numbers"))?;
        let below =
            rest.clone().next().map(|second| (second, Shape::new(rest.clone().count(), width(second))));

        let (rows, top, shape, size) = match (stated_size(first), below) {
            (Some(size), Some((second, found))) if is_meant(size, found, width(first)) => {
                (rest, second, Shape::new(found.rows, size.cols), Some(size))
            }
            _ => (lines, first, Shape::new(1 + below.map_or(0, |(_, found)| found.rows), width(first)), None),
        };
        let mut notes = Vec::new();
        if let Some(size) = size {
            notes
                .push(format!("line {} was read as the grid's size, {size}, and not as a row", first.number));
        }
        if width(top) == 1 {
            notes.extend(doubt_unspaced(rows.clone())?);
        }
        Ok(Self { rows, separator: Separator::of(top.text), shape, notes, first, size })
    }

    /// The error for a line that has `count` values, which is too few or too many.
    pub fn ragged(&self, line: Line, count: usize) -> Error {
        let (first, cols) = (self.first.number, self.shape.cols);
        let cure = "give every row the same number of values";
        let rule = match self.size {
            Some(size) => {
                format!("line {first} gives the size {size}; give every row {}", counted(cols, "value"))
            }
            None if stated_size(self.first).is_some() => {
                format!(
                    "line {first} has {cols}; {cure}, or make line {first} their size: rows, then columns"
                )
            }
            None => format!("line {first} has {cols}; {cure}"),
        };
        let error = Error::input(format!("this row has {}, but {rule}", counted(count, "value")));
        error.within(place(line.number, count.min(cols)))
    }

    /// Fails if a size line promised another number of rows.
    pub fn check_height(&self) -> Result<()> {
        match self.size {
            Some(size) if size != self.shape => Err(Error::input(format!(
                "{}: this line gives the size {size}, but the grid below it has {}; correct the size or the rows",
                place(self.first.number, 0),
                counted(self.shape.rows, "row"),
            ))),
            _ => Ok(()),
        }
    }
}

fn width(line: Line) -> usize {
    Separator::of(line.text).fields(line.text).count()
}

/// The size that a line would give as a judge's `N` or `N M`.
fn stated_size(line: Line) -> Option<Shape> {
    let sides: Vec<_> = Separator::of(line.text).fields(line.text).take(3).map(number::side).collect();
    match sides[..] {
        [Some(side)] => Some(Shape::new(side, side)),
        [Some(rows), Some(cols)] => Some(Shape::new(rows, cols)),
        _ => None,
    }
}

/// Whether a first line of `width` values is a `size`, given what is `found` below it. One that fits
/// only in part, and cannot be a row, is a size too: the fault then gets the message that suits it.
fn is_meant(size: Shape, found: Shape, width: usize) -> bool {
    size == found || (width != found.cols && (size.rows == found.rows || size.cols == found.cols))
}

/// Rows such as `0110` would pass for one column of large numbers. Refuses them where a leading zero
/// gives them away, and gives a note where they could be either.
fn doubt_unspaced(mut rows: Lines) -> Result<Option<String>> {
    let cure = "if each digit is a cell, put spaces between them";
    let is_padded =
        |line: &Line| matches!(line.text, [b'0', _, ..]) && line.text.iter().all(u8::is_ascii_digit);
    if let Some(line) = rows.clone().find(is_padded) {
        let message = format!("{} could be one number or a row; {cure}", quoted(line.text));
        return Err(Error::input(message).within(place(line.number, 0)));
    }
    let len = rows.clone().next().map_or(0, |line| line.text.len());
    let alike =
        len > 1 && rows.all(|line| line.text.len() == len && line.text.iter().all(u8::is_ascii_digit));
    Ok(alike.then(|| format!("each line was read as one number; {cure}")))
}
