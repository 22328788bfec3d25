//! Coordinate reference systems: what they say, kept as GeoTIFF keys so that they are written back unchanged.

use std::fmt;

use super::registry::{self, proj_string};
use super::spelled::{self, GEOGRAPHIC_CODE, PROJECTION};
use super::wkt::{GEOGRAPHIC, Node, degrees};
use super::{GeoKeys, datum, method};
use crate::message::printable;

const MODEL: u16 = 1024;
const CITATION: u16 = 1026;
const GEOGRAPHIC_CITATION: u16 = 2049;
const ANGULAR_UNIT: u16 = 2054;
const ANGULAR_UNIT_SIZE: u16 = 2055;
const PROJECTED_CODE: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;

const PROJECTED_MODEL: u16 = 1;
const GEOGRAPHIC_MODEL: u16 = 2;
const USER_DEFINED: u16 = GeoKeys::USER_DEFINED;

/// ArcGIS and GDAL put a system that the keys cannot express into a citation, after these words.
const CITED: &str = "ESRI PE String = ";

/// Units of length: EPSG's code, PROJ's name, and metres.
const UNITS: [(u16, &str, f64); 7] = [
    (9001, "m", 1.0),
    (9002, "ft", 0.3048),
    (9003, "us-ft", 1200.0 / 3937.0),
    (9030, "kmi", 1852.0),
    (9036, "km", 1000.0),
    (9093, "mi", 1609.344),
    (9096, "yd", 0.9144),
];

/// What map coordinates mean. It displays as `EPSG:5070`, or by the name that its file gives it.
#[derive(Clone, Debug, PartialEq)]
pub struct Crs {
    keys: GeoKeys,
}

impl Crs {
    /// The system that `keys` describe, if they describe one.
    pub(crate) fn from_keys(keys: GeoKeys) -> Option<Self> {
        let described = [MODEL, GEOGRAPHIC_CODE, PROJECTED_CODE, PROJECTION, LINEAR_UNIT]
            .iter()
            .any(|&key| keys.short(key).is_some_and(|value| value != 0));
        described.then_some(Self { keys })
    }

    /// The system that `EPSG:5070` or some well-known text describes.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim_start_matches('\u{feff}').trim();
        if let Some(code) = text.to_ascii_lowercase().strip_prefix("epsg:") {
            return Self::from_code(code.parse().ok()?);
        }
        let root = Node::parse(text)?;
        let system = root.horizontal()?;
        let is_bound = root.is(&["BOUNDCRS"]);
        let code = system.epsg().or_else(|| datum::code(Some(system).filter(|it| it.is(GEOGRAPHIC))?));
        code.filter(|_| !is_bound).and_then(Self::from_code).or_else(|| {
            let lines = if is_bound { root.text } else { system.text }.lines();
            let citation = CITED.to_owned() + &lines.map(str::trim).collect::<String>();
            Self::from_keys(GeoKeys::new(&[(MODEL, USER_DEFINED)], PROJECTED_CITATION, &citation))
        })
    }

    fn from_code(code: u16) -> Option<Self> {
        let shorts = match proj_string(code)?.contains("+proj=longlat") {
            true => [(MODEL, GEOGRAPHIC_MODEL), (GEOGRAPHIC_CODE, code)],
            false => [(MODEL, PROJECTED_MODEL), (PROJECTED_CODE, code)],
        };
        Self::from_keys(GeoKeys::new(&shorts, PROJECTED_CITATION, ""))
    }

    pub(crate) fn keys(&self) -> &GeoKeys {
        &self.keys
    }

    /// Whether the coordinates are longitude and latitude in degrees.
    pub fn is_lon_lat(&self) -> bool {
        self.is_angular() && self.degrees_per_unit() == Some(1.0)
    }

    /// Whether the coordinates are longitude and latitude, be it in degrees or in another unit.
    pub fn is_angular(&self) -> bool {
        // Some writers put a geographic code under the key for projected ones.
        if let Some(proj) = self.keys.code(PROJECTED_CODE).and_then(proj_string) {
            return proj.contains("+proj=longlat");
        }
        let has = |key| self.keys.short(key).is_some();
        match (self.keys.short(MODEL), self.cited()) {
            (Some(model @ (PROJECTED_MODEL | GEOGRAPHIC_MODEL)), _) => model == GEOGRAPHIC_MODEL,
            (_, Some(system)) => system.is(GEOGRAPHIC),
            _ => has(GEOGRAPHIC_CODE) && ![PROJECTED_CODE, PROJECTION, LINEAR_UNIT].into_iter().any(has),
        }
    }

    /// Whether the projection is Mercator's, as on web maps, whose scale grows with the latitude.
    pub fn is_mercator(&self) -> bool {
        let spelled = || method::name(Node::parse(&self.wkt()?)?.horizontal()?);
        match self.epsg().and_then(proj_string) {
            Some(proj) => proj.starts_with("+proj=merc "),
            None => matches!(spelled(), Some("merc" | "webmerc")),
        }
    }

    /// The system as well-known text, if all of it can be said so.
    pub fn wkt(&self) -> Option<String> {
        if let Some(system) = self.epsg().and_then(registry::system) {
            // The keys may give a coded system another unit.
            let unit = self.metres_per_unit().or_else(|| Some(self.degrees_per_unit()?.to_radians()))?;
            return ((system.unit()? / unit - 1.0).abs() < 1e-9).then(|| system.text.into());
        }
        if let Some(wkt) = self.cited_text() {
            return Some(wkt.into());
        }
        let degrees = self.degrees_per_unit()?;
        if self.is_angular() {
            return spelled::geographic(&self.keys, degrees);
        }
        // Writers disagree on whether a projection's angles are in the geographic unit or in degrees.
        let metres = self.metres_per_unit().filter(|_| degrees == 1.0)?;
        spelled::projected(&self.keys, self.name().unwrap_or("unknown"), metres)
    }

    /// The system in PROJ's terms.
    pub(super) fn proj_string(&self) -> Option<String> {
        if self.wkt().is_some_and(|wkt| wkt.contains(datum::LOOKALIKE)) {
            return None;
        }
        let terms = self.epsg().and_then(proj_string).map(Into::into).or_else(|| self.spelled_terms())?;
        // There are no grids to shift by. A datum that has no other way is refused later.
        let dropped = ["+units=", "+to_meter=", "+nadgrids="];
        let kept: Vec<_> =
            terms.split(' ').filter(|term| !dropped.iter().any(|it| term.starts_with(it))).collect();
        let metres = if self.is_angular() { 1.0 } else { self.metres_per_unit()? };
        Some(format!("{} +to_meter={metres}", kept.join(" ")))
    }

    fn spelled_terms(&self) -> Option<String> {
        if self.is_lon_lat() && self.cited_text().is_none() && !spelled::names_earth(&self.keys) {
            return proj_string(4326).map(Into::into);
        }
        let wkt = self.wkt()?;
        let root = Node::parse(&wkt)?;
        let system = root.horizontal()?;
        if let Some(extension) = system.children(&["EXTENSION"]).find(|it| it.name() == "PROJ4") {
            // It says what the text could not, which only for Web Mercator is known to be within reach.
            let terms = extension.value(1);
            return (terms.starts_with("+proj=merc ") && terms.contains("=@null")).then(|| terms.into());
        }
        let method = if system.is(GEOGRAPHIC) { "+proj=longlat".into() } else { method::terms(system)? };
        Some(format!("{method} {}", datum::terms(&root)?))
    }

    /// The degrees in the angular unit, if that is known.
    pub(super) fn degrees_per_unit(&self) -> Option<f64> {
        match self.keys.short(ANGULAR_UNIT) {
            Some(9101) => Some(1f64.to_degrees()),
            // Sexagesimal notations cannot be those of a transform, and stand for plain degrees.
            Some(9102 | 9107 | 9108 | 9110 | 9122) => Some(1.0),
            Some(9103) => Some(1.0 / 60.0),
            Some(9104) => Some(1.0 / 3600.0),
            Some(9105 | 9106) => Some(0.9),
            Some(USER_DEFINED) if let Some(size) = self.keys.double(ANGULAR_UNIT_SIZE) => Some(degrees(size)),
            None | Some(0 | USER_DEFINED) => {
                let code = self.epsg().or(self.keys.code(GEOGRAPHIC_CODE));
                let system = code.and_then(registry::system).or_else(|| self.cited());
                system.and_then(|system| system.find(GEOGRAPHIC)?.degrees()).or(Some(1.0))
            }
            Some(_) => None,
        }
    }

    /// The metres in one unit of the coordinates, if that unit is a known length.
    pub fn metres_per_unit(&self) -> Option<f64> {
        if self.is_angular() {
            return None;
        }
        let metres = self.unit_in_keys().or_else(|| self.unit_of_code()).or_else(|| self.cited()?.unit());
        metres.filter(|metres| metres.is_finite() && *metres > 0.0)
    }

    fn unit_in_keys(&self) -> Option<f64> {
        match self.keys.short(LINEAR_UNIT)? {
            USER_DEFINED => self.keys.double(LINEAR_UNIT_SIZE),
            code => UNITS.iter().find(|unit| unit.0 == code).map(|unit| unit.2),
        }
    }

    fn unit_of_code(&self) -> Option<f64> {
        proj_string(self.epsg()?)?.split(' ').find_map(|term| match term.split_once('=')? {
            ("+units", name) => UNITS.iter().find(|unit| unit.1 == name).map(|unit| unit.2),
            ("+to_meter", metres) => metres.parse().ok(),
            _ => None,
        })
    }

    fn epsg(&self) -> Option<u16> {
        self.keys
            .code(PROJECTED_CODE)
            .or_else(|| self.keys.code(GEOGRAPHIC_CODE).filter(|_| self.is_angular()))
    }

    fn citations(&self) -> impl Iterator<Item = &str> {
        let keys = [PROJECTED_CITATION, CITATION, GEOGRAPHIC_CITATION];
        keys.into_iter().filter_map(|key| self.keys.text(key)).filter(|text| !text.is_empty())
    }

    fn cited_text(&self) -> Option<&str> {
        self.citations().find_map(|text| text.strip_prefix(CITED))
    }

    fn cited(&self) -> Option<Node<'_>> {
        Node::parse(self.cited_text()?)?.horizontal().cloned()
    }

    fn name(&self) -> Option<&str> {
        if let Some(wkt) = self.cited_text() {
            return wkt.split('"').nth(1);
        }
        // GDAL packs several names into one citation: "GCS Name = NAD83|Datum = ...".
        let mut names = self.citations().filter_map(|text| text.split('|').next());
        let name = names.find(|name| !name.starts_with("LUnits = "))?;
        Some(name.split_once(" Name = ").map_or(name, |(_, name)| name))
    }
}

impl fmt::Display for Crs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.epsg() {
            Some(code) => write!(f, "EPSG:{code}"),
            None => f.write_str(&printable(self.name().unwrap_or("unnamed"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn crs(shorts: &[(u16, u16)], citation: &str) -> Crs {
        let mut directory = vec![1, 1, 0, shorts.len() as u16 + 1];
        directory.extend(shorts.iter().flat_map(|&(key, value)| [key, 0, 1, value]));
        directory.extend([CITATION, GeoKeys::TEXT_TAG, citation.len() as u16 + 1, 0]);
        Crs::from_keys(GeoKeys { directory, doubles: Vec::new(), text: format!("{citation}|") }).unwrap()
    }

    fn facts(crs: Crs) -> (String, bool, Option<f64>) {
        (crs.to_string(), crs.is_lon_lat(), crs.metres_per_unit())
    }

    #[test]
    fn a_code_gives_the_unit_that_the_keys_leave_out() {
        let projected = |code| facts(crs(&[(MODEL, 1), (PROJECTED_CODE, code)], ""));
        assert_eq!(projected(5070), ("EPSG:5070".into(), false, Some(1.0)));
        assert_eq!(projected(2263), ("EPSG:2263".into(), false, Some(1200.0 / 3937.0)));
        assert_eq!(projected(4326), ("EPSG:4326".into(), true, None));
        assert_eq!(facts(crs(&[(GEOGRAPHIC_CODE, 4269)], "")), ("EPSG:4269".into(), true, None));
    }

    #[test]
    fn a_custom_projection_is_not_named_after_its_datum() {
        let keys = [(MODEL, 1), (GEOGRAPHIC_CODE, 4326), (PROJECTED_CODE, USER_DEFINED), (LINEAR_UNIT, 9002)];
        assert_eq!(facts(crs(&keys, "Albers\x1b")), (r"Albers\u{1b}".into(), false, Some(0.3048)));
    }

    #[test]
    fn a_citation_may_hold_the_whole_system() {
        let wkt =
            r#"ESRI PE String = PROJCS["Mollweide",GEOGCS["WGS",UNIT["Degree",0.017]],UNIT["Meter",1.0]]"#;
        assert_eq!(facts(crs(&[(MODEL, USER_DEFINED)], wkt)), ("Mollweide".into(), false, Some(1.0)));
    }
}
