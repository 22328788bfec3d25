//! Travel at any angle, against straight lines, Snell's law and an exact visibility graph.

use fastrand::Rng;
use skerries::{Cell, Costs, Geometry, Grid, Map, Moves, Route, Router, Shape, Travel, Wrap};

use crate::maps::{cells, for_seeds, grid_of, on_every_engine, pick};

const INF: f64 = f64::INFINITY;

/// A row and a column, which are whole at the centres of cells.
type Point = (f64, f64);

fn centre(cell: Cell) -> Point {
    (cell.row as f64, cell.col as f64)
}

fn router(map: &Map) -> Router {
    Travel::new(map).moves(Moves::Any).router().unwrap()
}

fn field(router: &Router, start: Cell, shape: Shape) -> Grid<f64> {
    let field = router.trip([start], None).unwrap().field().unwrap();
    grid_of(shape, |cell| field.cost_at(cell).unwrap_or(INF))
}

fn any_cell(rng: &mut Rng, shape: Shape) -> Cell {
    Cell::new(rng.usize(..shape.rows), rng.usize(..shape.cols))
}

#[track_caller]
fn assert_within(found: f64, expected: f64, share: f64, length: f64) {
    assert!(
        found == expected || (found - expected).abs() <= length.max(share * expected),
        "{found}, not {expected}"
    );
}

#[test]
fn open_water_is_crossed_in_a_straight_line() {
    for_seeds(40, |rng| {
        let (sides, is_globe) = (pick(rng, &[(1.0, 1.0), (30.0, 10.0), (1.0, 2.5)]), rng.u8(..3) == 0);
        let (shape, geometry, side) = match is_globe {
            true => (Shape::new(90, 180), Geometry::lon_lat(2.0, 2.0, 90.0).unwrap(), 222_390.0),
            false => {
                let wrap = pick(rng, &[Wrap::NONE, Wrap::COLS, Wrap::ROWS | Wrap::COLS]);
                let geometry = Geometry::plane(sides.0, sides.1).unwrap().with_wrap(wrap);
                (Shape::new(rng.usize(1..150), rng.usize(1..150)), geometry, f64::max(sides.0, sides.1))
            }
        };
        let router = router(&Map::new(&grid_of(shape, |_| 0)).unwrap().with_geometry(geometry).unwrap());
        let (start, goal) = (any_cell(rng, shape), any_cell(rng, shape));
        let found = field(&router, start, shape);
        for cell in cells(shape) {
            assert_within(found[cell], router.straight(start, cell), 0.005, side / 2.0);
        }
        let route = router.route(start, goal).unwrap().unwrap();
        assert_within(route.length(), router.straight(start, goal), 0.005, side / 2.0);
        assert!(route.length() >= router.straight(start, goal) * (1.0 - 1e-9));
    });
}

/// Land that is closed, so that nothing passes between two cells of it that meet at a corner.
struct Coast(Grid<u8>);

impl Coast {
    /// Blobs with ragged shores, and rocks.
    fn random(rng: &mut Rng) -> Self {
        let shape = Shape::new(rng.usize(20..70), rng.usize(20..70));
        let blobs = Vec::from_iter(
            (0..rng.usize(1..12))
                .map(|_| (centre(any_cell(rng, shape)), 1.0 + 12.0 * rng.f64(), 1.0 + 8.0 * rng.f64())),
        );
        let rocks = pick(rng, &[0.0, 0.01, 0.04]);
        Self(grid_of(shape, |cell| {
            let (at, reach) = (centre(cell), 0.8 + 0.4 * rng.f64());
            let is_in = |&(middle, down, across): &(Point, f64, f64)| {
                ((at.0 - middle.0) / down).hypot((at.1 - middle.1) / across) < reach
            };
            u8::from(blobs.iter().any(is_in) || rng.f64() < rocks)
        }))
    }

    /// Which of the cells just beside a point are land, clockwise.
    fn around(&self, (row, col): Point) -> [bool; 4] {
        [(-1e-6, -1e-6), (-1e-6, 1e-6), (1e-6, 1e-6), (1e-6, -1e-6)].map(|(down, across)| {
            let [row, col] = [row + down, col + across].map(f64::round);
            let cell = Cell::new(row as usize, col as usize);
            row < 0.0 || col < 0.0 || !self.0.shape().contains(cell) || self.0[cell] != 0
        })
    }

    /// Tries each point at which the line meets the grid, and one between each two of those.
    fn sees(&self, from: Point, to: Point) -> bool {
        let meetings = |from: f64, to: f64| {
            let lines = ((from.min(to) - 0.5).ceil() as i64..=(from.max(to) - 0.5).floor() as i64)
                .filter(move |_| from != to);
            lines.map(move |line| (line as f64 + 0.5 - from) / (to - from))
        };
        let mut shares =
            Vec::from_iter(meetings(from.0, to.0).chain(meetings(from.1, to.1)).chain([0.0, 1.0]));
        shares.sort_by(f64::total_cmp);
        shares.windows(2).flat_map(|pair| [pair[0], pair[0].midpoint(pair[1])]).all(|share| {
            let land = self.around((from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1)));
            !matches!(
                land,
                [true, true, true, true] | [true, false, true, false] | [false, true, false, true]
            )
        })
    }

    /// The true distance of each headland from `start`, and that of `start` itself.
    fn headlands(&self, start: Cell, length: impl Fn(Point, Point) -> f64) -> Vec<(Point, f64)> {
        let corners = cells(self.0.shape()).map(|cell| (cell.row as f64 - 0.5, cell.col as f64 - 0.5));
        let headlands =
            corners.filter(|&corner| self.around(corner).iter().filter(|&&is_land| is_land).count() == 1);
        let (mut waiting, mut done) =
            (Vec::from_iter(headlands.map(|corner| (corner, INF))), vec![(centre(start), 0.0)]);
        loop {
            let (from, so_far) = done[done.len() - 1];
            for (to, best) in &mut waiting {
                if so_far + length(from, *to) < *best && self.sees(from, *to) {
                    *best = so_far + length(from, *to);
                }
            }
            waiting.sort_by(|one, other| other.1.total_cmp(&one.1));
            let Some(next) = waiting.pop_if(|next| next.1.is_finite()) else { return done };
            done.push(next);
        }
    }
}

#[test]
fn lengths_round_coasts_are_those_of_a_visibility_graph() {
    for_seeds(60, |rng| {
        let (coast, sides) =
            (Coast::random(rng), pick(rng, &[(1.0, 1.0), (1.0, 1.0), (0.6, 1.0), (1.0, 0.4)]));
        let (shape, length) = (coast.0.shape(), |one: Point, other: Point| {
            ((one.0 - other.0) * sides.1).hypot((one.1 - other.1) * sides.0)
        });
        let water = Vec::from_iter(cells(shape).filter(|&cell| coast.0[cell] == 0));
        let (start, map) = (
            pick(rng, &water),
            Map::new(&coast.0).unwrap().with_geometry(Geometry::plane(sides.0, sides.1).unwrap()).unwrap(),
        );
        let trips = Vec::from_iter((0..40).map(|_| (start, pick(rng, &water))));
        let (found, routes) =
            on_every_engine(|| (field(&router(&map), start, shape), router(&map).routes(&trips).unwrap()));
        let headlands = coast.headlands(start, length);
        for (&(_, goal), route) in trips.iter().zip(routes) {
            let ways = headlands.iter().filter(|way| coast.sees(way.0, centre(goal)));
            let exact = ways.map(|way| way.1 + length(way.0, centre(goal))).fold(INF, f64::min);
            assert_within(found[goal], exact, 0.01, 1.0);
            assert_within(route.as_ref().map_or(INF, Route::cost), exact, 0.01, 1.0);
            assert_eq!(router(&map).route(start, goal).unwrap(), route);
            let Some(route) = route else { continue };
            let (line, path) = (route.line().unwrap(), route.path());
            assert!(line.windows(2).all(|pair| coast.sees(pair[0], pair[1])), "{line:?}");
            assert_within(
                route.length(),
                line.windows(2).map(|pair| length(pair[0], pair[1])).sum(),
                1e-9,
                0.0,
            );
            assert_eq!([line[0], line[line.len() - 1]], [start, goal].map(centre));
            assert_eq!([path[0], path[path.len() - 1]], [start, goal]);
            let are_neighbours =
                |pair: &[Cell]| pair[0].row.abs_diff(pair[1].row).max(pair[0].col.abs_diff(pair[1].col)) == 1;
            assert!(path.iter().all(|&cell| coast.0[cell] == 0) && path.windows(2).all(are_neighbours));
        }
    });
}

#[test]
fn a_route_is_refracted_where_the_cost_changes() {
    for_seeds(20, |rng| {
        let (shape, dear) = (Shape::new(120, 200), pick(rng, &[1.2, 2.0, 10.0, 0.5]));
        let costs = Costs::new(&grid_of(shape, |cell| if cell.row < 60 { 1.0 } else { dear })).unwrap();
        let router = Travel::new(&Map::new(&grid_of(shape, |_| 0)).unwrap())
            .costs(costs)
            .moves(Moves::Any)
            .router()
            .unwrap();
        let (start, goal) =
            (Cell::new(rng.usize(..60), rng.usize(..200)), Cell::new(rng.usize(60..120), rng.usize(..200)));
        let leg = |cell: Cell, col: f64| (cell.row as f64 - 59.5).hypot(cell.col as f64 - col);
        let exact = (0..20_000)
            .map(|col| f64::from(col) / 100.0)
            .map(|col| leg(start, col) + dear * leg(goal, col))
            .fold(INF, f64::min);
        assert_within(field(&router, start, shape)[goal], exact, 0.005, 0.5);
        assert_within(router.route(start, goal).unwrap().unwrap().cost(), exact, 0.005, 0.5);
    });
}

#[test]
fn each_cell_knows_a_start_that_is_as_near_as_any() {
    for_seeds(20, |rng| {
        let coast = Coast::random(rng);
        let (shape, router) = (coast.0.shape(), router(&Map::new(&coast.0).unwrap()));
        let water = Vec::from_iter(cells(shape).filter(|&cell| coast.0[cell] == 0));
        let starts = [(); 4].map(|()| pick(rng, &water));
        let each = starts.map(|start| field(&router, start, shape));
        let nearest = on_every_engine(|| router.trip(starts, None).unwrap().nearest().unwrap());
        for cell in cells(shape) {
            let least = each.iter().map(|own| own[cell]).fold(INF, f64::min);
            assert_within(
                nearest[cell].checked_sub(1).map_or(INF, |start| each[start as usize][cell]),
                least,
                0.01,
                1.5,
            );
        }
    });
}

#[test]
fn a_corner_between_two_walls_is_passed_only_if_corners_may_be_cut() {
    let travel = Travel::new(&Map::new(&Grid::from([[0, 1], [1, 0]])).unwrap()).moves(Moves::Any);
    let costs = |cut| {
        travel
            .clone()
            .cut_corners(cut)
            .router()
            .unwrap()
            .costs(&[(Cell::new(0, 0), Cell::new(1, 1))])
            .unwrap()
    };
    assert_eq!([costs(false), costs(true)], [[INF], [2f64.sqrt()]]);
}
