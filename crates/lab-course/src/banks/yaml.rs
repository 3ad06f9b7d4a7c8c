//! The settings files of Hydro and of ICPC packages.

use lab_kit::text;
use yaml_rust2::{Yaml, YamlLoader};

use super::Contents;
use crate::{Failure, disk};

/// Reads the file at `path`. A missing or empty file has no settings.
pub(super) fn load(contents: &Contents, path: &str) -> Result<Yaml, Failure> {
    let source = contents.get(path).map(|bytes| disk::as_text(bytes));
    let documents = YamlLoader::load_from_str(&source.unwrap_or_default());
    let why: Failure = match documents.map(|all| all.into_iter().next()) {
        Ok(None | Some(Yaml::Null | Yaml::BadValue)) => return Ok(Yaml::Null),
        Ok(Some(settings @ Yaml::Hash(_))) => return Ok(settings),
        Ok(Some(_)) => text!(
            "this should have settings such as `key: value`",
            "内容应为“key: value”形式的设置"
        )
        .into(),
        Err(error) => text!("{error}", "内容有误：{error}").into(),
    };
    Err(why.in_file(path))
}

/// A string, number or boolean, as it was written.
pub(super) fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()).filter(|it| !it.is_empty()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(value) => Some(value.to_string()),
        _ => None,
    }
}

/// The items of a list. Anything else has none.
pub(super) fn items(value: &Yaml) -> &[Yaml] {
    value.as_vec().map_or(&[], Vec::as_slice)
}

/// The items of a list, or the words of a string.
pub(super) fn words(value: &Yaml) -> Vec<String> {
    match scalar(value) {
        Some(text) => text.split_whitespace().map(str::to_owned).collect(),
        None => items(value).iter().filter_map(scalar).collect(),
    }
}

/// Whether a setting is present and not empty.
pub(super) fn is_set(value: &Yaml) -> bool {
    !words(value).is_empty() || value.as_hash().is_some_and(|it| !it.is_empty())
}
