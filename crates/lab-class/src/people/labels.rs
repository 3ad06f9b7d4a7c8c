//! Reading a student's number and name out of what they called their upload.

use itertools::Itertools;
use lab_course::{Exercise, composed};
use lab_judge::regex;
use lab_kit::{Lang, half_width};
use regex::Regex;

use super::{Person, is_date};

/// What students put beside their names, other than the topic.
const COMMON_WORDS: &str = "数据结构|课程设计|课设|实验报告|报告|大作业|作业|实验|源代码|源程序|源码|代码|程序\
    |副本|最终版|修改版|新建文件夹|新建|压缩文件|(?i:\\b(?:copy|final|homework|report)\\b)|\\(\\d{1,2}\\)";

/// Reads labels: the names of uploads without their extensions.
#[derive(Debug, Clone)]
pub(crate) struct Labels {
    other_words: Regex,
    pattern: Option<Regex>,
}

impl Labels {
    /// `pattern` is the course's own, such as `{id}-{name}`.
    pub(crate) fn new(exercises: &[Exercise], pattern: Option<&str>) -> Labels {
        let names = exercises
            .iter()
            .flat_map(|it| [it.name(), it.title(Lang::Zh)].map(composed));
        let names =
            names.map(|name| format!("(?i:{})", name.split('-').map(regex::escape).join("[- ]?")));
        let other_words = names.chain([COMMON_WORDS.to_owned()]).join("|");
        let pattern = pattern.map(|pattern| {
            let pattern = regex::escape(&half_width(&composed(pattern)))
                .replace(r"\{id\}", "(?<id>[A-Za-z]*[0-9][A-Za-z0-9]*)")
                .replace(r"\{name\}", "(?<name>.+?)")
                .replace(r"\*", ".*?");
            Regex::new(&format!("^{pattern}$"))
        });
        Labels {
            other_words: Regex::new(&other_words).expect("the names are escaped"),
            pattern: pattern.and_then(Result::ok),
        }
    }

    /// The student that `label` names, when there is no roster.
    pub(crate) fn person(&self, label: &str) -> Person {
        if let Some(person) = self.by_pattern(label) {
            return person;
        }
        let words = self.without_other_words(label);
        let numbers = regex!(r"(?:(?-u:\b)[A-Za-z]{1,2})?[0-9]{5,}").find_iter(&words);
        let numbers = numbers.map(|found| found.as_str());
        let Some(id) = numbers.max_by_key(|number| (!is_date(number), number.len())) else {
            let name = words.trim_matches(|c: char| !c.is_alphanumeric());
            return Person {
                name: name.split_whitespace().join(" "),
                ..Person::default()
            };
        };
        // A word with a number after it, as in 计科2401, is the class.
        let rest = words.replace(id, " ");
        let mut chinese = regex!(r"([\u{3400}-\u{9FFF}·]{2,})([0-9]*)").captures_iter(&rest);
        let name = match chinese.find(|found| found[2].is_empty()) {
            Some(found) => found[1].to_owned(),
            None => (rest.split(|c: char| !c.is_alphanumeric()))
                .filter(|word| !word.is_empty() && word.chars().all(char::is_alphabetic))
                .join(" "),
        };
        Person {
            id: id.to_owned(),
            name,
            ..Person::default()
        }
    }

    /// The forms of `label` in which to look for a number or a name on the roster.
    pub(super) fn forms(&self, label: &str) -> [String; 2] {
        let label = self
            .by_pattern(label)
            .map_or(half_width(label).into_owned(), |it| it.label());
        [self.without_other_words(&label), label]
    }

    fn by_pattern(&self, label: &str) -> Option<Person> {
        let label = half_width(label);
        let found = self.pattern.as_ref()?.captures(&label)?;
        let field = |name| {
            found
                .name(name)
                .map_or("", |it| it.as_str())
                .trim()
                .to_owned()
        };
        Some(Person {
            id: field("id"),
            name: field("name"),
            ..Person::default()
        })
    }

    fn without_other_words(&self, label: &str) -> String {
        let label = half_width(label).replace('_', " ");
        // A number of seven digits or more is a student's, whose name may begin with 班.
        let class = regex!(
            r"(?:计科|计算机|软件|软工)?(?:(?-u:\b)[0-9]{1,6}|[一二三四五六七八九十])[班级]"
        );
        let label = class.replace_all(&label, " ");
        self.other_words.replace_all(&label, " ").into_owned()
    }
}
