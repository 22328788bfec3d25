//! Tables, and their CSV form.

use std::borrow::Cow;
use std::io::{self, Write};

use skerries::internal::{Element, Number, Numbers, memory, parallel};
use skerries::{with_numbers, with_type};

use crate::output::decimal::Decimal;
use crate::texts::Texts;

/// The rows that one thread words at a time.
const SHARE: usize = 1 << 11;
/// The rows whose text is in memory at once.
const BATCH: usize = 8 * SHARE;

/// Named columns of equal length.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// The columns, from the left.
    pub columns: Vec<(Cow<'static, str>, Column)>,
}

/// One column of a table.
#[derive(Clone, Debug)]
pub enum Column {
    /// Of which NaN is not known.
    Numbers(Numbers<'static>),
    /// Such as names.
    Texts(Texts),
}

impl Column {
    /// The number in a `row`. Text is NaN.
    pub fn number(&self, row: usize) -> Number {
        if let Self::Numbers(values) = self { values.get(row) } else { Number::Float(f64::NAN) }
    }

    /// Some `parts`, which are of one type.
    fn concat(parts: &[&Self]) -> skerries::Result<Self> {
        let (mut numbers, mut texts) = (Vec::new(), Texts::default());
        for part in parts {
            match part {
                Self::Numbers(own) => numbers.push(own),
                Self::Texts(own) => own.iter().for_each(|text| texts.push(text)),
            }
        }
        let Some(first) = numbers.first() else { return Ok(Self::Texts(texts)) };
        with_type!(first.number_type(), T => {
            let mut all = memory::room_for::<T>(numbers.iter().map(|own| own.len()).sum())?;
            numbers.iter().for_each(|own| all.extend_from_slice(T::unwrap(own).expect("a column has one type")));
            Ok(Self::Numbers(all.into()))
        })
    }

    fn len(&self) -> usize {
        match self {
            Self::Numbers(values) => values.len(),
            Self::Texts(texts) => texts.iter().len(),
        }
    }
}

impl Table {
    /// The table with one more column of numbers.
    pub fn with(mut self, name: impl Into<Cow<'static, str>>, values: impl Into<Numbers<'static>>) -> Self {
        self.columns.push((name.into(), Column::Numbers(values.into())));
        self
    }

    /// The rows of some `tables`, which have the same columns, one after another.
    pub fn concat(tables: &[Self]) -> skerries::Result<Self> {
        let Some(first) = tables.first() else { return Ok(Self::default()) };
        let columns = first.columns.iter().enumerate().map(|(index, (name, _))| {
            Ok((
                name.clone(),
                Column::concat(&Vec::from_iter(tables.iter().map(|table| &table.columns[index].1)))?,
            ))
        });
        Ok(Self { columns: columns.collect::<skerries::Result<_>>()? })
    }

    /// How many rows there are, the header aside.
    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |(_, values)| values.len())
    }

    /// Writes a header and the rows. Whole floats have no `.0`, and NaN is an empty field.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.columns.iter().map(|(name, _)| field(name)).collect::<Vec<_>>().join(","))?;
        self.write_rows(out, b',')
    }

    /// Writes the rows alone, with `separator` between their fields.
    pub fn write_rows(&self, out: &mut dyn Write, separator: u8) -> io::Result<()> {
        if self.columns.iter().any(|(_, values)| values.len() != self.rows()) {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "the table's columns differ in length"));
        }
        // A lone empty field would be a blank line, which readers skip.
        let nan = if self.columns.len() == 1 { "\"\"" } else { "" };
        for batch in parallel::ranges(self.rows(), BATCH) {
            let texts = parallel::map("writing", parallel::ranges(batch.len(), SHARE), |share| {
                let mut text = Vec::new();
                for row in batch.start + share.start..batch.start + share.end {
                    for (_, column) in &self.columns {
                        match column {
                            Column::Numbers(values) => {
                                with_numbers!(values, values => values[row].append(&mut text, nan))
                            }
                            Column::Texts(texts) => text.extend_from_slice(field(texts.get(row)).as_bytes()),
                        }
                        text.push(separator);
                    }
                    text.pop();
                    text.push(b'\n');
                }
                Ok(text)
            });
            texts.map_err(io::Error::other)?.iter().try_for_each(|text| out.write_all(text))?;
        }
        Ok(())
    }
}

/// A `text` as a field. What a spreadsheet would run as a formula gets an apostrophe in front.
fn field(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r'])
        && !text.parse().is_ok_and(f64::is_finite);
    let text = if is_formula { format!("'{text}").into() } else { Cow::Borrowed(text) };
    // Some spreadsheets cut at semicolons and tabs too.
    if text.contains([',', '"', '\n', '\r', ';', '\t']) {
        format!("\"{}\"", text.replace('"', "\"\"")).into()
    } else {
        text
    }
}
