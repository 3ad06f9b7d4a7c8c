//! Compares a filled list with what the form itself says or computes.

use itertools::Itertools;
use lab_class::{Score, Transcript};
use lab_course::MarkItem;
use lab_judge::regex;
use lab_kit::text;
use lab_office::excel::{Content, Place};

use super::headers;
use super::lists::List;
use super::meanings::Meanings;
use crate::Field;
use crate::table::filler::{Column, Filler};
use crate::table::notes::Note;
use crate::table::number;

/// The form or the registrar's system may compute a total of its own from the parts. It knows
/// nothing of a late penalty, of a total that was set by hand, or of a mark that is missing.
pub(super) fn total(filler: &mut Filler, meanings: &Meanings, row: u32, student: &Transcript) {
    /// More than rounding each part to a whole number can explain.
    const TOLERANCE: f64 = 0.55;
    let (vocabulary, who) = (filler.vocabulary, &student.handle);
    let has_formula = |column: &Column| {
        let formula = filler.sheets[column.sheet].formula(Place::new(row, column.index));
        formula.is_some() && matches!(&column.field, Field::Mark(mark) if mark.is_total())
    };
    let is_computed = meanings.columns.iter().any(has_formula);
    match student.score(&MarkItem::Total) {
        Score::Points(total) if !meanings.factors.is_empty() => {
            let term = |(field, factor): &(Field, f64)| {
                let column = meanings.columns.iter().find(|it| it.field == *field)?;
                let own = number_in_copy(filler, column, row);
                // The cell may be a formula, or one that could not be filled.
                let ours = || number(&vocabulary.value(field, student).to_string());
                Some(own.or_else(ours)? * factor)
            };
            let own: Option<f64> = meanings.factors.iter().map(term).sum();
            let band = |total: f64| vocabulary.course.band(total);
            let has_other_band = |own: f64| {
                let as_rounded = [own.round(), lab_judge::rounded(own)];
                as_rounded.into_iter().any(|it| band(it) != band(*total))
            };
            match own {
                Some(own) if (own - total).abs() > TOLERANCE => {
                    (filler.notes).list(Note::OtherTotal, format!("{who} {own:.1} ≠ {total}"));
                }
                Some(own) if has_other_band(own) => {
                    (filler.notes).list(Note::BandInDoubt, format!("{who} {total} → {own:.1}"));
                }
                None if is_computed => {
                    (filler.notes).list(Note::FormulaWithoutTotal, format!("{who} {total}"));
                }
                _ => {}
            }
        }
        Score::Points(total) if is_computed && student.is_total_adjusted => {
            (filler.notes).list(Note::FormulaWithoutTotal, format!("{who} {total}"));
        }
        Score::Absence(word) if is_computed => {
            (filler.notes).list(Note::FormulaWithoutTotal, format!("{who} {word}"));
        }
        Score::Pending if is_computed => filler.notes.list(Note::FormulaWithoutTotal, who),
        _ => {}
    }
}

/// The number that a cell has in the filled copy. It may be one that the form had already.
fn number_in_copy(filler: &Filler, column: &Column, row: u32) -> Option<f64> {
    let place = Place::new(row, column.index);
    match filler.changes.get(&(column.sheet, place)) {
        Some(Content::Number(new)) => Some(*new),
        Some(Content::Text(_)) => None,
        None => number(filler.sheets[column.sheet].text(place).trim()),
    }
}

/// The registrar may already have noted that a student is to get no mark.
pub(super) fn remark(filler: &mut Filler, list: &List, row: u32, student: &Transcript) {
    let words = regex!("(?i)[缺缓旷]考|取消|[休退]学|免修|作弊|违纪|absent|deferred|withdra");
    let sheet = &filler.sheets[list.sheet];
    let mut cells = (list.headers.iter()).map(|it| sheet.text(Place::new(row, it.column)));
    if let Some(remark) = cells.find(|it| words.is_match(it))
        && matches!(student.score(&MarkItem::Total), Score::Points(_))
    {
        let entry = format!("{} {}", student.handle, lab_course::shorten(remark, 20));
        filler.notes.list(Note::Remark, entry);
    }
}

/// A note above the list may ask for bands, where the headers do not.
pub(super) fn wish_for_bands(filler: &mut Filler, list: &List, meanings: &Meanings) {
    let notes = headers::above(&filler.sheets[list.sheet], list.top).join(" ");
    let has_bands = (meanings.columns.iter()).any(|it| matches!(it.field, Field::Band(_)));
    if regex!("[五四两二]级分?制|等级制").is_match(&notes) && !has_bands {
        filler.notes.warn(text!(
            "the form's notes speak of bands, but numbers were written; for bands, write \"总评\" = \"band\" under [columns] in course.toml",
            "表格的说明中提到等级制，而填入的是分数；如需填等级，请在 course.toml 的 [columns] 中写上 \"总评\" = \"等级\"",
        ));
    }
}
