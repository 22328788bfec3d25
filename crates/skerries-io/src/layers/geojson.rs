//! GeoJSON (RFC 7946), with the `crs` member of its first version, and one feature a line too.

use geojson::feature::Id;
use geojson::{Feature, GeoJson, Geometry, GeometryValue, JsonObject, JsonValue};
use skerries::internal::memory;
use skerries::{Error, Result};

use super::features::{FeatureSet, System};
use super::shapes::{Kind, Shapes};
use crate::formats::Head;
use crate::georef::Crs;
use crate::input::Input;
use crate::message::printable;
use crate::texts::Texts;

/// About what the parser holds for each byte of the file.
const GROWTH: u64 = 24;

pub(super) fn starts(head: &Head) -> bool {
    let words = ["\"Feature", "\"features\"", "\"coordinates\""];
    head.text.trim_start().starts_with('{') && words.iter().any(|word| head.text.contains(word))
}

pub(super) fn read(input: Input) -> Result<FeatureSet> {
    memory::afford("reading it", input.len(), GROWTH * input.len())?;
    let (text, mut features) = (input.into_text()?, Vec::new());
    let mut layer = FeatureSet { format: "GeoJSON", system: System::Usual, ..FeatureSet::default() };
    for object in serde_json::Deserializer::from_str(&text).into_iter() {
        let damaged = |error: serde_json::Error| {
            Error::input(format!("this is not valid GeoJSON ({})", printable(&error.to_string())))
                .cure("export it again")
        };
        let (members, own) = match object.map_err(damaged)? {
            GeoJson::FeatureCollection(all) => (all.foreign_members, all.features),
            GeoJson::Feature(feature) => (feature.foreign_members.clone(), vec![feature]),
            GeoJson::Geometry(geometry) => (geometry.foreign_members.clone(), vec![Feature::from(geometry)]),
        };
        if let Some(crs) = members.as_ref().and_then(|members| members.get("crs")) {
            layer.system = crs["properties"]["name"]
                .as_str()
                .and_then(Crs::parse)
                .map_or(System::Unnamed, System::Named);
        }
        features.extend(own);
    }
    let mut names = JsonObject::new();
    for feature in &mut features {
        feature.geometry.iter().for_each(|geometry| add(&mut layer.shapes, geometry));
        layer.shapes.end_feature();
        let properties = feature.properties.get_or_insert_default();
        match feature.id.take() {
            _ if properties.keys().any(|name| name.eq_ignore_ascii_case("id")) => None,
            Some(Id::String(id)) => properties.insert("id".into(), id.into()),
            Some(Id::Number(id)) => properties.insert("id".into(), id.into()),
            None => None,
        };
        properties.keys().for_each(|name| _ = names.entry(name).or_insert(JsonValue::Null));
    }
    memory::afford("reading it", 0, 8 * names.len() as u64 * features.len() as u64)?;
    let field = |name: &String| {
        let values = features.iter().map(|feature| feature.property(name).map(as_text).unwrap_or_default());
        (name.clone(), Texts::from_iter(values))
    };
    Ok(FeatureSet { fields: names.keys().map(field).collect(), ..layer })
}

fn as_text(value: &JsonValue) -> String {
    match value {
        JsonValue::Null => String::new(),
        JsonValue::String(text) => text.clone(),
        other => other.to_string().trim_end_matches(".0").into(),
    }
}

fn add(shapes: &mut Shapes, geometry: &Geometry) {
    fn path(positions: &[geojson::Position]) -> impl Iterator<Item = [f64; 2]> {
        positions.iter().filter_map(|position| position.as_slice().first_chunk().copied())
    }
    match &geometry.value {
        GeometryValue::Point { coordinates } => {
            shapes.add(Kind::Points, path(std::slice::from_ref(coordinates)))
        }
        GeometryValue::MultiPoint { coordinates } => shapes.add(Kind::Points, path(coordinates)),
        GeometryValue::LineString { coordinates } => shapes.add(Kind::Line, path(coordinates)),
        GeometryValue::MultiLineString { coordinates } => {
            coordinates.iter().for_each(|line| shapes.add(Kind::Line, path(line)))
        }
        GeometryValue::Polygon { coordinates } => {
            shapes.add_polygon(coordinates.iter().map(|ring| path(ring)))
        }
        GeometryValue::MultiPolygon { coordinates } => {
            coordinates.iter().for_each(|rings| shapes.add_polygon(rings.iter().map(|ring| path(ring))));
        }
        GeometryValue::GeometryCollection { geometries } => {
            geometries.iter().for_each(|own| add(shapes, own))
        }
    }
}
