//! An ICPC or Kattis problem package, in the legacy format or in that of 2023-07 or 2025-09.

mod statements;
mod validator;

use itertools::Itertools;
use lab_kit::text;
use yaml_rust2::Yaml;

use super::draft::{mebibytes, seconds};
use super::yaml::{self, is_set, scalar, words};
use super::{Contents, Draft, has_folder, paths_in, refusal};
use crate::Failure;

const METADATA: &str = "problem.yaml";
const DOMJUDGE: &str = "domjudge-problem.ini";

pub(super) fn is_package(contents: &Contents) -> bool {
    let signs = ["data/sample", "data/secret", "problem_statement"];
    signs.iter().any(|folder| has_folder(contents, folder))
}

pub(super) fn read(draft: &mut Draft) -> Result<(), Failure> {
    let source = draft.source;
    let metadata = yaml::load(source, METADATA)?;
    check_kind(draft, &metadata)?;
    add_limits(draft, &metadata)?;

    let mut all_args = Vec::new();
    let paths = paths_in(source, "data/sample").chain(paths_in(source, "data/secret"));
    let inputs = paths.filter(|path| !path.contains(".files/"));
    for case in inputs.filter_map(|path| path.strip_suffix(".in")) {
        add_case(draft, case);
        all_args.push(validator_args(source, case)?);
    }
    if !all_args.iter().all_equal() {
        return Err(Failure::from(text!(
            "the cases give different arguments to the output validator, and cardlab checks all of a problem's cases in the same way",
            "各测试点传给输出校验程序的参数不同，而 cardlab 对一道题的所有用例只能采用同一种检查方式",
        ))
        .in_file("data"));
    }
    let mut args = words(&metadata["validator_flags"]);
    args.extend(all_args.pop().unwrap_or_default());
    validator::add(draft, &metadata, args)?;

    statements::add(draft, &metadata);
    draft.keep_own("generator");
    let is_one_file = |path: &&str| path.matches('/').count() == 2;
    draft.add_solution(paths_in(source, "submissions/accepted").filter(is_one_file));
    Ok(())
}

fn check_kind(draft: &Draft, metadata: &Yaml) -> Result<(), Failure> {
    // The legacy format names the kind after `validation: custom`.
    for word in [words(&metadata["type"]), words(&metadata["validation"])].concat() {
        let why = match &*word {
            "pass-fail" | "default" | "custom" => continue,
            "scoring" if draft.has_own_stages() => continue,
            "scoring" => refusal::of_scoring(),
            "score" => refusal::of_setting("validation: custom score"),
            kind => refusal::of_kind(kind),
        };
        return Err(why.in_file(METADATA));
    }
    if is_set(&metadata["languages"]) && words(&metadata["languages"]) != ["all"] {
        return Err(refusal::of_setting("languages").in_file(METADATA));
    }
    if has_folder(draft.source, "include") {
        return Err(refusal::of_kind("function").in_file("include"));
    }
    if domjudge_setting(draft, "special_run").is_some() {
        return Err(refusal::of_kind("interactive").in_file(DOMJUDGE));
    }
    let others = ["static_validator", "graders"];
    match others.iter().find(|it| has_folder(draft.source, it)) {
        Some(folder) => Err(refusal::of_setting(&format!("{folder}/"))),
        None => Ok(()),
    }
}

fn domjudge_setting(draft: &Draft, key: &str) -> Option<String> {
    let text = draft.text(DOMJUDGE)?;
    let mut settings = text.lines().filter_map(|line| line.split_once('='));
    let (_, value) = settings.find(|(own, _)| own.trim() == key)?;
    Some(value.trim().trim_matches(['"', '\'']).to_owned()).filter(|it| !it.is_empty())
}

fn add_limits(draft: &mut Draft, metadata: &Yaml) -> Result<(), Failure> {
    let times = [
        (METADATA, scalar(&metadata["limits"]["time_limit"])),
        (".timelimit", draft.text(".timelimit")),
        (DOMJUDGE, domjudge_setting(draft, "timelimit")),
    ];
    let read = |(path, text): (&str, Option<String>)| {
        Some(seconds(&text?).map_err(|why| why.in_file(path)))
    };
    let time = times.into_iter().find_map(read).transpose()?;
    let memory = scalar(&metadata["limits"]["memory"]).map(|it| mebibytes(&it));
    draft.set_limits(
        time,
        memory.transpose().map_err(|why| why.in_file(METADATA))?,
    );
    Ok(())
}

/// Adds the case whose files are at `case`, such as `data/secret/1`, with their endings.
fn add_case(draft: &mut Draft, case: &str) {
    let name = case.replacen("data", "cases", 1);
    draft.copy(&format!("{case}.in"), &format!("{name}.in"));
    let answer = format!("{case}.ans");
    if draft.source.contains_key(&answer) {
        draft.copy(&answer, &format!("{name}.out"));
    }
    for path in paths_in(draft.source, &format!("{case}.files")) {
        draft.copy(path, &path.replacen(case, &name, 1));
    }
}

/// The arguments for the output validator, from the settings of `case` or of the nearest group.
fn validator_args(source: &Contents, case: &str) -> Result<Vec<String>, Failure> {
    let groups = case.rmatch_indices('/').map(|(end, _)| &case[..end]);
    let of_groups = groups.flat_map(|it| {
        [
            format!("{it}/test_group.yaml"),
            format!("{it}/testdata.yaml"),
        ]
    });
    let mut nearest = None;
    for path in [format!("{case}.yaml")].into_iter().chain(of_groups) {
        let settings = yaml::load(source, &path)?;
        if is_set(&settings["args"]) {
            return Err(refusal::of_setting("args").in_file(&path));
        }
        for key in ["output_validator_args", "output_validator_flags"] {
            let args = match &settings[key] {
                Yaml::BadValue => continue,
                named @ Yaml::Hash(_) => &named["flags"],
                args => args,
            };
            nearest = nearest.or_else(|| Some(words(args)));
        }
    }
    Ok(nearest.unwrap_or_default())
}

/// Replaces each `{{name}}` and `\constant{name}` by the value that the package gives it.
fn with_constants(mut text: String, metadata: &Yaml) -> String {
    let pairs = |map: &Yaml| map.as_hash().cloned().unwrap_or_default();
    for (name, constant) in pairs(&metadata["constants"]) {
        let name = scalar(&name).unwrap_or_default();
        let value = scalar(&constant).or_else(|| scalar(&constant["value"]));
        let mut spellings = vec![(format!("{name}.value"), value.clone())];
        for (variant, value) in pairs(&constant) {
            spellings.push((
                format!("{name}.{}", scalar(&variant).unwrap_or_default()),
                scalar(&value),
            ));
        }
        for (name, value) in spellings.into_iter().chain([(name, value)]) {
            let value = value.unwrap_or_default();
            text = text.replace(&format!("{{{{{name}}}}}"), &value);
            text = text.replace(&format!("\\constant{{{name}}}"), &value);
        }
    }
    text
}
