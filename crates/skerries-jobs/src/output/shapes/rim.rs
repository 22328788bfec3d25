//! Clips shapes at the rim of the Earth, on a map that reaches beyond it.
//!
//! A shore is followed from corner to corner, and halving finds where it crosses the rim. The
//! stretches that are left end on the rim, and are joined along it.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::iter::once;

use skerries_io::internal::Projection;

use super::earth::{Earth, LONGEST, ROUNDING};
use super::rings::{self, Edge};
use super::spot::{DEGREE, HALF_TURN, POLE, Spot, TURN, units};
use super::{GridPoint, Polygon};

/// Formulas are ambiguous on the rim itself, so shapes are clipped just within it: this far from a
/// cut, and this share of a horizon's radius from that.
const CUT_MARGIN: i64 = ROUNDING / 10;
const HORIZON_MARGIN: f64 = 1e-5;
/// The places on a horizon are angles, in so many parts of a turn.
const HORIZON_PLACES: i64 = 1 << 48;

/// The outline of the Earth on a map.
#[derive(Clone, Copy)]
pub(super) struct Rim {
    /// A point well within it.
    centre: GridPoint,
    kind: Kind,
    /// Whether left and right change places between the grid and the Earth.
    pub is_mirrored: bool,
}

#[derive(Clone, Copy)]
enum Kind {
    /// The Earth is cut open along a meridian, as by Mollweide's or a conic projection. In longitude
    /// and latitude the rim is a rectangle, from `west` to a turn further east.
    Cut { west: i64 },
    /// The rim is the horizon or the antipode of an azimuthal projection.
    Horizon,
}

impl Rim {
    /// The rim of a map whose longitudes run on from `west`, and that reaches beyond a pole.
    pub fn of_graticule(earth: &Earth, centre: GridPoint, west: i64) -> Option<Self> {
        Some(Self { centre, kind: Kind::Cut { west }, is_mirrored: earth.is_mirrored(centre)? })
    }

    /// The rim of any other projection.
    pub fn of_projection(earth: &Earth, projection: &Projection) -> Option<Self> {
        let (centre, kind) = match cut_meridian(projection) {
            Some(west) => {
                (earth.grid_point((west + HALF_TURN) as f64 / DEGREE as f64, 20.0)?, Kind::Cut { west })
            }
            None => {
                let lattice = (-8..=8).flat_map(|lat| (-18..18).map(move |lon| (lon, lat)));
                let points = lattice
                    .filter_map(|(lon, lat)| earth.grid_point(10.0 * f64::from(lon), 10.0 * f64::from(lat)));
                let points: Vec<_> = points.filter(|&point| earth.spot(point).is_some()).collect();
                let mean =
                    |part: fn(&GridPoint) -> f64| points.iter().map(part).sum::<f64>() / points.len() as f64;
                ((mean(|point| point.0), mean(|point| point.1)), Kind::Horizon)
            }
        };
        Some(Self { centre, kind, is_mirrored: earth.is_mirrored(centre)? })
    }

    /// The meridian along which clipped shapes may meet.
    pub fn seam(&self) -> Option<i64> {
        match self.kind {
            Kind::Cut { west } => Some(west),
            Kind::Horizon => None,
        }
    }

    /// The edges of the part of a polygon that is on the Earth.
    pub fn clip(&self, earth: &Earth, polygon: &Polygon<GridPoint>) -> Option<Vec<Edge>> {
        let mut edges = Vec::new();
        // At each place on the rim: the shores that end there, less those that begin.
        let mut arrivals = BTreeMap::<i64, (i32, Spot)>::new();
        for ring in polygon {
            let closed: Vec<_> = ring.iter().chain(ring.first()).copied().collect();
            let mut stretches = self.stretches(earth, &closed);
            if self.holds(earth, ring[0]) {
                let first = stretches.remove(0);
                let Some(last) = stretches.last_mut() else {
                    edges.extend(rings::edges_along(&earth.ring(ring)?));
                    continue;
                };
                last.extend(&first[1..]);
            }
            for stretch in stretches {
                let mut path = self.path(earth, &stretch)?;
                for (point, end, count) in
                    [(stretch[0], 0, -1), (stretch[stretch.len() - 1], path.len() - 1, 1)]
                {
                    let place = self.land_on(point, &mut path[end])?;
                    arrivals.entry(place).or_insert((0, path[end])).0 += count;
                }
                edges.extend(rings::edges_along(&path));
            }
        }
        arrivals.retain(|_, (count, _)| *count != 0);
        if arrivals.is_empty() {
            if self.is_within(earth, polygon) {
                let start = self.spot_at(earth, 0)?;
                edges.extend(rings::edges_along(&self.follow(earth, (0, start), (self.length(), start))?));
            }
            return Some(edges);
        }
        // The rim has land on its left from where a shore ends to where the next begins.
        let ends: Vec<_> = arrivals.into_iter().collect();
        let totals = ends.iter().scan(0, |total, (_, (count, _))| {
            *total += count;
            Some(*total)
        });
        let water = totals.clone().min()?;
        for (((from, (_, start)), (to, (_, end))), total) in rings::edges(&ends).zip(totals) {
            if total > water {
                let to = if to > from { to } else { to + self.length() };
                edges.extend(rings::edges_along(&self.follow(earth, (from, start), (to, end))?));
            }
        }
        Some(edges)
    }

    /// The stretches of a path that are on the Earth.
    pub fn stretches(&self, earth: &Earth, path: &[GridPoint]) -> Vec<Vec<GridPoint>> {
        let mut was_on = self.holds(earth, path[0]);
        let mut stretches = Vec::from_iter(was_on.then(|| vec![path[0]]));
        let extend = |stretches: &mut Vec<Vec<GridPoint>>, points: &[GridPoint]| {
            stretches.last_mut().into_iter().for_each(|stretch| stretch.extend(points));
        };
        for &[from, to] in path.array_windows() {
            let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).ceil();
            let (down, across) = ((to.0 - from.0) / steps, (to.1 - from.1) / steps);
            let mut before = from;
            for step in 1..=steps as usize {
                let point = (from.0 + down * step as f64, from.1 + across * step as f64);
                let is_on = self.holds(earth, point);
                match (was_on, is_on) {
                    (true, false) => extend(&mut stretches, &[before, self.crossing(earth, before, point)]),
                    (false, true) => stretches.push(vec![self.crossing(earth, point, before), point]),
                    _ => {}
                }
                (before, was_on) = (point, is_on);
            }
            if was_on {
                extend(&mut stretches, &[to]);
            }
        }
        stretches
    }

    fn holds(&self, earth: &Earth, point: GridPoint) -> bool {
        let Some(spot) = earth.spot(point) else { return false };
        match self.kind {
            Kind::Cut { west } => {
                let from_middle = earth.within_turn(spot, west).lon - west - HALF_TURN;
                from_middle.abs() < HALF_TURN - CUT_MARGIN && spot.lat.abs() < POLE - CUT_MARGIN
            }
            Kind::Horizon => earth.spot(between(self.centre, point, 1.0 + HORIZON_MARGIN)).is_some(),
        }
    }

    /// The last point on the Earth on the way from `on` to `off`.
    fn crossing(&self, earth: &Earth, mut on: GridPoint, mut off: GridPoint) -> GridPoint {
        for _ in 0..50 {
            let middle = between(on, off, 0.5);
            *if self.holds(earth, middle) { &mut on } else { &mut off } = middle;
        }
        on
    }

    fn path(&self, earth: &Earth, stretch: &[GridPoint]) -> Option<Vec<Spot>> {
        if let Kind::Cut { west } = self.kind {
            let path = earth.shore(stretch.iter().copied())?;
            return Some(path.into_iter().map(|spot| earth.within_turn(spot, west)).collect());
        }
        // Towards a horizon the map shows ever more ground, so the steps get ever smaller.
        let approach =
            |end, next| (1..32).map(move |step| between(end, next, (f64::from(step) / 32.0).powi(2)));
        let last = stretch.len() - 1;
        let points = once(stretch[0])
            .chain(approach(stretch[0], stretch[1]))
            .chain(stretch[1..last].iter().copied())
            .chain(approach(stretch[last], stretch[last - 1]).rev())
            .chain([stretch[last]]);
        Some(rings::round_poles(&earth.shore(points)?))
    }

    /// Places on the rim run from 0 to this, with the Earth on their left.
    fn length(&self) -> i64 {
        match self.kind {
            Kind::Cut { .. } => 3 * TURN,
            Kind::Horizon => HORIZON_PLACES,
        }
    }

    /// Puts the end of a stretch right on the rim, and returns its place. `None` if the formulas gave
    /// out before they came to the cut.
    fn land_on(&self, point: GridPoint, spot: &mut Spot) -> Option<i64> {
        let Kind::Cut { west } = self.kind else {
            let (up, right) = (self.centre.0 - point.0, point.1 - self.centre.1);
            let turns = if self.is_mirrored { -up } else { up }.atan2(right) / TAU;
            return Some(((turns * HORIZON_PLACES as f64) as i64).rem_euclid(HORIZON_PLACES));
        };
        let (east, north) = (spot.lon - west, spot.lat + POLE);
        let sides = [
            (north, east),
            (TURN - east, TURN + north),
            (HALF_TURN - north, 2 * TURN + HALF_TURN - east),
            (east, 3 * TURN - north),
        ];
        let (_, place) = sides.into_iter().min().filter(|&(gap, _)| gap < DEGREE)?;
        *spot = on_rectangle(west, place);
        Some(place % self.length())
    }

    /// Where the ray at a horizon's `place` meets the rim, if it does.
    fn point_at(&self, earth: &Earth, place: i64) -> Option<GridPoint> {
        let (up, right) = (TAU * place as f64 / HORIZON_PLACES as f64).sin_cos();
        let towards = (self.centre.0 + if self.is_mirrored { up } else { -up }, self.centre.1 + right);
        let mut farther = (0..48).map(|doublings| between(self.centre, towards, 2f64.powi(doublings)));
        Some(self.crossing(earth, self.centre, farther.find(|&point| !self.holds(earth, point))?))
    }

    fn spot_at(&self, earth: &Earth, place: i64) -> Option<Spot> {
        match self.kind {
            Kind::Cut { west } => Some(on_rectangle(west, place)),
            Kind::Horizon => earth.spot(self.point_at(earth, place)?),
        }
    }

    /// Whether the rim lies within a polygon whose shores do not cross it.
    fn is_within(&self, earth: &Earth, polygon: &Polygon<GridPoint>) -> bool {
        // Sevenths of a turn keep off the rows and columns, where a shore may touch the rim.
        let point = (1..7).find_map(|seventh| self.point_at(earth, seventh * HORIZON_PLACES / 7));
        point.is_some_and(|(row, col)| {
            let shores = polygon.iter().flat_map(|ring| rings::edges(ring));
            shores.filter(|(from, to)| (from.0 < row) != (to.0 < row) && from.1 < col).count() % 2 == 1
        })
    }

    /// The rim from one place, and its spot, to a later one.
    fn follow(&self, earth: &Earth, from: (i64, Spot), to: (i64, Spot)) -> Option<Vec<Spot>> {
        let mut path = vec![from.1];
        if let Kind::Cut { west } = self.kind {
            let corners = (from.0 / HALF_TURN + 1..).map(|half_turns| half_turns * HALF_TURN);
            path.extend(corners.take_while(|&place| place < to.0).map(|place| on_rectangle(west, place)));
            path.push(to.1);
        } else {
            self.follow_horizon(earth, from.0, to, &mut path)?;
        }
        Some(path)
    }

    fn follow_horizon(
        &self,
        earth: &Earth,
        from: i64,
        (to, end): (i64, Spot),
        path: &mut Vec<Spot>,
    ) -> Option<()> {
        let (start, half) = (*path.last()?, from.midpoint(to));
        let (middle, end) = (self.spot_at(earth, half)?.near(start.lon), end.near(start.lon));
        let is_short = start.span(end).max(start.span(middle)) <= LONGEST;
        let is_straight = 1024 * middle.span(start.mean(end)) <= start.span(end);
        // Only next to a pole does it take the finest steps to come short.
        let is_done = match HORIZON_PLACES / (to - from) {
            ..64 => false,
            64..0x400 => is_short && is_straight,
            0x400..0x1_0000_0000 => is_short,
            _ => true,
        };
        if is_done {
            path.push(end);
            return Some(());
        }
        self.follow_horizon(earth, from, (half, middle), path)?;
        self.follow_horizon(earth, half, (to, end), path)
    }
}

/// The spot at a place on the rim of a cut Earth, which runs east from the south-west corner.
fn on_rectangle(west: i64, place: i64) -> Spot {
    let place = place % (3 * TURN);
    let along = |start: i64, length: i64| (place - start).clamp(0, length);
    Spot {
        lon: west + along(0, TURN) - along(TURN + HALF_TURN, TURN),
        lat: along(TURN, HALF_TURN) - along(2 * TURN + HALF_TURN, HALF_TURN) - POLE,
    }
}

/// The meridian at which a parallel leaps across the map, if it does.
fn cut_meridian(projection: &Projection) -> Option<i64> {
    // No projection has its antipode, where a parallel leaps as well, on so odd a one.
    let xy = |lon: f64| projection.xy(if lon > 180.0 { lon - 360.0 } else { lon }, 12.3456);
    let leap = |&(west, east): &(f64, f64)| {
        xy(west).zip(xy(east)).map_or(0.0, |(west, east)| (east.0 - west.0).hypot(east.1 - west.1))
    };
    let by_leap = |one: &(f64, f64), other: &(f64, f64)| leap(one).total_cmp(&leap(other));
    let widest = (-180..180).map(|lon| (f64::from(lon) + 0.3, f64::from(lon) + 1.3)).max_by(by_leap)?;
    let narrowed = (0..32).fold(widest, |(west, east), _| {
        let middle = west.midpoint(east);
        std::cmp::max_by((west, middle), (middle, east), by_leap)
    });
    // Rounded, so that a cut on the antimeridian is right on it.
    let lon = (units(narrowed.0) + CUT_MARGIN / 2).div_euclid(CUT_MARGIN) * CUT_MARGIN;
    (leap(&narrowed) > leap(&widest) / 8.0).then_some(if lon > 0 { lon - TURN } else { lon })
}

/// The point that is `share` of the way from one to another.
fn between(from: GridPoint, to: GridPoint, share: f64) -> GridPoint {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}
