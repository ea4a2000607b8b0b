//! docs/functions.md is what the list says. `BLESS=1 cargo test -p lockstep-spec` rewrites it.

use std::{env, fs};

use lockstep_spec::{Family, Function, functions};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/functions.md");

const BY_PATH: &str = "A name with a module is not HIP's. The command takes it, and a kernel calls what the third column names,
with the signature shown.

";

fn introduction() -> String {
    let differing = Family::ALL
        .iter()
        .filter(|family| !family.tier().is_reproducible());
    let differing: Vec<_> = differing
        .map(|family| format!("`{}`", family.name()))
        .collect();
    let noun = if differing.len() == 1 {
        "family"
    } else {
        "families"
    };
    format!(
        "# Functions

Each function is `device_kernels::hip::NAME`, with HIP's signature; an out-parameter is a `&mut`. The third column
names what does the same in the Rust API, whose rustdoc gives the special values. `lockstep list` prints the same rows.

A bound counts from the true value, and \"exact\" means exact or correctly rounded in the mode that the name gives.
\"Each step rounded\" means the formula in the rustdoc, with every operation correctly rounded.
Outside its domain a function returns NaN. Only the {} {noun} may give different bits on different
devices. [accuracy.md](accuracy.md) has the measured errors.

This page is generated from `spec` by `BLESS=1 cargo test -p lockstep-spec`.
",
        differing.join(" and ")
    )
}

/// One line of a table, for functions that differ only in their rounding mode.
fn line(modes: &[Function]) -> String {
    let names: Vec<_> = modes
        .iter()
        .map(|function| format!("`{}`", function.name))
        .collect();
    let Function {
        rust,
        bound,
        params,
        ..
    } = &modes[0];
    let domains = (0..params.len()).map(|index| (index, modes[0].domain(index)));
    let limited = domains.filter(|(_, (low, high))| low.is_finite() || high.is_finite());
    let domain = limited.map(|(index, (low, high))| match params.len() {
        1 => format!("{low} to {high}"),
        _ => format!("argument {}: {low} to {high}", index + 1),
    });
    let (signature, domain) = (modes[0].signature(), domain.collect::<Vec<_>>().join("; "));
    format!(
        "| {} | `{signature}` | `{rust}` | {domain} | {bound} |\n",
        names.join(", ")
    )
}

/// The name without the suffix of its rounding mode.
fn stem(function: &Function) -> &str {
    function.name.trim_end_matches(function.rounding.suffix())
}

fn section(family: &[Function]) -> String {
    let (remark, heading) = match family.iter().all(|function| function.hip_name.is_some()) {
        true => ("", "HIP name"),
        false => (BY_PATH, "Name"),
    };
    let are_modes =
        |a: &Function, b: &Function| stem(a) == stem(b) && a.signature() == b.signature();
    format!(
        "\n## {}\n\n{remark}| {heading} | Signature | Rust | Domain | Bound |\n|---|---|---|---|---|\n{}",
        family[0].family.name(),
        String::from_iter(family.chunk_by(are_modes).map(line))
    )
}

fn page() -> String {
    let families = || functions().chunk_by(|a, b| a.family == b.family);
    let link =
        |family: &[Function]| format!("[{0}](#{0}) ({1})", family[0].family.name(), family.len());
    format!(
        "{}\n{}\n{}",
        introduction(),
        families().map(link).collect::<Vec<_>>().join(",\n"),
        String::from_iter(families().map(section))
    )
}

#[test]
fn the_function_reference_is_current() {
    if env::var_os("BLESS").is_some() {
        fs::write(PAGE, page()).unwrap();
    }
    let written = fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    assert!(
        written == page(),
        "docs/functions.md is stale; run `BLESS=1 cargo test -p lockstep-spec`"
    );
}
