//! The text within a block.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::Reader;
use crate::document::{Block, Span, Style, plain_text};

/// An element that has begun and not ended.
struct Open {
    style: Style,
    /// Where its text starts, and where it leads.
    first_span: usize,
    address: String,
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

    pub(super) fn spans(&mut self) -> Vec<Span> {
        let spans = self.spans_so_far();
        self.next();
        spans
    }

    /// Stops before whatever is no text.
    pub(super) fn spans_so_far(&mut self) -> Vec<Span> {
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
                    spans.push(Span::new(Style::Break, ""))
                }
                Event::Text(text) | Event::InlineHtml(text) => {
                    spans.push(Span::new(style, text.replace('\n', " ")))
                }
                Event::Code(text) => spans.push(Span::new(Style::Code, &text)),
                Event::HardBreak => spans.push(Span::new(Style::Break, "")),
                // Chinese has no spaces between words, so a wrapped line must not gain one.
                Event::SoftBreak
                    if spans
                        .last()
                        .is_some_and(|it| !it.text.ends_with(is_chinese)) =>
                {
                    spans.push(Span::new(style, " "));
                }
                Event::Start(tag) => open.push(opened(tag, style, spans.len())),
                Event::End(tag) => {
                    if let Some(open) = open.pop() {
                        self.close(tag, open, &mut spans);
                    }
                }
                _ => {}
            }
        }
        joined(spans)
    }

    /// Markdown makes nothing bold of `**注意：**这里`, where a stop is followed by a letter.
    fn is_at_bold_mark(&self, is_bold: bool) -> bool {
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

    fn close(
        &mut self,
        tag: TagEnd,
        Open {
            style,
            first_span,
            address,
        }: Open,
        spans: &mut Vec<Span>,
    ) {
        let words = plain_text(&spans[first_span..]);
        if tag == TagEnd::Image {
            spans.truncate(first_span);
            self.waiting.push((self.pictures)(&address, &words));
        } else if address.contains("://") && address != words {
            // On paper a link can only be read.
            spans.push(Span::new(style, format!(" ({address})")));
        }
    }
}

fn opened(tag: Tag, outer: Style, first_span: usize) -> Open {
    let (style, address) = match tag {
        Tag::Strong => (Style::Strong, String::new()),
        Tag::Emphasis => (Style::Emphasis, String::new()),
        Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => (outer, dest_url.into_string()),
        _ => (outer, String::new()),
    };
    Open {
        style,
        first_span,
        address,
    }
}

/// With neighbours of one style made one.
fn joined(spans: Vec<Span>) -> Vec<Span> {
    let mut joined: Vec<Span> = Vec::new();
    for span in spans {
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

/// `None` if there is no text. The page does the indenting, so spaces typed for that go.
pub(super) fn paragraph(mut spans: Vec<Span>) -> Option<Block> {
    if let Some(first) = spans.first_mut().filter(|it| it.style == Style::Plain) {
        first.text = first.text.trim_start().to_owned();
    }
    spans.retain(|span| !span.text.is_empty() || span.style == Style::Break);
    let has_text = spans.iter().any(|span| !span.text.trim().is_empty());
    has_text.then_some(Block::Paragraph(spans))
}

/// One for each line of plain `text`.
pub(super) fn paragraphs(text: &str) -> Vec<Block> {
    let lines = text.lines().map(|line| vec![Span::plain(line)]);
    lines.filter_map(paragraph).collect()
}

pub(super) fn without_comments(html: &str) -> String {
    let mut pieces = html.split("<!--");
    let start = pieces.next().unwrap_or_default();
    // A comment that is never closed stays, or all that follows it would be lost unseen.
    let rests = pieces.map(|piece| match piece.split_once("-->") {
        Some((_, rest)) => rest.to_owned(),
        None => format!("<!--{piece}"),
    });
    start.to_owned() + &rests.collect::<String>()
}

/// Chinese characters and their full-width punctuation.
fn is_chinese(c: char) -> bool {
    matches!(c, '\u{3000}'..='\u{9FFF}' | '\u{FF00}'..='\u{FFEF}')
}
