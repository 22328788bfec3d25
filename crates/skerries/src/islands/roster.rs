//! Which islands there are. Inside the crate they always go by *number*, from 1 to their count.

use std::sync::Arc;

use crate::patches::parcel::{Opened, Parcel};
use crate::{Error, Result};

/// How many islands there are, and the ids that users know them by.
#[derive(Clone, Debug)]
pub struct Roster {
    count: usize,
    /// The map's own ids, in order.
    given_ids: Option<Arc<[u32]>>,
}

impl Roster {
    /// Islands whose ids are their numbers.
    pub(crate) fn counted(count: usize) -> Self {
        Self { count, given_ids: None }
    }

    pub(crate) fn of_ids(mut ids: Vec<u32>) -> Self {
        ids.sort_unstable();
        ids.dedup();
        Self { count: ids.len(), given_ids: Some(ids.into()) }
    }

    /// How many islands there are.
    pub fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn has_given_ids(&self) -> bool {
        self.given_ids.is_some()
    }

    /// The id of the island with this number.
    #[inline(always)]
    pub fn id(&self, number: u32) -> u32 {
        self.given_ids.as_ref().map_or(number, |ids| ids[number as usize - 1])
    }

    /// Every id, in order.
    pub fn ids(&self) -> impl Iterator<Item = u32> {
        (0..self.count as u32).map(|index| self.id(index + 1))
    }

    /// The number of the island with this id.
    pub fn number_of(&self, id: u32) -> Result<u32> {
        let number = self
            .given_ids
            .as_ref()
            .map_or(id as usize, |ids| ids.binary_search(&id).map_or(0, |index| index + 1));
        match (&self.given_ids, (1..=self.count).contains(&number)) {
            (_, true) => Ok(number as u32),
            (Some(_), _) => {
                Err(Error::input(format!("there is no island {id}; no cell of land has that value")))
            }
            (None, _) => Err(Error::input(format!(
                "there is no island {id}; the map has {}, counted from 1",
                self.count
            ))),
        }
    }

    pub(crate) fn pack(&self) -> Parcel {
        Parcel::default().with(&[self.count as u64]).with(self.given_ids.as_deref().unwrap_or_default())
    }

    /// The roster that comes next in a parcel.
    pub fn unpack(opened: &mut Opened) -> Result<Self> {
        let ([count], ids) = (opened.array::<u64, 1>()?, opened.list()?);
        Ok(if ids.is_empty() { Self::counted(count as usize) } else { Self::of_ids(ids) })
    }
}
