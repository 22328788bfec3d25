//! The ten number types that a map may hold, and values whose type is known only at run time.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// A type that a map's cells may have: `u8` to `u64`, `i8` to `i64`, `f32` or `f64`.
pub trait Value: Element {}

/// What the kernels need of a [`Value`].
pub trait Element: bytemuck::Pod + Default + PartialOrd + Send + Sync + fmt::Debug + fmt::Display {
    /// The type's name at run time.
    const TYPE: NumberType;
    /// NaN, if the type has it.
    const NAN: Option<Self>;
    /// Forgets the type of `values`.
    fn wrap(values: Cow<'_, [Self]>) -> Numbers<'_>;
    /// Recalls the type of `values`, if it is this one.
    fn unwrap<'a>(values: &'a Numbers<'_>) -> Option<&'a [Self]>;
    /// The value, exactly.
    fn number(self) -> Number;
    /// The least and greatest values from `low` to `high`. A float type rounds the bounds as it
    /// rounded its cells, so that `0.1` finds the cells that were written as `0.1`.
    fn span(low: Number, high: Number) -> Option<(Self, Self)>;

    /// The next value upwards or downwards, unless this is the type's last.
    fn next(self, upwards: bool) -> Option<Self>;

    /// Whether the value is NaN.
    #[inline(always)]
    fn is_nan(self) -> bool {
        self.partial_cmp(&self).is_none()
    }

    /// Equality in which NaN equals NaN.
    #[inline(always)]
    fn same(self, other: Self) -> bool {
        (self == other) | (self.is_nan() & other.is_nan())
    }

    /// The value that stands for `number`, if the type has one.
    fn from_number(number: Number) -> Option<Self> {
        Self::span(number, number).map(|(value, _)| value)
    }
}

/// One value of any type. Whole numbers stay exact beyond the 53 bits of a float.
#[derive(Clone, Copy, Debug)]
pub enum Number {
    /// From an integer type.
    Whole(i128),
    /// From a float type.
    Float(f64),
}

impl Number {
    /// The nearest float.
    #[inline(always)]
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Float(float) => float,
        }
    }

    /// The value, if it has no fraction.
    pub fn to_whole(self) -> Option<i128> {
        match self {
            Self::Whole(whole) => Some(whole),
            Self::Float(float) => (float.fract() == 0.0).then_some(float as i128),
        }
    }

    /// A number that is equal for two values of one type just when they are [the same](Element::same).
    #[inline(always)]
    pub fn key(self) -> u64 {
        match self {
            Self::Whole(whole) => whole as u64,
            Self::Float(float) if float.is_nan() => u64::MAX,
            // Adding zero turns -0 into 0.
            Self::Float(float) => (float + 0.0).to_bits(),
        }
    }

    /// A number that sorts as the values of one type do.
    #[inline(always)]
    pub fn rank(self) -> i128 {
        match self {
            Self::Whole(whole) => whole,
            Self::Float(float) => i128::from(float.abs().to_bits()) * if float < 0.0 { -1 } else { 1 },
        }
    }

    fn rounded(self, round: fn(f64) -> f64) -> Option<i128> {
        self.to_whole().or_else(|| Some(round(self.to_f64())).filter(|x| !x.is_nan()).map(|x| x as i128))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => a.partial_cmp(b),
            _ => self.to_f64().partial_cmp(&other.to_f64()),
        }
    }
}

impl FromStr for Number {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let number = text.parse().map(Self::Whole).or_else(|_| text.parse().map(Self::Float));
        number.map_err(|_| Error::input(format!("{text:?} is not a number")))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Float(float) if float.abs() >= 1e16 => write!(f, "{float:e}"),
            Self::Float(float) => float.fmt(f),
        }
    }
}

macro_rules! conversions {
    (Whole) => {
        const NAN: Option<Self> = None;

        fn next(self, upwards: bool) -> Option<Self> {
            if upwards { self.checked_add(1) } else { self.checked_sub(1) }
        }

        fn span(low: Number, high: Number) -> Option<(Self, Self)> {
            let low = Self::try_from(low.rounded(f64::ceil)?.max(Self::MIN.into())).ok()?;
            let high = Self::try_from(high.rounded(f64::floor)?.min(Self::MAX.into())).ok()?;
            (low <= high).then_some((low, high))
        }
    };
    (Float) => {
        const NAN: Option<Self> = Some(f32::NAN as Self);

        fn next(self, upwards: bool) -> Option<Self> {
            Some(if upwards { self.next_up() } else { self.next_down() }).filter(|&next| next != self)
        }

        fn span(low: Number, high: Number) -> Option<(Self, Self)> {
            let (low, high) = (low.to_f64() as Self, high.to_f64() as Self);
            (low <= high).then_some((low, high))
        }
    };
}

macro_rules! number_types {
    ($($variant:ident $type:ident $kind:ident $name:literal,)*) => {
        /// One of the [`Value`] types.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum NumberType {
            $(#[doc = $name] $variant,)*
        }

        impl NumberType {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            /// NumPy's name for the type.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }

        /// Values of one type, owned or borrowed: a block of a raster, or a column of a table.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Numbers<'a> {
            $(#[doc = $name] $variant(Cow<'a, [$type]>),)*
        }

        $(
            impl Value for $type {}

            impl Element for $type {
                const TYPE: NumberType = NumberType::$variant;

                fn wrap(values: Cow<'_, [Self]>) -> Numbers<'_> {
                    Numbers::$variant(values)
                }

                fn unwrap<'a>(values: &'a Numbers<'_>) -> Option<&'a [Self]> {
                    if let Numbers::$variant(values) = values { Some(values) } else { None }
                }

                #[inline]
                fn number(self) -> Number {
                    Number::$kind(self.into())
                }

                conversions!($kind);
            }
        )*
    };
}

number_types! {
    U8 u8 Whole "uint8",
    U16 u16 Whole "uint16",
    U32 u32 Whole "uint32",
    U64 u64 Whole "uint64",
    I8 i8 Whole "int8",
    I16 i16 Whole "int16",
    I32 i32 Whole "int32",
    I64 i64 Whole "int64",
    F32 f32 Float "float32",
    F64 f64 Float "float64",
}

/// Evaluates `$body` with `$values` bound to the typed contents of some [`Numbers`].
#[doc(hidden)]
#[macro_export]
macro_rules! with_numbers {
    ($numbers:expr, $values:pat => $body:expr) => {
        $crate::with_numbers!(@arms $numbers, $values, $body, U8 U16 U32 U64 I8 I16 I32 I64 F32 F64)
    };
    (@arms $numbers:expr, $values:pat, $body:expr, $($variant:ident)*) => {
        match $numbers { $($crate::internal::Numbers::$variant($values) => $body,)* }
    };
}

/// Evaluates `$body` with `$alias` naming the type that a [`NumberType`] stands for.
#[doc(hidden)]
#[macro_export]
macro_rules! with_type {
    ($number_type:expr, $alias:ident => $body:expr) => {
        $crate::with_type!(@arms $number_type, $alias, $body,
            U8 u8 U16 u16 U32 u32 U64 u64 I8 i8 I16 i16 I32 i32 I64 i64 F32 f32 F64 f64)
    };
    (@arms $number_type:expr, $alias:ident, $body:expr, $($variant:ident $type:ident)*) => {
        match $number_type { $($crate::internal::NumberType::$variant => { type $alias = $type; $body })* }
    };
}

impl NumberType {
    /// Bytes in one value.
    pub fn size(self) -> usize {
        with_type!(self, T => size_of::<T>())
    }

    /// Whether the type has fractions and NaN.
    #[inline(always)]
    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }
}

impl Numbers<'_> {
    /// The type of the values.
    pub fn number_type(&self) -> NumberType {
        fn type_of<T: Element>(_: &[T]) -> NumberType {
            T::TYPE
        }
        with_numbers!(self, values => type_of(values))
    }

    /// How many values there are.
    pub fn len(&self) -> usize {
        with_numbers!(self, values => values.len())
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The value at `index`.
    pub fn get(&self, index: usize) -> Number {
        with_numbers!(self, values => values[index].number())
    }

    /// The values as they lie in memory.
    pub fn bytes(&self) -> &[u8] {
        with_numbers!(self, values => bytemuck::cast_slice(values))
    }

    /// The same, to change.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        with_numbers!(self, values => bytemuck::cast_slice_mut(values.to_mut()))
    }

    /// Borrows some of the values.
    pub fn slice(&self, range: std::ops::Range<usize>) -> Numbers<'_> {
        with_numbers!(self, values => (&values[range]).into())
    }

    /// The values, copied if they were borrowed.
    pub fn into_owned(self) -> Numbers<'static> {
        with_numbers!(self, values => values.into_owned().into())
    }

    /// The values at `indices`.
    pub fn pick(&self, indices: impl Iterator<Item = usize>) -> Numbers<'static> {
        with_numbers!(self, values => indices.map(|index| values[index]).collect::<Vec<_>>().into())
    }
}

impl<T: Element> From<Vec<T>> for Numbers<'_> {
    fn from(values: Vec<T>) -> Self {
        T::wrap(Cow::Owned(values))
    }
}

impl<'a, T: Element> From<&'a [T]> for Numbers<'a> {
    fn from(values: &'a [T]) -> Self {
        T::wrap(Cow::Borrowed(values))
    }
}
