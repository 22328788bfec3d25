//! The cells that are of another kind than the one before them along an axis.

use crate::engine::parallel;
use crate::grid::wrap::step;
use crate::grid::{Mask, mask};
use crate::{Cell, Map, Result, Wrap};

/// The cells on either side of a change along the first axis, and the changes down and across each plane.
pub(super) fn of(planes: &[Map], a_volume: bool, wrap: Wrap) -> Result<(Vec<Mask>, [Vec<Mask>; 2])> {
    let ([planes_wrap, rows_wrap, cols_wrap], count) = (wrap.axes(), planes.len());
    let down = parallel::map("measuring", planes, |plane| down(plane, rows_wrap))?;
    let across = parallel::map("measuring", planes, |plane| across(plane, cols_wrap))?;
    if !a_volume {
        let (mut sides, rows) = (down[0].clone(), down[0].shape().rows);
        for (row, next) in (0..rows).filter_map(|row| Some((row, step(row, 1, rows, rows_wrap)?))) {
            sides.row_mut(row).iter_mut().zip(down[0].row(next)).for_each(|(own, next)| *own |= next);
        }
        return Ok((vec![sides], [down, across]));
    }
    let deep = parallel::map("measuring", 0..count, |plane| {
        let before = step(plane, -1, count, planes_wrap);
        between(&planes[plane], |row| Some((&planes[before?], row)))
    })?;
    let mut sides = deep.clone();
    for (plane, next) in (0..count).filter_map(|plane| Some((plane, step(plane, 1, count, planes_wrap)?))) {
        sides[plane].combine(&deep[next], |own, next| own | next);
    }
    Ok((sides, [down, across]))
}

/// The cells that differ from the one above.
pub(crate) fn down(map: &Map, wraps: bool) -> Result<Mask> {
    between(map, |row| Some((map, step(row, -1, map.shape().rows, wraps)?)))
}

/// The cells that differ from the one to the left.
fn across(map: &Map, wraps: bool) -> Result<Mask> {
    let (mut changes, cols) = (Mask::empty(map.shape())?, map.shape().cols);
    for row in 0..map.shape().rows {
        let (runs, words) = (map.runs(row), changes.row_mut(row));
        for (word, changes) in words.iter_mut().enumerate() {
            *changes = runs.starts(word) | mask::left_neighbours(runs.land, word) & !runs.land[word];
        }
        mask::trim(words, cols);
        let kind = |col| map.is_land(Cell::new(row, col)).then(|| map.value_at(Cell::new(row, col)).key());
        changes.set(Cell::new(row, 0), wraps && kind(0) != kind(cols - 1));
    }
    Ok(changes)
}

/// The cells of each row that differ from those of the row, of some map, that is `before` it.
fn between<'a>(map: &Map, before: impl Fn(usize) -> Option<(&'a Map, usize)> + Sync) -> Result<Mask> {
    let (shape, mut changes) = (map.shape(), Mask::empty(map.shape())?);
    let height = parallel::band_rows(shape, 1);
    parallel::map(
        "measuring",
        parallel::ranges(shape.rows, height).zip(changes.bands_mut(height)),
        |(rows, words)| {
            vectorized!(_ => for (row, words) in rows.zip(words.chunks_mut(map.land().stride())) {
                if let Some(before) = before(row) {
                    compare([(map, row), before], words);
                }
            });
            Ok(())
        },
    )?;
    Ok(changes)
}

#[inline(always)]
fn compare(rows: [(&Map, usize); 2], changes: &mut [u64]) {
    let (runs, mut started) =
        (rows.map(|(map, row)| map.runs(row)), rows.map(|(map, row)| map.first_run(row)));
    // All ones while the two runs at hand are of different classes.
    let mut differ = 0u64;
    for (word, changes) in changes.iter_mut().enumerate() {
        let (land, starts) = (runs.map(|runs| runs.land[word]), runs.map(|runs| runs.starts(word)));
        let mut apart = differ;
        for bit in mask::ones((starts[0] | starts[1]) & land[0] & land[1]) {
            let class = |side: usize| {
                rows[side].0.run_value(started[side] + mask::count_through(starts[side], bit) - 1).key()
            };
            let now = u64::from(class(0) != class(1)).wrapping_neg();
            apart ^= (std::mem::replace(&mut differ, now) ^ now) << bit;
        }
        *changes = land[0] ^ land[1] | land[0] & apart;
        started = [0, 1].map(|side| started[side] + starts[side].count_ones() as usize);
    }
}
