//! Makes valid polygons of loose edges.

use std::cmp::Reverse;

use super::Polygon;
use super::spot::{POLE, Spot, TURN};

/// A piece of shore, with the land on its left.
pub type Edge = (Spot, Spot);

/// Each vertex of a ring with the next.
pub fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Each vertex of an open path with the next.
pub fn edges_along(path: &[Spot]) -> impl Iterator<Item = Edge> {
    path.array_windows().map(|&[from, to]| (from, to))
}

/// Twice the area on the left of edges that close, or that would if meridians joined them.
pub fn area(edges: impl Iterator<Item = Edge>) -> i128 {
    edges.map(|(from, to)| i128::from(from.lon - to.lon) * i128::from(from.lat + to.lat)).sum()
}

/// A shore that may pass through a pole, which is a line here, though it neither begins nor ends there.
pub fn round_poles(shore: &[Spot]) -> Vec<Spot> {
    let mut path = vec![shore[0]];
    for (from, to) in edges_along(shore).filter(|(_, to)| to.lat.abs() != POLE) {
        let mut lon = path[path.len() - 1].lon;
        if from.lat.abs() == POLE {
            // To have the land on the left, go west along the north one.
            let way = -from.lat.signum();
            path.push(Spot { lon, ..from });
            lon += way * (way * (to.lon - lon)).rem_euclid(TURN);
            path.push(Spot { lon, ..from });
        }
        path.push(to.near(lon));
    }
    path
}

/// The polygons that `loose` bounds. The edges meet only at their ends.
pub fn assemble(loose: Vec<Edge>) -> Vec<Polygon<Spot>> {
    let (mut shells, mut holes) = (Vec::new(), Vec::new());
    for ring in trace(loose) {
        match area(edges(&ring)) {
            0 => {}
            area @ 1i128.. => shells.push((area, ring)),
            _ => holes.push(ring),
        }
    }
    shells.sort_by_key(|&(area, _)| Reverse(area));
    nest(shells.into_iter().map(|(_, shell)| shell).collect(), holes)
}

/// Turning left wherever there is a choice keeps apart land that meets only at a point. Closing a
/// ring as soon as the walk meets itself keeps any ring from touching itself.
fn trace(mut loose: Vec<Edge>) -> Vec<Vec<Spot>> {
    loose.sort_unstable();
    // A vertex goes by the index of the first edge that leaves it.
    let vertex_at = |spot: Spot| loose.partition_point(|edge| edge.0 < spot);
    let (mut used, mut on_walk) = (vec![false; loose.len()], vec![false; loose.len() + 1]);
    let (mut rings, mut walk) = (Vec::new(), Vec::new());
    for first in 0..loose.len() {
        let mut next = (!used[first]).then_some((vertex_at(loose[first].0), first));
        while let Some((vertex, edge)) = next {
            (used[edge], on_walk[vertex]) = (true, true);
            walk.push(vertex);
            let (from, to) = loose[edge];
            let vertex = vertex_at(to);
            if on_walk[vertex] {
                let ring = walk.split_off(walk.iter().rposition(|&own| own == vertex).unwrap_or(0));
                ring.iter().for_each(|&own| on_walk[own] = false);
                rings.push(ring.iter().map(|&own| loose[own].0).collect());
            }
            let choices = (vertex..loose.len()).take_while(|&edge| loose[edge].0 == to);
            let turn = |edge: usize| left_turn(from, to, loose[edge].1);
            let leftmost = choices.filter(|&edge| !used[edge]).max_by(|&a, &b| turn(a).total_cmp(&turn(b)));
            next = leftmost.filter(|_| !walk.is_empty()).map(|edge| (vertex, edge));
        }
    }
    rings
}

fn left_turn(from: Spot, at: Spot, to: Spot) -> f64 {
    let ahead = |axis: fn(Spot) -> i64| (axis(at) - axis(from)) as f64 * (axis(to) - axis(at)) as f64;
    (from.cross(at, to) as f64).atan2(ahead(|spot| spot.lon) + ahead(|spot| spot.lat))
}

/// Gives each hole to the last of the `shells` that is round it.
fn nest(shells: Vec<Vec<Spot>>, holes: Vec<Vec<Spot>>) -> Vec<Polygon<Spot>> {
    // A hole may touch a shell at a vertex, but not in the middle of an edge.
    let probe = |hole: &[Spot]| {
        edges(hole).max_by_key(|(from, to)| from.span(*to)).map_or(hole[0], |(from, to)| from.mean(to))
    };
    let mut holes: Vec<_> = holes.into_iter().map(|hole| (probe(&hole), hole)).collect();
    holes.sort_by_key(|(probe, _)| probe.lat);
    let below = |lat: i64| holes.partition_point(|(probe, _)| probe.lat < lat);
    let (mut owners, mut inside) = (vec![0; holes.len()], vec![false; holes.len()]);
    // What no later shell is round belongs to the first.
    for (index, shell) in shells.iter().enumerate().skip(1) {
        let (mut least, mut most) = (i64::MAX, i64::MIN);
        for (from, to) in edges(shell) {
            let (south, north) = if from.lat < to.lat { (from, to) } else { (to, from) };
            for hole in below(south.lat)..below(north.lat) {
                inside[hole] ^= south.cross(north, holes[hole].0) > 0;
            }
            (least, most) = (least.min(south.lat), most.max(north.lat));
        }
        for hole in below(least)..below(most) {
            if std::mem::take(&mut inside[hole]) {
                owners[hole] = index;
            }
        }
    }
    let mut polygons: Vec<_> = shells.into_iter().map(|shell| vec![shell]).collect();
    for ((_, hole), owner) in holes.into_iter().zip(owners) {
        if let Some(polygon) = polygons.get_mut(owner) {
            polygon.push(hole);
        }
    }
    polygons
}
