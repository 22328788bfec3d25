//! The features of an OGC GeoPackage, which is an SQLite database.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, MAIN_DB, OpenFlags, Row};
use skerries::internal::report;
use skerries::{Error, Result};

use super::features::{Choices, FeatureSet, System};
use crate::georef::Crs;
use crate::input::Input;
use crate::message::printable;
use crate::origin::Origin;
use crate::texts::Texts;

const LAYERS: &str =
    "SELECT table_name, column_name, organization || ':' || organization_coordsys_id, definition
        FROM gpkg_geometry_columns LEFT JOIN gpkg_spatial_ref_sys USING (srs_id) ORDER BY table_name";

fn damaged(error: rusqlite::Error) -> Error {
    Error::input(format!(
        "this is no GeoPackage of shapes, or is damaged ({})",
        printable(&error.to_string())
    ))
    .cure("export the layer again")
}

pub(super) fn read(origin: Origin, input: Input, choices: &Choices) -> Result<FeatureSet> {
    let database = connect(origin, input)?;
    let describe = |row: &Row| Ok([0, 1, 2, 3].map(|column| as_text(row.get_ref_unwrap(column))));
    let all = database.prepare(LAYERS).and_then(|mut query| query.query_map([], describe)?.collect());
    let all: Vec<[String; 4]> = all.map_err(damaged)?;
    let [table, geometry, code, wkt] =
        &all[super::choose(&Vec::from_iter(all.iter().map(|own| own[0].clone())), choices)?];
    // The standard's two systems that say nothing are "undefined", and GDAL's is "Undefined SRS".
    let crs = Crs::parse(code).or_else(|| Crs::parse(wkt).filter(|_| !wkt.contains("Undefined")));
    let system = crs.map_or(System::Unnamed, System::Named);
    let mut layer = FeatureSet { format: "GeoPackage", system, ..FeatureSet::default() };

    let mut query =
        database.prepare(&format!("SELECT * FROM \"{}\"", table.replace('"', "\"\""))).map_err(damaged)?;
    let shape = query.column_index(geometry).map_err(damaged)?;
    let others = Vec::from_iter((0..query.column_count()).filter(|&column| column != shape));
    let name = |&column: &usize| Ok((query.column_name(column)?.into(), Texts::default()));
    layer.fields = others.iter().map(name).collect::<rusqlite::Result<_>>().map_err(damaged)?;
    let mut rows = query.query([]).map_err(damaged)?;
    while let Some(row) = rows.next().map_err(damaged)? {
        for ((_, values), &column) in layer.fields.iter_mut().zip(&others) {
            values.push(&as_text(row.get_ref_unwrap(column)));
        }
        if let ValueRef::Blob(blob) = row.get_ref_unwrap(shape) {
            let number = layer.count() + 1;
            layer
                .shapes
                .add_wkb(after_header(blob))
                .map_err(|error| error.within(format_args!("feature {number}")))?;
        }
        layer.shapes.end_feature();
        if layer.count().is_multiple_of(1 << 12) {
            report("reading", 0.0)?;
        }
    }
    Ok(layer)
}

/// A file on disk is opened where it lies, since its latest edits may still be in a log beside it.
fn connect(origin: Origin, input: Input) -> Result<Connection> {
    if let (Some(path), Input::File { .. }) = (origin.path, &input) {
        // SQLite would take a name that starts with `file:` for an address.
        let path = std::path::Path::new(".").join(path);
        return Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(damaged);
    }
    let mut bytes = input.into_bytes()?;
    // These two say whether there is such a log.
    bytes.iter_mut().skip(18).take(2).for_each(|version| *version = 1);
    let mut database = Connection::open_in_memory().map_err(damaged)?;
    database.deserialize_read_exact(MAIN_DB, &bytes[..], bytes.len(), true).map_err(damaged)?;
    Ok(database)
}

/// The well-known binary that follows `GP`, a version, flags, the system's id and an envelope.
fn after_header(blob: &[u8]) -> &[u8] {
    let envelope = blob.get(3).and_then(|flags| [0, 32, 48, 48, 64].get(usize::from(flags >> 1 & 7)));
    envelope.and_then(|envelope| blob.get(8 + envelope..)).unwrap_or_default()
}

fn as_text(value: ValueRef) -> String {
    match value {
        ValueRef::Integer(whole) => whole.to_string(),
        ValueRef::Real(float) => float.to_string(),
        ValueRef::Text(bytes) => String::from_utf8_lossy(bytes).into(),
        ValueRef::Null | ValueRef::Blob(_) => String::new(),
    }
}
