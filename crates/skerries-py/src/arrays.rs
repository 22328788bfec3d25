//! NumPy arrays going in and coming out, with no copy.

use std::ops::Range;

use numpy::prelude::*;
use numpy::{PyArray1, PyArrayDyn, PyReadwriteArrayDyn, PyUntypedArray};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use skerries::internal::{Block, Element, NumberType, Numbers, Source, fortran};
use skerries::volume::Extent;
use skerries::{Result, Shape, with_numbers, with_type};

/// A map or a volume that stays alive, and that any thread can read without the GIL.
pub struct Array {
    _owner: Py<PyUntypedArray>,
    address: usize,
    /// A map has one plane.
    pub extent: Extent,
    pub is_volume: bool,
    is_fortran: bool,
    number_type: NumberType,
    /// Whether its bytes are NumPy's bools, in which any but 0 is True.
    pub is_bool: bool,
}

impl FromPyObject<'_, '_> for Array {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let array = object.cast::<PyUntypedArray>()?;
        let dtype = array.dtype();
        let number_type = match (dtype.kind(), dtype.itemsize()) {
            (b'b' | b'u', 1) => NumberType::U8,
            (b'u', 2) => NumberType::U16,
            (b'u', 4) => NumberType::U32,
            (b'u', 8) => NumberType::U64,
            (b'i', 1) => NumberType::I8,
            (b'i', 2) => NumberType::I16,
            (b'i', 4) => NumberType::I32,
            (b'i', 8) => NumberType::I64,
            (b'f', 4) => NumberType::F32,
            (b'f', 8) => NumberType::F64,
            _ => return Err(PyTypeError::new_err(format!("a map cannot hold {dtype}"))),
        };
        #[allow(unsafe_code)]
        // SAFETY: it is an array, and only its address is read, which does not depend on its type.
        let address = unsafe { array.cast_unchecked::<PyArrayDyn<u8>>() }.data().expose_provenance();
        let (is_volume, is_fortran) = (array.ndim() == 3, !array.is_c_contiguous());
        let is_plain = (!is_fortran || is_volume && array.is_fortran_contiguous())
            && dtype.is_native_byteorder() != Some(false)
            && (array.is_empty() || address.is_multiple_of(number_type.size()));
        let fault =
            || PyValueError::new_err("the array must be 2-D or 3-D, contiguous, aligned and in native order");
        let extent = extent_of(array.shape()).filter(|_| is_plain).ok_or_else(fault)?;
        let (_owner, is_bool) = (array.to_owned().unbind(), dtype.kind() == b'b');
        Ok(Self { _owner, address, extent, is_volume, is_fortran, number_type, is_bool })
    }
}

/// The size of an array of two or three `axes`.
pub fn extent_of(axes: &[usize]) -> Option<Extent> {
    match *axes {
        [rows, cols] => Some(Extent::new(1, rows, cols)),
        [planes, rows, cols] => Some(Extent::new(planes, rows, cols)),
        _ => None,
    }
}

impl Array {
    /// As they lie in memory.
    fn values<T: Element>(&self) -> &[T] {
        if self.extent.cells() == 0 || T::TYPE != self.number_type {
            return &[];
        }
        let start = std::ptr::with_exposed_provenance(self.address);
        #[allow(unsafe_code)]
        // SAFETY: `extract` checked the layout and the alignment, and the type was checked above.
        // NumPy neither frees nor moves the data while `_owner` refers to the array. As with
        // NumPy's own functions, the caller must not write to it from another thread meanwhile.
        unsafe {
            std::slice::from_raw_parts(start, self.extent.cells())
        }
    }

    fn rows<T: Element>(&self, rows: Range<usize>) -> Result<Numbers<'_>> {
        let cols = self.extent.cols;
        Ok(match self.is_fortran {
            true => fortran::rows(self.extent, rows, self.values::<T>())?.into(),
            false => self.values::<T>()[rows.start * cols..rows.end * cols].into(),
        })
    }
}

impl Source for Array {
    fn shape(&self) -> Shape {
        self.extent.stacked()
    }

    fn number_type(&self) -> NumberType {
        self.number_type
    }

    fn block_rows(&self) -> usize {
        if self.is_fortran {
            fortran::planes_at_once(self.extent, self.number_type.size()) * self.extent.rows
        } else {
            1
        }
    }

    fn read(&self, rows: Range<usize>) -> Result<Block<'_>> {
        Ok(Block { values: with_type!(self.number_type, T => self.rows::<T>(rows)?), hidden: None })
    }
}

/// A new array with nothing written to it, so that each page is touched once.
pub fn empty<T: numpy::Element>(py: Python<'_>, extent: Vec<usize>) -> PyResult<Bound<'_, PyArrayDyn<T>>> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    Ok(EMPTY.import(py, "numpy", "empty")?.call1((extent, T::get_dtype(py)))?.cast_into()?)
}

/// The cells of an array that may be absent.
pub fn cells_mut<'a, T: numpy::Element>(
    array: &'a mut Option<PyReadwriteArrayDyn<T>>,
) -> PyResult<Option<&'a mut [T]>> {
    Ok(array.as_mut().map(|array| array.as_slice_mut()).transpose()?)
}

pub fn column<'py>(py: Python<'py>, values: Numbers) -> Bound<'py, PyAny> {
    with_numbers!(values, values => PyArray1::from_vec(py, values.into_owned()).into_any())
}
