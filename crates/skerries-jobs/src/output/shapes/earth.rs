//! Draws in WGS84, with as many vertices as it takes to keep a shape in its place.

use std::sync::OnceLock;

use skerries::Result;
use skerries_io::internal::{Crs, Position, Projection, Transform};

use super::graticule::Graticule;
use super::rim::Rim;
use super::spot::{DEGREE, HALF_TURN, POLE, Spot, units};
use super::{Canvas, GridPoint, Polygon, antimeridian, positions, rings};
use crate::MapInfo;

/// How far what is drawn may stray from what is meant, in cells.
const STRAY: f64 = 1.0 / 32.0;
/// A longer segment is always halved, for it could bend both ways and be true in the middle.
pub(super) const LONGEST: i64 = 2 * DEGREE;
/// Next to a pole a segment never comes straight, so halving stops at this part of a cell.
const SHORTEST: f64 = 1.0 / 64.0;
/// Longitudes that are this near each other differ only by rounding.
pub(super) const ROUNDING: i64 = DEGREE / 1_000_000;

pub(super) struct Earth {
    transform: Transform,
    projection: Projection,
    graticule: Option<Graticule>,
    /// Whether a line is a great circle, and not straight on the map.
    has_arcs: bool,
    cols: f64,
    /// The longitude of the left edge, if the right edge meets it.
    seam: Option<i64>,
    rim: OnceLock<Option<Rim>>,
}

impl Earth {
    pub fn of(info: &MapInfo, transform: Transform, projection: Projection) -> Result<Self> {
        let [_, x_col, x_row, _, y_col, _] = transform.coefficients();
        let is_cylindrical = info.georef.crs.as_ref().is_some_and(Crs::is_cylindrical);
        let graticule = match info.is_lon_lat() {
            true => Some(Graticule::LON_LAT),
            false if is_cylindrical && x_row == 0.0 && y_col == 0.0 => Graticule::of(&projection),
            false => None,
        };
        let has_arcs = info.is_lon_lat() || info.scale.is_on_sphere();
        let cols = info.shape.cols as f64;
        let spare_cols = graticule.as_ref().map(|graticule| cols - 360.0 / (x_col * graticule.degrees).abs());
        if spare_cols > Some(0.5) {
            return Err(info
                .error("the map is more than 360 degrees wide, so its shapes would overlap")
                .cure("crop it"));
        }
        let mut earth =
            Self { transform, projection, graticule, has_arcs, cols, seam: None, rim: OnceLock::new() };
        if x_row == 0.0 && spare_cols >= Some(-0.5) {
            earth.seam = earth.spot((info.shape.rows as f64 / 2.0, 0.0)).map(|spot| spot.lon);
        }
        Ok(earth)
    }

    /// On a graticule, the longitude runs on as the map's own does.
    pub fn spot(&self, (row, col): GridPoint) -> Option<Spot> {
        let point = self.transform.xy(row, col);
        let mut spot = match &self.graticule {
            Some(graticule) => {
                graticule.spot(&self.projection, point, 0.75 * self.transform.cell_size().1)?
            }
            None => Spot::of(&self.projection, point)?,
        };
        if col == 0.0 || col == self.cols {
            let antimeridian = Spot { lon: HALF_TURN, ..spot }.near(spot.lon);
            spot = match self.seam {
                Some(lon) => Spot { lon, ..spot }.near(spot.lon),
                None if antimeridian.span(spot) <= ROUNDING => antimeridian,
                None => spot,
            };
        }
        Some(spot)
    }

    /// Where the map shows a longitude and latitude.
    pub fn grid_point(&self, lon: f64, lat: f64) -> Option<GridPoint> {
        self.projection.xy(lon, lat).map(|(x, y)| self.transform.row_col(x, y))
    }

    /// A spot of this map, with the longitude that it has if the map begins at `west`.
    pub fn within_turn(&self, spot: Spot, west: i64) -> Spot {
        if self.graticule.is_some() { spot } else { spot.near(west + HALF_TURN) }
    }

    fn rim(&self) -> Option<&Rim> {
        let find = || {
            if self.graticule.is_none() {
                return Rim::of_projection(self, &self.projection);
            }
            let row = self.grid_point(0.0, 0.0)?.0;
            let [left, right] = [self.spot((row, 0.0))?.lon, self.spot((row, self.cols))?.lon];
            let west = if self.seam.is_some() { left.min(right) } else { left.midpoint(right) - HALF_TURN };
            Rim::of_graticule(self, (row, self.cols / 2.0), west)
        };
        self.rim.get_or_init(find).as_ref()
    }

    /// Whether left and right change places between the grid and the Earth, judged within the cell
    /// whose top-left corner is given. `None` if that cell is too small to tell.
    pub fn is_mirrored(&self, (row, col): GridPoint) -> Option<bool> {
        // Off the cell's centre and sides, where a pole may be, and on the Earth if any of it is.
        let triangle = |down: f64| {
            let (row, col) = (row + down, col + 0.2);
            let first = self.spot((row, col))?;
            let other = |point| Some(self.spot(point)?.near(first.lon));
            let mut others = [1e-1, 1e-2, 1e-3, 1e-4, 1e-5]
                .into_iter()
                .filter_map(|side| Some([other((row + side, col))?, other((row, col + side))?]));
            // The sides of a large one could bend so far that it turned over.
            let [below, beside] =
                others.find(|ends| ends.iter().all(|&end| first.span(end) < DEGREE / 10))?;
            let area = first.cross(below, beside);
            (area != 0).then_some(area < 0)
        };
        triangle(0.2).or_else(|| triangle(0.7))
    }

    /// A ring that ends where it began, or a turn away if it goes round a pole.
    pub fn ring(&self, corners: &[GridPoint]) -> Option<Vec<Spot>> {
        let mut spots = self.shore(corners.iter().chain(corners.first()).copied())?;
        if self.graticule.is_some() {
            return Some(spots);
        }
        spots.pop();
        let first = spots.iter().position(|spot| spot.lat.abs() != POLE)?;
        spots.rotate_left(first);
        spots.push(spots[0]);
        Some(rings::round_poles(&spots))
    }

    /// A path along the sides of cells.
    pub fn shore(&self, corners: impl Iterator<Item = GridPoint>) -> Option<Vec<Spot>> {
        match self.graticule {
            Some(_) => corners.map(|corner| self.spot(corner)).collect(),
            None => self.projected_path(corners),
        }
    }

    /// A path whose segments are straight on a projected map.
    fn projected_path(&self, mut points: impl Iterator<Item = GridPoint>) -> Option<Vec<Spot>> {
        let mut from = points.next()?;
        let mut path = vec![self.spot(from)?];
        for to in points {
            self.follow_straight(from, to, self.spot(to)?, &mut path)?;
            from = to;
        }
        Some(path)
    }

    /// Leads `path` on to `end`. A segment is halved at a cell's corner, and alike from either end.
    fn follow_straight(&self, from: GridPoint, to: GridPoint, end: Spot, path: &mut Vec<Spot>) -> Option<()> {
        let start = *path.last()?;
        let end = end.near(start.lon);
        let (first, last) = if from < to { (from, to) } else { (to, from) };
        let cells = (last.0 - first.0).max((last.1 - first.1).abs());
        let is_short = start.span(end) <= LONGEST;
        if cells > SHORTEST {
            let (down, across) = ((last.0 - first.0) / cells, (last.1 - first.1) / cells);
            let half = if cells >= 2.0 { (cells / 2.0).floor() } else { cells / 2.0 };
            let point = (first.0 + down * half, first.1 + across * half);
            let middle = self.spot(point)?.near(start.lon);
            let is_straight = || {
                let aside = self.spot((point.0 + across * STRAY, point.1 - down * STRAY))?.near(middle.lon);
                let stray = start.cross(end, middle);
                Some(stray.abs() <= (start.cross(end, aside) - stray).abs())
            };
            if !(is_short && start.span(middle) <= LONGEST && is_straight().unwrap_or(true)) {
                self.follow_straight(from, point, middle, path)?;
                return self.follow_straight(point, to, end, path);
            }
        }
        path.push(end);
        Some(())
    }

    /// A path whose segments are great circles.
    fn arcs(&self, points: &[GridPoint]) -> Option<Vec<Spot>> {
        let mut path = vec![self.spot(points[0])?];
        for &point in &points[1..] {
            let start = *path.last()?;
            let end = self.spot(point)?.near(start.lon);
            match pole_between(start, end) {
                Some(lat) => path.extend([Spot { lat, ..start }, Spot { lat, ..end }, end]),
                None => self.follow_arc(start, end, 16, &mut path),
            }
        }
        Some(path)
    }

    /// Leads `path` on to `end` along a great circle, which is halved at most `depth` times.
    fn follow_arc(&self, start: Spot, end: Spot, depth: u8, path: &mut Vec<Spot>) {
        let (middle, (width, height)) = (start.halfway(end), self.transform.cell_size());
        let cell = width.min(height) * self.graticule.as_ref().map_or(1.0, |graticule| graticule.degrees);
        let is_straight = middle.span(start.mean(end)) <= units(cell * STRAY).max(1);
        if depth == 0 || (is_straight && start.span(end) <= LONGEST) {
            return path.push(end);
        }
        self.follow_arc(start, middle, depth - 1, path);
        self.follow_arc(middle, end, depth - 1, path);
    }
}

/// The latitude of the pole that the short way touches, if any. The way then keeps to meridians.
fn pole_between(start: Spot, end: Spot) -> Option<i64> {
    let are_opposite = HALF_TURN - (end.lon - start.lon).abs() <= ROUNDING;
    let nearer = if start.lat + end.lat < 0 { -POLE } else { POLE };
    [start.lat, end.lat].into_iter().find(|lat| lat.abs() == POLE).or(are_opposite.then_some(nearer))
}

impl Canvas for Earth {
    fn point(&self, point: GridPoint) -> Option<Position> {
        Some(self.spot(point)?.near(0).position())
    }

    fn line(&self, points: &[GridPoint]) -> Option<Vec<Vec<Position>>> {
        let paths = if self.has_arcs {
            vec![self.arcs(points)?]
        } else if let Some(path) = self.projected_path(points.iter().copied()) {
            vec![path]
        } else {
            let stretches = self.rim()?.stretches(self, points).into_iter();
            stretches.map(|stretch| self.projected_path(stretch.into_iter())).collect::<Option<_>>()?
        };
        let parts: Vec<_> = paths.iter().flat_map(|path| antimeridian::cut_line(path)).collect();
        Some(positions(&parts, Spot::position))
    }

    fn polygons(&self, mut polygons: Vec<Polygon<GridPoint>>) -> Option<Vec<Polygon<Position>>> {
        if self.is_mirrored(polygons[0][0][0]).or_else(|| Some(self.rim()?.is_mirrored))? {
            polygons.iter_mut().flatten().for_each(|ring| ring.reverse());
        }
        let (mut whole, mut clipped, mut seam) = (Vec::new(), Vec::new(), self.seam);
        for polygon in &polygons {
            if let Some(placed) = polygon.iter().map(|ring| self.ring(ring)).collect() {
                whole.push(placed);
            } else {
                let rim = self.rim()?;
                clipped.extend(rim.clip(self, polygon)?);
                seam = seam.or(rim.seam());
            }
        }
        let cut = antimeridian::cut_polygons(whole, clipped, seam);
        (!cut.is_empty()).then(|| cut.into_iter().map(|rings| positions(&rings, Spot::position)).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The parts of a line between points of a world with cells of one degree.
    fn line(points: &[GridPoint]) -> Vec<Vec<Position>> {
        let transform = Transform::new([0.0, 1.0, 0.0, 90.0, 0.0, -1.0]).unwrap();
        let projection = Projection::LON_LAT;
        let (graticule, rim) = (Some(Graticule::LON_LAT), OnceLock::new());
        let earth =
            Earth { transform, projection, graticule, has_arcs: true, cols: 360.0, seam: Some(0), rim };
        earth.line(points).unwrap()
    }

    #[test]
    fn a_line_goes_the_short_way_round() {
        for col in [359.5, -0.5, 719.5] {
            assert_eq!(line(&[(90.0, 0.5), (90.0, col)]), [[[0.5, 0.0], [-0.5, 0.0]]]);
        }
    }

    #[test]
    fn a_long_line_follows_the_great_circle_and_is_cut() {
        let parts = line(&[(45.0, 130.0), (45.0, 220.0)]);
        let [west, east] = &parts[..] else { panic!("{parts:?}") };
        assert_eq!((west[0], east[east.len() - 1]), ([130.0, 45.0], [-140.0, 45.0]));
        assert_eq!((west[west.len() - 1], east[0][0]), ([180.0, east[0][1]], -180.0));
        for [lon, lat] in parts.concat() {
            let expected = ((lon - 175.0).to_radians().cos() * 2f64.sqrt()).atan().to_degrees();
            assert!((lat - expected).abs() < 0.01, "{lon}, {lat}");
        }
    }

    #[test]
    fn a_line_may_cross_a_pole_or_join_antipodes() {
        let over = line(&[(10.0, 10.0), (20.0, 190.0)]).concat();
        assert_eq!(over[..2], [[10.0, 80.0], [10.0, 90.0]]);
        assert_eq!(over[over.len() - 2..], [[-170.0, 90.0], [-170.0, 70.0]]);
        assert_eq!(line(&[(60.0, 10.0), (120.0, 190.0)]).concat().last(), Some(&[-170.0, -30.0]));
    }
}
