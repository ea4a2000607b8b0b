//! The graphs of CUDA and HIP: work that a stream captures in place of running it.

use std::ffi::c_void;
use std::ptr::null_mut;

use super::extras::{Destructor, Driver};
use super::{Capture, Graphs, Handle};
use crate::Result;

// HIP numbers all of these as CUDA does.
const MODE_RELAXED: u32 = 2;
const STATUS_NONE: u32 = 0;
const STATUS_ACTIVE: u32 = 1;
const ERROR_CAPTURE_INVALIDATED: u32 = 901;
const OBJECT_NO_DESTRUCTOR_SYNC: u32 = 1;
const OBJECT_MOVE: u32 = 1;

#[allow(
    unsafe_op_in_unsafe_fn,
    reason = "each unsafe method is the call whose terms the trait states"
)]
impl<D: Driver> Graphs for D {
    fn synchronize_device(&self) -> Result<()> {
        // SAFETY: it takes nothing.
        self.call(&self.extras().synchronize_device, |wait| unsafe { wait() })
    }

    fn relax(&self) -> Option<u32> {
        let (swap, mut mode) = (&self.extras().swap_capture_mode, MODE_RELAXED);
        // SAFETY: the parameter is live.
        let swapped = self.call(swap, |swap| unsafe { swap(&mut mode) });
        swapped.ok().map(|()| mode)
    }

    fn restore(&self, mut mode: u32) {
        let swap = &self.extras().swap_capture_mode;
        // SAFETY: the parameter is live.
        let _ = self.call(swap, |swap| unsafe { swap(&mut mode) });
    }

    unsafe fn capture(&self, stream: Handle) -> Result<Option<Capture>> {
        let stream = stream.get::<c_void>();
        // The default stream cannot capture.
        if stream.is_null() {
            return Ok(None);
        }
        let (mut status, mut id, mut graph) = (STATUS_NONE, 0, null_mut());
        let info = &self.extras().capture_info;
        self.call(info, |info| {
            info(
                stream,
                &mut status,
                &mut id,
                &mut graph,
                null_mut(),
                null_mut(),
            )
        })?;
        let graph = Handle::new(graph);
        match status {
            STATUS_NONE => Ok(None),
            STATUS_ACTIVE => Ok(Some(Capture { id, graph })),
            _ => self
                .result(info.name, ERROR_CAPTURE_INVALIDATED)
                .map(|()| None),
        }
    }

    unsafe fn on_end(&self, graph: Handle, end: Destructor, data: *mut c_void) -> Result<()> {
        if !self.instances_hold_objects() {
            return Ok(());
        }
        let (extras, mut object) = (self.extras(), null_mut());
        self.call(&extras.create_object, |create| {
            create(&mut object, data, end, 1, OBJECT_NO_DESTRUCTOR_SYNC)
        })?;
        self.call(&extras.retain_object, |retain| {
            retain(graph.get(), object, 1, OBJECT_MOVE)
        })
    }

    /// A driver that has `instantiate` has the other calls, which are older.
    fn can_build(&self) -> bool {
        self.extras().instantiate.is_present()
    }

    unsafe fn build_instance(
        &self,
        stream: Handle,
        work: &mut dyn FnMut() -> Result<()>,
    ) -> Result<Handle> {
        let (extras, stream) = (self.extras(), stream.get());
        let (mut graph, mut instance) = (null_mut(), null_mut());
        // With the device current throughout, no call is tried without it and fails the capture.
        let built = self.within(|| {
            // In this mode the capture forbids other threads nothing.
            self.call(&extras.begin_capture, |begin| begin(stream, MODE_RELAXED))?;
            let queued = work();
            queued.and(self.call(&extras.end_capture, |end| end(stream, &mut graph)))?;
            self.call(&extras.instantiate, |make| make(&mut instance, graph, 0))
        });
        if !graph.is_null() {
            let _ = self.call(&extras.destroy_graph, |destroy| destroy(graph));
        }
        built.map(|()| Handle::new(instance))
    }

    unsafe fn launch_instance(&self, stream: Handle, instance: Handle) -> Result<()> {
        let launch = &self.extras().launch_instance;
        self.call(launch, |launch| launch(instance.get(), stream.get()))
    }

    unsafe fn destroy_instance(&self, instance: Handle) {
        let destroy = &self.extras().destroy_instance;
        let _ = self.call(destroy, |destroy| destroy(instance.get()));
    }
}
