//! Holds each reproducible function to the bits that it gave when it was released.
//!
//! `digests.txt` has a line for each: its label, and the XXH3 hash of its results for fixed calls.

mod inputs;

use std::collections::HashMap;
use std::fmt;
use std::sync::{LazyLock, Mutex, OnceLock};

use lockstep_spec::{Function, Type};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Evaluator, Results, Scalar};

/// A hash of a function's results for its fixed calls. All NaNs count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(u64);

impl Digest {
    /// The digest that was pinned under `label`.
    pub fn pinned(label: &str) -> Option<Self> {
        let (_, digest) = lines().find(|line| line.0 == label)?;
        u64::from_str_radix(digest, 16).ok().map(Self)
    }

    /// The digest of what `evaluate` gives as an implementation of `function`.
    pub fn of<E>(function: &Function, evaluate: Evaluator<E>) -> Result<Self, E> {
        let (inputs, outputs) = (function.inputs(), function.outputs());
        let calls = calls(function);
        let results: Vec<Results> = evaluate(calls)?;
        let mut words = vec![[0; 8]; results.len() * outputs.len()];
        for (output, &ty) in outputs.iter().enumerate() {
            // Only that of fp8 depends on the call.
            let mut format = Scalar::in_call(ty, &inputs, calls).format;
            for (call, results) in results.iter().enumerate() {
                if ty == Type::Fp8 {
                    format = Scalar::in_call(ty, &inputs, &calls[call * inputs.len()..]).format;
                }
                let is_nan = format.is_some_and(|format| format.is_nan(results[output]));
                let bits = if is_nan { u64::MAX } else { results[output] };
                words[call * outputs.len() + output] = bits.to_le_bytes();
            }
        }
        Ok(Self::of_bytes(words.as_flattened()))
    }

    /// The digest of results whose NaNs have been made alike.
    pub fn of_bytes(results: &[u8]) -> Self {
        Self(xxh3_64(results))
    }

    /// What is wrong, unless this is the digest that was pinned under `label`.
    pub fn fault(self, label: &str) -> Option<String> {
        match Self::pinned(label) {
            Some(pinned) if pinned == self => None,
            Some(pinned) => Some(format!(
                "{label} does not give its released bits: its digest is {self}, not {pinned}"
            )),
            None => Some(format!(
                "{label} has no digest yet; add `{label} {self}` to spec/check/digests.txt"
            )),
        }
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}

/// Each label with its digest.
fn lines() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("../../digests.txt").lines();
    let pins = lines.filter(|line| !line.starts_with('#'));
    pins.filter_map(|line| line.split_once(' '))
}

/// Drawing the calls takes longer than making them, and most functions share theirs with others.
fn calls(function: &Function) -> &'static [u64] {
    type Drawn = HashMap<(Vec<Type>, bool), &'static OnceLock<Vec<u64>>>;
    static DRAWN: LazyLock<Mutex<Drawn>> = LazyLock::new(Mutex::default);
    let mut drawn = DRAWN.lock().expect("drawing does not panic");
    let entry = drawn.entry((function.inputs(), function.takes_array()));
    let calls = *entry.or_insert_with(|| Box::leak(Box::default()));
    // Other checks go on while these are drawn.
    drop(drawn);
    calls.get_or_init(|| inputs::calls(function))
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use super::*;

    #[test]
    fn each_digest_belongs_to_one_reproducible_function() {
        let owing = lockstep_spec::functions().iter();
        let owing = owing.filter(|function| function.is_reproducible());
        let mut owed: Vec<_> = owing.map(|function| &*function.label).collect();
        let mut pinned: Vec<_> = lines().map(|(label, _)| label).collect();
        // Those have checks of their own, each of which fails without its digest.
        pinned.retain(|label| !label.starts_with("algorithms::"));
        owed.sort_unstable();
        pinned.sort_unstable();
        assert_eq!(owed, pinned);
    }

    /// The digest of `fabsf`, with `change` applied to the result of each call's number.
    fn changed(change: impl Fn(usize, f32) -> u32) -> Option<Digest> {
        let evaluate = |calls: &[u64]| {
            let magnitudes = calls.iter().map(|&x| f32::from_bits(x as u32).abs());
            let results = magnitudes.enumerate();
            Ok::<_, Infallible>(results.map(|(at, x)| [change(at, x).into(), 0]).collect())
        };
        Digest::of(lockstep_spec::find("fabsf").unwrap(), &evaluate).ok()
    }

    #[test]
    fn one_bit_of_a_number_counts_and_none_of_a_nan() {
        let pinned = Digest::pinned("fabsf");
        let other_nans = changed(|_, x| if x.is_nan() { u32::MAX } else { x.to_bits() });
        assert_eq!(other_nans, pinned);
        let one_flip = changed(|at, x| x.to_bits() ^ u32::from(at == 1000));
        assert_ne!(one_flip, pinned);
    }
}
