//! Joins the similar pairs into groups, for the instructor to look at one at a time.

use std::collections::HashMap;

use itertools::Itertools;
use lab_kit::{Lang, Text, text};
use serde::Serialize;

use super::INDEX;
use crate::Gradebook;
use crate::gradebook::{Copies, Similar};
use crate::results::concern::{Concern, Entry, Link};

/// A group shows this many of its pairs that have no page. `grades.json` has them all.
const MOST_PAIRS_WITHOUT_PAGE: usize = 200;
const MOST_SOURCES_NAMED: usize = 3;

/// Programs for one topic that are connected by similar pairs.
#[derive(Serialize)]
pub(super) struct Group<'a> {
    title: &'a str,
    students: Vec<String>,
    /// The programs from outside the class.
    sources: Vec<&'a str>,
    /// The most similar first.
    pairs: Vec<&'a Similar>,
    pairs_left_out: usize,
}

/// Disjoint sets of the numbers below some count.
pub(super) struct Connections {
    parents: Vec<usize>,
}

impl Connections {
    pub(super) fn new(count: usize) -> Connections {
        let parents = (0..count).collect();
        Connections { parents }
    }

    fn root(&mut self, mut item: usize) -> usize {
        while self.parents[item] != item {
            // Skipping a level keeps the paths short.
            self.parents[item] = self.parents[self.parents[item]];
            item = self.parents[item];
        }
        item
    }

    /// Joins the sets of two items. Returns whether they were separate.
    pub(super) fn connect(&mut self, items: [usize; 2]) -> bool {
        let [one, other] = items.map(|item| self.root(item));
        self.parents[one.max(other)] = one.min(other);
        one != other
    }
}

/// The groups, in the order of their first pairs.
pub(super) fn of<'a>(pairs: &'a [Similar], gradebook: &'a Gradebook) -> Vec<Group<'a>> {
    let mut numbers = HashMap::new();
    let mut ends_of = |pair: &'a Similar| {
        let other = pair.source.as_ref().or(pair.students.get(1));
        [pair.students.first(), other].map(|name| {
            let next = numbers.len();
            *numbers.entry((&pair.topic, name)).or_insert(next)
        })
    };
    let ends = pairs.iter().map(&mut ends_of).collect_vec();
    let mut connections = Connections::new(numbers.len());
    // The members of a team share their page, and so belong to one group.
    let mut first_with_page = HashMap::new();
    for (pair, &ends) in pairs.iter().zip(&ends) {
        connections.connect(ends);
        if let Some(page) = &pair.page {
            connections.connect([ends[0], *first_with_page.entry(page).or_insert(ends[0])]);
        }
    }
    let roots = ends.iter().map(|ends| connections.root(ends[0]));
    let by_root = roots.zip(pairs).into_group_map().into_iter();
    let groups = by_root.sorted_by_key(|(root, _)| *root);
    groups.map(|(_, it)| Group::new(it, gradebook)).collect()
}

impl<'a> Group<'a> {
    fn new(mut pairs: Vec<&'a Similar>, gradebook: &'a Gradebook) -> Group<'a> {
        let students = pairs.iter().flat_map(|it| &it.students);
        let students = students.unique().sorted().cloned().collect();
        let sources = pairs.iter().filter_map(|it| it.source.as_deref());
        let sources = sources.unique().collect();
        let (title, count) = (gradebook.title_of(&pairs[0].topic), pairs.len());
        let mut without_page = 0;
        pairs.retain(|pair| {
            without_page += usize::from(pair.page.is_none());
            pair.page.is_some() || without_page <= MOST_PAIRS_WITHOUT_PAGE
        });
        Group {
            title,
            students,
            sources,
            pairs_left_out: count - pairs.len(),
            pairs,
        }
    }

    /// Whether "The same source" already lists exactly this group.
    fn is_among(&self, copies: &[Copies]) -> bool {
        copies.iter().any(|it| {
            it.topic == self.pairs[0].topic
                && self.sources.len() <= usize::from(it.is_reference)
                && it.students.iter().sorted().eq(&self.students)
        })
    }

    fn entry(&self, number: usize, lang: Lang) -> Entry {
        let percent = (self.pairs[0].similarity * 100.0).round();
        let mut sources = self.sources.iter().take(MOST_SOURCES_NAMED).join(", ");
        if self.sources.len() > MOST_SOURCES_NAMED {
            sources.push_str(", …");
        }
        let mut detail = match self.pairs.len() {
            1 => text!("{percent}% similar", "相似度 {percent}%").render(lang),
            _ => text!("up to {percent}% similar", "相似度最高 {percent}%").render(lang),
        };
        if !sources.is_empty() {
            detail += &text!("; resembles {sources}", "；与 {sources} 相似").render(lang);
        }
        let only_pair = self.pairs.iter().exactly_one().ok();
        let link = only_pair.and_then(|it| Link::to_pair(it, lang));
        let link = link.unwrap_or_else(|| {
            Link::to_file(lang.pick("the pairs", "逐对查看"), INDEX).at(format!("group-{number}"))
        });
        Entry::new(&self.students, self.title, &detail).with_links([link])
    }
}

impl Gradebook {
    /// An entry for each group that is not simply a set of identical programs.
    pub(in crate::results) fn similar_programs(&self, lang: Lang) -> Concern {
        let heading = Text::new("Similar programs", "源程序相似");
        let remedy = Text::new(
            "These are much alike, once names, layout, comments and dead code are ignored. That \
             is not proof: both may follow one book. Nothing has been deducted, and the students \
             are not told.",
            "不计命名、排版、注释和无用代码，这些程序十分相似。相似不等于抄袭，也可能是参考了同一本书。均未因此扣分，学生也看不到。",
        );
        let groups = of(&self.similar, self);
        let entries = (1..)
            .zip(&groups)
            .filter(|(_, it)| !it.is_among(&self.copies))
            .map(|(number, it)| it.entry(number, lang));
        Concern::new("similar", heading, remedy, entries.collect(), lang).only_to_look_at(self)
    }
}
