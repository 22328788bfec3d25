//! The size of cells, and the ways to measure between them.

use std::fmt;
use std::str::FromStr;

use super::sphere::Sphere;
use super::{Cylinder, EARTH_RADIUS, Wrap};
use crate::{Error, Result, Shape};

/// Lengths that agree within this share of their size are equal, and limits are this generous.
pub const TOLERANCE: f64 = 1e-9;

/// How the distance between two cells is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias("taxicab", "cityblock", "chessboard", "haversine"))]
pub enum Metric {
    /// Along a straight line.
    Euclidean,
    /// Along rows and columns: the sum of the two offsets.
    Manhattan,
    /// As a king moves: the larger of the two offsets.
    Chebyshev,
    /// Over the globe as a sphere, the short way round. It is the one metric of a lon/lat map.
    GreatCircle,
}

impl Metric {
    const NAMES: [(Self, &str); 4] = [
        (Self::Euclidean, "euclidean"),
        (Self::Manhattan, "manhattan"),
        (Self::Chebyshev, "chebyshev"),
        (Self::GreatCircle, "great-circle"),
    ];
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize].1)
    }
}

impl FromStr for Metric {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let known = Self::NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        known.map(|&(metric, _)| metric).ok_or_else(|| {
            let names = Self::NAMES.map(|(_, name)| name).join(", ");
            Error::input(format!("there is no metric {text:?}")).cure(format!("choose one of {names}"))
        })
    }
}

/// The size of a map's cells. The default is squares of side 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geometry {
    width: f64,
    height: f64,
    sphere: Option<Sphere>,
    wrap: Wrap,
}

impl Default for Geometry {
    fn default() -> Self {
        Self { width: 1.0, height: 1.0, sphere: None, wrap: Wrap::NONE }
    }
}

impl Geometry {
    /// A plane of cells that are `width` across and `height` down. Sides that agree to nine digits
    /// are taken as equal.
    pub fn plane(width: f64, height: f64) -> Result<Self> {
        // Within these bounds every distance on the largest map is a normal `f32`.
        if ![width, height].iter().all(|side| (1e-30..=1e30).contains(side)) {
            let cause = format!("a cell cannot be {width:?} by {height:?}");
            return Err(Error::input(cause).cure("its sides must be positive, from 1e-30 to 1e30"));
        }
        let equal = (width - height).abs() <= TOLERANCE * width.max(height);
        Ok(Self { width, height: if equal { width } else { height }, ..Self::default() })
    }

    /// Cells of longitude and latitude, `width` by `height` degrees, with the map's top edge at
    /// latitude `top`. If the rows run northwards, `height` is negative.
    ///
    /// Lengths and areas are then in metres, on a sphere of [`EARTH_RADIUS`]. A
    /// map within half a cell of 360 degrees wide joins at its seam.
    ///
    /// ```
    /// use skerries::{Connectivity, Geometry, Grid, Islands, Map};
    ///
    /// let equator = Map::new(&Grid::from([[1, 0, 0, 1]]))?.with_geometry(Geometry::lon_lat(90.0, 2.0, 1.0)?)?;
    /// assert_eq!(Islands::find(&equator, Connectivity::Four)?.count(), 1);
    /// # Ok::<(), skerries::Error>(())
    /// ```
    pub fn lon_lat(width: f64, height: f64, top: f64) -> Result<Self> {
        Self::cylindrical(Cylinder::Equidistant, width, height, top)
    }

    /// As [`lon_lat`](Self::lon_lat), for a map in a cylindrical projection. `height` and `top` are in
    /// the degrees of its [ordinate](Cylinder).
    ///
    /// ```
    /// use skerries::{Cylinder, Distance, Geometry, Grid, Map};
    ///
    /// // At 60 degrees north, 100 of Web Mercator's metres are 50 on the ground.
    /// let degrees = |metres: f64| (metres / 6_378_137.0).to_degrees();
    /// let (side, top) = (degrees(100.0), degrees(8_399_788.0));
    /// let geometry = Geometry::cylindrical(Cylinder::Mercator { eccentricity: 0.0 }, side, side, top)?;
    /// let map = Map::new(&Grid::from([[1, 0]]))?.with_geometry(geometry)?;
    /// assert_eq!(Distance::new(&map).values()?.values()[1].round(), 50.0);
    /// # Ok::<(), skerries::Error>(())
    /// ```
    pub fn cylindrical(cylinder: Cylinder, width: f64, height: f64, top: f64) -> Result<Self> {
        if ![width, height.abs()].iter().all(|side| (1e-9..=360.0).contains(side)) || !top.is_finite() {
            let cause = format!("cells cannot be {width:?} by {height:?} degrees from latitude {top:?}");
            return Err(Error::input(cause).cure("if these are not degrees, give ").setting("cell_size"));
        }
        if !(0.0..=0.6).contains(&cylinder.eccentricity()) {
            return Err(Error::input("the ellipsoid is too flat to be measured as a sphere"));
        }
        Ok(Self {
            width,
            height,
            sphere: Some(Sphere { cylinder, top, width, height, radius: EARTH_RADIUS }),
            wrap: Wrap::NONE,
        })
    }

    /// The same cells on a sphere of another `radius`, such as that of Mars. A plane has none.
    pub fn with_radius(self, radius: f64) -> Result<Self> {
        match self.sphere.filter(|_| (1e-6..=1e12).contains(&radius)) {
            Some(sphere) => Ok(Self { sphere: Some(Sphere { radius, ..sphere }), ..self }),
            None => Err(Error::input(format!("the map cannot lie on a sphere of radius {radius:?}"))),
        }
    }

    /// The same plane, with borders that meet. On the sphere, only the columns of a whole turn can.
    pub fn with_wrap(self, wrap: Wrap) -> Self {
        Self { wrap: if wrap == Wrap::ALL { Wrap::ROWS | Wrap::COLS } else { wrap }, ..self }
    }

    /// The axes along which a map of some `shape` meets itself.
    pub(crate) fn wrap_of(&self, shape: Shape) -> Wrap {
        match self.sphere {
            _ if shape.cells() == 0 => Wrap::NONE,
            Some(sphere) if sphere.wraps(shape.cols) => Wrap::COLS,
            Some(_) => Wrap::NONE,
            None => self.wrap,
        }
    }

    /// The rows and the columns after which a plane of some `shape` meets itself.
    pub(crate) fn periods(&self, shape: Shape) -> [Option<usize>; 2] {
        let [_, rows, cols] = self.wrap_of(shape).periods([1, shape.rows, shape.cols]);
        if self.sphere.is_some() { [None; 2] } else { [rows, cols] }
    }

    /// A cell's width and height. On a sphere they are in degrees.
    #[inline]
    pub fn cell_size(&self) -> (f64, f64) {
        (self.width, self.height.abs())
    }

    /// The sphere's radius, unless the map is a plane.
    pub fn radius(&self) -> Option<f64> {
        self.sphere.map(|sphere| sphere.radius)
    }

    /// The latitude of a `row`, which is whole at the centres of cells, unless the map is a plane.
    pub fn latitude(&self, row: f64) -> Option<f64> {
        self.sphere.map(|sphere| sphere.latitude(row))
    }

    /// The metric that applies when none is chosen.
    pub fn default_metric(&self) -> Metric {
        if self.sphere.is_some() { Metric::GreatCircle } else { Metric::Euclidean }
    }

    /// Refuses a metric that has no meaning here.
    pub(crate) fn check(&self, metric: Metric) -> Result<()> {
        match (self.sphere.is_some(), metric == Metric::GreatCircle) {
            (true, false) => Err(Error::input("the map is in degrees, which are not a length")
                .cure(format!("for the {metric} metric, give "))
                .setting("cell_size")),
            (false, true) => Err(Error::input(
                "the great-circle metric needs longitude and latitude or a cylindrical projection",
            )
            .cure("use such a map, with no ")
            .setting("cell_size")),
            _ => Ok(()),
        }
    }

    /// Refuses a map that is too large, or that does not fit on the Earth.
    pub(crate) fn check_fit(&self, shape: Shape) -> Result<()> {
        shape.checked()?;
        if self.wrap.contains(Wrap::PLANES) {
            let error = Error::input("the map is 2-D, so it has no planes to wrap");
            return Err(error.cure("give rows, cols or all as ").setting("wrap"));
        }
        if self.sphere.is_some() && !self.wrap_of(shape).contains(self.wrap) {
            let error = Error::input(
                "a map on the sphere wraps only along its longitudes, and only if they go round the globe",
            );
            return Err(error
                .cure("leave out ")
                .setting("wrap")
                .cure(", or make it a plane with ")
                .setting("cell_size"));
        }
        self.sphere.map_or(Ok(()), |sphere| sphere.check(shape))
    }

    /// On the sphere, the area of a cell in `row`.
    pub(crate) fn ground_area(&self, row: usize) -> Option<f64> {
        self.sphere().map(|sphere| sphere.area(row) * sphere.radius.powi(2))
    }

    #[inline]
    pub(crate) fn sphere(&self) -> Option<Sphere> {
        self.sphere
    }
}
