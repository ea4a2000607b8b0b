//! Replaces advice of rustc's that leads nowhere on a GPU.

use std::collections::BTreeSet;

/// The float methods that need `std`, with the functions of `math` where those have other names.
const SAME_NAME: &str = "acos acosh asin asinh atan atan2 atanh cbrt ceil cos cosh exp exp2 floor \
    hypot log10 log2 powi round sin sinh sqrt tan tanh trunc";
const RENAMED: [(&str, &str); 8] = [
    ("exp_m1", "expm1"),
    ("fract", "modf"),
    ("ln", "log"),
    ("ln_1p", "log1p"),
    ("mul_add", "fma"),
    ("powf", "pow"),
    ("round_ties_even", "rint"),
    ("sin_cos", "sincos"),
];

const NO_STD: &str = "can't find crate for `std`";

/// What starts the remarks after an error's own place in the source.
const REMARKS: [&str; 4] = ["::: ", "= ", "help:", "note:"];

/// The compiler's `log`, less its remarks on the errors that have a hint. Those name a trait that
/// users cannot import, or a way to a `std` that no GPU has.
pub fn clean(log: &str) -> String {
    let mut cleaned = String::new();
    for message in log.split_inclusive("\n\n") {
        let lacks_std = message.contains(NO_STD);
        if !lacks_std && !message.lines().any(|line| for_method(line).is_some()) {
            cleaned += message;
            continue;
        }
        let is_remark = |line: &str| {
            REMARKS
                .iter()
                .any(|start| line.trim_start().starts_with(start))
        };
        cleaned.extend(
            message
                .split_inclusive('\n')
                .take_while(|line| !is_remark(line)),
        );
        if lacks_std {
            // The later errors, often hundreds, all follow from this one.
            break;
        }
        cleaned.push('\n');
    }
    cleaned
}

/// What to do about the errors in the compiler's `log`, a line for each.
pub fn hints(log: &str) -> BTreeSet<String> {
    if !log.contains(NO_STD) {
        return log.lines().filter_map(for_method).collect();
    }
    let failed = log.lines().filter_map(|line| {
        let (_, rest) = line.split_once("could not compile ")?;
        rest.split('`').nth(1)
    });
    failed.map(for_std).collect()
}

fn for_std(package: &str) -> String {
    if std::env::var("CARGO_PKG_NAME").is_ok_and(|own| own == package) {
        return format!(
            "`{package}` needs `std`, which a GPU lacks. Start its library with `#![no_std]`"
        );
    }
    format!(
        "`{package}` needs `std`, which a GPU lacks. If only the program uses it, list it, or the \
         dependency that brings it, under \
         `[target.'cfg(not(any(target_arch = \"amdgpu\", target_arch = \"nvptx64\")))'.dependencies]`. \
         If a kernel does, try `default-features = false`. See docs/building.md"
    )
}

/// For a line such as "no method named `sqrt` found for type `f32` in the current scope".
fn for_method(line: &str) -> Option<String> {
    let mut parts = line.split('`');
    let (lead, method, link, receiver) =
        (parts.next()?, parts.next()?, parts.next()?, parts.next()?);
    let is_missing = ["E0599", "E0689"].iter().any(|code| lead.contains(code));
    let receiver = receiver.trim_start_matches("&mut ").trim_start_matches('&');
    let may_be_float =
        ["f32", "f64", "{float}"].contains(&receiver) || link.contains("type parameter");
    let same = SAME_NAME.split_whitespace().map(|name| (name, name));
    let (_, function) = same.chain(RENAMED).find(|&(name, _)| name == method)?;
    (is_missing && may_be_float).then(|| {
        format!(
            "a GPU has no `std`, and so no float method `{method}`. Use `math::{function}`, which \
             gives the same bits on every device"
        )
    })
}
