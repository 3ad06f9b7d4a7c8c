//! For a student's folder: how far each topic is, and the one thing to do next.

use itertools::Itertools;
use lab_judge::{Graded, OpenHole, Outcome, Source, StageMark, Verdict};
use lab_kit::{Lang, layout, text};

use super::Session;
use super::terminal::{self, ADVICE};
use crate::work::{Work, from_here};
use crate::{plain, student};

/// The score, and the state in a few words.
pub(crate) fn progress(work: &Work, graded: &Graded, lang: Lang) -> [String; 2] {
    let open = work
        .source
        .as_ref()
        .map_or(0, |source| source.open_holes().len());
    let all = work.exercise.holes().map_or(0, <[_]>::len);
    let filled = all.saturating_sub(open);
    let state = match &graded.outcome {
        Outcome::NotStarted => return [String::new(), graded.verdict().label(lang).to_owned()],
        Outcome::Marked(_) if open > 0 => {
            text!("holes filled: {filled} of {all}", "已填 {filled}/{all} 空").render(lang)
        }
        Outcome::Marked(marks) if graded.verdict() != Verdict::Accepted => {
            let stage = |stage: &StageMark| {
                let passed = stage
                    .cases
                    .iter()
                    .filter(|case| case.verdict == Verdict::Accepted);
                format!(
                    "{} {}/{}",
                    stage.level.label(lang),
                    passed.count(),
                    stage.cases.len()
                )
            };
            marks.stages.iter().map(stage).join(lang.pick(", ", "，"))
        }
        _ => terminal::verdict(graded.verdict(), lang),
    };
    [terminal::total(graded), state]
}

/// A line for each topic, and the whole result of one: the `focus`, or else the one to go on with.
pub(super) fn overview(
    session: &Session,
    all: &[Work],
    results: &[&Graded],
    focus: Option<usize>,
) -> String {
    let lang = session.lang;
    let is_done = |&at: &usize| session.is_done(&all[at], results[at]);
    let unfinished = (0..all.len()).filter(|at| !is_done(at));
    let current = student::current(unfinished.map(|at| &all[at]));
    let current =
        current.and_then(|work| all.iter().position(|it| it.topic.name == work.topic.name));
    let shown = focus.or(current).or((all.len() == 1).then_some(0));

    let mut paragraphs = Vec::new();
    if all.len() > 1 {
        let rows = all.iter().zip(results).map(|(work, graded)| {
            let [score, state] = progress(work, graded, lang);
            [
                work.topic.name.to_owned(),
                work.exercise.title(lang).to_owned(),
                score,
                state,
            ]
        });
        paragraphs.push(layout::table(&rows.collect_vec()));
    }
    if let Some(at) = shown {
        paragraphs.extend(next_thing(session, &all[at], results[at]));
    }
    if shown.is_none_or(|at| is_done(&at)) {
        paragraphs.push(match current {
            Some(at) => {
                let (title, topic) = (all[at].exercise.title(lang), all[at].topic.name);
                text!(
                    "Next: {title} ({topic}). To hand in, run `cardlab pack`.",
                    "下一题：{title}（{topic}）。要提交作业，请运行 cardlab pack。"
                )
                .render(lang)
            }
            None => lang
                .pick(
                    "All passed. To hand in, run `cardlab pack`.",
                    "全部通过。要提交作业，请运行 cardlab pack。",
                )
                .to_owned(),
        });
    }
    if results
        .iter()
        .any(|graded| matches!(graded.outcome, Outcome::Marked(_)))
    {
        paragraphs.push(terminal::other_cases(lang).to_owned());
    }
    paragraphs.join("\n\n") + "\n"
}

/// A compiler's error comes first, then the first hole that is open or wrong, then a failing input.
fn next_thing(session: &Session, work: &Work, graded: &Graded) -> Vec<String> {
    let (lang, heading) = (session.lang, terminal::heading(session, work, graded));
    let Some(source) = &work.source else {
        return match &work.trouble {
            Some(why) => vec![heading, advice(&plain(why.message(lang)))],
            None => terminal::one_topic(session, work, graded),
        };
    };
    let mut paragraphs = match (&graded.outcome, session.next_hole(work)) {
        (Outcome::NotStarted | Outcome::Marked(_), Some(number)) => {
            return [vec![heading], about_hole(session, work, source, number)].concat();
        }
        (Outcome::NotStarted, None) => return vec![heading, begin(source, lang)],
        _ => terminal::one_topic(session, work, graded),
    };
    if session.own_files.is_some() && matches!(graded.outcome, Outcome::Rejected(_)) {
        paragraphs.push(way_back(work, source, lang));
    }
    paragraphs
}

impl Session {
    /// The number of the first hole that is still open, or whose tests fail.
    pub(crate) fn next_hole(&self, work: &Work) -> Option<usize> {
        let open = work
            .source
            .as_ref()?
            .open_holes()
            .into_iter()
            .map(|hole| hole.number);
        open.chain(self.failed_hole(work).map(|hole| hole.number))
            .min()
    }

    /// As [`Session::next_hole`], but a crate that does not compile is stuck at the hole that was
    /// written last.
    pub(crate) fn hole_to_hint_at(&self, work: &Work) -> Option<usize> {
        let next = self.next_hole(work);
        if self.failed_hole(work).is_some() || !work.is_started() {
            return next;
        }
        // An open hole fails its tests, so with one left they cannot have been built.
        next.map(|open| open.saturating_sub(1).max(1))
    }

    /// A hole that no case reaches must still be right.
    pub(super) fn is_done(&self, work: &Work, graded: &Graded) -> bool {
        graded.verdict() == Verdict::Accepted && self.next_hole(work).is_none()
    }
}

fn about_hole(session: &Session, work: &Work, source: &Source, number: usize) -> Vec<String> {
    let (lang, topic) = (session.lang, work.topic.name);
    let hole = work
        .exercise
        .holes()
        .ok()
        .and_then(|holes| holes.get(number.checked_sub(1)?));
    let (title, name) = hole.map_or(("", ""), |hole| (hole.title(lang), &hole.name));
    let open = source
        .open_holes()
        .into_iter()
        .find(|hole| hole.number == number);
    let (heading, place) = match &open {
        Some(OpenHole { file, line, .. }) => (
            text!(
                "Fill hole {number}: {title}",
                "请填写第 {number} 空：{title}"
            )
            .render(lang),
            format!("{}:{line}", from_here(&source.path_of(file))),
        ),
        None => (
            text!(
                "Hole {number} fails a test: {title}",
                "第 {number} 空没有通过测试：{title}"
            )
            .render(lang),
            name.to_owned(),
        ),
    };
    let rows = [
        (lang.pick("where", "位置"), place),
        (
            lang.pick("test it", "测试"),
            format!("cargo test -p {topic} hole_{number}"),
        ),
        (lang.pick("stuck?", "提示"), format!("cardlab hint {topic}")),
    ];
    let rows = layout::table(&rows.map(|(label, value)| [label.to_owned(), value]));
    let failed = session.failed_hole(work).filter(|_| open.is_none());
    let remarks = failed.into_iter().flat_map(|failed| failed.remarks(lang));
    let first = format!("{}\n{rows}", advice(&heading));
    [first]
        .into_iter()
        .chain(remarks.map(|it| terminal::remark(&it)))
        .collect()
}

fn begin(source: &Source, lang: Lang) -> String {
    let (name, _) = source.texts().next().unwrap_or_default();
    let file = from_here(&source.path_of(name));
    let words = text!(
        "Read the README.md beside {file}, and write your program where that file says TODO.",
        "请阅读同一文件夹中的 README.md，再在 {file} 中标有 TODO 的地方编写程序。",
    );
    advice(&words.render(lang))
}

/// For a program that does not compile: what `reset` can do about it.
fn way_back(work: &Work, source: &Source, lang: Lang) -> String {
    let given = work
        .exercise
        .starter_sources(source.language(), lang, 0)
        .unwrap_or_default();
    let given = lab_course::laid_out_like(&source.path_of(""), given);
    let mut places = given.iter().map(|file| source.path_of(&file.path));
    let Some(lost) = places.find(|path| !path.exists() && source.path.is_dir()) else {
        let words = lang.pick(
            "To start a file afresh, run `cardlab reset FILE`. Yours is kept as a backup.",
            "如果想把某个文件恢复原样，可运行 cardlab reset 文件名；你写的内容会留有备份。",
        );
        return words.to_owned();
    };
    let lost = from_here(&lost);
    let words = text!(
        "The starter's {lost} is missing. `cardlab reset {lost}` brings it back.",
        "代码框架中的 {lost} 不见了，可运行 cardlab reset {lost} 找回。",
    );
    advice(&words.render(lang))
}

fn advice(words: &str) -> String {
    format!("{ADVICE}{words}{ADVICE:#}")
}
