//! Puts the passages under their headings.

use itertools::Itertools;
use lab_office::word::{self, Properties};
use lab_office::xml::Edits;

use super::account::Account;
use super::heading::Heading;
use super::look;
use super::outline::Outline;
use super::plan::{Passage, Plan};
use super::room::{Room, is_empty, outermost};
use super::samples::is_filler;
use crate::document::{Block, Section, printable};
use crate::writers::docx::{self, Entry, Markup};

/// So many empty lines in a row are there to reach the next page.
const LINES_FOR_A_NEW_PAGE: usize = 5;

pub(super) const PAGE_BREAK: &str = r#"<w:p><w:r><w:br w:type="page"/></w:r></w:p>"#;

pub(super) struct Filling<'a> {
    pub(super) outline: &'a Outline<'a>,
    pub(super) markup: &'a Markup<'a>,
    pub(super) account: &'a mut Account,
    pub(super) edits: Edits,
    /// For the table of contents.
    pub(super) entries: Vec<Entry>,
}

impl<'a> Filling<'a> {
    pub(super) fn new(outline: &'a Outline, markup: &'a Markup, account: &'a mut Account) -> Self {
        Filling {
            outline,
            markup,
            account,
            edits: Edits::default(),
            entries: Vec::new(),
        }
    }

    pub(super) fn under_headings(mut self, plan: &Plan) -> Edits {
        let headings = &self.outline.headings;
        let first = headings.iter().position(|it| it.is_in_body);
        let must_turn_page = self.clear_after_contents();
        for (index, heading) in headings.iter().enumerate() {
            let passages = plan.passages.get(&index).map_or(&[][..], Vec::as_slice);
            if !heading.is_in_body && passages.is_empty() {
                continue;
            }
            if Some(index) == first {
                let page_break = if must_turn_page { PAGE_BREAK } else { "" };
                let added = self.added_chapters(&plan.opening, heading, true);
                let start = outermost(heading.node).range().start;
                self.edits.insert(start, format!("{page_break}{added}"));
            }
            let room = Room::under(self.outline, index);
            let is_filled = plan
                .passages
                .keys()
                .any(|&it| self.outline.with_parents(it).contains(&index));
            let titles = plan
                .titles
                .as_ref()
                .filter(|(own, _)| *own == index && room.items.iter().all(|it| is_empty(*it)));
            if is_filler(&heading.title)
                && heading.cell().is_none()
                && !word::has_page_break(heading.node)
            {
                self.remove(heading.node);
                self.clear(&room, heading, true);
            } else if !heading.is_the_teachers() {
                self.mark(heading, is_filled);
                let has_text = !passages.is_empty() || titles.is_some();
                self.clear(&room, heading, has_text);
                let mut xml = titles
                    .map(|(_, blocks)| self.markup.blocks(blocks, room.width))
                    .unwrap_or_default();
                xml += &self.passages(passages, heading, room.width);
                if has_text && xml.trim().is_empty() {
                    // A cell must end with a paragraph.
                    xml += "<w:p/>";
                }
                self.edits.insert(room.end, xml);
                let is_parent = headings
                    .get(index + 1)
                    .is_some_and(|next| next.parent == Some(index) && !is_filler(&next.title));
                if !has_text && !is_parent && heading.is_marked() {
                    self.account.left_to_write.push(heading.text.clone());
                }
            }
            let added = self.added_chapters(
                plan.closing.get(&index).map_or(&[], Vec::as_slice),
                heading,
                false,
            );
            let end = room
                .cell
                .map_or(room.end, |cell| outermost(cell).range().end);
            self.edits.insert(end, added);
            let empty_lines = room
                .items
                .iter()
                .rev()
                .take_while(|it| is_empty(**it))
                .count();
            if room.is_before_the_teachers
                && room.cell.is_none()
                && empty_lines >= LINES_FOR_A_NEW_PAGE
            {
                self.edits.insert(end, PAGE_BREAK);
            }
        }
        self.rewrite_contents();
        self.edits
    }

    /// Keeps one of the template's headings with its text, and lets the contents list it.
    fn mark(&mut self, heading: &Heading, is_filled: bool) {
        let old = Properties::of_paragraph(Some(heading.node));
        let mut new = old.clone();
        if is_filled && heading.cell().is_none() && !heading.format.keeps_with_next {
            new = new.with("<w:keepNext/>");
        }
        let is_listed = self.outline.contents.is_some()
            && heading.is_in_body
            && (heading.is_marked() || is_filled);
        if is_listed && heading.format.outline_level.is_none() {
            new = new.with(&format!(
                r#"<w:outlineLvl w:val="{}"/>"#,
                heading.level.min(8)
            ));
        }
        if new.xml() != old.xml() {
            new.set_on(heading.node, &mut self.edits);
        }
        if is_listed {
            let entry = self.entry(heading.level, &heading.text);
            self.edits
                .append(heading.node, docx::bookmark(entry.bookmark).concat());
        }
    }

    fn passages(&mut self, passages: &[Passage], heading: &Heading, width: f64) -> String {
        let mut xml = String::new();
        for of_topic in passages.chunk_by(|a, b| a.topic == b.topic) {
            xml.extend(
                of_topic[0]
                    .topic
                    .map(|it| self.added_heading(heading.level + 1, it)),
            );
            for (index, of_section) in of_topic.chunk_by(|a, b| a.title == b.title).enumerate() {
                let Passage {
                    topic,
                    title,
                    is_match,
                    ..
                } = of_section[0];
                self.account.placed(title, &heading.text, is_match);
                match topic {
                    _ if is_match && index == 0 => {}
                    Some(_) => {
                        xml += &self
                            .markup
                            .blocks(&[Block::Subheading(printable(title))], width);
                    }
                    None => xml += &self.added_heading(heading.level + 1, title),
                }
                xml.extend(
                    of_section
                        .iter()
                        .map(|it| self.markup.blocks(it.blocks, width)),
                );
            }
        }
        xml
    }

    /// Writes `chapters` under headings of their own, next to one of the template's.
    fn added_chapters(
        &mut self,
        chapters: &[&Section],
        neighbour: &Heading,
        is_before: bool,
    ) -> String {
        let (mut xml, width) = (String::new(), word::Page::of(neighbour.node).width);
        for chapter in chapters {
            self.account
                .added(&chapter.title, &neighbour.text, is_before);
            xml += &self.added_heading(0, &chapter.title);
            xml += &self.markup.blocks(&chapter.blocks, width);
            for section in &chapter.sections {
                if chapter.sections.len() > 1 {
                    xml += &self.added_heading(1, &section.title);
                }
                xml += &self.markup.blocks(&section.blocks, width);
            }
        }
        xml
    }

    fn added_heading(&mut self, level: usize, title: &str) -> String {
        let look = look::of_heading(self.outline, level, &self.markup.style("Heading3"));
        docx::heading(&self.entry(level, title), &look)
    }

    /// Notes a heading for the contents.
    fn entry(&mut self, level: usize, text: &str) -> Entry {
        // The position makes the id differ from those of an earlier report in the same file.
        let name = format!(
            "{} {} {text}",
            self.outline.body.range().end,
            self.entries.len()
        );
        let entry = Entry {
            level,
            text: text.to_owned(),
            bookmark: docx::id_for(&name),
        };
        self.entries.push(entry.clone());
        entry
    }

    /// Replaces the template's entries, if it has a table of contents.
    pub(super) fn rewrite_contents(&mut self) {
        let Some(contents) = &self.outline.contents else {
            return;
        };
        let xml = docx::contents(&self.entries, 3, self.outline.styles, self.markup);
        self.edits.insert(contents.position, xml);
        contents.entries.iter().for_each(|&it| self.remove(it));
        contents
            .end_mark
            .into_iter()
            .for_each(|it| self.edits.remove(it));
        self.account.has_contents = true;
    }
}
