//! Launches: packs the arguments, checks the shape, and queues the kernel.

use std::array;
use std::ffi::c_void;

use device_kernels::kernel::{Description, Kernel, Safe, Unsafe};

use crate::arguments::{FEW_WORDS, Packed, Parameters};
use crate::backend::{Backend, Entry, Plan};
use crate::lock::lock;
use crate::ordering::Kind;
use crate::route::Route;
use crate::{Arguments, Device, Error, Function, FunctionArguments, Launch, Result};

impl Device {
    /// Runs a kernel and waits for it. A panic in it comes back as [`Error::Panic`].
    ///
    /// `shape` is a number of threads, `[width, height]` in threads, or a [`Launch`].
    /// `arguments` is a tuple; [`device_kernels::kernel::param`] says what each parameter takes.
    pub fn launch<P>(
        &self,
        kernel: &impl Fn() -> &'static Kernel<P, Safe>,
        shape: impl Into<Launch>,
        arguments: impl Arguments<P>,
    ) -> Result<()>
    where
        P: 'static,
    {
        // SAFETY: the kernel is safe.
        self.wait_for(|route| unsafe { launch(self, route, kernel(), shape.into(), arguments) })
    }

    /// [`launch`](Self::launch) for a kernel that is an `unsafe fn`.
    ///
    /// # Safety
    /// The arguments and the shape must be what the kernel asks of its caller.
    pub unsafe fn launch_unsafe<P>(
        &self,
        kernel: &impl Fn() -> &'static Kernel<P, Unsafe>,
        shape: impl Into<Launch>,
        arguments: impl Arguments<P>,
    ) -> Result<()>
    where
        P: 'static,
    {
        // SAFETY: the caller meets the kernel's terms.
        self.wait_for(|route| unsafe { launch(self, route, kernel(), shape.into(), arguments) })
    }
}

/// Queues a kernel.
///
/// # Safety
/// The route must be the device's. If the kernel is an `unsafe fn`, the caller must meet its terms.
pub(crate) unsafe fn launch<P, Safety>(
    device: &Device,
    route: Route,
    kernel: &'static Kernel<P, Safety>,
    shape: Launch,
    arguments: impl Arguments<P>,
) -> Result<()> {
    let mut packed = Packed::new(Some(&kernel.description().layout));
    // The address of the report, which is not known until the launch has its turn.
    packed.word(0);
    arguments.pack(&mut packed)?;
    // SAFETY: the arguments have the kernel's types, and the caller answers for the rest.
    unsafe { launch_packed(device, route, kernel.description(), shape, &mut packed) }
}

/// # Safety
/// The route must be the device's, and `packed` must hold the arguments of this kernel.
unsafe fn launch_packed(
    device: &Device,
    route: Route,
    kernel: &'static Description,
    shape: Launch,
    packed: &mut Packed,
) -> Result<()> {
    let entry = match route {
        Route::Guest(_) => device.entry_as_guest(kernel),
        _ => device.entry(kernel),
    }?;
    let shared_bytes = packed
        .shared_bytes
        .saturating_add(kernel.layout.shared_bytes);
    let shape = match kernel.options.block {
        Some(fixed) => shape.in_blocks_of(fixed, kernel.name)?,
        None => shape,
    };
    let Some(plan) = shape.plan(&entry.limits, shared_bytes)? else {
        return Ok(());
    };
    let (allowed, used) = (kernel.layout.dimensions, plan.dimensions());
    if used > allowed {
        return Err(Error::TooManyDimensions {
            kernel: kernel.name,
            allowed,
            used,
        });
    }
    let (threads, group) = (
        plan.block.iter().product::<u32>() as usize,
        kernel.layout.group,
    );
    // The size of a group is a power of two.
    if threads & (group - 1) != 0 {
        return Err(Error::Indivisible {
            len: threads,
            unit: "threads of a block",
            parts: "groups",
            size: group,
        });
    }
    if let Route::Script(_, script) = route {
        lock(script).note_kernel(kernel);
    }
    // SAFETY: the entry is this kernel's, and the shape is one that its outputs allow.
    unsafe { submit(route, Kind::Kernel, entry, plan, packed) }
}

/// Queues a kernel that was built elsewhere.
///
/// # Safety
/// As for `Stream::launch_function`.
pub(crate) unsafe fn launch_function(
    route: Route,
    function: &Function,
    shape: Launch,
    arguments: impl FunctionArguments,
) -> Result<()> {
    let module = function.access();
    route.device().must_own("function", module.device)?;
    let mut packed = Packed::new(None);
    arguments.pack(&mut packed)?;
    packed.accesses.push(module);
    let Some(plan) = shape.plan(&function.entry.limits, 0)? else {
        return Ok(());
    };
    // SAFETY: the caller answers for the arguments.
    unsafe { submit(route, Kind::Function, &function.entry, plan, &mut packed) }
}

/// # Safety
/// The kernel must be sound with these arguments and this shape.
#[inline]
unsafe fn submit(
    route: Route,
    kind: Kind,
    entry: &Entry,
    plan: Plan,
    packed: &mut Packed,
) -> Result<()> {
    let (function, has_report) = (entry.handle, kind.has_report());
    let work = move |parameters: &mut Parameters, backend: &dyn Backend, stream, report| {
        if has_report {
            parameters.words[0] = report as u64;
        }
        let (first, len) = (parameters.words.as_mut_ptr(), parameters.words.len());
        let at = |start| first.wrapping_add(start).cast::<c_void>();
        let (mut few, mut many): ([_; FEW_WORDS], Vec<_>);
        let pointers = match &parameters.starts[..] {
            [] if len <= FEW_WORDS => {
                few = array::from_fn(at);
                &mut few[..len]
            }
            starts => {
                many = match starts {
                    [] => (0..len).map(at).collect(),
                    _ => starts.iter().copied().map(at).collect(),
                };
                &mut many
            }
        };
        // SAFETY: each pointer leads to one parameter, and the caller answers for what they are.
        unsafe { backend.launch(stream, function, plan, pointers) }
    };
    route.submit_with(kind, &packed.accesses, &mut packed.parameters, work)
}
