//! Quantising to the block formats, and back. Each thread takes a piece of 16 values.
//!
//! The format and the type of the values are arguments. A branch on each costs next to nothing, and a
//! kernel for each of their 18 combinations would take three times as long to build.

use core::slice;

use bytemuck::{Pod, Zeroable};
use device_kernels::cast::Single;
use device_kernels::prelude::*;
use device_kernels::small::scaled::{BlockFormat, Scale};
use device_kernels::small::{Packable, Packed, f4e2m1, f6e2m3, f6e3m2, f8e4m3, f8e5m2, f8e8m0};
use device_kernels::vector::Lane;

use super::access::{THREADS, load, store};

/// The values of one thread: a block of NVFP4, or half a block of an MX format.
pub const PIECE: usize = 16;

/// The types of a [`BlockFormat`].
#[derive(Clone, Copy, Parameter)]
pub enum Kind {
    MxE4M3,
    MxE5M2,
    MxE2M3,
    MxE3M2,
    MxE2M1,
    Nvfp4,
}

/// The type of the values.
#[derive(Clone, Copy, Parameter)]
pub enum Source {
    F32,
    F16,
    Bf16,
}

/// Calls `function::<E, S>` with the types of `kind`.
macro_rules! with_types {
    ($kind:expr, $function:ident $arguments:tt) => {
        match $kind {
            Kind::MxE4M3 => $function::<f8e4m3, f8e8m0> $arguments,
            Kind::MxE5M2 => $function::<f8e5m2, f8e8m0> $arguments,
            Kind::MxE2M3 => $function::<f6e2m3, f8e8m0> $arguments,
            Kind::MxE3M2 => $function::<f6e3m2, f8e8m0> $arguments,
            Kind::MxE2M1 => $function::<f4e2m1, f8e8m0> $arguments,
            Kind::Nvfp4 => $function::<f4e2m1, f8e4m3> $arguments,
        }
    };
}

/// With `by_wave`, the two threads of a block exchange their halves' scales. Without it each reads
/// both halves, which on the CPU is much quicker.
///
/// # Safety
/// `format` must be of that `kind`, and `values` must be `len` of that `source`. `elements` and `scales`
/// must have room for them.
#[kernel(block = THREADS)]
#[allow(clippy::too_many_arguments)]
pub unsafe fn quantize(
    kind: Kind,
    format: u64,
    source: Source,
    values: *const u8,
    len: usize,
    by_wave: bool,
    elements: *mut u8,
    scales: *mut u8,
) {
    let index = thread::index().get();
    // SAFETY: the terms are the same.
    unsafe {
        let own = widened(source, values, len, index * PIECE);
        let mut magnitude = largest(own);
        if !matches!(kind, Kind::Nvfp4) {
            let is_gpu = cfg!(any(target_arch = "amdgpu", target_arch = "nvptx64"));
            magnitude = magnitude.max(match is_gpu || by_wave {
                true => wave::shuffle_xor(magnitude, 1),
                false => largest(widened(source, values, len, (index ^ 1) * PIECE)),
            });
        }
        if index * PIECE < len {
            let (largest, out) = (f32::from_bits(magnitude), (elements, scales));
            with_types!(
                kind,
                quantize_piece(bytemuck::cast(format), own, largest, (index, len), out)
            );
        }
    }
}

/// # Safety
/// `format` must be of that `kind`, and `elements` and `scales` those of `len` values. `values` must have
/// room for `len` of that `source`.
#[kernel(block = THREADS)]
pub unsafe fn dequantize(
    kind: Kind,
    format: u64,
    elements: &[u8],
    scales: &[u8],
    source: Source,
    values: *mut u8,
    len: usize,
) {
    let index = thread::index().get();
    if index * PIECE >= len {
        return;
    }
    // SAFETY: the piece starts within the values, and no other thread has it.
    unsafe {
        let piece = with_types!(
            kind,
            dequantize_piece(bytemuck::cast(format), elements, scales, index)
        );
        match source {
            Source::F32 => narrow::<f32>(piece, values, len, index * PIECE),
            Source::F16 => narrow::<f16>(piece, values, len, index * PIECE),
            Source::Bf16 => narrow::<bf16>(piece, values, len, index * PIECE),
        }
    }
}

/// The bits of the largest magnitude. As integers, a NaN is above every number.
#[inline(always)]
fn largest(piece: [f32; PIECE]) -> u32 {
    piece.iter().fold(0, |most, x| most.max(x.abs().to_bits()))
}

/// The piece from `first` on, with zeros past the end.
///
/// # Safety
/// `values` must be `len` of that `source`.
#[inline(always)]
unsafe fn widened(source: Source, values: *const u8, len: usize, first: usize) -> [f32; PIECE] {
    #[inline(always)]
    fn of<T: Single + Lane<PIECE>>(values: &[T], first: usize) -> [f32; PIECE] {
        let [piece] = load::<T, PIECE, 1>(values, first, T::zeroed());
        piece.map(Into::into)
    }
    // SAFETY: that is their type and their number.
    unsafe {
        match source {
            Source::F32 => of::<f32>(slice::from_raw_parts(values.cast(), len), first),
            Source::F16 => of::<f16>(slice::from_raw_parts(values.cast(), len), first),
            Source::Bf16 => of::<bf16>(slice::from_raw_parts(values.cast(), len), first),
        }
    }
}

/// # Safety
/// `values` must have room for `len` of `T`, which is more than `first`, and the piece be the caller's alone.
#[inline(always)]
unsafe fn narrow<T: Single + Lane<PIECE>>(
    piece: [f32; PIECE],
    values: *mut u8,
    len: usize,
    first: usize,
) {
    let piece = piece.map(|x| cast::to(x, Nearest));
    // SAFETY: the terms are the same.
    unsafe { store::<T, PIECE, 1>(values.cast::<T>().add(first), len - first, [piece]) }
}

/// # Safety
/// Piece `index` must start within `len` values, for which there is room, and be the caller's alone.
#[inline(always)]
unsafe fn quantize_piece<E: Packable<32> + Packable<PIECE>, S: Scale>(
    format: BlockFormat<E, S>,
    piece: [f32; PIECE],
    largest: f32,
    (index, len): (usize, usize),
    (elements, scales): (*mut u8, *mut u8),
) {
    let scale = format.scale([largest]);
    let packed = format.quantize_with_scale(piece, scale);
    let (first, pieces) = (index * size_of_val(&packed), format.block_len() / PIECE);
    // SAFETY: there is room, and only the first piece of a block writes its scale.
    unsafe {
        put(packed, elements.add(first), format.bytes_for(len) - first);
        if index.is_multiple_of(pieces) {
            scales.cast::<S>().add(index / pieces).write(scale);
        }
    }
}

/// # Safety
/// Piece `index` must start within `elements`, and have its scale in `scales`.
#[inline(always)]
unsafe fn dequantize_piece<E: Packable<32> + Packable<PIECE>, S: Scale>(
    format: BlockFormat<E, S>,
    elements: &[u8],
    scales: &[u8],
    index: usize,
) -> [f32; PIECE] {
    let first = index * size_of::<Packed<E, PIECE>>();
    let block = index * PIECE / format.block_len();
    // SAFETY: the caller says so.
    let (bytes, scale) = unsafe {
        (
            elements.get_unchecked(first..),
            *scales.get_unchecked(block),
        )
    };
    format.dequantize(take(bytes), bytemuck::cast(scale))
}

/// Writes as much of `packed` as there is `room` for.
///
/// # Safety
/// Those bytes must be the caller's alone.
#[inline(always)]
unsafe fn put<P: Pod>(packed: P, to: *mut u8, room: usize) {
    if to.cast::<P>().is_aligned() && room >= size_of::<P>() {
        // SAFETY: it is aligned, and there is room.
        return unsafe { to.cast::<P>().write(packed) };
    }
    let mut rest = 0u128;
    bytemuck::bytes_of_mut(&mut rest)[..size_of::<P>()]
        .copy_from_slice(bytemuck::bytes_of(&packed));
    for at in 0..room.min(size_of::<P>()) {
        unroll::never();
        // SAFETY: there is room.
        unsafe { to.add(at).write(rest as u8) };
        rest >>= u8::BITS;
    }
}

/// The `P` that `bytes` start with, filled up with zeros.
#[inline(always)]
fn take<P: Pod>(bytes: &[u8]) -> P {
    let start = bytes.as_ptr().cast::<P>();
    if start.is_aligned() && bytes.len() >= size_of::<P>() {
        // SAFETY: it is aligned and within `bytes`.
        return unsafe { start.read() };
    }
    let mut all = u128::zeroed();
    for &byte in bytes.iter().take(size_of::<P>()).rev() {
        unroll::never();
        all = all << u8::BITS | u128::from(byte);
    }
    bytemuck::pod_read_unaligned(&all.to_le_bytes()[..size_of::<P>()])
}
