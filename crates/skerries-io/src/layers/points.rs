//! A CSV file with a point on each row.

use skerries::{Error, Result};

use super::features::{FeatureSet, System};
use super::shapes::Kind;
use crate::encoding;
use crate::formats::Head;
use crate::georef::Crs;
use crate::input::Input;
use crate::message::on_line;
use crate::sheet::{self, Sheet};

/// The names that the columns across and down may have. The first pair that a file has is used.
const AXES: [[&[&str]; 2]; 3] = [
    [&["lon", "long", "longitude", "lng"], &["lat", "latitude"]],
    [&["x", "easting"], &["y", "northing"]],
    [&["col", "column"], &["row"]],
];

/// Which pair it is, and where its columns are.
fn axes(header: &[&str]) -> Option<(usize, [usize; 2])> {
    let find = |names| sheet::find(header.iter().copied(), names);
    AXES.into_iter().enumerate().find_map(|(pair, [across, down])| Some((pair, [find(across)?, find(down)?])))
}

/// Whether a table with this `header` is one of points.
pub fn heads_points(header: &[&str]) -> bool {
    axes(header).is_some()
}

pub(super) fn starts(head: &Head) -> bool {
    !head.text.contains('\0') && sheet::header(&head.text, heads_points).is_some()
}

pub(super) fn read(input: Input) -> Result<FeatureSet> {
    let unnamed = || {
        Error::input("no line names the columns of the points' coordinates")
            .cure("head them lon and lat, x and y, or row and col")
    };
    let sheet = Sheet::read(&encoding::decode(&input.into_bytes()?)?, heads_points)?;
    let sheet = sheet.ok_or_else(unnamed)?;
    let header = Vec::from_iter(sheet.columns.iter().map(|column| &*column.0));
    let (pair, columns) = axes(&header).ok_or_else(unnamed)?;
    let (mut layer, positions) =
        (FeatureSet { format: "CSV", ..FeatureSet::default() }, sheet.numbers(columns, pair == 0)?);
    layer.system = match pair {
        0 => Crs::parse("EPSG:4326").map_or(System::Usual, System::Named),
        1 => System::OfMap,
        _ => System::Cells,
    };
    let require_whole = |numbers: &[f64], line: usize| match numbers
        .iter()
        .find(|number| number.fract() != 0.0 || **number < 0.0)
    {
        Some(number) => Err(on_line(
            line,
            Error::input(format!("no cell is numbered {number}")).cure("count from 0, in whole numbers"),
        )),
        None => Ok(()),
    };
    for (&position, &line) in positions.iter().zip(&sheet.lines) {
        let centre = if pair == 2 {
            require_whole(&position, line).map(|()| position.map(|at| at + 0.5))?
        } else {
            position
        };
        layer.shapes.add(Kind::Points, [centre]);
        layer.shapes.end_feature();
    }
    if let Some(column) = sheet::find(header.iter().copied(), &["plane"]).filter(|_| pair == 2) {
        for (plane, &line) in sheet.numbers([column], false)?.iter().zip(&sheet.lines) {
            layer.planes.push(require_whole(plane, line).map(|()| plane[0] as usize)?);
        }
    }
    Ok(FeatureSet { fields: sheet.columns, lines: sheet.lines, ..layer })
}
