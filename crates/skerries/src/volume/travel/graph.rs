//! The steps between cells. A cell's *node* is its place among planes that lie, framed, one after another,
//! and its *cube* is the 27 cells round it, in raster order. Where the volume wraps, the frame holds copies of
//! the cells across the seam.

use super::Costs;
use crate::engine::memory;
use crate::grid::Mask;
use crate::grid::wrap::short_way;
use crate::grid::wrap::step;
use crate::travel::costs::{Cost, FRAME, Layout, Stored, with_stored};
use crate::volume::ruler::Ruler;
use crate::volume::{Extent, Neighbours, Voxel};
use crate::{Cell, Result, Wrap};

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    /// Where it leads in the cube.
    pub to: usize,
    /// The same, in nodes.
    pub offset: isize,
    /// The cells of the cube that must be open, as bits.
    pub needs: u32,
    pub length: f64,
}

impl Move {
    /// It is the same both ways, to the last bit.
    #[inline(always)]
    pub fn cost(&self, one: f64, other: f64) -> f64 {
        0.5 * self.length * (one + other)
    }
}

/// Three cells of the cube, side by side.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    /// Where the first is in the cube, and in nodes.
    pub first: usize,
    pub offset: isize,
    /// Half the length of the move to each, or NaN if there is none. The fourth only fills a vector.
    pub half_lengths: [f64; 4],
}

#[derive(Debug)]
pub(super) struct Graph {
    pub extent: Extent,
    pub layout: Layout,
    wrap: Wrap,
    ruler: Ruler,
    /// The cost of each node. A plane of the frame comes first and last.
    pub costs: Stored,
    pub nodata: Vec<Option<Mask>>,
    /// The move to each cell of the cube, whether or not it is among the `moves`.
    pub cube: [Move; 27],
    pub moves: Vec<Move>,
    /// The rows of the cube to which a move leads.
    pub rows: Vec<Row>,
}

impl Graph {
    pub fn new(
        costs: Costs,
        ruler: Ruler,
        wrap: Wrap,
        neighbours: Neighbours,
        cut_corners: bool,
    ) -> Result<Self> {
        let (extent, layout) = (costs.extent(), Layout::new(costs.extent().plane()));
        let step = |to: usize| [to / 9, to / 3 % 3, to % 3].map(|at| at as isize - 1);
        let is_move =
            |to: usize| (1..=neighbours.axes()).contains(&step(to).iter().filter(|&&part| part != 0).count());
        let cube: [Move; 27] = std::array::from_fn(|to| {
            let [planes, rows, cols] = step(to);
            let is_spanned =
                |&cell: &usize| step(cell).iter().zip(step(to)).all(|(&own, end)| own == 0 || own == end);
            Move {
                to,
                offset: planes * layout.len() as isize + rows * layout.stride as isize + cols,
                needs: if cut_corners {
                    1 << to
                } else {
                    (0..27).filter(is_spanned).map(|cell| 1 << cell).sum()
                },
                length: ruler.length(ruler.key(step(to).map(|part| part.abs() as f64))),
            }
        });
        let row = |cells: &[Move; 3]| Row {
            first: cells[0].to,
            offset: cells[0].offset,
            half_lengths: std::array::from_fn(|cell| {
                cells.get(cell).filter(|step| is_move(step.to)).map_or(f64::NAN, |step| 0.5 * step.length)
            }),
        };
        let rows = cube
            .as_chunks()
            .0
            .iter()
            .filter(|cells| cells.iter().any(|step| is_move(step.to)))
            .map(row)
            .collect();
        let moves = cube.into_iter().filter(|step| is_move(step.to)).collect();
        let nodata = costs.planes.iter().map(|plane| plane.nodata.clone()).collect();
        let costs = match costs.planes.first().map(|plane| &*plane.stored) {
            Some(Stored::Narrow(_)) => Stored::Narrow(stacked(costs, wrap)?),
            Some(Stored::Wide(_)) => Stored::Wide(stacked(costs, wrap)?),
            _ => Stored::Uniform(stacked(costs, wrap)?),
        };
        Ok(Self { extent, layout, wrap, ruler, costs, nodata, cube, moves, rows })
    }

    pub fn nodes(&self) -> usize {
        (self.extent.planes + 2) * self.layout.len()
    }

    #[inline]
    pub fn node(&self, voxel: Voxel) -> usize {
        (voxel.plane + 1) * self.layout.len() + self.layout.index(voxel.cell())
    }

    #[inline]
    pub fn voxel(&self, node: usize) -> Voxel {
        let (plane, index) = (node / self.layout.len() - 1, node % self.layout.len());
        Voxel::new(plane, index / self.layout.stride - FRAME, index % self.layout.stride - FRAME)
    }

    /// The length of the straight line between two cells, the short way round.
    pub fn straight(&self, one: Voxel, other: Voxel) -> f64 {
        let [one, other] = [one, other].map(<[usize; 3]>::from);
        let periods = self.wrap.periods([self.extent.planes, self.extent.rows, self.extent.cols]);
        let offset =
            |axis: usize| short_way(one[axis] as i32 - other[axis] as i32, periods[axis]).abs().into();
        self.ruler.length(self.ruler.key([0, 1, 2].map(offset)))
    }

    pub fn is_open(&self, voxel: Voxel) -> bool {
        with_stored!(&self.costs, costs => costs[self.node(voxel)].get().is_finite())
    }

    /// Counted in cells. It looks in ever larger boxes.
    pub fn nearest_open(&self, from: Voxel) -> Option<Voxel> {
        let (at, lens, mut reach) = (<[usize; 3]>::from(from), self.extent.lens(), 4);
        let square = |voxel: &Voxel| {
            (0..3)
                .map(|axis| (<[usize; 3]>::from(*voxel)[axis].abs_diff(at[axis]) as u64).pow(2))
                .sum::<u64>()
        };
        loop {
            let span = |axis: usize| at[axis].saturating_sub(reach)..lens[axis].min(at[axis] + reach + 1);
            let voxels = span(0).flat_map(|plane| {
                span(1).flat_map(move |row| span(2).map(move |col| Voxel::new(plane, row, col)))
            });
            let best = voxels.filter(|&voxel| self.is_open(voxel)).min_by_key(square);
            if best.is_some_and(|best| square(&best) <= (reach as u64).pow(2))
                || lens.iter().all(|&len| reach > len)
            {
                return best;
            }
            reach *= 3;
        }
    }

    /// The node that is `offset` from `node`, where a step leads.
    #[inline(always)]
    pub fn after(&self, node: usize, offset: isize) -> usize {
        let to = node.wrapping_add_signed(offset);
        if self.wrap == Wrap::NONE {
            return to;
        }
        let (index, Layout { stride, shape }) = (to % self.layout.len(), self.layout);
        let own = |at: usize, frame: usize, len| step(at, -(frame as isize), len, true).unwrap_or(at);
        self.node(Voxel::new(
            own(to / self.layout.len(), 1, self.extent.planes),
            own(index / stride, FRAME, shape.rows),
            own(index % stride, FRAME, shape.cols),
        ))
    }

    /// Infinity if it blocks.
    #[inline]
    pub fn cost(&self, node: usize) -> f64 {
        with_stored!(&self.costs, costs => costs[node].get())
    }

    /// A positive cost that few open cells fall below, from a sample of them.
    pub fn low_cost(&self) -> f64 {
        const SAMPLES: usize = 4096;
        let sample = (0..self.nodes()).step_by((self.nodes() / SAMPLES) | 1).map(|node| self.cost(node));
        let mut sample = Vec::from_iter(sample.filter(|&cost| cost > 0.0 && cost.is_finite()));
        sample.sort_unstable_by(f64::total_cmp);
        sample.get(sample.len() / 50).copied().unwrap_or(1.0)
    }

    /// Which cells of a node's cube are open, as far as any move needs to know.
    #[inline(always)]
    pub fn open_round<C: Cost>(&self, costs: &[C], node: usize) -> u32 {
        self.rows.iter().fold(0, |open, row| {
            let cells = &costs[node.wrapping_add_signed(row.offset)..][..3];
            (0..3).fold(open, |open, cell| {
                open | u32::from(cells[cell].get() < f64::INFINITY) << (row.first + cell)
            })
        })
    }

    /// Calls `visit` with each step that can be taken from an open `node`: where to, its cost and its move.
    #[inline]
    pub fn each_step(&self, node: usize, mut visit: impl FnMut(usize, f64, &Move)) {
        let (open, here) =
            (with_stored!(&self.costs, costs => self.open_round(costs, node)), self.cost(node));
        for step in self.moves.iter().filter(|step| open & step.needs == step.needs) {
            let to = self.after(node, step.offset);
            visit(to, step.cost(here, self.cost(to)), step);
        }
    }
}

/// The costs of all planes, which are stored as `C`. In one buffer they get huge pages.
fn stacked<C: Cost>(costs: Costs, wrap: Wrap) -> Result<Vec<C>> {
    let (extent, len) = (costs.extent(), Layout::new(costs.extent().plane()).len());
    memory::afford("travel", 0, memory::bytes_of::<C>((costs.planes.len() + 2) * len))?;
    let mut all = memory::room_for((costs.planes.len() + 2) * len)?;
    all.resize(len, C::new(f64::INFINITY));
    for plane in costs.planes {
        with_stored!(&*plane.stored, cells => all.extend_from_slice(bytemuck::cast_slice(cells)));
    }
    all.resize(all.len() + len, C::new(f64::INFINITY));
    copy_across_seams(&mut all, extent, wrap);
    Ok(all)
}

fn copy_across_seams<C: Cost>(all: &mut [C], extent: Extent, wrap: Wrap) {
    let layout = Layout::new(extent.plane());
    // So many `lines` of `len` start at `first`.
    let copy = |all: &mut [C], first: usize, lines: usize, len: usize| {
        all.copy_within(first..first + len, first + lines * len);
        all.copy_within(first + (lines - 1) * len..first + lines * len, first - len);
    };
    for plane in all.chunks_mut(layout.len()) {
        for row in (0..extent.rows).filter(|_| wrap.contains(Wrap::COLS)) {
            copy(plane, layout.index(Cell::new(row, 0)), extent.cols, 1);
        }
        if wrap.contains(Wrap::ROWS) {
            copy(plane, FRAME * layout.stride, extent.rows, layout.stride);
        }
    }
    if wrap.contains(Wrap::PLANES) {
        copy(all, layout.len(), extent.planes, layout.len());
    }
}
