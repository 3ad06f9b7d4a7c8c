//! The commented file that an instructor starts from.

use itertools::Itertools;
use lab_kit::Lang;

use super::CourseSettings;
use super::writing::toml_key;
use crate::Exercise;

impl CourseSettings {
    /// The text of a new `course.toml`, which lists these `exercises`.
    pub fn template(exercises: &[Exercise], seed: u64, lang: Lang) -> String {
        let template = lang.pick(
            include_str!("../../templates/course.toml"),
            include_str!("../../templates/course.zh-CN.toml"),
        );
        let longest = exercises.iter().map(|it| it.name().len()).max();
        let width = longest.unwrap_or(0);
        let line = |it: &Exercise| {
            let line = format!("{:width$} = 1  # {}", toml_key(it.name()), it.title(lang));
            // A changed copy has taken this topic's title, and is meant to be set in its place.
            let is_replaced = Lang::ALL.iter().any(|&lang| !it.is_called(it.title(lang)));
            if is_replaced {
                format!("# {line}")
            } else {
                line
            }
        };
        let first = exercises.first().map_or("topic", Exercise::name);
        template
            .replace("{seed}", &seed.to_string())
            .replace("{first_topic}", &toml_key(first))
            .replace("{topics}", &exercises.iter().map(line).join("\n"))
    }
}
