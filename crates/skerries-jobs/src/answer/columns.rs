//! Builds tables, and names the columns that a place takes.

use std::ops::Range;

use serde_json::Value;
use skerries::internal::{Element, Number, Numbers, memory, parallel};
use skerries::{Cell, Result, with_numbers};
use skerries_io::internal::{Column, Table, Texts};

use crate::MapInfo;
use crate::input::measured::Statistics;
use crate::space::Position;

/// The names of a place's columns: plane, row, column, x, y, longitude and latitude.
pub(crate) type PlaceNames = [&'static str; 7];

macro_rules! place_names {
    ($prefix:literal) => {
        place_names!($prefix, "plane" "row" "col" "x" "y" "lon" "lat")
    };
    ($prefix:literal, $($name:literal)*) => {
        [$(concat!($prefix, $name)),*]
    };
}

pub(crate) const CELL: PlaceNames = place_names!("");
pub(crate) const CENTROID: PlaceNames = place_names!("centroid_");
pub(crate) const LEAST: PlaceNames = place_names!("min_");
pub(crate) const GREATEST: PlaceNames = place_names!("max_");
pub(crate) const FROM: PlaceNames = place_names!("from_");
pub(crate) const TO: PlaceNames = place_names!("to_");
pub(crate) const NEAREST: PlaceNames = place_names!("nearest_");

const TABLE: &str = "the table";

/// Threads divide the rows among them in shares of this many...
const SHARE: usize = 1 << 16;
/// ...and fill so many of every column in turn, while what those are made from is in the cache.
const BLOCK: usize = 1 << 10;

/// Fills some rows of a share, given the index of its first row and its bytes in each column.
type Fill<'a> = Box<dyn Fn(usize, Range<usize>, &mut [&mut [u8]]) + Sync + 'a>;

/// A table in the making. Each column comes from a function of the row's index.
pub(crate) struct Columns<'a> {
    info: &'a MapInfo,
    rows: usize,
    table: Table,
    fills: Vec<Fill<'a>>,
}

impl<'a> Columns<'a> {
    pub fn new(info: &'a MapInfo, rows: usize) -> Result<Self> {
        /// About what the numbers that are not coordinates take.
        const BYTES_A_ROW: u64 = 64;
        memory::expect(TABLE, rows as u64 * (BYTES_A_ROW + coordinate_bytes(info)))?;
        Ok(Self { info, rows, table: Table::default(), fills: Vec::new() })
    }

    pub fn add<T: Element>(self, name: &'static str, value: impl Fn(usize) -> T + Sync + 'a) -> Result<Self> {
        self.add_together([name], move |index| [value(index)])
    }

    /// Adds columns whose values are found together.
    pub fn add_together<T: Element, const N: usize>(
        mut self,
        names: [&'static str; N],
        values: impl Fn(usize) -> [T; N] + Sync + 'a,
    ) -> Result<Self> {
        let first_column =
            self.table.columns.iter().filter(|column| matches!(column.1, Column::Numbers(_))).count();
        for name in names {
            self.table = self.table.with(name, memory::zeroed::<T>(self.rows)?);
        }
        self.fills.push(Box::new(move |first_row, rows, columns| {
            let own: &mut [_; N] = columns[first_column..].first_chunk_mut().expect("they were added");
            let mut own = own.each_mut().map(|bytes| bytemuck::cast_slice_mut::<u8, T>(bytes));
            for row in rows {
                own.iter_mut().zip(values(first_row + row)).for_each(|(column, value)| column[row] = value);
            }
        }));
        Ok(self)
    }

    pub fn with(self, name: &'static str, values: Numbers<'static>) -> Self {
        Self { table: self.table.with(name, values), ..self }
    }

    pub fn with_texts(mut self, name: &'static str, texts: Texts) -> Self {
        self.table.columns.push((name.into(), Column::Texts(texts)));
        self
    }

    /// Adds the name of the island with each `id`, if islands have names.
    pub fn island_names(self, name: &'static str, id: impl Fn(usize) -> u32) -> Self {
        let Some(names) = &self.info.names else { return self };
        let texts = (0..self.rows).map(|index| names.of(id(index))).collect();
        self.with_texts(name, texts)
    }

    /// Adds what a raster has in each row's cells, if that has any.
    pub fn statistics(self, of: impl Fn(usize) -> Option<Statistics> + Sync + 'a) -> Result<Self> {
        self.add_together(["mean", "min", "max", "sum"], move |index| {
            of(index).unwrap_or([f64::NAN, f64::NAN, f64::NAN, 0.0])
        })
    }

    /// Adds a column for each axis, from a plane, a row and a column.
    pub fn axes<T: Element>(
        self,
        names: PlaceNames,
        at: impl Fn(usize) -> [T; 3] + Sync + 'a,
    ) -> Result<Self> {
        if self.info.planes.is_some() {
            return self.add_together([names[0], names[1], names[2]], at);
        }
        self.add_together([names[1], names[2]], move |index| {
            let [_, row, col] = at(index);
            [row, col]
        })
    }

    /// Adds where a cell is along each axis.
    pub fn cell<C: Position>(self, names: PlaceNames, cell: impl Fn(usize) -> C + Sync + 'a) -> Result<Self> {
        self.axes(names, move |index| <[usize; 3]>::from(cell(index).into()).map(|at| at as i32))
    }

    /// Adds that, and the coordinates of the cell's centre.
    pub fn place<C: Position>(
        self,
        names: PlaceNames,
        cell: impl Fn(usize) -> C + Sync + Copy + 'a,
    ) -> Result<Self> {
        self.cell(names, cell)?.coordinates(names, move |index| centre(cell(index)))
    }

    /// Adds what coordinates are known for a point, whose row and column are whole at cell centres.
    pub fn coordinates(
        self,
        names: PlaceNames,
        point: impl Fn(usize) -> (f64, f64) + Sync + Copy + 'a,
    ) -> Result<Self> {
        let Some(transform) = self.info.georef.transform else { return Ok(self) };
        // A cell that is centred on a pole has corners beyond it, which are measured as lying on it.
        let pole =
            if self.info.scale.is_on_sphere() && self.info.is_lon_lat() { 90.0 } else { f64::INFINITY };
        let xy = move |index| {
            let (row, col) = point(index);
            let (x, y) = transform.xy(row + 0.5, col + 0.5);
            [x, y.clamp(-pole, pole)]
        };
        let columns = self.add_together([names[3], names[4]], xy)?;
        let Some(projection) = columns.info.projection() else { return Ok(columns) };
        columns.add_together([names[5], names[6]], move |index| {
            let [x, y] = xy(index);
            // A row of cells may be centred on a pole, give or take some rounding.
            match projection.lon_lat(x, y).filter(|(_, lat)| lat.abs() < 90.0 + 1e-6) {
                Some((lon, lat)) => [wrapped(lon), lat.clamp(-90.0, 90.0)],
                None => [f64::NAN; 2],
            }
        })
    }

    pub fn finish(mut self) -> Result<Table> {
        let mut shares: Vec<_> = parallel::ranges(self.rows, SHARE).map(|rows| (rows, Vec::new())).collect();
        for (_, column) in &mut self.table.columns {
            let Column::Numbers(values) = column else { continue };
            with_numbers!(values, values => for ((_, share), values) in shares.iter_mut().zip(values.to_mut().chunks_mut(SHARE)) {
                share.push(bytemuck::cast_slice_mut(values));
            });
        }
        parallel::map("tabulating", shares, |(rows, mut columns)| {
            for block in parallel::ranges(rows.len(), BLOCK) {
                self.fills.iter().for_each(|fill| fill(rows.start, block.clone(), &mut columns));
            }
            Ok(())
        })?;
        Ok(self.table)
    }
}

/// One row, with a cell and what coordinates are known for it.
pub fn place_of(info: &MapInfo, cell: Cell) -> Result<Table> {
    Columns::new(info, 1)?.place(CELL, move |_| cell)?.finish()
}

/// Foresees a table whose rows have so many `bytes` beside their coordinates.
pub(crate) fn foresee_table(info: &MapInfo, rows: impl FnOnce() -> u64, bytes: u64) {
    memory::foresee(TABLE, || rows() * (bytes + coordinate_bytes(info)));
}

/// The most that the coordinates of a row take: two places, each in two systems.
fn coordinate_bytes(info: &MapInfo) -> u64 {
    info.georef.transform.map_or(0, |_| memory::bytes_of::<[f64; 2]>(4))
}

/// A longitude from -180 to 180. One that is so already keeps every digit.
fn wrapped(lon: f64) -> f64 {
    if lon.abs() <= 180.0 { lon } else { lon - 360.0 * (lon / 360.0).round() }
}

/// The centre of a `cell` within its plane.
pub(crate) fn centre(cell: impl Position) -> (f64, f64) {
    let [_, row, col] = cell.centre();
    (row, col)
}

/// The first row of a table as a JSON object, with null for what is not known.
pub(crate) fn first_row(table: &Table) -> Value {
    let known = |number: Number| (!number.to_f64().is_nan()).then(|| json(number));
    let value = |column: &Column| match column {
        Column::Numbers(values) => known(values.get(0)),
        Column::Texts(texts) => Some(texts.get(0).into()),
    };
    table.columns.iter().map(|(name, column)| (&**name, value(column))).collect()
}

/// JSON has no NaN or infinity, so those become text that number parsers accept.
pub(crate) fn json(number: Number) -> Value {
    match number {
        Number::Whole(whole) => serde_json::Number::from_i128(whole).into(),
        Number::Float(float) if float.is_finite() => float.into(),
        Number::Float(float) => float.to_string().to_lowercase().into(),
    }
}
