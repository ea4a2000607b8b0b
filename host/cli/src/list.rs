//! `lockstep list` and `lockstep devices`.

use std::io::{self, Write};

use host::Device;
use lockstep_spec::Function;

use crate::failure::Failure;
use crate::options::print_json;

#[derive(clap::Args)]
pub struct Args {
    /// HIP names, paths such as correct::expf, or families [default: all]
    #[arg(value_name = "NAME|FAMILY")]
    names: Vec<String>,
    /// Print one JSON array
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Entry {
    name: &'static str,
    hip_name: Option<&'static str>,
    family: &'static str,
    signature: String,
    rust: &'static str,
    bound: String,
}

impl From<&'static Function> for Entry {
    fn from(function: &'static Function) -> Self {
        Self {
            name: &function.label,
            hip_name: function.hip_name.as_deref(),
            family: function.family.name(),
            signature: function.signature(),
            rust: &function.rust,
            bound: function.bound.to_string(),
        }
    }
}

pub fn functions(args: &Args) -> Result<(), Failure> {
    let entries: Vec<Entry> = lockstep_spec::select(&args.names)?
        .into_iter()
        .map(Entry::from)
        .collect();
    if args.json {
        return Ok(print_json(&entries)?);
    }
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "{:<18} {:<32} {:<36} bound",
        "family", "name", "signature"
    )?;
    for Entry {
        name,
        family,
        signature,
        bound,
        ..
    } in entries
    {
        writeln!(out, "{family:<18} {name:<32} {signature:<36} {bound}")?;
    }
    Ok(())
}

pub fn devices() -> Result<(), Failure> {
    for device in Device::all()? {
        writeln!(io::stdout(), "{device}")?;
    }
    Ok(())
}
