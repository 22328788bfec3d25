//! Writes an answer to files. None appears until all are whole.

mod geojson;
mod prj;
mod raster;

use std::path::{Path, PathBuf};

use same_file::Handle;
use skerries::{Error, Result};
use skerries_io::{Pending, RasterFormat, name_of};

use self::raster::RasterFiles;
use crate::{Answer, Destination, Layer, Wants};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Raster(Layer, RasterFormat),
    Table,
    /// One of the two tables of a graph.
    Conefor(usize),
    Shapes,
    Prj,
}

const ENDINGS: [(&str, Kind); 7] = [
    ("tif", Kind::Raster(Layer::Main, RasterFormat::GeoTiff)),
    ("tiff", Kind::Raster(Layer::Main, RasterFormat::GeoTiff)),
    ("npy", Kind::Raster(Layer::Main, RasterFormat::Npy)),
    ("asc", Kind::Raster(Layer::Main, RasterFormat::Esri)),
    ("txt", Kind::Raster(Layer::Main, RasterFormat::Text)),
    ("csv", Kind::Table),
    ("geojson", Kind::Shapes),
];

struct Output {
    kind: Kind,
    path: PathBuf,
    file: Pending,
}

/// Files that have been checked and started, before any work is done.
#[derive(Default)]
pub struct Outputs(Vec<Output>);

impl Outputs {
    /// Adds what `-o` names. The ending picks what is written.
    pub fn add(&mut self, path: &Path) -> Result<()> {
        self.start(path, kind_of(path, |_| true)?)
    }

    /// Adds what `--nearest` names.
    pub fn add_nearest(&mut self, path: &Path) -> Result<()> {
        match kind_of(path, |kind| matches!(kind, Kind::Raster(..)))? {
            Kind::Raster(_, format) => self.start(path, Kind::Raster(Layer::Nearest, format)),
            other => self.start(path, other),
        }
    }

    /// Adds the two files that `--conefor` names.
    pub fn add_conefor(&mut self, prefix: &Path) -> Result<()> {
        ["_nodes.txt", "_distances.txt"].into_iter().enumerate().try_for_each(|(table, ending)| {
            let mut path = prefix.as_os_str().to_owned();
            path.push(ending);
            self.start(path.as_ref(), Kind::Conefor(table))
        })
    }

    fn start(&mut self, path: &Path, kind: Kind) -> Result<()> {
        let file = Pending::create(path)?;
        if self.0.iter().any(|output| output.file.has_target_of(&file)) {
            return Err(Error::input("two outputs have this name; give each its own").within(name_of(path)));
        }
        self.0.push(Output { kind, path: path.into(), file });
        Ok(())
    }

    /// Refuses to go on if an output would replace `input`, or standard input where that is `None`.
    pub fn protect(&self, input: Option<&Path>) -> Result<()> {
        // Opening a pipe a second time would block.
        let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let Some(input) = input.map_or_else(|| Handle::stdin().ok(), handle) else { return Ok(()) };
        match self.0.iter().find(|output| handle(&output.path).is_some_and(|output| output == input)) {
            Some(output) => {
                Err(Error::input("this is an input, which is never replaced; choose another name")
                    .within(name_of(&output.path)))
            }
            None => Ok(()),
        }
    }

    /// Writes every file. `wants` says what else will be asked of the answer, so that one pass can
    /// serve it all.
    pub fn write(mut self, answer: &dyn Answer, wants: Wants) -> Result<()> {
        self.add_prj_files(answer.chart())?;
        answer.chart().files.iter().try_for_each(|input| self.protect(Some(input)))?;
        let table =
            wants.table || self.0.iter().any(|output| matches!(output.kind, Kind::Table | Kind::Shapes));

        let (mut main, mut nearest) = (RasterFiles::default(), RasterFiles::default());
        for output in &mut self.0 {
            if let Kind::Raster(layer, format) = output.kind {
                let files = if layer == Layer::Main { &mut main } else { &mut nearest };
                files.add(&mut output.file, format, answer.chart(), answer.raster_kind(layer)?)?;
            }
        }
        answer.produce(Wants {
            main: main
                .any()
                .then_some(Destination::Blocks(&|origin, shape, values| main.write(origin, shape, values))),
            nearest: nearest.any().then_some(Destination::Blocks(&|origin, shape, values| {
                nearest.write(origin, shape, values)
            })),
            summary: wants.summary,
            table,
        })?;
        main.finish()?;
        nearest.finish()?;

        for output in self.0.iter_mut().filter(|output| output.kind == Kind::Table) {
            let table = answer.table()?;
            output.file.write_with(|out| table.write_csv(out))?;
        }
        let wants_graph = self.0.iter().any(|output| matches!(output.kind, Kind::Conefor(_)));
        let graph = if wants_graph { answer.graph()? } else { None };
        for output in &mut self.0 {
            if let (Kind::Conefor(table), Some(tables)) = (output.kind, &graph) {
                output.file.write_with(|out| tables[table].write_rows(out, b'\t'))?;
            }
        }
        for output in self.0.iter_mut().filter(|output| output.kind == Kind::Shapes) {
            let features = answer.features()?.ok_or_else(|| {
                Error::input("this answer has no shapes; write a raster or a .csv, or ask for the islands")
                    .within(name_of(&output.path))
            })?;
            geojson::write(&mut output.file, &features, answer.chart())?;
        }
        for output in self.0 {
            output.file.commit()?;
            warn_of_sidecars(&output.path, answer);
        }
        Ok(())
    }
}

/// GIS programs keep statistics, overviews and masks beside a raster, and trust them blindly. They
/// may hold the user's own edits, so they are not removed.
fn warn_of_sidecars(path: &Path, answer: &dyn Answer) {
    for sidecar in ["aux.xml", "ovr", "msk"].map(|ending| path.with_added_extension(ending)) {
        if sidecar.is_file() {
            answer.chart().warn_of(&name_of(&sidecar), "this describes an earlier file; delete it");
        }
    }
}

fn kind_of(path: &Path, allowed: impl Fn(Kind) -> bool) -> Result<Kind> {
    let ending = path.extension().unwrap_or_default();
    let known = || ENDINGS.iter().filter(|(_, kind)| allowed(*kind));
    known().find(|(name, _)| ending.eq_ignore_ascii_case(name)).map(|&(_, kind)| kind).ok_or_else(|| {
        let endings: Vec<_> = known().map(|(name, _)| format!(".{name}")).collect();
        Error::input(format!("the ending picks what is written; use one of {}", endings.join(" ")))
            .within(name_of(path))
    })
}
