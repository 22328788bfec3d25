//! Finishes each plane from its gaps, and shows its rows to its readers.

use super::gaps::{Gaps, position};
use crate::distance::Beyond;
use crate::distance::formula::{Key, Plane};
use crate::distance::frame::Frame;
use crate::distance::inside::Inside;
use crate::distance::line::Line;
use crate::distance::lower_envelope::{LowerEnvelope, Offsets, PAD};
use crate::distance::scan::Readers;
use crate::engine::{memory, parallel, report};
use crate::grid::{Mask, TOLERANCE, transpose};
use crate::volume::ruler::Ruler;
use crate::volume::{Extent, Volume, Voxel};
use crate::{Cell, Geometry, Map, Metric, Result, Shape};

/// Columns become rows this many at a time, which fills a cache line in each.
const TURNED: usize = 16;

pub(super) struct Pass<'a> {
    /// Its land is what is measured from. Inside, that is the water.
    pub volume: &'a Volume,
    pub inside: Option<&'a Inside>,
    pub beyond: Option<&'a Beyond>,
    pub ruler: Ruler,
    pub max: f64,
    /// Whether a reader needs to know which land is nearest.
    pub track: bool,
}

/// The land nearest to the cell at `position` on a `line` of a tracked pass.
#[inline(always)]
pub(super) fn nearest(line: &Line, position: usize) -> Voxel {
    let col = line.winner(position);
    Voxel::new(line.on_the_grid(line.sides.0[col]), line.sides.1[col] as usize, col)
}

impl Pass<'_> {
    fn has_whole_keys(&self) -> bool {
        let Extent { planes, rows, cols } = self.volume.extent();
        let planes = self.beyond.map_or(planes, |beyond| beyond.whole.rows);
        let greatest = self.ruler.key([planes, rows + PAD, cols + PAD].map(|side| side as f64));
        self.ruler.has_whole_keys() && greatest < f64::from(i32::FAR)
    }

    /// Whether a `cell` is land in a `plane` that may lie before the first.
    #[inline(always)]
    fn is_land(&self, plane: i32, cell: Cell) -> bool {
        match self.beyond {
            Some(beyond) if plane < 0 => beyond.lines[0][position(self.volume.extent(), cell)] == plane,
            _ => {
                let plane = self.volume.periods()[0].map_or(plane, |period| plane.rem_euclid(period as i32));
                self.volume.is_land(Voxel::new(plane as usize, cell.row, cell.col))
            }
        }
    }

    /// What the pass takes for each cell of a plane, on each thread.
    pub fn bytes_a_cell(&self) -> usize {
        (if self.has_whole_keys() { 4 } else { 8 } << usize::from(self.inside.is_some()))
            + if self.track { 8 } else { 0 }
    }

    /// `readers` has those of each plane.
    pub fn run(&self, readers: Vec<Readers>) -> Result<()> {
        match (self.has_whole_keys(), self.ruler.wide.metric) {
            (true, Metric::Chebyshev) => self.run_with::<i32, true>(readers),
            (true, _) => self.run_with::<i32, false>(readers),
            (false, Metric::Chebyshev) => self.run_with::<f64, true>(readers),
            (false, _) => self.run_with::<f64, false>(readers),
        }
    }

    /// Those of each layer of targets.
    fn gaps(&self) -> Result<Vec<Gaps>> {
        let Some(inside) = self.inside else { return Ok(vec![Gaps::of(self.volume, self.beyond)?]) };
        memory::afford(
            "measuring inside",
            0,
            inside.layers.len() as u64 * Gaps::bytes(self.volume.extent()),
        )?;
        let plane = |targets: &Mask| Map::of_masks(targets.clone(), None, Geometry::default());
        let layer =
            |planes: &Vec<Mask>| Gaps::of(&self.volume.with_planes(planes.iter().map(plane).collect()), None);
        inside.layers.iter().map(layer).collect()
    }

    fn run_with<K: Key, const LARGER: bool>(&self, readers: Vec<Readers>) -> Result<()> {
        let (gaps, Extent { rows, cols, .. }, periods) =
            (self.gaps()?, self.volume.extent(), self.volume.periods());
        let axis = |ruler, len| {
            let formula = Plane::<K, LARGER>::new(ruler);
            Axis { offsets: Offsets::new(&formula, len), formula }
        };
        let (down, across) = (axis(self.ruler.deep, rows), axis(self.ruler.wide, cols));
        let (frame, has_land) =
            (Frame::Plane(self.ruler.wide), self.inside.is_some() || gaps[0].has_land.contains(&true));
        let scratch = || {
            (Columns::new(self), LowerEnvelope::new(cols, periods[2].is_some()), Vec::new(), vec![0.0; cols])
        };
        // Each thread keeps to huge pages of its own.
        let slab = (parallel::page_rows(self.volume.extent().stacked()) / rows).max(1);
        let mut planes = readers.into_iter().enumerate().peekable();
        let slabs = std::iter::from_fn(|| {
            planes.peek().is_some().then(|| Vec::from_iter(planes.by_ref().take(slab)))
        });
        parallel::map_with("measuring", slabs, scratch, |(columns, envelope, least, lengths), slab| {
            for (plane, mut readers) in slab {
                let map = &self.volume.planes()[plane];
                least.clear();
                for gaps in &gaps {
                    columns.solve(self, gaps, &down, plane)?;
                    let Some(inside) = self.inside else { break };
                    least.resize(rows * cols, K::FAR);
                    for (row, least) in least.chunks_mut(cols).enumerate() {
                        across.solve(envelope, columns.keys.row(row), false);
                        inside.gather(envelope, &across.offsets, (plane, row), least);
                        inside.clear_water(map.land().row(row), least);
                    }
                }
                for row in 0..rows {
                    if has_land && self.inside.is_none() {
                        across.solve(envelope, columns.keys.row(row), self.track);
                    }
                    let (keys, winners) = envelope.results(self.track);
                    let keys = if self.inside.is_some() { &least[row * cols..][..cols] } else { keys };
                    let line = Line {
                        index: plane * rows + row,
                        frame: &frame,
                        period: periods[0],
                        is_signed: false,
                        limit: if has_land { self.max * (1.0 + TOLERANCE) } else { -1.0 },
                        land: map.land().row(row),
                        nodata: map.nodata().map(|nodata| nodata.row(row)),
                        keys: Key::wrap(keys),
                        winners,
                        sides: (columns.planes.row(row), columns.rows.row(row)),
                        lengths,
                        is_measured: false,
                    };
                    let mut line = self.inside.into_iter().fold(line, |line, inside| inside.line(line));
                    readers.iter_mut().try_for_each(|reader| reader.read(&mut line))?;
                }
                readers.iter_mut().try_for_each(|reader| reader.finish())?;
            }
            Ok(())
        })
        .map(drop)
    }
}

struct Axis<K, const LARGER: bool> {
    formula: Plane<K, LARGER>,
    offsets: Offsets<K>,
}

impl<K: Key, const LARGER: bool> Axis<K, LARGER> {
    fn solve(&self, envelope: &mut LowerEnvelope<K>, heights: &[K], track: bool) {
        envelope.heights().copy_from_slice(heights);
        envelope.solve(&self.formula, &self.offsets, track);
    }
}

/// For each cell of a plane, the nearest land that is in its column of any plane.
struct Columns<K> {
    envelope: LowerEnvelope<K>,
    gaps: Vec<i32>,
    keys: Turned<K>,
    /// Where that land is, if the pass is tracked.
    planes: Turned<i32>,
    rows: Turned<i32>,
}

impl<K: Key> Columns<K> {
    fn new(&Pass { volume, track, .. }: &Pass) -> Self {
        let Extent { rows, cols, .. } = volume.extent();
        let [planes, own_rows] = [(); 2].map(|()| Turned::new(rows, if track { cols } else { 0 }));
        Self {
            envelope: LowerEnvelope::new(rows, volume.periods()[1].is_some()),
            gaps: Vec::new(),
            keys: Turned::new(rows, cols),
            planes,
            rows: own_rows,
        }
    }

    fn solve<const LARGER: bool>(
        &mut self,
        pass: &Pass,
        gaps: &Gaps,
        down: &Axis<K, LARGER>,
        plane: usize,
    ) -> Result<()> {
        let (extent @ Extent { rows, .. }, ruler) = (pass.volume.extent(), pass.ruler.deep);
        let changes = pass.inside.and_then(|inside| inside.changes.as_ref());
        let changes = changes.map(|[down, _]| down[plane].transposed()).transpose()?;
        let margin = pass.inside.map_or(0, Inside::margin);
        for cols in parallel::ranges(extent.cols, TURNED) {
            let (room, cells) = (&mut self.gaps, cols.start * rows..cols.end * rows);
            let found = vectorized!(simd => gaps.find(simd, plane, cells, room));
            for (col, own) in cols.clone().zip(found.chunks_exact(rows)) {
                if !gaps.has_land[col] && changes.is_none() {
                    self.keys.column(col).fill(K::FAR);
                    continue;
                }
                let heights = self.envelope.heights();
                vectorized!(_ => heights.iter_mut().zip(own).for_each(|(height, &gap)| *height = K::height(&ruler, gap + margin)));
                self.envelope.solve(&down.formula, &down.offsets, pass.track);
                changes.iter().for_each(|changes| self.envelope.end_at(&down.offsets, changes.row(col)));
                let (keys, winners) = self.envelope.results(pass.track);
                self.keys.column(col).copy_from_slice(keys);
                if pass.track {
                    self.rows.column(col).copy_from_slice(winners);
                    for (slot, &row) in self.planes.column(col).iter_mut().zip(winners) {
                        let (plane, gap) = (plane as i32, own[row as usize]);
                        let is_before = pass.is_land(plane - gap, Cell::new(row as usize, col));
                        *slot = if is_before { plane - gap } else { plane + gap };
                    }
                }
            }
            self.keys.turn(cols.start);
            if pass.track {
                [&mut self.planes, &mut self.rows].into_iter().for_each(|turned| turned.turn(cols.start));
            }
            if (cols.end * rows) >> 20 > (cols.start * rows) >> 20 {
                report("measuring", plane as f64 / extent.planes as f64)?;
            }
        }
        Ok(())
    }
}

/// A plane that is written by columns and read by rows.
struct Turned<T> {
    rows: usize,
    cols: usize,
    /// The latest few columns.
    columns: Vec<T>,
    values: Vec<T>,
}

impl<T: bytemuck::Pod + Default> Turned<T> {
    fn new(rows: usize, cols: usize) -> Self {
        let columns = vec![T::default(); TURNED * Self::stride(rows)];
        Self { rows, cols, columns, values: vec![T::default(); rows * cols] }
    }

    /// An odd number of cache lines, so that the columns do not compete for one set of the cache.
    fn stride(rows: usize) -> usize {
        (rows.div_ceil(TURNED) | 1) * TURNED
    }

    #[inline(always)]
    fn column(&mut self, col: usize) -> &mut [T] {
        &mut self.columns[col % TURNED * Self::stride(self.rows)..][..self.rows]
    }

    /// Moves the latest columns, of which the first is `left`, into the rows.
    fn turn(&mut self, left: usize) {
        let shape = Shape::new(TURNED.min(self.cols - left), self.rows);
        transpose(shape, (&self.columns, Self::stride(self.rows)), &mut self.values, &|row| {
            row * self.cols + left
        });
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[T] {
        &self.values[row * self.cols..][..self.cols]
    }
}
