//! Checks on a device, through the kernels of `lockstep-suite`.

#[cfg(feature = "algorithms")]
mod algorithms;
mod atomic;
mod float_math;
mod map;
mod pinned;
mod reduction;
mod sweep;
mod warp;

use std::time::Duration;

use host::Device;
use lockstep_spec::{Family, Function, LookupError, Operation};
pub use lockstep_suite::sweep::HAS_SWEEPS;

#[cfg(feature = "algorithms")]
pub use self::algorithms::Algorithm;
pub use self::map::Map;
use crate::{Checker, Plan, Report, Subjects};

/// Where a sweep makes every call, more samples than this would only take time.
const SAMPLES_BESIDE_SWEEP: u64 = 100_000;

/// The checks that belong to no single function. Each runs with its family.
const SCENARIOS: &[Scenario] = &[
    Scenario {
        name: "float_math",
        family: Family::FastIntrinsic,
        claim: "each stage within its own bound",
        run: float_math::check,
    },
    Scenario {
        name: "atomic_messages",
        family: Family::Atomic,
        claim: "no stale data after an acquire",
        run: atomic::messages,
    },
    Scenario {
        name: "atomic_shared",
        family: Family::Atomic,
        claim: "exact totals through shared memory",
        run: atomic::shared,
    },
    Scenario {
        name: "atomic_neighbours",
        family: Family::Atomic,
        claim: "exact totals in 16-bit elements that share a word",
        run: atomic::neighbours,
    },
    Scenario {
        name: "atomic_infinity",
        family: Family::Atomic,
        claim: "0 once, then infinity",
        run: atomic::infinity,
    },
];

/// A check with a course of its own.
#[derive(Debug)]
pub struct Scenario {
    name: &'static str,
    family: Family,
    claim: &'static str,
    run: fn(&Device, Plan) -> Result<Trial, host::Error>,
}

/// What a check with a course of its own found.
#[derive(Default)]
struct Trial {
    /// How many results it looked at.
    samples: u64,
    /// What was wrong, if anything.
    fault: Option<String>,
}

/// One thing to check.
#[derive(Clone, Copy, Debug)]
pub enum Task {
    /// A row of the list.
    Function(&'static Function),
    /// Several functions together.
    Scenario(&'static Scenario),
    /// An operation of `lockstep-algorithms`.
    #[cfg(feature = "algorithms")]
    Algorithm(&'static Algorithm),
}

/// Why a check could not be made.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The suite has no kernel for the function.
    #[error("`{0}` was left out of this build by LOCKSTEP_SUITE; add it there, or unset that")]
    LeftOut(&'static str),
    /// The device failed.
    #[error(transparent)]
    Device(#[from] host::Error),
}

/// How far to go.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The calls that are judged against MPFR. If it is exhaustive, 32-bit inputs are swept too.
    pub plan: Plan,
    /// A sweep makes 2^sweep_bits calls, evenly spread. At 32 that is all of them.
    pub sweep_bits: u32,
    /// Whether the device is too slow to make all the calls of a digest. See [`is_emulated`].
    pub is_emulated: bool,
}

/// Whether `LOCKSTEP_TEST_SMALL` asks for small sizes, as an emulated GPU needs.
pub fn is_emulated() -> bool {
    std::env::var_os("LOCKSTEP_TEST_SMALL").is_some()
}

/// What one task found.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// How many calls were judged.
    pub samples: u64,
    /// What was wrong, with the input that shows it. `None` is a pass.
    pub fault: Option<String>,
    /// The errors of a pure function.
    pub report: Option<Report>,
    /// Whether it gave the released bits, if it promises them.
    pub same_as_release: Option<bool>,
    /// How long the device took over a sweep, judging included.
    pub sweep_time: Option<Duration>,
    /// How many calls of a sweep were too near a tie for its reference, and were decided by MPFR.
    pub near_ties: Option<u64>,
}

impl From<Trial> for Outcome {
    fn from(Trial { samples, fault }: Trial) -> Self {
        Self {
            samples,
            fault,
            report: None,
            same_as_release: None,
            sweep_time: None,
            near_ties: None,
        }
    }
}

impl Task {
    /// The tasks that `names` stand for: functions, families, scenarios and algorithms. No name is all.
    pub fn select(names: &[impl AsRef<str>]) -> Result<Vec<Self>, LookupError> {
        let names = || names.iter().map(AsRef::as_ref);
        let is_everything = names().next().is_none();
        let rows = names();
        #[cfg(feature = "algorithms")]
        let rows = rows.filter(|name| !algorithms::ALL.iter().any(|one| one.answers_to(name)));
        let rows: Vec<_> = rows
            .filter(|&name| SCENARIOS.iter().all(|s| s.name != name))
            .collect();
        let functions = match is_everything || !rows.is_empty() {
            true => lockstep_spec::select(&rows)?,
            false => Vec::new(),
        };
        let scenarios = SCENARIOS.iter().filter(|scenario| {
            is_everything
                || names().any(|name| name == scenario.name || name == scenario.family.name())
        });
        let tasks = functions
            .into_iter()
            .map(Self::Function)
            .chain(scenarios.map(Self::Scenario));
        #[cfg(feature = "algorithms")]
        let tasks = tasks.chain(
            algorithms::ALL
                .iter()
                .filter(|one| is_everything || names().any(|name| one.answers_to(name)))
                .map(Self::Algorithm),
        );
        Ok(tasks.collect())
    }

    /// The function's label, or the name of the scenario or the algorithm.
    pub fn name(self) -> &'static str {
        match self {
            Self::Function(function) => &function.label,
            Self::Scenario(scenario) => scenario.name,
            #[cfg(feature = "algorithms")]
            Self::Algorithm(algorithm) => algorithm.name,
        }
    }

    /// The name of the family that it runs with.
    pub fn family(self) -> &'static str {
        match self {
            Self::Function(function) => function.family.name(),
            Self::Scenario(scenario) => scenario.family.name(),
            #[cfg(feature = "algorithms")]
            Self::Algorithm(_) => algorithms::FAMILY,
        }
    }

    /// What must hold, as text.
    pub fn bound(self) -> String {
        match self {
            Self::Function(function) => function.bound.to_string(),
            Self::Scenario(scenario) => scenario.claim.to_owned(),
            #[cfg(feature = "algorithms")]
            Self::Algorithm(algorithm) => algorithm.claim.to_owned(),
        }
    }

    /// Whether `LOCKSTEP_SUITE` kept it in this build.
    pub fn is_built(self) -> bool {
        match self {
            Self::Function(function) if function.is_pure() => Map::ours(function).is_ok(),
            Self::Function(function) if function.family == Family::Atomic => {
                lockstep_suite::contenders::contender(&function.label).is_some()
            }
            #[cfg(feature = "algorithms")]
            Self::Algorithm(_) => true,
            _ => lockstep_suite::rows::FAMILIES.contains(&self.family()),
        }
    }

    /// Runs the check. On a GPU, a reproducible function must also give the CPU's bits, and on
    /// any device its released ones. `vendor` is measured on the same calls, and decides nothing.
    pub fn run(
        self,
        device: &Device,
        options: Options,
        vendor: Option<Map>,
    ) -> Result<Outcome, Error> {
        let plan = options.plan;
        Ok(match self {
            Self::Scenario(scenario) => (scenario.run)(device, plan)?.into(),
            #[cfg(feature = "algorithms")]
            Self::Algorithm(algorithm) => algorithm.check(device, plan)?,
            Self::Function(function) => match function.operation {
                Operation::Atomic(operation) => {
                    atomic::check(device, function, operation, plan)?.into()
                }
                Operation::Wave(operation) => warp::check(device, function, operation)?.into(),
                Operation::Reduce(operation) => {
                    reduction::check(device, function, operation, plan)?.into()
                }
                _ => check_pure(device, function, options, Map::ours(function)?, vendor)?,
            },
        })
    }
}

/// Checks `ours` as an implementation of the pure `function`.
pub fn check_pure(
    device: &Device,
    function: &'static Function,
    options: Options,
    ours: Map,
    vendor: Option<Map>,
) -> Result<Outcome, host::Error> {
    let cpu = Device::cpu();
    let on_device = |batch: &[u64]| ours.evaluate(device, function, batch);
    let on_cpu = |batch: &[u64]| ours.evaluate(&cpu, function, batch);
    let by_vendor =
        vendor.map(|vendor| move |batch: &[u64]| vendor.evaluate(device, function, batch));
    let subjects = Subjects {
        ours: &on_device,
        cpu: device.is_gpu().then_some(&on_cpu),
        vendor: by_vendor.as_ref().map(|evaluate| evaluate as _),
    };
    let checker = Checker::new(function);
    let mut plan = options.plan;
    if plan.exhaustive && options.sweep_bits == u32::BITS && sweep::is_covered(function) {
        plan.samples = plan.samples.min(SAMPLES_BESIDE_SWEEP);
    }
    let mut report = checker.run(plan, &subjects)?;
    let mut swept = None;
    if options.plan.exhaustive && !report.is_exhaustive {
        if !HAS_SWEEPS {
            panic!("a sweep needs the feature `sweeps`");
        }
        let job = sweep::Job {
            device,
            checker: &checker,
            subjects: &subjects,
            ours,
            vendor,
        };
        swept = job.run(options.sweep_bits, &mut report)?;
    }
    let doubt = swept.as_mut().and_then(|swept| swept.doubt.take());
    let change = function
        .is_reproducible()
        .then(|| pinned::fault(device, function, ours, options.is_emulated))
        .transpose()?;
    Ok(Outcome {
        samples: report.ours.samples,
        same_as_release: change.as_ref().map(Option::is_none),
        fault: if report.passed() {
            doubt.or(change.flatten())
        } else {
            Some(report.to_string())
        },
        report: Some(report),
        near_ties: swept.as_ref().map(|swept| swept.undecided),
        sweep_time: swept.map(|swept| swept.time),
    })
}
