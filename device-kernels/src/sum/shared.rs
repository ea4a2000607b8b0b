//! Exact sums that many threads add to.

use core::marker::PhantomData;

use super::Accumulator;
use super::words::Words;
use crate::Float;
use crate::atomic::Atomic;

/// An exact sum that every thread may add to: the reproducible replacement for a float `atomicAdd`.
///
/// The launch passes `&mut buffer` with one [`Accumulator<T>`], such as `device.zeros(1)?`, and
/// `buffer.value()?` then gives the sum. It goes on from launch to launch until the buffer is cleared.
///
/// A term costs one integer atomic in f32 and two in f64, and a product twice that. A thread with
/// many terms does better to gather them in an `Accumulator`, and [`merge`](Self::merge) that.
#[derive(Clone, Copy)]
pub struct Sum<'a, T: Float> {
    words: *mut i64,
    borrow: PhantomData<&'a Accumulator<T>>,
}

impl<T: Float> Sum<'_, T> {
    /// The sum at `address`.
    ///
    /// # Safety
    /// Each of its words must meet the terms of [`Atomic::from_ptr`] while the result is in use.
    #[inline(always)]
    pub(crate) unsafe fn from_ptr(address: *mut Accumulator<T>) -> Self {
        Self {
            words: address.cast(),
            borrow: PhantomData,
        }
    }

    /// Adds `x`.
    #[inline(always)]
    pub fn add(mut self, x: T) {
        Words::add(&mut self, x);
    }

    /// Adds the exact product of `x` and `y`.
    #[inline(always)]
    pub fn add_product(mut self, x: T, y: T) {
        Words::add_product(&mut self, x, y);
    }

    /// Adds all the terms of `other`.
    #[inline(always)]
    pub fn merge(mut self, other: &Accumulator<T>) {
        Words::merge(&mut self, &other.0);
    }

    /// One step of [`merge`](Self::merge), so that each thread of a block can take a word.
    #[doc(hidden)]
    #[inline(always)]
    pub fn merge_word(mut self, word: usize, amount: i64) {
        if word < Accumulator::<T>::WORDS {
            Words::merge_word(&mut self, word, amount);
        }
    }

    /// Its value, which leaves it empty.
    ///
    /// # Safety
    /// Every other use of it in the launch must happen before this one.
    #[doc(hidden)]
    #[inline(always)]
    pub unsafe fn take(self) -> T {
        // SAFETY: the words are those of an accumulator, which no other thread has now.
        let sum = unsafe { &mut *self.words.cast::<Accumulator<T>>() };
        let value = sum.value();
        for word in sum.0.as_mut() {
            crate::unroll::by::<8>();
            *word = 0;
        }
        value
    }
}

impl<T: Float> Words<T> for Sum<'_, T> {
    #[inline(always)]
    fn fetch_add(&mut self, limb: usize, amount: i64) -> i64 {
        // SAFETY: `Words` keeps to the limbs, and all access to those is atomic.
        unsafe { Atomic::from_ptr(self.words.add(limb)) }.fetch_add(amount)
    }

    #[inline(always)]
    fn set(&mut self, word: usize) {
        // SAFETY: likewise for the marks.
        unsafe { Atomic::from_ptr(self.words.add(word)) }.store(1);
    }
}

/// Many [`Sum`]s. The launch passes `&mut buffer` with an [`Accumulator<T>`] for each.
///
/// ```
/// use device_kernels::prelude::*;
///
/// #[kernel]
/// pub fn deposit(cells: &[u32], masses: &[f32], grid: Sums<f32>) {
///     let i = thread::index().get();
///     if let Some(&cell) = cells.get(i) {
///         grid.at(cell as usize).add(masses[i]);
///     }
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Sums<'a, T: Float> {
    first: Sum<'a, T>,
    len: usize,
}

impl<'a, T: Float> Sums<'a, T> {
    /// # Safety
    /// As for [`Sum::from_ptr`], for `len` sums.
    #[inline(always)]
    pub(crate) unsafe fn from_raw(address: *mut Accumulator<T>, len: usize) -> Self {
        // SAFETY: it is used only if there is a first.
        let first = unsafe { Sum::from_ptr(address) };
        Self { first, len }
    }

    /// How many sums there are.
    #[inline(always)]
    pub fn len(self) -> usize {
        self.len
    }

    /// Whether there are none.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// One of the sums. Panics if `index` is out of bounds.
    #[inline(always)]
    #[track_caller]
    pub fn at(self, index: usize) -> Sum<'a, T> {
        assert!(index < self.len, "index out of bounds of the sums");
        // SAFETY: that sum exists, and is as good as the first.
        unsafe { Sum::from_ptr(self.first.words.cast::<Accumulator<T>>().add(index)) }
    }
}
