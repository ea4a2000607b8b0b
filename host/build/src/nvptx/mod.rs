//! Generates one PTX file for NVIDIA, which needs no linker.

mod literals;

use crate::error::Error;
use crate::llvm::Module;

/// What Rust cannot spell, as LLVM IR.
pub const SUPPORT: &[&str] = &[include_str!("../../nvptx/support.ll")];

/// Tells `host` that it may compile each kernel by itself, when it is first launched.
const SEPARABLE: &str = "// lockstep: kernels share no state\n";

pub fn ptx(module: Module) -> Result<String, Error> {
    let ir = module.ir();
    refuse_float_remainder(&ir)?;
    let ptx = literals::in_constant_memory(&module.assembly()?);
    refuse_undefined_functions(&ptx)?;
    let first_line = if has_mutable_static(&ir) {
        ""
    } else {
        SEPARABLE
    };
    Ok(ptx
        .split_inclusive("\n}\n")
        .fold(first_line.to_owned(), |all, function| {
            all + &without_unread_report(function)
        }))
}

/// A kernel that neither calls anything nor prints has no use for the report's address, and is
/// five instructions shorter if it does not store it.
fn without_unread_report(function: &str) -> String {
    let accesses = |line: &str, how: &str| {
        line.contains("[lockstep_report]") && line.trim_start().starts_with(how)
    };
    let may_read = function
        .lines()
        .any(|line| line.trim_start().starts_with("call") || accesses(line, "ld."));
    function
        .split_inclusive('\n')
        .filter(|line| may_read || !accesses(line, "st."))
        .collect()
}

/// PTX does not tell a constant from a variable, but the IR does. Shared memory ends with its block.
fn has_mutable_static(ir: &str) -> bool {
    let storage = |line: &str| {
        line.split(' ')
            .find(|word| ["constant", "global"].contains(word))
            == Some("global")
    };
    ir.lines().any(|line| {
        line.starts_with('@')
            && !line.contains("addrspace(3)")
            && !line.starts_with("@llvm.")
            && storage(line)
    })
}

/// LLVM turns `frem` into a division, a truncation and an fma, which is silently wrong.
fn refuse_float_remainder(ir: &str) -> Result<(), Error> {
    let Some(position) = ir.find(" = frem ") else {
        return Ok(());
    };
    let definition = ir[..position]
        .rsplit("\ndefine ")
        .next()
        .unwrap_or_default();
    let name = definition.split(['@', '(']).nth(1).unwrap_or_default();
    Err(Error::FloatRemainder(name.trim_matches('"').to_owned()))
}

fn refuse_undefined_functions(ptx: &str) -> Result<(), Error> {
    match ptx.lines().find(|line| line.starts_with(".extern .func")) {
        Some(line) => Err(Error::UndefinedFunction(
            line.rsplit(' ').next().unwrap_or(line).to_owned(),
        )),
        None => Ok(()),
    }
}
