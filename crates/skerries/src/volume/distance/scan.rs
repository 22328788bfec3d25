//! Gathers every result that is asked for, so that one pass over the volume serves them all.

use std::sync::{Arc, Mutex, PoisonError};

use super::gaps::Gaps;
use super::pass::{Pass, nearest};
use super::{Distance, position};
use crate::distance::inside::{Deepest, Inside};
use crate::distance::line::Line;
use crate::distance::rasters::{Layout, where_in_reach};
use crate::distance::scan::{Reader, Readers};
use crate::distance::{Scan, Scanned, Target, Totals, combine};
use crate::engine::{memory, threads};
use crate::grid::mask;
use crate::map::runs::{RowRuns, Spans};
use crate::volume::ruler::Ruler;
use crate::volume::{Extent, Islands, Voxel};
use crate::{DistanceSummary, Error, Farthest, Result, Side, Stretch};

impl Distance {
    /// Does the pass.
    pub(crate) fn scan(&self, scan: Scan<Islands>) -> Result<Scanned<Voxel>> {
        let (volume, extent, beyond) = (&self.volume, self.volume.extent(), self.beyond.as_deref());
        Error::check_amount("greatest distance", self.max)?;
        if scan.islands().any(|islands| !Arc::ptr_eq(&islands.volume().planes, &volume.planes)) {
            return Err(
                Error::input("the islands are of another volume").cure("measure on `islands.volume()`")
            );
        }
        let (ruler, streamed) = (Ruler::new(volume, self.metric)?, scan.streamed());
        let side = scan.side(self.side);
        let inside = Inside::of(volume.planes(), true, volume.wrap(), side)?;
        let from = if side == Side::Inside { volume.water()? } else { volume.clone() };
        let pass = Pass {
            volume: &from,
            inside: inside.as_ref(),
            beyond,
            ruler,
            max: self.max,
            track: scan.tracks(),
        };
        let (count, planes) = (scan.stretches.map_or(0, Islands::count), threads().min(extent.planes));
        let bytes = Gaps::bytes(extent)
            + memory::bytes_of::<Option<Stretch<Voxel>>>(count)
            + (planes * extent.plane().cells()) as u64 * (pass.bytes_a_cell() + 4 * streamed) as u64;
        memory::foresee("distance", || bytes);
        memory::afford("measuring", volume.bytes(), bytes)?;

        let (mut totals, best) = (vec![Totals::default(); extent.planes], Mutex::new(vec![None; count]));
        let deepest = scan.deepest.map(|islands| Deepest::new(islands.stack())).transpose()?;
        let mut readers: Vec<Readers> = (0..extent.planes).map(|_| Vec::new()).collect();
        let mut add = |more: Vec<_>| readers.iter_mut().zip(more).for_each(|(own, one)| own.push(one));
        if scan.summary {
            add(totals.iter_mut().map(|totals| Box::new(totals) as _).collect());
        }
        if let Some(water) = scan.stretches {
            let reader = || Stretches {
                water,
                best: &best,
                spans: Spans::default(),
                words: Vec::new(),
                found: Vec::new(),
            };
            add((0..extent.planes).map(|_| Box::new(reader()) as _).collect());
        }
        if let Some(deepest) = &deepest {
            add(deepest.readers(extent.planes));
        }
        let layout =
            Layout { shape: extent.stacked(), band_lines: extent.rows.max(1), lines_are_columns: false };
        if let Some(values) = scan.wide_values {
            add(layout.readers(Target::Buffer(values), |line, values| line.write_f64(values))?);
        }
        if let Some(values) = scan.whole_values {
            add(layout.readers(Target::Buffer(values), |line, values| line.write_i32(values))?);
        }
        if let Some(target) = scan.values {
            add(layout.readers(target, |line, values| line.write_f32(values))?);
        }
        if let Some((islands, target)) = scan.nearest {
            let id = move |land: Voxel| {
                let far = || Some(beyond?.id(land.plane as i32, position(extent, land.cell())));
                islands.id_at(land).or_else(far).expect("it is land")
            };
            add(layout.readers(target, move |line, ids| describe_nearest(line, ids, 0, id))?);
        }
        for (axis, indices) in scan.nearest_cells.into_iter().enumerate() {
            let index = move |land: Voxel| <[usize; 3]>::from(land)[axis] as i32;
            add(layout
                .readers(Target::Buffer(indices), move |line, out| describe_nearest(line, out, -1, index))?);
        }
        if extent.cells() > 0 {
            pass.run(readers)?
        } else {
            drop(readers)
        }

        let summary = combine(&totals).map(|summary| DistanceSummary {
            farthest: summary.farthest.unstacked(extent),
            mean: summary.mean,
        });
        let mut stretches: Vec<Stretch<Voxel>> =
            best.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().flatten().collect();
        stretches.sort_unstable_by(|one, other| one.farthest.order(&other.farthest));
        let deepest =
            deepest.into_iter().flat_map(Deepest::into_cells).map(|own| own.unstacked(extent)).collect();
        Ok(Scanned { summary, stretches, deepest, totals })
    }
}

impl Farthest {
    /// The same in a volume, whose planes were one below another.
    pub(crate) fn unstacked(self, extent: Extent) -> Farthest<Voxel> {
        Farthest { cell: extent.unstacked(self.cell), distance: self.distance }
    }
}

/// Writes something about each cell's nearest land, and `none` where there is none.
fn describe_nearest<T: Copy>(line: &mut Line, out: &mut [T], none: T, describe: impl Fn(Voxel) -> T) {
    where_in_reach(line, out, none, |line, out| {
        let mut last = (usize::MAX, none);
        for (position, slot) in out.iter_mut().enumerate() {
            if line.winner(position) != last.0 {
                last = (line.winner(position), describe(nearest(line, position)));
            }
            *slot = last.1;
        }
    });
}

/// Finds the farthest cell of each run of water in a plane.
struct Stretches<'a> {
    water: &'a Islands,
    best: &'a Mutex<Vec<Option<Stretch<Voxel>>>>,
    spans: Spans,
    words: Vec<u64>,
    found: Vec<Stretch<Voxel>>,
}

impl Reader for Stretches<'_> {
    fn read(&mut self, line: &mut Line) -> Result<()> {
        line.measure();
        self.words.resize(line.land.len(), 0);
        mask::neither(line.land, line.nodata, line.lengths.len(), &mut self.words);
        self.spans.read(RowRuns::new(&self.words, None));
        for (position, farthest) in self.spans.iter().filter_map(|span| line.farthest_in(span)) {
            let (nearest, extent) = (nearest(line, position), self.water.volume().extent());
            self.found.push(Stretch { farthest: farthest.unstacked(extent), nearest });
        }
        if self.found.len() > 4096 { self.finish() } else { Ok(()) }
    }

    fn finish(&mut self) -> Result<()> {
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        for stretch in self.found.drain(..) {
            let best =
                &mut best[self.water.index_of(self.water.id_at(stretch.farthest.cell).expect("it is water"))];
            if best.is_none_or(|best| stretch.farthest.order(&best.farthest).is_lt()) {
                *best = Some(stretch);
            }
        }
        Ok(())
    }
}
