//! Makes an AMD code object, with the linker that ships with Rust.

mod division;
mod symbols;

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use lockstep_abi::bundle::Usage;

use self::symbols::{Symbol, symbols};
use crate::code::Code;
use crate::compiler;
use crate::error::Error;
use crate::files::{read, replace};
use crate::llvm::Module;
use crate::target::Target;
use crate::toolchain::output;

/// What Rust cannot spell, as LLVM IR.
pub const SUPPORT: &[&str] = &[
    include_str!("../../amdgpu/atomic.ll"),
    include_str!("../../amdgpu/block.ll"),
    include_str!("../../shared/racy.ll"),
];

/// The address space of statics.
pub const GLOBAL: u32 = 1;

/// Its scratch files are named after `stem`.
pub fn code_object(
    mut module: Module,
    target: &Target,
    sysroot: &Path,
    stem: &Path,
) -> Result<Code, Error> {
    division::mend(&mut module)?;
    // HIP loads version 5 from 5.3 on. Version 6 needs HIP 6.3, and only adds generic targets.
    let version = if target.is_generic() { 600 } else { 500 };
    module.link(&format!(
        "!llvm.module.flags = !{{!0}}\n!0 = !{{i32 1, !\"amdhsa_code_object_version\", i32 {version}}}"
    ))?;

    let kernels = module.kernel_names();
    let mut unlinked = module.object()?.to_vec();
    // LLVM leaves what it counted in symbols, which the linker discards.
    let symbols = symbols(&unlinked).map_err(|error| Error::Llvm(error.to_string()))?;
    fix_stack_sizes(&mut unlinked, &kernels, &symbols);
    let usage = |kernel: &String| {
        let count = |what| {
            symbols
                .get(&format!("{kernel}.{what}"))
                .map_or(0, |count| count.value.try_into().unwrap_or(u32::MAX))
        };
        let (local_bytes, registers) = (
            count("private_seg_size"),
            count("num_vgpr") + count("num_agpr"),
        );
        (
            kernel.clone(),
            Usage {
                local_bytes,
                registers,
            },
        )
    };

    let [object, linked] = ["o", "elf"].map(|extension| stem.with_extension(extension));
    replace(&object, unlinked)?;
    let mut linker = compiler::linker(sysroot)?;
    // A missing variable would otherwise surface only when the code is loaded.
    linker.args(["-shared", "--no-undefined", "--discard-all"]);
    output(
        linker.arg(&object).arg("-o").arg(&linked),
        "linking the AMD code object",
    )?;
    let code = read(&linked)?;
    for file in [object, linked] {
        fs::remove_file(&file).map_err(Error::at(&file))?;
    }
    Ok(Code {
        bytes: code,
        usage: kernels.iter().map(usage).collect(),
        pieces: HashMap::new(),
    })
}

/// Takes back LLVM's note that a kernel's stack may outgrow the size that it states, since that size
/// includes the room for recursion. With the note, older releases of HIP cut the size to 16 KiB.
fn fix_stack_sizes(object: &mut [u8], kernels: &[String], symbols: &HashMap<String, Symbol>) {
    /// `USES_DYNAMIC_STACK` in a kernel descriptor: its byte, and its mask there.
    const FLAG: (usize, u8) = (57, 1 << 3);
    /// The same in the metadata, which is MessagePack: a key, then `true`.
    const ENTRY: &[u8] = b"\xb3.uses_dynamic_stack\xc3";
    const FALSE: u8 = 0xc2;
    for kernel in kernels {
        let descriptor = symbols[&format!("{kernel}.kd")].position;
        object[descriptor.expect("a descriptor lies in a section") + FLAG.0] &= !FLAG.1;
    }
    for end in ENTRY.len()..=object.len() {
        if object[..end].ends_with(ENTRY) {
            object[end - 1] = FALSE;
        }
    }
}
