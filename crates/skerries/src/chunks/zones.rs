//! New land takes the value of the nearest island, which may lie in any band.

use super::codec::{Decoder, Encoder};
use super::merge;
use crate::Result;
use crate::clean::Zones;
use crate::engine::memory;
use crate::grid::Numbers;

/// The message of the `values` of all islands, whose id table is the first of some `messages`.
pub fn pack(messages: &[&[u8]], values: &Numbers) -> Result<Vec<u8>> {
    Ok(Encoder::default().with_ids(&merge::id_table(messages)?).with_numbers(values).0)
}

/// The zones of a band of so many `cells`, from that message and the ids that `nearest` writes.
pub fn unpack(message: &[u8], cells: usize, nearest: impl FnOnce(&mut [u32]) -> Result<()>) -> Result<Zones> {
    let (mut decoder, mut ids) = (Decoder(message), memory::zeroed(cells)?);
    nearest(&mut ids)?;
    Ok(Zones { nearest: ids, ids: decoder.ids()?, values: decoder.numbers()? })
}
