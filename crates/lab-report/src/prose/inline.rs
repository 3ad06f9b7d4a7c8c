//! The text within a block.

use lab_course::is_chinese;
use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::{Author, Reader, formula, restored};
use crate::document::{Block, Span, Style, plain_text};

/// An element that has begun and not ended.
struct Open {
    style: Style,
    /// Where its text starts, and where it leads.
    first_span: usize,
    address: String,
    /// The text in quotes after the address.
    title: String,
    /// It only looks like a link, as `handlers[i](x)` and `<std::string>` do.
    is_false_link: bool,
    /// The characters on each side of it, if they turn out not to be markup.
    mark: String,
}

impl Reader<'_> {
    pub(super) fn is_at_text(&mut self) -> bool {
        match self.events.peek() {
            Some((Event::Start(tag), _)) => {
                matches!(
                    tag,
                    Tag::Strong | Tag::Emphasis | Tag::Link { .. } | Tag::Image { .. }
                )
            }
            None | Some((Event::End(_) | Event::Rule, _)) => false,
            Some(_) => true,
        }
    }

    /// All the text of a heading or a cell.
    pub(super) fn spans(&mut self) -> Vec<Span> {
        let mut spans = Vec::new();
        while self.is_at_text() {
            spans.extend(self.line());
        }
        self.next();
        spans
    }

    /// Reads to the end of a picture or a line, or up to the next element that is not text.
    pub(super) fn line(&mut self) -> Vec<Span> {
        let (mut spans, mut open): (Vec<Span>, Vec<Open>) = Default::default();
        let mut is_bold = false;
        while (!open.is_empty() || self.is_at_text())
            && let Some(event) = self.next()
        {
            let outer = if is_bold { Style::Strong } else { Style::Plain };
            let style = open.last().map_or(outer, |open| open.style);
            match event {
                Event::Text(text) if &*text == "*" && self.is_at_bold_mark(is_bold) => {
                    self.next();
                    is_bold = !is_bold;
                }
                Event::InlineHtml(html) if html.starts_with("<!--") => {}
                Event::InlineHtml(html) if ["<br>", "<br/>"].contains(&&*html) => {
                    spans.push(Span::new(Style::Break, ""));
                }
                Event::Text(text) | Event::InlineHtml(text) => {
                    spans.push(Span::new(style, restored(&text).replace('\n', " ")));
                }
                Event::Code(text) => spans.push(Span::new(Style::Code, restored(&text))),
                Event::InlineMath(tex) | Event::DisplayMath(tex) => {
                    let text = formula::as_text(&tex).unwrap_or_else(|| self.source().to_owned());
                    spans.push(Span::new(style, text.replace('\n', " ")));
                }
                Event::HardBreak if open.is_empty() => break,
                Event::SoftBreak if open.is_empty() && !self.is_wrapped() => break,
                // Chinese has no spaces between words, so a wrapped line must not gain one.
                Event::SoftBreak | Event::HardBreak
                    if !self.markdown[..self.offset].ends_with(is_chinese) =>
                {
                    spans.push(Span::new(style, " "));
                }
                Event::Start(tag) => open.push(self.open(tag, style, &mut spans)),
                Event::End(tag) => {
                    if let Some(open) = open.pop() {
                        self.close(tag, open, &mut spans);
                    }
                    if tag == TagEnd::Image && open.is_empty() {
                        break;
                    }
                }
                _ => {}
            }
        }
        joined(spans)
    }

    /// Markdown does not make `**注意：**这里` bold, because the punctuation is followed by a letter.
    fn is_at_bold_mark(&mut self, is_bold: bool) -> bool {
        if !matches!(self.events.peek(), Some((Event::Text(next), _)) if &**next == "*") {
            return false;
        }
        let (before, rest) = self.markdown.split_at(self.offset);
        let Some(rest) = rest
            .strip_prefix("**")
            .filter(|rest| !rest.starts_with('*'))
        else {
            return false;
        };
        let inside = rest.split_once("**").map(|(inside, _)| inside);
        let opens = inside.is_some_and(|it| {
            it.trim() == it && it.contains(is_chinese) && !it.contains(['\n', '`'])
        });
        !before.ends_with('\\') && (is_bold || opens)
    }

    /// Whether the line that has just ended continues on the next. In a student's text, that
    /// happens only in the middle of an English sentence.
    fn is_wrapped(&self) -> bool {
        let (before, after) = (&self.markdown[..self.offset], &self.markdown[self.end..]);
        let is_mid_sentence = before.ends_with(|c: char| c.is_ascii_alphabetic() || c == ',')
            && after
                .trim_start()
                .starts_with(|c: char| c.is_ascii_lowercase());
        self.author != Author::Student || is_mid_sentence
    }

    fn open(&self, tag: Tag, outer: Style, spans: &mut Vec<Span>) -> Open {
        let is_students = self.author == Author::Student;
        let (style, mark) = match &tag {
            Tag::Emphasis if is_students => (outer, &self.source()[..1]),
            Tag::Strong if is_students && !self.is_meant_as_bold() => (outer, &self.source()[..2]),
            Tag::Emphasis => (Style::Emphasis, ""),
            Tag::Strong => (Style::Strong, ""),
            _ => (outer, ""),
        };
        let (address, title) = match &tag {
            Tag::Link {
                dest_url, title, ..
            }
            | Tag::Image {
                dest_url, title, ..
            } => (restored(dest_url), restored(title)),
            _ => Default::default(),
        };
        let is_false_link = is_students
            && matches!(tag, Tag::Link { link_type, .. }
                if link_type != LinkType::Inline || !address.contains("://"));
        spans.push(Span::new(outer, mark));
        Open {
            style,
            first_span: spans.len(),
            address,
            title,
            is_false_link,
            mark: mark.to_owned(),
        }
    }

    /// Whether a student's `**` is markup, and not part of `2**3**4`, `Node**`, `__init__`,
    /// a comment in C or a row of asterisks.
    fn is_meant_as_bold(&self) -> bool {
        let (before, after) = (&self.markdown[..self.offset], &self.markdown[self.end..]);
        let is_word = |c: char| c.is_ascii_alphanumeric();
        let (follows_word, precedes_word) = (before.ends_with(is_word), after.starts_with(is_word));
        let is_code = (follows_word && precedes_word)
            || ((follows_word || precedes_word) && !self.source().contains(is_chinese))
            || before.trim_end_matches('*').ends_with('/');
        let is_row = before.ends_with("**") || self.source().starts_with("****");
        !is_code && !is_row && self.source().starts_with('*')
    }

    fn close(&mut self, tag: TagEnd, open: Open, spans: &mut Vec<Span>) {
        let Open {
            style,
            address,
            title,
            ..
        } = open;
        let words = plain_text(&spans[open.first_span..]);
        if let (TagEnd::Image, Some(picture)) = (tag, self.pictures) {
            spans.truncate(open.first_span);
            let caption = format!("{words} {title}");
            self.waiting.push(picture(&address, caption.trim()));
        } else if open.is_false_link {
            spans.truncate(open.first_span);
            spans.push(Span::new(style, restored(self.source()).replace('\n', " ")));
        } else if !title.is_empty() {
            spans.push(Span::new(style, format!(" ({address} \"{title}\")")));
        } else if tag == TagEnd::Image || (address.contains("://") && address != words) {
            // A link cannot be clicked on paper, so print its address.
            spans.push(Span::new(style, format!(" ({address})")));
        }
        spans.push(Span::new(style, open.mark));
    }
}

/// Merges neighbouring spans that have the same style.
fn joined(spans: Vec<Span>) -> Vec<Span> {
    let mut joined: Vec<Span> = Vec::new();
    for span in spans
        .into_iter()
        .filter(|it| !it.text.is_empty() || it.style == Style::Break)
    {
        match joined.last_mut() {
            Some(last)
                if last.style == span.style
                    && !matches!(span.style, Style::Code | Style::Break) =>
            {
                last.text += &span.text;
            }
            _ => joined.push(span),
        }
    }
    joined
}

/// `None` if there is no text. Leading spaces are removed, since the page layout does the
/// indenting.
pub(super) fn paragraph(mut spans: Vec<Span>) -> Option<Block> {
    if let Some(first) = spans.first_mut().filter(|it| it.style == Style::Plain) {
        first.text = first.text.trim_start().to_owned();
    }
    let has_text = spans.iter().any(|span| !span.text.trim().is_empty());
    has_text.then(|| Block::Paragraph(joined(spans)))
}

/// One for each line of plain `text`.
pub(super) fn paragraphs(text: &str) -> Vec<Block> {
    let lines = text.lines().map(|line| vec![Span::plain(line)]);
    lines.filter_map(paragraph).collect()
}

pub(super) fn without_comments(html: &str) -> String {
    let mut pieces = html.split("<!--");
    let start = pieces.next().unwrap_or_default();
    // An unclosed comment is kept. Otherwise everything after it would silently disappear.
    let rests = pieces.map(|piece| match piece.split_once("-->") {
        Some((_, rest)) => rest.to_owned(),
        None => format!("<!--{piece}"),
    });
    start.to_owned() + &rests.collect::<String>()
}
