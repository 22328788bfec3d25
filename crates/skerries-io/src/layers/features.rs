//! The features of a layer: their shapes, their fields and their names.

use std::borrow::Cow;
use std::path::PathBuf;

use skerries::{Error, Result};

use super::shapes::{Kind, Shapes};
use crate::georef::{Crs, GridSpec};
use crate::message::{on_line, printable, quoted};
use crate::texts::Texts;

/// What a layer's file leaves open.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// Which of several layers to read.
    pub layer: Option<String>,
    /// The same, where it was named for this file alone, and so must be in it.
    pub part: Option<String>,
    /// The field that names the features, if the layer has it.
    pub name: Option<String>,
    /// The CRS of a layer that does not name its own.
    pub crs: Option<Crs>,
}

/// What a layer's coordinates mean.
#[derive(Clone, Debug, Default)]
pub(super) enum System {
    Named(Crs),
    /// WGS84, as in GeoJSON, unless the map has no CRS.
    Usual,
    /// The file should have said.
    #[default]
    Unnamed,
    /// Whatever the map's do.
    OfMap,
    /// Columns and rows.
    Cells,
}

/// A layer that has been read.
#[derive(Debug, Default)]
pub struct FeatureSet {
    /// What messages call it.
    pub name: String,
    /// What its format is called.
    pub format: &'static str,
    /// What the user should hear.
    pub notes: Vec<Error>,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
    /// For points that are cells of a volume, the plane of each.
    pub planes: Vec<usize>,
    pub(super) system: System,
    pub(super) shapes: Shapes,
    /// Each with its name, and its values as text.
    pub fields: Vec<(String, Texts)>,
    /// Where each feature stands in a text file.
    pub(super) lines: Vec<usize>,
    /// Which field holds the names.
    pub(super) naming: Option<usize>,
}

impl FeatureSet {
    /// The layer with these `geometries`, in well-known binary, and these `fields`.
    pub fn of_wkb<'a>(
        name: &str,
        geometries: impl Iterator<Item = Option<&'a [u8]>>,
        crs: Option<Crs>,
        fields: Vec<(String, Texts)>,
        choices: &Choices,
    ) -> Result<Self> {
        let system = crs.map_or(System::Unnamed, System::Named);
        let mut layer = Self { name: name.into(), format: "layer", system, fields, ..Self::default() };
        for (index, geometry) in geometries.enumerate() {
            geometry
                .map_or(Ok(()), |bytes| layer.shapes.add_wkb(bytes))
                .map_err(|error| layer.blame(index, error))?;
            layer.shapes.end_feature();
        }
        layer.settled(name.into(), choices)
    }

    /// Gives it its `name`, and applies the `choices`.
    pub(crate) fn settled(mut self, name: String, choices: &Choices) -> Result<Self> {
        self.notes = self.notes.into_iter().map(|note| note.within(&name)).collect();
        self.name = name;
        if self.count() == 0 {
            return Err(Error::input("it has no features")
                .cure("give a layer that has some")
                .within(&self.name));
        }
        let mut candidates = choices.name.as_deref().into_iter().chain(["name", "site", "id"]);
        self.naming = candidates.find_map(|name| self.position(name));
        if let (Some(crs), System::Usual | System::Unnamed | System::OfMap) = (&choices.crs, &self.system) {
            self.set_crs(crs.clone());
        }
        Ok(self)
    }

    /// Puts `crs` in place of its own.
    pub fn set_crs(&mut self, crs: Crs) {
        self.system = System::Named(crs);
    }

    /// How many features there are.
    pub fn count(&self) -> usize {
        self.shapes.count()
    }

    fn position(&self, name: &str) -> Option<usize> {
        let names = || self.fields.iter().map(|field| &field.0);
        names()
            .position(|own| own == name)
            .or_else(|| names().position(|own| own.to_lowercase() == name.to_lowercase()))
    }

    /// The values of the field with this `name`, in any letter case. An `option` asked for it.
    pub fn field(&self, name: &str, option: &'static str) -> Result<&Texts> {
        self.position(name).map(|index| &self.fields[index].1).ok_or_else(|| {
            let error = Error::input(format!("it has no field {name:?}")).within(&self.name);
            match printable(&Vec::from_iter(self.fields.iter().map(|field| &*field.0)).join(", ")) {
                all if !all.is_empty() => error.cure(format!("give one of {all} in ")).setting(option),
                _ if self.format == "shapefile" => error.cure("put its .dbf file beside it"),
                _ => error.cure("it has none at all, so leave out ").setting(option),
            }
        })
    }

    /// Whether a field names the features, and not just their numbers.
    pub fn has_names(&self) -> bool {
        self.naming.is_some()
    }

    fn given_name(&self, index: usize) -> Option<&str> {
        self.naming.map(|field| self.fields[field].1.get(index)).filter(|name| !name.is_empty())
    }

    /// Each feature's name, or else its number from 1.
    pub fn names(&self) -> Result<Texts> {
        let name = |index: usize| match self.given_name(index) {
            Some(name) if name.contains(char::REPLACEMENT_CHARACTER) => {
                let cure = match self.format {
                    "shapefile" => "name its encoding, such as CP949, in a .cpg file, or save it as UTF-8",
                    _ => "save the file as UTF-8, which a spreadsheet calls CSV UTF-8",
                };
                Err(self.blame(index, Error::input("its name is not in UTF-8").cure(cure)))
            }
            name => Ok(name.map_or_else(|| (index + 1).to_string().into(), Cow::Borrowed)),
        };
        (0..self.count()).map(name).collect()
    }

    /// As in `feature 3 ("Oahu")`.
    pub(super) fn label(&self, index: usize) -> String {
        let name = self.given_name(index).map(|name| format!(" ({})", quoted(name.as_bytes())));
        format!("feature {}{}", index + 1, name.unwrap_or_default())
    }

    /// Names the file and one feature as the place of an `error`.
    pub fn blame(&self, index: usize, error: Error) -> Error {
        let error = error.within(self.label(index));
        self.lines.get(index).into_iter().fold(error, |error, &line| on_line(line, error)).within(&self.name)
    }

    /// The CRS that its coordinates are taken to be in.
    pub fn crs(&self) -> Option<Crs> {
        match &self.system {
            System::Named(crs) => Some(crs.clone()),
            System::Usual => Crs::parse("EPSG:4326"),
            _ => None,
        }
    }

    /// Whether it has only points and lines.
    pub fn has_no_area(&self) -> bool {
        (0..self.count()).flat_map(|index| self.shapes.parts(index)).all(|part| part.kind != Kind::Shell)
    }

    /// The left, bottom, right and top of its features, unless they are all empty.
    pub fn bounds(&self) -> Option<[f64; 4]> {
        self.shapes.bounds()
    }

    /// The refusal to make a map of it with no grid.
    pub fn lacks_a_grid(&self) -> Error {
        let is_text = self.format == "CSV";
        let cause = if is_text {
            "this is a list of points, not a grid"
        } else {
            "this is a layer, which has no grid"
        };
        let error = Error::input(cause).within(&self.name).cure("give it one with ").setting("like");
        let error = error.cure(" or ").setting("resolution");
        if is_text {
            error.cure(", or read each line as a row with ").setting_to("header", "yes")
        } else {
            error
        }
    }

    /// One cell over the left, bottom, right and top `bounds`, or else over all its features.
    pub fn extent(&self, bounds: Option<[f64; 4]>) -> Result<GridSpec> {
        let fault = |cause: &str, cure: &str| Error::input(cause).cure(cure).within(&self.name);
        let own = self
            .shapes
            .bounds()
            .ok_or_else(|| fault("no feature has a geometry", "give a layer with shapes"))?;
        match &self.system {
            System::Usual if own.iter().any(|at| at.abs() > 360.0) => {
                Err(fault("it names no CRS, and its coordinates are not degrees", "name the CRS with ")
                    .setting("layer_crs"))
            }
            System::Cells => {
                Err(fault("rows and columns say nothing of the ground", "give their grid with ")
                    .setting("like"))
            }
            _ => GridSpec::covering(&self.name, self.crs(), bounds.unwrap_or(own))
                .map_err(|_| fault("some coordinates are not finite", "repair its geometry")),
        }
    }
}
