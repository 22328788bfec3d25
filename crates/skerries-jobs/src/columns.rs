//! Builds tables, and names the columns that a place takes.

use serde_json::Value;
use skerries::internal::{Element, Number, Numbers, memory, parallel};
use skerries::{Cell, Result};
use skerries_io::Table;

use crate::Chart;

/// The names of a place's columns: row, column, x, y, longitude and latitude.
pub(crate) type PlaceNames = [&'static str; 6];

macro_rules! place_names {
    ($prefix:literal) => {
        place_names!($prefix, "row" "col" "x" "y" "lon" "lat")
    };
    ($prefix:literal, $($name:literal)*) => {
        [$(concat!($prefix, $name)),*]
    };
}

pub(crate) const CELL: PlaceNames = place_names!("");
pub(crate) const CENTROID: PlaceNames = place_names!("centroid_");
pub(crate) const FROM: PlaceNames = place_names!("from_");
pub(crate) const TO: PlaceNames = place_names!("to_");
pub(crate) const NEAREST: PlaceNames = place_names!("nearest_");

/// Rows are filled in shares of this many, which the threads divide among them.
const SHARE: usize = 1 << 16;

/// A table in the making. Each column comes from a function of the row's index.
pub(crate) struct Columns<'a> {
    chart: &'a Chart,
    rows: usize,
    table: Table,
}

impl<'a> Columns<'a> {
    pub fn new(chart: &'a Chart, rows: usize) -> Result<Self> {
        const WIDEST_ROW: u64 = 160;
        memory::afford("the table", 0, rows as u64 * WIDEST_ROW)?;
        Ok(Self { chart, rows, table: Table::default() })
    }

    pub fn add<T: Element>(self, name: &'static str, value: impl Fn(usize) -> T + Sync) -> Result<Self> {
        let mut values = memory::zeroed(self.rows)?;
        parallel::map("tabulating", values.chunks_mut(SHARE).enumerate(), |(share, values)| {
            values.iter_mut().zip(share * SHARE..).for_each(|(slot, index)| *slot = value(index));
            Ok(())
        })?;
        Ok(self.with(name, values.into()))
    }

    pub fn with(mut self, name: &'static str, values: Numbers<'static>) -> Self {
        self.table.columns.push((name, values));
        self
    }

    /// Adds a cell's row and column.
    pub fn cell(self, names: PlaceNames, cell: impl Fn(usize) -> Cell + Sync) -> Result<Self> {
        self.add(names[0], |index| cell(index).row as i32)?.add(names[1], |index| cell(index).col as i32)
    }

    /// Adds a cell's row and column, and the coordinates of its centre.
    pub fn place(self, names: PlaceNames, cell: impl Fn(usize) -> Cell + Sync) -> Result<Self> {
        self.cell(names, &cell)?.coordinates(names, |index| centre(cell(index)))
    }

    /// Adds what coordinates are known for a point, whose row and column are whole at cell centres.
    pub fn coordinates(self, names: PlaceNames, point: impl Fn(usize) -> (f64, f64) + Sync) -> Result<Self> {
        let Some(transform) = self.chart.georef.transform else { return Ok(self) };
        // A cell that is centred on a pole has corners beyond it, which are measured as lying on it.
        let pole = if self.chart.is_on_sphere() { 90.0 } else { f64::INFINITY };
        let xy = |index| {
            let (row, col) = point(index);
            let (x, y) = transform.xy(row + 0.5, col + 0.5);
            (x, y.clamp(-pole, pole))
        };
        let columns = self.add_pair([names[2], names[3]], xy)?;
        let Some(projection) = columns.chart.projection() else { return Ok(columns) };
        columns.add_pair([names[4], names[5]], |index| {
            let (x, y) = xy(index);
            // A row of cells may be centred on a pole, give or take some rounding.
            match projection.lon_lat(x, y).filter(|(_, lat)| lat.abs() < 90.0 + 1e-6) {
                Some((lon, lat)) => (wrapped(lon), lat.clamp(-90.0, 90.0)),
                None => (f64::NAN, f64::NAN),
            }
        })
    }

    /// Adds two columns whose values are found together.
    fn add_pair(self, names: [&'static str; 2], pair: impl Fn(usize) -> (f64, f64) + Sync) -> Result<Self> {
        let (mut firsts, mut seconds) = (memory::zeroed(self.rows)?, memory::zeroed(self.rows)?);
        let shares = firsts.chunks_mut(SHARE).zip(seconds.chunks_mut(SHARE)).enumerate();
        parallel::map("tabulating", shares, |(share, (firsts, seconds))| {
            for ((first, second), index) in firsts.iter_mut().zip(seconds).zip(share * SHARE..) {
                (*first, *second) = pair(index);
            }
            Ok(())
        })?;
        Ok(self.with(names[0], firsts.into()).with(names[1], seconds.into()))
    }

    pub fn finish(self) -> Table {
        self.table
    }
}

/// A longitude from -180 to 180. One that is so already keeps every digit.
fn wrapped(lon: f64) -> f64 {
    if lon.abs() <= 180.0 { lon } else { lon - 360.0 * (lon / 360.0).round() }
}

pub(crate) fn centre(cell: Cell) -> (f64, f64) {
    (cell.row as f64, cell.col as f64)
}

/// The first row of a table as a JSON object.
pub(crate) fn first_row(table: &Table) -> Value {
    table.columns.iter().map(|(name, values)| (*name, json(values.get(0)))).collect()
}

/// JSON has no NaN or infinity, so those become text that number parsers accept.
pub(crate) fn json(number: Number) -> Value {
    match number {
        Number::Whole(whole) => serde_json::Number::from_i128(whole).into(),
        Number::Float(float) if float.is_finite() => float.into(),
        Number::Float(float) => float.to_string().to_lowercase().into(),
    }
}
