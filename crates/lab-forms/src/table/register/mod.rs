//! The registrar's workbook: lists of students by number, under headers that differ by school.

mod checks;
mod headers;
mod lists;
mod meanings;
mod weights;

use itertools::Itertools;
use lab_class::Transcript;
use lab_course::{Failure, MarkItem};
use lab_kit::{Text, text};
use lab_office::excel::{Place, Sheet};

use super::filler::{Column, Filler};
use super::notes::Note;
use super::students;
use crate::{Field, Value};
use lists::List;

pub(super) fn fill(filler: &mut Filler) -> Result<(), Failure> {
    let (vocabulary, sheets) = (filler.vocabulary, filler.sheets);
    // A resit has marks of its own.
    let is_ours =
        |sheet: &Sheet| !sheet.is_hidden && (sheets.len() == 1 || !sheet.name.contains("补考"));
    let visible = sheets.iter().positions(is_ours);
    let lists = visible.map(|at| lists::find(&sheets[at], at, vocabulary));
    let lists: Vec<List> = lists.flatten_ok().try_collect()?;
    if lists.is_empty() {
        return Err(Failure::from(text!(
            "this form was not understood. Looked for a header with 学号 or “Student ID” (a registrar's list), with “Identifier” and “Grade” (Moodle), and with “Student”, “ID” and “Section” (Canvas). If the student numbers have another header, name it in course.toml:\n[columns]\n\"Candidate\" = \"id\"",
            "无法识别此表格：没有找到含“学号”的表头（教务处的成绩表）、含“识别码”和“成绩”的表头（Moodle），或含“Student、ID、Section”的表头（Canvas）。如果学号一列另有名称，请在 course.toml 中指明：\n[columns]\n\"考号\" = \"学号\"",
        )));
    }
    let all = meanings::of(&lists, sheets, vocabulary);
    let unsure = all.iter().flat_map(|it| &it.unsure).unique().collect_vec();
    let advice = (!unsure.is_empty()).then(|| meanings::advice(&unsure, vocabulary));
    let wanted = (lists.iter().zip(&all)).filter(|(_, it)| it.has_room);
    let wanted = wanted.collect_vec();
    if wanted.is_empty() {
        return Err(advice.unwrap_or_else(|| no_column(&lists[0], filler)));
    }
    if let Some(advice) = advice {
        filler.notes.warn(advice);
    }

    let listed = wanted.iter().flat_map(|(list, _)| &list.rows);
    let listed = listed.map(|(_, it)| it.clone()).collect_vec();
    let found = students::find(&listed, &vocabulary.class.students, &mut filler.notes)?;
    let mut found = found.into_iter();
    for (list, meanings) in wanted {
        if meanings.has_unchecked_formula {
            filler.notes.warn(text!(
                "the form computes its own total, in a way that could not be checked; compare it with grades.xlsx",
                "表格中的总评由公式算出，其比例无法自动核对；请与 grades.xlsx 对照",
            ));
        }
        checks::wish_for_bands(filler, list, meanings);
        for (&(row, _), student) in list.rows.iter().zip(found.by_ref()) {
            let Some(student) = student else { continue };
            for column in &meanings.columns {
                fill_cell(filler, list, column, row, student);
            }
            checks::total(filler, meanings, row, student);
            checks::remark(filler, list, row, student);
        }
    }
    if !filler.changes.is_empty() && sheets.iter().any(Sheet::has_formulas) {
        filler.notes.warn(text!(
            "the form has formulas, which are computed when it is opened; open the copy and save it once before you upload it",
            "表格中有公式，打开时才会重新计算；上传之前，请先打开填好的文件并保存一次",
        ));
    }
    Ok(())
}

fn fill_cell(filler: &mut Filler, list: &List, column: &Column, row: u32, student: &Transcript) {
    let (sheet, place) = (&filler.sheets[list.sheet], Place::new(row, column.index));
    // The school's own words for a topic are as good as ours.
    let has_topic = column.field == Field::Topics && !sheet.text(place).is_empty();
    if has_topic || sheet.formula(place).is_some() {
        return;
    }
    // If a protected sheet has no unlocked cell at all, its locks say nothing about what to fill in.
    let is_locked =
        !sheet.unlocked.is_empty() && !sheet.unlocked.iter().any(|it| it.contains(place));
    let (area, own) = (sheet.area(place), sheet.area(Place::new(row, list.id)));
    if is_locked || area.first != place || area.last.row > own.last.row {
        if filler.vocabulary.value(&column.field, student) != Value::Blank {
            let entry = format!("{} {}", student.handle, column.header);
            filler.notes.list(Note::Locked, entry);
        }
        return;
    }
    filler.fill(column, row, student);
}

fn no_column(list: &List, filler: &Filler) -> Failure {
    let items = filler.vocabulary.class.items.iter();
    let items = items
        .filter(|it| it.item != MarkItem::Total)
        .map(|it| &it.title);
    let headers = list.headers.iter().map(|it| &it.shown);
    let [items, Text { en, zh }] = [items.collect_vec(), headers.collect_vec()].map(|words| Text {
        en: words.iter().join(", "),
        zh: words.iter().join("、"),
    });
    let (items_en, items_zh) = (items.en, items.zh);
    Failure::from(text!(
        "the form has no column to fill in. Looked for 总评 or “Total”, 等级 or “Band”, 评语 or “Comment”, {items_en}, with no formula in it; found {en}. Say what a column means under [columns] in course.toml",
        "表格中没有可填的列：要找的是不含公式的总评、等级、评语、{items_zh}，而表头是{zh}。请在 course.toml 的 [columns] 中说明各列的含义",
    ))
}
