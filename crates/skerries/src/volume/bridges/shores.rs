//! The cells of each island that touch something else, in tiles of 4 x 4 x 4 bits.

use std::ops::Range;

use super::tree::{Bounds, Position};
use crate::Result;
use crate::engine::{memory, parallel};
use crate::grid::mask;
use crate::volume::{Extent, Islands};

const TILE: usize = 4;

/// One island's shore in one tile.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    /// Its number.
    pub island: u32,
    pub bounds: Bounds,
    /// In raster order.
    bits: u64,
}

impl Piece {
    fn new(island: u32, corner: [usize; 3], bits: u64) -> Self {
        let tile = Self { island, bounds: Bounds::of(corner.map(|at| at as u32)), bits };
        Self { bounds: tile.cells().map(Bounds::of).reduce(Bounds::with).expect("it has a cell"), ..tile }
    }

    #[inline(always)]
    pub fn cells(&self) -> impl Iterator<Item = Position> + use<> {
        let corner = self.bounds.least.map(|at| at - at % TILE as u32);
        mask::ones(self.bits)
            .map(move |bit| [0, 1, 2].map(|axis| corner[axis] + (bit >> (4 - 2 * axis) & 3) as u32))
    }
}

/// With `diagonals`, to touch at a corner is enough.
pub(super) fn pieces(islands: &Islands, diagonals: bool) -> Result<Vec<Piece>> {
    let extent @ Extent { planes, rows, .. } = islands.volume().extent();
    let height = parallel::band_rows(extent.plane(), 1).next_multiple_of(TILE).max(4 * TILE);
    let blocks = parallel::ranges(planes, TILE)
        .flat_map(|planes| parallel::ranges(rows, height).map(move |rows| [planes.clone(), rows]));
    let found = parallel::map_with("finding the shores", blocks, Vec::new, |ids, [planes, rows]| {
        Block::paint(islands, [&planes, &rows], ids).pieces(islands, [planes, rows], diagonals)
    })?;
    memory::concat(found)
}

/// Any cell beside a seam may be the nearest to something across it.
fn mark_seams([planes, rows, cols]: [Option<usize>; 3], plane: usize, row: usize, is_shore: &mut [bool]) {
    let is_at_seam =
        |at: usize, period: Option<usize>| period.is_some_and(|period| at == 0 || at + 1 == period);
    if is_at_seam(plane, planes) || is_at_seam(row, rows) {
        is_shore.fill(true);
    } else if let Some(cols) = cols {
        (is_shore[0], is_shore[cols - 1]) = (true, true);
    }
}

/// The ids in some rows of some planes.
struct Block<'a> {
    ids: &'a [u32],
    spans: [Range<usize>; 2],
    cols: usize,
}

impl<'a> Block<'a> {
    /// With one more plane and row on each side, where there is one.
    fn paint(islands: &Islands, [planes, rows]: [&Range<usize>; 2], ids: &'a mut Vec<u32>) -> Self {
        let extent = islands.volume().extent();
        let widened = |span: &Range<usize>, len: usize| span.start.saturating_sub(1)..len.min(span.end + 1);
        let (planes, rows) = (widened(planes, extent.planes), widened(rows, extent.rows));
        ids.resize(planes.len() * rows.len() * extent.cols, 0);
        for (plane, ids) in planes.clone().zip(ids.chunks_mut((rows.len() * extent.cols).max(1))) {
            islands.sections(plane).paint(rows.clone(), ids);
        }
        Self { ids, spans: [planes, rows], cols: extent.cols }
    }

    fn row(&self, plane: usize, row: usize) -> Option<&[u32]> {
        let [planes, rows] = &self.spans;
        let line = || (plane - planes.start) * rows.len() + row - rows.start;
        (planes.contains(&plane) && rows.contains(&row)).then(|| &self.ids[line() * self.cols..][..self.cols])
    }

    /// Marks the cells of a row that have a neighbour of another id.
    #[inline(always)]
    fn mark(&self, plane: usize, row: usize, diagonals: bool, differs: &mut [bool]) {
        let own = self.row(plane, row).unwrap_or_default();
        differs.fill(false);
        for [down, across] in (0..9).map(|index| [index / 3 - 1, index % 3 - 1]) {
            let axes = isize::abs(down) + isize::abs(across);
            let other = self.row(plane.wrapping_add_signed(down), row.wrapping_add_signed(across));
            let Some(other) = other.filter(|other| !other.is_empty() && (diagonals || axes < 2)) else {
                continue;
            };
            for [from, to] in
                [[0, 0], [0, 1], [1, 0]].into_iter().take(if diagonals || axes == 0 { 3 } else { 1 })
            {
                let pairs = own[from..].iter().zip(&other[to..]);
                differs[from..]
                    .iter_mut()
                    .zip(pairs)
                    .for_each(|(differs, (own, other))| *differs |= own != other);
            }
        }
    }

    fn pieces(
        &self,
        islands: &Islands,
        [planes, rows]: [Range<usize>; 2],
        diagonals: bool,
    ) -> Result<Vec<Piece>> {
        let (mut pieces, mut differs) = (Vec::new(), vec![false; self.cols]);
        let mut tiles: Vec<Vec<(u32, u64)>> = vec![Vec::new(); self.cols.div_ceil(TILE)];
        for top in rows.clone().step_by(TILE) {
            for (plane, row) in
                planes.clone().flat_map(|plane| (top..rows.end).take(TILE).map(move |row| (plane, row)))
            {
                let (land, ids) = (
                    islands.volume().planes()[plane].land().row(row),
                    self.row(plane, row).unwrap_or_default(),
                );
                if mask::any(land) {
                    vectorized!(_ => self.mark(plane, row, diagonals, &mut differs));
                    mark_seams(islands.volume().periods(), plane, row, &mut differs);
                }
                for col in mask::columns(land).filter(|&col| differs[col]) {
                    let (tile, bit) = (
                        &mut tiles[col / TILE],
                        1 << ((plane % TILE * TILE + row % TILE) * TILE + col % TILE),
                    );
                    match tile.iter_mut().find(|piece| piece.0 == ids[col]) {
                        Some(piece) => piece.1 |= bit,
                        None => tile.push((ids[col], bit)),
                    }
                }
            }
            for (left, tile) in (0..).step_by(TILE).zip(&mut tiles) {
                let piece =
                    |(id, bits)| Piece::new(islands.index_of(id) as u32 + 1, [planes.start, top, left], bits);
                tile.drain(..).map(piece).try_for_each(|piece| memory::push(&mut pieces, piece))?;
            }
        }
        Ok(pieces)
    }
}
