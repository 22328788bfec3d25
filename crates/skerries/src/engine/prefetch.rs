//! Asks for memory before it is needed. The processor does that by itself only within a page.

/// Starts to load what lies a page beyond `values`, for a loop that will get there.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
#[inline(always)]
pub(crate) fn beyond<T>(values: &[T]) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    const LINE: usize = 64;
    const PAGE: usize = 4096;
    for line in 0..size_of_val(values).div_ceil(LINE) {
        // SAFETY: every x86-64 processor has the instruction, and it ignores an address that is not valid.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(values.as_ptr().cast::<i8>().wrapping_add(PAGE + line * LINE)) };
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub(crate) fn beyond<T>(_: &[T]) {}
