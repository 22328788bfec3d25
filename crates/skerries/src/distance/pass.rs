//! The pass itself: solves each line of each band, and shows it to the band's readers.

use std::ops::Range;

use super::chamfer::Chamfer;
use super::formula::{Formula, GreatCircles, Key, Plane};
use super::frame::Frame;
use super::inside::Inside;
use super::line::{Keys, Line};
use super::lower_envelope::{LowerEnvelope, Offsets, PAD};
use super::scan::Readers;
use super::sweep::{Beyond, Edges, Sweep};
use crate::engine::{parallel, report};
use crate::grid::ruler::PlaneRuler;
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
    /// After how many lines, and how many positions, a plane meets itself.
    pub periods: [Option<usize>; 2],
    pub beyond: Option<&'a Beyond>,
    pub inside: Option<&'a Inside>,
    pub max: f64,
    /// Whether a reader needs to know which land is nearest.
    pub track: bool,
    pub band_lines: usize,
    /// The lines in a block of the [`Chamfer`], if that can measure this map.
    pub block_lines: Option<usize>,
}

impl Pass<'_> {
    pub fn run(&self, bands: Vec<Band>) -> Result<()> {
        let (shape, ruler) = match self.frame {
            Frame::Plane(ruler) => (self.beyond.map_or(self.land.shape(), |beyond| beyond.whole), *ruler),
            Frame::Sphere(meridians) if meridians.sphere.has_even_rows() => {
                return self.run_with(&GreatCircles::<true>::new(meridians), bands);
            }
            Frame::Sphere(meridians) => return self.run_with(&GreatCircles::<false>::new(meridians), bands),
        };
        let greatest = ruler.key(shape.rows as f64, (shape.cols + PAD) as f64);
        let has_whole_keys = ruler.has_whole_keys() && greatest < f64::from(i32::FAR);
        if let Some(height) = self.block_lines.filter(|_| has_whole_keys && self.has_land()) {
            return match ruler.metric {
                Metric::Chebyshev => self.chamfer::<true>(ruler, height, bands),
                _ => self.chamfer::<false>(ruler, height, bands),
            };
        }
        match (has_whole_keys, ruler.metric) {
            (true, Metric::Chebyshev) => self.run_with(&Plane::<i32, true>::new(ruler), bands),
            (true, _) => self.run_with(&Plane::<i32, false>::new(ruler), bands),
            (false, Metric::Chebyshev) => self.run_with(&Plane::<f64, true>::new(ruler), bands),
            (false, _) => self.run_with(&Plane::<f64, false>::new(ruler), bands),
        }
    }

    fn has_land(&self) -> bool {
        self.land.any() || self.beyond.is_some_and(Beyond::has_land)
    }

    fn edges(&self, land: &Mask, lines: usize) -> Result<Edges> {
        let round = if let Frame::Sphere(_) = self.frame { Some(0) } else { self.periods[0] };
        Edges::new(land, lines, round, self.beyond)
    }

    fn envelope<K: Key>(&self) -> LowerEnvelope<K> {
        LowerEnvelope::new(self.land.shape().cols, self.periods[1].is_some())
    }

    fn run_with<F: Formula>(&self, formula: &F, bands: Vec<Band>) -> Result<()> {
        if let Some(inside) = self.inside {
            return self.run_inside(formula, inside, bands);
        }
        let (land, len, has_land) = (self.land, self.land.shape().cols, self.has_land());
        let (edges, offsets) = (self.edges(land, self.band_lines)?, Offsets::new(formula, len));
        let scratch = || (Sweep::default(), self.envelope(), vec![0.0; len]);
        parallel::map_with("measuring", bands, scratch, |(sweep, envelope, lengths), mut band| {
            sweep.start(land, band.lines.clone(), edges.of_band(band.lines.start / self.band_lines));
            for index in band.lines {
                let sweep = &mut *sweep;
                let sides = vectorized!(simd => {
                    let (before, after) = { sweep }.advance(simd, land, index);
                    formula.heights(index, before, after, envelope.heights());
                    (before, after)
                });
                if has_land {
                    envelope.solve(formula, &offsets, self.track);
                }
                let (keys, winners) = envelope.results(self.track);
                let mut line = Line { winners, sides, ..self.line(index, Key::wrap(keys), lengths) };
                // With no land the keys stay zero, and a limit below zero puts every cell out of reach.
                line.limit = if has_land { line.limit } else { -1.0 };
                self.show(&mut line, &mut band.readers)?;
            }
            band.readers.iter_mut().try_for_each(|reader| reader.finish())
        })
        .map(drop)
    }

    fn run_inside<F: Formula>(&self, formula: &F, inside: &Inside, bands: Vec<Band>) -> Result<()> {
        let (len, layers) =
            (self.land.shape().cols, Vec::from_iter(inside.layers.iter().map(|planes| &planes[0])));
        let edges =
            layers.iter().map(|targets| self.edges(targets, self.band_lines)).collect::<Result<Vec<_>>>()?;
        let offsets = Offsets::new(formula, len);
        let scratch = || {
            let sweeps = Vec::from_iter(layers.iter().map(|_| Sweep::default()));
            (sweeps, self.envelope(), [vec![0; len], vec![0; len]], vec![F::Key::FAR; len], vec![0.0; len])
        };
        parallel::map_with("measuring", bands, scratch, |(sweeps, envelope, sides, keys, lengths), mut band| {
            for ((sweep, targets), edges) in sweeps.iter_mut().zip(&layers).zip(&edges) {
                sweep.start(targets, band.lines.clone(), edges.of_band(band.lines.start / self.band_lines));
            }
            for index in band.lines {
                keys.fill(F::Key::FAR);
                for (sweep, targets) in sweeps.iter_mut().zip(&layers) {
                    vectorized!(simd => {
                        let (before, after) = sweep.advance(simd, targets, index);
                        sides[0].iter_mut().zip(before).for_each(|(side, line)| *side = line - inside.margin());
                        sides[1].iter_mut().zip(after).for_each(|(side, line)| *side = line + inside.margin());
                        formula.heights(index, &sides[0], &sides[1], envelope.heights());
                    });
                    envelope.solve(formula, &offsets, false);
                    inside.gather(envelope, &offsets, (0, index), keys);
                }
                inside.clear_water(self.land.row(index), keys);
                self.show(&mut inside.line(self.line(index, Key::wrap(keys), lengths)), &mut band.readers)?;
            }
            band.readers.iter_mut().try_for_each(|reader| reader.finish())
        })
        .map(drop)
    }

    fn chamfer<const DIAGONALS: bool>(
        &self,
        ruler: PlaneRuler,
        height: usize,
        bands: Vec<Band>,
    ) -> Result<()> {
        let (land, len, formula) = (self.land, self.land.shape().cols, &Plane::<i32, DIAGONALS>::new(ruler));
        let (edges, offsets) = (self.edges(land, height)?, Offsets::new(formula, len));
        let scratch = || (Chamfer::new(land, height), self.envelope(), vec![0.0; len]);
        parallel::map_with("measuring", bands, scratch, |(chamfer, envelope, lengths), mut band| {
            let solve_border = |envelope: &mut LowerEnvelope<i32>, index: usize| {
                let (before, after) = edges.at_border(index.div_ceil(height));
                vectorized!(_ => formula.heights(index, before, after, envelope.heights()));
                envelope.solve(formula, &offsets, false);
            };
            solve_border(envelope, band.lines.start);
            for top in band.lines.clone().step_by(height) {
                let lines = top..band.lines.end.min(top + height);
                chamfer.set(0, envelope.keys());
                solve_border(envelope, lines.end);
                chamfer.set(lines.len(), envelope.keys());
                vectorized!(simd => chamfer.pass_up(simd, land, lines.clone(), DIAGONALS));
                for index in lines {
                    let chamfer = &mut *chamfer;
                    let keys = vectorized!(_ => { chamfer }.pass_down(index - top, DIAGONALS));
                    self.show(&mut self.line(index, Keys::Steps(keys), lengths), &mut band.readers)?;
                }
            }
            band.readers.iter_mut().try_for_each(|reader| reader.finish())
        })
        .map(drop)
    }

    /// A line that does not know which land is nearest.
    fn line<'a>(&'a self, index: usize, keys: Keys<'a>, lengths: &'a mut [f64]) -> Line<'a> {
        Line {
            index,
            frame: self.frame,
            period: self.periods[0],
            is_signed: false,
            limit: self.max * (1.0 + TOLERANCE),
            land: self.land.row(index),
            nodata: self.nodata.map(|nodata| nodata.row(index)),
            keys,
            winners: &[],
            sides: (&[], &[]),
            lengths,
            is_measured: false,
        }
    }

    fn show(&self, line: &mut Line, readers: &mut Readers) -> Result<()> {
        readers.iter_mut().try_for_each(|reader| reader.read(line))?;
        match line.lengths.len() > 1 << 16 {
            true => report("measuring", line.index as f64 / self.land.shape().rows as f64),
            false => Ok(()),
        }
    }
}
