//! Between map coordinates and WGS84 longitude and latitude.

use proj4rs::Proj;
use proj4rs::transform::transform;

use super::Crs;

const WGS84_AXES: (f64, f64) = (6_378_137.0, 6_356_752.314);

/// Formulas give some answer even outside the outline of the Earth. It is believed only if it leads
/// back to within this many metres of the point.
const ROUND_TRIP: f64 = 10.0;

/// Projections in which the Earth repeats to the east and the west, so that it has no outline there.
const CYLINDRICAL: [&str; 4] = ["merc", "webmerc", "eqc", "cea"];

/// Converts the coordinates of one [`Crs`]. Datums are shifted by one Helmert transformation each,
/// which is good to some metres.
#[derive(Clone, Debug)]
pub struct Projection(Option<Box<Conversion>>);

#[derive(Clone, Debug)]
struct Conversion {
    map: Proj,
    wgs84: Proj,
    /// What a map coordinate is multiplied by for `map`, which takes angles in radians.
    scale: f64,
}

impl Projection {
    /// The conversion for `crs`, unless its method, or its datum's shift to WGS84, is unknown.
    pub fn of(crs: &Crs) -> Option<Self> {
        let definition = crs.proj_string()?;
        let term = |name: &str| definition.split(' ').find_map(|term| term.strip_prefix(name));
        let map = Proj::from_proj_string(&definition).ok()?;
        // The library ignores Guam's variant of a method, and Krovak's axes that point south and west.
        let is_misread = term("+guam").is_some()
            || (map.projname() == "krovak"
                && !crs.wkt().is_some_and(|wkt| wkt.contains("Krovak East North")));
        if map.is_geocent() || !map.has_inverse() || is_misread {
            return None;
        }

        let is_shifted = match term("+towgs84=") {
            Some(shift) => shift.split(',').any(|number| number.parse() != Ok(0.0)),
            None => term("+datum=").is_some_and(|datum| !["WGS84", "NAD83"].contains(&datum)),
        };
        // By custom, latitudes on a sphere are those of WGS84. Datums on its ellipsoid are close to it.
        let (major, minor) = map.ellipse_parameters();
        let is_earth = (major / WGS84_AXES.0 - 1.0).abs() < 0.005;
        let is_like_wgs84 = major == minor || (major - WGS84_AXES.0).hypot(minor - WGS84_AXES.1) < 1.0;
        if !is_earth || !(is_shifted || is_like_wgs84 || term("+towgs84=").is_some()) {
            return None;
        }
        let is_shifted = is_shifted || !is_like_wgs84;
        if crs.is_lon_lat() && !is_shifted && map.from_greenwich() == 0.0 {
            return Some(Self(None));
        }
        // Where one side has no datum, latitudes are passed on as they are.
        let wgs84 = if is_shifted { "+proj=longlat +datum=WGS84" } else { "+proj=longlat +ellps=WGS84" };
        let scale = if map.is_latlong() { crs.degrees_per_unit()?.to_radians() } else { 1.0 };
        Some(Self(Some(Box::new(Conversion { map, wgs84: Proj::from_proj_string(wgs84).ok()?, scale }))))
    }

    /// A point's longitude and latitude in degrees, unless it lies off the Earth. Coordinates that
    /// are these already come back as they are, even beyond 180.
    pub fn lon_lat(&self, x: f64, y: f64) -> Option<(f64, f64)> {
        let Some(Conversion { map, wgs84, scale }) = self.0.as_deref() else { return Some((x, y)) };
        let (lon, lat) = convert(map, wgs84, (x * scale, y * scale))?;
        if !map.is_latlong() && !CYLINDRICAL.contains(&map.projname()) {
            let back = convert(wgs84, map, (lon, lat))?;
            if (back.0 - x).hypot(back.1 - y) * map.to_meter() > ROUND_TRIP {
                return None;
            }
        }
        Some((lon.to_degrees(), lat.to_degrees())).filter(|(_, lat)| lat.abs() <= 90.0)
    }

    /// The inverse of [`lon_lat`](Self::lon_lat), unless the projection cannot show the point.
    pub fn xy(&self, lon: f64, lat: f64) -> Option<(f64, f64)> {
        let Some(Conversion { map, wgs84, scale }) = self.0.as_deref() else { return Some((lon, lat)) };
        let (x, y) = convert(wgs84, map, (lon.to_radians(), lat.to_radians()))?;
        Some((x / scale, y / scale))
    }
}

fn convert(from: &Proj, to: &Proj, (x, y): (f64, f64)) -> Option<(f64, f64)> {
    let is_finite = |point: (f64, f64, f64)| point.0.is_finite() && point.1.is_finite();
    let mut point = (x, y, 0.0);
    (is_finite(point) && transform(from, to, &mut point).is_ok() && is_finite(point))
        .then_some((point.0, point.1))
}
