//! Work that is recorded once and replayed by one call of the driver.
//!
//! A graph fixes its kernels' arguments, the address of their report among them. For each replay to
//! have a panic of its own, a recording has several instances of its graph, each with its report.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Mutex};

use smallvec::SmallVec;

use crate::backend::{Graphs, Handle};
use crate::lock::lock;
use crate::ordering::{self, Access, Kind, Owner, Users};
use crate::queue::Queue;
use crate::report::Slot;
use crate::script::Script;
use crate::{Device, Result, Stream};

/// So many replays of a recording may be unfinished.
pub(crate) const MOST_INSTANCES: usize = 8;

/// Launches, copies and fills that [`Stream::replay`] queues together, at less cost than one by one.
///
/// It keeps its buffers alive, but does not borrow them: read and write them between replays as
/// usual. Dropping it waits for its replays.
///
/// ```
/// use device_kernels::prelude::*;
///
/// #[kernel]
/// fn double(mut values: Out<u32>) {
///     if let Some(value) = values.get_mut(thread::index()) {
///         *value *= 2;
///     }
/// }
///
/// # fn main() -> host::Result<()> {
/// let device = host::Device::cpu();
/// let (stream, mut values) = (device.stream()?, device.upload(&[1, 3])?);
/// let step = device.record(|stream| stream.launch(&double, 2, (&mut values,)))?;
/// for _ in 0..4 {
///     stream.replay(&step)?;
/// }
/// assert_eq!(values.download()?, [16, 48]);
/// # Ok(())
/// # }
/// ```
pub struct Recording {
    device: Device,
    state: Mutex<State>,
}

struct State {
    /// The one that was replayed longest ago is first. A device without graphs has none.
    instances: VecDeque<Instance>,
    /// The unfinished replays of a device without graphs.
    users: Users,
    script: Script,
    replays: usize,
}

struct Instance {
    graph: Handle,
    report: Slot,
    /// Its unfinished replay, if any.
    users: Users,
}

impl Device {
    /// Records the work that `queue` puts on the stream that it is given, and runs none of it.
    ///
    /// Values are fixed as they are now, and buffers are read at each replay. Pinned or borrowed
    /// memory, events, waits and replays are [`Error::NotReplayable`](crate::Error::NotReplayable).
    pub fn record(&self, queue: impl FnOnce(&Stream) -> Result<()>) -> Result<Recording> {
        let mut state = State {
            instances: VecDeque::new(),
            users: Users::default(),
            script: Stream::write_down(self, queue)?,
            replays: 0,
        };
        let graphs = self.core().backend.graphs();
        if let Some(graphs) = graphs.filter(|graphs| graphs.can_build()) {
            state.add_instance(self, graphs)?;
        }
        Ok(Recording {
            device: self.clone(),
            state: Mutex::new(state),
        })
    }
}

impl Stream {
    /// Queues all that was recorded. For order and panics it counts as one launch.
    ///
    /// If eight replays of the recording are unfinished, this first waits for some of them.
    pub fn replay(&self, recording: &Recording) -> Result<()> {
        let device = self.device();
        device
            .core()
            .must_own("recording", recording.device.core())?;
        let queue = self.tracked_queue("a replay")?;
        lock(&recording.state).replay(device, queue)
    }
}

impl State {
    fn replay(&mut self, device: &Device, queue: &Arc<Queue>) -> Result<()> {
        // Another library may have lowered the driver's stack limit; `entry` raises it again.
        for kernel in self.script.kernels() {
            device.entry(kernel)?;
        }
        let core = device.core();
        let own = |users, writes| Access {
            device: core,
            users,
            owner: Owner::Sole,
            bytes: 0..0,
            writes,
        };
        let Some((oldest, graphs)) = self.instances.front().zip(core.backend.graphs()) else {
            let (accesses, steps) = self.script.as_one(core);
            let accesses: SmallVec<[_; 8]> = accesses.chain([own(&self.users, false)]).collect();
            return ordering::submit(queue, Kind::Kernel, &accesses, steps);
        };
        if self.instances.len() < MOST_INSTANCES && oldest.users.is_being_written() {
            self.add_instance(device, graphs)?;
        }
        let instance = &self.instances[0];
        instance.users.await_writer();
        let own = own(&instance.users, true);
        let accesses: SmallVec<[_; 8]> = self.script.as_one(core).0.chain([own]).collect();
        let kind = Kind::Replay(instance.report.lend());
        // SAFETY: the instance's last replay is retired, and the accesses cover all that it uses.
        let queued = ordering::submit(queue, kind, &accesses, |_, stream, _| unsafe {
            graphs.launch_instance(stream, instance.graph)
        });
        drop(accesses);
        self.instances.rotate_left(1);
        self.replays += 1;
        // A later replay can then wait for half of the instances while the other half run.
        if self.replays.is_multiple_of(MOST_INSTANCES / 2) {
            queue.turn().mark();
        }
        queued
    }

    /// Puts a new instance first.
    fn add_instance(&mut self, device: &Device, graphs: &dyn Graphs) -> Result<()> {
        let (core, queues) = (device.core(), device.queues());
        queues.wait_for(core, |queue| {
            let report = queues.ledger().reports.take(core, &queue.console)?;
            let mut steps = self.script.as_one(core).1;
            let mut work = || steps(&*core.backend, queue.stream, report.device_address());
            let built = device.with_room(|| {
                let _capturing = lock(&core.capturing);
                // SAFETY: the stream is idle, and lent to this call alone.
                unsafe { graphs.build_instance(queue.stream, &mut work) }
            });
            match built {
                Ok(graph) => {
                    let users = Users::default();
                    self.instances.push_front(Instance {
                        graph,
                        report,
                        users,
                    });
                    Ok(())
                }
                Err(error) => {
                    // SAFETY: no kernel has run with it.
                    unsafe { queues.ledger().reports.give_back(report) };
                    Err(error)
                }
            }
        })
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        let graphs = self.device.core().backend.graphs();
        let mut state = lock(&self.state);
        state.users.outlast();
        for mut instance in state.instances.drain(..) {
            instance.users.outlast();
            // SAFETY: its replays are done, and it has no more.
            unsafe {
                graphs.inspect(|graphs| graphs.destroy_instance(instance.graph));
                let mut ledger = self.device.queues().ledger();
                ledger.reports.give_back(instance.report);
            }
        }
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Recording on {}", self.device)
    }
}
