//! The native side of `skerries._dask`: a map that is chunked, and the tasks that work on it.

use clap::ValueEnum;
use numpy::prelude::*;
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyDict};
use skerries::volume::Voxel;
use skerries::{Cell, Engine, Error, Result, ValueSet};
use skerries_jobs::chunks::{Cluster, Summaries, Window, Worker, worker};

use crate::run::{carry, exception, run};
use crate::{arrays, maps, options};

/// A `skerries._dask.Cluster`.
pub struct Dask(pub Py<PyAny>);

impl Dask {
    fn call<T: for<'py> FromPyObjectOwned<'py>>(
        &self,
        method: &str,
        arguments: impl for<'py> PyCallArgs<'py>,
    ) -> Result<T> {
        Python::attach(|py| self.0.bind(py).call_method1(method, arguments)?.extract().map_err(Into::into))
            .map_err(carry)
    }
}

impl Cluster for Dask {
    fn ids(&self) -> Result<Summaries> {
        self.call("ids", ())
    }

    fn measures(&self) -> Result<Summaries> {
        self.call("measures", ())
    }

    fn shores(&self) -> Result<Summaries> {
        self.call("shores", ())
    }

    fn known(&self) -> Result<Summaries> {
        self.call("known", ())
    }

    fn totals(&self) -> Result<Summaries> {
        self.call("totals", ())
    }

    fn stretches(&self) -> Result<Summaries> {
        self.call("stretches", ())
    }

    fn id_at(&self, cell: Cell) -> Result<Option<u32>> {
        self.call("id_at", (cell.row, cell.col))
    }

    fn ids_holding(&self, values: &ValueSet) -> Result<Vec<u32>> {
        self.call("ids_holding", (values.to_string(),))
    }
}

#[pyclass(frozen, name = "Worker", module = "skerries._native")]
pub struct NativeWorker {
    worker: Box<dyn Worker>,
    engine: Engine,
}

/// The variant that has the name of a member of one of Python's enums.
fn variant<T: ValueEnum>(member: &Bound<PyAny>) -> PyResult<T> {
    T::from_str(&member.getattr("name")?.extract::<String>()?, true)
        .map_err(|cause| exception(Error::input(cause)))
}

/// A window as Python gives it: its first cell, and then its shape.
fn window(numbers: &[usize]) -> Window {
    let (origin, shape) = numbers.split_at(numbers.len() / 2);
    let mut first = [0; 3];
    first.iter_mut().rev().zip(origin.iter().rev()).for_each(|(first, own)| *first = *own);
    (Voxel::from(first), arrays::extent_of(shape).unwrap_or_default())
}

fn slices(summaries: &[PyBackedBytes]) -> Vec<&[u8]> {
    summaries.iter().map(|summary| &**summary).collect()
}

#[pymethods]
impl NativeWorker {
    #[new]
    fn new(question: &str, map: &Bound<PyAny>, keywords: &Bound<PyDict>) -> PyResult<Self> {
        let (request, engine) = options::request(question, keywords)?;
        Ok(Self { worker: worker(&request, maps::inputs(map)?).map_err(exception)?, engine })
    }

    fn on_sphere(&self) -> bool {
        self.worker.on_sphere()
    }

    fn shrinks(&self) -> bool {
        self.worker.shrinks()
    }

    fn pack<'py>(
        &self,
        py: Python<'py>,
        chunk: &Bound<PyAny>,
        at: Vec<usize>,
        with_values: bool,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let chunk = maps::input(chunk, "array".into())?;
        Ok(PyBytes::new(py, &run(py, &self.engine, || self.worker.pack(chunk, window(&at).0, with_values))?))
    }

    fn cut(
        &self,
        py: Python,
        chunks: Vec<PyBackedBytes>,
        windows: Vec<Vec<usize>>,
    ) -> PyResult<Vec<Vec<u8>>> {
        let windows: Vec<_> = windows.iter().map(|numbers| window(numbers)).collect();
        run(py, &self.engine, || self.worker.cut(&slices(&chunks), &windows))
    }

    fn exchange(
        &self,
        py: Python,
        task: &Bound<PyAny>,
        summaries: Vec<PyBackedBytes>,
    ) -> PyResult<Vec<Vec<u8>>> {
        let task = variant(task)?;
        run(py, &self.engine, || self.worker.exchange(task, &slices(&summaries)))
    }

    fn work(
        &self,
        py: Python,
        task: &Bound<PyAny>,
        chunk: &[u8],
        others: Vec<PyBackedBytes>,
    ) -> PyResult<Vec<u8>> {
        let task = variant(task)?;
        run(py, &self.engine, || self.worker.work(task, chunk, &slices(&others)))
    }

    fn paint<'py>(
        &self,
        py: Python<'py>,
        task: &Bound<PyAny>,
        at: Vec<usize>,
        chunk: &[u8],
        others: Vec<PyBackedBytes>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let array = arrays::empty::<u32>(py, at[at.len() / 2..].into())?;
        let mut cells = array.try_readwrite()?;
        let (task, cells) = (variant(task)?, cells.as_slice_mut()?);
        run(py, &self.engine, || self.worker.paint(task, chunk, &slices(&others), cells))?;
        Ok(array.into_any())
    }
}
