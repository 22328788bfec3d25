//! The CRS in the attributes of a grid mapping (CF conventions, appendix F).

use skerries::Result;

use super::variable::Variable;
use crate::georef::Crs;
use crate::metadata::unknown_crs;

/// CF's name for each projection, and PROJ's.
const METHODS: [(&str, &str); 12] = [
    ("albers_conical_equal_area", "aea"),
    ("azimuthal_equidistant", "aeqd"),
    ("lambert_azimuthal_equal_area", "laea"),
    ("lambert_conformal_conic", "lcc"),
    ("lambert_cylindrical_equal_area", "cea"),
    ("latitude_longitude", "longlat"),
    ("mercator", "merc"),
    ("orthographic", "ortho"),
    ("polar_stereographic", "stere"),
    ("sinusoidal", "sinu"),
    ("stereographic", "stere"),
    ("transverse_mercator", "tmerc"),
];

/// The same for their parameters.
const PARAMETERS: [(&str, &str); 7] = [
    ("latitude_of_projection_origin", "lat_0"),
    ("longitude_of_central_meridian", "lon_0"),
    ("longitude_of_projection_origin", "lon_0"),
    ("straight_vertical_longitude_from_pole", "lon_0"),
    ("scale_factor_at_central_meridian", "k_0"),
    ("scale_factor_at_projection_origin", "k_0"),
    ("longitude_of_prime_meridian", "pm"),
];

/// The CRS, if the `mapping` names one. Its false origin is in the unit of the coordinates, which has so many `metres`.
pub(super) fn crs(mapping: &Variable, metres: f64) -> Option<Result<Crs>> {
    let texts =
        ["crs_wkt", "spatial_ref", "esri_pe_string", "epsg_code", "proj4", "proj4text", "proj4_params"]
            .map(|key| mapping.text(key));
    let name = mapping.text("grid_mapping_name");
    let crs = texts
        .iter()
        .find_map(|text| Crs::parse(text))
        .or_else(|| Crs::parse(&terms(mapping, &name, metres)?));
    (!name.is_empty() || texts.iter().any(|text| !text.is_empty())).then(|| crs.ok_or_else(unknown_crs))
}

fn terms(mapping: &Variable, name: &str, metres: f64) -> Option<String> {
    let (_, method) = METHODS.into_iter().find(|method| method.0 == name)?;
    let mut terms =
        Vec::from_iter(PARAMETERS.into_iter().filter_map(|(key, term)| Some((term, mapping.number(key)?))));
    terms.retain(|&term| term != ("pm", 0.0));
    let origin = [("false_easting", "x_0"), ("false_northing", "y_0")];
    terms.extend(origin.into_iter().filter_map(|(key, term)| Some((term, mapping.number(key)? * metres))));
    match (method, &mapping.numbers("standard_parallel")[..]) {
        ("aea" | "lcc", &[first, ref rest @ ..]) => {
            terms.extend([("lat_1", first), ("lat_2", *rest.first().unwrap_or(&first))])
        }
        (_, parallels) => terms.extend(parallels.first().map(|&parallel| ("lat_ts", parallel))),
    }
    if name == "polar_stereographic" && terms.iter().all(|term| term.0 != "lat_0") {
        terms.push(("lat_0", 90f64.copysign(mapping.number("standard_parallel")?)));
    }
    let [radius, major, minor, inverse] =
        ["earth_radius", "semi_major_axis", "semi_minor_axis", "inverse_flattening"]
            .map(|key| mapping.number(key));
    let figure = match (radius.or(major), minor, inverse.filter(|&inverse| inverse > 0.0)) {
        (None, ..) => "+datum=WGS84".into(),
        (Some(major), _, Some(inverse)) => format!("+a={major} +rf={inverse}"),
        (Some(major), minor, None) => format!("+a={major} +b={}", minor.unwrap_or(major)),
    };
    Some(format!(
        "+proj={method} {figure}{}",
        String::from_iter(terms.iter().map(|(term, value)| format!(" +{term}={value}")))
    ))
}
