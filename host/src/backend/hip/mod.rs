//! AMD GPUs, through the HIP runtime.

use std::ffi::{CStr, c_int, c_void};
use std::ptr::null_mut;

use super::{Backend, Handle, Memory, blame_code, entry_within};
use crate::launch::Plan;
use crate::module::Entry;
use crate::{Error, Limits, Result};

mod api;
#[cfg(feature = "link-hip")]
mod linked;
mod runtime;

use api::Api;
pub use runtime::open;

pub struct Hip {
    api: &'static Api,
    number: c_int,
}

/// Calls a HIP function with this device current.
macro_rules! call {
    ($hip:expr, $function:ident($($argument:expr),*)) => {
        $hip.with_device(|| $hip.check(stringify!($function), ($hip.api.$function)($($argument),*)))
    };
}

impl Hip {
    fn check(&self, call: &'static str, code: u32) -> Result<()> {
        if code == api::SUCCESS {
            return Ok(());
        }
        // SAFETY: HIP gives a static string for any code. Taking the last error keeps ours from
        // turning up in the checks of another library on this thread.
        let name = unsafe {
            (self.api.hipGetLastError)();
            CStr::from_ptr((self.api.hipGetErrorName)(code))
        };
        Err(Error::Driver {
            call,
            code,
            name: name.to_string_lossy().into_owned(),
        })
    }

    /// HIP's current device belongs to the thread, and other libraries rely on theirs.
    fn with_device(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let mut previous = 0;
        // SAFETY: the out-parameter is live.
        self.check("hipGetDevice", unsafe {
            (self.api.hipGetDevice)(&mut previous)
        })?;
        if previous == self.number {
            return work();
        }
        // SAFETY: HIP checks the number.
        let select =
            |number| self.check("hipSetDevice", unsafe { (self.api.hipSetDevice)(number) });
        select(self.number)?;
        work().and(select(previous))
    }
}

#[allow(
    unsafe_op_in_unsafe_fn,
    reason = "each unsafe method is the call whose terms the trait states"
)]
impl Backend for Hip {
    fn free_memory(&self) -> Result<Option<usize>> {
        let (mut free, mut total) = (0, 0);
        // SAFETY: the out-parameters are live.
        unsafe { call!(self, hipMemGetInfo(&mut free, &mut total)) }?;
        Ok(Some(free))
    }

    fn allocate(&self, memory: Memory, bytes: usize) -> Result<*mut u8> {
        let mut address = null_mut();
        // SAFETY: the out-parameter is live.
        let allocated = unsafe {
            match memory {
                Memory::Device => call!(self, hipMalloc(&mut address, bytes)),
                Memory::Pinned => call!(
                    self,
                    hipHostMalloc(&mut address, bytes, api::HOST_MALLOC_MAPPED_COHERENT)
                ),
            }
        };
        match allocated {
            Ok(()) if !address.is_null() => Ok(address.cast()),
            Ok(())
            | Err(Error::Driver {
                code: api::ERROR_OUT_OF_MEMORY,
                ..
            }) => Err(Error::OutOfMemory { bytes }),
            Err(error) => Err(error),
        }
    }

    unsafe fn free(&self, memory: Memory, address: *mut u8, _: usize) {
        let _ = match memory {
            Memory::Device => call!(self, hipFree(address.cast())),
            Memory::Pinned => call!(self, hipHostFree(address.cast())),
        };
    }

    unsafe fn clear(&self, stream: Handle, address: *mut u8, bytes: usize) -> Result<()> {
        call!(self, hipMemsetAsync(address.cast(), 0, bytes, stream.get()))
    }

    unsafe fn copy(
        &self,
        stream: Handle,
        to: *mut u8,
        from: *const u8,
        bytes: usize,
    ) -> Result<()> {
        call!(
            self,
            hipMemcpyAsync(
                to.cast(),
                from.cast(),
                bytes,
                api::MEMCPY_DEFAULT,
                stream.get()
            )
        )
    }

    fn create_stream(&self) -> Result<Handle> {
        let mut stream = null_mut();
        // SAFETY: the out-parameter is live.
        unsafe {
            call!(
                self,
                hipStreamCreateWithFlags(&mut stream, api::STREAM_NON_BLOCKING)
            )
        }?;
        Ok(Handle::new(stream))
    }

    unsafe fn destroy_stream(&self, stream: Handle) {
        let _ = call!(self, hipStreamDestroy(stream.get()));
    }

    unsafe fn synchronize(&self, stream: Handle) -> Result<()> {
        call!(self, hipStreamSynchronize(stream.get()))
    }

    fn create_event(&self) -> Result<Handle> {
        let mut event = null_mut();
        // SAFETY: the out-parameter is live.
        unsafe { call!(self, hipEventCreate(&mut event)) }?;
        Ok(Handle::new(event))
    }

    unsafe fn destroy_event(&self, event: Handle) {
        let _ = call!(self, hipEventDestroy(event.get()));
    }

    unsafe fn record_event(&self, event: Handle, stream: Handle) -> Result<()> {
        call!(self, hipEventRecord(event.get(), stream.get()))
    }

    unsafe fn wait_event(&self, stream: Handle, event: Handle) -> Result<()> {
        call!(self, hipStreamWaitEvent(stream.get(), event.get(), 0))
    }

    unsafe fn synchronize_event(&self, event: Handle) -> Result<()> {
        call!(self, hipEventSynchronize(event.get()))
    }

    unsafe fn elapsed_milliseconds(&self, start: Handle, end: Handle) -> Result<f32> {
        let mut milliseconds = 0.0;
        call!(
            self,
            hipEventElapsedTime(&mut milliseconds, start.get(), end.get())
        )?;
        Ok(milliseconds)
    }

    unsafe fn load_module(&self, image: *const c_void) -> Result<Handle> {
        let mut module = null_mut();
        call!(self, hipModuleLoadData(&mut module, image))
            .map_err(|error| blame_code(error, &self.version_advice()))?;
        Ok(Handle::new(module))
    }

    unsafe fn unload_module(&self, module: Handle) {
        let _ = call!(self, hipModuleUnload(module.get()));
    }

    unsafe fn entry(&self, module: Handle, name: &CStr, device: Limits) -> Result<Option<Entry>> {
        let (mut function, mut threads, mut own_shared) = (null_mut(), 0, 0);
        match call!(
            self,
            hipModuleGetFunction(&mut function, module.get(), name.as_ptr())
        ) {
            Err(Error::Driver {
                code: api::ERROR_NOT_FOUND,
                ..
            }) => return Ok(None),
            found => found?,
        }
        call!(
            self,
            hipFuncGetAttribute(&mut threads, api::FUNCTION_MAX_THREADS, function)
        )?;
        call!(
            self,
            hipFuncGetAttribute(&mut own_shared, api::FUNCTION_SHARED_BYTES, function)
        )?;

        Ok(Some(entry_within(
            device,
            Handle::new(function),
            threads,
            own_shared,
        )))
    }

    unsafe fn global(&self, module: Handle, name: &CStr) -> Result<(*mut u8, usize)> {
        let (mut address, mut bytes) = (null_mut(), 0);
        call!(
            self,
            hipModuleGetGlobal(&mut address, &mut bytes, module.get(), name.as_ptr())
        )?;
        Ok((address.cast(), bytes))
    }

    unsafe fn launch(
        &self,
        stream: Handle,
        function: Handle,
        plan: Plan,
        params: &mut [*mut c_void],
    ) -> Result<()> {
        let Plan {
            grid: [gx, gy, gz],
            block: [bx, by, bz],
            shared_bytes,
        } = plan;
        let (function, stream, params) = (function.get(), stream.get(), params.as_mut_ptr());
        call!(
            self,
            hipModuleLaunchKernel(
                function,
                gx,
                gy,
                gz,
                bx,
                by,
                bz,
                shared_bytes,
                stream,
                params,
                null_mut()
            )
        )
    }
}
