//! The vendors' compilers, where they are installed.

use std::fs;
use std::process::Command;

use host::{Device, DeviceId};

pub fn has(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok()
}

pub fn compiler(device: &Device) -> &'static str {
    match device.id() {
        DeviceId::Cuda(_) => "nvcc",
        _ => ["hipcc", "clang-22"]
            .into_iter()
            .find(|program| has(program))
            .unwrap_or("clang"),
    }
}

pub fn compile(device: &Device, text: &str, flags: &str) -> std::io::Result<Vec<u8>> {
    let dir = tempfile::tempdir()?;
    // Not standard input: clang would read it for the first architecture and find it empty after.
    let [source, output] = ["code.cpp", "code"].map(|name| dir.path().join(name));
    fs::write(&source, text)?;
    let mut command = Command::new(compiler(device));
    command.args(flags.split(' ')).arg(&source);
    let status = command.arg("-o").arg(&output).status();
    assert!(status?.success(), "{command:?}");
    fs::read(output)
}
