//! Numbers with units: lengths, areas, cell sizes, bounds and amounts of memory.

use std::str::FromStr;

use skerries::{Error, Result};
use skerries_io::internal::{GridSpec, LengthUnit, PixelSize, Scale};

use crate::{MapInfo, Unit};

/// A length: `30`, `0.5um`, `1km`, `2cells`. As a limit on travel it may be a time: `30min`.
#[derive(Clone, Copy, Debug)]
pub struct Length(f64, Measure);

/// What a length counts.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Measure {
    /// The result's unit.
    Bare,
    Unit(LengthUnit),
    Cells,
    /// So many seconds.
    Time(f64),
}

/// What the values of travel, or of bridges, are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pricing {
    Length,
    Cost,
    Seconds,
}

impl FromStr for Measure {
    type Err = Error;

    fn from_str(symbol: &str) -> Result<Self> {
        match symbol {
            "cell" | "cells" | "voxel" | "voxels" => Ok(Self::Cells),
            "s" | "sec" | "seconds" => Ok(Self::Time(1.0)),
            "min" | "mins" | "minutes" => Ok(Self::Time(60.0)),
            "h" | "hr" | "hour" | "hours" => Ok(Self::Time(3600.0)),
            _ => Ok(unit(symbol, "", " cells, or for a time s min h")?.map_or(Self::Bare, Self::Unit)),
        }
    }
}

/// A length that may be negative: `30`, `-1km`.
#[derive(Clone, Copy, Debug)]
pub struct Offset(pub Length);

/// An area or a volume: `900`, `12cells`, `1ha`, `50um3`.
#[derive(Clone, Copy, Debug)]
pub enum Area {
    /// In the square or the cube of the result's unit.
    Bare(f64),
    /// In a unit, to a power.
    Power(f64, LengthUnit, usize),
    /// A count of cells.
    Cells(f64),
}

/// `SIDE`, `WIDTH,HEIGHT` or `WIDTH,HEIGHT,DEPTH`, and their unit if they have one.
#[derive(Clone, Copy, Debug)]
pub struct CellSize(pub PixelSize);

/// The outer edges of a map: `LEFT,BOTTOM,RIGHT,TOP`.
#[derive(Clone, Copy, Debug)]
pub struct Bounds(pub [f64; 4]);

/// An amount of memory: `500MB`, `4GiB`.
#[derive(Clone, Copy, Debug)]
pub struct Bytes(pub u64);

/// A number of 0 or more, and in lower case the unit that follows it.
fn split(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let mut ends = (1..=text.len().min(400)).rev();
    let (amount, end) = ends.find_map(|end| Some((text.get(..end)?.parse::<f64>().ok()?, end)))?;
    let unit = text[end..].trim().to_lowercase();
    (amount >= 0.0 && unit.chars().next().is_none_or(char::is_alphabetic)).then_some((amount, unit))
}

fn invalid(text: &str, what: &str, examples: &str) -> Error {
    Error::input(format!("{text:?} is not {what}")).cure(format!("write it like {examples}"))
}

/// The unit whose symbol is followed by `power`, or none if there is no `symbol`.
fn unit(symbol: &str, power: &str, others: &str) -> Result<Option<LengthUnit>> {
    match symbol.strip_suffix(power).and_then(LengthUnit::named) {
        None if !symbol.is_empty() => {
            let known = LengthUnit::ALL.map(|unit| format!("{}{power}", unit.name())).join(" ");
            Err(Error::input(format!("the unit {symbol:?} is not known"))
                .cure(format!("use one of {known}{others}")))
        }
        unit => Ok(unit),
    }
}

fn needs_bare_number(info: &MapInfo, option: &'static str) -> Error {
    let error = info.error(format!("the map is in {}s, not metres", info.unit().name()));
    error
        .cure("give ")
        .setting(option)
        .cure(" as a bare number, or ")
        .setting("cell_size")
        .cure(" with a unit")
}

impl Length {
    /// As a limit on values with this `pricing`.
    pub(crate) fn as_limit(self, pricing: Pricing, info: &MapInfo, option: &'static str) -> Result<f64> {
        let (cause, form) = match (pricing, self.1) {
            (Pricing::Length, _) | (_, Measure::Bare) => return self.resolve(info, option),
            (Pricing::Seconds, Measure::Time(seconds)) => return Ok(self.0 * seconds),
            (Pricing::Seconds, _) => ("with speeds or heights, a limit is a time", " as in 90s, 30min or 2h"),
            (Pricing::Cost, _) => ("with costs, a limit is a cost", " as a bare number"),
        };
        Err(Error::input(cause).cure("give ").setting(option).cure(form))
    }

    /// The `grid` in cells of this length.
    pub(crate) fn as_resolution(self, grid: &GridSpec) -> Result<GridSpec> {
        match self.1 {
            Measure::Bare => grid.at_resolution(self.0, None),
            Measure::Unit(unit) => grid.at_resolution(self.0, Some(unit)),
            Measure::Cells | Measure::Time(_) => {
                Err(Error::input("a cell's size cannot be counted in cells or in time")
                    .cure("give ")
                    .setting("resolution")
                    .cure(" as in 90m"))
            }
        }
    }

    /// The length in the map's unit. `option` gave it.
    pub(crate) fn resolve(self, info: &MapInfo, option: &'static str) -> Result<f64> {
        match (self.1, info.unit()) {
            (Measure::Bare, _) => Ok(self.0),
            (Measure::Unit(given), Unit::Length(own)) => Ok(given.convert(self.0, own)),
            (Measure::Time(_), _) => {
                let error = Error::input("a time is no length").cure("give ").setting(option);
                Err(error.cure(" as a length or, to limit the time of travel, add ").setting("speed_table"))
            }
            (Measure::Unit(_), _) => Err(needs_bare_number(info, option)),
            (Measure::Cells, _) => {
                let [depth, height, width] = info.sides();
                if info.scale.is_on_sphere() || height != width || info.planes.is_some() && depth != width {
                    let error = info.error("the sides of the cells differ, so a cell is no length");
                    return Err(error
                        .cure("give ")
                        .setting(option)
                        .cure(format!(" in {}", info.unit().name())));
                }
                Ok(self.0 * width)
            }
        }
    }
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (amount, symbol) =
            split(text).ok_or_else(|| invalid(text, "a length of 0 or more", "30, 500m or 1km"))?;
        Ok(Self(amount, symbol.parse()?))
    }
}

impl FromStr for Offset {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (sign, size) =
            text.trim().strip_prefix(['-', '\u{2212}']).map_or((1.0, text), |size| (-1.0, size));
        let (amount, symbol) = split(size).ok_or_else(|| invalid(text, "a length", "30, 500m or -1km"))?;
        Ok(Self(Length(sign * amount, symbol.parse()?)))
    }
}

impl Area {
    /// The count of cells, if the area was given as one.
    pub(crate) fn cells(self) -> Option<f64> {
        if let Self::Cells(cells) = self { Some(cells) } else { None }
    }

    /// The size in the square or the cube of the map's unit, unless it counts cells whose areas differ.
    pub(crate) fn resolve(self, info: &MapInfo) -> Result<Option<f64>> {
        let (scale, axes) = (&info.scale, info.axes().len());
        let convert = |size, given: LengthUnit, own| (0..axes).fold(size, |size, _| given.convert(size, own));
        match (self, scale.unit, scale.metres_for_areas) {
            (Self::Cells(_), ..) if scale.is_on_sphere() || !scale.has_areas() => Ok(None),
            (Self::Cells(cells), ..) => Ok(Some(cells * info.sides().iter().product::<f64>())),
            (Self::Power(_, given, power), ..) if power != axes => {
                let cause =
                    format!("the islands of a {} are not measured in {}{power}", info.noun(), given.name());
                Err(info
                    .error(cause)
                    .cure("give ")
                    .setting("min_area")
                    .cure(format!(" in {}{axes}, or in cells", given.name())))
            }
            _ if !scale.has_areas() => info.require_lengths().map(|()| None),
            (Self::Bare(size), ..) => Ok(Some(size)),
            (Self::Power(size, given, _), Unit::Length(own), _) => Ok(Some(convert(size, given, own))),
            (Self::Power(area, given, _), _, Some(metres)) => {
                Ok(Some(convert(area, given, LengthUnit::METRE) / (metres * metres)))
            }
            (Self::Power(..), ..) => Err(needs_bare_number(info, "min_area")),
        }
    }
}

impl FromStr for Area {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let examples = "900, 12cells, 500m2, 1ha, 2km2 or 50um3";
        let (amount, symbol) = split(text).ok_or_else(|| invalid(text, "an area of 0 or more", examples))?;
        let symbol = symbol.replace('\u{b2}', "2").replace('\u{b3}', "3");
        let (power, others) = if symbol.ends_with('3') {
            (3, " ul ml cells")
        } else {
            (2, " ha cells, or for a volume one like mm3 or ml")
        };
        Ok(match &*symbol {
            "cell" | "cells" | "voxel" | "voxels" => Self::Cells(amount),
            "ha" => Self::Power(amount * 1e4, LengthUnit::METRE, 2),
            "ml" => Self::Power(amount * 1e3, LengthUnit::MILLIMETRE, 3),
            "ul" | "\u{b5}l" | "\u{3bc}l" => Self::Power(amount, LengthUnit::MILLIMETRE, 3),
            _ => unit(&symbol, &power.to_string(), others)?
                .map_or(Self::Bare(amount), |unit| Self::Power(amount, unit, power)),
        })
    }
}

impl FromStr for CellSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let fault =
            || invalid(text, "a cell size", "30, 0.5um, 30,10 for width and height, or 1,1,5 with a depth");
        let side = |side: &str| match (split(side), side.trim().parse()) {
            (Some((amount, symbol)), _) => Ok((amount, unit(&symbol, "", "")?)),
            (None, Ok(negative)) => Ok((negative, None)),
            _ => Err(fault()),
        };
        let size = match text.split(',').map(side).collect::<Result<Vec<_>>>()?[..] {
            [side] => PixelSize::in_first_unit(side, side, Some(side)),
            [width, height] => PixelSize::in_first_unit(width, height, None),
            [width, height, depth] => PixelSize::in_first_unit(width, height, Some(depth)),
            _ => return Err(fault()),
        };
        Scale::of_cells(size).map(|_| Self(size))
    }
}

impl FromStr for Bounds {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers: Option<Vec<f64>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
        match numbers.unwrap_or_default()[..] {
            [left, bottom, right, top]
                if [right - left, top - bottom].iter().all(|side| side.is_finite() && *side > 0.0) =>
            {
                Ok(Self([left, bottom, right, top]))
            }
            _ => Err(invalid(
                text,
                "LEFT,BOTTOM,RIGHT,TOP, with left below right and bottom below top",
                "-180,-90,180,90, or 170,50,190,60 across the antimeridian",
            )),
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
        let bytes = split(text).and_then(|(amount, symbol)| {
            { units }.find(|unit| unit.0 == symbol).map(|(_, scale)| Self((amount * scale) as u64))
        });
        bytes.ok_or_else(|| invalid(text, "an amount of memory", "500MB or 4GB"))
    }
}
