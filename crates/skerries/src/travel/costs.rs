//! What each cell costs to cross, inside a frame of blocked cells so that no step needs a check.

use std::ops::RangeInclusive;
use std::sync::Arc;

use bytemuck::Pod;

use super::delta_stepping::expect_search;
use crate::engine::{each, memory, parallel};
use crate::grid::mask::BlankMask;
use crate::grid::{Element, Mask, Number, NumberType, Source, mask, packing};
use crate::map::NodataTest;
use crate::{Cell, Error, GridView, Map, Result, Shape, Value, with_type};

/// The longest step along one side.
pub(crate) const FRAME: usize = 2;

/// Costs up to this cannot add up to infinity, on any map.
const GREATEST: f64 = 1e200;

/// Where the cells of a map lie in a framed buffer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub shape: Shape,
    pub stride: usize,
}

impl Layout {
    pub fn new(shape: Shape) -> Self {
        // An odd number of cache lines keeps the cells of a column from competing for one cache set.
        let width = shape.cols + 2 * FRAME;
        Self { shape, stride: if width < 256 { width } else { (width.div_ceil(16) | 1) * 16 } }
    }

    pub fn len(self) -> usize {
        (self.shape.rows + 2 * FRAME) * self.stride
    }

    #[inline(always)]
    pub fn index(self, cell: Cell) -> usize {
        (cell.row + FRAME) * self.stride + cell.col + FRAME
    }
}

/// A cost as it is stored. Infinity blocks.
pub(crate) trait Cost: Pod + Send + Sync {
    fn new(cost: f64) -> Self;
    fn get(self) -> f64;

    #[inline(always)]
    fn is_open(self) -> bool {
        self.get() < f64::INFINITY
    }
}

/// Open or blocked.
impl Cost for u8 {
    fn new(cost: f64) -> Self {
        cost.is_finite().into()
    }

    #[inline(always)]
    fn get(self) -> f64 {
        [f64::INFINITY, 1.0][usize::from(self & 1)]
    }

    #[inline(always)]
    fn is_open(self) -> bool {
        self != 0
    }
}

impl Cost for f32 {
    fn new(cost: f64) -> Self {
        cost as Self
    }

    #[inline(always)]
    fn get(self) -> f64 {
        self.into()
    }
}

impl Cost for f64 {
    fn new(cost: f64) -> Self {
        cost
    }

    #[inline(always)]
    fn get(self) -> f64 {
        self
    }
}

/// The narrowest type that holds every cost exactly.
#[derive(Clone, Debug)]
pub(crate) enum Stored {
    Uniform(Vec<u8>),
    Narrow(Vec<f32>),
    Wide(Vec<f64>),
}

macro_rules! with_stored {
    ($stored:expr, $cells:pat => $body:expr) => {
        match $stored {
            $crate::travel::costs::Stored::Uniform($cells) => $body,
            $crate::travel::costs::Stored::Narrow($cells) => $body,
            $crate::travel::costs::Stored::Wide($cells) => $body,
        }
    };
}
pub(crate) use with_stored;

/// The cost of each cell, for a unit of length. NaN, infinity and the [fills](crate::LandRule::new) of float files block.
#[derive(Clone, Debug)]
#[doc(alias("friction", "resistance"))]
pub struct Costs {
    pub(crate) layout: Layout,
    /// Clones share them until one is changed.
    pub(crate) stored: Arc<Stored>,
    pub(crate) nodata: Option<Mask>,
    /// The least cost, or 1 if every cell is blocked.
    pub(crate) least: f64,
}

impl Costs {
    /// Copies `grid`. Fails if a cost is negative.
    pub fn new<'a, T: Value>(grid: impl Into<GridView<'a, T>>) -> Result<Self> {
        Self::read(&grid.into(), None)
    }

    /// Reads `source`. With a `table` of values and their costs, its cells hold those values.
    pub(crate) fn read(source: &dyn Source, table: Option<&[(Number, f64)]>) -> Result<Self> {
        Self::read_within(source, table, &Bounds { allowed: 0.0..=GREATEST, fault: bad_cost })
    }

    pub(super) fn read_within(
        source: &dyn Source,
        table: Option<&[(Number, f64)]>,
        bounds: &Bounds,
    ) -> Result<Self> {
        let is_narrow = match table {
            Some(table) => table.iter().all(|&(_, cost)| f64::from(cost as f32) == cost),
            None => source.number_type().size() <= 2 || source.number_type() == NumberType::F32,
        };
        with_type!(source.number_type(), T => match is_narrow {
            true => read::<T, f32>(source, table, bounds, Stored::Narrow),
            false => read::<T, f64>(source, table, bounds, Stored::Wide),
        })
    }

    /// Water costs 1, and the rest is blocked.
    pub(crate) fn of_water(map: &Map) -> Result<Self> {
        let layout = Layout::new(map.shape());
        expect_search(map.shape())?;
        memory::afford("travel", map.bytes(), layout.len() as u64 + Mask::bytes(map.shape()))?;
        let mut cells = memory::zeroed(layout.len())?;
        for (row, cells) in cells.chunks_mut(layout.stride).skip(FRAME).take(layout.shape.rows).enumerate() {
            let cells = &mut cells[FRAME..][..layout.shape.cols];
            cells.fill(1);
            mask::stamp(Some(map.land().row(row)), cells, 0);
            mask::stamp(map.nodata().map(|nodata| nodata.row(row)), cells, 0);
        }
        Ok(Self { layout, stored: Stored::Uniform(cells).into(), nodata: map.nodata().cloned(), least: 1.0 })
    }

    /// The size of the grid.
    pub fn shape(&self) -> Shape {
        self.layout.shape
    }

    pub(crate) fn bytes(&self) -> u64 {
        with_stored!(&*self.stored, cells => size_of_val(&cells[..]) as u64)
    }

    /// Infinity if it blocks.
    #[inline]
    pub(crate) fn at(&self, cell: Cell) -> f64 {
        with_stored!(&*self.stored, cells => cells[self.layout.index(cell)].get())
    }

    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.at(cell).is_finite()
    }

    pub(crate) fn has_open_cell(&self) -> bool {
        with_stored!(&*self.stored, cells => cells.iter().any(|cost| cost.get().is_finite()))
    }

    pub(super) fn open_cells(&self) -> Result<Mask> {
        let (shape, height) = (self.shape(), parallel::band_rows(self.shape(), 1));
        let mut open = BlankMask::new(shape)?;
        parallel::map(
            "preparing",
            parallel::ranges(shape.rows, height).zip(open.bands(height)),
            |(rows, words)| {
                for (row, words) in rows.zip(words.take().chunks_mut(shape.cols.div_ceil(64))) {
                    let first = self.layout.index(Cell::new(row, 0));
                    with_stored!(&*self.stored, cells => vectorized!(simd => {
                        packing::mark(simd, &cells[first..][..shape.cols], shape.cols, words, Cost::is_open)
                    }));
                }
                Ok(())
            },
        )?;
        Ok(open.finish())
    }

    /// Counted in cells.
    pub(crate) fn nearest_open(&self, from: Cell) -> Option<Cell> {
        let (shape, mut reach) = (self.shape(), 8);
        loop {
            let span = |middle: usize, len: usize| middle.saturating_sub(reach)..len.min(middle + reach + 1);
            let cells = span(from.row, shape.rows)
                .flat_map(|row| span(from.col, shape.cols).map(move |col| Cell::new(row, col)));
            let square =
                |cell: &Cell| cell.row.abs_diff(from.row).pow(2) + cell.col.abs_diff(from.col).pow(2);
            let best = cells.filter(|&cell| self.is_open(cell)).min_by_key(square);
            if best.is_some_and(|best| square(&best) <= reach * reach) || reach > shape.rows.max(shape.cols) {
                return best;
            }
            reach *= 4;
        }
    }

    /// Blocks the land and nodata of some `walls`, and the cells that are `too_close`, in which only those
    /// that were open stay. The `regions` of the places are open whatever else holds.
    pub(crate) fn restrict(
        &mut self,
        walls: Option<&Map>,
        too_close: Option<&mut Mask>,
        regions: Option<&Mask>,
    ) -> Result<()> {
        if let Some(map) = walls {
            self.block(&mut map.land().clone(), regions)?;
            map.nodata().iter().try_for_each(|nodata| self.add_nodata(nodata, regions))?;
        }
        too_close.into_iter().try_for_each(|cells| self.block(cells, regions))?;
        regions.iter().try_for_each(|regions| self.open(regions))
    }

    /// The stored costs, which are copied first if a clone shares them.
    fn stored_mut(&mut self) -> Result<&mut Stored> {
        if Arc::strong_count(&self.stored) > 1 {
            memory::afford("changing the costs", self.bytes(), self.bytes())?;
        }
        Ok(Arc::make_mut(&mut self.stored))
    }

    /// Blocks `walls`, but for those that are `spared`. Only the ones that were open stay in `walls`.
    pub(super) fn block(&mut self, walls: &mut Mask, spared: Option<&Mask>) -> Result<()> {
        spared.iter().for_each(|spared| walls.combine(spared, |wall, spared| wall & !spared));
        let layout = self.layout;
        with_stored!(self.stored_mut()?, cells => for row in 0..layout.shape.rows {
            let cells = &mut cells[layout.index(Cell::new(row, 0))..];
            for (word, cells) in walls.row_mut(row).iter_mut().zip(cells.chunks_mut(64)) {
                for bit in mask::ones(*word) {
                    let cost = std::mem::replace(&mut cells[bit], Cost::new(f64::INFINITY));
                    *word ^= u64::from(cost.get().is_infinite()) << bit;
                }
            }
        });
        Ok(())
    }

    pub(super) fn add_nodata(&mut self, nodata: &Mask, spared: Option<&Mask>) -> Result<()> {
        self.nodata.get_or_insert_with(|| nodata.clone()).combine(nodata, |own, other| own | other);
        self.block(&mut nodata.clone(), spared)
    }

    fn open(&mut self, mask: &Mask) -> Result<()> {
        let (layout, least) = (self.layout, self.least);
        if !mask.cells().all(|cell| self.is_open(cell)) {
            with_stored!(self.stored_mut()?, cells => each("preparing", mask.cells(), |cell| {
                let cost = &mut cells[layout.index(cell)];
                if cost.get().is_infinite() {
                    *cost = Cost::new(least);
                }
            }))?;
        }
        self.nodata.iter_mut().for_each(|nodata| nodata.combine(mask, |nodata, open| nodata & !open));
        Ok(())
    }
}

/// The finite values that cells may have, and what is said of any other.
pub(super) struct Bounds {
    pub allowed: RangeInclusive<f64>,
    pub fault: fn(f64) -> Error,
}

pub(crate) fn foresee_costs<C: Cost>(shape: Shape) {
    memory::foresee("costs", || memory::bytes_of::<C>(Layout::new(shape).len()) + Mask::bytes(shape));
}

fn read<T: Element, C: Cost>(
    source: &dyn Source,
    table: Option<&[(Number, f64)]>,
    bounds: &Bounds,
    store: fn(Vec<C>) -> Stored,
) -> Result<Costs> {
    let shape = source.shape().checked()?;
    let layout = Layout::new(shape);
    expect_search(shape)?;
    foresee_costs::<C>(shape);
    memory::afford("holding the costs", 0, (layout.len() * size_of::<C>()) as u64)?;
    let (mut cells, mut nodata) = (memory::zeroed::<C>(layout.len())?, BlankMask::new(shape)?);
    let (above, rest) = cells.split_at_mut(FRAME * layout.stride);
    let (inside, below) = rest.split_at_mut(shape.rows * layout.stride);
    above.iter_mut().chain(below).for_each(|cell| *cell = C::new(f64::INFINITY));

    let (table, test) = (table.map(Table::<T>::new), NodataTest::<T>::new(source.nodata()));
    let height = parallel::page_rows(shape).next_multiple_of(source.block_rows().max(1));
    let shares = inside.chunks_mut(height * layout.stride).zip(nodata.bands(height));
    let bands = parallel::ranges(shape.rows, height).zip(shares);
    let least = parallel::map("reading", bands, |(rows, (cells, nodata))| {
        let (block, nodata, mut least) = (source.read(rows.clone())?, nodata.take(), f64::INFINITY);
        let values = T::unwrap(&block.values).expect("a source keeps to its number type");
        let allowed = bounds.allowed.clone();
        cells.fill(C::new(f64::INFINITY));
        for (row, (values, cells)) in
            values.chunks(shape.cols).zip(cells.chunks_mut(layout.stride)).enumerate()
        {
            let hidden = block.hidden.as_ref().map(|hidden| &hidden[row * shape.cols..]);
            for (col, (&value, slot)) in values.iter().zip(&mut cells[FRAME..]).enumerate() {
                if test.matches(value) || hidden.is_some_and(|hidden| hidden[col] != 0) {
                    nodata[row * shape.cols.div_ceil(64) + col / 64] |= 1 << (col % 64);
                    continue;
                }
                match table.as_ref().map_or(Some(value.number().to_f64()), |table| table.cost(value)) {
                    // Adding zero turns -0 into 0.
                    Some(cost) if allowed.contains(&cost) || cost == f64::INFINITY => {
                        (*slot, least) = (C::new(cost + 0.0), if cost < least { cost } else { least })
                    }
                    cost => {
                        let fault = cost.map_or_else(|| not_in_table(value.number()), bounds.fault);
                        return Err(fault.at(Cell::new(rows.start + row, col)));
                    }
                }
            }
        }
        Ok(least)
    })?;
    let nodata = nodata.finish();
    let least = least.into_iter().filter(|least| least.is_finite()).reduce(f64::min).unwrap_or(1.0);
    Ok(Costs { layout, stored: store(cells).into(), nodata: nodata.any().then_some(nodata), least })
}

fn bad_cost(cost: f64) -> Error {
    if cost > 0.0 {
        return Error::input(format!("a cost of {cost:e} is too large to add up"))
            .cure("write inf to block a cell");
    }
    let error = Error::input(format!("a cost must be 0 or more, not {cost}"));
    error.cure("if that marks nodata, name it with ").setting("cost_nodata")
}

#[cold]
fn not_in_table(value: Number) -> Error {
    Error::input(format!("the value {value} is not in the table"))
        .cure("add a row for it, with a cost of inf or a speed of 0 if it blocks")
}

/// Values in order, each with its cost.
struct Table<T>(Vec<(T, f64)>);

impl<T: Element> Table<T> {
    fn new(rows: &[(Number, f64)]) -> Self {
        let mut rows: Vec<_> =
            rows.iter().filter_map(|&(value, cost)| Some((T::from_number(value)?, cost))).collect();
        rows.sort_by_key(|(value, _)| value.number().rank());
        Self(rows)
    }

    fn cost(&self, value: T) -> Option<f64> {
        self.0.get(self.0.partition_point(|row| row.0 < value)).filter(|row| row.0 == value).map(|row| row.1)
    }
}
