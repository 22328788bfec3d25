//! A map gives the answers of a volume of one plane, which the other tests compare with brute force.

use fastrand::Rng;
use skerries::volume::{self, Extent, Neighbours, Voxel};
use skerries::{
    Bridges, Connectivity, Distance, Gap, Geometry, GridView, Islands, LandRule, Map, Moves, Side, Travel,
    Wrap,
};

use crate::cases::{Case, METRICS, NODATA, assert_close};
use crate::engines::{assert_same, for_seeds, on_every_engine, pick};
use crate::inside::thick;

fn flat(rng: &mut Rng, most: usize) -> (Case, Map, Connectivity) {
    let case = if rng.bool() { thick(rng, most) } else { Case::random(rng, most) };
    let (connectivity, neighbours) =
        pick(rng, &[(Connectivity::Four, Neighbours::Six), (Connectivity::Eight, Neighbours::Eighteen)]);
    let (extent, wrap) = (
        Extent::new(1, case.extent.stacked().rows, case.extent.cols),
        pick(rng, &[Wrap::NONE, Wrap::ROWS, Wrap::COLS, Wrap::ROWS | Wrap::COLS]),
    );
    let case = Case { extent, neighbours, wrap, sides: [1.0, case.sides[0], case.sides[2]], ..case };
    let (grid, rule) = (
        GridView::new(extent.plane(), &case.values).unwrap(),
        LandRule::new().nodata(NODATA).joining(case.joining),
    );
    let geometry = Geometry::plane(case.sides[2], case.sides[1]).unwrap().with_wrap(wrap);
    let map = Map::with_rule(grid, &rule).unwrap().with_geometry(geometry).unwrap();
    (case, map, connectivity)
}

fn assert_all_close(found: &[u32], expected: &[f32]) {
    assert_eq!(found.len(), expected.len());
    found
        .iter()
        .zip(expected)
        .for_each(|(&found, &expected)| assert_close(f32::from_bits(found).into(), expected.into(), 2e-7));
}

fn bits(values: skerries::Grid<f32>) -> Vec<u32> {
    values.into_values().into_iter().map(f32::to_bits).collect()
}

#[test]
fn islands_and_their_measures() {
    for_seeds(300, |rng| {
        let (case, map, connectivity) = flat(rng, 3000);
        assert_same(
            &on_every_engine(|| Islands::find(&map, connectivity).unwrap().labels().unwrap().into_values()),
            &case.labels(),
        );
        let solid = volume::Islands::find(&case.volume(), case.neighbours).unwrap();
        let measures = on_every_engine(|| {
            let islands = Islands::find(&map, connectivity).unwrap();
            Vec::from_iter(
                islands
                    .measure()
                    .unwrap()
                    .iter()
                    .map(|island| (island.centroid(), island.perimeter() + 2.0 * island.area())),
            )
        });
        for (((row, col), surface), island) in measures.into_iter().zip(solid.measure().unwrap().iter()) {
            assert_eq!([0.0, row, col], island.centroid());
            assert_close(surface, island.surface(), 1e-12);
        }
    });
}

#[test]
fn distances_on_every_side() {
    for_seeds(300, |rng| {
        let ((case, map, connectivity), metric) = (flat(rng, 3000), pick(rng, &METRICS));
        let (volume, islands) = (case.volume(), Islands::find(&map, connectivity).unwrap());
        let (distance, solid) =
            (Distance::new(&map).metric(metric), volume::Distance::new(&volume).metric(metric));
        for side in [Side::Outside, Side::Inside, Side::Signed] {
            let found = on_every_engine(|| bits(distance.clone().side(side).values().unwrap()));
            assert_all_close(&found, &solid.clone().side(side).values().unwrap());
        }
        let expected = solid.deepest(&volume::Islands::find(&volume, case.neighbours).unwrap()).unwrap();
        for (found, expected) in on_every_engine(|| distance.deepest(&islands).unwrap()).iter().zip(expected)
        {
            assert_close(found.distance, expected.distance, 1e-12);
            assert_eq!(islands.id_at(found.cell), islands.id_at(expected.cell.cell()));
        }
        for stretch in distance.stretches(connectivity).unwrap() {
            assert!(map.is_land(stretch.nearest));
            assert_close(
                case.length(metric, stretch.farthest.cell.into(), stretch.nearest.into()),
                stretch.farthest.distance,
                1e-12,
            );
        }
        let (nearest, lengths, labels) = (
            on_every_engine(|| distance.nearest(&islands).unwrap().into_values()),
            solid.values().unwrap(),
            case.labels(),
        );
        for cell in (0..labels.len()).step_by(23).filter(|&cell| lengths[cell].is_finite()) {
            let own = case.voxels().zip(&labels).filter(|(_, id)| **id == nearest[cell]);
            let least = own
                .map(|(land, _)| case.length(metric, case.extent.voxel(cell), land))
                .fold(f64::INFINITY, f64::min);
            assert_close(least, lengths[cell].into(), 1e-7);
        }
    });
}

#[test]
fn bridges() {
    for_seeds(200, |rng| {
        let ((case, map, connectivity), metric, gap) =
            (flat(rng, 1500), pick(rng, &METRICS), pick(rng, &[Gap::Centre, Gap::Edge]));
        let islands = (
            Islands::find(&map, connectivity).unwrap(),
            volume::Islands::find(&case.volume(), case.neighbours).unwrap(),
        );
        let (flat, solid) = (
            Bridges::new(&islands.0).metric(metric).gap(gap),
            volume::Bridges::new(&islands.1).metric(metric).gap(gap),
        );
        let limit = 2.1 * case.sides[1];
        let found = on_every_engine(|| {
            [Vec::from_iter(flat.shortest().unwrap()), flat.nearest().unwrap(), flat.within(limit).unwrap()]
                .concat()
        });
        let expected = [
            Vec::from_iter(solid.shortest().unwrap()),
            solid.nearest().unwrap(),
            solid.within(limit).unwrap(),
        ]
        .concat();
        assert_eq!(found.len(), expected.len());
        for (found, expected) in found.iter().zip(expected) {
            assert_close(found.distance, expected.distance, 1e-12);
            assert!(
                case.sides != [1.0; 3]
                    || (found.from, found.to, found.cells())
                        == (expected.from.cell(), expected.to.cell(), expected.cells())
            );
            let way = [vec![found.from], found.path().collect(), vec![found.to]].concat();
            assert!(
                way.windows(2)
                    .all(|step| case.offsets(step[0].into(), step[1].into()).into_iter().max() == Some(1))
            );
        }
    });
}

#[test]
fn travel() {
    for_seeds(200, |rng| {
        let ((case, map, connectivity), cut_corners) = (flat(rng, 2000), rng.bool());
        let water = Vec::from_iter(case.voxels().filter(|&voxel| case.value(voxel) == 0));
        if water.is_empty() {
            return;
        }
        let ([start, goal], moves): ([Voxel; 2], _) =
            ([(); 2].map(|()| pick(rng, &water)), Moves::from_count(connectivity.count().into()).unwrap());
        let trip = Travel::new(&map)
            .moves(moves)
            .cut_corners(cut_corners)
            .start(start.cell())
            .to(goal.cell())
            .plan()
            .unwrap();
        let solid =
            volume::Travel::new(&case.volume()).moves(case.neighbours).cut_corners(cut_corners).start(start);
        let solid = solid.plan().unwrap().field().unwrap();
        let (values, route) =
            on_every_engine(|| (bits(trip.field().unwrap().values().unwrap()), trip.route().unwrap()));
        assert_all_close(&values, &solid.values().unwrap());
        assert_close(
            route.map_or(f64::NAN, |route| route.cost()),
            solid.cost_at(goal).unwrap_or(f64::NAN),
            1e-9,
        );
    });
}
