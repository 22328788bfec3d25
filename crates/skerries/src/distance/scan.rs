//! Gathers every result that is asked for, so that one pass over the map serves them all.

use std::borrow::Cow;

use super::frame::{Frame, Meridians};
use super::inside::{Deepest, Inside, Side};
use super::line::Line;
use super::pass::{Band, Pass};
use super::rasters::{self, Target};
use super::stretches::{Stretch, Stretches};
use super::summary::{self, DistanceSummary, Farthest};
use super::sweep::Edges;
use super::{Distance, chamfer};
use crate::engine::{memory, parallel};
use crate::grid::Mask;
use crate::grid::ruler::PlaneRuler;
use crate::shape::BLOCK_SIDE;
use crate::{Cell, Error, Islands, Result, Shape};

/// About what a thread keeps for each position along a line, beyond the lines of its sweep...
const BYTES_A_POSITION: u64 = 64;
/// ...which are at most this many.
const MOST_LINES: usize = 48;

/// What a scan of some `lines` takes, with so many rasters `streamed`.
fn need(lines: Shape, [band_lines, block_lines]: [usize; 2], summary: bool, streamed: usize) -> u64 {
    let totals = if summary { memory::bytes_of::<summary::Totals>(lines.rows) } else { 0 };
    let threads = crate::engine::threads().min(lines.rows.div_ceil(band_lines)) as u64;
    let sweeps = threads * lines.cols as u64 * (BYTES_A_POSITION + 4 * lines.rows.min(MOST_LINES) as u64);
    Edges::bytes(lines, block_lines) + totals + sweeps + memory::block_cells(lines) * 4 * streamed as u64
}

/// Foresees a summary and so many `rasters`, as far as the map's `shape` tells before it is read.
pub fn foresee_distance(shape: Shape, rasters: usize) {
    if shape.checked().is_ok() {
        memory::foresee("distance", || need(shape, [BLOCK_SIDE; 2], true, rasters));
    }
}

/// Takes the lines of one band, in order.
pub(crate) trait Reader: Send {
    fn read(&mut self, line: &mut Line) -> Result<()>;

    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}

pub(crate) type Readers<'a> = Vec<Box<dyn Reader + 'a>>;

/// A request for several results from one pass. A volume's blocks are whole planes, one below another.
pub struct Scan<'a, I = Islands> {
    /// The distances.
    pub values: Option<Target<'a, f32>>,
    /// The distances in full precision.
    pub wide_values: Option<&'a mut [f64]>,
    /// The distances without their fractions, and -1 where there is none.
    pub whole_values: Option<&'a mut [i32]>,
    /// The id of the nearest island.
    pub nearest: Option<(&'a I, Target<'a, u32>)>,
    /// For each axis, where the nearest land cell is along it, or -1 where there is none.
    pub nearest_cells: Vec<&'a mut [i32]>,
    /// The farthest cell and the mean.
    pub summary: bool,
    /// The farthest cell of each stretch. These are the islands of the map's water.
    pub stretches: Option<&'a I>,
    /// The deepest cell of each of these islands.
    pub deepest: Option<&'a I>,
}

impl<I> Default for Scan<'_, I> {
    fn default() -> Self {
        let (values, wide_values, whole_values, nearest, stretches, deepest) = Default::default();
        Self {
            values,
            wide_values,
            whole_values,
            nearest,
            nearest_cells: Vec::new(),
            summary: false,
            stretches,
            deepest,
        }
    }
}

impl<I> Scan<'_, I> {
    /// Whether the pass must find out which land is nearest.
    pub(crate) fn tracks(&self) -> bool {
        self.nearest.is_some() || !self.nearest_cells.is_empty() || self.stretches.is_some()
    }

    /// The side of the pass. What concerns only one takes it there, and with it any values.
    pub(crate) fn side(&self, chosen: Side) -> Side {
        match self.deepest {
            _ if self.tracks() => Side::Outside,
            Some(_) => Side::Inside,
            None => chosen,
        }
    }

    /// The islands that must be of the grid that is measured.
    pub(crate) fn islands(&self) -> impl Iterator<Item = &I> {
        self.nearest.iter().map(|nearest| nearest.0).chain(self.deepest)
    }

    /// How many rasters go out in blocks.
    pub(crate) fn streamed(&self) -> usize {
        usize::from(matches!(self.values, Some(Target::Blocks(_))))
            + usize::from(matches!(self.nearest, Some((_, Target::Blocks(_)))))
    }
}

/// The results of a [`Scan`] that are not rasters. What was not asked for is empty.
pub struct Scanned<C = Cell> {
    /// See [`Distance::summary`].
    pub summary: Option<DistanceSummary<C>>,
    /// See [`Distance::stretches`].
    pub stretches: Vec<Stretch<C>>,
    /// See [`Distance::deepest`].
    pub deepest: Vec<Farthest<C>>,
    pub(crate) totals: Vec<summary::Totals>,
}

impl Distance {
    /// Does the pass.
    pub(crate) fn scan(&self, scan: Scan) -> Result<Scanned> {
        let (map, beyond) = (&self.map, self.beyond.as_deref());
        Error::check_amount("greatest distance", self.max)?;
        map.geometry().check(self.metric)?;
        let frame = match map.geometry().sphere() {
            Some(sphere) => {
                Frame::Sphere(Meridians::new(sphere, beyond.map_or(map.shape(), |beyond| beyond.whole)))
            }
            None => Frame::Plane(PlaneRuler::new(map.geometry(), self.metric)),
        };
        // From here on, rows are lines.
        let (shape, lines_are_columns) = (frame.lines(map.shape()), matches!(frame, Frame::Sphere(_)));
        if scan.islands().any(|islands| !islands.map().shares_bits_with(map)) {
            let cause = "the islands are of another map";
            return Err(Error::input(cause).cure("measure on `islands.map()`"));
        }
        let (streamed, track, side) = (scan.streamed(), scan.tracks(), scan.side(self.side));
        let periods = map.geometry().periods(map.shape());
        // Taller bands on a large map keep their edges small beside it, and each thread on its own huge page.
        let least = (shape.rows / 32).next_power_of_two().clamp(64, BLOCK_SIDE);
        let band_lines = if streamed > 0 { BLOCK_SIDE } else { parallel::band_rows(shape, least) };
        let whole = beyond.map_or(shape, |beyond| beyond.whole);
        let counts_steps =
            side == Side::Outside && periods[1].is_none() && chamfer::serves(&frame, whole, track);
        let block_lines = counts_steps.then(|| band_lines.min(chamfer::HEIGHT));
        let turned = if lines_are_columns { 2 * Mask::bytes(shape) } else { 0 };
        let bytes =
            turned + need(shape, [band_lines, block_lines.unwrap_or(band_lines)], scan.summary, streamed);
        memory::foresee("distance", || bytes);
        memory::afford("measuring", map.bytes(), bytes)?;

        let stretches = scan.stretches.map(|water| Stretches::new(map, water)).transpose()?;
        let deepest = scan.deepest.map(|islands| Deepest::new(islands.stack())).transpose()?;
        let mut totals = vec![summary::Totals::default(); if scan.summary { shape.rows } else { 0 }];
        let mut bands: Vec<Band> = parallel::ranges(shape.rows, band_lines)
            .map(|lines| Band { lines, readers: Vec::new() })
            .collect();
        let mut add =
            |readers: Vec<_>| bands.iter_mut().zip(readers).for_each(|(band, one)| band.readers.push(one));

        let layout = rasters::Layout { shape: map.shape(), band_lines, lines_are_columns };
        if scan.summary {
            add(summary::readers(&mut totals, band_lines));
        }
        if let Some(stretches) = &stretches {
            add(stretches.readers(shape.rows.div_ceil(band_lines)));
        }
        if let Some(deepest) = &deepest {
            add(deepest.readers(shape.rows.div_ceil(band_lines)));
        }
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
            add(layout.nearest(islands, beyond, target)?);
        }
        for (axis, indices) in scan.nearest_cells.into_iter().enumerate() {
            add(layout.nearest_cells(axis, indices)?);
        }

        if shape.cells() > 0 {
            let inside = Inside::of(std::slice::from_ref(map), false, map.wrap(), side)?;
            let from = if side == Side::Inside { map.water()? } else { map.clone() };
            let turn = |mask| match lines_are_columns {
                true => Mask::transposed(mask).map(Cow::Owned),
                false => Ok(Cow::Borrowed(mask)),
            };
            let (land, nodata) = (turn(from.land())?, from.nodata().map(turn).transpose()?);
            let (land, nodata, inside, max) = (&*land, nodata.as_deref(), inside.as_ref(), self.max);
            Pass {
                land,
                nodata,
                frame: &frame,
                periods,
                beyond,
                inside,
                max,
                track,
                band_lines,
                block_lines,
            }
            .run(bands)?;
        } else {
            drop(bands);
        }
        let stretches = stretches.map(Stretches::into_rows).unwrap_or_default();
        let deepest = deepest.map(Deepest::into_cells).unwrap_or_default();
        Ok(Scanned { summary: summary::combine(&totals), stretches, deepest, totals })
    }
}
