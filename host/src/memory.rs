//! Memory as a backend gives it. Its owner must see that no work uses it when it is dropped.

use std::ptr;

use crate::backend::{ALIGNMENT, Memory};
use crate::device_core::DeviceCore;
use crate::{Error, Result};

pub(crate) struct RawMemory {
    device: &'static DeviceCore,
    pub address: *mut u8,
    /// `None` if the memory is not ours to free.
    owned: Option<(Memory, usize)>,
}

// SAFETY: the address is not tied to a thread, and the owning types guard what it points to.
unsafe impl Send for RawMemory {}
// SAFETY: as above.
unsafe impl Sync for RawMemory {}

impl RawMemory {
    /// The bytes that `len` values of `T` take, if memory can hold them.
    pub fn size_of<T>(len: usize) -> Result<usize> {
        const {
            assert!(
                align_of::<T>() <= ALIGNMENT,
                "device memory is aligned to 256 bytes at most"
            )
        };
        let bytes = len
            .checked_mul(size_of::<T>())
            .filter(|&bytes| bytes <= isize::MAX as usize - ALIGNMENT);
        bytes.ok_or(Error::SizeOverflow {
            len,
            element_size: size_of::<T>(),
        })
    }

    /// Room for `len` values of `T`, with unspecified contents.
    pub fn new<T>(device: &'static DeviceCore, memory: Memory, len: usize) -> Result<Self> {
        let bytes = Self::size_of::<T>(len)?;
        if bytes == 0 {
            return Ok(Self::foreign(
                device,
                ptr::without_provenance_mut(ALIGNMENT),
            ));
        }
        let address = device.backend.allocate(memory, bytes)?;
        Ok(Self {
            device,
            address,
            owned: Some((memory, bytes)),
        })
    }

    pub fn foreign(device: &'static DeviceCore, address: *mut u8) -> Self {
        Self {
            device,
            address,
            owned: None,
        }
    }

    /// How many bytes it owns.
    pub fn bytes(&self) -> usize {
        self.owned.map_or(0, |(_, bytes)| bytes)
    }
}

/// How much is allocated for a scratch of `bytes`.
pub(crate) fn scratch_room(bytes: usize) -> usize {
    const LEAST_BYTES: usize = 64 << 10;
    bytes.max(LEAST_BYTES).next_power_of_two()
}

impl Drop for RawMemory {
    fn drop(&mut self) {
        if let Some((memory, bytes)) = self.owned {
            // SAFETY: this is how it was allocated, and the owner has waited for its work.
            unsafe { self.device.backend.free(memory, self.address, bytes) };
        }
    }
}
