//! A buffer of zeros that threads clear as they come to their shares of it.
//!
//! An allocator that reuses memory has to clear it first, on one thread, and out of everyone's cache.

use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicUsize, Ordering};

use bytemuck::Pod;

use super::{memory, parallel};
use crate::Result;

/// A buffer whose shares have yet to be taken.
pub struct Blank<T> {
    /// Empty, unless it came cleared.
    values: Vec<T>,
    len: usize,
    cleared: AtomicUsize,
}

/// One thread's part of a [`Blank`].
pub struct Share<'a, T>(State<'a, T>);

enum State<'a, T> {
    Clear(&'a mut [T]),
    Unwritten(&'a mut [MaybeUninit<T>], &'a AtomicUsize),
}

impl<T: Pod> Blank<T> {
    /// Room for `len` values.
    pub fn new(len: usize) -> Result<Self> {
        let is_free = len.saturating_mul(size_of::<T>()) >= memory::ZEROS_ARE_FREE;
        let values = if is_free { memory::zeroed(len)? } else { memory::room_for(len)? };
        Ok(Self { values, len, cleared: AtomicUsize::new(0) })
    }

    /// Consecutive shares of the given lengths, which must add up to the whole.
    pub fn shares(&mut self, lengths: impl Iterator<Item = usize>) -> Vec<Share<'_, T>> {
        *self.cleared.get_mut() = 0;
        if self.values.len() == self.len {
            return parallel::split(&mut self.values, lengths)
                .map(|share| Share(State::Clear(share)))
                .collect();
        }
        let shares = parallel::split(&mut self.values.spare_capacity_mut()[..self.len], lengths);
        shares.map(|share| Share(State::Unwritten(share, &self.cleared))).collect()
    }

    /// The values, once every share has been [taken](Share::take).
    #[allow(unsafe_code)]
    pub fn finish(mut self) -> Vec<T> {
        if self.values.len() < self.len {
            assert_eq!(self.cleared.into_inner(), self.len, "every share must be taken");
            // SAFETY: the shares that were counted do not overlap, so they cover the first `len` values.
            unsafe { self.values.set_len(self.len) };
        }
        self.values
    }
}

impl<'a, T: Pod> Share<'a, T> {
    /// The share, as zeros.
    #[allow(unsafe_code)]
    pub fn take(self) -> &'a mut [T] {
        match self.0 {
            State::Clear(values) => values,
            State::Unwritten(values, cleared) => {
                values.fill(MaybeUninit::zeroed());
                cleared.fetch_add(values.len(), Ordering::Relaxed);
                // SAFETY: every value has just been written, and zeros are a valid `Pod`.
                unsafe { values.assume_init_mut() }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_start_as_zeros_and_keep_what_is_written() {
        drop(std::hint::black_box(vec![u32::MAX; 5]));
        let mut blank = Blank::<u32>::new(5).unwrap();
        blank.shares([2, 3].into_iter()).into_iter().for_each(|share| share.take()[1] = 7);
        assert_eq!(blank.finish(), [0, 7, 0, 7, 0]);
    }

    #[test]
    #[should_panic(expected = "every share must be taken")]
    fn a_share_that_is_taken_twice_does_not_count_for_another() {
        let mut blank = Blank::<u32>::new(4).unwrap();
        for _ in 0..2 {
            blank.shares([2, 2].into_iter()).swap_remove(0).take();
        }
        blank.finish();
    }
}
