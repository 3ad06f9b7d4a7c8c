//! A package's statements, in LaTeX or Markdown.

use itertools::Itertools;
use lab_kit::Lang;
use toml::Table;
use yaml_rust2::Yaml;

use super::{domjudge_setting, with_constants};
use crate::banks::statement::{self, PICTURES};
use crate::banks::yaml::scalar;
use crate::banks::{Draft, file_name, html, latex, paths_in};

/// The formats that can be read, the best first.
const FORMATS: [&str; 3] = ["md", "tex", "html"];

pub(super) fn add(draft: &mut Draft, metadata: &Yaml) {
    let folders = ["statement", "problem_statement"];
    let paths = folders.iter().flat_map(|it| paths_in(draft.source, it));
    let paths = paths.filter(|it| file_name(it).starts_with("problem."));
    let rank = |path: &&str| FORMATS.iter().position(|it| path.ends_with(it));
    let paths = paths
        .filter(|it| rank(it).is_some())
        .sorted_by_key(rank)
        .collect_vec();
    let in_language = |code| paths.iter().find(|it| language_code(it).starts_with(code));
    let mut chosen = ["en", "zh"]
        .into_iter()
        .filter_map(in_language)
        .collect_vec();
    if chosen.is_empty() {
        chosen.extend(paths.first());
    }

    let name = |code: &str| scalar(&metadata["name"][code]);
    let only_name = scalar(&metadata["name"]).or_else(|| domjudge_setting(draft, "name"));
    let mut titles = Table::new();
    for path in chosen {
        let folder = &path[..path.len() - file_name(path).len()];
        let (own_title, body) = read(draft, path, folder, metadata);
        let code = language_code(path);
        // A Chinese statement is often put in the file for English, which every package must have.
        let lang = match code.starts_with("zh") {
            true => Lang::Zh,
            false => statement::language_of(&body),
        };
        let title = name(code).or(own_title).or_else(|| only_name.clone());
        let body = body + &statement::examples(&samples(draft), lang);
        draft.add_statement((title.as_deref(), &body), lang, path, folder);
        titles.extend(title.map(|title| (lang.code().to_owned(), title.into())));
    }
    match titles.values().exactly_one() {
        Ok(title) => draft.set("title", title.clone()),
        Err(_) if !titles.is_empty() => draft.set("title", titles.clone()),
        Err(_) => {
            if let Some(title) = only_name.or_else(|| name("en")) {
                draft.set("title", title);
            }
        }
    }
}

/// `zh` for `problem.zh.tex`. A file that names no language is in English.
fn language_code(path: &str) -> &str {
    match file_name(path).split('.').collect_vec()[..] {
        [_, code, _] => code,
        _ => "en",
    }
}

/// The title that a statement gives itself, if any, and its text in Markdown.
fn read(draft: &Draft, path: &str, folder: &str, metadata: &Yaml) -> (Option<String>, String) {
    let text = with_constants(draft.text(path).unwrap_or_default(), metadata);
    if path.ends_with(".md") {
        // These say where the samples go. Ours are at the end.
        let text = text.replace("{{nextsample}}", "");
        return (None, text.replace("{{remainingsamples}}", ""));
    }
    if path.ends_with(".html") {
        return (None, html::to_markdown(&text));
    }
    // LaTeX lets a picture's ending be left out.
    let picture = |name: &str| {
        let mut files = PICTURES.iter().map(|ending| format!("{name}.{ending}"));
        let exists = |file: &String| draft.source.contains_key(&format!("{folder}{file}"));
        files.find(exists).unwrap_or_else(|| name.to_owned())
    };
    latex::to_markdown(&text, &picture)
}

fn samples(draft: &Draft) -> Vec<(String, String)> {
    let sample = |case: &str| {
        let shown = |endings: &[&str]| {
            endings
                .iter()
                .find_map(|it| draft.text(&format!("{case}.{it}")))
        };
        shown(&["in.statement", "in"]).zip(shown(&["ans.statement", "out", "ans"]))
    };
    let cases = paths_in(draft.source, "data/sample").filter_map(|it| it.strip_suffix(".in"));
    cases.filter_map(sample).collect()
}
