//! Where each cell of a new grid lies in the source, and the value that it takes from there.

use std::ops::Range;

use skerries::internal::{Block, memory};
use skerries::{Result, Shape};

use super::Resampling;
use super::overlap::overlap;
use crate::georef::{Reprojection, Transform};
use crate::profile::{DynSource, Profile, floats};

/// A coordinate that is this near to a cell's edge, in cells, is on it.
const SLACK: f64 = 1e-7;
/// A square is bent if its centre is off the middle of its corners by this share of its size.
const BENT: f64 = 0.005;
/// Less than this, in cells of the source, may be a projection's rounding, which no quartering would mend.
const NOISE: f64 = 1e-4;
/// By this share it is torn: it lies on a cut or a pole.
const TORN: f64 = 0.2;
/// The least side of a piece of a cell. One that is still torn is left out.
const LEAST_PIECE: f64 = 1.0 / 256.0;

/// A row and a column of the source, which are whole at the corners of cells.
type Point = [f64; 2];

/// Some rows and columns of the source.
type Window = [Range<usize>; 2];

/// A row and a column of the source, with its value.
type Sample = (usize, usize, f64);

/// Where a new cell, or a part of one, lies.
struct Piece {
    /// In their order round it. For the methods that take a point, each is that.
    corners: [Point; 4],
    /// The cells that give its value.
    window: Window,
}

pub(super) struct Warp {
    pub from: Transform,
    pub to: Transform,
    pub back: Reprojection,
    /// The columns of the source that would go round the globe.
    pub turn: Option<f64>,
    /// That of the source.
    pub shape: Shape,
    pub method: Resampling,
    /// The rows and columns of the source that a new cell spans, and at least 1.
    pub reach: [f64; 2],
}

/// The least and the greatest corner of the box round some `points`.
fn bounds(points: &[Point]) -> [Point; 2] {
    let extreme = |pick: fn(f64, f64) -> f64| {
        [0, 1].map(|axis| points.iter().fold(points[0][axis], |own, at| pick(own, at[axis])))
    };
    [extreme(f64::min), extreme(f64::max)]
}

impl Warp {
    /// Where a point of the new grid lies in the source, in the turn of the globe that is nearest to column `near`.
    fn locate(&self, row: f64, col: f64, near: f64) -> Option<Point> {
        let (x, y) = self.back.apply(self.to.xy(row, col))?;
        let (row, col) = self.from.row_col(x, y);
        Some([row, col - self.turn.map_or(0.0, |turn| turn * ((col + SLACK - near) / turn + 0.5).floor())])
    }

    /// The same for a point that must be on the source.
    pub fn centre(&self, row: f64, col: f64) -> Option<Point> {
        let is_within = |at: f64, len: usize| (0.0..len as f64).contains(&(at + SLACK));
        let point = self.locate(row, col, self.shape.cols as f64 / 2.0);
        point.filter(|&[row, col]| is_within(row, self.shape.rows) && is_within(col, self.shape.cols))
    }

    /// Those that have a place, of the centre and then the corners of a square of the new grid.
    fn square(&self, row: f64, col: f64, side: f64) -> [Option<Point>; 5] {
        let centre = self.locate(row, col, self.shape.cols as f64 / 2.0);
        let corner = |down: f64, across: f64| {
            self.locate(row + down * side, col + across * side, centre.map_or(0.0, |centre| centre[1]))
        };
        [centre, corner(-0.5, -0.5), corner(-0.5, 0.5), corner(0.5, 0.5), corner(0.5, -0.5)]
    }

    pub fn reach_at(&self, row: f64, col: f64) -> [f64; 2] {
        let points = Vec::from_iter(self.square(row, col, 1.0).into_iter().flatten());
        let [least, most] = if points.is_empty() { [[0.0; 2]; 2] } else { bounds(&points) };
        let spans = [0, 1].map(|axis| (most[axis] - least[axis]).max(1.0));
        if spans.iter().any(|&span| 0.95 * span > 1.0) { spans } else { [1.0; 2] }
    }

    /// The cells under a box, if there are any.
    fn window(&self, [least, most]: [Point; 2]) -> Option<Window> {
        let window = [(0, self.shape.rows), (1, self.shape.cols)].map(|(axis, len)| {
            let start = (least[axis] + SLACK).floor();
            start as usize..len.min((most[axis] - SLACK).ceil().max(start + 1.0) as usize)
        });
        window.iter().all(|cells| !cells.is_empty()).then_some(window)
    }

    /// Replaces the `pieces` by those of the new cell with this centre.
    fn find(&self, (row, col): (f64, f64), pieces: &mut Vec<Piece>) {
        pieces.clear();
        let reach = match self.method {
            Resampling::Nearest => [0.0; 2],
            Resampling::Bilinear => self.reach.map(|reach| reach - 0.5),
            Resampling::Min | Resampling::Max | Resampling::Sum => return self.cover(row, col, 1.0, pieces),
        };
        pieces.extend(self.centre(row, col).and_then(|centre| {
            let tent = [-1.0, 1.0].map(|side| [0, 1].map(|axis| centre[axis] + side * reach[axis]));
            Some(Piece { corners: [centre; 4], window: self.window(tent)? })
        }));
    }

    /// Adds a square, quartered until each piece has straight sides. Joining its corners across a cut in the
    /// source's projection would sweep over the whole source.
    fn cover(&self, row: f64, col: f64, side: f64, pieces: &mut Vec<Piece>) {
        // A piece keeps off its own edge, which may be the cut.
        let points = self.square(row, col, if side < 1.0 { side - SLACK } else { side });
        if let [Some(centre), Some(a), Some(b), Some(c), Some(d)] = points {
            let (corners, [least, most]) = ([a, b, c, d], bounds(&[centre, a, b, c, d]));
            let share = if side > LEAST_PIECE { BENT } else { TORN };
            let is_straight = |axis: usize| {
                let middle = corners.iter().map(|corner| corner[axis]).sum::<f64>() / 4.0;
                (middle - centre[axis]).abs() <= share * (most[axis] - least[axis]) + NOISE
            };
            if is_straight(0) && is_straight(1) {
                let snap = |at: f64| if (at - at.round()).abs() < SLACK { at.round() } else { at };
                for shift in self.turn.into_iter().flat_map(|turn| [-turn, turn]).chain([0.0]) {
                    let corners = corners.map(|[row, col]| [snap(row), snap(col + shift)]);
                    pieces.extend(self.window(bounds(&corners)).map(|window| Piece { corners, window }));
                }
                return;
            }
        }
        if side > LEAST_PIECE && points.iter().any(Option::is_some) {
            for (down, across) in [(-0.25, -0.25), (-0.25, 0.25), (0.25, -0.25), (0.25, 0.25)] {
                self.cover(row + down * side, col + across * side, side / 2.0, pieces);
            }
        }
    }

    /// Some `rows` and `cols` of the `new` raster.
    pub fn read(
        &self,
        source: &DynSource,
        rows: Range<usize>,
        cols: &Range<usize>,
        new: Profile,
    ) -> Result<Block<'static>> {
        let (cells, is_nearest) = (rows.len() * cols.len(), self.method == Resampling::Nearest);
        let (mut pieces, mut windows, mut ends) =
            (Vec::new(), memory::room_for(cells)?, memory::room_for(cells)?);
        // They are most of a piece, and the usual method has no use for them.
        let mut corners = memory::room_for(if is_nearest { 0 } else { cells })?;
        for row in rows {
            for col in cols.clone() {
                self.find((row as f64 + 0.5, col as f64 + 0.5), &mut pieces);
                for piece in &pieces {
                    memory::push(&mut windows, piece.window.clone())?;
                    if !is_nearest {
                        memory::push(&mut corners, piece.corners)?;
                    }
                }
                ends.push(windows.len());
            }
        }
        let [rows, cols] = [0, 1].map(|axis| {
            let each = windows.iter().map(|window| window[axis].clone());
            each.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end)).unwrap_or_default()
        });
        let (mut band, mut hidden) = (Block::zeroed(new.number_type, ends.len())?, vec![1; ends.len()]);
        if windows.is_empty() {
            return Ok(Block { hidden: Some(hidden.into()), ..band });
        }
        let block = source.read_window(rows.clone(), cols.clone())?;
        let known = if is_nearest { Vec::new() } else { floats(&block, source.nodata())? };
        let index = |row: usize, col: usize| (row - rows.start) * cols.len() + col - cols.start;
        let samples = |piece: usize| {
            let [rows, cols] = &windows[piece];
            let (cols, known) = (cols.clone(), &known);
            let cells = rows.clone().flat_map(move |row| cols.clone().map(move |col| (row, col)));
            cells.map(move |(row, col)| (row, col, known[index(row, col)])).filter(|cell| !cell.2.is_nan())
        };
        let (size, mut start) = (new.number_type.size(), 0);
        for ((&end, bytes), hidden) in
            ends.iter().zip(band.values.bytes_mut().chunks_mut(size)).zip(&mut hidden)
        {
            let own = std::mem::replace(&mut start, end)..end;
            let Some(first) = own.clone().next() else { continue };
            let by_value = |one: &Sample, other: &Sample| one.2.total_cmp(&other.2);
            let chosen = match self.method {
                Resampling::Nearest => Some((windows[first][0].start, windows[first][1].start, 0.0)),
                Resampling::Min => own.flat_map(samples).min_by(by_value),
                Resampling::Max => own.flat_map(samples).max_by(by_value),
                Resampling::Bilinear => {
                    let mean = self.mean(corners[first][0], samples(first));
                    match size {
                        4 => bytes.copy_from_slice(&(mean as f32).to_ne_bytes()),
                        _ => bytes.copy_from_slice(&mean.to_ne_bytes()),
                    }
                    let [row, col] = corners[first][0].map(|at| (at + SLACK) as usize);
                    *hidden = u8::from(known[index(row, col)].is_nan());
                    continue;
                }
                Resampling::Sum => {
                    let parts = own.flat_map(|piece| self.parts(corners[piece], samples(piece)));
                    let sum = parts.reduce(|sum, part| sum + part);
                    bytes.copy_from_slice(&sum.unwrap_or_default().to_ne_bytes());
                    *hidden = u8::from(sum.is_none());
                    continue;
                }
            };
            if let Some(at) = chosen.map(|(row, col, _)| index(row, col)) {
                bytes.copy_from_slice(&block.values.bytes()[at * size..][..size]);
                *hidden = block.hidden.as_ref().map_or(0, |hidden| hidden[at]);
            }
        }
        Ok(Block { hidden: Some(hidden.into()), ..band })
    }

    /// The mean of some `cells`, each weighted by a tent round the `centre`.
    fn mean(&self, centre: Point, cells: impl Iterator<Item = Sample>) -> f64 {
        let tent = |at: usize, axis: usize| 1.0 - (at as f64 + 0.5 - centre[axis]).abs() / self.reach[axis];
        let weighted = cells.map(|(row, col, value)| (tent(row, 0).max(0.0) * tent(col, 1), value));
        let sums =
            |(total, sum): (f64, f64), (weight, value): (f64, f64)| (total + weight, sum + weight * value);
        let (total, sum) = weighted.filter(|&(weight, _)| weight > SLACK).fold((0.0, 0.0), sums);
        sum / total
    }

    /// What some `cells` have within the `corners`. A meridian that the source repeats counts once.
    fn parts(&self, corners: [Point; 4], cells: impl Iterator<Item = Sample>) -> impl Iterator<Item = f64> {
        let width = self.turn.unwrap_or(f64::INFINITY) - SLACK;
        cells.filter(move |cell| (cell.1 as f64) < width).filter_map(move |(row, col, value)| {
            let share = overlap(corners, row as f64, col as f64);
            (share > SLACK * SLACK).then_some(share * value)
        })
    }
}
