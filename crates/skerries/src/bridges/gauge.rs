//! Keys between cells, and bounds on the keys between boxes of cells.

use super::tree::Bounds;
use crate::grid::ruler::PlaneRuler;
use crate::{Geometry, Metric};

pub(super) trait Gauge: Sync {
    /// No cell of `one` and cell of `other` have a lesser key. For single cells it is their key.
    fn least_key(&self, one: Bounds, other: Bounds) -> f64;

    fn length(&self, key: f64) -> f64;

    fn metric(&self) -> Metric;
}

pub(super) struct PlaneGauge(PlaneRuler);

impl PlaneGauge {
    pub fn new(geometry: &Geometry, metric: Metric) -> Self {
        Self(PlaneRuler::new(geometry, metric))
    }
}

impl Gauge for PlaneGauge {
    #[inline(always)]
    fn least_key(&self, one: Bounds, other: Bounds) -> f64 {
        let rows = (one.top - other.bottom).max(other.top - one.bottom).max(0);
        let cols = (one.left - other.right).max(other.left - one.right).max(0);
        self.0.key(rows.into(), cols.into())
    }

    fn length(&self, key: f64) -> f64 {
        self.0.length(key)
    }

    fn metric(&self) -> Metric {
        self.0.metric
    }
}
