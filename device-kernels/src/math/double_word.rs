//! Numbers of twice the precision, held as the unevaluated sum of two floats.

use core::ops::Neg;

use super::estimate;
use crate::Float;

/// The value `hi + lo`, where `lo` is a small correction to `hi`.
///
/// Results are not renormalised unless a method says so: `lo` may be a few units in the last
/// place of `hi`. What is called exact assumes that nothing overflows or underflows.
#[derive(Clone, Copy)]
pub(crate) struct DoubleWord<F> {
    pub hi: F,
    pub lo: F,
}

impl<F: Float> DoubleWord<F> {
    #[inline(always)]
    pub fn new(hi: F, lo: F) -> Self {
        Self { hi, lo }
    }

    /// One float. Its `lo` is -0, the only zero whose addition the compiler may leave out.
    #[inline(always)]
    pub fn exact(value: F) -> Self {
        Self::new(value, -F::ZERO)
    }

    /// The one of two `[hi, lo]` constants that has this width.
    #[inline(always)]
    pub fn pick(single: [f32; 2], double: [f64; 2]) -> Self {
        Self::new(F::pick(single[0], double[0]), F::pick(single[1], double[1]))
    }

    /// `a + b` exactly.
    #[inline(always)]
    pub fn sum(a: F, b: F) -> Self {
        let hi = a + b;
        let from_b = hi - a;
        Self::new(hi, (a - (hi - from_b)) + (b - from_b))
    }

    /// `a + b` exactly, in half the steps, when `a` is zero or its exponent is at least `b`'s.
    #[inline(always)]
    pub fn ordered_sum(a: F, b: F) -> Self {
        let hi = a + b;
        Self::new(hi, b - (hi - a))
    }

    /// `a * b + c` with only `lo` rounded, when `c - hi` is exact. That is so where `c` is zero or
    /// at least twice the product, and where `hi` itself is exact and the product is a float.
    #[inline(always)]
    pub fn ordered_fma(a: F, b: F, c: F) -> Self {
        let hi = a.fma(b, c);
        Self::new(hi, a.fma(b, c - hi))
    }

    /// `a * b` exactly.
    #[inline(always)]
    pub fn product(a: F, b: F) -> Self {
        let hi = a * b;
        Self::new(hi, a.fma(b, -hi))
    }

    /// The same value with `hi` rounded to nearest.
    #[inline(always)]
    pub fn normalized(self) -> Self {
        Self::ordered_sum(self.hi, self.lo)
    }

    /// The value rounded to one float.
    #[inline(always)]
    pub fn value(self) -> F {
        self.hi + self.lo
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        let sum = Self::sum(self.hi, other.hi);
        Self::new(sum.hi, sum.lo + (self.lo + other.lo))
    }

    #[inline(always)]
    pub fn plus_float(self, other: F) -> Self {
        let sum = Self::sum(self.hi, other);
        Self::new(sum.hi, sum.lo + self.lo)
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        let product = other.times_float(self.hi);
        Self::new(product.hi, self.lo.fma(other.hi, product.lo))
    }

    #[inline(always)]
    pub fn times_float(self, other: F) -> Self {
        let product = Self::product(self.hi, other);
        Self::new(product.hi, self.lo.fma(other, product.lo))
    }

    /// The product, rounded to one float.
    #[inline(always)]
    pub fn rounded_times(self, other: Self) -> F {
        let small = self.hi.fma(other.lo, self.lo * other.hi);
        self.hi.fma(other.hi, small)
    }

    /// `self / divisor`, by one IEEE division. `1 / divisor` must be normal.
    #[inline(always)]
    pub fn over(self, divisor: Self) -> Self {
        self.over_by_reciprocal(divisor, F::ONE / divisor.hi)
    }

    /// `self / divisor`, given an estimate of `1 / divisor`. Where that has a relative error of e,
    /// `lo` is up to e times `hi`, and the result has a relative error of e^2.
    #[inline(always)]
    pub fn over_by_reciprocal(self, divisor: Self, reciprocal: F) -> Self {
        let hi = self.hi * reciprocal;
        Self::new(hi, self.less_product(hi, divisor) * reciprocal)
    }

    /// The quotient, rounded to one float, without an IEEE division. `1 / divisor` must be normal.
    #[inline(always)]
    pub fn rounded_over(self, divisor: Self) -> F {
        let reciprocal = estimate::reciprocal(divisor.hi);
        let rough = self.hi * reciprocal;
        self.less_product(rough, divisor).fma(reciprocal, rough)
    }

    /// `self - a b`, where the two nearly cancel.
    #[inline(always)]
    fn less_product(self, a: F, b: Self) -> F {
        a.fma(-b.lo, a.fma(-b.hi, self.hi) + self.lo)
    }

    /// The square root of a positive value.
    #[inline(always)]
    pub fn sqrt(self) -> Self {
        let hi = self.hi.sqrt();
        let residual = hi.fma(-hi, self.hi) + self.lo;
        Self::new(hi, residual * estimate::reciprocal(hi + hi))
    }
}

impl<F: Float> Neg for DoubleWord<F> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.hi, -self.lo)
    }
}
