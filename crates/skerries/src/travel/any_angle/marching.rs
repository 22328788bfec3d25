//! Fast marching (Sethian, "A fast marching level set method for monotonically advancing fronts", 1996).
//!
//! Corners are queued by their cost along a spoke, as in Dijkstra's method. When one is taken, the triangles
//! beside that spoke improve it.

use std::sync::atomic::AtomicU64;

use bytemuck::Zeroable;

use super::lattice::{CORNERS, Lattice, Point, RING, centre, moved};
use super::taut;
use super::wave::{Arrival, Wave, lesser};
use crate::engine::{each, memory, parallel, prefetch, report};
use crate::grid::{TOLERANCE, mask};
use crate::travel::costs::FRAME;
use crate::travel::delta_stepping::{Scores, cost, score};
use crate::travel::place::finder;
use crate::travel::radix_heap::RadixHeap;
use crate::travel::{Place, Route};
use crate::{Cell, Result};

/// The spoke of a corner that is reached straight from a start.
const FROM_START: u8 = 8;
/// Costs that agree in all but so many bits are taken in any order.
const TIED_BITS: u32 = 35;
/// A wave bends round a cell that costs this many times as much as its way does.
const OBSTACLE: f64 = 1.5;

#[derive(Clone, Copy, Zeroable)]
struct Corner {
    score: u64,
    radius: f32,
    /// Those of its [`Arrival`], the share in 255ths.
    spoke: u8,
    share: u8,
    is_settled: bool,
}

impl Corner {
    #[inline(always)]
    fn wave(self) -> Wave {
        Wave { cost: cost(self.score), radius: self.radius.into() }
    }
}

pub(in crate::travel) struct Front<'a> {
    lattice: &'a Lattice,
    corners: Vec<Corner>,
    /// For each corner, the index of the cell that it is reached from, if that is wanted.
    origins: Vec<usize>,
    queue: RadixHeap,
    limit: f64,
    settled: usize,
}

impl<'a> Front<'a> {
    pub fn new(lattice: &'a Lattice, starts: &[Place], max: f64, has_origins: bool) -> Result<Self> {
        let (costs, len) = (&lattice.graph.costs, lattice.graph.costs.layout.len());
        let origins = if has_origins { len } else { 0 };
        memory::afford(
            "travel",
            costs.bytes(),
            memory::bytes_of::<Corner>(len) + memory::bytes_of::<usize>(origins),
        )?;
        let (corners, origins, queue) = (memory::zeroed(len)?, memory::zeroed(origins)?, RadixHeap::new(0));
        let mut front = Self { lattice, corners, origins, queue, limit: max * (1.0 + TOLERANCE), settled: 0 };
        for index in starts.iter().flat_map(Place::cells).map(|cell| costs.layout.index(cell)) {
            for (corner, &radius) in lattice.corners(index).into_iter().zip(&lattice.wheels(index).1.spokes) {
                let wave = Wave { cost: radius * lattice.rate(index), radius };
                if score(wave.cost) > front.corners[corner].score {
                    front.enqueue(corner, wave, FROM_START, 0)?;
                    front.origins.get_mut(corner).into_iter().for_each(|origin| *origin = index);
                }
            }
        }
        Ok(front)
    }

    /// Queues a corner, at no less than the key `floor`.
    #[inline(always)]
    fn enqueue(&mut self, index: usize, wave: Wave, spoke: u8, floor: u64) -> Result<()> {
        self.corners[index] = Corner {
            score: score(wave.cost),
            radius: wave.radius as f32,
            spoke,
            share: 0,
            is_settled: false,
        };
        self.queue.push(floor.max(wave.cost.to_bits() >> TIED_BITS), index)
    }

    /// Settles about `count` more corners, and gives the cost that it has come to, unless none is left.
    fn advance(&mut self, count: usize) -> Result<Option<f64>> {
        let (mut due, end, stride) =
            (Vec::new(), self.settled + count, self.lattice.graph.costs.layout.stride);
        while let Some(key) = self.queue.least().filter(|&key| f64::from_bits(key << TIED_BITS) <= self.limit)
        {
            if self.settled >= end {
                report("travelling", (self.settled as f64 / self.corners.len() as f64).min(1.0))?;
                return Ok(Some(f64::from_bits(key << TIED_BITS)));
            }
            due.clear();
            self.queue.pop(key, &mut due)?;
            // No branch on one corner could be predicted, so each step is taken for all of them in turn.
            let mut fresh = 0;
            for place in 0..due.len() {
                let index = due[place];
                [index - stride, index + stride]
                    .into_iter()
                    .for_each(|near| prefetch::at(self.corners.as_ptr().wrapping_add(near)));
                due[fresh] = index;
                fresh += usize::from(!self.corners[index].is_settled);
            }
            due[..fresh].iter().for_each(|&index| self.settle(index));
            due[..fresh].iter().try_for_each(|&index| self.spread(index, key))?;
            self.settled += fresh;
        }
        Ok(None)
    }

    #[inline(always)]
    fn wave_at(&self, index: usize) -> Wave {
        let corner = self.corners[index];
        Corner { score: corner.score * u64::from(corner.is_settled), ..corner }.wave()
    }

    #[inline(always)]
    fn settle(&mut self, index: usize) {
        let (ring, own) = (self.lattice.ring(index), self.corners[index]);
        let Some(rates) = self.lattice.rates(index, &ring).filter(|_| !own.is_settled) else { return };
        let mut arrival = Arrival { wave: own.wave(), spoke: own.spoke.into(), share: 0.0 };
        if own.spoke != FROM_START {
            arrival = self.lattice.wheels(index).0.improve(
                arrival,
                |spoke| self.wave_at(ring[spoke]),
                |spoke| rates[spoke / 2],
            );
            if !self.origins.is_empty() {
                self.origins[index] =
                    self.origins[ring[(arrival.spoke + usize::from(arrival.share > 0.5)) % 8]];
            }
        }
        let Arrival { wave, spoke, share } = arrival;
        let (spoke, share) = (spoke as u8, (share * 255.0) as u8);
        self.corners[index] =
            Corner { score: score(wave.cost), radius: wave.radius as f32, spoke, share, is_settled: true };
    }

    /// Tells the neighbours of a corner that has been settled.
    #[inline(always)]
    fn spread(&mut self, index: usize, floor: u64) -> Result<()> {
        let (ring, spokes, own) =
            (self.lattice.ring(index), &self.lattice.wheels(index).0.spokes, self.corners[index].wave());
        let Some(rates) = self.lattice.rates(index, &ring) else { return Ok(()) };
        let (mut costs, mut improved) = ([0.0; 8], 0);
        for spoke in 0..8 {
            let next = self.corners[ring[spoke]];
            costs[spoke] = own.cost + lesser(rates[spoke / 2], rates[(spoke + 7) / 2 % 4]) * spokes[spoke];
            improved |= u64::from((score(costs[spoke]) > next.score) & !next.is_settled) << spoke;
        }
        let dear = OBSTACLE * lesser(lesser(rates[0], rates[1]), lesser(rates[2], rates[3]));
        let is_headland = rates.iter().fold(false, |is_odd, &rate| is_odd ^ (rate > dear));
        let radius = if is_headland { 0.0 } else { own.radius };
        mask::ones(improved).map(|spoke| spoke % 8).try_for_each(|spoke| {
            self.enqueue(
                ring[spoke],
                Wave { cost: costs[spoke], radius: radius + spokes[spoke] },
                (spoke as u8 + 4) % 8,
                floor,
            )
        })
    }

    /// The wave at the centre of a cell that is no start.
    #[inline(always)]
    fn arrival(&self, index: usize) -> Option<Arrival> {
        let (corners, wheel, rate) =
            (self.lattice.corners(index), &self.lattice.wheels(index).1, self.lattice.rate(index));
        let mut best = Arrival { wave: Wave { cost: f64::INFINITY, radius: 0.0 }, spoke: 0, share: 0.0 };
        for (spoke, corner) in corners.into_iter().enumerate() {
            let cost = self.wave_at(corner).cost + rate * wheel.spokes[spoke];
            if cost < best.wave.cost {
                (best.wave.cost, best.spoke) = (cost, spoke);
            }
        }
        let best = best
            .wave
            .cost
            .is_finite()
            .then(|| wheel.improve(best, |spoke| self.wave_at(corners[spoke]), |_| rate));
        best.filter(|best| best.wave.cost <= self.limit)
    }

    /// The least cost of every cell and, if the `starts` have names, that of its cheapest start.
    pub fn field(mut self, starts: impl Iterator<Item = (Cell, u32)>) -> Result<(Scores, Option<Vec<u32>>)> {
        while self.advance(1 << 16)?.is_some() {}
        let (layout, shape) = (self.lattice.graph.costs.layout, self.lattice.graph.costs.shape());
        let names = if self.origins.is_empty() { 0 } else { shape.cells() };
        memory::afford(
            "travel",
            0,
            memory::bytes_of::<u64>(layout.len()) + memory::bytes_of::<u32>(2 * names),
        )?;
        let (mut cells, mut names) =
            (memory::zeroed::<AtomicU64>(layout.len())?, memory::zeroed::<u32>(names)?);
        each("travelling", starts, |(cell, name)| {
            *cells[layout.index(cell)].get_mut() = score(0.0);
            names.get_mut(shape.index(cell)).into_iter().filter(|own| **own == 0).for_each(|own| *own = name);
        })?;
        let height = parallel::band_rows(shape, 1);
        let bands = parallel::ranges(shape.rows, height)
            .zip(cells[FRAME * layout.stride..].chunks_mut(height * layout.stride));
        let bands = parallel::map("travelling", bands, |(rows, scores)| {
            let (first, mut nearest) = ((rows.start + FRAME) * layout.stride, Vec::new());
            for index in shape.cells_in(rows).map(|cell| layout.index(cell)) {
                let slot = scores[index - first].get_mut();
                let arrival = if *slot == 0 { self.arrival(index) } else { None };
                arrival.iter().for_each(|arrival| *slot = score(arrival.wave.cost));
                if !names.is_empty() {
                    let corner = |own: Arrival| {
                        self.lattice.corners(index)[(own.spoke + usize::from(own.share > 0.5)) % 4]
                    };
                    let origin = arrival.map_or(index, |arrival| self.origins[corner(arrival)]);
                    nearest.push(names[shape.index(self.lattice.cell(origin))]);
                }
            }
            Ok(nearest)
        })?;
        Ok((Scores { layout, cells }, (!names.is_empty()).then(|| memory::concat(bands)).transpose()?))
    }

    /// Gives the `sink` the route to each of `goals` that has one, after that goal's number.
    pub fn routes(
        mut self,
        starts: &[Place],
        goals: &[(usize, &Place)],
        sink: &mut dyn FnMut(usize, Route),
    ) -> Result<()> {
        let (lattice, is_start, mut reached) = (self.lattice, finder(starts), Some(0.0));
        let index = |cell: Cell| lattice.graph.costs.layout.index(cell);
        for &(number, goal) in goals {
            if let Some(cell) = goal.cells().find(|&cell| is_start(cell)) {
                sink(number, taut::route(lattice, vec![centre(cell)])?);
                continue;
            }
            // All corners of the end must be settled, or its route would depend on the other goals.
            let margin =
                |cell: Cell| 2.0 * lattice.rate(index(cell)) * lattice.wheels(index(cell)).0.spokes[3];
            let end = loop {
                let ends = goal.cells().filter_map(|cell| Some((cell, self.arrival(index(cell))?)));
                let end = ends.min_by(|one, other| one.1.wave.cost.total_cmp(&other.1.wave.cost));
                if reached.is_none_or(|reached| {
                    end.is_some_and(|(cell, end)| end.wave.cost + margin(cell) < reached)
                }) {
                    break end;
                }
                reached = self.advance(256 + self.settled / 16)?;
            };
            if let Some((cell, arrival)) = end {
                sink(number, taut::route(lattice, self.trace(cell, arrival, &is_start)?)?);
            }
        }
        Ok(())
    }

    /// The corners back against the wave, from the centre of `end` to that of a start. Of the two that a ray
    /// passes between, it takes the one that keeps nearer to the ray's whole course.
    fn trace(&self, end: Cell, arrival: Arrival, is_start: &dyn Fn(Cell) -> bool) -> Result<Vec<Point>> {
        let (lattice, mut at, mut drift) = (self.lattice, centre(end), [0.0; 2]);
        let (mut points, mut ways, mut share) =
            (vec![at], [0, 1].map(|next| CORNERS[(arrival.spoke + next) % 4]), arrival.share);
        loop {
            let aim = [0, 1].map(|axis| {
                drift[axis] + ways[0][axis] as f64 + share * (ways[1][axis] - ways[0][axis]) as f64
            });
            let miss = |way: Point| [0, 1].map(|axis| aim[axis] - way[axis] as f64);
            let square = |way: Point| miss(way).iter().map(|miss| miss * miss).sum::<f64>();
            let way = ways[usize::from(share > 0.0 && square(ways[1]) < square(ways[0]))];
            (at, drift) = (moved(at, way, 1), miss(way).map(|miss| miss.clamp(-1.0, 1.0)));
            memory::push(&mut points, at)?;
            let corner = self.corners[lattice.index_at(at)];
            if corner.spoke == FROM_START {
                break;
            }
            ways = [0, 1].map(|next| moved([0, 0], RING[(usize::from(corner.spoke) + next) % 8], 2));
            share = f64::from(corner.share) / 255.0;
        }
        let cost = |point: &Point| score(lattice.cross(at, *point, drop));
        let centres = CORNERS.into_iter().map(|way| moved(at, way, 1)).filter(|point| cost(point) > 0);
        let start = centres.filter(|&point| is_start(lattice.cell(lattice.index_at(point)))).max_by_key(cost);
        points.extend(start);
        points.reverse();
        Ok(points)
    }
}
