//! The functions of the CUDA driver that we call, found at run time. CUDA 11.0 has them all.

use std::ffi::{c_char, c_int, c_uint, c_void};

use crate::backend::extras::{Extras, Vendor};
use crate::backend::library::{self, Unusable};

pub const SUCCESS: u32 = 0;
pub const ERROR_INVALID_VALUE: u32 = 1;
pub const ERROR_OUT_OF_MEMORY: u32 = 2;
pub const ERROR_STUB_LIBRARY: u32 = 34;
pub const ERROR_NO_DEVICE: u32 = 100;
pub const ERROR_NO_BINARY_FOR_GPU: u32 = 209;
pub const ERROR_UNSUPPORTED_PTX_VERSION: u32 = 222;
pub const ERROR_NOT_FOUND: u32 = 500;
pub const ERROR_NOT_READY: u32 = 600;

pub const DEVICE_THREADS_PER_BLOCK: u32 = 1;
pub const DEVICE_BLOCK: [u32; 3] = [2, 3, 4];
pub const DEVICE_GRID: [u32; 3] = [5, 6, 7];
pub const DEVICE_WARP_SIZE: u32 = 10;
pub const DEVICE_MULTIPROCESSORS: u32 = 16;
pub const DEVICE_THREADS_PER_MULTIPROCESSOR: u32 = 39;
pub const DEVICE_CAPABILITY_MAJOR: u32 = 75;
pub const DEVICE_CAPABILITY_MINOR: u32 = 76;
pub const DEVICE_HOST_NATIVE_ATOMICS: u32 = 86;
pub const DEVICE_SHARED_BYTES_ON_REQUEST: u32 = 97;

pub const FUNCTION_MAX_THREADS: u32 = 0;
pub const FUNCTION_SHARED_BYTES: u32 = 1;
pub const FUNCTION_LOCAL_BYTES: u32 = 3;
pub const FUNCTION_MAX_DYNAMIC_SHARED_BYTES: u32 = 8;

pub const EVENT_UNTIMED: c_uint = 2;
pub const HOST_ALLOC_MAPPED: c_uint = 2;
pub const JIT_ERROR_LOG: u32 = 5;
pub const JIT_ERROR_LOG_BYTES: u32 = 6;
pub const LIMIT_STACK: u32 = 0;
pub const STREAM_NON_BLOCKING: c_uint = 1;

// The driver's enums are integers here, and its device addresses are pointers.
type Status = u32;
type Attribute = u32;
type JitOption = u32;
type Limit = u32;
type Device = c_int;
type Address = *mut c_void;
type Context = *mut c_void;
type Stream = *mut c_void;
type Event = *mut c_void;
type Module = *mut c_void;
type Function = *mut c_void;

macro_rules! api {
    ($($name:ident($($param:ty),*);)+) => {
        #[allow(non_snake_case)]
        pub struct Api {
            $(pub $name: unsafe extern "C" fn($($param),*) -> Status,)+
            pub extras: Extras,
        }

        impl Api {
            /// The name without a version may be the toolkit's stub, so it is never tried.
            pub fn load() -> Result<Self, Unusable> {
                let cuda = library::open("libcuda.so.1".as_ref())?;
                // SAFETY: these are the signatures of cuda.h.
                Ok(unsafe {
                    Self {
                        $($name: library::function(cuda, stringify!($name))?,)+
                        extras: Extras::find(cuda, Vendor::Nvidia),
                    }
                })
            }
        }
    };
}

api! {
    cuInit(c_uint);
    cuGetErrorName(Status, *mut *const c_char);
    cuDeviceGetCount(*mut c_int);
    cuDeviceGet(*mut Device, c_int);
    cuDeviceGetName(*mut c_char, c_int, Device);
    cuDeviceGetAttribute(*mut c_int, Attribute, Device);
    cuDevicePrimaryCtxRetain(*mut Context, Device);
    cuCtxGetCurrent(*mut Context);
    cuCtxSetCurrent(Context);
    cuCtxGetLimit(*mut usize, Limit);
    cuCtxSetLimit(Limit, usize);
    cuMemGetInfo_v2(*mut usize, *mut usize);
    cuMemAlloc_v2(*mut Address, usize);
    cuMemFree_v2(Address);
    cuMemHostAlloc(*mut Address, usize, c_uint);
    cuMemFreeHost(Address);
    cuMemsetD8Async(Address, u8, usize, Stream);
    cuMemcpyAsync(Address, *const c_void, usize, Stream);
    cuStreamCreate(*mut Stream, c_uint);
    cuStreamDestroy_v2(Stream);
    cuStreamSynchronize(Stream);
    cuStreamWaitEvent(Stream, Event, c_uint);
    cuEventCreate(*mut Event, c_uint);
    cuEventDestroy_v2(Event);
    cuEventRecord(Event, Stream);
    cuEventQuery(Event);
    cuEventSynchronize(Event);
    cuEventElapsedTime(*mut f32, Event, Event);
    cuModuleLoadDataEx(*mut Module, *const c_void, c_uint, *mut JitOption, *mut *mut c_void);
    cuModuleUnload(Module);
    cuModuleGetFunction(*mut Function, Module, *const c_char);
    cuFuncGetAttribute(*mut c_int, Attribute, Function);
    cuFuncSetAttribute(Function, Attribute, c_int);
    cuLaunchKernel(
        Function, c_uint, c_uint, c_uint, c_uint, c_uint, c_uint, c_uint, Stream, *mut *mut c_void, *mut *mut c_void
    );
}
