//! Where a raster lies on the Earth.

mod affine;
mod crs;
mod datum;
mod grid;
mod keys;
mod method;
mod projection;
mod registry;
mod reprojection;
mod scale;
mod spelled;
mod surface;
mod terms;
mod transform;
mod unit;
mod wkt;
mod wkt1;

use std::str::FromStr;

use skerries::{Cell, Error, Result, Shape};

use self::projection::Formulas;

pub use affine::Affine;
pub use crs::Crs;
pub use grid::{GridSpec, Window};
pub(crate) use keys::GeoKeys;
pub use projection::Projection;
pub(crate) use reprojection::Reprojection;
pub use scale::{Scale, Unit};
pub use surface::{Distortion, Surface};
pub use transform::Transform;
pub use unit::{LengthUnit, PixelSize};

/// What a file says about its place. A plain grid says nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Georef {
    /// From cells to map coordinates.
    pub transform: Option<Transform>,
    /// What the map coordinates mean.
    pub crs: Option<Crs>,
    /// The size of the cells, where there is no transform to give it.
    pub pixel_size: Option<PixelSize>,
    /// Where a volume lies in its scanner.
    pub affine: Option<Affine>,
}

impl Georef {
    /// The cell that holds a point, or the same point a turn of the globe to either side: a map's
    /// longitudes may run from 0 to 360, or across the antimeridian.
    pub fn cell_in_any_turn(&self, shape: Shape, scale: Option<&Scale>, (x, y): (f64, f64)) -> Option<Cell> {
        let transform = self.transform?;
        let turn = match scale.filter(|scale| scale.is_on_sphere()) {
            Some(scale) => transform.cell_size().0 * 360.0 / scale.geometry.cell_size().0,
            None if self.crs.as_ref().is_some_and(Crs::is_lon_lat) => 360.0,
            None => 0.0,
        };
        [0.0, turn, -turn].iter().find_map(|turn| transform.cell_at(shape, x + turn, y))
    }

    /// Whether this map's coordinates mean the same places, to half a cell, in an `other` system.
    /// One system has many spellings, so it is the places that are compared.
    pub fn means_the_same_in(&self, other: &Crs, shape: Shape) -> bool {
        self.agrees_in(other, shape, 0.5)
    }

    /// The same, to so many `cells`.
    fn agrees_in(&self, other: &Crs, shape: Shape, cells: f64) -> bool {
        let (Some(own), Some(transform)) = (self.crs.as_ref().filter(|&own| own != other), self.transform)
        else {
            return true;
        };
        let is_back = |point: (f64, f64), back: Option<(f64, f64)>| {
            let (cell, back) =
                (transform.row_col(point.0, point.1), back.map(|(x, y)| transform.row_col(x, y)));
            back.is_some_and(|back| (back.0 - cell.0).hypot(back.1 - cell.1) < cells)
        };
        let mut points = transform.lattice(shape, 3);
        let moved = Self { crs: Some(other.clone()), ..self.clone() };
        if let Some((own, other)) = Projection::of(self, shape).zip(Projection::of(&moved, shape)) {
            let through = |one: &Projection, (x, y)| own.lon_lat(x, y).map(|(lon, lat)| one.xy(lon, lat));
            return points.all(|point| {
                through(&own, point)
                    .flatten()
                    .is_none_or(|own| is_back(own, through(&other, point).flatten()))
            });
        }
        match Formulas::of(own).zip(Formulas::of(other)) {
            Some((own, other)) => {
                let places = points.filter_map(|point| own.inverse(point));
                (own.datum.axes.0 - other.datum.axes.0).abs() < 1.0 && { places }
                    .all(|place| own.forward(place).is_none_or(|own| is_back(own, other.forward(place))))
            }
            None => {
                own.epsg().zip(other.epsg()).is_none_or(|(own, other)| own == other)
                    && own.is_angular() == other.is_angular()
            }
        }
    }
}

impl FromStr for Crs {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let cure = "give an EPSG or ESRI code such as EPSG:4326, WKT, or a PROJ string";
        Self::parse(text).ok_or_else(|| Error::input("this CRS is not known").cure(cure))
    }
}
