//! The Earth on which a system's longitudes and latitudes lie, and its way to WGS84.

use super::registry;
use super::wkt::{GEOGRAPHIC, Node, plain};

const DATUM: &[&str] = &["DATUM", "ENSEMBLE"];
const ELLIPSOID: &[&str] = &["SPHEROID", "ELLIPSOID"];

/// Datums that the registry knows by another name. They are far from WGS84, but on its ellipsoid,
/// so they would pass for it.
const ALIASES: [(&str, u16); 2] = [("ggrs1987", 4121), ("israel", 4141)];

/// Israel's newer datums would pass for WGS84 too, and the registry has no shift for them.
pub(super) const LOOKALIKE: &str = "IG05";

/// PROJ's terms for the ellipsoid, the prime meridian and the shift of the system in `root`.
pub(super) fn terms(root: &Node) -> Option<String> {
    let system = root.horizontal()?.find(GEOGRAPHIC)?;
    let (major, minor) = axes(system)?;
    let mut terms = format!("+a={major} +b={minor} +pm={}", prime_meridian(system)?);
    let shift = match root.child(&["ABRIDGEDTRANSFORMATION"]) {
        Some(transformation) => Some(bound_shift(root, transformation)?),
        None => shift(system).or_else(|| shift(&identify(system)?)),
    };
    if let Some(shift) = shift {
        terms += &format!(" +towgs84={}", shift.map(|number| number.to_string()).join(","));
    }
    Some(terms)
}

/// The code of a geographic system that names no code but is one of the registry's, in degrees.
pub(super) fn code(system: &Node) -> Option<u16> {
    let known = identify(system)?;
    let same = [system, &known].iter().all(|it| it.degrees() == Some(1.0) && prime_meridian(it) == Some(0.0));
    known.epsg().filter(|_| same && shift(system).is_none_or(|own| own == shift(&known).unwrap_or_default()))
}

/// The ellipsoid's semi-axes in metres.
pub(super) fn axes(system: &Node) -> Option<(f64, f64)> {
    let ellipsoid = system.find(ELLIPSOID)?;
    let (major, inverse_flattening) =
        (ellipsoid.number(1)? * ellipsoid.unit().unwrap_or(1.0), ellipsoid.number(2)?);
    Some((major, if inverse_flattening == 0.0 { major } else { major - major / inverse_flattening }))
}

/// In degrees, as GDAL and ESRI write it whatever the system's unit. WKT2 gives its unit.
fn prime_meridian(system: &Node) -> Option<f64> {
    let Some(meridian) = system.child(&["PRIMEM"]) else { return Some(0.0) };
    let inherited = if system.is(&["GEOGCS"]) { None } else { system.degrees() };
    Some(meridian.number(1)? * meridian.degrees().or(inherited).unwrap_or(1.0))
}

fn shift(system: &Node) -> Option<[f64; 7]> {
    let shift = system.find(&["TOWGS84"])?;
    Some(std::array::from_fn(|index| shift.number(index).unwrap_or(0.0)))
}

/// The shift that WKT2 binds to a system, if it is a Helmert transformation to WGS84.
fn bound_shift(root: &Node, transformation: &Node) -> Option<[f64; 7]> {
    root.child(&["TARGETCRS"])?.child(GEOGRAPHIC)?.epsg().filter(|&code| code == 4326)?;
    let numbers: Vec<_> =
        transformation.children(&["PARAMETER"]).map(|it| it.number(1)).collect::<Option<_>>()?;
    match (transformation.child(&["METHOD"])?.epsg()?, &numbers[..]) {
        (9603, &[x, y, z]) => Some([x, y, z, 0.0, 0.0, 0.0, 0.0]),
        (9606, &[x, y, z, rx, ry, rz, scale]) => Some([x, y, z, rx, ry, rz, (scale - 1.0) * 1e6]),
        (9607, &[x, y, z, rx, ry, rz, scale]) => Some([x, y, z, -rx, -ry, -rz, (scale - 1.0) * 1e6]),
        _ => None,
    }
}

/// The registry's system on the same datum. ESRI gives neither codes nor shifts, but only names.
fn identify(system: &Node) -> Option<Node<'static>> {
    let names = |system: &Node| {
        [system.child(DATUM).map_or("", Node::name), system.name()]
            .map(|name| plain(name.trim_start_matches("D_").trim_start_matches("GCS_")).replace("datum", ""))
    };
    let (own, (major, minor)) = (names(system), axes(system)?);
    let alias = ALIASES.iter().find(|alias| own[0] == alias.0).map(|alias| alias.1);
    let coded = system.epsg().or(alias).and_then(registry::system);
    let named =
        registry::geographic_systems().filter(|known| names(known).iter().any(|name| own.contains(name)));
    let fits = |known: &Node| axes(known).is_some_and(|axes| (axes.0 - major).hypot(axes.1 - minor) < 0.1);
    coded.into_iter().chain(named).find(fits)
}
