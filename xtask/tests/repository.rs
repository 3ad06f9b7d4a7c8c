//! The rules of this repository, as tests. `docs/architecture.md` gives their reasons.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_course::Case;
use lab_kit::Lang;
use lab_kit::suite::Kind;
use pulldown_cmark::{Event, Options, Parser, Tag};
use walkdir::WalkDir;
use xtask::{Entry, TOPICS};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")
}

fn crate_root(topic: &Entry) -> PathBuf {
    root().join("crates").join(topic.name)
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = WalkDir::new(folder)
        .into_iter()
        .flatten()
        .map(|entry| entry.into_path());
    paths
        .filter(|path| path.extension().is_some_and(|e| e == extension))
        .collect()
}

fn documents() -> Vec<PathBuf> {
    let readmes = ["README.md", "README.zh-CN.md"].map(|name| root().join(name));
    let folders = ["crates", "docs", "xtask/template"].map(|name| files(&root().join(name), "md"));
    readmes.into_iter().chain(folders.concat()).collect()
}

fn cases(topic: &Entry, lang: Lang) -> Vec<Case> {
    let cases = topic.exercise().and_then(|exercise| exercise.cases(lang));
    cases.expect("the topic's files load")
}

fn has_chinese(text: &str) -> bool {
    text.contains(|c| ('一'..='鿿').contains(&c))
}

#[test]
fn every_topic_crate_is_in_the_list() {
    let manifests = files(&root().join("crates"), "toml");
    let found = manifests
        .into_iter()
        .filter(|path| path.ends_with("course/topic.toml"));
    let listed = TOPICS
        .iter()
        .map(|topic| crate_root(topic).join("course/topic.toml"));
    assert_eq!(found.sorted().collect_vec(), listed.sorted().collect_vec());
}

#[test]
fn a_topic_has_no_features_and_needs_only_the_two_public_libraries() {
    for topic in TOPICS {
        let manifest: toml::Table = read(&crate_root(topic).join("Cargo.toml")).parse().unwrap();
        assert!(!manifest.contains_key("features"), "{}", topic.name);
        for name in manifest["dependencies"].as_table().unwrap().keys() {
            let is_ours = root().join("crates").join(name).exists();
            let is_allowed = !is_ours || name == "lab-cards" || name == "lab-kit";
            assert!(is_allowed, "{} depends on {name}", topic.name);
        }
    }
}

#[test]
fn no_shared_crate_knows_a_topic_by_name() {
    for path in files(&root().join("crates"), "rs") {
        if !TOPICS
            .iter()
            .any(|topic| path.starts_with(crate_root(topic)))
        {
            let source = read(&path).replace('_', "-");
            let named = TOPICS.iter().find(|topic| source.contains(topic.name));
            assert!(named.is_none(), "{} names {named:?}", path.display());
        }
    }
}

#[test]
fn only_the_module_that_confines_processes_may_be_unsafe() {
    let lint = ["unsafe", "code"].join("_");
    let sources = ["crates", "xtask"].map(|name| files(&root().join(name), "rs"));
    let allowing = sources
        .concat()
        .into_iter()
        .filter(|path| read(path).contains(&lint));
    let only = root().join("crates/lab-judge/src/process/system/mod.rs");
    assert_eq!(allowing.collect_vec(), [only]);
}

#[test]
fn a_topic_has_twelve_cases_and_no_snapshot_without_a_check() {
    for topic in TOPICS {
        let all = Lang::ALL.map(|lang| cases(topic, lang));
        let graded = all[0].iter().filter(|case| case.check.kind == Kind::Case);
        assert!(graded.count() >= 12, "{}", topic.name);

        let used = all
            .iter()
            .flatten()
            .map(|case| crate_root(topic).join(case.check.snapshot_path()));
        let used = used.collect_vec();
        for snapshot in files(&crate_root(topic).join("tests/snapshots"), "snap") {
            assert!(used.contains(&snapshot), "{} is unused", snapshot.display());
        }
    }
}

#[test]
fn every_purpose_and_message_is_in_its_own_language() {
    for (topic, lang) in TOPICS.iter().cartesian_product(Lang::ALL) {
        for case in cases(topic, lang) {
            let place = format!("{} {}", topic.name, case.check.id());
            assert!(!case.purpose.is_empty(), "{place} is not in topic.toml");
            assert_eq!(has_chinese(&case.purpose), lang == Lang::Zh, "{place}");
            if case.check.lang.is_some() {
                let first_line = case.expected.lines().next().unwrap();
                assert_eq!(has_chinese(first_line), lang == Lang::Zh, "{place}");
            }
        }
    }
}

#[test]
fn an_assignment_has_its_title_and_the_example_that_is_tested() {
    for (topic, lang) in TOPICS.iter().cartesian_product(Lang::ALL) {
        let exercise = topic.exercise().unwrap();
        let readme = exercise.assignment(lang).unwrap();
        let example = cases(topic, lang)
            .into_iter()
            .find(|case| case.check.id() == "cases/example");
        let Case {
            input, expected, ..
        } = example.unwrap();
        for part in [
            format!("# {}\n", exercise.title(lang)),
            format!("```text\n{}```", String::from_utf8(input).unwrap()),
            format!("```text\n{expected}```"),
        ] {
            assert!(readme.text.contains(&part), "{} lacks {part}", readme.path);
        }
    }
}

/// The kinds of block in a document, with its directives. A translation must have the same.
fn shape(markdown: &str) -> Vec<String> {
    let describe = |event| match event {
        Event::Start(Tag::Heading { level, .. }) => Some(level.to_string()),
        Event::Start(Tag::Paragraph) => Some("paragraph".to_owned()),
        Event::Start(Tag::Item) => Some("item".to_owned()),
        Event::Start(Tag::TableRow) => Some("row".to_owned()),
        Event::Start(Tag::CodeBlock(_)) => Some("code".to_owned()),
        _ => None,
    };
    let directives = markdown
        .lines()
        .filter(|line| line.starts_with("{{") && !line.starts_with("{{table"));
    let blocks = Parser::new_ext(markdown, Options::ENABLE_TABLES).filter_map(describe);
    blocks.chain(directives.map(str::to_owned)).collect()
}

#[test]
fn every_document_for_students_has_a_translation_of_the_same_shape() {
    // The first two are for people who change the code, and the last is in both languages.
    let exempt = ["architecture.md", "performance.md", "glossary.md"];
    for english in documents() {
        let name = english.file_name().unwrap().to_str().unwrap();
        if !name.ends_with(".zh-CN.md") && !exempt.contains(&name) {
            let chinese = read(&english.with_extension("zh-CN.md"));
            assert!(has_chinese(&chinese), "{}", english.display());
            assert_eq!(
                shape(&read(&english)),
                shape(&chinese),
                "{}",
                english.display()
            );
        }
    }
}

#[test]
fn every_link_between_documents_leads_somewhere() {
    for path in documents() {
        for event in Parser::new(&read(&path)) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && !dest_url.starts_with("https://")
            {
                let file = dest_url.split('#').next().unwrap();
                assert!(
                    path.with_file_name(file).exists(),
                    "{}: {dest_url}",
                    path.display()
                );
            }
        }
    }
}
