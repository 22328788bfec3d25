//! A map as Python hands it over: a path, or an array with what is known about it.

use std::ops::Range;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyTuple};
use skerries::internal::{Block, Number, NumberType, Numbers, Source};
use skerries::{Error, Result, Shape};
use skerries_io::internal::{Crs, FeatureSet, LengthUnit, Raster, ReadOptions, Transform, plane_of_array};
use skerries_jobs::{Input, Inputs};

use crate::arrays::{Array, extent_of};
use crate::dask::Dask;

/// The fields of `skerries._maps.Described`.
#[derive(FromPyObject)]
struct Described(
    Array,
    Option<Array>,
    Option<String>,
    Option<[f64; 6]>,
    Option<String>,
    Option<PathBuf>,
    Option<Vec<usize>>,
    Py<PyAny>,
);

/// The fields of `skerries._layers.Shapes`.
#[derive(FromPyObject)]
struct Shapes(Vec<Option<PyBackedBytes>>, Option<String>, Vec<(String, Vec<String>)>);

/// A map, as the jobs take it.
pub fn inputs(map: &Bound<PyAny>) -> PyResult<Inputs> {
    let described =
        map.cast::<PyTuple>().ok().filter(|tuple| tuple.len() > 3).map(|_| map.extract::<Described>());
    let cluster = described
        .transpose()?
        .and_then(|Described(.., whole, cluster)| whole.map(|_| Box::new(Dask(cluster)) as _));
    let is_frame =
        map.is_instance_of::<PyBytes>() || map.cast::<PyTuple>().is_ok_and(|tuple| tuple.len() == 3);
    Ok(Inputs::of(input(map, if is_frame { "layer" } else { "array" }.into())?).on(cluster))
}

/// The same, with what stands in for the files that are `named`.
pub fn with_named(map: &Bound<PyAny>, named: Vec<(String, Bound<PyAny>)>) -> PyResult<Inputs> {
    named.into_iter().try_fold(inputs(map)?, |inputs, (name, given)| {
        Ok(inputs.with(&name, input(&given, name.trim_matches(['<', '>']).into())?, given.is(map)))
    })
}

/// A path, the bytes of a CSV file, a `Shapes` or a `Described`. Messages call any but the first `name`.
pub fn input(given: &Bound<PyAny>, name: String) -> PyResult<Input> {
    if let Ok(bytes) = given.cast::<PyBytes>() {
        return Ok(Input::Bytes { name, bytes: bytes.as_bytes().into(), companions: Vec::new() });
    }
    match given.cast::<PyTuple>().map(|tuple| tuple.len()) {
        Ok(3) => Ok(layer(given.extract()?, name)),
        Ok(_) => Ok(array(given.extract()?, name)),
        Err(_) => Ok(Input::Path(given.extract()?)),
    }
}

fn layer(Shapes(geometries, crs, fields): Shapes, name: String) -> Input {
    Input::Layer(Box::new(move |choices| {
        let fields = fields.into_iter().map(|(name, values)| (name, values.into_iter().collect())).collect();
        let geometries = geometries.iter().map(Option::as_deref);
        FeatureSet::of_wkb(&name, geometries, crs.as_deref().and_then(Crs::parse), fields, choices)
    }))
}

fn array(Described(values, mask, nodata, transform, crs, file, whole, _): Described, name: String) -> Input {
    let place = name.clone();
    let open = move |options: &ReadOptions| {
        let plane = options.plane.filter(|_| !values.is_volume);
        for (option, chosen, only) in [("band", options.band, 1), ("plane", plane, 0)] {
            if chosen.is_some_and(|chosen| chosen != only) {
                return Err(Error::input(format!("there is only {option} {only}"))
                    .cure("leave out ")
                    .setting(option));
            }
        }
        let nodata = options.nodata.or(nodata.map(|text| text.parse()).transpose()?);
        let extent = whole.as_deref().and_then(extent_of).unwrap_or(values.extent);
        let planes = values.is_volume.then_some(extent.planes);
        if planes.is_some() && extent.cells() == 0 {
            return Err(Error::input(format!("the volume is {extent} cells, so it is empty"))
                .cure("give one with cells"));
        }
        plane_of_array(options, extent, values.number_type() == NumberType::U8 && !values.is_bool)?;
        let mut raster = Raster {
            planes,
            name,
            ..Raster::plain("array", Masked { shape: extent.stacked(), values, mask, nodata })
        };
        raster.georef.transform = transform.map(Transform::new).transpose()?;
        raster.georef.crs = crs.as_deref().and_then(Crs::parse);
        raster.files.extend(file);
        options.plane.into_iter().try_fold(raster, Raster::into_plane)
    };
    Input::Array(Box::new(move |options| open(options).map_err(|error| error.within(place))))
}

struct Masked {
    /// That of the whole map, where `values` only show the type of a Dask array.
    shape: Shape,
    values: Array,
    mask: Option<Array>,
    nodata: Option<Number>,
}

impl Source for Masked {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn number_type(&self) -> NumberType {
        self.values.number_type()
    }

    fn nodata(&self) -> Option<Number> {
        self.nodata
    }

    fn block_rows(&self) -> usize {
        self.mask.iter().map(Array::block_rows).fold(self.values.block_rows(), usize::max)
    }

    fn read(&self, rows: Range<usize>) -> Result<Block<'_>> {
        if self.shape != self.values.shape() {
            return Err(Error::input("this needs the map in memory").cure("call compute() on it first"));
        }
        let hidden = match self.mask.as_ref().map(|mask| mask.read(rows.clone())).transpose()? {
            Some(Block { values: Numbers::U8(bytes), .. }) => Some(bytes),
            _ => None,
        };
        let mut values = self.values.read(rows)?.values;
        if let (Numbers::U8(bytes), true) = (&mut values, self.values.is_bool)
            && bytes.iter().fold(0, |any, byte| any | byte) > 1
        {
            *bytes = bytes.iter().map(|&byte| byte.min(1)).collect();
        }
        Ok(Block { values, hidden })
    }
}

/// What the native half makes of a CRS, unless it does not know it: its well-known text, the metres
/// in its unit, and whether its rows are parallels.
#[pyfunction]
pub fn read_crs(text: &str) -> Option<(Option<String>, Option<f64>, bool)> {
    Crs::parse(text).map(|crs| (crs.wkt(), crs.metres_per_unit(), crs.is_angular() || crs.is_cylindrical()))
}

/// What the name of a unit means, if it is a length: so many of a unit that options take, and the metres in it.
#[pyfunction]
pub fn read_unit(name: &str) -> Option<(f64, &'static str, f64)> {
    LengthUnit::meant_by(name)
        .map(|(count, unit)| (count, unit.name(), unit.convert(count, LengthUnit::METRE)))
}

/// Whether a table with this `header` is one of points.
#[pyfunction]
pub fn heads_points(header: Vec<String>) -> bool {
    skerries_io::internal::heads_points(&Vec::from_iter(header.iter().map(String::as_str)))
}
