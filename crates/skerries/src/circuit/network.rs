//! From cells to nodes and resistors.

use std::f64::consts::FRAC_1_SQRT_2;

use super::dissection::{self, Span};
use super::{Circuit, CircuitAverage, Regions, regions};
use crate::engine::{memory, report};
use crate::grid::wrap::step;
use crate::union_find::UnionFind;
use crate::{Cell, Error, Moves, Result, Shape, Wrap};

pub(super) const NO_NODE: u32 = u32::MAX;

/// What all networks of one circuit share.
pub(super) struct Terrain {
    shape: Shape,
    wrap: Wrap,
    /// Of each cell. It is infinite where that is blocked.
    resistances: Vec<f64>,
    /// Half of the moves: the others are these backwards.
    moves: &'static [(isize, isize, f64)],
    average: CircuitAverage,
    short_circuits: Regions,
}

impl Terrain {
    pub fn new(circuit: &Circuit) -> Result<Self> {
        const MOVES: [(isize, isize, f64); 4] =
            [(0, 1, 1.0), (1, 0, 1.0), (1, -1, FRAC_1_SQRT_2), (1, 1, FRAC_1_SQRT_2)];
        let (map, costs) = (circuit.islands.map(), &circuit.costs);
        let shapes = [("costs", costs.shape())]
            .into_iter()
            .chain(circuit.short_circuits.map(|own| ("short circuits", own.map().shape())));
        if let Some((noun, own)) = { shapes }.find(|own| own.1 != map.shape()) {
            return Err(Error::input(format!("the {noun} are {own} cells, and the map is {}", map.shape()))
                .cure("resample them to the map's grid"));
        }
        let moves = match circuit.moves {
            Moves::Four => &MOVES[..2],
            Moves::Eight => &MOVES,
            _ => {
                return Err(Error::input("a circuit joins 4 or 8 neighbours")
                    .cure("check ")
                    .setting("moves"));
            }
        };
        let (shape, mut resistances) = (map.shape(), memory::room_for(map.shape().cells())?);
        for cell in shape.cells_in(0..shape.rows) {
            if costs.at(cell) < 1e-200 {
                let error = Error::input("a cell with no resistance would be a short circuit").at(cell);
                return Err(error
                    .cure("give it a cost above 0, and list such regions in ")
                    .setting("short_circuits"));
            }
            resistances.push(costs.at(cell));
        }
        let short_circuits = circuit.short_circuits.map(regions).transpose()?.unwrap_or_default();
        Ok(Self { shape, wrap: map.wrap(), resistances, moves, average: circuit.average, short_circuits })
    }

    /// About the bytes that solving one network takes, if the voltages of so many sources are `held`.
    pub fn need(&self, held: usize) -> u64 {
        let nodes = self.resistances.iter().filter(|own| own.is_finite()).count() as f64;
        // Nested dissection fills the factor with the logarithm of the narrower side (George, 1973).
        let factor = 56.0 * (self.shape.rows.min(self.shape.cols) as f64).min(nodes.sqrt()).max(2.0).log2();
        (nodes * (factor + 700.0 + 8.0 * held as f64)) as u64 + 28 * self.shape.cells() as u64
    }

    /// Calls `visit` with the indices of each two neighbours that conduct, and their conductance.
    fn each_pair(&self, mut visit: impl FnMut(usize, usize, f64)) -> Result<()> {
        let (shape, [_, rows_wrap, cols_wrap]) = (self.shape, self.wrap.axes());
        for row in 0..shape.rows {
            for &(down, across, share) in self.moves {
                let Some(below) = step(row, down, shape.rows, rows_wrap) else { continue };
                for (col, beside) in
                    (0..shape.cols).filter_map(|col| Some((col, step(col, across, shape.cols, cols_wrap)?)))
                {
                    let (one, other) = (row * shape.cols + col, below * shape.cols + beside);
                    let [own, next] = [one, other].map(|cell| self.resistances[cell]);
                    let conductance = match self.average {
                        CircuitAverage::Resistance => 2.0 / (own + next),
                        CircuitAverage::Conductance => 0.5 / own + 0.5 / next,
                    };
                    if conductance > 0.0 {
                        visit(one, other, share * conductance);
                    }
                }
            }
            if row % 64 == 0 {
                report("wiring", row as f64 / shape.rows as f64)?;
            }
        }
        Ok(())
    }

    /// For each cell, the one that stands for its node, once the short circuits and the `terminals` are fused.
    /// A blocked cell has a node only in a region that has an open one.
    fn fuse(&self, terminals: &[&[u32]]) -> Result<Vec<u32>> {
        let mut fused = UnionFind::new(self.resistances.len());
        for region in self.short_circuits.iter().map(Vec::as_slice).chain(terminals.iter().copied()) {
            region.windows(2).for_each(|pair| _ = fused.join(pair[0], pair[1]));
        }
        let (mut roots, mut is_open) = (
            memory::collect((0..self.resistances.len() as u32).map(|cell| fused.root(cell)))?,
            vec![false; fused.len()],
        );
        roots
            .iter()
            .zip(&self.resistances)
            .for_each(|(&root, own)| is_open[root as usize] |= own.is_finite());
        roots.iter_mut().filter(|root| !is_open[**root as usize]).for_each(|root| *root = NO_NODE);
        Ok(roots)
    }
}

/// A resistor to a node with a lesser number.
#[derive(Clone, Copy, Default)]
pub(super) struct Resistor {
    pub to: u32,
    pub conductance: f64,
}

/// The nodes that current can reach. Those whose voltages are unknown come first, and the grounded ones last.
pub(super) struct Network {
    pub node_of: Vec<u32>,
    pub unknowns: usize,
    /// Where each node's resistors start, and where the last one's end.
    starts: Vec<usize>,
    resistors: Vec<Resistor>,
    pub terminals: Vec<Terminal>,
}

/// Where an island is attached.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Terminal {
    /// There is none if no other is in its piece.
    pub node: u32,
    /// Those with the same are joined, unless it is [`NO_NODE`].
    pub piece: u32,
}

impl Network {
    /// The first of the `terminals` in each connected piece is at 0 V.
    pub fn grounding_one(terrain: &Terrain, terminals: &[&[u32]]) -> Result<Self> {
        Self::new(terrain, terminals, 1)
    }

    pub fn grounding_all(terrain: &Terrain, terminals: &Regions) -> Result<Self> {
        Self::new(terrain, &Vec::from_iter(terminals.iter().map(Vec::as_slice)), usize::MAX)
    }

    fn new(terrain: &Terrain, terminals: &[&[u32]], grounded_a_piece: usize) -> Result<Self> {
        let (mut node_of, mut pieces) = (terrain.fuse(terminals)?, UnionFind::new(terrain.resistances.len()));
        terrain.each_pair(|one, other, _| {
            if node_of[one] != NO_NODE && node_of[other] != NO_NODE {
                pieces.join(node_of[one], node_of[other]);
            }
        })?;
        let mut attach =
            |node: u32| Terminal { node, piece: if node == NO_NODE { NO_NODE } else { pieces.root(node) } };
        let mut terminals = Vec::from_iter(terminals.iter().map(|cells| attach(node_of[cells[0] as usize])));
        let mut distinct = terminals.clone();
        distinct.sort_unstable_by_key(|terminal| (terminal.piece, terminal.node));
        distinct.dedup();
        let live = Vec::from_iter(
            distinct.chunk_by(|one, other| one.piece == other.piece).filter(|piece| piece.len() > 1),
        );
        let mut grounded = Vec::from_iter(
            live.iter().flat_map(|piece| piece.iter().take(grounded_a_piece)).map(|terminal| terminal.node),
        );
        grounded.sort_unstable();

        let (mut spans, mut numbers) = (Vec::<Span>::new(), vec![NO_NODE; node_of.len()]);
        for (cell, &root) in
            terrain.shape.cells_in(0..terrain.shape.rows).zip(&node_of).filter(|cell| *cell.1 != NO_NODE)
        {
            let piece = pieces.root(root);
            if live.binary_search_by_key(&piece, |own| own[0].piece).is_ok()
                && grounded.binary_search(&root).is_err()
            {
                if numbers[root as usize] == NO_NODE {
                    numbers[root as usize] = spans.len() as u32;
                    memory::push(&mut spans, Span::of(root))?;
                }
                terrain.cover(&mut spans[numbers[root as usize] as usize], cell);
            }
        }
        dissection::order(&mut spans);
        (0..)
            .zip(spans.iter().map(|span| span.node).chain(grounded.iter().copied()))
            .for_each(|(number, root)| numbers[root as usize] = number);
        let nodes = node_of.iter_mut().chain(terminals.iter_mut().map(|terminal| &mut terminal.node));
        nodes.filter(|node| **node != NO_NODE).for_each(|node| *node = numbers[*node as usize]);
        let network = Self {
            node_of,
            unknowns: spans.len(),
            starts: vec![0; spans.len() + grounded.len() + 1],
            resistors: Vec::new(),
            terminals,
        };
        network.wired(terrain)
    }

    fn wired(mut self, terrain: &Terrain) -> Result<Self> {
        let Self { node_of, starts, resistors, .. } = &mut self;
        let ends = |one: usize, other: usize| {
            let (to, from) = (node_of[one].min(node_of[other]), node_of[one].max(node_of[other]));
            (from != NO_NODE && from != to).then_some((from as usize, to))
        };
        terrain.each_pair(|one, other, _| {
            ends(one, other).into_iter().for_each(|(from, _)| starts[from] += 1)
        })?;
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        *resistors = memory::collect(std::iter::repeat_n(Resistor::default(), starts[starts.len() - 1]))?;
        terrain.each_pair(|one, other, conductance| {
            if let Some((from, to)) = ends(one, other) {
                starts[from] -= 1;
                resistors[starts[from]] = Resistor { to, conductance };
            }
        })?;
        starts
            .windows(2)
            .for_each(|own| resistors[own[0]..own[1]].sort_unstable_by_key(|resistor| resistor.to));
        Ok(self)
    }

    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    /// In the order of their other ends. Several may lead to one.
    #[inline(always)]
    pub fn resistors(&self, node: usize) -> &[Resistor] {
        &self.resistors[self.starts[node]..self.starts[node + 1]]
    }
}

impl Terrain {
    /// A cell at a seam touches the far side, so it counts as lying all along that axis.
    fn cover(&self, span: &mut Span, cell: Cell) {
        let [_, rows_wrap, cols_wrap] = self.wrap.axes();
        let far = |at: usize, len: usize, wraps: bool| if wraps && at == 0 { len - 1 } else { at };
        span.cover(cell);
        span.cover(Cell::new(
            far(cell.row, self.shape.rows, rows_wrap),
            far(cell.col, self.shape.cols, cols_wrap),
        ));
    }
}
