//! The error for an invalid input: what is wrong, and where.

use std::error::Error;
use std::fmt::{self, Display, Formatter};
use std::io;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use itertools::Itertools;

use super::characters::{is_invisible, is_line_end};
use crate::output::visible;
use crate::{Lang, Message, Text, text};

/// How many characters of a long line are shown on each side of the item.
const CONTEXT: usize = 40;

/// An invalid input: what was found, what was expected, and on which line.
#[derive(Debug, Clone)]
// The box keeps a `Result` small, which makes reading valid input faster.
pub struct InputError(Box<Details>);

#[derive(Debug, Clone)]
struct Details {
    message: Text<String>,
    place: Option<Place>,
    help: Option<Text<String>>,
}

impl InputError {
    pub(super) fn new(message: Message<'_>, place: Option<Place>) -> InputError {
        InputError(Box::new(Details {
            message: message.to_strings(),
            place,
            help: None,
        }))
    }

    pub(crate) fn unreadable(cause: io::Error) -> InputError {
        let message = text!("cannot read the input: {cause}", "无法读取输入：{cause}");
        InputError::new(message, None)
    }

    /// Adds a line of advice under the message.
    pub fn with_help(mut self, help: Text<impl Display>) -> InputError {
        self.0.help = Some(help.to_strings());
        self
    }

    /// The whole message, with the line and a marker under the item.
    pub fn render(&self, lang: Lang) -> String {
        lang.pick("error: ", "错误：").to_owned() + &self.draw(lang, Renderer::plain())
    }

    /// The message without its heading, for [`crate::print::complain`].
    pub(crate) fn render_in_colour(&self, lang: Lang) -> String {
        self.draw(lang, Renderer::styled())
    }

    fn draw(&self, lang: Lang, renderer: Renderer) -> String {
        let source = self.0.place.as_ref().map(|place| {
            let Place {
                before,
                item,
                after,
                ..
            } = place;
            let span = before.len()..before.len() + item.len();
            Snippet::source(format!("{before}{item}{after}"))
                .line_start(place.line)
                .annotation(AnnotationKind::Primary.span(span))
        });
        let help = self.0.help.as_ref().map(|help| {
            let Text { en, zh } = help;
            let help = text!("help: {en}", "提示：{zh}").render(lang);
            Level::HELP.no_name().message(help)
        });
        let report = Level::ERROR
            .no_name()
            .primary_title(self.headline(lang))
            .elements(source)
            .elements(help);
        let drawn = renderer.render(&[report]);
        drawn.lines().map(str::trim_end).join("\n")
    }

    fn headline(&self, lang: Lang) -> String {
        let message = self.0.message.get(lang);
        match self.0.place.as_ref().map(|place| place.line) {
            Some(line) => text!("line {line}: {message}", "第 {line} 行：{message}").render(lang),
            None => message.clone(),
        }
    }
}

/// The first line of the English message.
impl Display for InputError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline(Lang::En))
    }
}

impl Error for InputError {}

/// An item and the part of its line around it, safe to print.
#[derive(Debug, Clone)]
pub(super) struct Place {
    line: usize,
    before: String,
    pub(super) item: String,
    after: String,
}

impl Place {
    /// `before` and `after` may include other lines, which are cut off.
    pub(super) fn new(line: usize, before: &str, item: &str, after: &str) -> Place {
        Place {
            line,
            before: context(before.chars().rev()).chars().rev().collect(),
            item: context(item.chars()),
            after: context(after.chars()).trim_end().to_owned(),
        }
    }

    /// Returns the position just after this item, where a missing item should have been.
    pub(super) fn gap_behind(self) -> Place {
        Place {
            line: self.line,
            before: format!("{}{} ", self.before, self.item),
            item: String::new(),
            after: String::new(),
        }
    }
}

/// The start of `chars`, up to the line's end or [`CONTEXT`] characters.
fn context(chars: impl Iterator<Item = char>) -> String {
    let mut line = chars.take_while(|&c| !is_line_end(c)).filter_map(printable);
    let mut shown: String = line.by_ref().take(CONTEXT).collect();
    if line.next().is_some() {
        shown += "...";
    }
    shown
}

/// Replaces control characters, because in a message they could move the terminal's cursor.
fn printable(c: char) -> Option<char> {
    match c {
        _ if is_invisible(c) => None,
        '\t' => Some(' '),
        _ => Some(visible(c)),
    }
}
