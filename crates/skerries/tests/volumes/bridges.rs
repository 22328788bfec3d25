use std::collections::BTreeMap;

use skerries::volume::{Bridge, Bridges, Islands, Voxel};
use skerries::{Gap, Joining, Metric};

use crate::cases::{Case, METRICS, assert_close};
use crate::engines::{for_seeds, on_every_engine, pick};

/// For each pair of ids, the lesser first, a length and whatever else describes their link.
pub type Pairs<T> = BTreeMap<[u32; 2], (f64, T)>;

/// The total of a minimum spanning tree, by Kruskal's method, and its number of links.
pub fn spanning<T>(pairs: &Pairs<T>) -> (f64, usize) {
    let mut links = Vec::from_iter(pairs.iter().map(|(&ids, link)| (link.0, ids)));
    links.sort_by(|one, other| one.0.total_cmp(&other.0));
    let (mut parents, mut tree) = (BTreeMap::new(), (0.0, 0));
    for (length, ids) in links {
        let [one, other] =
            ids.map(|id| std::iter::successors(Some(id), |id| parents.get(id).copied()).last().unwrap());
        if one != other {
            parents.insert(one, other);
            tree = (tree.0 + length, tree.1 + 1);
        }
    }
    tree
}

/// The least length from each island.
pub fn nearest<T>(pairs: &Pairs<T>) -> BTreeMap<u32, f64> {
    let mut least = BTreeMap::new();
    for (id, length) in pairs.iter().flat_map(|(ids, link)| ids.map(|id| (id, link.0))) {
        least.insert(id, length.min(*least.get(&id).unwrap_or(&length)));
    }
    least
}

fn every_pair(case: &Case, metric: Metric, gap: Gap) -> Pairs<[Voxel; 2]> {
    let (labels, mut pairs) = (case.labels(), Pairs::new());
    let land = Vec::from_iter(case.voxels().zip(labels).filter(|cell| cell.1 != 0));
    for (index, &(one, id)) in land.iter().enumerate() {
        for &(other, other_id) in &land[index..] {
            if id != other_id && (case.joining != Joining::ByClass || case.value(one) == case.value(other)) {
                let apart =
                    case.offsets(one, other).map(|offset| offset.saturating_sub((gap == Gap::Edge).into()));
                let link = (case.length(metric, Voxel::default(), apart.into()), [one, other]);
                let best = pairs.entry([id.min(other_id), id.max(other_id)]).or_insert(link);
                *best = if link.0 < best.0 * (1.0 - 1e-12) { link } else { *best };
            }
        }
    }
    pairs
}

#[test]
fn bridges_equal_the_closest_of_all_pairs() {
    for_seeds(200, |rng| {
        let (case, metric, gap) =
            (Case::random(rng, 900), pick(rng, &METRICS), pick(rng, &[Gap::Centre, Gap::Edge]));
        let (islands, pairs) =
            (Islands::find(&case.volume(), case.neighbours).unwrap(), every_pair(&case, metric, gap));
        let (bridges, limit) =
            (Bridges::new(&islands).metric(metric).gap(gap), pick(rng, &[0.0, 2.0, 5.5]) * case.sides[1]);
        let found = on_every_engine(|| {
            [
                Vec::from_iter(bridges.shortest().unwrap()),
                bridges.nearest().unwrap(),
                bridges.network().unwrap(),
                bridges.within(limit).unwrap(),
            ]
        });
        let ids = |bridge: &Bridge| [bridge.from_id.min(bridge.to_id), bridge.from_id.max(bridge.to_id)];
        for bridge in found.iter().flatten() {
            let (length, ends) = pairs[&ids(bridge)];
            assert_close(bridge.distance, length, 1e-12);
            assert_eq!(
                [bridge.from, bridge.to].map(|end| islands.id_at(end).unwrap()),
                [bridge.from_id, bridge.to_id]
            );
            // With unequal sides, rounding may break a tie.
            assert!(
                case.sides != [1.0; 3] || ends == [bridge.from.min(bridge.to), bridge.from.max(bridge.to)]
            );
            let way = [vec![bridge.from], bridge.path().collect(), vec![bridge.to]].concat();
            let size = |step: [usize; 3]| {
                if metric == Metric::Manhattan { step.iter().sum() } else { *step.iter().max().unwrap() }
            };
            assert!(
                way.len() == bridge.cells() + 2
                    && way.windows(2).all(|step| size(case.offsets(step[0], step[1])) == 1)
            );
        }
        let ([shortest, from_each, network, within], least) = (found, nearest(&pairs));
        assert_close(
            shortest.first().map_or(f64::NAN, |it| it.distance),
            least.values().copied().fold(f64::NAN, f64::min),
            1e-12,
        );
        assert!(from_each.iter().map(|bridge| bridge.from_id).eq(least.keys().copied()));
        from_each.iter().for_each(|bridge| assert_close(bridge.distance, least[&bridge.from_id], 1e-12));
        let (total, count) = spanning(&pairs);
        assert_eq!(
            (network.len(), spanning(&network.iter().map(|it| (ids(it), (0.0, ()))).collect()).1),
            (count, count)
        );
        assert_close(network.iter().fold(0.0, |sum, bridge| sum + bridge.distance), total, 1e-9);
        let near = pairs.iter().filter(|pair| pair.1.0 <= limit * (1.0 + 1e-9)).map(|pair| *pair.0);
        assert!(within.iter().map(|bridge| [bridge.from_id, bridge.to_id]).eq(near));
        if let Some((&[one, other], link)) = pairs.last_key_value() {
            assert_close(bridges.between(other, one).unwrap().unwrap().distance, link.0, 1e-12);
            assert_eq!(bridges.between(one, one).unwrap(), None);
        }
    });
}
