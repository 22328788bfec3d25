//! The shape of one feature of an output.

/// An x and a y, or a longitude and a latitude.
pub type Position = [f64; 2];

/// What one feature looks like.
#[derive(Clone, Debug, PartialEq)]
pub enum Drawing {
    /// The feature has no place.
    Nothing,
    /// A point.
    Point(Position),
    /// Lines of two positions or more.
    Lines(Vec<Vec<Position>>),
    /// Polygons, each a shell and then its holes. A ring does not repeat its first position.
    Polygons(Vec<Vec<Vec<Position>>>),
}

impl Drawing {
    pub(crate) fn positions(&self) -> usize {
        match self {
            Self::Nothing | Self::Point(_) => 1,
            Self::Lines(lines) => lines.iter().map(Vec::len).sum(),
            Self::Polygons(polygons) => polygons.iter().flatten().map(|ring| ring.len() + 1).sum(),
        }
    }
}
