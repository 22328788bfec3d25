//! Lon/lat and cylindrical maps, against the haversine formula tried on every pair of cells.

use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use fastrand::Rng;
use skerries::internal::methods::DistanceExt;
use skerries::internal::{Scan, Target};
use skerries::{
    Cell, Connectivity, Cylinder, Distance, EARTH_RADIUS, Gap, Geometry, Grid, Islands, Joining, Map, Metric,
    Shape, Side,
};

use crate::bridges::{between_corners, check_choices};
use crate::maps::{Case, NODATA, assert_same, cells, for_seeds, from_blocks, on_every_engine, pick};
use crate::plain;

#[derive(Clone, Copy, Debug)]
pub struct Top {
    pub ordinate: f64,
    pub cylinder: Cylinder,
    pub radius: f64,
    /// Of each row's top edge and centre, in turn.
    latitudes: &'static [f64],
}

/// A map of the whole Earth, of most of it, or of a patch whose cells are as small as 10 m.
pub fn random_globe(rng: &mut Rng, most_cells: usize) -> Case {
    let mut case = Case::random(rng, most_cells);
    let (rows, cols) = (case.shape().rows.max(2) as f64, case.shape().cols.max(1) as f64);
    let width =
        pick(rng, &[360.0 / cols, 360.0 / cols, 360.0 / (cols + 0.3), 300.0 / cols, 40.0 / cols, 9e-5]);
    let centred = 180.0 / (rows - 1.0);
    let (height, top) = pick(
        rng,
        &[(180.0 / rows, 90.0), (centred, 90.0 + centred / 2.0), (50.0 / rows, 80.0), (9e-5, 61.0)],
    );
    let north = pick(rng, &[1.0, 1.0, -1.0]);
    let eccentricity = pick(rng, &[0.0, 0.0818, 0.35]);
    let (mercator, equal_area) = (Cylinder::Mercator { eccentricity }, Cylinder::EqualArea { eccentricity });
    // The ordinates of the other projections run to other ends.
    let (cylinder, scale) = match rng.u8(..4) {
        0 => (mercator, 2.0),
        1 => (equal_area, ordinate(equal_area, FRAC_PI_2) / 90.0 * if top > 90.0 { 0.999 } else { 1.0 }),
        _ => (Cylinder::Equidistant, 1.0),
    };
    let radius = pick(rng, &[EARTH_RADIUS, EARTH_RADIUS, 3_389_500.0]);
    let mut top = Top { ordinate: north * top * scale, cylinder, radius, latitudes: &[] };
    (case.sides, case.top) = ((width, north * height * scale), Some(top));
    let known = (0..2 * case.shape().rows + 3).map(|half| solve_latitude(&case, half as f64 / 2.0 - 0.5));
    top.latitudes = known.collect::<Vec<_>>().leak();
    case.top = Some(top);
    case
}

/// The projections' formulas as textbooks give them, from radians to degrees.
fn ordinate(cylinder: Cylinder, latitude: f64) -> f64 {
    let sine = latitude.sin();
    let ratio = |e: f64| (1.0 - e * sine) / (1.0 + e * sine);
    let northing = match cylinder {
        Cylinder::Mercator { eccentricity: e } => {
            ((FRAC_PI_4 + latitude / 2.0).tan() * ratio(e).powf(e / 2.0)).ln()
        }
        Cylinder::EqualArea { eccentricity: 0.0 } => sine,
        Cylinder::EqualArea { eccentricity: e } => {
            (1.0 - e * e) * (sine / (1.0 - (e * sine).powi(2)) - ratio(e).ln() / (2.0 * e)) / 2.0
        }
        _ => latitude,
    };
    northing.to_degrees()
}

/// The latitude of a row, which is whole at the centres of cells, by bisection.
fn solve_latitude(case: &Case, row: f64) -> f64 {
    let Top { ordinate: top, cylinder, .. } = case.top.unwrap();
    let (wanted, mut low, mut high) = (top - (row + 0.5) * case.sides.1, -FRAC_PI_2, FRAC_PI_2);
    if cylinder == Cylinder::Equidistant {
        return wanted.to_radians().clamp(low, high);
    }
    if wanted.abs() > ordinate(cylinder, high) - 1e-12 {
        return high.copysign(wanted);
    }
    for _ in 0..64 {
        let middle = low.midpoint(high);
        *if ordinate(cylinder, middle) < wanted { &mut low } else { &mut high } = middle;
    }
    high
}

fn latitude(case: &Case, row: f64) -> f64 {
    let known =
        case.top.unwrap().latitudes.get((2.0 * row + 1.0) as usize).filter(|_| (2.0 * row).fract() == 0.0);
    known.copied().unwrap_or_else(|| solve_latitude(case, row))
}

/// With `shift` 0 between the centres of cells, and with -0.5 between their top-left corners.
pub fn arc(case: &Case, one: Cell, other: Cell, shift: f64) -> f64 {
    let [lat, other_lat] = [one, other].map(|cell| latitude(case, cell.row as f64 + shift));
    let across = (one.col.abs_diff(other.col) as f64 * case.sides.0).to_radians();
    let haversine = |angle: f64| (angle / 2.0).sin().powi(2);
    let key = haversine(lat - other_lat) + lat.cos() * other_lat.cos() * haversine(across);
    2.0 * case.top.unwrap().radius * key.min(1.0).sqrt().asin()
}

/// The formula loses digits only next to the antipode.
#[track_caller]
pub fn assert_near(found: f64, expected: f64) {
    let slack = if expected > 2e7 || (expected / 3_389_500.0 - PI).abs() < 0.002 {
        1.0
    } else {
        1e-6 + 1e-9 * expected
    };
    assert!(found == expected || (found - expected).abs() <= slack, "{found}, not {expected}");
}

fn cell_area(case: &Case, cell: Cell) -> f64 {
    let [top, bottom] = [-0.5, 0.5].map(|side| latitude(case, cell.row as f64 + side).sin());
    case.top.unwrap().radius.powi(2) * case.sides.0.to_radians() * (top - bottom).abs()
}

#[test]
fn distances_match_brute_force() {
    for_seeds(200, |rng| {
        let case = random_globe(rng, 2500);
        let (shape, land, ids) = (case.shape(), case.land(), plain::ids(&case));
        let max = pick(rng, &[f64::INFINITY, f64::INFINITY, 55.5, 1.1e6]);
        let (wide, nearest, rows, cols, summary, stretches) = on_every_engine(|| {
            let islands = case.islands();
            let distance = Distance::new(islands.map()).max(max);
            let (mut wide, [mut rows, mut cols]) =
                (vec![0.0; shape.cells()], [0, 0].map(|_| vec![0; shape.cells()]));
            let narrow = from_blocks(shape, |sink| {
                let scan = Scan {
                    values: Some(Target::Blocks(sink)),
                    wide_values: Some(&mut wide),
                    nearest_cells: vec![&mut rows, &mut cols],
                    ..Scan::default()
                };
                distance.scan(scan).unwrap();
            });
            assert!(
                wide.iter().zip(narrow).all(|(&wide, narrow)| (wide as f32).to_bits() == narrow.to_bits())
            );
            let bits: Vec<_> = wide.into_iter().map(f64::to_bits).collect();
            let stretches = distance.stretches(case.connectivity).unwrap();
            (bits, distance.nearest(&islands).unwrap(), rows, cols, distance.summary().unwrap(), stretches)
        });
        let (mut farthest, mut sum, mut area) = (None::<(Cell, f64)>, 0.0, 0.0);
        for (index, cell) in cells(shape).enumerate() {
            let found = f64::from_bits(wide[index]);
            if case.grid[cell] == NODATA {
                assert!(found.is_nan());
                continue;
            }
            let least = match case.is_land(cell) {
                true => 0.0,
                false => land.iter().map(|&land| arc(&case, cell, land, 0.0)).fold(f64::INFINITY, f64::min),
            };
            assert_near(found, if least <= max { least } else { f64::INFINITY });
            if found.is_finite() {
                let land = Cell::new(rows[index] as usize, cols[index] as usize);
                assert_near(arc(&case, cell, land, 0.0), least);
                assert!(case.is_land(land) && nearest[cell] == ids[land]);
            }
            if found.is_finite() && !case.is_land(cell) {
                farthest = farthest.filter(|farthest| farthest.1 >= found).or(Some((cell, found)));
                (sum, area) = (sum + found * cell_area(&case, cell), area + cell_area(&case, cell));
            }
        }
        assert_eq!(summary.map(|summary| (summary.farthest.cell, summary.farthest.distance)), farthest);
        assert_eq!(
            stretches.first().map(|stretch| stretch.farthest),
            summary.map(|summary| summary.farthest)
        );
        summary.inspect(|summary| assert_near(summary.mean, sum / area));
    });
}

#[test]
fn islands_join_at_the_seam_and_are_measured_on_the_sphere() {
    for_seeds(300, |rng| {
        let case = random_globe(rng, 3000);
        let (shape, ids) = (case.shape(), plain::ids(&case));
        let (labels, measures) = on_every_engine(|| {
            let islands = case.islands();
            let measures = islands.measure().unwrap().iter();
            let measures: Vec<_> =
                measures.map(|one| (one.id(), one.area(), one.perimeter(), one.centroid())).collect();
            (islands.labels().unwrap(), measures)
        });
        assert_same(labels.values(), ids.values());
        let direction = |(row, col): (f64, f64)| {
            let (lat, lon) = (latitude(&case, row), (col * case.sides.0).to_radians());
            [lat.cos() * lon.cos(), lat.cos() * lon.sin(), lat.sin()]
        };
        let mut expected = BTreeMap::<u32, (f64, f64, [f64; 3])>::new();
        for cell in case.land() {
            let (area, perimeter, centre) = expected.entry(ids[cell]).or_default();
            *area += cell_area(&case, cell);
            let own = direction((cell.row as f64, cell.col as f64));
            (0..3).for_each(|axis| centre[axis] += own[axis] * cell_area(&case, cell));
            let [top, bottom] = [-0.5, 0.5].map(|side| latitude(&case, cell.row as f64 + side));
            let (width, side) = (case.sides.0.to_radians(), (top - bottom).abs());
            for (step, edge) in [
                ((-1, 0), width * top.cos()),
                ((1, 0), width * bottom.cos()),
                ((0, -1), side),
                ((0, 1), side),
            ] {
                if plain::step(shape, case.wraps(), cell, step).is_none_or(|next| ids[next] != ids[cell]) {
                    *perimeter += edge * case.top.unwrap().radius;
                }
            }
        }
        for (id, area, perimeter, centroid) in measures {
            let (plain_area, plain_perimeter, centre) = expected[&id];
            assert!((area / plain_area - 1.0).abs() < 1e-8);
            assert_near(perimeter.min(2e7), plain_perimeter.min(2e7));
            let along: f64 = direction(centroid).iter().zip(centre).map(|(one, other)| one * other).sum();
            assert!(centre.iter().map(|axis| axis * axis).sum::<f64>().sqrt() - along <= 1e-12 * area);
        }
    });
}

/// Offsets that are equally long on paper differ in their last bits, so the ties are not compared.
#[test]
fn bridges_match_brute_force() {
    for_seeds(300, |rng| {
        let most_cells = pick(rng, &[100, 900]);
        let (case, gap) = (random_globe(rng, most_cells), pick(rng, &[Gap::Centre, Gap::Edge]));
        let length = |one, other| match gap {
            Gap::Edge => between_corners(one, other, |one, other| arc(&case, one, other, -0.5)),
            _ => arc(&case, one, other, 0.0),
        };
        for bridge in check_choices(rng, &case, (Metric::GreatCircle, gap), length, |length| length) {
            let [from, to] =
                bridge.points().map(|(row, col)| Cell::new(row.ceil() as usize, col.ceil() as usize));
            if case.sides.0 * case.shape().cols as f64 <= 180.0 || gap == Gap::Centre {
                assert_near(arc(&case, from, to, if gap == Gap::Edge { -0.5 } else { 0.0 }), bridge.distance);
            }
            let path: Vec<_> = [bridge.from].into_iter().chain(bridge.path()).chain([bridge.to]).collect();
            let neighbours = |cell| plain::neighbours(case.shape(), true, cell, Connectivity::Eight);
            assert!(
                !case.wraps() || path.windows(2).all(|pair| neighbours(pair[0]).any(|next| next == pair[1]))
            );
        }
    });
}

#[test]
fn a_degree_east_at_sixty_north() {
    let map =
        Map::new(&Grid::from([[1, 0]])).unwrap().with_geometry(Geometry::lon_lat(1.0, 1.0, 60.5).unwrap());
    assert_eq!(Distance::new(&map.unwrap()).values().unwrap().values()[1].round(), 55_597.0);
}

#[test]
fn maps_that_do_not_fit_on_the_earth_and_planar_metrics_are_refused() {
    let on = |width, top| {
        let grid = Grid::new(Shape::new(1, 361), vec![1u8; 361]).unwrap();
        Map::new(&grid).unwrap().with_geometry(Geometry::lon_lat(width, 1.0, top).unwrap())
    };
    assert!(on(1.0, 0.0).unwrap_err().to_string().contains("crop it to 360 columns"));
    assert!(on(0.5, 91.0).unwrap_err().to_string().contains("beyond a pole"));
    let map = on(0.5, 90.5).unwrap();
    assert!(Distance::new(&map).metric(Metric::Euclidean).values().is_err());
    assert_eq!(Islands::find(&map, Connectivity::Four).unwrap().count(), 1);
}

#[test]
fn distances_inside_equal_the_least_arc_to_another_kind() {
    for_seeds(120, |rng| {
        let case = random_globe(rng, 500);
        if case.shape().cols > 500 {
            return;
        }
        let kind =
            |cell| if case.joining == Joining::Land { case.grid[cell].min(1) } else { case.grid[cell] };
        let known = Vec::from_iter(cells(case.shape()).filter(|&cell| case.grid[cell] != NODATA));
        let (islands, mut greatest) = (case.islands(), BTreeMap::<u32, f64>::new());
        let (signed, deepest) = on_every_engine(|| {
            let distance = Distance::new(islands.map()).side(Side::Signed);
            (
                Vec::from_iter(distance.values().unwrap().values().iter().map(|value| value.to_bits())),
                distance.deepest(&islands).unwrap(),
            )
        });
        for &cell in &known {
            let others = known.iter().filter(|&&other| kind(other) != kind(cell));
            let least = others.map(|&other| arc(&case, cell, other, 0.0)).fold(f64::INFINITY, f64::min);
            let found = f64::from(f32::from_bits(signed[cell.row * case.shape().cols + cell.col]));
            assert!(
                found.abs() == least || (found.abs() - least).abs() <= 1e-6 * (1.0 + least),
                "{found} is not {least}"
            );
            assert_eq!(found.is_sign_negative(), case.is_land(cell));
            islands
                .id_at(cell)
                .into_iter()
                .for_each(|id| _ = greatest.insert(id, least.max(*greatest.get(&id).unwrap_or(&0.0))));
        }
        assert_eq!(deepest.len(), greatest.len());
        for (deepest, (id, length)) in deepest.iter().zip(greatest) {
            assert_eq!(islands.id_at(deepest.cell), Some(id));
            assert!(deepest.distance == length || (deepest.distance - length).abs() <= 1e-6 * (1.0 + length));
        }
    });
}
