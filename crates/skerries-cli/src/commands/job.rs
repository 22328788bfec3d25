//! The steps that every command about a map takes: check the outputs, read, answer, write, print.

use std::path::{Path, PathBuf};

use skerries::Result;
use skerries_jobs::{Answer, Input, Inputs, Outputs, PictureOptions, Question, Request, Wants};

use super::Face;
use crate::{Outcome, console, progress};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Job {
    /// The map: GeoTIFF, NetCDF, NPY, PNG, PGM, PBM, BMP, ESRI or GRASS ASCII, Moving AI .map, ROS .yaml or a text grid; a layer: GeoJSON, GeoPackage, shapefile or CSV; or a volume: a TIFF stack, NIfTI or NPY; - for standard input
    #[arg(value_name = "MAP", help_heading = None)]
    map: PathBuf,
    /// Write a raster (.tif .npy .asc .txt, or for a volume .tif .npy .nii .nii.gz), the table (.csv), shapes (.geojson .gpkg), a picture (.png) or an
    /// animation (.gif); may be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Draw the map and the answer in the terminal
    #[arg(long, conflicts_with_all = ["json", "csv"])]
    show: bool,
    /// Print the summary as one JSON object
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print the table
    #[arg(long)]
    csv: bool,
    /// Print no warnings and no progress
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    picture: PictureOptions,
}

impl Job {
    /// `own_outputs` are the flag and the path of each output that only this question has.
    pub(super) fn run(
        &self,
        face: &Face,
        mut request: Request,
        own_outputs: &[(&'static str, &Path)],
    ) -> Result<Outcome> {
        self.adapt(&mut request.question, own_outputs);
        let mut outputs = Outputs::on_disk();
        for &(name, path) in own_outputs {
            match name {
                "conefor" => outputs.add_conefor(path)?,
                "matrix" => outputs.add_table(name, path)?,
                _ => outputs.add_raster(name, path)?,
            }
            request.extras.push(name.into());
        }
        self.output.iter().try_for_each(|path| outputs.add(path))?;
        (outputs.picture, outputs.terminal) = (self.picture.clone(), self.show.then(console::terminal));
        let path = (self.map != Path::new("-")).then_some(&*self.map);
        outputs.protect(path)?;
        let engine = if self.quiet { request.engine() } else { progress::shown(request.engine()) };
        engine.run(|| {
            let answer = skerries_jobs::ask(
                &request,
                Inputs::of(path.map_or(Input::Stdin, |path| Input::Path(path.into()))),
            )?;
            let warn = || {
                answer
                    .info()
                    .take_warnings()
                    .iter()
                    .for_each(|warning| self.warn(&Request::spelled(warning, face.name)))
            };
            warn();
            let outcome = self.deliver(face, &request.question, &*answer, outputs);
            warn();
            outcome
        })
    }

    /// What depends on the outputs that were asked for.
    fn adapt(&self, question: &mut Question, own_outputs: &[(&str, &Path)]) {
        let is_csv =
            |path: &PathBuf| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv"));
        match question {
            // This is where a band gets chosen, so the summary must not insist on one.
            Question::Info(options) if self.output.is_empty() && !self.csv && !self.show => {
                options.accept_any_band()
            }
            Question::Travel(options)
                if !options.has_table()
                    && own_outputs.iter().all(|own| own.0 != "matrix")
                    && (self.csv || self.output.iter().any(is_csv)) =>
            {
                self.warn("the table is the route, so it is empty; say where it leads with --to");
            }
            _ => {}
        }
    }

    fn deliver(
        &self,
        face: &Face,
        question: &Question,
        answer: &dyn Answer,
        outputs: Outputs,
    ) -> Result<Outcome> {
        let wants = Wants { summary: !self.csv, table: self.csv, ..Wants::default() };
        if let Some(drawing) = outputs.write(answer, wants)?.drawing {
            console::print(format_args!("{drawing}\n"))?;
        }
        let reason = answer.why_unanswered()?;
        if self.csv {
            let table = answer.table(answer.tables()[0])?;
            console::print_with(|out| table.write_csv(out))?;
        } else if self.json {
            console::print(skerries_jobs::summary(answer)?)?;
        } else if reason.is_none() {
            console::print(skerries_jobs::describe(question, &skerries_jobs::summary(answer)?))?;
        }
        Ok(reason.map_or(Outcome::Answered, |why| Outcome::Unanswered(Request::spelled(&why, face.name))))
    }

    fn warn(&self, warning: &str) {
        if !self.quiet {
            console::say("warning", warning);
        }
    }
}
