//! `skerries._native`: translates between Python objects and the jobs. The typed face that users
//! see is in `python/skerries`.

mod answer;
mod arrays;
mod dask;
mod maps;
mod ndimage;
mod options;
mod router;
mod run;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::answer::{NativeAnswer, ask};
    #[pymodule_export]
    use crate::dask::NativeWorker;
    #[pymodule_export]
    use crate::maps::{heads_points, read_crs, read_unit};
    #[pymodule_export]
    use crate::ndimage::{distance_transform, fill_holes, find_objects, label};
    #[pymodule_export]
    use crate::options::declared;
    #[pymodule_export]
    use crate::router::NativeRouter;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line, and returns its exit status.
    #[pyfunction]
    fn main(py: Python, arguments: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| skerries_cli::run(arguments))
    }
}
