//! Work on another library's stream, which that library alone orders.
//!
//! Work that uses only that library's memory bypasses the ledger: it needs no event, and nothing
//! has to learn when it is done. Its kernels share one report, which keeps the first panic.

use std::mem;
use std::sync::{Arc, Mutex, OnceLock};

use super::captured::{Captured, Kept};
use crate::backend::{Backend, Capture, Handle};
use crate::device_core::DeviceCore;
use crate::fault::Fault;
use crate::lock::lock;
use crate::memory::{RawMemory, scratch_room};
use crate::ordering::{self, Access, Kind, Owner};
use crate::pool::Account;
use crate::queue::{Queue, Queues};
use crate::report::Slot;
use crate::{Error, Result};

/// What we keep for one such stream. The device must be done with it when it is dropped.
pub(crate) struct Guest {
    /// It takes the work that uses memory of our own, and lends its console to the rest.
    pub queue: Arc<Queue>,
    /// Its part of the pool, from the first buffer that is made on it.
    pub account: OnceLock<Arc<Account>>,
    captured: &'static Captured,
    report: Slot,
    /// Held while a kernel is given the report, and while the report is waited for and read.
    reporting: Mutex<()>,
    scratch: Mutex<Scratch>,
}

#[derive(Default)]
struct Scratch {
    current: Option<RawMemory>,
    /// How many of its first bytes will be zeros when the stream's work is done.
    zeros: usize,
    /// Freeing waits for the device, so these stay until the next wait.
    outgrown: Vec<RawMemory>,
    /// The latest that was given to a graph, which owns it.
    lent: Option<Lent>,
}

/// What a call's work leaves in its scratch.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Leaves {
    Anything,
    Zeros,
}

#[derive(Clone, Copy)]
struct Lent {
    capture: u64,
    address: Handle,
    bytes: usize,
}

impl Guest {
    /// # Safety
    /// As for `Device::guest_stream`.
    pub(super) unsafe fn open(
        device: &'static DeviceCore,
        queues: &'static Queues,
        captured: &'static Captured,
        stream: Handle,
    ) -> Result<Self> {
        // SAFETY: the queue touches the stream only for a caller who has borrowed it, or for work on
        // our own memory that has not been waited for. The stream is valid in both cases.
        let queue = unsafe { queues.borrow(device, stream) }?;
        let report = queues.ledger().reports.take(device, &queue.console)?;
        Ok(Self {
            queue,
            account: OnceLock::new(),
            captured,
            report,
            reporting: Mutex::default(),
            scratch: Mutex::default(),
        })
    }

    /// The graph that the owner is capturing on this stream.
    #[inline]
    pub fn capture(&self) -> Result<Option<Capture>> {
        match self.queue.device.backend.graphs() {
            // SAFETY: the stream is valid while it is borrowed.
            Some(graphs) => unsafe { graphs.capture(self.queue.stream) },
            None => Ok(None),
        }
    }

    /// As [`ordering::submit`].
    #[inline]
    pub fn submit(
        &self,
        kind: Kind,
        accesses: &[Access],
        work: impl FnOnce(&dyn Backend, Handle, usize) -> Result<()>,
    ) -> Result<()> {
        let Queue { device, stream, .. } = *self.queue;
        for access in accesses {
            device.must_own("buffer", access.device)?;
        }
        if let Some(capture) = self.capture()? {
            let report = self.prepare_capture(capture, kind, accesses)?;
            return work(&*device.backend, stream, report);
        }
        if !accesses.iter().all(Access::is_guests) {
            return ordering::submit(&self.queue, kind, accesses, work);
        }
        let (_reporting, mut turn) = (lock(&self.reporting), self.queue.turn());
        if kind.has_report() {
            turn.prepare_console()?;
        }
        work(&*device.backend, stream, self.report.device_address())
    }

    /// Sees that the graph has what the work needs, and gives the address of a kernel's report.
    #[cold]
    fn prepare_capture(&self, capture: Capture, kind: Kind, accesses: &[Access]) -> Result<usize> {
        let Queue { device, queues, .. } = *self.queue;
        for access in accesses {
            match access.owner {
                Owner::Guest => {}
                Owner::Module(module) => {
                    let kept = Kept::Module(module.share());
                    self.captured.keep(device, capture, kept)?;
                }
                // The ledger would not see the replays, and so could not order them.
                _ => {
                    let what = "work on memory that is not from `guest_region`";
                    return Err(Error::NotReplayable { what });
                }
            }
        }
        match kind {
            Kind::Kernel => self.captured.report(device, queues),
            _ => Ok(0),
        }
    }

    /// Lends `bytes` to the work that `queue` puts on this stream, and says whether they will be
    /// zeros. It never waits. `allocate` gives their [`scratch_room`].
    pub fn with_scratch<R>(
        &self,
        bytes: usize,
        leaves: Leaves,
        allocate: impl Fn() -> Result<RawMemory>,
        queue: impl FnOnce(*mut u8, bool) -> Result<R>,
    ) -> Result<R> {
        let (device, mut scratch) = (self.queue.device, lock(&self.scratch));
        let (room, allocate) = (scratch_room(bytes), || device.outside_capture(&allocate));
        let Some(capture) = self.capture()? else {
            let zeros = mem::take(&mut scratch.zeros);
            let (address, zeros) = match &scratch.current {
                Some(memory) if memory.bytes() >= room => (memory.address, zeros),
                _ => {
                    let larger = allocate()?;
                    let (address, outgrown) = (larger.address, scratch.current.replace(larger));
                    scratch.outgrown.extend(outgrown);
                    (address, 0)
                }
            };
            let result = queue(address, bytes <= zeros)?;
            if leaves == Leaves::Zeros {
                scratch.zeros = zeros.max(bytes);
            }
            return Ok(result);
        };
        // A graph may run beside this stream and outlive it, so it gets memory of its own.
        let fits = |lent: &Lent| lent.capture == capture.id && lent.bytes >= room;
        if let Some(lent) = scratch.lent.filter(fits) {
            return queue(lent.address.get(), false);
        }
        let memory = self.captured.reuse(room).map_or_else(allocate, Ok)?;
        let address = memory.address;
        self.captured.keep(device, capture, Kept::Scratch(memory))?;
        scratch.lent = Some(Lent {
            capture: capture.id,
            address: Handle::new(address),
            bytes: room,
        });
        queue(address, false)
    }

    /// Whether a kernel that bypassed the ledger has panicked: this stream's, or a graph's.
    #[inline]
    pub fn has_panicked(&self) -> bool {
        self.report.has_panicked() || self.captured.has_panicked()
    }

    /// Waits for the stream, and returns a panic of its own or of any graph.
    pub fn synchronize(&self) -> Result<()> {
        if self.capture()?.is_some() {
            return Err(Error::NotReplayable { what: "a wait" });
        }
        let Queue { device, queues, .. } = *self.queue;
        // They are freed on the way out, after the wait.
        let _unused = (
            mem::take(&mut lock(&self.scratch).outgrown),
            self.captured.take_released(),
        );
        let reporting = lock(&self.reporting);
        ordering::drain(&self.queue)?;
        // SAFETY: the stream's kernels are done, and the lock keeps more from getting the report.
        if let Some(error) = unsafe { queues.ledger().reports.empty(&self.report) } {
            return Err(*error);
        }
        drop(reporting);
        self.captured.collect(device, queues)
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.queue.settle();
        // SAFETY: the device is done with this stream's work, and the slot goes with `self`.
        let error = unsafe {
            self.queue.turn().print_lines();
            let mut ledger = self.queue.queues.ledger();
            ledger.reports.give_back(self.report.duplicate())
        };
        // A fault that was never returned says so on standard error.
        drop(error.map(|error| Fault::new(*error, 0, 0)));
    }
}
