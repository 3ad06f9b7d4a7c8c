//! The catalogue of mistakes, each with the smallest input that shows it.

use itertools::Itertools;
use lab_course::shorten;
use lab_judge::Exposure;
use lab_kit::{Lang, text};

use crate::document::{Block, Cell, Span, Style, Table};

const LONGEST_OUTPUT: usize = 120;

/// An input that cannot be shrunk may be large.
const MOST_INPUT_LINES: usize = 20;
const LONGEST_INPUT_LINE: usize = 400;

/// A longer output goes under its label.
const LONGEST_BESIDE_LABEL: usize = 24;

pub(super) fn table(exposures: &[Exposure], lang: Lang) -> Vec<Block> {
    let introduction = lang.pick(
        "Each mistake that the grader knows was put into a plain solution, and a failing input \
         was made as small as possible.",
        "把评测程序能够识别的各种错误逐一植入程序，再把出错的输入尽量缩小，结果如下。",
    );
    vec![Block::text(introduction), catalogue(exposures, lang)]
}

pub(super) fn catalogue(exposures: &[Exposure], lang: Lang) -> Block {
    let header = [
        lang.pick(
            "The mistake, as the grader describes it",
            "错误（评测程序的提示）",
        ),
        lang.pick(
            "Smallest input found, and the output",
            "找到的最小输入及其输出",
        ),
    ];
    let row = |exposure: &Exposure| {
        // Text between backticks is code.
        let pieces = exposure.mistake.advice.get(lang).split('`');
        let styles = [Style::Plain, Style::Code].into_iter().cycle();
        let advice = styles
            .zip(pieces)
            .map(|(style, text)| Span::new(style, text));
        vec![advice.collect(), evidence(exposure, lang)]
    };
    let title = lang.pick(
        "Known mistakes, and what exposes them",
        "常见错误及暴露它们的最小输入",
    );
    Block::Table(Table::titled(
        title,
        &header,
        exposures.iter().map(row).collect(),
    ))
}

/// The input, and the first line in which the outputs differ.
fn evidence(
    Exposure {
        input,
        expected,
        actual,
        ..
    }: &Exposure,
    lang: Lang,
) -> Cell {
    let mut lines = input
        .lines()
        .take(MOST_INPUT_LINES)
        .map(|line| vec![Span::new(Style::Code, shorten(line, LONGEST_INPUT_LINE))])
        .collect_vec();
    if let more @ 1.. = input.lines().count() - lines.len() {
        let note = text!("(lines left out: {more})", "（以下省略 {more} 行）");
        lines.push(vec![Span::plain(note.render(lang))]);
    }
    let output = |line: Option<&str>| match line {
        None => Span::plain(lang.pick("(nothing)", "（无）")),
        Some("") => Span::plain(lang.pick("(a blank line)", "（空行）")),
        Some(line) => Span::new(Style::Code, shorten(line, LONGEST_OUTPUT)),
    };
    if let Some(actual) = actual {
        let same = expected
            .lines()
            .zip(actual.lines())
            .take_while(|(a, b)| a == b)
            .count();
        let line = same + 1;
        let label = match expected.lines().count() {
            1 => text!("Right: ", "正确：").render(lang),
            _ => text!("Right, line {line}: ", "正确（第 {line} 行）：").render(lang),
        };
        for (label, text) in [
            (&*label, expected),
            (lang.pick("Wrong: ", "错误："), actual),
        ] {
            let (label, output) = (Span::plain(label), output(text.lines().nth(same)));
            match output.text.len() {
                ..=LONGEST_BESIDE_LABEL => lines.push(vec![label, output]),
                _ => lines.extend([vec![label], vec![output]]),
            }
        }
    } else {
        lines.push(vec![Span::plain(
            lang.pick("It crashes or never ends.", "程序崩溃或陷入死循环。"),
        )]);
    }
    lines.join(&Span::new(Style::Break, ""))
}
