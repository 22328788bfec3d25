//! What the targets share. An input may be refused, in one line of text, but must not panic or hang.

use skerries::{Engine, Result, Shape};
use skerries_io::internal::{Georef, Projection, Raster, ReadOptions, Surface, Volumes};

/// Does `work` in little memory, so that a claim of a huge map is refused.
pub fn attempt(work: impl FnOnce() -> Result<()>) {
    if let Err(error) = Engine::new().threads(1).max_memory(4 << 20).run(work) {
        assert_printable(error);
    }
}

/// Reads a map or a volume of any format, and its second plane.
pub fn map(bytes: &[u8]) {
    for plane in [None, Some(1)].into_iter().filter(|_| !may_name_a_path(bytes)) {
        let options = ReadOptions { plane, volumes: Volumes::Read, ..ReadOptions::default() };
        attempt(|| read(skerries_io::internal::open_bytes("map", bytes.into(), &[], &options)?));
    }
}

/// A ROS map names its image, which must not lead the fuzzer out of its folder.
pub fn may_name_a_path(bytes: &[u8]) -> bool {
    let text: Vec<_> = bytes.iter().filter(|&&byte| byte != 0).map(u8::to_ascii_lowercase).collect();
    let has = |word: &[u8]| text.windows(word.len()).any(|part| part == word);
    (has(b"/") || has(b"\\")) && (has(b"image") || has(b"negate") || has(b"_thresh"))
}

/// Asks for all that a job would.
pub fn read(raster: Raster) -> Result<()> {
    raster.notes.iter().for_each(assert_printable);
    let shape = raster.source.shape();
    convert(&raster.georef, shape);
    assert_eq!(raster.source.read(0..shape.rows)?.values.len(), shape.cells());
    raster.source.read(shape.rows / 2..shape.rows).map(drop)
}

fn convert(georef: &Georef, shape: Shape) {
    if let Some(crs) = &georef.crs {
        assert_printable(crs);
        std::hint::black_box((crs.wkt(), Surface::of(georef, shape).is_ok()));
    }
    if let Some(projection) = Projection::of(georef, shape) {
        std::hint::black_box((projection.lon_lat(5e5, 4e6), projection.xy(10.0, 50.0)));
    }
}

fn assert_printable(message: impl ToString) {
    let message = message.to_string();
    assert!(!message.contains(char::is_control), "{message:?}");
}
