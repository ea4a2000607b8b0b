//! What `#[kernel]`, the builder and the safe parameter types make of a kernel.

use device_kernels::kernel::Description;
use device_kernels::small::f16;
use test_kernels::{arguments, blocks, combining, outputs};

use crate::listing::Architecture::{self, Gfx942, Gfx1100};
use crate::listing::{field, mnemonic};
use crate::{Test, tests};

pub fn tests() -> [Test; 7] {
    tests![
        a_barrier_is_not_duplicated,
        a_call_that_holds_a_barrier_is_not_duplicated,
        a_ballot_is_not_duplicated,
        safe_types_cost_only_their_bounds_checks,
        chunks_are_accessed_16_bytes_at_a_time,
        the_launch_bound_is_in_the_code,
        no_value_lies_in_the_upper_half_of_a_register,
    ]
}

fn count(target: Architecture, kernel: &Description, prefix: &str) -> usize {
    target
        .instructions(kernel)
        .iter()
        .filter(|text| text.starts_with(prefix))
        .count()
}

fn barriers(target: Architecture, kernel: &Description) -> usize {
    count(target, kernel, target.pick("s_barrier", "barrier.sync"))
}

fn a_barrier_is_not_duplicated(target: Architecture) {
    let kernel = blocks::barrier_between_branches().description();
    assert_eq!(barriers(target, kernel), 1);
}

fn a_call_that_holds_a_barrier_is_not_duplicated(target: Architecture) {
    let kernel = blocks::barrier_in_helper().description();
    let callees = &target.listing(kernel).routines[kernel.name].callees;
    let calls = callees
        .iter()
        .filter(|name| name.contains("helper"))
        .count();
    // AMD's backend may inline the helper after all.
    assert_eq!(calls + barriers(target, kernel), 1);
    assert_eq!(
        count(target, kernel, target.pick("s_swappc", "call")),
        callees.len()
    );
}

fn a_ballot_is_not_duplicated(target: Architecture) {
    let code = target.instructions(blocks::ballot_between_branches().description());
    // On AMD a ballot is the comparison itself.
    let is_ballot = |text: &&String| match target.is_amd() {
        true => text.starts_with("v_cmp") && text.contains(&format!(" {},", blocks::BALLOT_THREAD)),
        false => text.starts_with("vote.sync.ballot"),
    };
    assert_eq!(
        code.iter().filter(is_ballot).count(),
        1,
        "{}",
        code.join("\n")
    );
}

fn safe_types_cost_only_their_bounds_checks(target: Architecture) {
    /// `copy` has one more length: to load it, compare with it, and join the two conditions.
    const BOUNDS_CHECK: usize = 3;
    let [safe, raw] = [
        arguments::copy().description(),
        arguments::copy_raw().description(),
    ]
    .map(|kernel| {
        let is_filler = |name: &str| {
            ["s_nop", "s_code_end", "s_delay_alu", "s_waitcnt"]
                .iter()
                .any(|filler| name.starts_with(filler))
        };
        target
            .instructions(kernel)
            .iter()
            .filter(|text| !is_filler(mnemonic(text)))
            .collect::<Vec<_>>()
    });
    assert!(
        safe.len() <= raw.len() + BOUNDS_CHECK,
        "{safe:#?} against {raw:#?}"
    );
}

fn chunks_are_accessed_16_bytes_at_a_time(target: Architecture) {
    let accesses = match target {
        Gfx942 => ["global_load_dwordx4", "global_store_dwordx4"],
        Gfx1100 => ["global_load_b128", "global_store_b128"],
        _ => ["ld.global.v4.b32", "st.global.v4.b32"],
    };
    for access in accesses {
        assert_eq!(
            count(target, outputs::chunks().description(), access),
            1,
            "{access}"
        );
    }
}

fn the_launch_bound_is_in_the_code(target: Architecture) {
    let bound = |kernel: &Description| {
        let header = target.listing(kernel).routines[kernel.name]
            .header
            .as_deref()
            .unwrap();
        match target.is_amd() {
            true => field(header, "max_flat_workgroup_size"),
            false => header.split(".maxntid ").nth(1),
        }
    };
    assert_eq!(bound(arguments::bounded().description()), Some("96"));
    assert_eq!(
        bound(arguments::copy().description()),
        target.pick(Some("1024"), None)
    );
}

/// LLVM loses this kernel's total if it may allocate halves of registers, such as `v0.h`.
fn no_value_lies_in_the_upper_half_of_a_register(target: Architecture) {
    let is_half = |operand: &str| operand.ends_with(".h");
    for text in target.instructions(combining::in_block::<f16>().description()) {
        assert!(!text.split([' ', ',']).any(is_half), "{text}");
    }
}
