//! Fills the blanks for the student's name, number, class and so on.

use itertools::Itertools;
use lab_course::Failure;
use lab_judge::regex;
use lab_office::word::{self, Blank, plain_label};
use lab_office::xml;

use super::account::Account;
use super::outline::Outline;
use super::room::Room;
use super::vocabulary::{is_the_teachers, key_of};
use crate::{Document, Request};

/// A template's own text for these can only be a sample, or another student's.
const PERSONAL: [&str; 4] = ["name", "id", "class", "title"];

/// A teacher signs and dates with the same labels, so these are filled only on the cover.
const ONLY_ON_THE_COVER: [&str; 2] = ["supervisor", "date"];

pub(super) struct CoverFiller<'a> {
    /// The keys of `[cover]` that have a value, with that value.
    values: Vec<(&'a str, String)>,
    /// The keys that have been filled, each with the text around its blank.
    used: Vec<(&'a str, String)>,
    account: &'a mut Account,
}

impl<'a> CoverFiller<'a> {
    pub(super) fn new(request: Request<'a>, document: &Document, account: &'a mut Account) -> Self {
        let topics = document.chapters.iter().filter(|it| it.part.is_none());
        let titles = topics.map(|it| it.title.as_str()).collect_vec();
        let given = request
            .rules
            .cover
            .iter()
            .map(|(key, value)| (key.as_str(), value.as_str()));
        let known = [
            ("name", "{name}"),
            ("id", "{id}"),
            ("date", "{date}"),
            ("title", "{title}"),
        ];
        let values = given
            .chain(known)
            .map(|(key, value)| (key, request.cover_value(value, &titles)));
        CoverFiller {
            values: values.filter(|(_, value)| !value.is_empty()).collect(),
            used: Vec::new(),
            account,
        }
    }

    /// Fills the main `part`.
    pub(super) fn fill(&mut self, part: &str, outline: &Outline) -> Result<String, Failure> {
        // A table under one of the report's headings is a sample, or is for the student to fill in.
        let in_body = outline
            .headings
            .iter()
            .positions(|it| it.is_in_body && !it.is_the_teachers());
        let items = in_body.flat_map(|index| Room::under(outline, index).items);
        let tables = items
            .filter(|it| xml::name(*it) == "tbl")
            .map(|it| it.range())
            .collect_vec();
        // In a table, the text beside a label could be taken for the next label.
        let mut last_text = String::new();
        word::fill_blanks(part, |blank| {
            let is_a_value = plain_label(&std::mem::replace(&mut last_text, blank.text.clone()))
                == plain_label(&blank.label);
            let heading = outline
                .headings
                .iter()
                .find(|it| it.node.range().start == blank.position);
            if heading.is_some_and(|it| it.is_in_body) && key_of(&blank.label) != Some("title") {
                return None;
            }
            if tables.iter().any(|it| it.contains(&blank.position)) {
                return None;
            }
            let is_on_cover = blank.position < outline.cover_end;
            let value = self.value_for(blank, is_on_cover);
            let is_wanted =
                blank.text.is_empty() && !blank.label.is_empty() && !is_the_teachers(&blank.label);
            let is_known = (blank.label.is_empty() || key_of(&blank.label).is_some())
                && key_of(&blank.text).is_none();
            match &value {
                Some(value) => self.account.filled(blank, value),
                None if !is_on_cover => {}
                None if is_wanted && !is_a_value => {
                    self.account.not_filled.push(blank.label.clone());
                }
                None if is_known && !blank.text.is_empty() => self.account.kept(blank),
                None => {}
            }
            value
        })
    }

    pub(super) fn fill_header(&mut self, part: &str) -> Result<String, Failure> {
        word::fill_blanks(part, |blank| self.value_for(blank, false))
    }

    /// Whether `date` is in an earlier year than the report's, and so was meant for another class.
    fn is_past(&self, date: &str) -> bool {
        let year = |text| {
            regex!(r"(?:19|20)[0-9]{2}")
                .find(text)
                .map(|it| it.as_str())
        };
        let own = self.values.iter().find(|(key, _)| *key == "date");
        let years = year(date).zip(own.and_then(|(_, value)| year(value)));
        years.is_some_and(|(old, own)| old < own)
    }

    fn value_for(&mut self, blank: &Blank, is_on_cover: bool) -> Option<String> {
        let label = plain_label(&blank.label);
        // In a header row, the next cell is another label.
        if key_of(&blank.text).is_some() {
            return None;
        }
        let may_replace = is_on_cover && blank.text.chars().count() <= 40;
        // A label that the course has spelt out comes first.
        let is_spelt_out = |key: &str| {
            !key.starts_with(|c: char| c.is_ascii_lowercase()) && plain_label(key) == label
        };
        if let Some((_, value)) = self.values.iter().find(|(key, _)| is_spelt_out(key)) {
            return (blank.text.is_empty() || may_replace).then(|| value.clone());
        }
        let keys: Vec<&str> = match key_of(&label) {
            _ if label.is_empty() => vec!["date"],
            Some(key) => vec![key],
            // Such as `班级/学号`.
            None => label.split('/').map(key_of).collect::<Option<_>>()?,
        };
        let value = |key| {
            let is_a_sample =
                PERSONAL.contains(&key) || (key == "date" && self.is_past(&blank.text));
            let is_free = blank.text.is_empty() || (may_replace && is_a_sample);
            let is_repeated = self
                .used
                .iter()
                .any(|(own, context)| *own == key && *context != blank.context);
            let is_for_signing = !is_on_cover || is_repeated || blank.context.contains('签');
            let is_meant = |own: &str| own == key || key_of(own) == Some(key);
            let found = self.values.iter().find(|(own, _)| is_meant(own));
            found.filter(|_| is_free && !(ONLY_ON_THE_COVER.contains(&key) && is_for_signing))
        };
        let values: Vec<_> = keys.iter().copied().map(value).collect::<Option<_>>()?;
        let text = values.iter().map(|(_, value)| value).join(" / ");
        self.used
            .extend(keys.into_iter().map(|key| (key, blank.context.clone())));
        Some(text)
    }
}
