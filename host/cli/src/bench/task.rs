//! What can be timed, and which of it the names on the command line ask for.

use std::collections::HashSet;

use host::{Device, Module};
use lockstep_benchmarks::functions::{BENCHMARKS, Benchmark};
use lockstep_spec::{Class, Function};

use super::arena::Arena;
use super::contest::Outcome;
use super::mode::Mode;
use super::program::Program;
use super::target::{self, ATOMICS, LAUNCH, MEMORY, REPLAY, Target, WHOLE};
use super::{algorithms, atomic, cpu, everyday, function, launch, memory, source, whole};
use crate::failure::Failure;
use crate::vendor::Vendor;

const STREAM: &[Mode] = &[Mode::Stream];
const COMPUTE: &[Mode] = &[Mode::Compute];
const BOTH: &[Mode] = &[Mode::Stream, Mode::Compute];

#[rustfmt::skip]
static PROGRAMS: [Program; 17] = [
    Program { name: "copy", modes: STREAM, target: None, source: include_str!("cuda/copy.cu"), run: whole::copy },
    Program { name: "black_scholes", modes: STREAM, target: Some(&WHOLE), source: include_str!("cuda/black_scholes.cu"), run: whole::black_scholes },
    Program { name: "softmax", modes: STREAM, target: Some(&WHOLE), source: include_str!("cuda/softmax.cu"), run: whole::softmax },
    Program { name: "box_muller", modes: STREAM, target: Some(&WHOLE), source: include_str!("cuda/box_muller.cu"), run: whole::box_muller },
    Program { name: "launch", modes: COMPUTE, target: Some(&LAUNCH), source: "", run: launch::run },
    Program { name: "replay", modes: COMPUTE, target: Some(&REPLAY), source: "", run: launch::replay },
    Program { name: "pool", modes: COMPUTE, target: Some(&MEMORY), source: "", run: memory::pool },
    Program { name: "fill", modes: STREAM, target: Some(&MEMORY), source: "", run: memory::fill },
    Program { name: "device_copy", modes: STREAM, target: Some(&MEMORY), source: "", run: memory::device_copy },
    Program { name: "atomicAdd:u32", modes: BOTH, target: Some(&ATOMICS), source: atomic::SOURCE, run: atomic::add_u32 },
    Program { name: "atomicAdd:f32", modes: BOTH, target: Some(&ATOMICS), source: atomic::SOURCE, run: atomic::add_f32 },
    Program { name: "atomicAdd:f16", modes: BOTH, target: Some(&ATOMICS), source: atomic::NARROW_SOURCE, run: atomic::add_f16 },
    Program { name: "atomicAdd:bf16", modes: BOTH, target: Some(&ATOMICS), source: atomic::NARROW_SOURCE, run: atomic::add_bf16 },
    Program { name: "atomicAdd:f16x2", modes: BOTH, target: Some(&ATOMICS), source: atomic::NARROW_SOURCE, run: atomic::add_f16x2 },
    Program { name: "atomicAdd:bf16x2", modes: BOTH, target: Some(&ATOMICS), source: atomic::NARROW_SOURCE, run: atomic::add_bf16x2 },
    Program { name: "atomicCAS:u16", modes: BOTH, target: Some(&ATOMICS), source: atomic::NARROW_SOURCE, run: atomic::swap_u16 },
    Program { name: "atomicCAS:u32", modes: BOTH, target: Some(&ATOMICS), source: atomic::SOURCE, run: atomic::swap },
];

#[derive(Clone, Copy)]
pub enum Task {
    Function(&'static Function, &'static Benchmark),
    Program(&'static Program),
    Cpu(cpu::Benchmark),
}

impl Task {
    /// The tasks that `names` ask for, each once. No name asks for all but the minor functions.
    pub fn select(names: &[String]) -> Result<Vec<Self>, Failure> {
        if names.is_empty() {
            let with_target = lockstep_spec::functions()
                .iter()
                .filter(|function| function.class() != Class::Other)
                .filter_map(Self::of_function);
            return Ok(Self::written_out().chain(with_target).collect());
        }
        let mut tasks = Vec::new();
        for name in names {
            tasks.extend(Self::named(name)?);
        }
        let mut seen = HashSet::new();
        tasks.retain(|task| seen.insert(task.name()));
        Ok(tasks)
    }

    fn named(name: &str) -> Result<Vec<Self>, Failure> {
        if name == everyday::GROUP {
            return Ok(everyday::ALL.iter().map(Self::Program).collect());
        }
        if name == algorithms::GROUP {
            return Ok(algorithms::ALL.iter().map(Self::Program).collect());
        }
        if name == cpu::GROUP {
            return Ok(cpu::Benchmark::all().map(Self::Cpu).collect());
        }
        if let Some(program) = Self::program(name) {
            return Ok(vec![program]);
        }
        let functions = lockstep_spec::select(&[name])?;
        let of_any = |function: &&'static Function| {
            Self::of_function(function).or(Self::program(&function.label))
        };
        let tasks: Vec<_> = functions.iter().filter_map(of_any).collect();
        match functions.iter().find(|function| function.is_pure()) {
            _ if !tasks.is_empty() => Ok(tasks),
            Some(function) => Err(Failure::Usage(format!(
                "`{}` was left out of this build by LOCKSTEP_SUITE or LOCKSTEP_BENCH; add it there, or unset that",
                function.label
            ))),
            None => Err(Failure::Usage(format!(
                "`{name}` has no benchmark; of the atomic and wave functions, atomicAdd and atomicCAS do"
            ))),
        }
    }

    /// All that are not named by the list of functions.
    fn written_out() -> impl Iterator<Item = Self> {
        PROGRAMS
            .iter()
            .chain(everyday::ALL)
            .chain(algorithms::ALL)
            .map(Self::Program)
            .chain(cpu::Benchmark::all().map(Self::Cpu))
    }

    fn program(name: &str) -> Option<Self> {
        Self::written_out().find(|task| task.name() == name)
    }

    fn of_function(function: &'static Function) -> Option<Self> {
        let benchmark = BENCHMARKS
            .iter()
            .find(|benchmark| benchmark.label == function.label)?;
        Some(Self::Function(function, benchmark))
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Function(function, _) => &function.label,
            Self::Program(program) => program.name,
            Self::Cpu(benchmark) => benchmark.name(),
        }
    }

    pub fn is_for_cpu(&self) -> bool {
        matches!(self, Self::Cpu(_))
    }

    pub fn modes(&self) -> &'static [Mode] {
        match self {
            Self::Function(_, benchmark) if benchmark.ours.stream.is_none() => COMPUTE,
            Self::Function(_, benchmark) if benchmark.ours.compute.is_none() => STREAM,
            Self::Function(..) => BOTH,
            Self::Program(program) => program.modes,
            Self::Cpu(benchmark) => benchmark.modes(),
        }
    }

    pub fn target(&self, mode: Mode) -> Option<&'static Target> {
        match self {
            Self::Function(function, _) => target::of(function.class(), mode),
            Self::Program(program) => program.target,
            Self::Cpu(benchmark) => benchmark.target(mode),
        }
    }

    /// The vendor's kernels, to be compiled after [`source::PRELUDE`].
    pub fn source(&self, vendor: Vendor) -> Option<String> {
        match self {
            Self::Function(function, benchmark) => source::kernels(vendor, function, benchmark),
            Self::Program(program) => {
                Some(program.source.to_owned()).filter(|source| !source.is_empty())
            }
            Self::Cpu(_) => None,
        }
    }

    /// Has the driver compile our kernels, of which there are many.
    pub fn preload(&self, device: &Device) -> host::Result<()> {
        match self {
            Self::Function(_, benchmark) => function::preload(device, benchmark),
            Self::Program(_) | Self::Cpu(_) => Ok(()),
        }
    }

    pub fn run(
        &self,
        arena: &mut Arena,
        mode: Mode,
        vendor: Option<&Module>,
    ) -> host::Result<Outcome> {
        match self {
            Self::Function(function, benchmark) => {
                function::run(arena, function, benchmark, mode, vendor)
            }
            Self::Program(program) => (program.run)(arena, mode, vendor),
            Self::Cpu(benchmark) => benchmark.run(arena, mode),
        }
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;

    #[test]
    #[ignore = "needs NVRTC, though no GPU"]
    fn cuda_compiles_every_kernel_that_has_a_target() {
        let tasks = Task::select(&[]).unwrap();
        let sources: Vec<_> = tasks
            .iter()
            .filter_map(|task| task.source(Vendor::Nvidia))
            .collect();
        assert!(sources.len() >= PROGRAMS.len());
        let build = |batch: &[String]| {
            Vendor::Nvidia.build("sm_90", &(source::PRELUDE.to_owned() + &batch.concat()))
        };
        let errors: Vec<_> = sources
            .par_chunks(32)
            .filter_map(|batch| build(batch).err())
            .collect();
        assert!(errors.is_empty(), "{errors:#?}");
    }
}
