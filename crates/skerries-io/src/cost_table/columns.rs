//! Finds the header, and which columns are the value and the cost.

use skerries::{Error, Result};

use super::fields::is_numeric;
use super::rows::Row;
use crate::message::quoted;

/// Words that mark a column, of which the first overrules the others when it is the whole name.
const VALUE: &[&str] =
    &["value", "values", "val", "class", "code", "gridcode", "category", "cat", "id", "landcover", "landuse"];
const COST: &[&str] = &["cost", "costs", "resistance", "friction", "impedance", "weight", "penalty"];

/// Parts of the names of a column of speeds, as in `maxspeed` or `v_kmh`.
const SPEED: &[&str] =
    &["speed", "veloci", "vitesse", "geschwindigkeit", "kmh", "km/h", "km_h", "kph", "mph", "m/s"];

/// What a table gives each value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Amount {
    Cost,
    Speed,
}

impl Amount {
    pub fn noun(self) -> &'static str {
        if self == Self::Cost { "cost" } else { "speed" }
    }

    /// Whether a column with this `name` holds such amounts.
    fn heads(self, name: &str) -> bool {
        let name = name.to_lowercase();
        let is_inverse = name.starts_with("inv") || name.replace(' ', "").starts_with("1/");
        match self {
            Self::Cost => has_word(&name, COST),
            Self::Speed => SPEED.iter().any(|part| name.contains(part)) && !is_inverse,
        }
    }

    pub fn no_rows(self) -> Error {
        let noun = self.noun();
        Error::input(format!("there are no {noun}s in it"))
            .cure(format!("write value,{noun} rows such as 41,2.5"))
    }
}

pub(super) struct Columns {
    pub value: usize,
    pub amount: usize,
    /// The column that says how one travels.
    pub mode: Option<usize>,
    /// The km/h in a unit of speed.
    pub km_h: f64,
    /// How many fields a row may have.
    pub width: usize,
}

impl Columns {
    /// The columns, and the rows that are not titles, headers or comments.
    pub fn find(mut above: Vec<Row>, kind: Amount) -> Result<(Self, Vec<Row>)> {
        let (no_rows, names_both) = (|| kind.no_rows(), |row: &Row| names_both(row, kind));
        let start = body_start(&above, kind).ok_or_else(no_rows)?;
        let mut rows = above.split_off(start);
        let is_header = |row: &&Row| names_both(row) || !row.is_comment && row.fields.len() > 1;
        let header = above.iter().rfind(|row| !row.is_comment && names_both(row));
        let header = header.or_else(|| above.iter().rfind(is_header).filter(|row| fits(row, &rows[0])));
        let names = above.iter().rfind(|row| row.fields.len() > 1 && fits(row, &rows[0]));
        header.or(names).map_or(Ok(()), |header| refuse_other(header, kind))?;
        // Tables that were joined have their header again.
        rows.retain(|row| !row.is_comment && header.is_none_or(|header| header.fields != row.fields));

        let first = header.or(rows.first()).ok_or_else(no_rows)?;
        let margin = |row: &Row| row.fields.iter().take_while(|field| field.is_empty()).count();
        let left = rows.iter().map(margin).fold(margin(first), usize::min);
        let width = first.fields.len().max(left + 2);
        let (value, amount) = match header {
            Some(header) => by_name(header, left, &rows[0], kind),
            None => (width == left + 2).then_some((left, left + 1)),
        }
        .ok_or_else(|| {
            first.fault(
                format!("it is not clear which column is the value and which the {}", kind.noun()),
                format!("name one \"value\" and one {:?} in a header line", kind.noun()),
            )
        })?;
        let mode = header.and_then(|header| header.fields.iter().position(|name| has_word(name, &["mode"])));
        let name = header.map_or("", |header| header.field(amount)).to_lowercase();
        let unit = [("mph", 1.609_344), ("m/s", 3.6), ("knot", 1.852)]
            .into_iter()
            .find(|unit| name.contains(unit.0));
        Ok((Self { value, amount, mode, km_h: unit.map_or(1.0, |unit| unit.1), width }, rows))
    }
}

/// The first row of data. A row with a number is one, unless a header follows before any complete row.
fn body_start(rows: &[Row], kind: Amount) -> Option<usize> {
    let complete = rows.iter().position(|row| row.numbers() > 1).unwrap_or(rows.len());
    let header = rows[..complete].iter().rposition(|row| !row.is_comment && names_both(row, kind));
    // This is how pandas heads columns that have no names.
    let is_data = |row: &Row| row.numbers() > 0 && row.fields != ["", "0", "1"];
    match header {
        Some(header) => (header + 1..rows.len()).find(|&index| !rows[index].is_comment),
        None => rows.iter().position(is_data),
    }
}

/// Whether `header` can head `row`. A title or a comment that only looks like a header seldom can.
fn fits(header: &Row, row: &Row) -> bool {
    !header.is_comment || header.fields.len() == row.fields.len()
}

/// Read as costs, speeds would make the fastest way the dearest, and so the other way round.
fn refuse_other(header: &Row, kind: Amount) -> Result<()> {
    let (other, option) =
        if kind == Amount::Cost { (Amount::Speed, "speed_table") } else { (Amount::Cost, "cost_table") };
    match header.fields.iter().find(|name| other.heads(name)) {
        Some(name) if !header.fields.iter().any(|name| kind.heads(name)) => {
            let (name, noun) = (quoted(name.as_bytes()), other.noun());
            let cause = format!("the column {name} holds {noun}s, and a higher speed is a lower cost");
            Err(header.fault(cause, "give the table as ").setting(option))
        }
        _ => Ok(()),
    }
}

fn names_both(row: &Row, kind: Amount) -> bool {
    row.fields.iter().position(|name| kind.heads(name)).is_some_and(|cost| {
        row.fields.iter().enumerate().any(|(column, name)| column != cost && has_word(name, VALUE))
    })
}

fn has_word(name: &str, words: &[&str]) -> bool {
    let mut parts = name.split(|character: char| !character.is_alphabetic());
    parts.any(|part| words.iter().any(|word| part.eq_ignore_ascii_case(word)))
}

/// The value's and the amount's columns, if the header leaves no doubt. Those before `left` are empty.
fn by_name(header: &Row, left: usize, first: &Row, kind: Amount) -> Option<(usize, usize)> {
    let mut columns: Vec<usize> = (left..header.fields.len()).collect();
    let is_index = matches!(header.field(left), "" | "Unnamed: 0" | "index");
    if is_index && columns.len() > 2 {
        columns.remove(0);
    }
    let is = |column: usize, words| has_word(header.field(column), words);
    let is_amount = |column: usize| kind.heads(header.field(column));
    if let [one, other] = columns[..] {
        return match (is_amount(one), is_amount(other)) {
            (true, false) => Some((other, one)),
            (false, false) if is(other, VALUE) && !is(one, VALUE) => None,
            _ => Some((one, other)),
        };
    }
    let only = |fits: &dyn Fn(usize) -> bool| {
        let mut found = columns.iter().copied().filter(|&column| fits(column));
        found.next().filter(|_| found.next().is_none())
    };
    let cost = only(&|column| header.field(column).eq_ignore_ascii_case(kind.noun()))
        .or_else(|| only(&is_amount))?;
    let value = only(&|column| header.field(column).eq_ignore_ascii_case(VALUE[0]))
        .or_else(|| only(&|column| column != cost && is(column, VALUE) && is_numeric(first.field(column))))?;
    Some((value, cost))
}
