use std::collections::BTreeMap;
use std::sync::Mutex;

use skerries::volume::{Extent, Islands, Volume, Voxel};
use skerries::{Joining, LandRule};

use crate::cases::{Case, assert_close};
use crate::engines::{assert_same, for_seeds, on_every_engine};

#[test]
fn ids_equal_flood_fills() {
    for_seeds(400, |rng| {
        let case = Case::random(rng, 4000);
        let labels =
            on_every_engine(|| Islands::find(&case.volume(), case.neighbours).unwrap().labels().unwrap());
        assert_same(&labels, &case.labels());

        let (islands, planes) =
            (Islands::find(&case.volume(), case.neighbours).unwrap(), Mutex::new(BTreeMap::new()));
        islands
            .label_planes(|plane, block| {
                assert!(planes.lock().unwrap().insert(plane, block.values().to_vec()).is_none());
                Ok(())
            })
            .unwrap();
        assert_same(&Vec::from_iter(planes.into_inner().unwrap().into_values().flatten()), &labels);
        assert_same(&Vec::from_iter(case.voxels().map(|voxel| islands.id_at(voxel).unwrap_or(0))), &labels);
    });
}

#[test]
fn measures_equal_sums_over_cells() {
    for_seeds(150, |rng| {
        let case = Case::random(rng, 3000);
        let (labels, mut cells) = (case.labels(), BTreeMap::<u32, Vec<Voxel>>::new());
        case.voxels()
            .zip(&labels)
            .filter(|(_, id)| **id != 0)
            .for_each(|(voxel, &id)| cells.entry(id).or_default().push(voxel));
        let find = || Islands::find(&case.volume(), case.neighbours).unwrap();
        on_every_engine(|| format!("{:?}", Vec::from_iter(find().measure().unwrap().iter())));
        let (islands, cell) = (find(), case.sides.iter().product::<f64>());
        assert_eq!(islands.count(), cells.len());
        for (island, (&id, own)) in islands.measure().unwrap().iter().zip(&cells) {
            let along = |axis: usize| own.iter().map(move |&voxel| <[usize; 3]>::from(voxel)[axis]);
            let bounds = (
                [0, 1, 2].map(|axis| along(axis).min().unwrap()).into(),
                [0, 1, 2].map(|axis| along(axis).max().unwrap()).into(),
            );
            assert_eq!(
                (island.id(), island.cells(), island.first_cell(), island.bounds()),
                (id, own.len() as u64, own[0], bounds)
            );
            assert_eq!(island.value(), f64::from(case.value(own[0])));
            for (axis, centroid) in island.centroid().into_iter().enumerate() {
                let (mean, len) = (
                    case.unwrapped(own, axis).iter().sum::<usize>() as f64 / own.len() as f64,
                    case.lens()[axis] as f64,
                );
                assert_eq!(centroid, if mean < len - 0.5 { mean } else { mean - len });
            }
            let open_faces = |&voxel: &Voxel| {
                let faces = (0..3).flat_map(|axis| [(axis, -1), (axis, 1)]);
                let is_open = |&(axis, by): &_| {
                    case.moved(voxel, axis, by).is_none_or(|other| labels[case.extent.index(other)] != id)
                };
                faces.filter(is_open).map(|(axis, _)| cell / case.sides[axis]).sum::<f64>()
            };
            assert_close(island.surface(), own.iter().map(open_faces).sum(), 1e-9);
            assert_close(island.volume(), own.len() as f64 * cell, 1e-12);
        }

        let values = case
            .values
            .iter()
            .zip(&labels)
            .map(|(&value, id)| if cells.get(id).is_some_and(|own| own.len() < 3) { 0 } else { value });
        let sieved = Case { values: values.collect(), ..case };
        assert_same(&islands.with_min_volume(3.0 * cell).unwrap().labels().unwrap(), &sieved.labels());
    });
}

#[test]
fn bad_volumes_are_refused_with_their_place() {
    let fault = |result: skerries::Result<Volume>| result.unwrap_err().to_string();
    assert!(fault(Volume::new(Extent::new(2, 2, 2), &[0; 7])).contains("needs 8 values"));
    assert!(fault(Volume::new(Extent::new(1 << 22, 1 << 22, 1 << 22), &[0; 0])).contains("too large"));
    assert!(
        fault(Volume::new(Extent::new(1, 1, 1), &[0]).unwrap().with_cell_size(1.0, 1.0, 0.0))
            .contains("positive")
    );
    let ids = Volume::with_rule(Extent::new(2, 1, 1), &[1.0, 2.5], &LandRule::new().joining(Joining::Ids));
    assert!(fault(ids).starts_with("cell (1, 0, 0): 2.5 cannot be"));
}
