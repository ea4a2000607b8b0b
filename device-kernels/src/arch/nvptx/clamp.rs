//! Limiting a magnitude in one instruction.

use bytemuck::cast;

use super::instruction::{SM_80, ptx};
use crate::Float;

/// `x` with its magnitude cut to the positive `limit`. A NaN stays one.
#[inline(always)]
pub(crate) fn magnitude<F: Float>(x: F, limit: F) -> Option<F> {
    // sm_86 has the instruction too, but the PTX version that LLVM picks for it does not.
    if !(F::IS_F32 && cfg!(lockstep_sm_at_least = "89")) {
        return None;
    }
    let (x, limit): (f32, f32) = (cast(x), cast(limit));
    let clamped: f32 = ptx!(["min.NaN.xorsign.abs.f32"] reg32 <- reg32 x, reg32 limit);
    Some(cast(clamped))
}

unsafe extern "unadjusted" {
    #[link_name = "llvm.minimum.f32"]
    safe fn minimum(x: f32, y: f32) -> f32;
}

/// `|x|`, cut to `limit`. A NaN stays one.
#[inline(always)]
pub(crate) fn absolute<F: Float>(x: F, limit: F) -> Option<F> {
    // An operand of `asm!` is an integer to LLVM, whose magnitude would cost an instruction.
    (F::IS_F32 && SM_80).then(|| cast(minimum(cast(x.abs()), cast(limit))))
}
