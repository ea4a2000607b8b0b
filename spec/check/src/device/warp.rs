//! The checks of the `warp` family, against its definitions. The CPU runs both wave sizes.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::{LazyLock, Mutex};

use host::{Device, DeviceId, Launch};
use lockstep_spec::operation::Wave;
use lockstep_spec::{Function, Param, Type, Variant};
use lockstep_suite::warp::{COUNTED, Results, active_lanes, masked_groups, place_of, whole_waves};

use super::Trial;

/// Makes the waves that are tried from a lane's number: distinct values, a few that repeat, all
/// the same and odd, and all even and different in the high word alone.
const WAVES: [fn(u64) -> u64; 4] = [
    |lane| (lane + 2) * 0x1_0000_0003,
    |lane| lane * lane % 5,
    |_| 7,
    |lane| lane << 33,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kernel {
    Whole,
    Active,
    Masked { width: usize },
}

pub(super) fn check(device: &Device, function: &Function, operation: Wave) -> host::Result<Trial> {
    let (operation, is_masked) = (place_of(operation), function.variant == Variant::Masked);
    let is_narrow = function.params.get(usize::from(is_masked)) == Some(&Param::Value(Type::U32));
    let mut trial = Trial::default();

    for device in at_each_wave_size(device) {
        let size = device.wave_size();
        let values = WAVES.iter().flat_map(|value| (0..size as u64).map(value));
        let values: Vec<u64> = values
            .map(|value| {
                if is_narrow {
                    value & u64::from(u32::MAX)
                } else {
                    value
                }
            })
            .collect();
        let whole = [0, 5, 33, 64].map(|distance| (Kernel::Whole, distance));
        let own = match is_masked {
            true => [(1, 0), (4, 1), (8, 11), (size, 17)]
                .map(|(width, distance)| (Kernel::Masked { width }, distance)),
            false => [1, 31, 63, 100].map(|distance| (Kernel::Active, distance)),
        };
        for (kernel, distance) in own.into_iter().chain(whole) {
            let case = (device.id(), size, is_narrow, kernel, distance);
            let all = once(case, || run(&device, kernel, &values, is_narrow, distance))?;
            for (i, results) in all.iter().enumerate() {
                let (wave, lane) = (&values[i / size * size..][..size], i % size);
                let (got, wanted) = (
                    results[operation],
                    expected(kernel, wave, lane, distance)[operation],
                );
                trial.samples += 1;
                if got != wanted && trial.fault.is_none() {
                    trial.fault = Some(format!(
                        "{}: lane {lane} of {size} got {got:#x}, not {wanted:#x} ({kernel:?}, distance {distance}, values {wave:x?})",
                        function.label
                    ));
                }
            }
        }
    }
    Ok(trial)
}

/// A GPU, or the CPU with waves of 32 lanes and of 64.
pub(super) fn at_each_wave_size(device: &Device) -> impl Iterator<Item = Device> {
    let other = (!device.is_gpu()).then(Device::cpu_wave64);
    [device.clone()].into_iter().chain(other)
}

/// A device, its wave size, whether the values are narrow, the kernel and the distance.
type Case = (DeviceId, usize, bool, Kernel, usize);

/// Each kernel runs every operation, so the checks of all functions share its results.
fn once(case: Case, run: impl Fn() -> host::Result<Vec<Results>>) -> host::Result<Vec<Results>> {
    static KNOWN: LazyLock<Mutex<HashMap<Case, Vec<Results>>>> = LazyLock::new(Mutex::default);
    let mut known = KNOWN.lock().expect("a launch does not panic");
    Ok(match known.entry(case) {
        Entry::Occupied(entry) => entry.get().clone(),
        Entry::Vacant(entry) => entry.insert(run()?).clone(),
    })
}

fn run(
    device: &Device,
    kernel: Kernel,
    values: &[u64],
    is_narrow: bool,
    distance: usize,
) -> host::Result<Vec<Results>> {
    let (shape, distance) = (Launch::new(2, values.len() / 2), distance as u32);
    let mut out = device.zeros(values.len())?;
    macro_rules! launch_at {
        ($type:ty) => {{
            let values = device.upload(
                &values
                    .iter()
                    .map(|&value| value as $type)
                    .collect::<Vec<_>>(),
            )?;
            match kernel {
                Kernel::Whole => {
                    device.launch(&whole_waves::<$type>, shape, (&values, distance, &mut out))
                }
                Kernel::Active => {
                    device.launch(&active_lanes::<$type>, shape, (&values, distance, &mut out))
                }
                Kernel::Masked { width } => device.launch(
                    &masked_groups::<$type>,
                    shape,
                    (&values, distance, width as i32, &mut out),
                ),
            }
        }};
    }
    if is_narrow {
        launch_at!(u32)
    } else {
        launch_at!(u64)
    }?;
    out.download()
}

fn expected(kernel: Kernel, wave: &[u64], lane: usize, distance: usize) -> Results {
    let (width, flip) = match kernel {
        Kernel::Masked { width } if lane / width % 2 == 1 => return Results::default(),
        Kernel::Masked { width } => (width, distance % width),
        Kernel::Whole | Kernel::Active => (wave.len(), distance),
    };
    let (first, own) = (lane / width * width, lane % width);
    let group = &wave[first..first + width];
    let mask = |chosen: &dyn Fn(u64) -> bool| {
        (0..width)
            .filter(|&i| chosen(group[i]))
            .map(|i| 1 << (first + i))
            .sum()
    };
    let or_own = |source: Option<usize>| {
        *source
            .and_then(|source| group.get(source))
            .unwrap_or(&group[own])
    };
    let counted = |among: std::ops::Range<usize>| {
        (among
            .filter(|&other| other < lane && COUNTED >> other & 1 == 1)
            .count()
            + distance) as u64
    };
    [
        group[distance % width],
        or_own(own.checked_sub(distance)),
        or_own(Some(own + distance)),
        or_own(Some(own ^ flip)),
        mask(&|value| value % 2 == 1),
        group.iter().all(|value| value % 2 == 1).into(),
        group.iter().any(|value| value % 2 == 1).into(),
        mask(&|value| value == group[own]),
        group.iter().all(|&value| value == group[own]).into(),
        group[0],
        (0..lane).map(|other| 1 << other).sum(),
        1 << lane,
        (lane + 1..wave.len()).map(|other| 1 << other).sum(),
        counted(0..32),
        counted(32..64),
    ]
}
