//! One file in the Free Problem Set format, for HUSTOJ and Hydro.

mod special_judge;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use lab_course::{Failure, Limits};
use lab_judge::Exam;
use lab_kit::{Lang, text};

use crate::statement::{Statement, html};
use crate::{Export, File, cases};

/// `problems.xml`. It contains no solution, because Hydro would show that to students.
pub fn files(export: &Export) -> Result<Vec<File>, Failure> {
    let mut xml =
        String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<fps version=\"1.6\">\n");
    for exam in export.exams {
        let item = item(
            exam,
            exam.exercise().limits(export.course.limits),
            export.lang,
        )?;
        check_characters(&item).map_err(|failure| failure.in_file(exam.topic()))?;
        xml += &item;
    }
    Ok(vec![File::new("problems.xml", xml + "</fps>\n")])
}

/// Whether this problem gets a special judge, which Hydro's importer leaves out.
pub fn has_special_judge(exam: &Exam) -> bool {
    matches!(special_judge::of(exam.exercise()), Ok(Some(_)))
}

fn item(exam: &Exam, limits: Limits, lang: Lang) -> Result<String, Failure> {
    cases::refuse_data_files(exam, "FPS")?;
    // HUSTOJ has room for one sample.
    let example = cases::samples(exam).first().copied();
    let statement = Statement::of(exam.exercise(), example.as_slice(), lang)?;
    let as_html = |markdown| html::from_markdown(markdown, &statement.pictures);
    let (seconds, memory_mib) = (limits.time.as_secs_f64(), limits.memory >> 20);
    let mut elements = vec![
        element("title", &html::escaped(exam.exercise().title(lang))),
        format!("<time_limit unit=\"s\">{seconds}</time_limit>"),
        format!("<memory_limit unit=\"mb\">{memory_mib}</memory_limit>"),
        prose("description", &as_html(&statement.task)),
        prose("input", &as_html(&statement.input)),
        prose("output", &as_html(&statement.output)),
    ];

    let mut hint = as_html(&statement.notes);
    // Hydro pastes a sample into its page unescaped, while HUSTOJ also runs it as a test. So a
    // sample must not contain markup, and cannot be escaped either.
    match example {
        Some(it) if it.input.contains(['<', '&']) || it.expected.contains(['<', '&']) => {
            hint.insert_str(0, &html::example(it, lang));
        }
        Some(it) => elements.extend([
            element("sample_input", &it.input),
            element("sample_output", &it.expected),
        ]),
        None => {}
    }

    for (number, question) in (1..).zip(exam.questions()) {
        for (tag, data) in [
            ("test_input", &question.input),
            ("test_output", &question.expected),
        ] {
            // HUSTOJ sorts by name. Hydro needs a number at the end, and would read `1-2` as a
            // subtask.
            elements.push(format!(
                "<{tag} name=\"test{number:03}\">{}</{tag}>",
                cdata(data)
            ));
        }
    }
    for picture in &statement.pictures {
        let name = element("src", &picture.name);
        let bytes = element("base64", &BASE64_STANDARD.encode(&picture.bytes));
        elements.push(format!("<img>{name}{bytes}</img>"));
    }
    if let Some((language, code)) = special_judge::of(exam.exercise())? {
        elements.push(format!(
            "<spj language=\"{}\">{}</spj>",
            language.name(),
            cdata(&code)
        ));
    }
    // Both judges make a tag of each word of the source.
    elements.extend([prose("hint", &hint), element("source", "cardlab")]);
    Ok(format!("<item>\n{}\n</item>\n", elements.join("\n")))
}

/// HUSTOJ would read the brackets of `a[i]` as BBCode, and Hydro `[md]` as a switch to Markdown.
/// An entity would not help, since HUSTOJ decodes it first.
fn prose(tag: &str, html: &str) -> String {
    element(tag, &html.replace('[', "[<span></span>"))
}

fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", cdata(text))
}

/// `]]>` would end the CDATA section, so it is split across two sections.
fn cdata(text: &str) -> String {
    format!("<![CDATA[{}]]>", text.replace("]]>", "]]]]><![CDATA[>"))
}

/// Refuses characters that XML forbids. A single one would make an importer refuse the whole file.
fn check_characters(xml: &str) -> Result<(), Failure> {
    let is_forbidden = |c: &char| match c {
        '\t' | '\n' | '\r' => false,
        _ => matches!(c, ..' ' | '\u{FFFE}' | '\u{FFFF}'),
    };
    match xml.chars().find(is_forbidden).map(u32::from) {
        None => Ok(()),
        Some(code) => Err(text!(
            "the assignment or a case contains the character U+{code:04X}, which XML does not \
             allow",
            "题目说明或测试用例中含有 XML 不允许的字符 U+{code:04X}",
        )
        .into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_end_its_section_or_become_bbcode() {
        assert_eq!(cdata("a]]>b"), "<![CDATA[a]]]]><![CDATA[>b]]>");
        assert_eq!(
            prose("hint", "a[i]"),
            "<hint><![CDATA[a[<span></span>i]]]></hint>"
        );
    }

    #[test]
    fn a_character_that_xml_forbids_is_named() {
        assert!(check_characters("1\t2\r\n约瑟夫").is_ok());
        let failure = check_characters("1\u{1A}").unwrap_err();
        assert!(failure.message(Lang::En).contains("U+001A"));
    }
}
