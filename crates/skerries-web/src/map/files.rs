//! The user's files, each of which is read only if a job needs it.

use std::collections::BTreeMap;

use js_sys::{Function, Uint8Array};
use skerries::{Error, Result};
use skerries_draw::{brief, count};
use skerries_io::internal::{Raster, is_sidecar};
use skerries_jobs::Input;
use wasm_bindgen::JsValue;

/// The page holds a file whole, and a number for each cell of an answer.
const MOST_BYTES: f64 = 1e9;
const MOST_CELLS: u64 = 100_000_000;
const USE_THE_COMMAND: &str = "use the skerries command, which needs far less memory";

/// By its name, each one's size and the function that reads it.
#[derive(Default)]
pub struct Files(BTreeMap<String, (f64, Function)>);

/// Those of some `names` that may be maps, the likeliest first.
pub fn maps(mut names: Vec<String>) -> Vec<String> {
    names.retain(|name| !is_sidecar(name));
    names.sort_by_key(|name| {
        (
            !names_an_image(name),
            [".csv", ".geojson", ".shp", ".zip"].iter().any(|ending| has_ending(name, ending)),
        )
    });
    names
}

/// As a ROS map does.
fn names_an_image(name: &str) -> bool {
    has_ending(name, ".yaml") || has_ending(name, ".yml")
}

fn has_ending(name: &str, ending: &str) -> bool {
    name.to_lowercase().ends_with(ending)
}

impl Files {
    pub fn offer(&mut self, name: String, size: f64, read: Function) {
        self.0.insert(name, (size, read));
    }

    fn bytes(&self, name: &str) -> Result<Vec<u8>> {
        let fault = |cause: &str, cure: &str| Error::input(cause).cure(cure).within(name);
        let (size, read) =
            self.0.get(name).ok_or_else(|| fault("there is no such file", "add it to the files"))?;
        if *size > MOST_BYTES {
            let [size, most] = [size, &MOST_BYTES].map(|bytes| brief(bytes / 1e9));
            return Err(fault(
                &format!("the file has {size} GB, and the page takes at most {most}"),
                USE_THE_COMMAND,
            ));
        }
        let bytes = read.call0(&JsValue::NULL);
        Ok(Uint8Array::from(bytes.map_err(|_| fault("the file has changed or gone", "add it again"))?)
            .to_vec())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// A file, with those that belong beside it.
    pub fn input(&self, name: &str) -> Result<Input> {
        let others =
            self.0.keys().filter(|&other| other != name && (is_sidecar(other) || names_an_image(name)));
        let companions =
            others.map(|other| Ok((other.clone(), self.bytes(other)?))).collect::<Result<_>>()?;
        Ok(Input::Bytes { name: name.into(), bytes: self.bytes(name)?, companions })
    }
}

/// Refuses a map that is too much for the page.
pub fn check_size(raster: &Raster) -> Result<()> {
    if let Some(planes) = raster.planes {
        let error =
            Error::input(format!("this is a volume of {planes} planes, and the page does not open volumes"));
        let error = error.cure("choose one plane with ").setting("plane");
        return Err(error
            .cure(format!(", from 0 to {}, or use the skerries command", planes - 1))
            .within(&raster.name));
    }
    let shape = raster.source.shape();
    if shape.rows as u64 * shape.cols as u64 > MOST_CELLS {
        let cause =
            format!("the map has {shape} cells, and the page takes at most {}", count(MOST_CELLS, "cell"));
        return Err(Error::input(cause).cure(USE_THE_COMMAND).within(&raster.name));
    }
    Ok(())
}
