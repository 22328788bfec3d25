//! Where travel starts and ends.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use super::delta_stepping::front_bytes;
use crate::engine::memory;
use crate::grid::{Mask, TOLERANCE};
use crate::{Cell, Distance, Error, GridView, Map, Metric, Result, Shape};

/// One [`Cell`], which must be open, or a region.
#[derive(Clone, Debug)]
pub struct Place {
    /// In raster order.
    listed: Arc<[Cell]>,
    land: Option<Map>,
    is_region: bool,
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self { listed: [cell].into(), land: None, is_region: false }
    }
}

impl Place {
    /// All the land of `map`. Its cells are open, so that a voyage can run from shore to shore:
    /// those that were blocked cost what the cheapest cell does.
    pub fn land_of(map: &Map) -> Self {
        Self { listed: Arc::default(), land: Some(map.clone()), is_region: true }
    }

    /// The same for some `cells`.
    pub fn region(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells = Vec::from_iter(cells);
        cells.sort_unstable();
        cells.dedup();
        Self { listed: cells.into(), land: None, is_region: true }
    }

    /// Foresees a search from here, whose first front is the shore: a few cells for each run.
    pub(super) fn foresee_start(&self, has_costs: bool) {
        if let Some(map) = &self.land {
            memory::foresee("the front", || {
                front_bytes(map.land_cells().min(3 * map.run_count()), has_costs)
            });
        }
    }

    /// The cell, unless it is a region.
    pub(super) fn point(&self) -> Option<Cell> {
        self.listed.first().copied().filter(|_| !self.is_region)
    }

    /// In raster order.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.listed.iter().copied().chain(self.land.iter().flat_map(|map| map.land().cells()))
    }

    #[inline(always)]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        match &self.land {
            Some(map) => map.land().get(cell),
            None => self.listed.binary_search(&cell).is_ok(),
        }
    }

    /// Refuses a place that is not on a map of this `shape`.
    pub(super) fn check_fit(&self, shape: Shape, role: &str) -> Result<()> {
        match (self.listed.iter().find(|&&cell| !shape.contains(cell)), self.land.as_ref().map(Map::shape)) {
            (Some(cell), _) => {
                Err(Error::input(format!("the {role} {cell} is off the map, which is {shape} cells")))
            }
            (_, Some(own)) if own != shape => {
                Err(Error::input(format!("a place is of a {own} map, not of this {shape} one")))
            }
            _ => Ok(()),
        }
    }
}

/// A quick test of whether a cell is in any of `places`.
pub(super) fn finder(places: &[Place]) -> impl Fn(Cell) -> bool {
    let cells: HashSet<Cell> = places.iter().flat_map(|place| place.listed.iter().copied()).collect();
    let lands: Vec<_> = places.iter().filter(|place| place.land.is_some()).collect();
    move |cell| cells.contains(&cell) || lands.iter().any(|land| land.contains(cell))
}

/// The cells of the regions among `places`, if there are any.
pub(super) fn regions<'a>(
    places: impl Iterator<Item = &'a Place> + Clone,
    shape: Shape,
) -> Result<Option<Mask>> {
    let mut all = union(places.clone().filter_map(|place| place.land.as_ref()), shape)?;
    for place in places.filter(|place| place.is_region && place.land.is_none()) {
        place.check_fit(shape, "cell")?;
        let mut mask = all.map_or_else(|| Mask::empty(shape), Ok)?;
        place.cells().for_each(|cell| mask.set(cell, true));
        all = Some(mask);
    }
    Ok(all)
}

/// The land of all the `regions`, if there are any.
pub(crate) fn union<'a>(regions: impl Iterator<Item = &'a Map>, shape: Shape) -> Result<Option<Mask>> {
    let mut union: Option<Mask> = None;
    for region in regions {
        if region.shape() != shape {
            let own = region.shape();
            return Err(Error::input(format!("a place is of a {own} map, not of this {shape} one")));
        }
        memory::afford("travel", region.bytes(), Mask::bytes(shape))?;
        union.get_or_insert_with(|| region.land().clone()).combine(region.land(), |own, other| own | other);
    }
    Ok(union)
}

/// The land that is not among the `regions`. The map's nodata may be open among the costs, so here it is water.
pub(crate) fn obstacles(map: &Map, regions: Option<&Mask>) -> Result<Map> {
    memory::afford("keeping clear of the land", map.bytes(), 2 * map.bytes())?;
    let mut obstacles = map.land().clone();
    regions.iter().for_each(|regions| obstacles.combine(regions, |land, region| land & !region));
    Ok(Map::of_masks(obstacles, None, *map.geometry()))
}

/// Marks the cells of a `block` of distances that are finite.
pub(crate) fn mark_in_reach(close: &mut Mask, origin: Cell, block: GridView<f32>) {
    for (row, lengths) in (origin.row..).zip(block.values().chunks(block.shape().cols)) {
        let cols = (origin.col..).zip(lengths).filter(|(_, length)| length.is_finite());
        cols.for_each(|(col, _)| close.set(Cell::new(row, col), true));
    }
}

/// The cells closer than `clearance` to the [`obstacles`].
pub(super) fn too_close(map: &Map, regions: Option<&Mask>, metric: Metric, clearance: f64) -> Result<Mask> {
    let (obstacles, close) = (obstacles(map, regions)?, Mutex::new(Mask::empty(map.shape())?));
    let note = |origin: Cell, block: GridView<f32>| {
        mark_in_reach(&mut close.lock().unwrap_or_else(PoisonError::into_inner), origin, block);
        Ok(())
    };
    // A cell at just the clearance is far enough, and the limit on distances is generous.
    Distance::new(&obstacles).metric(metric).max(clearance * (1.0 - 2.0 * TOLERANCE)).value_blocks(note)?;
    Ok(close.into_inner().unwrap_or_else(PoisonError::into_inner))
}
