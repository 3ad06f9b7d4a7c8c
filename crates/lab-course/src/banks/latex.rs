//! A statement's LaTeX as Markdown. Formulas stay as they are, between dollar signs. Of a command
//! that is not known here, only the text in its braces is kept.

use itertools::Itertools;

use super::statement::{self, escaped, fenced};

/// Reading is recursive, so the depth of nesting must be limited.
const DEEPEST: usize = 50;

// These mark the structure of a list or a table until its end is reached. Unicode sets them aside
// for a program's own use.
const ITEM: char = '\u{FDD0}';
const CELL: char = '\u{FDD1}';

const LINE_BREAK: &str = "  \n";

/// The commands that stand for a piece of text.
#[rustfmt::skip]
const SYMBOLS: [(&str, &str); 14] = [
    ("ldots", "…"), ("dots", "…"), ("textbackslash", "\\"), ("textless", "<"), ("textgreater", ">"),
    ("textasciicircum", "^"), ("textasciitilde", "~"), ("textbar", "|"), ("textunderscore", "_"),
    ("quad", " "), ("qquad", " "), (",", " "), (" ", " "), ("LaTeX", "LaTeX"),
];

/// Returns the `\problemname`, and the text. `picture` gives the file that a picture's name means.
pub(super) fn to_markdown(
    latex: &str,
    picture: &dyn Fn(&str) -> String,
) -> (Option<String>, String) {
    let mut reader = Reader {
        rest: latex,
        title: None,
        is_plain: false,
        depth: 0,
        picture,
    };
    let mut markdown = String::new();
    while !reader.rest.is_empty() {
        markdown += &reader.text();
    }
    let markdown = markdown.replace(ITEM, "\n\n").replace(CELL, "&");
    let blocks = markdown
        .split("\n\n")
        .map(|it| it.trim_matches('\n').trim_end());
    (
        reader.title,
        blocks.filter(|it| !it.is_empty()).join("\n\n"),
    )
}

struct Reader<'a> {
    rest: &'a str,
    title: Option<String>,
    /// Whether the text is wanted without Markdown's escapes, as in code.
    is_plain: bool,
    depth: usize,
    picture: &'a dyn Fn(&str) -> String,
}

impl<'a> Reader<'a> {
    /// Skips `start`, if it comes next.
    fn skip(&mut self, start: &str) -> bool {
        let rest = self.rest.strip_prefix(start);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    /// Returns the source up to `end`, and skips `end`.
    fn until(&mut self, end: &str) -> &'a str {
        let before;
        (before, self.rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        before
    }

    fn next_character(&mut self) -> &'a str {
        let next;
        (next, self.rest) = self.rest.split_at(self.rest.ceil_char_boundary(1));
        next
    }

    fn literal(&self, text: &str) -> String {
        if self.is_plain {
            text.to_owned()
        } else {
            escaped(text)
        }
    }

    /// Reads to the end of the current group or environment.
    fn text(&mut self) -> String {
        if self.depth > DEEPEST {
            return escaped(std::mem::take(&mut self.rest));
        }
        self.depth += 1;
        let mut markdown = String::new();
        loop {
            markdown += &match self.next_character() {
                "" | "}" => break,
                "\\" if self.skip("end{") => {
                    self.until("}");
                    break;
                }
                "\\" => self.command(),
                "{" => self.text(),
                "%" => {
                    self.until("\n");
                    self.rest = self.rest.trim_start_matches([' ', '\t']);
                    continue;
                }
                "\n" => {
                    // Markdown would take an indented line for code.
                    self.rest = self.rest.trim_start_matches([' ', '\t']);
                    if markdown.ends_with(LINE_BREAK) && !self.rest.starts_with('\n') {
                        continue;
                    }
                    "\n".to_owned()
                }
                "$" if self.skip("$") => format!("$${}$$", self.until("$$")),
                "$" => format!("${}$", self.until("$")),
                "&" => CELL.to_string(),
                "~" => " ".to_owned(),
                "`" if self.skip("`") => "“".to_owned(),
                "`" => "‘".to_owned(),
                "'" if self.skip("'") => "”".to_owned(),
                "-" if !self.is_plain && self.skip("--") => "—".to_owned(),
                "-" if !self.is_plain && self.skip("-") => "–".to_owned(),
                other => self.literal(other),
            };
        }
        self.depth -= 1;
        markdown
    }

    /// Reads an argument in braces, after any optional one in brackets.
    fn argument(&mut self) -> String {
        if self.skip("[") {
            self.until("]");
        }
        self.rest = self.rest.trim_start();
        if self.skip("{") {
            self.text()
        } else {
            String::new()
        }
    }

    fn plain_argument(&mut self) -> String {
        let was_plain = std::mem::replace(&mut self.is_plain, true);
        let text = self.argument();
        self.is_plain = was_plain;
        text
    }

    fn command(&mut self) -> String {
        let after = self
            .rest
            .trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let name = match &self.rest[..self.rest.len() - after.len()] {
            "" => self.next_character(),
            name => {
                self.rest = after
                    .strip_prefix('*')
                    .unwrap_or(after)
                    .trim_start_matches(' ');
                name
            }
        };
        if let Some((_, symbol)) = SYMBOLS.iter().find(|(own, _)| *own == name) {
            return self.literal(symbol);
        }
        match name {
            "#" | "$" | "%" | "&" | "_" | "{" | "}" => self.literal(name),
            "\\" | "newline" => LINE_BREAK.to_owned(),
            "(" => format!("${}$", self.until("\\)")),
            "[" => format!("$${}$$", self.until("\\]")),
            "begin" => self.environment(),
            "item" => ITEM.to_string(),
            "par" => "\n\n".to_owned(),
            "section" => format!("\n\n## {}\n\n", self.argument()),
            "subsection" | "subsubsection" | "paragraph" => {
                format!("\n\n### {}\n\n", self.argument())
            }
            "emph" | "textit" if !self.is_plain => format!("*{}*", self.argument().trim()),
            "textbf" if !self.is_plain => format!("**{}**", self.argument().trim()),
            "texttt" if !self.is_plain => format!("`{}`", self.plain_argument()),
            "textsuperscript" => format!("^{}", self.argument()),
            "footnote" => format!(" ({})", self.argument()),
            "caption" => format!("\n\n{}\n\n", self.argument()),
            "verb" => {
                let delimiter = self.next_character();
                format!("`{}`", self.until(delimiter))
            }
            "includegraphics" => self.picture(),
            "illustration" => {
                let (_width, picture) = (self.argument(), self.picture());
                format!("{picture}{}\n\n", self.argument())
            }
            "problemname" => {
                self.title = Some(self.plain_argument()).filter(|it| !it.is_empty());
                String::new()
            }
            "label" | "ref" | "vspace" | "hspace" | "cline" | "href" => {
                self.argument();
                String::new()
            }
            // What is only for the PDF, such as setting up fonts.
            "ifplastex" => {
                self.until("\\fi\n");
                String::new()
            }
            _ => String::new(),
        }
    }

    fn picture(&mut self) -> String {
        let name = self.plain_argument();
        format!("\n\n![]({})\n\n", (self.picture)(&name))
    }

    fn environment(&mut self) -> String {
        let name = self.plain_argument();
        let end = format!("\\end{{{name}}}");
        let markdown = match name.trim_end_matches('*') {
            "verbatim" | "lstlisting" => fenced(self.until(&end)),
            "equation" | "align" | "displaymath" => format!("$${}$$", self.until(&end)),
            "itemize" | "description" => list(&self.text(), "- "),
            "enumerate" => list(&self.text(), "1. "),
            "tabular" => {
                let (_columns, body) = (self.argument(), self.text());
                let rows = body.split(LINE_BREAK).filter(|it| !it.trim().is_empty());
                let cells = |row: &str| row.split(CELL).map(str::to_owned).collect();
                statement::table(&rows.map(cells).collect_vec())
            }
            _ => {
                if self.skip("[") {
                    self.until("]");
                }
                self.text()
            }
        };
        format!("\n\n{}\n\n", markdown.trim())
    }
}

fn list(body: &str, marker: &str) -> String {
    let indent = format!("\n{}", " ".repeat(marker.len()));
    let item = |text: &str| format!("{marker}{}", text.trim().replace('\n', &indent));
    body.split(ITEM).skip(1).map(item).join("\n")
}
