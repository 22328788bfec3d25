//! The distance from each cell to the nearest of another kind: water, or land of another class.
//!
//! It is the least of the transforms of some *layers* of targets, other than those in which the cell itself is
//! one. Water is the only layer of a plain mask. Among classes, each bit of their numbers gives two [`layers`],
//! since two classes differ in some bit.
//!
//! On a plane with no nodata, one pass serves all classes (Silversmith, "Multi-label anisotropic 3D Euclidean
//! distance transform", 2018). The targets are the cells at which the kind [`changes`] across the lines, with
//! one more step added. Along each further axis, a cell takes the lesser of the envelope and of the way to the
//! end of its run.

pub(crate) mod changes;
mod deepest;
mod layers;

pub(crate) use self::deepest::Deepest;
use super::formula::Key;
use super::line::Line;
use super::lower_envelope::{LowerEnvelope, Offsets};
use crate::engine::memory;
use crate::grid::{Mask, mask};
use crate::{Joining, Map, Result, Wrap};

/// Which side of the shore distances are measured on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Side {
    /// From water to the nearest land. Land has 0.
    #[default]
    Outside,
    /// From land to the nearest water or, where classes or ids keep apart, land of another value. Water has 0.
    #[doc(alias("thickness", "depth"))]
    Inside,
    /// The distance outside, minus that inside.
    #[doc(alias = "sdf")]
    Signed,
}

/// What a pass needs to measure inside. Each mask comes as its planes, with a row for each line.
pub(crate) struct Inside {
    side: Side,
    pub layers: Vec<Vec<Mask>>,
    /// Where one pass serves, the cells that differ from the one above them, and from the one to their left.
    pub changes: Option<[Vec<Mask>; 2]>,
    /// Whether the cells that are measured have nothing of another kind to reach.
    is_alone: bool,
}

impl Inside {
    /// For some `planes`, which are one map unless they are `a_volume`. None is needed outside.
    pub fn of(planes: &[Map], a_volume: bool, wrap: Wrap, side: Side) -> Result<Option<Self>> {
        let Some(first) = planes.first().filter(|first| side != Side::Outside && first.shape().cells() > 0)
        else {
            return Ok(None);
        };
        let has_classes = first.joining() != Joining::Land && Map::are_mixed(planes);
        let has_land = planes.iter().any(|plane| plane.land().any());
        let has_water =
            planes.iter().any(|plane| plane.known_cells().iter().sum::<u64>() > plane.land_cells());
        let is_alone = if has_land { !has_water && !has_classes } else { side == Side::Signed };
        let is_on_sphere = first.geometry().sphere().is_some();
        let bytes = planes.len() as u64 * Mask::bytes(first.shape());
        if has_classes && !is_on_sphere && planes.iter().all(|plane| plane.nodata().is_none()) {
            memory::afford("measuring inside", 0, 4 * bytes)?;
            let (targets, changes) = changes::of(planes, a_volume, wrap)?;
            return Ok(Some(Self { side, layers: vec![targets], changes: Some(changes), is_alone }));
        }
        let mut layers = layers::of(planes, has_classes, side, bytes)?;
        for targets in layers.iter_mut().flatten().filter(|_| is_on_sphere) {
            *targets = targets.transposed()?;
        }
        Ok(Some(Self { side, layers, changes: None, is_alone }))
    }

    /// What is added to the lines between a cell and a target.
    pub fn margin(&self) -> i32 {
        self.changes.is_some().into()
    }

    /// Lowers the `least` keys of a `row` of a `plane` to those of one layer's solved `envelope`.
    pub fn gather<K: Key>(
        &self,
        envelope: &mut LowerEnvelope<K>,
        offsets: &Offsets<K>,
        (plane, row): (usize, usize),
        least: &mut [K],
    ) {
        if let Some([_, across]) = &self.changes {
            envelope.end_at(offsets, across[plane].row(row));
        }
        vectorized!(_ => for (least, &key) in least.iter_mut().zip(envelope.keys()) {
            *least = if (key > K::default()) & (key < *least) { key } else { *least };
        });
    }

    /// `from` has a line's [land](Line::land).
    pub fn clear_water<K: Key>(&self, from: &[u64], keys: &mut [K]) {
        mask::stamp(Some(from).filter(|_| self.side == Side::Inside), keys, K::default());
    }

    /// A `line` as its readers are to see it.
    pub fn line<'a>(&self, line: Line<'a>) -> Line<'a> {
        Line {
            is_signed: self.side == Side::Signed,
            limit: if self.is_alone { -1.0 } else { line.limit },
            ..line
        }
    }
}
