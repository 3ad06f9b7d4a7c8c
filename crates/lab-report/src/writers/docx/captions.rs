//! Captions whose numbers are fields, so that Word renumbers them when a figure is inserted.

use std::collections::HashMap;

use lab_judge::regex;

use super::elements::{field, run};

/// Writes the captions of one document, in their order.
#[derive(Debug, Default)]
pub(super) struct Captions {
    /// Whether the numbers include the chapter's. In a school's template our chapters are spread
    /// over its headings, so each kind is counted through the whole report.
    pub(super) by_chapter: bool,
    counts: HashMap<String, usize>,
}

impl Captions {
    /// The runs for a `caption` such as `Table 4-2. Modules`.
    pub(super) fn runs(&mut self, caption: &str) -> String {
        let Some(parts) = regex!(r"(?s)^(\S+) (?:([0-9A-Z]+)-)?([0-9]+)(.*)").captures(caption)
        else {
            return run(caption, "");
        };
        let (kind, count, title) = (&parts[1], &parts[3], &parts[4]);
        let within_chapter =
            || run("-", "") + &field(&format!(r"SEQ {kind} \* ARABIC \s 1"), count, "");
        let number = match parts.get(2).map(|it| it.as_str()) {
            _ if !self.by_chapter => {
                let count = self.counts.entry(kind.to_owned()).or_default();
                *count += 1;
                field(&format!(r"SEQ {kind} \* ARABIC"), &count.to_string(), "")
            }
            // The chapters that have no number share a count of their own.
            None => field(&format!(r"SEQ {kind}0 \* ARABIC"), count, ""),
            Some("A") => run("A", "") + &within_chapter(),
            Some(chapter) => field(r"STYLEREF 1 \s", chapter, "") + &within_chapter(),
        };
        self.counts.entry(kind.to_owned()).or_default();
        [run(&format!("{kind} "), ""), number, run(title, "")].concat()
    }

    /// Hidden fields that start a new chapter's counts. Word does this itself because of `\s 1`,
    /// but LibreOffice ignores that switch.
    pub(super) fn restart(&self) -> String {
        let mut kinds = Vec::from_iter(self.counts.keys().filter(|_| self.by_chapter));
        kinds.sort();
        let restart = |kind| {
            field(
                &format!(r"SEQ {kind} \r 0 \h"),
                "",
                "<w:rPr><w:vanish/></w:rPr>",
            )
        };
        kinds.into_iter().map(restart).collect()
    }
}
