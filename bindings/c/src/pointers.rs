//! Validates the caller's pointers, and places values in the caller's storage.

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

pub(crate) fn check_disjoint(written: &Span, in_use: &[Span]) -> Result {
    let overlaps = |span: &Span| span.start < written.end && written.start < span.end;
    if in_use.iter().any(overlaps) { Err(EXPLORANDUM_OVERLAP) } else { Ok(()) }
}

/// Borrows `size` bytes as a slice of integers.
pub(crate) unsafe fn bytes<'a, T>(start: *const T, size: usize) -> Result<&'a [T]> {
    check(start)?;
    isize::try_from(size).map_err(|_| EXPLORANDUM_TOO_SMALL)?;
    // SAFETY: the caller vouches for the length.
    Ok(unsafe { slice::from_raw_parts(start, size / size_of::<T>()) })
}

/// Borrows the first `needed` integers of `size` bytes, which must not overlap anything `in_use`.
/// They are zeroed, since they may be uninitialised.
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
    check_disjoint(&(start.addr()..end), in_use)?;
    // SAFETY: the caller vouches for the length.
    unsafe {
        start.write_bytes(0, needed);
        Ok(slice::from_raw_parts_mut(start, needed))
    }
}

/// An output parameter. It is checked before any work is done.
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

/// A type that C holds by an opaque pointer, and that lives at the start of the caller's storage.
pub(crate) trait Handle: Sized {
    /// A number that is different for each type.
    const MAGIC: u64;
}

#[repr(C)]
struct Tagged<T> {
    /// The magic number XOR the address, which tells a valid handle from a copy or from other
    /// memory.
    tag: u64,
    span: Span,
    value: T,
}

/// The storage for a `T` with `words` of its own, in bytes.
pub(crate) const fn size_for<T>(words: usize) -> usize {
    (size_of::<Tagged<T>>().div_ceil(WORD) + words) * WORD
}

/// Constructs a `T` at the start of `storage`, and lends it the `own_words` that follow.
pub(crate) unsafe fn init_in_place<T: Handle>(
    storage: *mut c_void,
    size: usize,
    own_words: usize,
    in_use: &[Span],
    make: impl FnOnce(&'static mut [u64]) -> Result<T>,
) -> Result<*mut T> {
    const { assert!(align_of::<Tagged<T>>() <= align_of::<u64>()) };
    let needed = size_for::<T>(own_words);
    // SAFETY: the caller lends it for as long as the value is in use.
    let all = unsafe { buffer(storage.cast::<u64>(), size, needed / WORD, in_use)? };
    let (head, own) = all.split_at_mut(size_for::<T>(0) / WORD);
    let tagged = head.as_mut_ptr().cast::<Tagged<T>>();
    let span = storage.addr()..storage.addr() + needed;
    // SAFETY: `head` is long enough and aligned.
    unsafe { tagged.write(Tagged { tag: tag(tagged), span, value: make(own)? }) };
    Ok(tagged.cast())
}

fn tag<T: Handle>(tagged: *const Tagged<T>) -> u64 {
    T::MAGIC ^ tagged.addr() as u64
}

unsafe fn validate<T: Handle>(handle: *const T) -> Result<*mut Tagged<T>> {
    let tagged = handle.cast::<Tagged<T>>().cast_mut();
    check(tagged)?;
    // SAFETY: the caller vouches that it points into storage.
    let found = unsafe { ptr::read(tagged.cast::<u64>()) };
    if found == tag(tagged) { Ok(tagged) } else { Err(EXPLORANDUM_BAD_HANDLE) }
}

/// Returns the value behind a handle, and the addresses of its storage.
pub(crate) unsafe fn from_handle<'a, T: Handle>(handle: *const T) -> Result<(&'a T, Span)> {
    // SAFETY: the tag shows that `init_in_place` made it.
    let tagged = unsafe { &*validate(handle)? };
    Ok((&tagged.value, tagged.span.clone()))
}

pub(crate) unsafe fn from_handle_mut<'a, T: Handle>(handle: *mut T) -> Result<&'a mut T> {
    // SAFETY: the tag shows that `init_in_place` made it, and the caller makes one call at a time.
    Ok(unsafe { &mut (*validate(handle)?).value })
}
