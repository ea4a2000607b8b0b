//! The notation of the family files: one short line for a function in all its widths and modes.

use crate::{Bound, Family, Function, Interval, Operation, Param, Rounding, Type, Variant};

/// One line of a family file. It owns nothing, which keeps the long lists quick to compile.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    names: &'static str,
    /// A twin has none: it takes that of the functions that it names.
    definition: Option<Definition>,
    has_hip_name: bool,
    /// What replaces the usual [`Function::vendor_name`].
    vendor_name: Option<Option<&'static str>>,
    variant: Variant,
    bound: Bound,
    domain: Intervals,
    ordinary: Intervals,
}

#[derive(Clone, Copy)]
struct Definition {
    operation: Operation,
    signature: &'static str,
    rust: &'static str,
}

/// One for each of the first parameters.
type Intervals = [Option<Interval>; 2];

/// A row from its operation, its HIP names, its signature, its name in the Rust API and its bound.
///
/// A signature may hold one type variable: `F` is f32 and f64 (`C` their complex numbers); `H` is
/// f16 and bf16 (`Hx2` their pairs); `T` is what follows, as in `(*mut T, T) -> T; T: i32|u32`.
/// `names` has one name for each of those types, or one that is overloaded. A name that ends in
/// `_r?` stands for the four rounding modes.
pub(crate) fn row(
    operation: impl Into<Operation>,
    names: &'static str,
    signature: &'static str,
    rust: &'static str,
    bound: Bound,
) -> Row {
    let definition = Definition {
        operation: operation.into(),
        signature,
        rust,
    };
    Row {
        definition: Some(definition),
        has_hip_name: true,
        ..twin(names, bound)
    }
}

/// The functions of `math` with these HIP names, again in the tier of the row's family.
///
/// In the tier `fast`, the twin of `sinf` is named `fast::sinf` and calls `fast::sin`. It has no HIP
/// name. It keeps the original's operation, signature, domain, ordinary range and vendor's function.
pub(crate) fn twin(names: &'static str, bound: Bound) -> Row {
    Row {
        names,
        definition: None,
        has_hip_name: false,
        vendor_name: None,
        variant: Variant::Plain,
        bound,
        domain: [None; 2],
        ordinary: [None; 2],
    }
}

impl Row {
    /// Sets [`Function::domain`] for the next parameter.
    pub(crate) fn domain(mut self, low: f64, high: f64) -> Self {
        push(&mut self.domain, (low, high));
        self
    }

    /// Sets [`Function::ordinary`] for the next parameter and those after it.
    pub(crate) fn ordinary(mut self, low: f64, high: f64) -> Self {
        push(&mut self.ordinary, (low, high));
        self
    }

    /// Sets [`Function::variant`].
    pub(crate) fn variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    /// Says that the names are ours, not HIP's. The functions are then called by their Rust path,
    /// and the vendors have none to compare.
    pub(crate) fn without_hip_name(self) -> Self {
        Self {
            has_hip_name: false,
            ..self
        }
    }

    /// Sets [`Function::vendor_name`], where the original's would be no fair match.
    pub(crate) fn vendor_name(self, name: Option<&'static str>) -> Self {
        Self {
            vendor_name: Some(name),
            ..self
        }
    }

    /// The functions that the row stands for. A twin finds its originals among the `earlier` ones.
    pub(crate) fn expand(&self, family: Family, earlier: &[Function]) -> Vec<Function> {
        let mut functions = match self.definition {
            Some(definition) => self.define(family, definition),
            None => self.twins(family, earlier),
        };
        let set = |intervals: &mut Vec<Interval>, own: Intervals| {
            if own[0].is_some() {
                *intervals = own.into_iter().flatten().collect();
            }
        };
        for function in &mut functions {
            set(&mut function.domain, self.domain);
            set(&mut function.ordinary, self.ordinary);
            if let Some(name) = self.vendor_name {
                function.vendor_name = name.map(str::to_owned);
            }
        }
        functions
    }

    /// Those on bf16 form a family of their own.
    fn define(&self, family: Family, definition: Definition) -> Vec<Function> {
        let signatures = instances(definition.signature);
        let names: Vec<_> = self.names.split(' ').collect();
        assert!(
            [1, signatures.len()].contains(&names.len()),
            "`{}`: one name a type",
            self.names
        );
        let mut functions = Vec::new();
        for (name, (params, result)) in names.iter().cycle().zip(signatures) {
            let mut types = params.iter().map(|param| param.ty()).chain(result);
            let is_bfloat = matches!(family, Family::Half | Family::Half2)
                && types.any(|ty| ty.lane() == Type::Bf16);
            functions.extend(modes(name).into_iter().map(|(name, rounding)| Function {
                label: name.clone(),
                hip_name: self.has_hip_name.then(|| name.clone()),
                vendor_name: self.has_hip_name.then(|| name.clone()),
                name,
                operation: definition.operation,
                variant: self.variant,
                family: if is_bfloat { Family::Bfloat16 } else { family },
                params: params.clone(),
                result,
                rust: definition.rust.to_owned(),
                bound: self.bound,
                rounding,
                domain: Vec::new(),
                ordinary: Vec::new(),
            }));
        }
        functions
    }

    fn twins(&self, family: Family, earlier: &[Function]) -> Vec<Function> {
        let module = family.tier().module();
        let mut twins = Vec::new();
        for name in self.names.split(' ') {
            let before = twins.len();
            for original in earlier.iter().filter(|function| function.name == name) {
                let rust = original.rust.strip_prefix("math::");
                let rust = rust.unwrap_or_else(|| panic!("`{name}` is no function of `math`"));
                twins.push(Function {
                    name: format!("{module}::{name}"),
                    label: format!("{module}::{name}"),
                    hip_name: None,
                    family,
                    rust: format!("{module}::{rust}"),
                    bound: self.bound,
                    ..original.clone()
                });
            }
            assert!(twins.len() > before, "no earlier row is named `{name}`");
        }
        twins
    }
}

fn push(intervals: &mut Intervals, interval: Interval) {
    let free = intervals.iter_mut().find(|slot| slot.is_none());
    *free.expect("`Intervals` is too short") = Some(interval);
}

const EVERY_MODE: &str = "_r?";

fn modes(name: &str) -> Vec<(String, Rounding)> {
    let mut all = Rounding::ALL.into_iter();
    match name.strip_suffix(EVERY_MODE) {
        Some(stem) => all
            .map(|mode| (format!("{stem}{}", mode.suffix()), mode))
            .collect(),
        None => {
            let mode = all.find(|mode| name.ends_with(mode.suffix()));
            vec![(name.to_owned(), mode.unwrap_or(Rounding::Nearest))]
        }
    }
}

/// The concrete signatures that `text` stands for.
fn instances(text: &str) -> Vec<(Vec<Param>, Option<Type>)> {
    let (signature, listed) = text.split_once("; T: ").unwrap_or((text, ""));
    let mut words = signature.split(|c: char| !c.is_alphanumeric());
    let choices = words.find_map(|word| match word.trim_end_matches("x2") {
        "F" | "C" => Some("f32|f64"),
        "H" => Some("f16|bf16"),
        _ => None,
    });
    choices
        .unwrap_or(listed)
        .split('|')
        .map(|choice| parse(signature, choice))
        .collect()
}

fn parse(signature: &str, variable: &str) -> (Vec<Param>, Option<Type>) {
    let ty = |word: &str| {
        let named = match word {
            "F" | "H" | "T" => Type::named(variable),
            "C" => Type::named(&variable.replace('f', "c")),
            "Fx2" | "Hx2" => Type::named(&format!("{variable}x2")),
            _ => Type::named(word),
        };
        named.unwrap_or_else(|| panic!("`{signature}`: no type `{word}`"))
    };
    let param = |text: &str| match text.split_once(' ') {
        Some(("*mut", word)) => Param::Mut(ty(word)),
        Some(("*const", word)) => Param::Const(ty(word)),
        _ => Param::Value(ty(text)),
    };
    let parts = signature
        .strip_prefix('(')
        .and_then(|rest| rest.split_once(") -> "));
    let (params, result) = parts.unwrap_or_else(|| panic!("`{signature}` is not `(..) -> ..`"));
    (
        params.split_terminator(", ").map(param).collect(),
        (result != "()").then(|| ty(result)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::operation::Arithmetic::Add;

    fn expand(names: &'static str, signature: &'static str) -> Vec<Function> {
        row(Add, names, signature, "", Bound::Exact).expand(Family::Half, &[])
    }

    #[test]
    fn a_row_stands_for_each_width_in_each_mode() {
        let functions = expand("__fadd_r? __dadd_r?", "(F, F) -> F");
        assert_eq!(functions.len(), 8);
        let sixth = &functions[5];
        assert_eq!(sixth.name, "__dadd_rd");
        assert_eq!(
            (sixth.rounding, &*sixth.signature()),
            (Rounding::Down, "(f64, f64) -> f64")
        );
    }

    #[test]
    fn a_twin_keeps_all_but_its_names_and_its_promise() {
        let original = crate::find("log1p").unwrap();
        let twins = twin("log1pf log1p", Bound::FastLog);
        let twins = twins.expand(Family::FastIntrinsic, crate::functions());
        let [_, twin] = &twins[..] else {
            panic!("two names, two twins");
        };
        assert_eq!([&twin.label, &twin.path()], ["fast::log1p"; 2]);
        assert_eq!((&twin.hip_name, twin.bound), (&None, Bound::FastLog));
        assert!(original.is_reproducible() && !twin.is_reproducible());
        let shared = |f: &Function| {
            (
                f.operation,
                f.domain(0),
                f.ordinary(0),
                f.vendor_name.clone(),
            )
        };
        assert_eq!(shared(twin), shared(original));
    }

    #[test]
    fn bfloat_instances_change_family() {
        let functions = expand("__hbeq2", "(Hx2, Hx2) -> bool");
        assert_eq!(
            [functions[0].family, functions[1].family],
            [Family::Half, Family::Bfloat16]
        );
        assert_eq!(functions[1].inputs(), [Type::Bf16; 4]);
    }

    #[test]
    fn listed_types_and_out_parameters_are_read() {
        let functions = expand("split", "(T, *mut T, *mut i32) -> (); T: u32|f64");
        assert_eq!(functions[1].inputs(), [Type::F64]);
        assert_eq!(functions[1].outputs(), [Type::F64, Type::I32]);
    }
}
