//! The basins of the distance inside, and the saddles between them.

use std::cmp::Reverse;

use super::STEP;
use crate::engine::{each, memory, parallel};
use crate::grid::TOLERANCE;
use crate::grid::wrap::step;
use crate::islands::stack::Stack;
use crate::union_find::UnionFind;
use crate::{Error, Joining, Result};

/// In place of a climb.
const PEAK: u8 = u8::MAX;

/// The depth of each cell, by its place in raster order. Only land has one above 0.
pub(super) struct Relief<'a> {
    islands: Stack<'a>,
    lens: [usize; 3],
    depths: Vec<f64>,
    /// Empty unless islands can touch.
    ids: Vec<u32>,
    /// The offset of each neighbour, in raster order, along each axis and as a whole.
    offsets: Vec<([isize; 3], isize)>,
}

/// The depth at which two basins meet, as its bits, and their ranks.
type Saddle = (Reverse<u64>, [u32; 2]);

impl<'a> Relief<'a> {
    pub fn new(islands: Stack<'a>, axes: usize, depths: Vec<f64>) -> Result<Self> {
        let lens @ [planes, rows, cols] = islands.lens();
        let can_touch = islands.planes.iter().any(|plane| plane.map().joining() != Joining::Land);
        let mut ids = memory::zeroed(if can_touch { depths.len() } else { 0 })?;
        let painted = islands.planes.iter().zip(ids.chunks_mut((rows * cols).max(1)));
        parallel::map(STEP, painted, |(plane, ids)| plane.labels_into(ids))?;
        let is_neighbour = |offset: &[isize; 3]| {
            (1..=axes).contains(&offset.iter().filter(|&&part| part != 0).count())
                && (planes > 1 || offset[0] == 0)
        };
        let offsets = (0..27).map(|cell| [cell / 9 - 1, cell / 3 % 3 - 1, cell % 3 - 1]).filter(is_neighbour);
        let offsets =
            offsets.map(|by| (by, (by[0] * rows as isize + by[1]) * cols as isize + by[2])).collect();
        Ok(Self { islands, lens, depths, ids, offsets })
    }

    fn position(&self, cell: usize) -> [usize; 3] {
        let [_, rows, cols] = self.lens;
        [cell / cols / rows, cell / cols % rows, cell % cols]
    }

    /// The cell that is `by` an offset from a `position`, if there is one.
    fn moved(&self, position: [usize; 3], by: [isize; 3]) -> Option<usize> {
        let along =
            |axis: usize| step(position[axis], by[axis], self.lens[axis], self.islands.wrap.axes()[axis]);
        Some((along(0)? * self.lens[1] + along(1)?) * self.lens[2] + along(2)?)
    }

    /// Shows `visit` the neighbours of a land `cell`, from the offset at `first` on, that are of no other island.
    #[inline(always)]
    fn each_neighbour(
        &self,
        cell: usize,
        position: [usize; 3],
        first: usize,
        mut visit: impl FnMut(usize, usize),
    ) {
        let is_inner = |axis: usize| position[axis] > 0 && position[axis] + 1 < self.lens[axis];
        let is_plain =
            (self.lens[0] == 1 || is_inner(0)) && is_inner(1) && is_inner(2) && self.ids.is_empty();
        for (direction, &(by, offset)) in (first..).zip(&self.offsets[first..]) {
            if is_plain {
                visit(direction, cell.wrapping_add_signed(offset));
            } else if let Some(other) =
                self.moved(position, by).filter(|&other| self.ids.get(other) == self.ids.get(cell))
            {
                visit(direction, other);
            }
        }
    }

    /// The land of some stacked `rows`, each cell with its position.
    fn land(&self, rows: std::ops::Range<usize>) -> impl Iterator<Item = (usize, [usize; 3])> {
        rows.flat_map(move |stacked| {
            let (plane, row) = (stacked / self.lens[1], stacked % self.lens[1]);
            let cols = crate::grid::mask::columns(self.islands.planes[plane].map().land().row(row));
            cols.map(move |col| (stacked * self.lens[2] + col, [plane, row, col]))
        })
    }

    fn bands(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        parallel::ranges(self.islands.shape().rows, parallel::band_rows(self.islands.shape(), 1).div_ceil(4))
    }

    /// It sorts as the depth does, with nodata as 0. Of equal depths, the first cell is the higher.
    #[inline(always)]
    fn height(&self, cell: usize) -> u128 {
        u128::from(self.depths[cell].max(0.0).to_bits()) << 64 | !(cell as u64) as u128
    }

    /// For each cell of land, the direction of its highest neighbour if that is higher; and the peaks, highest first.
    fn climbs(&self) -> Result<(Vec<u8>, Vec<usize>)> {
        let mut climbs = memory::zeroed(self.depths.len())?;
        let shares = parallel::split(&mut climbs, self.bands().map(|rows| rows.len() * self.lens[2]));
        let peaks = parallel::map(STEP, self.bands().zip(shares), |(rows, climbs)| {
            let (first, mut peaks) = (rows.start * self.lens[2], Vec::new());
            for (cell, position) in self.land(rows) {
                let mut best = (self.height(cell), PEAK);
                self.each_neighbour(cell, position, 0, |direction, other| {
                    let own = (self.height(other), direction as u8);
                    best = std::hint::select_unpredictable(own.0 > best.0, own, best);
                });
                climbs[cell - first] = best.1;
                if best.1 == PEAK {
                    memory::push(&mut peaks, cell)?;
                }
            }
            Ok(peaks)
        })?;
        let mut peaks = memory::concat(peaks)?;
        parallel::sort_by_key(&mut peaks, |&peak| Reverse(self.height(peak)));
        Ok((climbs, peaks))
    }

    /// For each cell of land, 1 more than the rank of its peak; and the depth of each peak.
    fn basins(&self) -> Result<(Vec<u32>, Vec<f64>)> {
        let ((climbs, peaks), mut basins) = (self.climbs()?, memory::zeroed::<u32>(self.depths.len())?);
        if peaks.len() >= u32::MAX as usize {
            return Err(Error::input("the land has too many peaks for 32-bit ids").cure("crop it"));
        }
        (1..).zip(&peaks).for_each(|(basin, &peak)| basins[peak] = basin);
        let mut way = Vec::new();
        each(STEP, self.land(0..self.islands.shape().rows), |(mut cell, _)| {
            while basins[cell] == 0 {
                way.push(cell);
                let (by, offset) = self.offsets[usize::from(climbs[cell])];
                let wraps = self.islands.wrap != crate::Wrap::NONE;
                cell = wraps
                    .then(|| self.moved(self.position(cell), by))
                    .flatten()
                    .unwrap_or(cell.wrapping_add_signed(offset));
            }
            let basin = basins[cell];
            way.drain(..).for_each(|cell| basins[cell] = basin);
        })?;
        Ok((basins, memory::collect(peaks.iter().map(|&peak| self.depths[peak]))?))
    }

    /// Where basins meet, the highest first. A pair may come again, lower down.
    fn saddles(&self, basins: &[u32]) -> Result<Vec<Saddle>> {
        let bands = parallel::map(STEP, self.bands(), |rows| {
            // Most pairs have been met a moment ago. This has their places, by a hash.
            let (mut found, mut recent) = (Vec::<Saddle>::new(), vec![usize::MAX; 1 << 14]);
            for (cell, position) in self.land(rows) {
                memory::reserve(&mut found, self.offsets.len())?;
                let own = basins[cell];
                self.each_neighbour(cell, position, self.offsets.len() / 2, |_, other| {
                    if (basins[other] == own) | (basins[other] == 0) {
                        return;
                    }
                    let pair = [own.min(basins[other]) - 1, own.max(basins[other]) - 1];
                    let depth = Reverse(self.depths[cell].min(self.depths[other]).to_bits());
                    let place = &mut recent
                        [((pair[0].rotate_left(16) ^ pair[1]).wrapping_mul(0x9e37_79b9) >> 18) as usize];
                    match found.get_mut(*place).filter(|saddle| saddle.1 == pair) {
                        Some(saddle) => saddle.0 = saddle.0.min(depth),
                        None => {
                            *place = found.len();
                            found.push((depth, pair));
                        }
                    }
                });
            }
            Ok(found)
        })?;
        let mut saddles = memory::concat(bands)?;
        parallel::sort_by_key(&mut saddles, |&saddle| saddle);
        Ok(saddles)
    }

    /// Each cell's part, from 1 in raster order.
    pub fn parts(self, length: f64) -> Result<Vec<u32>> {
        let (mut basins, peaks) = self.basins()?;
        // The least rank stands for a set, and so its highest peak.
        let mut sets = UnionFind::new(peaks.len());
        each(STEP, self.saddles(&basins)?.into_iter(), |(Reverse(depth), [one, other])| {
            let lower = sets.root(one).max(sets.root(other));
            let stands_out = peaks[lower as usize] - f64::from_bits(depth) >= length * (1.0 - TOLERANCE);
            if !stands_out {
                sets.join(one, other);
            }
        })?;
        let ((of_basins, count), mut next) = (sets.into_ranks(), 0);
        let mut ids = vec![0; count];
        each(STEP, self.land(0..self.islands.shape().rows), |(cell, _)| {
            let id = &mut ids[of_basins[basins[cell] as usize - 1] as usize];
            if *id == 0 {
                next += 1;
                *id = next;
            }
            basins[cell] = *id;
        })?;
        Ok(basins)
    }
}
