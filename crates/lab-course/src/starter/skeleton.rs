//! The first lines of a program. They only read the input.

use itertools::Itertools;
use lab_kit::{Lang, text};

use super::reading;
use crate::{Language, Reads};

/// The skeleton's file name and text. `steps` are the titles of the steps that have hints.
pub(crate) fn skeleton(
    reads: Option<&Reads>,
    steps: &[&str],
    title: &str,
    language: Language,
    lang: Lang,
) -> (&'static str, String) {
    let (name, template) = template(language, reads.is_some_and(Reads::has_lines));
    let line = |en, zh| vec![lang.pick(en, zh).to_owned()];
    let todo = lang.pick("TODO: read the input.", "TODO：读入数据。");
    let (read, types, frees) = match reads {
        Some(reads) => (
            reading::lines(reads, language, lang),
            reading::types(reads),
            reading::frees(&reads.parts),
        ),
        None => (vec![reading::comment(todo, language)], vec![], vec![]),
    };
    let parts = [
        ("{heading}", heading(title, steps, lang)),
        ("{types}", types),
        (
            "{structure}",
            line(
                "TODO: define the data structure and its operations here.",
                "TODO：在这里定义数据结构及其操作。",
            ),
        ),
        (
            "{play}",
            line(
                "A menu and prompts belong here. It runs with the argument play, and is not graded.",
                "菜单和提示语写在这里。带参数 play 运行时才会执行，不参与自动评分。",
            ),
        ),
        (
            "{input}",
            line(
                "Hands out the input one item or one line at a time.",
                "从输入中逐项或逐行取出数据。",
            ),
        ),
        ("{read}", read),
        (
            "{solve}",
            line(
                "TODO: work out the answer, and print it and nothing else.",
                "TODO：求出答案并输出，不要输出提示语。",
            ),
        ),
        ("{free}", frees),
    ];
    let filled = template.lines().flat_map(|line| fill(line, &parts));
    // Without a byte-order mark, Visual C++ reads Chinese comments as GBK, and may lose a line end.
    let mark = if language.is_c_or_cpp() && (lang == Lang::Zh || !title.is_ascii()) {
        "\u{FEFF}"
    } else {
        ""
    };
    (name, format!("{mark}{}\n", filled.format("\n")))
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
