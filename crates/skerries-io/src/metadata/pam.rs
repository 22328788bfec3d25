//! GDAL's own metadata in XML: an `.aux.xml` file beside a raster, or a tag in a TIFF.

use std::path::Path;

use roxmltree::{Document, Node};
use skerries::internal::Number;
use skerries::{Error, Result};

use super::{Metadata, Scaling, fit, nodata, unknown_crs};
use crate::formats::text;
use crate::georef::{Crs, Transform};
use crate::message::printable;
use crate::origin::Origin;
use crate::xml::{child, children};

/// What the `.aux.xml` beside the input says of a `band` in a TIFF's `directory`, both from 0.
pub(crate) fn beside(origin: Origin, directory: usize, band: usize) -> Result<Metadata> {
    let Some(file) = origin.sidecar(&["aux.xml"], Path::with_added_extension) else {
        return Ok(Metadata::default());
    };
    let (name, text) = origin.read_text(&file)?;
    let mut metadata = Metadata::default();
    if !text.trim().is_empty() {
        let document = parse(&text, "correct it or remove it").map_err(|error| error.within(&name))?;
        let root = document.root_element();
        let own = children(root, "Subdataset").find(|it| index(*it, "name") == Some(directory + 1));
        if let Some(dataset) = own.and_then(|it| child(it, "PAMDataset")).or((directory == 0).then_some(root))
        {
            metadata = of_dataset(dataset, band, &name);
        }
    }
    Ok(Metadata { files: vec![file], ..metadata })
}

fn of_dataset(dataset: Node, band: usize, name: &str) -> Metadata {
    fn within<T>(part: Option<Result<T>>, name: &str) -> Option<Result<T>> {
        part.map(|part| part.map_err(|error| error.within(name)))
    }
    let band = children(dataset, "PAMRasterBand").find(|it| index(*it, "band") == Some(band + 1));
    let of_band = |tag| child(band?, tag);
    let mut items =
        children(dataset, "Metadata").filter(|it| is_plain(*it)).flat_map(|it| children(it, "MDI"));
    let colour = items.find(|item| item.attribute("key") == Some("NODATA_VALUES"));
    let (transform, crs) = place(dataset);
    Metadata {
        nodata: within(of_band("NoDataValue").and_then(nodata_value), name),
        nodata_colour: colour.and_then(numbers),
        scaling: Scaling::of(of_band("Scale").map(float), of_band("Offset").map(float)),
        value_unit: of_band("UnitType").and_then(|unit| unit.text()).map(Into::into),
        transform: within(transform, name),
        crs: within(crs.map(|text| Crs::parse(text).ok_or_else(unknown_crs)), name),
        ..Metadata::default()
    }
}

/// A value that decimals would round also has its bytes, the least first.
fn nodata_value(node: Node) -> Option<Result<Number>> {
    let bytes = node.attribute("le_hex_equiv").filter(|hex| hex.len() == 16);
    let bits = bytes.and_then(|hex| u64::from_str_radix(hex, 16).ok()).map(u64::swap_bytes);
    bits.map(|bits| Ok(Number::Float(f64::from_bits(bits)))).or_else(|| nodata(node.text()?))
}

/// The transform, and the text of the CRS.
fn place<'a>(dataset: Node<'a, '_>) -> (Option<Result<Transform>>, Option<&'a str>) {
    let affine = child(dataset, "GeoTransform").map(|node| {
        let numbers = node.text().unwrap_or_default().split(',').map(|word| word.trim().parse().ok());
        let coefficients = numbers.collect::<Option<Vec<f64>>>().and_then(|all| all.try_into().ok());
        let fault = || Error::input("its GeoTransform needs six numbers").cure("correct it or remove it");
        Transform::new(coefficients.ok_or_else(fault)?)
    });
    let list = child(dataset, "GCPList").filter(|list| affine.is_none() && child(*list, "GCP").is_some());
    let point = |point: Node| {
        ["Pixel", "Line", "X", "Y"]
            .map(|name| point.attribute(name).and_then(|it| it.parse().ok()).unwrap_or(f64::NAN))
    };
    let fitted = list.map(|list| fit(&children(list, "GCP").map(point).collect::<Vec<_>>()));

    // ArcGIS has its own form. Its control points may count inches of the paper, and so are not fitted.
    let esri = dataset.descendants().find(|node| node.has_tag_name("GeodataXform"));
    let warp = esri.and_then(|esri| child(esri, "SourceGCPs")).map(|_| fit(&[]));
    let texts = [
        list.and_then(|list| list.attribute("Projection")),
        child(dataset, "SRS").and_then(|node| node.text()),
        esri.and_then(|esri| child(child(esri, "SpatialReference")?, "WKT")?.text()),
    ];
    (affine.or(fitted).or(warp), texts.into_iter().flatten().find(|text| !text.trim().is_empty()))
}

/// What a TIFF's `GDAL_METADATA` tag says of a `band`, from 0.
pub(crate) fn of_tag(text: &str, band: usize) -> Result<Metadata> {
    // Most hold only statistics and history, whose faults do no harm.
    if !["scale", "offset", "unittype", "NODATA_VALUES"].iter().any(|word| text.contains(word)) {
        return Ok(Metadata::default());
    }
    let cure = "write the file again with gdal_translate";
    let document = parse(text, cure).map_err(|error| error.within("its GDAL_METADATA tag"))?;
    let item = |attribute, value, band| {
        children(document.root_element(), "Item").find(|it| {
            it.attribute(attribute) == Some(value) && index(*it, "sample") == band && is_plain(*it)
        })
    };
    let [scale, offset] = ["scale", "offset"].map(|role| item("role", role, Some(band)).map(float));
    let nodata_colour = item("name", "NODATA_VALUES", None).and_then(numbers);
    let value_unit = item("role", "unittype", Some(band)).and_then(|unit| unit.text()).map(Into::into);
    Ok(Metadata { scaling: Scaling::of(scale, offset), value_unit, nodata_colour, ..Metadata::default() })
}

/// Whether the tag of a `.msk` file makes it the mask of a `band`, and if so whether all bands share one.
pub(crate) fn is_shared_mask(text: &str, band: usize) -> Option<bool> {
    const PER_DATASET: usize = 2;
    let (document, name) = (Document::parse(text).ok()?, format!("INTERNAL_MASK_FLAGS_{}", band + 1));
    let item = children(document.root_element(), "Item").find(|it| it.attribute("name") == Some(&name))?;
    Some(item.text()?.trim().parse::<usize>().ok()? & PER_DATASET != 0)
}

fn parse<'a>(text: &'a str, cure: &str) -> Result<Document<'a>> {
    Document::parse(text.trim()).map_err(|error| {
        Error::input(format!("this is not valid XML ({})", printable(&error.to_string()))).cure(cure)
    })
}

/// Whether an item is in the default domain.
fn is_plain(node: Node) -> bool {
    node.attribute("domain").is_none_or(str::is_empty)
}

fn index(node: Node, attribute: &str) -> Option<usize> {
    node.attribute(attribute)?.parse().ok()
}

/// The number in an element, or else NaN, which is no scale.
fn float(node: Node) -> f64 {
    numbers(node).and_then(|numbers| numbers.first().copied()).map_or(f64::NAN, Number::to_f64)
}

fn numbers(node: Node) -> Option<Vec<Number>> {
    node.text()?.split_whitespace().map(|word| text::parse_number(word.as_bytes())).collect()
}
