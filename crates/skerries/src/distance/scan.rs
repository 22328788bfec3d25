//! One pass over the map that serves every result that was asked for.

use std::ops::Range;

use super::Distance;
use super::envelope::{Envelope, Offsets, PAD};
use super::formula::{Formula, Key, Plane};
use super::line::Line;
use super::rasters::{self, Target};
use super::stretches::{Stretch, Stretches};
use super::summary::{self, DistanceSummary};
use super::sweep::{Edges, Sweep};
use crate::engine::{memory, parallel, report};
use crate::grid::ruler::PlaneRuler;
use crate::grid::{BLOCK_SIDE, TOLERANCE};
use crate::{Connectivity, Error, Islands, Metric, Result};

/// Takes the lines of one band, in order.
pub(super) trait Reader: Send {
    fn read(&mut self, line: &mut Line) -> Result<()>;

    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}

pub(super) type Readers<'a> = Vec<Box<dyn Reader + 'a>>;

/// A request for several results from one pass.
pub struct Scan<'a> {
    distance: &'a Distance,
    values: Option<Target<'a, f32>>,
    wide_values: Option<&'a mut [f64]>,
    whole_values: Option<&'a mut [i32]>,
    nearest: Option<(&'a Islands, Target<'a, u32>)>,
    nearest_cells: Option<[&'a mut [i32]; 2]>,
    summary: bool,
    stretches: Option<Connectivity>,
}

/// The results of a [`Scan`] that are not rasters. What was not asked for is empty.
#[derive(Default)]
pub struct Scanned {
    /// See [`Distance::summary`].
    pub summary: Option<DistanceSummary>,
    /// See [`Distance::stretches`].
    pub stretches: Vec<Stretch>,
}

impl<'a> Scan<'a> {
    pub(super) fn new(distance: &'a Distance) -> Self {
        Self {
            distance,
            values: None,
            wide_values: None,
            whole_values: None,
            nearest: None,
            nearest_cells: None,
            summary: false,
            stretches: None,
        }
    }

    /// Asks for the distances.
    pub fn values(self, target: Target<'a, f32>) -> Self {
        Self { values: Some(target), ..self }
    }

    /// Asks for the distances in full precision.
    pub fn wide_values(self, values: &'a mut [f64]) -> Self {
        Self { wide_values: Some(values), ..self }
    }

    /// Asks for the distances without their fractions, and -1 where there is none.
    pub fn whole_values(self, values: &'a mut [i32]) -> Self {
        Self { whole_values: Some(values), ..self }
    }

    /// Asks for the id of the nearest island.
    pub fn nearest(self, islands: &'a Islands, target: Target<'a, u32>) -> Self {
        Self { nearest: Some((islands, target)), ..self }
    }

    /// Asks for the row and column of the nearest land cell, or -1 where there is none.
    pub fn nearest_cells(self, rows: &'a mut [i32], cols: &'a mut [i32]) -> Self {
        Self { nearest_cells: Some([rows, cols]), ..self }
    }

    /// Asks for the farthest cell and the mean.
    pub fn summary(self) -> Self {
        Self { summary: true, ..self }
    }

    /// Asks for the farthest cell of each stretch of water.
    pub fn stretches(self, connectivity: Connectivity) -> Self {
        Self { stretches: Some(connectivity), ..self }
    }

    /// Does the pass.
    pub fn run(self) -> Result<Scanned> {
        self.distance.check()?;
        let map = &self.distance.map;
        let shape = map.shape();
        if self.nearest.as_ref().is_some_and(|(islands, _)| !islands.map().shares_bits_with(map)) {
            return Err(Error::input("the islands are of another map; measure on `islands.map()`"));
        }
        let streamed = usize::from(matches!(self.values, Some(Target::Blocks(_))))
            + usize::from(matches!(self.nearest, Some((_, Target::Blocks(_)))));
        // Taller bands on a large map keep their edges small beside it.
        let least = (shape.rows / 64).next_power_of_two().clamp(64, BLOCK_SIDE);
        let band_lines = if streamed > 0 { BLOCK_SIDE } else { parallel::band_rows(shape, least) };
        memory::afford_blocks(map.bytes() + Edges::bytes(map.land(), band_lines), shape, 4 * streamed + 1)?;

        let track = self.nearest.is_some() || self.nearest_cells.is_some() || self.stretches.is_some();
        let stretches = self.stretches.map(|connectivity| Stretches::new(map, connectivity)).transpose()?;
        let mut totals = vec![summary::Totals::default(); if self.summary { shape.rows } else { 0 }];
        let mut bands: Vec<Band> = parallel::ranges(shape.rows, band_lines)
            .map(|lines| Band { lines, readers: Vec::new() })
            .collect();
        let mut add =
            |readers: Vec<_>| bands.iter_mut().zip(readers).for_each(|(band, one)| band.readers.push(one));

        let layout = rasters::Layout { shape, band_lines };
        if self.summary {
            add(summary::readers(&mut totals, band_lines));
        }
        if let Some(stretches) = &stretches {
            add(stretches.readers(shape.rows.div_ceil(band_lines)));
        }
        if let Some(values) = self.wide_values {
            add(layout.wide_values(values)?);
        }
        if let Some(values) = self.whole_values {
            add(layout.whole_values(values)?);
        }
        if let Some(target) = self.values {
            add(layout.values(target)?);
        }
        if let Some((islands, target)) = self.nearest {
            add(layout.nearest(islands, target)?);
        }
        for (axis, indices) in self.nearest_cells.into_iter().flatten().enumerate() {
            add(layout.nearest_cells(axis, indices)?);
        }

        if shape.cells() > 0 {
            let ruler = PlaneRuler::new(map.geometry(), self.distance.metric);
            Pass { distance: self.distance, ruler, track, band_lines }.run(bands)?;
        } else {
            drop(bands);
        }
        let stretches = stretches.map(Stretches::into_rows).unwrap_or_default();
        Ok(Scanned { summary: summary::combine(&totals), stretches })
    }
}

struct Band<'a> {
    lines: Range<usize>,
    readers: Readers<'a>,
}

struct Pass<'a> {
    distance: &'a Distance,
    ruler: PlaneRuler,
    track: bool,
    band_lines: usize,
}

impl Pass<'_> {
    fn run(&self, bands: Vec<Band>) -> Result<()> {
        let (shape, ruler) = (self.distance.map.shape(), self.ruler);
        let greatest = ruler.key(shape.rows as f64, (shape.cols + PAD) as f64);
        match (ruler.has_whole_keys() && greatest < f64::from(i32::FAR), ruler.metric) {
            (true, Metric::Chebyshev) => self.run_with(&Plane::<i32, true>::new(ruler), bands),
            (true, _) => self.run_with(&Plane::<i32, false>::new(ruler), bands),
            (false, Metric::Chebyshev) => self.run_with(&Plane::<f64, true>::new(ruler), bands),
            (false, _) => self.run_with(&Plane::<f64, false>::new(ruler), bands),
        }
    }

    fn run_with<F: Formula>(&self, formula: &F, bands: Vec<Band>) -> Result<()> {
        let (land, nodata) = (self.distance.map.land(), self.distance.map.nodata());
        let (len, has_land) = (land.shape().cols, land.any());
        // With no land the keys stay zero, and a limit below zero puts every cell out of reach.
        let limit = if has_land { self.distance.max * (1.0 + TOLERANCE) } else { -1.0 };
        let (edges, offsets) = (Edges::new(land, self.band_lines)?, Offsets::new(formula, len));
        let scratch = || (Sweep::default(), Envelope::new(len), Vec::new());

        parallel::map_with("measuring", bands, scratch, |(sweep, envelope, lengths), mut band| {
            sweep.start(land, band.lines.clone(), edges.of_band(band.lines.start / self.band_lines));
            for index in band.lines {
                let sweep = &mut *sweep;
                let sides = vectorized!(simd => {
                    let (before, after) = { sweep }.advance(simd, land, index);
                    formula.heights(index, before, after, envelope.heights());
                    (before, after)
                });
                match (has_land, self.track) {
                    (true, true) => {
                        vectorized!(simd => envelope.solve::<_, F, true>(simd, formula, &offsets))
                    }
                    (true, false) => {
                        vectorized!(simd => envelope.solve::<_, F, false>(simd, formula, &offsets))
                    }
                    (false, _) => {}
                }
                let (keys, winners) = envelope.results();
                lengths.clear();
                let mut line = Line {
                    index,
                    ruler: &self.ruler,
                    limit,
                    land: land.row(index),
                    nodata: nodata.map(|nodata| nodata.row(index)),
                    keys: Key::wrap(keys),
                    winners: Key::wrap(winners),
                    sides,
                    lengths,
                };
                band.readers.iter_mut().try_for_each(|reader| reader.read(&mut line))?;
                if len > 1 << 16 {
                    report("measuring", index as f64 / land.shape().rows as f64)?;
                }
            }
            band.readers.iter_mut().try_for_each(|reader| reader.finish())
        })?;
        Ok(())
    }
}
