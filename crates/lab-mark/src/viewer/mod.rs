//! Turns a student's report into something that a browser shows and does not run.

mod pdf;
mod word;

use std::path::Path;

use lab_course::{Failure, disk};
use lab_judge::regex;
use lab_kit::{Lang, text};
use lab_office::xml::escape;
use lab_office::{Kind, Package};
use pulldown_cmark::{Options, Parser};

use crate::reply::Reply;

pub(crate) const MOST_MIB: u64 = 200;

const STYLE: &str = include_str!("../../templates/document.css");

/// The file at `path`, or else a page that says why it cannot be shown.
pub(crate) fn show(path: &Path, lang: Lang) -> Reply {
    try_to_show(path, lang).unwrap_or_else(|why| {
        let advice = lang.pick(
            "This file cannot be shown here. Download it to read it.",
            "此文件无法在这里显示，请下载后阅读。",
        );
        let why = escape(why.message(lang));
        page(&format!("<h3>{advice}</h3><p class=note>{why}</p>"), lang)
    })
}

fn try_to_show(path: &Path, lang: Lang) -> Result<Reply, Failure> {
    let bytes = || disk::read_at_most(path, MOST_MIB);
    let text = || bytes().map(|bytes| disk::as_text(&bytes));
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    Ok(match ending.to_str().unwrap_or_default() {
        "pdf" => Reply::pdf(pdf::without_scripts(bytes()?)?),
        "doc" | "docx" | "wps" => {
            let package = Package::open(path, Kind::Word)?;
            page(&word::to_html(&package, lang)?, lang)
        }
        "html" => Reply::inert(without_connections(&text()?)),
        "md" => page(&without_connections(&markdown_to_html(&text()?)), lang),
        "odt" => return Err(text!("It is an OpenDocument file.", "这是 ODT 文件。").into()),
        _ => page(&format!("<pre>{}</pre>", escape(&text()?)), lang),
    })
}

fn page(body: &str, lang: Lang) -> Reply {
    let code = lang.pick("en", "zh-CN");
    Reply::inert(format!(
        "<!DOCTYPE html><html lang={code}><style>{STYLE}</style><body>{body}"
    ))
}

fn markdown_to_html(markdown: &str) -> String {
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, Parser::new_ext(markdown, options));
    html
}

/// The reply's policy stops all loading, but a browser may still open a connection in advance for
/// these elements. Each becomes a `wbr`, which shows nothing.
fn without_connections(html: &str) -> String {
    let elements = regex!(r"(?i)<(?:base|frame|iframe|link|meta)\b");
    elements.replace_all(html, "<wbr ").into_owned()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// The policy and the body of the reply.
    fn shown(name: &str, bytes: &[u8]) -> (String, String) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        let (head, body) = show(&path, Lang::En).into_response().into_parts();
        let policy = head.headers["content-security-policy"].to_str().unwrap();
        (policy.to_owned(), body.to_string().unwrap())
    }

    #[test]
    fn every_kind_of_text_is_shown_in_a_sandbox() {
        for (name, bytes, expected) in [
            ("a.TXT", &b"\xB1\xA8\xB8\xE6<b>"[..], "<pre>报告&lt;b&gt;"),
            ("a.svg", b"<svg onload=f()>", "<pre>&lt;svg"),
            ("a.md", b"|a|\n|-|\n|*b*|", "<td><em>b</em></td>"),
            ("a.html", b"<LINK rel=preconnect>", "<wbr  rel=preconnect>"),
            ("a.pdf", b"<script>f()</script>", "not a PDF"),
            ("<i>.docx", b"PK", "&lt;i&gt;.docx"),
        ] {
            if cfg!(windows) && name.contains('<') {
                continue;
            }
            let (policy, body) = shown(name, bytes);
            assert!(policy.starts_with("sandbox allow-same-origin; default-src 'none'"));
            assert!(body.contains(expected), "{body}");
        }
    }
}
