//! A source file with its colours, and with the findings and comments that belong to each line.

use std::path::Path;

use itertools::Itertools;
use lab_class::{LineComment, ProgramView};
use lab_course::{Language, TextFile};
use lab_kit::Lang;
use lab_office::xml::escape;
use serde::Serialize;

/// A longer file is a library or a table of data, and would make the page slow.
const MOST_LINES: usize = 5000;

#[derive(Debug, Serialize)]
pub(crate) struct Listing<'a> {
    path: &'a str,
    /// The lines that are shown, as they were written.
    text: String,
    lines_left_out: usize,
    /// The comments whose lines the student has since changed.
    stray_comments: Vec<&'a LineComment>,
    passages: Vec<Passage<'a>>,
}

/// Some lines, and the notes on the last of them.
#[derive(Debug, Default, Serialize)]
struct Passage<'a> {
    /// A template is too slow for the thousands of tokens in a program, so this is made here.
    html: String,
    findings: Vec<&'a str>,
    comments: Vec<&'a LineComment>,
}

impl<'a> Listing<'a> {
    pub(crate) fn of(file: &'a TextFile, program: &ProgramView<'a>, lang: Lang) -> Listing<'a> {
        let text = file.text.lines().take(MOST_LINES).join("\n");
        let findings = program.findings.iter();
        let findings = findings.filter_map(|it| Some((it.file.as_ref()?, it.line?, &*it.message)));
        let uses = program.library_uses.iter();
        let uses = uses.map(|it| (&it.file, it.line, it.flag.label(lang)));
        let findings = findings
            .chain(uses)
            .filter(|(path, ..)| **path == file.path);
        let mut findings = findings.map(|(_, line, it)| (line, it)).into_group_map();
        let comments = program.comments.iter().filter(|it| it.file == file.path);
        let mut comments = comments.map(|&it| (it.line_in(&text), it)).into_group_map();

        let language = Language::of(Path::new(&file.path)).unwrap_or(Language::C);
        let (mut passages, mut passage) = (Vec::new(), Passage::default());
        for (number, line) in (1..).zip(lab_report::highlighted(&(text.clone() + "\n"), language)) {
            let token = |(class, text): &(&str, String)| match *class {
                "plain" => escape(text),
                _ => format!("<span class={class}>{}</span>", escape(text)),
            };
            let code = line.iter().map(token).join("");
            passage.html +=
                &format!("<div class=line data-number={number}><code>{code}</code></div>");
            passage.findings = findings.remove(&number).unwrap_or_default();
            passage.comments = comments.remove(&Some(number)).unwrap_or_default();
            if !passage.findings.is_empty() || !passage.comments.is_empty() {
                passages.push(std::mem::take(&mut passage));
            }
        }
        passages.push(passage);
        Listing {
            path: &file.path,
            lines_left_out: file.text.lines().count().saturating_sub(MOST_LINES),
            text,
            stray_comments: comments.remove(&None).unwrap_or_default(),
            passages,
        }
    }
}
