//! Sets of values, written as `41,42,43`, `41..43` or `0.5..`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::grid::{Element, Number};
use crate::{Error, Result, Value};

/// Single values and inclusive ranges. Parse one from text such as `11,41..43,90..`, or collect
/// it from values or ranges.
#[derive(Clone, Debug, PartialEq)]
pub struct ValueSet {
    ranges: Vec<(Number, Number)>,
}

impl ValueSet {
    /// The ranges that hold a value of type `T`, in that type.
    #[doc(hidden)]
    pub fn spans<T: Element>(&self) -> Vec<(T, T)> {
        self.ranges.iter().filter_map(|&(low, high)| T::span(low, high)).collect()
    }

    /// The ranges that have no [span](Self::spans), or whose span is not `found`, if there are any.
    pub(crate) fn absent<T: Element>(&self, mut found: impl Iterator<Item = bool>) -> Option<Self> {
        let is_absent = |&(low, high): &_| T::span(low, high).is_none() || found.next() == Some(false);
        Some(Self { ranges: self.ranges.iter().copied().filter(is_absent).collect() })
            .filter(|set| !set.ranges.is_empty())
    }
}

impl<T: Value> FromIterator<T> for ValueSet {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        values.into_iter().map(|value| value..=value).collect()
    }
}

impl<T: Value> FromIterator<RangeInclusive<T>> for ValueSet {
    fn from_iter<I: IntoIterator<Item = RangeInclusive<T>>>(ranges: I) -> Self {
        Self {
            ranges: ranges.into_iter().map(|range| (range.start().number(), range.end().number())).collect(),
        }
    }
}

impl FromStr for ValueSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self { ranges: text.split(',').map(parse_range).collect::<Result<_>>()? })
    }
}

fn parse_range(text: &str) -> Result<(Number, Number)> {
    let bound = |part: &str, open: Option<f64>| match open {
        Some(infinity) if part.trim().is_empty() => Some(Number::Float(infinity)),
        _ => part.parse().ok().filter(|number: &Number| !number.to_f64().is_nan()),
    };
    let bounds = match text.split_once("..") {
        // `1...5` could be 1 to 5, or 1 to 0.5.
        Some((_, high)) if high.starts_with('.') => None,
        Some((low, high)) => bound(low, Some(f64::NEG_INFINITY)).zip(bound(high, Some(f64::INFINITY))),
        None => bound(text, None).map(|value| (value, value)),
    };
    match bounds {
        Some((low, high)) if low <= high => Ok((low, high)),
        Some((low, high)) => Err(Error::input(format!("{text:?} runs backwards; write {high}..{low}"))),
        None => Err(Error::input(format!(
            "{text:?} is not a value or a range; write values like 41,42,43 or 41..43 or 0.5.."
        ))),
    }
}

impl fmt::Display for ValueSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound =
            |number: Number| if number.to_f64().is_finite() { number.to_string() } else { String::new() };
        let range = |&(low, high): &(Number, Number)| {
            if low == high { low.to_string() } else { format!("{}..{}", bound(low), bound(high)) }
        };
        f.write_str(&self.ranges.iter().map(range).collect::<Vec<_>>().join(","))
    }
}
