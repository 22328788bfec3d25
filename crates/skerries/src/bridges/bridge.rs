//! One bridge, as users see it.

use super::gauge::Gauge;
use super::search::Link;
use crate::{Cell, Islands, Metric};

/// The closest pair of cells of two islands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bridge {
    /// The id of the island that it starts from.
    pub from_id: u32,
    /// The id of the island that it reaches.
    pub to_id: u32,
    /// Its end on the first island.
    pub from: Cell,
    /// Its end on the second.
    pub to: Cell,
    /// Its length.
    pub distance: f64,
    metric: Metric,
}

impl Bridge {
    pub(super) fn new(islands: &Islands, gauge: &impl Gauge, link: Link) -> Self {
        let [from, to] =
            if link.ends[0].island < link.ends[1].island { link.ends } else { [link.ends[1], link.ends[0]] };
        Self {
            from_id: islands.id(from.island),
            to_id: islands.id(to.island),
            from: from.cell(),
            to: to.cell(),
            distance: gauge.length(link.key),
            metric: gauge.metric(),
        }
    }

    /// How many cells lie between the ends.
    pub fn cells(&self) -> usize {
        let (rows, cols) = (self.from.row.abs_diff(self.to.row), self.from.col.abs_diff(self.to.col));
        if self.metric == Metric::Manhattan { rows + cols - 1 } else { rows.max(cols) - 1 }
    }

    /// The cells between the ends, as near to a straight line as the metric's steps allow.
    pub fn path(&self) -> impl Iterator<Item = Cell> + use<> {
        let (from, to, steps) = (self.from, self.to, self.cells() + 1);
        let sideways_only = self.metric == Metric::Manhattan;
        let share = move |start: usize, end: usize, step: usize| {
            (2 * start.abs_diff(end) * step + steps) / (2 * steps)
        };
        let towards =
            |start: usize, end: usize, by: usize| if end >= start { start + by } else { start - by };
        (1..steps).map(move |step| {
            let rows = share(from.row, to.row, step);
            let cols = if sideways_only { step - rows } else { share(from.col, to.col, step) };
            Cell::new(towards(from.row, to.row, rows), towards(from.col, to.col, cols))
        })
    }
}
