//! Writes an answer to files. None appears until all are whole.

mod geojson;
mod picture;
mod prj;
mod raster;

use std::path::{Path, PathBuf};

use same_file::Handle;
use skerries::{Error, Result};
use skerries_draw::{Scene, Terminal};
use skerries_io::{Pending, RasterFormat, name_of};

use self::picture::Sketch;
pub use self::picture::{PictureSize, png};
use self::raster::RasterFiles;
use crate::scenes::orientation;
use crate::{Answer, Destination, Layer, Wants};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Raster(Layer, RasterFormat),
    Table,
    /// One of the two tables of a graph.
    Conefor(usize),
    Shapes,
    Prj,
    Picture,
    Animation,
}

const ENDINGS: [(&str, Kind); 9] = [
    ("tif", Kind::Raster(Layer::Main, RasterFormat::GeoTiff)),
    ("tiff", Kind::Raster(Layer::Main, RasterFormat::GeoTiff)),
    ("npy", Kind::Raster(Layer::Main, RasterFormat::Npy)),
    ("asc", Kind::Raster(Layer::Main, RasterFormat::Esri)),
    ("txt", Kind::Raster(Layer::Main, RasterFormat::Text)),
    ("csv", Kind::Table),
    ("geojson", Kind::Shapes),
    ("png", Kind::Picture),
    ("gif", Kind::Animation),
];

struct Output {
    kind: Kind,
    path: PathBuf,
    file: Pending,
}

/// Files that have been checked and started, before any work is done.
#[derive(Default)]
pub struct Outputs {
    files: Vec<Output>,
    picture_size: PictureSize,
}

impl Outputs {
    /// Adds what `-o` names. The ending picks what is written.
    pub fn add(&mut self, path: &Path) -> Result<()> {
        self.start(path, kind_of(path, |_| true)?)
    }

    /// Sets the size of pictures and animations, unless it is to be the default.
    pub fn set_picture_size(&mut self, size: Option<PictureSize>) {
        self.picture_size = size.unwrap_or_default();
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
        if self.files.iter().any(|output| output.file.has_target_of(&file)) {
            return Err(Error::input("two outputs have this name; give each its own").within(name_of(path)));
        }
        self.files.push(Output { kind, path: path.into(), file });
        Ok(())
    }

    /// Refuses to go on if an output would replace `input`, or standard input where that is `None`.
    pub fn protect(&self, input: Option<&Path>) -> Result<()> {
        // Opening a pipe a second time would block.
        let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let Some(input) = input.map_or_else(|| Handle::stdin().ok(), handle) else { return Ok(()) };
        match self.files.iter().find(|output| handle(&output.path).is_some_and(|output| output == input)) {
            Some(output) => {
                Err(Error::input("this is an input, which is never replaced; choose another name")
                    .within(name_of(&output.path)))
            }
            None => Ok(()),
        }
    }

    /// Writes every file. `wants` says what else will be asked of the answer, so that one pass can
    /// serve it all.
    pub fn write(self, answer: &dyn Answer, wants: Wants) -> Result<()> {
        self.write_and_show(answer, wants, None).map(drop)
    }

    /// As [`write`](Self::write). If there is a `terminal`, it returns a drawing for it.
    pub fn write_and_show(
        mut self,
        answer: &dyn Answer,
        wants: Wants,
        terminal: Option<Terminal>,
    ) -> Result<Option<String>> {
        if let Some(output) =
            self.files.iter().find(|output| output.kind == Kind::Animation && !answer.has_replay())
        {
            return Err(Error::input("only distance, travel and forage can be animated; write a .png")
                .within(name_of(&output.path)));
        }
        self.add_prj_files(answer.chart())?;
        answer.chart().files.iter().try_for_each(|input| self.protect(Some(input)))?;
        let table =
            wants.table || self.files.iter().any(|output| matches!(output.kind, Kind::Table | Kind::Shapes));

        let is_drawn = self.files.iter().any(|output| matches!(output.kind, Kind::Picture | Kind::Animation));
        let picture = is_drawn.then(|| Sketch::new(answer, self.picture_size.frame(answer))).transpose()?;
        let frame =
            terminal.map(|terminal| terminal.frame(answer.chart().shape, orientation(answer.chart())));
        let drawing = frame.map(|frame| Sketch::new(answer, frame)).transpose()?;
        let sketches: Vec<&Sketch> = picture.iter().chain(&drawing).collect();

        let (mut main, mut nearest) = (RasterFiles::default(), RasterFiles::default());
        for output in &mut self.files {
            if let Kind::Raster(layer, format) = output.kind {
                let files = if layer == Layer::Main { &mut main } else { &mut nearest };
                files.add(&mut output.file, format, answer.chart(), answer.raster_kind(layer)?)?;
            }
        }
        answer.produce(Wants {
            main: (main.any() || !sketches.is_empty()).then_some(Destination::Blocks(
                &|origin, shape, values| {
                    sketches.iter().for_each(|sketch| sketch.add(origin, shape, values));
                    main.write(origin, shape, values)
                },
            )),
            nearest: nearest.any().then_some(Destination::Blocks(&|origin, shape, values| {
                nearest.write(origin, shape, values)
            })),
            summary: wants.summary || !sketches.is_empty(),
            table,
        })?;
        main.finish()?;
        nearest.finish()?;

        if let Some(sketch) = picture {
            self.draw(&sketch.finish(answer)?)?;
        }
        let drawing = drawing.map(|sketch| sketch.finish(answer)).transpose()?;
        self.write_tables_and_shapes(answer)?;
        for output in self.files {
            output.file.commit()?;
            warn_of_sidecars(&output.path, answer);
        }
        Ok(drawing.zip(terminal).map(|(scene, terminal)| scene.text(terminal)))
    }

    fn draw(&mut self, scene: &Scene) -> Result<()> {
        self.files.iter_mut().try_for_each(|output| match output.kind {
            Kind::Picture => output.file.write_with(|out| scene.write_png(out)),
            Kind::Animation => {
                scene.gif().and_then(|bytes| output.file.write_with(|out| out.write_all(&bytes)))
            }
            _ => Ok(()),
        })
    }

    fn write_tables_and_shapes(&mut self, answer: &dyn Answer) -> Result<()> {
        for output in self.files.iter_mut().filter(|output| output.kind == Kind::Table) {
            let table = answer.table()?;
            output.file.write_with(|out| table.write_csv(out))?;
        }
        let wants_graph = self.files.iter().any(|output| matches!(output.kind, Kind::Conefor(_)));
        let graph = if wants_graph { answer.graph()? } else { None };
        for output in &mut self.files {
            if let (Kind::Conefor(table), Some(tables)) = (output.kind, &graph) {
                output.file.write_with(|out| tables[table].write_rows(out, b'\t'))?;
            }
        }
        for output in self.files.iter_mut().filter(|output| output.kind == Kind::Shapes) {
            let features = answer.features()?.ok_or_else(|| {
                Error::input("this answer has no shapes; write a raster or a .csv, or ask for the islands")
                    .within(name_of(&output.path))
            })?;
            geojson::write(&mut output.file, &features, answer.chart())?;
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
