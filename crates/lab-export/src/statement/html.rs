//! A statement as HTML.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use itertools::Itertools;
use lab_judge::Question;
use lab_kit::{Lang, text};
use pulldown_cmark::Event;
use pulldown_cmark::html::push_html;

use super::{Picture, Statement, events, formula};

/// A formula stays as text, which HUSTOJ and Hydro typeset themselves.
pub(crate) fn from_markdown(markdown: &str, pictures: &[Picture]) -> String {
    let as_text = |event| formula(&event).map_or(event, |it| Event::Text(it.into()));
    let mut html = String::new();
    push_html(
        &mut html,
        events(markdown, &pictures.iter().collect_vec()).map(as_text),
    );
    html
}

pub(crate) fn escaped(text: &str) -> String {
    let mut html = String::new();
    push_html(&mut html, [Event::Text(text.into())].into_iter());
    html
}

/// The example's input and output, under their headings.
pub(crate) fn example(example: &Question, lang: Lang) -> String {
    let (input, output) = (escaped(&example.input), escaped(&example.expected));
    text!(
        "<h2>Sample input</h2>\n<pre>{input}</pre>\n<h2>Sample output</h2>\n<pre>{output}</pre>\n",
        "<h2>样例输入</h2>\n<pre>{input}</pre>\n<h2>样例输出</h2>\n<pre>{output}</pre>\n",
    )
    .render(lang)
}

/// A page that needs no other file.
pub(crate) fn page(
    title: &str,
    statement: &Statement,
    samples: &[&Question],
    lang: Lang,
) -> String {
    let mut body = [
        from_markdown(&statement.body(lang), &statement.pictures),
        samples.iter().map(|it| example(it, lang)).collect(),
        from_markdown(&statement.notes, &statement.pictures),
    ]
    .concat();
    for Picture { name, bytes, .. } in &statement.pictures {
        // Browsers recognise every other format by its contents.
        let format = if name.ends_with(".svg") {
            "svg+xml"
        } else {
            "png"
        };
        let data = format!(
            "data:image/{format};base64,{}",
            BASE64_STANDARD.encode(bytes)
        );
        body = body.replace(
            &format!("<img src=\"{name}\""),
            &format!("<img src=\"{data}\""),
        );
    }
    format!(
        include_str!("../../templates/problem.html"),
        lang = lang.pick("en", "zh-CN"),
        title = escaped(title),
        body = body,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn raw_html_and_links_become_text() {
        assert_eq!(
            from_markdown(
                "A Vec<T> & [*its* file](src/a.rs)\n\n<script>x</script>",
                &[]
            ),
            "<p>A Vec&lt;T&gt; &amp; <em>its</em> file</p>\n<p>&lt;script&gt;x&lt;/script&gt;</p>\n"
        );
    }
}
