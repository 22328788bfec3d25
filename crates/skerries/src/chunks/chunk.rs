//! A rectangle of a larger map, and how to cut and join such rectangles.

use std::ops::Range;
use std::sync::Arc;

use super::codec::{Decoder, Encoder};
use crate::grid::{Element, Mask, NumberType, Numbers, mask};
use crate::map::RunValues;
use crate::{Cell, Geometry, Joining, Map, Result, Shape, with_type};

/// A rectangle of a larger map.
pub struct Chunk {
    /// Where its top-left cell lies in the larger map.
    pub origin: Cell,
    /// Its cells.
    pub map: Map,
}

impl Chunk {
    /// The chunk as a message.
    pub fn pack(&self) -> Vec<u8> {
        let Self { origin, map } = self;
        let (Shape { rows, cols }, is_each) = (map.shape(), matches!(map.values(), RunValues::Each(_)));
        let head = [origin.row, origin.col, rows, cols, map.joining() as usize, is_each.into()]
            .map(|number| number as u64);
        let mut message = Encoder::default().with(&head).with_numbers(map.values().numbers());
        for mask in [Some(map.land()), map.nodata(), map.breaks().as_ref()] {
            // A mask with no bit set, as over open sea, takes no room.
            message = message.with(mask.filter(|mask| mask.any()).map_or(&[], Mask::words));
        }
        message.0
    }

    /// The chunk in a message. `geometry` is that of the larger map.
    pub fn unpack(bytes: &[u8], geometry: Geometry) -> Result<Self> {
        let mut decoder = Decoder(bytes);
        let [row, col, rows, cols, joining, is_each] =
            decoder.array::<u64, 6>()?.map(|number| number as usize);
        let (shape, values) = (Shape::new(rows, cols), decoder.numbers()?);
        let mut next_mask = || decoder.list().map(|words| Mask::from_words(shape, words));
        let land = next_mask()?.map_or_else(|| Mask::empty(shape), Ok)?;
        let (nodata, breaks) = (next_mask()?, next_mask()?);
        let joining = [Joining::Land, Joining::ByClass, Joining::Ids][joining.min(2)];
        let values = if is_each == 1 { RunValues::Each(values) } else { RunValues::Same(values) };
        let map = Map::from_layers(land, nodata, breaks, values, joining, geometry);
        Ok(Self { origin: Cell::new(row, col), map })
    }

    /// The rectangle at `origin`, made from `chunks`, which must cover it and be in raster order.
    pub fn mosaic(chunks: &[&Self], origin: Cell, shape: Shape) -> Result<Self> {
        let model = &chunks[0].map;
        let (mut land, mut nodata, mut breaks) =
            (Mask::empty(shape)?, Mask::empty(shape)?, Mask::empty(shape)?);
        let mut shares = Vec::new();
        for row in 0..shape.rows {
            for &chunk in chunks {
                let cols = origin.col..origin.col + shape.cols;
                let Some((own_row, own_cols)) = chunk.overlap(origin.row + row, cols) else { continue };
                let (map, col) = (&chunk.map, chunk.origin.col + own_cols.start - origin.col);
                for (from, to) in [
                    (Some(map.land()), &mut land),
                    (map.nodata(), &mut nodata),
                    (map.run_starts().map(Arc::as_ref), &mut breaks),
                ] {
                    from.iter().for_each(|from| {
                        mask::paste(from.row(own_row), own_cols.clone(), to.row_mut(row), col)
                    });
                }
                let abuts = col > 0 && mask::bit(land.row(row), col - 1) && mask::bit(land.row(row), col);
                let runs = map.runs_across(own_row, own_cols);
                shares.push(Share { map, runs, abutting: abuts.then_some(Cell::new(row, col)) });
            }
        }
        let number_type = model.values().numbers().number_type();
        let values = common_value(chunks, number_type).unwrap_or_else(
            || with_type!(number_type, T => RunValues::Each(run_values::<T>(&shares, &mut breaks).into())),
        );
        let nodata = nodata.any().then_some(nodata);
        let map = Map::from_layers(land, nodata, Some(breaks), values, model.joining(), *model.geometry());
        Ok(Self { origin, map })
    }

    /// One row of the chunk, counted within it.
    pub(super) fn row(&self, row: usize) -> Result<Self> {
        let origin = Cell::new(self.origin.row + row, self.origin.col);
        Self::mosaic(&[self], origin, Shape::new(1, self.map.shape().cols))
    }

    /// Where the chunk has some cells of a row of the larger map.
    fn overlap(&self, row: usize, cols: Range<usize>) -> Option<(usize, Range<usize>)> {
        let (Cell { row: top, col: left }, shape) = (self.origin, self.map.shape());
        let cols = cols.start.saturating_sub(left)..cols.end.saturating_sub(left).min(shape.cols);
        (!cols.is_empty()).then_some((row.checked_sub(top).filter(|&row| row < shape.rows)?, cols))
    }
}

/// The runs that one chunk gives to one row of a mosaic.
struct Share<'a> {
    map: &'a Map,
    runs: Range<usize>,
    /// Where its first run starts, if that is just where the last chunk's ends.
    abutting: Option<Cell>,
}

/// The values, if all the land of all the chunks has the same one.
fn common_value(chunks: &[&Chunk], number_type: NumberType) -> Option<RunValues> {
    let mut common: Numbers = with_type!(number_type, T => Vec::<T>::new().into());
    for chunk in chunks {
        match chunk.map.values() {
            RunValues::Same(value) if value.is_empty() => {}
            RunValues::Same(value) if common.is_empty() || common.get(0).key() == value.get(0).key() => {
                common = value.clone()
            }
            _ => return None,
        }
    }
    Some(RunValues::Same(common))
}

/// Each run's value. Runs that abut become one, or get a break between them.
fn run_values<T: Element>(shares: &[Share], breaks: &mut Mask) -> Vec<T> {
    let mut values: Vec<T> = Vec::new();
    for Share { map, runs, abutting } in shares.iter().filter(|share| !share.runs.is_empty()) {
        let own = T::unwrap(map.values().numbers()).expect("the chunks of a map are of one type");
        let value = |run: usize| {
            if matches!(map.values(), RunValues::Each(_)) {
                own[run]
            } else {
                own.first().copied().unwrap_or_default()
            }
        };
        let mut runs = runs.clone();
        if let Some(cell) = *abutting {
            let joins = map.joining() == Joining::Land || value(runs.start).same(values[values.len() - 1]);
            breaks.set(cell, !joins);
            runs.start += usize::from(joins);
        }
        values.extend(runs.map(value));
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Grid, LandRule};

    #[test]
    fn a_message_has_a_second_mask_only_where_classes_meet() {
        let size = |row: [u8; 3]| {
            let rule = LandRule::new().joining(Joining::ByClass);
            let map = Map::with_rule(&Grid::from([row; 100]), &rule).unwrap();
            Chunk { origin: Cell::new(0, 0), map }.pack().len() as u64
        };
        assert_eq!(size([1, 2, 0]) - size([1, 0, 2]), Mask::bytes(Shape::new(100, 3)));
    }
}
