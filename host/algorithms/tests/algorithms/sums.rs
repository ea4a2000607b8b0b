//! Sums against an `Accumulator` on the host, which other tests hold to MPFR.

use device_kernels::prelude::*;
use host::Device;
use lockstep_algorithms::{Algorithms, QueuedAlgorithms, Summand};

use crate::support::{Outcome, Test, small};
use crate::{tests, with_all_kernels};

pub fn tests() -> impl Iterator<Item = Test> {
    tests![
        parts_of_a_buffer_have_the_words_of_their_terms,
        queued_words_of_ranks_add_up_on_the_device,
        a_queued_sum_is_exact_on_both_sides_of_the_short_path,
    ]
    .into_iter()
}

/// Finite values: a stretch of a few binades, and then one of any bits.
fn mixed<T: Summand>(len: usize, narrow: fn(f64) -> T) -> Vec<T> {
    let mut random = Random::new(1, 0);
    let mut draw = |at: usize| loop {
        let any: T =
            bytemuck::pod_read_unaligned(&random.next_u64().to_le_bytes()[..size_of::<T>()]);
        if (at / 5000).is_multiple_of(2) {
            return narrow(random.normal());
        } else if math::isfinite(any.widen()) {
            return any;
        }
    };
    (0..len).map(&mut draw).collect()
}

fn parts_of_a_buffer_have_the_words_of_their_terms(device: &Device) -> Outcome {
    fn of<T: Summand>(device: &Device, narrow: fn(f64) -> T) -> Outcome {
        let long = if small() { 9000 } else { 70_001 };
        let values = mixed(long + 8, narrow);
        let buffer = device.upload(&values)?;
        for (start, len) in [
            (0, 0),
            (0, 1),
            (1, 7),
            (0, 4096),
            (3, 4097),
            (0, long),
            (1, long),
        ] {
            let (a, b) = (start..start + len, 2 * start..2 * start + len);
            let (mut sum, mut dot) = (Accumulator::new(), Accumulator::new());
            for (x, y) in values[a.clone()].iter().zip(&values[b.clone()]) {
                sum.add(x.widen());
                dot.add_product(x.widen(), y.widen());
            }
            let (a, b) = (buffer.slice(a)?, buffer.slice(b)?);
            let found = [device.partial_sum(&a)?, device.partial_dot(&a, &b)?];
            let rounded = [device.sum(&a)?, device.dot(&a, &b)?];
            assert_eq!(rounded, [sum.value(), dot.value()]);
            for (found, exact) in found.iter().zip([sum, dot]) {
                let words: &[i64] = bytemuck::cast_slice(std::slice::from_ref(found));
                assert_eq!(words, exact.to_words().as_ref(), "{len} from {start}");
            }
        }
        for width in [0, 1, 9, 100, 1500, 2049] {
            let rows = (long / width.max(1)).min(if width < 1000 { 70 } else { 4 });
            let terms = 4900.min(long - rows * width)..;
            let mut sums = device.upload(&vec![Float::ONE; rows])?;
            device.row_sums(
                &*buffer.slice(terms.clone())?.slice(..rows * width)?,
                width,
                &mut sums,
            )?;
            for (row, sum) in sums.download()?.into_iter().enumerate() {
                let row = &values[terms.clone()][row * width..][..width];
                let exact: Accumulator<_> = row.iter().map(|x| x.widen()).collect();
                assert_eq!(sum, exact.value(), "rows of {width}");
            }
        }
        Ok(())
    }
    with_all_kernels(device, |device| {
        of(device, |x| x)?;
        of(device, |x| x as f32)?;
        of(device, |x| f16::from_f32(x as f32))?;
        of(device, |x| bf16::from_f32(x as f32))
    })
}

fn queued_words_of_ranks_add_up_on_the_device(device: &Device) -> Outcome {
    let stream = device.stream()?;
    let values = device.upload(&mixed(9000, |x| x))?;
    let mut results = device.zeros::<f64>(2)?;
    stream.sum(&values, &mut results.slice_mut(..1)?)?;
    let mut words = vec![0; Accumulator::<f64>::WORDS];
    let mut partial = device.zeros(1)?;
    for rank in 0..3 {
        stream.partial_sum(
            &*values.slice(3000 * rank..3000 * (rank + 1))?,
            &mut partial,
        )?;
        for (word, own) in words.iter_mut().zip(partial.cast::<i64>()?.download()?) {
            *word += own;
        }
    }
    partial.cast_mut()?.copy_from(&words)?;
    stream.round_sums(&partial, &mut results.slice_mut(1..)?)?;
    assert_eq!(results.download()?, [device.sum(&values)?; 2]);
    Ok(())
}

fn a_queued_sum_is_exact_on_both_sides_of_the_short_path(device: &Device) -> Outcome {
    let (stream, mut out) = (device.stream()?, device.zeros(1)?);
    let values = mixed(2048, |x| (x * x * x) as f32);
    for len in [1, 0, 7, 255, 1023, 1024, 2047, 2048] {
        let mut exact = Accumulator::<f32>::new();
        values[..len].iter().for_each(|&term| exact.add(term));
        stream.sum(&device.upload(&values[..len])?, &mut out)?;
        assert_eq!(out.download()?, [exact.value()], "of {len}");
    }
    Ok(())
}
