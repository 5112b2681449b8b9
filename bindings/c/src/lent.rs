//! The caller's pointers, checked as far as they can be.

use core::ffi::c_void;
use core::ops::Range;
use core::{ptr, slice};

use crate::status::*;

const WORD: usize = size_of::<u64>();

pub(crate) type Span = Range<usize>;

pub(crate) fn span_of<T>(items: &[T]) -> Span {
    items.as_ptr().addr()..items.as_ptr().addr() + size_of_val(items)
}

pub(crate) fn check<T>(pointer: *const T) -> Result {
    if pointer.is_null() {
        Err(EXPLORANDUM_NULL_POINTER)
    } else if !pointer.is_aligned() {
        Err(EXPLORANDUM_MISALIGNED)
    } else {
        Ok(())
    }
}

pub(crate) fn check_apart(written: &Span, in_use: &[Span]) -> Result {
    let overlaps = |span: &Span| span.start < written.end && written.start < span.end;
    if in_use.iter().any(overlaps) { Err(EXPLORANDUM_OVERLAP) } else { Ok(()) }
}

/// The integers in `size` bytes.
pub(crate) unsafe fn bytes<'a, T>(start: *const T, size: usize) -> Result<&'a [T]> {
    check(start)?;
    isize::try_from(size).map_err(|_| EXPLORANDUM_TOO_SMALL)?;
    // SAFETY: the caller vouches for the length.
    Ok(unsafe { slice::from_raw_parts(start, size / size_of::<T>()) })
}

/// The first `needed` integers of `size` bytes, which must not lie in anything that is `in_use`.
/// They are cleared, since they may be uninitialised.
pub(crate) unsafe fn buffer<'a, T>(
    start: *mut T,
    size: usize,
    needed: usize,
    in_use: &[Span],
) -> Result<&'a mut [T]> {
    check(start)?;
    if size / size_of::<T>() < needed {
        return Err(EXPLORANDUM_TOO_SMALL);
    }
    let end = start.addr().saturating_add(needed * size_of::<T>());
    check_apart(&(start.addr()..end), in_use)?;
    // SAFETY: the caller vouches for the length.
    unsafe {
        start.write_bytes(0, needed);
        Ok(slice::from_raw_parts_mut(start, needed))
    }
}

/// Where a result goes. It is checked before any work is done.
pub(crate) struct Out<T>(*mut T);

impl<T> Out<T> {
    pub(crate) unsafe fn new(pointer: *mut T) -> Result<Self> {
        check(pointer).map(|()| Self(pointer))
    }

    pub(crate) fn set(self, value: T) -> Result {
        // SAFETY: the caller of `new` vouches for it.
        unsafe { self.0.write(value) };
        Ok(())
    }
}

/// A value that lives at the head of its own storage.
pub(crate) trait Resident: Sized {
    /// Differs from kind to kind.
    const SEAL: u64;
}

#[repr(C)]
struct Home<T> {
    /// Depends on the address, and so tells a handle from a copy of one, or from anything else.
    seal: u64,
    span: Span,
    resident: T,
}

/// The storage for a `T` with `words` of its own, in bytes.
pub(crate) const fn size_for<T>(words: usize) -> usize {
    (size_of::<Home<T>>().div_ceil(WORD) + words) * WORD
}

/// Makes a `T` at the head of `storage`, and lends it the `own_words` that follow.
pub(crate) unsafe fn house<T: Resident>(
    storage: *mut c_void,
    size: usize,
    own_words: usize,
    in_use: &[Span],
    make: impl FnOnce(&'static mut [u64]) -> Result<T>,
) -> Result<*mut T> {
    const { assert!(align_of::<Home<T>>() <= align_of::<u64>()) };
    let needed = size_for::<T>(own_words);
    // SAFETY: the caller lends it for as long as the value is in use.
    let all = unsafe { buffer(storage.cast::<u64>(), size, needed / WORD, in_use)? };
    let (head, own) = all.split_at_mut(size_for::<T>(0) / WORD);
    let home = head.as_mut_ptr().cast::<Home<T>>();
    let span = storage.addr()..storage.addr() + needed;
    // SAFETY: `head` is long enough and aligned.
    unsafe { home.write(Home { seal: seal(home), span, resident: make(own)? }) };
    Ok(home.cast())
}

fn seal<T: Resident>(home: *const Home<T>) -> u64 {
    T::SEAL ^ home.addr() as u64
}

unsafe fn home_of<T: Resident>(handle: *const T) -> Result<*mut Home<T>> {
    let home = handle.cast::<Home<T>>().cast_mut();
    check(home)?;
    // SAFETY: the caller vouches that it points into storage.
    let found = unsafe { ptr::read(home.cast::<u64>()) };
    if found == seal(home) { Ok(home) } else { Err(EXPLORANDUM_BAD_HANDLE) }
}

/// The value behind a handle, and the storage that it takes.
pub(crate) unsafe fn resident<'a, T: Resident>(handle: *const T) -> Result<(&'a T, Span)> {
    // SAFETY: the seal shows that `house` made it.
    let home = unsafe { &*home_of(handle)? };
    Ok((&home.resident, home.span.clone()))
}

pub(crate) unsafe fn resident_mut<'a, T: Resident>(handle: *mut T) -> Result<&'a mut T> {
    // SAFETY: the seal shows that `house` made it, and the caller makes one call at a time.
    Ok(unsafe { &mut (*home_of(handle)?).resident })
}
