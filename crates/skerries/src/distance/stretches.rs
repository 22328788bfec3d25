//! The farthest cell of each connected stretch of water.

use std::sync::{Mutex, PoisonError};

use super::Farthest;
use super::line::Line;
use super::scan::{Reader, Readers};
use crate::engine::memory;
use crate::grid::mask;
use crate::map::runs::{RowRuns, Spans};
use crate::{Cell, Islands, Map, Result};

/// Where a stretch of water is farthest from land.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stretch<C = Cell> {
    /// The stretch's farthest cell in reach.
    pub farthest: Farthest<C>,
    /// The land cell nearest to it.
    pub nearest: C,
}

pub(super) struct Stretches<'a> {
    water: &'a Islands,
    best: Mutex<Vec<Option<Stretch>>>,
}

impl<'a> Stretches<'a> {
    pub fn new(map: &Map, water: &'a Islands) -> Result<Self> {
        let bytes = water.count() * size_of::<Option<Stretch>>();
        memory::afford("the table of farthest cells", map.bytes() + water.bytes(), bytes as u64)?;
        Ok(Self { best: Mutex::new(vec![None; water.count()]), water })
    }

    pub fn readers(&self, bands: usize) -> Readers<'_> {
        let reader =
            || BandStretches { all: self, water: Vec::new(), spans: Spans::default(), found: Vec::new() };
        (0..bands).map(|_| Box::new(reader()) as _).collect()
    }

    pub fn into_rows(self) -> Vec<Stretch> {
        let best = self.best.into_inner().unwrap_or_else(PoisonError::into_inner);
        #[expect(clippy::filter_map_identity, reason = "unlike `flatten`, it reuses the buffer")]
        let mut rows: Vec<_> = best.into_iter().filter_map(|row| row).collect();
        rows.sort_unstable_by(|one, other| one.farthest.order(&other.farthest));
        rows
    }
}

struct BandStretches<'a> {
    all: &'a Stretches<'a>,
    water: Vec<u64>,
    spans: Spans,
    found: Vec<(u32, Stretch)>,
}

impl Reader for BandStretches<'_> {
    fn read(&mut self, line: &mut Line) -> Result<()> {
        line.measure();
        self.water.resize(line.land.len(), 0);
        mask::neither(line.land, line.nodata, line.lengths.len(), &mut self.water);
        self.spans.read(RowRuns::new(&self.water, None));
        for span in self.spans.iter() {
            let Some((position, farthest)) = line.farthest_in(span) else { continue };
            let nearest = line.land_across(line.winner(position));
            memory::push(
                &mut self.found,
                (self.all.water.number_at(farthest.cell), Stretch { farthest, nearest }),
            )?;
        }
        if self.found.len() > 4096 { self.finish() } else { Ok(()) }
    }

    fn finish(&mut self) -> Result<()> {
        let mut best = self.all.best.lock().unwrap_or_else(PoisonError::into_inner);
        for (number, stretch) in self.found.drain(..) {
            let best = &mut best[number as usize - 1];
            if best.is_none_or(|best| stretch.farthest.order(&best.farthest).is_lt()) {
                *best = Some(stretch);
            }
        }
        Ok(())
    }
}
