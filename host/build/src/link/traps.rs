//! Finds the operations of `core` whose results may differ between devices.

use std::collections::{BTreeSet, HashSet};

use super::entry::PENDING;
use crate::compiler::NO_SIGNED_ZEROS;
use crate::llvm::{Module, Value};

const EXTREME: &str = "uses the `max` or `min` method of a float, which gives either of 0.0 and -0.0, \
    and not the same on every device. Use `math::fmax` or `math::fmin`";
const FAST_MATH: &str = "uses fast-math or `algebraic_*` operations, which the compiler rearranges, \
    and not in the same way for every device. Use the plain operators and `math::fma`";

/// A warning for each kernel that reaches one. The module is not yet optimised.
pub fn find(module: &Module) -> Vec<String> {
    let instructions = module.functions().flat_map(Value::instructions);
    let found: HashSet<_> = instructions
        .filter_map(|instruction| Some((instruction.function(), trap(instruction)?)))
        .collect();
    let mut warnings = BTreeSet::new();
    for (function, trap) in found {
        for caller in function.reached_from().into_iter().map(Value::name) {
            warnings.extend(
                caller
                    .strip_prefix(PENDING)
                    .map(|kernel| format!("kernel `{kernel}` {trap}")),
            );
        }
    }
    warnings.into_iter().collect()
}

fn trap(instruction: Value) -> Option<&'static str> {
    let intrinsic = instruction
        .callee()
        .filter(|callee| callee.is_intrinsic())
        .map(Value::name);
    let name = intrinsic.as_ref().and_then(|name| name.split('.').nth(1));
    match (name, instruction.fast_math_flags()) {
        (Some("maxnum" | "minnum"), _) | (Some("maximumnum" | "minimumnum"), NO_SIGNED_ZEROS) => {
            Some(EXTREME)
        }
        (_, 0) => None,
        _ => Some(FAST_MATH),
    }
}
