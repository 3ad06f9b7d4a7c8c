//! Recognises a criterion that a school calls a little differently, such as `报告质量` for `报告`.

use itertools::Itertools;
use lab_class::{ItemHeading, Label, squeezed};
use lab_course::MarkItem;
use lab_judge::regex;

use super::meaning::{Doubt, Meaning, is_within};
use super::question::Question;
use super::whole::Reading;
use crate::Vocabulary;

/// What `question` means if it is the form's only criterion about one part of the course. Its name
/// must add only a general word to that part's, or its full mark must be that part's share.
pub(super) fn meaning(
    question: &Question,
    all: &[Reading],
    words: &Vocabulary,
) -> Result<Meaning, Doubt> {
    let name_of = |it: &Question| squeezed(&Label::read(&it.name()).name);
    let (name, scale) = (name_of(question), question.scale_with(&question.name()));
    let parts = words.class.items.iter().filter(|it| it.share > Some(0.0));
    let mentioned = parts.filter(|it| name.contains(&word_for(it)));
    let part = mentioned.exactly_one().map_err(|_| Doubt::Unknown)?;
    let word = word_for(part);

    let is_about_it = |(other, meaning): &&Reading| match meaning {
        Ok(meaning) => meaning
            .mark
            .weights
            .iter()
            .any(|(it, _)| is_within(it, &part.item)),
        Err(_) => other.is_criterion() && name_of(other).contains(&word),
    };
    let is_in_its_group = question
        .groups
        .iter()
        .any(|it| squeezed(it).contains(&word));
    let is_only_one = all.iter().filter(is_about_it).count() == 1 && !is_in_its_group;
    let general = regex!(
        "^(?:课程设计|课设|设计|实验|现场|源|final|lab|project|written|oral)?(?:撰写|编写|完成|实现|运行|功能|测试|评测|验收|演示|设计|表现|质量|情况|水平|效果|结果|正确性|成绩|得分|[与及和]|quality|correctness|tests)*$"
    );
    let is_general = general.is_match(&name.replacen(&word, "", 1));
    let has_its_share = scale.out_of.is_some() && scale.out_of == part.share;
    let is_set_aside = words.set_by_course(&question.name()).is_some();
    if !question.is_criterion() || !is_only_one || !(is_general || has_its_share) || is_set_aside {
        return Err(Doubt::Unknown);
    }
    let renamed = Question {
        labels: vec![word],
        scale,
        ..question.clone()
    };
    renamed.meaning(words)
}

fn word_for(part: &ItemHeading) -> String {
    let title = squeezed(&part.title);
    match part.item {
        MarkItem::Programs if title.is_ascii() => "program".to_owned(),
        MarkItem::Programs => "程序".to_owned(),
        _ => title,
    }
}
