//! Reads one field as a number.

use skerries::internal::Number;

/// Up to here every whole number is a float, so one that was read as a float has not been rounded.
const EXACT: f64 = (1u64 << 53) as f64;

/// How R, pandas, spreadsheets, JSON and Python spell a missing value.
const MISSING: [&str; 7] = ["", "NA", "N/A", "#N/A", "<NA>", "null", "None"];

/// The value of a cell: a number, a truth value, or NaN for one that is missing.
pub(super) fn cell(field: &[u8]) -> Option<Number> {
    let is = |word: &str| field.eq_ignore_ascii_case(word.as_bytes());
    parse(field).or_else(|| match () {
        _ if is("true") || is("false") => Some(Number::Whole(is("true").into())),
        _ => MISSING.into_iter().any(is).then_some(Number::Float(f64::NAN)),
    })
}

/// The number in `field`, which may have a decimal comma.
pub(super) fn parse(field: &[u8]) -> Option<Number> {
    let entire = |field: &[u8]| leading(field).and_then(|(value, rest)| rest.is_empty().then_some(value));
    entire(field).or_else(|| {
        let comma = field.iter().position(|&byte| byte == b',')?;
        let mut buffer = [0; 64];
        let pointed = buffer.get_mut(..field.len())?;
        pointed.copy_from_slice(field);
        pointed[comma] = b'.';
        field.get(comma + 1).filter(|next| next.is_ascii_digit()).and_then(|_| entire(pointed))
    })
}

/// A number that counts something: plain digits.
pub(super) fn count(field: &[u8]) -> Option<usize> {
    field.first().filter(|first| first.is_ascii_digit())?;
    str::from_utf8(field).ok()?.parse().ok()
}

/// The number that `text` starts with, and what follows it. The number is whole if its value is,
/// even when written as `1.0` or `1e0`.
#[inline(always)]
pub(super) fn leading(text: &[u8]) -> Option<(Number, &[u8])> {
    const TENS: [u32; 8] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];
    let is_negative = text.first() == Some(&b'-');
    let sign = 1 - 2 * i64::from(is_negative);
    let unsigned = &text[usize::from(is_negative)..];
    let (whole, len @ 1..8) = digits(unsigned) else { return leading_long(text) };
    match &unsigned[len..] {
        [b'e' | b'E', ..] => leading_long(text),
        [b'.', rest @ ..] => match digits(rest) {
            (fraction, len @ ..8) if !matches!(rest.get(len), Some(b'e' | b'E')) => {
                // Both sides of the division are exact, so it rounds as a full parser does.
                let scale = i64::from(TENS[len]);
                let value = match fraction {
                    0 => Number::Whole((sign * whole).into()),
                    _ => Number::Float((sign * (whole * scale + fraction)) as f64 / scale as f64),
                };
                Some((value, &rest[len..]))
            }
            _ => leading_long(text),
        },
        rest => Some((Number::Whole((sign * whole).into()), rest)),
    }
}

fn leading_long(text: &[u8]) -> Option<(Number, &[u8])> {
    let (float, len) = fast_float2::parse_partial::<f64, _>(text).ok()?;
    let (field, rest) = text.split_at(len);
    let whole = match float.abs() < EXACT {
        true => Some(float as i64).filter(|&whole| whole as f64 == float).map(i128::from),
        false => str::from_utf8(field).ok()?.parse().ok(),
    };
    let whole = whole.filter(|whole| (i64::MIN.into()..=u64::MAX.into()).contains(whole));
    Some((whole.map_or(Number::Float(float), Number::Whole), rest))
}

/// The value and the count of up to eight digits at the start of `text`. They are handled as one
/// word, since a loop would mispredict the end of nearly every field.
#[inline(always)]
fn digits(text: &[u8]) -> (i64, usize) {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let word = match text.first_chunk() {
        Some(&bytes) => u64::from_le_bytes(bytes),
        None => text.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    let values = word ^ (ONES * u64::from(b'0'));
    let above_nine = (values | values.wrapping_add(ONES * (0x80 - 10))) & (ONES * 0x80);
    let len = above_nine.trailing_zeros() / 8;
    let ones = values.unbounded_shl(64 - 8 * len);
    let pairs = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    ((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64, len as usize)
}
