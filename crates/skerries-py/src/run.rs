//! Runs work with the GIL released, heeding Ctrl-C, and turns its errors into exceptions.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyValueError};
use pyo3::prelude::*;
use skerries::{Engine, Error, ErrorKind, Result};

/// Taking the GIL may mean waiting for another thread, so signals are looked at only this often.
const PATIENCE: Duration = Duration::from_millis(100);

pub fn run<R: Send>(py: Python, engine: &Engine, work: impl FnOnce() -> Result<R> + Send) -> PyResult<R> {
    let watch = Arc::new(Mutex::new((Instant::now(), None)));
    let shared = watch.clone();
    let engine = engine.clone().watch(move |_| {
        let (looked, raised) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
        if raised.is_none() && looked.elapsed() > PATIENCE {
            (*raised, *looked) = (Python::attach(|py| py.check_signals()).err(), Instant::now());
        }
        raised.is_none()
    });
    let result = py.detach(|| engine.run(work));
    let raised = watch.lock().unwrap_or_else(PoisonError::into_inner).1.take();
    raised.map_or_else(|| result.map_err(exception), Err)
}

pub fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error.kind() {
        ErrorKind::Io(kind) => std::io::Error::new(kind, message).into(),
        ErrorKind::Memory => PyMemoryError::new_err(message),
        ErrorKind::Interrupted => PyKeyboardInterrupt::new_err(message),
        _ => PyValueError::new_err(message),
    }
}
