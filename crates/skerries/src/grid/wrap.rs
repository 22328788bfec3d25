//! Periodic borders.

use std::fmt;
use std::ops::BitOr;
use std::str::FromStr;

use crate::{Error, Result};

/// The axes along which a grid has no ends: with [`COLS`](Self::COLS), the last column is next to the first.
///
/// ```
/// use skerries::{Connectivity, Distance, Geometry, Grid, Islands, Map, Wrap};
///
/// let ring = Map::new(&Grid::from([[1, 0, 0, 0]]))?.with_geometry(Geometry::default().with_wrap(Wrap::COLS))?;
/// assert_eq!(Distance::new(&ring).values()?.values(), [0.0, 1.0, 2.0, 1.0]);
/// assert_eq!("cols,rows".parse::<Wrap>()?, Wrap::ROWS | Wrap::COLS);
/// # Ok::<(), skerries::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias("periodic", "torus"))]
pub struct Wrap([bool; 3]);

impl Wrap {
    /// No axis.
    pub const NONE: Self = Self([false; 3]);
    /// A volume's last plane is next to its first.
    pub const PLANES: Self = Self([true, false, false]);
    /// The last row is next to the first.
    pub const ROWS: Self = Self([false, true, false]);
    /// The last column is next to the first.
    pub const COLS: Self = Self([false, false, true]);
    /// Every axis that the grid has.
    pub const ALL: Self = Self([true; 3]);

    const NAMES: [(Self, &str); 3] = [(Self::PLANES, "planes"), (Self::ROWS, "rows"), (Self::COLS, "cols")];

    /// Whether the planes, the rows and the columns wrap.
    #[inline]
    pub fn axes(self) -> [bool; 3] {
        self.0
    }

    /// Whether it has every axis of `other`.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self | other == self
    }

    /// For planes, rows and columns, after how many of a grid's `lens` it meets itself, if it does.
    pub(crate) fn periods(self, lens: [usize; 3]) -> [Option<usize>; 3] {
        [0, 1, 2].map(|axis| self.0[axis].then_some(lens[axis]))
    }
}

/// The position that is `offset` from `at` along an axis of `len`, if there is one.
#[inline]
pub(crate) fn step(at: usize, offset: isize, len: usize, wraps: bool) -> Option<usize> {
    let to = at.wrapping_add_signed(offset);
    if to < len { Some(to) } else { wraps.then(|| (to as isize).rem_euclid(len as isize) as usize) }
}

/// An `offset` along an axis, the short way round if that has a `period`.
pub(crate) fn short_way(offset: i32, period: Option<usize>) -> i32 {
    let period = period.filter(|&period| 2 * offset.unsigned_abs() as usize > period).unwrap_or(0);
    offset - offset.signum() * period as i32
}

impl BitOr for Wrap {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self([0, 1, 2].map(|axis| self.0[axis] | other.0[axis]))
    }
}

impl fmt::Display for Wrap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = Self::NAMES.into_iter().filter(|&(axis, _)| self.contains(axis)).map(|(_, name)| name);
        match *self {
            Self::NONE => f.write_str("none"),
            Self::ALL => f.write_str("all"),
            _ => f.write_str(&Vec::from_iter(names).join(",")),
        }
    }
}

impl FromStr for Wrap {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.split(',').try_fold(Self::NONE, |wrap, word| {
            let mut names = Self::NAMES.into_iter().chain([(Self::ALL, "all"), (Self::NONE, "none")]);
            let known = names.find(|(_, name)| name.eq_ignore_ascii_case(word.trim()));
            known.map(|(axes, _)| wrap | axes).ok_or_else(|| {
                Error::input(format!("there is no axis {word:?}"))
                    .cure("give rows, cols, planes, a list of them, or all")
            })
        })
    }
}
