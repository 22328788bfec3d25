//! Random volumes.

use fastrand::Rng;
use skerries::volume::{Extent, Neighbours, Volume, Voxel};
use skerries::{Joining, LandRule, Metric, Wrap};

use crate::engines::pick;

const NONE: Wrap = Wrap::NONE;
const PLANES: Wrap = Wrap::PLANES;
const ROWS: Wrap = Wrap::ROWS;
const COLS: Wrap = Wrap::COLS;
pub const NODATA: u32 = u32::MAX;
pub const METRICS: [Metric; 3] = [Metric::Euclidean, Metric::Manhattan, Metric::Chebyshev];
pub const NEIGHBOURS: [Neighbours; 3] = [Neighbours::Six, Neighbours::Eighteen, Neighbours::TwentySix];

/// A volume with the rules to read it by.
pub struct Case {
    pub extent: Extent,
    /// 0 is water and [`NODATA`] is nodata.
    pub values: Vec<u32>,
    pub joining: Joining,
    pub neighbours: Neighbours,
    /// A cell's depth, height and width.
    pub sides: [f64; 3],
    pub wrap: Wrap,
}

impl Case {
    /// Of up to about `most` cells. Any one side may cross a word, a group of planes or a block of a line.
    pub fn random(rng: &mut Rng, most: usize) -> Self {
        let long = pick(rng, &[1, 2, 7, 17, 33, 63, 64, 65, 70, 130, 200]);
        let second = rng.usize(1..=(most / long).clamp(1, 40));
        let mut sides = [long, second, rng.usize(1..=(most / long / second).clamp(1, 40))];
        sides[0] *= usize::from(rng.u8(..40) > 0);
        rng.shuffle(&mut sides);
        let (extent, kinds) = (Extent::new(sides[0], sides[1], sides[2]), rng.usize(1..=4));
        let mut values = noise(rng, extent, &[7, 16_777_217, 16_777_216, u32::MAX - 1][..kinds]);
        if rng.u8(..4) == 0 {
            values.iter_mut().zip(noise(rng, extent, &[NODATA])).for_each(|(value, hole)| *value |= hole);
        }
        let unequal = pick(rng, &[[40.0, 32.0, 32.0], [2.0, 0.5, 0.25], [0.3, 7.0, 1.0], [1.0, 1.0, 3.0]]);
        Self {
            extent,
            values,
            joining: pick(rng, &[Joining::Land, Joining::Land, Joining::ByClass, Joining::Ids]),
            neighbours: pick(rng, &NEIGHBOURS),
            sides: pick(rng, &[[1.0; 3], [1.0; 3], [0.05; 3], unequal, unequal]),
            wrap: pick(
                rng,
                &[NONE, NONE, NONE, NONE, PLANES, ROWS, COLS, ROWS | COLS, PLANES | COLS, Wrap::ALL],
            ),
        }
    }

    pub fn lens(&self) -> [usize; 3] {
        [self.extent.planes, self.extent.rows, self.extent.cols]
    }

    /// Along each axis, the short way round.
    pub fn offsets(&self, one: Voxel, other: Voxel) -> [usize; 3] {
        let [one, other] = [one, other].map(<[usize; 3]>::from);
        [0, 1, 2].map(|axis| {
            let offset = one[axis].abs_diff(other[axis]);
            if self.wrap.axes()[axis] { offset.min(self.lens()[axis] - offset) } else { offset }
        })
    }

    pub fn moved(&self, voxel: Voxel, axis: usize, by: isize) -> Option<Voxel> {
        let (mut at, len) = (<[usize; 3]>::from(voxel), self.lens()[axis]);
        at[axis] = (at[axis] + if self.wrap.axes()[axis] { len } else { 0 }).checked_add_signed(by)?;
        at[axis] %= if self.wrap.axes()[axis] { len } else { usize::MAX };
        Some(Voxel::from(at)).filter(|&voxel| self.extent.contains(voxel))
    }

    /// The positions of an island's `cells` along an `axis`, with those before its widest gap beyond the seam.
    pub fn unwrapped(&self, cells: &[Voxel], axis: usize) -> Vec<usize> {
        let (along, len) = (cells.iter().map(|&voxel| <[usize; 3]>::from(voxel)[axis]), self.lens()[axis]);
        let taken = Vec::from_iter(std::collections::BTreeSet::from_iter(along.clone()));
        let crosses = self.wrap.axes()[axis] && taken[0] == 0 && taken[taken.len() - 1] + 1 == len;
        let gaps = taken.windows(2).filter(|pair| crosses && pair[1] > pair[0] + 1);
        let cut = gaps.rev().max_by_key(|pair| pair[1] - pair[0]).map_or(0, |pair| pair[1]);
        along.map(|at| if at < cut { at + len } else { at }).collect()
    }

    pub fn volume(&self) -> Volume {
        let rule = LandRule::new().nodata(NODATA).joining(self.joining);
        let [depth, height, width] = self.sides;
        Volume::with_rule(self.extent, &self.values, &rule)
            .unwrap()
            .with_wrap(self.wrap)
            .with_cell_size(width, height, depth)
            .unwrap()
    }

    /// In raster order.
    pub fn voxels(&self) -> impl Iterator<Item = Voxel> + Clone {
        (0..self.extent.cells()).map(|index| self.extent.voxel(index))
    }

    pub fn value(&self, voxel: Voxel) -> u32 {
        self.values[self.extent.index(voxel)]
    }

    pub fn is_land(&self, voxel: Voxel) -> bool {
        !matches!(self.value(voxel), 0 | NODATA)
    }

    pub fn around(&self, voxel: Voxel, neighbours: Neighbours) -> Vec<Voxel> {
        let axes = NEIGHBOURS.iter().position(|&own| own == neighbours).unwrap() + 1;
        let along = |cells: Vec<Voxel>, axis| {
            cells
                .into_iter()
                .flat_map(|voxel| (-1..=1).filter_map(move |by| self.moved(voxel, axis, by)))
                .collect()
        };
        let mut near = (0..3).fold(vec![voxel], along);
        near.retain(|&other| (1..=axes).contains(&self.offsets(voxel, other).iter().sum()));
        near
    }

    pub fn length(&self, metric: Metric, one: Voxel, other: Voxel) -> f64 {
        let offsets = self.offsets(one, other);
        let parts = [0, 1, 2].map(|axis| offsets[axis] as f64 * self.sides[axis]);
        match metric {
            Metric::Manhattan => parts.iter().sum(),
            Metric::Chebyshev => parts.into_iter().fold(0.0, f64::max),
            _ => parts.iter().map(|part| part * part).sum::<f64>().sqrt(),
        }
    }

    /// Each cell's island id, by flood fills.
    pub fn labels(&self) -> Vec<u32> {
        if self.joining == Joining::Ids {
            return self
                .voxels()
                .map(|voxel| if self.is_land(voxel) { self.value(voxel) } else { 0 })
                .collect();
        }
        let class = |voxel| if self.joining == Joining::ByClass { self.value(voxel) } else { 1 };
        self.flood(|voxel| if self.is_land(voxel) { class(voxel) } else { 0 })
    }

    /// Numbers the connected cells of one `class`, other than 0.
    pub fn flood(&self, class: impl Fn(Voxel) -> u32) -> Vec<u32> {
        let (mut labels, mut count) = (vec![0; self.extent.cells()], 0);
        for first in self.voxels().filter(|&voxel| class(voxel) != 0) {
            count += u32::from(labels[self.extent.index(first)] == 0);
            let mut stack = vec![first];
            while let Some(voxel) = stack.pop() {
                if labels[self.extent.index(voxel)] == 0 && class(voxel) == class(first) {
                    labels[self.extent.index(voxel)] = count;
                    stack.extend(self.around(voxel, self.neighbours));
                }
            }
        }
        labels
    }
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64, share: f64) {
    let is_same = found == expected || found.is_nan() && expected.is_nan();
    assert!(
        is_same || expected.is_finite() && (found - expected).abs() <= share * expected.abs(),
        "{found} is not {expected}"
    );
}

/// Water, and `land` in noise of some density and grain.
pub fn noise(rng: &mut Rng, extent: Extent, land: &[u32]) -> Vec<u32> {
    let density = pick(rng, &[0.0, 0.001, 0.004, 0.02, 0.1, 0.1, 0.2, 0.3, 0.6, 0.97, 1.0]);
    let grain = pick(rng, &[[1, 1, 1], [1, 1, 1], [1, 1, 1], [2, 2, 3], [1, 99, 99], [5, 1, 1], [1, 3, 70]]);
    let coarse: Vec<_> =
        (0..extent.cells()).map(|_| if rng.f64() < density { pick(rng, land) } else { 0 }).collect();
    let value = |Voxel { plane, row, col, .. }| {
        coarse[extent.index(Voxel::new(plane / grain[0], row / grain[1], col / grain[2]))]
    };
    (0..extent.cells()).map(|index| value(extent.voxel(index))).collect()
}
