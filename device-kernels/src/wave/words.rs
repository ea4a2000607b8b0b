//! Plain data as the 32-bit words that lanes exchange.

use core::marker::PhantomData;

use bytemuck::Pod;

const MAX_WORDS: usize = 8;

/// The bytes of a `T`, padded with zeros to whole words.
#[derive(Clone, Copy)]
pub(crate) struct Words<T>([u32; MAX_WORDS], PhantomData<T>);

impl<T: Pod> Words<T> {
    const LEN: usize = {
        assert!(
            size_of::<T>() <= 4 * MAX_WORDS,
            "lanes exchange at most 32 bytes at a time"
        );
        size_of::<T>().div_ceil(4)
    };

    #[inline(always)]
    pub fn of(value: T) -> Self {
        let mut words = [0; MAX_WORDS];
        // SAFETY: `LEN` shows that a `T` fits, and a `Pod` has no padding to leave uninitialised.
        unsafe {
            words[..Self::LEN]
                .as_mut_ptr()
                .cast::<T>()
                .write_unaligned(value)
        };
        Self(words, PhantomData)
    }

    #[inline(always)]
    pub fn value(self) -> T {
        // SAFETY: a `T` fits in the words, and any bits are a valid `Pod`.
        unsafe { self.0.as_ptr().cast::<T>().read_unaligned() }
    }

    /// Replaces each word.
    #[inline(always)]
    pub fn map(mut self, replace: impl Fn(u32) -> u32) -> Self {
        for position in 0..Self::LEN {
            self.0[position] = replace(self.0[position]);
        }
        self
    }

    #[inline(always)]
    pub fn same_bits(self, other: Self) -> bool {
        (0..Self::LEN).all(|position| self.0[position] == other.0[position])
    }
}
