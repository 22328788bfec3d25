//! The header: `{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }`.

use skerries::internal::NumberType;
use skerries::volume::Extent;
use skerries::{Error, Result};

use crate::formats::array::{Layout, Stored};
use crate::input::Input;
use crate::message::quoted;
use crate::output::writer::RasterSpec;

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

const NATIVE: char = if cfg!(target_endian = "little") { '<' } else { '>' };

const CODES: [(NumberType, &str); 10] = [
    (NumberType::U8, "u1"),
    (NumberType::U16, "u2"),
    (NumberType::U32, "u4"),
    (NumberType::U64, "u8"),
    (NumberType::I8, "i1"),
    (NumberType::I16, "i2"),
    (NumberType::I32, "i4"),
    (NumberType::I64, "i8"),
    (NumberType::F32, "f4"),
    (NumberType::F64, "f8"),
];

/// Axes of length 1 are dropped, but a stack keeps three.
pub(super) fn read(input: &Input, is_stack: bool) -> Result<Layout> {
    let (offset, len) = match input.read(MAGIC.len() as u64, 6)?[..] {
        [1, _, a, b, ..] => (10, u16::from_le_bytes([a, b]).into()),
        [2 | 3, _, a, b, c, d] => (12, u32::from_le_bytes([a, b, c, d]).into()),
        _ => return Err(damaged()),
    };
    let text = String::from_utf8_lossy(&input.read(offset, len)?).replace('"', "'");
    let (stored, swapped) = value_type(entry(&text, "descr")?)?;
    let extent = extent(entry(&text, "shape")?, is_stack)?;
    let by_column = match entry(&text, "fortran_order")? {
        // A single row or column lies the same way in both orders.
        order if order.starts_with("True") => {
            extent.cells() > extent.planes.max(extent.rows).max(extent.cols)
        }
        order if order.starts_with("False") => false,
        _ => return Err(damaged()),
    };
    Ok(Layout { stored, swapped, by_column, extent, start: offset + len })
}

/// All that precedes the values of an array in raster order and this machine's byte order.
pub(super) fn encode(&RasterSpec { number_type, planes, shape, .. }: &RasterSpec) -> Vec<u8> {
    // Any raster's header fits in this, and the values start at a multiple of 64 as NumPy's do.
    const LEN: u8 = 118;
    let code = CODES.iter().find(|code| code.0 == number_type).map_or("", |code| code.1);
    let order = if number_type.size() == 1 { '|' } else { NATIVE };
    let axes = Vec::from_iter(planes.into_iter().chain([shape.rows, shape.cols]).map(|len| len.to_string()));
    let text =
        format!("{{'descr': '{order}{code}', 'fortran_order': False, 'shape': ({}), }}", axes.join(", "));
    [MAGIC, &[1, 0, LEN, 0], format!("{text:0$}\n", usize::from(LEN) - 1).as_bytes()].concat()
}

/// The text from the value of `key` on.
fn entry<'a>(text: &'a str, key: &str) -> Result<&'a str> {
    let (_, rest) = text.split_once(&format!("'{key}'")).ok_or_else(damaged)?;
    rest.trim_start().strip_prefix(':').map(str::trim_start).ok_or_else(damaged)
}

fn value_type(entry: &str) -> Result<(Stored, bool)> {
    let refuse = |what: &str| {
        Error::input(format!("the array holds {what}"))
            .cure("save one array of plain numbers, such as a.astype(float)")
    };
    let (descr, _) = entry
        .strip_prefix('\'')
        .and_then(|rest| rest.split_once('\''))
        .ok_or_else(|| if entry.starts_with('[') { refuse("records") } else { damaged() })?;
    let stored = match descr.trim_start_matches(['<', '>', '|', '=']) {
        "b1" | "?" => Stored::Bool,
        "f2" => Stored::Half,
        "O" => return Err(refuse("Python objects")),
        code => match CODES.iter().find(|known| known.1 == code) {
            Some(known) => Stored::Plain(known.0),
            None => return Err(refuse(&format!("values of type {}", quoted(descr.as_bytes())))),
        },
    };
    Ok((stored, descr.starts_with(['<', '>']) && !descr.starts_with(NATIVE)))
}

fn extent(entry: &str, is_stack: bool) -> Result<Extent> {
    let (tuple, _) = entry.strip_prefix('(').and_then(|rest| rest.split_once(')')).ok_or_else(damaged)?;
    // Python 2 wrote `3L`.
    let axes = tuple.split(',').map(|axis| axis.trim().trim_end_matches('L')).filter(|axis| !axis.is_empty());
    let axes: Vec<usize> = axes.map(|axis| axis.parse().map_err(|_| damaged())).collect::<Result<_>>()?;
    if axes.contains(&0) {
        return Err(Error::input(format!("the array has the shape {axes:?}, so it is empty"))
            .cure("save one with cells"));
    }
    let mut kept = axes.clone();
    let single = |axes: &[usize]| match is_stack {
        true => axes.iter().rposition(|&len| len == 1).filter(|_| axes.len() > 3),
        false => axes.iter().position(|&len| len == 1).filter(|_| axes.len() > 2),
    };
    while let Some(single) = single(&kept) {
        kept.remove(single);
    }
    match kept[..] {
        [] => Ok(Extent::new(1, 1, 1)),
        [cols] => Ok(Extent::new(1, 1, cols)),
        [rows, cols] => Ok(Extent::new(1, rows, cols)),
        [planes, rows, cols] => Ok(Extent::new(planes, rows, cols)),
        _ => Err(Error::input(format!(
            "the array has the shape {axes:?}, and a map has two axes, or a volume three"
        ))
        .cure("save one part, such as a[0] or a[..., 0]")),
    }
}

fn damaged() -> Error {
    Error::input("the NPY header is damaged").cure("save the array again with numpy.save")
}
