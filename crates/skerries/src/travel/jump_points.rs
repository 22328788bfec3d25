//! A* between jump points, where every open cell costs the same (Harabor and Grastien, "Improving jump
//! point search", 2014).
//!
//! Of all equal ways across open ground only one is tried: first a *sweep*, which is diagonal or, with four
//! moves, along a column, and then a straight *scan*. A scan ends at a jump point, where it has just passed
//! a wall. Those are marked in bit masks, so that a scan takes 64 cells at a time.

use super::costs::{Layout, Stored};
use super::graph::GridGraph;
use super::radix_heap::RadixHeap;
use super::{Moves, Route, Router};
use crate::engine::{memory, report};
use crate::grid::ruler::PlaneRuler;
use crate::grid::{Mask, TOLERANCE, mask};
use crate::{Cell, Metric, Result, Wrap};

/// A sweep waits its turn again after so many steps, so that it does not cross a whole ocean in vain.
const SWEEP: usize = 16;

/// The rows and columns of a step.
type Heading = [i32; 2];

#[derive(Debug)]
pub(super) struct Jumps {
    /// For each axis, backwards and forwards, the cells at which a scan stops. Its lines are the mask's rows.
    stops: [[Mask; 2]; 2],
    /// The lengths of a step down, across and diagonally, as whole numbers so that ties are exact.
    weights: [u64; 3],
    /// The weight of a cost of 1.
    scale: f64,
    has_diagonals: bool,
}

impl Jumps {
    /// There are none if routes on the `graph` may need to turn in open water.
    pub fn of(graph: &GridGraph) -> Result<Option<Self>> {
        let has_diagonals =
            graph.moves == Moves::Eight && graph.metric == Metric::Euclidean && !graph.cut_corners;
        let is_flat = graph.slopes.is_none() && graph.geometry.sphere().is_none() && graph.wrap == Wrap::NONE;
        let is_uniform = matches!(*graph.costs.stored, Stored::Uniform(_));
        if !(is_flat && is_uniform && (has_diagonals || graph.moves == Moves::Four)) {
            return Ok(None);
        }
        let (ruler, shape) = (PlaneRuler::new(&graph.geometry, graph.metric), graph.costs.shape());
        let [down, across, diagonal] =
            [(1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(|(rows, cols)| ruler.length(ruler.key(rows, cols)));
        let scale = 2f64.powi(61) / (shape.cells() as f64 * (down + across));
        let weights = [down, across, diagonal].map(|length| (length * scale) as u64);
        let weights = if has_diagonals { weights } else { [weights[0], weights[1], weights[0] + weights[1]] };
        memory::afford("travel", graph.costs.bytes(), 6 * Mask::bytes(shape))?;
        let open = graph.costs.open_cells()?;
        let stops = [stops(&open.transposed()?)?, stops(&open)?];
        Ok(Some(Self { stops, weights, scale, has_diagonals }))
    }

    /// The weight of the shortest way across open ground.
    #[inline(always)]
    fn weight(&self, from: Heading, to: Heading) -> u64 {
        let [rows, cols] = [0, 1].map(|axis| u64::from(from[axis].abs_diff(to[axis])));
        let both = rows.min(cols);
        (rows - both) * self.weights[0] + (cols - both) * self.weights[1] + both * self.weights[2]
    }
}

/// Where scans to the left and to the right stop: at blocked cells, and where a wall beside them has ended.
fn stops(open: &Mask) -> Result<[Mask; 2]> {
    let shape = open.shape();
    let (mut leftwards, mut rightwards) = (Mask::empty(shape)?, Mask::empty(shape)?);
    for row in 0..shape.rows {
        let (left, right) = (leftwards.row_mut(row), rightwards.row_mut(row));
        mask::neither(open.row(row), None, shape.cols, left);
        right.copy_from_slice(left);
        for beside in [row.wrapping_sub(1), row + 1]
            .into_iter()
            .filter(|&row| row < shape.rows)
            .map(|row| open.row(row))
        {
            for word in 0..beside.len() {
                left[word] |= beside[word] & !mask::right_neighbours(beside, word);
                right[word] |= beside[word] & !mask::left_neighbours(beside, word);
            }
        }
    }
    Ok([leftwards, rightwards])
}

#[derive(Clone, Copy)]
struct Node {
    weight: u64,
    at: [i32; 2],
    parent: u32,
    heading: [i8; 2],
}

/// The scratch space of one thread.
pub(super) struct JumpSearch<'a> {
    router: &'a Router,
    jumps: &'a Jumps,
    layout: Layout,
    open: &'a [u8],
    nodes: Vec<Node>,
    /// For each cell, its best node. It holds only if that node is at the cell, so it is never cleared.
    best: Vec<u32>,
    queue: RadixHeap,
    /// The nodes whose estimate is the `least`. The last goes first, since it is nearest to the goal.
    due: Vec<usize>,
    least: u64,
    goal: [i32; 2],
}

impl<'a> JumpSearch<'a> {
    pub fn new(router: &'a Router, jumps: &'a Jumps) -> Result<Self> {
        let costs = &router.graph.costs;
        let Stored::Uniform(open) = &*costs.stored else { unreachable!("only uniform costs have jumps") };
        memory::afford("travel", costs.bytes(), memory::bytes_of::<u32>(open.len()))?;
        let (layout, best, queue) = (costs.layout, memory::zeroed(open.len())?, RadixHeap::new(0));
        Ok(Self {
            router,
            jumps,
            layout,
            open,
            nodes: Vec::new(),
            best,
            queue,
            due: Vec::new(),
            least: 0,
            goal: [0; 2],
        })
    }

    pub fn route(&mut self, start: Cell, goal: Cell) -> Result<Option<Route>> {
        let [origin, end] = [start, goal].map(|cell| [cell.row as i32, cell.col as i32]);
        self.nodes.clear();
        self.due.clear();
        self.queue.clear();
        (self.least, self.goal) = (0, end);
        self.add(Node { weight: 0, at: origin, parent: 0, heading: [0, 0] })?;
        let limit = (self.router.max * (1.0 + TOLERANCE) * self.jumps.scale) as u64;
        // Finding what is joined takes about as long as this many nodes do.
        let mut patience = if self.router.knows_what_joins() { 0 } else { self.open.len() / 256 };
        for taken in 0usize.. {
            if self.due.is_empty() {
                let Some(least) = self.queue.least().filter(|&least| least <= limit) else { break };
                self.least = least;
                self.queue.pop(least, &mut self.due)?;
            }
            let number = self.due.pop().expect("the least key has a node");
            let node = self.nodes[number];
            if node.at == end {
                return Route::along(&self.router.graph, self.cells_to(number)?).map(Some);
            }
            if taken == patience {
                if !self.router.joins(start, goal)? {
                    break;
                }
                report("travelling", 0.0)?;
                patience += 1 << 16;
            }
            if self.best[self.index(node.at)] as usize == number {
                self.expand(Node { parent: number as u32, ..node })?;
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn index(&self, [row, col]: [i32; 2]) -> usize {
        let offset = row as isize * self.layout.stride as isize + col as isize;
        self.layout.index(Cell::new(0, 0)).wrapping_add_signed(offset)
    }

    #[inline(always)]
    fn is_open(&self, at: [i32; 2], [down, across]: Heading) -> bool {
        self.open[self.index([at[0] + down, at[1] + across])] != 0
    }

    /// Looks on from a node, which is already the parent of what is found.
    fn expand(&mut self, from: Node) -> Result<()> {
        let heading = from.heading.map(i32::from);
        if heading == [0, 0] {
            let mut headings =
                [[0, -1], [0, 1], [-1, 0], [1, 0], [-1, -1], [-1, 1], [1, -1], [1, 1]].into_iter();
            return headings
                .by_ref()
                .take(if self.jumps.has_diagonals { 8 } else { 4 })
                .try_for_each(|heading| self.go(from, heading));
        }
        self.go(from, heading)?;
        if self.is_sweep(heading) {
            return Ok(());
        }
        for side in [[heading[1], heading[0]], [-heading[1], -heading[0]]] {
            if self.is_open(from.at, side)
                && !self.is_open(from.at, [side[0] - heading[0], side[1] - heading[1]])
            {
                self.go(from, side)?;
                if self.jumps.has_diagonals {
                    self.sweep(from, [side[0] + heading[0], side[1] + heading[1]])?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn is_sweep(&self, [down, across]: Heading) -> bool {
        down != 0 && (across != 0 || !self.jumps.has_diagonals)
    }

    #[inline(always)]
    fn go(&mut self, from: Node, heading: Heading) -> Result<()> {
        match heading {
            _ if self.is_sweep(heading) => self.sweep(from, heading),
            [0, way] => self.scan::<1>(from, way),
            [way, _] => self.scan::<0>(from, way),
        }
    }

    fn sweep(&mut self, mut node: Node, heading @ [down, across]: Heading) -> Result<()> {
        node.heading = heading.map(|way| way as i8);
        for _ in 0..SWEEP {
            if !(self.is_open(node.at, heading)
                & self.is_open(node.at, [down, 0])
                & self.is_open(node.at, [0, across]))
            {
                return Ok(());
            }
            node.at = [node.at[0] + down, node.at[1] + across];
            node.weight += self.jumps.weights[if across == 0 { 0 } else { 2 }];
            if node.at == self.goal {
                break;
            } else if across == 0 {
                self.scan::<1>(node, -1).and_then(|()| self.scan::<1>(node, 1))?;
            } else {
                self.scan::<0>(node, down).and_then(|()| self.scan::<1>(node, across))?;
            }
        }
        self.add(node)
    }

    /// Goes one `way` along an axis, and adds the jump point or the goal that it meets.
    #[inline(always)]
    fn scan<const AXIS: usize>(&mut self, mut node: Node, way: i32) -> Result<()> {
        let (from, line) = (node.at[AXIS], node.at[1 - AXIS]);
        let stops = self.jumps.stops[AXIS][usize::from(way > 0)].row(line as usize);
        let mut to = if way > 0 { next_stop(stops, from as usize) } else { last_stop(stops, from as usize) };
        let (passed, to_goal) = (to.map_or(i32::MAX, |to| (to - from) * way), (self.goal[AXIS] - from) * way);
        if line == self.goal[1 - AXIS] && 0 < to_goal && to_goal < passed {
            to = Some(self.goal[AXIS]);
        }
        let Some(to) = to else { return Ok(()) };
        (node.at[AXIS], node.heading[AXIS], node.heading[1 - AXIS]) = (to, way as i8, 0);
        node.weight += u64::from(to.abs_diff(from)) * self.jumps.weights[AXIS];
        if self.is_open(node.at, [0, 0]) { self.add(node) } else { Ok(()) }
    }

    #[inline(always)]
    fn add(&mut self, node: Node) -> Result<()> {
        let (index, number) = (self.index(node.at), self.nodes.len());
        let known = self.nodes.get(self.best[index] as usize);
        if known.is_some_and(|known| known.at == node.at && known.weight <= node.weight) {
            return Ok(());
        }
        self.best[index] = number as u32;
        memory::push(&mut self.nodes, node)?;
        match node.weight + self.jumps.weight(node.at, self.goal) {
            estimate if estimate <= self.least => memory::push(&mut self.due, number),
            estimate => self.queue.push(estimate, number),
        }
    }

    /// Goes back from each node to its parent: along the scan, and then along the sweep.
    fn cells_to(&self, mut number: usize) -> Result<Vec<Cell>> {
        let (mut at, cell) =
            (self.nodes[number].at, |[row, col]: [i32; 2]| Cell::new(row as usize, col as usize));
        let mut cells = vec![cell(at)];
        while number != 0 {
            number = self.nodes[number].parent as usize;
            let parent = self.nodes[number].at;
            while at != parent {
                let [rows, cols] = [0, 1].map(|axis| parent[axis] - at[axis]);
                let moved = match self.jumps.has_diagonals {
                    true => [rows.abs() >= cols.abs(), cols.abs() >= rows.abs()],
                    false => [cols == 0, true],
                };
                at = [
                    at[0] + rows.signum() * i32::from(moved[0]),
                    at[1] + cols.signum() * i32::from(moved[1]),
                ];
                memory::push(&mut cells, cell(at))?;
            }
        }
        cells.reverse();
        Ok(cells)
    }
}

/// The first set bit after `from`.
#[inline(always)]
fn next_stop(stops: &[u64], from: usize) -> Option<i32> {
    let (mut index, mut word) = (from / 64, stops[from / 64] & u64::MAX << (from % 64) << 1);
    while word == 0 {
        index += 1;
        word = *stops.get(index)?;
    }
    Some((index as u32 * 64 + word.trailing_zeros()) as i32)
}

/// The last set bit before `from`.
#[inline(always)]
fn last_stop(stops: &[u64], from: usize) -> Option<i32> {
    let (mut index, mut word) = (from / 64, stops[from / 64] & !(u64::MAX << (from % 64)));
    while word == 0 {
        index = index.checked_sub(1)?;
        word = stops[index];
    }
    Some((index as u32 * 64 + word.ilog2()) as i32)
}
