//! How a package checks an output: with a validator of its own, or with the default one.

use itertools::Itertools;
use lab_kit::text;
use toml::Table;
use yaml_rust2::Yaml;

use super::{DOMJUDGE, METADATA, domjudge_setting, with_constants};
use crate::Failure;
use crate::banks::draft::no_source;
use crate::banks::yaml::{scalar, words};
use crate::banks::{Draft, file_name, is_header, is_program, paths_in, refusal};

/// `export` writes a checker's settings in this file, beside the scripts that adapt it.
const EXPORTED_SETTINGS: &str = "checker.toml";

pub(super) fn add(
    draft: &mut Draft,
    metadata: &Yaml,
    mut args: Vec<String>,
) -> Result<(), Failure> {
    let folders = ["output_validator", "output_validators"];
    let paths = folders
        .iter()
        .flat_map(|it| paths_in(draft.source, it))
        .collect_vec();
    let version = scalar(&metadata["problem_format_version"]);
    let is_custom = words(&metadata["validation"])
        .iter()
        .any(|it| it == "custom");
    // In the legacy format, a validator is used only if `validation` says so.
    let is_legacy = version.is_none_or(|it| it.starts_with("legacy"));
    let is_used = |path: &&str| !is_legacy || path.starts_with("output_validator/");
    if is_custom || paths.iter().any(is_used) {
        return add_custom(draft, metadata, &paths, args);
    }
    if domjudge_setting(draft, "special_compare").is_some() {
        return Err(refusal::of_setting("special_compare").in_file(DOMJUDGE));
    }
    let more = domjudge_setting(draft, "special_compare_args").unwrap_or_default();
    args.extend(more.split_whitespace().map(str::to_owned));
    draft.set(
        "compare",
        comparison(&args).map_err(|why| why.in_file(METADATA))?,
    );
    Ok(())
}

fn add_custom(
    draft: &mut Draft,
    metadata: &Yaml,
    paths: &[&str],
    args: Vec<String>,
) -> Result<(), Failure> {
    let called = |name| paths.iter().find(|it| file_name(it) == name);
    if let Some(path) = called(EXPORTED_SETTINGS) {
        let settings = draft.text(path).unwrap_or_default().parse::<Table>();
        let in_file = |error| Failure::from(text!("{error}", "内容有误：{error}")).in_file(path);
        draft.settings.extend(settings.map_err(in_file)?);
    } else if let Some(script) = called("run") {
        return Err(no_source().in_file(script));
    } else {
        draft.set("checker_protocol", "icpc");
        if !args.is_empty() {
            draft.set("checker_args", args);
        }
    }

    let programs = paths.iter().filter(|it| is_program(it));
    let folders = programs.map(|it| &it[..it.len() - file_name(it).len()]);
    let folder = folders.min_by_key(|it| it.len());
    let folder = folder.ok_or_else(|| no_source().in_file("output_validators"))?;
    let sources = paths
        .iter()
        .filter(|it| is_program(it) || is_header(it))
        .collect_vec();
    // The legacy format allows several validators, which must all accept an output.
    let is_one = match folder {
        "output_validators/" => sources.iter().filter(|it| is_program(it)).count() == 1,
        _ => sources.iter().all(|it| it.starts_with(folder)),
    };
    if !is_one {
        return Err(no_source().in_file("output_validators"));
    }
    for path in sources {
        let code = with_constants(draft.text(path).unwrap_or_default(), metadata);
        draft.write(&path.replacen(folder, "checker/", 1), code, path);
    }
    Ok(())
}

/// The `[compare]` table that does what the default validator does with these `args`.
fn comparison(args: &[String]) -> Result<Table, Failure> {
    let mut rules = Table::from_iter([("ignore_case".to_owned(), true.into())]);
    let mut args = args.iter();
    while let Some(flag) = args.next() {
        let keys: &[&str] = match &**flag {
            "case_sensitive" => {
                rules["ignore_case"] = false.into();
                continue;
            }
            "float_absolute_tolerance" => &["absolute_tolerance"],
            "float_relative_tolerance" => &["relative_tolerance"],
            "float_tolerance" => &["absolute_tolerance", "relative_tolerance"],
            _ => return Err(refusal::of_setting(flag)),
        };
        let Some(tolerance) = args.next().and_then(|it| it.parse::<f64>().ok()) else {
            return Err(text!("`{flag}` needs a number after it", "“{flag}”之后应有一个数").into());
        };
        rules.extend(keys.iter().map(|&key| (key.to_owned(), tolerance.into())));
    }
    Ok(rules)
}
