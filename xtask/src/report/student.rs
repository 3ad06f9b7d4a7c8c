//! The runs of a student's programs that their report is made from.

use std::path::Path;

use itertools::Itertools;
use lab_course::{Failure, Language, ReportRules, TextFile};
use lab_judge::{Attempt, Built, Exam, Verdict};
use lab_kit::{Lang, cli, layout, text};
use lab_report::{Attempted, Notes, Subject};
use rayon::prelude::*;

use super::reference;
use crate::Entry;
use crate::check::{Session, progress};
use crate::student::StudentFolder;
use crate::work::{Work, is_same};

const EXTRA_INPUTS: usize = 3;

pub(super) struct Student<'a> {
    session: Session,
    /// The folder that all their files are in.
    root: &'a Path,
    folder: Option<&'a StudentFolder>,
    rules: &'a ReportRules,
    lang: Lang,
}

impl<'a> Student<'a> {
    /// The author of the file or folder at `path`, which may lie in a `folder` that `start` made.
    pub(super) fn new(
        topics: &[Entry],
        path: &'a Path,
        folder: Option<&'a StudentFolder>,
        rules: &'a ReportRules,
        lang: Lang,
    ) -> Student<'a> {
        Student {
            session: Session::new(topics, folder, true, lang),
            root: folder.map_or(folder_of(path), |folder| &folder.root),
            folder,
            rules,
            lang,
        }
    }

    /// A subject for each of `all` that is started or was named, and the notes on the whole.
    pub(super) fn subjects(
        &self,
        mut all: Vec<Work>,
        were_named: bool,
    ) -> Result<(Vec<Subject>, Notes), Failure> {
        let lang = self.lang;
        let is_begun = |work: &Work| work.is_started() || work.trouble.is_some();
        if !were_named {
            all.sort_by_key(|work| work.exercise.lesson());
        }
        if !were_named && all.iter().any(is_begun) && !all.iter().all(is_begun) {
            let names = all
                .extract_if(.., |work| !is_begun(work))
                .map(|it| it.topic.name)
                .join(" ");
            cli::say(
                text!(
                    "Not started, and so left out: {names}",
                    "下列各题尚未开始，不写入报告：{names}"
                )
                .get(lang),
            );
        }
        if self
            .folder
            .is_some_and(|it| it.lab.id.is_empty() || it.lab.name.is_empty())
        {
            cli::say(lang.pick(
                "Fill in `id` and `name` in lab.toml: the cover and your own test inputs come from them.",
                "请在 lab.toml 中填写学号（id）和姓名（name），封面和你的专属测试数据由此生成。",
            ));
        }
        // Notes that lie beside a program are on that program.
        let is_on_the_whole = all.iter().all(|work| !is_same(self.home(work), self.root));
        let notes = is_on_the_whole.then(|| {
            self.notes(
                self.root,
                Lang::ALL
                    .map(|lang| self.rules.first_notes(lang))
                    .iter()
                    .flatten(),
            )
        });
        let notes = notes.transpose()?.unwrap_or_default();

        self.session.announce(&all);
        let attempts = all.par_iter().map(|work| self.attempt(work));
        let attempts: Vec<Attempted> = attempts.collect::<Result<_, _>>()?;
        let (mut subjects, mut rows) = (Vec::new(), Vec::new());
        for (work, attempted) in all.into_iter().zip(attempts) {
            let [score, state] = progress(&work, &attempted.graded, lang);
            rows.push([work.topic.name.to_owned(), score, state]);
            subjects.push(Subject {
                expected: reference::expected(&work.topic, &work.exercise, lang)?,
                exercise: work.exercise,
                work: lab_report::Solution::Student(attempted.into()),
            });
        }
        cli::say(layout::table(&rows));
        Ok((subjects, notes))
    }

    fn attempt(&self, work: &Work) -> Result<Attempted, Failure> {
        let notes = match work.path {
            Some(_) => {
                let [en, zh] = Lang::ALL.map(|lang| work.exercise.first_notes(lang));
                self.notes(self.home(work), [&en?, &zh?])?
            }
            None => Notes::default(),
        };
        let (graded, built) = self.session.grade_and_keep(work)?;
        let (mut runs, mut game) = (Vec::new(), None);
        if let Some(built) = built {
            runs = self.runs(self.session.exam(work)?, &built)?;
            game = self.game(work, &built)?;
        }
        let source = work.source.clone();
        Ok(Attempted {
            source,
            graded,
            runs,
            game,
            notes,
        })
    }

    /// The notes in `folder`, which `start` gave as one of these files.
    fn notes<'b>(
        &self,
        folder: &Path,
        given: impl IntoIterator<Item = &'b TextFile>,
    ) -> Result<Notes, Failure> {
        let given = given.into_iter().map(|file| &file.text).join("");
        Notes::load(folder, self.root, &given, self.rules, self.lang)
    }

    /// The example, and then inputs that no other student has.
    fn runs(&self, exam: &Exam, built: &Built) -> Result<Vec<Attempt>, Failure> {
        let id = self.folder.map_or("", |folder| &folder.lab.id);
        let seed = crc32fast::hash(format!("{id} {}", exam.topic()).as_bytes());
        let extra = exam.extra_questions(seed.into(), EXTRA_INPUTS)?;
        let mut runs: Vec<Attempt> = Vec::new();
        for question in [exam.example().clone()].into_iter().chain(extra) {
            let time_outs = runs
                .iter()
                .filter(|run| run.verdict == Verdict::TimeLimit)
                .count();
            runs.push(Attempt::make(built, question, time_outs)?);
        }
        Ok(runs)
    }

    /// Only a Rust starter's `play` asks the questions that our script answers.
    fn game(&self, work: &Work, built: &Built) -> Result<Option<String>, Failure> {
        let uses_our_kit = work
            .source
            .iter()
            .flat_map(|it| it.texts())
            .any(|(_, text)| text.contains("lab_kit::run"));
        if built.language != Language::Rust || !uses_our_kit {
            return Ok(None);
        }
        let game = work.exercise.pictured_game(self.lang)?;
        let run = built.run_command(&game.check.args, &lab_kit::decode(&game.input))?;
        Ok(run.ending.is_success().then_some(run.stdout))
    }

    /// The folder of a program, in which its notes are.
    fn home<'b>(&'b self, work: &'b Work) -> &'b Path {
        work.path.as_deref().map_or(self.root, folder_of)
    }
}

fn folder_of(path: &Path) -> &Path {
    let parent = path
        .parent()
        .filter(|parent| !parent.as_os_str().is_empty());
    if path.is_dir() {
        path
    } else {
        parent.unwrap_or(Path::new("."))
    }
}
