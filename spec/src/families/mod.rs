//! The rows, one file for each family.

mod atomic;
mod cast;
mod complex;
mod correct;
mod dot;
mod exp_log_pow;
mod fast_intrinsic;
mod fp8;
mod half;
mod half2;
mod hyperbolic;
mod integer_intrinsic;
mod microscaling;
mod misc;
mod native;
mod remainder;
mod root;
mod rounded_arith;
mod rounding;
mod special;
mod trig;
mod warp;

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::row::Row;
use crate::{Function, Param, Tier};

macro_rules! families {
    ($($variant:ident $name:literal $tier:ident $rows:expr,)+) => {
        /// A group of related functions.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Family {
            $(#[doc = concat!("`", $name, "`")] $variant,)+
        }

        impl Family {
            /// Every family, in the order of [`functions`].
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Its name on the command line.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            /// The tier of all its functions.
            pub fn tier(self) -> Tier {
                match self {
                    $(Self::$variant => Tier::$tier,)+
                }
            }

            fn rows(self) -> Vec<Row> {
                match self {
                    $(Self::$variant => $rows,)+
                }
            }
        }
    };
}

families! {
    ExpLogPow "exp_log_pow" Math exp_log_pow::rows(),
    Trig "trig" Math trig::rows(),
    Hyperbolic "hyperbolic" Math hyperbolic::rows(),
    Root "root" Math root::rows(),
    Remainder "remainder" Math remainder::rows(),
    Rounding "rounding" Math rounding::rows(),
    Special "special" Math special::rows(),
    Misc "misc" Math misc::rows(),
    Correct "correct" Correct correct::rows(),
    Native "native" Native native::rows(),
    RoundedArith "rounded_arith" Math rounded_arith::rows(),
    FastIntrinsic "fast_intrinsic" Fast fast_intrinsic::rows(),
    Cast "cast" Math cast::rows(),
    IntegerIntrinsic "integer_intrinsic" Math integer_intrinsic::rows(),
    Dot "dot" Math dot::rows(),
    Complex "complex" Math complex::rows(),
    Half "half" Math half::rows(),
    Half2 "half2" Math half2::rows(),
    // Its functions are the bf16 instances of the two families above.
    Bfloat16 "bfloat16" Math Vec::new(),
    Fp8 "fp8" Math fp8::rows(),
    Fp6 "fp6" Math microscaling::fp6(),
    Fp4 "fp4" Math microscaling::fp4(),
    E8m0 "e8m0" Math microscaling::e8m0(),
    Stochastic "stochastic" Math microscaling::stochastic(),
    Atomic "atomic" Math atomic::rows(),
    Warp "warp" Math warp::rows(),
}

static TABLE: LazyLock<Vec<Function>> = LazyLock::new(|| {
    let mut functions = Vec::new();
    for &family in Family::ALL {
        for row in family.rows() {
            functions.extend(row.expand(family, &functions));
        }
    }
    functions.sort_by_key(|function| function.family);
    label_overloads(&mut functions);
    functions
});

/// Every function, family by family.
pub fn functions() -> &'static [Function] {
    &TABLE
}

/// Labels each overload with the type of the first parameter that tells the overloads apart, or else
/// with that of its result.
fn label_overloads(functions: &mut [Function]) {
    let mut overloads: HashMap<String, Vec<Vec<Param>>> = HashMap::new();
    for function in &*functions {
        overloads
            .entry(function.name.clone())
            .or_default()
            .push(function.params.clone());
    }
    for function in functions {
        let all = &overloads[&function.name];
        let mut params = function.params.iter().enumerate();
        let telling = params.find(|&(at, param)| all.iter().any(|one| one.get(at) != Some(param)));
        let result = function.result.filter(|_| all.len() > 1);
        if let Some(ty) = telling.map(|(_, param)| param.ty()).or(result) {
            function.label = format!("{}:{ty}", function.name);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_functions_share_a_label_or_a_symbol() {
        let mut seen = HashSet::new();
        for function in functions() {
            assert!(
                seen.insert(function.symbol()),
                "{} is listed twice",
                function.label
            );
        }
    }

    #[test]
    fn a_pure_function_has_one_or_two_outputs() {
        for function in functions().iter().filter(|function| function.is_pure()) {
            assert!(
                (1..=2).contains(&function.outputs().len()),
                "{}",
                function.label
            );
        }
    }
}
