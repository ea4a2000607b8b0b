//! The algorithms on a device: each is queued on a spare stream, and waited for.

use bytemuck::Pod;
use device_kernels::Float;
use device_kernels::sum::Accumulator;
use host::{Device, Error, Region, Result, Stream};

use crate::queue::extreme::{self, End};
use crate::queue::scatter;
use crate::queue::sum::Terms;
use crate::spare::Spare;
use crate::{
    Blocks, Deviate, Ordered, Quantizable, QueuedAlgorithms, Scannable, Scatterable, Summand,
};

/// Operations on whole buffers of a [`Device`]. Each waits for its work.
///
/// A result depends on the inputs alone: not on the device, its wave size or timing. Buffers may
/// have any length, and may be parts of others. Lengths that do not fit are
/// [`Error::LengthMismatch`], and then nothing is written.
pub trait Algorithms: Sealed {
    /// The exact sum, rounded once to nearest. Nothing overflows or underflows before that.
    ///
    /// A NaN or both infinities give NaN. A zero is -0 only if there are terms and all are -0.
    fn sum<T: Summand>(&self, values: &Region<T>) -> Result<T::Total> {
        Ok(self.partial_sum(values)?.value())
    }

    /// The exact sum of the exact products, rounded once as [`sum`](Self::sum) is.
    fn dot<T: Summand>(&self, a: &Region<T>, b: &Region<T>) -> Result<T::Total> {
        Ok(self.partial_dot(a, b)?.value())
    }

    /// The [`sum`](Self::sum) of each row of `width` values. There is a row for each of `sums`.
    fn row_sums<T: Summand>(
        &self,
        values: &Region<T>,
        width: usize,
        sums: &mut Region<T::Total>,
    ) -> Result<()> {
        wait(self.this(), |stream| stream.row_sums(values, width, sums))
    }

    /// The [`sum`](Self::sum) before it is rounded. Its [words](Accumulator::to_words) are integers
    /// that MPI can add, so a total does not depend on how ranks share the terms.
    ///
    /// ```
    /// # use device_kernels::sum::Accumulator;
    /// # use lockstep_algorithms::Algorithms;
    /// # fn main() -> host::Result<()> {
    /// # let device = host::Device::cpu();
    /// let here = device.partial_sum(&device.upload(&[1e300f64, 1.0])?)?.to_words();
    /// let there = device.partial_sum(&device.upload(&[-1e300f64])?)?.to_words();
    /// let words = std::array::from_fn(|i| here[i] + there[i]);
    /// assert_eq!(Accumulator::<f64>::from_words(words).value(), 1.0);
    /// # Ok(())
    /// # }
    /// ```
    fn partial_sum<T: Summand>(&self, values: &Region<T>) -> Result<Accumulator<T::Total>> {
        total(self.this(), Terms::all(values))
    }

    /// The [`dot`](Self::dot) product before it is rounded. See [`partial_sum`](Self::partial_sum).
    fn partial_dot<T: Summand>(
        &self,
        a: &Region<T>,
        b: &Region<T>,
    ) -> Result<Accumulator<T::Total>> {
        total(self.this(), Terms::Products(a, b))
    }

    /// Rounds each of `sums`, such as those of a kernel's `Sums`, and leaves the values on the device.
    fn round_sums<F: Summand<Total = F> + Float>(
        &self,
        sums: &Region<Accumulator<F>>,
        values: &mut Region<F>,
    ) -> Result<()> {
        wait(self.this(), |stream| stream.round_sums(sums, values))
    }

    /// The least element and its first index, or `None` if there are no `values`.
    ///
    /// As in `math::fmin`, -0 is below +0, and a NaN wins only if there is nothing else.
    fn minimum<T: Ordered>(&self, values: &Region<T>) -> Result<Option<(T, usize)>> {
        find(self.this(), End::Least, values)
    }

    /// The greatest element and its first index, under the rules of [`minimum`](Self::minimum).
    fn maximum<T: Ordered>(&self, values: &Region<T>) -> Result<Option<(T, usize)>> {
        find(self.this(), End::Greatest, values)
    }

    /// Makes `sums[i]` the sum of `values[..=i]`, which depends on no later value.
    ///
    /// Floats are added in one order. The binary digits of their number cut them into runs whose
    /// lengths are powers of two; each run is summed pairwise, and the runs from the left. So seven
    /// are `(((a + b) + (c + d)) + (e + f)) + g`.
    fn inclusive_sum<T: Scannable>(&self, values: &Region<T>, sums: &mut Region<T>) -> Result<()> {
        wait(self.this(), |stream| stream.inclusive_sum(values, sums))
    }

    /// Makes `sums[i]` the sum of `values[..i]`: zero, and then the bits of
    /// [`inclusive_sum`](Self::inclusive_sum).
    fn exclusive_sum<T: Scannable>(&self, values: &Region<T>, sums: &mut Region<T>) -> Result<()> {
        wait(self.this(), |stream| stream.exclusive_sum(values, sums))
    }

    /// Copies the `values` whose flag is not zero to the start of `kept`, in their order, and returns
    /// how many they are. `kept` must have room for all `values`; the rest of it stays as it is.
    fn compact<T: Pod>(
        &self,
        values: &Region<T>,
        flags: &Region<u8>,
        kept: &mut Region<T>,
    ) -> Result<usize> {
        Spare::with(self.this(), |Spare { stream, words }| {
            let count = &mut words.slice_mut(..1)?;
            stream.compact(values, flags, kept, count)?;
            Ok(count.download()?[0] as usize)
        })
    }

    /// Adds each of the `values` to the slot that its index names, with one result in any order.
    ///
    /// A slot with `k` terms is off by no more than `k` float additions could be, whatever the other
    /// slots hold. If an index is out of range, no slot changes, and the first such is returned as
    /// [`Error::IndexOutOfRange`](host::Error::IndexOutOfRange).
    fn scatter_add<T: Scatterable>(
        &self,
        indices: &Region<u32>,
        values: &Region<T>,
        slots: &mut Region<T>,
    ) -> Result<()> {
        let len = slots.len();
        wait(self.this(), |stream| {
            scatter::scatter_add(stream, indices, values, slots, &|fault, _| {
                await_fault(fault, indices, len)
            })
        })
    }

    /// Fills `out` with deviates between 0 and 1: those of [`Random::new(seed, 0)`](device_kernels::random::Random),
    /// in their order. So a longer buffer starts with the same ones.
    fn fill_uniform<F: Deviate>(&self, seed: u64, out: &mut Region<F>) -> Result<()> {
        wait(self.this(), |stream| stream.fill_uniform(seed, out))
    }

    /// As [`fill_uniform`](Self::fill_uniform), with normal deviates of mean 0 and variance 1.
    fn fill_normal<F: Deviate>(&self, seed: u64, out: &mut Region<F>) -> Result<()> {
        wait(self.this(), |stream| stream.fill_normal(seed, out))
    }

    /// As [`fill_uniform`](Self::fill_uniform), with exponential deviates of mean 1.
    fn fill_exponential<F: Deviate>(&self, seed: u64, out: &mut Region<F>) -> Result<()> {
        wait(self.this(), |stream| stream.fill_exponential(seed, out))
    }

    /// As [`fill_uniform`](Self::fill_uniform), with the generator's raw words.
    fn fill_words(&self, seed: u64, out: &mut Region<u32>) -> Result<()> {
        wait(self.this(), |stream| stream.fill_words(seed, out))
    }

    /// Cuts `values` into blocks of `format`, of which the last may be short, and quantises each.
    ///
    /// `elements` are [packed](device_kernels::small::Packed), and any bits left in the last byte are zero.
    /// The format's `bytes_for` and `scales_for` give the two lengths.
    ///
    /// ```
    /// # use lockstep_algorithms::Algorithms;
    /// use device_kernels::small::scaled::MXFP4;
    ///
    /// # fn main() -> host::Result<()> {
    /// # let device = host::Device::cpu();
    /// let mut values = device.upload(&[100f32, -7.0, 50.0])?;
    /// let mut elements = device.zeros(MXFP4.bytes_for(values.len()))?;
    /// let mut scales = device.zeros(MXFP4.scales_for(values.len()))?;
    /// device.quantize(MXFP4, &values, &mut elements, &mut scales)?;
    /// device.dequantize(MXFP4, &elements, &scales, &mut values)?;
    /// assert_eq!(values.download()?, [96.0, -8.0, 48.0]);
    /// # Ok(())
    /// # }
    /// ```
    #[doc(alias = "quantise")]
    fn quantize<B: Blocks, T: Quantizable>(
        &self,
        format: B,
        values: &Region<T>,
        elements: &mut Region<u8>,
        scales: &mut Region<B::Scale>,
    ) -> Result<()> {
        wait(self.this(), |stream| {
            stream.quantize(format, values, elements, scales)
        })
    }

    /// The `values` that the results of [`quantize`](Self::quantize) stand for.
    fn dequantize<B: Blocks, T: Quantizable>(
        &self,
        format: B,
        elements: &Region<u8>,
        scales: &Region<B::Scale>,
        values: &mut Region<T>,
    ) -> Result<()> {
        wait(self.this(), |stream| {
            stream.dequantize(format, elements, scales, values)
        })
    }
}

impl Algorithms for Device {}

/// Keeps the trait to devices, so that it can gain operations.
pub trait Sealed {
    fn this(&self) -> &Device;
}

impl Sealed for Device {
    fn this(&self) -> &Device {
        self
    }
}

fn total<T: Summand>(device: &Device, terms: Terms<T>) -> Result<Accumulator<T::Total>> {
    let mut total = wait(device, |stream| {
        terms.accumulate(stream, 1, |total| Ok(total.download()?[0]))
    })?;
    total.normalize();
    Ok(total)
}

fn find<T: Ordered>(device: &Device, end: End, values: &Region<T>) -> Result<Option<(T, usize)>> {
    Spare::with(device, |Spare { stream, words }| {
        let (mut value, mut index) = words.split_at_mut(1)?;
        extreme::find(
            stream,
            end,
            values,
            &mut value.cast_mut()?.slice_mut(..1)?,
            &mut index,
        )?;
        drop((value, index));
        let words = words.download()?;
        let value = bytemuck::cast_slice(&words)[0];
        Ok((!values.is_empty()).then_some((value, words[1] as usize)))
    })
}

fn wait<R>(device: &Device, queue: impl FnOnce(&Stream) -> Result<R>) -> Result<R> {
    Spare::with(device, |spare| queue(&spare.stream))
}

/// Waits for the `fault`, and makes it an error.
fn await_fault(fault: &Region<u64>, indices: &Region<u32>, len: usize) -> Result<()> {
    match fault.download()?[0] {
        0 => Ok(()),
        fault => {
            let position = !fault as usize;
            let index = indices.slice(position..=position)?.download()?[0] as usize;
            Err(Error::IndexOutOfRange {
                position,
                index,
                len,
            })
        }
    }
}
