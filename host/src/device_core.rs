//! An opened device, as its queues, memory and modules see it.

use std::sync::Mutex;
use std::{fmt, ptr};

use crate::backend::{Backend, Properties};
use crate::lock::lock;
use crate::{DeviceId, Error, Result};

/// A backend and what it says of itself. It is never dropped, and its address identifies it.
pub(crate) struct DeviceCore {
    pub id: DeviceId,
    pub backend: Box<dyn Backend>,
    pub properties: Properties,
    /// Held during a capture of our own, which a wait for the whole device would ruin.
    pub capturing: Mutex<()>,
}

impl DeviceCore {
    /// The architecture with its features, such as `gfx942:sramecc+:xnack-`.
    pub fn target(&self) -> &str {
        &self.properties.target
    }

    pub fn architecture(&self) -> &str {
        self.target().split(':').next().unwrap_or_default()
    }

    pub fn is_gpu(&self) -> bool {
        self.id != DeviceId::Cpu
    }

    /// Waits for every stream of the device, other libraries' too.
    pub fn synchronize(&self) -> Result<()> {
        let (_no_capture, graphs) = (lock(&self.capturing), self.backend.graphs());
        graphs.map_or(Ok(()), |graphs| graphs.synchronize_device())
    }

    /// Runs `work`, which allocates or loads something, though a graph may be being captured. Any
    /// thread's capture would otherwise fail, in case it relied on that being done at each replay.
    pub fn outside_capture<T>(&self, work: impl FnOnce() -> T) -> T {
        let graphs = self.backend.graphs();
        let before = graphs.and_then(|graphs| graphs.relax());
        let done = work();
        if let Some((graphs, mode)) = graphs.zip(before) {
            graphs.restore(mode);
        }
        done
    }

    /// Refuses a `what` that is another device's.
    #[inline]
    pub fn must_own(&self, what: &'static str, owner: &Self) -> Result<()> {
        if ptr::eq(self, owner) {
            return Ok(());
        }
        Err(self.refusal(what, owner))
    }

    #[cold]
    fn refusal(&self, what: &'static str, owner: &Self) -> Error {
        Error::WrongDevice {
            what,
            owner: owner.to_string(),
            used_on: self.to_string(),
        }
    }
}

impl fmt::Display for DeviceCore {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{} ({}, {})",
            self.id,
            self.properties.name,
            self.architecture()
        )
    }
}

impl fmt::Debug for DeviceCore {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
