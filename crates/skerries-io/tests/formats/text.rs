use std::io;

use skerries::internal::{NumberType, Numbers};
use skerries::{Cell, ErrorKind, Shape};
use skerries_io::{RasterFormat, ReadOptions};

use crate::common::{assert_says, floats, open, plain, refusal, values, written};

#[test]
fn one_grid_in_every_spelling() {
    for text in [
        "1 0 0\n0 2 1\n",
        "1 0 0\n0 2 1",
        "2 3\n1 0 0\n0 2 1\n",
        "2 3\r\n1 0 0\r\n0 2 1\r\n",
        "1 0 0\r0 2 1\r",
        "\u{feff}1,0,0\n0, 2, 1,\n",
        "\n  1\t0   0 \n\n0\t2\t1\n\n",
        "1.0 -0 0e3\n+0 2.000000000000000000e+00 1\n",
    ] {
        let raster = open(text).unwrap();
        assert_eq!(raster.source.shape(), Shape::new(2, 3), "{text:?}");
        assert_eq!(values(&*raster.source), Numbers::from(vec![1u8, 0, 0, 0, 2, 1]), "{text:?}");
    }
}

#[test]
fn a_first_line_is_a_size_only_if_it_fits_the_rest() {
    for (text, rows, cols, is_size) in [
        ("2\n1 0\n0 1\n", 2, 2, true),
        ("2 2\n1 0\n0 1\n", 2, 2, true),
        ("1\n7\n", 1, 1, true),
        ("2 2\n1 0\n", 2, 2, false),
        ("1\n0\n1\n", 3, 1, false),
        ("3 4\n", 1, 2, false),
    ] {
        let raster = open(text).unwrap();
        assert_eq!(raster.source.shape(), Shape::new(rows, cols), "{text:?}");
        assert_eq!(raster.notes.len(), usize::from(is_size), "{text:?}");
    }
}

#[test]
fn a_written_first_row_never_passes_for_a_size() {
    for (shape, cells) in [(Shape::new(2, 1), vec![1u8, 7]), (Shape::new(3, 2), vec![2, 2, 1, 0, 0, 1])] {
        let cells = Numbers::from(cells);
        let raster = open(written(RasterFormat::Text, &plain(shape, &cells), &cells)).unwrap();
        assert_eq!((raster.source.shape(), values(&*raster.source)), (shape, cells));
    }
}

#[test]
fn values_get_the_narrowest_exact_type() {
    for (text, number_type) in [
        ("0 255", NumberType::U8),
        ("-1 127", NumberType::I8),
        ("0 256", NumberType::U16),
        ("-1 40000", NumberType::I32),
        ("-1 9007199254740993", NumberType::I64),
        ("0 18446744073709551615", NumberType::U64),
        ("1 0.5", NumberType::F64),
    ] {
        let raster = open(text).unwrap();
        let read = values(&*raster.source);
        assert_eq!(
            (read.number_type(), format!("{} {}", read.get(0), read.get(1))),
            (number_type, text.into())
        );
    }
}

#[test]
fn nan_and_infinity_are_read_and_written() {
    let raster = open("1 nan NaN\ninf -inf 0.1\n").unwrap();
    assert_eq!(format!("{:?}", floats(&raster)), "[1.0, NaN, NaN, inf, -inf, 0.1]");
    let cells = values(&*raster.source);
    let text = written(RasterFormat::Text, &plain(Shape::new(2, 3), &cells), &cells);
    assert_eq!(text, b"1 nan nan\ninf -inf 0.1\n");
}

#[test]
fn a_fault_is_reported_with_its_place() {
    for (text, message) in [
        ("1 0 0\n0 1\n", "line 2, column 3: this row has 2 values"),
        ("1 0 0\r\n\r\n0 1 0 1\r\n", "line 3, column 4: this row has 4 values"),
        ("1 0 0\n0 sea 1\n", "line 2, column 2: \"sea\" is not a number"),
        ("1 0 0\n0 1 1\x1b\n", "line 2, column 3: "),
        ("1,0,0\n0,,1\n", "line 2, column 2: a value is missing"),
        ("3\n1 0 0\n0 1 0\n", "line 1, column 1: this line gives the size"),
        ("2 3\n1 0 0\n0 1\n", "line 3, column 3: this row has 2 values"),
        ("2 4000000000\n1 0 0\n0 1 0\n", "line 2, column 4: this row has 3 values"),
        ("1001\n0110\n", "line 2, column 1: \"0110\" could be one number or a row"),
        ("", "the file is empty"),
        (" \r\n\n", "the file is empty"),
    ] {
        assert_says(refusal(text), message);
    }
}

#[test]
fn a_cell_knows_its_line() {
    let lines = open("2\n\n1 0\n0 1\n").unwrap().lines.unwrap();
    assert_eq!(lines.place(Cell::new(1, 0)), "line 4, column 1");
}

#[test]
fn a_missing_file_or_a_folder_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let open = |path: &_| skerries_io::open(path, &ReadOptions::default()).err().unwrap();
    let missing = open(&folder.path().join("lost.txt"));
    assert_eq!(missing.kind(), ErrorKind::Io(io::ErrorKind::NotFound));
    assert_says(missing, "lost.txt: there is no such file");
    assert_says(open(folder.path()), &folder.path().to_string_lossy());
}

#[test]
fn other_formats_are_not_taken_for_text() {
    assert_says(refusal(b"\x1f\x8b\x08"), "unpack it");
    assert_says(refusal(b"\xff\xfe\0\x001\0\0\0"), "a binary file");
    assert_says(refusal(b"1 0\0"), "a binary file");
}
