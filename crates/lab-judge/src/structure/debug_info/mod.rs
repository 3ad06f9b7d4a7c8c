//! The types and variables of a program, from the DWARF in its ELF or PE file.

mod read_types;
mod read_variables;
mod types;
mod units;

use std::ops::Range;

use gimli::{Dwarf, EndianSlice, LittleEndian};
use object::{Architecture, BinaryFormat, Object, ObjectSection, SectionKind};

pub(super) use types::{Field, Kind, Link, TypeId, Types};

/// What is needed to make sense of a program's memory. Addresses are those of the file.
#[derive(Debug)]
pub(super) struct DebugInfo {
    /// The size of a pointer.
    pub(super) word: u64,
    pub(super) types: Types,
    pub(super) main: u64,
    /// The student's own functions, in order of their addresses.
    pub(super) functions: Vec<Function>,
    /// With the static variables of functions.
    pub(super) globals: Vec<Variable>,
    /// The sections that hold string literals, each with its address.
    pub(super) constants: Vec<(u64, Vec<u8>)>,
}

#[derive(Debug)]
pub(super) struct Function {
    pub(super) name: String,
    pub(super) code: Range<u64>,
    /// Only those that may lead to a node.
    pub(super) variables: Vec<Variable>,
}

#[derive(Debug)]
pub(super) struct Variable {
    pub(super) name: String,
    pub(super) type_id: TypeId,
    pub(super) location: Location,
    /// For an array of variable length, where its last index is kept.
    pub(super) last_index: Option<Location>,
    /// The line that declares it.
    pub(super) line: u32,
    pub(super) is_parameter: bool,
    /// The code of the block that it is declared in. Empty if that is the whole function.
    pub(super) scope: Vec<Range<u64>>,
}

/// Unoptimised code keeps every variable in memory, at an offset from one of a few bases.
#[derive(Debug, Clone, Copy)]
pub(super) struct Location {
    pub(super) base: Base,
    pub(super) offset: i64,
    /// Whether that place holds the variable's address, and not the variable.
    pub(super) is_indirect: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Base {
    File,
    TopOfFrame,
    FramePointer,
    StackPointer,
    OtherRegister,
}

impl DebugInfo {
    /// `None` if the file has no debug information that we can use. We know the layout of a
    /// function's frame only for x86.
    pub(super) fn read(executable: &[u8]) -> Option<DebugInfo> {
        let file = object::File::parse(executable).ok()?;
        let word = match file.architecture() {
            Architecture::X86_64 => 8,
            Architecture::I386 => 4,
            _ => return None,
        };
        let dwarf = Dwarf::load(|id| {
            let bytes = file.section_by_name(id.name()).map(|it| it.data());
            let bytes = bytes.transpose()?.unwrap_or_default();
            Ok::<_, object::Error>(EndianSlice::new(bytes, LittleEndian))
        });
        let dwarf = dwarf.ok()?;
        let units = units::Units::read(&dwarf).ok()?;
        let (types, mut functions, globals) = read_variables::read(&units, word).ok()?;
        functions.sort_by_key(|function| function.code.start);
        let constants = file
            .sections()
            .filter(|section| section.kind() == SectionKind::ReadOnlyData)
            .filter(|section| matches!(section.name(), Ok(".rodata" | ".rdata")))
            .filter_map(|section| Some((section.address(), section.data().ok()?.to_vec())));
        // On 64-bit Windows the frame pointer may be anywhere in its frame. Only clang uses it there.
        let mut variables = functions.iter().flat_map(|function| &function.variables);
        if (file.format(), word) == (BinaryFormat::Pe, 8)
            && variables.any(|it| it.location.base == Base::FramePointer)
        {
            return None;
        }
        Some(DebugInfo {
            word,
            main: functions.iter().find(|it| it.name == "main")?.code.start,
            types,
            functions,
            globals,
            constants: constants.collect(),
        })
    }

    /// The student's function that contains `address`.
    pub(super) fn function_at(&self, address: u64) -> Option<&Function> {
        let after = (self.functions).partition_point(|function| function.code.start <= address);
        let function = self.functions[..after].last()?;
        function.code.contains(&address).then_some(function)
    }
}
