//! The integers that hold an exact sum (a Kulisch accumulator), and how a term gets into them.
//!
//! The first words are limbs: limb `k` counts units of 2^(32 k) times the least product of two floats.
//! A limb has 64 bits, so it overlaps the next, and a carry is due only when it wraps. The last has
//! room for 2^85 of the largest product. A word for each [`Mark`] follows the limbs.

use crate::Float;

/// From one limb to the next.
pub const DIGIT_BITS: u32 = 32;

/// What the limbs cannot tell. Its word is not zero if there was such a term.
#[derive(Clone, Copy)]
pub enum Mark {
    Nan,
    PlusInfinity,
    MinusInfinity,
    MinusZero,
    /// A finite term other than -0.
    Ordinary,
}

impl Mark {
    const COUNT: usize = 5;

    #[inline(always)]
    pub const fn word<T: Float>(self) -> usize {
        limbs::<T>() + self as usize
    }
}

#[inline(always)]
pub const fn word_count<T: Float>() -> usize {
    size_of::<T::SumWords>() / size_of::<i64>()
}

/// How many of the words are limbs.
#[inline(always)]
pub const fn limbs<T: Float>() -> usize {
    word_count::<T>() - Mark::COUNT
}

/// The exponent of the least subnormal.
#[inline(always)]
pub const fn least_exponent<T: Float>() -> i32 {
    1 - T::BIAS - T::FRACTION_BITS as i32
}

/// The exponent of the first limb's unit.
#[inline(always)]
pub const fn unit_exponent<T: Float>() -> i32 {
    2 * least_exponent::<T>()
}

/// `x` as `significand * 2^exponent`, or `None` if it is zero or not finite.
#[inline(always)]
fn split<U: Float>(x: U) -> Option<(i64, i32)> {
    let magnitude: u64 = x.abs().to_bits().into();
    if magnitude.wrapping_sub(1) >= U::MAX.to_bits().into() {
        return None;
    }
    let steps = (magnitude >> U::FRACTION_BITS).max(1) - 1;
    let significand = (magnitude - (steps << U::FRACTION_BITS)) as i64;
    let sign = if x.sign_bit() { -1 } else { 1 };
    Some((sign * significand, steps as i32 + least_exponent::<U>()))
}

/// The words of a sum of `T`, wherever they lie.
pub trait Words<T: Float> {
    /// Adds to a limb with wrapping, and returns what it held.
    fn fetch_add(&mut self, limb: usize, amount: i64) -> i64;

    /// Makes a mark's word 1.
    fn set(&mut self, word: usize);

    /// Adds to a limb. If it wraps, it is 2^64 off, and the next limb makes that good. Other threads
    /// may add between the two steps, since each wrap is seen by the one addition that caused it.
    #[inline(always)]
    fn add_to_limb(&mut self, mut limb: usize, mut amount: i64) {
        while amount != 0 && limb < limbs::<T>() {
            crate::unroll::never();
            let before = self.fetch_add(limb, amount);
            // The first term of all finds a zero, so the others can spare the mark's word.
            if before == 0 {
                self.set(Mark::Ordinary.word::<T>());
            }
            if before.checked_add(amount).is_some() {
                break;
            }
            (limb, amount) = (limb + 1, amount.signum() << (i64::BITS - DIGIT_BITS));
        }
    }

    /// Adds `significand * 2^exponent`, which is a whole number of units. The significand has `bits`.
    #[inline(always)]
    fn add_scaled(&mut self, significand: i64, exponent: i32, bits: u32) {
        let position = (exponent - unit_exponent::<T>()) as u32;
        let (limb, shift) = ((position / DIGIT_BITS) as usize, position % DIGIT_BITS);
        if bits + DIGIT_BITS < i64::BITS {
            self.add_to_limb(limb, significand << shift);
        } else {
            self.add_to_limb(limb, i64::from((significand as u32) << shift));
            self.add_to_limb(limb + 1, significand >> (DIGIT_BITS - shift));
        }
    }

    /// Adds a zero, an infinity or a NaN.
    #[inline(always)]
    fn add_special(&mut self, x: T) {
        let mark = match (x == T::ZERO, x.sign_bit()) {
            _ if x.is_nan() => Mark::Nan,
            (true, false) => Mark::Ordinary,
            (true, true) => Mark::MinusZero,
            (false, false) => Mark::PlusInfinity,
            (false, true) => Mark::MinusInfinity,
        };
        self.set(mark.word::<T>());
    }

    #[inline(always)]
    fn add(&mut self, x: T) {
        let Some((significand, exponent)) = split(x) else {
            return self.add_special(x);
        };
        self.add_scaled(significand, exponent, T::FRACTION_BITS + 1);
    }

    #[inline(always)]
    fn add_product(&mut self, x: T, y: T) {
        let (Some((a, a_exponent)), Some((b, b_exponent))) = (split(x), split(y)) else {
            return self.add_special(x * y);
        };
        let (exponent, bits) = (a_exponent + b_exponent, T::FRACTION_BITS + 1);
        if 2 * bits < i64::BITS {
            self.add_scaled(a * b, exponent, 2 * bits);
        } else {
            let product = i128::from(a) * i128::from(b);
            self.add_scaled(product as i64 & ((1 << bits) - 1), exponent, bits);
            self.add_scaled((product >> bits) as i64, exponent + bits as i32, bits);
        }
    }

    /// Adds a word of another sum.
    #[inline(always)]
    fn merge_word(&mut self, word: usize, amount: i64) {
        if word < limbs::<T>() {
            self.add_to_limb(word, amount);
        } else if amount != 0 {
            self.set(word);
        }
    }

    #[inline(always)]
    fn merge(&mut self, other: &T::SumWords) {
        for (word, &amount) in other.as_ref().iter().enumerate() {
            crate::unroll::never();
            self.merge_word(word, amount);
        }
    }
}
