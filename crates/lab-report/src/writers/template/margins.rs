//! Numbers the pages of a template whose header or footer only has a word where the number belongs.

use lab_course::Failure;
use lab_judge::regex;
use lab_office::word::{self, Paragraph, Properties};
use lab_office::xml::{self, Edits};

use crate::writers::docx;

/// The header or footer `part`, with a field in place of each paragraph such as `页码` or `第×页`.
pub(super) fn with_page_numbers(part: &str) -> Result<String, Failure> {
    let (tree, mut edits) = (word::parse(part)?, Edits::default());
    let placeholder = regex!(r"^\s*(?:页\s*码|(第)[\s×xX_]+页)\s*$");
    for paragraph in xml::descendants(tree.root(), "p").map(Paragraph::new) {
        let is_a_field = |it| ["fldChar", "fldSimple"].contains(&xml::name(it));
        let has_more =
            paragraph.node.descendants().any(is_a_field) || word::has_picture(paragraph.node);
        let text = paragraph.text();
        let Some(found) = placeholder.captures(&text).filter(|_| !has_more) else {
            continue;
        };
        let look = Properties::of_run(paragraph.main_run()).xml();
        let mut xml = docx::field("PAGE", "1", &look);
        if found.get(1).is_some() {
            xml = docx::run("第 ", &look) + &xml + &docx::run(" 页", &look);
        }
        Paragraph::runs(paragraph.node)
            .into_iter()
            .for_each(|it| edits.remove(it));
        edits.append(paragraph.node, xml);
    }
    Ok(edits.apply(part))
}
