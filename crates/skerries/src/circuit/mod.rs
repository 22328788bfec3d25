//! How does current flow between the islands? (McRae, Dickson, Keitt and Shah, "Using circuit theory to model
//! connectivity in ecology, evolution, and conservation", 2008.)
//!
//! The cells become a [`network`] of resistors, whose nodes are ordered by nested [`dissection`]. Its
//! [`voltages`] come from a sparse [`cholesky`] factor.

mod cholesky;
mod dissection;
mod network;
mod voltages;

use std::sync::{Mutex, PoisonError};

use self::network::{Network, Terrain};
use self::voltages::Solution;
use crate::engine::{each, memory, parallel, report, threads};
use crate::grid::Mask;
use crate::{Costs, Error, Grid, Islands, Moves, Result};

/// Where the current goes in and out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CircuitMode {
    /// 1 A from each island to each other in turn. Only those two are single nodes; the rest are ordinary ground.
    #[default]
    Pairwise,
    /// 1 A from each island in turn to all the others, which are at 0 V.
    OneToAll,
    /// 1 A between the islands with these ids.
    Between(u32, u32),
}

/// What joins two neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CircuitAverage {
    /// The mean of their resistances.
    #[default]
    Resistance,
    /// The mean of their conductances.
    Conductance,
}

/// An effective resistance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Resistance {
    /// The id of the island at which the current goes in.
    pub from_id: u32,
    /// That of the one at which it comes out, unless it does at all the others.
    pub to_id: Option<u32>,
    /// It is infinite if they are not joined, and is right to 1e-6 of itself.
    pub resistance: f64,
}

/// The resistances, and the current that goes with them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Flow {
    /// As from [`Circuit::resistances`].
    pub resistances: Vec<Resistance>,
    /// The sum of the currents through each cell, or through the whole node that it is in. It is NaN for
    /// nodata that has none.
    pub current: Grid<f32>,
}

/// The map as a network of resistors, by the conventions of Circuitscape.
///
/// A cell's cost is its resistance, whatever its size, and must not be 0. Diagonals have √2 times as much, and
/// pass between blocked cells. The last digits of a result may differ from run to run.
///
/// ```
/// use skerries::{Circuit, Connectivity, Costs, Grid, Islands, Map};
///
/// let islands = Islands::find(&Map::new(&Grid::from([[1, 0, 1]]))?, Connectivity::Four)?;
/// let pairs = Circuit::new(&islands, Costs::new(&Grid::from([[1, 3, 1]]))?).resistances()?;
/// assert!((pairs[0].resistance - 4.0).abs() < 1e-9);
/// # Ok::<(), skerries::Error>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("circuitscape", "effective resistance"))]
pub struct Circuit<'a> {
    islands: &'a Islands,
    costs: Costs,
    mode: CircuitMode,
    moves: Moves,
    average: CircuitAverage,
    short_circuits: Option<&'a Islands>,
}

/// The cells of each island, by their indices.
type Regions = Vec<Vec<u32>>;
/// The summed current of each cell, if it is wanted.
type Current<'a> = Option<&'a Mutex<Vec<f64>>>;

impl<'a> Circuit<'a> {
    /// Between each two `islands`, with eight moves.
    pub fn new(islands: &'a Islands, costs: Costs) -> Self {
        Self {
            islands,
            costs,
            mode: CircuitMode::default(),
            moves: Moves::Eight,
            average: CircuitAverage::default(),
            short_circuits: None,
        }
    }

    /// Sets where the current goes in and out.
    pub fn mode(self, mode: CircuitMode) -> Self {
        Self { mode, ..self }
    }

    /// Joins each cell to four neighbours, or to eight.
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Sets what joins two neighbours.
    pub fn average(self, average: CircuitAverage) -> Self {
        Self { average, ..self }
    }

    /// Makes each of these `regions` one node, with no resistance within it.
    pub fn short_circuits(self, regions: &'a Islands) -> Self {
        Self { short_circuits: Some(regions), ..self }
    }

    /// The effective resistances, sorted by their ids.
    pub fn resistances(&self) -> Result<Vec<Resistance>> {
        self.solve(None)
    }

    /// Those, and the current.
    pub fn flow(&self) -> Result<Flow> {
        let (shape, current) = (self.costs.shape(), Mutex::new(Vec::new()));
        let resistances = self.solve(Some(&current))?;
        let mut current = memory::collect(
            current.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().map(|own| own as f32),
        )?;
        // Nodata that is part of a node keeps that node's current.
        for index in self.costs.nodata.iter().flat_map(Mask::cells).map(|cell| shape.index(cell)) {
            current[index] = if current[index] > 0.0 { current[index] } else { f32::NAN };
        }
        Ok(Flow { resistances, current: Grid::new(shape, current)? })
    }

    fn solve(&self, current: Current) -> Result<Vec<Resistance>> {
        let (terrain, count) = (Terrain::new(self)?, self.islands.count());
        let held = if current.is_some() && self.mode == CircuitMode::Pairwise { count } else { 0 };
        memory::afford("the circuit", 0, terrain.need(held))?;
        if let Some(current) = current {
            *current.lock().unwrap_or_else(PoisonError::into_inner) =
                memory::zeroed(self.costs.shape().cells())?;
        }
        let regions = regions(self.islands)?;
        let id = |position: usize| self.islands.id(position as u32 + 1);
        let position = |id: u32| self.islands.id_table().index_of(id);
        let mut pairs = match self.mode {
            CircuitMode::OneToAll => {
                let each = Solution::one_to_all(&Network::grounding_all(&terrain, &regions)?, current)?;
                return Ok((0..count)
                    .map(|one| Resistance { from_id: id(one), to_id: None, resistance: each[one] })
                    .collect());
            }
            CircuitMode::Between(one, other) => {
                vec![([position(one.min(other))?, position(one.max(other))?], None)]
            }
            CircuitMode::Pairwise => {
                memory::afford("the pairs", 0, memory::bytes_of::<Resistance>(count.saturating_mul(count)))?;
                Vec::from_iter(
                    (0..count).flat_map(|one| (one + 1..count).map(move |other| ([one, other], None))),
                )
            }
        };
        // Islands of one cell change nothing when they are made nodes, so one factor serves all their pairs.
        let points = Vec::from_iter(
            (0..count).filter(|&island| regions[island].len() == 1 && self.mode == CircuitMode::Pairwise),
        );
        let place = |island: usize| points.binary_search(&island).ok();
        if points.len() > 1 {
            let network = Network::grounding_one(
                &terrain,
                &Vec::from_iter(points.iter().map(|&point| &regions[point][..])),
            )?;
            let solution = Solution::pairwise(&network, current)?;
            for ([one, other], resistance) in &mut pairs {
                *resistance =
                    place(*one).zip(place(*other)).and_then(|(one, other)| solution.between(one, other));
            }
        }
        let alone = |(ends, resistance): &mut ([usize; 2], Option<f64>)| {
            let network = Network::grounding_one(&terrain, &ends.map(|end| &regions[end][..]))?;
            let is_summed = ends.iter().all(|&end| place(end).is_some());
            *resistance = Solution::pairwise(&network, current.filter(|_| !is_summed))?.between(0, 1);
            resistance.map(drop).ok_or_else(voltages::ill_conditioned)
        };
        let rest = Vec::from_iter(pairs.iter_mut().filter(|pair| pair.1.is_none()));
        if memory::afford("the circuit", 0, threads() as u64 * terrain.need(0)).is_ok() {
            parallel::map("solving", rest, alone)?;
        } else {
            let count = rest.len() as f64;
            (0..).zip(rest).try_for_each(|(done, pair)| {
                report("solving", f64::from(done) / count).and_then(|()| alone(pair))
            })?;
        }
        let row = |([one, other], found): ([usize; 2], Option<f64>)| Resistance {
            from_id: id(one),
            to_id: Some(id(other)),
            resistance: found.expect("each pair is solved"),
        };
        Ok(pairs.into_iter().map(row).collect())
    }
}

fn regions(islands: &Islands) -> Result<Regions> {
    let (map, mut regions) = (islands.map(), vec![Vec::new(); islands.count()]);
    if map.shape().cells() >= u32::MAX as usize {
        return Err(
            Error::input(format!("a circuit has at most {} cells", u32::MAX - 1)).cure("coarsen the map")
        );
    }
    each("listing the land", map.land().cells(), |cell| {
        regions[islands.number_at(cell) as usize - 1].push(map.shape().index(cell) as u32)
    })?;
    Ok(regions)
}
