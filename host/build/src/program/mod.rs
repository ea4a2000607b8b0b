//! A nested cargo compiles the CPU's program again, to unoptimised bitcode.
//!
//! A build script is told its package's features and no more. The versions, patches and features of
//! the dependencies are the application's choice, so we ask its cargo what it planned.

mod application;
mod artifacts;
mod cargo;
mod command;
mod difference;
mod graph;
mod outer;
mod workspace;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use self::application::Application;
pub use self::artifacts::Libraries;
use self::cargo::Cargo;
pub use self::difference::Difference;
use self::difference::{names_std, rustc_flag};
use self::graph::{Features, Graph, PackageId};
use self::outer::Outer;
use crate::compiler;
use crate::error::Error;
use crate::files::{folder, write};
use crate::target::Target;
use crate::toolchain::{Toolchain, output};
use crate::variable::cargo_variable;
use crate::warnings::warn;

/// The key of a manifest that lists what is meant for the CPU alone.
const HOST_ONLY: [&str; 4] = ["package", "metadata", "lockstep", "host-only"];

/// The kernels' package within its application.
pub struct Program<'a> {
    cargo: Cargo<'a>,
    application: Application,
    folder: PathBuf,
    work_dir: &'a Path,
    /// A flag that gives rustc the same names for source files as it has for the CPU.
    file_names: String,
}

impl<'a> Program<'a> {
    pub fn find(toolchain: &'a Toolchain, work_dir: &'a Path) -> Result<Self, Error> {
        let package = PathBuf::from(cargo_variable("CARGO_MANIFEST_DIR")?);
        let outer = Outer::find();
        let dir = outer.as_ref().map_or(&package, |outer| &outer.dir).clone();
        let mut cargo = Cargo {
            toolchain,
            outer,
            dir,
            settings: Vec::new(),
        };
        let application = Application::find(&mut cargo, &package)?;

        // Cargo names a workspace's files from its root. These flags go in a file because cargo,
        // if it saw them, would no longer keep the builds for different flags apart.
        let mut prefixes = vec![format!("{}=", application.root.dir.display())];
        prefixes.extend(rustc_flag("--remap-path-prefix"));
        let flags: String = prefixes
            .iter()
            .map(|prefix| format!("--remap-path-prefix={prefix}\n"))
            .collect();
        let file = write(&folder(work_dir, "names", &flags)?, "flags", &flags)?;
        Ok(Self {
            cargo,
            application,
            folder: package,
            work_dir,
            file_names: format!("@{}", file.display()),
        })
    }

    /// The package's folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Gives what `build` makes of the program with as much of the CPU's features and `cfg`s as a
    /// GPU takes, and warns of the rest.
    pub fn as_on_the_cpu<T>(
        &self,
        targets: &[(Target, Vec<String>)],
        build: impl Fn(&[Difference]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (mut wanted, mut refused) = self.differences(targets)?;
        let mut built = build(&wanted);
        // Most that a GPU does not take already fails to compile, which is far quicker to try.
        let compile = |taken: &[Difference]| {
            one_of_each_vendor(targets)
                .all(|(target, flags)| self.compile(target, flags, taken).is_ok())
        };
        type Trial<'a> = &'a dyn Fn(&[Difference]) -> bool;
        let trials: [Trial; 2] = [&compile, &|taken| build(taken).is_ok()];
        for passes in trials {
            // If the program is at fault it fails without them too, and the first error is the true one.
            if built.is_ok() || wanted.is_empty() || passes(&wanted) || !passes(&[]) {
                continue;
            }
            for difference in std::mem::take(&mut wanted) {
                wanted.push(difference);
                if !passes(&wanted) {
                    refused.extend(wanted.pop());
                }
            }
            built = build(&wanted);
        }
        let refused: Vec<_> = refused
            .iter()
            .filter(|left| left.matters())
            .map(|left| format!("{:?}", left.to_string()))
            .collect();
        if !refused.is_empty() {
            let (list, key) = (refused.join(", "), HOST_ONLY[..3].join("."));
            warn(format_args!(
                "the CPU's build has {list}, which cannot be built for a GPU, so results may differ \
                 between them. If no kernel depends on that, put `host-only = [{list}]` under `[{key}]`"
            ));
        }
        built
    }

    /// What the GPU build should try to take over, and what it certainly cannot.
    fn differences(
        &self,
        targets: &[(Target, Vec<String>)],
    ) -> Result<(Vec<Difference>, Vec<Difference>), Error> {
        let manifest = workspace::read_manifest(&self.folder.join("Cargo.toml"))?;
        let host_only = workspace::lookup(&manifest, &HOST_ONLY).and_then(|list| list.as_array());
        let is_wanted = |difference: &Difference| {
            host_only.is_none_or(|list| !list.contains(&difference.to_string().into()))
        };
        let mut wanted: BTreeSet<_> = rustc_flag("--cfg")
            .into_iter()
            .map(Difference::Cfg)
            .filter(is_wanted)
            .collect();
        let (mut refused, mut has_dependencies) = (BTreeSet::new(), false);
        for (target, flags) in one_of_each_vendor(targets) {
            let hosted = |features: &Features| {
                features
                    .values()
                    .flatten()
                    .filter(|name| names_std(name))
                    .count()
            };
            let (plain, has_more) = self.plan(target, flags, &[])?;
            has_dependencies |= has_more;
            let features = Difference::of_features(&self.application.features, &plain);
            for difference in features.into_iter().filter(is_wanted) {
                if difference.is_hosted() {
                    refused.insert(difference);
                    continue;
                }
                // It may turn on others, as `default` does.
                let (with, _) = self.plan(target, flags, std::slice::from_ref(&difference))?;
                if hosted(&with) > hosted(&plain) {
                    refused.insert(difference);
                } else if Difference::of_features(&with, &plain).iter().all(is_wanted) {
                    wanted.insert(difference);
                }
            }
        }
        if let Some(doubt) = self.application.doubt.as_ref().filter(|_| has_dependencies) {
            warn(format_args!(
                "the GPU code may have other versions or features of dependencies than the CPU's: {doubt}"
            ));
        }
        if self.application.has_own_cfg {
            warn("a `--cfg` after `cargo rustc --` does not reach GPU code; put it in RUSTFLAGS");
        }
        wanted.retain(|difference| !refused.contains(difference));
        Ok((Vec::from_iter(wanted), Vec::from_iter(refused)))
    }

    /// The features that the GPU build would have, and whether it has crates that are not ours.
    fn plan(
        &self,
        target: &Target,
        flags: &[String],
        taken: &[Difference],
    ) -> Result<(Features, bool), Error> {
        let (mut cargo, _) = self.command(target, flags, taken)?;
        let step = format!("resolving the kernels' dependencies for {}", target.name());
        let graph = Graph::parse(&run(cargo.args(compiler::UNIT_GRAPH), &step)?);
        let own = &self.application.package.0;
        let is_this = |package: &PackageId, _: &_| {
            package == own || package.folder().as_deref() == Some(&self.folder)
        };
        let library = graph.as_ref().and_then(|graph| graph.library(is_this));
        let library = library.ok_or(Error::Failed {
            step,
            log: "the package has no library\n".to_owned(),
        })?;
        Ok((
            library.features(),
            library.needs_more_than(&["device-kernels", "host", "bytemuck"]),
        ))
    }

    /// Compiles the package for `target`. Also gives a folder that belongs to this build of it.
    pub fn compile(
        &self,
        target: &Target,
        flags: &[String],
        taken: &[Difference],
    ) -> Result<(Libraries, PathBuf), Error> {
        let (mut cargo, dir) = self.command(target, flags, taken)?;
        cargo.arg("--message-format=json-render-diagnostics");
        let messages = run(
            &mut cargo,
            &format!("compiling the kernels for {}", target.name()),
        )?;
        Ok((
            artifacts::read(&messages, &self.folder.join("Cargo.toml"), self.work_dir)?,
            dir,
        ))
    }

    fn command(
        &self,
        target: &Target,
        flags: &[String],
        taken: &[Difference],
    ) -> Result<(Command, PathBuf), Error> {
        let Application { root, package, .. } = &self.application;
        let (mut flags, mut features) = (flags.to_vec(), Features::from([package.clone()]));
        flags.push(self.file_names.clone());
        for difference in taken {
            match difference.clone() {
                Difference::Cfg(cfg) => flags.push(format!("--cfg={cfg}")),
                Difference::Feature(package, name) => {
                    features.entry(package).or_default().extend([name])
                }
            }
        }
        let dir = root.workspace(self.work_dir, package.0.name(), &features, &flags)?;
        let mut cargo = self
            .cargo
            .build(&dir, target.triple(), &flags, self.work_dir);
        cargo.arg(format!(
            "--package={}@{}",
            package.0.name(),
            package.0.version()
        ));
        Ok((cargo, dir))
    }

    /// Lets `#[kernel]` bring the code up to date under another cargo command.
    pub fn leave_note(&self, out_dir: &Path) -> Result<(), Error> {
        self.cargo
            .outer
            .iter()
            .try_for_each(|outer| outer.leave_note(out_dir))
    }
}

/// A package's dependencies, and what they can be built with, may differ between the vendors.
fn one_of_each_vendor<T>(targets: &[(Target, T)]) -> impl Iterator<Item = &(Target, T)> {
    let mut triples = BTreeSet::new();
    targets
        .iter()
        .filter(move |(target, _)| triples.insert(target.triple()))
}

/// Runs the nested cargo.
fn run(cargo: &mut Command, step: &str) -> Result<String, Error> {
    output(cargo, step).map_err(|error| match error {
        Error::Failed { log, .. } if log.contains("--offline") => Error::NotDownloaded { log },
        other => other,
    })
}
