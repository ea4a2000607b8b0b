//! What each atomic function does to a value, said without the library.

use lockstep_spec::{Function, Type};

use crate::Scalar;
use crate::sample::Draw;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Add,
    Sub,
    Exch,
    Cas,
    Min,
    Max,
    And,
    Or,
    Xor,
    Inc,
    Dec,
}

/// The value, and what a compare-and-swap expects.
pub(super) type Operands = [u64; 2];

#[derive(Clone, Copy)]
pub(super) struct Model {
    pub kind: Kind,
    pub scalar: Scalar,
    /// Whether subnormal operands and results become zeros of the same sign.
    flushes: bool,
}

impl Model {
    /// `None` if the name is of no known operation.
    pub fn new(function: &Function, on_nvidia: bool) -> Option<Self> {
        use Kind::*;
        let (_, operation) = function
            .name
            .trim_end_matches("_system")
            .split_once("tomic")?;
        let kinds = [
            ("Add", Add),
            ("Sub", Sub),
            ("Exch", Exch),
            ("CAS", Cas),
            ("Min", Min),
            ("Max", Max),
            ("And", And),
            ("Or", Or),
            ("Xor", Xor),
            ("Inc", Inc),
            ("Dec", Dec),
        ];
        let (_, kind) = kinds.into_iter().find(|&(name, _)| name == operation)?;
        let ty = function.result?;
        let is_hardware_sum = matches!(kind, Add | Sub) && !function.name.starts_with("safe");
        Some(Self {
            kind,
            scalar: ty.into(),
            flushes: on_nvidia && ty == Type::F32 && is_hardware_sum,
        })
    }

    /// The pattern that a call leaves where it found `stored`.
    pub fn after(self, stored: u64, [value, expected]: Operands) -> u64 {
        let integer = |bits: &u64| self.scalar.integer(*bits);
        let result = match self.kind {
            Kind::Exch => value,
            Kind::Cas if stored == expected => value,
            Kind::Cas => stored,
            _ if self.scalar.ty.is_float() => self.after_floats(stored, value),
            Kind::Add => stored.wrapping_add(value),
            Kind::Sub => stored.wrapping_sub(value),
            Kind::Min => std::cmp::min_by_key(stored, value, integer),
            Kind::Max => std::cmp::max_by_key(stored, value, integer),
            Kind::And => stored & value,
            Kind::Or => stored | value,
            Kind::Xor => stored ^ value,
            Kind::Inc if stored >= value => 0,
            Kind::Inc => stored + 1,
            Kind::Dec if stored == 0 || stored > value => value,
            Kind::Dec => stored - 1,
        };
        result & self.scalar.mask()
    }

    /// A sum of two f32 is rounded correctly through f64, which has over twice the precision.
    fn after_floats(self, stored: u64, value: u64) -> u64 {
        let flushed = |x: f64| match self.flushes && x.abs() < f64::from(f32::MIN_POSITIVE) {
            true => 0f64.copysign(x),
            false => x,
        };
        let [a, b] = [stored, value].map(|bits| flushed(self.scalar.value(bits)));
        self.scalar.nearest(flushed(match self.kind {
            Kind::Add => a + b,
            Kind::Sub => a - b,
            _ if a.is_nan() => b,
            _ if b.is_nan() => a,
            Kind::Min => std::cmp::min_by(a, b, f64::total_cmp),
            _ => std::cmp::max_by(a, b, f64::total_cmp),
        }))
    }

    /// `bits`, with all NaNs made one where an operation may return any.
    pub fn canonical(self, bits: u64) -> u64 {
        let computes = self.scalar.ty.is_float() && !matches!(self.kind, Kind::Exch | Kind::Cas);
        match computes && bits <= self.scalar.mask() && self.scalar.value(bits).is_nan() {
            true => self.scalar.mask(),
            false => bits,
        }
    }

    /// The pattern of a small integer, which wraps if the type is unsigned.
    pub fn whole(self, number: i64) -> u64 {
        match self.scalar.ty.is_float() {
            true => self.scalar.nearest(number as f64),
            false => number as u64 & self.scalar.mask(),
        }
    }

    /// The values at which operations go wrong, each with either sign.
    pub fn specials(self) -> Vec<u64> {
        let sign = self.scalar.mask() / 2 + 1;
        let mut values = vec![0, 1, sign - 1];
        if self.scalar.ty.is_float() {
            let infinity = self.scalar.nearest(f64::INFINITY);
            let least_normal = 1 << infinity.trailing_zeros();
            let (largest, signalling_nan) = (infinity - 1, infinity + 1);
            values.extend([
                least_normal,
                least_normal + 1,
                largest,
                infinity,
                signalling_nan,
            ]);
            values.extend([1.0, 0.1].map(|x| self.scalar.nearest(x)));
        } else {
            // The last carries from the low half into the high one.
            values.extend([
                2,
                sign - 2,
                self.scalar.mask() >> (self.scalar.ty.bits() / 2),
            ]);
        }
        values
            .iter()
            .flat_map(|&bits| [bits, bits | sign])
            .collect()
    }

    /// A starting value, and operands for `threads` that keep changing it as they come, roughly in
    /// order. Every sum of them is exact.
    pub fn contention(self, threads: usize, draw: &mut Draw) -> (u64, Vec<Operands>) {
        const COUNTER_LIMIT: u64 = 100;
        let (mask, half) = (self.scalar.mask(), threads as i64 / 2);
        let mut operands = |thread: i64| {
            let (small, bit) = (
                draw.below(4) as i64,
                1 << draw.below(self.scalar.ty.bits().into()),
            );
            let rank = if self.scalar.ty.is_float() || self.scalar.ty.is_signed() {
                thread - half
            } else {
                thread
            };
            let value = match self.kind {
                Kind::Add | Kind::Sub | Kind::Cas => self.whole(1 + small),
                Kind::Exch => self.whole(1 + thread),
                Kind::Min => self.whole(-rank - small),
                Kind::Max => self.whole(rank + small),
                Kind::And => mask ^ bit,
                Kind::Or => bit,
                Kind::Xor => draw.bits() & mask,
                Kind::Inc | Kind::Dec => COUNTER_LIMIT,
            };
            [value, self.whole(1 + draw.below(4) as i64)]
        };
        let start = match self.kind {
            Kind::And => mask,
            Kind::Cas => self.whole(1),
            Kind::Min => self.scalar.nearest(f64::INFINITY),
            Kind::Max => self.scalar.nearest(f64::NEG_INFINITY),
            _ => 0,
        };
        (start, (0..threads as i64).map(&mut operands).collect())
    }
}
