//! The kinds of kernel parameter, as they appear in a [`Kernel`](super::Kernel)'s type.
//!
//! | In the kernel | Marker | At the launch |
//! |---|---|---|
//! | `T` | [`Value<T>`] | `T` |
//! | `&[T]` | [`Slice<T>`] | `&buffer` |
//! | `Out<T, P>` | [`Output<T, P>`] | `&mut buffer`, or `(&mut buffer, width)` |
//! | `&[Atomic<T>]` | [`Atomics<T>`] | `&mut buffer` |
//! | `*const T`, `*mut T` | [`Pointer<T>`] | a buffer or a raw device pointer |
//! | `Shared<[T]>` | [`SharedSlice<T>`] | the number of elements |
//! | `Shared<[T; N]>` | none | nothing |
//!
//! Every argument crosses as 8-byte words, on all devices: AMD's calling convention would pass a
//! struct by pointer, and words leave no padding to disagree about.

use core::marker::PhantomData;

use bytemuck::{NoUninit, Pod};

use crate::out::{Each, Partition};

/// Data that a kernel may take by value.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be passed to a kernel",
    label = "not plain data",
    note = "a kernel takes numbers, `Pod` structs and arrays, `&[T]`, `Out<T>`, `&[Atomic<T>]`, `Shared<..>` and raw pointers"
)]
pub trait Plain: NoUninit {}

#[diagnostic::do_not_recommend]
impl<T: NoUninit> Plain for T {}

/// A value, copied to every thread.
pub struct Value<T>(PhantomData<T>);
/// A buffer that every thread may read.
pub struct Slice<T>(PhantomData<T>);
/// A buffer divided among the threads.
pub struct Output<T, P = Each>(PhantomData<(T, P)>);
/// A buffer that every thread may update atomically.
pub struct Atomics<T>(PhantomData<T>);
/// A raw pointer to device memory.
pub struct Pointer<T>(PhantomData<T>);
/// Shared memory whose length the launch gives.
pub struct SharedSlice<T>(PhantomData<T>);
/// Shared memory of a fixed size.
#[doc(hidden)]
pub struct SharedArray<A>(PhantomData<A>);

/// The most words that a [`Value`] may take.
const MAX_VALUE_WORDS: usize = lockstep_macros::limit!(MAX_VALUE_WORDS);

/// Each piece of shared memory starts at a multiple of this.
#[doc(hidden)]
pub const SHARED_ALIGNMENT: usize = 16;

/// What a parameter, or a whole list of them, asks of a launch.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub words: usize,
    /// Bytes of fixed-size shared memory.
    pub shared_bytes: usize,
    /// The most dimensions that the launch may have.
    pub dimensions: u32,
    /// A hash of the kinds, sizes and alignments. GPU code records its own, and the host compares.
    pub fingerprint: u64,
}

enum Kind {
    Value,
    Slice,
    Output,
    Atomics,
    Pointer,
    Shared,
}

impl Layout {
    const fn of<T>(kind: Kind, words: usize) -> Self {
        let fingerprint = (size_of::<T>() as u64) << 24
            | (align_of::<T>() as u64) << 8
            | words as u64
            | (kind as u64) << 56;
        Self {
            words,
            shared_bytes: 0,
            dimensions: 3,
            fingerprint,
        }
    }

    const fn shared<T>(words: usize) -> Self {
        assert!(
            align_of::<T>() <= SHARED_ALIGNMENT,
            "shared memory is aligned to 16 bytes, and this type needs more"
        );
        Self::of::<T>(Kind::Shared, words)
    }

    /// The layout of a kernel. Its first word is the address of the report.
    pub const fn of_kernel(mut params: &[Self]) -> Self {
        const FNV_PRIME: u64 = 0x100_0000_01b3;
        let mut all = Self::of::<()>(Kind::Pointer, 1);
        while let [param, rest @ ..] = params {
            all.words += param.words;
            all.shared_bytes += param.shared_bytes;
            if param.dimensions < all.dimensions {
                all.dimensions = param.dimensions;
            }
            all.fingerprint = all.fingerprint.wrapping_mul(FNV_PRIME) ^ param.fingerprint;
            params = rest;
        }
        all
    }
}

/// A marker of this module, with what its parameter asks of a launch.
#[doc(hidden)]
pub trait Param {
    const LAYOUT: Layout;
}

impl<T: Plain> Param for Value<T> {
    const LAYOUT: Layout = {
        let words = size_of::<T>().div_ceil(8);
        assert!(
            words <= MAX_VALUE_WORDS,
            "a kernel takes at most 512 bytes in one value; pass this one as a slice"
        );
        Layout::of::<T>(Kind::Value, words)
    };
}

impl<T: Pod> Param for Slice<T> {
    const LAYOUT: Layout = Layout::of::<T>(Kind::Slice, 2);
}

impl<T: Pod, P: Partition> Param for Output<T, P> {
    const LAYOUT: Layout = Layout {
        dimensions: P::DIMENSIONS,
        ..Layout::of::<T>(Kind::Output, if P::HAS_ROWS { 3 } else { 2 })
    };
}

impl<T: Pod> Param for Atomics<T> {
    const LAYOUT: Layout = Layout::of::<T>(Kind::Atomics, 2);
}

impl<T> Param for Pointer<T> {
    const LAYOUT: Layout = Layout::of::<T>(Kind::Pointer, 1);
}

impl<T: Pod> Param for SharedSlice<T> {
    const LAYOUT: Layout = Layout::shared::<T>(1);
}

impl<T: Pod, const N: usize> Param for SharedArray<[T; N]> {
    const LAYOUT: Layout = Layout {
        shared_bytes: size_of::<[T; N]>().next_multiple_of(SHARED_ALIGNMENT),
        ..Layout::shared::<[T; N]>(0)
    };
}
