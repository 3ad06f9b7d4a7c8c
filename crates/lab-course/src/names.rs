//! The names by which people refer to a topic, in commands, rosters and the names of files.

use itertools::Itertools;

use crate::{Exercise, Language, composed};

/// A shorter name in letters, like any number, could be part of another word or a student's number.
const SHORTEST_DISTINCT_NAME: usize = 4;

/// A topic's name and then its titles, each in lower case and without separators.
#[derive(Debug, Clone)]
pub(crate) struct Names(Vec<String>);

impl Names {
    pub(crate) fn new(names: [&str; 3]) -> Names {
        Names(names.map(squeezed).to_vec())
    }

    pub(crate) fn add(&mut self, titles: &[String]) {
        self.0.extend(titles.iter().map(|title| squeezed(title)));
    }

    /// Forgets the titles that `other` has too.
    pub(crate) fn give_titles_to(&mut self, other: &Names) {
        self.0
            .extract_if(1.., |title| other.0.contains(title))
            .count();
    }

    /// Those that `text` contains.
    fn found_in(&self, text: &str) -> Vec<&str> {
        // A problem called C is not named by the extension of a source file.
        let stem = text
            .rsplit_once('.')
            .filter(|_| Language::of(text.as_ref()).is_some());
        let text = stem.map_or(text, |(stem, _)| stem);
        let (whole, words) = (
            squeezed(text),
            text.split(|c: char| !c.is_ascii_alphanumeric()),
        );
        let is_found = |name: &&str| {
            let is_number = name.chars().all(|c| c.is_ascii_digit());
            match is_number || name.is_ascii() && name.len() < SHORTEST_DISTINCT_NAME {
                true => whole == *name || words.clone().any(|it| it.eq_ignore_ascii_case(name)),
                false => whole.contains(name),
            }
        };
        let names = self.0.iter().map(String::as_str);
        names
            .filter(|name| !name.is_empty())
            .filter(is_found)
            .collect()
    }
}

impl Exercise {
    /// Whether `text` is its name or a title, in any case and with any separator or none.
    pub fn is_called(&self, text: &str) -> bool {
        self.names.0.contains(&squeezed(text))
    }

    /// Whether `text` contains its name or a title.
    pub fn is_named_in(&self, text: &str) -> bool {
        !self.names.found_in(text).is_empty()
    }

    /// The exercises among `all` that `text` names. `heap-sort.c` does not name one called `sort`.
    pub fn all_named_in<'a>(all: &'a [Exercise], text: &str) -> Vec<&'a Exercise> {
        let found = all.iter().map(|it| it.names.found_in(text)).collect_vec();
        let is_part = |name: &&str| {
            let mut others = found.iter().flatten();
            others.any(|other| other != name && other.contains(name))
        };
        let named = all
            .iter()
            .zip(&found)
            .filter(|(_, names)| !names.iter().all(is_part));
        named.map(|(exercise, _)| exercise).collect()
    }

    /// The exercise among `all` that `text` names. `None` if it names none, or several.
    pub fn named_in<'a>(all: &'a [Exercise], text: &str) -> Option<&'a Exercise> {
        Exercise::all_named_in(all, text)
            .into_iter()
            .exactly_one()
            .ok()
    }
}

fn squeezed(name: &str) -> String {
    composed(name).to_lowercase().replace(['-', '_', ' '], "")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Files;

    #[test]
    fn a_name_inside_a_longer_name_or_word_or_number_does_not_count() {
        let problem = |name| Exercise::of_folder(name, Files::under("", &[])).unwrap();
        let all = ["sort", "heap-sort", "C", "1001", "排序", "拓扑排序"].map(problem);
        let named = |text| Exercise::named_in(&all, text).map(Exercise::name);
        assert_eq!(named("my_sort.c"), Some("sort"));
        assert_eq!(named("HeapSort.c"), Some("heap-sort"));
        assert_eq!(named("拓扑排序.cpp"), Some("拓扑排序"));
        assert_eq!(named("2021001-第C题.cpp"), Some("C"));
        assert_eq!(named("2021001-1001.c"), Some("1001"));
        assert_eq!(named("2021001-circle.c"), None);
    }
}
