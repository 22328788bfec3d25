use skerries::{Cell, Shape};

use crate::common::{assert_says, floats, open, refusal, survives_damage};

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

#[test]
fn ground_and_swamp_are_open_and_all_else_is_land() {
    let sides_swapped = MAP.replace("height 2\nwidth 4", "Width\t4 \nHEIGHT 2");
    for text in [MAP, MAP.trim_end(), &MAP.replace('\n', "\r\n"), &sides_swapped] {
        let raster = open(text).unwrap();
        assert_eq!((raster.format, raster.source.shape()), ("Moving AI", Shape::new(2, 4)));
        assert_eq!(floats(&raster), [0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0]);
        assert_eq!(raster.lines.unwrap().place(Cell::new(1, 2)), "line 6, column 3");
    }
}

#[test]
fn a_map_that_does_not_fit_its_header_is_refused() {
    for (from, to, message) in [
        ("height 2", "height 1", "line 6: there are more than 1 row"),
        ("height 2", "height 4000000000000", "the file ends after 2 rows"),
        ("height 2", "height -2", "line 2: \"height -2\" does not fit the header"),
        ("map\n", "", "line 4: \".GS@\" does not fit the header"),
        ("OTW.", "OTW", "line 6: the row has 3 cells, and the width is 4"),
        ("OTW.", "OT·", "line 6: a character is not ASCII"),
    ] {
        assert_says(refusal(MAP.replace(from, to)), message);
    }
    survives_damage(MAP.as_bytes(), |file| open(file));
}
