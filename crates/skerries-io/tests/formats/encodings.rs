use crate::common::{assert_says, encodings, floats, open, refusal};

#[test]
fn every_text_format_is_read_in_every_encoding() {
    for text in [
        "1 0\r\n0 1\r\n",
        "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 0\n0 1\n",
        "P2\n# Île\n2 2 1\n1 0 0 1",
        "type octile\nheight 2\nwidth 2\nmap\n@.\n.@\n",
    ] {
        for bytes in encodings(text) {
            assert_eq!(floats(&open(bytes).unwrap()), [1.0, 0.0, 0.0, 1.0], "{text:?}");
        }
    }
}

#[test]
fn whole_texts_keep_their_letters() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in encodings("Île 1\n").into_iter().skip(1) {
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(skerries_io::internal::File::at(file.path()).unwrap().text().unwrap(), "Île 1\n");
    }
}

#[test]
fn half_a_character_and_bare_16_bit_cells_are_refused() {
    assert_says(refusal(b"\xff\xfe1\0 \x002\x003"), "is not a number");
    assert_says(refusal([1, 0, 0, 0, 1, 0, 2, 0]), "a binary file");
}

#[test]
fn latin_1_does_no_harm_outside_the_rows() {
    for bytes in
        [&b"\xcele de R\xe9\n1 0\n0 1"[..], b"\xa9 NOAA 2024\n1 0 # \xe0 2\n0 1", b"For\xeat,1,0\nPr\xe9,0,1"]
    {
        assert_eq!(floats(&open(bytes).unwrap()), [1.0, 0.0, 0.0, 1.0]);
    }
}

#[test]
fn other_encodings_are_refused_with_the_way_to_save_them() {
    let unmarked = |unit: fn(u16) -> [u8; 2]| Vec::from_iter("1 0\n0 1\n".encode_utf16().flat_map(unit));
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in [unmarked(u16::to_le_bytes), unmarked(u16::to_be_bytes)] {
        assert_says(refusal(&bytes), "save the file as UTF-8");
        std::fs::write(&file, bytes).unwrap();
        assert_says(
            skerries_io::internal::File::at(file.path()).unwrap().text().unwrap_err(),
            "save the file as UTF-8",
        );
        assert_says(
            skerries_io::internal::File::at(file.path()).and_then(|file| file.cost_table()).unwrap_err(),
            "as CSV in UTF-8",
        );
    }
    for bytes in [
        &b"1\xa00 1\n0\xa01 1"[..],
        b"\xa01\xa00\n0 1\n1 1",
        b"1\n2\xa0\n3",
        b"\xe9.#.\n#..#\n#...",
        b"#.#.\n#.\xe9#\n#...",
        b"\xe9010\n1001\n0100",
    ] {
        assert_says(refusal(bytes), "save the file as UTF-8");
    }
    let table =
        skerries_io::internal::File::of_bytes("costs", b"1;1\xa0000\n2;3".into(), Vec::new()).cost_table();
    assert_says(table.unwrap_err(), "save the file as UTF-8");
}
