//! An exact sum as a plain value.

use core::fmt;

use bytemuck::{Pod, Zeroable};

use super::rounding;
use super::words::{DIGIT_BITS, Mark, Words, limbs, word_count};
use crate::{Float, unroll};

/// The exact sum of any number of `T`, and of their products. All bytes zero is the empty sum.
///
/// It takes 192 bytes for f32 and 1104 for f64. On a GPU a thread keeps those in local memory, so
/// give its kernel `allow_local_memory`.
///
/// ```
/// use device_kernels::sum::Accumulator;
///
/// let mut here = Accumulator::new();
/// here.add(f32::MAX);
/// here.add_product(f32::MAX, 2.0);
/// let there = Accumulator::from_iter([-f32::MAX, 0.25, -f32::MAX, -f32::MAX]);
///
/// // What `MPI_Allreduce` does with the words of two ranks.
/// let (here, there) = (here.to_words(), there.to_words());
/// let words = core::array::from_fn(|i| here[i] + there[i]);
/// assert_eq!(Accumulator::<f32>::from_words(words).value(), 0.25);
/// ```
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Accumulator<T: Float>(pub(super) T::SumWords);

// SAFETY: it is an array of `i64`, and any values of those are a sum.
unsafe impl<T: Float> Zeroable for Accumulator<T> {}
// SAFETY: as above.
unsafe impl<T: Float> Pod for Accumulator<T> {}

impl<T: Float> Accumulator<T> {
    /// How many `i64` it is made of: 24 for f32 and 138 for f64.
    pub const WORDS: usize = word_count::<T>();

    /// The sum of no terms.
    #[inline(always)]
    pub fn new() -> Self {
        Self::zeroed()
    }

    /// Adds `x`.
    #[inline(always)]
    pub fn add(&mut self, x: T) {
        Words::add(self, x);
    }

    /// Adds the exact product of `x` and `y`.
    #[inline(always)]
    pub fn add_product(&mut self, x: T, y: T) {
        Words::add_product(self, x, y);
    }

    /// Adds all the terms of `other`.
    #[inline(always)]
    pub fn merge(&mut self, other: &Self) {
        Words::merge(self, &other.0);
    }

    /// The sum, rounded once to nearest.
    #[inline(always)]
    pub fn value(&self) -> T {
        rounding::value(&self.0)
    }

    /// The sum as an array of [`WORDS`](Self::WORDS) `i64`. Adding up to 2^31 such arrays element by
    /// element, as MPI, NCCL and RCCL do, gives the words of the sum of all their terms.
    ///
    /// The same terms give the same words, however they were added.
    #[inline(always)]
    pub fn to_words(mut self) -> T::SumWords {
        self.normalize();
        self.0
    }

    /// The sum with these words: those of [`to_words`](Self::to_words), or a total of such.
    #[inline(always)]
    pub fn from_words(words: T::SumWords) -> Self {
        Self(words)
    }

    /// Makes its own bytes those of [`to_words`](Self::to_words). The sum stays the same.
    #[doc(hidden)]
    #[inline(always)]
    pub fn normalize(&mut self) {
        if let Some(special) = rounding::special::<T>(&self.0) {
            *self = Self::new();
            return self.add_special(special);
        }
        let words = self.0.as_mut();
        let [ordinary, minus_zero] = [Mark::Ordinary, Mark::MinusZero].map(Mark::word::<T>);
        words[minus_zero] = i64::from(words[minus_zero] != 0 && words[ordinary] == 0);
        words[ordinary] = i64::from(words[ordinary] != 0);

        let limbs = &mut words[..limbs::<T>()];
        let (last, mut carry) = (limbs.len() - 1, 0);
        for limb in &mut limbs[..last] {
            unroll::by::<4>();
            let sum = i128::from(*limb) + i128::from(carry);
            (*limb, carry) = (i64::from(sum as u32), (sum >> DIGIT_BITS) as i64);
        }
        limbs[last] = limbs[last].wrapping_add(carry);
    }
}

impl<T: Float> Words<T> for Accumulator<T> {
    #[inline(always)]
    fn fetch_add(&mut self, limb: usize, amount: i64) -> i64 {
        let limb = &mut self.0.as_mut()[limb];
        core::mem::replace(limb, limb.wrapping_add(amount))
    }

    #[inline(always)]
    fn set(&mut self, word: usize) {
        self.0.as_mut()[word] = 1;
    }
}

impl<T: Float> Default for Accumulator<T> {
    #[inline(always)]
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Float> Extend<T> for Accumulator<T> {
    #[inline(always)]
    fn extend<I: IntoIterator<Item = T>>(&mut self, terms: I) {
        for term in terms {
            self.add(term);
        }
    }
}

impl<T: Float> FromIterator<T> for Accumulator<T> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = T>>(terms: I) -> Self {
        let mut sum = Self::new();
        sum.extend(terms);
        sum
    }
}

impl<T: Float> fmt::Debug for Accumulator<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Accumulator").field(&self.value()).finish()
    }
}
