//! Work that is written down in place of being queued, with all that it uses.

use std::collections::BTreeMap;
use std::ops::Range;
use std::ptr;
use std::sync::Arc;

use device_kernels::kernel::Description;
use rangemap::RangeSet;

use crate::backend::{Backend, Handle};
use crate::device_core::DeviceCore;
use crate::ordering::{Access, Owner, Resource};
use crate::{Error, Result};

/// It is given the stream, and the address of a report.
type Step = Box<dyn FnMut(&dyn Backend, Handle, usize) -> Result<()> + Send>;

#[derive(Default)]
pub(crate) struct Script {
    steps: Vec<Step>,
    /// By the address of its users.
    held: BTreeMap<usize, Held>,
    /// Each once.
    kernels: Vec<&'static Description>,
}

struct Held {
    resource: Arc<dyn Resource>,
    /// The bytes that a step reads before any has written them.
    read: RangeSet<usize>,
    written: RangeSet<usize>,
    /// Scratch is cleared before each use, so no spoilage passes through it to the next replay.
    is_scratch: bool,
}

impl Script {
    /// Appends a step, unless it uses what cannot be kept.
    pub fn push(&mut self, device: &DeviceCore, accesses: &[Access], step: Step) -> Result<()> {
        let keep = |access: &Access| {
            device.must_own("buffer", access.device)?;
            match access.owner {
                Owner::Buffer(handle) | Owner::Module(handle) => Ok(handle.share()),
                Owner::Guest => Err(Error::GuestMemory),
                // A replay borrows nothing, so it could race with a slice of pinned memory, or outlive
                // borrowed memory.
                Owner::Sole => Err(Error::NotReplayable {
                    what: "work on pinned or borrowed memory",
                }),
            }
        };
        let resources: Vec<_> = accesses.iter().map(keep).collect::<Result<_>>()?;
        for (access, resource) in accesses.iter().zip(resources) {
            let held = self.held.entry(key(access)).or_insert_with(|| Held {
                resource,
                read: RangeSet::new(),
                written: RangeSet::new(),
                is_scratch: false,
            });
            match access.writes {
                _ if access.bytes.is_empty() => {}
                true => held.written.insert(access.bytes.clone()),
                false => held.read.extend(held.written.gaps(&access.bytes)),
            }
        }
        self.steps.push(step);
        Ok(())
    }

    pub fn note_kernel(&mut self, kernel: &'static Description) {
        if !self.kernels.iter().any(|&known| ptr::eq(known, kernel)) {
            self.kernels.push(kernel);
        }
    }

    /// Marks a buffer that a step has used.
    pub fn note_scratch(&mut self, access: &Access) {
        if let Some(held) = self.held.get_mut(&key(access)) {
            held.is_scratch = true;
        }
    }

    pub fn kernels(&self) -> &[&'static Description] {
        &self.kernels
    }

    /// The accesses of all steps, as if they were one launch, and the work that queues the steps.
    pub fn as_one(
        &mut self,
        device: &'static DeviceCore,
    ) -> (
        impl Iterator<Item = Access<'_>>,
        impl FnMut(&dyn Backend, Handle, usize) -> Result<()>,
    ) {
        let accesses = self.held.values().flat_map(move |held| {
            held.uses().map(move |(bytes, writes)| Access {
                device,
                users: held.resource.users(),
                owner: Owner::Sole,
                bytes,
                writes,
            })
        });
        let steps = &mut self.steps;
        let work = |backend: &dyn Backend, stream, report| {
            steps
                .iter_mut()
                .try_for_each(|step| step(backend, stream, report))
        };
        (accesses, work)
    }
}

impl Held {
    /// Ranges of bytes, and whether each is written.
    fn uses(&self) -> impl Iterator<Item = (Range<usize>, bool)> {
        let read = self.read.iter().map(|bytes| (bytes.clone(), false));
        let written = self.written.iter().map(|bytes| (bytes.clone(), true));
        // A use of no bytes still orders the work.
        let is_bare = self.is_scratch || (self.read.is_empty() && self.written.is_empty());
        let bare = is_bare.then_some((0..0, self.is_scratch));
        read.chain(written).filter(move |_| !is_bare).chain(bare)
    }
}

fn key(access: &Access) -> usize {
    ptr::from_ref(access.users).addr()
}
