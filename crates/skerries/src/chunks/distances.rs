//! The distance transform, from bands of whole lines: rows on a plane, and columns on the sphere.
//!
//! Each band reports its first and last land at each position ([`rims`]). One task then tells each
//! band of the nearest land [`beyond`] it, and every line comes out as it would on one machine.

use std::collections::BTreeMap;

use super::Chunk;
use super::codec::{Decoder, Encoder};
use crate::clean::in_reach;
use crate::distance::{Beyond, NONE_AFTER, NONE_BEFORE, Scan, Target, Totals, combine, outermost_land};
use crate::{
    Cell, Connectivity, Distance, DistanceSummary, Farthest, Islands, Joining, Map, Metric, Result, Shape,
    Stretch,
};

/// The lines of the whole map at which the band has its first land and its last, with their ids if
/// the band's values are ids.
pub fn rims(band: &Chunk) -> Result<Vec<u8>> {
    let across = lines_are_columns(band);
    let sides =
        if across { outermost_land(&band.map.land().transposed()?) } else { outermost_land(band.map.land()) };
    let has_ids = band.map.joining() == Joining::Ids;
    let islands = has_ids.then(|| Islands::find(&band.map, Connectivity::Four)).transpose()?;
    let id = |line, position| {
        islands.as_ref()?.id_at(if across { Cell::new(position, line) } else { Cell::new(line, position) })
    };
    Ok(pack_rims(sides, first_line(band), id))
}

/// The message of a band's first and last land. `id` takes a line of the band, and a position on it.
pub(super) fn pack_rims(
    sides: [Vec<i32>; 2],
    first_line: i32,
    id: impl Fn(usize, usize) -> Option<u32>,
) -> Vec<u8> {
    let entry = |(position, &line): (usize, &i32)| match line {
        NONE_BEFORE | NONE_AFTER => [line, 0],
        _ => [line + first_line, id(line as usize, position).unwrap_or(0) as i32],
    };
    let [first, last] = sides.map(|lines| Vec::from_iter(lines.iter().enumerate().map(entry)));
    Encoder::default().with(&first).with(&last).0
}

/// A band's message from [`beyond`].
pub(super) fn unpack_beyond(message: &[u8], first_line: i32, whole: Shape) -> Result<Beyond> {
    let mut decoder = Decoder(message);
    let own = |[line, id]: [i32; 2]| match line {
        NONE_BEFORE | NONE_AFTER => (line, 0),
        _ => (line - first_line, id as u32),
    };
    let mut side = || Result::Ok(decoder.list()?.into_iter().map(own).unzip());
    let ((before, ids_before), (after, ids_after)) = (side()?, side()?);
    Ok(Beyond { whole, lines: [before, after], ids: [ids_before, ids_after] })
}

/// For each band, the nearest land before it and after it. With `round`, that may be round the back.
pub fn beyond(rims: &[&[u8]], round: bool) -> Result<Vec<Vec<u8>>> {
    let open = |rim: &&[u8]| {
        let mut decoder = Decoder(rim);
        Ok((decoder.list()?, decoder.list()?))
    };
    let (mut afters, mut befores): (Vec<Vec<[i32; 2]>>, Vec<_>) =
        rims.iter().map(open).collect::<Result<_>>()?;
    afters.reverse();
    for (sides, none) in [(&mut befores, NONE_BEFORE), (&mut afters, NONE_AFTER)] {
        let mut nearest = vec![[none, 0]; sides[0].len()];
        let pass = |nearest: &mut [[i32; 2]], own: &[[i32; 2]]| {
            let with_land = nearest.iter_mut().zip(own).filter(|(_, own)| own[0] != none);
            with_land.for_each(|(nearest, own)| *nearest = *own);
        };
        sides.iter().filter(|_| round).for_each(|own| pass(&mut nearest, own));
        for side in sides {
            let own = std::mem::replace(side, nearest.clone());
            pass(&mut nearest, &own);
        }
    }
    let sides = befores.iter().zip(afters.iter().rev());
    Ok(sides.map(|(before, after)| Encoder::default().with(before).with(after).0).collect())
}

fn lines_are_columns(band: &Chunk) -> bool {
    band.map.geometry().sphere().is_some()
}

fn first_line(band: &Chunk) -> i32 {
    (if lines_are_columns(band) { band.origin.col } else { band.origin.row }) as i32
}

/// A band that knows what lies [`beyond`] it.
pub struct DistanceBand<'a> {
    chunk: &'a Chunk,
    distance: Distance,
}

impl<'a> DistanceBand<'a> {
    /// `whole` is the shape of the whole map.
    pub fn new(chunk: &'a Chunk, beyond: &[u8], whole: Shape, metric: Metric, max: f64) -> Result<Self> {
        let mut distance = Distance::new(&chunk.map).metric(metric).max(max);
        distance.beyond = Some(unpack_beyond(beyond, first_line(chunk), whole)?.into());
        Ok(Self { chunk, distance })
    }

    /// Writes the distances.
    pub fn values(&self, values: &mut [f32]) -> Result<()> {
        self.distance.values_into(values)
    }

    /// The band whose land is all that is in reach.
    pub fn in_reach(&self) -> Result<Map> {
        in_reach(&self.chunk.map, |sink| self.distance.value_blocks(sink))
    }

    /// Writes the nearest island's id. The band's values must be ids.
    pub fn nearest(&self, ids: &mut [u32]) -> Result<()> {
        let islands = Islands::find(&self.chunk.map, Connectivity::Four)?;
        self.distance
            .scan(Scan { nearest: Some((&islands, Target::Buffer(ids))), ..Scan::default() })
            .map(drop)
    }

    /// Each line's share of the [`summary`].
    pub fn totals(&self) -> Result<Vec<u8>> {
        let scanned = self.distance.scan(Scan { summary: true, ..Scan::default() })?;
        Ok(pack_totals(&scanned.totals, |cell| self.in_whole(cell)))
    }

    /// The band's share of the [`stretches`]. `water` is the same band of the water, with its ids.
    pub fn stretches(&self, water: &Chunk) -> Result<Vec<u8>> {
        let water = Islands::find(&water.map, Connectivity::Four)?;
        let scanned = self.distance.scan(Scan { stretches: Some(&water), ..Scan::default() })?;
        Ok(pack_stretches(&scanned.stretches, |cell| water.id_at(cell), |cell| self.in_whole(cell)))
    }

    /// Land before the band has a negative line, which has wrapped round.
    fn in_whole(&self, cell: Cell) -> Cell {
        let origin = self.chunk.origin;
        Cell::new(cell.row.wrapping_add(origin.row), cell.col.wrapping_add(origin.col))
    }
}

pub(super) fn pack_totals(totals: &[Totals], in_whole: impl Fn(Cell) -> Cell) -> Vec<u8> {
    let line =
        |&Totals { farthest, lengths, area }| match farthest.map(|own| (own.distance, in_whole(own.cell))) {
            Some((distance, cell)) => [distance, cell.row as f64, cell.col as f64, lengths, area],
            None => [-1.0, 0.0, 0.0, lengths, area],
        };
    Encoder::default().with(&Vec::from_iter(totals.iter().map(line))).0
}

pub(super) fn pack_stretches<C: Copy>(
    stretches: &[Stretch<C>],
    id_at: impl Fn(C) -> Option<u32>,
    in_whole: impl Fn(C) -> Cell,
) -> Vec<u8> {
    let row = |&Stretch { farthest, nearest }| {
        let [own, land] =
            [farthest.cell, nearest].map(&in_whole).map(|cell| [cell.row as f64, cell.col as f64]);
        [id_at(farthest.cell).unwrap_or(0).into(), farthest.distance, own[0], own[1], land[0], land[1]]
    };
    Encoder::default().with(&Vec::from_iter(stretches.iter().map(row))).0
}

fn cell(row: f64, col: f64) -> Cell {
    Cell::new(row as usize, col as usize)
}

/// The summary of the whole map, from each band's totals.
pub fn summary(messages: &[&[u8]]) -> Result<Option<DistanceSummary>> {
    let mut lines = Vec::new();
    for message in messages {
        for [distance, row, col, lengths, area] in Decoder(message).list::<[f64; 5]>()? {
            let farthest = (distance >= 0.0).then(|| Farthest { cell: cell(row, col), distance });
            lines.push(Totals { farthest, lengths, area });
        }
    }
    Ok(combine(&lines))
}

/// The farthest cell of each stretch of water in the whole map, from each band's share.
pub fn stretches(messages: &[&[u8]]) -> Result<Vec<Stretch>> {
    let mut best = BTreeMap::new();
    for message in messages {
        for [id, distance, row, col, land_row, land_col] in Decoder(message).list::<[f64; 6]>()? {
            let farthest = Farthest { cell: cell(row, col), distance };
            let stretch = Stretch { farthest, nearest: cell(land_row, land_col) };
            let best = best.entry(id as u32).or_insert(stretch);
            *best = std::cmp::min_by(*best, stretch, |one, other| one.farthest.order(&other.farthest));
        }
    }
    let mut rows: Vec<_> = best.into_values().collect();
    rows.sort_unstable_by(|one, other| one.farthest.order(&other.farthest));
    Ok(rows)
}
