//! A program that the grader has built: how to start it, and its runs.

use std::time::Duration;

use itertools::Itertools;
use lab_course::{DataFiles, Language, disk, quoted};
use lab_judge::{Attempt, Source, Verdict};
use lab_kit::Lang;

use super::panes::{self, pane};
use crate::document::{Block, Cell, Listing, Pane, Span, Style, Table, printable};

/// How a compiled program is started. Both shells of Windows accept the backslash.
pub(super) const EXECUTABLE: &str = if cfg!(windows) { r".\main" } else { "./main" };

/// How to build and start the program. `runs` show whether it uses data files.
pub(super) fn usage(source: &Source, runs: &[Attempt], lang: Lang) -> Vec<Block> {
    let introduction = match runs.iter().all(|it| it.question.files == DataFiles::default()) {
        true => lang.pick(
            "Run these commands in the program's folder. It then reads one problem from the keyboard, \
             in the form that the assignment gives, and prints the answer.",
            "在程序所在的文件夹中执行下列命令，再按题目规定的格式从键盘输入一组数据，程序即输出结果。",
        ),
        false => lang.pick(
            "Run these commands in the program's folder. The data files that the assignment names \
             belong in that folder too.",
            "在程序所在的文件夹中执行下列命令。题目规定的数据文件也位于该文件夹中。",
        ),
    };
    vec![
        Block::text(introduction),
        Block::Listing(Listing::text(&commands(source))),
    ]
}

pub(super) fn commands(source: &Source) -> String {
    let names = source.texts().map(|(name, _)| name).collect_vec();
    let is_header = |name: &&&str| {
        [".h", ".hpp"]
            .iter()
            .any(|end| name.to_lowercase().ends_with(end))
    };
    let files = names
        .iter()
        .filter(|name| !is_header(name))
        .map(|name| quoted(name))
        .join(" ");
    let entry = quoted(names[0]);
    match source.language() {
        Language::C => format!("gcc {files} -o main\n{EXECUTABLE}"),
        Language::Cpp => format!("g++ {files} -o main\n{EXECUTABLE}"),
        Language::Java => {
            let class = quoted(
                &names[0]
                    .trim_start_matches("src/")
                    .trim_end_matches(".java")
                    .replace('/', "."),
            );
            format!("javac -encoding UTF-8 -d . {files}\njava {class}")
        }
        Language::Python => format!("python {entry}"),
        Language::Rust if names[0].starts_with("src/") => "cargo run -q".to_owned(),
        Language::Rust => format!("rustc --edition 2024 {entry} -o main\n{EXECUTABLE}"),
    }
}

/// What went in and what came out.
pub(super) fn run(
    title: &str,
    Attempt {
        question,
        run,
        verdict: result,
        ..
    }: &Attempt,
    lang: Lang,
) -> Block {
    let mut all = vec![pane(lang.pick("Input", "输入"), &question.input, lang)];
    all.extend(given_files(&question.files, lang));
    all.push(pane(lang.pick("Output", "输出"), &run.stdout, lang));
    if *result != Verdict::Accepted {
        all.push(pane(
            lang.pick("The right output", "正确输出"),
            &question.expected,
            lang,
        ));
    }
    if !run.stderr.trim().is_empty() {
        all.push(pane(
            lang.pick("Standard error", "错误提示"),
            run.stderr.trim(),
            lang,
        ));
    }
    panes::run(title, verdict(*result, lang), all, lang)
}

/// The files that the program was given, and then those that it wrote.
pub(super) fn data_files(Attempt { question, run, .. }: &Attempt, lang: Lang) -> Vec<Pane> {
    let (mut written, mut output) = (Vec::new(), run.stdout.as_str());
    for name in question.files.written.iter().rev() {
        let (earlier, text) = DataFiles::split_last(output, name);
        written.insert(0, pane(&printable(name), text, lang));
        output = earlier;
    }
    given_files(&question.files, lang).chain(written).collect()
}

pub(super) fn given_files(files: &DataFiles, lang: Lang) -> impl Iterator<Item = Pane> {
    let given = files.given.iter();
    given.map(move |(name, bytes)| pane(&printable(name), &disk::as_text(bytes), lang))
}

pub(super) fn verdict(verdict: Verdict, lang: Lang) -> Span {
    Span::result(verdict == Verdict::Accepted, verdict.label(lang))
}

/// One row of the table of cases.
pub(super) fn row(name: &str, purpose: &str, cpu: Option<Duration>, result: Span) -> Vec<Cell> {
    let time = cpu.map_or(String::new(), |cpu| {
        format!("{:.1}", cpu.as_secs_f64() * 1000.0)
    });
    let cells = [
        Span::new(Style::Code, name),
        Span::plain(purpose),
        Span::plain(time),
        result,
    ];
    cells.map(|span| vec![span]).into()
}

/// The table of cases. `about` is the heading of its second column.
pub(super) fn table(about: &str, rows: Vec<Vec<Cell>>, lang: Lang) -> Table {
    let header = [
        lang.pick("Case", "测试用例"),
        about,
        lang.pick("Time (ms)", "用时（ms）"),
        lang.pick("Result", "结果"),
    ];
    let title = lang.pick("Results of all cases", "测试结果一览");
    Table::of_filled_columns(title, &header, rows)
}
