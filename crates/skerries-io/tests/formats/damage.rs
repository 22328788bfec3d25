//! Files that are cut or corrupted. Images, Moving AI maps and ROS maps are damaged in their own tests.

use std::fs;

use skerries::Shape;
use skerries::internal::{Number, Numbers};
use skerries_io::internal::{Crs, Georef, Projection, RasterFormat, RasterSpec, Surface, Transform};

use crate::common::{damaged, open, plain, survives_damage, written};

const SYSTEM: &str = r#"PROJCS["Own",GEOGCS["Own",DATUM["Own",SPHEROID["Own",6378388,297],TOWGS84[-87,-98,-121]],
    PRIMEM["Greenwich",0],UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],
    PARAMETER["Central_Meridian",9],PARAMETER["Scale_Factor",0.9996],UNIT["Meter",1]]"#;

#[test]
fn text_grids() {
    for text in [
        "2 3\n1 0 nan\n0 1e0 -1.5\n",
        ",a,b\r\n0,\"1\",\r\n1,True,NA\r\n",
        "#..\n.#.\n",
        "[[1, 0.5], [\"1\", null]]",
    ] {
        assert!(open(text).is_ok(), "{text}");
        survives_damage(text.as_bytes(), |file| open(file));
    }
}

#[test]
fn the_files_that_we_write() {
    let cells = Numbers::from(vec![1f32, 0.0, 2.5, 0.0, -9.0, 3.0]);
    let transform = Transform::new([5e5, 30.0, 0.0, 4e6, 0.0, -30.0]).ok();
    let georef = Georef { transform, crs: Crs::parse(SYSTEM), pixel_size: None, affine: None };
    let spec =
        RasterSpec { nodata: Some(Number::Float(-9.0)), georef: &georef, ..plain(Shape::new(2, 3), &cells) };
    for format in [RasterFormat::GeoTiff, RasterFormat::Npy, RasterFormat::Esri] {
        survives_damage(&written(format, &spec, &cells), |file| open(file));
    }
}

#[test]
fn coordinate_systems() {
    let transform = Transform::new([1e3, 30.0, 0.0, 4e6, 0.0, -30.0]).ok();
    let locate = |text: &[u8]| {
        let georef = Georef {
            transform,
            crs: Crs::parse(&String::from_utf8_lossy(text)),
            pixel_size: None,
            affine: None,
        };
        Surface::of(&georef, Shape::new(2, 3)).ok()?;
        Projection::of(&georef, Shape::new(2, 3))?.lon_lat(1e3, 4e6)
    };
    assert!(locate(SYSTEM.as_bytes()).is_some());
    for (lon, lat) in damaged(SYSTEM.as_bytes()).filter_map(|text| locate(&text)) {
        assert!(lon.is_finite() && lat.is_finite());
    }
}

#[test]
fn world_files_and_cost_tables() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, bytes: &[u8]| {
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        path
    };
    let image = save("map.pbm", b"P1 2 1 10");
    survives_damage(b"10\n0\n0\n-10\n105\n195\n", |world| {
        save("map.wld", world);
        skerries_io::internal::open(&image, &Default::default())
    });
    for table in damaged(b"value,name,cost\n1,\"a, b\",2.5\n2,c,inf\n") {
        match skerries_io::internal::File::at(&save("costs.csv", &table)).and_then(|file| file.cost_table()) {
            Ok(table) => assert!(table.iter().all(|&(_, cost)| cost >= 0.0)),
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        }
    }
}
