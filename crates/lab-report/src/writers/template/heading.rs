//! One of a template's headings: how to tell it from other text, and which of two is higher.

use lab_course::ReportRules;
use lab_judge::regex;
use lab_kit::layout::width;
use lab_office::word::{Format, Paragraph, Styles, plain_label};
use lab_office::xml::{self, Node};

use super::vocabulary::{is_a_name, is_the_teachers, key_of, split_number};

/// In narrow characters. Anything longer is a sentence.
const LONGEST_TITLE: usize = 48;

/// Type of this size is larger than any body text. It is 四号.
const LARGE_TYPE: f64 = 14.0;

pub(super) struct Heading<'a> {
    pub(super) node: Node<'a>,
    /// As the reader sees it, with its number.
    pub(super) text: String,
    /// Without its number, and without any explanation after it.
    pub(super) title: String,
    pub(super) format: Format,
    pub(super) parent: Option<usize>,
    /// From 0.
    pub(super) level: usize,
    /// False for the cover, the assignment sheet and all else before the report itself.
    pub(super) is_in_body: bool,
    /// Whether it looks like ordinary text, and is known only by what it says.
    pub(super) is_plain: bool,
    /// See [`split_number`].
    pub(super) number_kind: Option<usize>,
}

impl<'a> Heading<'a> {
    pub(super) fn read(
        node: Node<'a>,
        number: &str,
        styles: &Styles,
        rules: &ReportRules,
    ) -> Option<Heading<'a>> {
        let paragraph = Paragraph::new(node);
        let format = styles.of_run(styles.of_paragraph(node), paragraph.main_run()?);
        let typed = paragraph.text();
        let text = format!("{number} {}", typed.trim())
            .trim()
            .replace(['\t', '\n', '□'], " ");
        let (number_kind, rest) = split_number(&text);
        let rest = rest.trim_start_matches(['【', '[']);
        let (title, tail) = rest.split_at(
            rest.find(['（', '(', '：', ':', '】', ']'])
                .unwrap_or(rest.len()),
        );
        let title = title.trim().trim_end_matches(['；', ';', '。', '.']);
        let has_sentence = tail.starts_with(['：', ':']) && width(tail.trim()) > 12;
        let is_a_name = is_a_name(title, rules);
        let stands_out = format.is_bold || format.is_heiti || format.size >= LARGE_TYPE;
        let is_certain =
            format.outline_level.is_some() || number_kind.is_some_and(|kind| kind <= 1);
        let is_a_caption = regex!(r"(?i)^(?:图|表|figure|table)\s*[\dx×]").is_match(title);
        // Such as `测试结果（需要提供截图）。` in a list of what to hand in.
        let is_a_sentence = text.ends_with('。')
            && !tail.starts_with(['：', ':'])
            && !stands_out
            && number_kind.is_none();
        let is_heading = if width(title) > LONGEST_TITLE || title.is_empty() || is_a_caption {
            false
        } else if is_certain {
            true
        } else if title.contains(['，', '。', ',']) || key_of(title).is_some() || is_a_sentence {
            false
        } else if has_sentence {
            is_a_name
        } else {
            stands_out || is_a_name
        };
        is_heading.then(|| Heading {
            node,
            title: title.to_owned(),
            text: text.clone(),
            format,
            parent: None,
            level: 0,
            is_in_body: false,
            is_plain: !stands_out && !is_certain,
            number_kind,
        })
    }

    /// Whether it has a number or a heading's style, and is not only emphasised text.
    pub(super) fn is_marked(&self) -> bool {
        self.number_kind.is_some() || self.format.outline_level.is_some()
    }

    pub(super) fn is_the_teachers(&self) -> bool {
        is_the_teachers(&self.title)
    }

    pub(super) fn cell(&self) -> Option<Node<'a>> {
        self.node.parent().filter(|it| xml::name(*it) == "tc")
    }

    pub(super) fn is_above(&self, other: &Heading) -> bool {
        let levels = self.format.outline_level.zip(other.format.outline_level);
        match (levels, self.number_kind, other.number_kind) {
            (Some((own, others)), ..) if own != others => own < others,
            (_, Some(own), Some(others)) => own < others,
            (None, ..) if !other.is_the_teachers() => {
                let is_closing = regex!("^(?:参考文献|附录|致谢|references|appendix)")
                    .is_match(&plain_label(&other.title));
                !is_closing
                    && (self.format.size > other.format.size
                        || self.is_marked() && !other.is_marked())
            }
            _ => false,
        }
    }
}
