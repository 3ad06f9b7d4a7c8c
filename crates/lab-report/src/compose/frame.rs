//! The parts around the exercises: the cover, the brief, the summary, references and appendix.

use lab_course::{Failure, Part, ReportRules};
use lab_kit::{Lang, text};

use super::{Draft, Request};
use crate::document::{Block, Cover, Section, Span, Table, printable};
use crate::notes::picture;

pub(super) fn cover(drafts: &[Draft], request: Request) -> Result<Cover, Failure> {
    let Request { rules, lang, .. } = request;
    let subtitle = match drafts {
        [only] => only.exercise.title(lang),
        _ if drafts.iter().any(|it| it.exercise.folder().is_some()) => lang.pick(
            "Designing and implementing data structures and algorithms",
            "数据结构与算法的设计和实现",
        ),
        _ => lang.pick(
            "Data structures in card games and puzzles",
            "纸牌游戏与趣题中的数据结构",
        ),
    };
    let titles = Vec::from_iter(drafts.iter().map(|it| it.exercise.title(lang)));
    let field = |(key, value): &(String, String)| {
        let value = request.cover_value(value, &titles);
        (printable(ReportRules::label(key, lang)), printable(&value))
    };
    Ok(Cover {
        subtitle: printable(subtitle),
        fields: rules.cover.iter().map(field).collect(),
        result: Vec::from_iter(tally_of_all(drafts, lang)),
        logo: rules.logo.as_deref().map(picture::logo).transpose()?,
    })
}

/// One sentence on how the reference's tests went.
pub(super) fn tally((failed, total): (usize, usize), lang: Lang) -> Span {
    let sentence = match failed {
        0 => text!("All {total} tests passed.", "共 {total} 项测试，全部通过。").render(lang),
        _ => text!(
            "{failed} of {total} tests failed.",
            "共 {total} 项测试，{failed} 项未通过。"
        )
        .render(lang),
    };
    Span::result(failed == 0, sentence)
}

fn tally_of_all(drafts: &[Draft], lang: Lang) -> Option<Span> {
    let sums = drafts
        .iter()
        .filter_map(|draft| draft.tally)
        .reduce(|(a, b), (c, d)| (a + c, b + d));
    sums.map(|sums| tally(sums, lang))
}

/// The brief. The author's `own` text replaces ours, if there is any.
pub(super) fn brief(drafts: &[Draft], own: Vec<Block>, lang: Lang) -> Vec<Block> {
    if !own.is_empty() {
        return own;
    }
    let task = lang.pick(
        "For each exercise below, design the data structure and the algorithm, write the program, \
         test it, and analyse its cost. Each chapter states its task in full.",
        "对下列各题，设计数据结构和算法，编写程序并进行测试，分析算法的效率。具体要求见各章的开头。",
    );
    let row = |Draft { exercise, .. }: &Draft| {
        [exercise.title(lang), exercise.teaches(lang)]
            .map(|text| vec![Span::plain(text)])
            .into()
    };
    let header = [
        lang.pick("Exercise", "题目"),
        lang.pick("Subject", "知识点"),
    ];
    let table = Table::of_filled_columns("", &header, drafts.iter().map(row).collect());
    vec![Block::text(task), Block::Table(table)]
}

/// A table of results, the summary from each chapter's notes, and the author's `own` conclusion.
pub(super) fn summary(drafts: &mut [Draft], own: Vec<Block>, lang: Lang) -> Vec<Block> {
    let tally = tally_of_all(drafts, lang);
    let result = match tally {
        Some(_) => lang.pick("Tests passed", "通过的测试"),
        None => lang.pick("Result", "评测结果"),
    };
    let header = [
        lang.pick("Exercise", "题目"),
        lang.pick("Subject", "知识点"),
        result,
    ];
    let row = |Draft {
                   exercise, result, ..
               }: &Draft| {
        let [title, subject] = [exercise.title(lang), exercise.teaches(lang)].map(Span::plain);
        [title, subject, result.clone()]
            .map(|span| vec![span])
            .into()
    };
    let title = lang.pick("Results by exercise", "各题测试情况");
    let mut blocks = Vec::from_iter(tally.map(|tally| Block::Paragraph(vec![tally])));
    blocks.push(Block::Table(Table::of_filled_columns(
        title,
        &header,
        drafts.iter().map(row).collect(),
    )));
    blocks.extend(
        drafts
            .iter_mut()
            .flat_map(|draft| draft.take(&Part::Summary)),
    );
    blocks.extend(own);
    blocks
}

/// The course's `books`, unless the author has a list of their `own`.
pub(super) fn references(books: &[String], own: Vec<Block>) -> Vec<Block> {
    if own.is_empty() && !books.is_empty() {
        vec![Block::References(books.to_vec())]
    } else {
        own
    }
}

pub(super) fn appendix(drafts: &mut [Draft], appendix: &mut Section, lang: Lang) {
    let is_crate = |draft: &Draft| draft.tally.is_some() && draft.exercise.folder().is_none();
    if drafts.iter().all(is_crate) {
        appendix.blocks.push(Block::text(lang.pick(
            "This is the complete source of each exercise. The code for cards, input and the \
             command line is shared, and is in crates/lab-cards and crates/lab-kit.",
            "以下是各题的全部源程序。纸牌的表示、输入的读取和命令行的处理为各题共用，\
             见 crates/lab-cards 与 crates/lab-kit。",
        )));
    }
    let with_source = drafts.iter_mut().filter(|it| !it.source.is_empty());
    for (number, draft) in (1..).zip(with_source) {
        appendix.sections.push(Section {
            id: format!("{}-source", draft.exercise.name()),
            part: None,
            number: format!("A.{number}"),
            title: printable(draft.exercise.title(lang)),
            blocks: std::mem::take(&mut draft.source),
            sections: Vec::new(),
        });
    }
}
