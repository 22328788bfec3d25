//! The voltages of a network, checked by Kirchhoff's law, and the resistances and currents that follow.

use std::sync::PoisonError;

use super::Current;
use super::cholesky::Factor;
use super::network::{NO_NODE, Network, Terminal};
use crate::engine::{memory, parallel, threads};
use crate::{Error, Result};

/// The most sources that are solved for together.
const BLOCK: usize = 12;
/// A solution is refined until its error is this share of it, or so many times.
const GOOD: f64 = 1e-8;
const REFINEMENTS: usize = 6;
/// The share that is promised.
const ACCURACY: f64 = 1e-6;

pub(super) fn ill_conditioned() -> Error {
    Error::input("the costs are too unequal for the circuit to be solved to 1e-6")
        .cure("write inf for the dearest cells, or list the cheapest in ")
        .setting("short_circuits")
}

/// The voltages that one source makes: 1 A into its node or, if that is grounded, 1 V on it.
struct Column {
    source: usize,
    volts: Vec<f64>,
    /// The power that they turn into heat.
    power: f64,
    /// About the share by which that and they may be off.
    error: f64,
}

impl Column {
    /// Writes the current that is left over at each unknown node, and judges the voltages by it.
    fn check(&mut self, network: &Network, residual: &mut [f64]) {
        residual.fill(0.0);
        self.power = 0.0;
        for (node, &own) in self.volts.iter().enumerate() {
            let mut inflow = f64::from(node == self.source);
            for resistor in network.resistors(node) {
                let drop = own - self.volts[resistor.to as usize];
                let current = resistor.conductance * drop;
                (inflow, self.power) = (inflow - current, self.power + current * drop);
                residual.get_mut(resistor.to as usize).into_iter().for_each(|left| *left += current);
            }
            residual.get_mut(node).into_iter().for_each(|left| *left += inflow);
        }
        let (mut leak, mut worst, mut wasted) = (0.0, 0.0f64, 0.0);
        for (left, volts) in residual.iter().zip(&self.volts) {
            (leak, worst, wasted) = (leak + left, worst.max(left.abs()), wasted + left * volts);
        }
        let amps = if self.source < network.unknowns { 1.0 } else { self.power };
        self.error = (f64::abs(leak) + 0.1 * worst) / amps + f64::abs(wasted) / self.power + f64::EPSILON;
    }
}

/// What is to `keep` of the column of each of the `sources`.
fn solve<T: Send>(
    network: &Network,
    sources: &[usize],
    keep: impl Fn(Column) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let factor = (network.unknowns > 0).then(|| Factor::of(network)).transpose()?;
    let blocks = sources.chunks(sources.len().div_ceil(threads()).clamp(1, BLOCK));
    memory::concat(parallel::map("solving", blocks, |sources| {
        let (mut columns, unknowns) = (Vec::new(), network.unknowns);
        for &source in sources {
            let mut volts = memory::zeroed(network.nodes())?;
            volts[source] = f64::from(source >= unknowns);
            columns.push(Column { source, volts, power: 0.0, error: 0.0 });
        }
        let mut residuals = memory::zeroed(sources.len() * unknowns)?;
        for round in 0..=REFINEMENTS {
            columns.iter_mut().enumerate().for_each(|(index, column)| {
                column.check(network, &mut residuals[index * unknowns..][..unknowns])
            });
            let Some(factor) = factor
                .as_ref()
                .filter(|_| round < REFINEMENTS && !columns.iter().all(|column| column.error <= GOOD))
            else {
                break;
            };
            factor.solve(&mut residuals)?;
            for (column, changes) in columns.iter_mut().zip(residuals.chunks(unknowns)) {
                column.volts.iter_mut().zip(changes).for_each(|(volts, change)| *volts += change);
            }
        }
        columns
            .into_iter()
            .map(|column| if column.error <= ACCURACY / 4.0 { keep(column) } else { Err(ill_conditioned()) })
            .collect()
    })?)
}

/// Adds to the `current` of each cell that of its node, which is half of what passes through the node's
/// resistors and what is `fed` into it or drawn from it. `drop` gives the voltage across a resistor, from its two nodes.
fn add(network: &Network, current: Current, mut fed: Vec<f64>, mut drop: impl FnMut(usize, usize) -> f64) {
    let Some(current) = current else { return };
    for node in 0..network.nodes() {
        for resistor in network.resistors(node) {
            let amps = resistor.conductance * drop(node, resistor.to as usize);
            fed[node] += amps;
            fed[resistor.to as usize] += amps;
        }
    }
    let mut current = current.lock().unwrap_or_else(PoisonError::into_inner);
    current
        .iter_mut()
        .zip(&network.node_of)
        .filter(|cell| *cell.1 != NO_NODE)
        .for_each(|(sum, &node)| *sum += 0.5 * fed[node as usize]);
}

/// For each terminal in turn as the source of 1 A, the voltages of all terminals, and their error.
pub(super) struct Solution {
    terminals: Vec<Terminal>,
    columns: Vec<(Vec<f64>, f64)>,
}

impl Solution {
    /// For a network with one grounded terminal in each piece. It adds the `current` of each two.
    pub fn pairwise(network: &Network, current: Current) -> Result<Self> {
        let terminals = network.terminals.clone();
        let is_source = |terminal: &Terminal| (terminal.node as usize) < network.unknowns;
        let sources = Vec::from_iter(
            terminals.iter().filter(|terminal| is_source(terminal)).map(|terminal| terminal.node as usize),
        );
        let solved = solve(network, &sources, |Column { source, volts, error, .. }| {
            let at_terminals = terminals
                .iter()
                .map(|terminal| volts.get(terminal.node as usize).copied().unwrap_or(0.0))
                .collect();
            Ok(((at_terminals, error * volts[source]), current.map(|_| volts)))
        })?;
        let (mut solved, grounded) = (solved.into_iter(), ((vec![0.0; terminals.len()], 0.0), None));
        let each = terminals.iter().map(|terminal| {
            is_source(terminal).then(|| solved.next()).flatten().unwrap_or_else(|| grounded.clone())
        });
        let (columns, volts): (Vec<_>, Vec<_>) = each.unzip();

        let mut members = Vec::from_iter(
            (0..terminals.len()).filter(|&own| current.is_some() && terminals[own].node != NO_NODE),
        );
        members.sort_by_key(|&own| terminals[own].piece);
        for piece in members.chunk_by(|&one, &other| terminals[one].piece == terminals[other].piece) {
            let mut fed = memory::zeroed::<f64>(network.nodes())?;
            for node in piece.iter().map(|&own| terminals[own].node) {
                fed[node as usize] +=
                    piece.iter().filter(|&&other| terminals[other].node != node).count() as f64;
            }
            let mut drops = Vec::new();
            add(network, current, fed, |one, other| {
                // A pair's drop is the difference of two sources'. In order, all those add up in one pass.
                drops.clear();
                drops.extend(piece.iter().map(|&own| {
                    volts[own].as_ref().map_or(0.0, |volts: &Vec<f64>| volts[one] - volts[other])
                }));
                drops.sort_unstable_by(f64::total_cmp);
                drops
                    .iter()
                    .enumerate()
                    .map(|(rank, drop)| drop * (2.0 * rank as f64 + 1.0 - piece.len() as f64))
                    .sum::<f64>()
                    .max(0.0)
            });
        }
        Ok(Self { terminals, columns })
    }

    /// The resistance between two terminals, unless it is so small beside their voltages that it is in doubt.
    pub fn between(&self, one: usize, other: usize) -> Option<f64> {
        let ([from, to], [(near, own), (far, error)]) =
            ([one, other].map(|end| self.terminals[end]), [one, other].map(|end| &self.columns[end]));
        let resistance = (near[one] - near[other]) + (far[other] - far[one]);
        match from.piece == to.piece && from.piece != NO_NODE {
            false => Some(f64::INFINITY),
            true if from.node == to.node => Some(0.0),
            true => (2.0 * (own + error) <= ACCURACY * resistance).then_some(resistance),
        }
    }

    /// For a network whose terminals are all grounded, the resistance from each to the others. It adds the `current` of each.
    pub fn one_to_all(network: &Network, current: Current) -> Result<Vec<f64>> {
        let nodes = network.terminals.iter().map(|terminal| terminal.node);
        let sources = Vec::from_iter(nodes.filter(|&node| node != NO_NODE).map(|node| node as usize));
        let mut solved = solve(network, &sources, |Column { volts, power, .. }| {
            let amps = |one: usize, other: usize| (volts[one] - volts[other]).abs() / power;
            if current.is_some() {
                // All that passes through a terminal's resistors is fed in there, or drawn off.
                let mut fed = memory::zeroed::<f64>(network.nodes())?;
                for (node, resistor) in (network.unknowns..network.nodes())
                    .flat_map(|node| network.resistors(node).iter().map(move |own| (node, own)))
                {
                    let ends =
                        [node, resistor.to as usize].into_iter().filter(|&end| end >= network.unknowns);
                    ends.for_each(|end| fed[end] += resistor.conductance * amps(node, resistor.to as usize));
                }
                add(network, current, fed, amps);
            }
            Ok(1.0 / power)
        })?
        .into_iter();
        let mut pieces = Vec::from_iter(network.terminals.iter().map(|terminal| terminal.piece));
        pieces.sort_unstable();
        let is_shared =
            |piece: u32| pieces.get(pieces.partition_point(|&own| own < piece) + 1) == Some(&piece);
        let resistance = |terminal: &Terminal| match *terminal {
            // All in its piece are one node, by a short circuit.
            Terminal { node: NO_NODE, piece } if piece != NO_NODE && is_shared(piece) => 0.0,
            Terminal { node: NO_NODE, .. } => f64::INFINITY,
            _ => solved.next().unwrap_or(f64::INFINITY),
        };
        Ok(network.terminals.iter().map(resistance).collect())
    }
}
