//! Compares the devices with each other.

use std::fmt::Debug;

use bytemuck::{Pod, bytes_of};

use crate::error::Difference;
use crate::{Device, DeviceId, Error, Result};

/// Runs `work` on every device, and gives its results if they have the same bits on all.
///
/// The devices are the CPU with waves of 32 lanes, the CPU with 64, and each GPU that is new enough
/// to run kernels, in that order. If `LOCKSTEP_DEVICE` is set, no GPU takes part but the one that it
/// names, and that one must be there.
///
/// `work` gives a `Vec` or an array, of numbers or of any plain data made of them. The two zeros
/// differ, and any NaN matches any other. The first element that differs is an
/// [`Error::Difference`]. An error of `work`, or another number of results, is an [`Error::OnDevice`].
///
/// ```no_run
/// use device_kernels::prelude::*;
///
/// #[kernel]
/// fn roots(total: Sum<f64>) {
///     total.add(math::cbrt(thread::index().get() as f64));
/// }
///
/// # fn main() -> host::Result<()> {
/// let [total] = host::validate::same_on_every_device(|device| {
///     let mut total = device.zeros(1)?;
///     device.launch(&roots, 1024, (&mut total,))?;
///     Ok([total.value()?])
/// })?;
/// # Ok(())
/// # }
/// ```
pub fn same_on_every_device<T, Results>(
    mut work: impl FnMut(&Device) -> Result<Results>,
) -> Result<Results>
where
    T: Pod + PartialEq + Debug,
    Results: AsRef<[T]>,
{
    let mut gpus = match DeviceId::from_env()? {
        Some(id) => vec![Device::open(id)?],
        None => Vec::from_iter(Device::all()?.into_iter().filter(|one| !one.is_too_old())),
    };
    gpus.retain(Device::is_gpu);

    let mut run = |device: &Device| work(device).map_err(|error| on(device, error));
    let expected = run(&Device::cpu())?;
    for device in [Device::cpu_wave64()].iter().chain(&gpus) {
        compare(device, run(device)?.as_ref(), expected.as_ref())?;
    }
    Ok(expected)
}

fn on(device: &Device, error: Error) -> Error {
    Error::OnDevice {
        device: device.to_string(),
        error: Box::new(error),
    }
}

fn compare<T: Pod + PartialEq + Debug>(device: &Device, actual: &[T], cpus: &[T]) -> Result<()> {
    let (found, expected) = (actual.len(), cpus.len());
    if found != expected {
        return Err(on(device, Error::LengthMismatch { expected, found }));
    }
    let mut differing = (0..found).filter(|&index| !is_same(&actual[index], &cpus[index]));
    let Some(index) = differing.next() else {
        return Ok(());
    };
    Err(Error::Difference(Box::new(Difference {
        device: device.to_string(),
        index,
        actual: format!("{:?}", actual[index]),
        expected: format!("{:?}", cpus[index]),
        failures: 1 + differing.count(),
    })))
}

/// A value that holds a NaN is unequal to itself. Its other fields must still agree, and `Debug`
/// shows those exactly, but no NaN's sign or payload.
fn is_same<T: Pod + PartialEq + Debug>(a: &T, b: &T) -> bool {
    bytes_of(a) == bytes_of(b) || (a.ne(a) && format!("{a:?}") == format!("{b:?}"))
}
