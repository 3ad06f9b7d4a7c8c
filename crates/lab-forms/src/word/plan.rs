//! Reads a form once, and then fills it in for each student.

use itertools::Itertools;
use lab_class::Transcript;
use lab_judge::regex;
use lab_kit::text;
use lab_office::word::{Entries, Slot, text_in};
use lab_office::xml::{self, Edits, Node};

use super::comment::CommentRoom;
use super::details::{details, is_for_signing};
use super::grid::{Grid, enclosing};
use super::meaning::Doubt;
use super::question::{self, Answer, Choice, Question, tidy, unit_in};
use super::rubric::Rubric;
use super::{boxes, unrounded, whole};
use crate::{Field, Mark, Value, Vocabulary};

/// What goes where on a form.
pub(super) struct Plan<'a> {
    body: Node<'a>,
    pub(super) places: Vec<Place<'a>>,
    pub(super) comment: Option<CommentRoom<'a>>,
    /// The labels of the places that stay as they are.
    pub(super) left: Vec<(Doubt, String)>,
    /// A blank for the name or number that has someone's in it already: its label and that text.
    pub(super) used_for: Vec<(Field, String, String)>,
}

pub(super) struct Place<'a> {
    pub(super) label: String,
    pub(super) content: Content<'a>,
}

pub(super) enum Content<'a> {
    /// The values of these fields, and a unit after them.
    Text(Slot<'a>, Vec<Field>, String),
    /// A value in place of its name in braces.
    Braces(Slot<'a>, Field),
    /// A tick for the band of this mark. Each choice has the course's name for it.
    Tick(Mark, Vec<(String, Choice<'a>)>),
}

impl<'a> Plan<'a> {
    pub(super) fn read(body: Node<'a>, words: &Vocabulary) -> Plan<'a> {
        let grids = xml::descendants(body, "tbl").map(Grid::of).collect_vec();
        let mut plan = Plan {
            body,
            places: Vec::new(),
            comment: CommentRoom::find(body, &grids, words),
            left: Vec::new(),
            used_for: Vec::new(),
        };
        plan.add_braces(words);

        let mut rubric = Rubric::default();
        grids.iter().for_each(|it| rubric.read(it, words.course));
        let of_boxes = boxes::find(body, &grids, words.course);
        let is_known = |label: &str| words.field(label).is_some();
        let mut questions = Vec::new();
        for question in question::labelled(body, &grids, is_known)
            .into_iter()
            .chain(rubric.questions)
        {
            let (paragraph, old) = (question.paragraph(), question.old_text());
            let is_covered = paragraph
                .parent()
                .is_some_and(|it| rubric.covered.contains(&it));
            let has_boxes = of_boxes.iter().any(|it| it.paragraph() == paragraph)
                && old.contains(|c: char| c.is_alphabetic());
            let is_comment = plan.comment.as_ref().is_some_and(|it| it.has(paragraph));
            if is_comment || has_boxes || plan.add_details(&question, words) {
                continue;
            }
            if question.is_in_rubric || !is_covered {
                questions.push(question);
            }
        }
        questions.extend(of_boxes);
        questions.sort_by_key(|it| it.paragraph().range().start);
        plan.add_marks(questions, words);
        plan
    }

    fn add_braces(&mut self, words: &Vocabulary) {
        for (label, slot) in question::in_braces(self.body) {
            match words.field(&label) {
                Some(field) => {
                    self.comment.take_if(|_| field == Field::Comment);
                    self.add(label, Content::Braces(slot, unrounded(field)));
                }
                None => self
                    .left
                    .push((Doubt::Unknown, format!("{{{}}}", tidy(&label)))),
            }
        }
    }

    /// Returns whether the `question` is about something other than marks.
    fn add_details(&mut self, question: &Question<'a>, words: &Vocabulary) -> bool {
        let (Answer::Write(slot), Some(label)) = (&question.answer, question.labels.first()) else {
            return false;
        };
        let Some(fields) = details(label, words) else {
            return is_for_signing(label) && !question.is_in_rubric;
        };
        if question.is_in_rubric
            || question.has_braces()
            || question.is_for_another()
            || fields == [Field::Skip]
        {
            return true;
        }
        if slot.is_empty() {
            self.add(
                tidy(label),
                Content::Text(slot.clone(), fields, String::new()),
            );
        } else if words.field(&slot.text()).is_none() {
            let old = tidy(&slot.text().replace(['_', '＿'], " "));
            let personal = fields
                .into_iter()
                .filter(|it| matches!(it, Field::Id | Field::Name | Field::Topics | Field::Class));
            self.used_for
                .extend(personal.map(|it| (it, tidy(label), old.clone())));
        }
        true
    }

    fn add_marks(&mut self, questions: Vec<Question<'a>>, words: &Vocabulary) {
        // Text beside a label is no blank. It matters only if it is a mark from an earlier use.
        let (free, taken): (Vec<_>, Vec<_>) = questions
            .into_iter()
            .partition(|it| it.has_braces() || unit_in(&it.old_text()).is_some());
        for question in taken.iter().filter(|it| it.meaning(words).is_ok()) {
            let is_of_a_rubric = |it: &Question| it.is_in_rubric && it.name() == question.name();
            let old = question.old_text();
            let is_a_mark = regex!(r"^[\s_]*[\d.]+[\s_分]*$").is_match(&old)
                || boxes::names_a_band(&old, words.course);
            if is_a_mark && !free.iter().any(is_of_a_rubric) {
                self.left.push((Doubt::Taken, question.name()));
            }
        }

        let readings = free
            .into_iter()
            .map(|it| (it.clone(), it.meaning(words)))
            .collect_vec();
        let top = self
            .body
            .children()
            .take_while(|it| xml::name(*it) != "tbl");
        let title = top
            .map(text_in)
            .filter(|it| !it.trim().is_empty())
            .take(3)
            .join(" ");
        for (question, meaning) in whole::reconsider(&readings, &title, words) {
            // It was read only because it shows that another `成绩` is not the form's only one.
            if question.has_braces() {
                continue;
            }
            let (label, old) = (question.name(), question.old_text());
            // Outside a table, a colon with no line after it only ends a sentence.
            let is_prose = old.is_empty() && enclosing(question.paragraph(), "tc").is_none();
            let content = meaning.and_then(|meaning| match question.answer {
                Answer::Write(slot) => {
                    let field = if meaning.is_band {
                        Field::Band
                    } else {
                        Field::Mark
                    };
                    let unit = unit_in(&old).unwrap_or_default().to_owned();
                    Ok(Content::Text(
                        slot,
                        vec![unrounded(field(meaning.mark))],
                        unit,
                    ))
                }
                Answer::Choose(choices) => {
                    let bands = boxes::bands_of(&choices, words.course).ok_or(Doubt::Bands)?;
                    Ok(Content::Tick(
                        meaning.mark,
                        bands.into_iter().zip(choices).collect(),
                    ))
                }
            });
            match content {
                Ok(content) => self.add(label, content),
                Err(_) if question.labels.iter().all(String::is_empty) => {}
                Err(Doubt::Unknown) if is_prose => {}
                Err(doubt) => self.left.push((doubt, label)),
            }
        }
    }

    fn add(&mut self, label: String, content: Content<'a>) {
        self.places.push(Place { label, content });
    }

    /// Every field that is written as text.
    pub(super) fn fields(&self) -> impl Iterator<Item = &Field> {
        self.places.iter().flat_map(|place| match &place.content {
            Content::Text(_, fields, _) => &fields[..],
            Content::Braces(_, field) => std::slice::from_ref(field),
            Content::Tick(..) => &[],
        })
    }

    pub(super) fn names_the_student(&self) -> bool {
        self.fields()
            .any(|it| matches!(it, Field::Id | Field::Name))
    }

    /// The main part of the form for one student.
    pub(super) fn fill(&self, student: &Transcript, words: &Vocabulary) -> String {
        let (mut entries, mut edits) = (Entries::default(), Edits::default());
        for place in &self.places {
            match &place.content {
                Content::Text(slot, fields, unit) => {
                    let values = fields
                        .iter()
                        .map(|it| words.value(it, student))
                        .collect_vec();
                    let unit = if matches!(values[..], [Value::Number(_)]) {
                        unit
                    } else {
                        ""
                    };
                    let text = values.iter().filter(|it| **it != Value::Blank).join(" / ");
                    if !text.is_empty() {
                        entries.write(slot, &(text + unit));
                    }
                }
                Content::Braces(slot, field) => {
                    entries.replace(slot, &words.value(field, student).to_string());
                }
                Content::Tick(mark, choices) => {
                    let band = words.value(&Field::Band(mark.clone()), student).to_string();
                    if let Some((_, choice)) = choices.iter().find(|(own, _)| *own == band) {
                        entries.replace(&choice.slot, choice.tick);
                    }
                }
            }
        }
        entries.add_to(&mut edits);
        if let Some(room) = self
            .comment
            .as_ref()
            .filter(|_| !student.comment.is_empty())
        {
            room.write(&student.comment, &mut edits);
        }
        if let Some(first) = self
            .body
            .first_element_child()
            .filter(|_| !self.names_the_student())
        {
            let Transcript { id, name, .. } = student;
            let line = text!("Student: {id} {name}", "学生：{id} {name}").render(words.lang);
            edits.insert(
                first.range().start,
                super::plain::paragraph(&line, "right", ""),
            );
        }
        edits.apply(self.body.document().input_text())
    }
}
