//! Plays back the run-time's record, and takes a snapshot whenever the structure may have changed.

use std::collections::BTreeMap;

use super::assignments::Assignments;
use super::calls::{Call, Root};
use super::debug_info::{DebugInfo, TypeId};
use super::history::{History, Moment};
use super::memory::Memory;
use super::record::{Entry, NewCall, Step, StepKind, Write};
use super::values::Labels;
use super::walk::{Scope, Walk};
use crate::findings::Place;

/// After this many visits in all, only the last snapshot is still taken.
const MOST_VISITS: usize = 150_000;

/// What a record is read with.
pub(super) struct Context<'a> {
    pub(super) info: &'a DebugInfo,
    pub(super) labels: &'a Labels,
    /// An address in the run, minus that address in the file.
    pub(super) slide: u64,
    /// The line of the instruction that ends at an address of the run.
    pub(super) place_of: &'a dyn Fn(u64) -> Option<Place>,
    /// The lines of each source file.
    pub(super) files: &'a [Vec<&'a str>],
}

struct Replay<'a> {
    context: &'a Context<'a>,
    memory: Memory,
    globals: Vec<Root<'a>>,
    calls: Vec<Call<'a>>,
    /// What the record has said since the last step.
    new_calls: Vec<NewCall>,
    writes: Vec<Write>,
    has_freed: bool,
    assignments: Assignments,
    /// The depth and the innermost variables at the last snapshot.
    last_scope: (usize, Vec<Root<'a>>),
    known_nodes: BTreeMap<u64, TypeId>,
    visits: usize,
    history: History,
}

pub(super) fn replay(context: &Context, record: impl Iterator<Item = Entry>) -> History {
    let mut replay = Replay::new(context);
    for entry in record {
        match entry {
            Entry::Region(range) => replay.memory.add_zeros(range),
            Entry::Call(call) => replay.new_calls.push(call),
            Entry::Block { start, size } => replay.memory.allocate(start, size),
            Entry::Free { start } => {
                replay.memory.free(start);
                replay.has_freed = true;
            }
            Entry::Words(write) => replay.writes.push(write),
            Entry::Step(step) => replay.step(step),
        }
    }
    let is_freed = |address| replay.memory.block_at(address).is_none_or(|it| it.is_freed);
    replay.history.find_lost_nodes(is_freed);
    replay.history
}

impl<'a> Replay<'a> {
    fn new(context: &'a Context<'a>) -> Replay<'a> {
        let Context { info, slide, .. } = *context;
        let mut memory = Memory::new(info.word);
        for (address, bytes) in &info.constants {
            memory.add_region(address.wrapping_add(slide), bytes);
        }
        let globals = info
            .globals
            .iter()
            .filter(|it| info.types[it.type_id].leads_to_nodes);
        let globals = globals.map(|variable| Root {
            name: &variable.name,
            address: slide.wrapping_add_signed(variable.location.offset),
            type_id: variable.type_id,
            length: None,
        });
        Replay {
            context,
            memory,
            globals: globals.collect(),
            calls: Vec::new(),
            new_calls: Vec::new(),
            writes: Vec::new(),
            has_freed: false,
            assignments: Assignments::default(),
            last_scope: (0, Vec::new()),
            known_nodes: BTreeMap::new(),
            visits: 0,
            history: History::default(),
        }
    }

    /// The program has run on `from` a place, and has made the changes that were just read.
    fn step(&mut self, step: Step) {
        let Step { kind, from, .. } = step;
        let kept = self.new_calls.first().map_or(step.depth, |it| it.depth);
        let has_returned = kept < self.calls.len();
        self.calls.truncate(kept);
        let writes = std::mem::take(&mut self.writes);
        let is_last = kind == StepKind::Last;

        if kind == StepKind::Next && self.visits < MOST_VISITS {
            if !has_returned {
                self.move_to(from);
            }
            self.history.note_output(step.printed, self.place());
            self.apply_line_by_line(writes);
            self.enter_new_calls();
        } else {
            self.history.has_gaps |= !is_last;
            self.apply(&writes);
            self.enter_new_calls();
            self.move_to(from);
            if is_last || self.visits < MOST_VISITS {
                self.take_snapshot();
            }
            self.history.is_complete = is_last;
        }
        self.history.printed = step.printed;
    }

    fn apply_line_by_line(&mut self, writes: Vec<Write>) {
        let mut variables = self.globals.clone();
        if let Some(call) = self.calls.last() {
            let own = call.variables(&mut self.memory).into_iter();
            variables.extend(own.map(|(_, root)| root));
        }
        let place = self.calls.last().and_then(|call| call.place);
        let lines =
            (self.assignments).by_line(writes, &variables, place, self.context, &mut self.memory);
        for (place, writes) in lines {
            if let Some(call) = self.calls.last_mut() {
                call.place = place;
            }
            let is_affected = self.apply(&writes);
            let roots = self.calls.last().map(|call| call.roots(&mut self.memory));
            let scope = (self.calls.len(), roots.unwrap_or_default());
            if is_affected || self.has_freed || scope != self.last_scope {
                self.last_scope = scope;
                self.take_snapshot();
            }
        }
    }

    /// Returns whether the last snapshot depends on anything that has changed.
    fn apply(&mut self, writes: &[Write]) -> bool {
        self.memory.step += 1;
        let was_read = |it: &Write| self.memory.write(it.address, it.value, it.count);
        writes.iter().map(was_read).fold(false, |a, b| a | b)
    }

    fn enter_new_calls(&mut self) {
        for call in std::mem::take(&mut self.new_calls) {
            self.move_to(call.called_at);
            let function = call.function.wrapping_sub(self.context.slide);
            let function = self.context.info.function_at(function);
            self.calls
                .push(Call::new(function, call.frame, &mut self.memory));
        }
    }

    /// Moves the innermost call to `address`, if that is one of its statements. The compiler also
    /// calls the run-time from a library's code, and from the closing brace of a function.
    fn move_to(&mut self, address: u64) {
        let Context { slide, files, .. } = *self.context;
        let in_file = address.wrapping_sub(slide).wrapping_sub(1);
        if let Some(call) = self.calls.last_mut()
            && call.function.is_some_and(|it| it.code.contains(&in_file))
            && let Some(place) = (self.context.place_of)(address)
            && (call.place.is_none() || line_text(files, place).trim() != "}")
        {
            (call.address, call.place) = (in_file, Some(place));
        }
    }

    /// The student's line that is running, which may have called a library.
    fn place(&self) -> Option<Place> {
        self.calls.iter().rev().find_map(|call| call.place)
    }

    fn take_snapshot(&mut self) {
        self.memory.forget_reads();
        let scope = |call: &Call<'a>| {
            Some(Scope {
                function: &call.function?.name,
                roots: call.roots(&mut self.memory),
            })
        };
        let mut scopes = Vec::from_iter(self.calls.iter().rev().filter_map(scope));
        scopes.push(Scope {
            function: "",
            roots: self.globals.clone(),
        });
        let Context { info, labels, .. } = self.context;
        let mut walk = Walk::new(&info.types, labels, &self.known_nodes, &mut self.memory);
        let snapshot = walk.snapshot(&scopes);
        self.visits += walk.visits + scopes.len();

        let on_heap = snapshot.nodes.iter().filter(|node| node.is_on_heap);
        (self.known_nodes).extend(on_heap.map(|node| (node.address, node.type_id)));
        let is_change = std::mem::take(&mut self.has_freed)
            || snapshot.nodes.iter().any(|node| node.is_written)
            || snapshot.pointers.iter().any(|it| it.is_written);
        self.history.moments.push(Moment {
            snapshot,
            place: self.place(),
            is_change,
            is_after_gap: self.history.has_gaps,
            lost: Vec::new(),
        });
    }
}

pub(super) fn line_text<'a>(files: &[Vec<&'a str>], place: Place) -> &'a str {
    let lines = files.get(place.file);
    let line = lines.and_then(|lines| lines.get(place.line.checked_sub(1)?));
    line.copied().unwrap_or_default()
}
