//! Reads one field as a number.

use skerries::internal::Number;

/// Up to here every whole number is a float, so one that was read as a float has not been rounded.
const EXACT: f64 = (1u64 << 53) as f64;

/// The number in `field`. It is whole if its value is, even when written as `1.0` or `1e0`.
#[inline]
pub(super) fn parse(field: &[u8]) -> Option<Number> {
    let whole = match field {
        [b'-', rest @ ..] => digits(rest).map(|size| -i128::from(size)),
        [b'+', rest @ ..] | rest => digits(rest).map(i128::from),
    };
    whole.map(Number::Whole).or_else(|| {
        let float: f64 = fast_float2::parse(field).ok()?;
        let is_whole = float.abs() < EXACT && float as i64 as f64 == float;
        Some(if is_whole { Number::Whole((float as i64).into()) } else { Number::Float(float) })
    })
}

/// A side in a size line: plain digits, and not zero.
pub(super) fn side(field: &[u8]) -> Option<usize> {
    digits(field)?.try_into().ok().filter(|&side| side > 0)
}

#[inline]
fn digits(field: &[u8]) -> Option<u64> {
    let digit = |byte: u8| byte.is_ascii_digit().then(|| u64::from(byte - b'0'));
    let (&first, rest) = field.split_first()?;
    rest.iter().try_fold(digit(first)?, |sum, &byte| sum.checked_mul(10)?.checked_add(digit(byte)?))
}
