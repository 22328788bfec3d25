//! A table under a header, as a spreadsheet saves it: with any separator, titles, and empty rows.

use csv::{ReaderBuilder, StringRecord};
use skerries::internal::{memory, parallel, report};
use skerries::{Error, Result};

use crate::cost_table::fields::Notation;
use crate::message::{cure_for, on_line, quoted};
use crate::texts::Texts;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// The header is among so many first lines.
const MOST_TITLES: usize = 100;

pub(crate) struct Sheet {
    /// Each with its name, as it was written.
    pub columns: Vec<(String, Texts)>,
    /// Where each row starts, from 1.
    pub lines: Vec<usize>,
    separator: u8,
}

/// The first of some `names` that is a column's, in any letter case and with any unit in brackets.
pub(crate) fn find<'a>(header: impl Iterator<Item = &'a str> + Clone, names: &[&str]) -> Option<usize> {
    let bare =
        |column: &'a str| column.split(['(', '[']).next().unwrap_or_default().trim_matches([' ', '#', '"']);
    names.iter().find_map(|name| header.clone().position(|column| bare(column).eq_ignore_ascii_case(name)))
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes())
}

/// The offset and the separator of the first line that `is_header`.
pub(crate) fn header(text: &str, is_header: impl Fn(&[&str]) -> bool) -> Option<(usize, u8)> {
    let mut offset = 0;
    text.split_inclusive(['\n', '\r']).take(MOST_TITLES).find_map(|line| {
        let heads = |separator: &u8| {
            let names = reader(line, *separator).into_records().next().and_then(|names| names.ok());
            names.is_some_and(|names| is_header(&Vec::from_iter(&names)))
        };
        offset += line.len();
        SEPARATORS.into_iter().find(heads).map(|separator| (offset - line.len(), separator))
    })
}

impl Sheet {
    /// The rows below the first line that `is_header`, if one is.
    pub fn read(text: &str, is_header: impl Fn(&[&str]) -> bool) -> Result<Option<Self>> {
        memory::afford("reading it", text.len() as u64, 6 * text.len() as u64)?;
        let text = text.trim_end_matches('\x1a');
        let Some((offset, separator)) = header(text, is_header) else { return Ok(None) };
        let (mut reader, mut header, mut row) =
            (reader(&text[offset..], separator), StringRecord::new(), StringRecord::new());
        let mut next = |row: &mut StringRecord| reader.read_record(row).expect("any text in memory is read");
        next(&mut header);
        let columns = header.iter().map(|name| (name.trim().into(), Texts::default())).collect();
        let mut sheet = Self { columns, lines: Vec::new(), separator };
        // The reader's own count of lines leaves out the empty ones.
        let (mut line, mut counted) = (1, 0);
        while next(&mut row) {
            let after = offset + row.position().map_or(0, |position| position.byte() as usize);
            let start = text.len() - text[after..].trim_start_matches(['\n', '\r']).len();
            (line, counted) = (line + breaks(&text[counted..start]), start);
            let is_blank = |field: &str| field.trim().is_empty();
            let is_comment = row[0].starts_with('#') && row.iter().skip(1).all(is_blank);
            if row.iter().all(is_blank) || is_comment || row == header {
                continue;
            }
            if !row.iter().skip(header.len()).all(is_blank) {
                let cause = format!("there are {} fields in a table of {} columns", row.len(), header.len());
                return Err(on_line(
                    line,
                    Error::input(cause).cure("write fractions with a point, and put names in quotes"),
                ));
            }
            for (index, (_, column)) in sheet.columns.iter_mut().enumerate() {
                column.push(unpadded(row.get(index).unwrap_or_default()));
            }
            sheet.lines.push(line);
            if sheet.lines.len().is_multiple_of(1 << 16) {
                report("reading", start as f64 / text.len() as f64)?;
            }
        }
        // A quote that is never closed takes in all the rows below it.
        let last = &text[counted..];
        if sheet.columns.iter().filter_map(|column| column.1.iter().last()).any(|field| breaks(field) > 0)
            && last.matches('"').count() % 2 == 1
        {
            return Err(on_line(line, Error::input("a quote is never closed").cure("close it or remove it")));
        }
        Ok(Some(sheet))
    }

    /// The numbers in some `columns`. If they `are_small`, no mark in them can set off thousands.
    pub fn numbers<const N: usize>(&self, columns: [usize; N], are_small: bool) -> Result<Vec<[f64; N]>> {
        let all = columns.iter().flat_map(|&column| self.columns[column].1.iter());
        let notation = (!are_small).then(|| Notation::of(self.separator.into(), all));
        let number = |row: usize, column: usize| {
            let (name, field) = (&self.columns[column].0, self.columns[column].1.get(row));
            let number = match notation {
                Some(notation) => notation.read(field)?.map(|number| number.to_f64()),
                None => fast_float2::parse(field)
                    .ok()
                    .or_else(|| field.replace(',', ".").replace('−', "-").parse().ok()),
            };
            number.filter(|number: &f64| number.is_finite()).ok_or_else(|| match field {
                "" => Error::input(format!("the {} is missing", quoted(name.as_bytes())))
                    .cure("fill it in, or remove the row"),
                _ => Error::input(format!(
                    "the {} {} is not a number",
                    quoted(name.as_bytes()),
                    quoted(field.as_bytes())
                ))
                .cure(cure_for(field.as_bytes(), "write a plain decimal number, such as -12.5")),
            })
        };
        let row = |row: usize| {
            let mut numbers = [0.0; N];
            for (slot, &column) in numbers.iter_mut().zip(&columns) {
                *slot = number(row, column).map_err(|error| on_line(self.lines[row], error))?;
            }
            Ok(numbers)
        };
        memory::concat(parallel::map("reading", parallel::ranges(self.lines.len(), 1 << 14), |rows| {
            rows.map(row).collect()
        })?)
    }
}

/// The reader takes a quote after a space for a letter.
fn unpadded(field: &str) -> &str {
    let quoted = field.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    quoted.filter(|_| field.starts_with(' ')).unwrap_or(field.trim())
}

/// How many lines end in `text`, in LF, CRLF or CR.
fn breaks(text: &str) -> usize {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b'\n', b'\r', bytes)
        .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'))
        .count()
}
