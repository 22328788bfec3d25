//! What a raster's tags, and the files beside it, say of its cells.
//!
//! Each gives a [`Metadata`]. A format ranks them as its GDAL driver does, and applies the outcome.

mod control_points;
pub(crate) mod mask;
pub(crate) mod pam;
pub(crate) mod prj;
mod values;
pub(crate) mod world;

use std::path::PathBuf;

use half::f16;
use skerries::internal::Number;
use skerries::{Error, Result};

pub(crate) use self::control_points::fit;
pub(crate) use self::values::Scaling;
use crate::formats::{planes, text};
use crate::georef::{Crs, Transform};
use crate::message::quoted;
use crate::origin::Origin;
use crate::profile::DynSource;
use crate::raster::{Raster, ReadOptions};

/// A part that cannot be used is an error only if nothing overrules it.
#[derive(Default)]
pub(crate) struct Metadata {
    pub nodata: Option<Result<Number>>,
    /// A value for each band. A cell that has them all is nodata.
    pub nodata_colour: Option<Vec<Number>>,
    /// The bands in which to look for that colour.
    pub bands: Vec<DynSource>,
    /// Zero where cells are hidden.
    pub mask: Option<Result<DynSource>>,
    /// The same, but as in GDAL the file's nodata value overrules it.
    pub alpha: Option<DynSource>,
    pub scaling: Option<Scaling>,
    pub value_unit: Option<String>,
    pub transform: Option<Result<Transform>>,
    pub crs: Option<Result<Crs>>,
    /// Whether the cells were floats of 16 bits, so that a nodata value must be rounded as they were.
    pub is_half: bool,
    pub files: Vec<PathBuf>,
    pub notes: Vec<Error>,
}

impl Metadata {
    /// What `self` says, and what `weaker` adds to it.
    pub fn or(self, weaker: Self) -> Self {
        Self {
            nodata: self.nodata.or(weaker.nodata),
            nodata_colour: self.nodata_colour.or(weaker.nodata_colour),
            bands: self.bands.into_iter().chain(weaker.bands).collect(),
            mask: self.mask.or(weaker.mask),
            alpha: self.alpha.or(weaker.alpha),
            scaling: self.scaling.or(weaker.scaling),
            value_unit: self.value_unit.or(weaker.value_unit),
            transform: self.transform.or(weaker.transform),
            crs: self.crs.or(weaker.crs),
            is_half: self.is_half || weaker.is_half,
            files: [self.files, weaker.files].concat(),
            notes: [self.notes, weaker.notes].concat(),
        }
    }

    /// Adds the `.prj` file beside the input, if there are coordinates and nothing says what they mean.
    pub fn or_prj(self, origin: Origin) -> Self {
        if self.transform.is_some() && self.crs.is_none() { self.or(prj::beside(origin)) } else { self }
    }

    /// Completes a `raster` that has its stored values.
    pub fn apply(self, mut raster: Raster, options: &ReadOptions) -> Result<Raster> {
        let alpha = self.alpha.filter(|_| self.nodata.is_none());
        let colour = self.nodata_colour.filter(|it| it.len() == self.bands.len() && options.nodata.is_none());
        // A colour overrules the value of a single band, which other colours may share.
        let own = self.nodata.or(raster.source.nodata().map(Ok)).filter(|_| colour.is_none());
        let mut nodata = options.nodata.map(Ok).or(own).transpose()?;
        if self.is_half {
            nodata = nodata.map(|nodata| Number::Float(f16::from_f64(nodata.to_f64()).into()));
        }
        let hiding = match (self.mask.transpose()?, colour, alpha) {
            (Some(mask), ..) | (None, None, Some(mask)) => vec![(mask, Number::Whole(0))],
            (None, Some(colour), _) => self.bands.into_iter().zip(colour).collect(),
            (None, None, None) => Vec::new(),
        };
        if !hiding.is_empty() {
            raster.source = values::masked(raster.source, hiding);
        }
        raster.source = values::values(raster.source, nodata, self.scaling)?;

        raster.value_unit =
            self.value_unit.map(|unit| unit.trim().into()).filter(|unit: &String| !unit.is_empty());

        let georef = &mut raster.georef;
        georef.transform = unless_replaced(self.transform, options.has_place)?;
        georef.crs = unless_replaced(self.crs, options.has_crs)?;
        georef.pixel_size.take_if(|_| georef.transform.is_some());
        raster.files.extend(self.files);
        raster.notes.extend(self.notes);
        Ok(raster)
    }
}

/// Completes a `raster` in a format that has one plane and no metadata.
pub(crate) fn bare(raster: Raster, options: &ReadOptions) -> Result<Raster> {
    planes::choose(options.plane, 1, "plane")?;
    Metadata::default().apply(raster, options)
}

/// A part of a file's place, which need not be usable if the user gives another.
fn unless_replaced<T>(part: Option<Result<T>>, is_replaced: bool) -> Result<Option<T>> {
    part.transpose().or_else(|error| if is_replaced { Ok(None) } else { Err(error) })
}

/// The nodata value that a tag spells, unless the tag is blank.
pub(crate) fn nodata(text: &str) -> Option<Result<Number>> {
    let text = Some(text.trim().as_bytes()).filter(|text| !text.is_empty())?;
    Some(text::parse_number(text).ok_or_else(|| {
        Error::input(format!("the nodata value {} is not a number", quoted(text)))
            .cure("name it with ")
            .setting("nodata")
    }))
}

pub(crate) fn unknown_crs() -> Error {
    Error::input("its CRS is not understood, so the coordinates could be degrees or lengths")
        .cure("name it with ")
        .setting("crs")
}
