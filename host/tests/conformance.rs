//! Every function keeps its bound on every device and gives the CPU's bits and the released ones;
//! and the checks that say so can fail.

use std::process::ExitCode;
use std::sync::OnceLock;

use device_kernels::vector::u64x2;
use host::{Buffer, Device, Launch, Stream};
use lockstep_check::device::{Map, Options, Task, check_pure};
use lockstep_check::{Plan, Results};
use lockstep_spec::{Family, Function, find};

mod support;

use support::{Outcome, Test};

fn main() -> ExitCode {
    let families = Family::ALL.iter().map(|&family| {
        let test = Test::new(family.name(), move |device| conforms(device, family));
        // What `LOCKSTEP_SUITE` left out shows as skipped.
        if tasks(family).iter().any(|task| task.is_built()) {
            test
        } else {
            test.needs(|_| false)
        }
    });
    support::run(families.chain(tests![
        a_swapped_rounding_mode_is_found.needs(has_victims),
        a_last_bit_that_changed_since_the_release_is_found.needs(has_victims),
        a_sweep_finds_one_wrong_result.needs(has_victims),
        a_sweep_has_mpfr_decide_its_near_ties.needs(has_near_ties),
        a_sweep_finds_one_result_that_is_not_the_cpus.only(support::gpu).needs(has_victims),
    ]))
}

/// Whether `LOCKSTEP_SUITE` kept the functions in which faults are planted.
fn has_victims(_: &Device) -> bool {
    let victims =
        Task::select(&["expf", "j0f", "__fsqrt_rd", "__fsqrt_ru"]).expect("they are listed");
    victims.into_iter().all(Task::is_built)
}

/// An emulator is too slow for a sweep that meets any.
fn has_near_ties(_: &Device) -> bool {
    let victim = Task::select(&["correct::logf"]).expect("it is listed");
    victim[0].is_built() && !support::small()
}

fn tasks(family: Family) -> Vec<Task> {
    Task::select(&[family.name()]).expect("it is listed")
}

/// A sample, and a short sweep.
fn options() -> Options {
    let (samples, sweep_bits) = if support::small() {
        (200, 8)
    } else {
        (4000, 16)
    };
    Options {
        plan: Plan {
            samples,
            seed: 0,
            exhaustive: true,
        },
        sweep_bits,
        is_emulated: support::small(),
    }
}

fn conforms(device: &Device, family: Family) -> Outcome {
    let mut options = options();
    // An emulator is too slow for every 16-bit input.
    options.plan.exhaustive = !support::small();
    let mut faults = Vec::new();
    for task in tasks(family).into_iter().filter(|task| task.is_built()) {
        let outcome = task.run(device, options, None)?;
        assert!(
            outcome.samples > 0 || outcome.fault.is_some(),
            "{} checked nothing",
            task.name()
        );
        faults.extend(outcome.fault);
    }
    if faults.is_empty() {
        Ok(())
    } else {
        Err(faults.join("\n").into())
    }
}

fn a_swapped_rounding_mode_is_found(device: &Device) -> Outcome {
    let upward = Map::ours(find("__fsqrt_ru")?)?;
    let outcome = check_pure(device, find("__fsqrt_rd")?, options(), upward, None)?;
    assert!(
        outcome
            .fault
            .is_some_and(|fault| fault.contains("calls break the bound"))
    );
    Ok(())
}

/// The change is within the bound and the same on every device, so only the digest can see it.
fn a_last_bit_that_changed_since_the_release_is_found(device: &Device) -> Outcome {
    let function = find("j0f")?;
    let changed = altered(function, |_, input, results| {
        results[0] ^= u64::from((1.0..1.5).contains(&f32::from_bits(input as u32)));
    })?;
    let outcome = check_pure(device, function, options(), Map::Foreign(&changed), None)?;
    let fault = outcome.fault.ok_or("the change went unseen")?;
    assert!(fault.contains("does not give its released bits"), "{fault}");
    Ok(())
}

fn a_sweep_finds_one_wrong_result(device: &Device) -> Outcome {
    for name in ["expf", "__fsqrt_rd"] {
        let fault = fault_with_one_flip(device, name, 1 << 2)?;
        assert!(fault.contains(": 1 of "), "{fault}");
    }
    Ok(())
}

/// The fault rounds the wrong way only where the sweep's own reference would allow either.
fn a_sweep_has_mpfr_decide_its_near_ties(device: &Device) -> Outcome {
    let function = find("correct::logf")?;
    let faulty = altered(function, |_, input, results| {
        let truth = f64::from(f32::from_bits(input as u32)).ln();
        let ends = |bits: f64| [-1.0, 1.0].map(|side| (truth * (1.0 + side / bits.exp2())) as f32);
        // The very nearest are among the special values, and need no sweep.
        if let ([below, above], [lower, upper]) = (ends(41.0), ends(47.0))
            && lower == upper
        {
            results[0] ^= u64::from(below.to_bits() ^ above.to_bits());
        }
    })?;
    let mut options = options();
    (options.plan.samples, options.sweep_bits) = (0, 20);
    let outcome = check_pure(device, function, options, Map::Foreign(&faulty), None)?;
    let failures = outcome.report.ok_or("no report")?.ours.failures;
    assert!(
        failures > 1 && Some(failures) <= outcome.near_ties,
        "{failures}"
    );
    let fault = outcome.fault.ok_or("no fault")?;
    assert_eq!(
        fault.matches("expected").count() as u64,
        failures,
        "{fault}"
    );
    Ok(())
}

fn a_sweep_finds_one_result_that_is_not_the_cpus(device: &Device) -> Outcome {
    // The last bit of this function is well within its bound.
    let fault = fault_with_one_flip(device, "j0f", 1)?;
    assert!(
        fault.contains(": 0 of ") && fault.contains("but on the CPU"),
        "{fault}"
    );
    Ok(())
}

/// What the check says if `device` flips bits of the result for one input, which only the sweep
/// tries. It must name that input.
fn fault_with_one_flip(
    device: &Device,
    name: &str,
    flipped: u64,
) -> Result<String, Box<dyn std::error::Error>> {
    let function = find(name)?;
    // No special value is like this, so the first such input is one of the sweep's.
    let suits =
        |bits: u64| bits as u16 != 0 && (1e-30..1e-12).contains(&f32::from_bits(bits as u32));
    let victim = OnceLock::new();
    let faulty = altered(function, |place, input, results| {
        if place == device && suits(input) && *victim.get_or_init(|| input) == input {
            results[0] ^= flipped;
        }
    })?;
    let check = |exhaustive| {
        let mut options = options();
        (options.plan.samples, options.plan.exhaustive) = (0, exhaustive);
        check_pure(device, function, options, Map::Foreign(&faulty), None)
    };
    let fault = check(true)?.fault.ok_or("the sweep found nothing")?;
    let victim = victim.get().ok_or("no input suited")?;
    assert!(fault.contains(&format!("{victim:#010x}")), "{fault}");
    assert!(check(false)?.report.is_some_and(|report| report.passed()));
    Ok(fault)
}

trait Launcher:
    Fn(&Stream, Launch, &Buffer<u64>, &mut Buffer<u64x2>) -> host::Result<()> + Sync
{
}

impl<F: Fn(&Stream, Launch, &Buffer<u64>, &mut Buffer<u64x2>) -> host::Result<()> + Sync> Launcher
    for F
{
}

/// Our `function` of one argument, with each result passed through `alter`.
fn altered(
    function: &'static Function,
    alter: impl Fn(&Device, u64, &mut Results) + Sync,
) -> Result<impl Launcher, Box<dyn std::error::Error>> {
    let right = Map::ours(function)?;
    Ok(
        move |stream: &Stream, _: Launch, inputs: &Buffer<u64>, out: &mut Buffer<u64x2>| {
            stream.synchronize()?;
            let inputs = inputs.download()?;
            let mut results = right.evaluate(stream.device(), function, &inputs)?;
            for (&input, results) in inputs.iter().zip(&mut results) {
                alter(stream.device(), input, results);
            }
            out.copy_from(&results.into_iter().map(u64x2::from).collect::<Vec<_>>())
        },
    )
}
