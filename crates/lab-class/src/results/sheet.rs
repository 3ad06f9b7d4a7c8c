//! The gradebook as one table, from which the CSV, the workbook and the index are laid out.

use std::collections::HashSet;

use itertools::Itertools;
use lab_judge::ReviewFlag;
use lab_kit::{Lang, text};
use serde::Serialize;

use crate::Gradebook;
use crate::gradebook::{Adjustment, Mark, Student};
use crate::people::team_title;

/// A row for each student, in the gradebook's order.
#[derive(Debug, Serialize)]
pub(super) struct Sheet {
    pub(super) columns: Vec<Column>,
}

/// The handle and the topic of each program that is similar to another.
type SimilarPrograms<'a> = HashSet<(&'a str, &'a str)>;

#[derive(Debug, Serialize)]
pub(super) struct Column {
    pub(super) header: String,
    pub(super) role: Role,
    pub(super) cells: Vec<Cell>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Role {
    Id,
    Name,
    Mark,
    /// What the column on its left would be without the adjustments.
    Automatic,
    /// Sentences.
    Prose,
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", content = "value", rename_all = "kebab-case")]
pub(super) enum Cell {
    Text(String),
    Score(f64),
    /// A score that is not part of the total.
    NotCounted(f64),
    /// A score that is still to be given.
    Pending,
    /// Nothing belongs here.
    Empty,
}

impl Sheet {
    pub(super) fn of(gradebook: &Gradebook, lang: Lang) -> Sheet {
        let students = &gradebook.students;
        let column = |header: &str, role, cell: &dyn Fn(&Student) -> Cell| Column {
            header: header.to_owned(),
            role,
            cells: students.iter().map(cell).collect(),
        };
        let automatic = |header: &str, adjustment: &dyn Fn(&Student) -> Option<&Adjustment>| {
            let header = text!("{header} (automatic)", "{header}（调整前）").render(lang);
            let cell = |student: &Student| {
                adjustment(student)
                    .and_then(|it| it.automatic)
                    .map_or(Cell::Empty, Cell::Score)
            };
            let is_needed = students.iter().any(|student| adjustment(student).is_some());
            is_needed.then(|| column(&header, Role::Automatic, &cell))
        };

        let similar = gradebook.similar.iter().flat_map(|pair| {
            (pair.students.iter()).map(|handle| (handle.as_str(), pair.topic.as_str()))
        });
        let similar: SimilarPrograms = similar.collect();

        let mut columns = vec![
            column(lang.pick("Student ID", "学号"), Role::Id, &|it| {
                Cell::text(&it.id)
            }),
            column(lang.pick("Name", "姓名"), Role::Name, &|it| {
                Cell::text(&it.name)
            }),
        ];
        for (at, topic) in gradebook.topics.iter().enumerate() {
            columns.push(column(&topic.title, Role::Mark, &|it| {
                Cell::of_topic(&it.topics[at], it)
            }));
            columns.extend(automatic(&topic.title, &|it| {
                it.topics[at].adjustment.as_ref()
            }));
        }
        let manual = students.first().map_or(&[][..], |student| &student.manual);
        if !manual.is_empty() {
            columns.push(column(
                lang.pick("Programs", "程序成绩"),
                Role::Mark,
                &|it| Cell::score(it.programs),
            ));
        }
        for (at, mark) in manual.iter().enumerate() {
            for (index, criterion) in mark.criteria.iter().enumerate() {
                let (item, name, max) = (&mark.item, &criterion.name, criterion.max);
                let header = text!("{item}: {name} (out of {max})", "{item}：{name}（{max}分）");
                columns.push(column(&header.render(lang), Role::Mark, &|it| {
                    let (mark, own) = (&it.manual[at], &it.manual[at].criteria[index]);
                    match Cell::score_or(own.score, &own.absence) {
                        Cell::Pending if mark.score.is_some() || mark.absence.is_some() => {
                            Cell::Empty
                        }
                        cell => cell,
                    }
                }));
            }
            columns.push(column(&mark.item, Role::Mark, &|it| {
                Cell::score_or(it.manual[at].score, &it.manual[at].absence)
            }));
        }
        if students.iter().any(|it| it.late_penalty.is_some()) {
            let header = lang.pick("Late penalty", "迟交扣分");
            columns.push(column(header, Role::Mark, &|it| {
                it.late_penalty.map_or(Cell::Empty, Cell::Score)
            }));
        }
        let total = lang.pick("Total", "总评");
        columns.push(column(total, Role::Mark, &|it| {
            Cell::score_or(it.score, &it.absence)
        }));
        columns.extend(automatic(total, &|it| it.adjustment.as_ref()));
        columns.extend([
            column(lang.pick("Band", "等级"), Role::Mark, &|it| {
                Cell::text(it.band.as_deref().unwrap_or(""))
            }),
            column(lang.pick("Comment", "评语"), Role::Prose, &|it| {
                Cell::text(&it.comment)
            }),
            column(
                lang.pick("Notes for the instructor", "备注（仅供教师）"),
                Role::Prose,
                &|it| Cell::text(&notes(it, gradebook, &similar, lang)),
            ),
        ]);
        // Nothing is awaited for a student whose total is settled.
        for column in &mut columns {
            for (cell, student) in column.cells.iter_mut().zip(students) {
                if matches!(cell, Cell::Pending) && student.is_settled() {
                    *cell = Cell::Empty;
                }
            }
        }
        Sheet { columns }
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Vec<&Cell>> {
        let row = |index| {
            self.columns
                .iter()
                .map(|column| &column.cells[index])
                .collect()
        };
        (0..self.columns[0].cells.len()).map(row)
    }
}

impl Cell {
    fn text(text: &str) -> Cell {
        if text.is_empty() {
            Cell::Empty
        } else {
            Cell::Text(text.to_owned())
        }
    }

    fn score(score: Option<f64>) -> Cell {
        score.map_or(Cell::Pending, Cell::Score)
    }

    fn score_or(score: Option<f64>, absence: &Option<String>) -> Cell {
        absence.clone().map_or(Cell::score(score), Cell::Text)
    }

    fn of_topic(mark: &Mark, student: &Student) -> Cell {
        match mark.record.score {
            _ if !mark.is_shown() => Cell::Empty,
            Some(score) if !mark.counts && student.programs.is_some() => Cell::NotCounted(score),
            score => {
                let absence = mark.adjustment.as_ref().and_then(|it| it.absence.clone());
                Cell::score_or(score, &absence)
            }
        }
    }
}

/// The student's flags, the reasons for adjustments, and what was not graded.
fn notes(
    student: &Student,
    gradebook: &Gradebook,
    similar: &SimilarPrograms,
    lang: Lang,
) -> String {
    let about =
        |subject: &str, note: &str| text!("{subject}: {note}", "{subject}：{note}").render(lang);
    let adjusted = |subject: &str, adjustment: &Adjustment| {
        let reason = &adjustment.reason;
        let note = match reason.as_str() {
            "" => text!("adjusted", "已调整").render(lang),
            _ => text!("adjusted ({reason})", "已调整（{reason}）").render(lang),
        };
        about(subject, &note)
    };
    let mut notes = Vec::new();
    notes.extend(
        (!student.has_handed_in()).then(|| lang.pick("nothing handed in", "未交").to_owned()),
    );
    notes.extend(student.team.iter().map(|name| team_title(name, lang)));
    notes.extend(student.late.then(|| lang.pick("late", "迟交").to_owned()));
    for (mark, topic) in student.topics.iter().zip(&gradebook.topics) {
        let is_identical = [ReviewFlag::SameAsAnother, ReviewFlag::SameAsReference]
            .iter()
            .any(|it| mark.flags().contains(it));
        let is_similar = !is_identical && similar.contains(&(&student.handle, &topic.topic));
        let flags = (mark.flags().iter().map(|flag| flag.label(lang)))
            .chain(is_similar.then(|| lang.pick("similar to another program", "与其他程序相似")))
            .join(lang.pick(", ", "、"));
        notes.extend((!flags.is_empty()).then(|| about(&topic.title, &flags)));
        notes.extend(mark.adjustment.iter().map(|it| adjusted(&topic.title, it)));
    }
    notes.extend(
        student
            .adjustment
            .iter()
            .map(|it| adjusted(lang.pick("Total", "总评"), it)),
    );
    notes.extend(
        student
            .ungraded
            .iter()
            .map(|it| about(&it.source, &it.reason)),
    );
    notes.extend((student.warnings.iter()).map(|it| it.trim_end_matches(['.', '。']).to_owned()));
    let notes = notes.join(lang.pick("; ", "；"));
    // An Excel cell has a maximum length.
    lab_course::shorten(&notes.replace('\n', " "), 2000)
}
