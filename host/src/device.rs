//! A device: opening one, what it is, and what it keeps between calls.
//!
//! A method that makes a buffer or a stream, or launches a kernel, stands in the module for those.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};
use std::{fmt, ptr};

use device_kernels::kernel::Description;

use crate::backend::cpu::{Cores, Cpu};
use crate::backend::{self, Backend, Entry, Handle, Limits, Memory, Properties};
use crate::device_core::DeviceCore;
use crate::guest::{Guest, Guests};
use crate::kernels::Kernels;
use crate::lock::lock;
use crate::memory::RawMemory;
use crate::pool::Pool;
use crate::queue::Queues;
use crate::route::Route;
use crate::{DeviceId, Error, Module, Result};

/// A GPU or the CPU. Handles are cheap to clone, and any number of threads may share one.
///
/// A device stays open until the process ends, so nothing depends on the order of teardown.
#[derive(Clone)]
pub struct Device(&'static State);

struct State {
    core: DeviceCore,
    queues: Queues,
    guests: Guests,
    pool: Pool,
    /// Held while memory is given back, so that no other thread finds none and gives up meanwhile.
    making_room: Mutex<()>,
    kernels: Kernels,
}

impl Device {
    /// The device of that name. A missing one is [`Error::NoDriver`](crate::Error::NoDriver) or
    /// [`Error::NoSuchDevice`](crate::Error::NoSuchDevice).
    pub fn open(id: DeviceId) -> Result<Self> {
        let device = Self::find(id)?;
        device.0.core.backend.claim()?;
        Ok(device)
    }

    /// [`Self::open`], but it takes nothing of the device before its first use.
    pub(crate) fn find(id: DeviceId) -> Result<Self> {
        static OPEN: LazyLock<Mutex<HashMap<DeviceId, Device>>> = LazyLock::new(Mutex::default);
        let mut open = lock(&OPEN);
        if let Some(device) = open.get(&id) {
            return Ok(device.clone());
        }
        let device = match id {
            DeviceId::Cpu => Self::cpu(),
            DeviceId::Hip(number) => Self::new(id, backend::hip::open(number)?),
            DeviceId::Cuda(number) => Self::new(id, backend::cuda::open(number)?),
        };
        Ok(open.entry(id).or_insert(device).clone())
    }

    /// The CPU, with waves of 32 lanes.
    pub fn cpu() -> Self {
        static CPU: LazyLock<Device> =
            LazyLock::new(|| Device::new(DeviceId::Cpu, Cpu::open(32, Cores::All)));
        CPU.clone()
    }

    /// The CPU as a separate device with waves of 64 lanes, to test a kernel for AMD's CDNA GPUs.
    pub fn cpu_wave64() -> Self {
        static CPU: LazyLock<Device> =
            LazyLock::new(|| Device::new(DeviceId::Cpu, Cpu::open(64, Cores::All)));
        CPU.clone()
    }

    /// The CPU as a separate device, which runs the blocks of a launch in order on one core.
    #[doc(hidden)]
    pub fn cpu_on_one_core() -> Self {
        static CPU: LazyLock<Device> =
            LazyLock::new(|| Device::new(DeviceId::Cpu, Cpu::open(32, Cores::One)));
        CPU.clone()
    }

    pub(crate) fn new(
        id: DeviceId,
        (backend, properties): (impl Backend + 'static, Properties),
    ) -> Self {
        let (kernels, queues, guests, pool, making_room) = Default::default();
        Self(Box::leak(Box::new(State {
            core: DeviceCore {
                id,
                backend: Box::new(backend),
                properties,
                capturing: Mutex::default(),
            },
            queues,
            guests,
            pool,
            making_room,
            kernels,
        })))
    }

    /// The name that [`Device::open`] takes.
    pub fn id(&self) -> DeviceId {
        self.0.core.id
    }

    /// The maker's name for it.
    pub fn name(&self) -> &str {
        &self.0.core.properties.name
    }

    /// Such as `gfx942`, `sm_90` or `x86_64`.
    pub fn architecture(&self) -> &str {
        self.0.core.architecture()
    }

    /// Whether it is not the CPU.
    pub fn is_gpu(&self) -> bool {
        self.0.core.is_gpu()
    }

    /// How many lanes a wave has.
    pub fn wave_size(&self) -> usize {
        self.0.core.properties.wave_size
    }

    /// How many compute units, multiprocessors or cores it has.
    pub fn compute_units(&self) -> usize {
        self.0.core.properties.compute_units
    }

    /// The largest launch that it takes.
    pub fn limits(&self) -> Limits {
        self.0.core.properties.limits
    }

    /// How many bytes of a GPU's memory are free. `None` for the CPU.
    pub fn free_memory(&self) -> Result<Option<usize>> {
        self.0.core.backend.free_memory()
    }

    /// Whether a `System` atomic that reads and writes host memory is atomic for the host too.
    ///
    /// That depends on the link: NVIDIA's GPUs on PCIe lack it. Loads and stores need no such thing.
    pub fn has_host_atomics(&self) -> Result<bool> {
        self.0.core.backend.has_host_atomics()
    }

    /// Loads code from hipcc, clang, nvcc or rustc.
    ///
    /// AMD takes a code object or an uncompressed offload bundle, and NVIDIA takes PTX, a cubin or
    /// a fat binary. Code that is cut short or is for another GPU is refused. Beyond that it is
    /// trusted, as a shared library would be.
    pub fn load(&self, code: &[u8]) -> Result<Module> {
        self.with_room(|| Module::load(self.core(), code))
    }

    /// Room for `len` values of `T`, with unspecified contents.
    pub(crate) fn allocate<T>(&self, memory: Memory, len: usize) -> Result<RawMemory> {
        self.with_room(|| RawMemory::new::<T>(self.core(), memory, len))
    }

    /// If `attempt` lacks memory, frees all that is kept for reuse and makes it once more.
    #[inline]
    pub(crate) fn with_room<T>(&self, mut attempt: impl FnMut() -> Result<T>) -> Result<T> {
        match attempt() {
            Err(error) if self.makes_room_for(&error) => attempt(),
            outcome => outcome,
        }
    }

    #[cold]
    fn makes_room_for(&self, error: &Error) -> bool {
        let lacks_memory = matches!(
            error,
            Error::OutOfMemory { .. }
                | Error::Driver {
                    code: backend::OUT_OF_MEMORY,
                    ..
                }
                | Error::StackOverflow { .. }
        );
        if lacks_memory {
            let _alone = lock(&self.0.making_room);
            self.0.pool.release();
            self.0.guests.release();
        }
        lacks_memory
    }

    pub(crate) fn pool(&self) -> &'static Pool {
        &self.0.pool
    }

    /// Lets `submit` queue work, and waits for that work.
    pub(crate) fn wait_for(&self, submit: impl FnOnce(Route) -> Result<()>) -> Result<()> {
        let submit = |queue: &_| submit(Route::Queue(queue));
        self.queues().wait_for(self.core(), submit)
    }

    /// # Safety
    /// As for [`Self::guest_stream`].
    pub(crate) unsafe fn guest(&self, stream: Handle) -> Result<Arc<Guest>> {
        // SAFETY: the terms are the same.
        unsafe { self.0.guests.on(self.core(), self.queues(), stream) }
    }

    pub(crate) fn queues(&self) -> &'static Queues {
        &self.0.queues
    }

    /// A `#[kernel]` on this device. The first call loads it.
    #[inline]
    pub(crate) fn entry(&self, kernel: &'static Description) -> Result<&'static Entry> {
        self.with_room(|| self.0.kernels.entry(self.core(), kernel))
    }

    /// The same, while another library may be capturing a graph.
    #[inline]
    pub(crate) fn entry_as_guest(&self, kernel: &'static Description) -> Result<&'static Entry> {
        match self.0.kernels.ready(kernel) {
            Some(entry) => Ok(entry),
            None => self.core().outside_capture(|| self.entry(kernel)),
        }
    }

    #[inline]
    pub(crate) fn core(&self) -> &'static DeviceCore {
        &self.0.core
    }
}

impl PartialEq for Device {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.0, other.0)
    }
}

impl Eq for Device {}

/// Such as `cuda:0 (NVIDIA H100 80GB HBM3, sm_90)`.
impl fmt::Display for Device {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.core(), out)
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
