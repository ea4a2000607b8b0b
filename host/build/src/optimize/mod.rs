//! What LLVM does to a module, between reading it and generating code.

mod checks;
mod copies;
mod unroll;
mod wide_casts;

use std::ffi::CStr;
use std::path::Path;

use crate::error::Error;
use crate::llvm::Module;
use crate::llvm::View::{Generic, Gpu};
use crate::target::Target;
use crate::{amdgpu, compiler, nvptx};

const OPTIONS: [&CStr; 3] = [
    // A short loop of known length is worth unrolling at five times the size that suits a CPU: its
    // loads then overlap, and its bounds checks merge.
    c"-unroll-threshold-aggressive=1500",
    c"-unroll-full-max-count=64",
    // From sm_100 on, LLVM would pack pairs of f32 operations. NVIDIA's assembler fuses a packed
    // multiply with a packed add, even where each says how to round, and that changes results.
    c"-nvptx-no-f32x2",
];

/// Takes Rust's abstractions apart. The `Option` that `Iterator::next` returns is a branch and a
/// join, and until jump threading removes those, no loop has a trip count. That pass does nothing
/// for a GPU, so this runs [`Generic`]ally. It never copies a call that may hold a barrier.
const TIDY: &str = "sroa<modify-cfg>,early-cse,jump-threading,correlated-propagation,simplifycfg,instcombine<no-verify-fixpoint>,jump-threading,simplifycfg";

/// Assumptions about their addresses keep a panic's dead arguments on AMD's stack, so this clears
/// those away.
const AFTER_O3: &str = "function(drop-unnecessary-assumes,infer-address-spaces,sroa,instcombine<no-verify-fixpoint>,simplifycfg),globaldce";

/// Reading bitcode resets LLVM's intrinsics, which `compiler::FLAGS` marked as convergent with
/// everything else. The optimiser then drops the mark from each function that holds no barrier.
pub fn read(sysroot: &Path, target: &Target, bitcode: &[u8]) -> Result<Module, Error> {
    Module::read(&compiler::llvm_library(sysroot)?, &OPTIONS, target, bitcode)
}

/// Drops what no kernel reaches, and adds what the rest needs.
pub fn complete(module: &mut Module, target: &Target) -> Result<(), Error> {
    module.optimize(Generic, "globaldce")?;
    let support = match target {
        Target::Amd(_) => amdgpu::SUPPORT,
        Target::Nvidia(_) => nvptx::SUPPORT,
    };
    for ir in support {
        module.link(ir)?;
    }
    wide_casts::replace(module)
}

pub fn optimize(module: &mut Module, target: &Target) -> Result<(), Error> {
    inline_panics(module);
    copies::of_vectors_from_memory(module);
    module.optimize(
        Generic,
        &format!("function(lower-expect),cgscc(function-attrs),cgscc(inline,function({TIDY}))"),
    )?;
    // A GPU inlines far more.
    module.optimize(Gpu, "cgscc(inline),globaldce")?;
    module.optimize(Generic, &format!("function({TIDY})"))?;
    copies::of_vectors(module);
    copies::of_overlapping_words(module);
    unroll::follow_requests(module);
    unroll::free_arrays(module)?;
    module.optimize(Gpu, &format!("default<O3>,{AFTER_O3}"))?;
    checks::streamline(module, target)
}

/// `core` keeps its ways to panic out of line, each with the arguments of its message on the stack.
/// Inlined into the handler, which ignores those, they vanish, and all of `core::fmt` with them.
/// Otherwise one bounds check would cost a kernel a stack and twice the registers.
fn inline_panics(module: &Module) {
    for function in module
        .functions()
        .filter(|function| function.has_attribute("noreturn"))
    {
        if compiler::is_panicking(&function.name()) {
            function.always_inline();
        }
    }
}
