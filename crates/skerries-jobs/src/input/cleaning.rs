//! The changes that are made to the land before any question, with their amounts in the map's unit.

use skerries::internal::{TOLERANCE, keep_largest};
use skerries::{Metric, Result};

use crate::request::{Area, CleanOptions};
use crate::space::{Measures, Space};
use crate::{Figure, MapInfo};

pub(crate) struct Cleaning {
    pub buffer: Option<f64>,
    fill_holes: bool,
    pub split: Option<f64>,
    clear_border: bool,
    min_area: Option<f64>,
    min_cells: Option<f64>,
    largest: Option<usize>,
}

impl Cleaning {
    pub fn new(options: &CleanOptions, info: &MapInfo) -> Result<Self> {
        let CleanOptions { buffer, fill_holes, split, clear_border, min_area, largest } = *options;
        if buffer.is_some() || split.is_some() || largest.is_some() && !info.scale.has_areas() {
            info.require_lengths()?;
        }
        let buffer = buffer.map(|offset| offset.0.resolve(info, "buffer")).transpose()?;
        let split = split.map(|length| length.resolve(info, "split")).transpose()?;
        let min_cells = min_area.and_then(Area::cells);
        let min_area = min_area.map(|area| area.resolve(info)).transpose()?.flatten();
        Ok(Self { buffer, fill_holes, split, clear_border, min_area, min_cells, largest })
    }

    /// Does what comes before cells are joined.
    pub fn reshape<S: Space>(&self, map: S, metric: Metric) -> Result<S> {
        let map = self.buffer.into_iter().try_fold(map, |map, length| map.buffer(length, metric))?;
        if self.fill_holes { map.fill_holes(metric) } else { Ok(map) }
    }

    /// Does what comes after.
    pub fn refine<S: Space>(
        &self,
        islands: S::Islands,
        metric: Metric,
        info: &MapInfo,
    ) -> Result<S::Islands> {
        let islands =
            self.split.into_iter().try_fold(islands, |islands, length| S::split(&islands, length, metric))?;
        if !self.sifts() {
            return Ok(islands);
        }
        let kept = self.verdicts::<S>(S::measure(&islands)?, info)?;
        let islands = S::keep(islands, &kept)?;
        if self.split.is_some() { S::renumbered(islands) } else { Ok(islands) }
    }

    /// The options that were given.
    pub fn given(&self) -> impl Iterator<Item = &'static str> {
        let all = [
            ("buffer", self.buffer.is_some()),
            ("fill_holes", self.fill_holes),
            ("split", self.split.is_some()),
            ("clear_border", self.clear_border),
            ("min_area", self.min_area.or(self.min_cells).is_some()),
            ("largest", self.largest.is_some()),
        ];
        all.into_iter().filter(|option| option.1).map(|option| option.0)
    }

    /// Whether [`refine`](Self::refine) may change the map.
    pub fn refines(&self) -> bool {
        self.split.is_some() || self.sifts()
    }

    /// Whether some islands may become water.
    fn sifts(&self) -> bool {
        self.clear_border || self.min_area.or(self.min_cells).is_some() || self.largest.is_some()
    }

    /// Whether each island stays land.
    pub fn verdicts<S: Space>(&self, all: S::Measures<'_>, info: &MapInfo) -> Result<Vec<bool>> {
        let border = self.clear_border.then(|| S::border(info).needed_for("clear_border")).transpose()?;
        let is_large = |index| match self.min_area {
            Some(least) => all.size(index) >= least * (1.0 - TOLERANCE),
            None => self.min_cells.is_none_or(|least| all.cells(index) as f64 >= least),
        };
        let stays = |index| is_large(index) && border.is_none_or(|border| border.spares(all.bounds(index)));
        let mut kept = Vec::from_iter((0..all.count()).map(stays));
        if let Some(count) = self.largest {
            keep_largest(&mut kept, count, |index| all.size(index));
        }
        Ok(kept)
    }

    pub fn figures<S: Space>(&self) -> [Figure<'static>; 7] {
        [
            Figure::known("buffer", self.buffer),
            Figure::known("fill_holes", self.fill_holes),
            Figure::known("split", self.split),
            Figure::known("clear_border", self.clear_border),
            Figure::known(S::SIZE.least, self.min_area),
            Figure::known("min_cells", self.min_cells),
            Figure::known("max_islands", self.largest),
        ]
    }
}
