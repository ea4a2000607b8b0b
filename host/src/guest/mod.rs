//! Working as the guest of another library, on its streams and in its graphs.
//!
//! A borrow of a stream is short, and ends before its work does. So what that work needs stays
//! here, under the stream's handle, for the next borrow.

use std::collections::BTreeMap;
use std::mem;
use std::sync::{Arc, Mutex};

use crate::backend::Handle;
use crate::device_core::DeviceCore;
use crate::lock::lock;
use crate::queue::Queues;
use crate::{Error, Result};

mod captured;
mod stream;

use captured::Captured;
pub(crate) use stream::{Guest, Leaves};

/// More streams than a library that keeps its streams has. Beyond it, the owner is taken to be
/// making new ones and destroying the old.
pub(crate) const MOST_STREAMS: usize = 256;

/// The handle that both vendors give to the calling thread's default stream.
const PER_THREAD_STREAM: usize = 2;

/// One device's.
#[derive(Default)]
pub(crate) struct Guests {
    streams: Mutex<BTreeMap<usize, Arc<Guest>>>,
    captured: Captured,
}

impl Guests {
    /// # Safety
    /// As for `Device::guest_stream`. `device` and `queues` are the same in every call.
    pub unsafe fn on(
        &'static self,
        device: &'static DeviceCore,
        queues: &'static Queues,
        stream: Handle,
    ) -> Result<Arc<Guest>> {
        let key = stream.get::<()>().addr();
        if key == PER_THREAD_STREAM && device.is_gpu() {
            return Err(Error::PerThreadStream);
        }
        let mut streams = lock(&self.streams);
        if let Some(guest) = streams.get(&key) {
            return Ok(guest.clone());
        }
        // SAFETY: the terms are the same.
        let open = || unsafe { Guest::open(device, queues, &self.captured, stream) };
        let guest = Arc::new(device.outside_capture(open)?);
        streams.insert(key, guest.clone());
        if streams.len() > MOST_STREAMS && guest.capture()?.is_none() {
            let is_idle = |_: &usize, guest: &mut Arc<Guest>| Arc::strong_count(guest) == 1;
            let idle: Vec<_> = streams.extract_if(.., is_idle).collect();
            drop(streams);
            // Their streams may be gone, so only a wait for the whole device shows that they are done.
            if let Err(error) = device.synchronize() {
                mem::forget(idle);
                return Err(error);
            }
        }
        Ok(guest)
    }

    /// Frees what graphs that are gone have left.
    pub fn release(&self) {
        drop(self.captured.take_released());
    }
}
