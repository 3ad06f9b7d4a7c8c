//! The gradebook as the marking page reads it. Each view serialises, for the page's templates.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::iter;

use itertools::Itertools;
use lab_judge::record::FindingRecord;
use lab_judge::{LibraryUse, Remark};
use lab_kit::Lang;
use serde::Serialize;

use super::source_folder;
use crate::gradebook::{Candidate, Mark, Similar, Student, Ungraded};
use crate::{Concern, Gradebook, LineComment};

const MOST_COMMENTS: usize = 500;

/// One student, with what the rest of the gradebook says about them.
#[derive(Debug, Serialize)]
pub struct StudentView<'a> {
    #[serde(flatten)]
    student: &'a Student,
    /// One for each topic of the course.
    #[serde(skip)]
    pub programs: Vec<ProgramView<'a>>,
    teammates: Vec<&'a str>,
    /// What was not graded and is, or may be, this student's.
    undecided: Vec<Undecided<'a>>,
    /// The pairs of similar programs that include one of this student's.
    similar: Vec<&'a Similar>,
}

/// One student's result for one topic.
#[derive(Debug, Serialize)]
pub struct ProgramView<'a> {
    /// The topic's name.
    #[serde(skip)]
    pub topic: &'a str,
    /// Where its source is, within the results.
    #[serde(skip)]
    pub folder: String,
    /// The faults that were traced to a line.
    #[serde(skip)]
    pub findings: &'a [FindingRecord],
    /// The lines that use a library in place of the exercise's structure.
    #[serde(skip)]
    pub library_uses: &'a [LibraryUse],
    /// The instructor's comments on its lines.
    #[serde(skip)]
    pub comments: Vec<&'a LineComment>,
    title: &'a str,
    label: &'static str,
    is_absent: bool,
    remarks: &'a [Remark],
    #[serde(flatten)]
    mark: &'a Mark,
}

/// Something that was handed in and not graded, and about which the instructor must decide.
#[derive(Debug, Serialize)]
pub struct Undecided<'a> {
    #[serde(flatten)]
    ungraded: &'a Ungraded,
    /// The programs to choose from, if there are several for one topic.
    candidates: &'a [Candidate],
}

/// A line of the list of students.
#[derive(Serialize)]
struct Row<'a> {
    handle: &'a str,
    id: &'a str,
    name: &'a str,
    class: Option<&'a str>,
    team: Option<&'a str>,
    score: Option<f64>,
    absence: Option<&'a str>,
    has_handed_in: bool,
    is_settled: bool,
}

impl<'a> StudentView<'a> {
    /// The tab of the defence questions.
    pub const DEFENCE: &'static str = ":defence";

    /// What there is to show: the topic of each program, and then names that start with a colon.
    pub fn tabs(&self) -> Vec<&'a str> {
        let programs = self.programs.iter().filter(|it| !it.is_absent);
        let programs = programs.map(|it| it.topic).collect_vec();
        let others = [
            (":report", !self.student.reports.is_empty()),
            (":undecided", !self.undecided.is_empty()),
            (":similar", !self.similar.is_empty()),
            (Self::DEFENCE, !programs.is_empty()),
        ];
        let others = (others.into_iter()).filter_map(|(tab, is_there)| is_there.then_some(tab));
        programs.into_iter().chain(others).collect()
    }
}

impl Gradebook {
    /// Every student in brief.
    pub fn rows(&self) -> Vec<impl Serialize> {
        let rows = self.students.iter().map(|student| Row {
            handle: &student.handle,
            id: &student.id,
            name: &student.name,
            class: student.class.as_deref(),
            team: student.team.as_deref(),
            score: student.score,
            absence: student.absence.as_deref(),
            has_handed_in: student.has_handed_in(),
            is_settled: student.is_settled(),
        });
        rows.collect()
    }

    /// Each topic's name, title and weight.
    pub fn topics(&self) -> impl Serialize {
        &self.topics
    }

    /// The student who has this `handle`.
    pub fn student(&self, handle: &str, lang: Lang) -> Option<StudentView<'_>> {
        let student = self.students.iter().find(|it| it.handle == handle)?;
        let is_named = |handles: &[String]| handles.iter().any(|it| it == handle);
        let is_theirs =
            |it: &&Ungraded| is_named(it.student.as_slice()) || is_named(&it.possible_students);
        let teammates = (self.students.iter())
            .filter(|other| other.handle != handle && other.is_teammate_of(student));
        let programs = student
            .topics
            .iter()
            .map(|it| self.program(student, it, lang));
        let ungraded = self.unmatched.iter().filter(is_theirs);
        let similar = self.similar.iter().filter(|it| is_named(&it.students));
        Some(StudentView {
            student,
            programs: programs.collect(),
            teammates: teammates.map(|it| it.handle.as_str()).collect(),
            undecided: ungraded.map(|it| self.with_candidates(it)).collect(),
            similar: similar.collect(),
        })
    }

    fn program<'a>(&'a self, student: &'a Student, mark: &'a Mark, lang: Lang) -> ProgramView<'a> {
        let topic = mark.record.topic.as_str();
        let comments = student.line_comments.iter();
        ProgramView {
            topic,
            folder: source_folder(topic, &student.handle),
            findings: &mark.record.findings.findings,
            library_uses: &mark.library_uses,
            comments: comments.filter(|it| it.topic == topic).collect(),
            title: self.title_of(topic),
            label: mark.label(lang),
            is_absent: mark.record.verdict.is_absence(),
            remarks: &mark.remarks,
            mark,
        }
    }

    /// All that still waits for a decision. A team's upload is listed once.
    pub fn undecided(&self) -> Vec<Undecided<'_>> {
        let all = self.open_files().unique_by(|it| (&it.source, &it.reason));
        all.map(|it| self.with_candidates(it)).collect()
    }

    fn with_candidates<'a>(&'a self, ungraded: &'a Ungraded) -> Undecided<'a> {
        let mark = (self.owner_of(ungraded)).and_then(|it| it.mark_for(ungraded));
        Undecided {
            ungraded,
            candidates: mark.map_or(&[], |it| &it.candidates),
        }
    }

    /// The decisions about uploads that were made on the page: the new name for each path.
    pub fn decisions(&self) -> &BTreeMap<String, String> {
        &self.renames
    }

    /// The paths, within the results, of the reports and other files that the page may show.
    pub fn documents(&self) -> impl Iterator<Item = String> {
        let reports = self.students.iter().flat_map(|it| &it.reports);
        let unmatched = self.unmatched.iter().flat_map(|it| &it.files);
        let pairs = self.similar.iter().flat_map(|it| &it.page);
        // The concerns take a while, so they are made only if the search gets that far.
        let concerns = iter::once_with(|| self.concerns(Lang::En)).flatten();
        let links = concerns.flat_map(|it| it.entries).flat_map(|it| it.links);
        (reports.chain(unmatched).chain(pairs).cloned()).chain(links.map(|it| it.path))
    }

    /// How many matters on the attention list wait for a decision, apart from the marking itself.
    pub fn open_matters(&self) -> usize {
        let needs_decision = |concern: &&Concern| {
            let can_be_ticked = concern.entries.iter().any(|it| it.key.is_some());
            can_be_ticked || ["settings", "not-graded"].contains(&concern.id)
        };
        let concerns = self.concerns(Lang::En);
        concerns
            .iter()
            .filter(needs_decision)
            .map(Concern::count)
            .sum()
    }

    /// Every line of every comment. Those on this `item` come first, and then the most used.
    /// Comments on lines of source have an empty item.
    pub fn comments_used(&self, item: &str) -> Vec<String> {
        let comments = self.students.iter().flat_map(|student| {
            let on_items = student.entries.iter();
            let on_items = on_items.map(|(item, entry)| (item.as_str(), &entry.reason));
            on_items.chain(student.line_comments.iter().map(|it| ("", &it.text)))
        });
        let lines = comments.flat_map(|(own, text)| text.lines().map(move |it| (own, it.trim())));
        let counts = lines.filter(|(_, line)| !line.is_empty()).counts();
        let sorted = (counts.into_iter())
            .sorted_by_key(|&((own, line), count)| (own != item, Reverse(count), line));
        let lines = sorted.map(|((_, line), _)| line).unique();
        lines.take(MOST_COMMENTS).map(str::to_owned).collect()
    }
}
