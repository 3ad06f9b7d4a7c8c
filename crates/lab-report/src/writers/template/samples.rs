//! Recognises a template's formatting instructions, sample text and advice on what to write.
//! Anything doubtful is none of these, since the student can delete it but could not get it back.

use lab_course::Failure;
use lab_judge::regex;
use lab_office::word::{self, Change, Paragraph};
use lab_office::xml::{self, Edits, Node};

use super::account::Account;

/// Removes the formatting instructions from the main `part`. Their paragraphs stay, so that the
/// cover keeps its layout.
pub(super) fn without_instructions(part: &str, account: &mut Account) -> Result<String, Failure> {
    let (tree, mut edits) = (word::parse(part)?, Edits::default());
    for run in xml::descendants(word::body(&tree), "r") {
        // A callout that points at what it is about.
        let boxes = Vec::from_iter(xml::descendants(run, "txbxContent").map(word::text_in));
        if !boxes.is_empty() && boxes.iter().all(|it| is_instruction(it, 0.5)) {
            edits.remove(run);
        }
    }
    for paragraph in xml::descendants(word::body(&tree), "p").map(Paragraph::new) {
        let text = paragraph.text();
        let brackets = regex!(r"[（(【\[][^（()）【】\[\]]*[）)】\]]").find_iter(&text);
        let mut found = Vec::from_iter(
            brackets
                .filter(|it| is_instruction(it.as_str(), 0.35))
                .map(|it| it.range()),
        );
        let is_chapter_note = regex!(r"^[\s—-]+.{0,8}插入分[页节]符[\s—-]+$").is_match(&text);
        if found.is_empty() && (is_instruction(&text, 0.7) || is_chapter_note) {
            found.push(0..text.len());
        }
        // In `5□总结`, the box stands for a space.
        let space = regex!(r"^[\d.]+(□)")
            .captures(&text)
            .and_then(|it| it.get(1));
        found.extend(
            space
                .filter(|_| found.iter().all(|it| it.start > 0))
                .map(|it| it.range()),
        );
        let characters = |bytes: usize| text[..bytes].chars().count();
        let changes = Vec::from_iter(found.iter().map(|it| Change {
            range: characters(it.start)..characters(it.end),
            text: if &text[it.clone()] == "□" { " " } else { "" }.to_owned(),
            ..Change::default()
        }));
        if !changes.is_empty() {
            account.instructions += changes.len();
            paragraph.change(&changes, &mut edits);
        }
    }
    Ok(edits.apply(part))
}

/// Whether at least this `share` of `text` is the terms of typesetting, of which there are several.
fn is_instruction(text: &str, share: f64) -> bool {
    let font = regex!(
        r"(?i)宋体|黑体|楷体|仿宋|隶书|times?\s*new\s*roman|arial|小[初一二三四五2-5]|[一二三四五六1-6]号|行距|\d\s*(?:磅|pt\b)"
    );
    let term = regex!(
        r"(?ix) 宋体|黑体|楷体|仿宋|隶书|times?\s*new\s*roman|arial|小[初一二三四五2-5]号?字?|[一二三四五六1-6]号字?
        |[\d.]+\s*(?:磅|pt\b|倍)|行间?距|加粗|居中|[左右]对齐|两端对齐|顶格|首行缩进|段[前后]|空[一两二四][格行]|字体|字号|字符|间距|固定值?
        |正文|标题|字母|阿拉伯数字|中文|英文|bold|cent(?:red|ered)|italic|font|(?:single|double|line)\s+spac(?:ing|ed)"
    );
    let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).count();
    if !font.is_match(text) {
        return false;
    }
    let terms = Vec::from_iter(term.find_iter(text).map(|it| letters(it.as_str())));
    terms.len() >= 2 && terms.iter().sum::<usize>() as f64 >= share * letters(text) as f64
}

/// Whether `text` only shows where something would be, like `××××`, `……` or `[1]`.
pub(super) fn is_filler(text: &str) -> bool {
    let only_signs = regex!(r"^[\s\d×xX☆*＊…。.．，,、；;□·•()（）\[\]-]*$");
    let has_a_sign = regex!(r"××|(?i:xxx)|☆☆|\*\*\*|…|。。|\.\.\.|^\s*[（(\[]\d+[）)\]]\s*$");
    let crosses = text.matches(['×', '☆']).count();
    let is_mostly_crosses =
        crosses >= 6 && 2 * crosses > text.chars().filter(|c| !c.is_whitespace()).count();
    is_mostly_crosses || (only_signs.is_match(text) && has_a_sign.is_match(text))
}

/// Whether `node` is a paragraph or a table of fillers, or the picture above a filler's caption.
pub(super) fn is_sample(node: Node) -> bool {
    let text = word::text_in(node);
    if !word::has_picture(node) {
        return is_filler(&text);
    }
    let next = node
        .next_sibling_element()
        .map(word::text_in)
        .unwrap_or_default();
    text.trim().is_empty() && next.trim_start().starts_with('图') && is_filler(&next)
}

/// Whether `text`, under a heading with this `title`, tells the student what to write there.
pub(super) fn is_advice(text: &str, title: &str) -> bool {
    let text = text.trim().trim_start_matches(['。', '…', '.']);
    let is_about_this_place = regex!(
        r"(?ix)^[（(【\[<]?\s*(?: 在?(?:这一?|本|该|此)部分 | 在?此处 | 请?在(?:此|这里) | 这里[应要写填] | 本[节章](?:应|要|需|请)
            | 将.{1,20}放在(?:此处|这里) | (?:示例|样例|范例)(?:文字|文本|内容|正文)
            | (?:in\s+)?this\s+(?:section|part|chapter)\s*(?:should|must|,\s*(?:describe|explain|give|list|state))
            | (?:write|type|put|insert|enter|describe|explain)\s.{0,60}\bhere\b | replace\s+this\s+text | lorem\s+ipsum )"
    );
    let is_an_order = regex!(
        r"(?ix)^[（(【\[<]?\s*(?: (?:请|应|要求|可以?|首先|主要|简要|详细|简单|分别)*
                (?:说明|描述|叙述|阐述|陈述|简述|介绍|给出|列出|写出|写明|画出|提供|总结|截一?些?图?|粘贴|附上)
            | (?:根据|对|针对|以).{1,40}(?:进行(?:描述|说明|评价|分析)|做个总结|说明程序|的心得体会)
            | 实现概要设计中 | 设计测试用例 | 内容包括
            | (?:briefly\s+)?(?:describe|explain|list|give|state|summari[sz]e|discuss|provide|include)\s )"
    );
    // Under these headings, an order may be the assignment itself.
    let may_be_the_task =
        regex!("(?i)内容|要求$|目的|题目|任务|问题描述|problem|task|aim").is_match(title);
    is_about_this_place.is_match(text) || (is_an_order.is_match(text) && !may_be_the_task)
}

/// Whether `text` is an item of a typed list, which belongs to the paragraph before it.
pub(super) fn is_list_item(text: &str) -> bool {
    regex!(r"^\s*(?:[（(]?[\da-z][）)、．.]|[①-⑩])").is_match(text)
}
