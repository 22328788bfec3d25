//! From an island's *number*, which runs from 1 to their count, to the id that users see, and back.

use std::sync::Arc;

use crate::{Error, Result};

/// How many islands there are, and the ids that users know them by.
#[derive(Clone, Debug)]
pub struct IdTable {
    count: usize,
    /// The map's own ids, in order.
    pub(crate) given_ids: Option<Arc<[u32]>>,
}

impl IdTable {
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

    /// The id of the island with this number.
    #[inline(always)]
    pub fn id(&self, number: u32) -> u32 {
        self.given_ids.as_ref().map_or(number, |ids| ids[number as usize - 1])
    }

    /// Every id, in order.
    pub fn ids(&self) -> impl Iterator<Item = u32> {
        (0..self.count as u32).map(|index| self.id(index + 1))
    }

    /// The place of this id among them all, from 0.
    #[inline]
    pub fn index_of(&self, id: u32) -> Result<usize> {
        self.number_of(id).map(|number| number as usize - 1)
    }

    /// The number of the island with this id.
    pub fn number_of(&self, id: u32) -> Result<u32> {
        let number = match &self.given_ids {
            Some(ids) => ids.binary_search(&id).map(|index| index as u32 + 1).ok(),
            None => Some(id).filter(|&id| (1..=self.count).contains(&(id as usize))),
        };
        number.ok_or_else(|| {
            Error::input(format!("there is no island {id}")).cure(match self.given_ids {
                Some(_) => "no cell of land has that value".into(),
                None => format!("the map has {}, counted from 1", self.count),
            })
        })
    }
}
