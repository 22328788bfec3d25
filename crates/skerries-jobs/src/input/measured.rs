//! A raster that is summed up over islands or zones.

use skerries::internal::memory;
use skerries::{Error, Intensity, Result};
use skerries_io::Resampling;
use skerries_io::internal::{GridSpec, Raster};

use super::overlay::{Kind, Overlay, Wanted};
use crate::MapInfo;
use crate::request::MeasureOptions;
use crate::space::Space;

impl MeasureOptions {
    pub(crate) fn wanted(&self) -> Result<Wanted<'_>> {
        let detail =
            self.measure_band.map(|_| "measure_band").or(self.measure_nodata.map(|_| "measure_nodata"));
        if let (None, Some(option)) = (&self.measure, detail) {
            let error = Error::input("there is nothing to measure").setting(option);
            return Err(error.cure(" needs ").setting("measure"));
        }
        let (path, band) = (self.measure.as_deref(), Some((self.measure_band, "measure_band")));
        Ok(Wanted {
            path,
            noun: "values",
            nodata: self.measure_nodata,
            band,
            follows_map: true,
            kind: Kind::Amounts,
            ..Wanted::default()
        })
    }
}

/// The mean, the least, the greatest and the sum.
pub(crate) type Statistics = [f64; 4];

pub(crate) struct Measured {
    values: Raster,
    /// If those are resampled, how much of the raster's own total lies in each cell.
    totals: Option<Raster>,
    /// What blames it for an error.
    info: MapInfo,
}

impl Measured {
    /// An `overlay`, on the cells of the `map`.
    pub fn new(mut overlay: Overlay, map: &mut MapInfo) -> Result<Self> {
        let totals = overlay.original.take().map(|(original, grid)| {
            original.resample(&GridSpec { shape: map.shape, ..grid }, Resampling::Sum, "resample")
        });
        let (values, info) = overlay.on_cells_of(map);
        Ok(Self { values, totals: totals.transpose()?, info })
    }

    /// In the order of the `islands`' ids.
    pub fn over<S: Space>(&self, islands: &S::Islands) -> Result<Vec<Statistics>> {
        let read = |raster: &Raster| {
            S::intensities(islands, &*raster.source).map_err(|error| self.info.blame(error))
        };
        let (values, totals) = (read(&self.values)?, self.totals.as_ref().map(read).transpose()?);
        let row = |(own, total): (&Intensity, &Intensity)| [own.mean(), own.min(), own.max(), total.sum()];
        memory::collect(values.iter().zip(totals.as_ref().unwrap_or(&values)).map(row))
    }
}
