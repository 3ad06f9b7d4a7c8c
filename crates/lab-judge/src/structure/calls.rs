//! The calls that have not returned, and where their variables are.

use super::debug_info::{Base, Function, Location, TypeId, Variable};
use super::memory::Memory;
use super::record::Frame;
use crate::findings::Place;

/// The longest description of a frame's variables that is read.
const LONGEST_DESCRIPTION: u64 = 4096;

#[derive(Debug)]
pub(super) struct Call<'a> {
    /// `None` for a library's function.
    pub(super) function: Option<&'a Function>,
    frame: Frame,
    /// The name, line and address of each variable in the frame's `locals`.
    locals: Vec<(String, Option<u32>, u64)>,
    first_step: u32,
    /// How far it has got: an address in the file, and its line.
    pub(super) address: u64,
    pub(super) place: Option<Place>,
}

/// A variable that exists at this step.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Root<'a> {
    pub(super) name: &'a str,
    pub(super) address: u64,
    pub(super) type_id: TypeId,
    /// The length of an array of variable length.
    pub(super) length: Option<u64>,
}

impl<'a> Call<'a> {
    pub(super) fn new(function: Option<&'a Function>, frame: Frame, memory: &mut Memory) -> Self {
        let has_variables = function.is_some_and(|it| !it.variables.is_empty());
        let locals = has_variables.then(|| read_locals(frame.locals, memory));
        Call {
            function,
            frame,
            locals: locals.flatten().unwrap_or_default(),
            first_step: memory.step,
            address: 0,
            place: None,
        }
    }

    /// All its variables, whether or not their declarations have been reached.
    pub(super) fn variables(&self, memory: &mut Memory) -> Vec<(&'a Variable, Root<'a>)> {
        let root = |variable: &'a Variable| {
            let mut length = None;
            if let Some(location) = variable.last_index {
                let address = self.locate(variable, location, memory)?;
                length = Some(memory.pointer(address)?.wrapping_add(1));
            }
            let root = Root {
                name: &variable.name,
                address: self.locate(variable, variable.location, memory)?,
                type_id: variable.type_id,
                length,
            };
            Some((variable, root))
        };
        let all = self.function.iter().flat_map(|it| &it.variables);
        all.filter_map(root).collect()
    }

    /// The variables whose declarations have been reached. The others hold leftovers from earlier
    /// calls, which may well look like pointers to nodes.
    pub(super) fn roots(&self, memory: &mut Memory) -> Vec<Root<'a>> {
        let line = self.place.map_or(0, |place| place.line as u32);
        let mut all = self.variables(memory);
        all.retain(|(variable, root)| {
            let written = memory.last_write(root.address, memory.word);
            let is_set = written > self.first_step;
            let is_declared = variable.line < line || (variable.line == line && is_set);
            let is_in_scope = variable.scope.is_empty()
                || variable.scope.iter().any(|it| it.contains(&self.address));
            variable.is_parameter || (is_declared && (is_in_scope || written == memory.step))
        });
        all.into_iter().map(|(_, root)| root).collect()
    }

    fn locate(&self, variable: &Variable, location: Location, memory: &mut Memory) -> Option<u64> {
        let is_it = |(name, line, _): &&(String, Option<u32>, u64)| {
            *name == variable.name && line.is_none_or(|line| line == variable.line)
        };
        let from = |base: u64| base.wrapping_add_signed(location.offset);
        let address = match (location.base, self.locals.iter().find(is_it)) {
            (Base::TopOfFrame, _) => from(self.frame.top),
            (_, Some(&(_, _, address))) => address,
            // The return address and the caller's frame pointer are at the top of the frame.
            (Base::FramePointer, _) => from(self.frame.top.wrapping_sub(2 * memory.word)),
            (Base::StackPointer, _) => from(self.frame.low),
            (Base::File | Base::OtherRegister, _) => return None,
        };
        match location.is_indirect {
            true => memory.pointer(address),
            false => Some(address),
        }
    }
}

/// The debug information gives these variables relative to a register, whose value we do not have.
/// But the area's second word points to a description: the number of variables, and then for each
/// its offset, its size, the length of its name, and its name, as in `2 32 4 3 n:5 48 8 3 L:6`.
fn read_locals(area: u64, memory: &mut Memory) -> Option<Vec<(String, Option<u32>, u64)>> {
    let address = memory.pointer(area.checked_add(memory.word)?)?;
    let description = String::from_utf8(memory.string(address, LONGEST_DESCRIPTION)).ok()?;
    let items: Vec<&str> = description.split_whitespace().skip(1).collect();
    let variable = |&[offset, _, _, name]: &[&str; 4]| {
        let (name, line) = name.split_once(':').unwrap_or((name, ""));
        let address = area.checked_add(offset.parse().ok()?)?;
        Some((name.to_owned(), line.parse().ok(), address))
    };
    Some(items.as_chunks().0.iter().filter_map(variable).collect())
}
