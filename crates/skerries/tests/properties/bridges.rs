//! Bridges, against trying every pair of land cells.

use skerries::{Bridge, Bridges, Cell, Grid, Joining, Metric};

use crate::maps::{Case, METRICS, for_seeds, on_every_engine, pick};
use crate::plain::{self, Ruler};

/// The ends, in raster order, of the first of the shortest bridges.
fn plain_shortest(case: &Case, ids: &Grid<u32>, ruler: Ruler) -> Option<(Cell, Cell)> {
    let class = |cell| if case.joining == Joining::ByClass { case.grid[cell] } else { 0 };
    let land: Vec<_> = case.land().into_iter().map(|cell| (cell, ids[cell], class(cell))).collect();
    let (mut least, mut ends) = (f64::INFINITY, None);
    for (index, one) in land.iter().enumerate() {
        for other in land[index..].iter().filter(|other| one.1 != other.1 && one.2 == other.2) {
            if ruler.key(one.0, other.0) < least {
                (least, ends) = (ruler.key(one.0, other.0), Some((one.0, other.0)));
            }
        }
    }
    ends
}

/// The path must lead from end to end in the fewest steps that the metric allows.
fn check_path(bridge: &Bridge, metric: Metric) {
    let steps = Ruler(if metric == Metric::Manhattan { metric } else { Metric::Chebyshev }, (1.0, 1.0));
    let path: Vec<_> = [bridge.from].into_iter().chain(bridge.path()).chain([bridge.to]).collect();
    assert_eq!(bridge.cells() as f64, steps.between(bridge.from, bridge.to) - 1.0);
    assert_eq!(path.len(), bridge.cells() + 2);
    assert!(path.windows(2).all(|pair| steps.between(pair[0], pair[1]) == 1.0), "{path:?}");
}

#[test]
fn the_shortest_bridge_is_the_first_of_the_closest_pairs() {
    for_seeds(1200, |rng| {
        let most_cells = pick(rng, &[100, 1000, 4000]);
        let case = Case::random(rng, most_cells);
        let (ids, ruler) = (plain::ids(&case), Ruler(pick(rng, &METRICS), case.sides));
        let found = on_every_engine(|| Bridges::new(&case.islands()).metric(ruler.0).shortest().unwrap());
        let ends = found.map(|bridge| (bridge.from.min(bridge.to), bridge.from.max(bridge.to)));
        assert_eq!(ends, plain_shortest(&case, &ids, ruler), "{} on {:?}", ruler.0, ruler.1);
        if let Some(bridge) = found {
            assert!(bridge.from_id < bridge.to_id);
            assert_eq!((bridge.from_id, bridge.to_id), (ids[bridge.from], ids[bridge.to]));
            assert_eq!(bridge.distance, ruler.between(bridge.from, bridge.to));
            check_path(&bridge, ruler.0);
        }
    });
}
