//! The first lines of a program in C, C++, Java or Python. They only read the input.

use itertools::Itertools;
use lab_kit::{Lang, text};

use super::plan::Plan;
use super::reading;
use crate::Language;

/// The skeleton's file name and text. `None` for Rust, whose starter is cut from the reference.
pub(super) fn skeleton(
    plan: &Plan,
    title: &str,
    language: Language,
    lang: Lang,
) -> Option<(&'static str, String)> {
    let (name, template) = match language {
        Language::C => ("main.c", include_str!("../../templates/starter/c.txt")),
        Language::Cpp => ("main.cpp", include_str!("../../templates/starter/cpp.txt")),
        Language::Java => (
            "Main.java",
            include_str!("../../templates/starter/java.txt"),
        ),
        Language::Python => (
            "main.py",
            include_str!("../../templates/starter/python.txt"),
        ),
        Language::Rust => return None,
    };
    let steps = (1..)
        .zip(&plan.holes)
        .map(|(number, hole)| format!("  {number}. {}", hole.title(lang)));
    let heading = text!(
        "{title}. README.md has the assignment, and `cardlab hint` helps with these steps:",
        "{title}。题目说明见 README.md；以下各步可用 cardlab hint 查看提示：",
    );
    let line = |en, zh| vec![lang.pick(en, zh).to_owned()];
    let parts = [
        (
            "{heading}",
            [heading.render(lang)].into_iter().chain(steps).collect(),
        ),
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
        ("{read}", reading::lines(&plan.reads, language, lang)),
        (
            "{solve}",
            line(
                "TODO: work out the answer, and print it and nothing else.",
                "TODO：求出答案并输出，不要输出提示语。",
            ),
        ),
        ("{free}", reading::frees(&plan.reads).collect()),
    ];
    let filled = template.lines().flat_map(|line| fill(line, &parts));
    // Without a byte-order mark, Visual C++ reads Chinese comments as GBK, and may lose a line end.
    let mark = if language.is_c_or_cpp() && lang == Lang::Zh {
        "\u{FEFF}"
    } else {
        ""
    };
    Some((name, format!("{mark}{}\n", filled.format("\n"))))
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
