//! The symbols of an object that LLVM generated.

use std::collections::HashMap;

use object::read::elf::ElfFile64;
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol};

pub struct Symbol {
    pub value: u64,
    /// Where in the object it lies, unless it is a mere number.
    pub position: Option<usize>,
}

pub fn symbols(object: &[u8]) -> object::Result<HashMap<String, Symbol>> {
    let file = ElfFile64::<LittleEndian>::parse(object)?;
    let mut found = HashMap::new();
    for symbol in file.symbols() {
        let value = symbol.address();
        let section = symbol.section_index().map(|at| file.section_by_index(at));
        let range = section.transpose()?.and_then(|one| one.file_range());
        let position = range.map(|(start, _)| (start + value) as usize);
        found.insert(symbol.name()?.to_owned(), Symbol { value, position });
    }
    Ok(found)
}
