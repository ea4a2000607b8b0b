//! An LLVM module: link, adjust, optimise, generate code.
//!
//! Each call of the interface is sound for the same reasons. A process reads one module, on one
//! thread, and frees nothing but the instructions that it erases and what a pass deletes; so a
//! [`Value`] is not kept across [`Module::optimize`] or [`Module::link`]. Each method says which kind
//! of value it is for, and strings outlive the calls. Should LLVM crash even so, it takes only the
//! process that `link` started for it.

use std::ffi::{CStr, CString};
use std::iter::successors;
use std::path::Path;
use std::{ptr, slice};

use crate::error::Error;
use crate::target::Target;

mod api;
mod builder;
mod calls;
mod flow;
mod instruction;
mod value;

use api::{Object, Text, api, llvm};
pub use builder::Builder;
pub use flow::{Block, Flow};
pub use instruction::{LoopHint, Opcode};
pub use value::{Scalar, Value};

pub struct Module {
    context: Object,
    module: Object,
    machine: Object,
}

/// What passes know of the machine.
#[derive(Clone, Copy)]
pub enum View {
    /// The target, with its own costs, analyses and passes.
    Gpu,
    /// Nothing. Some passes do no work on a GPU, since its threads may take different branches.
    Generic,
}

impl Module {
    /// Loads LLVM from its `library`, gives it its command-line `options`, and reads `bitcode`.
    pub fn read(
        library: &Path,
        options: &[&CStr],
        target: &Target,
        bitcode: &[u8],
    ) -> Result<Self, Error> {
        api::load(library)?;
        let program = [c"lockstep-build"].into_iter();
        let options: Vec<_> = program
            .chain(options.iter().copied())
            .map(CStr::as_ptr)
            .collect();
        llvm!(LLVMParseCommandLineOptions(
            options.len() as i32,
            options.as_ptr(),
            c"".as_ptr()
        ));

        let mut module = Self {
            context: llvm!(LLVMContextCreate()),
            module: ptr::null_mut(),
            machine: new_machine(target, target.features())?,
        };
        module.module = module.parse(bitcode)?;
        Ok(module)
    }

    /// Takes bitcode or text.
    fn parse(&self, ir: &[u8]) -> Result<Object, Error> {
        let (mut module, mut message) = (ptr::null_mut(), ptr::null());
        let input = llvm!(LLVMCreateMemoryBufferWithMemoryRangeCopy(
            ir.as_ptr(),
            ir.len(),
            c"".as_ptr()
        ));
        let status = llvm!(LLVMParseIRInContext(
            self.context,
            input,
            &mut module,
            &mut message
        ));
        check(status, message).map(|()| module)
    }

    /// Adds the definitions in `ir`; a `linkonce_odr` one only if this module refers to it.
    pub fn link(&mut self, ir: &str) -> Result<(), Error> {
        let other = self.parse(ir.as_bytes())?;
        llvm!(LLVMSetDataLayout(
            other,
            llvm!(LLVMGetDataLayoutStr(self.module))
        ));
        let status = llvm!(LLVMLinkModules2(self.module, other));
        check(status, c"it cannot link the support code".as_ptr())
    }

    /// Definitions and declarations.
    pub fn functions(&self) -> impl Iterator<Item = Value> + use<> {
        list(
            self.module,
            api().LLVMGetFirstFunction,
            api().LLVMGetNextFunction,
        )
        .map(Value)
    }

    pub fn kernel_names(&self) -> Vec<String> {
        let kernels = self.functions().filter(|function| function.is_kernel());
        kernels.map(Value::name).collect()
    }

    pub fn variables(&self) -> impl Iterator<Item = Value> + use<> {
        list(
            self.module,
            api().LLVMGetFirstGlobal,
            api().LLVMGetNextGlobal,
        )
        .map(Value)
    }

    pub fn function(&self, name: &str) -> Option<Value> {
        Value::new(llvm!(LLVMGetNamedFunctionWithLength(
            self.module,
            name.as_ptr(),
            name.len()
        )))
    }

    pub fn variable(&self, name: &str) -> Option<Value> {
        Value::new(llvm!(LLVMGetNamedGlobalWithLength(
            self.module,
            name.as_ptr(),
            name.len()
        )))
    }

    /// Adds a private variable in an address `space`.
    pub fn add_variable(&self, name: &str, space: u32, initial: Value) -> Value {
        let (name, ty) = (c_string(name), llvm!(LLVMTypeOf(initial.0)));
        let variable = Value(llvm!(LLVMAddGlobalInAddressSpace(
            self.module,
            ty,
            name.as_ptr(),
            space
        )));
        llvm!(LLVMSetInitializer(variable.0, initial.0));
        variable.make_internal();
        variable
    }

    /// Adds a private, constant array of structs with these fields, and gives its generic address.
    pub fn add_table(&self, name: &str, space: u32, rows: &[Vec<Value>]) -> Value {
        let row = |fields: &Vec<Value>| {
            let fields: Vec<_> = fields.iter().map(|field| field.0).collect();
            llvm!(LLVMConstStructInContext(
                self.context,
                fields.as_ptr(),
                fields.len() as u32,
                0
            ))
        };
        let rows: Vec<_> = rows.iter().map(row).collect();
        let array = llvm!(LLVMConstArray2(
            llvm!(LLVMTypeOf(rows[0])),
            rows.as_ptr(),
            rows.len() as u64
        ));
        let table = self.add_variable(name, space, Value(array));
        llvm!(LLVMSetGlobalConstant(table.0, 1));
        Value(llvm!(LLVMConstPointerCast(
            table.0,
            llvm!(LLVMPointerTypeInContext(self.context, 0))
        )))
    }

    /// How many bytes a value has. An instruction without a result has none.
    pub fn bytes_in(&self, value: Value) -> u64 {
        let (layout, ty) = (
            llvm!(LLVMGetModuleDataLayout(self.module)),
            llvm!(LLVMTypeOf(value.0)),
        );
        match llvm!(LLVMTypeIsSized(ty)) {
            0 => 0,
            _ => llvm!(LLVMABISizeOfType(layout, ty)),
        }
    }

    /// How many bytes an `alloca` reserves.
    pub fn size_of(&self, alloca: Value) -> u64 {
        let layout = llvm!(LLVMGetModuleDataLayout(self.module));
        llvm!(LLVMABISizeOfType(
            layout,
            llvm!(LLVMGetAllocatedType(alloca.0))
        ))
    }

    /// How many bytes a `getelementptr` would add, given these `indices`.
    pub fn offset_of(&self, address: Value, indices: &[i64]) -> Option<i64> {
        // The numbers of `LLVMTypeKind`.
        const STRUCT: i32 = 10;
        const ARRAY: i32 = 11;
        let layout = llvm!(LLVMGetModuleDataLayout(self.module));
        let times_size =
            |index: i64, ty| index.wrapping_mul(llvm!(LLVMABISizeOfType(layout, ty)) as i64);
        let mut ty = llvm!(LLVMGetGEPSourceElementType(address.0));
        let mut offset = times_size(*indices.first()?, ty);
        for &index in &indices[1..] {
            let step = match llvm!(LLVMGetTypeKind(ty)) {
                ARRAY => {
                    ty = llvm!(LLVMGetElementType(ty));
                    times_size(index, ty)
                }
                STRUCT => {
                    let field = llvm!(LLVMOffsetOfElement(layout, ty, index as u32));
                    ty = llvm!(LLVMStructGetTypeAtIndex(ty, index as u32));
                    field as i64
                }
                _ => return None,
            };
            offset = offset.wrapping_add(step);
        }
        Some(offset)
    }

    /// From here on, generates code with these `features` in place of the target's usual ones.
    pub fn set_features(&mut self, target: &Target, features: &str) -> Result<(), Error> {
        self.machine = new_machine(target, features)?;
        Ok(())
    }

    fn machine(&self, view: View) -> Object {
        match view {
            View::Gpu => self.machine,
            View::Generic => ptr::null_mut(),
        }
    }

    pub fn optimize(&mut self, view: View, passes: &str) -> Result<(), Error> {
        let (passes, options) = (c_string(passes), llvm!(LLVMCreatePassBuilderOptions()));
        passed(llvm!(LLVMRunPasses(
            self.module,
            passes.as_ptr(),
            self.machine(view),
            options
        )))
    }

    /// Runs `passes` on one function. Values outside it stay valid.
    pub fn optimize_function(
        &self,
        function: Value,
        view: View,
        passes: &str,
    ) -> Result<(), Error> {
        let (passes, options) = (c_string(passes), llvm!(LLVMCreatePassBuilderOptions()));
        passed(llvm!(LLVMRunPassesOnFunction(
            function.0,
            passes.as_ptr(),
            self.machine(view),
            options
        )))
    }

    pub fn assembly(self) -> Result<String, Error> {
        Ok(String::from_utf8_lossy(self.generate(api::ASSEMBLY_FILE)?).into_owned())
    }

    pub fn object(self) -> Result<&'static [u8], Error> {
        llvm!(LLVMContextSetDiagnosticHandler(
            self.context,
            allow_large_frames,
            ptr::null_mut()
        ));
        self.generate(api::OBJECT_FILE)
    }

    fn generate(self, kind: i32) -> Result<&'static [u8], Error> {
        let (mut message, mut output) = (ptr::null(), ptr::null_mut());
        let status = llvm!(LLVMVerifyModule(
            self.module,
            api::RETURN_STATUS,
            &mut message
        ));
        check(status, message)?;
        let status = llvm!(LLVMTargetMachineEmitToMemoryBuffer(
            self.machine,
            self.module,
            kind,
            &mut message,
            &mut output
        ));
        check(status, message)?;
        Ok(bytes(
            llvm!(LLVMGetBufferStart(output)),
            llvm!(LLVMGetBufferSize(output)),
        ))
    }
}

fn new_machine(target: &Target, features: &str) -> Result<Object, Error> {
    let [triple, processor, features] = [target.triple(), &target.name(), features].map(c_string);
    let (mut backend, mut message) = (ptr::null_mut(), ptr::null());
    let status = llvm!(LLVMGetTargetFromTriple(
        triple.as_ptr(),
        &mut backend,
        &mut message
    ));
    check(status, message)?;
    Ok(llvm!(LLVMCreateTargetMachine(
        backend,
        triple.as_ptr(),
        processor.as_ptr(),
        features.as_ptr(),
        api::OPTIMIZE_AGGRESSIVELY,
        api::POSITION_INDEPENDENT,
        api::DEFAULT_CODE_MODEL,
    )))
}

/// Ends the process on an error, as LLVM would. A kernel whose stack is too large for the GPU is let
/// through, so that the rest of its crate can run: the host refuses to launch it.
extern "C" fn allow_large_frames(diagnostic: Object, _: Object) {
    if llvm!(LLVMGetDiagInfoSeverity(diagnostic)) == api::SEVERITY_ERROR {
        let said = text(llvm!(LLVMGetDiagInfoDescription(diagnostic)));
        if !said.contains("stack frame size") {
            eprintln!("error: {said}");
            std::process::exit(1);
        }
    }
}

/// Leads from the owner of a list to its first item, or from an item to the next.
type Step = unsafe extern "C" fn(Object) -> Object;

/// It is one item ahead, so the one that it gave last may be erased.
fn list(owner: Object, first: Step, next: Step) -> impl Iterator<Item = Object> {
    // SAFETY: see the top of the file.
    let step = |step: Step, from| Some(unsafe { step(from) }).filter(|item| !item.is_null());
    successors(step(first, owner), move |&item| step(next, item))
}

fn c_string(text: &str) -> CString {
    CString::new(text).expect("no NUL is in a name")
}

/// Bytes that LLVM owns.
fn bytes<'a>(start: *const u8, len: usize) -> &'a [u8] {
    // SAFETY: see the top of the file. Even empty text has an address.
    unsafe { slice::from_raw_parts(start, len) }
}

fn passed(error: Object) -> Result<(), Error> {
    if error.is_null() {
        return Ok(());
    }
    check(1, llvm!(LLVMGetErrorMessage(error)))
}

/// Unless `status` is 0, LLVM has left a `message`.
fn check(status: i32, message: Text) -> Result<(), Error> {
    if status == 0 {
        return Ok(());
    }
    Err(Error::Llvm(text(message)))
}

fn text(text: Text) -> String {
    // SAFETY: see the top of the file.
    unsafe { CStr::from_ptr(text) }
        .to_string_lossy()
        .into_owned()
}
