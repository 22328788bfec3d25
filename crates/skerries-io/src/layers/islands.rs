//! A layer as a map, on which each feature is an island.

use std::collections::HashSet;

use skerries::internal::{Block, Number, NumberType, memory, parallel};
use skerries::{Cell, Error, Result};

use super::burn::painted;
use super::features::FeatureSet;
use super::footprints::Cover;
use super::rasterize::Run;
use crate::georef::GridSpec;
use crate::message::quoted;
use crate::profile::Profile;
use crate::raster::Raster;
use crate::texts::Texts;

/// The name of each island of a layer.
#[derive(Debug)]
pub struct Names {
    /// The ids in order, each with its first feature.
    ids: Vec<(u32, usize)>,
    texts: Texts,
    /// Whether a field gave them. Otherwise they are the features' numbers.
    pub are_given: bool,
}

impl Names {
    /// That of the island with this `id`.
    pub fn of(&self, id: u32) -> &str {
        self.ids.binary_search_by_key(&id, |entry| entry.0).map_or("", |at| self.texts.get(self.ids[at].1))
    }
}

impl Raster {
    /// Zeros on a `grid`.
    pub fn blank(grid: &GridSpec, format: &'static str) -> Self {
        let zeros = Profile::new(grid.shape, NumberType::U32)
            .windowed((), |(), rows, cols| Block::zeroed(NumberType::U32, rows.len() * cols.len()));
        Self { name: grid.name.clone(), georef: grid.georef.clone(), ..Self::plain(format, zeros) }
    }
}

impl FeatureSet {
    /// The raster of its features' ids on a `grid`, and their names. An id is the value of a `field`, or
    /// else the feature's number from 1.
    pub fn islands(&self, grid: &GridSpec, field: Option<&str>) -> Result<(Raster, Names)> {
        let (ids, placed) = (self.ids(field)?, self.on(grid)?);
        let mut runs = self.apart(placed.runs(Cover::Polygons)?, &ids)?;
        let (mut is_drawn, mut claimed, mut more) = (vec![false; ids.len()], HashSet::new(), Vec::new());
        runs.iter().for_each(|run| is_drawn[run.feature as usize] = true);
        let mut claim = |cell: Cell| !covers(&runs, cell) && claimed.insert(cell);
        let small = Vec::from_iter((0..ids.len()).filter(|&index| !is_drawn[index]));
        for run in placed.runs(Cover::LinesAndPoints)? {
            for cell in run.cells().filter(|&cell| claim(cell)) {
                memory::push(&mut more, Run::of(cell, run.feature))?;
            }
        }
        for index in small {
            more.extend(
                placed
                    .near_outline(index)?
                    .into_iter()
                    .find(|&cell| claim(cell))
                    .map(|cell| Run::of(cell, index as u32)),
            );
        }
        more.iter().for_each(|run| is_drawn[run.feature as usize] = true);
        runs.append(&mut more);
        parallel::sort_by_key(&mut runs, |run| run.row);

        let blank = Raster::blank(grid, self.format);
        let raster = Raster {
            name: self.name.clone(),
            source: painted(blank.source, runs, ids.iter().map(|&id| Number::Whole(id.into())).collect()),
            notes: self.notes.iter().cloned().chain(placed.left_out(&is_drawn)?).collect(),
            files: self.files.clone(),
            ..blank
        };
        let mut ids = Vec::from_iter(ids.into_iter().zip(0..));
        ids.sort_unstable();
        ids.dedup_by_key(|entry| entry.0);
        Ok((raster, Names { ids, texts: self.names()?, are_given: self.has_names() }))
    }

    fn ids(&self, field: Option<&str>) -> Result<Vec<u32>> {
        let Some(name) = field else { return Ok((1..=self.count() as u32).collect()) };
        let id = |(index, text): (usize, &str)| {
            let id = text.parse().ok().and_then(Number::to_whole).and_then(|id| u32::try_from(id).ok());
            id.filter(|id| (1..u32::MAX).contains(id)).ok_or_else(|| {
                let error = Error::input(format!(
                    "its {name}, {}, is no whole number from 1 up",
                    quoted(text.as_bytes())
                ));
                self.blame(
                    index,
                    error.cure("give that field as ").setting("name").cure(", not as ").setting("field"),
                )
            })
        };
        self.field(name, "field")?.iter().enumerate().map(id).collect()
    }

    /// The `runs` in raster order, cut so that no two share a cell. Only those of one id may.
    fn apart(&self, mut runs: Vec<Run>, ids: &[u32]) -> Result<Vec<Run>> {
        parallel::sort_by_key(&mut runs, |run| (run.row, run.start, run.feature));
        let mut last = Run { row: u32::MAX, start: 0, end: 0, feature: 0 };
        for run in &mut runs {
            if run.row == last.row && run.start < last.end {
                let [one, other] = [last.feature.min(run.feature), last.feature.max(run.feature)]
                    .map(|index| index as usize);
                if ids[one] != ids[other] {
                    let cell = Cell::new(run.row as usize, run.start as usize);
                    let error = Error::input(format!("it overlaps {} at the cell {cell}", self.label(one)));
                    return Err(self.blame(
                        other,
                        error.cure("clip one by the other, or give both one id in ").setting("field"),
                    ));
                }
                (run.start, run.end) = (last.end, run.end.max(last.end));
            }
            last = *run;
        }
        Ok(runs)
    }
}

/// Whether `runs`, which are apart and in raster order, hold a `cell`.
fn covers(runs: &[Run], cell: Cell) -> bool {
    let (row, col) = (cell.row as u32, cell.col as u32);
    let next = runs.get(runs.partition_point(|run| (run.row, run.end) <= (row, col)));
    next.is_some_and(|run| run.row == row && run.start <= col)
}
