//! The way back from every cell at once, and from that, which start is cheapest for each.

use super::ground::{Ground, Step};
use super::route::{downhill, tight_steps};
use super::search::Scores;
use crate::engine::{memory, parallel, report};
use crate::{Cell, Result};

/// For each cell, the move that leads back towards its cheapest start.
pub(super) struct Ways<'a> {
    ground: &'a Ground,
    ways: Vec<u8>,
}

const NO_WAY: u8 = u8::MAX;
const ON_PLATEAU: u8 = u8::MAX - 1;

impl<'a> Ways<'a> {
    pub fn new(ground: &'a Ground, scores: &Scores, starts: impl Iterator<Item = Cell>) -> Result<Self> {
        let shape = ground.costs.shape();
        memory::afford("finding the cheapest starts", ground.costs.bytes(), 5 * shape.cells() as u64)?;
        let (mut ways, height) = (memory::zeroed(shape.cells())?, parallel::band_rows(shape, 1));
        let bands = parallel::ranges(shape.rows, height).zip(ways.chunks_mut((height * shape.cols).max(1)));
        parallel::map("tracing", bands, |(rows, ways)| {
            for (cell, way) in shape.cells_in(rows).zip(ways) {
                *way = match scores.cost(cell).is_finite() {
                    true => downhill(ground, scores, cell).map_or(ON_PLATEAU, |step| step.way as u8),
                    false => NO_WAY,
                };
            }
            Ok(())
        })?;
        starts.for_each(|cell| ways[shape.index(cell)] = NO_WAY);

        // Plateaus are filled from their rims, so that each cell points to one that has its way.
        let point_on = |ways: &[u8], cell: Cell| {
            let has_way = |step: &Step| ways[shape.index(step.to)] != ON_PLATEAU;
            let is_lost = ways[shape.index(cell)] == ON_PLATEAU;
            let step = is_lost.then(|| tight_steps(ground, scores, cell).find(has_way)).flatten();
            step.map(|step| (cell, step.way as u8))
        };
        let mut rim: Vec<_> =
            shape.cells_in(0..shape.rows).filter_map(|cell| point_on(&ways, cell)).collect();
        rim.iter().for_each(|&(cell, way)| ways[shape.index(cell)] = way);
        while !rim.is_empty() {
            report("tracing", 1.0)?;
            for step in std::mem::take(&mut rim).into_iter().flat_map(|(cell, _)| ground.steps(cell)) {
                if let Some((cell, way)) = point_on(&ways, step.to) {
                    ways[shape.index(cell)] = way;
                    rim.push((cell, way));
                }
            }
        }
        Ok(Self { ground, ways })
    }

    /// `cell`, and then the cells back to its start.
    pub fn back_from(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(cell), |&cell| {
            let way = self.ways[self.ground.costs.shape().index(cell)];
            (way != NO_WAY).then(|| self.ground.after(cell, way.into()))
        })
    }

    /// For each cell, the name of the start that it leads back to, or 0. The first name of a cell counts.
    pub fn origins(&self, starts: impl Iterator<Item = (Cell, u32)>) -> Result<Vec<u32>> {
        let shape = self.ground.costs.shape();
        let mut names = memory::zeroed::<u32>(shape.cells())?;
        for (cell, name) in starts {
            let slot = &mut names[shape.index(cell)];
            *slot = if *slot == 0 { name } else { *slot };
        }
        let mut unnamed = Vec::new();
        for row in 0..shape.rows {
            for cell in shape.cells_in(row..row + 1) {
                let indices = self.back_from(cell).map(|cell| shape.index(cell));
                let mut name = 0;
                unnamed.extend(indices.take_while(|&index| {
                    name = names[index];
                    name == 0
                }));
                unnamed.drain(..).for_each(|index| names[index] = name);
            }
            report("tracing", row as f64 / shape.rows as f64)?;
        }
        Ok(names)
    }
}
