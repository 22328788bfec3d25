//! Asks for memory before it is needed. The processor does that by itself only within a page.

/// Starts to load what lies a page beyond `values`, for a loop that will get there.
#[inline(always)]
pub(crate) fn beyond<T>(values: &[T]) {
    const LINE: usize = 64;
    const PAGE: usize = 4096;
    for line in 0..size_of_val(values).div_ceil(LINE) {
        at(values.as_ptr().wrapping_byte_add(PAGE + line * LINE));
    }
}

/// Starts to load the cache line of an `address`, which need not be valid.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
#[inline(always)]
pub(crate) fn at<T>(address: *const T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 processor has the instruction, and it ignores an address that is not valid.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) };
}

#[cfg(not(target_arch = "x86_64"))]
pub(crate) fn at<T>(_: *const T) {}
