//! The only place that knows the target.
//!
//! One of `amdgpu`, `nvptx` and `cpu` is compiled. It owes every module of this table, with the
//! same signatures as the others. It may write a module itself, or take it from `gpu`, which holds
//! what the two GPUs share, or from `portable`, which stands in for instructions that it lacks.
//!
//! | Module | Items | What they must give |
//! |---|---|---|
//! | `ieee` | `fma`, `sqrt`, `rint`, `floor`, `ceil`, `trunc`, in `f32` and `f64` | IEEE 754's result, subnormals included |
//! | `extremes` | `min`, `max` | IEEE 754's minimumNumber and maximumNumber |
//! | `round` | `add`, `sub`, `mul`, `div`, `rcp`, `sqrt`, `fma` | the correctly rounded result in each direction |
//! | `cast` | `RoundFrom` for the conversions that can round, among floats and integers of 32 and 64 bits | what [`cast::to`](crate::cast::to) promises |
//! | `clamp` | `magnitude`, `absolute` | the exact result, or `None` |
//! | `exponent` | `ldexp`, `frexp` | the result of [`math`](crate::math)'s function, or `None` |
//! | `half` | `scalar`, `packed` | the correctly rounded 16-bit result, or `None` |
//! | `small_cast` | `widen`, `narrow`, `narrow_pair` | the correctly rounded conversion, or `None` |
//! | `estimate` | `exp2`, `log2`, `rcp`, `rsqrt`, `sqrt`, `rcp_f64`, `rsqrt_f64`, `IS_PRESENT` | for normal arguments and results: in f32, 1 ULP or what NVIDIA's unit gives; in f64, 20 bits |
//! | `approximate` | `cos`, `div`, `exp2`, `log2`, `rcp`, `rsqrt`, `sin`, `sqrt`, `tanh`, `times` | enough for the bounds of [`fast`](crate::fast) |
//! | `dot` | `wrapping` | the dot product of packed integers, or `None` |
//! | `bytes` | `permute` | four bytes chosen from eight |
//! | `processor` | the macros `choosing_fma` and `end_trial`, `vectorized`, `if_odd` | the same result, by the instructions that this processor has |
//! | `atomic` | `fence`, `Word` for `u16`, `u32` and `u64`, and `WideWord` for the last two | at least the order and the scope asked for |
//! | `racy` | `load`, `store`, `load_vector`, `store_vector` | accesses to any `Pod`, whose race gives unspecified values and nothing undefined |
//! | `watch` | `read`, `write` | word of a use of shared memory, to a target that looks for races |
//! | `thread` | `thread_id`, `block_id`, `block_size`, `grid_size`, `pause`, `report` | the running thread's place, and its launch's report |
//! | `block` | `shared_memory`, `barrier`, `barrier_count` | the block's memory, and barriers that order it |
//! | `gather` | `gather`, `IS_PRESENT` | if present, a barrier at which one thread sees the values of all |
//! | `wave` | `size`, `lane`, `count_below`, `compute_unit`, `barrier`, `active_mask`, `ballot`, `read`, `read_near`, `read_first`, `reduce` | votes and exchanges between lanes; `reduce` may give `None` |
//! | `clock` | `cycles`, `wall` | the counters of [`clock`](crate::clock) |
//! | `entry` | the macro `__entry_points` | a kernel's entry points |
//!
//! `None` means that there is no instruction, and the caller computes the same bits in software. Of
//! the modules from `ieee` to `bytes`, only `estimate` and `approximate` may give results that differ
//! between targets, apart from the sign and payload of a NaN.

/// Declares intrinsics of LLVM, under the name that this compiler has for their ABI.
#[cfg(any(target_arch = "amdgpu", target_arch = "nvptx64"))]
macro_rules! llvm_intrinsics {
    ($($declarations:tt)*) => {
        #[cfg(not(lockstep_renamed_intrinsic_abi))]
        #[allow(improper_ctypes)]
        unsafe extern "unadjusted" { $($declarations)* }
        #[cfg(lockstep_renamed_intrinsic_abi)]
        #[allow(improper_ctypes)]
        unsafe extern "llvm-intrinsic" { $($declarations)* }
    };
}

#[cfg(target_arch = "amdgpu")]
mod amdgpu;
#[cfg(not(any(target_arch = "amdgpu", target_arch = "nvptx64")))]
mod cpu;
#[cfg(any(target_arch = "amdgpu", target_arch = "nvptx64"))]
mod gpu;
#[cfg(target_arch = "nvptx64")]
mod nvptx;
mod portable;

#[cfg(target_arch = "amdgpu")]
use amdgpu as target;
#[cfg(not(any(target_arch = "amdgpu", target_arch = "nvptx64")))]
use cpu as target;
#[cfg(target_arch = "nvptx64")]
use nvptx as target;

// `cast` holds only trait implementations, which need no name.
pub(crate) use target::{
    approximate, atomic, block, bytes, clamp, clock, dot, entry, estimate, exponent, extremes,
    gather, half, ieee, processor, racy, round, small_cast, thread, watch, wave,
};

/// Whether a short `#[rare_path]` stays a call. AMD's compiler inlines it whatever it is told, and on
/// the CPU a call would keep a loop from being vectorised. Where it is inlined, a rare path that
/// repeats the common one would double the code.
pub(crate) const KEEPS_CALLS: bool = cfg!(target_arch = "nvptx64");

/// Tells the builder how to unroll the loop around this call.
#[inline(always)]
pub(crate) fn unroll(_count: u32) {
    #[cfg(lockstep_build)]
    {
        unsafe extern "C" {
            safe fn lockstep_unroll(count: u32);
        }
        lockstep_unroll(_count);
    }
}
