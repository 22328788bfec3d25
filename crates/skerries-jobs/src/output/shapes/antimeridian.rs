//! Brings shapes whose longitudes run on into -180..180, by cutting them at the antimeridian.

use std::collections::BTreeMap;

use super::Polygon;
use super::rings::{self, Edge};
use super::spot::{HALF_TURN, POLE, Spot, TURN, turns};

pub fn cut_line(path: &[Spot]) -> Vec<Vec<Spot>> {
    let mut parts: Vec<Vec<Spot>> = Vec::new();
    for (from, to) in cut_edges(rings::edges_along(path)) {
        match parts.last_mut() {
            Some(part) if part.last() == Some(&from) => part.push(to),
            _ => parts.push(vec![from, to]),
        }
    }
    parts
}

/// Cuts the polygons of one island, and joins those that meet at the longitude `seam`. The rings
/// come in with their first spot repeated, and go out without. `loose` are the edges of further ones.
pub fn cut_polygons(polygons: Vec<Polygon<Spot>>, loose: Vec<Edge>, seam: Option<i64>) -> Vec<Polygon<Spot>> {
    let seam = seam.map(|lon| lon - turns(lon) * TURN).filter(|&lon| lon != -HALF_TURN);
    let (mut whole, mut edges) = (Vec::new(), Vec::from_iter(cut_edges(loose.into_iter())));
    for polygon in polygons {
        match uncut(&polygon, seam) {
            Some(polygon) => whole.push(polygon),
            None => edges.extend(cut_edges(polygon.iter().flat_map(|ring| rings::edges_along(ring)))),
        }
    }
    // Shores that go round the Earth on balance have a pole on their left, and those that are on
    // balance a hole have both.
    let poles: &[i64] = match edges.iter().map(|(from, to)| to.lon - from.lon).sum::<i64>() {
        0 if rings::area(edges.iter().copied()) < 0 => &[-1, 1],
        0 => &[],
        eastward => &[eastward.signum()],
    };
    for sign in poles {
        let (lon, lat) = (sign * HALF_TURN, sign * POLE);
        edges.push((Spot { lon, lat }, Spot { lon: -lon, lat }));
    }
    for lon in [-HALF_TURN, HALF_TURN].into_iter().chain(seam) {
        close_along(lon, &mut edges);
    }
    whole.extend(rings::assemble(edges));
    whole
}

/// The polygon within -180..180, if moving it there is all that it needs.
fn uncut(polygon: &Polygon<Spot>, seam: Option<i64>) -> Option<Polygon<Spot>> {
    let moved = |ring: &Vec<Spot>| {
        let turns = turns(ring.iter().map(|spot| spot.lon).min()?);
        let spots: Vec<_> = ring[..ring.len() - 1].iter().map(|spot| spot.back(turns)).collect();
        let fits = spots.iter().all(|spot| spot.lon <= HALF_TURN && Some(spot.lon) != seam);
        (fits && ring.first() == ring.last()).then_some(spots)
    };
    let is_inside_out = rings::area(rings::edges_along(&polygon[0])) < 0;
    if is_inside_out { None } else { polygon.iter().map(moved).collect() }
}

/// Edges that span at most a turn, in parts within -180..180.
fn cut_edges(edges: impl Iterator<Item = Edge>) -> impl Iterator<Item = Edge> {
    let halves = edges.flat_map(|(from, to)| {
        let (west, east) = (from.min(to), from.max(to));
        let lon = turns(west.lon) * TURN + HALF_TURN;
        let mut crossing = to;
        if east.lon > lon {
            let rise = i128::from(east.lat - west.lat) * i128::from(lon - west.lon);
            crossing = Spot { lon, lat: west.lat + (rise / i128::from(east.lon - west.lon)) as i64 };
        }
        [(from, crossing), (crossing, to)]
    });
    halves.filter(|(from, to)| from != to).map(|(from, to)| {
        let turns = turns(from.lon.min(to.lon));
        (from.back(turns), to.back(turns))
    })
}

/// Replaces the edges along a meridian with those that lead from where shores end on it to where
/// they begin. That closes a cut, and also drops a shore that has land on both sides.
fn close_along(lon: i64, edges: &mut Vec<Edge>) {
    edges.retain(|(from, to)| from.lon != lon || to.lon != lon);
    let mut arrivals = BTreeMap::<Spot, i32>::new();
    for (spot, count) in edges.iter().flat_map(|&(from, to)| [(from, -1), (to, 1)]) {
        if spot.lon == lon {
            *arrivals.entry(spot).or_default() += count;
        }
    }
    let mut northward = 0;
    for ((&south, count), &north) in arrivals.iter().zip(arrivals.keys().skip(1)) {
        northward += count;
        let edge = if northward > 0 { (south, north) } else { (north, south) };
        edges.extend(std::iter::repeat_n(edge, northward.unsigned_abs() as usize));
    }
}
