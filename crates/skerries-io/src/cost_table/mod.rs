//! Tables of `value,cost` rows.
//!
//! [`rows`] cuts the text into fields, [`columns`] finds the two that matter, and [`fields`] reads them.

mod columns;
pub(crate) mod fields;
mod rows;

use std::collections::HashMap;

use skerries::internal::Number;
use skerries::{Error, Result};

use self::columns::Columns;
use self::fields::Notation;
use self::rows::Row;
use crate::formats::text::is_nodata;
use crate::message::{cure_for, on_line, quoted};

pub(crate) fn parse(text: &str) -> Result<Vec<(Number, f64)>> {
    if text.contains('\0') {
        return Err(
            Error::input("this is not text").cure("save the table as CSV in UTF-8, with value,cost rows")
        );
    }
    let (separator, rows) = rows::split(text)?;
    let (columns, rows) = Columns::find(rows)?;
    let fields = rows.iter().flat_map(|row| [row.field(columns.value), row.field(columns.cost)]);
    let notation = Notation::of(separator, fields);

    let (mut table, mut seen) = (Vec::new(), HashMap::new());
    for row in &rows {
        let entry = entry(row, &columns, notation).map_err(|error| on_line(row.line, error))?;
        let Some((value, cost)) = entry else { continue };
        let &mut (line, other) = seen.entry(value.to_whole().ok_or(value.key())).or_insert_with(|| {
            table.push((value, cost));
            (row.line, cost)
        });
        if other != cost {
            let cause = format!("the value {value} costs {cost} here and {other} on line {line}");
            return Err(row.fault(cause, "remove one of them"));
        }
    }
    if table.is_empty() { Err(columns::no_rows()) } else { Ok(table) }
}

/// A row's value and cost, or nothing if it only says that nodata blocks.
fn entry(row: &Row, columns: &Columns, notation: Notation) -> Result<Option<(Number, f64)>> {
    // This is how a decimal comma between commas looks.
    let (found, width) = (row.fields.len(), columns.width);
    if found > width {
        let cure = "write fractions with a point, put names in quotes, and name every column in the header";
        return Err(
            Error::input(format!("there are {found} fields in a table of {width} columns")).cure(cure)
        );
    }
    let (value, cost) = (row.field(columns.value), row.field(columns.cost));
    if is_nodata(value.as_bytes()) {
        let fault = || Error::input("nodata always blocks, so it cannot have a cost").cure("remove the line");
        return if fields::blocks(cost) { Ok(None) } else { Err(fault()) };
    }
    let misread = |what: &str, field: &str, cure: &str| match field {
        "" => Error::input(format!("the {what} is missing")).cure(cure),
        _ => Error::input(format!("the {what} {} is not a number", quoted(field.as_bytes())))
            .cure(cure_for(field.as_bytes(), cure)),
    };
    let cure = "write one number that the map holds, or start the line with # to leave it out";
    let finite = notation.read(value)?.filter(|value| value.to_f64().is_finite());
    let value = finite.ok_or_else(|| misread("value", value, cure))?;
    if fields::blocks(cost) {
        return Ok(Some((value, f64::INFINITY)));
    }
    let cure = "write a number from 0 up, or inf to block the value";
    let cost = notation.read(cost)?.ok_or_else(|| misread("cost", cost, cure))?;
    if cost.to_f64() < 0.0 {
        return Err(Error::input(format!("the value {value} has the negative cost {cost}")).cure(cure));
    }
    Ok(Some((value, cost.to_f64())))
}
