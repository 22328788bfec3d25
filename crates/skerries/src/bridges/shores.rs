//! The cells that can end a bridge, in pieces of one island within a tile of 8 x 8.
//!
//! From a cell whose neighbours are all of its island, some step leads closer to any other island.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::bvh::Forest;
use crate::engine::{memory, parallel};
use crate::grid::mask;
use crate::islands::adjacency::Adjacency;
use crate::{Connectivity, Islands, Joining, Map, Result};

pub(crate) const TILE: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    /// A byte for each row of the tile.
    pub cells: u64,
    pub tile_row: u32,
    pub tile_col: u32,
    pub island: u32,
}

/// For each island's number, a number for its class, where bridges must keep to one.
pub(crate) type Classes = Option<Arc<[u32]>>;

/// Every island's shore.
pub(crate) struct Shores {
    pub pieces: Vec<Piece>,
    pub classes: Classes,
}

impl Shores {
    /// The class of an island, from 0. Bridges keep to one.
    pub fn class(&self, island: u32) -> u32 {
        self.classes.as_ref().map_or(0, |classes| classes[island as usize])
    }

    /// A tree for each class.
    pub(super) fn by_class(&self) -> Result<Forest> {
        Forest::new(&self.pieces, |island| self.class(island))
    }
}

pub(crate) fn classes(islands: &Islands) -> Classes {
    class_keys(islands).map(number_classes)
}

/// As [`classes`], from the [`class_keys`].
pub(crate) fn number_classes(keys: Vec<u64>) -> Arc<[u32]> {
    let mut seen = HashMap::new();
    let class = |key| {
        let next = seen.len() as u32;
        *seen.entry(key).or_insert(next)
    };
    std::iter::once(0).chain(keys.into_iter().map(class)).collect()
}

/// For each island, a number that is equal where their values are, if bridges must keep to one.
pub(crate) fn class_keys(islands: &Islands) -> Option<Vec<u64>> {
    (islands.map().joining() == Joining::ByClass).then(|| islands.class_keys())
}

/// The shores in some `rows`, the first of which must start a tile.
///
/// With `diagonals`, a cell is inland only if all eight neighbours are of its island: that is
/// needed where a step along one axis may leave a distance as it is.
pub(crate) fn pieces(islands: &Islands, rows: Range<usize>, diagonals: bool) -> Result<Vec<Piece>> {
    let shape = islands.map().shape();
    let height = parallel::band_rows(shape, TILE).next_multiple_of(TILE);
    let bands = rows.clone().step_by(height).map(|top| top..rows.end.min(top + height));
    let bands = parallel::map("tracing shores", bands, |rows| {
        let (mut pieces, mut tracer) = (Vec::new(), Tracer::new(islands.map(), diagonals));
        let mut shore = vec![[0; TILE]; islands.map().land().stride()];
        vectorized!(_ => { for top in rows.clone().step_by(TILE) {
            let rows = top..rows.end.min(top + TILE);
            shore.fill([0; TILE]);
            for row in rows.clone() {
                tracer.trace(row, &mut shore);
            }
            cut_into_pieces(islands, rows, &shore, &mut pieces)?;
        } Ok(()) })?;
        Ok(pieces)
    })?;
    let count: usize = bands.iter().map(Vec::len).sum();
    let bytes = count as u64 * super::bvh::BYTES_A_PIECE;
    memory::foresee("shores", || bytes);
    let pieces = memory::concat(bands)?;
    let own = memory::bytes_of::<Piece>(count);
    memory::afford("indexing the shores", islands.bytes() + own, bytes - own).map(|()| pieces)
}

/// Finds the shore of consecutive rows.
struct Tracer<'a> {
    map: &'a Map,
    diagonals: bool,
    adjacency: Adjacency<'a>,
    /// The cells that have their own island above them, for this row and the next.
    covered: [Vec<u64>; 2],
    started: bool,
}

impl<'a> Tracer<'a> {
    fn new(map: &'a Map, diagonals: bool) -> Self {
        let covered = [(); 2].map(|()| vec![0; map.land().stride()]);
        Self { map, diagonals, adjacency: Adjacency::new(map, Connectivity::Four), covered, started: false }
    }

    #[inline(always)]
    fn trace(&mut self, row: usize, shore: &mut [[u64; TILE]]) {
        if !std::mem::replace(&mut self.started, true) {
            self.cover(row);
        }
        self.covered.swap(0, 1);
        self.cover(row + 1);
        let map = self.map;
        let within_run = |row: usize, word: usize| !(map.runs(row).starts(word) | map.runs(row).ends(word));
        for (word, &land) in map.land().row(row).iter().enumerate().filter(|(_, land)| **land != 0) {
            let mut inland = self.covered[0][word] & self.covered[1][word] & within_run(row, word);
            if self.diagonals && inland != 0 {
                inland &= within_run(row - 1, word) & within_run(row + 1, word);
            }
            shore[word][row % TILE] = land & !inland;
        }
    }

    #[inline(always)]
    fn cover(&mut self, row: usize) {
        if row == 0 || row == self.map.shape().rows {
            return self.covered[1].fill(0);
        }
        self.adjacency.read(row);
        self.covered[1].copy_from_slice(self.adjacency.straight());
    }
}

#[inline(always)]
fn cut_into_pieces(
    islands: &Islands,
    rows: Range<usize>,
    shore: &[[u64; TILE]],
    pieces: &mut Vec<Piece>,
) -> Result<()> {
    let mut started = [0; TILE];
    let labels: Vec<_> = rows.clone().map(|row| islands.row_labels(row)).collect();
    // The first cell of a run is always shore, so no merged run starts in a word that is skipped.
    for (word, shore) in shore.iter().enumerate().filter(|(_, shore)| **shore != [0; TILE]) {
        memory::reserve(pieces, 64 * TILE)?;
        for tile in 0..64 / TILE {
            let first = pieces.len();
            let cells = u64::from_le_bytes(shore.map(|row| (row >> (tile * TILE)) as u8));
            for bit in mask::ones(cells) {
                let (row, col) = (bit / TILE, tile * TILE + bit % TILE);
                let island = labels[row].number(started[row], word, col);
                match pieces[first..].iter_mut().rfind(|piece| piece.island == island) {
                    Some(piece) => piece.cells |= 1 << bit,
                    None => {
                        let (tile_row, tile_col) =
                            ((rows.start / TILE) as u32, (word * 64 / TILE + tile) as u32);
                        pieces.push(Piece { cells: 1 << bit, tile_row, tile_col, island });
                    }
                }
            }
        }
        for (started, labels) in started.iter_mut().zip(&labels) {
            *started += labels.starts[word].count_ones() as usize;
        }
    }
    Ok(())
}
