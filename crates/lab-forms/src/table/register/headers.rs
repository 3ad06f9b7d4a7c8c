//! Reads a header of one row or several, and gives each column one label.

use std::ops::Range;

use itertools::Itertools;
use lab_class::{Label, squeezed};
use lab_judge::regex;
use lab_office::excel::{Place, Sheet};

use crate::table::number;
use crate::vocabulary::stems;
use crate::{Field, Vocabulary};

/// The most rows that a header has below the one with 学号.
const MOST_ROWS_BELOW: u32 = 3;

const MOST_ROWS_ABOVE: u32 = 6;

pub(super) struct Header {
    pub(super) column: u32,
    /// For messages, and as a key under `[columns]`.
    pub(super) shown: String,
    /// For the vocabulary: what the names of all its levels mean together, and any scale.
    pub(super) label: String,
    /// Whether it has only a word such as 成绩, apart from the sheet's name or title.
    pub(super) is_bare: bool,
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
            && cells(row).all(|(column, cell)| {
                column > id.column && !is_title(cell) && !cell.contains([':', '：'])
            })
    };
    let has_sequence_number =
        |row| cells(row).any(|(column, cell)| column < id.column && number(cell).is_some());
    let goes_on =
        |&row: &u32| (is_free(row) && !has_sequence_number(row)) || states_scales(sheet, row);
    let below = (id.row + 1..=id.row + MOST_ROWS_BELOW).take_while(goes_on);
    let top = id.row.checked_sub(1).filter(names_groups).unwrap_or(id.row);
    top..id.row + 1 + below.count() as u32
}

fn is_title(cell: &str) -> bool {
    regex!("[表单册簿]$|大学|学院|学年|学期").is_match(&squeezed(cell))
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
    let part = part_of_the_course(sheet, rows.start, vocabulary);
    let header = |column| {
        let (mut names, scale) = levels(sheet, rows, column)?;
        let is_bare = matches!(&names[..], [own] if is_bare(own));
        // A bare 成绩 takes its meaning from the sheet that it is on.
        if is_bare {
            let own = &names[0];
            let is_set = |sheet: &&str| {
                vocabulary
                    .set_by_course(&format!("{sheet} {own}"))
                    .is_some()
            };
            let group = Some(sheet.name.as_str()).filter(is_set).or(part);
            names.splice(0..0, group.filter(|it| !it.is_empty()).map(str::to_owned));
        }
        let shown = names.join(" ");
        let label = match &names[..] {
            [.., group, own] if vocabulary.set_by_course(&shown).is_none() => {
                within_group(group, own, vocabulary)
            }
            _ => shown.clone(),
        };
        let label = label + &scale;
        Some(Header {
            column,
            shown,
            label,
            is_bare,
        })
    };
    columns.filter_map(header).collect()
}

/// The names above `column` from the top down, and any full mark or weight that has its own cell.
fn levels(sheet: &Sheet, rows: &Range<u32>, column: u32) -> Option<(Vec<String>, String)> {
    let (mut names, mut scale, mut is_shared) = (Vec::new(), String::new(), false);
    let areas = rows.clone().map(|row| sheet.area(Place::new(row, column)));
    for area in areas.dedup() {
        let text = match sheet.text(area.first) {
            "" if area.first.row == rows.start && rows.len() > 1 => {
                group_to_the_left(sheet, area.first)
            }
            text => text,
        };
        let text = text.split_whitespace().join(" ");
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

/// CSV has no merged cells, so a group's name stands only over the first of its columns.
fn group_to_the_left(sheet: &Sheet, place: Place) -> &str {
    let has_name_below = |column| !sheet.text(Place::new(place.row + 1, column)).is_empty();
    let nearest = sheet
        .row(place.row)
        .take_while(|it| it.0 < place.column)
        .last();
    match nearest {
        Some((column, name))
            if sheet.merged.is_empty()
                && has_name_below(column)
                && has_name_below(place.column) =>
        {
            name
        }
        _ => "",
    }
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

/// The part of the course that the sheet's name or a title above the `header` says that it is for.
fn part_of_the_course<'a>(
    sheet: &'a Sheet,
    header: u32,
    vocabulary: Vocabulary,
) -> Option<&'a str> {
    let parts = regex!("平时|期中|补考|考勤|(?:实验|作业|报告) ?[0-9一二三四五六七八九]");
    let is_item =
        matches!(vocabulary.field(&sheet.name), Some(Field::Mark(mark)) if !mark.is_total());
    if is_item || parts.is_match(&sheet.name) {
        return Some(&sheet.name);
    }
    let mut titles = above(sheet, header).filter(|cell| is_title(cell));
    titles.find_map(|title| Some(parts.find(title)?.as_str()))
}

/// The cells in the few rows above the `header`, which may have a title and instructions.
pub(super) fn above(sheet: &Sheet, header: u32) -> impl Iterator<Item = &str> {
    let rows = header.saturating_sub(MOST_ROWS_ABOVE)..header;
    rows.flat_map(|row| sheet.row(row)).map(|(_, cell)| cell)
}
