//! The deepest cell of each island.

use std::sync::{Mutex, PoisonError};

use super::changes;
use crate::distance::Farthest;
use crate::distance::line::Line;
use crate::distance::scan::{Reader, Readers};
use crate::engine::memory;
use crate::grid::{Mask, mask};
use crate::islands::stack::Stack;
use crate::map::runs::{RowRuns, Spans, breaks_to_starts};
use crate::{Cell, Result};

pub(crate) struct Deepest<'a> {
    stack: Stack<'a>,
    /// On the sphere, whose lines are columns, the cells that differ from the one above.
    changes_down: Option<Mask>,
    best: Mutex<Vec<Farthest>>,
}

impl<'a> Deepest<'a> {
    pub fn new(stack: Stack<'a>) -> Result<Self> {
        let on_sphere =
            stack.planes.iter().map(|plane| plane.map()).find(|map| map.geometry().sphere().is_some());
        let changes_down = on_sphere
            .filter(|map| map.classes().is_some())
            .map(|map| changes::down(map, false)?.transposed());
        let none = Farthest { cell: Cell::default(), distance: -1.0 };
        let best = Mutex::new(memory::collect(std::iter::repeat_n(none, stack.ids.count()))?);
        Ok(Self { stack, changes_down: changes_down.transpose()?, best })
    }

    pub fn readers(&self, bands: usize) -> Readers<'_> {
        let reader = || BandDeepest {
            all: self,
            words: Default::default(),
            spans: Spans::default(),
            found: Vec::new(),
        };
        (0..bands).map(|_| Box::new(reader()) as _).collect()
    }

    /// In the order of ids. A volume's cells are those of its planes, one below another.
    pub fn into_cells(self) -> Vec<Farthest> {
        self.best.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Where islands that touch meet along a `line`, if any can.
    fn breaks(&self, line: usize) -> Option<&[u64]> {
        if let Some(changes) = &self.changes_down {
            return Some(changes.row(line));
        }
        let rows = self.stack.lens()[1];
        let map = self.stack.planes.get(line / rows)?.map();
        Some(map.run_starts()?.row(line % rows))
    }
}

struct BandDeepest<'a> {
    all: &'a Deepest<'a>,
    words: [Vec<u64>; 2],
    spans: Spans,
    found: Vec<(usize, Farthest)>,
}

impl Reader for BandDeepest<'_> {
    fn read(&mut self, line: &mut Line) -> Result<()> {
        line.measure();
        let [land, starts] = &mut self.words;
        land.resize(line.land.len(), 0);
        mask::neither(line.land, line.nodata, line.lengths.len(), land);
        starts.clear();
        starts.extend(self.all.breaks(line.index).unwrap_or_default());
        starts.resize(land.len(), 0);
        breaks_to_starts(land, starts);
        self.spans.read(RowRuns::new(land, Some(starts)));
        for span in self.spans.iter() {
            let deeper =
                |one: usize, other: usize| if line.lengths[other] > line.lengths[one] { other } else { one };
            let position = span.reduce(deeper).expect("a run has a cell");
            let deepest = Farthest { cell: line.cell(position), distance: line.lengths[position] };
            memory::push(&mut self.found, (self.all.stack.index_at(deepest.cell), deepest))?;
        }
        if self.found.len() > 4096 { self.finish() } else { Ok(()) }
    }

    fn finish(&mut self) -> Result<()> {
        let mut best = self.all.best.lock().unwrap_or_else(PoisonError::into_inner);
        for (index, deepest) in self.found.drain(..) {
            best[index] = std::cmp::min_by(best[index], deepest, Farthest::order);
        }
        Ok(())
    }
}
