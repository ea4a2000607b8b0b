//! Moves f64 literals into constant memory.
//!
//! An instruction has room for only the high word of an f64. From sm_90 on, a literal with a low
//! word costs two more instructions, and a constant in memory one. In a polynomial that saves up to
//! a quarter of the time.

use std::collections::BTreeSet;
use std::fmt::Write;

/// Half of the constant memory. Further literals stay where they are.
const MOST_CONSTANTS: usize = 4096;

const ARITHMETIC: [&str; 4] = ["add.rn.f64", "sub.rn.f64", "mul.rn.f64", "fma.rn.f64"];

/// The last of the directives that a module starts with.
const END_OF_HEADER: &str = ".address_size 64\n";

/// `ptx` with the wide literals of its arithmetic loaded from constants. Each is a variable of its
/// own, so a kernel that is cut out takes along only those that it uses.
pub fn in_constant_memory(ptx: &str) -> String {
    let mut constants = BTreeSet::new();
    let mut code = String::new();
    for line in ptx.split_inclusive('\n') {
        let (mut loads, mut instruction) = (String::new(), line.to_owned());
        for (position, literal) in wide_literals(line).enumerate() {
            if constants.len() < MOST_CONSTANTS || constants.contains(literal) {
                constants.insert(literal);
                let register = format!("%literal{position}");
                let _ = writeln!(loads, "\t.reg .f64 {register};");
                let _ = writeln!(loads, "\tld.const.f64 {register}, [lockstep_{literal}];");
                instruction = instruction.replacen(literal, &register, 1);
            }
        }
        code += &if loads.is_empty() {
            instruction
        } else {
            format!("\t{{\n{loads}{instruction}\t}}\n")
        };
    }
    let mut declarations = END_OF_HEADER.to_owned();
    for literal in constants {
        let _ = writeln!(declarations, ".const .f64 lockstep_{literal} = {literal};");
    }
    code.replacen(END_OF_HEADER, &declarations, 1)
}

/// The operands of an arithmetic instruction that are literals with a low word.
fn wide_literals(line: &str) -> impl Iterator<Item = &str> {
    let mut words = line.trim().split([' ', '\t', ',', ';']);
    let is_arithmetic = words.next().is_some_and(|name| ARITHMETIC.contains(&name));
    words.filter(move |word| is_arithmetic && word.starts_with("0d") && !word.ends_with("00000000"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_wide_literal_of_arithmetic_moves() {
        let ptx = ".address_size 64
\tfma.rn.f64 \t%rd2, %rd1, 0d3FF0000000000000, 0d3FD5555555555555;
\tsetp.gt.f64 \t%p1, %rd2, 0d3FD5555555555555;
";
        let moved = ".address_size 64
.const .f64 lockstep_0d3FD5555555555555 = 0d3FD5555555555555;
\t{
\t.reg .f64 %literal0;
\tld.const.f64 %literal0, [lockstep_0d3FD5555555555555];
\tfma.rn.f64 \t%rd2, %rd1, 0d3FF0000000000000, %literal0;
\t}
\tsetp.gt.f64 \t%p1, %rd2, 0d3FD5555555555555;
";
        assert_eq!(in_constant_memory(ptx), moved);
    }

    #[test]
    fn literals_beyond_the_memory_stay_in_line() {
        let lines = (1..=MOST_CONSTANTS + 1)
            .map(|low| format!("\tadd.rn.f64 \t%rd1, %rd1, 0d3FF00000{low:08X};\n"));
        let lines: Vec<_> = lines.collect();
        let moved = in_constant_memory(&(END_OF_HEADER.to_owned() + &lines.concat()));
        assert_eq!(moved.matches(".const .f64").count(), MOST_CONSTANTS);
        assert!(moved.ends_with(&lines[MOST_CONSTANTS]));
    }
}
