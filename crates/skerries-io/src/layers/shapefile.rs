//! Esri's shapefile, with its `.shx`, `.dbf`, `.prj` and `.cpg`, loose or in a ZIP archive.

use std::io::{Cursor, Read};
use std::path::Path;

use shapefile::dbase::encoding::DynEncoding;
use shapefile::dbase::{Encoding, FieldType, ReaderBuilder, UnicodeLossy};
use shapefile::record::traits::HasXY;
use shapefile::{Shape, ShapeReader};
use skerries::internal::memory;
use skerries::{Error, Result};
use zip::ZipArchive;

use super::features::{Choices, FeatureSet, System};
use super::shapes::{Kind, Shapes};
use crate::formats::Head;
use crate::input::Input;
use crate::message::{COPY_AGAIN, name_of, printable};
use crate::metadata::prj;
use crate::origin::Origin;
use crate::texts::Texts;

pub(super) fn starts(head: &Head) -> bool {
    head.bytes.starts_with(&[0, 0, 0x27, 0x0a])
}

fn damaged(error: impl std::fmt::Display) -> Error {
    Error::input(format!("the file is damaged ({})", printable(&error.to_string()))).cure(COPY_AGAIN)
}

pub(super) fn read(origin: Origin, input: Input) -> Result<FeatureSet> {
    if origin.path.and_then(Path::extension).is_some_and(|ending| ending.eq_ignore_ascii_case("shx")) {
        return Err(Error::input("this is only the index of a shapefile").cure("name its .shp file"));
    }
    let metadata = prj::beside(origin);
    let system = metadata.crs.and_then(Result::ok).map_or(System::Unnamed, System::Named);
    let mut layer =
        FeatureSet { format: "shapefile", system, files: metadata.files, ..FeatureSet::default() };
    let mut beside = |ending: &str| {
        let Some(path) = origin.sidecar(&[ending], Path::with_extension) else { return Ok(None) };
        let bytes =
            origin.open(&path).and_then(Input::into_bytes).map_err(|error| error.within(name_of(&path)));
        layer.files.push(path);
        bytes.map(Some)
    };
    let (index, table, code_page) = (beside("shx")?, beside("dbf")?, beside("cpg")?);
    memory::afford("reading it", 0, 4 * input.len())?;
    let shapes = Cursor::new(input.into_bytes()?);
    let reader = match index {
        Some(index) => ShapeReader::with_shx(shapes, &index[..]),
        None => ShapeReader::new(shapes),
    };
    let shapes = reader.and_then(ShapeReader::read).map_err(damaged)?;
    let is_kept = match table {
        Some(table) => {
            read_table(&table, code_page, &mut layer).map_err(|error| error.within("its .dbf file"))?
        }
        None => {
            layer.notes.push(
                Error::input("it has no .dbf file, so its features have only their numbers")
                    .cure("put that beside it"),
            );
            vec![true; shapes.len()]
        }
    };
    if is_kept.len() != shapes.len() {
        let cause = format!("it has {} shapes, and its .dbf file {} rows", shapes.len(), is_kept.len());
        return Err(Error::input(cause).cure("export the layer again"));
    }
    for (shape, _) in shapes.iter().zip(is_kept).filter(|(_, is_kept)| *is_kept) {
        add(&mut layer.shapes, shape)?;
        layer.shapes.end_feature();
    }
    Ok(layer)
}

fn add(shapes: &mut Shapes, shape: &Shape) -> Result<()> {
    fn path(points: &[impl HasXY]) -> impl Iterator<Item = [f64; 2]> {
        points.iter().map(|point| [point.x(), point.y()])
    }
    // Each kind comes plain, with measures and with heights.
    macro_rules! each_of {
        ($($kind:ident)|*, $own:ident => $add:expr) => {
            $(if let Shape::$kind($own) = shape { $add })*
        };
    }
    each_of!(Point | PointM | PointZ, own => shapes.add(Kind::Points, [[own.x, own.y]]));
    each_of!(Multipoint | MultipointM | MultipointZ, own => shapes.add(Kind::Points, path(own.points())));
    each_of!(Polyline | PolylineM | PolylineZ, own => own.parts().iter().for_each(|part| shapes.add(Kind::Line, path(part))));
    each_of!(Polygon | PolygonM | PolygonZ, own => shapes.add_polygon(own.rings().iter().map(|ring| path(ring.points()))));
    match shape {
        Shape::Multipatch(_) => {
            Err(Error::input("it holds 3-D surfaces").cure("flatten them with ogr2ogr -nlt MULTIPOLYGON"))
        }
        _ => Ok(()),
    }
}

/// Reads the fields, and says which rows are not marked as deleted. The library's own records leave
/// those out unseen, and round long numbers; so the rows, which are text, are cut up here.
fn read_table(bytes: &[u8], code_page: Option<Vec<u8>>, layer: &mut FeatureSet) -> Result<Vec<bool>> {
    let open = |encoding: DynEncoding| {
        ReaderBuilder::new().with_encoding(encoding).build(Cursor::new(bytes)).map_err(damaged)
    };
    let encoding = match code_page {
        Some(name) => {
            // A page's number comes with many words: ANSI 1252, windows-1252.
            let name = String::from_utf8_lossy(&name);
            DynEncoding::from_name(&name)
                .or_else(|| DynEncoding::from_name(&name.replace(|letter: char| !letter.is_numeric(), "")))
        }
        // The library does not know this mark, which is the one that GDAL writes.
        None if bytes.get(29) == Some(&0x57) => DynEncoding::from_name("1252"),
        None => open(UnicodeLossy.into())?.header().code_page_mark.to_encoding(),
    };
    let encoding = encoding.unwrap_or(UnicodeLossy.into());
    let table = open(encoding.clone())?;
    let width = 1 + table.fields().iter().map(|field| usize::from(field.length())).sum::<usize>();
    let body = bytes.get(table.header().offset_to_first_record.into()..).unwrap_or_default();
    let (rows, mut start) = (body.chunks_exact(width).take(table.header().num_records as usize), 1);
    for field in table.fields() {
        let own = start..start + usize::from(field.length());
        let text = |row: &[u8]| {
            let text =
                encoding.decode(&row[own.clone()]).unwrap_or(char::REPLACEMENT_CHARACTER.to_string().into());
            let text = text.trim_matches([' ', '\0']);
            let is_number = matches!(field.field_type(), FieldType::Numeric | FieldType::Float);
            match text.parse::<f64>() {
                Ok(number) if is_number && text.contains(['.', 'e', 'E']) => number.to_string(),
                Err(_) if is_number => String::new(),
                _ => text.into(),
            }
        };
        layer.fields.push((
            field.name().into(),
            Texts::from_iter(rows.clone().filter(|row| row[0] != b'*').map(text)),
        ));
        start = own.end;
    }
    Ok(rows.map(|row| row[0] != b'*').collect())
}

/// The shapefiles in an archive, by their paths without the ending.
fn members(input: &Input) -> Vec<String> {
    let Ok(archive) = ZipArchive::new(input.stream()) else { return Vec::new() };
    let names = archive.file_names().flatten().filter(|name| !name.starts_with("__MACOSX"));
    names
        .filter(|name| name.to_ascii_lowercase().ends_with(".shp"))
        .map(|name| name[..name.len() - 4].into())
        .collect()
}

pub(super) fn is_in_archive(head: &Head, input: &Input) -> bool {
    head.bytes.starts_with(b"PK\x03\x04") && !members(input).is_empty()
}

pub(super) fn read_archive(input: &Input, choices: &Choices) -> Result<FeatureSet> {
    let stems = members(input);
    let names = Vec::from_iter(stems.iter().map(|stem| stem.rsplit('/').next().unwrap_or(stem).into()));
    let stem = &stems[super::choose(&names, choices)?];
    let (mut archive, mut files) = (ZipArchive::new(input.stream()).map_err(damaged)?, Vec::new());
    for index in 0..archive.len() {
        let name = archive.name_for_index(index).and_then(|name| name.ok()).unwrap_or_default().into_owned();
        let Some(ending) = name.strip_prefix(stem).map(str::to_ascii_lowercase) else { continue };
        if [".shp", ".shx", ".dbf", ".prj", ".cpg"].contains(&&*ending) {
            let (file, mut bytes) = (archive.by_index(index).map_err(damaged)?, Vec::new());
            let size = file.size();
            memory::afford("unpacking it", 0, size)?;
            file.take(size.saturating_add(1)).read_to_end(&mut bytes).map_err(damaged)?;
            files.push((format!("layer{ending}"), bytes));
        }
    }
    let shapes = files.extract_if(.., |file| file.0 == "layer.shp").next().unwrap_or_default().1;
    let origin = Origin { name: stem, path: Some("layer.shp".as_ref()), companions: Some(&files) };
    Ok(FeatureSet { files: Vec::new(), ..read(origin, Input::Memory(shapes))? })
}
