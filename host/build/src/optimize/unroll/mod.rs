//! Unrolls the loops that index a local array, so that the array can live in registers, and passes
//! on what a kernel's author asked for.
//!
//! LLVM unrolls by size alone. But an array with one variable index goes to local memory as a whole,
//! which costs a GPU far more than long code does.

mod arrays;
mod known;
mod trace;

use std::collections::HashSet;

use lockstep_abi::names::{UNROLL, UNROLL_FULLY};

use self::arrays::Indexing;
use self::trace::Trace;
use super::TIDY;
use crate::compiler::is_formatting;
use crate::error::Error;
use crate::llvm::{Block, Flow, LoopHint, Module, Value, View};

/// Unrolling one loop may reveal the trip count of the next, or free its state from memory.
const ROUNDS: usize = 10;

/// Brings loops into the form in which LLVM can count their trips.
const CANONICAL: &str = "loop-mssa(loop-instsimplify,loop-simplifycfg,licm<no-allowspeculation>,loop-rotate),instcombine<no-verify-fixpoint>,simplifycfg,loop-simplify";

/// Turns each call of `device_kernels::unroll` into a hint on the loop around it.
pub fn follow_requests(module: &Module) {
    let calls = module.function(UNROLL).into_iter().flat_map(Value::calls);
    for call in calls {
        let flow = Flow::of(call.function());
        let hint = call.operand(0).as_integer().map(|count| match count {
            1 => LoopHint::Never,
            count if count == u64::from(UNROLL_FULLY) => LoopHint::Fully,
            count => LoopHint::By(count),
        });
        for latch in flow
            .innermost_loop(call.block())
            .into_iter()
            .flat_map(|header| flow.latches(header))
        {
            latch.terminator().set_loop_hint(hint);
        }
        call.erase();
    }
}

pub fn free_arrays(module: &Module) -> Result<(), Error> {
    // Formatting a float keeps its big integers in memory anyway, and trying takes minutes.
    for function in module
        .functions()
        .filter(|function| !is_formatting(&function.name()))
    {
        let is_done = || Indexing::of(module, function).blocks.is_empty();
        let mut size = 0;
        for _ in 0..ROUNDS {
            if is_done() {
                break;
            }
            unroll_counted(module, function)?;
            let before = std::mem::replace(&mut size, function.instructions().count());
            // Once a round leaves the function as it was, LLVM has done all that it can.
            if before == size && !unroll_traced(module, function)? {
                break;
            }
        }
    }
    Ok(())
}

fn unroll_counted(module: &Module, function: Value) -> Result<(), Error> {
    module.optimize_function(function, View::Generic, CANONICAL)?;
    let flow = Flow::of(function);
    let latches = Indexing::of(module, function)
        .blocks
        .into_iter()
        .flat_map(|header| flow.latches(header));
    for branch in latches
        .map(Block::terminator)
        .filter(|branch| !branch.has_loop_hint())
    {
        branch.set_loop_hint(Some(LoopHint::Eagerly));
    }
    module.optimize_function(
        function,
        View::Generic,
        "loop(indvars,loop-deletion,loop-unroll-full)",
    )?;
    // On a loop that is left, the hint would later ask for partial unrolling without end.
    for branch in function
        .blocks()
        .map(Block::terminator)
        .filter(|branch| branch.is_eager())
    {
        branch.set_loop_hint(None);
    }
    module.optimize_function(function, View::Generic, TIDY)
}

/// Says whether it unrolled any loop.
fn unroll_traced(module: &Module, function: Value) -> Result<bool, Error> {
    module.optimize_function(function, View::Generic, "loop-simplify,break-crit-edges")?;
    let (flow, indexing) = (Flow::of(function), Indexing::of(module, function));
    let (mut traces, mut taken) = (Vec::new(), HashSet::new());
    // An outer loop comes before those in it.
    for &header in flow
        .order
        .iter()
        .filter(|block| indexing.blocks.contains(block))
    {
        if flow.latches(header).next().is_some()
            && !taken.contains(&header)
            && let Some(trace) = Trace::of(module, &flow, &indexing, header)
        {
            taken.extend(flow.body(header));
            traces.push(trace);
        }
    }
    if !traces.is_empty() {
        module.optimize_function(function, View::Generic, "reg2mem")?;
        traces.iter().for_each(|trace| trace.replace(&flow));
    }
    let passes =
        format!("unreachableblockelim,mem2reg,sccp,instcombine<no-verify-fixpoint>,{TIDY}");
    module.optimize_function(function, View::Generic, &passes)?;
    Ok(!traces.is_empty())
}
