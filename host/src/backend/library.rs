//! Finds a vendor's library at run time, and tells an absent one from a broken one.

use std::error::Error as _;
use std::path::Path;

use libloading::Library;

use crate::{DeviceId, Error};

/// Why a backend cannot be used. It is found once and kept.
#[derive(Clone, Debug)]
pub enum Unusable {
    Absent,
    Broken(String),
}

impl Unusable {
    pub fn error(&self, device: DeviceId, library: &'static str) -> Error {
        match self {
            Self::Absent => Error::NoDriver { device, library },
            Self::Broken(reason) => Error::BrokenDriver {
                library,
                reason: reason.clone(),
            },
        }
    }
}

/// It is never unloaded, because a driver starts threads.
pub fn open(file: &Path) -> Result<&'static Library, Unusable> {
    // SAFETY: a library of this name is the vendor's, and made to be loaded so.
    let library = unsafe { Library::new(file) }.map_err(|error| {
        // The loader names the file that it missed, which may be one that this one needs.
        let reason = error.source().unwrap_or(&error).to_string();
        match reason.starts_with(&format!("{}: cannot open", file.display())) {
            true => Unusable::Absent,
            false => Unusable::Broken(reason),
        }
    })?;
    Ok(Box::leak(Box::new(library)))
}

/// # Safety
/// `F` must be the function's type.
pub unsafe fn function<F: Copy>(library: &'static Library, name: &str) -> Result<F, Unusable> {
    // SAFETY: the caller gives the type, and the library stays loaded.
    let found = unsafe { library.get::<F>(name) };
    found
        .map(|function| *function)
        .map_err(|_| Unusable::Broken(format!("it lacks `{name}`; install a newer one")))
}
