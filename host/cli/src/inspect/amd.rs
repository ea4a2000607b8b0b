//! Disassembles an AMD kernel with the LLVM library of the user's Rust toolchain.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::{fs, ptr};

use libloading::Library;
use lockstep_abi::bundle::Program;
use lockstep_abi::names::LLVM_LIBRARY;
use object::read::elf::ElfFile64;
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol};

type Error = Box<dyn std::error::Error + Send + Sync>;
type Context = *mut c_void;

/// The instructions of `kernel`, each after its offset.
pub fn assembly(program: &Program, kernel: &str) -> Result<String, String> {
    static LLVM: LazyLock<Result<Mutex<Library>, Error>> = LazyLock::new(|| open().map(Mutex::new));
    let llvm = LLVM
        .as_ref()
        .map_err(|error| format!("printing AMD code needs the LLVM library of `rustc`: {error}"))?;
    let llvm = llvm.lock().unwrap_or_else(PoisonError::into_inner);
    let text = machine_code(program.code, kernel)
        .and_then(|code| disassemble(&llvm, program.target, &code));
    text.map_err(|error| {
        format!(
            "cannot disassemble `{kernel}` for {}: {error}",
            program.target
        )
    })
}

fn machine_code(object: &[u8], kernel: &str) -> Result<Vec<u8>, Error> {
    let file = ElfFile64::<LittleEndian>::parse(object)?;
    let symbol = file.symbol_by_name(kernel).ok_or("it has no symbol")?;
    let section = file.section_by_index(symbol.section_index().ok_or("it is in no section")?)?;
    Ok(section
        .data_range(symbol.address(), symbol.size())?
        .ok_or("it is cut short")?
        .to_vec())
}

fn open() -> Result<Library, Error> {
    let sysroot = String::from_utf8(
        Command::new("rustc")
            .arg("--print=sysroot")
            .output()?
            .stdout,
    )?;
    let mut files = fs::read_dir(Path::new(sysroot.trim()).join("lib"))?.flatten();
    let file = files.find(|file| file.file_name().to_string_lossy().starts_with(LLVM_LIBRARY));
    // SAFETY: the compiler loads this same library, and the initialisers take nothing.
    unsafe {
        let llvm = Library::new(file.ok_or("its toolchain has none")?.path())?;
        for part in ["TargetInfo", "TargetMC", "Disassembler"] {
            llvm.get::<unsafe extern "C" fn()>(format!("LLVMInitializeAMDGPU{part}"))?();
        }
        Ok(llvm)
    }
}

fn disassemble(llvm: &Library, target: &str, code: &[u8]) -> Result<String, Error> {
    type Create = unsafe extern "C" fn(
        *const c_char,
        *const c_char,
        Context,
        c_int,
        Context,
        Context,
    ) -> Context;
    type Decode = unsafe extern "C" fn(Context, *const u8, u64, u64, *mut u8, usize) -> usize;
    let (target, none) = (CString::new(target)?, ptr::null_mut());
    // SAFETY: these are the signatures of LLVM's C interface, and the names outlive the call.
    let (context, decode) = unsafe {
        let create = llvm.get::<Create>("LLVMCreateDisasmCPU")?;
        (
            create(
                c"amdgcn-amd-amdhsa".as_ptr(),
                target.as_ptr(),
                none,
                0,
                none,
                none,
            ),
            llvm.get::<Decode>("LLVMDisasmInstruction")?,
        )
    };
    if context.is_null() {
        return Err("LLVM does not know that architecture".into());
    }
    let (mut text, mut offset, mut line) = (String::new(), 0, [0; 512]);
    while offset < code.len() {
        let rest = &code[offset..];
        // SAFETY: both buffers have the lengths that are given.
        let len = unsafe {
            decode(
                context,
                rest.as_ptr(),
                rest.len() as u64,
                offset as u64,
                line.as_mut_ptr(),
                line.len(),
            )
        };
        if len == 0 {
            return Err(format!("LLVM does not know the instruction at {offset:#x}").into());
        }
        let instruction = CStr::from_bytes_until_nul(&line)?.to_string_lossy();
        write!(text, "{offset:6x}  {}", instruction.trim())?;
        offset += len;
        if instruction.contains("branch") {
            // A branch's low half counts words from the next instruction.
            let words = i16::from_le_bytes([rest[0], rest[1]]);
            write!(
                text,
                "  // to {:x}",
                offset.wrapping_add_signed(4 * isize::from(words))
            )?;
        }
        text.push('\n');
    }
    Ok(text)
}
