//! The geometry of many features, in a few flat lists.

use std::ops::Range;

use geo_traits::{
    CoordTrait, GeometryCollectionTrait, GeometryTrait, GeometryType, LineStringTrait, MultiLineStringTrait,
    MultiPointTrait, MultiPolygonTrait, PointTrait, PolygonTrait,
};
use skerries::{Error, Result};
use wkb::reader::Wkb;

use crate::message::printable;
use crate::output::drawing::Position;

/// What a list of positions is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Points,
    Line,
    /// The first ring of a polygon.
    Shell,
    /// A further one. A point is in the polygon if an odd number of its rings enclose it.
    Ring,
}

#[derive(Clone, Debug)]
pub(super) struct Part {
    pub kind: Kind,
    pub positions: Range<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Shapes {
    pub positions: Vec<Position>,
    parts: Vec<Part>,
    /// Where each feature's parts end.
    ends: Vec<usize>,
}

impl Shapes {
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn parts(&self, feature: usize) -> &[Part] {
        &self.parts[feature.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[feature]]
    }

    /// Which of the positions are those of a `feature`.
    pub fn span(&self, feature: usize) -> Range<usize> {
        let parts = self.parts(feature);
        parts
            .first()
            .zip(parts.last())
            .map_or(0..0, |(first, last)| first.positions.start..last.positions.end)
    }

    /// The left, bottom, right and top of all, unless there are none.
    pub fn bounds(&self) -> Option<[f64; 4]> {
        let boxes = self.positions.iter().map(|&[x, y]| [x, y, x, y]);
        boxes.reduce(|all, one| {
            [all[0].min(one[0]), all[1].min(one[1]), all[2].max(one[2]), all[3].max(one[3])]
        })
    }

    /// Adds a part to the feature at hand. An empty point is written as NaN.
    pub fn add(&mut self, kind: Kind, positions: impl IntoIterator<Item = Position>) {
        let start = self.positions.len();
        self.positions
            .extend(positions.into_iter().filter(|position| !position[0].is_nan() && !position[1].is_nan()));
        if self.positions.len() > start {
            self.parts.push(Part { kind, positions: start..self.positions.len() });
        }
    }

    pub fn add_polygon<R: IntoIterator<Item = Position>>(&mut self, rings: impl IntoIterator<Item = R>) {
        for (index, ring) in rings.into_iter().enumerate() {
            self.add(if index == 0 { Kind::Shell } else { Kind::Ring }, ring);
        }
    }

    /// Adds a geometry in well-known binary.
    pub fn add_wkb(&mut self, bytes: &[u8]) -> Result<()> {
        let geometry = wkb::reader::read_wkb(bytes).map_err(|error| {
            Error::input(format!("its geometry cannot be read ({})", printable(&error.to_string())))
                .cure("if it has curves, straighten them with ogr2ogr -nlt CONVERT_TO_LINEAR")
        })?;
        self.add_geometry(&geometry);
        Ok(())
    }

    fn add_geometry(&mut self, geometry: &Wkb) {
        fn line(line: impl LineStringTrait<T = f64>) -> Vec<Position> {
            line.coords().map(|coord| [coord.x(), coord.y()]).collect()
        }
        fn rings(polygon: impl PolygonTrait<T = f64>) -> Vec<Vec<Position>> {
            polygon.exterior().into_iter().chain(polygon.interiors()).map(line).collect()
        }
        fn point(point: impl PointTrait<T = f64>) -> Option<Position> {
            point.coord().map(|coord| [coord.x(), coord.y()])
        }
        match geometry.as_type() {
            GeometryType::Point(own) => self.add(Kind::Points, point(own)),
            GeometryType::MultiPoint(all) => self.add(Kind::Points, all.points().filter_map(point)),
            GeometryType::LineString(own) => self.add(Kind::Line, line(own)),
            GeometryType::MultiLineString(all) => {
                all.line_strings().for_each(|own| self.add(Kind::Line, line(own)))
            }
            GeometryType::Polygon(own) => self.add_polygon(rings(own)),
            GeometryType::MultiPolygon(all) => all.polygons().for_each(|own| self.add_polygon(rings(own))),
            GeometryType::GeometryCollection(all) => all.geometries().for_each(|own| self.add_geometry(own)),
            _ => unreachable!("well-known binary has no other kind"),
        }
    }

    /// Ends the feature at hand.
    pub fn end_feature(&mut self) {
        self.ends.push(self.parts.len());
    }
}
