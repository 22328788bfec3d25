//! How much dearer than its best route a link is by way of each cell (McRae and Kavanagh, *Linkage Mapper*, 2011).

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::{Corridor, Finder};
use crate::engine::{memory, parallel};
use crate::grid::{TOLERANCE, mask};
use crate::travel::delta_stepping::Search;
use crate::{Cell, Grid, Result};

/// Sorts as the `excess` does, but backwards and with 0 for infinity, so that fresh memory needs no filling.
fn merit(excess: f32) -> u32 {
    f32::INFINITY.to_bits() - excess.to_bits()
}

impl Finder<'_> {
    pub(super) fn mosaic(&self, corridors: &[Corridor], max: f64) -> Result<Grid<f32>> {
        let (shape, places) = (self.graph.costs.shape(), self.places()?);
        let position = |id: u32| self.islands.id_table().index_of(id);
        let link = |own: &Corridor| {
            Ok((
                position(own.from_id.min(own.to_id))?,
                position(own.from_id.max(own.to_id))?,
                own.route.cost(),
            ))
        };
        let mut links = corridors.iter().map(link).collect::<Result<Vec<_>>>()?;
        links.sort_by_key(|link| (link.0, link.1));
        links.dedup_by_key(|link| (link.0, link.1));

        let merits = memory::zeroed::<AtomicU32>(shape.cells())?;
        let spread = |search: &mut Search, island: usize, cost: f64| {
            let limit = (cost + max) * (1.0 + 2.0 * TOLERANCE);
            search.clear();
            search.run_until(places[island].cells(), None, &mut |_, settled| settled > limit)
        };
        let searches =
            || Ok([Search::new(self.graph, f64::INFINITY)?, Search::new(self.graph, f64::INFINITY)?]);
        parallel::map_with(
            "widening",
            links.chunk_by(|one, other| one.0 == other.0),
            searches,
            |searches: &mut Result<_>, links| {
                let [from, to] = searches.as_mut().map_err(|error| error.clone())?;
                spread(from, links[0].0, links.iter().map(|link| link.2).fold(0.0, f64::max))?;
                for &(_, island, cost) in links {
                    spread(to, island, cost)?;
                    for cell in to.reached().flat_map(|[rows, cols]| {
                        rows.flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)))
                    }) {
                        let (excess, rounding) =
                            (from.scores.cost(cell) + to.scores.cost(cell) - cost, cost * 1e-12);
                        if excess <= max * (1.0 + TOLERANCE) + rounding {
                            merits[shape.index(cell)].fetch_max(
                                merit(if excess > rounding { excess as f32 } else { 0.0 }),
                                Relaxed,
                            );
                        }
                    }
                }
                Ok(())
            },
        )?;
        let mut values =
            memory::collect(merits.iter().map(|own| f32::from_bits(merit(0.0) - own.load(Relaxed))))?;
        for (row, values) in values.chunks_mut(shape.cols.max(1)).enumerate() {
            mask::stamp(self.graph.costs.nodata.as_ref().map(|nodata| nodata.row(row)), values, f32::NAN);
        }
        Grid::new(shape, values)
    }
}
