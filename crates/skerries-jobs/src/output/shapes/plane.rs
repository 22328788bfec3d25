//! Draws in the map's own coordinates.

use skerries::Result;
use skerries_io::internal::{Position, Projection, Transform};

use super::earth::Earth;
use super::{Canvas, GridPoint, Polygon, positions};
use crate::MapInfo;

pub(super) struct Plane {
    transform: Transform,
    /// For great circles: the map, turned so that its seam is the antimeridian, and how far it was turned.
    globe: Option<(Earth, f64)>,
}

impl Plane {
    pub fn of(info: &MapInfo, transform: Transform) -> Result<Self> {
        if !info.is_lon_lat() {
            return Ok(Self { transform, globe: None });
        }
        let (middle, _) = transform.xy(info.shape.rows as f64 / 2.0, info.shape.cols as f64 / 2.0);
        let mut turned = transform.coefficients();
        turned[0] -= middle;
        Ok(Self {
            transform,
            globe: Some((Earth::of(info, Transform::new(turned)?, Projection::LON_LAT)?, middle)),
        })
    }

    fn position(&self, &(row, col): &GridPoint) -> Position {
        self.transform.xy(row, col).into()
    }
}

impl Canvas for Plane {
    fn point(&self, point: GridPoint) -> Option<Position> {
        Some(self.position(&point))
    }

    fn line(&self, points: &[GridPoint]) -> Option<Vec<Vec<Position>>> {
        Some(match &self.globe {
            Some((globe, middle)) => positions(&globe.line(points)?, |&[lon, lat]| [lon + middle, lat]),
            None => vec![points.iter().map(|point| self.position(point)).collect()],
        })
    }

    fn polygons(&self, mut polygons: Vec<Polygon<GridPoint>>) -> Option<Vec<Polygon<Position>>> {
        let [_, x_col, x_row, _, y_col, y_row] = self.transform.coefficients();
        if x_col * y_row > x_row * y_col {
            polygons.iter_mut().flatten().for_each(|ring| ring.reverse());
        }
        Some(polygons.iter().map(|rings| positions(rings, |point| self.position(point))).collect())
    }
}
