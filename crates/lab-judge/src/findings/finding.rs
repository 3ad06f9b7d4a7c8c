//! One finding, and how it is shown.

use std::sync::Arc;

use lab_course::FindingKind;
use lab_kit::{Lang, Message, Text, text};

use crate::compare::tidy;
use crate::{Pane, Remark, Source};

/// The lines that are shown before and after the line of a finding.
const LINES_AROUND: usize = 2;

/// A line of the student's source.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    /// The file's index in its [`Source`].
    pub(crate) file: usize,
    /// Counted from 1.
    pub(crate) line: usize,
}

impl Place {
    pub(super) fn text(self, source: &Source) -> Option<&str> {
        let mut lines = source.files.get(self.file)?.text.lines();
        lines.nth(self.line.checked_sub(1)?)
    }
}

/// A fault in a program, and where it is.
#[derive(Debug, Clone)]
pub struct Finding {
    /// What kind of fault it is.
    pub kind: FindingKind,
    /// The file and the number of the line, if they are known.
    pub line: Option<(String, usize)>,
    /// What happened, and what usually causes it.
    pub message: Text<String>,
    /// The input that shows it, if that is not the failing input which the student is shown anyway.
    pub(crate) input: Option<Arc<str>>,
    /// Its line among its neighbours, and then any other lines that matter, each with a label.
    excerpts: Vec<(Text, Pane)>,
}

impl Finding {
    pub(super) fn new(
        kind: FindingKind,
        source: &Source,
        place: Option<Place>,
        message: Message,
    ) -> Finding {
        let place = place.filter(|place| place.text(source).is_some());
        let excerpt = |place: Place| {
            let pane = Pane::of_source(&source.files[place.file].text, place.line, LINES_AROUND);
            (Text::new("source", "源程序"), pane)
        };
        Finding {
            kind,
            line: place.map(|place| (source.files[place.file].name.clone(), place.line)),
            message: message.to_strings(),
            input: None,
            excerpts: Vec::from_iter(place.map(excerpt)),
        }
    }

    /// Also shows the line at `place`, such as the one where a block was freed.
    pub(super) fn with(mut self, label: Text, source: &Source, place: Option<Place>) -> Finding {
        if let Some(place) = place.filter(|place| place.text(source).is_some()) {
            let file = &source.files[place.file];
            let mut pane = Pane::of_source(&file.text, place.line, 0);
            if self
                .line
                .as_ref()
                .is_none_or(|(name, _)| *name != file.name)
            {
                let name = Pane::new("", &file.name, None);
                pane.lines.splice(..0, name.lines);
            }
            self.excerpts.push((label, pane));
        }
        self
    }

    /// Its kind and place in a few words.
    pub fn heading(&self, lang: Lang) -> String {
        let kind = self.kind.label(lang);
        match &self.line {
            Some((file, line)) => {
                text!("{kind} at {file}:{line}", "{kind}（{file} 第 {line} 行）").render(lang)
            }
            None => kind.to_owned(),
        }
    }

    pub(super) fn remarks(&self, lang: Lang) -> Vec<Remark> {
        let (heading, message) = (self.heading(lang), self.message.get(lang));
        let advice = text!("{heading}. {message}", "{heading}：{message}").render(lang);
        let labelled = |(label, pane): &(Text, Pane)| Pane {
            label: label.render(lang),
            lines: pane.lines.clone(),
        };
        let mut panes: Vec<Pane> = self.excerpts.iter().map(labelled).collect();
        let input = |input: &Arc<str>| Pane::new(lang.pick("input", "输入"), &tidy(input), None);
        panes.extend(self.input.as_ref().map(input));
        let panes = (!panes.is_empty()).then_some(Remark::Panes(panes));
        [Remark::Advice(advice)].into_iter().chain(panes).collect()
    }
}

/// All that the search for findings has to say about one program.
#[derive(Debug, Clone, Default)]
pub struct Findings {
    /// The likeliest cause of a failure comes first.
    pub all: Vec<Finding>,
    /// What could not be looked for, and why.
    pub not_checked: Option<Text<String>>,
    /// The points that the course takes off for them.
    pub deduction: f64,
    /// Whether one of them says why the program crashed or ran away on the input that is shown.
    pub(crate) explain_the_ending: bool,
}

impl Findings {
    pub(crate) fn remarks(&self, has_passed: bool, lang: Lang) -> Vec<Remark> {
        let mut remarks = Vec::new();
        if has_passed && !self.all.is_empty() {
            let fact = lang.pick(
                "The answers are right, but the program has a fault that you should fix.",
                "答案正确，但程序中还有需要改正的问题。",
            );
            remarks.push(Remark::Fact(fact.to_owned()));
        }
        remarks.extend(self.all.iter().flat_map(|finding| finding.remarks(lang)));
        if self.deduction > 0.0 {
            let points = self.deduction;
            let fact = text!(
                "Points that this course takes off for such faults: {points}.",
                "按本课程的规定，以上问题共扣 {points} 分。",
            );
            remarks.push(Remark::Fact(fact.render(lang)));
        }
        remarks.extend((self.not_checked.iter()).map(|why| Remark::Fact(why.render(lang))));
        remarks
    }
}
