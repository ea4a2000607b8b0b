//! Adding values to the slots that their indices name.

use bytemuck::Pod;
use device_kernels::Float;
use device_kernels::kernel::param::{Atomics, Output, Slice, Value};
use host::{Error, Launch, Region, Result, Stream};

use super::shape::{chunk, threads};
use super::{Entry, Size, must_match};
use crate::kernels::access::THREADS;
use crate::kernels::scatter::{
    BATCH, fixed, scatter_check, scatter_finish, scatter_integers, scatter_report, scatter_scales,
    scatter_sums,
};

/// The fault's word, and a gap that keeps the sums of a slot in one sector.
const HEADER_BYTES: usize = 256;

/// A window of this size stays in a large GPU's cache. That is worth reading the input a few times.
const CACHED_BYTES: usize = 24 << 20;
const MOST_CACHED_WINDOWS: usize = 4;

/// The largest window.
const MOST_BYTES: usize = (256 << 20) - HEADER_BYTES;

/// Fewer slots than this get copies of their sums, up to [`MOST_COPIES`].
const UNCONTENDED_SLOTS: usize = 1 << 15;
const MOST_COPIES: usize = 64;

/// Short blocks end together.
const MOST_CHUNK: usize = 16 * BATCH * THREADS;

/// An element that can be scattered: `f32`, `f64`, or an integer of 32 or 64 bits, which wraps.
pub trait Scatterable: Pod {
    #[doc(hidden)]
    const METHOD: Method<Self>;
}

/// Queues the additions, and passes on the fault and the slots.
pub struct Method<T: 'static>(fn(&Scatter, &Region<T>, &mut Region<T>, Conclude) -> Result<()>);

/// What to do about the fault: zero, or the complement of the first bad index's position.
pub type Conclude<'a> = &'a dyn Fn(&Region<u64>, &mut Region<u8>) -> Result<()>;

type Bits = Value<u32>;

#[allow(clippy::type_complexity, reason = "these are the kernels' signatures")]
struct FloatKernels<F: 'static> {
    scales: Entry<(
        Slice<u32>,
        Slice<F>,
        Size,
        Size,
        Value<u32>,
        Atomics<u32>,
        Atomics<u64>,
    )>,
    sums: Entry<(
        Slice<u32>,
        Slice<F>,
        Size,
        Value<u32>,
        Slice<u32>,
        Bits,
        Size,
        Atomics<i64>,
    )>,
    finish: Entry<(Slice<u32>, Bits, Size, Slice<i64>, Slice<u64>, Output<F>)>,
}

type IntegerKernel<W> = Entry<(Slice<u32>, Slice<W>, Size, Slice<u64>, Atomics<W>)>;

macro_rules! scatterable {
    (floats: $($float:ty),+; integers: $($integer:ty => $word:ty),+) => {
        $(impl Scatterable for $float {
            const METHOD: Method<Self> = Method(|scatter, values, slots, conclude| {
                let kernels = FloatKernels {
                    scales: scatter_scales::<Self>,
                    sums: scatter_sums::<Self>,
                    finish: scatter_finish::<Self>,
                };
                scatter.floats(kernels, values, slots, conclude)
            });
        })+
        $(impl Scatterable for $integer {
            const METHOD: Method<Self> = Method(|scatter, values, slots, conclude| {
                let (values, slots) = (&values.cast()?, &mut slots.cast_mut()?);
                scatter.integers(scatter_integers::<$word>, values, slots, conclude)
            });
        })+
    };
}

scatterable!(floats: f32, f64; integers: u32 => u32, i32 => u32, u64 => u64, i64 => u64);

/// The indices, and how blocks share them.
struct Scatter<'a> {
    stream: &'a Stream,
    indices: &'a Region<'a, u32>,
    chunk: usize,
    shape: Launch,
}

impl Scatter<'_> {
    fn floats<F: Float>(
        &self,
        kernels: FloatKernels<F>,
        values: &Region<F>,
        slots: &mut Region<F>,
        conclude: Conclude,
    ) -> Result<()> {
        let Self {
            stream,
            indices,
            chunk,
            shape,
        } = *self;
        let bits = fixed::bits_for::<F>(values.len()).ok_or(Error::Limit {
            what: "terms to scatter",
            requested: values.len(),
            limit: 1 << (63 - fixed::least_bits::<F>()),
        })?;
        let (len, sum_bytes) = (slots.len().min(1 << u32::BITS), 8 * fixed::words::<F>());
        let spread = UNCONTENDED_SLOTS.min(values.len() / 16) / len.max(1);
        let copies = 1 << spread.clamp(1, MOST_COPIES).ilog2();
        let slot_bytes = copies * sum_bytes + size_of::<u32>();
        let window = window(len, slot_bytes);

        stream.with_scratch(HEADER_BYTES + window * slot_bytes, |scratch| {
            let (mut header, mut rest) = scratch.split_at_mut(HEADER_BYTES)?;
            let mut header = header.cast_mut::<u64>()?;
            let fault = &mut header.slice_mut(..1)?;
            // Even without slots there is a pass, which finds the first index bad.
            for start in (0..len.max(1)).step_by(window) {
                if start > 0 {
                    stream.clear(&mut rest)?;
                }
                let (first, count) = (start as u32, window.min(len - start));
                let mut used = rest.slice_mut(..count * slot_bytes)?;
                let (mut sums, mut scales) = used.split_at_mut(count * copies * sum_bytes)?;
                let (sums, scales) = (&mut sums.cast_mut()?, &mut scales.cast_mut()?);
                let arguments = (
                    indices,
                    values,
                    chunk,
                    len,
                    first,
                    &mut *scales,
                    &mut *fault,
                );
                stream.launch(&kernels.scales, shape, arguments)?;
                let arguments = (
                    indices, values, chunk, first, &*scales, bits, copies, &mut *sums,
                );
                stream.launch(&kernels.sums, shape, arguments)?;
                let slots = &mut slots.slice_mut(start..start + count)?;
                let arguments = (&*scales, bits, copies, &*sums, &*fault, slots);
                stream.launch(&kernels.finish, count, arguments)?;
            }
            conclude(fault, &mut slots.cast_mut()?)
        })
    }

    fn integers<W: Pod>(
        &self,
        kernel: IntegerKernel<W>,
        values: &Region<W>,
        slots: &mut Region<W>,
        conclude: Conclude,
    ) -> Result<()> {
        let Self {
            stream,
            indices,
            chunk,
            shape,
        } = *self;
        stream.with_scratch(size_of::<u64>(), |fault| {
            let fault = &mut fault.cast_mut()?;
            stream.launch(
                &scatter_check,
                shape,
                (indices, chunk, slots.len(), &mut *fault),
            )?;
            stream.launch(
                &kernel,
                shape,
                (indices, values, chunk, &*fault, &mut *slots),
            )?;
            conclude(fault, &mut slots.cast_mut()?)
        })
    }
}

/// How many of the `slots` are in the scratch at once.
fn window(slots: usize, slot_bytes: usize) -> usize {
    let windows = match slots.div_ceil(CACHED_BYTES / slot_bytes) {
        few @ ..=MOST_CACHED_WINDOWS => few,
        _ => slots.div_ceil(MOST_BYTES / slot_bytes),
    };
    slots.div_ceil(windows.max(1)).max(1)
}

pub fn scatter_add<T: Scatterable>(
    stream: &Stream,
    indices: &Region<u32>,
    values: &Region<T>,
    slots: &mut Region<T>,
    conclude: Conclude,
) -> Result<()> {
    must_match(indices.len(), values.len())?;
    if indices.is_empty() {
        return Ok(());
    }
    let chunk = chunk(stream, indices.len(), BATCH * THREADS).min(MOST_CHUNK);
    let scatter = Scatter {
        stream,
        indices,
        chunk,
        shape: Launch::new(indices.len().div_ceil(chunk), threads(stream)),
    };
    T::METHOD.0(&scatter, values, slots, conclude)
}

/// Queues a panic if there is a `fault`.
pub fn report(stream: &Stream, fault: &Region<u64>, slots: &mut Region<u8>) -> Result<()> {
    stream.launch(&scatter_report, 1, (fault, slots))
}
