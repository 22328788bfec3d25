//! Writes an answer to files, or to their bytes. None appears until all are whole.

mod picture;
mod picture_options;
mod raster;
mod shapes;

use std::path::{Path, PathBuf};

use skerries::internal::Numbers;
use skerries::{Cell, Error, Result, Shape};
use skerries_draw::{Scene, Terminal, View};
use skerries_io::internal::{FileId, Pending, RasterFormat, Surroundings, by_ending, name_of, spare};

use self::picture::{Sketch, Subject};
pub use self::picture_options::PictureOptions;
use self::raster::RasterFiles;
use self::shapes::ShapeFormat;
use crate::{Answer, Destination, Input, MapInfo, Parts, Wants};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    /// The raster of this name, or else the first.
    Raster(Option<&'static str>, RasterFormat),
    /// The same for a table.
    Table(Option<&'static str>),
    /// The table of this name, as Conefor reads it.
    Conefor(&'static str),
    Shapes(ShapeFormat),
    /// Its bytes have been written.
    Filled,
    Picture,
    Animation,
}

/// The endings of what is not a raster.
const ENDINGS: [(&str, Kind); 5] = [
    ("csv", Kind::Table(None)),
    ("geojson", Kind::Shapes(ShapeFormat::GeoJson)),
    ("gpkg", Kind::Shapes(ShapeFormat::GeoPackage)),
    ("png", Kind::Picture),
    ("gif", Kind::Animation),
];

struct Output {
    kind: Kind,
    path: PathBuf,
    file: Pending,
    /// The files beside it that describe what it replaces.
    stale: Vec<PathBuf>,
}

impl Output {
    /// Refuses what an `answer` can never give.
    fn check(&self, answer: &dyn Answer) -> Result<()> {
        let (cause, cure) = match (self.kind, answer.info().planes) {
            (Kind::Animation | Kind::Shapes(_), _) if answer.info().is_stack => {
                let error = Error::input("a stack of maps has no shapes and no animation");
                return Err(error
                    .cure("write a raster, a .csv or a .png, or choose one map with ")
                    .setting("plane"));
            }
            (Kind::Animation, Some(_)) => ("a volume cannot be animated", "write a .png"),
            (Kind::Animation, _) if !answer.has_replay() => (
                "only a single search can be animated: that of travel, forage or a distance that is not signed",
                "write a .png",
            ),
            (Kind::Shapes(_), Some(_)) => ("a volume has no shapes on the Earth", "write a raster or a .csv"),
            (Kind::Raster(_, format), _) => return format.check(answer.info().shape, answer.info().planes),
            _ => return Ok(()),
        };
        Err(Error::input(cause).cure(cure))
    }
}

/// Files that have been checked and started, before any work is done.
pub struct Outputs {
    files: Vec<Output>,
    is_on_disk: bool,
    /// How pictures and animations look.
    pub picture: PictureOptions,
    /// What stands in for the file of their backdrop.
    pub backdrop: Option<Input>,
    /// The terminal, if a drawing for it is wanted.
    pub terminal: Option<Terminal>,
}

/// What was written to memory.
pub struct Written {
    /// The name and the contents of each output that is not on disk.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// The drawing for the terminal.
    pub drawing: Option<String>,
}

impl Outputs {
    /// Outputs whose names are paths.
    pub fn on_disk() -> Self {
        Self {
            files: Vec::new(),
            is_on_disk: true,
            picture: PictureOptions::default(),
            backdrop: None,
            terminal: None,
        }
    }

    /// Outputs that come back as bytes.
    pub fn in_memory() -> Self {
        Self { is_on_disk: false, ..Self::on_disk() }
    }

    /// Adds the first raster or table, the shapes, or a picture: the ending picks which.
    pub fn add(&mut self, path: &Path) -> Result<()> {
        let rasters = RasterFormat::ENDINGS.map(|(ending, format)| (ending, Kind::Raster(None, format)));
        self.start(path, by_ending(path, rasters.into_iter().chain(ENDINGS))?)
    }

    /// Adds the raster of this `name`.
    pub fn add_raster(&mut self, name: &'static str, path: &Path) -> Result<()> {
        self.start(path, Kind::Raster(Some(name), by_ending(path, RasterFormat::ENDINGS.into_iter())?))
    }

    /// Adds the table of this `name`.
    pub fn add_table(&mut self, name: &'static str, path: &Path) -> Result<()> {
        self.start(path, by_ending(path, [("csv", Kind::Table(Some(name)))].into_iter())?)
    }

    /// Adds the two files of a graph of bridges that Conefor reads.
    pub fn add_conefor(&mut self, prefix: &Path) -> Result<()> {
        [("nodes", "_nodes.txt"), ("links", "_distances.txt")].into_iter().try_for_each(|(table, ending)| {
            let mut path = prefix.as_os_str().to_owned();
            path.push(ending);
            self.start(path.as_ref(), Kind::Conefor(table))
        })
    }

    fn start(&mut self, path: &Path, kind: Kind) -> Result<()> {
        let file = if self.is_on_disk { Pending::create(path)? } else { Pending::in_memory(&name_of(path)) };
        if self.files.iter().any(|output| output.file.has_target_of(&file)) {
            return Err(Error::input("two outputs have this name")
                .cure("give each its own")
                .within(name_of(path)));
        }
        self.files.push(Output { kind, path: path.into(), file, stale: Vec::new() });
        Ok(())
    }

    /// Refuses to go on if an output would replace `input`, or standard input where that is `None`.
    pub fn protect(&self, input: Option<&Path>) -> Result<()> {
        self.spare(input.map_or_else(FileId::of_stdin, FileId::of).as_slice())
    }

    fn spare(&self, inputs: &[FileId]) -> Result<()> {
        self.files.iter().filter(|_| self.is_on_disk).try_for_each(|output| spare(inputs, &output.path))
    }

    /// Gives each picture and animation these bytes, in place of a drawing of the answer.
    pub fn draw_with(
        &mut self,
        picture: impl Fn() -> Result<Vec<u8>>,
        animation: impl Fn() -> Result<Vec<u8>>,
    ) -> Result<()> {
        self.files.iter_mut().try_for_each(|output| {
            let bytes = match output.kind {
                Kind::Picture => picture()?,
                Kind::Animation => animation()?,
                _ => return Ok(()),
            };
            output.kind = Kind::Filled;
            output.file.write_with(|out| out.write_all(&bytes))
        })
    }

    /// Whether any has yet to be written.
    pub fn need_an_answer(&self) -> bool {
        self.files.iter().any(|output| output.kind != Kind::Filled)
    }

    /// Notes which sidecars go when their raster is replaced, and starts the `.prj` of each grid.
    fn plan_sidecars(&mut self, info: &MapInfo) -> Result<()> {
        let outputs = &Vec::from_iter(self.files.iter().map(|output| output.path.clone()));
        let surroundings = Surroundings {
            georef: &info.georef,
            shape: info.shape,
            inputs: &info.files,
            outputs,
            is_on_disk: self.is_on_disk,
        };
        for (index, path) in outputs.iter().enumerate() {
            let sidecars = match self.files[index].kind {
                Kind::Raster(_, format) => surroundings.sidecars(path, Some(format))?,
                Kind::Picture => surroundings.sidecars(path, None)?,
                Kind::Shapes(format) if self.is_on_disk => {
                    self.files[index].stale = format.stale_beside(path)?;
                    continue;
                }
                _ => continue,
            };
            self.files[index].stale = sidecars.stale;
            if let Some((path, wkt)) = sidecars.prj {
                self.start(&path, Kind::Filled)?;
                self.files
                    .last_mut()
                    .map_or(Ok(()), |prj| prj.file.write_with(|out| out.write_all(wkt.as_bytes())))?;
            }
        }
        Ok(())
    }

    /// Writes every file. `wants` says what else will be asked of the answer, so that one pass can
    /// serve it all.
    pub fn write(mut self, answer: &dyn Answer, wants: Wants) -> Result<Written> {
        self.files.iter().try_for_each(|output| {
            output.check(answer).map_err(|error| error.within(name_of(&output.path)))
        })?;
        self.spare(&answer.info().files)?;
        self.plan_sidecars(answer.info())?;
        let has = |test: fn(Kind) -> bool| self.files.iter().any(|output| test(output.kind));
        let (shapes, is_drawn) = (
            has(|kind| matches!(kind, Kind::Shapes(_))),
            has(|kind| matches!(kind, Kind::Picture | Kind::Animation)),
        );
        let table = wants.table || shapes || has(|kind| matches!(kind, Kind::Table(_)));
        let raster = is_drawn || self.terminal.is_some() || has(|kind| matches!(kind, Kind::Raster(..)));
        let subject = Subject::of(answer, is_drawn || self.terminal.is_some())?;
        self.picture.check(is_drawn, subject.answer.info())?;
        let backdrop = self.picture.open_backdrop(self.backdrop.take(), subject.answer.info())?;
        self.spare(&Vec::from_iter(
            backdrop.iter().flat_map(|band| &band.files).filter_map(|path| FileId::of(path)),
        ))?;
        let view = is_drawn.then(|| self.picture.view(subject.answer)).transpose()?;
        answer.foresee(Parts {
            summary: wants.summary,
            table,
            shapes,
            raster,
            picture: view.as_ref().map(View::frame),
        })?;

        let picture = view.as_ref().map(|view| Sketch::new(subject, view)).transpose()?;
        let view =
            self.terminal.map(|terminal| picture::terminal_view(terminal, subject.answer)).transpose()?;
        let drawing = view.as_ref().map(|view| Sketch::new(subject, view)).transpose()?;
        let sketches: Vec<&Sketch> = picture.iter().chain(&drawing).collect();

        self.write_rasters(answer, &sketches, wants.summary, table)?;
        if let Some(sketch) = picture {
            let mut scene = sketch.finish()?;
            self.picture.dress(&mut scene, subject.answer, &backdrop)?;
            self.draw(&scene)?;
        }
        let drawing = drawing.map(Sketch::finish).transpose()?;
        self.write_tables_and_shapes(answer)?;
        let drawing = drawing.zip(self.terminal).map(|(scene, terminal)| scene.text(terminal));
        Ok(Written { files: self.commit()?, drawing })
    }

    /// Writes the rasters in one pass, in which the `sketches` gather the first.
    fn write_rasters(
        &mut self,
        answer: &dyn Answer,
        sketches: &[&Sketch],
        summary: bool,
        table: bool,
    ) -> Result<()> {
        let names = answer.rasters();
        let mut rasters: Vec<_> = names.iter().map(|_| RasterFiles::default()).collect();
        for output in &mut self.files {
            let Kind::Raster(name, format) = output.kind else { continue };
            let index = name.map_or(Some(0), |name| names.iter().position(|&own| own == name));
            let index = index
                .ok_or_else(|| Error::input("this raster was not asked for").within(name_of(&output.path)))?;
            rasters[index].add(&mut output.file, format, answer.info(), answer.raster_kind(names[index])?)?;
        }
        let mut sinks = Vec::new();
        for (index, files) in rasters.iter().enumerate() {
            let sketches = if index == 0 { sketches } else { &[] };
            let sink = move |origin: Cell, shape: Shape, values: &Numbers| {
                sketches.iter().for_each(|sketch| sketch.add(origin, shape, values));
                files.write(origin, shape, values)
            };
            sinks.extend((files.any() || !sketches.is_empty()).then_some((names[index], sink)));
        }
        let wanted = sinks.iter().map(|(name, sink)| (*name, Destination::Blocks(sink))).collect();
        answer.produce(Wants { rasters: wanted, summary: summary || !sketches.is_empty(), table })?;
        drop(sinks);
        rasters.into_iter().try_for_each(RasterFiles::finish)
    }

    /// Puts the files in place. One that fails, such as a pipe that has closed, does not cost the others.
    pub fn commit(mut self) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        // A pipe may wait for its reader.
        self.files.sort_by_key(|output| output.file.is_stream());
        let commit =
            |Output { path, file, stale, .. }| Ok(file.commit_without(&stale)?.map(|bytes| (path, bytes)));
        let outcomes: Vec<Result<_>> = self.files.into_iter().map(commit).collect();
        outcomes.into_iter().filter_map(Result::transpose).collect()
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
        self.files.iter_mut().try_for_each(|Output { kind, path, file, .. }| match *kind {
            Kind::Table(name) => answer
                .table(name.unwrap_or(answer.tables()[0]))
                .and_then(|table| file.write_with(|out| table.write_csv(out))),
            Kind::Conefor(name) => {
                answer.table(name).and_then(|table| file.write_with(|out| table.write_rows(out, b'\t')))
            }
            Kind::Shapes(format) => match answer.features()? {
                Some(features) => format.write(file, answer.tables()[0], &features, answer.info()),
                None => Err(Error::input("this answer has no shapes")
                    .cure("write a raster or a .csv, or ask for the islands")
                    .within(name_of(path))),
            },
            _ => Ok(()),
        })
    }
}
