//! Cuts text into lines, and lines into fields.

/// A line that is not blank, without the space around it.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// From 1, as an editor counts.
    pub number: usize,
    pub text: &'a [u8],
}

/// The lines that are not blank. They may end in LF, CRLF or CR.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    rest: &'a [u8],
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text), number: 0 }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        while !self.rest.is_empty() {
            let end = memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len());
            let (text, rest) = self.rest.split_at(end);
            self.rest = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default();
            self.number += 1;
            if let text @ [_, ..] = text.trim_ascii() {
                return Some(Line { number: self.number, text });
            }
        }
        None
    }
}

/// What stands between the values of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Separator {
    /// Any run of spaces and tabs.
    Space,
    /// One of these. Two in a row have an empty field between them.
    Mark(u8),
}

impl Separator {
    /// The separator that `line` seems to use.
    pub fn of(line: &[u8]) -> Self {
        if line.contains(&b',') { Self::Mark(b',') } else { Self::Space }
    }

    /// The fields of a line, without the space around them. A separator at its end starts no field.
    #[inline]
    pub fn fields(self, mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
        let (one, other) = match self {
            Self::Space => (b' ', b'\t'),
            Self::Mark(mark) => (mark, mark),
        };
        std::iter::from_fn(move || {
            rest = rest.trim_ascii_start();
            if rest.is_empty() {
                return None;
            }
            let (field, after) = rest.split_at(find(rest, one, other));
            rest = after.get(1..).unwrap_or_default();
            Some(field.trim_ascii_end())
        })
    }

    /// The values of a line in which digits and separators alternate. Most grids are made of such
    /// lines, and these loops compile to vector instructions.
    #[inline]
    pub fn single_digits(self, line: &[u8]) -> Option<impl ExactSizeIterator<Item = u8>> {
        let between = match self {
            Self::Space => *line.get(1).filter(|byte| matches!(byte, b' ' | b'\t'))?,
            Self::Mark(mark) => mark,
        };
        let (pairs, [b'0'..=b'9']) = line.as_chunks::<2>() else { return None };
        let fits =
            |pair: &[u8; 2]| u16::from_le_bytes(*pair).wrapping_sub(u16::from_le_bytes([b'0', between])) < 10;
        let all_fit = pairs.chunks(64).all(|pairs| pairs.iter().fold(true, |all, pair| all & fits(pair)));
        all_fit.then(|| (0..pairs.len() + 1).map(|index| line[2 * index] - b'0'))
    }
}

/// Where the first `one` or `other` is, or else the end. Fields are too short for `memchr` to pay
/// off, so this tests eight bytes at a time in a word.
#[inline]
fn find(text: &[u8], one: u8, other: u8) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let (words, tail) = text.as_chunks::<8>();
    for (index, &word) in words.iter().enumerate() {
        let matches = |byte: u8| {
            let differences = u64::from_le_bytes(word) ^ (ONES * u64::from(byte));
            differences.wrapping_sub(ONES) & !differences & (ONES << 7)
        };
        if let found @ 1.. = matches(one) | matches(other) {
            return index * 8 + found.trailing_zeros() as usize / 8;
        }
    }
    words.len() * 8 + tail.iter().position(|&byte| byte == one || byte == other).unwrap_or(tail.len())
}
