//! Block formats: a few narrow floats that share a scale.
//!
//! | Format | Elements | Scale |
//! |---|---|---|
//! | [`MXFP8_E4M3`], [`MXFP8_E5M2`], [`MXFP6_E2M3`], [`MXFP6_E3M2`], [`MXFP4`] | 32 | [`f8e8m0`] |
//! | [`NVFP4`] | 16 | [`f8e4m3`], times an f32 for the whole tensor |
//!
//! ```
//! use device_kernels::small::scaled::MXFP4;
//!
//! let values: [f32; 32] = std::array::from_fn(|i| i as f32);
//! let (elements, scale) = MXFP4.quantize(values);
//! let back: [f32; 32] = MXFP4.dequantize(elements, scale);
//! assert_eq!((scale.to_f32(), back[9], back[31]), (4.0, 8.0, 24.0));
//! ```
//!
//! | A block that | Has |
//! |---|---|
//! | is all zero | the least scale, whose pattern is 0, and zeros of the values' signs |
//! | holds a NaN or an infinity | a NaN for its scale and zeros for its elements, so every value comes back as NaN |
//! | is cut short | the scale that it would have if zeros filled it |

mod scale;

use core::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

pub use self::scale::Scale;
use super::format::Overflow::Saturate;
use super::{Packable, Packed, f4e2m1, f6e2m3, f6e3m2, f8e4m3, f8e5m2, f8e8m0};
use crate::cast::{self, Nearest, Single};
use crate::unroll;
use crate::vector::f32x2;

/// The Open Compute Project's MXFP8, with elements of E4M3.
pub const MXFP8_E4M3: BlockFormat<f8e4m3> = BlockFormat::STANDARD;
/// Its MXFP8, with elements of E5M2.
pub const MXFP8_E5M2: BlockFormat<f8e5m2> = BlockFormat::STANDARD;
/// Its MXFP6, with elements of E2M3.
pub const MXFP6_E2M3: BlockFormat<f6e2m3> = BlockFormat::STANDARD;
/// Its MXFP6, with elements of E3M2.
pub const MXFP6_E3M2: BlockFormat<f6e3m2> = BlockFormat::STANDARD;
/// Its MXFP4.
pub const MXFP4: BlockFormat<f4e2m1> = BlockFormat::STANDARD;
/// NVIDIA's NVFP4, with a [tensor scale](BlockFormat::with_tensor_scale) of 1.
pub const NVFP4: BlockFormat<f4e2m1, f8e4m3> = BlockFormat::STANDARD;

/// A format with elements `E` and a scale `S`, and its rule for choosing the scale. It can be an
/// argument of a kernel.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct BlockFormat<E, S = f8e8m0> {
    tensor_scale: f32,
    /// 0 or 1, in a word so that there is no padding.
    rounds_up: u32,
    types: PhantomData<(E, S)>,
}

// SAFETY: it is two words, and any bits in them are a value.
unsafe impl<E, S> Zeroable for BlockFormat<E, S> {}

// SAFETY: as above.
unsafe impl<E: Pod, S: Pod> Pod for BlockFormat<E, S> {}

impl<E: Packable<32>, S: Scale> BlockFormat<E, S> {
    const STANDARD: Self = Self {
        tensor_scale: 1.0,
        rounds_up: 0,
        types: PhantomData,
    };

    /// How many elements share a scale.
    #[inline(always)]
    pub const fn block_len(self) -> usize {
        S::BLOCK_LEN
    }

    /// How many scales `len` values have.
    #[inline(always)]
    pub const fn scales_for(self, len: usize) -> usize {
        len.div_ceil(S::BLOCK_LEN)
    }

    /// How many bytes the elements of `len` values fill, if they are [`Packed`].
    #[inline(always)]
    pub const fn bytes_for(self, len: usize) -> usize {
        let width = E::FORMAT.width() as usize;
        len / 8 * width + (len % 8 * width).div_ceil(8)
    }

    /// The same format with the round-up rule: the least scale with which no element saturates.
    /// NVFP4's own scale saturates, at magnitudes beyond 2688 times the tensor's scale.
    ///
    /// The standard rule of the MX formats is the Open Compute Project's, which puts the largest
    /// magnitude in the elements' top binade, where it may saturate. NVFP4's takes the nearest scale.
    #[inline(always)]
    #[must_use]
    pub const fn round_up(self) -> Self {
        Self {
            rounds_up: 1,
            ..self
        }
    }

    /// The elements and the scale of one block, or of a block that is cut short.
    #[inline(always)]
    pub fn quantize<const N: usize>(self, values: [impl Single; N]) -> (Packed<E, N>, S)
    where
        E: Packable<N>,
    {
        const { assert!(N <= S::BLOCK_LEN, "there are more values than a block has") };
        let scale = self.scale(values);
        (self.quantize_with_scale(values, scale), scale)
    }

    /// The scale that the rule gives these values.
    ///
    /// If several threads share a block, its scale is that of theirs with the greatest `to_bits()`.
    ///
    /// ```
    /// use device_kernels::prelude::*;
    /// use device_kernels::small::scaled::BlockFormat;
    /// use device_kernels::small::{Packed, f4e2m1, f8e8m0};
    ///
    /// /// Four threads to a block.
    /// #[kernel]
    /// pub fn to_mxfp4(
    ///     format: BlockFormat<f4e2m1>,
    ///     values: &[Vector<bf16, 8>],
    ///     mut elements: Out<Packed<f4e2m1, 8>>,
    ///     mut scales: Out<f8e8m0, PerGroup<4>>,
    /// ) {
    ///     let i = thread::index();
    ///     let own = values.get(i.get()).map_or([bf16::ZERO; 8], |own| **own);
    ///     let bits = wave::reduce_group::<4, _>(format.scale(own).to_bits(), u8::max);
    ///     if let Some(slot) = elements.get_mut(i) {
    ///         *slot = format.quantize_with_scale(own, f8e8m0::from_bits(bits));
    ///     }
    ///     if let Some(slot) = scales.get_mut() {
    ///         *slot = f8e8m0::from_bits(bits);
    ///     }
    /// }
    /// ```
    #[inline(always)]
    pub fn scale<const N: usize>(self, values: [impl Single; N]) -> S {
        // As integers, a NaN is above every number.
        let mut largest = 0;
        for value in values {
            unroll::fully();
            largest = largest.max(Into::<f32>::into(value).abs().to_bits());
        }
        let largest = f32::from_bits(largest);
        let limit = E::FORMAT.decode(E::FORMAT.max());
        let scale = S::fitting(largest, limit, self.tensor_scale, self.rounds_up != 0);
        match largest.is_finite() {
            true => scale,
            false => S::from_pattern(S::FORMAT.nan()),
        }
    }

    /// Each value over `scale`, as [`cast::saturating`] rounds it to nearest. If the scale is a NaN,
    /// the elements are zero.
    #[doc(alias("__amd_cvt_floatx2_to_fp4x2_scale", "__amd_cvt_floatx2_to_fp8x2_scale"))]
    #[doc(alias("__amd_cvt_bf16x32_to_fp6x32_scale", "__amd_cvt_bf16x16_to_fp6x16_scale"))]
    #[doc(alias("__amd_cvt_fp16x32_to_fp6x32_scale", "__amd_cvt_fp16x16_to_fp6x16_scale"))]
    #[doc(alias("__amd_cvt_floatx8_to_fp4x8_scale", "__amd_cvt_fp16x2_to_fp8x2_scale"))]
    #[doc(alias("__amd_cvt_bf16x2_to_fp8x2_scale", "__amd_cvt_bf16x8_to_fp8x8_scale"))]
    #[doc(alias = "__amd_cvt_floatx16_floatx16_to_fp6x32_scale")]
    #[doc(alias("__amd_cvt_floatx32_to_fp6x32_scale", "__amd_cvt_floatx16_to_fp6x16_scale"))]
    #[doc(alias("__amd_cvt_bf16x2_to_fp4x2_scale", "__amd_cvt_bf16x8_to_fp4x8_scale"))]
    #[doc(alias("__amd_cvt_fp16x2_to_fp4x2_scale", "__amd_cvt_fp16x8_to_fp4x8_scale"))]
    #[doc(alias("__amd_cvt_fp16x8_to_fp8x8_scale", "__amd_cvt_floatx8_to_fp8x8_scale"))]
    #[inline(always)]
    #[rustfmt::skip]
    pub fn quantize_with_scale<const N: usize>(
        self,
        values: [impl Single; N],
        scale: S,
    ) -> Packed<E, N>
    where
        E: Packable<N>,
    {
        let quotients = scale.divide(values.map(Into::into), self.tensor_scale);
        let mut elements = [E::zeroed(); N];
        for first in (0..N).step_by(2) {
            unroll::fully();
            let second = (first + 1).min(N - 1);
            let pair = f32x2::from([quotients[first], quotients[second]]);
            [elements[first], elements[second]] = *cast::saturating_pair(pair, Nearest);
        }
        zero_if_nan(elements.into(), scale)
    }

    /// As [`quantize_with_scale`](Self::quantize_with_scale), but each value is rounded by its own
    /// `random` bits, as in [`cast::stochastic`]. Under the [round-up rule](Self::round_up) nothing
    /// within the scale's range saturates, and so there is no bias.
    #[doc(alias("__amd_cvt_float_to_fp8_sr_scale", "__amd_cvt_floatx2_to_fp4x2_sr_scale"))]
    #[doc(alias = "__amd_cvt_floatx16_to_fp6x16_sr_scale")]
    #[doc(alias("__amd_cvt_floatx32_to_fp6x32_sr_scale", "__amd_cvt_fp16x32_to_fp6x32_sr_scale"))]
    #[doc(alias("__amd_cvt_bf16x32_to_fp6x32_sr_scale", "__amd_cvt_floatx8_to_fp4x8_sr_scale"))]
    #[doc(alias("__amd_cvt_bf16x2_to_fp4x2_sr_scale", "__amd_cvt_bf16x8_to_fp4x8_sr_scale"))]
    #[doc(alias("__amd_cvt_fp16x2_to_fp4x2_sr_scale", "__amd_cvt_fp16x8_to_fp4x8_sr_scale"))]
    #[doc(alias("__amd_cvt_floatx8_to_fp8x8_sr_scale", "__amd_cvt_fp16_to_fp8_sr_scale"))]
    #[doc(alias("__amd_cvt_fp16x8_to_fp8x8_sr_scale", "__amd_cvt_bf16_to_fp8_sr_scale"))]
    #[doc(alias = "__amd_cvt_bf16x8_to_fp8x8_sr_scale")]
    #[inline(always)]
    #[rustfmt::skip]
    pub fn quantize_stochastic<const N: usize>(
        self,
        values: [impl Single; N],
        scale: S,
        random: [u32; N],
    ) -> Packed<E, N>
    where
        E: Packable<N>,
    {
        let quotients = scale.divide(values.map(Into::into), self.tensor_scale);
        let mut elements = [E::zeroed(); N];
        for (at, element) in elements.iter_mut().enumerate() {
            unroll::fully();
            *element = E::from_pattern(E::FORMAT.encode_stochastic(quotients[at], random[at], Saturate));
        }
        zero_if_nan(elements.into(), scale)
    }

    /// Each element times `scale`, rounded to nearest. A tensor scale multiplies that in f32 first.
    #[doc(alias("__amd_cvt_fp8_to_float_scale", "__amd_cvt_fp4x2_to_floatx2_scale"))]
    #[doc(alias("__amd_cvt_fp8x2_to_floatx2_scale", "__amd_cvt_fp8x2_to_fp16x2_scale"))]
    #[doc(alias("__amd_cvt_fp8x8_to_fp16x8_scale", "__amd_cvt_fp8x2_to_bf16x2_scale"))]
    #[doc(alias("__amd_cvt_fp8x8_to_bf16x8_scale", "__amd_cvt_fp6x32_to_fp16x32_scale"))]
    #[doc(alias("__amd_cvt_fp6x32_to_bf16x32_scale", "__amd_cvt_fp6x32_to_floatx32_scale"))]
    #[doc(alias("__amd_cvt_fp4x2_to_fp16x2_scale", "__amd_cvt_fp4x8_to_fp16x8_scale"))]
    #[doc(alias("__amd_cvt_fp4x2_to_bf16x2_scale", "__amd_cvt_fp4x8_to_bf16x8_scale"))]
    #[doc(alias("__amd_cvt_fp4x8_to_floatx8_scale", "__amd_cvt_fp8x8_to_floatx8_scale"))]
    #[doc(alias("__amd_cvt_fp8_to_fp16_scale", "__amd_cvt_fp8_to_bf16_scale"))]
    #[doc(alias = "__amd_cvt_fp6x16_to_floatx16_scale")]
    #[inline(always)]
    #[rustfmt::skip]
    pub fn dequantize<T: Single, const N: usize>(self, elements: Packed<E, N>, scale: S) -> [T; N]
    where
        E: Packable<N>,
    {
        let (elements, mut values) = (elements.unpack(), [T::zeroed(); N]);
        for first in (0..N).step_by(2) {
            unroll::fully();
            let second = (first + 1).min(N - 1);
            let low = scale.multiply(elements[first].into(), self.tensor_scale);
            let high = scale.multiply(elements[second].into(), self.tensor_scale);
            [values[first], values[second]] = *cast::pair(f32x2::from([low, high]), Nearest);
        }
        values
    }
}

impl BlockFormat<f4e2m1, f8e4m3> {
    /// The same format, in which a value is its element, times its block's scale, times `tensor_scale`.
    ///
    /// The usual one is the tensor's largest magnitude over 2688, which is 6 times 448. It is `None`
    /// unless `tensor_scale` is positive and normal, and 2688 times it is finite.
    #[inline(always)]
    pub const fn with_tensor_scale(self, tensor_scale: f32) -> Option<Self> {
        match tensor_scale >= f32::MIN_POSITIVE && (6.0 * 448.0 * tensor_scale).is_finite() {
            true => Some(Self {
                tensor_scale,
                ..self
            }),
            false => None,
        }
    }
}

#[inline(always)]
fn zero_if_nan<P: Pod>(elements: P, scale: impl Scale) -> P {
    if scale.into().is_nan() {
        P::zeroed()
    } else {
        elements
    }
}
