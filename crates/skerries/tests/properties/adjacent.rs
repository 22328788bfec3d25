//! Adjacent islands, against a look at each cell of the raster of zones.

use std::collections::BTreeSet;

use skerries::{Bridges, Corridors, Costs, Distance, Grid, Joining, Place, Travel};

use crate::maps::{Case, cells, for_seeds, on_every_engine};
use crate::plain;
use crate::travel::Terrain;

fn meeting(case: &Case, zones: &Grid<u32>) -> Vec<(u32, u32)> {
    let around = |cell| {
        (0..9)
            .filter_map(move |way| plain::step(case.shape(), case.wraps(), cell, (way / 3 - 1, way % 3 - 1)))
    };
    let pairs =
        cells(case.shape()).flat_map(|cell| around(cell).map(move |other| (zones[cell], zones[other])));
    BTreeSet::from_iter(pairs.filter(|pair| 0 < pair.0 && pair.0 < pair.1)).into_iter().collect()
}

#[test]
fn each_pair_whose_zones_meet_has_its_own_bridge() {
    for_seeds(100, |rng| {
        let mut terrain = Terrain::random(rng, 300);
        terrain.case.joining =
            if terrain.case.joining == Joining::Ids { Joining::Ids } else { Joining::Land };
        let (case, islands) = (&terrain.case, terrain.case.islands());
        let bridges = Bridges::new(&islands);
        let pairs = meeting(case, &Distance::new(islands.map()).nearest(&islands).unwrap());
        let expected = Vec::from_iter(
            pairs.into_iter().map(|(one, other)| bridges.between(one, other).unwrap().unwrap()),
        );
        assert_eq!(on_every_engine(|| bridges.adjacent().unwrap()), expected);

        if !(1..30).contains(&islands.count()) {
            return;
        }
        let (costs, ids) = (
            Costs::new(&terrain.costs).unwrap(),
            Vec::from_iter(islands.measure().unwrap().iter().map(|island| island.id())),
        );
        let corridors = Corridors::new(&islands, costs.clone()).moves(terrain.moves);
        let place = |&id: &u32| {
            Place::region(case.land().into_iter().filter(|&cell| islands.id_at(cell) == Some(id)))
        };
        let trip = ids
            .iter()
            .map(place)
            .fold(Travel::new(islands.map()).costs(costs).moves(terrain.moves), Travel::start);
        let pairs = meeting(case, &trip.plan().unwrap().nearest().unwrap());
        let between = |(one, other): (u32, u32)| {
            corridors.clone().between(ids[one as usize - 1], ids[other as usize - 1]).unwrap()
        };
        let (found, expected) = (
            on_every_engine(|| corridors.clone().adjacent().unwrap()),
            Vec::from_iter(pairs.into_iter().filter_map(between)),
        );
        assert_eq!(found.len(), expected.len());
        for (found, expected) in found.iter().zip(expected) {
            assert_eq!((found.from_id, found.to_id), (expected.from_id, expected.to_id));
            terrain.assert_near(found.route.cost(), expected.route.cost());
        }
    });
}
