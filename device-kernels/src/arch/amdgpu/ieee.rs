//! LLVM's IEEE 754 operations, but for the f64 square root.
//!
//! Its f32 one needs no help: it tests both neighbours of `v_sqrt_f32`, which is within 1 ULP.

pub(crate) use crate::arch::gpu::ieee::f32;

pub(crate) mod f64 {
    use crate::arch::gpu::ieee::f64 as llvm;
    use crate::arch::portable::sqrt::from_estimate;

    pub(crate) use llvm::{ceil, floor, fma, rint, trunc};

    #[inline(always)]
    pub(crate) fn sqrt(x: f64) -> f64 {
        // LLVM takes the root of a constant itself, and exactly.
        if core::intrinsics::is_val_statically_known(x) {
            llvm::sqrt(x)
        } else {
            from_estimate(x, |x| crate::arch::estimate::rsqrt_f64(x))
        }
    }
}
