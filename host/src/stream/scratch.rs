//! The memory that a stream keeps for the algorithms.

use super::{Backing, Stream};
use crate::backend::Memory;
use crate::guest::Leaves;
use crate::lock::lock;
use crate::memory::scratch_room;
use crate::{Region, Result};

impl Stream {
    /// Lends `bytes` of zeros to the work that `queue` puts on this stream, for `lockstep-algorithms`.
    ///
    /// The stream keeps the memory, so only a call that needs more than any before it waits. A
    /// guest never does.
    #[doc(hidden)]
    pub fn with_scratch<R>(
        &self,
        bytes: usize,
        queue: impl FnOnce(&mut Region<'_, u8>) -> Result<R>,
    ) -> Result<R> {
        self.lend_scratch(bytes, Leaves::Anything, queue)
    }

    /// As [`with_scratch`](Self::with_scratch), but a guest spares the next call its clearing.
    ///
    /// # Safety
    /// If `queue` succeeds, its work must leave zeros.
    #[doc(hidden)]
    pub unsafe fn with_tidy_scratch<R>(
        &self,
        bytes: usize,
        queue: impl FnOnce(&mut Region<'_, u8>) -> Result<R>,
    ) -> Result<R> {
        self.lend_scratch(bytes, Leaves::Zeros, queue)
    }

    fn lend_scratch<R>(
        &self,
        bytes: usize,
        leaves: Leaves,
        queue: impl FnOnce(&mut Region<'_, u8>) -> Result<R>,
    ) -> Result<R> {
        let room = scratch_room(bytes);
        let lend = |scratch: &mut Region<'_, u8>, is_clear: bool| {
            if !is_clear {
                // This also ends any spoilage that the last call's input left there.
                self.clear(scratch)?;
            }
            if let Backing::Script(script) = &self.backing {
                lock(script).note_scratch(&scratch.access(true));
            }
            queue(scratch)
        };
        if let Backing::Guest(guest) = &self.backing {
            let allocate = || self.device.allocate::<u8>(Memory::Device, room);
            return guest.with_scratch(bytes, leaves, allocate, |address, is_clear| {
                // SAFETY: the memory lasts as long as the work, which finds it cleared, and only
                // this stream or the graph that it is capturing has it.
                lend(
                    &mut unsafe { self.device.guest_region(address, bytes) }?,
                    is_clear,
                )
            });
        }
        let mut kept = lock(&self.scratch);
        let large_enough = kept.take().filter(|buffer| buffer.len() >= bytes);
        let buffer = kept.insert(match large_enough {
            Some(buffer) => buffer,
            None => self.device.zeros(room)?,
        });
        lend(&mut buffer.slice_mut(..bytes)?, false)
    }
}
