//! Gives a grid other land, and each run of that a value.

use super::{Planes, Zones};
use crate::engine::{memory, parallel};
use crate::grid::{Element, Mask, NumberType, Numbers, mask};
use crate::map::RunValues;
use crate::map::runs::breaks_to_starts;
use crate::volume::Voxel;
use crate::{Cell, Joining, Map, Result, with_type};

/// The grid with the land of `more` too, but for its nodata. With `zones`, new land has the nearest value.
pub fn add_land<P: Planes>(grid: &P, more: &P, zones: Option<Zones>) -> Result<P> {
    let land = parallel::map("cleaning", grid.planes().iter().zip(more.planes()), |(plane, more)| {
        let mut land = more.land().clone();
        plane.nodata().iter().for_each(|nodata| land.combine(nodata, |more, nodata| more & !nodata));
        land.combine(plane.land(), |more, land| more | land);
        Ok(land)
    })?;
    match zones {
        Some(zones) => of_nearest(grid, land, &zones),
        None => kept(grid, land),
    }
}

/// The grid without the land of `less`.
pub fn remove_land<P: Planes>(grid: &P, less: &P) -> Result<P> {
    let land = |(plane, less): (&Map, &Map)| {
        let mut land = plane.land().clone();
        land.combine(less.land(), |land, less| land & !less);
        land
    };
    kept(grid, grid.planes().iter().zip(less.planes()).map(land).collect())
}

/// The values of the runs that hold some `cells` of land, in the grid's own type.
pub fn values_at(planes: &[Map], cells: impl Iterator<Item = Voxel>) -> Numbers<'static> {
    let number_type = planes.first().map_or(NumberType::U8, |plane| plane.values().numbers().number_type());
    with_type!(number_type, T => Vec::from_iter(cells.map(|voxel| {
        let plane = &planes[voxel.plane];
        let run = if let RunValues::Each(_) = plane.values() { plane.run_counter()(voxel.cell()) - 1 } else { 0 };
        T::unwrap(plane.values().numbers()).expect("the planes are of one type")[run]
    })).into())
}

/// A run has the value of the last old one that starts no later. A plane that had no land takes the first value of all.
fn kept<P: Planes>(grid: &P, land: Vec<Mask>) -> Result<P> {
    let first = grid.planes().iter().map(|plane| plane.values().numbers()).find(|values| !values.is_empty());
    let planes = parallel::map("cleaning", grid.planes().iter().zip(land), |(plane, land)| {
        let own = Some(plane.values().numbers()).filter(|own| !own.is_empty());
        let (mut starts, values) = (plane.breaks().unwrap_or_else(|| land.cleared()), own.or(first));
        let values = match (plane.values(), values) {
            (RunValues::Same(_), Some(values)) if plane.joining() != Joining::Ids => {
                RunValues::Same(values.slice(0..1).into_owned())
            }
            (_, Some(values)) => {
                (0..land.shape().rows).for_each(|row| breaks_to_starts(land.row(row), starts.row_mut(row)));
                let mut runs_through = plane.run_counter();
                RunValues::Each(values.pick(starts.cells().map(|cell| runs_through(cell).saturating_sub(1))))
            }
            (none, None) => none.clone(),
        };
        Ok(with_land(plane, land, starts, values))
    })?;
    Ok(grid.with_planes(planes))
}

/// A run has the value of the nearest island and, where classes keep apart, ends where that changes.
fn of_nearest<P: Planes>(grid: &P, land: Vec<Mask>, zones: &Zones) -> Result<P> {
    let index = |id: u32| zones.ids.index_of(id).expect("land has a nearest island");
    let key = |id: u32| zones.values.get(index(id)).key();
    let planes = grid.planes().iter().zip(land).enumerate();
    let planes = parallel::map("cleaning", planes, |(number, (plane, land))| {
        let (shape, has_classes) = (land.shape(), plane.joining() != Joining::Land);
        let (mut starts, mut islands) = (land.cleared(), Vec::new());
        for row in 0..shape.rows {
            let nearest = &zones.nearest[(number * shape.rows + row) * shape.cols..][..shape.cols];
            for col in mask::columns(land.row(row)) {
                let differs =
                    || nearest[col - 1] != nearest[col] && key(nearest[col - 1]) != key(nearest[col]);
                if col == 0 || !mask::bit(land.row(row), col - 1) || has_classes && differs() {
                    starts.set(Cell::new(row, col), true);
                    memory::push(&mut islands, index(nearest[col]))?;
                }
            }
        }
        Ok(with_land(plane, land, starts, RunValues::Each(zones.values.pick(islands.into_iter()))))
    })?;
    Ok(grid.with_planes(planes))
}

fn with_land(plane: &Map, land: Mask, starts: Mask, values: RunValues) -> Map {
    Map::from_layers(land, plane.nodata().cloned(), Some(starts), values, plane.joining(), *plane.geometry())
}
