//! For a student's folder: how far each topic is, and the one thing to do next.

use itertools::Itertools;
use lab_judge::{Graded, OpenHole, Outcome, Source, StageMark, Verdict};
use lab_kit::{Lang, layout, text};

use super::Session;
use super::terminal::{self, ADVICE};
use crate::work::{Work, tidied};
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
    results: &[Graded],
    focus: Option<usize>,
) -> String {
    let lang = session.lang;
    let is_done = |&at: &usize| is_done(&all[at], &results[at]);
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
        paragraphs.extend(next_thing(session, &all[at], &results[at]));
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

/// A compiler's error comes first, then an open hole, then a failing input.
fn next_thing(session: &Session, work: &Work, graded: &Graded) -> Vec<String> {
    let (lang, heading) = (session.lang, terminal::heading(session, work, graded));
    let advice = match (&graded.outcome, &work.source, first_open_hole(work)) {
        (Outcome::NotStarted | Outcome::Marked(_), Some(source), Some(hole)) => {
            fill(work, source, &hole, lang)
        }
        (Outcome::NotStarted, Some(source), None) => begin(source, lang),
        _ => return terminal::one_topic(session, work, graded),
    };
    vec![heading, advice]
}

/// A hole that no case reaches is still to be filled.
pub(super) fn is_done(work: &Work, graded: &Graded) -> bool {
    graded.verdict() == Verdict::Accepted && first_open_hole(work).is_none()
}

fn first_open_hole(work: &Work) -> Option<OpenHole> {
    work.source.as_ref()?.open_holes().into_iter().next()
}

fn fill(
    work: &Work,
    source: &Source,
    OpenHole { number, file, line }: &OpenHole,
    lang: Lang,
) -> String {
    let holes = work.exercise.holes().unwrap_or_default();
    let title = number
        .checked_sub(1)
        .and_then(|at| holes.get(at))
        .map_or("", |hole| hole.title(lang));
    let (topic, place) = (
        work.topic.name,
        plain(&format!(
            "{}:{line}",
            tidied(&source.path_of(file)).display()
        )),
    );
    let heading = text!(
        "Fill hole {number}: {title}",
        "请填写第 {number} 空：{title}"
    )
    .render(lang);
    let mut rows = vec![
        [lang.pick("where", "位置").to_owned(), place],
        [
            lang.pick("test it", "测试").to_owned(),
            format!("cargo test -p {topic} hole_{number}"),
        ],
        [
            lang.pick("stuck?", "提示").to_owned(),
            format!("cardlab hint {topic}"),
        ],
    ];
    // Nothing here can tell whether a hole was filled rightly, until all are.
    if let Some(before) = number.checked_sub(1).filter(|&before| before > 0) {
        let label = text!("test hole {before} first", "先测试第 {before} 空").render(lang);
        rows.insert(0, [label, format!("cargo test -p {topic} hole_{before}")]);
    }
    format!("{ADVICE}{heading}{ADVICE:#}\n{}", layout::table(&rows))
}

fn begin(source: &Source, lang: Lang) -> String {
    let (name, _) = source.texts().next().unwrap_or_default();
    let file = plain(&tidied(&source.path_of(name)).to_string_lossy());
    let advice = text!(
        "Read the README.md beside {file}, and write your program where that file says TODO.",
        "请阅读同一文件夹中的 README.md，再在 {file} 中标有 TODO 的地方编写程序。",
    );
    format!("{ADVICE}{}{ADVICE:#}", advice.get(lang))
}
