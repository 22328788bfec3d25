//! Shorthand for reading and writing small rasters.

use skerries::internal::{Numbers, Source};
use skerries::{Cell, Engine, Result, Shape};
use skerries_io::internal::{Georef, Pending, Raster, RasterFormat, RasterSpec, RasterWriter, ReadOptions};

pub fn open(bytes: impl AsRef<[u8]>) -> Result<Raster> {
    skerries_io::internal::open_bytes("map", bytes.as_ref().to_vec(), &[], &ReadOptions::default())
}

pub fn plane(bytes: impl AsRef<[u8]>, plane: usize) -> Result<Raster> {
    let options = ReadOptions { plane: Some(plane), ..Default::default() };
    skerries_io::internal::open_bytes("map", bytes.as_ref().to_vec(), &[], &options)
}

pub fn values(source: &dyn Source) -> Numbers<'_> {
    source.read(0..source.shape().rows).unwrap().values
}

/// Every value, whatever its type.
pub fn floats(raster: &Raster) -> Vec<f64> {
    let values = values(&*raster.source);
    (0..values.len()).map(|index| values.get(index).to_f64()).collect()
}

/// Why `bytes` cannot be read to their end. It must be one line that names the file.
#[track_caller]
pub fn refusal(bytes: impl AsRef<[u8]>) -> String {
    let read = open(bytes).and_then(|raster| raster.source.read(0..raster.source.shape().rows).map(drop));
    let message = read.unwrap_err().to_string();
    assert!(message.starts_with("map: ") && !message.contains(char::is_control), "{message:?}");
    message
}

#[track_caller]
pub fn assert_says(message: impl ToString, part: &str) {
    let message = message.to_string();
    assert!(message.contains(part), "{message:?} lacks {part:?}");
}

/// A raster that has neither nodata nor a place.
pub fn plain(shape: Shape, values: &Numbers) -> RasterSpec<'static> {
    static NOWHERE: Georef = Georef { transform: None, crs: None, pixel_size: None, affine: None };
    RasterSpec {
        shape,
        planes: None,
        is_stack: false,
        number_type: values.number_type(),
        nodata: None,
        georef: &NOWHERE,
    }
}

/// The file that `fill` makes.
pub fn written_by(format: RasterFormat, spec: &RasterSpec, fill: impl FnOnce(&RasterWriter)) -> Vec<u8> {
    let mut file = Pending::in_memory("out");
    let writer = RasterWriter::new(&mut file, format, spec).unwrap();
    fill(&writer);
    writer.finish().unwrap();
    file.commit().unwrap().unwrap()
}

/// The file that holds `values`, written as one block.
pub fn written(format: RasterFormat, spec: &RasterSpec, values: &Numbers) -> Vec<u8> {
    written_by(format, spec, |writer| writer.write(Cell::new(0, 0), spec.shape, values).unwrap())
}

/// `text` in Latin-1, in UTF-8 with a byte order mark and without, and in both kinds of UTF-16 with one.
pub fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    vec![
        text.chars().map(|character| u8::try_from(character).unwrap()).collect(),
        text.into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into_bytes(),
    ]
}

/// `file` cut at every length, and with bytes changed at random.
pub fn damaged(file: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let mut random = fastrand::Rng::with_seed(1);
    let cut = (0..file.len()).map(|len| file[..len].to_vec());
    let changed = (0..500).map(move |_| {
        let mut file = file.to_vec();
        let (at, from) = (random.usize(..file.len()), random.usize(..file.len()));
        file[at] = if random.bool() { file[from] } else { random.u8(..) };
        file
    });
    cut.chain(changed)
}

/// Reading a damaged `file` may fail, in one line of text, but not panic.
pub fn survives_damage(file: &[u8], open: impl Fn(&[u8]) -> Result<Raster>) {
    let read = |file: &[u8]| {
        let source = open(file)?.source;
        source
            .read(0..source.shape().rows)
            .map(|block| assert_eq!(block.values.len(), source.shape().cells()))
    };
    for file in damaged(file) {
        if let Err(error) = Engine::new().max_memory(1 << 24).run(|| read(&file)) {
            assert!(!error.to_string().contains(char::is_control), "{error:?}");
        }
    }
}
