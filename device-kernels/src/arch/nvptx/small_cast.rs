//! Conversions of small floats. `None` asks for software.

use super::instruction::{SM_80, SM_90, ptx, ptx_rounded};
use crate::math;
use crate::round::{Nearest, Rounding, TowardZero};
use crate::small::format::Format::{self, Bf16, E2M1, E2M3, E3M2, E4M3, E5M2, F16};
use crate::small::format::Overflow::{self, Saturate, Standard};

#[inline(always)]
pub(crate) fn widen(format: Format, bits: u16) -> Option<f32> {
    let half = match format {
        F16 => bits,
        E5M2 => bits << u8::BITS,
        E4M3 if SM_90 => {
            let pair: u32 = ptx!(["cvt.rn.f16x2.e4m3x2"] reg32 <- reg16 bits);
            pair as u16
        }
        _ => return None,
    };
    Some(ptx!(["cvt.f32.f16"] reg32 <- reg16 half))
}

#[inline(always)]
pub(crate) fn narrow(
    format: Format,
    x: f32,
    rounding: Rounding,
    overflow: Overflow,
) -> Option<u16> {
    Some(match (format, rounding, overflow) {
        (F16, _, Standard) => ptx_rounded!(rounding, ["cvt", ".f16.f32"] reg16 <- reg32 x),
        (Bf16, _, Standard) if SM_90 => {
            ptx_rounded!(rounding, ["cvt", ".bf16.f32"] reg16 <- reg32 x)
        }
        _ => narrow_pair(format, [x, 0.0], rounding, overflow)?[0],
    })
}

#[inline(always)]
pub(crate) fn narrow_pair(
    format: Format,
    [low, high]: [f32; 2],
    rounding: Rounding,
    overflow: Overflow,
) -> Option<[u16; 2]> {
    macro_rules! cvt {
        ($modifiers:literal, $class:ident) => {
            ptx!(["cvt", $modifiers, ".f32"] $class <- reg32 high, reg32 low)
        };
    }
    let halves = |pair: u32| [pair as u16, (pair >> u16::BITS) as u16];
    let bytes = |pair: u16| [u16::from(pair as u8), pair >> u8::BITS];
    Some(match (format, rounding, overflow) {
        (F16, Nearest, Standard) if SM_80 => halves(cvt!(".rn.f16x2", reg32)),
        (F16, TowardZero, Standard) if SM_80 => halves(cvt!(".rz.f16x2", reg32)),
        (Bf16, Nearest, Standard) if SM_80 => halves(cvt!(".rn.bf16x2", reg32)),
        (Bf16, TowardZero, Standard) if SM_80 => halves(cvt!(".rz.bf16x2", reg32)),
        // sm_89 has these too, but only from a later PTX version than LLVM declares for it.
        (E4M3, Nearest, Saturate) if SM_90 => bytes(cvt!(".rn.satfinite.e4m3x2", reg16)),
        (E5M2, Nearest, Saturate) if SM_90 => bytes(cvt!(".rn.satfinite.e5m2x2", reg16)),
        (E2M3, Nearest, _) if SM_90 => through_fp8(format, E4M3, [low, high]),
        (E3M2, Nearest, _) if SM_90 => through_fp8(format, E5M2, [low, high]),
        (E2M1, Nearest, _) => [by_ramps(low), by_ramps(high)],
        _ => return None,
    })
}

/// The nearest fp4. Its pattern is the sum of three ramps, each clamped for free by the instruction that
/// makes it, where a minimum would run at half the rate.
///
/// Only one ramp is a fraction, and those before it add up to an even number. So adding them to 2^23 rounds
/// once, with ties to even.
#[inline(always)]
fn by_ramps(x: f32) -> u16 {
    // A NaN becomes 6.
    let x = math::fmin(x, 6.0);
    let ramp = |start: f32| math::saturate(math::fma(x.abs(), 0.5, -0.5 * start));
    let sum = math::fma(ramp(2.0), 2.0, math::fma(ramp(0.0), 4.0, 8_388_608.0)) + ramp(4.0);
    (sum.to_bits() & 7 | x.to_bits() >> 28 & 8) as u16
}

/// Each fp6 has the fraction of an fp8. Scaled so that their least values coincide, a magnitude has
/// the same pattern in both, and only the sign has to move.
#[inline(always)]
fn through_fp8(fp6: Format, fp8: Format, [low, high]: [f32; 2]) -> [u16; 2] {
    let (max, ratio) = (fp6.decode(fp6.max()), fp8.decode(1) / fp6.decode(1));
    // A NaN becomes `max`.
    let scaled = |x| math::fmax(math::fmin(x, max), -max) * ratio;
    let (low, high) = (scaled(low), scaled(high));
    let pair: u16 = match fp8 {
        E4M3 => ptx!(["cvt.rn.satfinite.e4m3x2.f32"] reg16 <- reg32 high, reg32 low),
        _ => ptx!(["cvt.rn.satfinite.e5m2x2.f32"] reg16 <- reg32 high, reg32 low),
    };
    let moved = (pair | pair >> 2 & 0x2020) & 0x3f3f;
    [moved & 0xff, moved >> u8::BITS]
}
