//! Which GPU architectures to build for, and how the compiler is told about each.

use crate::detect;
use crate::error::Error;
use crate::toolchain::Toolchain;
use crate::warnings::warn;

/// What a machine without a GPU builds for.
const DEFAULT: [&str; 4] = ["gfx942", "gfx1100", "sm_70", "sm_90"];

/// The NVIDIA generations that device code may ask about with `cfg(lockstep_sm_at_least = "..")`.
/// The first is the oldest that has scoped atomics and independent lanes.
const SM_STEPS: [u32; 8] = [70, 75, 80, 86, 89, 90, 100, 120];

/// Ends the name of code that runs on a whole family of AMD GPUs.
const GENERIC: &str = "-generic";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// By name, such as `gfx90a` or `gfx11-generic`.
    Amd(String),
    /// By compute capability, such as 90.
    Nvidia(u32),
}

impl Target {
    pub fn parse(name: &str) -> Result<Self, Error> {
        // A code object without `:xnack+` or the like runs with the feature on or off.
        let bare = name.split(':').next().unwrap_or(name).to_ascii_lowercase();
        let generation = |gfx: &str| {
            let digits = match gfx.strip_suffix(GENERIC) {
                Some(family) => family.split('-').next()?,
                None => gfx.get(..gfx.len().checked_sub(2)?)?,
            };
            digits.parse::<u32>().ok()
        };
        if bare
            .strip_prefix("gfx")
            .and_then(generation)
            .is_some_and(|generation| generation >= 9)
        {
            return Ok(Self::Amd(bare));
        }
        match bare
            .strip_prefix("sm_")
            .and_then(|number| number.parse().ok())
        {
            Some(capability) if capability >= SM_STEPS[0] => Ok(Self::Nvidia(capability)),
            _ => Err(Error::UnknownTarget(name.to_owned())),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Amd(name) => name.clone(),
            Self::Nvidia(capability) => format!("sm_{capability}"),
        }
    }

    pub fn triple(&self) -> &'static str {
        match self {
            Self::Amd(_) => "amdgcn-amd-amdhsa",
            Self::Nvidia(_) => "nvptx64-nvidia-cuda",
        }
    }

    pub fn is_generic(&self) -> bool {
        matches!(self, Self::Amd(name) if name.ends_with(GENERIC))
    }

    fn is_known_to(&self, toolchain: &Toolchain) -> Result<bool, Error> {
        Ok(toolchain.processors(self.triple())?.contains(&self.name()))
    }

    /// Changes to the processor's own features.
    pub fn features(&self) -> &'static str {
        match self {
            // LLVM picks the oldest PTX that knows the processor, and for some that lacks what we use.
            Self::Nvidia(..80) => "+ptx70",
            // The two-operand f64 fma needs its addend moved into vector registers first.
            Self::Amd(name) if name.starts_with("gfx9") => "-fmacf64-inst",
            // LLVM 22 miscompiles code that keeps 16-bit values in halves of registers: it loses one
            // that is the same in all lanes, comes from two branches and is then packed in a pair.
            Self::Amd(name) if name.starts_with("gfx11") || name.starts_with("gfx12") => {
                "-real-true16"
            }
            _ => "",
        }
    }

    /// The flags that select the processor.
    pub fn codegen_flags(&self) -> [String; 3] {
        let (name, features) = (self.name(), self.features());
        [
            format!("-Ctarget-cpu={name}"),
            format!("-Ctarget-feature={features}"),
            "-Cpanic=abort".to_owned(),
        ]
    }

    /// What device code cannot learn from the compiler's own `cfg` values.
    pub fn cfgs(&self) -> Vec<String> {
        let mut cfgs = vec!["lockstep_build".to_owned()];
        let wave = if matches!(self, Self::Amd(name) if name.starts_with("gfx9")) {
            64
        } else {
            32
        };
        cfgs.push(format!("lockstep_wave=\"{wave}\""));
        match self {
            Self::Amd(name) => cfgs.push(format!("lockstep_gfx=\"{name}\"")),
            Self::Nvidia(capability) => {
                let reached = SM_STEPS.iter().filter(|step| *step <= capability);
                cfgs.extend(reached.map(|step| format!("lockstep_sm_at_least=\"{step}\"")));
            }
        }
        cfgs
    }
}

/// What `LOCKSTEP_TARGETS` asks for.
#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    ThisMachine,
    Listed(Vec<Target>),
}

impl Request {
    /// `None` asks for no GPU code.
    pub fn parse(text: &str) -> Result<Option<Self>, Error> {
        let names: Vec<_> = text
            .split([',', ';', ' '])
            .filter(|name| !name.is_empty())
            .collect();
        Ok(match names.as_slice() {
            [] => Some(Self::ThisMachine),
            [name] if name.eq_ignore_ascii_case("none") => None,
            _ => Some(Self::Listed(
                names
                    .into_iter()
                    .map(Target::parse)
                    .collect::<Result<_, _>>()?,
            )),
        })
    }

    /// The targets, each once, and all known to the compiler.
    pub fn resolve(self, toolchain: &Toolchain) -> Result<Vec<Target>, Error> {
        let wanted = match self {
            Self::Listed(targets) => targets,
            Self::ThisMachine => this_machine(toolchain)?,
        };
        let mut targets = Vec::new();
        for target in wanted {
            if !target.is_known_to(toolchain)? {
                return Err(Error::UnknownTarget(target.name()));
            }
            if !targets.contains(&target) {
                targets.push(target);
            }
        }
        Ok(targets)
    }
}

fn this_machine(toolchain: &Toolchain) -> Result<Vec<Target>, Error> {
    let mut targets = Vec::new();
    for name in detect::architectures() {
        match Target::parse(&name) {
            Ok(target) if target.is_known_to(toolchain)? => targets.push(target),
            // A driver compiles older PTX for a GPU that is newer than the compiler.
            Ok(Target::Nvidia(capability)) => {
                targets.extend(
                    SM_STEPS
                        .into_iter()
                        .rfind(|step| *step <= capability)
                        .map(Target::Nvidia),
                );
            }
            _ => warn(format_args!("this machine's {name} GPU is not supported")),
        }
    }
    if targets.is_empty() {
        DEFAULT.into_iter().map(Target::parse).collect()
    } else {
        Ok(targets)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_are_read_as_people_write_them() {
        let both = Request::Listed(vec![Target::Amd("gfx90a".to_owned()), Target::Nvidia(90)]);
        for text in ["gfx90a,sm_90", " gfx90a, SM_90,", "gfx90a:xnack-;sm_90"] {
            assert_eq!(
                Request::parse(text).unwrap().as_ref(),
                Some(&both),
                "{text}"
            );
        }
        assert_eq!(Request::parse("none").unwrap(), None);
        assert_eq!(Request::parse("NONE").unwrap(), None);
        assert_eq!(Request::parse("").unwrap(), Some(Request::ThisMachine));
    }

    #[test]
    fn a_generic_target_has_the_waves_of_its_family() {
        for (name, wave) in [
            ("gfx9-4-generic", 64),
            ("gfx10-3-generic", 32),
            ("gfx11-generic", 32),
        ] {
            let target = Target::parse(name).unwrap();
            assert!(target.is_generic() && target.name() == name);
            assert!(target.cfgs().contains(&format!("lockstep_wave=\"{wave}\"")));
        }
    }

    /// LLVM then picks 7.8. With 8.1, driver 525 would refuse the code.
    #[test]
    fn sm_89_asks_for_no_later_ptx_than_it_needs() {
        assert_eq!(Target::Nvidia(89).features(), "");
    }

    #[test]
    fn a_wrong_target_is_named() {
        for name in [
            "sm_61",
            "sm90",
            "gfx803",
            "gfx",
            "gfx8-generic",
            "gfx-generic",
            "h100",
            "none",
        ] {
            let message = Request::parse(&format!("sm_90,{name}"))
                .unwrap_err()
                .to_string();
            assert!(message.contains(&format!("`{name}`")), "{message}");
        }
    }
}
