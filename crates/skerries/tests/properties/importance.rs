//! Importance, against a fresh search for each island that is removed, and against Conefor and Makurhini.

use std::path::Path;

use skerries::{Dispersal, Importance, Loss};

use crate::maps::{for_seeds, on_every_engine, pick};

type Gap = (usize, usize, f64);

/// The sum over all pairs but those of the `removed` patch, by Floyd and Warshall's method.
fn sum(areas: &[f64], gaps: &[Gap], removed: usize, joins: impl Fn(f64) -> f64) -> f64 {
    let (count, kept) = (areas.len(), || (0..areas.len()).filter(move |&patch| patch != removed));
    let mut distances = vec![f64::INFINITY; count * count];
    for (one, other, distance) in gaps.iter().copied().chain(kept().map(|patch| (patch, patch, 0.0))) {
        [one * count + other, other * count + one]
            .into_iter()
            .for_each(|pair| distances[pair] = distance.min(distances[pair]));
    }
    let pairs = || kept().flat_map(move |one| kept().map(move |other| (one, other)));
    for (via, (one, other)) in kept().flat_map(|via| pairs().map(move |pair| (via, pair))) {
        distances[one * count + other] =
            distances[one * count + other].min(distances[one * count + via] + distances[via * count + other]);
    }
    pairs().map(|(one, other)| areas[one] * areas[other] * joins(distances[one * count + other])).sum()
}

#[test]
fn each_loss_is_that_of_a_plain_removal() {
    for_seeds(200, |rng| {
        let (count, style, share) = (rng.usize(1..26), rng.u8(..3), pick(rng, &[0.1, 0.3, 1.0]));
        let (areas, spots): (Vec<_>, Vec<_>) = (0..count)
            .map(|_| (1.0 + 99.0 * rng.f64().powi(4), [rng.f64() * 30.0, rng.f64() * 30.0]))
            .unzip();
        let mut gaps = Vec::new();
        for (one, other) in
            (0..count * count).map(|pair| (pair / count, pair % count)).filter(|pair| pair.0 != pair.1)
        {
            let apart = (spots[one][0] - spots[other][0]).hypot(spots[one][1] - spots[other][1]);
            let distance =
                [(apart - 4.0).max(0.0), f64::from(rng.u8(..8)), 20.0 * rng.f64()][usize::from(style)];
            gaps.extend((rng.f64() < share).then_some((one, other, distance)));
        }
        let (distance, least) = (pick(rng, &[0.2, 3.0, 7.0]), pick(rng, &[0.0, 1e-6, 0.3]));
        let dispersal = Dispersal::new(distance).probability(0.4).min_probability(least);
        let found = on_every_engine(|| Importance::of_graph(&areas, &gaps, 5000.0, dispersal).unwrap());

        let chance = |gap: f64| 0.4f64.powf(gap / distance);
        let likely = Vec::from_iter(gaps.iter().copied().filter(|gap| chance(gap.2) >= least));
        let links =
            Vec::from_iter(gaps.iter().filter(|gap| gap.2 <= distance).map(|gap| (gap.0, gap.1, 1.0)));
        let sums = |removed| {
            [sum(&areas, &likely, removed, chance), sum(&areas, &links, removed, |steps| 1.0 / (1.0 + steps))]
        };
        let (whole, is_near) =
            (sums(count), |found: f64, expected: f64| (found - expected).abs() < 1e-10 * (1.0 + expected));
        assert!(
            is_near(found.pc * 25e6, whole[0])
                && is_near(found.iic * 25e6, whole[1])
                && is_near(found.ec, whole[0].sqrt())
        );
        for (removed, patch) in found.patches.iter().enumerate() {
            for ((loss, whole), rest) in [patch.dpc, patch.diic].into_iter().zip(whole).zip(sums(removed)) {
                assert!(
                    is_near(loss.total(), 100.0 * (1.0 - rest / whole)),
                    "{loss:?} of {whole}, leaving {rest}"
                );
            }
        }
    });
}

fn read(file: &str) -> String {
    std::fs::read_to_string(
        Path::new(&std::env::var("SKERRIES_TEST_DATA").unwrap()).join("connectivity").join(file),
    )
    .unwrap()
}

/// The lines of a file that are all numbers.
fn rows(file: &str) -> Vec<Vec<f64>> {
    read(file)
        .lines()
        .filter_map(|line| line.trim().split(['\t', ',']).map(|field| field.parse().ok()).collect())
        .collect()
}

fn parts(loss: Loss) -> [f64; 4] {
    [loss.total(), loss.intra, loss.flux, loss.connector]
}

#[test]
#[ignore = "needs SKERRIES_TEST_DATA"]
fn conefors_figures() {
    let areas = Vec::from_iter(rows("conefor/nodes.txt").iter().map(|row| row[1]));
    let gaps = Vec::from_iter(
        rows("conefor/distances.txt").iter().map(|row| (row[0] as usize - 1, row[1] as usize - 1, row[2])),
    );
    let found = Importance::of_graph(&areas, &gaps, 1.0, Dispersal::new(25e3).iic_threshold(100e3)).unwrap();
    let published = rows("conefor/node_importances.txt");
    assert_eq!(published.len(), 50);
    for (patch, row) in found.patches.iter().zip(published) {
        for (ours, theirs) in [parts(patch.diic), parts(patch.dpc)].concat().into_iter().zip(&row[2..]) {
            assert!(
                (ours - theirs).abs() <= 2e-6 * theirs.max(1.0),
                "patch {}: {ours}, not {theirs}",
                row[0]
            );
        }
    }
}

#[test]
#[ignore = "needs SKERRIES_TEST_DATA"]
fn makurhinis_figures() {
    let (patches, published) = (
        rows("makurhini/patches.csv"),
        read("makurhini/published.json").parse::<serde_json::Value>().unwrap(),
    );
    let gap = |one: usize, other: usize| {
        (one, other, (patches[one][2] - patches[other][2]).hypot(patches[one][3] - patches[other][3]))
    };
    let gaps = Vec::from_iter((0..patches.len()).flat_map(|one| (0..one).map(move |other| gap(one, other))));
    let (areas, landscape) =
        (Vec::from_iter(patches.iter().map(|row| row[1])), published["landscape_area_ha"].as_f64().unwrap());
    let found =
        Importance::of_graph(&areas, &gaps, landscape, Dispersal::new(10e3).min_probability(0.01)).unwrap();
    for (ours, key) in [(found.pc, "PC"), (found.ec, "EC(PC)"), (found.iic, "IIC")] {
        assert!((ours / published["overall"][key].as_f64().unwrap() - 1.0).abs() < 1e-6, "{key} is {ours}");
    }
    for (index, patch) in found.patches[..10].iter().enumerate() {
        for (name, loss, slack) in [("dPC", patch.dpc, 1e-7), ("dIIC", patch.diic, 5e-5)] {
            for (ours, part) in parts(loss).into_iter().zip(["", "intra", "flux", "connector"]) {
                let theirs = published["patches"][format!("{name}{part}")][index].as_f64().unwrap();
                assert!((ours - theirs).abs() <= slack, "{name}{part} of {index}: {ours}, not {theirs}");
            }
        }
    }
}
