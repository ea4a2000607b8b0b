//! Sums, dot products and row sums.

use device_kernels::kernel::Unsafe;
use device_kernels::kernel::param::{
    Atomics, Optional, Output, SharedSlice, Slice, Total, Totals, Value,
};
use device_kernels::prelude::*;
use host::{Launch, Region, Result, Stream};

use super::shape::{chunk, has_gpu_kernels};
use super::{Entry, Size, must_match};
use crate::kernels::access::THREADS;
use crate::kernels::sum::{Addend, cpu, gpu, normalize_sums, round_sums, rows};

/// The most rows whose accumulators are in the scratch at once.
const LONG_ROWS: usize = 1 << 12;

/// The most rows in one launch of groups, which keeps its threads within every device's limit.
const SHORT_ROWS: usize = 1 << 24;

/// An element that has exact sums: `f32`, `f64`, `f16` or `bf16`.
///
/// `T::Total` is the type of its sum: `f64` for `f64`, and otherwise `f32`.
#[diagnostic::on_unimplemented(message = "`{Self}` has no exact sum; use f32, f64, f16 or bf16")]
pub trait Summand: Addend {
    #[doc(hidden)]
    const KERNELS: Kernels<Self>;
}

/// A kernel of blocks that adds `A` and `B`, by chunks, to `S`, and may round that to an `F`.
type ByBlocks<A, B, S, F> = Entry<
    (
        A,
        B,
        Size,
        S,
        Atomics<u32>,
        Optional<Output<F, Anywhere>>,
        SharedSlice<i32>,
    ),
    Unsafe,
>;

#[allow(clippy::type_complexity, reason = "these are the kernels' signatures")]
pub struct Kernels<T: Addend> {
    sum_by_blocks: ByBlocks<Slice<T>, Size, Totals<T::Total>, T::Total>,
    sum_by_cores: Entry<(Slice<T>, Size, Size, Totals<T::Total>)>,
    dot_by_blocks: ByBlocks<Slice<T>, Slice<T>, Total<T::Total>, T::Total>,
    dot_by_cores: Entry<(Slice<T>, Slice<T>, Size, Total<T::Total>)>,
    short_rows: Entry<(Slice<T>, Size, Value<u32>, Output<T::Total, Anywhere>)>,
    round: Entry<(Slice<Accumulator<T::Total>>, Output<T::Total>)>,
    normalize: Entry<(Output<Accumulator<T::Total>>,)>,
}

macro_rules! summands {
    ($($type:ty => $total:ty),+) => {$(
        impl Summand for $type {
            const KERNELS: Kernels<Self> = Kernels {
                sum_by_blocks: gpu::sum_by_blocks::<Self>,
                sum_by_cores: cpu::sum_by_cores::<Self>,
                dot_by_blocks: gpu::dot_by_blocks::<Self>,
                dot_by_cores: cpu::dot_by_cores::<Self>,
                short_rows: rows::sum_short_rows::<Self>,
                round: round_sums::<$total>,
                normalize: normalize_sums::<$total>,
            };
        }
    )+};
}

summands!(f32 => f32, f64 => f64, f16 => f32, bf16 => f32);

/// Exact sums of `T` in device memory.
pub type Exact<'a, T> = Region<'a, Accumulator<<T as Addend>::Total>>;

/// What is summed.
#[derive(Clone, Copy)]
pub enum Terms<'a, T> {
    /// Rows of this width, each with a sum of its own.
    Rows(&'a Region<'a, T>, usize),
    Products(&'a Region<'a, T>, &'a Region<'a, T>),
}

impl<'a, T: Summand> Terms<'a, T> {
    pub fn all(values: &'a Region<'a, T>) -> Self {
        Self::Rows(values, values.len())
    }

    /// How many terms each sum has.
    fn width(self) -> Result<usize> {
        match self {
            Self::Rows(_, width) => Ok(width),
            Self::Products(a, b) => must_match(a.len(), b.len()).map(|()| a.len()),
        }
    }

    /// The scratch for so many rows: an accumulator for each, and then a count of blocks for each.
    const fn scratch_bytes(rows: usize) -> usize {
        rows * (size_of::<Accumulator<T::Total>>() + size_of::<u32>())
    }

    /// Adds them up in `count` accumulators of the scratch, and passes those on to `finish`.
    pub fn accumulate<R>(
        self,
        stream: &Stream,
        count: usize,
        finish: impl FnOnce(&mut Exact<'_, T>) -> Result<R>,
    ) -> Result<R> {
        self.width()?;
        stream.with_scratch(Self::scratch_bytes(count), |scratch| {
            finish(&mut self.add_to(stream, count, scratch, None)?.cast_mut()?)
        })
    }

    /// Adds them up by blocks, and rounds each sum.
    fn round_to(self, stream: &Stream, sums: &mut Region<'_, T::Total>) -> Result<()> {
        let rows = sums.len();
        if self.width()? == 0 || !has_gpu_kernels(stream) {
            return self.accumulate(stream, rows, |totals| round::<T>(stream, totals, sums));
        }
        let queue =
            |scratch: &mut Region<'_, u8>| self.add_to(stream, rows, scratch, Some(sums)).map(drop);
        // SAFETY: each row has a block, and its last one leaves zeros.
        unsafe { stream.with_tidy_scratch(Self::scratch_bytes(rows), queue) }
    }

    /// Adds them to the accumulators of a `scratch` of zeros, and gives that part of it. Only a GPU's
    /// kernels can round to `sums`.
    fn add_to<'s>(
        self,
        stream: &Stream,
        rows: usize,
        scratch: &'s mut Region<'_, u8>,
        sums: Option<&mut Region<'_, T::Total>>,
    ) -> Result<Region<'s, u8>> {
        let (kernels, is_gpu) = (T::KERNELS, has_gpu_kernels(stream));
        let (Self::Rows(first, _) | Self::Products(first, _)) = self;
        let (most, threads) = match is_gpu {
            true => (gpu::MOST_CHUNK_BYTES / size_of::<T>(), THREADS),
            false => (cpu::MOST_CHUNK, 1),
        };
        let chunk = chunk(stream, first.len(), 16 * THREADS).min(most);
        let shape = Launch::new([self.width()?.div_ceil(chunk), rows], threads);
        let (mut accumulators, mut arrivals) =
            scratch.split_at_mut(rows * size_of::<Accumulator<T::Total>>())?;
        let (totals, arrivals) = (&mut accumulators.cast_mut()?, &mut arrivals.cast_mut()?);
        let words = gpu::shared_words::<T::Total>();
        match self {
            Self::Rows(values, width) if is_gpu => {
                let arguments = (values, width, chunk, totals, arrivals, sums, words);
                // SAFETY: the scratch is zeros, and the grid has two axes.
                unsafe { stream.launch_unsafe(&kernels.sum_by_blocks, shape, arguments) }
            }
            Self::Products(a, b) if is_gpu => {
                let arguments = (a, b, chunk, totals, arrivals, sums, words);
                // SAFETY: likewise, and a `Sum` takes only the one accumulator of one row.
                unsafe { stream.launch_unsafe(&kernels.dot_by_blocks, shape, arguments) }
            }
            Self::Rows(values, width) => {
                stream.launch(&kernels.sum_by_cores, shape, (values, width, chunk, totals))
            }
            Self::Products(a, b) => {
                stream.launch(&kernels.dot_by_cores, shape, (a, b, chunk, totals))
            }
        }?;
        Ok(accumulators)
    }

    /// Their one sum, rounded.
    pub fn rounded(self, stream: &Stream, out: &mut Region<'_, T::Total>) -> Result<()> {
        must_match(1, out.len())?;
        match self {
            Self::Rows(values, width @ 1..) => row_sums(stream, values, width, out),
            _ => self.round_to(stream, out),
        }
    }

    /// Their one sum, as words that can be added to others.
    pub fn partial(self, stream: &Stream, out: &mut Exact<'_, T>) -> Result<()> {
        must_match(1, out.len())?;
        self.accumulate(stream, 1, |total| {
            stream.launch(&T::KERNELS.normalize, 1, (&mut *total,))?;
            stream.copy(total, out)
        })
    }
}

pub fn round<T: Summand>(
    stream: &Stream,
    sums: &Exact<'_, T>,
    out: &mut Region<'_, T::Total>,
) -> Result<()> {
    must_match(sums.len(), out.len())?;
    stream.launch(&T::KERNELS.round, sums.len(), (sums, out))
}

/// A row gets blocks if it fills one many times over, or if groups would leave the device idle.
fn is_long(stream: &Stream, rows: usize, width: usize) -> bool {
    match has_gpu_kernels(stream) {
        true => width >= 1 << 14 || (width >= 1 << 11 && rows <= LONG_ROWS),
        false => width >= 1 << 10,
    }
}

pub fn row_sums<T: Summand>(
    stream: &Stream,
    values: &Region<'_, T>,
    width: usize,
    sums: &mut Region<'_, T::Total>,
) -> Result<()> {
    let rows = sums.len();
    must_match(rows.saturating_mul(width), values.len())?;
    if width == 0 {
        return stream.clear(sums);
    }
    let (is_gpu, is_long) = (has_gpu_kernels(stream), is_long(stream, rows, width));
    let batch = if is_long { LONG_ROWS } else { SHORT_ROWS };
    for first in (0..rows).step_by(batch) {
        let end = rows.min(first + batch);
        let values = values.slice(first * width..end * width)?;
        let sums = &mut sums.slice_mut(first..end)?;
        if is_long {
            Terms::Rows(&values, width).round_to(stream, sums)?;
        } else {
            let lanes = if is_gpu { (width / 8).clamp(1, 32) } else { 1 };
            let group = lanes.next_power_of_two();
            let arguments = (&values, width, group as u32, sums);
            stream.launch(&T::KERNELS.short_rows, (end - first) * group, arguments)?;
        }
    }
    Ok(())
}
