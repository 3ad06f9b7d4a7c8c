//! A program as it is given to the compiler. No edit ever moves a line.

use std::ops::Range;

use itertools::Itertools;
use lab_course::Failure;

use super::diagnostics::Place;
use super::dialects::Dialect;
use super::stand_ins;
use crate::build::{BuildJob, Habit};
use crate::source::{SourceFile, code};
use crate::{Source, regex};

/// The prefix that is added to a student's identifier when it has to be renamed.
pub(super) const RENAMED: &str = "cardlab_own_";

/// The folder of the edited files. The compiler quotes the unedited ones, outside it.
const EDITED: &str = "edited";

#[derive(Clone)]
pub(super) struct Draft<'a> {
    /// The program as the student wrote it.
    pub(super) source: &'a Source,
    /// Its files as they are now.
    pub(super) files: Vec<SourceFile>,
    /// The indices of those that are compiled.
    pub(super) units: Vec<usize>,
    pub(super) dialect: Dialect,
    /// Whether a Chinese character in a string takes two bytes, as the student's arrays assume.
    pub(super) has_gbk_literals: bool,
    /// Lines that the compiler reads before each unit.
    pub(super) preamble: Vec<String>,
    pub(super) habits: Vec<Habit>,
}

/// The draft that compiled, kept so that the program can be built again with other options.
#[derive(Debug)]
pub(in crate::build) struct Recipe {
    files: Vec<SourceFile>,
    units: Vec<usize>,
    dialect: Dialect,
    pub(in crate::build) has_gbk_literals: bool,
    preamble: Vec<String>,
}

impl Recipe {
    pub(super) fn of(draft: &Draft) -> Recipe {
        Recipe {
            files: draft.files.clone(),
            units: draft.units.clone(),
            dialect: draft.dialect,
            has_gbk_literals: draft.has_gbk_literals,
            preamble: draft.preamble.clone(),
        }
    }

    pub(super) fn draft<'a>(&self, source: &'a Source) -> Draft<'a> {
        Draft {
            source,
            files: self.files.clone(),
            units: self.units.clone(),
            dialect: self.dialect,
            has_gbk_literals: self.has_gbk_literals,
            preamble: self.preamble.clone(),
            habits: Vec::new(),
        }
    }
}

/// A piece of a file, and what it is replaced by.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Edit {
    pub(super) file: usize,
    pub(super) range: Range<usize>,
    pub(super) text: String,
}

impl Edit {
    pub(super) fn new(file: usize, range: Range<usize>, text: impl Into<String>) -> Edit {
        let text = text.into();
        Edit { file, range, text }
    }

    pub(super) fn insert(file: usize, offset: usize, text: impl Into<String>) -> Edit {
        Edit::new(file, offset..offset, text)
    }
}

impl<'a> Draft<'a> {
    /// The first draft, with only the changes that are clearly needed before any compiler has run.
    pub(super) fn new(source: &'a Source) -> Draft<'a> {
        let is_gbk = |file: &SourceFile| file.was_gbk || file.text.is_ascii();
        let mut draft = Draft {
            source,
            has_gbk_literals: source.files.iter().all(is_gbk)
                && source.files.iter().any(|file| file.was_gbk),
            files: source.files.clone(),
            units: source.units(),
            dialect: Dialect::usual(source.language()),
            preamble: Vec::new(),
            habits: source.strays.iter().cloned().map(Habit::LeftOut).collect(),
        };
        let edits = (0..source.files.len()).flat_map(|file| draft.first_edits(file));
        let edits = edits.collect();
        draft.edit(edits);
        stand_ins::add_for_functions(&mut draft);
        draft
    }

    fn first_edits(&mut self, index: usize) -> Vec<Edit> {
        let file = &self.source.files[index];
        let mut edits = Vec::new();
        for line in file.includes() {
            let name = line.path.to_ascii_lowercase().replace('\\', "/");
            let own = self.source.included(index, &line.path);
            let header = if let Some(own) = own.filter(|_| code::may_be_own(&line)) {
                format!("\"{}\"", self.staged_name(own))
            } else if let Some(stand_in) = stand_ins::for_header(&name) {
                self.tolerate(Habit::Code(name));
                stand_in.to_owned()
            } else if line.is_quoted && name.contains('/') {
                format!("\"{}\"", line.path.replace('\\', "/"))
            } else {
                // Windows ignores case, and nearly every header's real name is in lower case.
                format!("<{name}>")
            };
            edits.push(Edit::new(index, line.range, header));
        }
        let bare = file.bare();
        for found in regex!(r"\b(?:(void)\s+)?(_t)?main\s*\(").captures_iter(&bare) {
            for (group, habit, text) in [(1, "void main", "int "), (2, "_tmain", "  ")] {
                if let Some(word) = found.get(group) {
                    self.tolerate(Habit::Code(habit.to_owned()));
                    edits.push(Edit::new(index, word.range(), text));
                }
            }
        }
        if !cfg!(windows) && file.text.contains("I64") {
            for found in regex!(r"%[-+0-9.*]*I64[diuxXo]").find_iter(&file.text) {
                self.tolerate(Habit::Code("%I64d".to_owned()));
                let text = found.as_str().replace("I64", "ll");
                edits.push(Edit::new(index, found.range(), text));
            }
        }
        edits
    }

    pub(super) fn in_dialect(&self, dialect: Dialect, habit: Habit) -> Draft<'a> {
        let mut draft = self.clone();
        if dialect.language != self.dialect.language {
            // The repairs were for the other language.
            draft = Draft::new(self.source).with_only(&self.units);
            draft.has_gbk_literals = self.has_gbk_literals;
        }
        draft.dialect = dialect;
        draft.tolerate(habit);
        draft
    }

    pub(super) fn with_only(&self, units: &[usize]) -> Draft<'a> {
        let mut draft = self.clone();
        draft.units.retain(|unit| units.contains(unit));
        for &unit in self.units.iter().filter(|unit| !units.contains(unit)) {
            draft.tolerate(Habit::LeftOut(self.files[unit].name.clone()));
        }
        draft
    }

    pub(super) fn tolerate(&mut self, habit: Habit) {
        if !self.habits.contains(&habit) {
            self.habits.push(habit);
        }
    }

    /// Makes the edits, whose ranges all refer to the current texts. Of two that overlap, only one
    /// is made.
    pub(super) fn edit(&mut self, mut edits: Vec<Edit>) {
        edits.sort_by_key(|it| (it.file, it.range.start, it.range.end, it.text.clone()));
        edits.dedup();
        let mut edited_from = (usize::MAX, 0);
        for Edit { file, range, text } in edits.into_iter().rev() {
            if (file, range.end) <= edited_from {
                edited_from = (file, range.start);
                let old = &mut self.files[file].text;
                let line_breaks = "\n".repeat(old[range.clone()].matches('\n').count());
                old.replace_range(range, &(text.replace('\n', " ") + &line_breaks));
            }
        }
    }

    /// The byte range of the line of `place` in its file.
    pub(super) fn line(&self, place: Place) -> Option<Range<usize>> {
        let mut lines = self.files.get(place.file)?.text.split_inclusive('\n');
        let earlier = lines.by_ref().take(place.line.checked_sub(1)?);
        let start = earlier.map(str::len).sum();
        Some(start..start + lines.next()?.len())
    }

    pub(super) fn offset(&self, place: Place) -> Option<usize> {
        let line = self.line(place)?;
        let offset = (line.start + place.column.saturating_sub(1)).min(line.end - 1);
        Some(self.files[place.file].text.floor_char_boundary(offset))
    }

    /// A name that no compiler can misread, whatever the student called the file.
    fn staged_name(&self, index: usize) -> String {
        let is_header = self.files[index].is_header();
        format!("cardlab_{index}.{}", if is_header { 'h' } else { 'c' })
    }

    /// Writes the files, and returns the compiler's arguments that name them.
    pub(super) fn write(&self, job: &BuildJob) -> Result<Vec<String>, Failure> {
        for (index, file) in self.files.iter().enumerate() {
            let name = self.staged_name(index);
            job.write(&name, &self.source.files[index].text)?;
            let text = format!("#line 1 \"{name}\"\n{}\n", file.text);
            job.write(&format!("{EDITED}/{name}"), &text)?;
        }
        stand_ins::write_headers(job)?;
        let mut args = vec!["-iquote.".to_owned()];
        if !self.preamble.is_empty() {
            // Our macros must not reach into the library's headers.
            let (includes, macros): (Vec<_>, Vec<_>) =
                (self.preamble.iter()).partition(|lines| lines.contains("#include"));
            let name = format!("{}/preamble.h", stand_ins::FOLDER);
            let text = includes.into_iter().chain(macros).join("\n");
            job.write(&name, &format!("#pragma GCC system_header\n{text}\n"))?;
            args.extend(["-include".to_owned(), name]);
        }
        let path = |&unit: &usize| format!("{EDITED}/{}", self.staged_name(unit));
        args.extend(self.units.iter().map(path));
        Ok(args)
    }
}
