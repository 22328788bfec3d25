//! Lists of trips: a Moving AI scenario, or a CSV file.

use skerries::internal::memory;
use skerries::{Cell, Error, Result, Shape};

use crate::message::on_line;
use crate::sheet::{self, Sheet};

const COLUMNS: [&str; 4] = ["from_row", "from_col", "to_row", "to_col"];

/// A trip of a list.
#[derive(Clone, Copy, Debug)]
pub struct Listed {
    /// Its start and its goal, which are on the map.
    pub ends: [Cell; 2],
    /// Where it stands in the file, from 1.
    pub line: usize,
}

pub(crate) fn parse(text: &str, shape: Shape) -> Result<Vec<Listed>> {
    let rows = if text.trim_start().starts_with("version") { scenario(text, shape)? } else { table(text)? };
    if rows.is_empty() {
        return Err(Error::input("it lists no trips").cure("give each a line below the header"));
    }
    let trip = |(line, [from_row, from_col, to_row, to_col]): (usize, [f64; 4])| {
        let ends =
            cell(from_row, from_col, shape).and_then(|start| Ok([start, cell(to_row, to_col, shape)?]));
        ends.map(|ends| Listed { ends, line }).map_err(|error| on_line(line, error))
    };
    rows.into_iter().map(trip).collect()
}

fn cell(row: f64, col: f64, shape: Shape) -> Result<Cell> {
    let is_index = |at: f64, len: usize| at.fract() == 0.0 && (0.0..len as f64).contains(&at);
    if is_index(row, shape.rows) && is_index(col, shape.cols) {
        return Ok(Cell::new(row as usize, col as usize));
    }
    let cause = format!("the cell ({row}, {col}) is off the map, which is {shape} cells");
    Err(Error::input(cause).cure("rows and columns count from 0, in whole numbers"))
}

fn table(text: &str) -> Result<Vec<(usize, [f64; 4])>> {
    let find = |header: &[&str]| -> Option<[usize; 4]> {
        let header = Vec::from_iter(header.iter().map(|name| name.trim().replace(' ', "_")));
        let columns = COLUMNS.map(|name| sheet::find(header.iter().map(String::as_str), &[name]));
        columns.into_iter().collect::<Option<Vec<_>>>()?.try_into().ok()
    };
    let unnamed = || {
        Error::input("no line names the columns of the trips")
            .cure(format!("head them {}", COLUMNS.join(",")))
    };
    let sheet = Sheet::read(text, |header| find(header).is_some())?.ok_or_else(unnamed)?;
    let columns = find(&Vec::from_iter(sheet.columns.iter().map(|column| &*column.0))).ok_or_else(unnamed)?;
    memory::collect(sheet.lines.iter().copied().zip(sheet.numbers(columns, false)?))
}

/// Each line has a bucket, the map's name, its width and height, x and y of the start and of the goal, and the length.
fn scenario(text: &str, shape: Shape) -> Result<Vec<(usize, [f64; 4])>> {
    let trip = |line: &str| {
        // The name may have spaces in it.
        let numbers: Option<Vec<f64>> =
            line.split_whitespace().rev().take(7).map(|word| word.parse().ok()).collect();
        match numbers.unwrap_or_default()[..] {
            [_, to_y, to_x, y, x, height, width]
                if [height, width] == [shape.rows, shape.cols].map(|side| side as f64) =>
            {
                Ok([y, x, to_y, to_x])
            }
            [_, _, _, _, _, height, width] => {
                let cause =
                    format!("the trip is on a map of {height} x {width} cells, and this one is {shape}");
                Err(Error::input(cause).cure("give the scenario's own map"))
            }
            _ => Err(Error::input("this is no trip of a Moving AI scenario").cure("give it all nine fields")),
        }
    };
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).skip(1);
    lines
        .map(|(number, line)| trip(line).map(|ends| (number, ends)).map_err(|error| on_line(number, error)))
        .collect()
}
