//! Reads the student's functions and variables, and where each variable is kept.

use gimli::{Operation, Result};

use super::read_types::{TypeReader, template_name};
use super::units::{Entry, Units, Value};
use super::{Base, Function, Location, Types, Variable};

/// Returns the types, the functions and the global variables.
pub(super) fn read<'a>(
    units: &'a Units<'a>,
    word: u64,
) -> Result<(Types, Vec<Function>, Vec<Variable>)> {
    let mut types = TypeReader::new(units, word);
    let (mut functions, mut globals) = (Vec::new(), Vec::new());
    for &id in &units.globals {
        let entry = units.entry(id)?;
        if !entry.is_in_library() {
            globals.extend(variable(&entry, &mut types)?);
        }
    }
    for &id in &units.functions {
        let entry = units.entry(id)?;
        if entry.is_in_library() {
            continue;
        }
        let Some(code) = entry.code()?.pop() else {
            continue;
        };
        let mut variables = variables_in(&entry, &mut types)?;
        globals.extend(variables.extract_if(.., |it| it.location.base == Base::File));
        // gcc's offsets are from the top of the frame, and clang's are from a register.
        let frame_base = entry.value(gimli::DW_AT_frame_base);
        if let Some(Location { base, .. }) = frame_base.and_then(|it| location(&entry, it)) {
            let all = variables
                .iter_mut()
                .flat_map(|it| it.last_index.iter_mut().chain([&mut it.location]));
            for location in all.filter(|it| it.base == Base::TopOfFrame) {
                location.base = base;
            }
        }
        functions.push(Function {
            name: template_name(&entry.name()).to_owned(),
            code,
            variables,
        });
    }
    let types = types.finish()?;
    for function in &mut functions {
        (function.variables).retain(|variable| types[variable.type_id].leads_to_nodes);
    }
    Ok((types, functions, globals))
}

fn variables_in<'a>(function: &Entry<'a>, types: &mut TypeReader<'a>) -> Result<Vec<Variable>> {
    let mut variables = Vec::new();
    let mut blocks = vec![(function.clone(), Vec::new())];
    while let Some((block, scope)) = blocks.pop() {
        for child in block.children()? {
            match child.tag() {
                gimli::DW_TAG_lexical_block => {
                    let code = child.code()?;
                    blocks.push((child, code));
                }
                gimli::DW_TAG_variable | gimli::DW_TAG_formal_parameter => {
                    variables.extend(variable(&child, types)?.map(|variable| Variable {
                        scope: scope.clone(),
                        ..variable
                    }));
                }
                _ => {}
            }
        }
    }
    Ok(variables)
}

/// `None` for a declaration, and for what the compiler has made for itself.
fn variable<'a>(entry: &Entry<'a>, types: &mut TypeReader<'a>) -> Result<Option<Variable>> {
    let place = entry.value(gimli::DW_AT_location);
    let name = entry.name();
    let is_own = !name.is_empty() && !name.starts_with("__");
    let Some(location) = place.filter(|_| is_own).and_then(|it| location(entry, it)) else {
        return Ok(None);
    };
    Ok(Some(Variable {
        name,
        type_id: types.read(entry.inner_type(), 0)?,
        location,
        last_index: last_index(entry),
        line: entry.number(gimli::DW_AT_decl_line).unwrap_or(0) as u32,
        is_parameter: entry.tag() == gimli::DW_TAG_formal_parameter,
        scope: Vec::new(),
    }))
}

fn last_index(variable: &Entry) -> Option<Location> {
    let array = (variable.inner_type()).filter(|it| it.tag() == gimli::DW_TAG_array_type)?;
    let dimension = array.children().ok()?.into_iter().next()?;
    let computed = location(&dimension, dimension.value(gimli::DW_AT_upper_bound)?)?;
    // The expression loads the index, and we want the place that it loads it from.
    computed.is_indirect.then_some(Location {
        is_indirect: false,
        ..computed
    })
}

/// `None` for an expression that unoptimised code does not have.
fn location<'a>(entry: &Entry<'a>, expression: Value<'a>) -> Option<Location> {
    let encoding = entry.unit().encoding();
    let mut operations = expression.exprloc_value()?.operations(encoding);
    let base_in = |register| match (encoding.address_size, register) {
        (8, gimli::X86_64::RBP) | (4, gimli::X86::EBP) => Base::FramePointer,
        (8, gimli::X86_64::RSP) | (4, gimli::X86::ESP) => Base::StackPointer,
        _ => Base::OtherRegister,
    };
    let (base, offset) = match operations.next().ok()?? {
        Operation::Address { address } => (Base::File, address.cast_signed()),
        Operation::FrameOffset { offset } => (Base::TopOfFrame, offset),
        Operation::AddressIndex { index } => {
            (Base::File, entry.unit().address(index).ok()?.cast_signed())
        }
        Operation::Register { register } => (base_in(register), 0),
        Operation::RegisterOffset {
            register, offset, ..
        } => (base_in(register), offset),
        _ => return None,
    };
    let is_indirect = match operations.next().ok()? {
        None => false,
        Some(Operation::Deref { .. }) => true,
        Some(_) => return None,
    };
    Some(Location {
        base,
        offset,
        is_indirect,
    })
}
