//! Asks a question, and hands out the parts of its answer.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use numpy::PyArray1;
use numpy::prelude::*;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};
use serde_json::Value;
use skerries::internal::{Element, Numbers, memory};
use skerries::{Cell, Engine, Error, Result, Shape, with_type};
use skerries_io::internal::Column;
use skerries_jobs::{Answer, Destination, Figure, Outputs, PictureOptions, Wants};

use crate::run::run;
use crate::{arrays, maps, options};

/// Reads `map`, and returns the answer to the question of that name, not yet computed. What is `named`
/// stands in for the files that the keywords name.
#[pyfunction]
pub fn ask(
    question: &str,
    map: &Bound<PyAny>,
    keywords: &Bound<PyDict>,
    extras: Vec<String>,
    named: Vec<(String, Bound<PyAny>)>,
) -> PyResult<NativeAnswer> {
    let (py, (mut request, engine)) = (map.py(), options::request(question, keywords)?);
    request.extras = extras;
    let inputs = maps::with_named(map, named)?;
    let (answer, doubt) = run(py, &engine, || {
        let answer = skerries_jobs::ask(&request, inputs)?;
        answer.doubt().map(|doubt| (answer, doubt))
    })?;
    answer.info().take_warnings().iter().chain(&doubt).try_for_each(|warning| warn(py, warning))?;
    Ok(NativeAnswer { answer, engine })
}

pub fn warn(py: Python, warning: &Error) -> PyResult<()> {
    py.import("skerries._warnings")?.call_method1("warn", (options::spelled(warning),)).map(drop)
}

#[pyclass(frozen, name = "Answer", module = "skerries._native")]
pub struct NativeAnswer {
    pub answer: Box<dyn Answer>,
    pub engine: Engine,
}

impl NativeAnswer {
    fn run<R: Send>(&self, py: Python, work: impl FnOnce(&dyn Answer) -> Result<R> + Send) -> PyResult<R> {
        let result = run(py, &self.engine, || work(&*self.answer))?;
        self.answer.info().take_warnings().iter().try_for_each(|warning| warn(py, warning))?;
        Ok(result)
    }

    /// Gives the bytes of the first output, unless it is on disk.
    fn write(
        &self,
        py: Python,
        mut outputs: Outputs,
        add: impl FnOnce(&mut Outputs) -> Result<()> + Send,
    ) -> PyResult<Option<Vec<u8>>> {
        self.run(py, |answer| {
            add(&mut outputs)?;
            Ok(outputs.write(answer, Wants::default())?.files.into_iter().next().map(|file| file.1))
        })
    }
}

#[pymethods]
impl NativeAnswer {
    fn keys(&self) -> Vec<&'static str> {
        Figure::all(&*self.answer).iter().map(|figure| figure.key).collect()
    }

    /// It is None if this question has no such figure.
    fn figure<'py>(&self, py: Python<'py>, key: &str) -> PyResult<Bound<'py, PyAny>> {
        object(py, &self.run(py, |answer| Figure::of(answer, key))?)
    }

    /// The transform of its rasters, in GDAL's order, and their CRS as well-known text.
    fn place(&self) -> (Option<[f64; 6]>, Option<String>) {
        let georef = &self.answer.info().georef;
        (
            georef.transform.map(|transform| transform.coefficients()),
            georef.crs.as_ref().and_then(|crs| crs.wkt()),
        )
    }

    /// The columns of the table with this `name`, or else of the first. Two may have one name.
    #[pyo3(signature = (name=None))]
    fn columns<'py>(
        &self,
        py: Python<'py>,
        name: Option<&str>,
    ) -> PyResult<Vec<(String, Bound<'py, PyAny>)>> {
        let mut columns = Vec::new();
        for (name, column) in self.run(py, |answer| answer.table(name.unwrap_or(answer.tables()[0])))?.columns
        {
            let column = match column {
                Column::Numbers(values) => arrays::column(py, values),
                Column::Texts(texts) => PyArray1::from_iter(
                    py,
                    texts.iter().map(|text| PyString::new(py, text).into_any().unbind()),
                )
                .into_any(),
            };
            columns.push((name.into_owned(), column));
        }
        Ok(columns)
    }

    fn table<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.columns(py, None)?.into_py_dict(py)
    }

    fn rasters(&self) -> &'static [&'static str] {
        self.answer.rasters()
    }

    /// It is written into `out`, whose shape, type and order have been checked, or else into a new array.
    #[pyo3(signature = (name, out=None))]
    fn raster<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        out: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let extent: Vec<_> = self.answer.info().axes().into_iter().map(|axis| axis.1).collect();
        let fresh = if out.is_none() { extent.iter().product::<usize>() } else { 0 };
        let number_type = self.run(py, |answer| {
            let number_type = answer.raster_kind(name)?.number_type();
            memory::afford("the raster", 0, (fresh * number_type.size()) as u64).map(|()| number_type)
        })?;
        with_type!(number_type, T => {
            let array = out.map_or_else(|| arrays::empty::<T>(py, extent), |out| Ok(out.cast_into()?))?;
            let mut cells = array.try_readwrite()?;
            let buffer = Destination::Buffer(bytemuck::cast_slice_mut(cells.as_slice_mut()?));
            self.run(py, |answer| answer.produce(Wants::raster(name, buffer)))?;
            Ok(array.into_any())
        })
    }

    /// The row and then the column of each cell of the raster that is not 0, with no raster held.
    fn marked_cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let marked = Mutex::new(Vec::new());
        let note = |origin: Cell, shape: Shape, values: &Numbers| {
            let indices =
                u8::unwrap(values).unwrap_or_default().iter().enumerate().filter(|(_, mark)| **mark != 0);
            let cells = indices
                .flat_map(|(index, _)| [origin.row + index / shape.cols, origin.col + index % shape.cols]);
            marked.lock().unwrap_or_else(PoisonError::into_inner).extend(cells.map(|number| number as i32));
            Ok(())
        };
        self.run(py, |answer| {
            answer.produce(Wants::raster(answer.rasters()[0], Destination::Blocks(&note)))
        })?;
        Ok(arrays::column(py, marked.into_inner().unwrap_or_else(PoisonError::into_inner).into()))
    }

    fn save_conefor(&self, py: Python, prefix: PathBuf) -> PyResult<()> {
        self.write(py, Outputs::on_disk(), |outputs| outputs.add_conefor(&prefix)).map(drop)
    }

    /// Writes to `path`, or gives the bytes that would be written there.
    fn save(
        &self,
        py: Python,
        path: PathBuf,
        picture: Vec<(String, String)>,
        backdrop: Option<&Bound<PyAny>>,
        on_disk: bool,
    ) -> PyResult<Option<Vec<u8>>> {
        let backdrop = backdrop.map(|given| maps::input(given, "backdrop".into())).transpose()?;
        self.write(py, if on_disk { Outputs::on_disk() } else { Outputs::in_memory() }, |outputs| {
            (outputs.picture, outputs.backdrop) = (PictureOptions::from_texts(&picture)?, backdrop);
            outputs.add(&path)
        })
    }
}

fn object<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Null => Ok(py.None().into_bound(py)),
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Number(number) => match number.as_i128() {
            Some(whole) => whole.into_bound_py_any(py),
            None => number.as_f64().into_bound_py_any(py),
        },
        Value::String(text) => text.into_bound_py_any(py),
        Value::Array(items) => {
            items.iter().map(|item| object(py, item)).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Value::Object(entries) => {
            let dict = PyDict::new(py);
            entries.iter().try_for_each(|(key, value)| dict.set_item(key, object(py, value)?))?;
            Ok(dict.into_any())
        }
    }
}
