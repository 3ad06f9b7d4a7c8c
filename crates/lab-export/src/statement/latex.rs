//! A statement as LaTeX, which Kattis's tools turn into both PDF and HTML.

use itertools::Itertools;
use lab_kit::Lang;
use pulldown_cmark::{Event, Tag};

use super::{Picture, Statement, events, formula};

const CHINESE_SETUP: &str = include_str!("../../templates/chinese.tex");

/// No line may end with one of these.
const OPENING_MARKS: &str = "（《“‘【「";
/// No line may start with one of these.
const CLOSING_MARKS: &str = "，。、；：！？）》”’】」…";

/// The tools add the example themselves.
pub(crate) fn document(title: &str, statement: &Statement, lang: Lang) -> String {
    let title = title.split_whitespace().join(" ");
    let name = escaped(&title, lang);
    let markdown = format!("{}\n\n{}", statement.body(lang), statement.notes);
    let body = format!(
        "\\problemname{{{name}}}\n\n{}",
        from_markdown(&markdown, &pictures(statement), lang)
    );
    let setup = if body.contains("\\zh{") {
        CHINESE_SETUP
    } else {
        ""
    };
    format!("%% plainproblemname: {title}\n{setup}{}\n", body.trim_end())
}

/// The statement's pictures that LaTeX can show.
pub(crate) fn pictures(statement: &Statement) -> Vec<&Picture> {
    let is_shown = |it: &&Picture| {
        [".png", ".jpg", ".jpeg"]
            .iter()
            .any(|end| it.name.ends_with(end))
    };
    statement.pictures.iter().filter(is_shown).collect()
}

fn from_markdown(markdown: &str, pictures: &[&Picture], lang: Lang) -> String {
    let mut latex = String::new();
    let mut open_tags = Vec::new();
    let mut is_first_cell = true;
    for event in events(markdown, pictures) {
        match event {
            // Text that only happens to lie between two dollar signs would not compile.
            _ if let Some(formula) = formula(&event) => {
                let is_tex = formula.is_ascii() && !formula.replace("\\%", "").contains(['%', '#']);
                latex += &if is_tex {
                    formula
                } else {
                    escaped(&formula, lang)
                };
            }
            Event::Start(tag) => {
                if tag == Tag::TableCell && !is_first_cell {
                    latex += " & ";
                }
                is_first_cell = matches!(tag, Tag::TableHead | Tag::TableRow);
                latex += &delimiters(&tag).0;
                open_tags.push(tag);
            }
            Event::End(_) => latex.extend(open_tags.pop().map(|tag| delimiters(&tag).1)),
            Event::Text(text) if matches!(open_tags.last(), Some(Tag::CodeBlock(_))) => {
                // Not `verbatim`, which has no Chinese and which a line of the text could end.
                let line = |line| format!("\\mbox{{{}}}", code(line, lang).replace(' ', "~"));
                latex.extend(text.lines().map(|it| line(it) + "\\\\\n"));
            }
            Event::Text(text) => latex += &escaped(&text, lang),
            Event::Code(text) => latex += &code(&text, lang),
            Event::SoftBreak => latex += "\n",
            Event::HardBreak => latex += "\\newline\n",
            _ => {}
        }
    }
    latex
}

/// What goes before and after the contents of `tag`.
fn delimiters(tag: &Tag) -> (String, &'static str) {
    let (before, after) = match tag {
        Tag::Heading { .. } => ("\\section*{", "}\n\n"),
        Tag::Paragraph => ("", "\n\n"),
        Tag::Emphasis => ("\\emph{", "}"),
        Tag::Strong => ("\\textbf{", "}"),
        Tag::BlockQuote(_) => ("\\begin{quote}\n", "\\end{quote}\n\n"),
        Tag::CodeBlock(_) => ("\\begin{flushleft}\n", "\\end{flushleft}\n\n"),
        Tag::List(Some(_)) => ("\\begin{enumerate}\n", "\\end{enumerate}\n\n"),
        Tag::List(None) => ("\\begin{itemize}\n", "\\end{itemize}\n\n"),
        Tag::Item => ("\\item ", "\n"),
        Tag::Table(columns) => {
            let columns = "l|".repeat(columns.len());
            let before = format!("\\begin{{center}}\n\\begin{{tabular}}{{|{columns}}}\n\\hline\n");
            return (before, "\\end{tabular}\n\\end{center}\n\n");
        }
        Tag::Image { dest_url, .. } => {
            let picture = format!("\\includegraphics[width=0.6\\textwidth]{{{dest_url}}}");
            return (
                format!("\\begin{{center}}\n{picture}\n\n"),
                "\n\\end{center}\n",
            );
        }
        Tag::TableHead | Tag::TableRow => ("", " \\\\ \\hline\n"),
        _ => ("", ""),
    };
    (before.to_owned(), after)
}

fn code(text: &str, lang: Lang) -> String {
    format!("\\texttt{{{}}}", escaped(text, lang))
}

fn escaped(text: &str, lang: Lang) -> String {
    // English and Chinese use the same quotation-mark characters, but in different fonts.
    let is_chinese = |&c: &char| c >= '\u{2E80}' || (lang == Lang::Zh && "“”‘’…".contains(c));
    let mut latex = String::new();
    for (is_chinese, run) in &text.chars().chunk_by(is_chinese) {
        if is_chinese {
            latex += &chinese(run);
        } else {
            latex.extend(run.map(escaped_character));
        }
    }
    // Two hyphens would be joined into a dash.
    latex.replace("--", "-{}-").replace("--", "-{}-")
}

fn escaped_character(character: char) -> String {
    match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        // After `\item`, a bare bracket would start its label.
        '[' | ']' => format!("{{{character}}}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '<' => "\\textless{}".to_owned(),
        '>' => "\\textgreater{}".to_owned(),
        // The text fonts lack these.
        '−' => "$-$".to_owned(),
        '≤' => "$\\le$".to_owned(),
        '≥' => "$\\ge$".to_owned(),
        '≠' => "$\\ne$".to_owned(),
        '²' => "\\textsuperscript{2}".to_owned(),
        _ => character.to_string(),
    }
}

/// Braces keep each mark on the same line as its character.
fn chinese(run: impl Iterator<Item = char>) -> String {
    let pieces = run.map(String::from).coalesce(|piece, next| {
        if piece.ends_with(|c| OPENING_MARKS.contains(c)) || CLOSING_MARKS.contains(&next) {
            Ok(piece + &next)
        } else {
            Err((piece, next))
        }
    });
    let braced = |piece: String| match piece.chars().count() {
        1 => piece,
        _ => format!("{{{piece}}}"),
    };
    format!("\\zh{{{}}}", pieces.map(braced).join(""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_become_a_command() {
        assert_eq!(
            from_markdown("- [a] 5% of `\\input{x_1} --`", &[], Lang::En),
            "\\begin{itemize}\n\\item {[}a{]} 5\\% of \
             \\texttt{\\textbackslash{}input\\{x\\_1\\} -{}-}\n\\end{itemize}\n\n"
        );
    }

    #[test]
    fn a_table_has_its_cells_parted() {
        let latex = from_markdown("| *a* | b |\n|---|---|\n| | 2 |", &[], Lang::En);
        assert!(latex.contains("{|l|l|}\n\\hline\n\\emph{a} & b \\\\ \\hline\n & 2 \\\\"));
    }

    #[test]
    fn chinese_marks_stay_with_their_characters() {
        assert_eq!(
            escaped("共 n 张（不含王）。", Lang::Zh),
            "\\zh{共} n \\zh{张{（不}含{王）。}}"
        );
    }
}
