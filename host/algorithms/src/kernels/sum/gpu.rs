//! Sums by blocks of many threads, whose integers are in shared memory.

use device_kernels::atomic::{AcqRel, Block, Device};
use device_kernels::prelude::*;
use device_kernels::sum::parts::{DIGIT_BITS, limbs};
use device_kernels::vector::Lane;

use super::expansion::Expansion;
use super::integers::Integers;
use super::terms::{Addend, Input, Term};
use crate::kernels::access::{THREADS, share};

/// The bits of a digit, which is half a limb of an accumulator. Only 32-bit atomics are native in
/// shared memory, and the rest of the word is room for carries.
const HALF: u32 = DIGIT_BITS / 2;

/// The most that a block may take of each input. A word of [`Digits`] has room for 2^15 additions,
/// and its column then gets at most 2^11 terms, each of which makes fewer than three.
pub const MOST_CHUNK_BYTES: usize = 128 << 10;

/// How many copies there are of each digit. A lane keeps to its own, and so to its own banks.
#[inline(always)]
const fn columns<F: Float>() -> usize {
    128 / size_of::<F>()
}

/// How many words of shared memory the kernels need.
#[inline(always)]
pub const fn shared_words<F: Float>() -> usize {
    2 * limbs::<F>() * columns::<F>()
}

/// One thread's view of its block's integers.
struct Digits<'a, F> {
    /// From its own column of the first digit on.
    words: &'a [Atomic<i32, Block>],
    /// The sum of its terms that were not finite.
    special: F,
}

impl<F: Float> Integers<F> for Digits<'_, F> {
    #[inline(always)]
    fn add_units(&mut self, significand: i64, position: u32, bits: u32) {
        let (first, shift) = (position / HALF, position % HALF);
        let add = |digit: u32, amount: i32| {
            let word = (first as usize + digit as usize) * columns::<F>();
            // SAFETY: an accumulator's limbs reach beyond any product, and any part of an expansion.
            unsafe { self.words.get_unchecked(word) }.fetch_add(amount);
        };
        let (mask, last) = ((1 << HALF) - 1, (bits - 1).div_ceil(HALF));
        add(0, (significand as i32) << shift & mask);
        let mut rest = match bits < i32::BITS {
            true => i64::from(significand as i32 >> (HALF - shift)),
            false => significand >> (HALF - shift),
        };
        for digit in 1..last {
            unroll::fully();
            add(digit, rest as i32 & mask);
            rest >>= HALF;
        }
        add(last, rest as i32);
    }

    #[inline(always)]
    fn add_special(&mut self, x: F) {
        self.special += x;
    }
}

/// Adds a block's `input` to `total`, in batches of `K` vectors of `N` terms for each thread.
#[cfg_attr(any(target_arch = "amdgpu", target_arch = "nvptx64"), inline(always))]
fn add_chunk<T: Addend + Lane<N>, const FACTORS: usize, const N: usize, const K: usize>(
    input: Input<T, FACTORS>,
    shared: &Shared<[i32]>,
    total: Sum<T::Total>,
) where
    [T::Total; FACTORS]: Term<Total = T::Total>,
{
    let (own, columns) = (thread::index_in_block(), columns::<T::Total>());
    let words = &shared.atomics()[..shared_words::<T::Total>()];
    for word in words.iter().skip(own).step_by(THREADS) {
        word.store(0);
    }
    block::barrier();

    let mut digits = Digits {
        words: &words[own % columns..],
        special: T::Total::ZERO,
    };
    let (mut held, mut done) = (Expansion::EMPTY, 0);
    while done < input.len() {
        unroll::never();
        held.absorb(
            input.load::<N, K>(done + own * N).as_flattened(),
            &mut digits,
        );
        done += K * THREADS * N;
    }
    held.spill(&mut digits);
    if !math::isfinite(digits.special) {
        total.add(digits.special);
    }

    let is_ordinary = block::barrier_or(!held.has_only_minus_zeros());
    if own == THREADS - 1 {
        // A zero leaves its mark, which decides the sign of a sum that is zero.
        total.add(Float::lit(if is_ordinary { 0.0 } else { -0.0 }));
    }
    if own < limbs::<T::Total>() {
        let mut limb = 0;
        for turn in 0..columns {
            unroll::by::<4>();
            let low = 2 * own * columns + (own + turn) % columns;
            limb += i64::from(words[low].load()) + (i64::from(words[low + columns].load()) << HALF);
        }
        total.merge_word(own, limb);
    }
}

/// Counts the block among the `arrivals` of its row. The last one rounds the row's `total` into
/// `sums`, and leaves the total and the count zero.
///
/// # Safety
/// The count must start at zero, and the block must be done with `total`, which only its row uses.
#[cfg_attr(any(target_arch = "amdgpu", target_arch = "nvptx64"), inline(always))]
unsafe fn round_if_last<F: Float>(
    total: Sum<F>,
    arrivals: &[Atomic<u32>],
    sums: Option<Out<F, Anywhere>>,
) {
    let Some(sums) = sums else { return };
    block::barrier();
    let row = block::id().y as usize;
    if thread::index_in_block() == 0
        && arrivals[row].with(AcqRel, Device).fetch_add(1) == block::grid_size().x - 1
    {
        arrivals[row].store(0);
        // SAFETY: each block's barrier and count have passed its additions on to this thread.
        sums.set(row, unsafe { total.take() });
    }
}

/// Adds each row of `values` to its total. Blocks along `x` share a row, and take a `chunk` each.
/// If there are `sums`, the totals move there, rounded.
///
/// # Safety
/// The `arrivals` must be zeros, and the grid must have one layer.
#[kernel(T = [f32, f64, f16, bf16], block = THREADS)]
pub unsafe fn sum_by_blocks<T: Addend>(
    values: &[T],
    width: usize,
    chunk: usize,
    totals: Sums<<T as Addend>::Total>,
    arrivals: &[Atomic<u32>],
    sums: Option<Out<<T as Addend>::Total, Anywhere>>,
    shared: Shared<[i32]>,
) {
    let (row, share) = (block::id().y as usize, share(width, chunk));
    let input = Input([values]).part(row * width + share.start..row * width + share.end);
    if const { size_of::<T>() == 8 } {
        add_chunk::<T, 1, 2, 4>(input, &shared, totals.at(row));
    } else {
        add_chunk::<T, 1, 4, 4>(input, &shared, totals.at(row));
    }
    // SAFETY: the caller vouches for the count and the grid.
    unsafe { round_if_last(totals.at(row), arrivals, sums) };
}

/// Adds the products of `a` and `b` to `total`. Each block takes a `chunk` of them. If there is a
/// `sum`, the total moves there, rounded.
///
/// # Safety
/// The `arrivals` must be zeros, and the grid must have one row of one layer.
#[kernel(T = [f32, f64, f16, bf16], block = THREADS)]
pub unsafe fn dot_by_blocks<T: Addend>(
    a: &[T],
    b: &[T],
    chunk: usize,
    total: Sum<<T as Addend>::Total>,
    arrivals: &[Atomic<u32>],
    sum: Option<Out<<T as Addend>::Total, Anywhere>>,
    shared: Shared<[i32]>,
) {
    let input = Input([a, b]).part(share(a.len(), chunk));
    if const { size_of::<T>() == 8 } {
        add_chunk::<T, 2, 2, 2>(input, &shared, total);
    } else {
        add_chunk::<T, 2, 4, 2>(input, &shared, total);
    }
    // SAFETY: the caller vouches for the count and the grid.
    unsafe { round_if_last(total, arrivals, sum) };
}
