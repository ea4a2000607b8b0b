//! All that the builder assumes of one release of Rust, and so all that a new one may change.
//!
//! To take on a release, run `scripts/test-compiler` with it and widen [`TESTED`]. What is marked
//! "untested" prepares for a change that upstream has merged, and that no tested release has.

use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::Command;

use lockstep_abi::names::LLVM_LIBRARY;

use crate::error::Error;
use crate::variable::cargo_variable;

/// The minor versions that pass the emitted-code tests and the digests. GPU code uses unstable
/// features and LLVM's intrinsics, so an earlier one cannot build it, and a later one may not.
pub const TESTED: RangeInclusive<u32> = 95..=96;

/// Flags for every crate of the GPU build.
pub const FLAGS: [&str; 10] = [
    "-Copt-level=3",
    "-Ccodegen-units=1",
    "-Cdebug-assertions=off",
    // Stop at bitcode, in the form that is merged into one program.
    "-Clinker-plugin-lto",
    "-Clto=fat",
    "-Cembed-bitcode=yes",
    // Neither rustc nor LLVM knows that a call may hold a barrier, and each would copy one into
    // both arms of a branch. It takes both flags to stop that. Once rustc marks GPU functions as
    // convergent itself (rust#153995), they should do no harm: untested, and checked before use.
    "-Zmir-enable-passes=-JumpThreading",
    "-Cllvm-args=--force-attribute=convergent",
    // That marks LLVM's own intrinsics too, which cripples it, so it does nothing else here.
    "-Cno-prepopulate-passes",
    "-Cpasses=forceattrs",
];

/// Makes rustc merge a crate and all that it depends on into one file of bitcode. Only a run that
/// links does that.
pub const MERGE_FLAGS: [&str; 2] = ["--crate-type=staticlib", "--emit=llvm-bc,link"];

/// How `core` is compiled, beside [`FLAGS`].
pub const CORE_FLAGS: [&str; 4] = [
    "--edition=2024",
    "--crate-type=rlib",
    "--cap-lints=allow",
    "-Zforce-unstable-if-unmarked",
];

/// rustc links this crate to every other. It holds the routines that LLVM calls where a processor
/// lacks an instruction, but LLVM makes no such calls on a GPU, so an empty one will do.
pub const COMPILER_BUILTINS: &str =
    "#![feature(compiler_builtins)]\n#![compiler_builtins]\n#![no_std]\n";

/// Makes a cargo command print what it would build, with each crate's features, and stop.
pub const UNIT_GRAPH: [&str; 2] = ["--unit-graph", "-Zunstable-options"];

/// Makes cargo give `cfg(lockstep_nested)` to build scripts and their dependencies, and still link
/// them as it is configured to.
pub const NESTED: [&str; 4] = [
    "-Zhost-config",
    "-Ztarget-applies-to-host",
    "--config=target-applies-to-host=true",
    "--config=host.rustflags=['--cfg=lockstep_nested']",
];

/// `LLVMFastMathNoSignedZeros`. From Rust 1.96 on, it is how `f32::max` leaves the zeros' order open.
pub const NO_SIGNED_ZEROS: u32 = 1 << 3;

/// Whether a function that never returns, by its mangled name, is on the way of a panic.
pub fn is_panicking(symbol: &str) -> bool {
    symbol.contains("4core") || symbol.ends_with("rust_begin_unwind")
}

/// Whether a function, by its mangled name, is of those in `core` that format a float.
pub fn is_formatting(symbol: &str) -> bool {
    symbol.contains("4core3fmt") || symbol.contains("4core3num")
}

/// The minor version in what `rustc --version` prints.
pub fn minor_version(version: &str) -> Option<u32> {
    version
        .strip_prefix("rustc 1.")?
        .split('.')
        .next()?
        .parse()
        .ok()
}

/// The `cfg` values that tell device code how this compiler differs, given the ABIs that it lists.
pub fn cfgs(conventions: &str) -> Vec<String> {
    // Untested: rust#161398 renames `extern "unadjusted"` and removes its feature.
    let is_renamed = conventions.lines().any(|name| name == "llvm-intrinsic");
    is_renamed
        .then(|| "lockstep_renamed_intrinsic_abi".to_owned())
        .into_iter()
        .collect()
}

pub fn core_source(sysroot: &Path) -> PathBuf {
    sysroot.join("lib/rustlib/src/rust/library/core/src/lib.rs")
}

/// The LLVM that rustc itself uses, and so the one that reads its bitcode.
pub fn llvm_library(sysroot: &Path) -> Result<PathBuf, Error> {
    let dir = sysroot.join("lib");
    let mut files = fs::read_dir(&dir).map_err(Error::at(&dir))?.flatten();
    let file = files.find(|file| file.file_name().to_string_lossy().starts_with(LLVM_LIBRARY));
    let missing = || {
        Error::Llvm(format!(
            "it is not in {}; use a toolchain from rustup",
            dir.display()
        ))
    };
    file.map(|file| file.path()).ok_or_else(missing)
}

pub fn linker(sysroot: &Path) -> Result<Command, Error> {
    let tools = sysroot.join("lib/rustlib").join(cargo_variable("HOST")?);
    let mut linker = Command::new(tools.join("bin/rust-lld"));
    linker.args(["-flavor", "gnu"]);
    Ok(linker)
}

/// The folder above the profiles, such as `target`, given a build script's `OUT_DIR`. That is
/// `PROFILE/build/NAME-HASH/out` in it, and after cargo#17354 `PROFILE/build/NAME/HASH/out`.
pub fn build_dir(out_dir: &Path) -> Option<&Path> {
    let mut candidates = out_dir.ancestors().skip(2).take(2);
    let scripts = candidates.find(|dir| dir.ends_with("build"))?;
    scripts.parent()?.parent()
}

/// The list of what rustc read for a library's `.rmeta`. It lies beside it in either layout.
pub fn dependency_list(metadata: &Path) -> Option<PathBuf> {
    let stem = metadata.file_name()?.to_str()?.strip_suffix(".rmeta")?;
    Some(metadata.with_file_name(format!("{}.d", stem.strip_prefix("lib")?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_build_directory_is_found_in_both_layouts() {
        for out_dir in ["/t/debug/build/k-1a/out", "/t/debug/build/k/1a/out"] {
            assert_eq!(build_dir(Path::new(out_dir)), Some(Path::new("/t")));
        }
        assert_eq!(build_dir(Path::new("/build/another/tool/k/out")), None);
    }

    #[test]
    fn the_renamed_abi_is_told_from_the_list() {
        assert!(cfgs("C\nunadjusted\n").is_empty());
        assert_eq!(cfgs("C\nllvm-intrinsic\n").len(), 1);
    }
}
