//! Work that is queued without waiting.

use std::ffi::c_void;
use std::sync::{Arc, Mutex, OnceLock};
use std::{fmt, mem, ptr};

use bytemuck::Pod;
use device_kernels::kernel::{Kernel, Safe, Unsafe};

use crate::allocation::Allocation;
use crate::backend::Handle;
use crate::guest::Guest;
use crate::lock::lock;
use crate::ordering::Kind;
use crate::pool::Account;
use crate::queue::Queue;
use crate::route::Route;
use crate::script::Script;
use crate::{
    Arguments, Buffer, Device, Error, Event, Function, FunctionArguments, Launch, Pinned, Region,
    Result, dispatch, ordering,
};

mod scratch;

/// A queue of work that a GPU runs in order while the host goes on. The CPU runs it at once.
///
/// Work on different streams may overlap, unless one writes a buffer that the other uses: then
/// it runs in the order in which it was queued. Dropping a stream waits for it, unless
/// it is a [guest](Device::guest_stream).
///
/// A launch that panics spoils every element that it could write, and work that uses spoiled
/// elements spoils all that it writes.
/// - [`synchronize`](Self::synchronize) returns a panic of the stream's launches, or of the data
///   that its work used, unless some call has returned that panic already.
/// - Reading spoiled elements on the host returns their panic, even then, and no other read does.
/// - Elements are good again once a read has returned their panic, once good data is copied over
///   them, or once a launch that was queued after the panic was returned has written them.
///
/// A panic that nobody takes goes to standard error when its streams and data are gone.
pub struct Stream {
    device: Device,
    backing: Backing,
    // A guest has these two of its own, which outlive the borrow.
    scratch: Mutex<Option<Buffer<u8>>>,
    account: OnceLock<Arc<Account>>,
}

enum Backing {
    Queue(Arc<Queue>),
    Guest(Arc<Guest>),
    Script(Mutex<Script>),
}

impl Device {
    /// A new stream. It does not synchronise with the vendor's default stream.
    pub fn stream(&self) -> Result<Stream> {
        self.with_room(|| self.queues().create(self.core()))
            .map(|queue| Stream::on(self, Backing::Queue(queue)))
    }

    /// Queues work on another library's `hipStream_t` or `CUstream`. Null is the default stream.
    ///
    /// # Safety
    /// The stream must be this device's, in CUDA's primary context, and outlive the result.
    pub unsafe fn borrow_stream(&self, stream: *mut c_void) -> Result<Stream> {
        // SAFETY: dropping the result settles the queue, and no work reaches it after that.
        unsafe { self.queues().borrow(self.core(), Handle::new(stream)) }
            .map(|queue| Stream::on(self, Backing::Queue(queue)))
    }

    /// Queues work on another library's stream as that library's own operations do: neither this
    /// call nor dropping its result waits, and the owner may capture the work in a graph.
    ///
    /// Call it for each operation, with memory from [`guest_region`](Self::guest_region). The device
    /// keeps a stream's scratch and its first panic from one call to the next, and
    /// [`Stream::synchronize`] returns that panic, or one of a replayed graph. Null is the default
    /// stream, and the CPU's only one.
    ///
    /// # Safety
    /// The stream must be this device's, in CUDA's primary context, and outlive the result and its
    /// work. If that work used a [`Function`], or memory that is not from `guest_region`, the stream
    /// must also outlive a `synchronize` after it, and begin no capture before that.
    pub unsafe fn guest_stream(&self, stream: *mut c_void) -> Result<Stream> {
        // SAFETY: the terms are the same.
        unsafe { self.guest(Handle::new(stream)) }
            .map(|guest| Stream::on(self, Backing::Guest(guest)))
    }
}

impl Stream {
    fn on(device: &Device, backing: Backing) -> Self {
        Self {
            device: device.clone(),
            backing,
            scratch: Mutex::default(),
            account: OnceLock::new(),
        }
    }

    /// The work that `queue` puts on a stream which runs none of it.
    pub(crate) fn write_down(
        device: &Device,
        queue: impl FnOnce(&Self) -> Result<()>,
    ) -> Result<Script> {
        let stream = Self::on(device, Backing::Script(Mutex::default()));
        queue(&stream)?;
        let Backing::Script(script) = &stream.backing else {
            unreachable!("it was made so");
        };
        Ok(mem::take(&mut lock(script)))
    }

    #[inline]
    fn route(&self) -> Route<'_> {
        match &self.backing {
            Backing::Queue(queue) => Route::Queue(queue),
            Backing::Guest(guest) => Route::Guest(guest),
            Backing::Script(script) => Route::Script(self.device.core(), script),
        }
    }

    /// The queue, for `what` that cannot be recorded.
    fn queue(&self, what: &'static str) -> Result<&Arc<Queue>> {
        match &self.backing {
            Backing::Queue(queue) => Ok(queue),
            Backing::Guest(guest) => Ok(&guest.queue),
            Backing::Script(_) => Err(Error::NotReplayable { what }),
        }
    }

    /// The queue, for `what` that cannot be captured either, since the ledger must see it.
    pub(crate) fn tracked_queue(&self, what: &'static str) -> Result<&Arc<Queue>> {
        match &self.backing {
            Backing::Guest(guest) if guest.capture()?.is_some() => {
                Err(Error::NotReplayable { what })
            }
            _ => self.queue(what),
        }
    }

    /// The device that runs it.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// The `hipStream_t` or `CUstream`, for another library to queue work on. Null on the CPU,
    /// and while [recording](Device::record).
    pub fn as_raw(&self) -> *mut c_void {
        let queue = self.queue("another library's work");
        queue.map_or(ptr::null_mut(), |queue| queue.stream.get())
    }

    /// Queues a kernel. The parameters are those of [`Device::launch`].
    pub fn launch<P: 'static>(
        &self,
        kernel: &impl Fn() -> &'static Kernel<P, Safe>,
        shape: impl Into<Launch>,
        arguments: impl Arguments<P>,
    ) -> Result<()> {
        // SAFETY: the kernel is safe.
        unsafe {
            dispatch::launch(
                &self.device,
                self.route(),
                kernel(),
                shape.into(),
                arguments,
            )
        }
    }

    /// Queues a kernel that is an `unsafe fn`.
    ///
    /// # Safety
    /// The arguments and the shape must be what the kernel asks of its caller, and memory behind a
    /// raw pointer must stay so until it has run. If it is recorded, that holds for every replay.
    pub unsafe fn launch_unsafe<P: 'static>(
        &self,
        kernel: &impl Fn() -> &'static Kernel<P, Unsafe>,
        shape: impl Into<Launch>,
        arguments: impl Arguments<P>,
    ) -> Result<()> {
        // SAFETY: the caller meets the kernel's terms.
        unsafe {
            dispatch::launch(
                &self.device,
                self.route(),
                kernel(),
                shape.into(),
                arguments,
            )
        }
    }

    /// Queues a kernel that was built elsewhere.
    ///
    /// # Safety
    /// The arguments must match its parameters in number and size. With them and this shape, it
    /// must not race, leave its buffers, or write one that is not passed as `&mut`. If it is
    /// recorded, that holds for every replay.
    pub unsafe fn launch_function(
        &self,
        function: &Function,
        shape: impl Into<Launch>,
        arguments: impl FunctionArguments,
    ) -> Result<()> {
        // SAFETY: the terms are the same.
        unsafe { dispatch::launch_function(self.route(), function, shape.into(), arguments) }
    }

    /// Queues a copy from the host to the device. The lengths must agree.
    pub fn upload<T: Pod>(&self, from: &Pinned<T>, to: &mut Region<'_, T>) -> Result<()> {
        to.must_have_len(from.len())?;
        let accesses = [from.access(false), to.access(true)];
        // SAFETY: the lengths agree, and the accesses cover both places.
        unsafe {
            self.route().copy(
                to.address(),
                from.allocation.address(),
                to.bytes(),
                &accesses,
            )
        }
    }

    /// Queues a copy from the device to the host. The lengths must agree.
    pub fn download<T: Pod>(&self, from: &Region<'_, T>, to: &mut Pinned<T>) -> Result<()> {
        from.must_have_len(to.len())?;
        let accesses = [from.access(false), to.access(true)];
        // SAFETY: the lengths agree, and the accesses cover both places.
        unsafe {
            self.route().copy(
                to.allocation.address(),
                from.address(),
                from.bytes(),
                &accesses,
            )
        }
    }

    /// Queues a copy within the device. The lengths must agree.
    pub fn copy<T: Pod>(&self, from: &Region<'_, T>, to: &mut Region<'_, T>) -> Result<()> {
        to.must_have_len(from.len())?;
        // SAFETY: the lengths agree, the borrows keep the places apart, and the accesses cover them.
        unsafe {
            self.route().copy(
                to.address(),
                from.address(),
                to.bytes(),
                &[from.access(false), to.access(true)],
            )
        }
    }

    /// Queues the setting of every byte to zero.
    pub fn clear<T: Pod>(&self, region: &mut Region<'_, T>) -> Result<()> {
        // SAFETY: these are the region's own bytes.
        unsafe {
            self.route()
                .clear(region.address(), region.bytes(), region.access(true))
        }
    }

    /// Queues the setting of every element to `value`.
    pub fn fill<T: Pod>(&self, region: &mut Region<'_, T>, value: T) -> Result<()> {
        let (element, access) = (bytemuck::bytes_of(&value), region.access(true));
        // SAFETY: these are the region's own elements.
        unsafe {
            self.route()
                .fill(region.address(), region.bytes(), element, access)
        }
    }

    /// A new buffer of `len` elements, which this stream sets to zero. Any stream may use it.
    ///
    /// Dropping it does not wait: its memory goes to a pool, for this stream's next buffer of about
    /// that size. A device's pool keeps up to 1 GiB, and is freed before an allocation would fail.
    pub fn zeros<T: Pod>(&self, len: usize) -> Result<Buffer<T>> {
        let pooled = |account: &OnceLock<_>| {
            self.tracked_queue("a new buffer")?;
            let account = account.get_or_init(|| Account::new(self.device.pool()));
            Allocation::pooled::<T>(&self.device, account, len)
        };
        let mut buffer = match &self.backing {
            Backing::Queue(_) => Region::whole(pooled(&self.account)?, len),
            Backing::Guest(guest) => Region::whole(pooled(&guest.account)?, len),
            // It can be read before any replay has cleared it.
            Backing::Script(_) => self.device.zeros(len)?,
        };
        self.clear(&mut buffer)?;
        Ok(buffer)
    }

    /// Marks the point after all that is queued so far.
    pub fn record(&self) -> Result<Event> {
        self.queue("an event")?.record(true)
    }

    /// Makes later work wait for `event`. Buffers need no such call; other libraries' work does.
    pub fn wait(&self, event: &Event) -> Result<()> {
        self.device.core().must_own("event", event.device)?;
        self.queue("an event")?;
        let event = event.handle;
        // SAFETY: the stream and the event are live and of this device.
        self.route()
            .submit(Kind::Transfer, &[], move |backend, stream, _| unsafe {
                backend.wait_event(stream, event)
            })
    }

    /// Waits for all work on the stream, another library's too, and returns its first error.
    pub fn synchronize(&self) -> Result<()> {
        match &self.backing {
            Backing::Queue(queue) => ordering::drain(queue),
            Backing::Guest(guest) => guest.synchronize(),
            Backing::Script(_) => Err(Error::NotReplayable { what: "a wait" }),
        }
    }

    /// Whether [`synchronize`](Self::synchronize) already has a panic to return. It never
    /// waits, so `false` says nothing of work that is still queued.
    pub fn has_panicked(&self) -> bool {
        let shows_fault = |queue: &Queue| queue.queues.ledger().shows_fault(queue.lane);
        match &self.backing {
            Backing::Queue(queue) => shows_fault(queue),
            Backing::Guest(guest) => guest.has_panicked() || shows_fault(&guest.queue),
            Backing::Script(_) => false,
        }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if let Backing::Queue(queue) = &self.backing {
            queue.settle();
        }
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Stream on {}", self.device())
    }
}
