//! Reads a field as a number, with a decimal point or a decimal comma.

use skerries::internal::Number;
use skerries::{Error, Result};

use crate::formats::text::is_nodata;
use crate::message::quoted;

/// Whether a cost says that its value cannot be entered.
pub(super) fn blocks(field: &str) -> bool {
    is_nodata(field.as_bytes()) || field == "∞" || field.parse() == Ok(f64::INFINITY)
}

/// Whether a field could be a value or a cost.
pub(super) fn is_numeric(field: &str) -> bool {
    blocks(field) || number(field).is_some()
}

fn number(field: &str) -> Option<Number> {
    // A comma at either end separates fields.
    if field.starts_with(',') || field.ends_with(',') {
        return None;
    }
    // Spreadsheets set off thousands with spaces that do not break.
    let plain = || field.replace(['\u{a0}', '\u{202f}'], "").replace(',', ".").replace('−', "-");
    let number: Number = field.parse().or_else(|_| plain().parse()).ok()?;
    let whole = number.to_whole().filter(|whole| whole.unsigned_abs() < 1 << f64::MANTISSA_DIGITS);
    (!number.to_f64().is_nan()).then(|| whole.map_or(number, Number::Whole))
}

/// The mark in a number such as `1,000` or `12.500`, which may also set off thousands.
fn doubtful_mark(field: &str) -> Option<char> {
    ['.', ','].into_iter().find(|&mark| {
        field.trim_start_matches(['+', '-']).split_once(mark).is_some_and(|(before, after)| {
            let digits = before.bytes().chain(after.bytes()).all(|byte| byte.is_ascii_digit());
            digits && (1..=3).contains(&before.len()) && !before.starts_with('0') && after.len() == 3
        })
    })
}

/// How a table writes fractions.
#[derive(Clone, Copy)]
pub(crate) struct Notation {
    /// Unknown if the table uses both.
    decimal_mark: Option<char>,
}

impl Notation {
    /// What the `fields` show, or else what is usual with the `separator`.
    pub fn of<'a>(separator: char, fields: impl Iterator<Item = &'a str> + Clone) -> Self {
        let is_clear = |field: &str| doubtful_mark(field).is_none() && number(field).is_some();
        let is_used = |mark: char| fields.clone().any(|field| field.contains(mark) && is_clear(field));
        let decimal_mark = match ['.', ','].map(is_used) {
            [true, true] => None,
            [true, false] => Some('.'),
            [false, true] => Some(','),
            [false, false] => Some(if separator == ';' { ',' } else { '.' }),
        };
        Self { decimal_mark }
    }

    /// The number in `field`, if it is one. It is an error if it could be two.
    pub fn read(self, field: &str) -> Result<Option<Number>> {
        match doubtful_mark(field) {
            Some(mark) if self.decimal_mark != Some(mark) => {
                let (shown, whole) = (quoted(field.as_bytes()), field.replace(mark, ""));
                Err(Error::input(format!("{shown} may be thousands or a fraction"))
                    .cure(format!("write {whole} or {field}0")))
            }
            _ => Ok(number(field)),
        }
    }
}
