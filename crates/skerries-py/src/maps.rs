//! A map as Python hands it over: a path, or an array with what is known about it.

use std::ops::Range;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use skerries::internal::{Block, Number, NumberType, Numbers, Source};
use skerries::{Error, Result, Shape};
use skerries_io::{Crs, Raster, ReadOptions, Transform};

use crate::arrays::Array;
use crate::dask::{Distant, Gatherer};

pub enum GivenMap {
    Path(PathBuf),
    Described(Described),
}

/// The fields of `skerries._maps.Described`.
#[derive(FromPyObject)]
pub struct Described(
    Array,
    Option<Array>,
    Option<String>,
    Option<[f64; 6]>,
    Option<String>,
    Option<[usize; 2]>,
    Py<PyAny>,
);

impl FromPyObject<'_, '_> for GivenMap {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        match object.is_instance_of::<PyTuple>() {
            true => object.extract().map(Self::Described),
            false => object.extract().map(Self::Path),
        }
    }
}

impl GivenMap {
    /// Messages call an array `name`.
    pub fn open(self, name: &'static str, options: &ReadOptions) -> Result<Raster> {
        let Described(values, mask, nodata, transform, crs, whole, gather) = match self {
            Self::Path(path) => return skerries_io::open(&path, options),
            Self::Described(described) => described,
        };
        if options.band.is_some_and(|band| band != 1) {
            return Err(Error::input("there is only band 1; leave out --band").within(name));
        }
        let nodata = nodata.map(|text| text.parse()).transpose()?;
        let mut raster = match whole {
            Some([rows, cols]) => {
                let (shape, gatherer) = (Shape::new(rows, cols), Gatherer(gather).into());
                Raster::plain(name, Distant { shape, number_type: values.number_type(), gatherer })
            }
            None => Raster::plain(name, Masked { values, mask, nodata }),
        };
        raster.georef.transform =
            transform.map(Transform::new).transpose().map_err(|error| error.within(name))?;
        raster.georef.crs = crs.as_deref().and_then(Crs::parse);
        Ok(raster)
    }
}

struct Masked {
    values: Array,
    mask: Option<Array>,
    nodata: Option<Number>,
}

impl Source for Masked {
    fn shape(&self) -> Shape {
        self.values.shape()
    }

    fn number_type(&self) -> NumberType {
        self.values.number_type()
    }

    fn nodata(&self) -> Option<Number> {
        self.nodata
    }

    fn read(&self, rows: Range<usize>) -> Result<Block<'_>> {
        let hidden = match self.mask.as_ref().map(|mask| mask.read(rows.clone())).transpose()? {
            Some(Block { values: Numbers::U8(bytes), .. }) => Some(bytes),
            _ => None,
        };
        Ok(Block { hidden, ..self.values.read(rows)? })
    }
}
