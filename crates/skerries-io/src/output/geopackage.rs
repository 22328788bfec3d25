//! Writes a table and its shapes as the one layer of an OGC GeoPackage 1.3.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rusqlite::types::Value;
use rusqlite::{Connection, MAIN_DB, OpenFlags, params, params_from_iter};
use skerries::internal::{Number, memory, report};
use skerries::{Error, Result};

use crate::georef::Crs;
use crate::message::name_of;
use crate::output::drawing::{Drawing, Position};
use crate::output::pending::Pending;
use crate::output::table::{Column, Table};

/// The tables and the two undefined systems that the standard asks for. The first number spells `GPKG`.
const SCHEMA: &str = "
PRAGMA application_id = 1196444487;
PRAGMA user_version = 10300;
BEGIN;
CREATE TABLE gpkg_spatial_ref_sys (
    srs_name TEXT NOT NULL, srs_id INTEGER PRIMARY KEY, organization TEXT NOT NULL,
    organization_coordsys_id INTEGER NOT NULL, definition TEXT NOT NULL, description TEXT);
CREATE TABLE gpkg_contents (
    table_name TEXT NOT NULL PRIMARY KEY, data_type TEXT NOT NULL, identifier TEXT UNIQUE, description TEXT DEFAULT '',
    last_change DATETIME NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ','now')),
    min_x DOUBLE, min_y DOUBLE, max_x DOUBLE, max_y DOUBLE, srs_id INTEGER REFERENCES gpkg_spatial_ref_sys(srs_id));
CREATE TABLE gpkg_geometry_columns (
    table_name TEXT NOT NULL UNIQUE REFERENCES gpkg_contents(table_name), column_name TEXT NOT NULL,
    geometry_type_name TEXT NOT NULL, srs_id INTEGER NOT NULL REFERENCES gpkg_spatial_ref_sys(srs_id),
    z TINYINT NOT NULL, m TINYINT NOT NULL, PRIMARY KEY (table_name, column_name));
INSERT INTO gpkg_spatial_ref_sys VALUES
    ('Undefined Cartesian SRS', -1, 'NONE', -1, 'undefined', NULL),
    ('Undefined geographic SRS', 0, 'NONE', 0, 'undefined', NULL);";

/// The id of a system that has no EPSG code.
const CUSTOM: i32 = 100_000;

/// The logs that SQLite would apply to a new file at `path`. One with several layers is not to be replaced.
pub fn stale_beside_geopackage(path: &Path) -> Result<Vec<PathBuf>> {
    let count =
        |database: Connection| database.query_row("SELECT count(*) FROM gpkg_contents", [], |row| row.get(0));
    let earlier = path
        .is_file()
        .then(|| Connection::open_with_flags(Path::new(".").join(path), OpenFlags::SQLITE_OPEN_READ_ONLY));
    if let Some(Ok(layers @ 2i64..)) = earlier.map(|database| database.and_then(count)) {
        let error = Error::input(format!("it has {layers} layers, which would all be lost"));
        return Err(error.cure("choose another name, or remove it").within(name_of(path)));
    }
    let logs = ["-wal", "-shm", "-journal"]
        .map(|ending| PathBuf::from(OsString::from_iter([path.as_os_str(), ending.as_ref()])));
    Ok(logs.into_iter().filter(|log| log.is_file()).collect())
}

/// Writes a feature of the layer `name` for each row of `table`. `draw` gives the shape for a row's index.
pub fn write_geopackage(
    file: &mut Pending,
    name: &str,
    table: &Table,
    crs: Option<&Crs>,
    draw: impl Fn(usize) -> Result<Drawing>,
) -> Result<()> {
    let system = crs.map_or(-1, |crs| crs.epsg().map_or(CUSTOM, i32::from));
    let (mut blobs, mut kinds, mut bounds) = (memory::room_for(table.rows())?, Vec::new(), None::<[f64; 4]>);
    for row in 0..table.rows() {
        let mut blob = Blob([&b"GP\0\x01"[..], &system.to_le_bytes()].concat(), &mut bounds);
        let kind = blob.geometry(&draw(row)?);
        blobs.push(kind.map(|_| blob.0));
        kinds.extend(kind.filter(|kind| !kinds.contains(kind)));
        if row.is_multiple_of(1 << 10) {
            report("writing", row as f64 / table.rows() as f64)?;
        }
    }
    // SQLite's own memory is not counted. It holds the database, and then a copy.
    let bytes = blobs.iter().flatten().map(Vec::len).sum::<usize>() + 12 * table.rows() * table.columns.len();
    memory::afford("writing the GeoPackage", 0, 2 * bytes as u64)?;
    let layer =
        Layer { name, kind: if let [only] = kinds[..] { only } else { "GEOMETRY" }, system, crs, bounds };
    let failed = |error: rusqlite::Error| {
        Error::input(format!("the GeoPackage cannot be made ({error})")).within(&file.name)
    };
    let mut database = Connection::open_in_memory().map_err(failed)?;
    layer.write(&database, table, blobs).map_err(failed)?;
    let bytes = database.serialize(MAIN_DB).map_err(failed)?;
    file.write_with(|out| out.write_all(&bytes))
}

struct Layer<'a> {
    name: &'a str,
    kind: &'static str,
    system: i32,
    crs: Option<&'a Crs>,
    bounds: Option<[f64; 4]>,
}

impl Layer<'_> {
    fn write(
        &self,
        database: &Connection,
        table: &Table,
        blobs: Vec<Option<Vec<u8>>>,
    ) -> rusqlite::Result<()> {
        let Self { name, kind, system, .. } = *self;
        database.execute_batch(SCHEMA)?;
        let wgs84 = Crs::parse("EPSG:4326");
        for (crs, id) in wgs84.iter().zip([4326]).chain(self.crs.zip(Some(system))) {
            let (organization, wkt) =
                (if id == CUSTOM { "NONE" } else { "EPSG" }, crs.wkt().unwrap_or("undefined".into()));
            let row = params![crs.to_string(), id, organization, wkt];
            database.execute(
                "INSERT OR IGNORE INTO gpkg_spatial_ref_sys VALUES (?1, ?2, ?3, ?2, ?4, NULL)",
                row,
            )?;
        }
        let [left, bottom, right, top] = [0, 1, 2, 3].map(|side| self.bounds.map(|bounds| bounds[side]));
        database.execute(
            "INSERT INTO gpkg_contents (table_name, identifier, data_type, min_x, min_y, max_x, max_y, srs_id)
                VALUES (?1, ?1, 'features', ?2, ?3, ?4, ?5, ?6)",
            params![name, left, bottom, right, top, system],
        )?;
        database.execute(
            "INSERT INTO gpkg_geometry_columns VALUES (?1, 'geom', ?2, ?3, 0, 0)",
            params![name, kind, system],
        )?;

        let quoted = |name: &str| format!("\"{}\"", name.replace('"', "\"\""));
        let columns = String::from_iter(table.columns.iter().map(|(name, column)| match column {
            Column::Texts(_) => format!(", {} TEXT", quoted(name)),
            Column::Numbers(values) if values.number_type().is_float() => format!(", {} REAL", quoted(name)),
            Column::Numbers(_) => format!(", {} INTEGER", quoted(name)),
        }));
        let (name, marks) = (quoted(name), ", ?".repeat(table.columns.len()));
        database.execute(
            &format!(
                "CREATE TABLE {name} (fid INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, geom {kind}{columns})"
            ),
            [],
        )?;
        let mut insert = database.prepare(&format!("INSERT INTO {name} VALUES (NULL, ?{marks})"))?;
        for (row, blob) in blobs.into_iter().enumerate() {
            let values = table.columns.iter().map(|(_, column)| match (column, column.number(row)) {
                (Column::Texts(texts), _) => Value::Text(texts.get(row).into()),
                (_, Number::Whole(whole)) => {
                    i64::try_from(whole).map_or(Value::Real(whole as f64), Value::Integer)
                }
                // SQLite makes NULL of NaN.
                (_, Number::Float(float)) => Value::Real(float),
            });
            insert.execute(params_from_iter(
                [blob.map_or(Value::Null, Value::Blob)].into_iter().chain(values),
            ))?;
        }
        database.execute_batch("COMMIT")
    }
}

/// A geometry in well-known binary, and the box round all that has been written.
struct Blob<'a>(Vec<u8>, &'a mut Option<[f64; 4]>);

impl Blob<'_> {
    /// Gives the name of its kind, unless it is nothing.
    fn geometry(&mut self, drawing: &Drawing) -> Option<&'static str> {
        match drawing {
            Drawing::Nothing => None,
            Drawing::Point(point) => {
                self.start(1).position(point);
                Some("POINT")
            }
            Drawing::Lines(lines) => {
                self.start(5).count(lines.len());
                lines.iter().for_each(|line| self.start(2).path(line, &[]));
                Some("MULTILINESTRING")
            }
            Drawing::Polygons(polygons) => {
                self.start(6).count(polygons.len());
                for rings in polygons {
                    self.start(3).count(rings.len());
                    rings.iter().for_each(|ring| self.path(ring, &ring[..1]));
                }
                Some("MULTIPOLYGON")
            }
        }
    }

    /// Starts the geometry with this `code`, in little-endian order.
    fn start(&mut self, code: usize) -> &mut Self {
        self.0.push(1);
        self.count(code);
        self
    }

    fn count(&mut self, count: usize) {
        self.0.extend((count as u32).to_le_bytes());
    }

    fn path(&mut self, positions: &[Position], closing: &[Position]) {
        self.count(positions.len() + closing.len());
        positions.iter().chain(closing).for_each(|position| self.position(position));
    }

    fn position(&mut self, &[x, y]: &Position) {
        self.0.extend([x, y].into_iter().flat_map(f64::to_le_bytes));
        let [left, bottom, right, top] = self.1.unwrap_or([x, y, x, y]);
        *self.1 = Some([left.min(x), bottom.min(y), right.max(x), top.max(y)]);
    }
}
