//! Finds a template's headings. Many are only bold text with a typed number, and some are in cells.

use std::iter::successors;

use lab_course::{Failure, Part, ReportRules};
use lab_judge::regex;
use lab_kit::text;
use lab_office::word::{self, Styles, plain_label};
use lab_office::xml::{self, Node};

use super::contents::Contents;
use super::heading::Heading;
use super::room::{is_for_the_teacher, outermost};
use super::vocabulary::{is_a_name, rank};

const MOST_HEADINGS: usize = 500;

pub(super) struct Outline<'a> {
    pub(super) body: Node<'a>,
    pub(super) styles: &'a Styles,
    pub(super) headings: Vec<Heading<'a>>,
    pub(super) contents: Option<Contents<'a>>,
    /// The byte position at which the cover ends.
    pub(super) cover_end: usize,
}

impl<'a> Outline<'a> {
    /// `lists` is the part that defines the automatic numbers.
    pub(super) fn read(
        body: Node<'a>,
        styles: &'a Styles,
        lists: &str,
        rules: &ReportRules,
    ) -> Result<Outline<'a>, Failure> {
        let numbers = word::automatic_numbers(body, styles, lists)?;
        let contents = Contents::find(body, styles);
        let is_listed = |node: &Node| contents.as_ref().is_some_and(|it| it.has(*node));
        let paragraphs = xml::descendants(body, "p").filter(|it| !is_listed(it));
        let heading = |node: Node<'a>| {
            let number = numbers.get(&node.range().start).map_or("", String::as_str);
            Heading::read(node, number, styles, rules)
        };
        let all = paragraphs
            .filter_map(heading)
            .filter(|it| can_be_a_heading(it.node));
        let mut headings = Vec::from_iter(all.take(MOST_HEADINGS + 1));
        if headings.len() > MOST_HEADINGS {
            return Err(Failure::from(text!(
                "a template may have at most {MOST_HEADINGS} headings",
                "模板中的标题不能超过 {MOST_HEADINGS} 个",
            )));
        }
        name_sheets(&mut headings, rules);
        let mut outline = Outline {
            body,
            styles,
            headings: without_mentions(without_marking_rows(headings, rules), rules),
            contents,
            cover_end: body.range().end,
        };
        let start = outline.start_of_body(rules);
        let breaks = body
            .children()
            .filter(|it| word::has_page_break(*it) && !is_before_any_text(*it));
        let ends = breaks.map(|it| it.range().end).take(1);
        let ends = ends.chain(outline.headings.get(start).map(|it| it.node.range().start));
        let ends = ends.chain(outline.contents.as_ref().map(|it| it.position));
        outline.cover_end = ends.min().unwrap_or(outline.cover_end);
        for index in start..outline.headings.len() {
            let mut earlier = successors(index.checked_sub(1).filter(|&it| it >= start), |&it| {
                outline.headings[it].parent
            });
            let parent =
                earlier.find(|&it| outline.headings[it].is_above(&outline.headings[index]));
            let level = parent.map_or(0, |it| outline.headings[it].level + 1);
            let heading = &mut outline.headings[index];
            (heading.parent, heading.level, heading.is_in_body) = (parent, level, true);
        }
        Ok(outline)
    }

    /// The index of the first heading of the report itself.
    fn start_of_body(&self, rules: &ReportRules) -> usize {
        let is_a_section = |it: &Heading| {
            let mut parts = Part::OF_A_TOPIC
                .iter()
                .chain(&rules.parts)
                .filter(|it| !matches!(it, Part::Brief | Part::Abstract));
            (it.is_marked() || is_a_name(&it.title, rules))
                && parts.any(|part| rank(&it.title, part, rules).is_some())
        };
        let after_contents = self.contents.as_ref().map(|it| it.position);
        // An assignment sheet has headings like a report's, and goes on until a page break.
        let sheet = self.headings.iter().find(|it| it.title.ends_with("任务书"));
        let after_sheet = sheet.and_then(|it| {
            it.node
                .next_siblings()
                .skip(1)
                .find(|it| word::has_page_break(*it))
        });
        let after_sheet = after_sheet.map(|it| it.range().start);
        let first_after = |from: usize| {
            let first = self
                .headings
                .iter()
                .position(|it| it.node.range().start >= from && is_a_section(it))?;
            // Such as an introduction, which none of our sections matches.
            let before = (0..first)
                .rev()
                .take_while(|&it| self.headings[it].node.range().start >= from);
            let is_numbered = |it: &usize| self.headings[*it].number_kind.is_some();
            // With nothing to mark the end of the cover, its numbered lines must be kept out.
            let before = before.take_while(|it| from > 0 || is_numbered(it));
            Some(before.filter(is_numbered).min().unwrap_or(first))
        };
        let starts = [after_contents.max(after_sheet), after_contents, Some(0)];
        (starts.into_iter().flatten().find_map(first_after)).unwrap_or(self.headings.len())
    }

    /// Whether `node` is a heading or has one in it.
    pub(super) fn has_heading(&self, node: Node) -> bool {
        let next = self
            .headings
            .partition_point(|it| it.node.range().start < node.range().start);
        (self.headings.get(next)).is_some_and(|it| it.node.range().start < node.range().end)
    }

    /// The heading at `index` and those above it.
    pub(super) fn with_parents(&self, index: usize) -> impl Iterator<Item = usize> {
        successors(Some(index), |&it| self.headings[it].parent)
    }
}

/// Some forms have a sheet for each section, such as `测试报告`, with a cell called only `报告内容`.
/// That cell is given the name of its sheet.
fn name_sheets(headings: &mut [Heading], rules: &ReportRules) {
    let mut sheet = None;
    for heading in headings {
        let title = plain_label(&heading.title);
        if let Some(name) = title.strip_suffix("报告").filter(|it| is_a_name(it, rules)) {
            sheet = Some(name.to_owned());
        } else if let Some(name) = sheet.take_if(|_| title == "报告内容") {
            heading.title = name;
        }
    }
}

/// Where the report's headings are outside any table, those in the teacher's table are its rows.
fn without_marking_rows<'a>(
    mut headings: Vec<Heading<'a>>,
    rules: &ReportRules,
) -> Vec<Heading<'a>> {
    let is_a_section = |it: &&Heading| {
        it.cell().is_none()
            && Part::OF_A_TOPIC
                .iter()
                .any(|part| rank(&it.title, part, rules).is_some())
    };
    if headings.iter().filter(is_a_section).count() >= 2 {
        headings.retain(|it| it.cell().is_none() || !is_for_the_teacher(outermost(it.node)));
    }
    headings
}

/// Leaves out plain lines that only mention a section which has a real heading, such as the advice
/// `源代码（电子版）` under `附录`.
fn without_mentions<'a>(headings: Vec<Heading<'a>>, rules: &ReportRules) -> Vec<Heading<'a>> {
    let best_rank = |part| {
        let real = headings.iter().filter(|it| !it.is_plain);
        (
            part,
            real.filter_map(|it| rank(&it.title, part, rules)).min(),
        )
    };
    let best = Vec::from_iter(Part::KNOWN.iter().chain(&rules.parts).map(best_rank));
    let is_the_best = |heading: &Heading| {
        (best.iter()).any(|(part, best)| {
            rank(&heading.title, part, rules).is_some_and(|own| best.is_none_or(|it| own < it))
        })
    };
    headings
        .into_iter()
        .filter(|it| !it.is_plain || is_the_best(it))
        .collect()
}

/// A text box holds no section. Nor does a marking table or a timetable, though it names them.
fn can_be_a_heading(paragraph: Node) -> bool {
    let is_a_list_of_parts = |row: Node| {
        let first_row = row.parent().and_then(|table| xml::child(table, "tr"));
        let header = first_row.map(word::text_in).unwrap_or_default();
        xml::children(row, "tc").count() > 2
            || regex!("(?im)^(?:得分|分值|满分|评分标准|评分项目?|权重|marks?|points)$")
                .is_match(&header)
    };
    paragraph.ancestors().all(|it| match xml::name(it) {
        "txbxContent" => false,
        "tr" => !is_a_list_of_parts(it),
        _ => true,
    })
}

fn is_before_any_text(node: Node) -> bool {
    node.prev_siblings()
        .all(|it| word::text_in(it).trim().is_empty())
}
