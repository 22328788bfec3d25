//! A file that has yet to be read as a raster, a layer, a table or text.

use std::path::{Path, PathBuf};

use skerries::internal::Number;
use skerries::{Error, Result, Shape};

use crate::formats::{self, Head, bands};
use crate::input::Input;
use crate::layers::{self, Choices, FeatureSet};
use crate::message::{name_of, printable};
use crate::origin::Origin;
use crate::profile::{DynSource, Profile};
use crate::raster::{Raster, ReadOptions};
use crate::{cost_table, encoding, trips};

/// A file, a pipe or some bytes. Its format is told from its content, and its errors name it.
pub struct File {
    label: Label,
    input: Input,
}

/// What an [`Origin`] borrows.
struct Label {
    name: String,
    path: Option<PathBuf>,
    companions: Option<Vec<(String, Vec<u8>)>>,
}

impl File {
    /// The file or the pipe at `path`.
    pub fn at(path: &Path) -> Result<Self> {
        Self::new(Label { name: name_of(path), path: Some(path.into()), companions: None }, Input::open(path))
    }

    /// Standard input.
    pub fn stdin() -> Result<Self> {
        Self::new(Label { name: "standard input".into(), path: None, companions: None }, Input::stdin())
    }

    /// The contents of the file `name`, with no file system. The files that belong beside it are looked
    /// for by their names among the `companions`.
    pub fn of_bytes(name: &str, bytes: Vec<u8>, companions: Vec<(String, Vec<u8>)>) -> Self {
        let label = Label { name: printable(name), path: Some(name.into()), companions: Some(companions) };
        Self { label, input: Input::Memory(bytes) }
    }

    fn new(label: Label, input: Result<Input>) -> Result<Self> {
        Ok(Self { input: input.map_err(|error| error.within(&label.name))?, label })
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.label.name
    }

    /// Whether it holds features, and no raster. With `is_grid`, text in columns is a raster.
    pub fn is_layer(&self, is_grid: bool) -> bool {
        Head::of(self.name(), &self.input).is_ok_and(|head| layers::starts(&head, &self.input, is_grid))
    }

    /// Opens it as a raster.
    pub fn raster(self, options: &ReadOptions) -> Result<Raster> {
        let Self { label, input } = self;
        let named = |error: Error| error.within(&label.name);
        let raster = formats::open(label.origin(), input, options).map_err(named)?;
        bands::choose(options.band, raster.bands).map_err(named)?;
        let (notes, files) = (raster.notes.into_iter().map(named).collect(), label.files(raster.files));
        Ok(Raster {
            source: naming(label.name.clone(), raster.source),
            name: label.name,
            notes,
            files,
            ..raster
        })
    }

    /// Reads it as a layer.
    pub fn layer(self, choices: &Choices) -> Result<FeatureSet> {
        let Self { label, input } = self;
        let mut layer =
            layers::read(label.origin(), input, choices).map_err(|error| error.within(&label.name))?;
        layer.files = label.files(std::mem::take(&mut layer.files));
        layer.settled(label.name, choices)
    }

    /// Reads `value,cost` rows: each value once, in the file's order. One that blocks costs infinity.
    pub fn cost_table(self) -> Result<Vec<(Number, f64)>> {
        self.parse(cost_table::costs)
    }

    /// Reads `value,speed` rows in the same way.
    pub fn speed_table(self) -> Result<Vec<cost_table::Speed>> {
        self.parse(cost_table::speeds)
    }

    /// Reads a list of trips on a map of this `shape`.
    pub fn trips(self, shape: Shape) -> Result<Vec<trips::Listed>> {
        self.parse(|text| trips::parse(text, shape))
    }

    /// Its text.
    pub fn text(self) -> Result<String> {
        self.input.into_text().map_err(|error| error.within(self.label.name))
    }

    fn parse<T>(self, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let parsed = self.input.into_bytes().and_then(|bytes| parse(&encoding::decode(&bytes)?));
        parsed.map_err(|error| error.within(self.label.name))
    }
}

/// Opens the raster at `path`.
pub fn open(path: &Path, options: &ReadOptions) -> Result<Raster> {
    File::at(path)?.raster(options)
}

/// Opens a raster in memory, as by [`File::of_bytes`].
pub fn open_bytes(
    name: &str,
    bytes: Vec<u8>,
    companions: &[(String, Vec<u8>)],
    options: &ReadOptions,
) -> Result<Raster> {
    File::of_bytes(name, bytes, companions.to_vec()).raster(options)
}

impl Label {
    fn origin(&self) -> Origin<'_> {
        Origin { name: &self.name, path: self.path.as_deref(), companions: self.companions.as_deref() }
    }

    /// The file itself and some `others`, if they are on disk.
    fn files(&self, others: Vec<PathBuf>) -> Vec<PathBuf> {
        self.path.iter().cloned().chain(others).filter(|_| self.companions.is_none()).collect()
    }
}

/// A source whose errors name its file.
fn naming(name: String, source: DynSource) -> DynSource {
    Box::new(Profile::of(&source).windowed(source, move |source, rows, cols| {
        if rows.start > rows.end || rows.end > source.shape().rows {
            return Err(Error::input(format!("a {} map has no rows {rows:?}", source.shape())).within(&name));
        }
        source.read_window(rows, cols).map_err(|error| error.within(&name))
    }))
}
