//! Chooses among the copies of HIP on a machine. Only one may be loaded, so their versions are read
//! from their files.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use libloading::Library;

use super::loaded::file as loaded;
use super::version::Version;
use crate::backend::library::{self, Unusable};

/// The name without a version comes only with the development files.
const NAMES: [&str; 4] = [
    "libamdhip64.so.7",
    "libamdhip64.so.6",
    "libamdhip64.so.5",
    "libamdhip64.so",
];

/// The folders of libraries in an installation of ROCm.
const IN_ROCM: [&str; 3] = ["lib", "lib64", "core*/lib"];

/// Those in a Python installation or environment, where pip has put ROCm.
const IN_PYTHON: [&str; 1] = ["lib*/python3*/*-packages/_rocm_sdk_core/lib"];

/// Where AMD's packages and the distributions' put theirs.
const IN_SYSTEM: [&str; 7] = [
    "opt/rocm*/lib",
    "opt/rocm*/core*/lib",
    "usr/local/lib",
    "usr/lib/*-linux-gnu",
    "usr/lib64",
    "usr/lib",
    "usr/local/lib64",
];

/// One that is loaded comes first, because a second runtime would not know its pointers and
/// streams.
pub fn open() -> Result<&'static Library, Unusable> {
    let machine = Machine {
        root: Path::new("/"),
        variable: &|name| env::var_os(name),
    };
    if let Some(file) = loaded().or_else(|| machine.named()) {
        return library::open(&file);
    }
    // One that is damaged gives way to an older one, unless that is too old to be of use.
    let mut failure = Unusable::Absent;
    for copy in machine.installed() {
        let is_first = matches!(failure, Unusable::Absent);
        if is_first || copy.version.is_some_and(Version::is_usable) {
            match library::open(&copy.file) {
                Ok(library) => return Ok(library),
                Err(unusable) if is_first => failure = unusable,
                Err(_) => {}
            }
        }
    }
    Err(failure)
}

struct Machine<'a> {
    root: &'a Path,
    variable: &'a dyn Fn(&str) -> Option<OsString>,
}

impl Machine<'_> {
    fn folder(&self, variable: &str) -> Option<PathBuf> {
        let value = (self.variable)(variable).filter(|value| !value.is_empty());
        value.map(PathBuf::from)
    }

    /// The newest under the first of these roots that has any.
    fn named(&self) -> Option<PathBuf> {
        ["HIP_PATH", "ROCM_PATH"].into_iter().find_map(|variable| {
            let copies = under(&self.folder(variable)?, &IN_ROCM);
            Some(copies.into_iter().min_by_key(Installed::age)?.file)
        })
    }

    /// All others, the best first. That is the newest, unless `LD_LIBRARY_PATH` has a usable one:
    /// any other would be given that one's supporting libraries.
    fn installed(&self) -> Vec<Installed> {
        let path = (self.variable)("LD_LIBRARY_PATH").unwrap_or_default();
        let mut on_path: Vec<_> = env::split_paths(&path)
            .filter_map(|folder| Installed::within(&folder))
            .collect();
        on_path.sort_by_key(Installed::age);
        let is_usable = |copy: &Installed| copy.version.is_none_or(Version::is_usable);
        let mut rest = on_path.split_off(on_path.partition_point(is_usable));

        rest.extend(under(self.root, &IN_SYSTEM));
        let pythons = [
            self.folder("VIRTUAL_ENV"),
            self.folder("CONDA_PREFIX"),
            self.folder("HOME").map(|home| home.join(".local")),
            Some(self.root.join("usr/local")),
            Some(self.root.join("usr")),
        ];
        for python in pythons.iter().flatten() {
            rest.extend(under(python, &IN_PYTHON));
        }
        // The loader knows of more folders, and finds a bare name in them.
        rest.extend(NAMES.map(|name| Installed::at(name.into())));
        rest.sort_by_key(Installed::age);
        on_path.extend(rest);
        on_path
    }
}

/// The copies in the folders of `root` that match.
fn under(root: &Path, patterns: &[&str]) -> Vec<Installed> {
    let root = glob::Pattern::escape(&root.to_string_lossy());
    let folders = patterns.iter().flat_map(|pattern| {
        glob::glob(&Path::new(&root).join(pattern).to_string_lossy())
            .expect("the pattern is valid")
            .flatten()
    });
    folders
        .filter_map(|folder| Installed::within(&folder))
        .collect()
}

struct Installed {
    file: PathBuf,
    /// `None` for the name without a version, which may be of a later HIP than we know.
    version: Option<Version>,
}

impl Installed {
    fn within(folder: &Path) -> Option<Self> {
        let mut files = NAMES.into_iter().map(|name| folder.join(name));
        files.find(|file| file.exists()).map(Self::at)
    }

    fn at(file: PathBuf) -> Self {
        let version = number_in_name(&file, 0).map(|major| Version {
            major,
            minor: minor_version(&file).unwrap_or(0),
        });
        Self { file, version }
    }

    /// Less is better.
    fn age(&self) -> (bool, Reverse<Option<Version>>) {
        let is_too_old = self.version.is_some_and(|version| !version.is_usable());
        (is_too_old, Reverse(self.version))
    }
}

/// One of the numbers in a name such as `libamdhip64.so.6.3.42134`.
fn number_in_name(file: &Path, position: usize) -> Option<u32> {
    let (_, numbers) = file.file_name()?.to_str()?.split_once(".so.")?;
    numbers.split('.').nth(position)?.parse().ok()
}

/// From the name that a link leads to. pip makes no links, but installs the headers.
fn minor_version(file: &Path) -> Option<u32> {
    let file = fs::canonicalize(file).ok()?;
    number_in_name(&file, 1).or_else(|| {
        let header = file.parent()?.with_file_name("include/hip/hip_version.h");
        let header = fs::read_to_string(header).ok()?;
        let (_, rest) = header.split_once("#define HIP_VERSION_MINOR")?;
        rest.split_whitespace().next()?.parse().ok()
    })
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    const DEBIAN: &str = "usr/lib/x86_64-linux-gnu";
    const PIP: &str = "my [env]/lib/python3.12/site-packages/_rocm_sdk_core/lib";

    /// The folder that is chosen on a machine with these versions in these folders.
    fn choice(installed: &[(&str, &str)], variables: &[(&str, &str)]) -> String {
        let root = tempfile::tempdir().unwrap();
        let root = root.path();
        for (folder, version) in installed {
            let (major, minor) = version.split_once('.').unwrap();
            let link = root.join(format!("{folder}/libamdhip64.so.{major}"));
            fs::create_dir_all(root.join(folder)).unwrap();
            if *folder == PIP {
                let headers = root.join(folder).with_file_name("include/hip");
                let text = format!("#define HIP_VERSION_MINOR {minor}\n");
                fs::create_dir_all(&headers).unwrap();
                fs::write(headers.join("hip_version.h"), text).unwrap();
                fs::write(link, "").unwrap();
            } else {
                let file = root.join(format!("{folder}/libamdhip64.so.{version}.21153"));
                fs::write(&file, "").unwrap();
                symlink(file, link).unwrap();
            }
        }
        let variable = &|name: &str| {
            let (_, folder) = variables.iter().find(|(own, _)| *own == name)?;
            Some(root.join(folder).into())
        };
        let machine = Machine { root, variable };
        let mut files = machine.installed().into_iter().map(|copy| copy.file);
        let file = machine
            .named()
            .or_else(|| files.find(|file| file.is_absolute()));
        let folder = file.as_ref().unwrap().parent().unwrap();
        folder.strip_prefix(root).unwrap().display().to_string()
    }

    #[test]
    fn the_newest_is_preferred_wherever_it_lies() {
        let by_age = [
            (DEBIAN, "5.2"),
            ("opt/rocm/lib", "5.7"),
            ("opt/rocm-6.4.1/lib", "6.4"),
            ("usr/lib64", "7.1"),
            ("opt/rocm/core-7.9/lib", "7.9"),
            ("opt/rocm/core-7.12/lib", "7.12"),
            (PIP, "7.14"),
        ];
        for (count, (newest, _)) in by_age.iter().enumerate() {
            let variables = [("VIRTUAL_ENV", "my [env]")];
            assert_eq!(choice(&by_age[..=count], &variables), *newest);
        }
    }

    #[test]
    fn a_variable_comes_before_a_newer_one() {
        let installed = [
            (DEBIAN, "5.2"),
            ("a/lib", "6.0"),
            ("b/core-7.9/lib", "7.9"),
            ("opt/rocm/lib", "7.12"),
        ];
        let with = |variables| choice(&installed, variables);
        assert_eq!(with(&[("HIP_PATH", "a"), ("ROCM_PATH", "b")]), "a/lib");
        assert_eq!(
            with(&[("HIP_PATH", "nowhere"), ("ROCM_PATH", "b")]),
            "b/core-7.9/lib"
        );
        assert_eq!(with(&[("LD_LIBRARY_PATH", "a/lib")]), "a/lib");
        assert_eq!(with(&[("LD_LIBRARY_PATH", DEBIAN)]), "opt/rocm/lib");
    }
}
