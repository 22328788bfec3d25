//! A raster on another grid, by the rules of GDAL's warper.

use std::str::FromStr;

use skerries::internal::{Block, NumberType};
use skerries::{Error, Result};

use super::warp::Warp;
use crate::georef::{GridSpec, Reprojection};
use crate::profile::Profile;
use crate::raster::Raster;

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
        let on_grid = |point| {
            let cell = there.apply(point).and_then(|(x, y)| to.cell_at(grid.shape, x, y))?;
            Some((cell.row as f64 + 0.5, cell.col as f64 + 0.5))
        };
        let shared = on_grid(from.xy(middle_row, middle_col))
            .or(covered.get(covered.len() / 2).map(|&&sample| sample))
            .or_else(|| from.lattice(own.shape, 33).find_map(on_grid));
        let Some((row, col)) = shared else {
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
