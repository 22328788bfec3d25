//! What lengths and areas are measured on, and in what unit.

use skerries::{Error, Geometry, Metric, Result, Shape};

use super::{Crs, Distortion, Georef, LengthUnit, PixelSize, Surface};
use crate::raster::Raster;

/// A projection's plane stands for the ground while its lengths are off by no more than this share.
const LENGTHS_HOLD: f64 = 0.1;

/// The areas of an equal-area projection are off by this much at most, if it is computed on a sphere.
const AREAS_HOLD: f64 = 0.01;

/// What lengths are counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A true length.
    Length(LengthUnit),
    /// The cells have a size, but nothing says what it is on the ground.
    Map,
    /// The cells have no size.
    Cell,
    /// Only `info` speaks of degrees, for the size of a cell. They are never a length.
    Degree,
}

impl Unit {
    /// The unit of the ground.
    pub const METRE: Self = Self::Length(LengthUnit::METRE);

    /// The name that summaries give it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Length(unit) => unit.name(),
            Self::Map => "map unit",
            Self::Cell => "cell",
            Self::Degree => "degree",
        }
    }
}

/// How a map is measured.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// What lengths are counted in.
    pub unit: Unit,
    /// The size of the cells in that unit.
    pub geometry: Geometry,
    /// Their depth, in a volume.
    pub depth: Option<f64>,
    /// How far the plane is off the ground, if it is a projection's.
    pub distortion: Option<Distortion>,
    /// The metres in a map unit, where only areas may be converted by it.
    pub metres_for_areas: Option<f64>,
}

impl Scale {
    /// A scale that is true everywhere.
    pub fn plain(unit: Unit, geometry: Geometry) -> Self {
        Self { unit, geometry, depth: None, distortion: None, metres_for_areas: None }
    }

    /// The ground, unless the user gives a cell size, or a planar metric on a map that is no true plane.
    pub fn of(raster: &Raster, cell_size: Option<PixelSize>, metric: Option<Metric>) -> Result<Self> {
        if raster.planes.is_some() {
            return Self::of_volume(cell_size.or(raster.georef.pixel_size), cell_size.is_some());
        }
        if let Some(size) = cell_size {
            if size.depth.is_some_and(|depth| [size.width, size.height] != [depth; 2]) {
                let error = Error::input("the map is 2-D, so its cells have no depth");
                return Err(error.cure("give ").setting("cell_size").cure(" as WIDTH,HEIGHT"));
            }
            return Self::of_cells(PixelSize { depth: None, ..size });
        }
        let (georef, is_planar) =
            (&raster.georef, metric.is_some_and(|metric| metric != Metric::GreatCircle));
        let metres = georef.crs.as_ref().and_then(Crs::metres_per_unit);
        let on_own_plane = |distortion: Option<Distortion>| {
            let (width, height) = georef.transform.map_or((1.0, 1.0), |transform| transform.cell_size());
            let metres_for_areas = metres.filter(|_| distortion.is_some_and(|it| it.area <= AREAS_HOLD));
            Ok(Self {
                distortion,
                metres_for_areas,
                ..Self::plain(Unit::Map, Geometry::plane(width, height)?)
            })
        };
        let shape = raster.source.shape();
        let (unit, geometry, distortion) = match Surface::of(georef, shape)? {
            Surface::Cells => (Unit::Cell, Geometry::default(), None),
            Surface::Plane(geometry, _) if raster.in_metres => (Unit::METRE, geometry, None),
            Surface::Plane(geometry, unit) => (unit.map_or(Unit::Map, Unit::Length), geometry, None),
            Surface::Sphere(_) if is_planar && metres.is_some() => {
                return on_own_plane(georef.distortion(shape));
            }
            Surface::Sphere(geometry) => (Unit::METRE, geometry, None),
            Surface::Projected(_, off) if is_planar && off.length > LENGTHS_HOLD => {
                return on_own_plane(Some(off));
            }
            Surface::Projected(geometry, off) => (Unit::METRE, geometry, Some(off)),
        };
        Ok(Self { distortion, ..Self::plain(unit, geometry) })
    }

    fn of_volume(size: Option<PixelSize>, is_given: bool) -> Result<Self> {
        match size {
            None => Ok(Self { depth: Some(1.0), ..Self::plain(Unit::Cell, Geometry::default()) }),
            Some(size) if size.depth.is_some() => Self::of_cells(size),
            Some(size) => {
                let whose = if is_given { "this is a volume" } else { "the file gives no depth" };
                let error = Error::input(format!("{whose}, and its cells are only said to be {size}"));
                Err(error.cure("give ").setting("cell_size").cure(" as WIDTH,HEIGHT,DEPTH"))
            }
        }
    }

    /// That of cells of one `size`.
    pub fn of_cells(size: PixelSize) -> Result<Self> {
        let geometry = Geometry::plane(size.width, size.height)?;
        if let Some(depth) = size.depth.filter(|&depth| Geometry::plane(size.width, depth).is_err()) {
            return Err(Error::input(format!("a cell {} wide cannot be {depth} deep", size.width))
                .cure("give a positive depth, in the unit of the width"));
        }
        Ok(Self { depth: size.depth, ..Self::plain(size.unit.map_or(Unit::Map, Unit::Length), geometry) })
    }

    /// Whether lengths are those of great circles.
    pub fn is_on_sphere(&self) -> bool {
        self.geometry.default_metric() == Metric::GreatCircle
    }

    /// Why lengths would not be what their unit says, if they would not.
    pub fn stretch(&self) -> Option<String> {
        let off = self.distortion.filter(|off| self.unit != Unit::Map && off.length > LENGTHS_HOLD)?;
        Some(format!("the projection stretches lengths by up to {:.0} % on this map", off.length * 100.0))
    }

    /// Refuses a map whose lengths would be wrong.
    pub fn require_lengths(&self) -> Result<()> {
        let cure = "convert it with gdalwarp -t_srs EPSG:4326, or measure in map units with ";
        self.stretch().map_or(Ok(()), |stretch| {
            Err(Error::input(stretch).cure(cure).setting_to("metric", Metric::Euclidean))
        })
    }

    /// The size of a pixel that outputs carry: that by which they were measured, which may be the user's.
    pub fn pixel_size(&self, georef: &Georef) -> Option<PixelSize> {
        let ((width, height), depth) = (self.geometry.cell_size(), self.depth);
        let size = PixelSize { width, height, depth, unit: None };
        match (georef.transform, self.unit) {
            (None, Unit::Length(unit)) => Some(PixelSize { unit: Some(unit), ..size }),
            (None, Unit::Map) if depth.is_some() => Some(size),
            _ => georef.pixel_size.map(|_| size),
        }
    }

    /// `shape` without a last column that repeats the first. A grid of points may have one at each end of a turn.
    pub fn distinct_cells(&self, shape: Shape) -> Shape {
        let turn = 360.0 / self.geometry.cell_size().0;
        let repeats = self.is_on_sphere() && (shape.cols as f64 - 1.0 - turn).abs() < 0.05;
        Shape::new(shape.rows, shape.cols - usize::from(repeats))
    }

    /// Whether areas are what their unit says.
    pub fn has_areas(&self) -> bool {
        self.stretch().is_none() || self.distortion.is_some_and(|off| off.area <= AREAS_HOLD)
    }
}
