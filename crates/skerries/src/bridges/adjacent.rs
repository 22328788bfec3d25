//! The pairs of islands whose Voronoi zones meet, and the best link of each.

use super::box_distance::BoxDistance;
use super::bvh::Forest;
use super::closest_pair::{Link, closest};
use super::shores::Shores;
use crate::engine::{memory, parallel};
use crate::grid::wrap::step;
use crate::{Error, Islands, Joining, Result};

/// The lesser and the greater of each two `zones` that meet at a side or a corner, in order. 0 is no zone.
pub(crate) fn touching(islands: &Islands, zones: &[u32]) -> Result<Vec<[u32; 2]>> {
    let (shape, [_, rows_wrap, cols_wrap]) = (islands.map().shape(), islands.map().wrap().axes());
    let bands =
        parallel::map("linking", parallel::ranges(shape.rows, parallel::band_rows(shape, 1)), |rows| {
            let mut pairs = Vec::new();
            for cell in shape.cells_in(rows) {
                let own = zones[shape.index(cell)];
                for (down, across) in [(0, 1), (1, -1), (1, 0), (1, 1)] {
                    let next = step(cell.row, down, shape.rows, rows_wrap)
                        .zip(step(cell.col, across, shape.cols, cols_wrap));
                    let other = next.map_or(0, |(row, col)| zones[row * shape.cols + col]);
                    let pair = [own.min(other), own.max(other)];
                    if pair[0] != 0 && own != other && pairs.last() != Some(&pair) {
                        memory::push(&mut pairs, pair)?;
                    }
                }
            }
            pairs.sort_unstable();
            pairs.dedup();
            pairs.shrink_to_fit();
            Ok(pairs)
        })?;
    let mut pairs = memory::concat(bands)?;
    parallel::sort_by_key(&mut pairs, |&pair| pair);
    pairs.dedup();
    Ok(pairs)
}

/// Refuses `islands` of which only some may be joined.
pub(crate) fn require_one_class(islands: &Islands) -> Result<()> {
    if islands.map().joining() == Joining::ByClass {
        let error = Error::input("the zones of one class would be cut up by those of the others");
        return Err(error
            .cure("choose one with ")
            .setting("land")
            .cure(", in place of ")
            .setting("by_class"));
    }
    Ok(())
}

/// `pairs` has the numbers of the islands.
pub(super) fn links(distance: &impl BoxDistance, shores: &Shores, pairs: &[[u32; 2]]) -> Result<Vec<Link>> {
    let own = Forest::new(&shores.pieces, |island| island)?;
    let link = |&[one, other]: &[u32; 2]| {
        let mut link = Link::none_within(f64::INFINITY);
        closest(distance, own.tree(one as usize - 1), own.tree(other as usize - 1), &mut link);
        link
    };
    memory::concat(parallel::map("searching", pairs.chunks(1 << 10), |pairs| {
        memory::collect(pairs.iter().map(link))
    })?)
}
