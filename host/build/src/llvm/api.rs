//! The part of LLVM's C interface that we call, from the library that rustc itself uses.

use std::ffi::{c_char, c_int, c_uint, c_void};
use std::path::Path;
use std::sync::OnceLock;

use libloading::Library;

use crate::error::Error;

/// Any of the interface's opaque objects.
pub type Object = *mut c_void;
pub type Text = *const c_char;

pub const OPTIMIZE_AGGRESSIVELY: c_int = 3;
pub const POSITION_INDEPENDENT: c_int = 2;
pub const DEFAULT_CODE_MODEL: c_int = 0;
pub const ASSEMBLY_FILE: c_int = 0;
pub const OBJECT_FILE: c_int = 1;
pub const INTERNAL_LINKAGE: c_int = 8;
pub const DEFAULT_VISIBILITY: c_int = 0;
pub const SEVERITY_ERROR: c_int = 0;
pub const RETURN_STATUS: c_int = 2;
/// The attribute index of a function itself, as opposed to its result or a parameter.
pub const FUNCTION: c_uint = c_uint::MAX;

macro_rules! api {
    ($($name:ident($($param:ty),*) $(-> $result:ty)?;)+) => {
        #[allow(non_snake_case)]
        pub struct Api {
            $(pub $name: unsafe extern "C" fn($($param),*) $(-> $result)?,)+
        }

        impl Api {
            fn of(library: &'static Library) -> Result<Self, libloading::Error> {
                // SAFETY: these are the signatures of LLVM's C interface, which is stable.
                Ok(unsafe { Self { $($name: *library.get(stringify!($name))?,)+ } })
            }
        }
    };
}

api! {
    LLVMParseCommandLineOptions(c_int, *const Text, Text);
    LLVMContextCreate() -> Object;
    LLVMContextSetDiagnosticHandler(Object, extern "C" fn(Object, Object), Object);
    LLVMGetDiagInfoSeverity(Object) -> c_int;
    LLVMGetDiagInfoDescription(Object) -> Text;
    LLVMCreateMemoryBufferWithMemoryRangeCopy(*const u8, usize, Text) -> Object;
    LLVMGetBufferStart(Object) -> *const u8;
    LLVMGetBufferSize(Object) -> usize;
    LLVMParseIRInContext(Object, Object, *mut Object, *mut Text) -> c_int;
    LLVMGetDataLayoutStr(Object) -> Text;
    LLVMSetDataLayout(Object, Text);
    LLVMLinkModules2(Object, Object) -> c_int;
    LLVMVerifyModule(Object, c_int, *mut Text) -> c_int;

    LLVMGetFirstFunction(Object) -> Object;
    LLVMGetNextFunction(Object) -> Object;
    LLVMGetNamedFunctionWithLength(Object, *const u8, usize) -> Object;
    LLVMGetFirstGlobal(Object) -> Object;
    LLVMGetNextGlobal(Object) -> Object;
    LLVMGetNamedGlobalWithLength(Object, *const u8, usize) -> Object;
    LLVMAddGlobalInAddressSpace(Object, Object, Text, c_uint) -> Object;
    LLVMGetInitializer(Object) -> Object;
    LLVMSetInitializer(Object, Object);
    LLVMIsGlobalConstant(Object) -> c_int;
    LLVMSetGlobalConstant(Object, c_int);
    LLVMSetExternallyInitialized(Object, c_int);
    LLVMIsDeclaration(Object) -> c_int;
    LLVMSetLinkage(Object, c_int);
    LLVMSetVisibility(Object, c_int);
    LLVMGlobalGetValueType(Object) -> Object;
    LLVMGetFunctionCallConv(Object) -> c_uint;
    LLVMGetIntrinsicID(Object) -> c_uint;
    LLVMCountParams(Object) -> c_uint;
    LLVMGetParam(Object, c_uint) -> Object;

    LLVMGetEnumAttributeKindForName(*const u8, usize) -> c_uint;
    LLVMGetEnumAttributeAtIndex(Object, c_uint, c_uint) -> Object;
    LLVMRemoveEnumAttributeAtIndex(Object, c_uint, c_uint);
    LLVMGetAttributeCountAtIndex(Object, c_uint) -> c_uint;
    LLVMGetAttributesAtIndex(Object, c_uint, *mut Object);
    LLVMIsStringAttribute(Object) -> c_int;
    LLVMGetStringAttributeKind(Object, *mut c_uint) -> *const u8;
    LLVMRemoveStringAttributeAtIndex(Object, c_uint, *const u8, c_uint);
    LLVMCreateEnumAttribute(Object, c_uint, u64) -> Object;
    LLVMAddAttributeAtIndex(Object, c_uint, Object);
    LLVMGetCallSiteEnumAttribute(Object, c_uint, c_uint) -> Object;
    LLVMGetEnumAttributeValue(Object) -> u64;
    LLVMRemoveCallSiteEnumAttribute(Object, c_uint, c_uint);

    LLVMTypeOf(Object) -> Object;
    LLVMGetTypeContext(Object) -> Object;
    LLVMGetTypeKind(Object) -> c_int;
    LLVMTypeIsSized(Object) -> c_int;
    LLVMGetIntTypeWidth(Object) -> c_uint;
    LLVMGetVectorSize(Object) -> c_uint;
    LLVMGetPointerAddressSpace(Object) -> c_uint;
    LLVMIntTypeInContext(Object, c_uint) -> Object;
    LLVMPointerTypeInContext(Object, c_uint) -> Object;
    LLVMVectorType(Object, c_uint) -> Object;
    LLVMGetModuleDataLayout(Object) -> Object;
    LLVMGetElementType(Object) -> Object;
    LLVMStructGetTypeAtIndex(Object, c_uint) -> Object;
    LLVMOffsetOfElement(Object, Object, c_uint) -> u64;
    LLVMABISizeOfType(Object, Object) -> u64;

    LLVMGetValueKind(Object) -> c_int;
    LLVMGetValueName2(Object, *mut usize) -> *const u8;
    LLVMSetValueName2(Object, *const u8, usize);
    LLVMGetAsString(Object, *mut usize) -> *const u8;
    LLVMConstRealGetDouble(Object, *mut c_int) -> f64;
    LLVMConstInt(Object, u64, c_int) -> Object;
    LLVMConstIntGetZExtValue(Object) -> u64;
    LLVMConstStructInContext(Object, *const Object, c_uint, c_int) -> Object;
    LLVMConstArray2(Object, *const Object, u64) -> Object;
    LLVMConstPointerCast(Object, Object) -> Object;
    LLVMIsUndef(Object) -> c_int;
    LLVMIsNull(Object) -> c_int;
    LLVMIsConstant(Object) -> c_int;
    LLVMFunctionType(Object, *const Object, c_uint, c_int) -> Object;
    LLVMGetInlineAsm(Object, *const u8, usize, *const u8, usize, c_int, c_int, c_int, c_int) -> Object;
    LLVMGetInlineAsmAsmString(Object, *mut usize) -> *const u8;
    LLVMGetPoison(Object) -> Object;
    LLVMGetFirstUse(Object) -> Object;
    LLVMGetNextUse(Object) -> Object;
    LLVMGetUser(Object) -> Object;
    LLVMReplaceAllUsesWith(Object, Object);
    LLVMGetNumOperands(Object) -> c_int;
    LLVMGetOperand(Object, c_uint) -> Object;
    LLVMSetOperand(Object, c_uint, Object);

    LLVMGetFirstBasicBlock(Object) -> Object;
    LLVMGetNextBasicBlock(Object) -> Object;
    LLVMGetBasicBlockParent(Object) -> Object;
    LLVMGetFirstInstruction(Object) -> Object;
    LLVMGetNextInstruction(Object) -> Object;
    LLVMGetInstructionParent(Object) -> Object;
    LLVMGetInstructionOpcode(Object) -> c_int;
    LLVMGetCalledValue(Object) -> Object;
    LLVMInstructionEraseFromParent(Object);
    LLVMInstructionRemoveFromParent(Object);
    LLVMGetPreviousInstruction(Object) -> Object;
    LLVMGetBasicBlockTerminator(Object) -> Object;
    LLVMAppendBasicBlockInContext(Object, Object, Text) -> Object;
    LLVMGetNumSuccessors(Object) -> c_uint;
    LLVMGetSuccessor(Object, c_uint) -> Object;
    LLVMSetSuccessor(Object, c_uint, Object);
    LLVMGetSwitchCaseValue(Object, c_uint) -> Object;
    LLVMGetIncomingBlock(Object, c_uint) -> Object;
    LLVMGetICmpPredicate(Object) -> c_int;
    LLVMGetGEPSourceElementType(Object) -> Object;
    LLVMInstructionClone(Object) -> Object;
    LLVMAddIncoming(Object, *const Object, *const Object, c_uint);
    LLVMGetAllocatedType(Object) -> Object;
    LLVMSetVolatile(Object, c_int);
    LLVMGetVolatile(Object) -> c_int;
    LLVMGetOrdering(Object) -> c_int;
    LLVMGetAlignment(Object) -> c_uint;
    LLVMSetAlignment(Object, c_uint);
    LLVMCanValueUseFastMathFlags(Object) -> c_int;
    LLVMGetFastMathFlags(Object) -> c_uint;

    LLVMGetMDKindIDInContext(Object, *const u8, c_uint) -> c_uint;
    LLVMMDStringInContext2(Object, *const u8, usize) -> Object;
    LLVMMDNodeInContext2(Object, *const Object, usize) -> Object;
    LLVMTemporaryMDNode(Object, *const Object, usize) -> Object;
    LLVMMetadataReplaceAllUsesWith(Object, Object);
    LLVMValueAsMetadata(Object) -> Object;
    LLVMMetadataAsValue(Object, Object) -> Object;
    LLVMGetMetadata(Object, c_uint) -> Object;
    LLVMSetMetadata(Object, c_uint, Object);
    LLVMGetMDString(Object, *mut c_uint) -> *const u8;

    LLVMCreateBuilderInContext(Object) -> Object;
    LLVMDisposeBuilder(Object);
    LLVMPositionBuilderBefore(Object, Object);
    LLVMPositionBuilderAtEnd(Object, Object);
    LLVMInsertIntoBuilder(Object, Object);
    LLVMBuildBr(Object, Object) -> Object;
    LLVMBuildUnreachable(Object) -> Object;
    LLVMBuildPhi(Object, Object, Text) -> Object;
    LLVMBuildInBoundsGEP2(Object, Object, Object, *const Object, c_uint, Text) -> Object;
    LLVMBuildNot(Object, Object, Text) -> Object;
    LLVMBuildSelect(Object, Object, Object, Object, Text) -> Object;
    LLVMBuildCall2(Object, Object, Object, *const Object, c_uint, Text) -> Object;
    LLVMBuildExtractElement(Object, Object, Object, Text) -> Object;
    LLVMBuildInsertElement(Object, Object, Object, Object, Text) -> Object;
    LLVMBuildLoad2(Object, Object, Object, Text) -> Object;
    LLVMBuildStore(Object, Object, Object) -> Object;

    LLVMGetTargetFromTriple(Text, *mut Object, *mut Text) -> c_int;
    LLVMCreateTargetMachine(Object, Text, Text, Text, c_int, c_int, c_int) -> Object;
    LLVMCreatePassBuilderOptions() -> Object;
    LLVMRunPasses(Object, Text, Object, Object) -> Object;
    LLVMRunPassesOnFunction(Object, Text, Object, Object) -> Object;
    LLVMGetErrorMessage(Object) -> Text;
    LLVMTargetMachineEmitToMemoryBuffer(Object, Object, c_int, *mut Text, *mut Object) -> c_int;
}

static LOADED: OnceLock<Api> = OnceLock::new();

/// The interface. Every object comes from a module, and reading one calls [`load`].
pub fn api() -> &'static Api {
    LOADED.get().expect("the library is loaded first")
}

/// Calls a function of the interface. The top of `llvm/mod.rs` says why that is sound.
macro_rules! llvm {
    ($name:ident($($argument:expr),* $(,)?)) => {
        llvm!(@bind $name [$($argument),*] [])
    };
    (@bind $name:ident [$first:expr $(, $rest:expr)*] [$($bound:ident)*]) => {
        match $first {
            argument => llvm!(@bind $name [$($rest),*] [$($bound)* argument]),
        }
    };
    (@bind $name:ident [] [$($bound:ident)*]) => {
        // SAFETY: see the top of `llvm/mod.rs`.
        unsafe { ($crate::llvm::api::api().$name)($($bound),*) }
    };
}
pub(super) use llvm;

/// Loads the library and registers both GPU targets.
pub fn load(file: &Path) -> Result<(), Error> {
    let api = open(file).map_err(|error| Error::Llvm(error.to_string()))?;
    assert!(LOADED.set(api).is_ok(), "a process reads one module");
    Ok(())
}

fn open(file: &Path) -> Result<Api, libloading::Error> {
    // SAFETY: the compiler loads this same library, and it is never unloaded. The initialisers
    // take nothing, and run before any other call.
    unsafe {
        let library = Box::leak(Box::new(Library::new(file)?));
        for target in ["AMDGPU", "NVPTX"] {
            for part in ["TargetInfo", "Target", "TargetMC", "AsmPrinter"] {
                library.get::<unsafe extern "C" fn()>(format!("LLVMInitialize{target}{part}"))?();
            }
        }
        Api::of(library)
    }
}
