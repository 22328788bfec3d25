//! Files that go with a map: world, .prj, .aux.xml and .msk files, ROS descriptions and cost tables.

#![no_main]

use std::fs;

use skerries_fuzz::{attempt, may_name_a_path, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&kind, bytes)) = bytes.split_first().filter(|_| !may_name_a_path(bytes)) else { return };
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| {
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        path
    };
    let open = |path: std::path::PathBuf| read(skerries_io::internal::open(&path, &Default::default())?);
    let image = || write("map.pgm", b"P2 3 1 255 0 205 254");
    attempt(|| match kind {
        b'w' => {
            write("map.wld", bytes);
            open(image())
        }
        b'p' => {
            write("map.wld", b"1\n0\n0\n-1\n0\n0\n");
            write("map.prj", bytes);
            open(image())
        }
        b'x' | b'm' => {
            write(if kind == b'x' { "map.pgm.aux.xml" } else { "map.pgm.msk" }, bytes);
            open(image())
        }
        b'r' => {
            image();
            open(write("map.yaml", bytes))
        }
        _ => skerries_io::internal::File::at(&write("costs.csv", bytes))
            .and_then(|file| file.cost_table())
            .map(drop),
    });
});
