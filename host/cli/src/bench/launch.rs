//! A typed launch against a bare call of the driver, and a replay against the driver's own graph.

use std::ffi::{c_char, c_int, c_uint, c_void};
use std::ptr::null_mut;

use host::{Buffer, Launch, Module, Result, Stream};
use lockstep_benchmarks::whole::scale;
use lockstep_spec::Type;

use super::arena::Arena;
use super::bare::{Driver, Handle, checked, many_calls, race};
use super::contest::Outcome;
use super::inputs::planes;
use super::mode::Mode;
use super::source::PRELUDE;
use crate::vendor::{self, Vendor};

const SOURCE: &str = include_str!("cuda/scale.cu");

const THREADS: usize = 32;

const FACTOR: f32 = 2.0;

/// The launches of one recorded step.
const STEP: usize = 16;

type LaunchKernel = unsafe extern "C" fn(
    function: Handle,
    grid_x: c_uint,
    grid_y: c_uint,
    grid_z: c_uint,
    block_x: c_uint,
    block_y: c_uint,
    block_z: c_uint,
    shared_bytes: c_uint,
    stream: Handle,
    params: *mut *mut c_void,
    extra: *mut *mut c_void,
) -> c_int;

/// Loads the vendor's kernel without `host`, for good. The result launches it on `stream`.
///
/// # Safety
/// Both addresses must have [`THREADS`] values, and they and the stream outlast every launch.
unsafe fn bare_launch(
    driver: Driver,
    stream: &Stream,
    (mut from, mut to): (*const f32, *mut f32),
) -> Result<impl FnMut() -> c_int + use<>, vendor::Error> {
    let (device, stream) = (stream.device(), stream.as_raw());
    let code = Vendor::of(device)?.build(device.architecture(), &format!("{PRELUDE}{SOURCE}"))?;
    let (mut module, mut function) = (null_mut(), null_mut());
    // SAFETY: both drivers give these calls these signatures, and the code is kept for good.
    let launch: LaunchKernel = unsafe {
        let load: unsafe extern "C" fn(*mut Handle, *const u8) -> c_int =
            driver.function("cuModuleLoadData", "hipModuleLoadData")?;
        let find: unsafe extern "C" fn(*mut Handle, Handle, *const c_char) -> c_int =
            driver.function("cuModuleGetFunction", "hipModuleGetFunction")?;
        succeed(load(&mut module, code.leak().as_ptr()), "load its code")?;
        succeed(
            find(&mut function, module, c"scale".as_ptr()),
            "find its kernel",
        )?;
        driver.function("cuLaunchKernel", "hipModuleLaunchKernel")?
    };
    let (mut factor, mut len, threads) = (FACTOR, THREADS, THREADS as c_uint);
    Ok(move || {
        let mut params = [
            (&raw mut factor).cast(),
            (&raw mut from).cast(),
            (&raw mut to).cast(),
            (&raw mut len).cast(),
        ];
        let params = params.as_mut_ptr();
        // SAFETY: these are its parameters, and the caller answers for the addresses.
        unsafe {
            launch(
                function,
                1,
                1,
                1,
                threads,
                1,
                1,
                0,
                stream,
                params,
                null_mut(),
            )
        }
    })
}

/// Captures a step of `launch` on `stream`, for good. The result replays it there.
///
/// # Safety
/// The stream must outlast every replay, and so must what `launch` uses.
unsafe fn bare_replay(
    driver: Driver,
    stream: Handle,
    mut launch: impl FnMut() -> c_int,
) -> Result<impl FnMut() -> c_int, vendor::Error> {
    const MODE_RELAXED: c_uint = 2;
    let (mut graph, mut instance) = (null_mut(), null_mut());
    // SAFETY: both drivers give these calls these signatures, and the handles are live.
    unsafe {
        let begin: unsafe extern "C" fn(Handle, c_uint) -> c_int =
            driver.function("cuStreamBeginCapture_v2", "hipStreamBeginCapture")?;
        let end: unsafe extern "C" fn(Handle, *mut Handle) -> c_int =
            driver.function("cuStreamEndCapture", "hipStreamEndCapture")?;
        let instantiate: unsafe extern "C" fn(*mut Handle, Handle, u64) -> c_int = driver
            .function(
                "cuGraphInstantiateWithFlags",
                "hipGraphInstantiateWithFlags",
            )?;
        let replay: unsafe extern "C" fn(Handle, Handle) -> c_int =
            driver.function("cuGraphLaunch", "hipGraphLaunch")?;
        succeed(begin(stream, MODE_RELAXED), "begin a capture")?;
        let launched = (0..STEP).fold(0, |status, _| status | launch());
        succeed(launched | end(stream, &mut graph), "capture a step")?;
        succeed(
            instantiate(&mut instance, graph, 0),
            "instantiate its graph",
        )?;
        Ok(move || replay(instance, stream))
    }
}

fn succeed(status: c_int, task: &str) -> Result<(), vendor::Error> {
    match status {
        0 => Ok(()),
        _ => Err(vendor::Error::Failed(format!("the driver did not {task}"))),
    }
}

/// Draws the input, and gives an output for each side.
fn prepare(arena: &mut Arena) -> Result<[Buffer<f32>; 2]> {
    planes(arena, THREADS, 1, [(Type::F32, (1.0, 2.0))])?;
    let device = arena.stream.device();
    Ok([device.zeros(THREADS)?, device.zeros(THREADS)?])
}

/// Each run queues many launches of a tiny kernel on one stream, and waits for them.
pub fn run(arena: &mut Arena, _: Mode, _: Option<&Module>) -> Result<Outcome> {
    let [mut ours, mut theirs] = prepare(arena)?;
    let (stream, values) = (&arena.stream, arena.input.cast::<f32>()?);
    let addresses = (values.as_raw()?, theirs.as_raw_mut()?);
    // SAFETY: both buffers have that many values, and the race waits for its launches.
    let bare = Driver::with(stream, "launch", |driver| unsafe {
        bare_launch(driver, stream, addresses)
    });
    let shape = Launch::new(1, THREADS);
    let launch = || stream.launch(&scale, shape, (FACTOR, &values, &mut ours));
    let outcome = race(arena, (many_calls(arena), 1), launch, bare)?;
    checked(outcome, || Ok(ours.download()? == theirs.download()?))
}

/// The same launches, in recorded steps. Each launch is an evaluation.
pub fn replay(arena: &mut Arena, _: Mode, _: Option<&Module>) -> Result<Outcome> {
    let [mut ours, mut theirs] = prepare(arena)?;
    let (stream, values) = (&arena.stream, arena.input.cast::<f32>()?);
    let addresses = (values.as_raw()?, theirs.as_raw_mut()?);
    // SAFETY: both buffers have that many values, and the race waits for its replays.
    let bare = Driver::with(stream, "replay", |driver| unsafe {
        bare_replay(
            driver,
            stream.as_raw(),
            bare_launch(driver, stream, addresses)?,
        )
    });
    let shape = Launch::new(1, THREADS);
    let step = stream.device().record(|stream| {
        (0..STEP).try_for_each(|_| stream.launch(&scale, shape, (FACTOR, &values, &mut ours)))
    })?;
    let outcome = race(
        arena,
        (many_calls(arena).div_ceil(4), STEP),
        || stream.replay(&step),
        bare,
    )?;
    checked(outcome, || Ok(ours.download()? == theirs.download()?))
}
