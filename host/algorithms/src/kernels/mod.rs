//! The kernels.
//!
//! The CPU runs a block's threads in turn, so barriers and shuffles are slow there. An algorithm that
//! needs them has a second kernel, whose blocks are one thread each. Both give the same bits.
//! Of the CPUs only `Device::cpu_wave64` and tests run the first kind, so its body is inlined only on a GPU.

// What only the host calls is unused in a GPU's build.
#![cfg_attr(
    any(target_arch = "amdgpu", target_arch = "nvptx64"),
    allow(dead_code, unused_imports)
)]

pub mod access;
pub mod compact;
pub mod extreme;
pub mod fill;
pub mod quantize;
pub mod scan;
pub mod scatter;
pub mod sum;
