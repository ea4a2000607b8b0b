//! `lockstep check`.

mod entry;
mod rival;

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use host::Device;
use indicatif::{ProgressBar, ProgressStyle};
use lockstep_check::Plan;
use lockstep_check::device::{Error, HAS_SWEEPS, Map, Options, Outcome, Task, is_emulated};

use self::entry::Entry;
use self::rival::Rival;
use crate::failure::{Failure, note};
use crate::options::{DeviceOption, print_json};
use crate::plot;

#[derive(clap::Args)]
pub struct Args {
    /// HIP names, paths such as correct::expf, families, or algorithms [default: all]
    #[arg(value_name = "NAME|FAMILY")]
    names: Vec<String>,
    #[command(flatten)]
    device: DeviceOption,
    /// Also try every input of each function whose arguments have at most 32 bits
    #[arg(long)]
    exhaustive: bool,
    /// Shorten each sweep to 2^BITS evenly spread inputs
    #[arg(long, value_name = "BITS", requires = "exhaustive")]
    #[arg(value_parser = clap::value_parser!(u32).range(8..=32))]
    sweep_bits: Option<u32>,
    /// Random calls for each function, besides its special values
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    samples: u64,
    /// Picks the random calls
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Write DIR/NAME.svg, error against input, for each one-argument float function
    #[arg(long, value_name = "DIR")]
    plot: Option<PathBuf>,
    /// Also measure the errors of the GPU vendor's functions, on the same inputs
    #[arg(long)]
    vendor: bool,
    /// Print one JSON array
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    if args.exhaustive && !HAS_SWEEPS {
        return Err(Failure::Usage(
            "this build leaves out the sweeps; use `scripts/run check --exhaustive`, or build `lockstep-cli` with its default features".into(),
        ));
    }
    let tasks = built_tasks(&args.names)?;
    let device = args.device.open()?;
    let plots = args.plot.as_deref().map(plot::Folder::create).transpose()?;
    let plan = Plan {
        samples: args.samples,
        seed: args.seed,
        exhaustive: args.exhaustive,
    };
    let options = Options {
        plan,
        sweep_bits: args.sweep_bits.unwrap_or(u32::BITS),
        is_emulated: is_emulated(),
    };

    let rivals = match args.vendor {
        true => Rival::for_each(&device, &tasks)?,
        false => Vec::new(),
    };

    let progress = progress_bar(tasks.len());
    let print = |line: &str| match args.json {
        true => Ok(()),
        false => despite_closed_pipe(progress.suspend(|| writeln!(io::stdout(), "{line}"))),
    };
    print(&format!(
        "device: {device}\n{}",
        Entry::heading(args.vendor)
    ))?;
    let is_overlapped = !device.is_gpu() && !args.exhaustive;
    let odd_ones = is_overlapped.then(|| run_odd_ones(&tasks, &device, options));
    let mut entries = Vec::new();
    for (at, task) in tasks.into_iter().enumerate() {
        progress.set_message(task.name());
        let rival = rivals.get(at).and_then(Option::as_ref).map(Rival::launcher);
        let outcome = match &odd_ones {
            Some(outcomes) if at % 2 == 1 => outcomes.recv().expect("a check does not panic"),
            _ => task.run(
                &device,
                options,
                rival.as_ref().map(|rival| Map::Foreign(rival)),
            ),
        }?;
        if let (Some(plots), Task::Function(function)) = (&plots, task) {
            plots.draw(&device, function)?;
        }
        let entry = Entry::new(task, &device, outcome);
        print(&entry.line(args.vendor))?;
        match &entry.failure {
            Some(failure) if args.json => progress.suspend(|| note(failure)),
            Some(failure) => print(&format!("  {}", failure.replace('\n', "\n  ")))?,
            None => {}
        }
        if args.json && progress.is_hidden() {
            // A run that is cut short leaves no array, so its log keeps the table.
            note(entry.line(args.vendor));
        }
        entries.push(entry);
        progress.inc(1);
    }
    progress.finish_and_clear();

    if args.json {
        despite_closed_pipe(print_json(&entries))?;
    }
    let (failed, total) = (
        entries.iter().filter(|entry| !entry.pass).count(),
        entries.len(),
    );
    if failed > 0 {
        return Err(Failure::Check { failed, total });
    }
    note(format_args!("{total} of {total} checks passed on {device}"));
    Ok(())
}

/// Runs the second task, the fourth and so on in a thread of their own. Parts of a short check use one
/// core, and another check fills those gaps.
fn run_odd_ones(
    tasks: &[Task],
    device: &Device,
    options: Options,
) -> Receiver<Result<Outcome, Error>> {
    let tasks = Vec::from_iter(tasks.iter().copied().skip(1).step_by(2));
    let (device, (sender, receiver)) = (device.clone(), mpsc::channel());
    thread::spawn(move || {
        let mut outcomes = tasks
            .into_iter()
            .map(|task| task.run(&device, options, None));
        outcomes.try_for_each(|outcome| sender.send(outcome).ok())
    });
    receiver
}

/// The tasks that `names` ask for. One that the build left out is an error if any name was given.
fn built_tasks(names: &[String]) -> Result<Vec<Task>, Failure> {
    let (built, left_out): (Vec<_>, Vec<_>) = Task::select(names)?
        .into_iter()
        .partition(|task| task.is_built());
    match left_out.first() {
        Some(task) if !names.is_empty() => return Err(Error::LeftOut(task.name()).into()),
        Some(_) => note(format_args!(
            "LOCKSTEP_SUITE left {} checks out of this build",
            left_out.len()
        )),
        None => {}
    }
    Ok(built)
}

/// A bar on standard error, if that is a terminal.
fn progress_bar(tasks: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed:>4} {bar:30} {pos}/{len} {msg}");
    let bar = ProgressBar::new(tasks as u64).with_style(style.expect("the template is valid"));
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}

/// The exit status is the verdict, so the checks go on when nobody reads the table any more.
fn despite_closed_pipe(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| {
        if error.kind() == ErrorKind::BrokenPipe {
            Ok(())
        } else {
            Err(error)
        }
    })
}
