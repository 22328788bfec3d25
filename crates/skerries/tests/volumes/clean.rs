use std::collections::{BTreeMap, BTreeSet};

use skerries::volume::{Islands, Volume, Voxel};
use skerries::{Joining, Metric, Wrap};

use crate::cases::{Case, METRICS, NODATA};
use crate::engines::{assert_same, for_seeds, on_every_engine, pick};

/// Each cell's value, which for land is that of its island.
fn values(case: &Case, volume: &Volume) -> Vec<u32> {
    let islands = Islands::find(volume, case.neighbours).unwrap();
    let all = BTreeMap::from_iter(
        islands.measure().unwrap().iter().map(|island| (island.id(), island.value() as u32)),
    );
    let other = |voxel| if volume.is_nodata(voxel) { NODATA } else { 0 };
    case.voxels().map(|voxel| islands.id_at(voxel).map_or(other(voxel), |id| all[&id])).collect()
}

/// The distance to the nearest cell whose value passes `test`.
fn distance(case: &Case, metric: Metric, from: Voxel, test: impl Fn(u32) -> bool) -> f64 {
    let lengths = case.voxels().filter(|&to| test(case.value(to))).map(|to| case.length(metric, from, to));
    lengths.fold(f64::INFINITY, f64::min)
}

fn is_land(value: u32) -> bool {
    !matches!(value, 0 | NODATA)
}

fn assert_is_cleaned(case: &Case, metric: Metric, found: &[u32], is_now_land: impl Fn(Voxel) -> bool) {
    for (voxel, &value) in case.voxels().zip(found) {
        let was_nodata = case.value(voxel) == NODATA;
        assert_eq!(
            (is_land(value), value == NODATA),
            (!was_nodata && is_now_land(voxel), was_nodata),
            "{voxel}"
        );
        if is_land(value) {
            let (own, any) = (
                distance(case, metric, voxel, |other| other == value),
                distance(case, metric, voxel, is_land),
            );
            assert!(
                if case.joining == Joining::Land { own.is_finite() } else { own <= any * (1.0 + 1e-9) },
                "{voxel}"
            );
        }
    }
}

fn is_on_border(case: &Case, voxel: Voxel) -> bool {
    (0..3).any(|axis| [-1, 1].iter().any(|&by| case.moved(voxel, axis, by).is_none()))
}

fn with_border(case: Case) -> Case {
    Case { wrap: if case.wrap == Wrap::ALL { Wrap::PLANES | Wrap::ROWS } else { case.wrap }, ..case }
}

#[test]
fn a_buffer_takes_what_is_within_its_width() {
    for_seeds(150, |rng| {
        let (case, metric) = (Case::random(rng, 600), pick(rng, &METRICS));
        let length = pick(rng, &[0.0, 1.0, 1.5, 3.0, 40.0, -1.0, -2.0]) * pick(rng, &case.sides);
        let found = on_every_engine(|| values(&case, &case.volume().buffer(length, metric).unwrap()));
        let is_near = |voxel, test: fn(u32) -> bool| {
            distance(&case, metric, voxel, test) <= length.abs() * (1.0 + 1e-9)
        };
        assert_is_cleaned(&case, metric, &found, |voxel| match length >= 0.0 {
            true => is_near(voxel, is_land),
            false => !is_near(voxel, |value| value == 0),
        });
    });
}

#[test]
fn holes_are_what_a_flood_from_the_border_misses() {
    for_seeds(200, |rng| {
        let mut case = with_border(Case::random(rng, 700));
        // Holes need much land.
        case.values.iter_mut().filter(|value| **value == 0 && rng.u8(..3) > 0).for_each(|value| *value = 7);
        let found = on_every_engine(|| {
            values(&case, &case.volume().fill_holes(case.neighbours, skerries::Metric::Euclidean).unwrap())
        });
        let rest = case.flood(|voxel| u32::from(!case.is_land(voxel)));
        let id = |voxel| rest[case.extent.index(voxel)];
        let outside = BTreeSet::from_iter(case.voxels().filter(|&voxel| is_on_border(&case, voxel)).map(id));
        assert_is_cleaned(&case, Metric::Euclidean, &found, |voxel| {
            case.is_land(voxel) || !outside.contains(&id(voxel))
        });
    });
}

#[test]
fn the_largest_islands_off_the_border_stay() {
    for_seeds(100, |rng| {
        let (case, count) = (with_border(Case::random(rng, 3000)), rng.usize(..4));
        let (labels, mut islands) = (case.labels(), BTreeMap::<u32, Vec<Voxel>>::new());
        case.voxels().zip(&labels).for_each(|(voxel, &id)| islands.entry(id).or_default().push(voxel));
        islands.retain(|&id, cells| id != 0 && !cells.iter().any(|&voxel| is_on_border(&case, voxel)));
        let mut ids = Vec::from_iter(islands.keys().copied());
        ids.sort_by_key(|id| std::cmp::Reverse(islands[id].len()));
        ids.truncate(count);
        let found = Islands::find(&case.volume(), case.neighbours).unwrap();
        let found = found.clear_border().unwrap().keep_largest(count).unwrap();
        let values = case.values.iter().zip(&labels).map(|(&value, id)| value * u32::from(ids.contains(id)));
        assert_same(&found.labels().unwrap(), &Case { values: values.collect(), ..case }.labels());
    });
}
