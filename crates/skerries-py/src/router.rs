//! A map that has been prepared for travel.

use numpy::PyReadonlyArray2;
use numpy::prelude::*;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use skerries::{Engine, Result};
use skerries_jobs::Router;

use crate::answer::{NativeAnswer, warn};
use crate::run::run;
use crate::{arrays, maps, options};

#[pyclass(frozen, name = "Router", module = "skerries._native")]
pub struct NativeRouter {
    router: Box<dyn Router>,
    engine: Engine,
}

impl NativeRouter {
    fn run<R: Send>(&self, py: Python, work: impl FnOnce(&dyn Router) -> Result<R> + Send) -> PyResult<R> {
        let result = run(py, &self.engine, || work(&*self.router))?;
        self.router.info().take_warnings().iter().try_for_each(|warning| warn(py, warning))?;
        Ok(result)
    }
}

/// The start and the goal in each row of some `indices`, which are so many `wide`.
fn ends(indices: &[i64], wide: usize) -> Vec<[&[i64]; 2]> {
    indices.chunks(wide.max(1)).map(|trip| trip.split_at(wide / 2).into()).collect()
}

#[pymethods]
impl NativeRouter {
    #[new]
    fn new(
        map: &Bound<PyAny>,
        keywords: &Bound<PyDict>,
        named: Vec<(String, Bound<PyAny>)>,
    ) -> PyResult<Self> {
        let ((request, engine), inputs) =
            (options::request("travel", keywords)?, maps::with_named(map, named)?);
        let own =
            Self { router: run(map.py(), &engine, || skerries_jobs::router(&request, inputs))?, engine };
        own.run(map.py(), |_| Ok(())).map(|()| own)
    }

    fn trip(&self, py: Python, start: &str, goal: &str) -> PyResult<NativeAnswer> {
        Ok(NativeAnswer {
            answer: self.run(py, |router| router.trip(start, goal))?,
            engine: self.engine.clone(),
        })
    }

    /// Each row of `trips` has the indices of a start, and then those of its goal.
    fn costs<'py>(&self, trips: PyReadonlyArray2<'py, i64>) -> PyResult<Bound<'py, PyAny>> {
        let (indices, wide) = (trips.to_vec()?, trips.shape()[1]);
        Ok(arrays::column(
            trips.py(),
            self.run(trips.py(), |router| router.costs(&ends(&indices, wide)))?.into(),
        ))
    }

    /// The plane, row and column of every cell of the routes, and how many cells each has.
    fn routes<'py>(&self, trips: PyReadonlyArray2<'py, i64>) -> PyResult<(Bound<'py, PyAny>, Vec<usize>)> {
        let (indices, wide) = (trips.to_vec()?, trips.shape()[1]);
        let routes = self.run(trips.py(), |router| router.routes(&ends(&indices, wide)))?;
        let cells = Vec::from_iter(
            routes.iter().flatten().flat_map(|&cell| <[usize; 3]>::from(cell).map(|at| at as i32)),
        );
        Ok((arrays::column(trips.py(), cells.into()), routes.iter().map(Vec::len).collect()))
    }
}
