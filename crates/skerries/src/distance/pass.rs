//! The pass itself: solves each line of each band, and shows it to the band's readers.

use std::ops::Range;

use super::envelope::{Envelope, Offsets, PAD};
use super::formula::{Formula, Key, Plane};
use super::frame::Frame;
use super::line::Line;
use super::scan::Readers;
use super::sweep::{Beyond, Edges, Sweep};
use crate::engine::{parallel, report};
use crate::grid::{Mask, TOLERANCE};
use crate::{Metric, Result};

pub(super) struct Band<'a> {
    pub lines: Range<usize>,
    pub readers: Readers<'a>,
}

pub(super) struct Pass<'a> {
    /// With a row for each line, as `nodata` has too.
    pub land: &'a Mask,
    pub nodata: Option<&'a Mask>,
    pub frame: &'a Frame,
    pub beyond: Option<&'a Beyond>,
    pub max: f64,
    /// Whether a reader needs to know which land is nearest.
    pub track: bool,
    pub band_lines: usize,
}

impl Pass<'_> {
    pub fn run(&self, bands: Vec<Band>) -> Result<()> {
        let (shape, ruler) = match self.frame {
            Frame::Plane(ruler) => (self.beyond.map_or(self.land.shape(), |beyond| beyond.whole), *ruler),
            Frame::Sphere(meridians) => return self.run_with(meridians, bands),
        };
        let greatest = ruler.key(shape.rows as f64, (shape.cols + PAD) as f64);
        match (ruler.has_whole_keys() && greatest < f64::from(i32::FAR), ruler.metric) {
            (true, Metric::Chebyshev) => self.run_with(&Plane::<i32, true>::new(ruler), bands),
            (true, _) => self.run_with(&Plane::<i32, false>::new(ruler), bands),
            (false, Metric::Chebyshev) => self.run_with(&Plane::<f64, true>::new(ruler), bands),
            (false, _) => self.run_with(&Plane::<f64, false>::new(ruler), bands),
        }
    }

    fn run_with<F: Formula>(&self, formula: &F, bands: Vec<Band>) -> Result<()> {
        let (land, nodata) = (self.land, self.nodata);
        let (len, has_land) = (land.shape().cols, land.any() || self.beyond.is_some_and(Beyond::has_land));
        // With no land the keys stay zero, and a limit below zero puts every cell out of reach.
        let limit = if has_land { self.max * (1.0 + TOLERANCE) } else { -1.0 };
        let (edges, offsets) = (
            Edges::new(land, self.band_lines, matches!(self.frame, Frame::Sphere(_)), self.beyond)?,
            Offsets::new(formula, len),
        );
        let scratch = || (Sweep::default(), Envelope::new(len), vec![0.0; len]);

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

                let mut line = Line {
                    index,
                    frame: self.frame,
                    limit,
                    land: land.row(index),
                    nodata: nodata.map(|nodata| nodata.row(index)),
                    keys: Key::wrap(keys),
                    winners: Key::wrap(winners),
                    sides,
                    lengths,
                    is_measured: false,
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
