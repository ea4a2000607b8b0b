//! Starts the CUDA driver, describes its devices, and keeps their contexts.

use std::ffi::{CStr, c_int, c_void};
use std::ptr::{self, null_mut};
use std::sync::{LazyLock, OnceLock};

use super::api::{self, Api};
use crate::backend::library::Unusable;
use crate::backend::{Handle, Limits, Properties, c_text};
use crate::{DeviceId, Error, Result};

pub(super) const LIBRARY: &str = "the CUDA driver (libcuda)";

pub struct Cuda {
    pub(super) api: &'static Api,
    device: c_int,
    /// The primary context, which the CUDA runtime and its libraries use too. It takes hundreds of
    /// megabytes, or the whole of an exclusive GPU, so it is retained only when it is needed.
    context: OnceLock<Handle>,
}

pub fn open(number: usize) -> Result<(Cuda, Properties)> {
    static API: LazyLock<Result<Api, Unusable>> = LazyLock::new(Api::load);
    let device = DeviceId::Cuda(number);
    let api = API
        .as_ref()
        .map_err(|unusable| unusable.error(device, LIBRARY))?;
    let mut cuda = Cuda {
        api,
        device: 0,
        context: OnceLock::new(),
    };
    let count = cuda
        .device_count()
        .map_err(|unusable| unusable.error(device, LIBRARY))?;
    if number >= count {
        return Err(Error::NoSuchDevice { device, count });
    }
    // SAFETY: the out-parameter is live.
    let found = unsafe { (api.cuDeviceGet)(&mut cuda.device, number as c_int) };
    cuda.check("cuDeviceGet", found)?;
    let properties = cuda.properties()?;
    Ok((cuda, properties))
}

impl Cuda {
    #[inline]
    pub(super) fn check(&self, call: &'static str, code: u32) -> Result<()> {
        match code {
            api::SUCCESS => Ok(()),
            _ => Err(self.error(call, code)),
        }
    }

    #[cold]
    fn error(&self, call: &'static str, code: u32) -> Error {
        let mut name = ptr::null();
        // SAFETY: the driver gives a static string, or leaves null for a code that it does not know.
        let name = unsafe {
            (self.api.cuGetErrorName)(code, &mut name);
            if name.is_null() {
                c"unknown error"
            } else {
                CStr::from_ptr(name)
            }
        };
        Error::Driver {
            call,
            code,
            name: name.to_string_lossy().into_owned(),
        }
    }

    fn device_count(&self) -> Result<usize, Unusable> {
        let mut count = 0;
        // SAFETY: the out-parameter is live.
        let status = unsafe {
            match (self.api.cuInit)(0) {
                api::SUCCESS => (self.api.cuDeviceGetCount)(&mut count),
                api::ERROR_NO_DEVICE => return Ok(0),
                api::ERROR_STUB_LIBRARY => return Err(Unusable::Absent),
                failure => failure,
            }
        };
        self.check("cuInit", status)
            .map_err(|error| Unusable::Broken(error.to_string()))?;
        Ok(count as usize)
    }

    #[inline]
    pub(super) fn context(&self) -> Result<*mut c_void> {
        if let Some(context) = self.context.get() {
            return Ok(context.get());
        }
        let mut context = null_mut();
        // SAFETY: the out-parameter is live. Threads that race here get the same context.
        self.check("cuDevicePrimaryCtxRetain", unsafe {
            (self.api.cuDevicePrimaryCtxRetain)(&mut context, self.device)
        })?;
        Ok(self.context.get_or_init(|| Handle::new(context)).get())
    }

    /// The current context belongs to the thread, and other libraries rely on theirs. Where there
    /// is none, the CUDA runtime takes device 0, so none must stay none.
    pub(super) fn with_context(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let (ours, previous) = (self.context()?, self.current_context()?);
        if previous == ours {
            return work();
        }
        let select = |context| {
            // SAFETY: ours is retained for good, and the other is null or was current a moment ago.
            let status = unsafe { (self.api.cuCtxSetCurrent)(context) };
            self.check("cuCtxSetCurrent", status)
        };
        select(ours)?;
        work().and(select(previous))
    }

    /// [`Self::with_context`] for a launch, to whose time a switch there and back would add 2.5%.
    /// If the thread has no context, a recent driver takes the stream's. Any other refuses, and
    /// queues nothing.
    pub(super) fn launch_in_context(&self, launch: impl Fn() -> u32) -> Result<()> {
        if self.current_context()?.is_null() && launch() == api::SUCCESS {
            return Ok(());
        }
        self.with_context(|| self.check("cuLaunchKernel", launch()))
    }

    fn current_context(&self) -> Result<*mut c_void> {
        let mut current = null_mut();
        // SAFETY: the out-parameter is live.
        self.check("cuCtxGetCurrent", unsafe {
            (self.api.cuCtxGetCurrent)(&mut current)
        })?;
        Ok(current)
    }

    pub(super) fn attribute(&self, attribute: u32) -> Result<usize> {
        let mut value = 0;
        // SAFETY: the out-parameter is live.
        self.check("cuDeviceGetAttribute", unsafe {
            (self.api.cuDeviceGetAttribute)(&mut value, attribute, self.device)
        })?;
        Ok(value as usize)
    }

    pub(super) fn architecture(&self) -> Result<String> {
        let major = self.attribute(api::DEVICE_CAPABILITY_MAJOR)?;
        let minor = self.attribute(api::DEVICE_CAPABILITY_MINOR)?;
        Ok(format!("sm_{major}{minor}"))
    }

    fn properties(&self) -> Result<Properties> {
        let mut name = [0u8; 256];
        // SAFETY: the buffer has that length.
        self.check("cuDeviceGetName", unsafe {
            (self.api.cuDeviceGetName)(name.as_mut_ptr().cast(), name.len() as c_int, self.device)
        })?;
        let get = |attribute| self.attribute(attribute);
        let axes = |[x, y, z]: [u32; 3]| Ok::<_, Error>([get(x)?, get(y)?, get(z)?]);
        Ok(Properties {
            name: c_text(&name),
            target: self.architecture()?,
            wave_size: get(api::DEVICE_WARP_SIZE)?,
            compute_units: get(api::DEVICE_MULTIPROCESSORS)?,
            limits: Limits {
                threads_per_block: get(api::DEVICE_THREADS_PER_BLOCK)?,
                block: axes(api::DEVICE_BLOCK)?,
                grid: axes(api::DEVICE_GRID)?,
                threads_per_axis: usize::MAX,
                shared_bytes: get(api::DEVICE_SHARED_BYTES_ON_REQUEST)?,
            },
        })
    }
}
