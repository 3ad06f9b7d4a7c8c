//! `hint`: shows the next of three hints for the hole that a student is working on.

use std::process::ExitCode;

use clap::{ArgAction, ArgMatches, Command};
use itertools::Itertools;
use lab_core::Installation;
use lab_core::student::{Check, Hint, StudentFolder, TopicWork};
use lab_course::{Failure, Hole};
use lab_kit::{Lang, Text, cli, text};

use crate::{Entry, options, print};

pub(crate) const NAME: &str = "hint";

const KINDS: [Text; 3] = [
    Text::new("Idea", "思路"),
    Text::new("Plan", "步骤"),
    Text::new("Pseudocode", "伪代码"),
];

pub(crate) fn command(topics: &[Entry], lang: Lang) -> Command {
    let about = lang.pick(
        "Give the next hint: an idea, then a plan, then pseudocode",
        "给出下一条提示：依次是思路、步骤、伪代码",
    );
    let topic = options::topic_argument(topics, lang)
        .action(ArgAction::Set)
        .value_delimiter(None)
        .help(lang.pick(
            "The exercise (default: the one that you are working on)",
            "题目（默认为正在做的那一道）",
        ));
    let hole = cli::number_option("hole", 1..=99_usize, lang)
        .visible_alias("step")
        .help(lang.pick(
            "The hole in Rust (default: the first unfinished one), or the step in other languages \
             (default: each in turn)",
            "Rust 为第几空（默认为第一个未完成的），其他语言为第几步（默认依次给出）",
        ));
    cli::command(NAME, about, lang)
        .args([topic, hole])
        .after_help(options::list_of(topics, lang))
}

pub(crate) fn hint(
    cardlab: &Installation,
    named: &[&str],
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let folder = StudentFolder::here(cardlab, lang)?;
    let all = print::mention_unnamed(folder.work(cardlab)?, lang);
    let work = folder.named_or_current(&all, named.first().copied())?;
    let check = Check::new(cardlab, Some(&folder), true);
    let wanted = options.get_one("hole").copied();
    Ok(cli::print(lang, next(&check, work, wanted, lang)?))
}

/// The hints already given for one hole, plus the next one.
pub(crate) fn next(
    check: &Check,
    work: &TopicWork,
    wanted: Option<usize>,
    lang: Lang,
) -> Result<String, Failure> {
    let holes = work.steps()?;
    let has_holes =
        (work.source.iter()).any(|source| work.exercise().has_holes_in(source.language()));
    let Some(Hint { number, count }) = check.next_hint(work, wanted)? else {
        let overview = overview(work, holes, has_holes, lang);
        return match wanted {
            Some(number) => Err(text!(
                "there is no number {number}.\n{overview}",
                "没有编号 {number}。\n{overview}"
            )
            .into()),
            None => Ok(overview + "\n"),
        };
    };

    let (hole, of) = (&holes[number - 1], holes.len());
    let (exercise, title, name) = (work.exercise().title(lang), hole.title(lang), &hole.name);
    let heading = match has_holes {
        true => text!(
            "{exercise}, hole {number} of {of}: {title} ({name})",
            "{exercise}，第 {number} 空（共 {of} 空）：{title}（{name}）"
        )
        .render(lang),
        false => text!(
            "{exercise}, step {number} of {of}: {title}",
            "{exercise}，第 {number} 步（共 {of} 步）：{title}"
        )
        .render(lang),
    };
    let parts = [heading]
        .into_iter()
        .chain(hints(hole, count, has_holes, lang));
    Ok(parts
        .chain([closing(hole, count, has_holes, lang)])
        .join("\n\n")
        + "\n")
}

fn hints(hole: &Hole, count: usize, has_holes: bool, lang: Lang) -> Vec<String> {
    let section = |kind: &str, hint: &str| {
        format!(
            "{kind}\n{}",
            hint.lines().map(|line| format!("  {line}")).join("\n")
        )
    };
    let all = KINDS.iter().zip(hole.hints(lang)).take(count);
    let mut sections = all
        .map(|(kind, hint)| section(kind.get(lang), hint))
        .collect_vec();
    if let Some(tip) = hole.rust_tip(lang).filter(|_| has_holes && count > 1) {
        sections.insert(2, section(lang.pick("In Rust", "Rust 写法"), tip));
    }
    sections
}

fn closing(hole: &Hole, count: usize, has_holes: bool, lang: Lang) -> String {
    let again = match KINDS[..hole.hints(lang).len()].get(count) {
        Some(Text { en, zh }) => text!(
            "Ask again for the next hint ({en}).",
            "再要一次提示，可以看到{zh}。"
        )
        .render(lang),
        None => lang
            .pick("That was the last hint for this one.", "提示已全部给出。")
            .to_owned(),
    };
    let other = match has_holes {
        true => lang.pick(
            " For another hole, add --hole N.",
            "要看别的空，请加上 --hole 编号。",
        ),
        false => lang.pick(
            " For another step, add --step N.",
            "要看别的步骤，请加上 --step 编号。",
        ),
    };
    again + other
}

fn overview(work: &TopicWork, holes: &[Hole], has_holes: bool, lang: Lang) -> String {
    let lines = (1..)
        .zip(holes)
        .map(|(number, hole)| format!("  {number}. {}", hole.title(lang)));
    let (lines, topic, title) = (
        lines.format("\n").to_string(),
        work.name(),
        work.exercise().title(lang),
    );
    match has_holes {
        true => text!(
            "{title} has these holes:\n{lines}\nChoose one with `cardlab hint {topic} --hole N`.",
            "“{title}”有以下各空：\n{lines}\n请用 cardlab hint {topic} --hole 编号 选择。",
        )
        .render(lang),
        false => text!(
            "{title} has these steps:\n{lines}\nChoose one with `cardlab hint {topic} --step N`.",
            "“{title}”有以下各步：\n{lines}\n请用 cardlab hint {topic} --step 编号 选择。",
        )
        .render(lang),
    }
}
