//! Our own marking sheet, for a school that has none.

use itertools::Itertools;
use lab_class::{ItemHeading, Score, Transcript};
use lab_course::MarkItem;
use lab_kit::text;
use lab_office::xml::escape;

use crate::{Field, Vocabulary};

/// The width of each of the four columns, in twentieths of a point.
const COLUMN: usize = 2250;

const BOLD: &str = "<w:b/>";

/// The main part of one student's sheet.
pub(super) fn sheet(student: &Transcript, words: &Vocabulary) -> String {
    let (lang, course) = (words.lang, &words.class.title);
    let value = |field: Field| words.value(&field, student).to_string();
    let label = |en, zh| cell(lang.pick(en, zh), 1, BOLD);
    let details = [
        vec![
            label("Student number", "学号"),
            cell(&value(Field::Id), 1, ""),
            label("Name", "姓名"),
            cell(&value(Field::Name), 1, ""),
        ],
        vec![
            label("Class", "班级"),
            cell(&value(Field::Class), 1, ""),
            label("Team", "小组"),
            cell(&value(Field::Team), 1, ""),
        ],
        vec![label("Topics", "题目"), cell(&value(Field::Topics), 3, "")],
        vec![
            label("Item", "评分项目"),
            label("Share of the total", "占总评"),
            label("Full mark", "满分"),
            label("Mark", "得分"),
        ],
    ];
    let mut rows = details.iter().map(|cells| row(cells, 440)).collect_vec();
    rows.extend(
        in_order(student, words)
            .into_iter()
            .map(|it| marks_row(it, student, words)),
    );
    if !words.course.bands.is_empty() {
        let band = cell(&value(Field::Band(words.total())), 3, BOLD);
        rows.push(row(&[label("Band", "等级"), band], 440));
    }
    let comment = wrapped(&paragraph(&student.comment, "left", ""), 3);
    rows.push(row(&[label("Comment", "评语"), comment], 2400));
    let signing = [
        label("Signature", "指导教师签字"),
        cell("", 1, ""),
        label("Date", "日期"),
        cell("", 1, ""),
    ];
    rows.push(row(&signing, 800));

    let title = text!("{course}: marking sheet", "{course}评分表").render(lang);
    include_str!("plain.xml")
        .replace("{rows}", "\0")
        .replace(
            "{title}",
            &paragraph(&title, "center", r#"<w:b/><w:sz w:val="32"/>"#),
        )
        .replace('\0', &rows.concat())
}

/// The items that the student has, with the programs before their topics.
fn in_order<'a>(student: &Transcript, words: &Vocabulary<'a>) -> Vec<&'a ItemHeading> {
    let items = words.class.items.iter();
    let own = items.filter(|it| *student.score(&it.item) != Score::NotTaken);
    let is_counted = |it: &&ItemHeading| {
        !matches!(it.item, MarkItem::Topic(_))
            || student.topics.contains(&it.title)
            || student.score(&it.item) == &Score::Points(0.0)
    };
    own.filter(is_counted)
        .sorted_by_key(|it| it.item != MarkItem::Programs)
        .collect()
}

fn marks_row(heading: &ItemHeading, student: &Transcript, words: &Vocabulary) -> String {
    let is_part = matches!(heading.item, MarkItem::Topic(_) | MarkItem::Criterion(..));
    let look = if is_part {
        r#"<w:sz w:val="18"/>"#
    } else {
        BOLD
    };
    let title = if is_part {
        format!("· {}", heading.title)
    } else {
        heading.title.clone()
    };
    let mark = super::unrounded(Field::Mark(
        words.mark(vec![(heading.item.clone(), 1.0)], None),
    ));
    let texts = [
        title,
        heading.share.map_or(String::new(), |it| format!("{it}%")),
        heading.max.to_string(),
        words.value(&mark, student).to_string(),
    ];
    row(
        &texts.map(|it| cell(&it, 1, look)),
        if is_part { 340 } else { 440 },
    )
}

fn row(cells: &[String], least_height: usize) -> String {
    let cells = cells.concat();
    format!(r#"<w:tr><w:trPr><w:trHeight w:val="{least_height}"/></w:trPr>{cells}</w:tr>"#)
}

fn cell(text: &str, columns: usize, look: &str) -> String {
    wrapped(&paragraph(text, "center", look), columns)
}

fn wrapped(paragraph: &str, columns: usize) -> String {
    let width = COLUMN * columns;
    format!(
        r#"<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/><w:gridSpan w:val="{columns}"/><w:vAlign w:val="center"/></w:tcPr>{paragraph}</w:tc>"#
    )
}

/// `look` is the XML of the letters' properties.
pub(super) fn paragraph(text: &str, alignment: &str, look: &str) -> String {
    let text = escape(text);
    format!(
        r#"<w:p><w:pPr><w:spacing w:before="40" w:after="40"/><w:jc w:val="{alignment}"/></w:pPr><w:r><w:rPr><w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:eastAsia="宋体"/>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r></w:p>"#
    )
}
