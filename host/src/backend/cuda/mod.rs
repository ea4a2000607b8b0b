//! NVIDIA GPUs, through the CUDA driver.

use std::ffi::{CStr, c_int, c_void};
use std::ptr::{self, null_mut};

use cudarc::driver::sys::{self, CUfunction_attribute::*, CUjit_option::*, CUresult};

use super::{Backend, Handle, Memory, Properties, blame_code, c_text, entry_within};
use crate::launch::Plan;
use crate::module::Entry;
use crate::{Error, Limits, Result};

mod driver;

use driver::check;

pub struct Cuda {
    context: Handle,
    elapsed_time: driver::ElapsedTime,
    architecture: String,
}

/// Calls a driver function with this device's context current.
macro_rules! call {
    ($cuda:expr, $function:ident($($argument:expr),*)) => {
        $cuda.with_context(|| check(stringify!($function), sys::$function($($argument),*)))
    };
}

pub fn open(number: usize) -> Result<(Cuda, Properties)> {
    let (context, elapsed_time, properties) = driver::open(number)?;
    Ok((
        Cuda {
            context: Handle::new(context),
            elapsed_time,
            architecture: properties.target.clone(),
        },
        properties,
    ))
}

impl Cuda {
    /// The current context belongs to the thread, and other libraries rely on theirs. A thread
    /// that had none keeps ours, which spares it the switch next time.
    fn with_context(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let mut previous = null_mut();
        // SAFETY: the out-parameter is live.
        check("cuCtxGetCurrent", unsafe {
            sys::cuCtxGetCurrent(&mut previous)
        })?;
        if previous == self.context.get() {
            return work();
        }
        // SAFETY: ours is retained for good, and the other was current a moment ago.
        let select = |context| check("cuCtxSetCurrent", unsafe { sys::cuCtxSetCurrent(context) });
        select(self.context.get())?;
        work().and(if previous.is_null() {
            Ok(())
        } else {
            select(previous)
        })
    }
}

fn failed_with<T>(result: &Result<T>, status: CUresult) -> bool {
    matches!(result, Err(Error::Driver { code, .. }) if *code == status as u32)
}

#[allow(
    unsafe_op_in_unsafe_fn,
    reason = "each unsafe method is the call whose terms the trait states"
)]
impl Backend for Cuda {
    fn free_memory(&self) -> Result<Option<usize>> {
        let (mut free, mut total) = (0, 0);
        // SAFETY: the out-parameters are live.
        unsafe { call!(self, cuMemGetInfo_v2(&mut free, &mut total)) }?;
        Ok(Some(free))
    }

    fn allocate(&self, memory: Memory, bytes: usize) -> Result<*mut u8> {
        let (mut on_device, mut on_host) = (0, null_mut());
        // SAFETY: the out-parameters are live.
        let allocated = unsafe {
            match memory {
                Memory::Device => call!(self, cuMemAlloc_v2(&mut on_device, bytes))
                    .map(|()| ptr::without_provenance_mut(on_device as usize)),
                Memory::Pinned => call!(
                    self,
                    cuMemHostAlloc(&mut on_host, bytes, sys::CU_MEMHOSTALLOC_DEVICEMAP)
                )
                .map(|()| on_host.cast()),
            }
        };
        // The driver calls a size beyond its address space an invalid value.
        let too_much = [
            CUresult::CUDA_ERROR_OUT_OF_MEMORY,
            CUresult::CUDA_ERROR_INVALID_VALUE,
        ];
        if too_much
            .into_iter()
            .any(|status| failed_with(&allocated, status))
        {
            return Err(Error::OutOfMemory { bytes });
        }
        allocated
    }

    unsafe fn free(&self, memory: Memory, address: *mut u8, _: usize) {
        let _ = match memory {
            Memory::Device => call!(self, cuMemFree_v2(address as u64)),
            Memory::Pinned => call!(self, cuMemFreeHost(address.cast())),
        };
    }

    unsafe fn clear(&self, stream: Handle, address: *mut u8, bytes: usize) -> Result<()> {
        call!(
            self,
            cuMemsetD8Async(address as u64, 0, bytes, stream.get())
        )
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
            cuMemcpyAsync(to as u64, from as u64, bytes, stream.get())
        )
    }

    fn create_stream(&self) -> Result<Handle> {
        let mut stream = null_mut();
        // SAFETY: the out-parameter is live.
        unsafe {
            call!(
                self,
                cuStreamCreate(
                    &mut stream,
                    sys::CUstream_flags::CU_STREAM_NON_BLOCKING as u32
                )
            )
        }?;
        Ok(Handle::new(stream))
    }

    unsafe fn destroy_stream(&self, stream: Handle) {
        let _ = call!(self, cuStreamDestroy_v2(stream.get()));
    }

    unsafe fn synchronize(&self, stream: Handle) -> Result<()> {
        call!(self, cuStreamSynchronize(stream.get()))
    }

    fn create_event(&self) -> Result<Handle> {
        let mut event = null_mut();
        // SAFETY: the out-parameter is live.
        unsafe { call!(self, cuEventCreate(&mut event, 0)) }?;
        Ok(Handle::new(event))
    }

    unsafe fn destroy_event(&self, event: Handle) {
        let _ = call!(self, cuEventDestroy_v2(event.get()));
    }

    unsafe fn record_event(&self, event: Handle, stream: Handle) -> Result<()> {
        call!(self, cuEventRecord(event.get(), stream.get()))
    }

    unsafe fn wait_event(&self, stream: Handle, event: Handle) -> Result<()> {
        call!(self, cuStreamWaitEvent(stream.get(), event.get(), 0))
    }

    unsafe fn synchronize_event(&self, event: Handle) -> Result<()> {
        call!(self, cuEventSynchronize(event.get()))
    }

    unsafe fn elapsed_milliseconds(&self, start: Handle, end: Handle) -> Result<f32> {
        let mut milliseconds = 0.0;
        self.with_context(|| {
            check(
                "cuEventElapsedTime",
                (self.elapsed_time)(&mut milliseconds, start.get(), end.get()),
            )
        })?;
        Ok(milliseconds)
    }

    unsafe fn load_module(&self, image: *const c_void) -> Result<Handle> {
        let (mut module, mut log) = (null_mut(), [0u8; 2048]);
        let mut options = [CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES];
        let mut values = [
            log.as_mut_ptr().cast(),
            ptr::without_provenance_mut(log.len()),
        ];
        let loaded = call!(
            self,
            cuModuleLoadDataEx(
                &mut module,
                image,
                2,
                options.as_mut_ptr(),
                values.as_mut_ptr()
            )
        );
        if failed_with(&loaded, CUresult::CUDA_ERROR_NO_BINARY_FOR_GPU) {
            let built_for = "another NVIDIA GPU".to_owned();
            return Err(Error::WrongArchitecture {
                built_for,
                device: self.architecture.clone(),
            });
        }
        if failed_with(&loaded, CUresult::CUDA_ERROR_UNSUPPORTED_PTX_VERSION) {
            return Err(Error::BadCode(
                "its PTX is newer than the CUDA driver; update the driver".to_owned(),
            ));
        }
        loaded.map_err(|error| blame_code(error, &c_text(&log)))?;
        Ok(Handle::new(module))
    }

    unsafe fn unload_module(&self, module: Handle) {
        let _ = call!(self, cuModuleUnload(module.get()));
    }

    unsafe fn entry(&self, module: Handle, name: &CStr, device: Limits) -> Result<Option<Entry>> {
        let (mut function, mut threads, mut own_shared) = (null_mut(), 0, 0);
        let found = call!(
            self,
            cuModuleGetFunction(&mut function, module.get(), name.as_ptr())
        );
        if failed_with(&found, CUresult::CUDA_ERROR_NOT_FOUND) {
            return Ok(None);
        }
        found?;
        call!(
            self,
            cuFuncGetAttribute(
                &mut threads,
                CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
                function
            )
        )?;
        call!(
            self,
            cuFuncGetAttribute(
                &mut own_shared,
                CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
                function
            )
        )?;
        let entry = entry_within(device, Handle::new(function), threads, own_shared);
        // A kernel gets more than 48 KiB only if this allows it.
        let allowed = entry.limits.shared_bytes as c_int;
        call!(
            self,
            cuFuncSetAttribute(
                function,
                CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                allowed
            )
        )?;
        Ok(Some(entry))
    }

    unsafe fn global(&self, module: Handle, name: &CStr) -> Result<(*mut u8, usize)> {
        let (mut address, mut bytes) = (0, 0);
        call!(
            self,
            cuModuleGetGlobal_v2(&mut address, &mut bytes, module.get(), name.as_ptr())
        )?;
        Ok((ptr::without_provenance_mut(address as usize), bytes))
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
            cuLaunchKernel(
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
