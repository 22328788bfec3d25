//! The map and the other files of a question, on disk or in memory.

use std::path::{Path, PathBuf};

use skerries::{Error, Result};
use skerries_io::internal::{Choices, FeatureSet, File, FileId, Raster, ReadOptions};

use crate::chunks::Cluster;
use crate::request::FileOptions;

/// Something that is not yet open, since the request says how to read it.
pub enum Input {
    /// A file or a pipe. A last part such as `:roads` picks its layer or variable.
    Path(PathBuf),
    /// Standard input.
    Stdin,
    /// The contents of a file.
    Bytes {
        /// The file's name.
        name: String,
        /// What it holds.
        bytes: Vec<u8>,
        /// The names and contents of the files that lay beside it.
        companions: Vec<(String, Vec<u8>)>,
    },
    /// Cells that the caller holds, by a function that opens them.
    Array(Opener<ReadOptions, Raster>),
    /// The same for features.
    Layer(Opener<Choices, FeatureSet>),
}

type Opener<Options, Opened> = Box<dyn FnOnce(&Options) -> Result<Opened> + Send>;

/// What a file turns out to hold.
pub(crate) enum Contents {
    Raster(Box<Raster>),
    Layer(Box<FeatureSet>),
}

/// What a file is to be read as.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Raster,
    Layer,
    Either,
}

impl Input {
    /// Opens it as a raster.
    pub fn open(self, options: &ReadOptions) -> Result<Raster> {
        match self.read(Use::Raster, options, &Choices::default())? {
            Contents::Raster(raster) => Ok(*raster),
            Contents::Layer(layer) => {
                let error = Error::input("this is a layer, where a raster is needed").within(&layer.name);
                Err(error.cure("draw it over one with ").setting("burn"))
            }
        }
    }

    fn read(self, wanted: Use, options: &ReadOptions, choices: &Choices) -> Result<Contents> {
        let (file, part) = match self {
            Self::Array(open) => return Ok(Contents::Raster(open(options)?.into())),
            Self::Layer(open) => return Ok(Contents::Layer(open(choices)?.into())),
            other => other.file()?,
        };
        if wanted == Use::Layer || file.is_layer(wanted == Use::Raster || options.header.is_some()) {
            let choices = Choices { part, ..choices.clone() };
            return Ok(Contents::Layer(file.layer(&choices)?.into()));
        }
        let options = ReadOptions { variable: part.clone().or(options.variable.clone()), ..options.clone() };
        let raster = file.raster(&options)?;
        if let Some(part) = part.filter(|_| raster.format != "NetCDF") {
            let error = Error::input(format!("it has no variables, so {part:?} picks nothing"));
            return Err(error.cure("name the file alone").within(&raster.name));
        }
        Ok(Contents::Raster(raster.into()))
    }

    /// The file, and the name of a part of it.
    fn file(self) -> Result<(File, Option<String>)> {
        match self {
            Self::Path(path) => {
                let parts = path.to_str().filter(|_| !path.exists()).and_then(|path| path.rsplit_once(':'));
                match parts.filter(|(file, _)| Path::new(file).is_file()) {
                    Some((file, part)) => Ok((File::at(file.as_ref())?, Some(part.into()))),
                    None => Ok((File::at(&path)?, None)),
                }
            }
            Self::Stdin => Ok((File::stdin()?, None)),
            Self::Bytes { name, bytes, companions } => Ok((File::of_bytes(&name, bytes, companions), None)),
            Self::Array(_) | Self::Layer(_) => {
                Err(Error::input("a table cannot be a raster or a layer").cure("give a CSV file"))
            }
        }
    }

    fn id(&self) -> Option<FileId> {
        if let Self::Path(path) = self { FileId::of(path) } else { None }
    }
}

/// The map, and what stands in for the files that the request names. The others are read from disk.
pub struct Inputs {
    map: Option<Input>,
    map_file: Option<FileId>,
    /// Each by its name in the request, with whether it is the map again.
    named: Vec<(PathBuf, Input, bool)>,
    pub(super) cluster: Option<Box<dyn Cluster>>,
    pub(super) check: fn(&Raster) -> Result<()>,
    /// The options that have found something to apply to.
    used: Vec<&'static str>,
    /// Why the field of names is in no layer so far.
    unnamed: Option<Error>,
}

impl Inputs {
    /// A map alone.
    pub fn of(map: Input) -> Self {
        let (named, used, check) = (Vec::new(), Vec::new(), |_: &Raster| Ok(()));
        Self { map_file: map.id(), map: Some(map), named, cluster: None, check, used, unnamed: None }
    }

    /// Reads `input` the next time that the request names the file `name`.
    pub fn with(mut self, name: impl Into<PathBuf>, input: Input, is_map: bool) -> Self {
        self.named.push((name.into(), input, is_map));
        self
    }

    /// Says who holds the map's cells, if the map has only its shape, type and place.
    pub fn on(self, cluster: Option<Box<dyn Cluster>>) -> Self {
        Self { cluster, ..self }
    }

    /// Lets `check` refuse the map, as soon as its size is known.
    pub fn checked_by(self, check: fn(&Raster) -> Result<()>) -> Self {
        Self { check, ..self }
    }

    /// The input of this `name`, and whether it is the map again.
    pub(super) fn take(&mut self, name: &Path) -> (Input, bool) {
        match self.named.iter().position(|named| named.0 == name).map(|index| self.named.remove(index)) {
            Some((_, input, is_map)) => (input, is_map),
            None => (Input::Path(name.into()), self.is_map_file(name)),
        }
    }

    pub(crate) fn is_map_file(&self, name: &Path) -> bool {
        self.map_file.is_some_and(|map| Some(map) == FileId::of(name))
    }

    pub(crate) fn map(&mut self, options: &ReadOptions, file: &FileOptions) -> Result<Contents> {
        let contents =
            self.map.take().expect("a question has one map").read(Use::Either, options, &choices(file))?;
        match &contents {
            Contents::Raster(raster) => self.note_raster(raster),
            Contents::Layer(layer) => self.note_layer(layer, file),
        }
        Ok(contents)
    }

    pub(crate) fn layer(&mut self, name: &Path, file: &FileOptions) -> Result<FeatureSet> {
        match self.take(name).0.read(Use::Layer, &ReadOptions::default(), &choices(file))? {
            Contents::Layer(layer) => {
                self.note_layer(&layer, file);
                Ok(*layer)
            }
            Contents::Raster(raster) => {
                Err(Error::input("this is a raster, where a layer is needed").within(&raster.name))
            }
        }
    }

    /// A table's file, and its identity on disk.
    pub(crate) fn table(&mut self, name: &Path) -> Result<(File, Option<FileId>)> {
        let (input, _) = self.take(name);
        let id = input.id();
        Ok((input.file()?.0, id))
    }

    pub(super) fn note_raster(&mut self, raster: &Raster) {
        self.used.extend((raster.format == "NetCDF").then_some("variable"));
    }

    fn note_layer(&mut self, layer: &FeatureSet, file: &FileOptions) {
        self.used.extend(["layer", "layer_crs"]);
        match file.layers.name.as_ref().map(|name| layer.field(name, "name")) {
            Some(Err(error)) => _ = self.unnamed.get_or_insert(error),
            _ => self.used.push("name"),
        }
    }

    pub(super) fn note(&mut self, option: &'static str) {
        self.used.push(option);
    }

    pub(super) fn has_used(&self, option: &str) -> bool {
        self.used.contains(&option)
    }

    /// Refuses an option that has had nothing to apply to.
    pub(crate) fn finish(self, FileOptions { variable, layers, .. }: &FileOptions) -> Result<()> {
        let options = [
            ("variable", variable.is_some(), "no input is a NetCDF file"),
            ("field", layers.field.is_some(), "the map is no layer"),
            ("resample", layers.resample.is_some(), "there is no raster beside the map to resample"),
            ("layer", layers.layer.is_some(), "no input is a layer"),
            ("layer_crs", layers.layer_crs.is_some(), "no input is a layer"),
            ("name", layers.name.is_some(), "no input is a layer"),
        ];
        match options.into_iter().find(|(option, is_given, _)| *is_given && !self.has_used(option)) {
            Some((option, _, cause)) => {
                let unnamed = self.unnamed.filter(|_| option == "name");
                Err(unnamed.unwrap_or_else(|| Error::input(cause).cure("leave out ").setting(option)))
            }
            None => Ok(()),
        }
    }
}

fn choices(FileOptions { layers, .. }: &FileOptions) -> Choices {
    Choices {
        layer: layers.layer.clone(),
        part: None,
        name: layers.name.clone(),
        crs: layers.layer_crs.clone(),
    }
}
