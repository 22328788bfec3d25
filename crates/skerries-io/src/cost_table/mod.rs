//! Tables of `value,cost` or `value,speed` rows.
//!
//! [`rows`] cuts the text into fields, [`columns`] finds the two that matter, and [`fields`] reads them.

mod columns;
pub(crate) mod fields;
mod rows;

use std::collections::HashMap;

use skerries::internal::Number;
use skerries::{Error, Result};

use self::columns::{Amount, Columns};
use self::fields::Notation;
use self::rows::Row;
use crate::formats::text::is_nodata;
use crate::message::{cure_for, on_line, quoted};

/// The words of a `mode` column that mean walking.
const ON_FOOT: [&str; 7] = ["walk", "walking", "walked", "foot", "on foot", "pedestrian", "hiking"];

/// A row of a table of speeds.
#[derive(Clone, Copy, Debug)]
pub struct Speed {
    /// The value of the cells.
    pub value: Number,
    /// Their speed on level ground. 0 blocks.
    pub km_h: f64,
    /// Whether slopes change it.
    pub is_walked: bool,
}

pub(crate) fn costs(text: &str) -> Result<Vec<(Number, f64)>> {
    Ok(parse(text, Amount::Cost)?.1.into_iter().map(|(value, cost, _)| (value, cost)).collect())
}

pub(crate) fn speeds(text: &str) -> Result<Vec<Speed>> {
    let (columns, rows) = parse(text, Amount::Speed)?;
    Ok(rows
        .into_iter()
        .map(|(value, speed, is_walked)| Speed { value, km_h: speed * columns.km_h, is_walked })
        .collect())
}

/// A value, its amount, and whether it is walked.
type Entry = (Number, f64, bool);

fn parse(text: &str, kind: Amount) -> Result<(Columns, Vec<Entry>)> {
    if text.contains('\0') {
        let cure = format!("save the table as CSV in UTF-8, with value,{} rows", kind.noun());
        return Err(Error::input("this is not text").cure(cure));
    }
    let (separator, rows) = rows::split(text)?;
    let (columns, rows) = Columns::find(rows, kind)?;
    let fields = rows.iter().flat_map(|row| [row.field(columns.value), row.field(columns.amount)]);
    let notation = Notation::of(separator, fields);

    let (mut table, mut seen) = (Vec::new(), HashMap::new());
    for row in &rows {
        let entry = entry(row, &columns, notation, kind).map_err(|error| on_line(row.line, error))?;
        let Some((value, amount)) = entry else { continue };
        let is_walked = columns.mode.is_none_or(|mode| ON_FOOT.contains(&&*row.field(mode).to_lowercase()));
        let &mut (line, other) = seen.entry(value.to_whole().ok_or(value.key())).or_insert_with(|| {
            table.push((value, amount, is_walked));
            (row.line, amount)
        });
        if other != amount {
            let verb = if kind == Amount::Cost { "costs" } else { "has the speed" };
            let cause = format!("the value {value} {verb} {amount} here and {other} on line {line}");
            return Err(row.fault(cause, "remove one of them"));
        }
    }
    if table.is_empty() { Err(kind.no_rows()) } else { Ok((columns, table)) }
}

/// A row's value and amount, or nothing if it only says that nodata blocks.
fn entry(row: &Row, columns: &Columns, notation: Notation, kind: Amount) -> Result<Option<(Number, f64)>> {
    // This is how a decimal comma between commas looks.
    let (found, width) = (row.fields.len(), columns.width);
    if found > width {
        let cure = "write fractions with a point, put names in quotes, and name every column in the header";
        return Err(
            Error::input(format!("there are {found} fields in a table of {width} columns")).cure(cure)
        );
    }
    let (value, amount, noun) = (row.field(columns.value), row.field(columns.amount), kind.noun());
    let (blocks, blocking) = match kind {
        Amount::Cost => (fields::blocks(amount), f64::INFINITY),
        Amount::Speed => (is_nodata(amount.as_bytes()) || amount.parse() == Ok(0.0), 0.0),
    };
    if is_nodata(value.as_bytes()) {
        let fault = || {
            Error::input(format!("nodata always blocks, so it cannot have a {noun}")).cure("remove the line")
        };
        return if blocks { Ok(None) } else { Err(fault()) };
    }
    let misread = |what: &str, field: &str, cure: &str| match field {
        "" => Error::input(format!("the {what} is missing")).cure(cure),
        _ => Error::input(format!("the {what} {} is not a number", quoted(field.as_bytes())))
            .cure(cure_for(field.as_bytes(), cure)),
    };
    let cure = "write one number that the map holds, or start the line with # to leave it out";
    let finite = notation.read(value)?.filter(|value| value.to_f64().is_finite());
    let value = finite.ok_or_else(|| misread("value", value, cure))?;
    if blocks {
        return Ok(Some((value, blocking)));
    }
    let cure = format!("write a number from 0 up, or {blocking} to block the value");
    let finite = notation.read(amount)?.filter(|amount| amount.to_f64() < f64::INFINITY);
    let amount = finite.ok_or_else(|| misread(noun, amount, &cure))?;
    if amount.to_f64() < 0.0 {
        return Err(Error::input(format!("the value {value} has the negative {noun} {amount}")).cure(cure));
    }
    Ok(Some((value, amount.to_f64())))
}
