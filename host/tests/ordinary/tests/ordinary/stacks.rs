//! Recursion and local arrays run up to their limit, and beyond it leave the device usable.

use device_kernels::kernel::{Kernel, param};
use host::{Device, Error};
use ordinary_rust::mix;
use ordinary_rust::stacks::*;

use crate::support::{self, Outcome, Test, gpu};

pub fn tests() -> impl IntoIterator<Item = Test> {
    crate::tests![
        sorting_needs_no_option,
        recursion_needs_no_option,
        recursion_that_is_too_deep_is_an_error.only(gpu),
        every_depth_is_right_or_refused.only(gpu),
        the_limit_can_be_raised,
        a_limit_beyond_the_gpus_is_refused.only(gpu),
        a_barrier_goes_on_without_threads_that_overflow.only(gpu),
        a_large_array_needs_no_option,
        an_array_that_is_too_large_is_refused.only(gpu),
    ]
}

pub type Recurring = fn() -> &'static Kernel<(param::Value<u32>, param::Output<u64>)>;

pub const KINDS: [Recurring; 5] = [
    recur_directly,
    recur_mutually,
    recur_by_pointer,
    recur_by_dyn,
    recur_below_an_array,
];

/// The documented limit of a kernel that asks for none.
pub const USUAL: usize = 8192;

/// Enough for several waves, whose stacks lie side by side.
fn threads() -> usize {
    if support::small() { 128 } else { 4096 }
}

pub fn run(device: &Device, kernel: Recurring, depth: u32) -> host::Result<Vec<u64>> {
    let mut out = device.zeros(threads())?;
    device.launch(&kernel, threads(), (depth, &mut out))?;
    out.download()
}

fn is_right(device: &Device, kernel: Recurring, depth: u32) -> host::Result<()> {
    let (ours, cpus) = (
        run(device, kernel, depth)?,
        run(&Device::cpu(), kernel, depth)?,
    );
    assert!(ours == cpus, "{} at depth {depth}", kernel().name());
    Ok(())
}

/// The limit that the error names, after seeing that the device works on.
fn overflows(device: &Device, kernel: Recurring, depth: u32) -> host::Result<usize> {
    let limit = match run(device, kernel, depth).map(drop) {
        Err(Error::StackOverflow {
            kernel: name,
            limit,
            ..
        }) if name == kernel().name() => limit,
        other => panic!("{} gave {other:?}", kernel().name()),
    };
    let mut out = device.zeros(1)?;
    device.launch(&no_calls, 1, (&mut out,))?;
    assert_eq!(out.download()?, [1]);
    Ok(limit)
}

fn sorting_needs_no_option(device: &Device) -> Outcome {
    let len = if support::small() { 2 << 10 } else { 1 << 18 };
    let values: Vec<_> = (0..len).map(|at| mix(mix(at, 1), 2) as u32).collect();
    let (mut short, mut long) = (device.upload(&values)?, device.upload(&values)?);
    device.launch(&sort_64, values.len() / 64, (&mut short,))?;
    device.launch(&sort_1024, values.len() / 1024, (&mut long,))?;
    for (size, sorted) in [(64, short), (1024, long)] {
        let mut expected = values.clone();
        expected.chunks_mut(size).for_each(<[_]>::sort);
        assert!(sorted.download()? == expected, "chunks of {size}");
    }
    Ok(())
}

fn recursion_needs_no_option(device: &Device) -> Outcome {
    Ok(KINDS
        .into_iter()
        .try_for_each(|kernel| is_right(device, kernel, 30))?)
}

fn recursion_that_is_too_deep_is_an_error(device: &Device) -> Outcome {
    for kernel in KINDS {
        assert_eq!(overflows(device, kernel, u32::MAX)?, USUAL);
        is_right(device, kernel, 3)?;
    }
    Ok(())
}

/// The last depth that runs has used the room beyond the limit, and frames of 1 KiB need most.
fn every_depth_is_right_or_refused(device: &Device) -> Outcome {
    let deepest = (0..).find(|&depth| is_right(device, recur_with_arrays, depth).is_err());
    assert!(matches!(deepest, Some(7..=10)), "{deepest:?}");
    assert_eq!(overflows(device, recur_with_arrays, 10)?, USUAL);
    Ok(())
}

fn the_limit_can_be_raised(device: &Device) -> Outcome {
    is_right(device, recur_far, 20)?;
    if device.is_gpu() {
        assert_eq!(overflows(device, recur_far, 27)?, FAR);
        // Each kernel keeps its own, although they share a function.
        assert_eq!(overflows(device, recur_with_arrays, 20)?, USUAL);
    }
    Ok(())
}

fn a_limit_beyond_the_gpus_is_refused(device: &Device) -> Outcome {
    assert!((USUAL..=512 << 10).contains(&overflows(device, recur_beyond_any_gpu, 1)?));
    Ok(())
}

fn a_barrier_goes_on_without_threads_that_overflow(device: &Device) -> Outcome {
    is_right(device, recur_before_a_barrier, 30)?;
    assert_eq!(overflows(device, recur_before_a_barrier, 1 << 20)?, USUAL);
    Ok(())
}

fn a_large_array_needs_no_option(device: &Device) -> Outcome {
    Ok(is_right(device, large_array, 10)?)
}

fn an_array_that_is_too_large_is_refused(device: &Device) -> Outcome {
    assert!((USUAL..=512 << 10).contains(&overflows(device, huge_array, 10)?));
    Ok(())
}
