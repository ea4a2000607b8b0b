//! `lockstep eval`.

mod call;
mod lines;
mod number;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};

use host::Device;
use lockstep_check::device::Map;

use self::call::Notation;
use self::lines::Lines;
use self::number::MINUS;
use crate::failure::{Failure, note};
use crate::options::DeviceOption;

#[derive(clap::Args)]
pub struct Args {
    /// A HIP name, or a path such as correct::expf; an overloaded name takes its first argument's
    /// type, as in isnan:f32
    name: String,
    /// The arguments, without out-parameters: 1.5f, -0.0, 1E-3, 0x1.8p3, inf, NaN. A pair is two
    /// numbers, low lane first; an array is its length, then its elements
    #[arg(value_name = "ARG")]
    arguments: Vec<String>,
    #[command(flatten)]
    device: DeviceOption,
    /// Read and print bit patterns, as 0x...
    #[arg(long)]
    bits: bool,
}

/// Respells the sign of `-1` and `-inf` after `eval`, so that the parser of the command line does
/// not take them for flags. Long options may then come anywhere.
pub fn shield_negative_numbers(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut words: Vec<_> = words.collect();
    if words.get(1).is_some_and(|command| command == "eval") {
        for word in &mut words[2..] {
            let rest = word.to_str().and_then(|word| word.strip_prefix('-'));
            if let Some(rest) = rest.filter(|&rest| !rest.starts_with('-') && rest != "h") {
                *word = format!("{MINUS}{rest}").into();
            }
        }
    }
    words
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let any = lockstep_spec::select(&[&args.name]).unwrap_or_default();
    if let Some(function) = any
        .iter()
        .find(|f| !f.is_pure() && args.name != f.family.name())
    {
        let (name, family) = (&function.name, function.family.name());
        return Err(Failure::Usage(format!(
            "`{name}` depends on other threads, so it cannot be evaluated; `lockstep check {family}` tests it"
        )));
    }
    let function = lockstep_spec::find(&args.name)?;
    let (map, notation) = (Map::ours(function)?, Notation::new(function, args.bits));

    let mut batch = Vec::new();
    if !args.arguments.is_empty() {
        let line = args.arguments.join(" ").replace(MINUS, "-");
        notation.read(&line, &mut batch).map_err(Failure::Usage)?;
    }
    let device = args.device.open()?;
    if args.device.device.is_none() {
        note(format_args!("device: {device}"));
    }
    let mut calculator = Calculator {
        device: &device,
        map,
        notation: &notation,
        batch,
    };
    if args.arguments.is_empty() {
        calculator.answer_input()
    } else {
        calculator.answer()
    }
}

struct Calculator<'a> {
    device: &'a Device,
    map: Map<'a>,
    notation: &'a Notation,
    /// The calls that are read and not yet answered.
    batch: Vec<u64>,
}

impl Calculator<'_> {
    /// Answers all that has arrived before it waits for more, so that it also serves a person or
    /// a program that asks one line at a time. The lines before a bad one are answered too.
    fn answer_input(&mut self) -> Result<(), Failure> {
        let (mut input, mut lines) = (io::stdin().lock(), Lines::default());
        loop {
            let read =
                lines.read_some(&mut input, |line| self.notation.read(line, &mut self.batch));
            self.answer()?;
            if !read.map_err(Failure::Usage)? {
                return Ok(());
            }
        }
    }

    fn answer(&mut self) -> Result<(), Failure> {
        if self.batch.is_empty() {
            return Ok(());
        }
        let results = self
            .map
            .evaluate(self.device, self.notation.function, &self.batch)?;
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        for (call, results) in self
            .batch
            .chunks(self.batch.len() / results.len())
            .zip(results)
        {
            self.notation.write(&mut out, call, results)?;
        }
        self.batch.clear();
        Ok(out.flush()?)
    }
}
