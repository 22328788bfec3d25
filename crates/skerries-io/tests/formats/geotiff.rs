use std::collections::BTreeMap;
use std::fs;

use skerries::internal::methods::*;
use skerries::internal::{Number, Numbers};
use skerries::{Engine, Map, Shape};
use skerries_io::internal::{
    Georef, LengthUnit, PixelSize, Raster, RasterFormat, RasterSpec, ReadOptions, Transform,
};

use crate::common::{assert_says, floats, open, plain, plane, refusal, written};

const COMPRESSION: u16 = 259;
const BANDS: u16 = 277;
const BYTE_COUNTS: u16 = 279;
const PREDICTOR: u16 = 317;
const GEO_KEYS: u16 = 34735;

/// A TIFF of 2 x 3 bytes in one strip, built without our writer. `extra` adds or replaces tags.
fn tiff(data: &[u8], extra: &[(u16, &[u16])]) -> Vec<u8> {
    let len = [data.len() as u16];
    let basics: [(u16, &[u16]); 6] =
        [(256, &[3]), (257, &[2]), (258, &[8]), (262, &[1]), (273, &[8]), (BYTE_COUNTS, &len)];
    let tags: BTreeMap<_, _> = basics.iter().chain(extra).copied().collect();
    let bytes = |shorts: &[u16]| shorts.iter().flat_map(|short| short.to_le_bytes()).collect::<Vec<_>>();
    let mut file = [b"II*\0\0\0\0\0", data].concat();
    let mut directory = vec![tags.len() as u16];
    for (tag, shorts) in tags {
        let value = match *shorts {
            [one] => [one, 0],
            [one, other] => [one, other],
            _ => [file.len() as u16, 0],
        };
        file.extend(bytes(shorts));
        directory.extend([tag, 3, shorts.len() as u16, 0, value[0], value[1]]);
    }
    let offset = file.len() as u32;
    file[4..8].copy_from_slice(&offset.to_le_bytes());
    [file, bytes(&directory), vec![0; 4]].concat()
}

fn rewritten(cells: Numbers, nodata: Option<Number>, georef: &Georef) -> Raster {
    let spec = RasterSpec { nodata, georef, ..plain(Shape::new(1, cells.len()), &cells) };
    open(written(RasterFormat::GeoTiff, &spec, &cells)).unwrap()
}

#[test]
fn nodata_is_kept_exactly() {
    for cells in [
        Numbers::from(vec![u32::MAX]),
        vec![u64::MAX - 1].into(),
        vec![-9999i16].into(),
        vec![f32::MIN].into(),
        vec![0.1f32].into(),
        vec![f32::NAN].into(),
        vec![f64::MIN].into(),
        vec![f64::NEG_INFINITY].into(),
    ] {
        let nodata = cells.get(0);
        let read = rewritten(cells, Some(nodata), &Georef::default()).source.nodata();
        assert_eq!(read.map(Number::key), Some(nodata.key()), "{nodata}");
    }
}

#[test]
fn a_nodata_value_that_no_cell_can_hold_hides_nothing() {
    for nodata in [Number::Whole(-1), Number::Whole(256), Number::Float(0.5), Number::Float(f64::NAN)] {
        assert_eq!(rewritten(vec![0u8].into(), Some(nodata), &Georef::default()).source.nodata(), None);
    }
}

#[test]
fn the_transform_and_the_crs_are_kept() {
    let keys = [1, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, 5070];
    let crs = open(tiff(&[0; 6], &[(GEO_KEYS, &keys)])).unwrap().georef.crs;
    assert_eq!(crs.as_ref().unwrap().to_string(), "EPSG:5070");
    let north_up = [1e6, 30.0, 0.0, 2e6, 0.0, -10.0];
    let south_up = [0.1, 0.5, 0.0, -7.0, 0.0, 0.5];
    let rotated = [5.0, 3.0, 4.0, 9.0, 4.0, -3.0];
    for coefficients in [north_up, south_up, rotated] {
        let georef = Georef {
            transform: Some(Transform::new(coefficients).unwrap()),
            crs: crs.clone(),
            ..Georef::default()
        };
        assert_eq!(rewritten(vec![1u8].into(), None, &georef).georef, georef);
    }
    assert_eq!(rewritten(vec![1u8].into(), None, &Georef::default()).georef, Georef::default());
}

#[test]
fn the_files_beside_it_give_a_missing_transform_and_crs() {
    let folder = tempfile::tempdir().unwrap();
    let (path, world) = (folder.path().join("map.tif"), folder.path().join("map.tfw"));
    fs::write(&path, tiff(&[0; 6], &[])).unwrap();
    fs::write(&world, "10\n0\n0\n-10\n105\n195\n").unwrap();
    let raster = skerries_io::internal::open(&path, &ReadOptions::default()).unwrap();
    assert_eq!(raster.georef.transform.unwrap().coefficients(), [100.0, 10.0, 0.0, 200.0, 0.0, -10.0]);
    assert_eq!(raster.files, [path.clone(), world]);
    fs::write(folder.path().join("map.prj"), "Projection GEOGRAPHIC\nDatum WGS84\nUnits DD").unwrap();
    let crs = skerries_io::internal::open(&path, &ReadOptions::default()).unwrap().georef.crs;
    assert_eq!(crs.unwrap().to_string(), "EPSG:4326");
}

#[test]
fn bands_that_differ_need_a_choice() {
    let two_bands = |data| tiff(data, &[(BANDS, &[2]), (258, &[8, 8]), (338, &[0])]);
    assert_eq!(floats(&open(two_bands(&[7; 12])).unwrap()), [7.0; 6]);
    let file = two_bands(&[0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6]);
    assert_says(refusal(&file), "`band`");
    let band = |band| {
        skerries_io::internal::open_bytes(
            "map",
            file.clone(),
            &[],
            &ReadOptions { band: Some(band), ..Default::default() },
        )
    };
    assert_eq!(floats(&band(2).unwrap()), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    assert_says(band(3).err().unwrap(), "there is no band 3");
}

#[test]
fn transparent_cells_are_hidden() {
    let data = [1, 255, 1, 0, 1, 255, 1, 255, 1, 9, 1, 0];
    let raster = open(tiff(&data, &[(BANDS, &[2]), (258, &[8, 8]), (338, &[2])])).unwrap();
    assert_eq!(raster.source.read(0..2).unwrap().hidden.unwrap()[..], [0, 1, 0, 0, 0, 1]);
}

#[test]
fn a_predictor_is_ignored_where_the_compression_has_none() {
    let cells = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0];
    assert_eq!(floats(&open(tiff(&[1, 2, 3, 4, 5, 6], &[(PREDICTOR, &[2])])).unwrap()), cells);
    let packed = tiff(&[5, 1, 2, 3, 4, 5, 6], &[(COMPRESSION, &[32773]), (PREDICTOR, &[2])]);
    assert_eq!(floats(&open(packed).unwrap()), cells);
}

#[test]
fn an_unknown_compression_comes_with_a_way_to_convert_it() {
    for (code, name) in [(3, "Fax 3"), (34925, "LZMA")] {
        let message = refusal(tiff(&[0; 6], &[(COMPRESSION, &[code])]));
        assert_says(&message, name);
        assert_says(&message, "gdal_translate");
    }
}

#[test]
fn a_short_or_damaged_block_is_an_error() {
    assert_says(refusal(tiff(&[0; 5], &[])), "damaged");
    assert_says(refusal(tiff(&[0; 6], &[(BYTE_COUNTS, &[9999])])), "cut short");
    for code in [5, 8, 32773, 50000] {
        assert_says(refusal(tiff(&[0xff; 2], &[(COMPRESSION, &[code])])), "damaged");
    }
}

#[test]
fn a_changed_byte_gives_a_map_or_a_one_line_error() {
    let cells = Numbers::from(vec![1f32, 0.0, 2.0, 0.0, 0.0, 3.0]);
    let ours = written(RasterFormat::GeoTiff, &plain(Shape::new(2, 3), &cells), &cells);
    let mut refused = 0;
    for whole in [ours, tiff(&[1; 6], &[])] {
        for index in whole.len().saturating_sub(200)..whole.len() {
            for byte in [0, 1, 2, 4, 16, 255] {
                let mut file = whole.clone();
                file[index] = byte;
                let read = || Map::read(&*open(&file)?.source, &Default::default());
                if let Err(error) = Engine::new().threads(1).max_memory(1 << 24).run(read) {
                    assert_eq!(error.to_string().lines().count(), 1, "{error}");
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > 100, "{refused}");
}

#[test]
fn a_lone_strip_needs_no_byte_count() {
    let cells = [1, 2, 3, 4, 5, 6];
    assert_eq!(floats(&open(tiff(&cells, &[(BYTE_COUNTS, &[0])])).unwrap()), cells.map(f64::from));
    let two_strips = tiff(&cells, &[(273, &[8, 11]), (278, &[1]), (BYTE_COUNTS, &[0, 0])]);
    assert_says(refusal(two_strips), "byte count of 0");
}

#[test]
fn a_pixel_size_is_kept_exactly() {
    for (width, height, unit) in
        [(0.65, 1.0 / 3.0, "um"), (1.0, 1.0, "nm"), (15.2, 0.1234567, "mm"), (2.0, 1.0, "")]
    {
        let pixel_size = Some(PixelSize { width, height, depth: None, unit: LengthUnit::named(unit) });
        let georef = Georef { pixel_size, ..Georef::default() };
        assert_eq!(rewritten(vec![1u8].into(), None, &georef).georef, georef);
    }
}

#[test]
fn the_slices_of_a_metamorph_stack_follow_the_first() {
    let file = tiff(&[1, 1, 1, 1, 1, 1, 2, 3, 4, 5, 6, 7], &[(BYTE_COUNTS, &[6]), (33629, &[0, 0])]);
    assert_says(refusal(&file), "2 planes");
    assert_eq!(floats(&plane(&file, 1).unwrap()), [2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
}
