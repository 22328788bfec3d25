use std::collections::BTreeMap;

use skerries::internal::Scan;
use skerries::internal::methods::VolumeDistanceExt;
use skerries::volume::{Distance, Islands, Voxel};

use crate::cases::{Case, METRICS, NODATA, assert_close};
use crate::engines::{for_seeds, on_every_engine, pick};

#[test]
fn distances_equal_the_least_over_all_land() {
    for_seeds(250, |rng| {
        let (case, metric) = (Case::random(rng, 2500), pick(rng, &METRICS));
        let max = pick(rng, &[f64::INFINITY, f64::INFINITY, 3.3 * case.sides[1]]);
        let (volume, land) =
            (case.volume(), Vec::from_iter(case.voxels().filter(|&voxel| case.is_land(voxel))));
        let plain = |voxel: Voxel| match case.value(voxel) {
            NODATA => f64::NAN,
            0 => land
                .iter()
                .map(|&land| case.length(metric, voxel, land))
                .filter(|&length| length <= max)
                .fold(f64::INFINITY, f64::min),
            _ => 0.0,
        };
        let (expected, distance) =
            (Vec::from_iter(case.voxels().map(plain)), Distance::new(&volume).metric(metric).max(max));
        let islands = Islands::find(&volume, case.neighbours).unwrap();
        let (values, cells, ids, summary, stretches) = on_every_engine(|| {
            let mut cells = [(); 3].map(|()| vec![0; expected.len()]);
            let nearest_cells = cells.iter_mut().map(|axis| &mut axis[..]).collect();
            distance.scan(Scan { nearest_cells, ..Scan::default() }).unwrap();
            let values = Vec::from_iter(distance.values().unwrap().into_iter().map(f32::to_bits));
            let stretches = distance.stretches(case.neighbours).unwrap();
            (values, cells, distance.nearest(&islands).unwrap(), distance.summary().unwrap(), stretches)
        });
        for (index, voxel) in case.voxels().enumerate() {
            assert_close(f32::from_bits(values[index]).into(), expected[index], 1e-7);
            if expected[index].is_finite() {
                let nearest = Voxel::from(cells.each_ref().map(|axis| axis[index] as usize));
                assert_close(case.length(metric, voxel, nearest), expected[index], 1e-12);
                assert_eq!(Some(ids[index]), islands.id_at(nearest));
            } else {
                assert_eq!((ids[index], cells[0][index]), (0, -1));
            }
        }

        let (water, mut farthest) = (case.flood(|voxel| u32::from(case.value(voxel) == 0)), BTreeMap::new());
        let reached = Vec::from_iter(
            water.iter().zip(&expected).filter(|&(&id, length)| id != 0 && length.is_finite()),
        );
        reached.iter().for_each(|&(id, &length)| {
            _ = farthest.insert(id, length.max(*farthest.get(id).unwrap_or(&0.0)))
        });
        assert_eq!(
            (stretches.len(), summary.map(|it| it.farthest)),
            (farthest.len(), stretches.first().map(|it| it.farthest))
        );
        for stretch in stretches {
            let (cell, length) = (stretch.farthest.cell, stretch.farthest.distance);
            assert_close(length, farthest.remove(&water[case.extent.index(cell)]).unwrap(), 1e-12);
            assert_close(case.length(metric, cell, stretch.nearest), length, 1e-12);
        }
        let mean = reached.iter().map(|entry| entry.1).sum::<f64>() / reached.len() as f64;
        assert_close(summary.map_or(f64::NAN, |summary| summary.mean), mean, 1e-9);
    });
}
