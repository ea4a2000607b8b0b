//! Writes misuses of every function of `lockstep-spec`: a file and its twin for each family.
//!
//! Each argument in turn is a pointer, a struct, and a float of the other width or format. Then
//! the result is stored as a wrong type.

use std::fs;
use std::path::Path;

use lockstep_spec::{Family, Function, Param, Type};
use ui_test::color_eyre::Result;
use ui_test::diagnostics::Diagnostics;
use ui_test::diagnostics::rustc::rustc_diagnostics_extractor;

/// Stands for both E0308 and E0277. Which of them an overloaded name gets depends on the argument
/// that the compiler infers its type from.
const WRONG_TYPE: &str = "wrong_type";

const HEADER: &str = "#![no_std]
use core::ffi::c_long;
use device_kernels::complex::{c32, c64};
use device_kernels::hip::{Fp4Kind, Fp6Kind, Fp8Kind, RoundMode, Sat};
use device_kernels::small::{bf16, bf16x2, f4e2m1, f6e2m3, f6e3m2, f16, f16x2};
use device_kernels::small::{f8e4m3, f8e4m3fnuz, f8e5m2, f8e5m2fnuz};
use device_kernels::vector::{f32x2, f64x2, i8x4, i16x2, u8x4, u16x2};
type e8m0 = u8;
type fp4 = u8;
type fp4x2 = u8;
type fp6 = u8;
type fp6x2 = u16;
type fp8 = u8;
type fp8x2 = u16;
#[derive(Clone, Copy)]
struct Opaque;
";

/// The types of a call, as Rust spells them.
#[derive(Clone, PartialEq)]
struct Call {
    arguments: Vec<String>,
    result: String,
}

pub fn write(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    let all = lockstep_spec::functions();
    for family in Family::ALL {
        let mut cases = HEADER.to_owned();
        let mut twin = format!("//@check-pass\n{HEADER}");
        for function in all.iter().filter(|function| function.family == *family) {
            twin += &format!("{}\n", Call::of(function).source(function, 0));
            let overloads = all.iter().filter(|other| other.path() == function.path());
            let overloads: Vec<_> = overloads.map(Call::of).collect();
            for (number, call) in misuses(function).iter().enumerate() {
                if !overloads.contains(call) {
                    cases += &format!("{} //~ {WRONG_TYPE}\n", call.source(function, number));
                }
            }
        }
        if cases != HEADER {
            fs::write(folder.join(format!("{}.rs", family.name())), cases)?;
            fs::write(folder.join(format!("{}.twin.rs", family.name())), twin)?;
        }
    }
    Ok(())
}

/// The compiler's messages, with the type errors of each line made one.
pub fn diagnostics(file: &Path, stderr: &[u8]) -> Diagnostics {
    let mut diagnostics = rustc_diagnostics_extractor(file, stderr);
    for line in &mut diagnostics.messages {
        let codes = line.iter_mut().filter_map(|message| message.code.as_mut());
        for code in codes.filter(|code| ["E0277", "E0308"].contains(&code.as_str())) {
            WRONG_TYPE.clone_into(code);
        }
        crate::drop_repeats(line);
    }
    diagnostics
}

fn misuses(function: &Function) -> Vec<Call> {
    let right = Call::of(function);
    let mut calls = Vec::new();
    for (index, param) in function.path_params().into_iter().enumerate() {
        let pointer = format!("*mut {}", right.arguments[index]);
        let other = other_float(param.ty()).map(|ty| spelled(function, param, ty));
        for wrong in [pointer, "Opaque".to_owned()].into_iter().chain(other) {
            let mut call = right.clone();
            call.arguments[index] = wrong;
            calls.push(call);
        }
    }
    let result = function
        .result
        .and_then(other_float)
        .map_or("Opaque", Type::name);
    calls.push(Call {
        result: result.to_owned(),
        ..right
    });
    calls
}

/// The float that is most easily mistaken for `ty`.
fn other_float(ty: Type) -> Option<Type> {
    use Type::*;
    let pairs = [
        (F32, F64),
        (F32x2, F64x2),
        (C32, C64),
        (F16, Bf16),
        (F16x2, Bf16x2),
    ];
    pairs
        .into_iter()
        .find_map(|(a, b)| (ty == a).then_some(b).or((ty == b).then_some(a)))
}

/// The Rust type of a parameter like `param` that holds a `ty`.
fn spelled(function: &Function, param: Param, ty: Type) -> String {
    match param {
        Param::Value(_) => ty.to_string(),
        Param::Const(_) if function.hip_name.is_none() => format!("&[{ty}]"),
        Param::Const(_) => format!("*const {ty}"),
        Param::Mut(_) if function.family == Family::Atomic => format!("*mut {ty}"),
        Param::Mut(_) => format!("&mut {ty}"),
    }
}

impl Call {
    fn of(function: &Function) -> Self {
        let arguments = function
            .path_params()
            .into_iter()
            .map(|param| spelled(function, param, param.ty()));
        Self {
            arguments: arguments.collect(),
            result: function.path_result(),
        }
    }

    /// A function of one line that makes the call. Only a raw pointer calls for `unsafe`.
    fn source(&self, function: &Function, number: usize) -> String {
        let names: Vec<_> = (0..self.arguments.len())
            .map(|index| format!("a{index}"))
            .collect();
        let params: Vec<_> = names
            .iter()
            .zip(&self.arguments)
            .map(|(name, ty)| format!("{name}: {ty}"))
            .collect();
        let is_unsafe = Self::of(function)
            .arguments
            .iter()
            .any(|ty| ty.starts_with('*'));
        format!(
            "{}fn {}_{number}({}) {{ let _: {} = device_kernels::{}({}); }}",
            if is_unsafe { "unsafe " } else { "" },
            function.symbol(),
            params.join(", "),
            self.result,
            function.path(),
            names.join(", "),
        )
    }
}
