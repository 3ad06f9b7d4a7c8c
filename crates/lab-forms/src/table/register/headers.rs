//! Reads a header of one row or several, and gives each column one label.

use std::ops::Range;

use itertools::Itertools;
use lab_class::Label;
use lab_judge::regex;
use lab_office::excel::{Place, Sheet};

use crate::Vocabulary;
use crate::table::number;
use crate::vocabulary::{squeezed, stems};

/// The most rows that a header has below the one with 学号.
const MOST_ROWS_BELOW: u32 = 3;

pub(super) struct Header {
    pub(super) column: u32,
    /// For messages, and as a key under `[columns]`.
    pub(super) shown: String,
    /// For the vocabulary. Empty if the column cannot be for any mark of ours.
    pub(super) label: String,
}

/// The rows of the header that has 学号 at `id`.
pub(super) fn rows(sheet: &Sheet, id: Place, columns: &Range<u32>) -> Range<u32> {
    let area = |row| sheet.area(Place::new(row, id.column));
    let cells = |row| {
        sheet
            .row(row)
            .filter(|(column, _)| columns.contains(column))
    };
    let is_free = |row| area(row).first == id || sheet.text(area(row).first).is_empty();
    // The row above may name groups of columns, but a title or a line such as 课程：… does not.
    let names_groups = |&row: &u32| {
        is_free(row)
            && cells(row).all(|(column, cell)| column > id.column && !cell.contains([':', '：']))
    };
    let has_sequence_number =
        |row| cells(row).any(|(column, cell)| column < id.column && number(cell).is_some());
    let goes_on =
        |&row: &u32| (is_free(row) && !has_sequence_number(row)) || states_scales(sheet, row);
    let below = (id.row + 1..=id.row + MOST_ROWS_BELOW).take_while(goes_on);
    let top = id.row.checked_sub(1).filter(names_groups).unwrap_or(id.row);
    top..id.row + 1 + below.count() as u32
}

/// Whether the row is called 满分 or 比例, and has a number for each column.
fn states_scales(sheet: &Sheet, row: u32) -> bool {
    let names = regex!("^(?:满分|分值|比例|权重|占比|所占比例|outof|max|maximum|weight)$");
    (sheet.row(row).next()).is_some_and(|(_, cell)| names.is_match(&squeezed(cell)))
}

pub(super) fn read(
    sheet: &Sheet,
    rows: &Range<u32>,
    columns: Range<u32>,
    vocabulary: Vocabulary,
) -> Vec<Header> {
    let header = |column| {
        let (names, scale) = levels(sheet, rows, column)?;
        let shown = names.join(" ");
        let label = match &names[..] {
            _ if vocabulary.set_by_course(&shown).is_some() => shown.clone(),
            [.., group, own] => within_group(group, own, vocabulary),
            [own] if is_bare(own) && names_a_part(&sheet.name, vocabulary) => {
                within_group(&sheet.name, own, vocabulary)
            }
            _ => shown.clone(),
        };
        let label = label + &scale;
        Some(Header {
            column,
            shown,
            label,
        })
    };
    columns.filter_map(header).collect()
}

/// The names above `column` from the top down, and any full mark or weight that has its own cell.
fn levels(sheet: &Sheet, rows: &Range<u32>, column: u32) -> Option<(Vec<String>, String)> {
    let (mut names, mut scale, mut is_shared) = (Vec::new(), String::new(), false);
    let areas = rows.clone().map(|row| sheet.area(Place::new(row, column)));
    for area in areas.dedup() {
        let mut text = sheet.text(area.first).split_whitespace().join(" ");
        let below = Place::new(area.first.row + 1, column);
        // CSV has no merged cells, so a group's name stands only over its first column.
        if text.is_empty()
            && sheet.name.is_empty()
            && area.first.row == rows.start
            && rows.contains(&below.row)
            && !sheet.text(below).is_empty()
        {
            let left = sheet.row(rows.start).take_while(|it| it.0 < column).last();
            let has_level_below =
                |it: &(u32, &str)| !sheet.text(Place::new(below.row, it.0)).is_empty();
            text = left
                .filter(has_level_below)
                .map_or("", |it| it.1)
                .to_owned();
        }
        let label = Label::read(&text);
        match number(&text) {
            _ if text.is_empty() => {}
            // A cell that is formatted as a percentage.
            Some(share @ 0.0..1.0) => scale += &format!("({:.1}%)", share * 100.0),
            Some(_) if states_scales(sheet, area.first.row) => {
                let is_weight = sheet
                    .row(area.first.row)
                    .any(|it| regex!("(?i)比|权|weight").is_match(it.1));
                scale += &format!("({text}{})", if is_weight { "%" } else { "" });
            }
            None if label.name.is_empty() => scale += &format!("({text})"),
            // A number or a date is the name of one of a group's columns.
            Some(_) => names.push(format!("#{text}")),
            None => {
                is_shared = area.first.column != column;
                names.push(text);
            }
        }
    }
    // A cell that is merged over several columns, with no names below it, is only the first one's.
    (!names.is_empty() && !is_shared).then_some((names, scale))
}

/// The label of a column called `own`, in a `group` such as 报告 or 平时成绩.
fn within_group(group: &str, own: &str, vocabulary: Vocabulary) -> String {
    let both = format!("{} {own}", Label::read(group).name);
    if own.starts_with('#') || regex!("补考|重修|缓考|(?i:resit)").is_match(group) {
        both
    } else if is_bare(own) && !is_bare(group) {
        // The group's full mark and weight are those of its sum.
        let own = regex!("合计|总分|(?i:total)").replace(own, "");
        format!("{group} {own}")
    } else if !is_bare(group) && vocabulary.field(&both).is_some() {
        both
    } else {
        own.to_owned()
    }
}

/// Whether `label` is only a word such as 成绩, and does not say which mark it is.
pub(super) fn is_bare(label: &str) -> bool {
    let stems = stems(&Label::read(label).name);
    (stems.iter()).any(|it| ["", "合计", "total"].contains(&it.as_str())) || stems[0] == "总分"
}

/// Whether a sheet's `name` says that it is for only a part of the course.
fn names_a_part(name: &str, vocabulary: Vocabulary) -> bool {
    let is_item =
        matches!(vocabulary.field(name), Some(crate::Field::Mark(mark)) if !mark.is_total());
    is_item || regex!("平时|期中|补考|考勤|(?:实验|作业) ?[0-9一二三四五六七八九]").is_match(name)
}
