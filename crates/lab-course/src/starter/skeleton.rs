//! The first lines of a program in C, C++, Java or Python: they read the input, and no more.

use itertools::Itertools;
use lab_kit::{Lang, text};

use super::plan::{Field, Kind, Plan};
use crate::Language;

/// The skeleton's file name and text. `None` for Rust, whose starter is cut from the reference.
pub(super) fn skeleton(
    plan: &Plan,
    title: &str,
    language: Language,
    lang: Lang,
) -> Option<(&'static str, String)> {
    let (name, template, read): (_, _, fn(&Field) -> Vec<String>) = match language {
        Language::C => (
            "main.c",
            include_str!("../../templates/starter/c.txt"),
            in_c,
        ),
        Language::Cpp => (
            "main.cpp",
            include_str!("../../templates/starter/cpp.txt"),
            in_cpp,
        ),
        Language::Java => (
            "Main.java",
            include_str!("../../templates/starter/java.txt"),
            in_java,
        ),
        Language::Python => (
            "main.py",
            include_str!("../../templates/starter/python.txt"),
            in_python,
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
    let arrays = plan.reads.iter().filter(|field| field.count.is_some());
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
        ("{read}", plan.reads.iter().flat_map(read).collect()),
        (
            "{solve}",
            line(
                "TODO: work out the answer, and print it and nothing else.",
                "TODO：求出答案并输出，不要输出提示语。",
            ),
        ),
        (
            "{free}",
            arrays
                .flat_map(|field| &field.names)
                .map(|name| format!("free({name});"))
                .collect(),
        ),
    ];
    let filled = template.lines().flat_map(|line| fill(line, &parts));
    // Without the mark, Visual C++ reads Chinese comments as GBK, and may lose a line end.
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

fn in_c(Field { kind, names, count }: &Field) -> Vec<String> {
    let (item, format, address) = match kind {
        Kind::Number => ("int", "%d", "&"),
        Kind::BigNumber => ("long long", "%lld", "&"),
        Kind::Word => ("Word", "%7s", ""),
    };
    let scan = |index: &str| {
        let formats = names.iter().map(|_| format).join(" ");
        let places = names
            .iter()
            .map(|name| format!("{address}{name}{index}"))
            .join(", ");
        format!(
            "if (scanf(\"{formats}\", {places}) != {}) return 1;",
            names.len()
        )
    };
    let Some(count) = count else {
        return vec![format!("{item} {};", names.join(", ")), scan("")];
    };
    let array = |name| format!("{item} *{name} = ({item} *)malloc({count} * sizeof({item}));");
    let each = [
        format!("for (i = 0; i < {count}; i++) {{"),
        format!("    {}", scan("[i]")),
        "}".to_owned(),
    ];
    names.iter().map(array).chain(each).collect()
}

fn in_cpp(Field { kind, names, count }: &Field) -> Vec<String> {
    let item = match kind {
        Kind::Number => "int",
        Kind::BigNumber => "long long",
        Kind::Word => "std::string",
    };
    let scan = |index: &str| {
        format!(
            "std::cin{};",
            names
                .iter()
                .map(|name| format!(" >> {name}{index}"))
                .join("")
        )
    };
    let Some(count) = count else {
        return vec![format!("{item} {};", names.join(", ")), scan("")];
    };
    let arrays = names
        .iter()
        .map(|name| format!("{name}({count})"))
        .join(", ");
    vec![
        format!("std::vector<{item}> {arrays};"),
        format!("for (int i = 0; i < {count}; i++) {{"),
        format!("    {}", scan("[i]")),
        "}".to_owned(),
    ]
}

fn in_java(Field { kind, names, count }: &Field) -> Vec<String> {
    let (item, next) = match kind {
        Kind::Number => ("int", "input.nextInt()"),
        Kind::BigNumber => ("long", "input.nextLong()"),
        Kind::Word => ("String", "input.next()"),
    };
    let names = names.iter().map(|name| camel_case(name));
    let Some(count) = count.as_deref().map(camel_case) else {
        return names
            .map(|name| format!("{item} {name} = {next};"))
            .collect();
    };
    let arrays = names
        .clone()
        .map(|name| format!("{item}[] {name} = new {item}[{count}];"));
    let each = names.map(|name| format!("    {name}[i] = {next};"));
    let head = format!("for (int i = 0; i < {count}; i++) {{");
    arrays
        .chain([head])
        .chain(each)
        .chain(["}".to_owned()])
        .collect()
}

fn in_python(Field { kind, names, count }: &Field) -> Vec<String> {
    let (item, next) = match kind {
        Kind::Number | Kind::BigNumber => ("int", "int(next(items))"),
        Kind::Word => ("str", "next(items)"),
    };
    match (count, &names[..]) {
        (None, _) => names
            .iter()
            .map(|name| format!("{name} = {next}"))
            .collect(),
        (Some(count), [name]) => vec![format!("{name} = [{next} for _ in range({count})]")],
        (Some(count), _) => {
            let lists = names
                .iter()
                .map(|name| format!("{name}: list[{item}] = []"));
            let each = names
                .iter()
                .map(|name| format!("    {name}.append({next})"));
            lists
                .chain([format!("for _ in range({count}):")])
                .chain(each)
                .collect()
        }
    }
}

fn camel_case(text: &str) -> String {
    let mut parts = text.split('_');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |whole, part| {
        let (initial, rest) = part.split_at(part.len().min(1));
        whole + &initial.to_uppercase() + rest
    })
}
