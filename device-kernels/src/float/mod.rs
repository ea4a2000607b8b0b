//! What lets one algorithm serve both `f32` and `f64`.

mod trial;
mod width;

pub(crate) use trial::Trial;
pub(crate) use width::{Retype, by_width};

use core::fmt::Debug;
use core::ops::{Add, AddAssign, BitAnd, BitOr, BitXor, Div, DivAssign, Mul, MulAssign, Neg, Not};
use core::ops::{Shl, Shr, Sub, SubAssign};

use crate::arch;
use crate::vector::Scalar;

/// `f32` or `f64`. Generic code gets the arithmetic operators and comparisons from it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a float that this function takes; use f32 or f64",
    label = "expected f32 or f64"
)]
pub trait Float:
    Ieee
    + bytemuck::Pod
    + Debug
    + PartialOrd
    + Send
    + Sync
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + AddAssign
    + SubAssign
    + MulAssign
    + DivAssign
{
    /// Positive zero.
    const ZERO: Self;
    /// One.
    const ONE: Self;
    /// Positive infinity.
    const INFINITY: Self;
    /// A quiet NaN.
    const NAN: Self;

    /// A literal in generic code, rounded to nearest: `F::lit(0.5)`.
    fn lit(value: f64) -> Self;
}

/// The format and the exact operations of a [`Float`]. It cannot be named outside this crate,
/// which seals `Float`.
pub trait Ieee: Copy + Scalar + 'static {
    /// The unsigned integer of the same width.
    type Bits: Word;
    /// The array of `i64` that holds an exact sum. `sum::words` says what is in it.
    type SumWords: bytemuck::Pod + AsRef<[i64]> + AsMut<[i64]> + Send + Sync;

    /// Tells the widths apart. Prefer `by_width!`, or the constants of `math::support`.
    const IS_F32: bool;
    /// Whether this is a `Trial`, for which a function gives NaN instead of taking a rare path.
    const IS_TRIAL: bool = false;
    /// Stored bits of the significand: one less than the precision.
    const FRACTION_BITS: u32;
    /// The exponent's bias, which is also the exponent of the largest finite value.
    const BIAS: i32;
    /// The largest finite value.
    const MAX: Self;
    /// The smallest positive normal value.
    const MIN_NORMAL: Self;

    /// The one of two constants that has this width.
    fn pick(single: f32, double: f64) -> Self;
    /// The one of two tables that has this width.
    fn pick_table<'a>(single: &'a [f32], double: &'a [f64]) -> &'a [Self];

    fn to_bits(self) -> Self::Bits;
    fn from_bits(bits: Self::Bits) -> Self;
    /// The top 32 bits: sign, exponent and leading fraction. A GPU's registers are this wide.
    fn high_word(self) -> u32;
    /// `self` with its top 32 bits replaced.
    fn with_high_word(self, high: u32) -> Self;
    /// Rounds to nearest.
    fn from_i32(n: i32) -> Self;
    /// Truncates and saturates; NaN gives 0.
    fn to_i32(self) -> i32;

    fn abs(self) -> Self;
    fn copysign(self, sign: Self) -> Self;
    fn is_nan(self) -> bool;
    /// `self * factor + addend`, rounded once.
    fn fma(self, factor: Self, addend: Self) -> Self;
    fn sqrt(self) -> Self;
    /// Rounds to the nearest integer, ties to even.
    fn rint(self) -> Self;
    fn floor(self) -> Self;
    fn ceil(self) -> Self;
    fn trunc(self) -> Self;

    /// Whether the sign bit is set.
    #[inline(always)]
    fn sign_bit(self) -> bool {
        (self.high_word() as i32) < 0
    }

    /// The bottom 32 bits.
    #[inline(always)]
    fn low_word(self) -> u32 {
        self.to_bits().into() as u32
    }

    /// `-self` if the top bit of `word` is set, else `self`.
    #[inline(always)]
    fn flip_sign(self, word: u32) -> Self {
        self.with_high_word(self.high_word() ^ word & 1 << 31)
    }

    /// 2^n, for n in the normal range.
    #[inline(always)]
    fn power_of_two(n: i32) -> Self {
        let biased = n.wrapping_add(Self::BIAS) as u32;
        Self::from_bits(Self::Bits::from(biased) << Self::FRACTION_BITS)
    }
}

/// The bit pattern of a [`Float`]: `u32` or `u64`.
pub trait Word:
    Copy
    + Ord
    + From<u32>
    + Into<u64>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;

    /// Keeps the low bits of `value`.
    fn truncate(value: u64) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;
    fn leading_zeros(self) -> u32;
    /// The low and the high word of `self * factor + carry`.
    fn carrying_mul(self, factor: Self, carry: Self) -> (Self, Self);
}

/// Methods that forward to a function of the same name in `$source`.
macro_rules! forward {
    ($($source:path => $name:ident($($arg:ident),*) -> $result:ty;)+) => {$(
        #[inline(always)]
        fn $name(self $(, $arg: Self)*) -> $result {
            $source(self $(, $arg)*)
        }
    )+};
}

macro_rules! float {
    ($float:ident, $bits:ident, $member:tt, $sum_words:literal) => {
        impl Float for $float {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;
            const INFINITY: Self = $float::INFINITY;
            const NAN: Self = $float::NAN;

            #[inline(always)]
            fn lit(value: f64) -> Self {
                value as Self
            }
        }

        impl Ieee for $float {
            type Bits = $bits;
            type SumWords = [i64; $sum_words];

            const IS_F32: bool = $bits::BITS == 32;
            const FRACTION_BITS: u32 = $float::MANTISSA_DIGITS - 1;
            const BIAS: i32 = $float::MAX_EXP - 1;
            const MAX: Self = $float::MAX;
            const MIN_NORMAL: Self = $float::MIN_POSITIVE;

            #[inline(always)]
            fn pick(single: f32, double: f64) -> Self {
                (single, double).$member
            }

            #[inline(always)]
            fn pick_table<'a>(single: &'a [f32], double: &'a [f64]) -> &'a [Self] {
                (single, double).$member
            }

            #[inline(always)]
            fn from_bits(bits: $bits) -> Self {
                $float::from_bits(bits)
            }

            #[inline(always)]
            fn high_word(self) -> u32 {
                (self.to_bits() >> ($bits::BITS - 32)) as u32
            }

            #[inline(always)]
            fn with_high_word(self, high: u32) -> Self {
                let low_bits = $bits::BITS - 32;
                let low = self.to_bits() & ((1 << low_bits) - 1);
                $float::from_bits($bits::from(high) << low_bits | low)
            }

            #[inline(always)]
            fn from_i32(n: i32) -> Self {
                n as Self
            }

            #[inline(always)]
            fn to_i32(self) -> i32 {
                self as i32
            }

            forward! {
                $float::to_bits => to_bits() -> $bits;
                $float::abs => abs() -> Self;
                $float::copysign => copysign(sign) -> Self;
                $float::is_nan => is_nan() -> bool;
                arch::ieee::$float::fma => fma(factor, addend) -> Self;
                arch::ieee::$float::sqrt => sqrt() -> Self;
                arch::ieee::$float::rint => rint() -> Self;
                arch::ieee::$float::floor => floor() -> Self;
                arch::ieee::$float::ceil => ceil() -> Self;
                arch::ieee::$float::trunc => trunc() -> Self;
            }
        }

        impl Word for $bits {
            const BITS: u32 = $bits::BITS;

            #[inline(always)]
            fn truncate(value: u64) -> Self {
                value as Self
            }

            forward! {
                $bits::wrapping_add => wrapping_add(other) -> Self;
                $bits::wrapping_sub => wrapping_sub(other) -> Self;
                $bits::leading_zeros => leading_zeros() -> u32;
                $bits::carrying_mul => carrying_mul(factor, carry) -> (Self, Self);
            }
        }
    };
}

float!(f32, u32, 0, 24);
float!(f64, u64, 1, 138);
