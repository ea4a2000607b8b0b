//! The comparisons of `host::validate`, at their edges.

use host::validate::{
    Mismatch, same_on_every_device, within_absolute, within_relative, within_ulps,
};
use host::{Device, DeviceId, Error, Launch};
use test_kernels::waves::wave_sums;

fn mismatch(result: host::Result<()>) -> Mismatch {
    match result {
        Err(Error::Mismatch(mismatch)) => mismatch,
        other => panic!("expected a mismatch, got {other:?}"),
    }
}

#[test]
fn the_worst_element_is_reported() {
    let step = |ulps| f32::from_bits(1f32.to_bits() + ulps);
    within_ulps(&[step(3), step(9), step(5)], &[1.0; 3], 9).unwrap();
    let worst = mismatch(within_ulps(&[step(3), step(9), step(5)], &[1.0; 3], 3));
    assert_eq!((worst.index, worst.error, worst.failures), (1, 9.0, 2));
    assert_eq!(
        mismatch(within_relative(
            &[1.1, 200.0, 10.0],
            &[1.0, 190.0, 8.0],
            0.06
        ))
        .index,
        2
    );
    assert_eq!(
        mismatch(within_absolute(
            &[1.1, 200.0, 10.0],
            &[1.0, 190.0, 8.0],
            0.06
        ))
        .index,
        1
    );
}

#[test]
fn nan_and_infinity_match_only_their_like() {
    let (nan, infinity) = (f64::NAN, f64::INFINITY);
    let comparisons: [fn(f64, f64) -> host::Result<()>; 3] = [
        |a, b| within_ulps(&[a], &[b], u32::MAX),
        |a, b| within_relative(&[a], &[b], 1.0),
        |a, b| within_absolute(&[a], &[b], f64::INFINITY),
    ];
    for compare in comparisons {
        compare(nan, -nan).unwrap();
        compare(infinity, infinity).unwrap();
        for (a, b) in [
            (nan, 1.0),
            (1.0, nan),
            (infinity, f64::MAX),
            (infinity, -infinity),
            (nan, infinity),
        ] {
            assert_eq!(mismatch(compare(a, b)).error, infinity);
        }
    }
}

#[test]
fn the_zeros_are_one_ulp_apart() {
    assert_eq!(mismatch(within_ulps(&[0.0f32], &[-0.0], 0)).error, 1.0);
    within_ulps(&[0.0f32, -0.0, 0.0], &[-0.0, -0.0, -f32::from_bits(1)], 1).unwrap();
    within_relative(&[0.0f32], &[-0.0], 0.0).unwrap();
    assert_eq!(
        mismatch(within_ulps(&[1.0f32], &[-1.0], u32::MAX)).error,
        f64::INFINITY
    );
}

#[test]
fn lengths_must_agree() {
    assert!(matches!(
        within_ulps(&[1.0f32], &[], 0),
        Err(Error::LengthMismatch {
            expected: 0,
            found: 1
        })
    ));
}

#[test]
fn work_runs_at_both_wave_sizes_and_gives_its_results() {
    let mut wave_sizes = Vec::new();
    let results = same_on_every_device(|device| {
        wave_sizes.push(device.wave_size());
        device.upload(&[1u8, 2, 3])?.download()
    });
    assert_eq!(results.unwrap(), [1, 2, 3]);
    assert_eq!(wave_sizes[..2], [32, 64]);
    if DeviceId::from_env().unwrap().is_none() {
        assert_eq!(wave_sizes.len(), 1 + Device::all().unwrap().len());
    }
}

#[test]
fn a_kernel_that_depends_on_the_wave_size_is_caught() {
    let outcome = same_on_every_device(|device| {
        let mut values = device.upload(&[[0; 3].as_slice(), &[1; 61]].concat())?;
        device.launch(&wave_sums, Launch::new(1, 64), (&mut values,))?;
        values.download()
    });
    let Err(Error::Difference(difference)) = outcome else {
        panic!("expected a difference, got {outcome:?}");
    };
    assert_eq!((difference.index, difference.failures), (3, 61));
    let rest = "gives [3] = 61, but the CPU with 32-lane waves gives 29; elements that differ: 61";
    let device = Device::cpu_wave64();
    assert_eq!(difference.to_string(), format!("{device} {rest}"));
}

#[test]
fn between_devices_only_a_nan_may_have_other_bits() {
    let agree = |cpus: [f32; 2], others: [f32; 2]| {
        let of = |device: &Device| {
            if *device == Device::cpu() {
                cpus
            } else {
                others
            }
        };
        match same_on_every_device(|device| Ok([of(device)])) {
            Ok(_) => true,
            Err(Error::Difference(_)) => false,
            Err(other) => panic!("{other}"),
        }
    };
    let (nan, other_nan) = (f32::NAN, f32::from_bits(0xff80_0001));
    assert!(agree([nan, 1.0], [other_nan, 1.0]));
    assert!(!agree([nan, 1.0], [nan, 1f32.next_up()]));
    assert!(!agree([nan, 0.0], [nan, -0.0]));
    assert!(!agree([0.0, 1.0], [-0.0, 1.0]));
    assert!(!agree([nan, 1.0], [f32::INFINITY, 1.0]));
    assert!(!agree([1.0, 1.0], [nan, 1.0]));
}

#[test]
fn a_failure_or_another_length_names_its_device() {
    let lengths = same_on_every_device(|device| Ok(vec![0; device.wave_size()]));
    let failure = same_on_every_device(|device| {
        let mut buffer = device.zeros::<i32>(32)?;
        buffer.copy_from(&vec![0; device.wave_size()])?;
        buffer.download()
    });
    for outcome in [lengths, failure] {
        let Err(Error::OnDevice { device, error, .. }) = outcome else {
            panic!("expected a device's error, got {outcome:?}");
        };
        assert_eq!(device, Device::cpu_wave64().to_string());
        assert!(matches!(*error, Error::LengthMismatch { found: 64, .. }));
    }
}
