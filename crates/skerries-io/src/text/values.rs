//! Collects numbers in the narrowest type that holds them all exactly.

use skerries::Result;
use skerries::internal::{Element, Number, Numbers, memory};

pub(super) struct Values {
    store: Store,
    room: Room,
}

/// The values so far. The type widens when one arrives that does not fit.
enum Store {
    Bytes(Vec<u8>),
    Signed(Vec<i64>),
    Unsigned(Vec<u64>),
    Floats(Vec<f64>),
}

/// How many values are expected, and how many bytes of text are held meanwhile.
#[derive(Clone, Copy)]
struct Room {
    capacity: usize,
    held: usize,
}

impl Values {
    pub fn with_capacity(capacity: usize, held: usize) -> Result<Self> {
        let room = Room { capacity, held };
        Ok(Self { store: Store::Bytes(room.convert::<u8, u8>(&[], |byte| byte)?), room })
    }

    #[inline(always)]
    pub fn push(&mut self, value: Number) -> Result<()> {
        match (&mut self.store, value) {
            (Store::Bytes(values), Number::Whole(whole @ 0..=255)) => values.push(whole as u8),
            (Store::Signed(values), Number::Whole(whole)) if let Ok(whole) = whole.try_into() => {
                values.push(whole)
            }
            (Store::Unsigned(values), Number::Whole(whole @ 0..)) => values.push(whole as u64),
            (Store::Floats(values), _) => values.push(value.to_f64()),
            _ => return self.widen_for(value),
        }
        Ok(())
    }

    #[inline]
    pub fn extend(&mut self, mut bytes: impl Iterator<Item = u8>) -> Result<()> {
        match &mut self.store {
            Store::Bytes(values) => values.extend(bytes),
            _ => bytes.try_for_each(|byte| self.push(byte.number()))?,
        }
        Ok(())
    }

    #[cold]
    fn widen_for(&mut self, value: Number) -> Result<()> {
        let room = self.room;
        self.store = match (&self.store, value) {
            (Store::Bytes(values), Number::Whole(_)) => Store::Signed(room.convert(values, i64::from)?),
            (Store::Signed(values), Number::Whole(0..)) if values.iter().all(|&value| value >= 0) => {
                Store::Unsigned(room.convert(values, i64::cast_unsigned)?)
            }
            (Store::Bytes(values), _) => Store::Floats(room.convert(values, f64::from)?),
            (Store::Signed(values), _) => Store::Floats(room.convert(values, |value| value as f64)?),
            (Store::Unsigned(values), _) => Store::Floats(room.convert(values, |value| value as f64)?),
            (Store::Floats(_), _) => return self.push(value),
        };
        self.push(value)
    }

    pub fn finish(self) -> Result<Numbers<'static>> {
        let values = match self.store {
            Store::Bytes(values) => return Ok(values.into()),
            Store::Unsigned(values) => return Ok(values.into()),
            Store::Floats(values) => return Ok(values.into()),
            Store::Signed(values) => values,
        };
        let (min, max) = values.iter().fold((0, 0), |(min, max), &value| (value.min(min), value.max(max)));
        macro_rules! narrow_to {
            ($($type:ty)*) => {$(
                if <$type>::try_from(min).is_ok() && <$type>::try_from(max).is_ok() {
                    return self.room.convert(&values, |value| value as $type).map(Numbers::from);
                }
            )*};
        }
        narrow_to!(i8 u16 i16 u32 i32);
        Ok(values.into())
    }
}

impl Room {
    /// `values` in another type, with room for the rest.
    fn convert<T: Copy, U: Element>(self, values: &[T], convert: impl Fn(T) -> U) -> Result<Vec<U>> {
        let capacity = self.capacity.max(values.len());
        let bytes = capacity as u64 * size_of::<U>() as u64;
        memory::afford("reading it", (self.held + size_of_val(values)) as u64, bytes)?;
        let mut converted = memory::zeroed(capacity)?;
        converted.clear();
        converted.extend(values.iter().map(|&value| convert(value)));
        Ok(converted)
    }
}
