//! What the instructor is told after a form has been filled in.

use std::collections::BTreeMap;

use itertools::Itertools;
use lab_course::Failure;
use lab_kit::{Text, text};

/// A reason for listing students.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Note {
    OnlyInForm,
    OnlyInGradebook,
    TwoStudents,
    OtherName,
    FoundByName,
    NoMarkYet,
    AbsenceNotWritten,
    Kept,
    Replaced,
    Locked,
    NotAllowed,
    BandChanged,
    BandInDoubt,
    Remark,
    OtherTotal,
    FormulaWithoutTotal,
}

#[derive(Debug, Default)]
pub(super) struct Notes {
    /// Each header, what belongs under it, and how many cells have that now.
    columns: Vec<(String, Text<String>, usize)>,
    lists: BTreeMap<Note, Vec<String>>,
    warnings: Vec<Failure>,
}

impl Notes {
    pub(super) fn list(&mut self, note: Note, who: impl Into<String>) {
        self.lists.entry(note).or_default().push(who.into());
    }

    pub(super) fn warn(&mut self, warning: impl Into<Failure>) {
        self.warnings.push(warning.into());
    }

    /// Adds `count` to the cells that were filled under `header`.
    pub(super) fn count(&mut self, header: &str, meaning: &Text<String>, count: usize) {
        let is_same = |it: &&mut (String, Text<String>, _)| it.0 == header && it.1.en == meaning.en;
        match self.columns.iter_mut().find(is_same) {
            Some((.., sum)) => *sum += count,
            None => (self.columns).push((header.to_owned(), meaning.clone(), count)),
        }
    }

    /// The summary, and the warnings.
    pub(super) fn finish(self) -> (Vec<Failure>, Vec<Failure>) {
        let summary = self.columns.iter().map(|(header, Text { en, zh }, count)| {
            Failure::from(text!(
                "“{header}” ← {en}: {count} filled in",
                "“{header}” ← {zh}：已填 {count} 人"
            ))
        });
        let lists = self.lists.iter().map(|(note, students)| {
            let (Text { en, zh }, students) = (note.heading(), students.iter().unique());
            let count = students.clone().count();
            let [in_en, in_zh] = [", ", "、"].map(|comma| students.clone().join(comma));
            Failure::from(text!("{en} ({count}): {in_en}", "{zh}（{count}）：{in_zh}"))
        });
        let warnings = self.warnings.into_iter();
        let warnings = warnings.unique_by(|it| it.text().en.clone());
        (summary.collect(), warnings.chain(lists).collect())
    }
}

impl Note {
    fn heading(self) -> Text {
        let (en, zh) = match self {
            Note::OnlyInForm => (
                "in the form but not in the gradebook",
                "表格中有、成绩册中没有",
            ),
            Note::OnlyInGradebook => (
                "in the gradebook but not in the form",
                "成绩册中有、表格中没有",
            ),
            Note::TwoStudents => (
                "not filled in, because the row fits more than one student",
                "无法确定是哪一名学生，未填",
            ),
            Note::OtherName => (
                "filled in by number, but the gradebook has another name",
                "已按学号填写，但姓名与成绩册不一致",
            ),
            Note::FoundByName => ("found by name only", "仅凭姓名对应，请核对"),
            Note::NoMarkYet => ("left blank, because a mark is missing", "尚缺成绩，已留空"),
            Note::AbsenceNotWritten => (
                "left blank, because the platform takes only marks",
                "平台只接受分数，已留空",
            ),
            Note::Kept => (
                "the form already has something else, which was kept; add --replace to replace it",
                "表格中已有不同的内容，予以保留；如需覆盖，请加 --replace",
            ),
            Note::Replaced => ("replaced", "已覆盖"),
            Note::Locked => (
                "not filled in, because the cell is locked, merged or excused",
                "单元格已锁定、已合并或标为免做，未填",
            ),
            Note::NotAllowed => (
                "not filled in, because the form does not allow the value",
                "表格不允许填入此值，未填",
            ),
            Note::BandChanged => ("rounding has changed the band", "因取整而改变了等级"),
            Note::BandInDoubt => (
                "the form's own total, once it is rounded, may be in another band",
                "按表格自身的比例算出的总评，取整后可能跨入另一等级",
            ),
            Note::Remark => (
                "has a total, although the form has a remark on the student",
                "表格中另有注明，但该生有总评成绩，请核对",
            ),
            Note::OtherTotal => (
                "the form's own weights give another total than the gradebook's, as they do after a penalty or with other marks in the form; correct it by hand",
                "按表格自身的比例算出的总评与成绩册不一致（有加减分、比例不同或表中原有别的分数），请手工处理",
            ),
            Note::FormulaWithoutTotal => (
                "the form's formula may show a wrong total or an error; correct it by hand",
                "表格中的总评公式可能给出不实的分数或出错，请手工处理",
            ),
        };
        Text::new(en, zh)
    }
}
