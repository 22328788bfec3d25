//! A part of a raster.

use skerries::internal::{Block, parallel};

use crate::georef::Window;
use crate::profile::Profile;
use crate::raster::Raster;

impl Raster {
    /// The cells of a `window` on its grid.
    pub fn crop(self, window: &Window) -> Self {
        let (top, left, period) = (window.rows.start, window.cols.start, window.period);
        let profile = Profile { shape: window.grid.shape, ..Profile::of(&self.source) };
        let source = profile.windowed(self.source, move |source, rows, cols| {
            let mut part = Block::zeroed(source.number_type(), rows.len() * cols.len())?;
            let start = (left + cols.start) % period;
            let before_seam = cols.len().min(period - start);
            let sides = [(0, start..start + before_seam), (before_seam, 0..cols.len() - before_seam)];
            // A format that has no tiles reads whole rows, and so only a few at once.
            let step = parallel::band_rows(source.shape(), 1).next_multiple_of(source.block_rows());
            let mut row = top + rows.start;
            while row < top + rows.end {
                let band = row..(row + 1).next_multiple_of(step).min(top + rows.end);
                for (offset, side) in sides.iter().filter(|side| !side.1.is_empty()) {
                    let block = source.read_window(band.clone(), side.clone())?;
                    for line in 0..band.len() {
                        let first = (row + line - top - rows.start) * cols.len() + offset;
                        part.copy_from(first, &block, line * side.len()..(line + 1) * side.len());
                    }
                }
                row = band.end;
            }
            Ok(part)
        });
        // Its cells no longer stand where they did in a text file.
        Self { source: Box::new(source), georef: window.grid.georef.clone(), lines: None, ..self }
    }
}
