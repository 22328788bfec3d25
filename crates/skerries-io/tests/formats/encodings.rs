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
    for bytes in encodings("Île 1\n") {
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(skerries_io::read_text(Some(file.path())).unwrap().1, "Île 1\n");
    }
}

#[test]
fn half_a_character_and_bare_16_bit_cells_are_refused() {
    assert_says(refusal(b"\xff\xfe1\0 \x002\x003"), "is not a number");
    assert_says(refusal([1, 0, 0, 0, 1, 0, 2, 0]), "a binary file");
}
