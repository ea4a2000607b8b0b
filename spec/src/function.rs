//! What is known of one function.

use std::iter::repeat_n;

use crate::{Bound, Family, Operation, Param, Rounding, Tier, Type};

/// The most elements that an array argument has in checks and in `lockstep eval`.
pub const ARRAY_CAPACITY: usize = 16;

/// The lowest and the highest of a range of values.
pub type Interval = (f64, f64);

/// What tells atomic or wave functions apart that have the same operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// None of the others.
    Plain,
    /// An atomic that the host and other devices see too.
    SystemScope,
    /// An atomic that is a loop of compare-and-swap, never the hardware's float instruction.
    SwapLoop,
    /// A wave operation whose first argument says which lanes take part.
    Masked,
}

/// One operation in one tier, with one concrete signature.
#[derive(Clone, Debug)]
pub struct Function {
    /// What people call it: HIP's name, or else one with its module, such as `correct::powf`.
    pub name: String,
    /// The name, with a type after it where it is overloaded (`isnan:f32`). No two are the same.
    pub label: String,
    /// Its name in `device_kernels::hip`. Without one it is called as [`Self::rust`].
    pub hip_name: Option<String>,
    /// HIP's name for the vendor's function that it is measured against, if there is one.
    pub vendor_name: Option<String>,
    /// What it computes.
    pub operation: Operation,
    /// Which form of that it is.
    pub variant: Variant,
    /// The family that lists it.
    pub family: Family,
    /// The parameters in order, as HIP has or would have them.
    pub params: Vec<Param>,
    /// The return type, likewise.
    pub result: Option<Type>,
    /// What does the same in the Rust API.
    pub rust: String,
    /// The error allowed.
    pub bound: Bound,
    /// The direction that the name's suffix asks for.
    pub rounding: Rounding,
    pub(crate) domain: Vec<Interval>,
    pub(crate) ordinary: Vec<Interval>,
}

impl Function {
    /// The label as an identifier, for the names of kernels and files.
    pub fn symbol(&self) -> String {
        self.label.replace("::", "_").replace(':', "_")
    }

    /// The tier that implements it.
    pub fn tier(&self) -> Tier {
        self.family.tier()
    }

    /// Whether every device and every release gives the same bits for the same arguments.
    pub fn is_reproducible(&self) -> bool {
        self.is_pure() && self.tier().is_reproducible()
    }

    /// Whether the results depend on the arguments alone, unlike an atomic or a wave operation.
    pub fn is_pure(&self) -> bool {
        !matches!(
            self.operation,
            Operation::Atomic(_) | Operation::Wave(_) | Operation::Reduce(_)
        )
    }

    /// Where parameter `index` gives a real result. The bound holds outside it too, where the
    /// result is a NaN.
    pub fn domain(&self, index: usize) -> Interval {
        self.domain
            .get(index)
            .copied()
            .unwrap_or((f64::NEG_INFINITY, f64::INFINITY))
    }

    /// Where parameter `index` lies in ordinary use. Benchmarks draw their inputs from here.
    pub fn ordinary(&self, index: usize) -> Interval {
        self.ordinary
            .get(index)
            .or(self.ordinary.last())
            .copied()
            .unwrap_or((0.1, 10.1))
    }

    /// What benchmarks pass for an enumeration, as one of [`Type::variants`]. CUDA has no rounding
    /// to nearest for E8M0.
    pub fn usual_variant(&self, ty: Type) -> &'static str {
        match ty {
            Type::Sat => "SATFINITE",
            Type::RoundMode if self.result == Some(Type::E8m0) => "PosInf",
            _ => ty.variants()[0],
        }
    }

    /// Whether it takes a length and an array, as `norm` does.
    pub fn takes_array(&self) -> bool {
        self.params
            .iter()
            .any(|param| matches!(param, Param::Const(_)))
    }

    /// Whether it returns a pair.
    pub fn gives_pair(&self) -> bool {
        self.result.is_some_and(|ty| ty.lanes() == 2)
    }

    /// The types of its parameters, then its return type.
    pub fn types(&self) -> impl Iterator<Item = Type> + '_ {
        self.params
            .iter()
            .map(|param| param.ty())
            .chain(self.result)
    }

    /// Whether sweeps cover it: its arguments have 32 bits in all, or are two pairs of 16-bit
    /// floats. Those get every two values in each lane.
    pub fn is_sweepable(&self) -> bool {
        self.is_pure() && matches!(self.widths()[..], [32] | [16, 16] | [16, 16, 16, 16])
    }

    /// The widths of the [`Self::inputs`] that are numbers.
    pub fn widths(&self) -> Vec<u32> {
        let numbers = self
            .inputs()
            .into_iter()
            .filter(|ty| ty.variants().is_empty());
        numbers.map(Type::bits).collect()
    }

    /// The arguments of a pure function as scalars, each with the index of its parameter. A pair
    /// is its low lane, then its high one; an array is [`ARRAY_CAPACITY`] elements.
    pub fn input_slots(&self) -> impl Iterator<Item = (usize, Type)> + '_ {
        self.params.iter().enumerate().flat_map(|(index, param)| {
            let count = match param {
                Param::Value(ty) => ty.lanes(),
                Param::Const(_) => ARRAY_CAPACITY,
                Param::Mut(_) => 0,
            };
            repeat_n((index, param.ty().lane()), count)
        })
    }

    /// The types of [`Self::input_slots`].
    pub fn inputs(&self) -> Vec<Type> {
        self.input_slots().map(|(_, ty)| ty).collect()
    }

    /// The return type, then the types of the out-parameters.
    pub fn results(&self) -> impl Iterator<Item = Type> + '_ {
        let outs = self.params.iter().filter(|param| param.is_out());
        self.result.into_iter().chain(outs.map(|param| param.ty()))
    }

    /// [`Self::results`] as scalars. A pure function has one or two.
    pub fn outputs(&self) -> Vec<Type> {
        self.results()
            .flat_map(|ty| repeat_n(ty.lane(), ty.lanes()))
            .collect()
    }
}
