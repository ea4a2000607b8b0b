//! Comparing a chunk's results with a reference.

use bytemuck::{NoUninit, Pod, Zeroable};
use device_kernels::kernel::Kernel;
use device_kernels::kernel::param::{Atomics, Output, Slice, Value};
use device_kernels::prelude::*;
use device_kernels::vector::u64x2;
use lockstep_spec::{Bound, Operation, Rounding, Type};

use super::encoding::{exponent, power_of_two};
use super::exact::Truth;
use super::{Chunk, Encoding, Field, HAS_SWEEPS, approximate, exact};

/// What a judge must know of a function.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(C)]
pub struct Rule {
    /// How the arguments are written.
    pub input: Encoding,
    /// How the first output is written.
    pub first_output: Encoding,
    /// How the second is written, if there is one.
    pub second_output: Encoding,
    /// The low and the high lane of the first two arguments. A scalar is both of its lanes.
    pub arguments: [[Field; 2]; 2],
    /// How many outputs there are.
    pub output_count: u32,
    /// The place of the [`Operation`] in [`Operation::ALL`].
    pub operation: u32,
    /// The [`Bound`], as an integer.
    pub bound: u32,
    /// The [`Rounding`], as an integer.
    pub rounding: u32,
}

/// The call with the largest of some measure.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Worst {
    /// The measure; zero until there is a call.
    pub measure: f32,
    /// The call's number.
    pub number: u32,
}

/// What one thread has found in all chunks so far. It starts as zeros.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Findings {
    /// How many calls it judged.
    pub calls: u64,
    /// How many of them broke the bound.
    pub failures: u64,
    /// By the part of the bound that the error takes up.
    pub share: Worst,
    /// By error in ULP, where the bound is in ULP.
    pub ulps: Worst,
    /// By plain error, where the bound is absolute.
    pub absolute: Worst,
}

/// A judging kernel. Each thread adds to its own [`Findings`].
///
/// The last buffer lists the calls that the reference cannot decide, which count as no failure. Its
/// first element counts them, and their numbers follow as far as there is room.
pub type Judge = fn() -> &'static Kernel<(
    Value<Chunk>,
    Value<Rule>,
    Slice<u64x2>,
    Output<Findings>,
    Atomics<u32>,
)>;

/// The relative error allowed to an approximate reference: 2^-40, or 4096 ULP of an f64.
const REFERENCE_ERROR: f64 = 4096.0 * f64::EPSILON;

/// The judge that has a reference for `operation`. The crate does not compile unless there is one
/// for each function that sweeps cover.
pub const fn judge_of(operation: Operation) -> Option<Judge> {
    if exact::covers(operation) {
        Some(judge_exact)
    } else if approximate::covers(operation) {
        Some(judge_approximate)
    } else {
        None
    }
}

/// One output of one call, as a reference sees it.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    rule: &'a Rule,
    number: u32,
    /// Whether this is the second output: an out-parameter, or a pair's high lane.
    pub(super) is_second: bool,
}

impl Call<'_> {
    /// The pattern of the first or second argument, in this output's lane.
    #[inline(always)]
    pub(super) fn bits(self, argument: usize) -> u64 {
        let [low, high] = self.rule.arguments[argument];
        if self.is_second {
            high.of(self.number)
        } else {
            low.of(self.number)
        }
    }

    /// The value of [`Self::bits`].
    #[inline(always)]
    pub(super) fn argument(self, argument: usize) -> f64 {
        self.rule.input.decode(self.bits(argument))
    }

    /// The same call, as the high lane sees it or else the low one.
    #[inline(always)]
    pub(super) fn lane(self, is_second: bool) -> Self {
        Self { is_second, ..self }
    }

    #[inline(always)]
    pub(super) fn has_two_outputs(self) -> bool {
        self.rule.output_count == 2
    }

    /// How this output is written.
    #[inline(always)]
    pub(super) fn output(self) -> Encoding {
        self.pick((self.rule.first_output, self.rule.second_output))
    }

    /// Whether `got` is `value`, rounded in the function's mode.
    #[inline(always)]
    fn is_rounded(self, value: f64, got: u64) -> bool {
        self.output()
            .holds(got, value, Rounding::ALL[self.rule.rounding as usize])
    }

    /// `first` for the first output, `second` for the second.
    #[inline(always)]
    pub(super) fn pick<T>(self, (first, second): (T, T)) -> T {
        if self.is_second { second } else { first }
    }
}

/// The error of one result, by each measure of [`Findings`].
#[derive(Clone, Copy, Default)]
struct Error {
    share: f64,
    ulps: f64,
    absolute: f64,
    /// Whether the reference is too near a boundary of the rounding to tell.
    is_undecided: bool,
}

impl Error {
    #[inline(always)]
    fn unless(is_right: bool) -> Self {
        Self {
            share: if is_right { 0.0 } else { f64::INFINITY },
            ..Self::default()
        }
    }
}

impl Worst {
    #[inline(always)]
    fn note(&mut self, measure: f64, number: u32) {
        if measure as f32 > self.measure {
            *self = Self {
                measure: measure as f32,
                number,
            };
        }
    }
}

/// The error of `got`, whose true value is the number `truth`.
#[inline(always)]
fn of_value(bound: Bound, call: Call, truth: f64, got: u64) -> Error {
    match bound {
        Bound::Exact => Error::unless(call.is_rounded(truth, got)),
        _ => measure(bound, call, truth, call.output().decode(got)),
    }
}

/// The same, where `truth` is only within [`REFERENCE_ERROR`] of the true value. The small floats have
/// so few arguments that it decides them all, and their ties are exact in it.
#[inline(always)]
fn of_approximation(bound: Bound, call: Call, truth: f64, got: u64) -> Error {
    let is_single = u32::from(call.output().fraction_bits) == f32::MANTISSA_DIGITS - 1;
    if bound != Bound::Exact || !is_single {
        return of_value(bound, call, truth, got);
    }
    let inner = call.is_rounded(truth * (1.0 - REFERENCE_ERROR), got);
    let outer = call.is_rounded(truth * (1.0 + REFERENCE_ERROR), got);
    Error {
        is_undecided: inner != outer,
        ..Error::unless(inner || outer)
    }
}

#[kernel(allow_local_memory)]
fn judge_exact(
    chunk: Chunk,
    rule: Rule,
    results: &[u64x2],
    out: Out<Findings>,
    undecided: &[Atomic<u32>],
) {
    let operation = Operation::ALL[rule.operation as usize];
    let bound = Bound::from_code(rule.bound);
    judge(
        chunk,
        &rule,
        results,
        out,
        undecided,
        #[inline(always)]
        |call, got| match exact::truth(operation, call) {
            Some(Truth::Value(truth)) => of_value(bound, call, truth, got),
            Some(Truth::Bits(bits)) => {
                Error::unless(call.output().canonical(got) == call.output().canonical(bits))
            }
            None => Error::unless(false),
        },
    );
}

#[kernel(allow_local_memory)]
fn judge_approximate(
    chunk: Chunk,
    rule: Rule,
    results: &[u64x2],
    out: Out<Findings>,
    undecided: &[Atomic<u32>],
) {
    let operation = Operation::ALL[rule.operation as usize];
    let bound = Bound::from_code(rule.bound);
    judge(
        chunk,
        &rule,
        results,
        out,
        undecided,
        #[inline(always)]
        |call, got| match approximate::truth(operation, call) {
            Some(truth) => of_approximation(bound, call, truth, got),
            None => Error::unless(false),
        },
    );
}

#[inline(always)]
fn judge(
    chunk: Chunk,
    rule: &Rule,
    results: &[u64x2],
    mut out: Out<Findings>,
    undecided: &[Atomic<u32>],
    error_of: impl Fn(Call, u64) -> Error,
) {
    if !HAS_SWEEPS {
        panic!("this build has no judges");
    }
    let Some(slot) = out.get_mut(thread::index()) else {
        return;
    };
    let (mut findings, mut index) = (*slot, thread::index().get());
    while let Some(results) = results.get(index) {
        let (number, mut has_failed, mut is_undecided) = (chunk.number(index), false, false);
        for output in 0..rule.output_count {
            let call = Call {
                rule,
                number,
                is_second: output != 0,
            };
            let error = error_of(call, call.pick((results[0], results[1])));
            has_failed |= error.share > 1.0;
            is_undecided |= error.is_undecided;
            findings.share.note(error.share, number);
            findings.ulps.note(error.ulps, number);
            findings.absolute.note(error.absolute, number);
        }
        if is_undecided
            && !has_failed
            && let [count, numbers @ ..] = undecided
            && let Some(slot) = numbers.get(count.fetch_add(1) as usize)
        {
            slot.store(number);
        }
        findings.calls += 1;
        findings.failures += u64::from(has_failed);
        index += thread::count();
    }
    *slot = findings;
}

/// The error of the f32 result `got`.
#[inline(always)]
fn measure(bound: Bound, call: Call, truth: f64, got: f64) -> Error {
    let x = call.argument(0);
    let Some(limit) = bound.limit(Type::F32, call.is_second.into(), [x, x], truth) else {
        return Error::default();
    };
    if !truth.is_finite() || got.is_nan() {
        return Error::unless(got == truth || got.is_nan() && truth.is_nan());
    }
    let is_wrong_zero = got == 0.0 && got.is_sign_negative() != truth.is_sign_negative();
    if is_wrong_zero && bound.keeps_special_values() && limit.absolute == 0.0 {
        return Error::unless(false);
    }
    // An infinity stands for every value from 2^128 on.
    let beyond = power_of_two(f32::MAX_EXP);
    let absolute = match got.is_infinite() {
        true => libm::fmax(beyond - truth * got.signum(), 0.0),
        false => (got - truth).abs(),
    };
    let binade = exponent(truth).clamp(f32::MIN_EXP - 1, f32::MAX_EXP - 1);
    let ulps_per_one = power_of_two(f32::MANTISSA_DIGITS as i32 - 1 - binade);
    if limit.ulps >= limit.absolute * ulps_per_one {
        let ulps = absolute * ulps_per_one;
        Error {
            share: ulps / limit.ulps,
            ulps,
            ..Error::default()
        }
    } else {
        Error {
            share: absolute / limit.absolute,
            absolute,
            ..Error::default()
        }
    }
}
