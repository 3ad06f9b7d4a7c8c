//! Tells the user what was done with the template, and what is left for them to do.

use std::path::Path;

use itertools::Itertools;
use lab_kit::{Text, text};
use lab_office::word::Blank;

use crate::writers::docx;

#[derive(Debug, Default)]
pub(super) struct Account {
    /// A line for each blank and each section.
    done: Vec<Text<String>>,
    /// The labels of the cover's blanks that are still empty.
    pub(super) not_filled: Vec<String>,
    /// The headings that got none of the report.
    pub(super) left_to_write: Vec<String>,
    /// The headings under which the template's own text was kept beside the report's.
    pub(super) with_own_text: Vec<String>,
    /// How many formatting instructions were removed.
    pub(super) instructions: usize,
    /// How many paragraphs and tables of sample text were removed.
    pub(super) samples: usize,
    pub(super) is_only_a_cover: bool,
    pub(super) has_contents: bool,
}

impl Account {
    pub(super) fn kept(&mut self, blank: &Blank) {
        let ([en, zh], old) = (label_of(blank), &blank.text);
        let line = text!(
            "Kept the template's {en}: {old}",
            "保留模板中的 {zh}：{old}"
        );
        self.done.push(line.to_strings());
    }

    pub(super) fn filled(&mut self, blank: &Blank, value: &str) {
        let ([en, zh], old) = (label_of(blank), &blank.text);
        self.done.push(if old.is_empty() || old == value {
            text!("Filled {en}: {value}", "已填写 {zh}：{value}").to_strings()
        } else {
            text!(
                "Filled {en}: {value} (in place of “{old}”)",
                "已填写 {zh}：{value}（原为“{old}”）"
            )
            .to_strings()
        });
    }

    pub(super) fn placed(&mut self, title: &str, heading: &str, is_match: bool) {
        self.done.push(match is_match {
            true => text!("{title} → {heading}", "{title} → {heading}").to_strings(),
            false => text!(
                "{title} has no heading in the template, and went under “{heading}”",
                "{title}：模板中没有对应的标题，已放在“{heading}”之下",
            )
            .to_strings(),
        });
    }

    pub(super) fn added(&mut self, title: &str, neighbour: &str, is_before: bool) {
        let (en, zh) = if is_before {
            ("before", "之前")
        } else {
            ("after", "之后")
        };
        let line = text!(
            "{title} has no heading in the template, and was added {en} “{neighbour}”",
            "{title}：模板中没有对应的标题，已添加在“{neighbour}”{zh}",
        );
        self.done.push(line.to_strings());
    }

    pub(super) fn lines(mut self, template: &Path) -> Vec<Text<String>> {
        let mut add =
            |is_needed: bool, line: Text<String>| self.done.extend(is_needed.then_some(line));
        let only_a_cover = text!(
            "The template has no heading that matches a section, so the whole report follows its cover. To match one, name it in [headings]",
            "模板中没有与各章节对应的标题，整份报告已接在封面之后。如需对应，请在 [headings] 中写明模板的标题",
        );
        add(self.is_only_a_cover, only_a_cover.to_strings());
        let (instructions, samples) = (self.instructions, self.samples);
        let removed = text!(
            "Removed: formatting instructions {instructions}, paragraphs of sample text {samples}",
            "已删除：格式说明 {instructions} 处，示例和提示文字 {samples} 段",
        );
        add(instructions + samples > 0, removed.to_strings());
        let [en, zh] = listed(&self.not_filled);
        let not_filled = text!(
            "Not filled: {en}. Give a value in [cover], as in \"Label\" = \"value\"",
            "未填写：{zh}。可在 [cover] 中补上，写作 \"名称\" = \"内容\"",
        );
        add(!en.is_empty(), not_filled.to_strings());
        let [en, zh] = listed(&self.left_to_write);
        let left = text!(
            "Nothing was put under {en}. Text under the same heading in notes.md goes there",
            "未写入内容的标题：{zh}。在 notes.md 中写一个同名的标题，其下的内容即会放入",
        );
        add(!en.is_empty(), left.to_strings());
        let [en, zh] = listed(&self.with_own_text);
        let kept = text!(
            "The template's own text was kept under {en}. Delete it if it is only a sample",
            "下列标题之下保留了模板原有的文字，若只是示例请自行删除：{zh}",
        );
        add(!en.is_empty(), kept.to_strings());

        let path = template.display();
        let first = text!("In the template {path}:", "套用模板 {path}：").to_strings();
        let indented = |Text { en, zh }: Text<String>| text!("  {en}", "  {zh}").to_strings();
        let lines = self
            .done
            .into_iter()
            .unique_by(|it| it.en.clone())
            .map(indented);
        let last = self.has_contents.then(|| docx::NOTE.to_strings());
        [first].into_iter().chain(lines).chain(last).collect()
    }
}

fn label_of(blank: &Blank) -> [&str; 2] {
    match blank.label.as_str() {
        "" => ["Date", "日期"],
        label => [label; 2],
    }
}

/// The `names` as an English and a Chinese list.
fn listed(names: &[String]) -> [String; 2] {
    [", ", "、"].map(|comma| {
        names
            .iter()
            .unique()
            .map(|it| format!("“{it}”"))
            .join(comma)
    })
}
