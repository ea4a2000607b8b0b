//! A replay is one call, has a panic of its own, and keeps nothing once it is dropped.

use test_kernels::spoilage::{NOBODY, mix, mixed};

use super::culprit::culprit;
use super::deferring;
use crate::lock::lock;
use crate::recording::MOST_INSTANCES;
use crate::{Error, Result};

#[test]
fn a_replay_is_one_call_and_the_device_is_never_left_idle() -> Result<()> {
    let (device, state) = deferring::open();
    let (stream, input, mut out) = (device.stream()?, device.upload(&[5])?, device.zeros(1)?);
    let step = device
        .record(|it| (0..10).try_for_each(|_| it.launch(&mix, 1, (NOBODY, &input, &mut out))))?;
    let waits = lock(&state).waits;
    (0..MOST_INSTANCES).try_for_each(|_| stream.replay(&step))?;
    assert_eq!(lock(&state).waits, waits);
    let calls = lock(&state).calls;
    for _ in 0..100 {
        stream.replay(&step)?;
        let unfinished = lock(&state)
            .streams
            .values()
            .map(|it| it.queued.len())
            .max();
        assert!(unfinished > Some(MOST_INSTANCES / 2));
    }
    // Every fourth has an event, which takes five more.
    assert_eq!(lock(&state).calls - calls, 100 + 25 * 5);
    let launches = 10 * (MOST_INSTANCES + 100);
    assert_eq!(
        out.download()?,
        [(0..launches).fold(0, |out, _| mixed(out, 5))]
    );
    Ok(())
}

#[test]
fn a_recording_keeps_its_buffers_and_then_nothing() -> Result<()> {
    let (device, state) = deferring::open();
    let (stream, mut out) = (device.stream()?, device.zeros(1)?);
    let mut live = Vec::new();
    for _ in 0..40 {
        let step =
            device.record(|it| it.launch(&mix, 1, (NOBODY, &device.upload(&[5])?, &mut out)))?;
        (0..MOST_INSTANCES).try_for_each(|_| stream.replay(&step))?;
        drop(step);
        live.push(lock(&state).live);
    }
    assert_eq!(live, [live[0]; 40]);
    Ok(())
}

#[test]
fn dropping_a_recording_waits_for_its_replays() -> Result<()> {
    for builds_no_graphs in [false, true] {
        let (device, state) = deferring::open();
        lock(&state).builds_no_graphs = builds_no_graphs;
        let (stream, input, mut out) = (device.stream()?, device.upload(&[5])?, device.zeros(1)?);
        let step = device.record(|it| it.launch(&mix, 1, (NOBODY, &input, &mut out)))?;
        let is_idle = || lock(&state).streams.values().all(|it| it.queued.is_empty());
        stream.replay(&step)?;
        assert!(!is_idle());
        drop(step);
        assert!(is_idle(), "without graphs: {builds_no_graphs}");
    }
    Ok(())
}

#[test]
fn spoilage_stays_in_no_scratch_and_in_nothing_that_is_written_first() -> Result<()> {
    let (device, _) = deferring::open();
    let (stream, mut input, mut out) = (device.stream()?, device.zeros(1)?, device.zeros(1)?);
    let (good, mut between) = (device.upload(&[5])?, device.zeros(1)?);
    let through_scratch = device.record(|it| {
        it.with_scratch(4, |scratch| {
            it.copy(&input, &mut scratch.cast_mut()?)?;
            it.copy(&*scratch.cast()?, &mut out)
        })
    })?;
    let through_buffer = device.record(|it| {
        it.copy(&input, &mut between)?;
        it.copy(&between, &mut out)
    })?;
    for (step, is_returned_first) in [(through_scratch, false), (through_buffer, true)] {
        stream.launch(&mix, 1, (3, &good, &mut input))?;
        stream.replay(&step)?;
        if is_returned_first {
            assert_eq!(culprit(out.download()), 3);
        }
        stream.copy(&good, &mut input)?;
        stream.clear(&mut out)?;
        stream.replay(&step)?;
        assert_eq!(out.download()?, [5]);
        assert_eq!(stream.synchronize().is_ok(), is_returned_first);
    }
    Ok(())
}

#[test]
fn a_recording_survives_what_the_driver_refuses() -> Result<()> {
    let (device, state) = deferring::open();
    let (stream, input, mut out) = (device.stream()?, device.upload(&[5])?, device.zeros(1)?);
    let mut record = || device.record(|it| it.launch(&mix, 1, (NOBODY, &input, &mut out)));
    lock(&state).refuses = "launch";
    assert!(matches!(record(), Err(Error::Driver { .. })));
    let (step, mut replays) = (record()?, 0);
    for call in ["build_instance", "launch_instance", "create_event", "wait"] {
        lock(&state).refuses = call;
        replays += (0..2 * MOST_INSTANCES)
            .filter(|_| stream.replay(&step).is_ok())
            .count();
    }
    assert_eq!(replays, 8 * MOST_INSTANCES - 2);
    assert_eq!(
        out.download()?,
        [(0..replays).fold(0, |out, _| mixed(out, 5))]
    );
    Ok(())
}
