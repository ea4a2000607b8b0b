//! Finding functions by the names that people type.

use std::fmt;

use strsim::osa_distance as distance;

use crate::{Family, Function, functions};

/// Why a name picks no function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LookupError {
    /// Nothing has this name.
    Unknown {
        /// What was asked for.
        name: String,
        /// The known name that is nearest to it, if one is near.
        suggestion: Option<String>,
    },
    /// The name is overloaded, and no type or a wrong one follows it.
    Overloaded {
        /// What was asked for.
        name: String,
        /// The labels to choose from.
        labels: Vec<String>,
    },
}

impl fmt::Display for LookupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown {
                name,
                suggestion: Some(suggestion),
            } => {
                write!(f, "unknown name `{name}`; did you mean `{suggestion}`?")
            }
            Self::Unknown {
                name,
                suggestion: None,
            } => {
                write!(f, "unknown name `{name}`; `lockstep list` shows them all")
            }
            Self::Overloaded { name, labels } => {
                write!(
                    f,
                    "`{name}` does not pick one signature; write {}",
                    labels.join(" or ")
                )
            }
        }
    }
}

impl std::error::Error for LookupError {}

/// The one function that `name` stands for: `expf`, `isnan:f32`, `correct::powf`.
pub fn find(name: &str) -> Result<&'static Function, LookupError> {
    let (bare, suffix) = split_type(name).unwrap_or((name, ""));
    let overloads: Vec<_> = functions()
        .iter()
        .filter(|function| function.name == bare)
        .collect();
    let takes_suffix =
        |only: &Function| only.params.first().is_some_and(|p| p.ty().name() == suffix);
    match overloads[..] {
        [] => Err(unknown(bare, &[])),
        [only] if takes_suffix(only) => Ok(only),
        _ => overloads
            .iter()
            .copied()
            .find(|function| function.label == name)
            .ok_or_else(|| {
                let labels = overloads
                    .iter()
                    .map(|function| function.label.clone())
                    .collect();
                LookupError::Overloaded {
                    name: name.to_owned(),
                    labels,
                }
            }),
    }
}

/// The functions that `names` stand for, each once. A name may also be a family, or an overloaded
/// name without a type. No name at all selects everything.
pub fn select(names: &[impl AsRef<str>]) -> Result<Vec<&'static Function>, LookupError> {
    if names.is_empty() {
        return Ok(functions().iter().collect());
    }
    let mut selected: Vec<&Function> = Vec::new();
    for name in names.iter().map(AsRef::as_ref) {
        let in_family = functions().iter().filter(|f| f.family.name() == name);
        let named = functions().iter().filter(|f| f.name == name);
        let mut found: Vec<_> = in_family.chain(named).collect();
        if split_type(name).is_some() {
            found.push(find(name)?);
        } else if found.is_empty() {
            return Err(unknown(name, Family::ALL));
        }
        found.retain(|function| selected.iter().all(|other| other.label != function.label));
        selected.extend(found);
    }
    Ok(selected)
}

/// What comes before and after the colon of `isnan:f32`. The two after a module are part of the name.
fn split_type(label: &str) -> Option<(&str, &str)> {
    let start = label.rfind("::").map_or(0, |at| at + 2);
    let colon = start + label[start..].find(':')?;
    Some((&label[..colon], &label[colon + 1..]))
}

fn unknown(name: &str, families: &[Family]) -> LookupError {
    let plain = |name: &str| name.trim_start_matches('_').to_lowercase();
    let known = functions().iter().map(|function| &*function.name);
    let nearest = known
        .chain(families.iter().map(|family| family.name()))
        .map(|known| {
            (
                distance(&plain(name), &plain(known)),
                distance(name, known),
                known,
            )
        })
        .min_by_key(|&(loose, strict, _)| (loose, strict))
        .filter(|&(loose, ..)| loose <= 1 + name.len() / 4);
    let suggestion = nearest.map(|(.., known)| known.to_owned());
    LookupError::Unknown {
        name: name.to_owned(),
        suggestion,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistyped_name_gets_a_suggestion() {
        for (typed, meant) in [
            ("epxf", "expf"),
            ("EXP10", "exp10"),
            ("exp_logpow", "exp_log_pow"),
        ] {
            let message = select(&[typed]).unwrap_err().to_string();
            assert!(
                message.ends_with(&format!("did you mean `{meant}`?")),
                "{message}"
            );
        }
        assert!(matches!(
            find("quaternion"),
            Err(LookupError::Unknown {
                suggestion: None,
                ..
            })
        ));
    }

    #[test]
    fn a_name_may_have_a_module_and_a_type() {
        for name in ["correct::powf", "correct::powf:f32"] {
            assert_eq!(find(name).unwrap().label, "correct::powf");
            assert_eq!(select(&[name]).unwrap().len(), 1);
        }
        assert!(matches!(
            find("correct::powf:f64"),
            Err(LookupError::Overloaded { .. })
        ));
        assert!(matches!(
            select(&["slow::powf"]),
            Err(LookupError::Unknown { .. })
        ));
    }

    #[test]
    fn a_function_named_twice_is_selected_once() {
        let family = select(&["exp_log_pow"]).unwrap();
        assert_eq!(
            select(&["expf", "exp_log_pow", "expf:f32"]).unwrap().len(),
            family.len()
        );
    }
}
