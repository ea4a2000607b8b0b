//! The `lockstep` binary, as a user runs it. Everything here runs on the CPU.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::{fs, thread};

use serde_json::Value;

fn spawn(arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lockstep"));
    command
        .args(arguments.split(' '))
        .env("LOCKSTEP_DEVICE", "cpu");
    command.current_dir(env!("CARGO_TARGET_TMPDIR"));
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// The exit status, the standard output and the standard error.
fn run(arguments: &str, input: &[u8]) -> (i32, String, String) {
    let mut child = spawn(arguments);
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // The command may refuse the input before it has read all of it.
        scope.spawn(move || stdin.write_all(input).is_ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn output(arguments: &str) -> String {
    let (status, out, errors) = run(arguments, b"");
    assert_eq!(status, 0, "lockstep {arguments}: {out}{errors}");
    out
}

fn json(arguments: &str) -> Vec<Value> {
    serde_json::from_str(&output(arguments)).unwrap()
}

#[test]
fn the_device_may_come_before_the_command() {
    assert_eq!(output("--device cpu eval exp -0"), "1\n");
    assert_eq!(output("--device=cpu eval exp -0"), "1\n");
    for line in ["eval exp 1", "check expf", "expf"] {
        let (status, _, errors) = run(&format!("--device cuda:99 {line}"), b"");
        assert!(status == 3 && errors.contains("cuda:99"), "{errors}");
    }
}

#[test]
fn eval_prints_the_results_of_a_call() {
    for (call, results) in [
        ("__double2int_rd -0.5", "-1"),
        ("__double2int_rn NaN", "0"),
        ("__int2float_rd 16777219", "16777218"),
        ("__fsqrt_ru --bits 0x40000000", "0x3fb504f4"),
        ("__float2half_rz 0x39587000 --bits", "0x0ac3"),
        ("fmin -inf NaN --device cpu", "-inf"),
        ("exp -Infinity", "0"),
        ("frexpf -0x1.8p3", "-0.75 4"),
        ("sincosf -0.0", "-0 1"),
        ("ldexp 1, -1074", "5e-324"),
        ("normf 2 3 4", "5"),
        ("isnan:f32 nan", "true"),
        ("isnan:f64 --bits 0x0", "0x0"),
        ("__hadd:i32 3 -8", "-3"),
        ("__hadd:bf16 0.1 0", "0.1"),
        ("h2ceil:f16x2 1.5 -2.5", "2 -2"),
        ("h2ceil:f16x2 --bits 0xc1003e00", "0xc0004000"),
        ("__hip_cvt_float_to_fp8 1000 SATFINITE E4M3", "450"),
        ("__hip_cvt_float_to_fp4 2.5 E2M1 Nearest", "2"),
        (
            "__hip_cvt_float2_to_fp4x2 --bits 0xc0c000003f800000 E2M1 Up",
            "0xf2",
        ),
        (
            "__hip_cvt_float_to_fp6 7.1 __HIP_E2M3 hipRoundPosInf",
            "7.5",
        ),
        ("__hip_cvt_float_to_e8m0 -33 NOSAT Down", "32"),
        ("cast::stochastic:f4e2m1 4.5 0xc0000000", "6"),
        (
            "__hip_cvt_double2_to_fp8x2 --bits 0x40000000000000003ff0000000000000 0x0 0x1",
            "0x403c",
        ),
    ] {
        assert_eq!(
            output(&format!("eval {call}")),
            format!("{results}\n"),
            "{call}"
        );
    }
}

#[test]
fn eval_reads_files_as_people_save_them() {
    let input = "\u{feff}# x, n\r\n1.5f, 1\r\n\r\n+3\t-1 # halved\r\n,,\r\n 1E-3 0,\r\n0x1.8p3,0";
    let (status, out, _) = run("eval ldexpf", input.as_bytes());
    assert_eq!((status, &*out), (0, "3\n1.5\n0.001\n12\n"));
}

#[test]
fn eval_answers_up_to_a_bad_line_and_names_it() {
    let long = "1".repeat(70_000);
    for (line, cause) in [
        ("1 2.5", "`2.5` is not an integer"),
        ("1,5 2", "takes 2 arguments (f32, i32), found 3; a comma"),
        ("1,,2", "argument 2 is empty"),
        ("0x3f800000 1", "could be a value or a bit pattern"),
        ("#DIV/0!,1", "a spreadsheet's error"),
        ("one 1", "`one` is not a number"),
        (&long, "longer than 64 KiB"),
    ] {
        let (status, out, errors) = run("eval ldexpf", format!("1 1\n\n{line}\n2 2\n").as_bytes());
        assert_eq!((status, &*out), (2, "2\n"), "{errors}");
        assert!(
            errors.contains("line 3: ") && errors.contains(cause),
            "{errors}"
        );
    }
}

#[test]
fn eval_answers_each_line_as_it_comes_and_ends_quietly_at_a_closed_pipe() {
    let mut child = spawn("eval exp2 --device cpu");
    let (mut input, mut answers) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()),
    );
    let mut answer = String::new();
    input.write_all(b"3\n").unwrap();
    answers.read_line(&mut answer).unwrap();
    assert_eq!(answer, "8\n");

    drop(answers);
    while input.write_all(b"4\n").is_ok() {}
    let end = child.wait_with_output().unwrap();
    assert_eq!((end.status.code(), &*end.stderr), (Some(0), &b""[..]));
}

#[test]
fn bad_usage_is_status_2_and_a_missing_device_3() {
    for (arguments, status, message) in [
        ("eval epxf 1", 2, "did you mean `expf`?"),
        ("check trigg", 2, "did you mean `trig`?"),
        ("eval isnan 1", 2, "isnan:f32 or isnan:f64"),
        ("eval atomicAdd 1", 2, "depends on other threads"),
        ("eval __shfl 1", 2, "depends on other threads"),
        ("eval expf 1 2", 2, "takes 1 argument"),
        ("eval expf --bits 1.0", 2, "not a bit pattern"),
        ("eval normf 17", 2, "not a length"),
        ("check expf --samples 0", 2, "--samples"),
        ("check expf --vendor", 2, "the CPU has no vendor"),
        ("check expf --device tpu", 2, "tpu"),
        ("check expf --device cuda:99", 3, "cuda"),
        ("eval expf 1 --device hip:99", 3, "hip"),
    ] {
        let (got, out, errors) = run(arguments, b"");
        assert_eq!((got, &*out), (status, ""), "{arguments}: {errors}");
        assert!(
            errors.to_lowercase().contains(&message.to_lowercase()),
            "{arguments}: {errors}"
        );
    }
}

#[test]
fn check_is_the_default_command_and_says_where_it_ran() {
    let table = output("expf float_math --samples 100");
    let starts: Vec<Vec<_>> = table
        .lines()
        .map(|line| line.split_whitespace().take(2).collect())
        .collect();
    assert_eq!(
        starts,
        [
            ["device:", "cpu"],
            ["name", "result"],
            ["expf", "ok"],
            ["float_math", "ok"]
        ]
    );
}

#[test]
fn check_reports_in_json_what_its_seed_decides() {
    let check = |seed| {
        json(&format!(
            "check pow __popc --json --samples 2000 --seed {seed}"
        ))
    };
    let [pow, popc] = &check(1)[..] else {
        panic!("two names, two objects")
    };
    assert_eq!(
        (&pow["name"], &pow["device"], &pow["pass"]),
        (&"pow".into(), &"cpu".into(), &true.into())
    );
    assert!(pow["samples"].as_u64().unwrap() > 2000 && pow["bound"] == "< 1 ULP");
    assert!((0.49..1.0).contains(&pow["max_ulp"].as_f64().unwrap()));
    assert!(popc["max_ulp"].is_null() && popc["worst_input"].is_null());
    assert_eq!(*pow, check(1)[0]);
    assert_ne!(pow["worst_input"], check(2)[0]["worst_input"]);

    let worst: Vec<_> = pow["worst_input"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(Value::as_str)
        .collect();
    assert!(output(&format!("eval pow --bits {}", worst.join(" "))).starts_with("0x"));
}

#[test]
#[cfg(feature = "exhaustive")]
fn exhaustive_sweeps_wide_inputs_and_enumerates_narrow_ones() {
    let found = json("check expf hexp:f16 --json --samples 1 --exhaustive --sweep-bits 16");
    assert!(found[0]["samples"].as_u64() > Some(1 << 16) && found[0]["exhaustive"] == false);
    assert!(found[1]["samples"] == 1 << 16 && found[1]["exhaustive"] == true);
}

#[test]
fn plot_draws_the_functions_of_one_float() {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/plots");
    let _ = fs::remove_dir_all(folder);
    output("check logf powf __popc --samples 1 --plot plots");
    let files: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|file| file.unwrap().file_name())
        .collect();
    assert_eq!(files, ["logf.svg"]);
    let svg = fs::read_to_string(format!("{folder}/logf.svg")).unwrap();
    assert!(svg.starts_with("<svg") && svg.contains("logf on cpu") && !svg.contains("NaN"));
}

#[test]
fn list_and_devices_show_what_there_is() {
    let listed = json("list --json");
    assert_eq!(listed.len(), lockstep_spec::functions().len());
    assert!(
        listed.iter().any(
            |entry| entry["name"] == "frexpf" && entry["signature"] == "(f32, *mut i32) -> f32"
        )
    );
    assert!(
        output("devices")
            .lines()
            .any(|line| line.starts_with("cpu"))
    );
}

#[test]
#[cfg(feature = "exhaustive")]
fn a_function_without_a_hip_name_goes_by_its_module() {
    assert_eq!(output("eval native::sincosf -0.0"), "-0 1\n");
    assert_eq!(output("eval correct::powf:f32 2 3"), "8\n");

    let [listed, hips] = &json("list native::sincosf __sincosf --json")[..] else {
        panic!("two names, two objects")
    };
    assert!(listed["name"] == "native::sincosf" && listed["signature"] == "(f32) -> (f32, f32)");
    assert!(listed["hip_name"].is_null() && hips["hip_name"] == "__sincosf");

    let checked = json(
        "check native::sincosf --json --samples 1 --exhaustive --sweep-bits 16 --plot by-path",
    );
    assert!(checked[0]["pass"] == true && checked[0]["samples"].as_u64() > Some(1 << 16));
    assert!(checked[0]["max_ulp"].as_f64() > Some(0.0) && checked[0]["same_as_release"].is_null());
    assert!(
        fs::exists(concat!(
            env!("CARGO_TARGET_TMPDIR"),
            "/by-path/native_sincosf.svg"
        ))
        .unwrap()
    );

    if cfg!(feature = "bench") {
        let timed = json("bench native::sincosf --size 16 --runs 1 --json");
        assert!(timed.len() == 1 && timed[0]["mode"] == "compute");
        assert!(timed[0]["ours"].as_f64() > Some(0.0));
    }
}

#[test]
#[cfg(feature = "bench")]
fn bench_has_a_rate_for_each_side_that_has_the_function() {
    let results = json("bench expf softmax --size 16 --runs 1 --json");
    let shape = |result: &Value| {
        let sides = ["ours", "vendor", "libm"]
            .map(|side| result[side].as_f64().is_some_and(|rate| rate > 0.0));
        format!(
            "{} {} {} {sides:?}",
            result["name"], result["device"], result["mode"]
        )
    };
    assert_eq!(
        Vec::from_iter(results.iter().map(shape)),
        [
            r#""expf" "cpu" "stream" [true, true, true]"#,
            r#""expf" "cpu" "compute" [true, true, true]"#,
            r#""softmax" "cpu" "stream" [true, false, false]"#,
        ]
    );
    for (arguments, cause) in [
        ("bench epxf", "did you mean `expf`"),
        ("bench atomicXor", "has no benchmark"),
        ("bench --size 1", "--size"),
    ] {
        let (status, _, errors) = run(arguments, b"");
        assert!(
            status == 2 && errors.contains(cause),
            "{arguments}: {errors}"
        );
    }
}

#[test]
#[cfg(feature = "bench")]
fn bench_runs_the_everyday_kernels_as_a_group() {
    let results = json("bench everyday sum --size 16 --runs 1 --json");
    assert_eq!(results.len(), 16);
    for result in results {
        let target = &result["target"];
        assert!(result["ours"].as_f64() > Some(0.0), "{result}");
        assert_eq!([&target["each"], &target["mean"]], [0.95, 1.0]);
    }
}

#[test]
#[cfg(feature = "bench")]
fn bench_times_the_calls_of_a_stream() {
    let results = json("bench launch replay pool fill device_copy --size 16 --runs 1 --json");
    assert_eq!(results.len(), 5);
    for result in results {
        assert!(result["ours"].as_f64() > Some(0.0), "{result}");
    }
}

#[test]
#[cfg(feature = "bench")]
fn bench_runs_the_algorithms_as_a_group() {
    let results = json("bench algorithms --size 16 --runs 1 --json");
    assert_eq!(results.len(), 29);
    for result in results {
        assert!(result["ours"].as_f64() > Some(0.0), "{result}");
        // On the CPU, only the exact sums have a peer: the plain loop.
        let is_sum = result["name"].as_str().unwrap().starts_with("exact_");
        assert_eq!(result["vendor"].is_f64(), is_sum, "{result}");
    }
}

#[test]
#[cfg(feature = "bench")]
fn bench_times_the_cpu_against_sleef_and_std() {
    let results = json("bench cpu::expf cpu::exp --device cpu --size 16 --runs 1 --json");
    let modes = Vec::from_iter(results.iter().map(|result| &result["mode"]));
    assert_eq!(modes, ["slice", "kernel", "scalar"].repeat(2));
    for result in &results {
        let rates = ["ours", "vendor"].map(|side| result[side].as_f64());
        assert!(rates.iter().all(|&rate| rate > Some(0.0)), "{result}");
    }
}

#[test]
fn check_holds_an_algorithm_to_its_digest() {
    let [checked] = &json("check algorithms::min_max --samples 100 --json")[..] else {
        panic!("one name, one object")
    };
    assert!(checked["family"] == "algorithms" && checked["same_as_release"] == true);
}

/// The command holds the benchmarks, and so can inspect itself.
#[test]
#[cfg(feature = "bench")]
fn inspect_lists_kernels_and_prints_their_code() {
    let inspect = |rest: &[&str]| {
        let command = env!("CARGO_BIN_EXE_lockstep");
        // Without a path there is no `ptxas`, which would take long over so many kernels.
        let mut inspect = Command::new(command);
        if !rest.iter().any(|word| word.starts_with("gfx")) {
            inspect.env("PATH", "");
        }
        let output = inspect
            .args(["inspect", command])
            .args(rest)
            .output()
            .unwrap();
        let [out, errors] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (output.status.code().unwrap(), out, errors)
    };
    let (status, out, errors) = inspect(&["--json"]);
    if option_env!("LOCKSTEP_TARGETS") == Some("none") {
        return assert!(
            status == 2 && errors.contains("holds no GPU code"),
            "{errors}"
        );
    }
    let entries: Vec<Value> = serde_json::from_str(&out).unwrap();
    let of_softmax: Vec<_> = entries
        .iter()
        .filter(|entry| entry["name"] == "softmax")
        .collect();
    assert!(!of_softmax.is_empty(), "{out}");
    for entry in of_softmax {
        assert_eq!([&entry["local_bytes"], &entry["shared_bytes"]], [0, 128]);
        let target = entry["target"].as_str().unwrap();
        let is_amd = target.starts_with("gfx");
        assert_eq!(entry["registers"].is_u64(), is_amd, "{entry}");
        let (_, code, errors) = inspect(&["softmax", "--target", target]);
        let wanted = if is_amd {
            "s_endpgm"
        } else {
            ".entry softmax("
        };
        assert!(
            code.contains(wanted) && !code.contains("box_muller"),
            "{code}{errors}"
        );
    }
    let (status, _, errors) = inspect(&["softma"]);
    assert!(
        status == 2 && errors.contains("no kernel `softma`; it has softmax"),
        "{errors}"
    );
    assert_eq!(run("inspect no-such-file", b"").0, 2);
}
