//! Sets of values, written as `41,42,43`, `41..43`, `0.5..` or `>0`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::grid::{Element, Number};
use crate::{Error, Result, Value};

/// Single values, inclusive ranges and comparisons. Parse one from text such as `11,41..43,90..` or
/// `>0`, or collect it from values or ranges.
#[derive(Clone, Debug, PartialEq)]
pub struct ValueSet {
    parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    /// Both ends belong to it.
    Between(Number, Number),
    Above(Number),
    Below(Number),
}

const LEAST: Number = Number::Float(f64::NEG_INFINITY);
const GREATEST: Number = Number::Float(f64::INFINITY);

impl Part {
    /// Its least and greatest values of type `T`, if it has any.
    fn span<T: Element>(self) -> Option<(T, T)> {
        let beyond = |end: T, bound: Number, upwards: bool| {
            if T::from_number(bound) == Some(end) { end.next(upwards) } else { Some(end) }
        };
        let (low, high) = self.ends();
        let (first, last) = T::span(low, high)?;
        match self {
            Self::Between(..) => Some((first, last)),
            Self::Above(_) => Some((beyond(first, low, true)?, last)),
            Self::Below(_) => Some((first, beyond(last, high, false)?)),
        }
    }

    fn ends(self) -> (Number, Number) {
        match self {
            Self::Between(low, high) => (low, high),
            Self::Above(low) => (low, GREATEST),
            Self::Below(high) => (LEAST, high),
        }
    }
}

impl ValueSet {
    /// The ranges that hold a value of type `T`, in that type.
    pub(crate) fn spans<T: Element>(&self) -> Vec<(T, T)> {
        self.parts.iter().filter_map(|part| part.span()).collect()
    }

    /// The parts that have no [span](Self::spans), or whose span is not `found`, if there are any.
    pub(crate) fn absent<T: Element>(&self, mut found: impl Iterator<Item = bool>) -> Option<Self> {
        let is_absent = |part: &Part| part.span::<T>().is_none() || found.next() == Some(false);
        Some(Self { parts: self.parts.iter().copied().filter(is_absent).collect() })
            .filter(|set| !set.parts.is_empty())
    }

    /// The parts that `other` has too, if there are any.
    pub(crate) fn shared_with(mut self, other: &Self) -> Option<Self> {
        self.parts.retain(|part| other.parts.contains(part));
        (!self.parts.is_empty()).then_some(self)
    }
}

impl<T: Value> FromIterator<T> for ValueSet {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        values.into_iter().map(|value| value..=value).collect()
    }
}

impl<T: Value> FromIterator<RangeInclusive<T>> for ValueSet {
    fn from_iter<I: IntoIterator<Item = RangeInclusive<T>>>(ranges: I) -> Self {
        let part = |range: RangeInclusive<T>| Part::Between(range.start().number(), range.end().number());
        Self { parts: ranges.into_iter().map(part).collect() }
    }
}

impl FromStr for ValueSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts: Vec<_> = text.split(',').map(parse_part).collect::<Result<_>>()?;
        // `>0,<5` looks like a range, but a list is of alternatives.
        if let [one, other] = parts[..]
            && text.contains('>')
            && text.contains('<')
            && one.ends().0 < other.ends().1
            && other.ends().0 < one.ends().1
        {
            let cause = format!("every value is in {text:?}, since a comma means \"or\"");
            return Err(Error::input(cause).cure("write a range like 1..4"));
        }
        Ok(Self { parts })
    }
}

fn parse_part(text: &str) -> Result<Part> {
    let number = |text: &str| text.parse().ok().filter(|number: &Number| !number.to_f64().is_nan());
    let end = |text: &str, open: Number| if text.trim().is_empty() { Some(open) } else { number(text) };
    let sign = text.trim_start().find(|character| !"<>=".contains(character)).unwrap_or(0);
    let part = match (text.trim_start().split_at(sign), text.split_once("..")) {
        ((">", low), _) => number(low).map(Part::Above),
        (("<", high), _) => number(high).map(Part::Below),
        ((">=", low), _) => number(low).map(|low| Part::Between(low, GREATEST)),
        (("<=", high), _) => number(high).map(|high| Part::Between(LEAST, high)),
        // `1...5` could be 1 to 5, or 1 to 0.5.
        (_, Some((_, high))) if high.starts_with('.') => None,
        (_, Some((low, high))) => {
            end(low, LEAST).zip(end(high, GREATEST)).map(|(low, high)| Part::Between(low, high))
        }
        (_, None) => number(text).map(|value| Part::Between(value, value)),
    };
    match part {
        Some(Part::Between(low, high)) if low > high => {
            Err(Error::input(format!("{text:?} runs backwards")).cure(format!("write {high}..{low}")))
        }
        Some(part) => Ok(part),
        None => Err(Error::input(format!("{text:?} is not a value or a range"))
            .cure("write values like 41,42,43 or 41..43 or 0.5.. or >0")),
    }
}

impl fmt::Display for ValueSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end =
            |number: Number| if number.to_f64().is_finite() { number.to_string() } else { String::new() };
        let part = |&part: &Part| match part {
            Part::Between(low, high) if low == high => low.to_string(),
            Part::Between(low, high) => format!("{}..{}", end(low), end(high)),
            Part::Above(low) => format!(">{low}"),
            Part::Below(high) => format!("<{high}"),
        };
        f.write_str(&self.parts.iter().map(part).collect::<Vec<_>>().join(","))
    }
}
