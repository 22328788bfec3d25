//! Pulls a way from corner to corner taut, by leaving out the points that it costs less to pass by.

use super::lattice::{Lattice, Point};
use crate::engine::{each, memory};
use crate::travel::Route;
use crate::{Result, Wrap};

/// How many points a shortcut may span in one round. The next round spans as many of those that are left.
const REACH: usize = 8;
/// So that rounding keeps no point on a straight line.
const TIE: f64 = 1.0 + 1e-12;

/// The route through some of `points`, of which the first and the last are centres.
pub(super) fn route(lattice: &Lattice, mut points: Vec<Point>) -> Result<Route> {
    let mut count = usize::MAX;
    while points.len() < count {
        count = points.len();
        points = shortcut(lattice, &points)?;
    }
    let (graph, start) = (&lattice.graph, lattice.cell(lattice.index_at(points[0])));
    let periods = graph.wrap.periods([1, graph.costs.shape().rows, graph.costs.shape().cols]);
    let on_map = |at: f64, period: Option<usize>| {
        period.map_or(at / 2.0, |period| (at / 2.0).rem_euclid(period as f64)) - 0.5
    };
    let spot = |[row, col]: [f64; 2]| (on_map(row, periods[1]), on_map(col, periods[2]));
    // Whoever draws a long line on a globe takes it the short way round, and along a great circle.
    let marks_each_cell = graph.wrap != Wrap::NONE || graph.geometry.sphere().is_some();
    let line = vec![spot(points[0].map(|at| at as f64))];
    let (mut route, mut total) = (Route { cells: vec![start], costs: vec![0.0], length: 0.0, line }, 0.0);
    each("tracing", points.array_windows(), |&[from, to]| {
        lattice.cross(from, to, |piece| {
            if route.cells.last() != Some(&piece.cell) {
                route.cells.push(piece.cell);
                route.costs.push(total + piece.cost / 2.0);
            }
            (total, route.length) = (total + piece.cost, route.length + piece.length);
            route
                .line
                .extend((marks_each_cell || piece.end == to.map(|at| at as f64)).then(|| spot(piece.end)));
        });
    })?;
    route.costs.last_mut().into_iter().for_each(|last| *last = total);
    Ok(route)
}

/// The cheapest way from the first of `points` to the last, by dynamic programming.
fn shortcut(lattice: &Lattice, points: &[Point]) -> Result<Vec<Point>> {
    // For each point its cost, and the one before it.
    let mut best = memory::room_for(points.len())?;
    best.push((0.0, 0));
    each("tracing", 1..points.len(), |to| {
        let ways = (to.saturating_sub(REACH)..to)
            .map(|from| (best[from].0 + lattice.cross(points[from], points[to], drop), from));
        let way = ways.reduce(|longer, shorter| if longer.0 <= shorter.0 * TIE { longer } else { shorter });
        best.extend(way);
    })?;
    let back = std::iter::successors(Some(points.len() - 1), |&index| (index > 0).then(|| best[index].1));
    let mut kept = Vec::from_iter(back.map(|index| points[index]));
    kept.reverse();
    Ok(kept)
}
