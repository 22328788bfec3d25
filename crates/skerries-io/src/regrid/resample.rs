//! A raster on another grid, by the rules of GDAL's warper.

use std::ops::Range;
use std::str::FromStr;

use skerries::internal::{Block, NumberType, memory};
use skerries::{Error, Result, Shape};

use super::overlap::overlap;
use crate::georef::{GridSpec, Reprojection, Transform};
use crate::profile::{DynSource, Profile, floats};
use crate::raster::Raster;

/// A coordinate that is this near to a cell's edge, in cells, is on it.
const SLACK: f64 = 1e-7;

/// How a cell gets its value from those of another grid. Nodata is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resampling {
    /// That of the cell that holds its centre.
    Nearest,
    /// A mean, weighted by nearness. Where the other grid is finer, it takes in more cells.
    Bilinear,
    /// The least of the cells that it overlaps.
    Min,
    /// The greatest of them.
    Max,
    /// Their sum, each by the share that it covers. This keeps the totals of counts, such as of people.
    Sum,
}

impl FromStr for Resampling {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let all = [
            ("nearest", Self::Nearest),
            ("bilinear", Self::Bilinear),
            ("min", Self::Min),
            ("max", Self::Max),
        ];
        let known = all.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        let unknown = || Error::input(format!("there is no method {text:?}"));
        known.map(|known| known.1).ok_or_else(|| unknown().cure("choose nearest, bilinear, min or max"))
    }
}

impl Raster {
    /// The raster on the cells of a `grid`, which an `option` asked for. Those that it does not reach are nodata.
    pub fn resample(mut self, grid: &GridSpec, method: Resampling, option: &'static str) -> Result<Self> {
        self.require_flat(option)?;
        let own = self.grid();
        let [there, back] = Reprojection::both_ways(&own, grid).map_err(|error| error.within(&own.name))?;
        let (from, to) = (own.transform_for(option)?, grid.transform_for(option)?);
        let mut warp = Warp { from, to, back, turn: own.turn(), shape: own.shape, method, reach: [1.0; 2] };
        let centre = |at: f64, len: usize| at.floor().min(len as f64 - 1.0).max(0.0) + 0.5;
        let samples = to.lattice(grid.shape, 33).map(|(x, y)| to.row_col(x, y));
        let samples = Vec::from_iter(
            samples.map(|(row, col)| (centre(row, grid.shape.rows), centre(col, grid.shape.cols))),
        );
        let covered = Vec::from_iter(samples.iter().filter(|&&(row, col)| warp.centre(row, col).is_some()));
        let [middle_row, middle_col] = [own.shape.rows, own.shape.cols].map(|len| len as f64 / 2.0);
        let middle =
            there.apply(from.xy(middle_row, middle_col)).and_then(|(x, y)| to.cell_at(grid.shape, x, y));
        let middle = middle.map(|cell| (cell.row as f64 + 0.5, cell.col as f64 + 0.5));
        let Some((row, col)) = middle.or(covered.get(covered.len() / 2).map(|&&sample| sample)) else {
            let error = Error::input(format!("it does not overlap {}", grid.name));
            return Err(error.cure("check the place and the CRS of each").within(&own.name));
        };
        if covered.len() < samples.len() {
            let cause = format!("it covers only a part of {}, so the rest is nodata", grid.name);
            self.notes.push(Error::input(cause).within(&own.name));
        }
        warp.reach = warp.reach_at(row, col);

        let mut profile = Profile { shape: grid.shape, ..Profile::of(&self.source) };
        profile.block_rows =
            ((256.0 / warp.reach[0]) as usize).min((1 << 20) / grid.shape.cols.max(1)).max(1);
        if matches!(method, Resampling::Bilinear | Resampling::Sum) {
            let is_narrow = profile.number_type.size() <= 2 || profile.number_type == NumberType::F32;
            let is_narrow = is_narrow && method == Resampling::Bilinear;
            (profile.number_type, profile.nodata) =
                (if is_narrow { NumberType::F32 } else { NumberType::F64 }, None);
            self.palette.clear();
        }
        let source = profile.windowed(self.source, move |source, rows, cols| {
            let mut all = Block::zeroed(profile.number_type, rows.len() * cols.len())?;
            for top in rows.clone().step_by(profile.block_rows) {
                let band = warp.read(source, top..rows.end.min(top + profile.block_rows), &cols, profile)?;
                all.copy_from((top - rows.start) * cols.len(), &band, 0..band.values.len());
            }
            Ok(all)
        });
        let mut georef = grid.georef.clone();
        georef.crs = georef.crs.or(own.georef.crs);
        Ok(Self { source: Box::new(source), georef, lines: None, ..self })
    }
}

/// A row and a column of the source, which are whole at the corners of cells.
type Point = [f64; 2];

/// The rows and columns of the source that give a new cell its value.
type Support = [Range<usize>; 2];

/// A row and a column of the source, with its value.
type Sample = (usize, usize, f64);

struct Warp {
    from: Transform,
    to: Transform,
    back: Reprojection,
    turn: Option<f64>,
    /// That of the source.
    shape: Shape,
    method: Resampling,
    /// The rows and columns of the source that a new cell spans, and at least 1.
    reach: [f64; 2],
}

impl Warp {
    /// Where a point of the new grid lies in the source, in the turn of the globe that is nearest to column `near`.
    fn locate(&self, row: f64, col: f64, near: f64) -> Option<Point> {
        let (x, y) = self.back.apply(self.to.xy(row, col))?;
        let (row, col) = self.from.row_col(x, y);
        Some([row, col - self.turn.map_or(0.0, |turn| turn * ((col + SLACK - near) / turn + 0.5).floor())])
    }

    /// The same for a point that must be on the source.
    fn centre(&self, row: f64, col: f64) -> Option<Point> {
        let is_within = |at: f64, len: usize| (0.0..len as f64).contains(&(at + SLACK));
        let point = self.locate(row, col, self.shape.cols as f64 / 2.0);
        point.filter(|&[row, col]| is_within(row, self.shape.rows) && is_within(col, self.shape.cols))
    }

    /// The corners of the new cell with this centre, in their order round it.
    fn corners(&self, row: f64, col: f64) -> Option<[Point; 4]> {
        let centre = self.locate(row, col, self.shape.cols as f64 / 2.0)?;
        let corners = [(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)];
        Some(corners.map(|(down, across)| self.locate(row + down, col + across, centre[1]).unwrap_or(centre)))
    }

    /// The least and the greatest corner of the box round those.
    fn bounds(&self, row: f64, col: f64) -> Option<[Point; 2]> {
        let corners = self.corners(row, col)?;
        let extreme = |pick: fn(f64, f64) -> f64| {
            [0, 1].map(|axis| corners.iter().fold(corners[0][axis], |own, at| pick(own, at[axis])))
        };
        Some([extreme(f64::min), extreme(f64::max)])
    }

    fn reach_at(&self, row: f64, col: f64) -> [f64; 2] {
        let spans =
            self.bounds(row, col).map(|[least, most]| [0, 1].map(|axis| (most[axis] - least[axis]).max(1.0)));
        spans.filter(|spans| spans.iter().any(|&span| 0.95 * span > 1.0)).unwrap_or([1.0; 2])
    }

    fn support(&self, row: f64, col: f64) -> Option<Support> {
        let [least, most] = match self.method {
            Resampling::Nearest => [self.centre(row, col)?; 2],
            Resampling::Bilinear => {
                let centre = self.centre(row, col)?;
                [-1.0, 1.0].map(|side| [0, 1].map(|axis| centre[axis] + side * (self.reach[axis] - 0.5)))
            }
            Resampling::Min | Resampling::Max | Resampling::Sum => self.bounds(row, col)?,
        };
        let [rows, mut cols] = [(0, self.shape.rows), (1, self.shape.cols)].map(|(axis, len)| {
            let start = (least[axis] + SLACK).floor();
            start as usize..len.min((most[axis] - SLACK).ceil().max(start + 1.0) as usize)
        });
        let width = self.shape.cols as f64;
        let spans_seam = |turn: f64| least[1] + turn < width - SLACK || most[1] - turn > SLACK;
        if self.method == Resampling::Sum && self.turn.is_some_and(spans_seam) {
            cols = 0..self.shape.cols;
        }
        (!rows.is_empty() && !cols.is_empty()).then_some([rows, cols])
    }

    fn read(
        &self,
        source: &DynSource,
        rows: Range<usize>,
        cols: &Range<usize>,
        new: Profile,
    ) -> Result<Block<'static>> {
        let middle = |index: usize| {
            ((rows.start + index / cols.len()) as f64 + 0.5, (cols.start + index % cols.len()) as f64 + 0.5)
        };
        let middles = (0..rows.len() * cols.len()).map(middle);
        let supports = memory::collect(middles.clone().map(|(row, col)| self.support(row, col)))?;
        let [rows, cols] = [0, 1].map(|axis| {
            let each = supports.iter().flatten().map(|support| support[axis].clone());
            each.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end)).unwrap_or_default()
        });
        let (mut band, mut hidden) =
            (Block::zeroed(new.number_type, supports.len())?, vec![1; supports.len()]);
        if !rows.is_empty() {
            let block = source.read_window(rows.clone(), cols.clone())?;
            let known = if self.method == Resampling::Nearest {
                Vec::new()
            } else {
                floats(&block, source.nodata())?
            };
            let index = |row: usize, col: usize| (row - rows.start) * cols.len() + col - cols.start;
            let (bytes, size) =
                (band.values.bytes_mut().chunks_mut(new.number_type.size()), new.number_type.size());
            let each = middles.zip(&supports).zip(bytes.zip(&mut hidden));
            for ((middle, support), (bytes, hidden)) in each {
                let Some([rows, cols]) = support else { continue };
                let cells = rows.clone().flat_map(|row| cols.clone().map(move |col| (row, col)));
                let with_values = cells
                    .map(|(row, col)| (row, col, known[index(row, col)]))
                    .filter(|cell| !cell.2.is_nan());
                let chosen = match self.method {
                    Resampling::Nearest => Some((rows.start, cols.start, 0.0)),
                    Resampling::Min => with_values.min_by(|one, other| one.2.total_cmp(&other.2)),
                    Resampling::Max => with_values.max_by(|one, other| one.2.total_cmp(&other.2)),
                    Resampling::Bilinear => {
                        let Some(centre) = self.centre(middle.0, middle.1) else { continue };
                        let mean = self.mean(centre, with_values);
                        match size {
                            4 => bytes.copy_from_slice(&(mean as f32).to_ne_bytes()),
                            _ => bytes.copy_from_slice(&mean.to_ne_bytes()),
                        }
                        let [row, col] = centre.map(|at| (at + SLACK) as usize);
                        *hidden = u8::from(known[index(row, col)].is_nan());
                        continue;
                    }
                    Resampling::Sum => {
                        let sum = self.corners(middle.0, middle.1).and_then(|own| self.sum(own, with_values));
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

    /// The sum of some `cells`, each by its share within the `corners`, if any has one.
    fn sum(&self, corners: [Point; 4], cells: impl Iterator<Item = Sample>) -> Option<f64> {
        let snap = |at: f64| if (at - at.round()).abs() < SLACK { at.round() } else { at };
        let corners = corners.map(|corner| corner.map(snap));
        let share = |row: f64, col: f64| match self.turn {
            // It repeats a meridian.
            Some(turn) if col + SLACK >= turn => 0.0,
            Some(turn) => [col - turn, col, col + turn].map(|col| overlap(corners, row, col)).iter().sum(),
            None => overlap(corners, row, col),
        };
        let shares = cells.map(|(row, col, value)| (share(row as f64, col as f64), value));
        let parts = shares.filter(|&(share, _)| share > SLACK * SLACK).map(|(share, value)| share * value);
        parts.reduce(|sum, part| sum + part)
    }
}
