//! A benchmark that is written by hand, not generated from the list of functions.

use host::{Module, Result};

use super::arena::Arena;
use super::contest::Outcome;
use super::mode::Mode;
use super::target::Target;

/// A benchmark whose kernel is written out, here and in C++.
pub struct Program {
    pub name: &'static str,
    pub modes: &'static [Mode],
    pub target: Option<&'static Target>,
    pub source: &'static str,
    pub run: fn(&mut Arena, Mode, Option<&Module>) -> Result<Outcome>,
}
