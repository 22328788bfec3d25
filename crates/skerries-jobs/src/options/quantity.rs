//! Numbers with units: lengths, areas, cell sizes and amounts of memory.

use std::str::FromStr;

use skerries::{Error, Geometry, Metric, Result};

use crate::{Chart, Unit};

/// A length in the result's unit, or in metres: `30`, `500m`, `1km`.
#[derive(Clone, Copy, Debug)]
pub struct Length(Quantity);

/// An area in the result's unit, in cells, or in square metres: `900`, `12cells`, `1ha`.
#[derive(Clone, Copy, Debug)]
pub struct Area(Quantity);

/// `SIDE` or `WIDTH,HEIGHT`.
#[derive(Clone, Copy, Debug)]
pub struct CellSize(pub Geometry);

/// An amount of memory: `500MB`, `4GiB`.
#[derive(Clone, Copy, Debug)]
pub struct Bytes(pub u64);

/// An amount, with its unit unless it is bare.
#[derive(Clone, Copy, Debug)]
struct Quantity(f64, Option<Unit>);

impl Quantity {
    fn parse(text: &str, units: &[(&str, f64, Unit)]) -> Option<Self> {
        if let Some(bare) = amount(text, "") {
            return Some(Self(bare, None));
        }
        units.iter().find_map(|&(name, scale, unit)| Some(Self(amount(text, name)? * scale, Some(unit))))
    }

    fn require_metres(self, chart: &Chart, flag: &str) -> Result<f64> {
        if self.1 == Some(Unit::Metre) && chart.unit != Unit::Metre {
            let unit = chart.unit.name();
            return Err(
                chart.error(format!("the map is in {unit}s, not metres; give {flag} as a bare number"))
            );
        }
        Ok(self.0)
    }
}

/// The number before `suffix`, if it is 0 or more.
fn amount(text: &str, suffix: &str) -> Option<f64> {
    text.trim().to_lowercase().strip_suffix(suffix)?.trim().parse().ok().filter(|&amount| amount >= 0.0)
}

fn invalid(text: &str, what: &str, examples: &str) -> Error {
    Error::input(format!("{text:?} is not {what}; write it like {examples}"))
}

impl Length {
    pub(crate) fn is_bare(self) -> bool {
        self.0.1.is_none()
    }

    /// The length in the chart's unit. `flag` is the option that gave it.
    pub(crate) fn resolve(self, chart: &Chart, flag: &str) -> Result<f64> {
        self.0.require_metres(chart, flag)
    }
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let length = Quantity::parse(text, &[("m", 1.0, Unit::Metre), ("km", 1e3, Unit::Metre)]);
        length.map(Self).ok_or_else(|| invalid(text, "a length of 0 or more", "30, 500m or 1km"))
    }
}

impl Area {
    /// The count of cells, if the area was given as one.
    pub(crate) fn cells(self) -> Option<f64> {
        (self.0.1 == Some(Unit::Cell)).then_some(self.0.0)
    }

    /// The area in the square of the chart's unit, unless it counts cells whose areas differ.
    pub(crate) fn resolve(self, chart: &Chart) -> Result<Option<f64>> {
        let geometry = chart.geometry()?;
        let (width, height) = geometry.cell_size();
        match self.cells() {
            Some(_) if geometry.default_metric() == Metric::GreatCircle => Ok(None),
            Some(cells) => Ok(Some(cells * (width * height))),
            None => self.0.require_metres(chart, "--min-area").map(Some),
        }
    }
}

impl FromStr for Area {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let units = [
            ("cells", 1.0, Unit::Cell),
            ("cell", 1.0, Unit::Cell),
            ("m2", 1.0, Unit::Metre),
            ("ha", 1e4, Unit::Metre),
            ("km2", 1e6, Unit::Metre),
        ];
        let area = Quantity::parse(text, &units).map(Self);
        area.ok_or_else(|| invalid(text, "an area of 0 or more", "900, 12cells, 500m2, 1ha or 2km2"))
    }
}

impl FromStr for CellSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (width, height) = text.split_once(',').unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Geometry::plane(width, height).map(Self),
            _ => Err(invalid(text, "a cell size", "30, or 30,10 for width and height, with no unit")),
        }
    }
}

impl FromStr for Bytes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let units = ["", "k", "m", "g", "t"].into_iter().zip(0..).flat_map(|(prefix, power)| {
            [("", 1e3), ("b", 1e3), ("ib", 1024f64)]
                .map(|(end, base)| (prefix.to_owned() + end, base.powi(power)))
        });
        let bytes = { units }.find_map(|(name, scale)| Some(Self((amount(text, &name)? * scale) as u64)));
        bytes.ok_or_else(|| invalid(text, "an amount of memory", "500MB or 4GB"))
    }
}
