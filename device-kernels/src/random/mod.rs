//! Counter-based random numbers: a value depends only on a seed, a stream and a position.
//!
//! Give each piece of work a stream of its own, and no result depends on the device or on the
//! launch's shape. These numbers are for simulation, not for secrets.
//!
//! ```
//! use device_kernels::prelude::*;
//!
//! /// Where each of many random walks ends.
//! #[kernel]
//! pub fn walk(seed: u64, steps: u32, mut ends: Out<f32>) {
//!     let i = thread::index();
//!     if let Some(end) = ends.get_mut(i) {
//!         let mut random = Random::new(seed, i.get() as u64);
//!         *end = (0..steps).map(|_| random.normal::<f32>()).sum();
//!     }
//! }
//! ```

mod deviates;
mod philox;
#[cfg(feature = "rand_core")]
mod traits;

use core::fmt;

pub use self::philox::philox;
use crate::bits;
use crate::float::by_width;
use crate::{Float, unroll};

/// A stream of random numbers, from Philox4x32-10. It works outside a kernel too.
///
/// A position counts 32-bit words, and wraps at 2^64. A `u32` or an f32 takes one. A `u64` or an
/// f64 takes two, after skipping one if the position is odd. Values at different positions are
/// independent, whatever their kinds.
///
/// ```
/// use device_kernels::random::Random;
///
/// let mut random = Random::new(2026, 0);
/// let [_, _, third] = random.normals::<f32, 3>();
/// random.seek(2);
/// assert_eq!(random.normal::<f32>(), third);
/// ```
#[doc(alias("curandStatePhilox4_32_10_t", "hiprandStatePhilox4_32_10_t"))]
#[derive(Clone)]
pub struct Random {
    seed: u64,
    stream: u64,
    position: u64,
    // The compiler drops those that a kernel does not use.
    words: Latest<[u32; 4]>,
    normals_f32: Latest<[f32; 4]>,
    normals_f64: Latest<[f64; 2]>,
}

/// What was made of the last block of Philox that was needed, which serves four positions.
#[derive(Clone, Copy)]
struct Latest<T> {
    block: u64,
    values: T,
}

impl<T> Latest<T> {
    /// Of no block: positions reach only the first 2^62.
    #[inline(always)]
    const fn unused(values: T) -> Self {
        let block = u64::MAX;
        Self { block, values }
    }
}

/// The first block of each kind's part of a stream.
///
/// A normal deviate is one of a pair, so it depends on the words of its neighbour's position too.
/// If a value of another kind could take those words, the two would be correlated.
#[derive(Clone, Copy)]
#[repr(u64)]
enum Part {
    Words = 0,
    NormalsF32 = 1 << 62,
    NormalsF64 = 2 << 62,
}

impl Random {
    /// The start of a `stream`. Any two seeds or streams are independent, consecutive ones too.
    #[doc(alias("curand_init", "hiprand_init"))]
    #[inline(always)]
    pub const fn new(seed: u64, stream: u64) -> Self {
        Self {
            seed,
            stream,
            position: 0,
            words: Latest::unused([0; 4]),
            normals_f32: Latest::unused([0.0; 4]),
            normals_f64: Latest::unused([0.0; 2]),
        }
    }

    /// Where the next value is taken. With the seed and the stream, it is the whole state.
    #[inline(always)]
    pub const fn position(&self) -> u64 {
        self.position
    }

    /// Goes to any `position`, at no cost.
    #[inline(always)]
    pub const fn seek(&mut self, position: u64) {
        self.position = position;
    }

    /// Goes forward by so many `positions`, at no cost.
    #[doc(alias = "skipahead")]
    #[inline(always)]
    pub const fn skip(&mut self, positions: u64) {
        self.position = self.position.wrapping_add(positions);
    }

    /// The next word: what `curand` gives after `curand_init(seed, stream, position, ..)`.
    #[doc(alias("curand", "hiprand"))]
    #[inline(always)]
    pub fn next_u32(&mut self) -> u32 {
        let position = self.take::<1>();
        one_of_four(self.words_at(position), position)
    }

    /// The next two words, of which the first is the low one.
    #[inline(always)]
    pub fn next_u64(&mut self) -> u64 {
        let position = self.take::<2>();
        one_of_two(joined(self.words_at(position)), position)
    }

    /// A uniform deviate between 0 and 1, and never either.
    ///
    /// It uses all 32 or 64 bits, so small values lie only 2^-32 or 2^-64 apart.
    #[doc(alias("curand_uniform", "curand_uniform_double"))]
    #[inline(always)]
    pub fn uniform<F: Float>(&mut self) -> F {
        use deviates::{uniform_f32, uniform_f64};
        by_width!(
            F,
            uniform_f32(self.next_u32()),
            uniform_f64(self.next_u64())
        )
    }

    /// A normal deviate of mean 0 and variance 1, by the Box-Muller transform. It is never zero,
    /// and its magnitude is below 7.45 in f32 and 9.50 in f64.
    #[doc(alias("curand_normal", "curand_normal_double", "gaussian"))]
    #[inline(always)]
    pub fn normal<F: Float>(&mut self) -> F {
        if is_one_word::<F>() {
            bytemuck::cast(self.normal_f32())
        } else {
            bytemuck::cast(self.normal_f64())
        }
    }

    /// An exponential deviate of mean 1: from 2^-33 to 22.9 in f32, and from 2^-65 to 45.1 in f64.
    #[inline(always)]
    pub fn exponential<F: Float>(&mut self) -> F {
        if is_one_word::<F>() {
            deviates::exponential(self.next_u32().into(), u32::BITS)
        } else {
            deviates::exponential(self.next_u64(), u64::BITS)
        }
    }

    /// What `N` calls of [`uniform`](Self::uniform) give.
    ///
    /// Four f32 or two f64 are one block of Philox. They cost least where the compiler can see that
    /// the position is a multiple of four, as after `seek(4 * i)`.
    #[doc(alias("curand_uniform4", "curand_uniform2_double"))]
    #[inline(always)]
    pub fn uniforms<F: Float, const N: usize>(&mut self) -> [F; N] {
        let mut values = [F::ZERO; N];
        for value in &mut values {
            unroll::fully();
            *value = self.uniform();
        }
        values
    }

    /// What `N` calls of [`normal`](Self::normal) give. See [`uniforms`](Self::uniforms).
    #[doc(alias("curand_normal4", "curand_normal2_double"))]
    #[inline(always)]
    pub fn normals<F: Float, const N: usize>(&mut self) -> [F; N] {
        let mut values = [F::ZERO; N];
        for value in &mut values {
            unroll::fully();
            *value = self.normal();
        }
        values
    }

    /// What `N` calls of [`exponential`](Self::exponential) give. See [`uniforms`](Self::uniforms).
    #[inline(always)]
    pub fn exponentials<F: Float, const N: usize>(&mut self) -> [F; N] {
        let mut values = [F::ZERO; N];
        for value in &mut values {
            unroll::fully();
            *value = self.exponential();
        }
        values
    }

    #[inline(always)]
    fn normal_f32(&mut self) -> f32 {
        let position = self.take::<1>();
        let block = position / 4;
        if self.normals_f32.block != block {
            let [first, second] = joined(self.block(Part::NormalsF32, block));
            let ([a, b], [c, d]) = (deviates::normals_f32(first), deviates::normals_f32(second));
            let values = [a, b, c, d];
            self.normals_f32 = Latest { block, values };
        }
        one_of_four(self.normals_f32.values, position)
    }

    #[inline(always)]
    fn normal_f64(&mut self) -> f64 {
        let position = self.take::<2>();
        let block = position / 4;
        if self.normals_f64.block != block {
            let [radius, angle] = joined(self.block(Part::NormalsF64, block));
            let values = deviates::normals_f64(radius, angle);
            self.normals_f64 = Latest { block, values };
        }
        one_of_two(self.normals_f64.values, position)
    }

    /// The words of the block that has `position`.
    #[inline(always)]
    fn words_at(&mut self, position: u64) -> [u32; 4] {
        let block = position / 4;
        if self.words.block != block {
            let values = self.block(Part::Words, block);
            self.words = Latest { block, values };
        }
        self.words.values
    }

    /// Moves past one or two `WORDS`, and gives the position of the first.
    #[inline(always)]
    fn take<const WORDS: u64>(&mut self) -> u64 {
        let first = self.position.wrapping_add(WORDS - 1) & !(WORDS - 1);
        self.position = first.wrapping_add(WORDS);
        first
    }

    /// The counter and the key are laid out as cuRAND's are.
    #[inline(always)]
    fn block(&self, part: Part, block: u64) -> [u32; 4] {
        let ([a, b], [c, d]) = (halves(part as u64 | block), halves(self.stream));
        philox([a, b, c, d], halves(self.seed))
    }
}

impl fmt::Debug for Random {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Random")
            .field("seed", &self.seed)
            .field("stream", &self.stream)
            .field("position", &self.position)
            .finish()
    }
}

#[inline(always)]
const fn is_one_word<F: Float>() -> bool {
    size_of::<F>() == size_of::<u32>()
}

#[inline(always)]
fn halves(n: u64) -> [u32; 2] {
    [n as u32, (n >> 32) as u32]
}

#[inline(always)]
fn joined([a, b, c, d]: [u32; 4]) -> [u64; 2] {
    [bits::join(a, b), bits::join(c, d)]
}

/// The value of a block that stands at `position`. An index would put the block in local memory.
#[inline(always)]
fn one_of_four<T>([a, b, c, d]: [T; 4], position: u64) -> T {
    let of_each_half = if position & 1 == 0 { [a, c] } else { [b, d] };
    one_of_two(of_each_half, position)
}

#[inline(always)]
fn one_of_two<T>([first, second]: [T; 2], position: u64) -> T {
    if position & 2 == 0 { first } else { second }
}
