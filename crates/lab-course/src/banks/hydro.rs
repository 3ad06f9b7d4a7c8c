//! A problem as Hydro exports it, or its `testdata` folder alone.

use itertools::Itertools;
use lab_kit::{Lang, text};
use toml::Table;
use yaml_rust2::Yaml;

use super::data_folder::{self, CaseFiles, FileNames};
use super::draft::{mebibytes, seconds};
use super::yaml::{self, is_set, items, scalar, words};
use super::{
    Contents, Draft, file_name, has_folder, html, is_program, paths_in, refusal, statement,
};
use crate::Failure;

const CONFIGS: [&str; 2] = ["config.yaml", "config.yml"];

pub(super) fn is_problem(contents: &Contents) -> bool {
    let mut signs = CONFIGS.into_iter().chain(["problem.yaml"]);
    has_folder(contents, "testdata") || signs.any(|it| contents.contains_key(it))
}

pub(super) fn read(draft: &mut Draft) -> Result<(), Failure> {
    let source = draft.source;
    let folder = if has_folder(source, "testdata") {
        draft.keep_own("checker");
        draft.keep_own("generator");
        "testdata/"
    } else {
        ""
    };
    let paths = CONFIGS.map(|name| format!("{folder}{name}"));
    let path = paths.iter().find(|it| source.contains_key(*it));
    let path = path.unwrap_or(&paths[0]);
    let config = yaml::load(source, path)?;
    let in_config = |why: Failure| why.in_file(path);

    check_kind(&config).map_err(in_config)?;
    if !is_scored_equally(&config) && !draft.has_own_stages() {
        return Err(in_config(refusal::of_scoring()));
    }
    add_limits(draft, &config).map_err(in_config)?;
    add_cases(draft, &config, folder).map_err(in_config)?;
    add_checker(draft, &config, (folder, path))?;
    add_statements(draft)?;
    let beside_the_data = ["std.cpp", "std.cc", "std.c"].map(|it| format!("{folder}{it}"));
    draft.add_solution(paths_in(source, "std").chain(beside_the_data.iter().map(String::as_str)));
    Ok(())
}

fn check_kind(config: &Yaml) -> Result<(), Failure> {
    if let Some(kind) = scalar(&config["type"]).filter(|it| it != "default") {
        return Err(refusal::of_kind(&kind));
    }
    if config["multi_pass"]
        .as_i64()
        .is_some_and(|passes| passes > 1)
    {
        return Err(refusal::of_kind("multi-pass"));
    }
    let is_code =
        |file: &String| is_program(file) || super::is_header(file) || file.ends_with(".sh");
    if words(&config["user_extra_files"]).iter().any(is_code) {
        return Err(refusal::of_kind("function"));
    }
    let others = ["redirect", "langs", "time_limit_rate", "memory_limit_rate"];
    match others.into_iter().find(|key| is_set(&config[*key])) {
        Some(key) => Err(refusal::of_setting(key)),
        None => Ok(()),
    }
}

/// The groups of cases that `config` lists. A plain list of cases is one group.
fn subtasks(config: &Yaml) -> &[Yaml] {
    match items(&config["cases"]) {
        [] => items(&config["subtasks"]),
        _ => std::slice::from_ref(config),
    }
}

/// Whether every case is worth about the same, and counts by itself.
fn is_scored_equally(config: &Yaml) -> bool {
    let subtasks = subtasks(config);
    let number = |value: &Yaml| scalar(value)?.parse::<f64>().ok();
    let mut scores = Vec::new();
    for subtask in subtasks {
        let cases = items(&subtask["cases"]);
        let is_sum = subtask["type"].as_str() == Some("sum") || cases.len() == 1;
        if subtasks.len() > 1 && (!is_sum || is_set(&subtask["if"])) {
            return false;
        }
        let total = number(&subtask["score"]).unwrap_or(100.0 / subtasks.len() as f64);
        let share = total / cases.len() as f64;
        scores.extend(cases.iter().map(|it| number(&it["score"]).unwrap_or(share)));
    }
    // 100 points for three cases are 33, 33 and 34.
    let range = scores.into_iter().minmax().into_option();
    range.is_none_or(|(least, most)| most - least <= 1.0)
}

fn add_limits(draft: &mut Draft, config: &Yaml) -> Result<(), Failure> {
    let limit = |key: &str, read: fn(&str) -> Result<f64, Failure>| {
        let mut all = Vec::new();
        for subtask in subtasks(config) {
            let of_case = |case: &Yaml| {
                [case, subtask, config]
                    .iter()
                    .find_map(|it| scalar(&it[key]))
            };
            all.extend(items(&subtask["cases"]).iter().map(of_case));
        }
        if all.is_empty() {
            all.push(scalar(&config[key]));
        }
        let limits = all.iter().map(|it| it.as_deref().map(read).transpose());
        let limits: Vec<Option<f64>> = limits.try_collect()?;
        if !limits.iter().all_equal() {
            return Err(Failure::from(text!(
                "the cases differ in `{key}`, and cardlab has one limit for all of a problem's cases",
                "各测试点的“{key}”不同，而 cardlab 中一道题的所有用例只能使用同一个限制",
            )));
        }
        Ok(limits[0])
    };
    // Hydro reads a time with no unit as milliseconds.
    let time = |text: &str| match text.parse::<f64>() {
        Ok(_) => seconds(&format!("{text}ms")),
        Err(_) => seconds(text),
    };
    draft.set_limits(limit("time", time)?, limit("memory", mebibytes)?);
    Ok(())
}

fn add_cases(draft: &mut Draft, config: &Yaml, folder: &str) -> Result<(), Failure> {
    let existing = |file: String| {
        let path = format!("{folder}{file}");
        match draft.source.contains_key(&path) {
            true => Ok(path),
            false => Err(Failure::from(text!("there is no {path}", "找不到 {path}"))),
        }
    };
    let mut cases = Vec::new();
    for case in subtasks(config).iter().flat_map(|it| items(&it["cases"])) {
        let input = scalar(&case["input"]).unwrap_or_default();
        let answer = scalar(&case["output"]).filter(|it| it != "/dev/null");
        cases.push(CaseFiles {
            name: input.strip_suffix(".in").unwrap_or(&input).to_owned(),
            input: existing(input)?,
            answer: answer.map(existing).transpose()?,
        });
    }
    if cases.is_empty() {
        cases = data_folder::cases(draft.source, folder);
    }
    let extra = words(&config["user_extra_files"]).into_iter().map(existing);
    let extra: Vec<String> = extra.try_collect()?;
    let stem = scalar(&config["filename"]);
    let named = |ending| Some(format!("{}.{ending}", file_name(stem.as_ref()?)));
    let files = FileNames {
        input: named("in"),
        output: named("out"),
    };
    data_folder::add_cases(
        draft,
        &cases,
        &files,
        &extra.iter().map(String::as_str).collect_vec(),
    );
    Ok(())
}

fn add_checker(
    draft: &mut Draft,
    config: &Yaml,
    (folder, path): (&str, &str),
) -> Result<(), Failure> {
    let refuse = |setting: &str| Err(refusal::of_setting(setting).in_file(path));
    let kind = scalar(&config["checker_type"]).unwrap_or_else(|| "default".to_owned());
    let protocol = match &*kind {
        "default" => return Ok(()),
        "testlib" | "hustoj" => &*kind,
        "kattis" => "icpc",
        _ => return refuse(&format!("checker_type: {kind}")),
    };
    let checker = scalar(&config["checker"]).or_else(|| scalar(&config["checker"]["file"]));
    match checker {
        // Our checkers see only standard output.
        _ if is_set(&config["filename"]) => refuse("filename + checker"),
        Some(file) if file.contains('.') => draft.add_checker(&format!("{folder}{file}"), protocol),
        Some(name) if let Some(rules) = standard_checker(&name) => {
            draft.set("compare", rules);
            Ok(())
        }
        other => refuse(&format!("checker: {}", other.unwrap_or_default())),
    }
}

/// The `[compare]` table that does the work of a checker that comes with testlib.
fn standard_checker(name: &str) -> Option<Table> {
    let rules = match name {
        "wcmp" | "ncmp" | "icmp" | "hcmp" => "ignore_case = false",
        "yesno" | "nyesno" => "ignore_case = true",
        "rcmp4" => "absolute_tolerance = 1e-4\nrelative_tolerance = 1e-4",
        "rcmp6" | "dcmp" => "absolute_tolerance = 1e-6\nrelative_tolerance = 1e-6",
        "rcmp9" => "absolute_tolerance = 1e-9\nrelative_tolerance = 1e-9",
        _ => return None,
    };
    rules.parse().ok()
}

fn add_statements(draft: &mut Draft) -> Result<(), Failure> {
    let title = scalar(&yaml::load(draft.source, "problem.yaml")?["title"]);
    if let Some(title) = &title {
        draft.set("title", title.as_str());
    }
    let is_statement = |path: &&String| {
        path.starts_with("problem") && path.ends_with(".md") && !path.contains('/')
    };
    // If two have the same language, `problem_zh.md` and `problem_en.md` come last and so stay.
    let paths = draft.source.keys().filter(is_statement);
    for path in paths.sorted_by_key(|it| it.ends_with("_zh.md") || it.ends_with("_en.md")) {
        let mut body = draft.text(path).unwrap_or_default().replace("file://", "");
        // A problem that Hydro imported from FPS keeps its HTML.
        if body.trim_start().starts_with('<') && body.trim_end().ends_with('>') {
            body = html::to_markdown(&body);
        }
        let lang = match &**path {
            "problem_en.md" => Lang::En,
            _ => statement::language_of(&body),
        };
        draft.add_statement((title.as_deref(), &body), lang, path, "additional_file/");
    }
    draft.keep_own_statement();
    Ok(())
}
