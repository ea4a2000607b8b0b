//! The CPU backend is a guest in its process: it survives destructors that wait, keeps its own
//! floating-point mode, and bounds its stacks. What concerns a whole process runs in a child.

use std::arch::asm;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitCode, Output};
use std::sync::Barrier;
use std::{env, fs, thread};

use host::{Device, Error, Launch};
use test_kernels::cpu::*;
use test_kernels::faults::all_panic;

use crate::refused;
use crate::support::{Outcome, Test, cpu};

const CHILD: &str = "LOCKSTEP_TEST_CPU";

pub fn tests() -> impl IntoIterator<Item = Test> {
    crate::tests![
        a_guard_that_waits_survives_a_panic.only(cpu),
        a_guard_that_waits_survives_a_stray_barrier.only(cpu),
        a_host_thread_that_unwinds_can_launch.only(cpu),
        a_launch_has_its_own_floating_point_mode.only(cpu),
        many_host_threads_can_launch_at_once.only(cpu),
        a_forked_process_can_launch.only(cpu),
        spare_stacks_keep_little_memory.only(cpu),
        an_overflow_names_the_kernel_and_the_limit.only(cpu),
        the_stack_can_be_raised.only(cpu),
        other_faults_go_to_the_handler_before_ours.only(cpu),
    ]
}

/// Runs one case, if this process is such a child.
pub fn as_child() -> Option<ExitCode> {
    let (which, device) = (env::var(CHILD).ok()?, Device::cpu());
    let no_core = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: the limit is a local.
    unsafe { libc::setrlimit(libc::RLIMIT_CORE, &raw const no_core) };
    let one = Launch::new(1, 1);
    match which.as_str() {
        "mode" => in_another_mode(&device),
        "callers" => many_callers(&device),
        "fork" => across_a_fork(&device),
        "memory" => deep_stacks(&device),
        "usual" => device.launch(&usual_stack, Launch::new(8, 2), (2000,)),
        "raised" => device.launch(&raised_stack, one, (u32::MAX,)),
        "foreign thread" => {
            let none = libc::stack_t {
                ss_sp: std::ptr::null_mut(),
                ss_flags: libc::SS_DISABLE,
                ss_size: 0,
            };
            // SAFETY: no handler is running.
            unsafe { libc::sigaltstack(&raw const none, std::ptr::null_mut()) };
            device.launch(&usual_stack, one, (2000,))
        }
        // SAFETY: nothing is mapped there, and the parent expects the fault.
        "wild" => unsafe { device.launch_unsafe(&write_to, one, (8,)) },
        _ => device.launch(&usual_stack, one, (0,)).map(|()| recurse(0)),
    }
    .unwrap();
    Some(ExitCode::SUCCESS)
}

fn recurse(depth: u64) {
    if std::hint::black_box(&[depth; 64])[0] < u64::MAX {
        recurse(depth + 1);
    }
}

fn child(which: &str) -> std::io::Result<(Output, String)> {
    let output = Command::new(env::current_exe()?)
        .env(CHILD, which)
        .output()?;
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    Ok((output, said))
}

fn child_succeeds(which: &str) -> Outcome {
    let (output, said) = child(which)?;
    assert!(output.status.success(), "{}: {said}", output.status);
    Ok(())
}

/// A block of 64 guarded threads, of which those from `first_bad` on panic.
fn guard(
    device: &Device,
    how: u32,
    barriers: u32,
    first_bad: usize,
    stray: usize,
) -> host::Result<()> {
    let (values, mut arrived) = (device.zeros(first_bad)?, device.zeros(1)?);
    let arguments = (how, barriers, stray, &values, &mut arrived);
    device.launch(&guarded, Launch::new(1, 64), arguments)
}

fn a_guard_that_waits_survives_a_panic(device: &Device) -> Outcome {
    for (how, barriers) in (0..WAITS).flat_map(|how| [(how, 0), (how, 1)]) {
        for first_bad in [0, 10, 63] {
            refused!(
                guard(device, how, barriers, first_bad, 64),
                Error::Panic(panic) if panic.thread == [first_bad as u32, 0, 0] && panic.file.ends_with("cpu.rs")
            );
            assert!(!thread::panicking());
        }
        guard(device, how, barriers, 64, 64)?;
    }
    Ok(())
}

fn a_guard_that_waits_survives_a_stray_barrier(device: &Device) -> Outcome {
    for how in 0..WAITS {
        refused!(guard(device, how, 1, 64, 20), Error::Divergence { .. });
        assert!(!thread::panicking());
    }
    Ok(())
}

fn a_host_thread_that_unwinds_can_launch(device: &Device) -> Outcome {
    struct Launches<'a>(&'a Device, &'a mut Vec<host::Result<()>>);
    impl Drop for Launches<'_> {
        fn drop(&mut self) {
            self.1
                .extend([64, 10].map(|first_bad| guard(self.0, 0, 1, first_bad, 64)));
        }
    }
    let mut results = Vec::new();
    let unwind = std::panic::AssertUnwindSafe(|| {
        let _launches = Launches(device, &mut results);
        std::panic::resume_unwind(Box::new(()))
    });
    assert!(std::panic::catch_unwind(unwind).is_err());
    assert!(
        matches!(results[..], [Ok(()), Err(Error::Panic(_))]),
        "{results:?}"
    );
    Ok(())
}

/// Flushes subnormals and rounds toward zero.
const ODD_MODE: u64 = if cfg!(target_arch = "x86_64") {
    0xffc0
} else {
    0x1c0_0000
};

/// Enters [`ODD_MODE`], and gives the mode before.
fn enter_odd_mode() -> u64 {
    let mut before = 0;
    // SAFETY: the child does no arithmetic on floats outside its kernels.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &raw mut before, in(reg) &ODD_MODE);
        #[cfg(target_arch = "aarch64")]
        asm!("mrs {}, fpcr", "msr fpcr, {}", out(reg) before, in(reg) ODD_MODE);
    }
    before
}

/// The workers start after the change, so they inherit the mode.
fn in_another_mode(device: &Device) -> host::Result<()> {
    const CASES: [[f32; 3]; 3] = [
        [1e-20, 1e-20, 1e-20 * 1e-20],
        [1e-40, 1e20, 1e-40 * 1e20],
        [1.0 / 3.0, 5.0, 1.0 / 3.0 * 5.0],
    ];
    enter_odd_mode();
    for blocks in [1, 64] {
        for [a, b, product] in CASES {
            let mut out = device.zeros(blocks)?;
            device.launch(&products, Launch::new(blocks, 1), (a, b, &mut out))?;
            let bits = Vec::from_iter(out.download()?.into_iter().map(f32::to_bits));
            assert_eq!(bits, vec![product.to_bits(); blocks]);
            assert_eq!(enter_odd_mode(), ODD_MODE);
        }
        refused!(
            device.launch(&all_panic, Launch::new(blocks, 1), ()),
            Error::Panic(_)
        );
        assert_eq!(enter_odd_mode(), ODD_MODE);
    }
    Ok(())
}

fn a_launch_has_its_own_floating_point_mode(_: &Device) -> Outcome {
    child_succeeds("mode")
}

fn many_callers(device: &Device) -> host::Result<()> {
    const CALLERS: usize = 48;
    let start = Barrier::new(CALLERS);
    let call = || {
        start.wait();
        (0..3).try_for_each(|_| device.launch(&usual_stack, Launch::new(1, 1024), (0,)))
    };
    thread::scope(|scope| {
        let callers = Vec::from_iter((0..CALLERS).map(|_| scope.spawn(call)));
        callers
            .into_iter()
            .try_for_each(|caller| caller.join().unwrap())
    })?;
    let mappings = fs::read_to_string("/proc/self/maps")
        .unwrap()
        .lines()
        .count();
    assert!(mappings < 52_000, "{mappings} mappings are left");
    Ok(())
}

fn many_host_threads_can_launch_at_once(_: &Device) -> Outcome {
    child_succeeds("callers")
}

fn across_a_fork(device: &Device) -> host::Result<()> {
    let launch = || device.launch(&usual_stack, Launch::new(64, 2), (0,));
    launch()?;
    let mut status = -1;
    // SAFETY: the other threads are idle, and the status is a local.
    unsafe {
        let forked = libc::fork();
        if forked == 0 {
            // A launch that waits for the parent's threads never ends by itself.
            libc::alarm(60);
            libc::_exit(launch().is_err().into());
        }
        libc::waitpid(forked, &raw mut status, 0);
    }
    assert_eq!(status, 0);
    Ok(())
}

fn a_forked_process_can_launch(_: &Device) -> Outcome {
    child_succeeds("fork")
}

fn deep_stacks(device: &Device) -> host::Result<()> {
    let resident_kib = || -> usize {
        let status = fs::read_to_string("/proc/self/status").unwrap();
        let rest = status.split_once("VmRSS:").unwrap().1;
        rest.split_whitespace().next().unwrap().parse().unwrap()
    };
    device.launch(&usual_stack, Launch::new(2, 128), (0,))?;
    let before = resident_kib();
    device.launch(&usual_stack, Launch::new(2, 128), (400,))?;
    let kept = resident_kib().saturating_sub(before);
    assert!(kept < 10 << 10, "{kept} KiB are kept");
    Ok(())
}

fn spare_stacks_keep_little_memory(_: &Device) -> Outcome {
    child_succeeds("memory")
}

fn an_overflow_names_the_kernel_and_the_limit(_: &Device) -> Outcome {
    for (which, kernel, limit) in [
        ("usual", "`usual_stack`", "1048576 bytes"),
        ("foreign thread", "`usual_stack`", "1048576 bytes"),
        ("raised", "`raised_stack`", "2648576 bytes"),
    ] {
        let (output, said) = child(which)?;
        assert_eq!(output.status.signal(), Some(libc::SIGABRT), "{which}");
        assert!(said.contains(kernel) && said.contains(limit), "{said}");
    }
    Ok(())
}

fn the_stack_can_be_raised(device: &Device) -> Outcome {
    device.launch(&usual_stack, Launch::new(1, 2), (1,))?;
    Ok(device.launch(&raised_stack, Launch::new(1, 2), (2000,))?)
}

fn other_faults_go_to_the_handler_before_ours(_: &Device) -> Outcome {
    let (output, said) = child("wild")?;
    assert_eq!(
        (output.status.signal(), said.as_str()),
        (Some(libc::SIGSEGV), "")
    );
    let (_, said) = child("host overflow")?;
    assert!(said.contains("has overflowed its stack"), "{said}");
    Ok(())
}
