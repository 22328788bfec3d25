//! Writes a table and its shapes as GeoJSON, one feature a line.

use skerries::internal::{memory, parallel};
use skerries::{Result, with_numbers};

use crate::output::decimal::Decimal;
use crate::output::drawing::{Drawing, Position};
use crate::output::pending::Pending;
use crate::output::table::{Column, Table};

/// The features that one thread words at a time.
const SHARE: usize = 512;
/// The features that are in memory at once.
const BATCH: usize = 32 * SHARE;

/// About the most text that a property or a position takes.
const ENTRY_BYTES: usize = 40;

/// Writes a feature for each row of `table`. `draw` gives the shape for a row's index.
/// `crs` is the JSON of that member, which positions in WGS84 do without.
pub fn write_geojson(
    file: &mut Pending,
    table: &Table,
    crs: Option<&str>,
    draw: impl Fn(usize) -> Result<Drawing> + Sync,
) -> Result<()> {
    let crs = crs.map(|crs| format!(r#""crs":{crs},"#)).unwrap_or_default();
    file.write_with(|out| write!(out, r#"{{"type":"FeatureCollection",{crs}"features":["#))?;
    for batch in parallel::ranges(table.rows(), BATCH) {
        let texts = parallel::map("writing", parallel::ranges(batch.len(), SHARE), |share| {
            let mut text = Text(Vec::new());
            for row in batch.start + share.start..batch.start + share.end {
                let drawing = draw(row)?;
                memory::reserve(&mut text.0, (table.columns.len() + drawing.positions()) * ENTRY_BYTES)?;
                text.put(if row == 0 { "\n" } else { ",\n" }).feature(table, row, &drawing);
            }
            text.0.shrink_to_fit();
            Ok(text.0)
        })?;
        file.write_with(|out| texts.iter().try_for_each(|text| out.write_all(text)))?;
    }
    file.write_with(|out| out.write_all(b"\n]}\n"))
}

struct Text(Vec<u8>);

impl Text {
    fn put(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    fn feature(&mut self, table: &Table, row: usize, drawing: &Drawing) {
        self.put(r#"{"type":"Feature","properties":{"#);
        for (index, (name, column)) in table.columns.iter().enumerate() {
            self.put(if index == 0 { "\"" } else { ",\"" }).put(name).put("\":");
            match column {
                Column::Texts(texts) => _ = self.put(&serde_json::Value::from(texts.get(row)).to_string()),
                Column::Numbers(values) if !values.get(row).to_f64().is_finite() => _ = self.put("null"),
                Column::Numbers(values) => {
                    with_numbers!(values, values => values[row].append(&mut self.0, ""))
                }
            }
        }
        self.put(r#"},"geometry":"#);
        match drawing {
            Drawing::Nothing => _ = self.put("null"),
            Drawing::Point(point) => self.geometry("Point", &[*point], Self::position),
            Drawing::Lines(lines) => {
                self.geometry("LineString", lines, |text, line| text.list(line, Self::position))
            }
            Drawing::Polygons(polygons) => self.geometry("Polygon", polygons, |text, rings| {
                text.list(rings, |text, ring| text.list(ring.iter().chain(ring.first()), Self::position));
            }),
        }
        self.put("}");
    }

    fn geometry<T>(&mut self, kind: &str, parts: &[T], write: impl Fn(&mut Self, &T)) {
        self.put(r#"{"type":""#).put(if parts.len() == 1 { "" } else { "Multi" }).put(kind);
        self.put(r#"","coordinates":"#);
        match parts {
            [part] => write(self, part),
            _ => self.list(parts, write),
        }
        self.put("}");
    }

    fn position(&mut self, position: &Position) {
        // Adding zero turns -0 into 0.
        self.list(position, |text, number| (number + 0.0).append(&mut text.0, "null"));
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl Fn(&mut Self, T)) {
        self.put("[");
        for (index, item) in items.into_iter().enumerate() {
            write(self.put(if index == 0 { "" } else { "," }), item);
        }
        self.put("]");
    }
}
