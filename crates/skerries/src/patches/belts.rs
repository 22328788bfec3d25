//! Distances, from *belts* of whole lines: rows on a plane, and columns on the sphere.
//!
//! Each belt reports its first and last land at each position ([`rims`]). One task then tells each
//! belt of the nearest land [`beyond`] it, and every line comes out as it would on one machine.

use std::collections::BTreeMap;

use super::Patch;
use super::parcel::{Opened, Parcel};
use crate::distance::{Beyond, NONE_AFTER, NONE_BEFORE, Target, Totals, combine, outermost_land};
use crate::{
    Cell, Connectivity, Distance, DistanceSummary, Farthest, Islands, Joining, Metric, Result, Shape, Stretch,
};

/// The lines of the whole map at which the belt has its first land and its last, with their ids if
/// the belt's values are ids.
pub fn rims(belt: &Patch) -> Result<Vec<u8>> {
    let across = lines_are_columns(belt);
    let sides =
        if across { outermost_land(&belt.map.land().transposed()?) } else { outermost_land(belt.map.land()) };
    let has_ids = belt.map.joining() == Joining::Ids;
    let islands = has_ids.then(|| Islands::find(&belt.map, Connectivity::Four)).transpose()?;
    let rim = |lines: &[i32]| -> Vec<[i32; 2]> {
        let entry = |(position, &line): (usize, &i32)| {
            if line == NONE_BEFORE || line == NONE_AFTER {
                return [line, 0];
            }
            let cell =
                if across { Cell::new(position, line as usize) } else { Cell::new(line as usize, position) };
            [
                line + first_line(belt),
                islands.as_ref().and_then(|islands| islands.id_at(cell)).unwrap_or(0) as i32,
            ]
        };
        lines.iter().enumerate().map(entry).collect()
    };
    Ok(Parcel::default().with(&rim(&sides[0])).with(&rim(&sides[1])).0)
}

/// For each belt, the nearest land before it and after it. With `round`, that may be round the back.
pub fn beyond(rims: &[&[u8]], round: bool) -> Result<Vec<Vec<u8>>> {
    let open = |rim: &&[u8]| {
        let mut opened = Opened(rim);
        Ok((opened.list()?, opened.list()?))
    };
    let (mut afters, mut befores): (Vec<Vec<[i32; 2]>>, Vec<_>) =
        rims.iter().map(open).collect::<Result<_>>()?;
    afters.reverse();
    for (sides, none) in [(&mut befores, NONE_BEFORE), (&mut afters, NONE_AFTER)] {
        let mut nearest = vec![[none, 0]; sides[0].len()];
        let pass = |nearest: &mut [[i32; 2]], own: &[[i32; 2]]| {
            nearest
                .iter_mut()
                .zip(own)
                .filter(|(_, own)| own[0] != none)
                .for_each(|(nearest, own)| *nearest = *own);
        };
        sides.iter().filter(|_| round).for_each(|own| pass(&mut nearest, own));
        for side in sides {
            let own = std::mem::replace(side, nearest.clone());
            pass(&mut nearest, &own);
        }
    }
    Ok(befores
        .iter()
        .zip(afters.iter().rev())
        .map(|(before, after)| Parcel::default().with(before).with(after).0)
        .collect())
}

fn lines_are_columns(belt: &Patch) -> bool {
    belt.map.geometry().sphere().is_some()
}

fn first_line(belt: &Patch) -> i32 {
    (if lines_are_columns(belt) { belt.origin.col } else { belt.origin.row }) as i32
}

/// A belt that knows what lies [`beyond`] it.
pub struct Belt<'a> {
    patch: &'a Patch,
    distance: Distance,
    beyond: Beyond,
}

impl<'a> Belt<'a> {
    /// `whole` is the shape of the whole map.
    pub fn new(patch: &'a Patch, beyond: &[u8], whole: Shape, metric: Metric, max: f64) -> Result<Self> {
        let mut opened = Opened(beyond);
        let own = |[line, id]: [i32; 2]| match line {
            NONE_BEFORE | NONE_AFTER => (line, 0),
            _ => (line - first_line(patch), id as u32),
        };
        let mut side = || Result::Ok(opened.list()?.into_iter().map(own).unzip());
        let ((before, ids_before), (after, ids_after)) = (side()?, side()?);
        let beyond = Beyond { whole, lines: [before, after], ids: [ids_before, ids_after] };
        Ok(Self { patch, distance: Distance::new(&patch.map).metric(metric).max(max), beyond })
    }

    /// Writes the distances.
    pub fn values(&self, values: &mut [f32]) -> Result<()> {
        self.distance.scan().beyond(&self.beyond).values(Target::Buffer(values)).run().map(drop)
    }

    /// Writes the nearest island's id. The belt's values must be ids.
    pub fn nearest(&self, ids: &mut [u32]) -> Result<()> {
        let islands = Islands::find(&self.patch.map, Connectivity::Four)?;
        self.distance.scan().beyond(&self.beyond).nearest(&islands, Target::Buffer(ids)).run().map(drop)
    }

    /// Each line's share of the [`summary`].
    pub fn totals(&self) -> Result<Vec<u8>> {
        let line = |totals: &Totals| {
            let farthest = totals.farthest.map_or([-1.0; 3], |farthest| self.numbers(farthest));
            [farthest[0], farthest[1], farthest[2], totals.lengths, totals.area]
        };
        let scanned = self.distance.scan().beyond(&self.beyond).summary().run()?;
        Ok(Parcel::default().with(&scanned.totals.iter().map(line).collect::<Vec<_>>()).0)
    }

    /// The belt's share of the [`stretches`]. `water` is the same belt of the water, with its ids.
    pub fn stretches(&self, water: &Patch) -> Result<Vec<u8>> {
        let water = Islands::find(&water.map, Connectivity::Four)?;
        let row = |stretch: &Stretch| {
            let ([distance, row, col], nearest) =
                (self.numbers(stretch.farthest), self.in_whole(stretch.nearest));
            [
                water.id_at(stretch.farthest.cell).unwrap_or(0).into(),
                distance,
                row,
                col,
                nearest[0],
                nearest[1],
            ]
        };
        let scanned = self.distance.scan().beyond(&self.beyond).stretches(&water).run()?;
        Ok(Parcel::default().with(&scanned.stretches.iter().map(row).collect::<Vec<_>>()).0)
    }

    /// Land before the belt has a negative line, which has wrapped round.
    fn in_whole(&self, cell: Cell) -> [f64; 2] {
        [
            cell.row.wrapping_add(self.patch.origin.row) as f64,
            cell.col.wrapping_add(self.patch.origin.col) as f64,
        ]
    }

    fn numbers(&self, farthest: Farthest) -> [f64; 3] {
        let [row, col] = self.in_whole(farthest.cell);
        [farthest.distance, row, col]
    }
}

fn cell(row: f64, col: f64) -> Cell {
    Cell::new(row as usize, col as usize)
}

/// The summary of the whole map, from each belt's totals.
pub fn summary(parcels: &[&[u8]]) -> Result<Option<DistanceSummary>> {
    let mut lines = Vec::new();
    for parcel in parcels {
        lines.extend(Opened(parcel).list()?.into_iter().map(
            |[distance, row, col, lengths, area]: [f64; 5]| Totals {
                farthest: (distance >= 0.0).then(|| Farthest { cell: cell(row, col), distance }),
                lengths,
                area,
            },
        ));
    }
    Ok(combine(&lines))
}

/// The farthest cell of each stretch of water in the whole map, from each belt's share.
pub fn stretches(parcels: &[&[u8]]) -> Result<Vec<Stretch>> {
    let mut best = BTreeMap::new();
    for parcel in parcels {
        for [id, distance, row, col, land_row, land_col] in Opened(parcel).list::<[f64; 6]>()? {
            let stretch = Stretch {
                farthest: Farthest { cell: cell(row, col), distance },
                nearest: cell(land_row, land_col),
            };
            let best = best.entry(id as u32).or_insert(stretch);
            *best = std::cmp::min_by(*best, stretch, |one, other| one.farthest.order(&other.farthest));
        }
    }
    let mut rows: Vec<_> = best.into_values().collect();
    rows.sort_unstable_by(|one, other| one.farthest.order(&other.farthest));
    Ok(rows)
}
