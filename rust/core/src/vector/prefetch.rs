//! Asking the CPU for memory before it is needed.

use std::ops::Range;

/// The bytes in a line of the cache.
pub(crate) const LINE: usize = 64;

/// Starts to bring a range of the `bytes` of `value` into the cache, and does not wait for them.
/// They may lie past its end. It does nothing except on x86-64.
#[inline(always)]
pub(crate) fn prefetch<T: ?Sized>(value: &T, bytes: Range<usize>) {
    for offset in (bytes.start / LINE * LINE..bytes.end).step_by(LINE) {
        prefetch_line(std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset));
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn prefetch_line(address: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    fearless_simd::kernel! {
        #[inline(always)]
        fn ask(_sse2: Sse2, address: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
    }
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        ask(sse2, address);
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch_line(_: *const i8) {}
