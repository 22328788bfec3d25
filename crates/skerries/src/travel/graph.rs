//! The grid as a graph: where each step from a cell leads, how long it is, and what it costs.

use fearless_simd::{f64x8, prelude::*};

use super::costs::{Cost, Costs, FRAME, with_stored};
use super::slopes::Slopes;
use crate::engine::memory;
use crate::grid::mask;
use crate::grid::ruler::PlaneRuler;
use crate::grid::sphere::Sphere;
use crate::grid::wrap::step;
use crate::{Cell, Error, Geometry, Map, Metric, Result, Wrap};

/// The steps that may be taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moves {
    /// Along rows and columns.
    Four,
    /// Diagonally too.
    #[default]
    Eight,
    /// As a knight too, who pays for the two cells that he crosses, and is blocked by them.
    Sixteen,
    /// In any direction, by fast marching. Costs are then estimates: within 0.5 % or half a cell of the
    /// straight line on open water, and 1 % or one cell of the shortest path round a coast.
    Any,
}

impl Moves {
    /// The set with this many moves.
    pub fn from_count(count: i64) -> Result<Self> {
        let moves = [Self::Four, Self::Eight, Self::Sixteen]
            .into_iter()
            .find(|moves| i64::from(moves.count()) == count);
        moves.ok_or_else(|| Error::input(format!("the moves must be 4, 8 or 16, not {count}")))
    }

    /// How many moves there are. [`Any`](Self::Any) has no set of them, and gives 0.
    pub fn count(self) -> u32 {
        [4, 8, 16, 0][self as usize]
    }
}

/// The rows and columns of each move.
#[rustfmt::skip]
const OFFSETS: [(isize, isize); 16] = [
    (-1, 0), (0, -1), (0, 1), (1, 0),
    (-1, -1), (-1, 1), (1, -1), (1, 1),
    (-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1),
];

/// For each move, the one that undoes it.
pub(super) const OPPOSITE: [usize; 16] = [3, 2, 1, 0, 7, 6, 5, 4, 15, 14, 13, 12, 11, 10, 9, 8];

/// For each move, the two moves that lead to the cells at its sides, or to those that it crosses.
#[rustfmt::skip]
const PASSED: [[usize; 2]; 16] = [
    [0, 0], [1, 1], [2, 2], [3, 3],
    [0, 1], [0, 2], [3, 1], [3, 2],
    [0, 4], [0, 5], [1, 4], [2, 5], [1, 6], [2, 7], [3, 6], [3, 7],
];

/// For each move from some cell, how far on in a framed buffer it leads, and its length.
#[derive(Clone, Debug)]
pub(super) struct Stencil {
    pub strides: [isize; 16],
    pub lengths: [f64; 16],
}

impl Stencil {
    /// What `read` finds at the ends of eight moves from `index`, from move `first`.
    #[inline(always)]
    pub fn ends<T, U: Copy>(
        &self,
        cells: &[T],
        index: usize,
        first: usize,
        read: impl Fn(&T) -> U,
    ) -> [U; 8] {
        let mut ends = [read(&cells[index]); 8];
        if first == 0 && self.strides[1..3] == [-1, 1] {
            // Three short rows load much faster than eight cells that could be anywhere.
            let three = |middle: usize| &cells[middle - 1..][..3];
            let (above, own, below) = (
                three(index.wrapping_add_signed(self.strides[0])),
                three(index),
                three(index.wrapping_add_signed(self.strides[3])),
            );
            let (sides, corners) =
                ([&above[1], &own[0], &own[2], &below[1]], [&above[0], &above[2], &below[0], &below[2]]);
            for direction in 0..4 {
                (ends[direction], ends[direction + 4]) = (read(sides[direction]), read(corners[direction]));
            }
        } else {
            for (end, &stride) in ends.iter_mut().zip(&self.strides[first..]) {
                *end = read(&cells[index.wrapping_add_signed(stride)]);
            }
        }
        ends
    }

    /// For the same moves, the mean cost of the cells that each pays for.
    #[inline(always)]
    pub fn means<C: Cost>(&self, cells: &[C], index: usize, first: usize) -> [f64; 8] {
        let (own, near) = (cells[index].get(), self.ends(cells, index, 0, |cost| cost.get()));
        if first == 0 {
            return near.map(|end| (end + own) * 0.5);
        }
        let mut means = self.ends(cells, index, first, |cost| cost.get());
        for (mean, [one, other]) in means.iter_mut().zip(&PASSED[first..]) {
            *mean = ((*mean + own) + (near[*one] + near[*other])) * 0.25;
        }
        means
    }
}

#[derive(Debug)]
pub(super) struct GridGraph {
    pub costs: Costs,
    pub geometry: Geometry,
    pub metric: Metric,
    pub moves: Moves,
    pub cut_corners: bool,
    pub slopes: Option<Slopes>,
    /// For each way that the first four moves may be blocked, which of the first eight are left.
    open: [u8; 16],
    pub wrap: Wrap,
    /// One for each row on the sphere, and one for all on a plane.
    stencils: Vec<Stencil>,
}

impl GridGraph {
    pub fn new(map: &Map, costs: Costs, metric: Metric, moves: Moves, cut_corners: bool) -> Result<Self> {
        let geometry = *map.geometry();
        let open = std::array::from_fn(|blocked| {
            let has_sides = |direction: usize| {
                cut_corners || PASSED[direction].iter().all(|side| blocked >> side & 1 == 0)
            };
            (0..8.min(moves.count() as usize))
                .filter(|&direction| has_sides(direction))
                .map(|direction| 1 << direction)
                .sum()
        });
        let mut graph = Self {
            costs,
            geometry,
            metric,
            moves,
            cut_corners,
            slopes: None,
            open,
            wrap: map.wrap(),
            stencils: Vec::new(),
        };
        let rows = if geometry.sphere().is_some() { map.shape().rows } else { 1 };
        graph.stencils = memory::collect((0..rows.max(1)).map(|row| graph.make_stencil(row, OFFSETS)))?;
        Ok(graph)
    }

    /// `offsets` has the rows and columns from the start of each move to its end, which may be across a seam.
    fn make_stencil(&self, row: usize, offsets: [(isize, isize); 16]) -> Stencil {
        let on_sphere = |sphere: Sphere, (down, across): (isize, isize)| {
            let (from, to) = (row as f64, row as f64 + down as f64);
            let cosines = sphere.cosine(from) * sphere.cosine(to);
            sphere.length(sphere.key_down(from, to) + cosines * sphere.key_across(across.unsigned_abs()))
        };
        let ruler = PlaneRuler::new(&self.geometry, self.metric);
        Stencil {
            strides: offsets.map(|(down, across)| down * self.costs.layout.stride as isize + across),
            lengths: match self.geometry.sphere() {
                Some(sphere) => offsets.map(|offset| on_sphere(sphere, offset)),
                None => OFFSETS
                    .map(|(down, across)| ruler.length(ruler.key(down.abs() as f64, across.abs() as f64))),
            },
        }
    }

    /// The length of the straight line between two cells, the short way round.
    pub fn straight(&self, one: Cell, other: Cell) -> f64 {
        let (rows, cols) = (one.row.abs_diff(other.row), one.col.abs_diff(other.col));
        if let Some(sphere) = self.geometry.sphere() {
            let (from, to) = (one.row as f64, other.row as f64);
            return sphere.length(
                sphere.key_down(from, to) + sphere.cosine(from) * sphere.cosine(to) * sphere.key_across(cols),
            );
        }
        let (ruler, periods) =
            (PlaneRuler::new(&self.geometry, self.metric), self.geometry.periods(self.costs.shape()));
        let short = |offset: usize, axis: usize| {
            periods[axis].map_or(offset, |period| offset.min(period - offset)) as f64
        };
        ruler.length(ruler.key(short(rows, 0), short(cols, 1)))
    }

    /// No step costs less for each unit of its length.
    pub fn least_rate(&self) -> f64 {
        self.costs.least * self.slopes.as_ref().map_or(1.0, Slopes::least_factor)
    }

    /// The moves from `cell`. Those from beside a seam are made in `spare`.
    #[inline(always)]
    pub fn stencil<'a>(&'a self, cell: Cell, spare: &'a mut Option<Stencil>) -> &'a Stencil {
        let (shape, is_at_end) =
            (self.costs.shape(), |at: usize, len: usize| at < FRAME || at + FRAME >= len);
        if self.wrap != Wrap::NONE && (is_at_end(cell.col, shape.cols) || is_at_end(cell.row, shape.rows)) {
            return spare.insert(self.stencil_at_border(cell));
        }
        &self.stencils[cell.row.min(self.stencils.len() - 1)]
    }

    #[cold]
    fn stencil_at_border(&self, cell: Cell) -> Stencil {
        let (shape, [_, rows_wrap, cols_wrap]) = (self.costs.shape(), self.wrap.axes());
        let offset = |at, by, len, wraps| step(at, by, len, wraps).map_or(by, |to| to as isize - at as isize);
        let offsets = OFFSETS.map(|(down, across)| {
            (offset(cell.row, down, shape.rows, rows_wrap), offset(cell.col, across, shape.cols, cols_wrap))
        });
        self.make_stencil(cell.row, offsets)
    }

    /// What eight of the moves from the cell at `index` cost, from move `first`, and a bit for each that
    /// no corner closes. Any other that is blocked costs infinity or NaN. With a `sign` of -1 the costs are
    /// those of the moves back, which differ only on slopes.
    #[inline(always)]
    pub fn step_costs<S: Simd, C: Cost>(
        &self,
        simd: S,
        cells: &[C],
        (index, stencil, first): (usize, &Stencil, usize),
        sign: f64,
    ) -> (f64x8<S>, u64) {
        let means = f64x8::from_slice(simd, &stencil.means(cells, index, first));
        let open = match first {
            0 => self.open[means.simd_eq(f64::INFINITY).to_bitmask() as usize % 16].into(),
            _ => 255,
        };
        let costs = match &self.slopes {
            None => f64x8::from_slice(simd, &stencil.lengths[first..first + 8]) * means,
            Some(slopes) => {
                f64x8::from_slice(simd, &slopes.seconds((index, stencil, first), means.into(), sign))
            }
        };
        (costs, open)
    }

    /// Where a move that is not blocked leads.
    #[inline(always)]
    pub fn after(&self, cell: Cell, direction: usize) -> Cell {
        let ((down, across), shape) = (OFFSETS[direction % 16], self.costs.shape());
        let moved = |at, by, len| step(at, by, len, true).unwrap_or(at);
        Cell::new(moved(cell.row, down, shape.rows), moved(cell.col, across, shape.cols))
    }

    /// Whether any move from `cell`, blocked or not, leads to a value of a framed buffer that passes `test`.
    /// It is much quicker than [`steps`](Self::steps).
    pub fn any_around<T>(&self, cell: Cell, values: &[T], test: impl Fn(&T) -> bool) -> bool {
        let (index, mut spare) = (self.costs.layout.index(cell), None);
        let strides = &self.stencil(cell, &mut spare).strides[..self.moves.count() as usize];
        strides.iter().any(|&stride| test(&values[index.wrapping_add_signed(stride)]))
    }

    /// The steps that can be taken from `cell`.
    pub fn steps(&self, cell: Cell) -> impl Iterator<Item = Step> {
        self.steps_with(cell, 1.0)
    }

    /// The same, each with the cost of the step back to `cell`.
    pub fn steps_back(&self, cell: Cell) -> impl Iterator<Item = Step> {
        self.steps_with(cell, -1.0)
    }

    fn steps_with(&self, cell: Cell, sign: f64) -> impl Iterator<Item = Step> {
        let (index, mut spare) = (self.costs.layout.index(cell), None);
        let stencil = self.stencil(cell, &mut spare);
        let (mut costs, mut open) = ([0.0; 16], 0);
        with_stored!(&*self.costs.stored, cells => vectorized!(simd => for first in [0, 8] {
            if first < self.moves.count() as usize {
                let (eight, open_moves) = self.step_costs(simd, cells, (index, stencil, first), sign);
                eight.store_slice(&mut costs[first..first + 8]);
                open |= (open_moves & eight.simd_lt(f64::INFINITY).to_bitmask()) << first;
            }
        }));
        let lengths = stencil.lengths;
        mask::ones(open).map(move |direction| Step {
            direction,
            to: self.after(cell, direction),
            cost: costs[direction],
            length: lengths[direction],
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    /// Which move it is.
    pub direction: usize,
    pub to: Cell,
    pub cost: f64,
    pub length: f64,
}
