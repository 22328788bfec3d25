//! A question about one of the files, and the files that it can write.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};
use skerries::Result;
use skerries_jobs::{Answer, Inputs, Outputs, Request, Wants};

use super::Files;
use super::files::check_size;
use crate::reply::Reply;

const NEAREST: &str = "-nearest.tif";
const CONEFOR: &str = "-conefor";

#[derive(Deserialize)]
pub struct Job {
    pub question: String,
    options: BTreeMap<String, Vec<String>>,
    pub map: String,
}

impl Job {
    /// Those that are set.
    pub fn options(&self) -> Vec<(&str, Vec<&str>)> {
        let given = self.options.iter().filter(|(_, values)| !values.is_empty());
        given.map(|(name, values)| (&**name, values.iter().map(|value| &**value).collect())).collect()
    }

    pub fn request(&self) -> Result<Request> {
        Request::from_options(&self.question, &self.options())
    }

    pub fn ask(&self, request: &Request, files: &Files) -> Result<Box<dyn Answer>> {
        let mut inputs = Inputs::of(files.input(&self.map)?).checked_by(check_size);
        for option in Request::declared(&self.question) {
            for value in self.options.get(&option.name).into_iter().flatten() {
                let name = match option.value.as_deref() {
                    Some("FILE" | "CSV" | "LAYER") => value,
                    Some("LAYER=VALUE") => value.rsplit_once('=').map_or(&**value, |(layer, _)| layer),
                    Some("PLACE") if files.has(value) => value,
                    _ => continue,
                };
                inputs = inputs.with(name, files.input(name)?, name == self.map);
            }
        }
        skerries_jobs::ask(request, inputs)
    }

    /// What [`save`](Self::save) can make of its `answer`.
    pub fn outputs(&self, answer: &dyn Answer) -> Value {
        let question = &*self.question;
        let all = [
            (".png", "Picture", true),
            (".gif", "Animation", answer.has_replay()),
            (".csv", "Table", true),
            (".geojson", "Shapes", question != "info" || answer.tables() == ["points"]),
            (".tif", "GeoTIFF", true),
            (".npy", "NumPy array", true),
            (".asc", "ESRI ASCII grid", true),
            (".txt", "Text grid", true),
            (NEAREST, "Nearest island", question == "distance"),
            (NEAREST, "Cheapest start", question == "travel"),
            (CONEFOR, "Files for Conefor", question == "bridges"),
        ];
        let stem = Path::new(&self.map).file_stem().unwrap_or_default().display();
        let output =
            |(ending, about, _)| json!({ "name": format!("{stem}-{question}{ending}"), "about": about });
        all.into_iter().filter(|output| output.2).map(output).collect()
    }

    pub fn save(&self, name: &str, files: &Files) -> Result<Reply> {
        let (mut request, mut outputs) = (self.request()?, Outputs::in_memory());
        if name.ends_with(NEAREST) {
            request.extras.push("nearest".into());
            outputs.add_raster("nearest", name.as_ref())?;
        } else if name.ends_with(CONEFOR) {
            outputs.add_conefor(name.as_ref())?;
        } else {
            outputs.add(name.as_ref())?;
        }
        let written = outputs.write(&*self.ask(&request, files)?, Wants::default())?;
        Ok(written.files.iter().map(|(name, bytes)| Reply::file(&name.to_string_lossy(), bytes)).collect())
    }
}
