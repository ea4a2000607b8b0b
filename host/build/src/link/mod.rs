//! A package's bitcode becomes one code object or one PTX file.
//!
//! LLVM is driven directly. That lets us add what Rust cannot say, and optimise once, as a whole.
//! It ends its process when it meets what it cannot compile, so it gets a process of its own.

mod barrier_check;
mod entry;
mod job;
mod merge;
mod stack;
mod traps;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Output;

pub use self::barrier_check::check_barriers;
use self::job::Job;
pub use self::merge::merge;
pub use self::{barrier_check::serve as serve_barrier_check, job::serve};
use crate::error::Error;
use crate::files::{modified, read};
use crate::target::Target;
use crate::toolchain::Toolchain;

/// Links the kernels of the `package` in that folder, and returns the file of their
/// [`Program`](lockstep_abi::bundle::Program). It is kept until the `bitcode` or the builder changes.
pub fn link(
    toolchain: &Toolchain,
    target: &Target,
    package: &Path,
    bitcode: &Path,
) -> Result<PathBuf, Error> {
    let job = Job::new(toolchain, target, package, bitcode);
    let builder = env::current_exe().map_err(Error::at("the build script"))?;
    if modified(bitcode).max(modified(&builder)) < modified(&job.program()) {
        return Ok(job.program());
    }
    let output = job.run(None)?;
    if output.status.success() {
        return Ok(job.program());
    }
    Err(match output.stdout.is_empty() {
        true => blame(&job, target, output)?,
        false => Error::Refused(
            String::from_utf8_lossy(&output.stdout)
                .trim_end()
                .to_owned(),
        ),
    })
}

/// Finds a kernel on which LLVM aborts, by halving the list of them.
fn blame(job: &Job, target: &Target, mut failure: Output) -> Result<Error, Error> {
    let names = String::from_utf8_lossy(&read(&job.names()).unwrap_or_default()).into_owned();
    let names: Vec<_> = names.lines().collect();
    let mut suspects = 0..names.len();
    if !job.run(Some(0..0))?.status.success() {
        suspects.end = 0;
    }
    while suspects.len() > 1 {
        let middle = suspects.start + suspects.len() / 2;
        let output = job.run(Some(suspects.start..middle))?;
        if output.status.success() {
            suspects.start = middle;
        } else {
            (suspects.end, failure) = (middle, output);
        }
    }
    let said = String::from_utf8_lossy(&failure.stderr);
    let reason = said.lines().find(|line| !line.trim().is_empty());
    Ok(Error::Aborted {
        kernel: names[suspects].first().map(|&name| name.to_owned()),
        target: target.name(),
        reason: reason.map_or_else(|| failure.status.to_string(), str::to_owned),
    })
}
