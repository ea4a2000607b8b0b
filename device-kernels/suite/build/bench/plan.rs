//! Which benchmark kernels a function gets, and their shape.

use lockstep_spec::{Bound, Family, Function, Param, Type};

/// The bytes of the widest access.
const ACCESS: usize = 16;

/// The length of the array that `norm` and `rnorm` are given.
const ARRAY_LENGTH: usize = 4;

pub struct Plan {
    pub function: &'static Function,
    /// A variant of the suite's `Class`.
    pub class: &'static str,
    /// The arguments that come from memory.
    pub arguments: Vec<Type>,
    pub results: Vec<Type>,
    /// The calls of one thread in stream mode, if the function has that mode.
    pub lanes: Option<usize>,
    /// The calls in one round of compute mode, if the function has that mode.
    pub unroll: Option<usize>,
}

impl Plan {
    /// Every call in a kernel is inlined, and costs build time on every target. So a function has
    /// the modes that its speed target names, and one without a target has the shortest kernel.
    pub fn new(function: &'static Function) -> Self {
        let arguments: Vec<_> = match function.params[..] {
            [_, Param::Const(ty)] => vec![ty; ARRAY_LENGTH],
            _ => function.params.iter().filter_map(from_memory).collect(),
        };
        let results: Vec<_> = function.results().collect();
        let widest = arguments.iter().chain(&results).map(|&ty| ty.bytes()).max();
        let lanes = widest.map(|widest| ACCESS / widest);
        let class = class(function, &arguments, &results);
        // Short functions are unrolled, or the loop's own instructions would hide a difference.
        let (lanes, unroll) = match class {
            "ElementaryF32" | "Directed" | "Fast" => (lanes, Some(4)),
            "ElementaryF64" => (lanes, Some(1)),
            "Special" | "Other" => (None, Some(1)),
            _ => (lanes, None),
        };
        Self {
            function,
            class,
            arguments,
            results,
            lanes,
            unroll,
        }
    }
}

/// The kind of fp8 and its saturation are constants, as they are in a real kernel.
fn from_memory(param: &Param) -> Option<Type> {
    match *param {
        Param::Value(ty) if ty.variants().is_empty() => Some(ty),
        _ => None,
    }
}

fn class(function: &Function, arguments: &[Type], results: &[Type]) -> &'static str {
    const PACKED: [&str; 8] = ["add", "sub", "mul", "fma", "div", "min", "max", "saturate"];
    let is_packed = |name| function.rust.strip_prefix("small::") == Some(name);
    let is_cast = function.rust.starts_with("cast::");
    match function.family {
        Family::Special => "Special",
        Family::RoundedArith => "Directed",
        Family::FastIntrinsic => "Fast",
        Family::Cast if is_cast => "Cast",
        Family::Half | Family::Half2 | Family::Bfloat16 | Family::Fp8 if is_cast => "SmallCast",
        Family::Half2 | Family::Bfloat16
            if results[0].lanes() == 2 && PACKED.into_iter().any(is_packed) =>
        {
            "Packed"
        }
        _ if function.bound == Bound::Elementary && arguments[0] == Type::F32 => "ElementaryF32",
        _ if function.bound == Bound::Elementary => "ElementaryF64",
        _ if ["math::frexp", "math::ldexp", "math::sqrt"].contains(&function.rust) => "Exact",
        _ => "Other",
    }
}
