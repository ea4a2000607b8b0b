//! The kernels that try all 2^32 inputs of a function.
//!
//! A sweep numbers its calls and goes through them in chunks: [`generate`] writes a chunk's
//! arguments, the function's own kernel maps them, a judge compares the results with a reference
//! that shares no code with the library, and [`hash`] sums them up for comparison between devices.

mod approximate;
mod encoding;
mod exact;
mod judge;
mod libm_extras;

use bytemuck::{NoUninit, Pod, Zeroable};
use device_kernels::prelude::*;
use device_kernels::vector::u64x2;

pub use self::encoding::Encoding;
pub use self::judge::{Findings, Judge, Rule, Worst, judge_of};

/// Whether the judges do anything. They take long to build, so that needs the feature `sweeps`.
pub const HAS_SWEEPS: bool = cfg!(feature = "sweeps");

/// Where one scalar argument lies in a call's number.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Field {
    /// The position of its lowest bit.
    pub shift: u32,
    /// All ones, as wide as the argument; zero for one that does not vary.
    pub mask: u32,
    /// The value of an argument that does not vary.
    pub fixed: u32,
}

impl Field {
    /// The argument's pattern in call `number`.
    #[inline(always)]
    pub fn of(self, number: u32) -> u64 {
        (number.wrapping_shr(self.shift) & self.mask | self.fixed).into()
    }
}

/// The calls of one chunk.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(C)]
pub struct Chunk {
    /// The number of the first call.
    pub first: u32,
    /// The difference between the numbers of two calls in a row.
    pub step: u32,
}

impl Chunk {
    /// The number of the call at `index` in the chunk.
    #[inline(always)]
    pub fn number(self, index: usize) -> u32 {
        self.first
            .wrapping_add(self.step.wrapping_mul(index as u32))
    }
}

/// Writes the arguments of a chunk of calls, one for each of `fields`.
#[kernel]
pub fn generate(chunk: Chunk, fields: &[Field], mut out: Out<u64, Strided>) {
    match *fields {
        [] => {}
        // Most sweeps have one argument, and are spared the division.
        [only] => {
            for (index, slot) in out.iter_mut() {
                *slot = only.of(chunk.number(index));
            }
        }
        _ => {
            let width = fields.len() as u32;
            for (index, slot) in out.iter_mut() {
                let (call, argument) = (index as u32 / width, index as u32 % width);
                *slot = fields[argument as usize].of(chunk.number(call as usize));
            }
        }
    }
}

/// Adds each thread's part of the hash of a chunk's results, in which all NaNs are one. The parts
/// add up to the same under every launch and every way of cutting the chunk.
#[kernel]
pub fn hash(chunk: Chunk, rule: Rule, results: &[u64x2], mut out: Out<u64>) {
    /// 2^64 divided by the golden ratio.
    const ODD: u64 = 11_400_714_819_323_198_485;
    let (mut sum, mut index) = (0u64, thread::index().get());
    let threads = thread::count();
    while let Some(results) = results.get(index) {
        // Where there are two outputs, each fits 32 bits.
        let word = rule.first_output.canonical(results[0])
            ^ (rule.second_output.canonical(results[1]) << 32);
        let keyed = u64::from(chunk.number(index)).wrapping_mul(ODD) ^ word;
        let product = u128::from(keyed) * u128::from(ODD);
        sum = sum.wrapping_add(product as u64 ^ (product >> u64::BITS) as u64);
        index += threads;
    }
    if let Some(slot) = out.get_mut(thread::index()) {
        *slot = slot.wrapping_add(sum);
    }
}

/// Stamps out a table of references: `operations => truth;`, where the truth is an expression in
/// the call and its first two arguments.
macro_rules! references {
    (|$call:ident, $x:ident, $y:ident| -> $truth:ty; $($operations:pat => $value:expr;)+) => {
        /// Whether the table has a reference for `operation`.
        pub(super) const fn covers(operation: lockstep_spec::Operation) -> bool {
            matches!(operation, $($operations)|+)
        }

        /// What the reference for `operation` gives.
        #[inline(always)]
        pub(super) fn truth(
            operation: lockstep_spec::Operation,
            $call: super::judge::Call,
        ) -> Option<$truth> {
            let ($x, $y) = ($call.argument(0), $call.argument(1));
            match operation {
                $($operations => Some($value.into()),)+
                _ => None,
            }
        }
    };
}
use references;

include!(concat!(env!("OUT_DIR"), "/sweep.rs"));
