//! The Free Problem Set format: one XML file that holds many problems, with their tests.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use itertools::Itertools;
use lab_kit::text;
use roxmltree::{Document, Node};

use super::draft::{mebibytes, no_source, seconds};
use super::statement::{self, PICTURES};
use super::{Contents, Draft, data_folder, fps_items, html, refusal};
use crate::{Failure, disk};

/// A problem's name, and its files or the reason why it is refused.
type Item = (String, Result<Contents, Failure>);

/// Translates each problem of the file. It is named for the file, with its number if there are
/// several.
pub(crate) fn from_fps(
    file_stem: &str,
    xml: &[u8],
    testlib: Option<&[u8]>,
) -> Result<Vec<Item>, Failure> {
    // The tags of a file in UTF-16 appear only when it is decoded.
    let decoded = (!fps_items::has_root(xml)).then(|| lab_kit::decode(xml));
    let xml = decoded.as_ref().map_or(xml, String::as_bytes);
    let items = fps_items::items(xml);
    if !fps_items::has_root(xml) || items.is_empty() {
        return Err(text!(
            "this is not an FPS file with a problem in it",
            "这不是 FPS 文件，或其中没有题目"
        )
        .into());
    }
    // With numbers of equal width, no name is a part of another.
    let width = items.len().to_string().len();
    let named = |(number, item): (usize, &&[u8])| {
        let contents = read_item(number, &disk::as_text(item), testlib);
        match items.len() {
            1 => (file_stem.to_owned(), contents),
            _ => (format!("{file_stem}-{number:0width$}"), contents),
        }
    };
    Ok((1..).zip(&items).map(named).collect())
}

fn read_item(number: usize, xml: &str, testlib: Option<&[u8]>) -> Result<Contents, Failure> {
    let document = Document::parse(xml).map_err(|error| {
        Failure::from(text!(
            "its XML is damaged: {error} (lines are counted from this item's start)",
            "XML 有误：{error}（行号从本题开头算起）",
        ))
        .in_file(&format!("<item> {number}"))
    })?;
    let item = document.root_element();
    let title = html::to_text(&field(item, "title"));
    problem(item, &title, testlib).map_err(|why| why.in_file(&format!("<item> {number} ({title})")))
}

fn problem(item: Node, title: &str, testlib: Option<&[u8]>) -> Result<Contents, Failure> {
    check_kind(item)?;
    // The programs and pictures become files first, as they do when HUSTOJ imports them.
    let mut files = Contents::new();
    let solutions = programs(item, "solution").collect_vec();
    let checker = programs(item, "tpj").chain(programs(item, "spj")).next();
    let is_missing =
        checker.is_none() && !(field(item, "spj") + &field(item, "tpj")).trim().is_empty();
    if is_missing {
        return Err(no_source().in_file("spj"));
    }
    for (path, code) in solutions.iter().chain(&checker) {
        files
            .entry(path.clone())
            .or_insert_with(|| code.clone().into_bytes());
    }
    let pictures = pictures(item, &mut files);

    let mut draft = Draft::new(&files, testlib)?;
    let limit = |tag, read: fn(&str) -> Result<f64, Failure>| {
        let node = children(item, tag)
            .next()
            .filter(|it| !text_of(*it).trim().is_empty());
        let with_unit =
            |node| text_of(node).trim().to_owned() + node.attribute("unit").unwrap_or("");
        node.map(|node| read(&with_unit(node))).transpose()
    };
    draft.set_limits(
        limit("time_limit", seconds)?,
        limit("memory_limit", mebibytes)?,
    );
    let samples = add_cases(&mut draft, item);
    if let Some((path, _)) = &checker {
        data_folder::add_special_judge(&mut draft, path)?;
    }
    draft.add_solution(solutions.iter().map(|(path, _)| path.as_str()));

    let [task, input, output, hint] = ["description", "input", "output", "hint"].map(|tag| {
        let mut text = field(item, tag);
        for (address, path) in &pictures {
            text = text.replace(address, path);
        }
        html::to_markdown(&text)
    });
    let lang = statement::language_of(&format!("{title}{task}"));
    let section = |en, zh, body: &str| match body {
        "" => String::new(),
        _ => format!("\n\n## {}\n\n{body}", lang.pick(en, zh)),
    };
    let body = [
        section("Task", "问题描述", &task),
        section("Input", "输入格式", &input),
        section("Output", "输出格式", &output),
        statement::examples(&samples, lang),
        section("Notes", "提示", &hint),
    ];
    let title = Some(title).filter(|it| !it.is_empty());
    draft.add_statement((title, &body.concat()), lang, "", "");
    if let Some(title) = title {
        draft.set("title", title);
    }
    Ok(draft.finish().contents)
}

fn check_kind(item: Node) -> Result<(), Failure> {
    let has = |tag| !field(item, tag).trim().is_empty();
    let ending = |(path, _): (String, String)| Some(path.rsplit_once('.')?.1.to_owned());
    let added = programs(item, "prepend").chain(programs(item, "append"));
    let added = added.map(ending).collect_vec();
    // Some problems add code in one language only, and take whole programs in the others.
    let takes_whole_programs = programs(item, "solution").any(|it| !added.contains(&ending(it)));
    let mut checkers = children(item, "spj").chain(children(item, "tpj"));
    let kind = if has("interactor") {
        "interactive"
    } else if checkers.any(|it| it.attribute("language") == Some("Text")) {
        "objective"
    } else if (has("prepend") || has("append")) && !takes_whole_programs {
        "function"
    } else if has("remote_oj") && children(item, "test_input").next().is_none() {
        "remote-judge"
    } else {
        return Ok(());
    };
    Err(refusal::of_kind(kind))
}

/// Adds the samples and the tests, and returns the samples.
fn add_cases(draft: &mut Draft, item: Node) -> Vec<(String, String)> {
    let texts = |tag| children(item, tag).map(text_of);
    let samples = texts("sample_input").zip(texts("sample_output"));
    let samples = samples
        .filter(|(_, output)| !output.trim().is_empty())
        .collect_vec();
    for (number, (input, output)) in (1..).zip(&samples) {
        draft.write(&format!("cases/sample{number}.in"), &**input, "");
        draft.write(&format!("cases/sample{number}.out"), &**output, "");
    }
    for (number, (input, output)) in (1..).zip(tests(item)) {
        // A test that repeats a sample is counted once, and its answer is the one to trust.
        let sample = samples
            .iter()
            .position(|it| it.0.trim_end() == input.trim_end());
        let name = sample.map_or(number.to_string(), |index| format!("sample{}", index + 1));
        draft.write(&format!("cases/{name}.in"), input, "");
        if let Some(output) = output {
            draft.write(&format!("cases/{name}.out"), output, "");
        }
    }
    samples
}

/// Each test's input, and its output if it has one.
fn tests(item: Node) -> Vec<(String, Option<String>)> {
    let (inputs, outputs) = (children(item, "test_input"), children(item, "test_output"));
    let is_test = |it: &Node| it.has_tag_name("test_input") || it.has_tag_name("test_output");
    let is_alternating = !item
        .children()
        .filter(is_test)
        .skip_while(|it| it.has_tag_name("test_input"))
        .all(|it| it.has_tag_name("test_output"));
    let outputs = outputs.collect_vec();
    let test = |(index, input): (usize, Node)| {
        let output = match input.attribute("name").filter(|it| !it.is_empty()) {
            name @ Some(_) if outputs.iter().any(|it| it.has_attribute("name")) => outputs
                .iter()
                .copied()
                .find(|it| it.attribute("name") == name),
            // Counting would go wrong after a test that has no output.
            _ if is_alternating => input
                .next_sibling_element()
                .filter(|it| it.has_tag_name("test_output")),
            _ => outputs.get(index).copied(),
        };
        (text_of(input), output.map(text_of))
    };
    inputs.enumerate().map(test).collect()
}

/// A file name and the code for each element with this `tag` that is in one of our languages.
fn programs<'a>(item: Node<'a, 'a>, tag: &'a str) -> impl Iterator<Item = (String, String)> {
    children(item, tag).filter_map(move |node| {
        let ending = match &*node.attribute("language").unwrap_or("C").to_lowercase() {
            "c" | "clang" => "c",
            "c++" | "clang++" | "cc" | "cpp" => "cpp",
            "java" => "java",
            "python" | "python3" | "py" => "py",
            "rust" | "rs" => "rs",
            _ => return None,
        };
        let stem = if tag == "solution" { "Main" } else { tag };
        let code = Some(text_of(node)).filter(|it| !it.trim().is_empty())?;
        Some((format!("{stem}.{ending}"), code))
    })
}

/// Adds the pictures to `files`, and returns each one's address with its new path.
fn pictures(item: Node, files: &mut Contents) -> Vec<(String, String)> {
    let picture = |(number, node): (usize, Node)| {
        let address = Some(field(node, "src").trim().to_owned()).filter(|it| !it.is_empty())?;
        let encoded: String = field(node, "base64").split_whitespace().collect();
        let is_its = |ending: &&str| address.to_lowercase().ends_with(&format!(".{ending}"));
        let ending = PICTURES.into_iter().find(is_its).unwrap_or("png");
        let path = format!("picture-{number}.{ending}");
        files.insert(path.clone(), BASE64_STANDARD.decode(encoded).ok()?);
        Some((address, path))
    };
    (1..)
        .zip(children(item, "img"))
        .filter_map(picture)
        .collect()
}

fn children<'a>(node: Node<'a, 'a>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |it| it.has_tag_name(tag))
}

/// The text of all the children with this `tag`.
fn field(node: Node, tag: &str) -> String {
    children(node, tag).map(text_of).collect()
}

fn text_of(node: Node) -> String {
    let texts = node.descendants().filter(Node::is_text);
    texts.filter_map(|it| it.text()).collect()
}
