use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use fastrand::Rng;
use skerries::volume::{Distance, Islands, Voxel};
use skerries::{Joining, Metric, Side};

use crate::cases::{Case, METRICS, NODATA, assert_close};
use crate::engines::{for_seeds, on_every_engine, pick};

/// Each cell's distance to the nearest of another kind.
fn to_others(case: &Case, metric: Metric) -> Vec<f64> {
    let kind =
        |voxel| if case.joining == Joining::Land { case.value(voxel).min(1) } else { case.value(voxel) };
    let known = Vec::from_iter(
        case.voxels().filter(|&voxel| case.value(voxel) != NODATA).map(|voxel| (voxel, kind(voxel))),
    );
    let least = |from: Voxel| {
        let own = kind(from);
        let others =
            known.iter().filter(|other| other.1 != own).map(|other| case.length(metric, from, other.0));
        if case.value(from) == NODATA { f64::NAN } else { others.fold(f64::INFINITY, f64::min) }
    };
    case.voxels().map(least).collect()
}

/// It is as often the negative of a usual case, whose islands are thin.
pub fn thick(rng: &mut Rng, most: usize) -> Case {
    let (mut case, is_negative) = (Case::random(rng, most), rng.bool());
    let negative = |value| match value {
        0 => 3,
        7 => 0,
        other => other,
    };
    case.values.iter_mut().filter(|_| is_negative).for_each(|value| *value = negative(*value));
    case
}

#[test]
fn distances_inside_equal_the_least_over_all_of_another_kind() {
    for_seeds(300, |rng| {
        let (case, metric) = (thick(rng, 1000), pick(rng, &METRICS));
        let (volume, max) = (case.volume(), pick(rng, &[f64::INFINITY, f64::INFINITY, 2.3 * case.sides[1]]));
        let expected = Vec::from_iter(
            to_others(&case, metric)
                .into_iter()
                .map(|length| if length > max { f64::INFINITY } else { length }),
        );
        let (distance, islands) = (
            Distance::new(&volume).metric(metric).max(max),
            Islands::find(&volume, case.neighbours).unwrap(),
        );
        let bits = |side| {
            Vec::from_iter(distance.clone().side(side).values().unwrap().into_iter().map(f32::to_bits))
        };
        let (inside, signed, deepest) =
            on_every_engine(|| (bits(Side::Inside), bits(Side::Signed), distance.deepest(&islands).unwrap()));
        let mut greatest = BTreeMap::<u32, f64>::new();
        for (index, voxel) in case.voxels().enumerate() {
            let (length, is_water) = (expected[index], case.value(voxel) == 0);
            assert_close(f32::from_bits(inside[index]).into(), if is_water { 0.0 } else { length }, 1e-7);
            assert_close(f32::from_bits(signed[index]).into(), if is_water { length } else { -length }, 1e-7);
            islands
                .id_at(voxel)
                .into_iter()
                .for_each(|id| _ = greatest.insert(id, length.max(*greatest.get(&id).unwrap_or(&0.0))));
        }
        assert_eq!(deepest.len(), greatest.len());
        for (deepest, (id, length)) in deepest.iter().zip(greatest) {
            assert_eq!(islands.id_at(deepest.cell), Some(id));
            assert_close(deepest.distance, length, 1e-12);
            assert_close(expected[case.extent.index(deepest.cell)], length, 1e-12);
        }
    });
}

#[test]
fn each_peak_that_rises_far_enough_gets_one_connected_part() {
    for_seeds(200, |rng| {
        // Sides that are powers of two make equal depths equal to the last bit.
        let case = Case { sides: pick(rng, &[[1.0; 3], [2.0, 0.5, 0.25]]), ..thick(rng, 500) };
        let (metric, length) = (pick(rng, &METRICS), pick(rng, &[0.01, 0.3, 1.0, 2.0]));
        let find = || Islands::find(&case.volume(), case.neighbours).unwrap().split(length, metric).unwrap();
        let (parts, labels, depths) =
            (on_every_engine(|| find().labels().unwrap()), case.labels(), to_others(&case, metric));
        let index = |voxel| case.extent.index(voxel);
        let height = |voxel| (depths[index(voxel)].to_bits(), std::cmp::Reverse(voxel));
        // The highest ground is taken first, until a higher cell is met or the way has dipped too far.
        let stands_out = |&peak: &Voxel| {
            let (mut front, mut seen) = (BinaryHeap::from([height(peak)]), BTreeSet::from([peak]));
            while let Some((_, std::cmp::Reverse(voxel))) = front.pop() {
                if depths[index(peak)] - depths[index(voxel)] >= length * (1.0 - 1e-9) {
                    break;
                }
                if height(voxel) > height(peak) {
                    return false;
                }
                let own = case
                    .around(voxel, case.neighbours)
                    .into_iter()
                    .filter(|&other| labels[index(other)] == labels[index(peak)]);
                front.extend(own.filter(|&other| seen.insert(other)).map(height));
            }
            true
        };
        let peaks = Vec::from_iter(case.voxels().filter(|&voxel| case.is_land(voxel)).filter(stands_out));
        assert_eq!(parts, case.flood(|voxel| parts[index(voxel)]));
        let peak_of = BTreeMap::from_iter(peaks.iter().map(|&peak| (parts[index(peak)], peak)));
        assert_eq!((peak_of.len(), find().count()), (peaks.len(), peaks.len()));
        for voxel in case.voxels() {
            let peak = peak_of.get(&parts[index(voxel)]).copied();
            assert_eq!(peak.map_or(0, |peak| labels[index(peak)]), labels[index(voxel)]);
            assert!(peak.is_none_or(|peak| height(peak) >= height(voxel)));
        }
    });
}
