//! The islands of a map or of a volume, as the islands of each plane.

use std::ops::Range;

use super::{IdTable, Islands};
use crate::engine::parallel;
use crate::map::runs::Spans;
use crate::{Cell, Result, Shape, Wrap};

/// A plane, a row and a column.
pub(crate) type Position = [usize; 3];

/// The islands of each plane, which go by the `ids` of the whole. An island's *index* is its place among those.
#[derive(Clone, Copy)]
pub(crate) struct Stack<'a> {
    pub planes: &'a [Islands],
    pub ids: &'a IdTable,
    pub wrap: Wrap,
}

impl Islands {
    pub(crate) fn stack(&self) -> Stack<'_> {
        Stack { planes: std::slice::from_ref(self), ids: &self.ids, wrap: self.map.wrap() }
    }
}

impl Stack<'_> {
    /// How many planes, rows and columns there are.
    pub fn lens(self) -> [usize; 3] {
        let plane = self.planes.first().map_or(Shape::new(0, 0), |plane| plane.map().shape());
        [self.planes.len(), plane.rows, plane.cols]
    }

    /// That of the planes one below another.
    pub fn shape(self) -> Shape {
        let [planes, rows, cols] = self.lens();
        Shape::new(planes * rows, cols)
    }

    #[inline]
    pub fn index_of(self, id: u32) -> usize {
        self.ids.index_of(id).expect("it is an island's id")
    }

    /// That of the island at a land `cell` of the [stacked](Self::shape) planes.
    pub fn index_at(self, cell: Cell) -> usize {
        let rows = self.lens()[1];
        let plane = &self.planes[cell.row / rows];
        self.index_of(plane.id(plane.number_at(Cell::new(cell.row % rows, cell.col))))
    }

    /// Shows `visit` each run of some stacked `rows`: its island's index, its first cell and its length.
    pub fn each_run(
        self,
        rows: Range<usize>,
        spans: &mut Spans,
        mut visit: impl FnMut(usize, Position, usize) -> Result<()>,
    ) -> Result<()> {
        let height = self.lens()[1];
        vectorized!(_ => { for (plane, row) in rows.map(|stacked| (stacked / height, stacked % height)) {
            let sections = &self.planes[plane];
            spans.read(sections.map().runs(row));
            let (labels, mut started, mut word) = (sections.row_labels(row), 0, 0);
            for cols in spans.iter() {
                while word < cols.start / 64 {
                    (started, word) = (started + labels.starts[word].count_ones() as usize, word + 1);
                }
                let section = labels.number(started, word, cols.start % 64);
                visit(self.index_of(sections.id(section)), [plane, row, cols.start], cols.len())?;
            }
        } Ok(()) })
    }

    /// The same for all rows, on all threads.
    pub fn all_runs(self, visit: impl Fn(usize, Position, usize) + Sync) -> Result<()> {
        let bands = parallel::ranges(self.shape().rows, parallel::band_rows(self.shape(), 1));
        let band = |spans: &mut Spans, rows| {
            self.each_run(rows, spans, |index, first, len| {
                visit(index, first, len);
                Ok(())
            })
        };
        parallel::map_with("measuring", bands, Spans::default, band).map(drop)
    }
}
