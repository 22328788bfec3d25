//! A source of rows, made of what is known before they are read and a function that reads them.

use std::ops::Range;

use skerries::internal::{Block, Element, NodataTest, Number, NumberType, Source, memory};
use skerries::{Result, Shape, with_numbers, with_type};

/// A band of values.
pub(crate) type DynSource = Box<dyn Source + Send>;

/// What a [`Source`] says of itself.
#[derive(Clone, Copy)]
pub(crate) struct Profile {
    pub shape: Shape,
    pub number_type: NumberType,
    pub nodata: Option<Number>,
    pub block_rows: usize,
}

impl Profile {
    pub fn new(shape: Shape, number_type: NumberType) -> Self {
        Self { shape, number_type, nodata: None, block_rows: 1 }
    }

    pub fn of(layer: &DynSource) -> Self {
        Self {
            nodata: layer.nodata(),
            block_rows: layer.block_rows(),
            ..Self::new(layer.shape(), layer.number_type())
        }
    }

    /// The source whose rows `read` takes from `store`. They may borrow from it.
    pub fn source<S, F>(self, store: S, read: F) -> impl Source + Send
    where
        S: Send + Sync,
        F: Fn(&S, Range<usize>) -> Result<Block<'_>> + Send + Sync,
    {
        Described(self, store, read)
    }

    /// The same, where `read` can take some columns of the rows.
    pub fn windowed<S, F>(self, store: S, read: F) -> impl Source + Send
    where
        S: Send + Sync,
        F: Fn(&S, Range<usize>, Range<usize>) -> Result<Block<'_>> + Send + Sync,
    {
        Windowed(self, store, read)
    }
}

/// Some `planes` of one shape and type, one below another.
pub(crate) fn stacked(mut planes: Vec<DynSource>) -> DynSource {
    let (own, count) = (Profile::of(&planes[0]), planes.len());
    if count == 1 {
        return planes.remove(0);
    }
    let Shape { rows: height, cols, .. } = own.shape;
    let block_rows = if own.block_rows > 1 { height } else { 1 };
    let profile = Profile { shape: Shape::new(count * height, cols), block_rows, ..own };
    Box::new(profile.source(planes, move |planes, rows| {
        let touched = rows.start / height..rows.end.div_ceil(height);
        let part = |plane: usize| {
            planes[plane].read(rows.start.saturating_sub(plane * height)..height.min(rows.end - plane * height))
                .map_err(|error| error.within(format_args!("plane {plane}")))
        };
        if touched.len() == 1 {
            return part(touched.start);
        }
        with_type!(own.number_type, T => {
            let mut values = memory::room_for::<T>(rows.len() * cols)?;
            for plane in touched.clone() {
                values.extend_from_slice(T::unwrap(&part(plane)?.values).expect("the planes are of one type"));
            }
            Ok(Block { values: values.into(), hidden: None })
        })
    }))
}

/// The values of a `block`, with NaN for its `nodata`.
pub fn floats(block: &Block, nodata: Option<Number>) -> Result<Vec<f64>> {
    let mut floats = with_numbers!(&block.values, values => {
        let test = NodataTest::new(nodata);
        memory::collect(values.iter().map(|&value| if test.matches(value) { f64::NAN } else { value.number().to_f64() }))?
    });
    let hidden = floats.iter_mut().zip(block.hidden.as_deref().unwrap_or_default());
    hidden.filter(|(_, hidden)| **hidden != 0).for_each(|(value, _)| *value = f64::NAN);
    Ok(floats)
}

/// The methods of a source that its profile answers.
macro_rules! as_profiled {
    () => {
        fn shape(&self) -> Shape {
            self.0.shape
        }

        fn number_type(&self) -> NumberType {
            self.0.number_type
        }

        fn nodata(&self) -> Option<Number> {
            self.0.nodata
        }

        fn block_rows(&self) -> usize {
            self.0.block_rows
        }
    };
}

struct Described<S, F>(Profile, S, F);

impl<S: Sync, F: Fn(&S, Range<usize>) -> Result<Block<'_>> + Sync> Source for Described<S, F> {
    as_profiled!();

    fn read(&self, rows: Range<usize>) -> Result<Block<'_>> {
        self.2(&self.1, rows)
    }
}

struct Windowed<S, F>(Profile, S, F);

impl<S: Sync, F: Fn(&S, Range<usize>, Range<usize>) -> Result<Block<'_>> + Sync> Source for Windowed<S, F> {
    as_profiled!();

    fn read(&self, rows: Range<usize>) -> Result<Block<'_>> {
        self.read_window(rows, 0..self.0.shape.cols)
    }

    fn read_window(&self, rows: Range<usize>, cols: Range<usize>) -> Result<Block<'_>> {
        self.2(&self.1, rows, cols)
    }
}
