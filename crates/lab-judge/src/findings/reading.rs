//! Reads one checked run as lines of source.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::observe::{CheckedProgram, Observed};
use super::{Place, Record};
use crate::Source;

/// Enough for a value to be tested and passed to another function.
const RECENT_STEPS: u64 = 12;

/// A checked run, with all that is needed to turn its addresses into lines.
#[derive(Clone, Copy)]
pub(super) struct Reading<'a> {
    pub(super) source: &'a Source,
    pub(super) program: &'a CheckedProgram,
    pub(super) observed: &'a Observed,
}

impl<'a> Reading<'a> {
    pub(super) fn record(self) -> &'a Record {
        &self.observed.record
    }

    pub(super) fn place(self, address: u64) -> Option<Place> {
        let place = self.program.place(self.observed, address);
        place.filter(|place| place.text(self.source).is_some())
    }

    /// The places of the lines with this `word`, leaving out those in libraries.
    pub(super) fn places(self, word: &'a str) -> impl Iterator<Item = Place> {
        let addresses = self.record().lines(word);
        addresses.filter_map(move |[address]| self.place(address))
    }

    /// The notes with this `word`: each one's place, and the place that is related to it.
    pub(super) fn notes(self, word: &'a str) -> impl Iterator<Item = (Place, Option<Place>)> {
        let notes = self.record().lines(word);
        notes.filter_map(move |[at, related]| Some((self.place(at)?, self.place(related))))
    }

    /// The read of memory with no value that came just before the fault, and so may have caused it.
    /// With it comes the line that allocated that memory.
    pub(super) fn recent_unset_read(self) -> Option<(Place, Option<Place>)> {
        let [at, allocated, steps_ago] = self.record().first("latest-unset-read")?;
        (steps_ago <= RECENT_STEPS).then_some((self.place(at)?, self.place(allocated)))
    }

    /// The innermost line of the student's own that was running at the fault.
    pub(super) fn fault_place(self) -> Option<Place> {
        let words = ["crashed-at", "at", "called-at"].into_iter();
        words.flat_map(|word| self.places(word)).next()
    }

    /// The line that called the function in which the fault is.
    pub(super) fn caller(self) -> Option<Place> {
        let here = self.fault_place();
        let function = here.and_then(|place| function_at(self.source, place));
        let mut callers = self.places("called-at");
        callers.find(|&place| function_at(self.source, place) != function)
    }

    /// The call that is repeated most among the innermost calls, if any is repeated.
    pub(super) fn recursive_call(self) -> Option<Place> {
        let counts = self.places("called-at").counts();
        let (place, count) = counts
            .into_iter()
            .max_by_key(|&(place, count)| (count, place))?;
        (count > 2).then_some(place)
    }

    /// The first line of the innermost loop that holds every line which is being repeated.
    pub(super) fn endless_loop(self) -> Option<Place> {
        let start = self.record().first("looping-in");
        let start = start.and_then(|[start]| self.place(start.wrapping_add(1)));
        let function = start.and_then(|place| function_at(self.source, place));
        // A function that is called takes its first step before it counts as called.
        let is_inside = |&place: &Place| function_at(self.source, place) == function;
        let visited = self.places("visited").filter(is_inside);
        let Some((first, last)) = visited.minmax().into_option() else {
            return self.fault_place();
        };
        let file = &self.source.files[first.file];
        let syntax = file.syntax();
        let loops = syntax.loops().iter().map(|it| lines_of(&file.text, it));
        let around = loops.filter(|it| it.contains(&first.line) && it.contains(&last.line));
        let line = around.map(|lines| *lines.start()).max();
        Some(line.map_or(first, |line| Place { line, ..first }))
    }
}

/// The name of the function that holds `place`, and the line on which that name stands.
pub(super) fn function_at(source: &Source, place: Place) -> Option<(String, Place)> {
    let file = source.files.get(place.file)?;
    let syntax = file.syntax();
    let mut all = (syntax.functions()).map(|it| (&it.name, lines_of(&file.text, &it.range)));
    let (name, lines) = all.find(|(_, lines)| lines.contains(&place.line))?;
    let line = *lines.start();
    Some((name.clone(), Place { line, ..place }))
}

fn lines_of(text: &str, bytes: &std::ops::Range<usize>) -> RangeInclusive<usize> {
    let line_at = |offset: usize| text[..offset].matches('\n').count() + 1;
    line_at(bytes.start)..=line_at(bytes.end)
}
