//! Sources that make a map of stored values: by a mask, a nodata value, and a scale.

use std::iter::{once, successors};

use skerries::internal::{Block, Element, NodataTest, Number, NumberType};
use skerries::{Error, Result, with_numbers};

use crate::input::buffer;
use crate::profile::{DynSource, Profile};

/// Hides the cells in which each of some layers holds its value.
pub(super) fn masked(source: DynSource, hiding: Vec<(DynSource, Number)>) -> DynSource {
    fn keep_equal<T: Element>(hidden: &mut [u8], cells: &[T], value: Number) {
        let value = T::from_number(value);
        hidden.iter_mut().zip(cells).for_each(|(hidden, &cell)| *hidden &= u8::from(Some(cell) == value));
    }
    let block_rows = hiding.iter().map(|(layer, _)| layer.block_rows()).fold(source.block_rows(), usize::max);
    let profile = Profile { block_rows, nodata: None, ..Profile::of(&source) };
    Box::new(profile.windowed(source, move |source, rows, cols| {
        let values = source.read_window(rows.clone(), cols.clone())?.values;
        let mut hidden = buffer(values.len())?;
        hidden.fill(1);
        for (layer, value) in &hiding {
            let own = layer.read_window(rows.clone(), cols.clone())?.values;
            with_numbers!(own, cells => keep_equal(&mut hidden, &cells, *value));
        }
        Ok(Block { values, hidden: Some(hidden.into()) })
    }))
}

/// A value is what is stored, times `scale`, plus `offset`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Scaling {
    scale: f64,
    offset: f64,
}

impl Scaling {
    const NONE: Self = Self { scale: 1.0, offset: 0.0 };

    /// The scaling of a band that names either part.
    pub fn of(scale: Option<f64>, offset: Option<f64>) -> Option<Self> {
        scale.or(offset).map(|_| Self { scale: scale.unwrap_or(1.0), offset: offset.unwrap_or(0.0) })
    }

    /// Scale and offset as whole numbers over one denominator, if they have one. A value is then
    /// rounded only once, so that 110 x 0.01 - 1 is the float that is written 0.1.
    fn fraction(self) -> Result<Fraction> {
        let Self { scale, offset } = self;
        if !scale.is_normal() || !offset.is_finite() {
            return Err(Error::input(format!("the scale {scale} and the offset {offset} give no values"))
                .cure("set them with gdal_translate -a_scale and -a_offset"));
        }
        let powers = successors(Some(1.0), |power| Some(power * 10.0)).take(13);
        let mut fractions = once(scale.recip().abs().round()).chain(powers).map(|over| Fraction {
            times: (scale * over).round(),
            plus: (offset * over).round(),
            over,
        });
        let exact = fractions.find(|it| (it.times / it.over, it.plus / it.over) == (scale, offset));
        Ok(exact.unwrap_or_else(|| match scale.recip() {
            over if over.fract() == 0.0 => Fraction { times: 1.0, plus: offset * over, over },
            _ => Fraction { times: scale, plus: offset, over: 1.0 },
        }))
    }
}

#[derive(Clone, Copy)]
struct Fraction {
    times: f64,
    plus: f64,
    over: f64,
}

impl Fraction {
    #[inline]
    fn apply(self, stored: f64) -> f64 {
        (stored * self.times + self.plus) / self.over
    }
}

/// The values that a band stands for, with the nodata value that is in force.
pub(super) fn values(
    source: DynSource,
    nodata: Option<Number>,
    scaling: Option<Scaling>,
) -> Result<DynSource> {
    let profile = Profile { nodata, ..Profile::of(&source) };
    let Some(scaling) =
        scaling.filter(|&scaling| scaling != Scaling::NONE).map(Scaling::fraction).transpose()?
    else {
        return Ok(Box::new(profile.windowed(source, |source, rows, cols| source.read_window(rows, cols))));
    };
    // A nodata value of 0 may be taken for water, which is meant only for a stored 0.
    let blank = nodata.map(Number::to_f64).map(|stored| match scaling.apply(stored) {
        0.0 if stored != 0.0 => f64::NAN,
        scaled => scaled,
    });
    let profile = Profile { number_type: NumberType::F64, nodata: blank.map(Number::Float), ..profile };
    Ok(Box::new(profile.windowed(source, move |source, rows, cols| {
        let (block, blank) = (source.read_window(rows, cols)?, blank.unwrap_or(f64::NAN));
        let values = with_numbers!(&block.values, cells => scaled(cells, nodata, blank, scaling)?);
        Ok(Block { values: values.into(), ..block })
    })))
}

fn scaled<T: Element>(
    cells: &[T],
    nodata: Option<Number>,
    blank: f64,
    scaling: Fraction,
) -> Result<Vec<f64>> {
    let (test, mut values) = (NodataTest::<T>::new(nodata), buffer(cells.len())?);
    for (value, &cell) in values.iter_mut().zip(cells) {
        *value = if test.matches(cell) { blank } else { scaling.apply(cell.number().to_f64()) };
    }
    Ok(values)
}
