//! `lockstep bench`: our functions against the vendor's and the `libm` crate's, in one process.
//!
//! Each module uses only those of the lines above it:
//!
//! | Modules | Job |
//! |---|---|
//! | `mode`, `arena` | the modes, and the memory |
//! | `target`, `agreement`, `source` | the speed targets, comparing results, the vendor's kernels |
//! | `inputs`, `contest` | drawing arguments, timing the sides |
//! | `program`, `bare` | the form of a benchmark that is written out, and the driver's own calls |
//! | `function`, `whole`, `everyday`, `algorithms`, `atomic`, `launch`, `memory`, `cpu` | the kinds of benchmark |
//! | `task` | choosing among them |
//! | `entry` | one result |
//! | `summary` | all results against their targets |

mod agreement;
mod algorithms;
mod arena;
mod atomic;
mod bare;
mod contest;
mod cpu;
mod entry;
mod everyday;
mod function;
mod inputs;
mod launch;
mod memory;
mod mode;
mod program;
mod source;
mod summary;
mod target;
mod task;
mod whole;

use std::io::{self, Write};

use host::{Device, Module};
use rayon::prelude::*;

use self::arena::Arena;
use self::entry::Entry;
use self::mode::Mode;
use self::summary::summary;
use self::task::Task;
use crate::failure::{Failure, note};
use crate::options::{DeviceOption, print_json};
use crate::vendor::{self, Vendor};

/// Far more than a GPU's caches hold.
const GPU_BYTES: usize = 1 << 30;

/// The CPU is bound by its arithmetic long before that.
const CPU_BYTES: usize = 16 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// HIP names, paths such as native::expf, families, or copy, black_scholes, softmax, box_muller,
    /// launch, replay, pool, fill, device_copy, everyday, algorithms, cpu, or one of those three groups' members
    /// [default: all that has a speed target, and the rest of correct]
    #[arg(value_name = "NAME|FAMILY")]
    names: Vec<String>,
    #[command(flatten)]
    device: DeviceOption,
    /// The input of stream mode, in KiB; a small one shrinks the other benchmarks too [default:
    /// 1 GiB on a GPU, 16 MiB on the CPU]
    #[arg(long, value_name = "KIB", value_parser = clap::value_parser!(u32).range(16..))]
    size: Option<u32>,
    /// Timed runs of each side
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Print one JSON array
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut tasks = Task::select(&args.names)?;
    let device = args.device.open()?;
    match tasks.iter().find(|task| task.is_for_cpu()) {
        Some(_) if device.is_gpu() && args.names.is_empty() => {
            tasks.retain(|task| !task.is_for_cpu())
        }
        Some(task) if device.is_gpu() => {
            let name = task.name();
            return Err(Failure::Usage(format!(
                "`{name}` times the CPU; add --device cpu"
            )));
        }
        Some(_) => cpu::absence()
            .into_iter()
            .for_each(|absent| note(format_args!("no figures of SLEEF's: {absent}"))),
        None => {}
    }
    let usual = if device.is_gpu() {
        GPU_BYTES
    } else {
        CPU_BYTES
    };
    let bytes = args.size.map_or(usual, |size| size as usize * 1024);
    let mut arena = Arena::new(&device, bytes, args.runs.into())?;
    // With `--json`, the table is the progress report.
    let print = |line: &str| {
        if !args.json {
            return writeln!(io::stdout(), "{line}");
        }
        note(line);
        Ok(())
    };

    print(&format!("device: {device}"))?;
    let modules = compile(&device, &tasks);
    let ceiling = whole::copy(&mut arena, Mode::Stream, None)?.bytes_per_second();
    print(&format!(
        "a plain copy moves {:.1} GB/s, read and written\n{}",
        ceiling / 1e9,
        Entry::heading(&device)
    ))?;
    let (mut entries, mut first_error) = (Vec::new(), None);
    for (task, module) in tasks.iter().zip(&modules) {
        for &mode in task.modes() {
            let outcome = task.run(&mut arena, mode, module.as_ref());
            let entry = Entry::new(task, mode, &device, outcome.as_ref(), ceiling);
            print(&entry.line())?;
            entries.push(entry);
            first_error = first_error.or(outcome.err());
        }
    }
    print(&summary(&entries, &device))?;

    if args.json {
        print_json(&entries)?;
    }
    match (
        first_error,
        entries
            .iter()
            .filter(|entry| entry.failure.is_some())
            .count(),
    ) {
        (Some(error), _) => Err(error.into()),
        (None, 0) => Ok(()),
        (None, failed) => Err(Failure::Check {
            failed,
            total: entries.len(),
        }),
    }
}

/// Gets all code ready before any is timed, on all cores, and gives the vendor's for each task.
fn compile(device: &Device, tasks: &[Task]) -> Vec<Option<Module>> {
    let mut modules = vec![None; tasks.len()];
    if !device.is_gpu() {
        return modules;
    }
    note("compiling");
    // A kernel that does not load fails again, and is reported, when its turn comes.
    tasks.par_iter().for_each(|task| drop(task.preload(device)));
    let vendor = match Vendor::of(device) {
        Ok(vendor) => vendor,
        Err(absent) => {
            note(format_args!("no figures of the vendor's: {absent}"));
            return modules;
        }
    };
    let with_source = |(index, task): (usize, &Task)| Some((index, task.source(vendor)?));
    let (indices, sources): (Vec<_>, Vec<_>) =
        tasks.iter().enumerate().filter_map(with_source).unzip();
    for (index, compiled) in
        indices
            .into_iter()
            .zip(vendor::compile_each(device, source::PRELUDE, &sources))
    {
        modules[index] = compiled
            .inspect_err(|error| note(format_args!("{}: {error}", tasks[index].name())))
            .ok();
    }
    modules
}
