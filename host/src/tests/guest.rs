//! A guest never waits, keeps no more as it goes on, and can be captured.

use std::sync::{Arc, Mutex, MutexGuard};

use test_kernels::spoilage::{NOBODY, mix, mixed};

use super::culprit::culprit;
use super::deferring::{self, State};
use crate::backend::Handle;
use crate::guest::MOST_STREAMS;
use crate::lock::lock;
use crate::{Device, Error, Launch, Result, Stream};

/// The other library, with one element of input and one of output.
struct Owner {
    device: Device,
    state: Arc<Mutex<State>>,
    memory: *mut u32,
}

impl Owner {
    fn new() -> Self {
        let (device, state) = deferring::open();
        let memory = Box::leak(Box::new([5, 0])).as_mut_ptr();
        Self {
            device,
            state,
            memory,
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    fn stream(&self) -> Handle {
        self.device.core().backend.create_stream().unwrap()
    }

    fn guest(&self, stream: Handle) -> Stream {
        // SAFETY: the tests destroy a stream only when it is done.
        unsafe { self.device.guest_stream(stream.get()) }.unwrap()
    }

    /// One call of a guest: mixes the input into so much scratch, and that into the output.
    fn call(&self, stream: Handle, culprit: usize, scratch_bytes: usize) -> Result<()> {
        // SAFETY: the memory is kept for good, and each test uses it on one stream at a time.
        let region = |at| unsafe { self.device.guest_region(self.memory.add(at), 1) };
        let (stream, input, mut out) = (self.guest(stream), region(0)?, region(1)?);
        stream.with_scratch(scratch_bytes, |scratch| {
            let mut words = scratch.cast_mut::<u32>()?;
            let (shape, mut between) = (Launch::new(1, 8), words.slice_mut(..1)?);
            stream.launch(&mix, shape, (NOBODY, &input, &mut between))?;
            stream.launch(&mix, shape, (culprit, &between, &mut out))
        })
    }

    fn capture(&self, stream: Handle, work: impl FnOnce() -> Result<()>) -> Result<Handle> {
        self.state().begin_capture(stream);
        let done = work();
        let graph = self.state().end_capture(stream);
        done.map(|()| graph)
    }

    #[track_caller]
    fn has_had_calls(&self, calls: usize) {
        let expected = (0..calls).fold(0, |out, _| mixed(out, mixed(0, 5)));
        // SAFETY: the backend runs work only inside its calls.
        assert_eq!(unsafe { self.memory.add(1).read() }, expected);
    }
}

#[test]
fn calls_neither_wait_nor_keep_more() -> Result<()> {
    let owner = Owner::new();
    let stream = owner.stream();
    owner.call(stream, NOBODY, 4)?;
    owner.has_had_calls(0);
    let (live, calls) = {
        let state = owner.state();
        (state.live, state.calls)
    };
    (0..1000).try_for_each(|_| owner.call(stream, NOBODY, 4))?;
    assert_eq!(owner.state().live, live);
    // The scratch, its clearing and the launches each ask about a capture. Three are queued.
    assert_eq!(owner.state().calls - calls, 1000 * (4 + 3));
    assert_eq!(owner.state().waits, 0);
    owner.guest(stream).synchronize()?;
    owner.has_had_calls(1001);
    Ok(())
}

#[test]
fn scratch_grows_without_a_wait_and_the_old_goes_at_the_next() -> Result<()> {
    let owner = Owner::new();
    let stream = owner.stream();
    owner.call(stream, NOBODY, 1 << 17)?;
    let live = owner.state().live;
    owner.call(stream, NOBODY, 1 << 18)?;
    assert_eq!(owner.state().waits, 0);
    owner.guest(stream).synchronize()?;
    assert_eq!(owner.state().live, live + (1 << 17));
    owner.has_had_calls(2);
    Ok(())
}

#[test]
fn scratch_is_cleared_unless_the_last_call_left_zeros() -> Result<()> {
    let owner = Owner::new();
    let stream = owner.stream();
    let is_cleared = |bytes, result: Result<()>| {
        let (guest, calls) = (owner.guest(stream), owner.state().calls);
        let mut made = 0;
        // SAFETY: it queues nothing.
        let _ = unsafe {
            guest.with_tidy_scratch(bytes, |_| {
                made = owner.state().calls - calls;
                result
            })
        };
        // One call asks about a capture.
        made > 1
    };
    let cleared = [8, 8, 4, 8, 12, 1 << 20, 12].map(|bytes| is_cleared(bytes, Ok(())));
    assert_eq!(cleared, [true, false, false, false, true, true, false]);

    let graph = owner.capture(stream, || {
        assert!(is_cleared(4, Ok(())) && is_cleared(4, Ok(())));
        Ok(())
    })?;
    owner.state().destroy_graph(graph);
    assert!(!is_cleared(4, Err(Error::NotReplayable { what: "this" })));
    assert!(is_cleared(4, Ok(())));
    owner.call(stream, NOBODY, 4)?;
    assert!(is_cleared(4, Ok(())));
    Ok(())
}

#[test]
fn a_later_borrow_of_the_stream_gets_its_first_panic_once() -> Result<()> {
    let owner = Owner::new();
    let (stream, other) = (owner.stream(), owner.stream());
    for [first, second] in [[3, 4], [6, 5]] {
        owner.call(stream, first, 4)?;
        owner.call(stream, second, 4)?;
        assert!(!owner.guest(stream).has_panicked());
        owner.device.core().synchronize()?;
        assert!(owner.guest(stream).has_panicked() && !owner.guest(other).has_panicked());
        owner.guest(other).synchronize()?;
        assert_eq!(culprit(owner.guest(stream).synchronize()), first as u32);
        owner.guest(stream).synchronize()?;
    }
    Ok(())
}

#[test]
fn a_graph_keeps_its_scratch_until_its_last_replay_is_done() -> Result<()> {
    let owner = Owner::new();
    let (stream, other) = (owner.stream(), owner.stream());
    // This is the first use of the stream, the kernel and the device.
    let graph = owner.capture(stream, || {
        [4, 1 << 20, 4]
            .into_iter()
            .try_for_each(|bytes| owner.call(stream, NOBODY, bytes))
    })?;
    owner.guest(stream).synchronize()?;
    owner.has_had_calls(0);
    let live = owner.state().live;
    (0..2).for_each(|_| owner.state().launch_graph(other, graph));
    owner.state().destroy_graph(graph);
    owner.guest(stream).synchronize()?;
    assert_eq!(owner.state().live, live - 1);
    owner.device.core().synchronize()?;
    owner.has_had_calls(6);
    owner.guest(stream).synchronize()?;
    assert_eq!(owner.state().live, live - 1 - (1 << 20) - (1 << 16));
    Ok(())
}

#[test]
fn graphs_share_no_scratch_but_take_what_an_earlier_one_left() -> Result<()> {
    let owner = Owner::new();
    let stream = owner.stream();
    let address = || owner.guest(stream).with_scratch(4, |it| it.as_raw());
    let captured = || {
        let mut found = None;
        let graph = owner.capture(stream, || address().map(|it| found = Some(it)));
        (graph.unwrap(), found.unwrap())
    };
    let (eager, (graph, first), (_, second)) = (address()?, captured(), captured());
    assert!(eager != first && eager != second && first != second);
    owner.state().destroy_graph(graph);
    assert_eq!(captured().1, first);
    Ok(())
}

#[test]
fn a_panic_in_a_replay_is_returned_by_any_guest_stream() -> Result<()> {
    let owner = Owner::new();
    let (stream, other) = (owner.stream(), owner.stream());
    let graph = owner.capture(stream, || owner.call(stream, 7, 4))?;
    for _ in 0..2 {
        owner.guest(other).synchronize()?;
        owner.state().launch_graph(other, graph);
        assert_eq!(culprit(owner.guest(other).synchronize()), 7);
    }
    owner.state().launch_graph(other, graph);
    owner.device.core().synchronize()?;
    assert!(owner.guest(stream).has_panicked());
    assert_eq!(culprit(owner.guest(stream).synchronize()), 7);
    Ok(())
}

#[test]
fn a_capture_refuses_our_own_buffers_and_a_wait() -> Result<()> {
    let owner = Owner::new();
    let (stream, mut own) = (owner.stream(), owner.device.zeros::<u32>(1)?);
    let recording = owner.device.record(|_| Ok(()))?;
    owner.capture(stream, || {
        let guest = owner.guest(stream);
        for refused in [
            guest.clear(&mut own),
            guest.zeros::<u8>(1).map(drop),
            guest.replay(&recording),
            guest.synchronize(),
        ] {
            assert!(matches!(refused, Err(Error::NotReplayable { .. })));
        }
        Ok(())
    })?;
    Ok(())
}

#[test]
fn our_own_buffers_are_tracked_on_a_guest_stream() -> Result<()> {
    let owner = Owner::new();
    let (stream, mut out) = (owner.stream(), owner.device.zeros(1)?);
    // SAFETY: the memory is kept for good, and only read.
    let input = unsafe { owner.device.guest_region(owner.memory, 1) }?;
    let waits = owner.state().waits;
    owner
        .guest(stream)
        .launch(&mix, 1, (NOBODY, &input, &mut out))?;
    assert_eq!(owner.state().waits, waits);
    assert_eq!(out.download()?, [mixed(0, 5)]);
    owner.guest(stream).launch(&mix, 1, (2, &input, &mut out))?;
    owner.device.core().synchronize()?;
    assert!(owner.guest(stream).has_panicked());
    assert_eq!(culprit(out.download().map(drop)), 2);
    assert!(!owner.guest(stream).has_panicked());
    Ok(())
}

#[test]
fn streams_that_come_and_go_keep_no_more() -> Result<()> {
    let owner = Owner::new();
    let backend = &owner.device.core().backend;
    let most_live = [(); 2].map(|()| {
        for _ in 0..2 * MOST_STREAMS {
            let stream = owner.stream();
            owner.call(stream, NOBODY, 4).unwrap();
            // SAFETY: the stream is live, and no borrow of it is.
            unsafe {
                backend.synchronize(stream).unwrap();
                backend.destroy_stream(stream);
            }
        }
        owner.state().most_live
    });
    assert!(
        most_live[1] < most_live[0] + most_live[0] / 10,
        "{most_live:?}"
    );
    owner.has_had_calls(4 * MOST_STREAMS);
    Ok(())
}
