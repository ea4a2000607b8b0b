//! Queued work is ordered, and nothing that it uses can be read or freed early.

use std::any::Any;
use std::time::Duration;
use std::{mem, thread};

use host::{Device, Launch};
use rayon::prelude::*;
use test_kernels::arguments::copy;
use test_kernels::outputs::{each, strided};

use crate::support::{self, Outcome, Test};

pub fn tests() -> impl IntoIterator<Item = Test> {
    crate::tests![
        pinned_copies_wrap_a_kernel,
        streams_that_share_a_buffer_keep_their_order,
        a_forgotten_stream_still_guards_its_buffers,
        things_drop_in_any_order_with_work_queued,
        events_time_the_work_between_them,
        a_raw_stream_can_be_borrowed,
        eight_host_threads_share_a_device,
        rayon_tasks_share_a_stream.only(support::cpu),
    ]
}

/// With one thread, a GPU takes milliseconds over this many elements: long enough for the host to
/// get ahead of it.
fn slow_len() -> usize {
    if support::small() { 64 } else { 50_000 }
}

fn alone() -> Launch {
    Launch::new(1, 1)
}

fn counted(len: usize, times: u32) -> Vec<u32> {
    (1..=len as u32).map(|number| number * times).collect()
}

fn pinned_copies_wrap_a_kernel(device: &Device) -> Outcome {
    let (stream, len) = (device.stream()?, slow_len());
    let (mut input, mut output, mut buffer) =
        (device.pinned(len)?, device.pinned(len)?, device.zeros(len)?);
    input.as_mut_slice()?.copy_from_slice(&counted(len, 5));
    stream.upload(&input, &mut buffer)?;
    stream.launch(&strided, alone(), (&mut buffer,))?;
    stream.download(&buffer, &mut output)?;
    assert_eq!(output.as_slice()?, counted(len, 6));
    Ok(())
}

fn streams_that_share_a_buffer_keep_their_order(device: &Device) -> Outcome {
    let (slow, quick, len) = (device.stream()?, device.stream()?, slow_len());
    let (mut shared, mut between) = (device.zeros(len)?, device.zeros(len)?);
    // Loading a kernel takes so long that the work before it would finish, ordered or not.
    quick.launch(&copy, 0, (&shared, &mut between))?;
    quick.launch(&each, 0, (&mut shared,))?;
    slow.launch(&strided, alone(), (&mut shared,))?;
    quick.launch(&copy, len, (&shared, &mut between))?;
    slow.launch(&strided, alone(), (&mut shared,))?;
    quick.launch(&each, len, (&mut shared,))?;
    assert_eq!(
        (between.download()?, shared.download()?),
        (counted(len, 1), counted(len, 3))
    );
    Ok(())
}

fn a_forgotten_stream_still_guards_its_buffers(device: &Device) -> Outcome {
    let (stream, len) = (device.stream()?, slow_len());
    let (mut buffer, mut pinned) = (device.zeros(len)?, device.pinned(len)?);
    let mut part = buffer.slice_mut(..)?;
    stream.launch(&strided, alone(), (&mut part,))?;
    stream.download(&part, &mut pinned)?;
    stream.launch(&strided, alone(), (&mut part,))?;
    mem::forget((stream, part));
    assert_eq!(buffer.download()?, counted(len, 2));
    assert_eq!(pinned.as_slice()?, counted(len, 1));
    Ok(())
}

fn things_drop_in_any_order_with_work_queued(device: &Device) -> Outcome {
    let len = slow_len();
    for order in (0..24).step_by(if support::small() { 7 } else { 1 }) {
        let (stream, mut source, mut pinned, mut kept) = (
            device.stream()?,
            device.zeros(len)?,
            device.pinned(len)?,
            device.zeros(len)?,
        );
        stream.launch(&strided, alone(), (&mut source,))?;
        stream.download(&source, &mut pinned)?;
        stream.upload(&pinned, &mut kept)?;
        let event = stream.record()?;
        let mut things: Vec<Box<dyn Any>> = vec![
            Box::new(stream),
            Box::new(source),
            Box::new(pinned),
            Box::new(event),
        ];
        // `order`, in the factorial number system, picks each next thing.
        let mut digits = order;
        while !things.is_empty() {
            let left = things.len();
            drop(things.remove(digits % left));
            digits /= left;
            // Memory that was freed too soon would be handed out here and wiped.
            drop(device.zeros::<u32>(len)?);
        }
        assert_eq!(kept.download()?, counted(len, 1), "order {order}");
    }
    Ok(())
}

fn events_time_the_work_between_them(device: &Device) -> Outcome {
    let (stream, other, mut buffer) = (
        device.stream()?,
        device.stream()?,
        device.zeros(slow_len())?,
    );
    let start = stream.record()?;
    stream.launch(&strided, alone(), (&mut buffer,))?;
    let end = stream.record()?;
    other.wait(&end)?;
    let later = other.record()?;
    assert!(end.since(&start)? > Duration::ZERO);
    // Events outlive their streams.
    drop((stream, other, buffer));
    assert!(later.since(&start)? >= end.since(&start)?);
    assert_eq!(start.since(&end)?, Duration::ZERO);
    Ok(())
}

fn a_raw_stream_can_be_borrowed(device: &Device) -> Outcome {
    let (owner, len) = (device.stream()?, slow_len());
    let mut buffer = device.zeros(len)?;
    // SAFETY: `owner` outlives the borrowed stream.
    unsafe { device.borrow_stream(owner.as_raw()) }?.launch(&strided, alone(), (&mut buffer,))?;
    owner.launch(&each, len, (&mut buffer,))?;
    assert_eq!(buffer.download()?, counted(len, 2));
    Ok(())
}

fn eight_host_threads_share_a_device(device: &Device) -> Outcome {
    let (rounds, len) = (if support::small() { 2 } else { 200 }, 300);
    let (common_stream, common_input) = (device.stream()?, device.upload(&counted(len, 1))?);
    let work = || -> host::Result<()> {
        let (own_stream, mut buffer) = (device.stream()?, device.zeros(len)?);
        for _ in 0..rounds {
            common_stream.launch(&copy, len, (&common_input, &mut buffer))?;
            own_stream.launch(&each, len, (&mut buffer,))?;
            device.launch(&each, len, (&mut buffer,))?;
            assert_eq!(buffer.download()?, counted(len, 3));
        }
        Ok(())
    };
    Ok(thread::scope(|scope| {
        [(); 8]
            .map(|()| scope.spawn(work))
            .into_iter()
            .try_for_each(|worker| worker.join().unwrap())
    })?)
}

/// Every worker of rayon's pool may wait for the stream while a plain thread's launch runs.
fn rayon_tasks_share_a_stream(device: &Device) -> Outcome {
    let (stream, len) = (device.stream()?, 2000);
    let launch = |_| -> host::Result<()> {
        let mut buffer = device.zeros(len)?;
        stream.launch(&each, len, (&mut buffer,))?;
        assert_eq!(buffer.download()?, counted(len, 1));
        Ok(())
    };
    Ok(thread::scope(|scope| {
        let plain = scope.spawn(|| (0..500).try_for_each(launch));
        (0..500)
            .into_par_iter()
            .try_for_each(launch)
            .and(plain.join().unwrap())
    })?)
}
