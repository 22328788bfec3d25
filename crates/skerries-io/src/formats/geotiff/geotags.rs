//! The tags that make a TIFF a map: its transform, its CRS, its nodata value and its scale.

use skerries::internal::{Element, Number, NumberType};
use skerries::{Result, with_type};
use tiff_reader::{Ifd, TagValue};

use super::imagej;
use crate::georef::{Crs, GeoKeys, Transform};
use crate::metadata::{self, Metadata, pam};
use crate::output::writer::RasterSpec;

const SCALE: u16 = 33550;
const TIE_POINTS: u16 = 33922;
const MATRIX: u16 = 34264;
const GDAL_METADATA: u16 = 42112;
const NODATA: u16 = 42113;

/// The key that says whether coordinates are those of a cell's corner or of its centre.
const RASTER_TYPE: u16 = 1025;
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

/// What the tags say of a `band`, from 0.
pub(super) fn read(ifd: &Ifd, band: usize) -> Result<Metadata> {
    let (mut keys, is_of_centres) = (keys(ifd), is_of_centres(ifd));
    if let Some(keys) = keys.as_mut().filter(|_| is_of_centres) {
        // Our transforms are always of corners, and the keys that are written back must say so.
        keys.replace(RASTER_TYPE, PIXEL_IS_AREA);
    }
    let own = pam::of_tag(gdal_metadata(ifd), band)?;
    Ok(Metadata {
        value_unit: own.value_unit.clone().or_else(|| vertical_unit(keys.as_ref()?).map(Into::into)),
        nodata: text(ifd, NODATA).and_then(metadata::nodata),
        transform: coefficients(ifd)
            .map(|it| Transform::new(if is_of_centres { from_centre(it) } else { it })),
        crs: keys.and_then(Crs::from_keys).map(Ok),
        ..own
    })
}

/// The unit of heights, if it is named by its own code or by that of a common vertical system in feet.
fn vertical_unit(keys: &GeoKeys) -> Option<&'static str> {
    match (keys.code(VERTICAL_UNIT), keys.code(VERTICAL_SYSTEM)) {
        (Some(9001), _) | (None, Some(3855 | 5703 | 5773)) => Some("m"),
        (Some(9002), _) | (None, Some(8050 | 8228)) => Some("ft"),
        (Some(9003), _) | (None, Some(5702 | 6360 | 8052)) => Some("US survey foot"),
        _ => None,
    }
}

/// The place that tie points give, where there is no scale to go with them.
pub(super) fn control_points(ifd: &Ifd) -> Metadata {
    let shift = if is_of_centres(ifd) { 0.5 } else { 0.0 };
    let point = |&[col, row, _, x, y, _]: &[f64; 6]| [col + shift, row + shift, x, y];
    let points = Vec::from_iter(doubles(ifd, TIE_POINTS).as_chunks().0.iter().map(point));
    Metadata { transform: (!points.is_empty()).then(|| metadata::fit(&points)), ..Metadata::default() }
}

pub(super) fn gdal_metadata(ifd: &Ifd) -> &str {
    text(ifd, GDAL_METADATA).unwrap_or_default()
}

fn is_of_centres(ifd: &Ifd) -> bool {
    keys(ifd).is_some_and(|keys| keys.short(RASTER_TYPE) == Some(PIXEL_IS_POINT))
}

/// Moves the origin from the centre of the first cell to its corner.
pub(crate) fn from_centre([x, x_col, x_row, y, y_col, y_row]: [f64; 6]) -> [f64; 6] {
    [x - (x_col + x_row) / 2.0, x_col, x_row, y - (y_col + y_row) / 2.0, y_col, y_row]
}

fn coefficients(ifd: &Ifd) -> Option<[f64; 6]> {
    match (&doubles(ifd, SCALE)[..], &doubles(ifd, TIE_POINTS)[..], &doubles(ifd, MATRIX)[..]) {
        (&[width, height, ..], &[col, row, _, x, y, ..], _) if width != 0.0 && height != 0.0 => {
            // Like GDAL, take a negative height for the mistake that it nearly always is.
            Some([x - col * width, width, 0.0, y + row * height.abs(), 0.0, -height.abs()])
        }
        (_, _, &[x_col, x_row, _, x, y_col, y_row, _, y, ..]) => Some([x, x_col, x_row, y, y_col, y_row]),
        _ => None,
    }
}

fn keys(ifd: &Ifd) -> Option<GeoKeys> {
    Some(GeoKeys {
        directory: ifd.tag(GeoKeys::DIRECTORY_TAG)?.value.as_u16_slice()?.to_vec(),
        doubles: doubles(ifd, GeoKeys::DOUBLES_TAG),
        // Keys point into the text by byte, so a byte that was not UTF-8 must stay one byte.
        text: text(ifd, GeoKeys::TEXT_TAG).unwrap_or_default().replace(char::REPLACEMENT_CHARACTER, "?"),
    })
}

/// The nodata value as a cell would hold it, or none if no cell could.
pub(super) fn held(nodata: Number, number_type: NumberType) -> Option<Number> {
    if nodata.to_f64().is_nan() {
        return number_type.is_float().then_some(nodata);
    }
    let held = with_type!(number_type, T => T::from_number(nodata).map(T::number));
    held.filter(|held| held.to_f64().is_finite() == nodata.to_f64().is_finite())
}

fn doubles(ifd: &Ifd, tag: u16) -> Vec<f64> {
    ifd.tag(tag).and_then(|tag| tag.value.as_f64_vec()).unwrap_or_default()
}

fn text(ifd: &Ifd, tag: u16) -> Option<&str> {
    ifd.tag(tag)?.value.as_str()
}

/// The tags that say what `spec` knows.
pub(super) fn write(spec: &RasterSpec) -> Vec<(u16, TagValue)> {
    let mut tags = Vec::new();
    if let Some(transform) = spec.georef.transform {
        let [x, x_col, x_row, y, y_col, y_row] = transform.coefficients();
        if x_row == 0.0 && y_col == 0.0 && x_col > 0.0 && y_row < 0.0 {
            tags.push((SCALE, TagValue::Double(vec![x_col, -y_row, 0.0])));
            tags.push((TIE_POINTS, TagValue::Double(vec![0.0, 0.0, 0.0, x, y, 0.0])));
        } else {
            let matrix = [[x_col, x_row, 0.0, x], [y_col, y_row, 0.0, y], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
            tags.push((MATRIX, TagValue::Double(matrix.concat())));
        }
    } else if spec.georef.pixel_size.is_some() || spec.planes.is_some() {
        tags.extend(imagej::write(spec.georef.pixel_size, spec.planes, spec.is_stack));
    }
    if let Some(keys) = spec.georef.crs.as_ref().map(Crs::keys) {
        tags.push((GeoKeys::DIRECTORY_TAG, TagValue::Short(keys.directory.clone())));
        if !keys.doubles.is_empty() {
            tags.push((GeoKeys::DOUBLES_TAG, TagValue::Double(keys.doubles.clone())));
        }
        if !keys.text.is_empty() {
            tags.push((GeoKeys::TEXT_TAG, TagValue::Ascii(keys.text.clone())));
        }
    }
    if let Some(nodata) = spec.nodata {
        tags.push((NODATA, TagValue::Ascii(nodata.to_string().to_lowercase())));
    }
    tags
}
