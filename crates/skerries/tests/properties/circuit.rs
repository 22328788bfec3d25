//! Circuits, against Gaussian elimination on a dense matrix.

use skerries::{
    Cell, Circuit, CircuitAverage, CircuitMode, Connectivity, Costs, Engine, Geometry, Grid, Islands,
    Joining, LandRule, Map, Moves, Shape, Wrap,
};

use crate::maps::{cells, for_seeds, grid_of, pick};
use crate::plain;

struct Board {
    costs: Grid<f64>,
    ids: Grid<u32>,
    short_circuits: Grid<u32>,
    moves: Moves,
    average: CircuitAverage,
    wraps: bool,
}

impl Board {
    /// The resistance from one island to some `sinks`, and each cell's current.
    fn solve(&self, source: u32, sinks: &[u32]) -> (f64, Vec<f64>) {
        let (shape, count) = (self.costs.shape(), self.costs.shape().cells());
        let (all, index) = (Vec::from_iter(cells(shape)), |cell: Cell| cell.row * shape.cols + cell.col);
        let is_terminal = |cell: Cell| self.ids[cell] == source || sinks.contains(&self.ids[cell]);
        let mut nodes = Vec::from_iter(0..count);
        for (&one, &other) in all.iter().flat_map(|one| all.iter().map(move |other| (one, other))) {
            let is_shorted =
                self.short_circuits[one] > 0 && self.short_circuits[one] == self.short_circuits[other];
            if is_shorted || is_terminal(one) && self.ids[one] == self.ids[other] {
                let (kept, merged) = (nodes[index(one)], nodes[index(other)]);
                nodes.iter_mut().filter(|node| **node == merged).for_each(|node| *node = kept);
            }
        }
        let is_open = |cell: Cell| {
            all.iter()
                .any(|&other| nodes[index(other)] == nodes[index(cell)] && self.costs[other].is_finite())
        };
        let mut conductances = vec![vec![0.0; count]; count];
        for (&cell, (down, across)) in
            all.iter().flat_map(|cell| (0..9).map(move |way| (cell, (way / 3 - 1, way % 3 - 1))))
        {
            let Some(other) = plain::step(shape, self.wraps, cell, (down, across)) else { continue };
            let (ends, length) = (
                [cell, other].map(|cell| nodes[index(cell)]),
                ((down * down + across * across) as f64).sqrt(),
            );
            if ends[0] != ends[1]
                && is_open(cell)
                && is_open(other)
                && (length == 1.0 || self.moves == Moves::Eight)
            {
                conductances[ends[0]][ends[1]] += match self.average {
                    CircuitAverage::Resistance => 2.0 / (self.costs[cell] + self.costs[other]) / length,
                    _ => (1.0 / self.costs[cell] + 1.0 / self.costs[other]) / 2.0 / length,
                };
            }
        }
        let node_of = |id: u32| {
            all.iter().find(|&&cell| self.ids[cell] == id && is_open(cell)).map(|&cell| nodes[index(cell)])
        };
        let (Some(start), grounded) =
            (node_of(source), Vec::from_iter(sinks.iter().filter_map(|&id| node_of(id))))
        else {
            return (f64::INFINITY, vec![0.0; count]);
        };
        let is_shorted = sinks.iter().any(|&id| id != source && node_of(id) == Some(start));
        let equation = |node: usize| {
            let mut row = Vec::from_iter(conductances[node].iter().map(|own| -own).chain([0.0]));
            row[node] = conductances[node].iter().sum::<f64>();
            if node == start || grounded.contains(&node) {
                row.fill(0.0);
                (row[node], row[count]) = (1.0, f64::from(node == start));
            }
            row
        };
        let volts = eliminate((0..count).map(equation).collect());
        let flows = |node: usize, sign: f64| {
            (0..count)
                .map(|other| (sign * conductances[node][other] * (volts[node] - volts[other])).max(0.0))
                .sum::<f64>()
        };
        match flows(start, 1.0) {
            ..1e-9 => (if is_shorted { 0.0 } else { f64::INFINITY }, vec![0.0; count]),
            amps => (
                1.0 / amps,
                nodes.iter().map(|&node| flows(node, 1.0).max(flows(node, -1.0)) / amps).collect(),
            ),
        }
    }
}

/// A piece that nothing holds gets 0 V.
fn eliminate(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    for pivot in 0..rows.len() {
        rows[pivot][pivot] = if rows[pivot][pivot] < 1e-10 { 1.0 } else { rows[pivot][pivot] };
        let own = Vec::from_iter(rows[pivot].iter().map(|value| value / rows[pivot][pivot]));
        for row in rows.iter_mut().filter(|row| row[pivot] != 0.0) {
            let factor = row[pivot];
            row.iter_mut().zip(&own).for_each(|(value, own)| *value -= factor * own);
        }
        rows[pivot] = own;
    }
    rows.iter().map(|row| row[row.len() - 1]).collect()
}

#[test]
fn resistances_and_currents_are_those_of_a_dense_solve() {
    for_seeds(200, |rng| {
        let (shape, blocked, shorted) = (
            Shape::new(rng.usize(1..9), rng.usize(3..13)),
            pick(rng, &[0.0, 0.1, 0.4]),
            pick(rng, &[0.0, 0.1]),
        );
        let board = Board {
            costs: grid_of(
                shape,
                |_| if rng.f64() < blocked { f64::NAN } else { 10f64.powf(3.0 * rng.f64()) },
            ),
            ids: grid_of(shape, |_| if rng.u8(..10) == 0 { rng.u32(1..7) } else { 0 }),
            short_circuits: grid_of(shape, |_| if rng.f64() < shorted { rng.u32(1..4) } else { 0 }),
            moves: pick(rng, &[Moves::Four, Moves::Eight]),
            average: pick(rng, &[CircuitAverage::Resistance, CircuitAverage::Conductance]),
            wraps: rng.u8(..4) == 0,
        };
        let (costs, geometry) = (
            Costs::new(&board.costs).unwrap(),
            Geometry::default().with_wrap(if board.wraps { Wrap::COLS } else { Wrap::NONE }),
        );
        let board = Board { costs: grid_of(shape, |cell| board.costs[cell].min(f64::INFINITY)), ..board };
        let [islands, short_circuits] = [&board.ids, &board.short_circuits].map(|ids| {
            let map = Map::with_rule(ids, &LandRule::new().joining(Joining::Ids)).unwrap();
            Islands::find(&map.with_geometry(geometry).unwrap(), Connectivity::Four).unwrap()
        });
        let (mode, ids) = (pick(rng, &[CircuitMode::Pairwise, CircuitMode::OneToAll]), Vec::from_iter(1..7));
        let circuit = Circuit::new(&islands, costs)
            .mode(mode)
            .moves(board.moves)
            .average(board.average)
            .short_circuits(&short_circuits);
        let (flow, count) =
            (Engine::new().threads(rng.usize(1..4)).run(|| circuit.flow().unwrap()), islands.count());
        assert_eq!(
            flow.resistances.len(),
            if mode == CircuitMode::OneToAll { count } else { (count * count - count) / 2 }
        );
        let mut current = vec![0.0; shape.cells()];
        for row in flow.resistances {
            let (expected, own) = board.solve(row.from_id, &row.to_id.map_or(ids.clone(), |id| vec![id]));
            assert!(
                row.resistance == expected || (row.resistance - expected).abs() < 1e-7 * expected,
                "{row:?}, not {expected}"
            );
            current.iter_mut().zip(own).for_each(|(sum, own)| *sum += own);
        }
        for (&found, expected) in flow.current.values().iter().zip(current) {
            assert!((f64::from(found.max(0.0)) - expected).abs() < 1e-5, "{found}, not {expected}");
        }
    });
}
