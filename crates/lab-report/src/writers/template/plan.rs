//! Decides under which of the template's headings each passage of the report goes.

use std::collections::BTreeMap;

use itertools::Itertools;
use lab_course::{Part, ReportRules};
use lab_office::word::plain_label;

use super::heading::Heading;
use super::outline::Outline;
use super::vocabulary::{asks_for, is_about_layout, key_of, rank, split_number};
use crate::document::{Block, Document, Piece, Section};

/// Some blocks of the report that stay together.
pub(super) struct Passage<'a> {
    /// The exercise that it is about, if the reader needs to be told.
    pub(super) topic: Option<&'a str>,
    /// The title of its section in our own layout.
    pub(super) title: &'a str,
    /// Whether the heading is meant for it. If not, it is only the nearest one.
    pub(super) is_match: bool,
    pub(super) blocks: &'a [Block],
}

/// Headings are known by their index in the outline.
#[derive(Default)]
pub(super) struct Plan<'a> {
    pub(super) passages: BTreeMap<usize, Vec<Passage<'a>>>,
    /// The chapters that get a heading of their own, before the template's first heading.
    pub(super) opening: Vec<&'a Section>,
    /// Those that get one after what is under a heading.
    pub(super) closing: BTreeMap<usize, Vec<&'a Section>>,
    /// A heading such as `一、题目`, and the titles of the exercises.
    pub(super) titles: Option<(usize, Vec<Block>)>,
}

impl<'a> Plan<'a> {
    /// `None` if the template has no heading for any section of an exercise.
    pub(super) fn new(
        document: &'a Document,
        outline: &Outline,
        rules: &ReportRules,
    ) -> Option<Plan<'a>> {
        let mut plan = Plan::default();
        let topics = document
            .chapters
            .iter()
            .filter(|it| it.part.is_none())
            .collect_vec();
        for (index, topic) in topics.iter().enumerate() {
            plan.place_topic(topic, (index, topics.len()), outline, rules)?;
        }
        let last_of_topics = *plan.passages.keys().next_back()?;

        let chapters = document
            .front
            .iter()
            .chain(&document.chapters)
            .collect_vec();
        let first_topic = chapters.iter().position(|it| it.part.is_none())?;
        let own_heading = |it: &&Section| best_heading(it.part.as_ref()?, outline, rules);
        let headings = chapters.iter().map(own_heading).collect_vec();
        let last_used = headings
            .iter()
            .flatten()
            .fold(last_of_topics, |a, &b| a.max(b));
        for (index, &chapter) in chapters
            .iter()
            .enumerate()
            .filter(|(_, it)| it.part.is_some())
        {
            if let Some(heading) = headings[index] {
                plan.place_chapter(chapter, heading, topics.len());
            } else if index < first_topic {
                plan.opening.push(chapter);
            } else {
                let is_later_chapter =
                    |it: &usize| *it > last_of_topics && outline.headings[*it].level == 0;
                let next = headings[index..]
                    .iter()
                    .flatten()
                    .copied()
                    .find(is_later_chapter);
                let later = outline.headings[last_used + 1..].iter();
                let is_for_the_student =
                    |it: &&Heading| !it.is_the_teachers() && !is_about_layout(&it.title);
                let last = last_used + later.take_while(is_for_the_student).count();
                plan.closing
                    .entry(next.map_or(last, |it| it - 1))
                    .or_default()
                    .push(chapter);
            }
        }
        plan.move_subsections(outline);
        let asks_for_title = |it: &Heading| {
            it.is_in_body && key_of(&it.title) == Some("title") && it.text.ends_with(&it.title)
        };
        let heading = outline.headings.iter().position(asks_for_title);
        plan.titles =
            heading.map(|it| (it, topics.iter().map(|it| Block::text(&it.title)).collect()));
        Some(plan)
    }

    fn place_topic(
        &mut self,
        topic: &'a Section,
        (index, count): (usize, usize),
        outline: &Outline,
        rules: &ReportRules,
    ) -> Option<()> {
        let parts = Part::OF_A_TOPIC.iter().filter(|part| part.is_in_chapters());
        let mut found = parts
            .filter_map(|part| Some((part, best_heading(part, outline, rules)?)))
            .collect_vec();
        let spare = spare_design_heading(&found, outline, rules);
        found.extend(spare.map(|heading| (&Part::Outline, heading)));
        // A template may repeat its headings for each exercise.
        let like = |first: usize| {
            let title = plain_label(&outline.headings[first].title);
            (first..outline.headings.len())
                .filter(move |&it| plain_label(&outline.headings[it].title) == title)
        };
        let has_a_set_each = found.iter().all(|&(_, first)| like(first).count() >= count);
        let heading_for = |part: &Part| {
            let &(_, first) = found.iter().find(|(own, _)| *own == part)?;
            like(first).nth(if has_a_set_each { index } else { 0 })
        };
        let name = (count > 1).then_some(topic.title.as_str());
        // Without headings of their own, these follow the test results that they share one with.
        let comes_last = |it: &&Section| matches!(&it.part, Some(part @ (Part::Analysis | Part::Usage)) if heading_for(part).is_none());
        for (place, section) in topic.sections.iter().sorted_by_key(comes_last).enumerate() {
            let part = section.part.as_ref()?;
            let own = heading_for(part);
            let heading = own.or_else(|| {
                nearest(part)
                    .iter()
                    .chain(&Part::OF_A_TOPIC)
                    .find_map(heading_for)
            })?;
            let opening = (place == 0).then_some(&topic.blocks);
            for blocks in opening.into_iter().chain([&section.blocks]) {
                self.passages.entry(heading).or_default().push(Passage {
                    topic: name,
                    title: &section.title,
                    is_match: own.is_some(),
                    blocks,
                });
            }
        }
        Some(())
    }

    fn place_chapter(&mut self, chapter: &'a Section, heading: usize, topics: usize) {
        let sections = chapter
            .sections
            .iter()
            .map(|it| ((topics > 1).then_some(it.title.as_str()), it));
        for (topic, section) in [(None, chapter)].into_iter().chain(sections) {
            self.passages.entry(heading).or_default().push(Passage {
                topic,
                title: &chapter.title,
                is_match: true,
                blocks: &section.blocks,
            });
        }
    }

    /// Moves the text under a subheading to the template's unused heading with the same title, or
    /// to one that asks for that piece of ours. In this way a student's notes can fill any heading.
    fn move_subsections(&mut self, outline: &Outline) {
        let old = std::mem::take(&mut self.passages);
        let headings = outline.headings.iter().enumerate();
        let unused = headings
            .filter(|(index, it)| {
                it.is_in_body && !it.is_the_teachers() && !old.contains_key(index)
            })
            .collect_vec();
        let heading_for = |title: &str, near: usize| {
            let (plain, piece) = (plain_label(split_number(title).1), Piece::called(title));
            let is_same = |heading: &Heading| plain_label(&heading.title) == plain;
            let asks = |it: &Heading| {
                it.is_marked() && piece.is_some_and(|piece| asks_for(&it.title, piece))
            };
            let suitable = unused.iter().filter(|(_, it)| is_same(it) || asks(it));
            let best = suitable.min_by_key(|(index, it)| (!is_same(it), index.abs_diff(near)));
            best.map(|&(index, _)| index)
        };
        for (&heading, passages) in &old {
            for passage in passages {
                let is_same_piece = |_: &Block, next: &Block| !matches!(next, Block::Subheading(_));
                for blocks in passage.blocks.chunk_by(is_same_piece) {
                    let (mut place, mut piece) = (heading, Passage { blocks, ..*passage });
                    if let [Block::Subheading(title), rest @ ..] = blocks
                        && let Some(own) = heading_for(title, heading)
                    {
                        (place, piece.title, piece.is_match, piece.blocks) =
                            (own, title, true, rest);
                    }
                    self.passages.entry(place).or_default().push(piece);
                }
            }
        }
    }
}

/// The heading that suits `part` best. If one under it suits the part too, that is more exact.
fn best_heading(part: &Part, outline: &Outline, rules: &ReportRules) -> Option<usize> {
    let ranked = outline
        .headings
        .iter()
        .enumerate()
        .filter_map(|(index, heading)| {
            // A line such as `结论：通过` deep inside a chapter is not the summary of the whole.
            let is_too_deep = *part == Part::Summary && heading.level > 1 && !heading.is_marked();
            let may_be_used = (heading.is_in_body && !is_too_deep)
                || matches!(part, Part::Abstract | Part::Brief);
            Some((
                rank(&heading.title, part, rules).filter(|_| may_be_used)?,
                index,
            ))
        });
    let ranked = ranked.sorted().collect_vec();
    let mut equals = ranked.chunk_by(|a, b| a.0 == b.0).next()?.iter();
    // Each chapter may have a `小结` of its own.
    let &(rank, mut best) = match part {
        Part::Summary => equals.last()?,
        _ => equals.next()?,
    };
    let is_under = |index: usize, best| {
        outline.headings[index].parent == Some(best) && outline.headings[index].is_marked()
    };
    while let Some(&(_, child)) = ranked
        .iter()
        .find(|&&(_, it)| rank > 0 && is_under(it, best))
    {
        best = child;
    }
    Some(best)
}

/// The heading for an outline design that has none of its own, if two headings in a row would suit
/// the detailed design, such as `设计过程` and `实验过程`. It is the first of the two.
fn spare_design_heading(
    found: &[(&Part, usize)],
    outline: &Outline,
    rules: &ReportRules,
) -> Option<usize> {
    let &(_, details) = found.iter().find(|(part, _)| **part == Part::Details)?;
    let spare = details.checked_sub(1)?;
    let heading = &outline.headings[spare];
    let is_needed = |&(part, it): &(&Part, usize)| *part == Part::Outline || it == spare;
    let rank_of = |index: usize| rank(&outline.headings[index].title, &Part::Details, rules);
    let suits = heading.is_in_body
        && heading.parent == outline.headings[details].parent
        && rank_of(spare).is_some()
        // A course that names its own heading has passed over the other one on purpose.
        && rank_of(details) != Some(0);
    (suits && !found.iter().any(is_needed)).then_some(spare)
}

/// The sections that `part` is closest to in meaning.
fn nearest(part: &Part) -> &'static [Part] {
    match part {
        Part::Requirements => &[Part::Outline, Part::Details],
        Part::Outline => &[Part::Details, Part::Requirements],
        Part::Details => &[Part::Outline, Part::Requirements],
        Part::Results => &[Part::Analysis, Part::Usage, Part::Details],
        _ => &[Part::Results, Part::Analysis, Part::Details, Part::Outline],
    }
}
