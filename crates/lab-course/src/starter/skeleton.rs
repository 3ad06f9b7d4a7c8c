//! The first lines of a program. They read the input, and may suggest a design.

use itertools::Itertools;
use lab_kit::{Lang, text};

use super::{Guide, reading};
use crate::manifest::Translated;
use crate::{Language, Reads};

/// The lines that each placeholder of a template stands for.
type Parts = Vec<(&'static str, Vec<String>)>;

/// What a skeleton is written from.
#[derive(Default)]
pub(crate) struct Skeleton<'a> {
    pub(crate) title: &'a str,
    /// The titles of the steps that have hints.
    pub(crate) steps: Vec<&'a str>,
    pub(crate) reads: Option<&'a Reads>,
    pub(crate) guide: Option<&'a Guide>,
}

impl Skeleton<'_> {
    /// Its file name and text.
    pub(crate) fn write(&self, language: Language, lang: Lang) -> (&'static str, String) {
        let (name, template) = template(language, self.reads.is_some_and(Reads::has_lines));
        let parts = [
            self.comments(lang),
            self.reading(language, lang),
            self.suggestions(lang),
        ]
        .concat();
        let filled = template.lines().flat_map(|line| fill(line, &parts));
        // A part with no lines would leave two empty lines in a row, which only Python wants.
        let text = filled
            .dedup_by(|a, b| a.is_empty() && b.is_empty() && language != Language::Python)
            .join("\n");
        // Without a byte-order mark, Visual C++ reads Chinese comments as GBK, and may lose a line
        // end.
        let has_mark = language.is_c_or_cpp() && !text.is_ascii();
        let mark = if has_mark { "\u{FEFF}" } else { "" };
        (name, format!("{mark}{text}\n"))
    }

    fn comments(&self, lang: Lang) -> Parts {
        let line = |en, zh| vec![lang.pick(en, zh).to_owned()];
        let brief = |of: fn(&Guide) -> &Translated| {
            let briefs = self.guide.into_iter().map(|it| *of(it).text().get(lang));
            briefs.flat_map(str::lines).map(safe_in_comment).collect()
        };
        let play = line(
            "A menu and prompts belong here. It runs with the argument play, and is not graded.",
            "菜单和提示语写在这里。带参数 play 运行时才会执行，不参与自动评分。",
        );
        let solve = line(
            "TODO: work out the answer, and print it and nothing else.",
            "TODO：求出答案并输出，不要输出提示语。",
        );
        let input = line(
            "Hands out the input one item or one line at a time.",
            "从输入中逐项或逐行取出数据。",
        );
        vec![
            ("{heading}", heading(self.title, &self.steps, lang)),
            ("{play}", [play, brief(|guide| &guide.play)].concat()),
            ("{solve}", [solve, brief(|guide| &guide.main)].concat()),
            ("{input}", input),
        ]
    }

    fn reading(&self, language: Language, lang: Lang) -> Parts {
        let todo = lang.pick("TODO: read the input.", "TODO：读入数据。");
        let read = match self.reads {
            Some(reads) => reading::lines(reads, language, lang),
            None => vec![reading::comment(todo, language)],
        };
        let types = self.reads.map(|reads| reading::types(reads, lang));
        let frees = self.reads.map(|reads| reading::frees(&reads.parts));
        vec![
            ("{defines}", reading::defines(&read, lang)),
            ("{types}", types.unwrap_or_default()),
            ("{counter}", reading::counter(&read)),
            ("{read}", read),
            ("{free}", frees.unwrap_or_default()),
        ]
    }

    fn suggestions(&self, lang: Lang) -> Parts {
        let mut declarations = (self.guide.map(|it| it.declarations(lang))).unwrap_or_default();
        let mut headers = Vec::new();
        let mut todo = lang.pick(
            "TODO: define the data structure and its operations here.",
            "TODO：在这里定义数据结构及其操作。",
        );
        if !declarations.is_empty() {
            let offer = lang.pick(
                "/* A suggested design, which the hints follow. You may change it, or delete it. */",
                "/* 以下类型和函数原型仅供参考，提示按它们讲解。可以修改，也可以删去后自行设计。 */",
            );
            declarations.splice(..0, [offer.to_owned(), String::new()]);
            // The hints are in C, so C++ needs its library.
            headers = ["cstdio", "cstdlib", "cstring"].map(String::from).into();
            todo = lang.pick(
                "TODO: define the functions here, in the order of the steps.",
                "TODO：按步骤的顺序，在这里写出各函数的定义。",
            );
        }
        vec![
            ("{c_headers}", headers),
            ("{declarations}", declarations),
            ("{structure}", vec![todo.to_owned()]),
        ]
    }
}

fn template(language: Language, has_lines: bool) -> (&'static str, &'static str) {
    match language {
        Language::C => ("main.c", include_str!("../../templates/starter/c.txt")),
        Language::Cpp => ("main.cpp", include_str!("../../templates/starter/cpp.txt")),
        Language::Java => (
            "Main.java",
            include_str!("../../templates/starter/java.txt"),
        ),
        Language::Python if has_lines => (
            "main.py",
            include_str!("../../templates/starter/python-lines.txt"),
        ),
        Language::Python => (
            "main.py",
            include_str!("../../templates/starter/python.txt"),
        ),
        Language::Rust => ("main.rs", include_str!("../../templates/starter/rust.txt")),
    }
}

fn heading(title: &str, steps: &[&str], lang: Lang) -> Vec<String> {
    let first = match steps {
        [] => text!(
            "{title}. README.md has the assignment.",
            "{title}。题目说明见 README.md。",
        )
        .render(lang),
        _ => text!(
            "{title}. README.md has the assignment, and `cardlab hint` helps with these steps:",
            "{title}。题目说明见 README.md；以下各步可用 cardlab hint 查看提示：",
        )
        .render(lang),
    };
    let steps = (1..)
        .zip(steps)
        .map(|(number, step)| format!("  {number}. {step}"));
    let lines = [first].into_iter().chain(steps);
    lines.map(|line| safe_in_comment(&line)).collect()
}

/// A title such as `+-*/` must not end the comment. Java reads `\u` as an escape even there.
fn safe_in_comment(line: &str) -> String {
    line.replace(char::is_control, " ")
        .replace("*/", "* /")
        .replace("/*", "/ *")
        .replace("\\u", "\\ u")
}

/// A line with a placeholder is repeated for each line of its part.
fn fill(line: &str, parts: &[(&str, Vec<String>)]) -> Vec<String> {
    match parts
        .iter()
        .find(|(placeholder, _)| line.contains(placeholder))
    {
        Some((placeholder, lines)) => lines
            .iter()
            .map(|part| line.replace(placeholder, part))
            .collect(),
        None => vec![line.to_owned()],
    }
}
