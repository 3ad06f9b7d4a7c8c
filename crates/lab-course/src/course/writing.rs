//! Writing a course's settings as TOML again.

use toml::Value;

use super::{CourseSettings, Limits};

impl CourseSettings {
    /// A `course.toml` with only the settings needed to mark programs. It has no names or paths.
    pub fn for_autograder(&self) -> String {
        let (seed, rules, limits) = (self.seed, self.rules(), self.limits.table());
        format!("format = 1\nseed = {seed}\n{rules}{limits}")
    }

    /// The settings that a student may know, ending with its tables.
    pub(super) fn rules(&self) -> String {
        let mut lines = vec![
            format!("title = {}", Value::from(&*self.title)),
            format!("presentation_credit = {}", self.presentation_credit),
        ];
        lines.extend((!self.learn_protocols).then(|| "learn_protocols = false".to_owned()));
        lines.extend(self.best.map(|best| format!("best = {best}")));
        let pattern = self.name_pattern.as_deref().map(Value::from);
        lines.extend(pattern.map(|pattern| format!("name_pattern = {pattern}")));
        lines.extend(self.findings.lines());
        lines.extend((!self.topics.is_empty()).then(|| "\n[topics]".to_owned()));
        for (name, weight) in &self.topics {
            lines.push(format!("{} = {weight}", toml_key(name)));
        }
        lines.extend((!self.keys.is_empty()).then(|| "\n[keys]".to_owned()));
        for (name, ways) in &self.keys {
            lines.push(format!(
                "{} = {}",
                toml_key(name),
                Value::from(ways.clone())
            ));
        }
        lines.join("\n") + "\n"
    }
}

impl Limits {
    pub(super) fn table(&self) -> String {
        format!(
            "\n[limits]\nseconds = {}\nmemory_mib = {}\ncompile_seconds = {}\nunpacked_mib = {}\n",
            self.time.as_secs_f64(),
            self.memory >> 20,
            self.compile_time.as_secs_f64(),
            self.unpacked >> 20,
        )
    }
}

/// A topic's name as a key. One in Chinese, for example, needs quotes.
pub(super) fn toml_key(name: &str) -> String {
    let is_bare = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    match name.chars().all(is_bare) {
        true => name.to_owned(),
        false => Value::from(name).to_string(),
    }
}
