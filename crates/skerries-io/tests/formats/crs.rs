//! Coordinate systems from codes and from text. The Python tests compare many more with pyproj.

use skerries::Shape;
use skerries_io::internal::{Crs, Georef, Projection, Transform};

const ALBERS: &str = r#"PROJCS["Albers",GEOGCS["GCS_North_American_1983",DATUM["D_North_American_1983",
    SPHEROID["GRS_1980",6378137.0,298.257222101]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],
    PROJECTION["Albers"],PARAMETER["Central_Meridian",-96.0],PARAMETER["Standard_Parallel_1",29.5],
    PARAMETER["Standard_Parallel_2",45.5],PARAMETER["Latitude_Of_Origin",23.0],UNIT["Meter",1.0]]"#;

fn projection(text: &str) -> Option<Projection> {
    let transform = Transform::new([0.0, 1.0, 0.0, 0.0, 0.0, -1.0]).ok();
    Projection::of(
        &Georef { transform, crs: Crs::parse(text), pixel_size: None, affine: None },
        Shape::new(1, 1),
    )
}

#[test]
fn a_system_in_text_is_the_one_that_has_its_code() {
    let (spelled, coded) = (projection(ALBERS).unwrap(), projection("EPSG:5070").unwrap());
    let (x, y) = coded.xy(-82.0, 33.0).unwrap();
    let (lon, lat) = spelled.lon_lat(x, y).unwrap();
    assert!((lon + 82.0).hypot(lat - 33.0) < 1e-9, "{lon} {lat}");
    assert_eq!(spelled.lon_lat(3e7, 3e7), None);
    assert_eq!(spelled.lon_lat(f64::NAN, 0.0), None);
}

#[test]
fn longitudes_come_back_as_they_are() {
    for code in ["EPSG:4326", "epsg:4269", "EPSG:4258"] {
        assert_eq!(projection(code).unwrap().lon_lat(359.9, -0.1), Some((359.9, -0.1)));
    }
}

#[test]
fn what_is_not_understood_is_not_converted() {
    for (known, unknown) in [
        (r#"PROJECTION["Albers"]"#, r#"PROJECTION["Bonne"]"#),
        ("Latitude_Of_Origin", "XY_Plane_Rotation"),
        ("6378137.0", "6378388.0"),
        ("1.0]]", r#"1.0],AXIS["X",WEST],AXIS["Y",SOUTH]]"#),
    ] {
        assert!(projection(&ALBERS.replace(known, unknown)).is_none(), "{unknown}");
    }
    assert!(projection("EPSG:4978").is_none());
}

#[test]
fn grads_are_not_degrees() {
    let crs = Crs::parse("EPSG:4807").unwrap();
    assert_eq!((crs.is_angular(), crs.is_lon_lat(), crs.metres_per_unit()), (true, false, None));
}

#[test]
fn broken_text_is_no_system() {
    assert!((0..ALBERS.len()).all(|len| Crs::parse(&ALBERS[..len]).is_none()));
    assert_eq!(Crs::parse(&"COMPD_CS[".repeat(100_000)), None);
    assert_eq!(Crs::parse(r#"GEOGCS[é"a"]"#), None);
}
