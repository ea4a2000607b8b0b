//! Everything that can go wrong.

use std::fmt;
use std::panic::Location;

use crate::DeviceId;

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. The device stays usable after all but [`Error::Driver`].
///
/// `Debug` prints the message too, since that is what a `main` which returns an error shows.
#[derive(Clone, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields are")]
pub enum Error {
    #[error("`{0}` is not a device; use cpu, hip, hip:N, cuda or cuda:N")]
    BadDeviceName(String),
    #[error("there is no device {device}: {library} is not installed")]
    NoDriver {
        device: DeviceId,
        library: &'static str,
    },
    #[error("there is no device {device}: its driver finds {count} GPUs")]
    NoSuchDevice { device: DeviceId, count: usize },
    #[error("{library} is installed but cannot be used: {reason}")]
    BrokenDriver {
        library: &'static str,
        reason: String,
    },
    #[error("{library} lacks `{lacks}`, which this needs; install a newer one")]
    #[non_exhaustive]
    OldDriver {
        library: &'static str,
        lacks: &'static str,
    },
    #[error("{call} failed: {name} ({code})")]
    Driver {
        call: &'static str,
        code: u32,
        name: String,
    },

    #[error("out of memory: cannot allocate {bytes} bytes")]
    OutOfMemory { bytes: usize },
    #[error("{len} elements of {element_size} bytes overflow the address space")]
    SizeOverflow { len: usize, element_size: usize },
    #[error("expected {expected} elements, found {found}")]
    LengthMismatch { expected: usize, found: usize },
    #[error("the range {start}..{end} is not within a buffer of {len} elements")]
    OutOfRange {
        start: usize,
        end: usize,
        len: usize,
    },
    #[error("the index {index} at position {position} is not within a buffer of {len} elements")]
    IndexOutOfRange {
        position: usize,
        index: usize,
        len: usize,
    },
    #[error("the buffer must start at a multiple of {alignment} bytes")]
    Misaligned { alignment: usize },
    #[error("{len} {unit} do not divide into {parts} of {size}")]
    Indivisible {
        len: usize,
        unit: &'static str,
        parts: &'static str,
        size: usize,
    },
    #[error("this {what} belongs to {owner}, not to {used_on}")]
    WrongDevice {
        what: &'static str,
        owner: String,
        used_on: String,
    },
    #[error(
        "memory from `guest_region` can be used only on a stream from `guest_stream`; \
         `borrow_raw` gives memory for any use"
    )]
    GuestMemory,
    #[error("a thread's own default stream cannot take a guest; pass another, or null")]
    PerThreadStream,
    #[error("{what} cannot be recorded, or captured in a graph")]
    #[non_exhaustive]
    NotReplayable { what: &'static str },

    #[error("expected a tensor of {expected}, found one of {found}")]
    #[non_exhaustive]
    TensorType { expected: String, found: String },
    #[error(
        "the tensor is on device {number} of DLPack type {device_type}, not on the CPU, CUDA or ROCm"
    )]
    #[non_exhaustive]
    TensorDevice { device_type: u32, number: i32 },
    #[error(
        "a tensor of shape {shape:?} and strides {strides:?} is not contiguous in row-major order"
    )]
    #[non_exhaustive]
    TensorStrides {
        shape: Vec<usize>,
        strides: Vec<i64>,
    },
    #[error("the tensor is read-only")]
    ReadOnlyTensor,
    #[error("the tensor is not valid: {0}")]
    BadTensor(String),

    #[error(
        "the code is for {built_for}, but the device is {device}; build it for {device} \
         (for Lockstep kernels: LOCKSTEP_TARGETS={device})"
    )]
    WrongArchitecture { built_for: String, device: String },
    #[error(
        "kernel `{kernel}` has no GPU code; it must be in the library of a package whose build.rs \
         calls lockstep_build::kernels(), and LOCKSTEP_TARGETS must not be `none`"
    )]
    NoGpuCode { kernel: &'static str },
    #[error("cannot load the code: {0}")]
    BadCode(String),
    #[error("the code has no kernel named `{0}`")]
    UnknownKernel(String),
    #[error(
        "a parameter or the block of kernel `{kernel}` has another size or alignment on the GPU than on the host"
    )]
    LayoutMismatch { kernel: &'static str },

    #[error("the launch asks for {requested} {what}, but the limit is {limit}")]
    Limit {
        what: &'static str,
        requested: usize,
        limit: usize,
    },
    #[error(
        "the output of kernel `{kernel}` is divided for a {allowed}-D launch, but this one is {used}-D"
    )]
    TooManyDimensions {
        kernel: &'static str,
        allowed: u32,
        used: u32,
    },
    #[error(
        "kernel `{kernel}` has blocks of {fixed:?} threads, but the launch asks for {requested:?}; \
         launch it with that block, or by a number of threads"
    )]
    #[non_exhaustive]
    WrongBlock {
        kernel: &'static str,
        fixed: [usize; 3],
        requested: [usize; 3],
    },
    #[error("{0}")]
    Panic(Box<KernelPanic>),
    /// Recursion went too deep, or local variables are too large. The outputs are unspecified.
    #[error(
        "kernel `{kernel}` needs more stack than its limit of {limit} bytes a thread; \
         `#[kernel(stack = BYTES)]` raises that, up to what the device has"
    )]
    #[non_exhaustive]
    StackOverflow { kernel: String, limit: usize },
    /// Threads wait for others that will never come. Only the CPU backend can tell.
    #[error("in block {block:?}, {problem}")]
    Divergence { block: [u32; 3], problem: String },
    /// A barrier is missing between two uses of shared memory. Only the CPU backend can tell.
    #[error("{0}")]
    Race(Box<Race>),

    #[error("{0}")]
    Mismatch(Mismatch),
    /// Two devices gave different bits.
    #[error("{0}")]
    Difference(Box<Difference>),
    /// Work that runs on every device failed on this one.
    #[error("on {device}: {error}")]
    #[non_exhaustive]
    OnDevice { device: String, error: Box<Error> },
}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// The first panic of a kernel. The outputs of that launch are unspecified.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KernelPanic {
    /// The source file.
    pub file: String,
    /// The line in it, from 1.
    pub line: u32,
    /// The column in that line, from 1.
    pub column: u32,
    /// The block's position in the grid.
    pub block: [u32; 3],
    /// The thread's position in the block.
    pub thread: [u32; 3],
    /// A GPU gives only a message without values in it; the CPU gives every one.
    pub message: Option<String>,
}

impl fmt::Display for KernelPanic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            file,
            line,
            column,
            block,
            thread,
            message,
        } = self;
        write!(
            out,
            "a kernel panicked at {file}:{line}:{column} in block {block:?}, thread {thread:?}"
        )?;
        match message {
            Some(message) => write!(out, ": {message}"),
            None => write!(
                out,
                " (an index out of bounds, or a formatted message: LOCKSTEP_DEVICE=cpu shows it)"
            ),
        }
    }
}

/// Two threads used an element of shared memory with no barrier between them, and at least one
/// wrote it. The outputs of that launch are unspecified.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Race {
    /// The block's position in the grid.
    pub block: [u32; 3],
    /// The two uses, in the order that the CPU ran them.
    #[doc(hidden)]
    pub accesses: [SharedAccess; 2],
}

/// One side of a [`Race`].
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SharedAccess {
    /// The place in the source.
    pub location: &'static Location<'static>,
    /// The thread's position in the block.
    pub thread: [u32; 3],
    /// Whether it wrote the element.
    pub writes: bool,
    /// Whether it was an atomic operation.
    pub is_atomic: bool,
}

impl fmt::Display for Race {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.accesses.map(|access| {
            let verb = if access.writes { "writes" } else { "reads" };
            let manner = if access.is_atomic { " atomically" } else { "" };
            let (thread, location) = (access.thread, access.location);
            format!("thread {thread:?} {verb} it{manner} at {location}")
        });
        write!(
            out,
            "a race on an element of shared memory in block {:?}: {first}, and {second}, \
             with no `block::barrier()` between them",
            self.block
        )
    }
}

/// The worst of the elements that were out of tolerance.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mismatch {
    /// Its position.
    pub index: usize,
    /// What it was.
    pub actual: f64,
    /// What it should have been.
    pub expected: f64,
    /// How far off it was, in the tolerance's unit. Infinite if the two are not comparable.
    pub error: f64,
    /// How many elements were out of tolerance.
    pub failures: usize,
    pub(crate) summary: String,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.summary)
    }
}

/// The first element in which a device's results differ from those of the CPU with 32-lane waves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// The device, as it displays itself.
    pub device: String,
    /// The element's position.
    pub index: usize,
    /// What the device gave, as `Debug` shows it.
    pub actual: String,
    /// What the CPU gave, likewise.
    pub expected: String,
    /// How many elements differ.
    pub failures: usize,
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            device,
            index,
            actual,
            expected,
            failures,
        } = self;
        write!(
            out,
            "{device} gives [{index}] = {actual}, but the CPU with 32-lane waves gives {expected}; \
             elements that differ: {failures}"
        )
    }
}
