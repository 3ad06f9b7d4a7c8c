//! Decides which blanks are for the student's number, name and other details.

use itertools::Itertools;
use lab_class::squeezed;
use lab_judge::regex;

use super::question::{Question, tidy};
use crate::{Field, Vocabulary};

/// The student's details that `label` asks for: one, or several as in `班级/学号` or `学号姓名`.
pub(super) fn details(label: &str, words: &Vocabulary) -> Option<Vec<Field>> {
    let detail = |label: &str| {
        let label = regex!("^(?:学生|所在)(..)").replace(label, "$1");
        let field = words.field(&label)?;
        let is_detail = !matches!(field, Field::Mark(_) | Field::Band(_) | Field::Comment);
        is_detail.then_some(field)
    };
    let label = tidy(label);
    // A class is named for its major and its year, so the class answers `专业（班级）` too.
    let parts = regex!("学号|姓名|班级|专业|年级")
        .find_iter(&label)
        .map(|it| it.as_str())
        .collect_vec();
    let is_only_parts = parts.concat() == squeezed(&label).replace(['及', '与', '和'], "");
    let parts = parts.into_iter().filter_map(detail).collect_vec();
    let several = Some(parts).filter(|it| is_only_parts && !it.is_empty());
    let each = || label.split(['/', '／']).map(detail).collect();
    let by_course = words.set_by_course(&label).is_some();
    (several.filter(|_| !by_course))
        .or_else(|| detail(&label).map(|it| vec![it]))
        .or_else(each)
}

impl Question<'_> {
    /// Whether it is for a signature, or for the details of someone who is not the student.
    pub(super) fn is_for_another(&self) -> bool {
        let before = self.groups.iter().chain(self.labels.get(1));
        let is_another = regex!(
            "^(?:指导|评阅|任课|答辩)?(?:[教老导]师|人)(?:信息|情况)?$|^(?:组长|同组人|合作者)"
        );
        let is_signed = is_for_signing(&self.name());
        is_signed
            || before
                .into_iter()
                .any(|it| is_another.is_match(&squeezed(it)))
    }
}

pub(super) fn is_for_signing(label: &str) -> bool {
    regex!(r"(?i)签|盖章|\bsign").is_match(label)
}
