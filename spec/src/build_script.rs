//! What the build scripts share that write kernels from the list.

use std::path::PathBuf;
use std::{env, fs, process};

use crate::{Function, functions, select};

/// The functions that `variable` names, or all of them. A wrong name ends the build.
pub fn selected(variable: &str) -> Vec<&'static Function> {
    println!("cargo::rerun-if-env-changed={variable}");
    let list = env::var(variable).unwrap_or_default();
    let names: Vec<_> = list
        .split([',', ' '])
        .filter(|name| !name.is_empty())
        .collect();
    if names.is_empty() {
        return functions().iter().collect();
    }
    select(&names).unwrap_or_else(|error| {
        println!("cargo::error={variable}: {error}");
        process::exit(0)
    })
}

/// Writes a file for `include!`. One that is already current keeps its date, so that nothing is
/// rebuilt for it.
pub fn write(name: &str, source: &str) {
    let path = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR")).join(name);
    if fs::read_to_string(&path).ok().as_deref() != Some(source) {
        fs::write(&path, source).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    }
}
