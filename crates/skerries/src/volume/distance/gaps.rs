//! For each cell, how many planes away the nearest land straight across is.

use std::ops::Range;

use fearless_simd::Simd;

use crate::distance::sweep::{self, Beyond, Edges, NONE_AFTER, NONE_BEFORE, first_among};
use crate::engine::{memory, parallel};
use crate::grid::{Mask, mask};
use crate::volume::{Extent, Volume, slab_planes};
use crate::{Cell, Result, Shape};

/// Planes are searched in groups of this many. What lies beyond a group is kept for each, at 8 bytes a cell
/// of one plane.
const GROUP: usize = 32;

pub(super) struct Gaps {
    /// A row for each plane, with its columns end to end.
    land: Mask,
    /// Absent if there is only one group, and nothing beyond it.
    edges: Option<Edges>,
    /// For each column, whether any plane has land in it.
    pub has_land: Vec<bool>,
}

impl Gaps {
    fn shape(extent: Extent) -> Shape {
        Shape::new(extent.planes, extent.plane().cells())
    }

    pub fn bytes(extent: Extent) -> u64 {
        let shape = Self::shape(extent);
        Mask::bytes(shape) + if extent.planes > GROUP { Edges::bytes(shape, GROUP) } else { 0 }
    }

    pub fn of(volume: &Volume, beyond: Option<&Beyond>) -> Result<Self> {
        let (Extent { planes, rows, .. }, (land, mut has_land)) = (volume.extent(), by_columns(volume)?);
        for (lines, none) in
            beyond.iter().flat_map(|beyond| beyond.lines.iter().zip([NONE_BEFORE, NONE_AFTER]))
        {
            let columns = has_land.iter_mut().zip(lines.chunks(rows));
            columns.for_each(|(has_land, lines)| *has_land |= lines.iter().any(|&line| line != none));
        }
        let round = volume.periods()[0];
        let edges = (planes > GROUP || beyond.is_some() || round.is_some())
            .then(|| Edges::new(&land, GROUP, round, beyond));
        Ok(Self { edges: edges.transpose()?, land, has_land })
    }

    /// The gaps of some `cells` of a `plane`, by their [`position`]. They are written in `room`.
    #[inline(always)]
    pub fn find<'a, S: Simd>(
        &self,
        simd: S,
        plane: usize,
        cells: Range<usize>,
        room: &'a mut Vec<i32>,
    ) -> &'a [i32] {
        let words = cells.start / 64..cells.end.div_ceil(64);
        let (first, last) = (plane / GROUP * GROUP, (plane | (GROUP - 1)).min(self.land.shape().rows - 1));
        let both_ways = |gap: usize| {
            [plane.saturating_sub(gap).max(first), (plane + gap).min(last)]
                .map(|plane| &self.land.row(plane)[words.clone()])
        };
        room.resize(64 * words.len(), 0);
        first_among(simd, (plane - first).max(last - plane) + 1, both_ways, [0, 1, NONE_AFTER], room);
        let gaps = &mut room[cells.start % 64..][..cells.len()];
        if let Some((before, after)) = self.edges.as_ref().map(|edges| edges.of_band(plane / GROUP)) {
            for (gap, (before, after)) in gaps.iter_mut().zip(before[cells.clone()].iter().zip(&after[cells]))
            {
                *gap = (*gap).min(plane as i32 - before).min(after - plane as i32);
            }
        }
        gaps
    }
}

/// Where a `cell` is among those of its plane, counted down each column in turn.
#[inline(always)]
pub(crate) fn position(extent: Extent, cell: Cell) -> usize {
    cell.col * extent.rows + cell.row
}

/// For each [`position`], the first plane with land and the last.
pub(crate) fn outermost_land(volume: &Volume) -> Result<[Vec<i32>; 2]> {
    Ok(sweep::outermost_land(&by_columns(volume)?.0))
}

/// The land, with a row for each plane and a column for each [`position`], and which columns of the volume have any.
fn by_columns(volume: &Volume) -> Result<(Mask, Vec<bool>)> {
    let (extent @ Extent { rows, cols, .. }, slab) = (volume.extent(), slab_planes(volume.extent()));
    let stride = (rows * cols).div_ceil(64);
    let mut words = memory::zeroed(extent.planes * stride)?;
    let slabs = volume.planes().chunks(slab).zip(words.chunks_mut(slab * stride));
    let found = parallel::map("finding land", slabs, |(planes, words)| {
        let mut has_land = vec![false; cols];
        for (plane, words) in planes.iter().zip(words.chunks_mut(stride)) {
            let columns = plane.land().transposed()?;
            for col in (0..cols).filter(|&col| mask::any(columns.row(col))) {
                mask::paste(columns.row(col), 0..rows, words, col * rows);
                has_land[col] = true;
            }
        }
        Ok(has_land)
    })?;
    let has_land = (0..cols).map(|col| found.iter().any(|has_land| has_land[col])).collect();
    Ok((Mask::from_words(Gaps::shape(extent), words).expect("each plane has its words"), has_land))
}
