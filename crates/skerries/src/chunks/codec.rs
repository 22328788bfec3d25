//! Messages: lists of plain values, one after another. They pass only between processes of one version.

use bytemuck::Pod;

use crate::grid::{NumberType, Numbers};
use crate::islands::IdTable;
use crate::{Error, Result, with_numbers, with_type};

/// A message in the making.
#[derive(Default)]
pub(super) struct Encoder(pub Vec<u8>);

impl Encoder {
    /// Appends a list.
    pub fn with<T: Pod>(mut self, values: &[T]) -> Self {
        self.0.extend((size_of_val(values) as u64).to_le_bytes());
        self.0.extend_from_slice(bytemuck::cast_slice(values));
        self
    }

    pub fn with_type(self, number_type: NumberType) -> Self {
        self.with(&[number_type as u8])
    }

    pub fn with_numbers(self, numbers: &Numbers) -> Self {
        with_numbers!(numbers, values => self.with_type(numbers.number_type()).with(values))
    }

    pub fn with_ids(self, ids: &IdTable) -> Self {
        self.with(&[ids.count() as u64]).with(ids.given_ids.as_deref().unwrap_or_default())
    }
}

/// What is left to read of a message.
pub(super) struct Decoder<'a>(pub &'a [u8]);

impl<'a> Decoder<'a> {
    /// The next list, as it lies.
    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        let (len, rest) = self.0.split_first_chunk().ok_or_else(damaged)?;
        let bytes;
        (bytes, self.0) = rest.split_at_checked(u64::from_le_bytes(*len) as usize).ok_or_else(damaged)?;
        Ok(bytes)
    }

    /// The next list.
    pub fn list<T: Pod>(&mut self) -> Result<Vec<T>> {
        self.bytes().map(bytemuck::pod_collect_to_vec)
    }

    /// The next list, whose length is known.
    pub fn array<T: Pod, const LEN: usize>(&mut self) -> Result<[T; LEN]> {
        self.list()?.try_into().map_err(|_| damaged())
    }

    pub fn number_type(&mut self) -> Result<NumberType> {
        let [index] = self.array::<u8, 1>()?;
        NumberType::ALL.get(usize::from(index)).copied().ok_or_else(damaged)
    }

    pub fn numbers(&mut self) -> Result<Numbers<'static>> {
        with_type!(self.number_type()?, T => self.list::<T>().map(Into::into))
    }

    pub fn ids(&mut self) -> Result<IdTable> {
        let ([count], ids) = (self.array::<u64, 1>()?, self.list()?);
        Ok(if ids.is_empty() { IdTable::counted(count as usize) } else { IdTable::of_ids(ids) })
    }
}

fn damaged() -> Error {
    Error::input("a worker sent what cannot be read")
        .cure("install the same version of Skerries on all of them")
}
