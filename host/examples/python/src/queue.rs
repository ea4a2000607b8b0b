//! The stream on which a call's work goes.

use std::ffi::c_void;
use std::process;
use std::sync::OnceLock;

use host::{Device, Stream};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::error;

/// The current stream of the library that owns the arrays.
pub struct Queue<'py> {
    py: Python<'py>,
    stream: Stream,
}

impl<'py> Queue<'py> {
    /// # Safety
    /// `stream` must be null, or one of `device` that outlives the work.
    pub unsafe fn new(py: Python<'py>, device: &Device, stream: *mut c_void) -> PyResult<Self> {
        if !device.is_gpu() {
            must_not_be_forked()?;
        }
        // SAFETY: the terms are the same.
        let stream = unsafe { device.guest_stream(stream) }.map_err(error::of_work)?;
        Ok(Self { py, stream })
    }

    /// Lets `work` use the stream, while other Python threads run.
    ///
    /// Nothing waits for a GPU, so a panic of an earlier call's kernel is raised here, in its place.
    pub fn run(self, work: impl FnOnce(&Stream) -> host::Result<()> + Send) -> PyResult<()> {
        let Self { py, stream } = self;
        let result = py.detach(|| {
            if stream.has_panicked() {
                stream.synchronize()?;
            }
            work(&stream)
        });
        result.map_err(error::of_work)
    }
}

/// A child of `fork` may inherit a lock that another thread held in a launch, and would wait for ever.
fn must_not_be_forked() -> PyResult<()> {
    static FIRST_USER: OnceLock<u32> = OnceLock::new();
    if *FIRST_USER.get_or_init(process::id) == process::id() {
        return Ok(());
    }
    Err(PyRuntimeError::new_err(
        "this process was forked after its parent had used Lockstep; start it with \"spawn\"",
    ))
}
