//! The public surface, as a Rust user meets it.

use std::fs;

use skerries::volume::{Distance, Extent};
use skerries::{Cell, Grid, LandRule, Metric, Result, Shape, Travel};
use skerries_io::{Dataset, OpenOptions, SaveOptions, VolumeDataset};

const KOREA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/korea.tif");
const ROCK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/rock.tif");

fn text(text: &str, options: &OpenOptions) -> Dataset {
    Dataset::from_bytes("map", text.into(), &[], options).unwrap()
}

fn placed(crs: &str, [left, bottom, right, top]: [f64; 4]) -> OpenOptions {
    OpenOptions::new().crs(crs).bounds(left, bottom, right, top)
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, part: &str) {
    let message = result.err().expect("a refusal").to_string();
    assert!(message.contains(part), "{message:?} lacks {part:?}");
}

#[test]
fn a_voyage_is_as_long_as_the_command_says() {
    let korea = Dataset::open(KOREA).unwrap();
    let [start, goal] =
        [(126.2, 37.3), (129.2, 35.0)].map(|(lon, lat)| korea.cell_at_lon_lat(lon, lat).unwrap());
    let travel = Travel::new(&korea.map(&LandRule::new()).unwrap()).start(start).to(goal).clearance(1000.0);
    let route = travel.plan().unwrap().route().unwrap().unwrap();
    assert_eq!((route.length().round(), korea.unit().unwrap()), (669_466.0, "m"));
}

#[test]
fn cells_have_coordinates_and_coordinates_have_cells() {
    let utm = text("1 0\n0 1", &placed("EPSG:32633", [499_985.0, 0.0, 500_045.0, 60.0]));
    let cell = Cell::new(1, 0);
    assert_eq!((utm.xy(cell), utm.cell_at_xy(500_000.0, 15.0)), (Some((500_000.0, 15.0)), Some(cell)));
    let (lon, lat) = utm.lon_lat(cell).unwrap();
    assert!((lon - 15.0).abs() < 1e-9 && utm.cell_at_lon_lat(lon, lat) == Some(cell));
    assert_eq!((utm.cell_at_xy(0.0, 0.0), utm.cell_at_lon_lat(16.0, 0.0)), (None, None));

    let pacific = text("1 0\n0 1", &placed("EPSG:4326", [170.0, 0.0, 190.0, 20.0]));
    assert_eq!(pacific.cell_at_lon_lat(-175.0, 15.0), Some(Cell::new(0, 1)));
    let nowhere = text("1 0\n0 1", &OpenOptions::new());
    assert_eq!((nowhere.xy(cell), nowhere.lon_lat(cell), nowhere.unit().unwrap()), (None, None, "cell"));
}

#[test]
fn a_tagged_zero_is_water_unless_the_user_names_values() {
    let grid = "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value 0\n0 5";
    let is_nodata = |options, rule| text(grid, &options).map(&rule).unwrap().is_nodata(Cell::new(0, 0));
    assert!(!is_nodata(OpenOptions::new(), LandRule::new()));
    assert!(is_nodata(OpenOptions::new(), LandRule::new().land("5".parse().unwrap())));
    assert!(is_nodata(OpenOptions::new(), LandRule::new().nodata(0)));
    assert!(is_nodata(OpenOptions::new().nodata(0), LandRule::new()));
}

#[test]
fn a_stretched_projection_is_measured_only_in_map_units() {
    let options = placed("EPSG:3413", [-8e6, -8e6, 8e6, 8e6]);
    assert_refused(text("1 0\n0 1", &options).map(&LandRule::new()), "map: the projection stretches lengths");
    let flat = text("1 0\n0 1", &options.metric(Metric::Euclidean));
    assert_eq!(flat.map(&LandRule::new()).unwrap().geometry().cell_size(), (8e6, 8e6));
    assert_eq!(flat.unit().unwrap(), "map unit");
}

#[test]
fn a_repeated_meridian_is_left_out() {
    let world = text("1 0 0 0 1\n0 0 1 0 0", &placed("EPSG:4326", [-225.0, -60.0, 225.0, 60.0]));
    assert_eq!(world.shape(), Shape::new(2, 4));
    assert_eq!(world.grid(9u8).unwrap().values(), [1, 0, 0, 0, 0, 0, 1, 0]);
}

#[test]
fn values_are_scaled_and_never_cut_to_fit() {
    let band = "<PAMDataset><PAMRasterBand band='1'><Scale>0.5</Scale><NoDataValue>9</NoDataValue></PAMRasterBand></PAMDataset>";
    let companions = [("a.pgm.aux.xml".into(), band.into())];
    let image =
        Dataset::from_bytes("a.pgm", b"P2 3 1 9 4 9 3".into(), &companions, &OpenOptions::new()).unwrap();
    assert_eq!(image.grid(-1f32).unwrap().values(), [2.0, -1.0, 1.5]);
    assert_refused(image.grid(0u8), "a.pgm: cell (0, 2): 1.5 does not fit in uint8");
    assert_refused(text("5 1e300", &OpenOptions::new()).grid(0f32), "line 1, column 2");
}

#[test]
fn costs_come_from_the_values_or_from_a_table() {
    let (folder, cover) = (tempfile::tempdir().unwrap(), text("4 4 4", &OpenOptions::new()));
    let table = folder.path().join("costs.csv");
    fs::write(&table, "4,10").unwrap();
    for (costs, total) in [(cover.costs(), 8.0), (cover.costs_by_table(&table), 20.0)] {
        let travel = Travel::new(&cover.map(&LandRule::new()).unwrap()).costs(costs.unwrap());
        let trip = travel.start(Cell::new(0, 0)).to(Cell::new(0, 2)).plan().unwrap();
        assert_eq!(trip.route().unwrap().unwrap().cost(), total);
    }
}

#[test]
fn a_saved_grid_keeps_its_values_and_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let rows = "5 0\n".repeat(600);
    let source = text(&rows, &placed("EPSG:32633", [500_000.0, 0.0, 500_060.0, 18_000.0]));
    let grid = Grid::new(source.shape(), Vec::from_iter(1000..2200u16)).unwrap();
    for (name, has_place) in [("a.tif", true), ("b.ASC", true), ("c.npy", false), ("d.txt", false)] {
        let path = folder.path().join(name);
        source.save_with(&path, &grid, &SaveOptions::new().nodata(1000)).unwrap();
        let (saved, cell) = (Dataset::open(&path).unwrap(), Cell::new(599, 1));
        let values = saved.grid(0u16).unwrap();
        assert_eq!(
            (values.values()[0], &values.values()[1..]),
            (if has_place { 0 } else { 1000 }, &grid.values()[1..])
        );
        assert_eq!(saved.lon_lat(cell), source.lon_lat(cell).filter(|_| has_place), "{name}");
    }
}

#[test]
fn saving_spares_inputs_and_leaves_no_stale_sidecar() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("map.txt"), "5 0").unwrap();
    fs::write(path("out.tif.aux.xml"), "<PAMDataset/>").unwrap();
    let (source, grid) = (Dataset::open(path("map.txt")).unwrap(), Grid::from([[1u8, 2]]));
    assert_refused(source.save(path("map.txt"), &grid), "never replaced");
    assert_refused(source.save(path("out.jpg"), &grid), "use one of .tif .tiff .npy .nii .nii.gz .asc .txt");
    assert_refused(source.save(path("out.tif"), &Grid::from([[1u8]])), "the grid is");
    assert_refused(source.save_with(path("out.tif"), &grid, &SaveOptions::new().nodata(-1)), "`nodata`");
    source.save(path("out.tif"), &grid).unwrap();
    assert!(path("out.tif").exists() && !path("out.tif.aux.xml").exists());
}

#[test]
fn a_volume_keeps_its_values_and_its_cell_size_in_each_format() {
    let (rock, folder) = (VolumeDataset::open(ROCK).unwrap(), tempfile::tempdir().unwrap());
    assert_eq!((rock.extent(), rock.unit().unwrap()), (Extent::new(60, 120, 160), "um"));
    let depths = Distance::new(&rock.volume(&LandRule::new().invert(true)).unwrap()).values().unwrap();
    for path in ["a.tif", "a.nii", "a.nii.gz"].map(|name| folder.path().join(name)) {
        rock.save(&path, &depths).unwrap();
        let saved = VolumeDataset::open(&path).unwrap();
        assert_eq!(saved.values(f32::NAN).unwrap(), depths);
        assert_eq!(saved.volume(&LandRule::new()).unwrap().cell_size(), (2.0, 2.0, 4.0));
        assert_eq!((saved.unit().unwrap(), saved.costs().unwrap().extent()), ("um", rock.extent()));
    }
    assert_refused(rock.save(folder.path().join("a.tif"), &depths[1..]), "60 x 120 x 160");
    assert_refused(rock.save(folder.path().join("a.asc"), &depths), "cannot hold a volume");
    assert_refused(VolumeDataset::open(KOREA), "2-D map");
    assert_refused(Dataset::open(ROCK), "60 planes");
}
