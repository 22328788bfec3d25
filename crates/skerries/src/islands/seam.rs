//! A *seam* is where a grid that wraps meets itself. Islands are found and measured as if it did not, and are
//! then mended from the ids on the two *faces* that meet there.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::stack::{Position, Stack};
use crate::engine::{memory, parallel};
use crate::grid::wrap::step;
use crate::union_find::UnionFind;
use crate::{Cell, Joining, Result};

/// For each axis, the other two.
const ALONG: [[usize; 2]; 3] = [[1, 2], [0, 2], [0, 1]];

/// How a seam changes the sums of one island along one axis.
pub(crate) struct Mending {
    pub index: usize,
    pub axis: usize,
    /// Its cells that meet a cell of its own across the seam.
    pub covered: u64,
    /// What the sum of its positions gains, once those before its [cut](Stack::cuts) lie beyond the seam.
    pub moment: u64,
}

/// A mended centroid, back on an axis of `len`.
pub(crate) fn on_the_grid(centroid: f64, len: usize) -> f64 {
    if centroid < len as f64 - 0.5 { centroid } else { centroid - len as f64 }
}

impl Stack<'_> {
    fn seams(self) -> impl Iterator<Item = usize> {
        (0..3).filter(move |&axis| self.wrap.axes()[axis] && self.shape().cells() > 0)
    }

    pub fn has_seam(self) -> bool {
        self.seams().next().is_some()
    }

    /// The ids at the first position along `axis`, and at the last.
    pub fn faces(self, axis: usize) -> Result<[Vec<u32>; 2]> {
        let (lens @ [_, rows, cols], [down, across]) = (self.lens(), ALONG[axis]);
        let face = |at: usize| {
            let mut ids = memory::zeroed(lens[down] * lens[across])?;
            if axis == 0 {
                self.planes[at].paint(0..rows, &mut ids);
                return Ok(ids);
            }
            for (plane, ids) in self.planes.iter().zip(ids.chunks_mut(lens[across])) {
                match axis {
                    1 => plane.paint(at..at + 1, ids),
                    _ => (0..rows).for_each(|row| ids[row] = plane.id_at_end(row, at + 1 == cols)),
                }
            }
            Result::Ok(ids)
        };
        Ok([face(0)?, face(lens[axis] - 1)?])
    }

    /// For each island's index, its index once those that touch across a seam are one; and how many are left.
    /// Cells touch if they are offset along at most so many `axes`.
    pub fn joined(self, axes: usize) -> Result<(Vec<u32>, usize)> {
        memory::afford("finding the islands", 0, memory::bytes_of::<u32>(self.ids.count()))?;
        let mut sets = UnionFind::new(self.ids.count());
        for pairs in parallel::map("labelling", self.seams(), |axis| self.contacts(axis, axes))? {
            pairs.into_iter().for_each(|[one, other]| _ = sets.join(one - 1, other - 1));
        }
        Ok(sets.into_ranks())
    }

    /// The ids of the islands that join across the seam of one `axis`.
    fn contacts(self, axis: usize, axes: usize) -> Result<Vec<[u32; 2]>> {
        let ([first, last], lens, [down, across]) = (self.faces(axis)?, self.lens(), ALONG[axis]);
        let moved = |at, offset, along: usize| step(at, offset, lens[along], self.wrap.axes()[along]);
        let class = |at: usize, line: usize, position: usize| {
            let mut cell: Position = [at; 3];
            (cell[down], cell[across]) = (line, position);
            let map = self.planes[cell[0]].map();
            (map.joining() == Joining::ByClass).then(|| map.value_at(Cell::new(cell[1], cell[2])).key())
        };
        let offsets = (0..9).map(|index| [index / 3 - 1, index % 3 - 1]);
        let (mut pairs, mut latest) = (Vec::new(), [0; 2]);
        for offset in
            offsets.filter(|offset: &[isize; 2]| offset.iter().filter(|&&part| part != 0).count() < axes)
        {
            for (line, ids) in first.chunks(lens[across]).enumerate() {
                let Some(other_line) = moved(line, offset[0], down) else { continue };
                for (position, &id) in ids.iter().enumerate().filter(|(_, id)| **id != 0) {
                    let Some(other) = moved(position, offset[1], across) else { continue };
                    let pair = [id, last[other_line * lens[across] + other]];
                    let is_news =
                        pair[1] != 0 && pair[1] != id && std::mem::replace(&mut latest, pair) != pair;
                    if is_news && class(0, line, position) == class(lens[axis] - 1, other_line, other) {
                        memory::push(&mut pairs, pair)?;
                    }
                }
            }
        }
        Ok(pairs)
    }

    /// For each island and axis, its *cut*: the position before which its cells belong beyond the seam. That is
    /// in the widest gap of an island that is on both faces, and otherwise 0.
    pub fn cuts(self) -> Result<Vec<[u32; 3]>> {
        let (lens, mut cuts) = (self.lens(), memory::zeroed::<[u32; 3]>(self.ids.count())?);
        // Each such island has a bit for each position. Until its cut is known, that names them, from 1.
        let mut occupied: [Vec<AtomicU64>; 3] = Default::default();
        let strides = lens.map(|len| len.div_ceil(64));
        for axis in self.seams() {
            let (mut faces, mut count) = (vec![0u8; cuts.len()], 0);
            for (face, ids) in [1, 2].into_iter().zip(self.faces(axis)?) {
                ids.into_iter().filter(|&id| id != 0).for_each(|id| faces[self.index_of(id)] |= face);
            }
            for (cuts, _) in cuts.iter_mut().zip(faces).filter(|&(_, faces)| faces == 3) {
                count += 1;
                cuts[axis] = count;
            }
            occupied[axis] = memory::zeroed(count as usize * strides[axis])?;
        }
        let bits =
            |axis: usize, name: u32| &occupied[axis][(name as usize - 1) * strides[axis]..][..strides[axis]];
        if occupied.iter().any(|bits| !bits.is_empty()) {
            self.all_runs(|index, first, len| {
                for axis in (0..3).filter(|&axis| cuts[index][axis] != 0) {
                    occupy(bits(axis, cuts[index][axis]), first[axis], if axis == 2 { len } else { 1 });
                }
            })?;
        }
        for (axis, cut) in
            cuts.iter_mut().flat_map(|cuts| cuts.iter_mut().enumerate()).filter(|(_, cut)| **cut != 0)
        {
            *cut = end_of_widest_gap(bits(axis, *cut));
        }
        Ok(cuts)
    }

    /// Calls `mend` for each island and each axis that has a seam.
    pub fn each_mending(self, mut mend: impl FnMut(Mending)) -> Result<()> {
        let (cuts, lens) = (self.cuts()?, self.lens());
        let moved = memory::zeroed::<[AtomicU64; 3]>(cuts.len())?;
        if cuts.iter().any(|&cuts| cuts != [0; 3]) {
            self.all_runs(|index, first, len| {
                for axis in (0..3).filter(|&axis| first[axis] < cuts[index][axis] as usize) {
                    moved[index][axis].fetch_add(len as u64, Relaxed);
                }
            })?;
        }
        for axis in self.seams() {
            let ([first, last], mut covered) = (self.faces(axis)?, memory::zeroed::<u64>(cuts.len())?);
            let shared = first.into_iter().zip(last).filter(|&(one, other)| one == other && one != 0);
            shared.for_each(|(id, _)| covered[self.index_of(id)] += 1);
            for (index, covered) in covered.into_iter().enumerate() {
                mend(Mending {
                    index,
                    axis,
                    covered,
                    moment: moved[index][axis].load(Relaxed) * lens[axis] as u64,
                });
            }
        }
        Ok(())
    }
}

/// Sets so many bits from the `first`.
fn occupy(words: &[AtomicU64], first: usize, count: usize) {
    let last = first + count - 1;
    for (index, word) in words.iter().enumerate().take(last / 64 + 1).skip(first / 64) {
        let bits =
            u64::MAX << first.saturating_sub(index * 64) & u64::MAX >> (index * 64 + 63).saturating_sub(last);
        // Threads share the words of a large island, which are soon full.
        if word.load(Relaxed) & bits != bits {
            word.fetch_or(bits, Relaxed);
        }
    }
}

/// The set bit that follows the most clear ones, or 0 if all that are set lie together.
fn end_of_widest_gap(words: &[AtomicU64]) -> u32 {
    let words = Vec::from_iter(words.iter().map(|word| word.load(Relaxed)));
    let (mut next, mut widest, mut end) = (0, 0, 0);
    for position in crate::grid::mask::columns(&words) {
        if position - next > widest {
            (widest, end) = (position - next, position as u32);
        }
        next = position + 1;
    }
    end
}
