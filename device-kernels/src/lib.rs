//! Everything that a kernel calls, with the same bits on AMD GPUs, NVIDIA GPUs and the CPU.
//!
//! ```
//! use device_kernels::prelude::*;
//!
//! #[kernel]
//! pub fn decay(rate: f32, times: &[f32], mut out: Out<f32>) {
//!     let i = thread::index();
//!     if let Some(slot) = out.get_mut(i) {
//!         *slot = math::exp(-rate * times[i.get()]);
//!     }
//! }
//!
//! // The functions work outside a kernel too.
//! assert_eq!(cast::to::<i32>(-0.5, Down), -1);
//! assert!(round::sqrt(2.0f32, Down) < round::sqrt(2.0f32, Up));
//! assert_eq!(hip::exp2f(3.0), math::exp2(3.0));
//! ```
//!
//! | For | See |
//! |---|---|
//! | numbers | [`math`], [`correct`], [`native`], [`fast`], [`round`], [`cast`], [`bits`], [`small`], [`vector`], [`complex`] |
//! | whole slices of them, on the CPU | [`slices`] |
//! | random numbers | [`random`] |
//! | parameters | [`#[kernel]`](macro@kernel), [`input`], [`out`], [`Shared`], [`atomic`], [`sum`] |
//! | threads | [`thread`], [`block`], [`wave`], [`unroll`], [`clock`], [`println!`] |
//! | generic code over `num_traits::Float` | `Reproducible`, with the feature `num-traits` |
//! | a port from HIP or CUDA | [`hip`] |
//!
//! The `lockstep-build` crate compiles kernels for GPUs, and `host` launches them.

#![no_std]
#![cfg_attr(
    any(target_arch = "amdgpu", target_arch = "nvptx64"),
    allow(internal_features, unused_features),
    feature(core_intrinsics, ffi_const, link_llvm_intrinsics),
    cfg_attr(not(lockstep_renamed_intrinsic_abi), feature(abi_unadjusted))
)]
#![cfg_attr(
    target_arch = "amdgpu",
    feature(f16, repr_simd, simd_ffi, stdarch_amdgpu)
)]
#![cfg_attr(target_arch = "nvptx64", feature(asm_experimental_arch))]

mod arch;
mod axes;
mod float;
#[cfg(feature = "num-traits")]
mod reproducible;
mod shared;

pub mod atomic;
pub mod bits;
pub mod block;
pub mod cast;
pub mod clock;
pub mod complex;
pub mod correct;
pub mod fast;
pub mod hip;
pub mod input;
pub mod kernel;
pub mod math;
pub mod native;
pub mod out;
pub mod prelude;
#[doc(hidden)]
pub mod print;
pub mod random;
pub mod round;
pub mod slices;
pub mod small;
pub mod sum;
pub mod thread;
pub mod unroll;
pub mod vector;
pub mod wave;

pub use float::Float;
pub use lockstep_macros::{Parameter, kernel, println};
#[cfg(feature = "num-traits")]
pub use reproducible::Reproducible;
pub use shared::Shared;

use lockstep_macros::{accurate_path, rare_path, with_fma};
