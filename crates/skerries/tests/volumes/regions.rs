use std::collections::BTreeMap;

use skerries::volume::{Islands, Voxel};

use crate::cases::{Case, assert_close};
use crate::engines::{for_seeds, on_every_engine};

fn islands(case: &Case) -> Islands {
    Islands::find(&case.volume(), case.neighbours).unwrap()
}

fn cells(case: &Case) -> Vec<Vec<Voxel>> {
    let mut cells = BTreeMap::<u32, Vec<Voxel>>::new();
    let land = case.voxels().zip(case.labels()).filter(|&(_, id)| id != 0);
    land.for_each(|(voxel, id)| cells.entry(id).or_default().push(voxel));
    cells.into_values().collect()
}

#[test]
fn intensities_equal_sums_over_cells() {
    for_seeds(100, |rng| {
        let case = Case::random(rng, 3000);
        let values =
            Vec::from_iter(case.voxels().map(|_| if rng.bool() { f32::NAN } else { rng.i16(..).into() }));
        let found = on_every_engine(|| islands(&case).intensities(&values).unwrap());
        assert_eq!(found.len(), cells(&case).len());
        for (found, cells) in found.iter().zip(cells(&case)) {
            let own = cells
                .iter()
                .map(|&voxel| f64::from(values[case.extent.index(voxel)]))
                .filter(|value| !value.is_nan());
            assert_eq!((found.cells(), found.sum()), (own.clone().count() as u64, own.clone().sum()));
            assert_close(found.min(), own.clone().fold(f64::NAN, f64::min), 0.0);
            assert_close(found.max(), own.fold(f64::NAN, f64::max), 0.0);
        }
    });
}

#[test]
fn an_ellipsoids_axes_bound_the_spread_in_every_direction() {
    for_seeds(60, |rng| {
        let case = Case::random(rng, 2000);
        for (form, cells) in on_every_engine(|| islands(&case).forms().unwrap()).iter().zip(cells(&case)) {
            let direction = [(); 3].map(|()| rng.f64() - 0.5);
            let norm = direction.iter().map(|part| part * part).sum::<f64>().sqrt();
            let at = [0, 1, 2].map(|axis| case.unwrapped(&cells, axis));
            let along = |cell: usize| {
                (0..3)
                    .map(|axis| at[axis][cell] as f64 * case.sides[axis] * direction[axis] / norm)
                    .sum::<f64>()
            };
            let along = Vec::from_iter((0..cells.len()).map(along));
            let mean = along.iter().sum::<f64>() / along.len() as f64;
            let axis =
                (20.0 * along.iter().map(|at| (at - mean).powi(2)).sum::<f64>() / along.len() as f64).sqrt();
            assert!(form.minor_axis - 1e-4 <= axis && axis <= form.major_axis + 1e-4, "{form:?} {axis}");
            let volume = cells.len() as f64 * case.sides.iter().product::<f64>();
            assert_close(std::f64::consts::PI / 6.0 * form.diameter.powi(3), volume, 1e-12);
        }
    });
}
