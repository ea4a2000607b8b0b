//! Calls that share a stream's scratch, or a device.

use std::thread;

use host::{Buffer, Device, Region, Result, Stream};
use lockstep_algorithms::{Algorithms, QueuedAlgorithms};

use self::owner::{Owner, lend};
use crate::support::{Outcome, Test, small};
use crate::{tests, with_all_kernels};

#[path = "../../../tests/queued/owner.rs"]
mod owner;

pub fn tests() -> impl Iterator<Item = Test> {
    tests![
        threads_may_queue_on_one_stream_and_wait_on_one_device,
        nothing_has_no_index_and_no_count,
        scratch_is_kept_and_starts_as_zeros,
        a_guest_gets_the_same_bits_and_so_does_its_graph,
        a_replay_gets_the_same_bits,
        a_guests_sums_leave_nothing_to_the_next,
    ]
    .into_iter()
}

/// Queues a chain of calls, each on the result of the one before, and makes the same by waiting.
fn chain(stream: &Stream, seed: u64) -> Result<()> {
    let (device, len) = (stream.device(), 3000 << seed);
    let (mut steps, mut walk) = (device.zeros::<f32>(len)?, device.zeros(len)?);
    let (mut results, mut index) = (device.zeros(2)?, device.zeros(1)?);
    stream.fill_normal(seed, &mut steps)?;
    stream.exclusive_sum(&steps, &mut walk)?;
    stream.maximum(&walk, &mut results.slice_mut(..1)?, &mut index)?;
    stream.dot(&steps, &walk, &mut results.slice_mut(1..)?)?;
    let queued = (results.download()?, index.download()?[0] as usize);

    device.fill_normal(seed, &mut steps)?;
    device.exclusive_sum(&steps, &mut walk)?;
    let (highest, at) = device.maximum(&walk)?.expect("there are steps");
    assert_eq!(queued, (vec![highest, device.dot(&steps, &walk)?], at));
    Ok(())
}

fn threads_may_queue_on_one_stream_and_wait_on_one_device(device: &Device) -> Outcome {
    let stream = &device.stream()?;
    thread::scope(|scope| {
        let threads = [0, 1, 2, 3].map(|seed| scope.spawn(move || chain(stream, seed)));
        threads
            .into_iter()
            .try_for_each(|thread| thread.join().unwrap())
    })?;
    Ok(())
}

fn nothing_has_no_index_and_no_count(device: &Device) -> Outcome {
    let (stream, nothing) = (device.stream()?, device.zeros::<f32>(0)?);
    let (mut value, mut word) = (device.upload(&[1f32])?, device.upload(&[1])?);
    stream.minimum(&nothing, &mut value, &mut word)?;
    assert_eq!(
        (value.download()?, word.download()?),
        (vec![0.0], vec![u64::MAX])
    );
    stream.compact(&nothing, &device.zeros(0)?, &mut value, &mut word)?;
    assert_eq!(word.download()?, [0]);
    Ok(())
}

fn scratch_is_kept_and_starts_as_zeros(device: &Device) -> Outcome {
    let stream = device.stream()?;
    let address = |bytes| {
        stream.with_scratch(bytes, |scratch| {
            assert_eq!(scratch.download()?, vec![0; bytes]);
            scratch.copy_from(&vec![1; bytes])?;
            scratch.as_raw()
        })
    };
    address(8)?;
    let grown = address(100_000)?;
    assert_eq!([address(8)?, address(1 << 17)?], [grown; 2]);
    Ok(())
}

/// Random steps, their running sums, and bins of those. The first of `bins` gets the steps' sum.
fn walk(stream: &Stream, indices: &Region<u32>, floats: &mut Region<f32>) -> Result<()> {
    let (mut steps, mut rest) = floats.split_at_mut(indices.len())?;
    let (mut sums, mut bins) = rest.split_at_mut(indices.len())?;
    stream.fill_normal(3, &mut steps)?;
    stream.inclusive_sum(&steps, &mut sums)?;
    stream.sum(&steps, &mut bins.slice_mut(..1)?)?;
    stream.scatter_add(indices, &sums, &mut bins)
}

/// Indices and floats for [`walk`], and the floats' bits after it has run three times.
fn three_walks(device: &Device) -> Result<(Buffer<u32>, Buffer<f32>, Vec<u32>)> {
    let (len, bins) = (3000, 7);
    let indices = device.upload(&Vec::from_iter((0..len as u32).map(|i| i % bins as u32)))?;
    let (stream, mut floats) = (device.stream()?, device.zeros(2 * len + bins)?);
    (0..3).try_for_each(|_| walk(&stream, &indices, &mut floats))?;
    let bits = floats.cast()?.download()?;
    floats.clear()?;
    Ok((indices, floats, bits))
}

fn a_guest_gets_the_same_bits_and_so_does_its_graph(device: &Device) -> Outcome {
    let (mut indices, mut floats, expected) = three_walks(device)?;
    let owner = Owner::new(device)?;
    // SAFETY: the owner waits below.
    let mut call = || unsafe {
        walk(
            &owner.guest()?,
            &lend(&mut indices)?,
            &mut lend(&mut floats)?,
        )
    };
    call()?;
    if device.is_gpu() {
        let graph = owner.capture(call)?;
        (0..2).for_each(|_| graph.replay(&owner));
    } else {
        (0..2).try_for_each(|_| call())?;
    }
    owner.guest()?.synchronize()?;
    assert_eq!(floats.cast::<u32>()?.download()?, expected);
    Ok(())
}

fn a_replay_gets_the_same_bits(device: &Device) -> Outcome {
    let (indices, mut floats, expected) = three_walks(device)?;
    let step = device.record(|stream| walk(stream, &indices, &mut floats))?;
    let streams = [device.stream()?, device.stream()?, device.stream()?];
    streams.iter().try_for_each(|stream| stream.replay(&step))?;
    assert_eq!(floats.cast::<u32>()?.download()?, expected);
    Ok(())
}

/// No wait and no clearing comes between these sums, whose blocks race to be the last.
fn a_guests_sums_leave_nothing_to_the_next(device: &Device) -> Outcome {
    const CALLS: usize = 5;
    with_all_kernels(device, |device| {
        let (rounds, longest) = match device.is_gpu() && !small() {
            true => (2000, 1 << 22),
            false => (4, 13_000),
        };
        // Squares and sums of these are exact in any order.
        let mut terms = Vec::from_iter((0..longest).map(|i| (i * 7919 % 2001) as f64 - 900.0));
        terms[0] = f64::INFINITY;
        let mut ends = vec![[0.0; 2]; 2];
        for term in &terms[1..] {
            let [sum, squares] = ends[ends.len() - 1];
            ends.push([sum + term, squares + term * term]);
        }
        let (mut values, mut found) = (device.upload(&terms)?, device.zeros(CALLS * rounds)?);
        let (mut scanned, mut expected) = (device.zeros::<f64>(9000)?, Vec::new());
        let owner = Owner::new(device)?;
        // SAFETY: the owner waits below.
        let (guest, from, mut to, mut scanned) = unsafe {
            (
                owner.guest()?,
                lend(&mut values)?,
                lend(&mut found)?,
                lend(&mut scanned)?,
            )
        };
        for round in 0..rounds {
            let width = 2048 + (round + 1) * 1_000_003 % (longest / 2 - 2049);
            let (end, mut to) = (2 * width + 1, to.slice_mut(CALLS * round..)?);
            let finite = from.slice(1..end)?;
            guest.sum(&*from.slice(..end)?, &mut to.slice_mut(..1)?)?;
            guest.row_sums(&finite, width, &mut to.slice_mut(1..3)?)?;
            guest.dot(&finite, &finite, &mut to.slice_mut(3..4)?)?;
            if round % 2 == 1 {
                guest.inclusive_sum(&*from.slice(..9000)?, &mut scanned)?;
            }
            guest.sum(&finite, &mut to.slice_mut(4..5)?)?;
            let ([first, _], [sum, squares]) = (ends[width + 1], ends[end]);
            expected.extend([f64::INFINITY, first, sum - first, squares, sum]);
        }
        guest.synchronize()?;
        assert_eq!(found.download()?, expected);
        Ok(())
    })
}
