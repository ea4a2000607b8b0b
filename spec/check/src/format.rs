//! Binary floating-point formats, and rounding a real number to one.

use lockstep_spec::Type;
use rug::Float;
use rug::float::Round;

/// A binary floating-point format of at most 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    exponent_bits: u32,
    fraction_bits: u32,
    specials: Specials,
}

/// Which bit patterns are not numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Specials {
    /// The top exponent holds the infinities and the NaNs.
    Ieee,
    /// No infinity; all ones is NaN.
    TopIsNan,
    /// No infinity; the pattern of -0 is NaN, and the bias is one more.
    NegativeZeroIsNan,
    /// Every pattern is a number.
    None,
    /// No sign, zero or infinity: each pattern is a power of two, but all ones is NaN.
    Powers,
}

impl Format {
    /// IEEE binary64.
    pub const F64: Self = Self::new(11, 52, Specials::Ieee);
    /// IEEE binary32.
    pub const F32: Self = Self::new(8, 23, Specials::Ieee);
    /// IEEE binary16.
    pub const F16: Self = Self::new(5, 10, Specials::Ieee);
    /// bfloat16.
    pub const BF16: Self = Self::new(8, 7, Specials::Ieee);
    /// The 8-bit formats, in the order of `Fp8Kind`.
    pub const FP8: [Self; 4] = [
        Self::new(4, 3, Specials::TopIsNan),
        Self::new(5, 2, Specials::Ieee),
        Self::new(4, 3, Specials::NegativeZeroIsNan),
        Self::new(5, 2, Specials::NegativeZeroIsNan),
    ];
    /// The 6-bit formats, in the order of `Fp6Kind`.
    pub const FP6: [Self; 2] = [
        Self::new(3, 2, Specials::None),
        Self::new(2, 3, Specials::None),
    ];
    /// The 4-bit format.
    pub const FP4: Self = Self::new(2, 1, Specials::None);
    /// The scale of the block formats.
    pub const E8M0: Self = Self::new(8, 0, Specials::Powers);

    const fn new(exponent_bits: u32, fraction_bits: u32, specials: Specials) -> Self {
        Self {
            exponent_bits,
            fraction_bits,
            specials,
        }
    }

    /// The format of `ty`. A float that HIP passes as an integer has one only [in a call](crate::Scalar::in_call).
    pub fn of(ty: Type) -> Option<Self> {
        match ty {
            Type::F64 => Some(Self::F64),
            Type::F32 => Some(Self::F32),
            Type::F16 => Some(Self::F16),
            Type::Bf16 => Some(Self::BF16),
            Type::F8e4m3 => Some(Self::FP8[0]),
            Type::F8e5m2 => Some(Self::FP8[1]),
            Type::F8e4m3fnuz => Some(Self::FP8[2]),
            Type::F8e5m2fnuz => Some(Self::FP8[3]),
            Type::F6e3m2 => Some(Self::FP6[0]),
            Type::F6e2m3 => Some(Self::FP6[1]),
            Type::F4e2m1 => Some(Self::FP4),
            _ => None,
        }
    }

    /// Bits of the significand, the hidden one included.
    pub fn precision(self) -> u32 {
        self.fraction_bits + 1
    }

    /// The exponent of the smallest normal value.
    pub(crate) fn min_exponent(self) -> i32 {
        2 - (1 << (self.exponent_bits - 1)) - i32::from(!self.has_negative_zero())
    }

    /// The exponent of the smallest subnormal value.
    pub(crate) fn least_exponent(self) -> i32 {
        self.min_exponent() - self.fraction_bits as i32
    }

    /// The exponent of the largest finite value.
    pub(crate) fn max_exponent(self) -> i32 {
        ((self.max_bits() + self.missing_zero()) >> self.fraction_bits) as i32 - 1
            + self.min_exponent()
    }

    /// 1 if there is no zero, which makes each pattern one less than it would be otherwise.
    fn missing_zero(self) -> u64 {
        (self.specials == Specials::Powers).into()
    }

    /// The largest finite value.
    pub fn max(self) -> f64 {
        self.decode(self.max_bits())
    }

    /// The sign bit.
    pub fn sign_mask(self) -> u64 {
        1 << (self.exponent_bits + self.fraction_bits)
    }

    /// The pattern of the largest finite value.
    pub(crate) fn max_bits(self) -> u64 {
        match self.specials {
            Specials::Ieee => self.sign_mask() - (1 << self.fraction_bits) - 1,
            Specials::TopIsNan | Specials::Powers => self.sign_mask() - 2,
            Specials::NegativeZeroIsNan | Specials::None => self.sign_mask() - 1,
        }
    }

    /// Whether it has the infinities.
    pub(crate) fn has_infinity(self) -> bool {
        self.specials == Specials::Ieee
    }

    /// Whether it has -0.
    pub fn has_negative_zero(self) -> bool {
        !matches!(
            self.specials,
            Specials::NegativeZeroIsNan | Specials::Powers
        )
    }

    /// Whether it has a NaN.
    pub(crate) fn has_nan(self) -> bool {
        self.specials != Specials::None
    }

    /// What a NaN becomes.
    fn nan_bits(self) -> u64 {
        match self.specials {
            Specials::Ieee => self.max_bits() + 1 + (1 << (self.fraction_bits - 1)),
            Specials::TopIsNan | Specials::NegativeZeroIsNan | Specials::Powers => {
                self.max_bits() + 1
            }
            Specials::None => self.max_bits(),
        }
    }

    /// Whether a bit pattern is a NaN.
    #[inline]
    pub(crate) fn is_nan(self, bits: u64) -> bool {
        let largest = self.max_bits() + u64::from(self.has_infinity());
        self.has_nan() && bits == self.nan_bits() || bits & (self.sign_mask() - 1) > largest
    }

    /// The value of a bit pattern. Every one is exact as an f64.
    pub fn decode(self, bits: u64) -> f64 {
        if self == Self::F64 {
            return f64::from_bits(bits);
        }
        if self == Self::F32 {
            return f32::from_bits(bits as u32).into();
        }
        let magnitude = bits & (self.sign_mask() - 1);
        let value = if self.is_nan(bits) {
            f64::NAN
        } else if magnitude > self.max_bits() {
            f64::INFINITY
        } else {
            let magnitude = magnitude + self.missing_zero();
            let binade = (magnitude >> self.fraction_bits).saturating_sub(1);
            let significand = magnitude - (binade << self.fraction_bits);
            significand as f64 * power_of_two(self.least_exponent() + binade as i32)
        };
        if bits & self.sign_mask() == 0 {
            value
        } else {
            -value
        }
    }

    /// The exponent of the unit in the last place of a finite `value`.
    pub(crate) fn ulp_exponent(self, value: &Float) -> i32 {
        let exponent = value.get_exp().map_or(i32::MIN, |exponent| exponent - 1);
        exponent.clamp(self.min_exponent(), self.max_exponent()) - self.fraction_bits as i32
    }

    /// Rounds `value` once. Where the format has no infinity, a NaN takes its place, and without
    /// that the largest value. A format without a sign rounds the magnitude.
    pub fn encode(self, value: &Float, round: Round) -> u64 {
        if value.is_nan() {
            return self.nan_bits();
        }
        if self.specials == Specials::Powers && value.is_sign_negative() {
            return self.encode(&value.as_abs(), round);
        }
        let is_negative = value.is_sign_negative();
        let overflow = match (round, is_negative) {
            _ if !self.has_nan() => self.max_bits(),
            _ if value.is_infinite() => self.max_bits() + 1,
            (Round::Zero, _) | (Round::Down, false) | (Round::Up, true) => self.max_bits(),
            _ => self.max_bits() + 1,
        };
        let is_huge = value
            .get_exp()
            .is_some_and(|exponent| exponent - 1 > self.max_exponent());
        let magnitude = if is_huge || value.is_infinite() {
            overflow
        } else {
            let unit = self.ulp_exponent(value);
            let units = (value.clone() >> unit).to_integer_round(round);
            let significand = units.map_or(0, |(units, _)| units.abs().to_u64_wrapping());
            let binade = (unit - self.least_exponent()) as u64;
            ((binade << self.fraction_bits) + significand)
                .saturating_sub(self.missing_zero())
                .min(overflow)
        };
        let has_sign = magnitude != 0 || self.has_negative_zero();
        if is_negative && has_sign {
            magnitude | self.sign_mask()
        } else {
            magnitude
        }
    }

    /// The pattern nearest to `value`.
    pub fn nearest(self, value: f64) -> u64 {
        match self {
            Self::F64 => value.to_bits(),
            Self::F32 => (value as f32).to_bits().into(),
            _ => self.encode(
                &Float::with_val(f64::MANTISSA_DIGITS, value),
                Round::Nearest,
            ),
        }
    }

    /// The place of a pattern among all of them, in order of value; -0 is -1 and +0 is 0.
    pub fn rank(self, bits: u64) -> i64 {
        let magnitude = (bits & (self.sign_mask() - 1)) as i64;
        if bits & self.sign_mask() == 0 {
            magnitude
        } else {
            !magnitude
        }
    }

    /// The pattern at `rank`, stopping at the infinities.
    pub fn at_rank(self, rank: i64) -> u64 {
        let (sign, magnitude) = if rank < 0 {
            (self.sign_mask(), !rank)
        } else {
            (0, rank)
        };
        sign | (magnitude as u64).min(self.max_bits() + 1)
    }

    /// The pattern `steps` values above `bits`.
    pub(crate) fn step(self, bits: u64, steps: i64) -> u64 {
        self.at_rank(self.rank(bits).saturating_add(steps))
    }
}

/// 2^exponent, in the normal range of f64.
fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + f64::MAX_EXP - 1) as u64) << (f64::MANTISSA_DIGITS - 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encode(format: Format, value: f64, round: Round) -> u64 {
        format.encode(&Float::with_val(53, value), round)
    }

    #[test]
    fn the_largest_values_are_those_of_the_standards() {
        assert_eq!(
            Format::FP8.map(Format::max),
            [448.0, 57344.0, 240.0, 57344.0]
        );
        assert_eq!(
            [Format::F16.max(), Format::F32.max()],
            [65504.0, f32::MAX.into()]
        );
        assert_eq!(Format::FP8.map(Format::least_exponent), [-9, -16, -10, -17]);
        assert_eq!(Format::FP6.map(Format::max), [28.0, 7.5]);
        assert_eq!(
            [Format::FP4, Format::E8M0].map(Format::max),
            [6.0, 2f64.powi(127)]
        );
    }

    #[test]
    fn every_small_pattern_survives_a_round_trip() {
        let others = [Format::F16, Format::BF16, Format::FP4];
        for format in Format::FP8.into_iter().chain(Format::FP6).chain(others) {
            for bits in 0..2 * format.sign_mask() {
                let value = format.decode(bits);
                let back = encode(format, value, Round::Up);
                assert!(back == bits || value.is_nan() && format.decode(back).is_nan());
            }
        }
    }

    #[test]
    fn rounding_to_f32_agrees_with_mpfr_in_every_mode() {
        let top = f64::from(f32::MAX);
        let least = f64::from(f32::from_bits(1));
        let values = [
            0.1,
            1e-40,
            1e-60,
            least / 2.0,
            least * 1.5,
            top * (1.0 + 1e-8),
            1e39,
            0.0,
        ];
        for value in values.into_iter().flat_map(|value| [value, -value]) {
            for round in [Round::Nearest, Round::Down, Round::Up, Round::Zero] {
                let expected = Float::with_val(53, value).to_f32_round(round).to_bits();
                assert_eq!(
                    encode(Format::F32, value, round),
                    u64::from(expected),
                    "{value} {round:?}"
                );
            }
        }
    }
}
