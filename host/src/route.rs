//! The ways by which work reaches a device, and the copies and fills that take them.

use std::sync::{Arc, Mutex};

use smallvec::SmallVec;

use crate::backend::{Backend, Handle};
use crate::device_core::DeviceCore;
use crate::guest::Guest;
use crate::lock::lock;
use crate::ordering::{self, Access, Kind};
use crate::queue::Queue;
use crate::script::Script;
use crate::{Error, Result, fill};

#[derive(Clone, Copy)]
pub(crate) enum Route<'a> {
    Queue(&'a Arc<Queue>),
    Guest(&'a Guest),
    /// It is written down, to be replayed.
    Script(&'static DeviceCore, &'a Mutex<Script>),
}

impl Route<'_> {
    #[inline]
    pub fn device(self) -> &'static DeviceCore {
        match self {
            Self::Queue(queue) => queue.device,
            Self::Guest(guest) => guest.queue.device,
            Self::Script(device, _) => device,
        }
    }

    /// As [`ordering::submit`]. A script keeps `work`, and calls it any number of times.
    #[inline]
    pub fn submit(
        self,
        kind: Kind,
        accesses: &[Access],
        work: impl Fn(&dyn Backend, Handle, usize) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        let work =
            move |_: &mut (), backend: &dyn Backend, stream, report| work(backend, stream, report);
        self.submit_with(kind, accesses, &mut (), work)
    }

    /// The same for work with a `state` that is too large to move cheaply. Only a script copies it.
    #[inline]
    pub fn submit_with<S: Clone + Send + 'static>(
        self,
        kind: Kind,
        accesses: &[Access],
        state: &mut S,
        work: impl Fn(&mut S, &dyn Backend, Handle, usize) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        if let Self::Script(device, script) = self {
            let mut state = state.clone();
            let step = move |backend: &dyn Backend, stream, report| {
                work(&mut state, backend, stream, report)
            };
            return lock(script).push(device, accesses, Box::new(step));
        }
        let now = |backend: &dyn Backend, stream, report| work(state, backend, stream, report);
        match self {
            Self::Guest(guest) => guest.submit(kind, accesses, now),
            Self::Queue(queue) if !accesses.iter().any(Access::is_guests) => {
                ordering::submit(queue, kind, accesses, now)
            }
            _ => Err(Error::GuestMemory),
        }
    }

    /// Queues a copy between any two of host and device memory.
    ///
    /// # Safety
    /// Both places must have `bytes`, and be covered by `accesses` or outlast a wait for the queue.
    pub unsafe fn copy(
        self,
        to: *mut u8,
        from: *const u8,
        bytes: usize,
        accesses: &[Access],
    ) -> Result<()> {
        let (to, from) = (Handle::new(to), Handle::new(from.cast_mut()));
        let work = move |backend: &dyn Backend, stream, _| match bytes {
            0 => Ok(()),
            // SAFETY: the caller answers for both places.
            _ => unsafe { backend.copy(stream, to.get(), from.get(), bytes) },
        };
        self.submit(Kind::Transfer, accesses, work)
    }

    /// Queues the zeroing of device memory.
    ///
    /// # Safety
    /// The place must have `bytes`, and be covered by `access`.
    pub unsafe fn clear(self, at: *mut u8, bytes: usize, access: Access) -> Result<()> {
        let at = Handle::new(at);
        let work = move |backend: &dyn Backend, stream, _| match bytes {
            0 => Ok(()),
            // SAFETY: the caller answers for the place.
            _ => unsafe { backend.clear(stream, at.get(), bytes) },
        };
        self.submit(Kind::Transfer, &[access], work)
    }

    /// Queues the setting of device memory to copies of an `element`.
    ///
    /// # Safety
    /// The place must have `bytes`, a whole number of elements, and be covered by `access`.
    pub unsafe fn fill(
        self,
        at: *mut u8,
        bytes: usize,
        element: &[u8],
        access: Access,
    ) -> Result<()> {
        let (at, element) = (Handle::new(at), SmallVec::<[u8; 16]>::from_slice(element));
        // SAFETY: the caller answers for the place.
        self.submit(
            Kind::Transfer,
            &[access],
            move |backend, stream, _| unsafe {
                fill::fill(backend, stream, at.get(), bytes, &element)
            },
        )
    }
}
