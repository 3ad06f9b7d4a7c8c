//! What the report says, and in what order.

mod brief;
mod expected;
mod frame;
mod instructor;
mod methods;
mod mistakes;
mod numbering;
mod panes;
mod printed;
mod program;
mod reference;
mod results;
mod runs;
mod student;
mod subject;

use itertools::Itertools;
use lab_course::{Exercise, Failure, Part};
use rayon::prelude::*;

use crate::Notes;
use crate::document::{Block, Document, Section, Span, printable};

pub use brief::Brief;
pub use subject::{
    Attempted, Examined, Expected, MethodRuns, OwnRun, Request, Solution, Subject, Tested,
};

/// All the content about one exercise, before it is arranged into the report's sections.
struct Draft {
    exercise: Exercise,
    opening: Vec<Block>,
    /// Those of [`Part::OF_A_TOPIC`] that the report has.
    sections: Vec<(Part, Vec<Block>)>,
    source: Vec<Block>,
    /// For the summary's table.
    result: Span,
    /// For a reference solution, how many tests failed and how many there were.
    tally: Option<(usize, usize)>,
    warnings: Vec<String>,
}

impl Draft {
    fn take(&mut self, part: &Part) -> Vec<Block> {
        let taken = self.sections.extract_if(.., |(own, _)| own == part);
        taken.flat_map(|(_, blocks)| blocks).collect()
    }

    fn chapter(&mut self, number: usize, request: Request) -> Section {
        let (name, Request { rules, lang, .. }) = (self.exercise.name().to_owned(), request);
        let parts = rules.parts.iter().filter(|part| part.is_in_chapters());
        let filled = parts.map(|part| (part, self.take(part)));
        let filled = filled.filter(|(_, blocks)| !blocks.is_empty());
        let section = |(index, (part, blocks)): (usize, (&Part, _))| Section {
            id: format!("{name}-{}", part.key()),
            part: Some(part.clone()),
            number: format!("{number}.{index}"),
            title: printable(rules.heading(part, lang)),
            blocks,
            sections: Vec::new(),
        };
        Section {
            sections: (1..).zip(filled).map(section).collect(),
            id: name,
            part: None,
            number: number.to_string(),
            title: printable(self.exercise.title(lang)),
            blocks: std::mem::take(&mut self.opening),
        }
    }
}

/// Builds the report, using the author's overall `notes`. Also returns a warning for each passage
/// of notes that has no place in the report. Fails only if an exercise's own files are faulty.
pub fn compose(
    subjects: Vec<Subject>,
    mut notes: Notes,
    request: Request,
) -> Result<(Document, Vec<String>), Failure> {
    let Request { rules, lang, .. } = request;
    let books = subjects.iter().flat_map(Subject::books);
    let has_books = rules.parts.contains(&Part::References);
    let books = books.filter(|_| has_books).unique().cloned().collect_vec();
    let draft = |Subject {
                     exercise,
                     expected,
                     work,
                 }| match work {
        Solution::Reference(tested) => {
            reference::draft(exercise, expected.as_ref(), &tested, &books, request)
        }
        Solution::Instructor(examined) => instructor::draft(exercise, &examined, &books, lang),
        Solution::Student(attempted) => {
            student::draft(exercise, expected.as_ref(), *attempted, request)
        }
    };
    let mut drafts: Vec<Draft> = subjects
        .into_par_iter()
        .map(draft)
        .collect::<Result<_, _>>()?;

    let usual_title = lang.pick(
        "Data Structures Course Design Report",
        "数据结构课程设计报告",
    );
    let title = rules.cover_title.as_deref().unwrap_or(usual_title);
    let mut document = Document {
        language: lang.pick("en", "zh-CN"),
        title: printable(title),
        header: printable(rules.header.as_deref().unwrap_or(title)),
        layout: rules.layout.clone(),
        cover: None,
        front: Vec::new(),
        contents_title: None,
        chapters: Vec::new(),
    };
    let mut numbers = 1..;
    let is_same_chapter = |a: &&Part, b: &&Part| a.is_in_chapters() && b.is_in_chapters();
    for (index, part) in rules.parts.iter().dedup_by(is_same_chapter).enumerate() {
        let mut section = Section {
            id: part.key().to_owned(),
            part: Some(part.clone()),
            title: printable(rules.heading(part, lang)),
            ..Section::default()
        };
        match part {
            Part::Cover => {
                document.cover = Some(frame::cover(&drafts, request)?);
                continue;
            }
            Part::Contents => {
                // If the contents come after the exercises, they still list them.
                if numbers.start == 1 {
                    document.front = std::mem::take(&mut document.chapters);
                }
                document.contents_title = Some(section.title);
                continue;
            }
            _ if part.is_in_chapters() => {
                let numbered = drafts.iter_mut().zip(&mut numbers);
                document
                    .chapters
                    .extend(numbered.map(|(draft, number)| draft.chapter(number, request)));
                continue;
            }
            Part::Brief => section.blocks = frame::brief(&drafts, notes.take(Some(part)), lang),
            Part::Summary => {
                section.number = numbers.next().unwrap_or_default().to_string();
                section.blocks = frame::summary(&mut drafts, notes.take(Some(part)), lang);
            }
            Part::References => section.blocks = frame::references(&books, notes.take(Some(part))),
            Part::Appendix => frame::appendix(&mut drafts, &mut section, lang),
            _ => section.blocks = notes.take_or_gap(part, lang),
        }
        if let Part::Own(_) = part {
            section.id = format!("part-{index}");
        }
        if !section.blocks.is_empty() || !section.sections.is_empty() {
            document.chapters.push(section);
        }
    }
    numbering::number(
        document.front.iter_mut().chain(&mut document.chapters),
        &rules.layout,
        lang,
    );

    let warnings = drafts.into_iter().flat_map(|draft| draft.warnings);
    Ok((document, warnings.chain(notes.warnings(lang)).collect()))
}
