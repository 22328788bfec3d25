//! What is known of the islands as a whole: each band sends its share, and one task merges them.
//!
//! The first of the `messages` to a merge is always the id table, and the shares follow from the top.

use super::codec::{Decoder, Encoder};
use super::labelling::Named;
use crate::bridges::Coast;
use crate::bridges::shores::{self, Piece, Shores, TILE, class_keys, number_classes};
use crate::engine::memory;
use crate::grid::Element;
use crate::islands::{Accumulator, CellAccumulator, IdTable, RegionStats, SphereAccumulator};
use crate::{Geometry, Result, Shape, with_type};

/// The ids of the whole map's islands.
pub fn id_table(messages: &[&[u8]]) -> Result<IdTable> {
    Decoder(messages[0]).ids()
}

/// The band's share of the sums for each island.
pub fn stats_share(named: &Named) -> Result<Vec<u8>> {
    let stats = named.components.region_stats(named.band.origin.row, &named.covers)?;
    let message = Encoder::default().with(&named.numbers).with(&stats.in_cells).with(&stats.on_sphere);
    Ok(message.with_numbers(&stats.values).0)
}

/// The measures of the whole map, from each band's [`stats_share`].
pub fn region_stats(messages: &[&[u8]], geometry: Geometry, shape: Shape) -> Result<RegionStats> {
    fn add<A: Accumulator>(all: &mut [A::Sums], numbers: &[u32], share: Vec<A::Sums>) {
        numbers.iter().zip(share).for_each(|(&number, sums)| A::add(&mut all[number as usize - 1], &sums));
    }
    let (ids, mut shares) = (id_table(messages)?, Vec::new());
    let mut in_cells = memory::zeroed(ids.count())?;
    let mut on_sphere = memory::zeroed(geometry.sphere().map_or(0, |_| ids.count()))?;
    for mut share in messages[1..].iter().map(|bytes| Decoder(bytes)) {
        let numbers = share.list()?;
        add::<CellAccumulator>(&mut in_cells, &numbers, share.list()?);
        add::<SphereAccumulator>(&mut on_sphere, &numbers, share.list()?);
        shares.push((numbers, share.numbers()?));
    }
    let values = with_type!(shares[0].1.number_type(), T => {
        let mut all = vec![T::default(); ids.count()];
        // Backwards, so that the value of an island's first component is the one that stays.
        for (numbers, values) in shares.iter().rev() {
            let own = numbers.iter().zip(T::unwrap(values).unwrap_or_default());
            own.rev().for_each(|(&number, &value)| all[number as usize - 1] = value);
        }
        all.into()
    });
    Ok(RegionStats { ids, geometry, shape, in_cells, on_sphere, values })
}

/// The band's share of every shore.
pub fn coast_share(Named { band, components, numbers, .. }: &Named) -> Result<Vec<u8>> {
    // The band's tiles need not line up with the map's, so a piece may fall into two.
    let (tile_rows, shift) = ((band.origin.row / TILE) as u32, band.origin.row % TILE * TILE);
    let moved = shores::pieces(components, 0..band.map.shape().rows, true)?.into_iter().flat_map(|piece| {
        let (cells, island) = (u128::from(piece.cells) << shift, numbers[piece.island as usize - 1]);
        [0, 1].map(|half| {
            let cells = (cells >> (64 * half)) as u64;
            [cells as u32, (cells >> 32) as u32, piece.tile_row + tile_rows + half, piece.tile_col, island]
        })
    });
    let pieces: Vec<_> = moved.filter(|[low, high, ..]| low | high != 0).collect();
    let keys = class_keys(components).unwrap_or_default();
    let classes: Vec<_> = numbers.iter().zip(keys).map(|(&number, key)| [number.into(), key]).collect();
    Ok(Encoder::default().with(&pieces).with(&classes).0)
}

/// The shores of the whole map, from each band's [`coast_share`].
pub fn coast(messages: &[&[u8]], geometry: Geometry, shape: Shape) -> Result<Coast> {
    let ids = id_table(messages)?;
    let (mut pieces, mut keys) = (Vec::new(), vec![0; ids.count()]);
    for mut share in messages[1..].iter().map(|bytes| Decoder(bytes)) {
        for [low, high, tile_row, tile_col, island] in share.list::<[u32; 5]>()? {
            pieces.push(Piece { cells: u64::from(high) << 32 | u64::from(low), tile_row, tile_col, island });
        }
        for [number, key] in share.list::<[u64; 2]>()? {
            keys[number as usize - 1] = key;
        }
    }
    Ok(Coast { shores: Shores { pieces, classes: Some(number_classes(keys)) }, ids, geometry, shape })
}
