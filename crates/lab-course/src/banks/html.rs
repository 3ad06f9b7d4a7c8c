//! A statement's HTML as Markdown.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use itertools::Itertools;

use super::statement::{self, escaped, fenced};

/// An element that is nested deeper than this is treated as plain text.
const DEEPEST: usize = 100;

/// The elements that have no end tag.
const EMPTY: [&str; 8] = ["br", "col", "hr", "img", "input", "link", "meta", "wbr"];

/// An element that has begun and not ended.
#[derive(Default)]
struct Element {
    name: String,
    class: String,
    /// The text of a KaTeX formula's MathML.
    flat_formula: String,
    /// The `src` of a picture.
    address: String,
    /// What it holds so far.
    markdown: String,
    /// The pieces that it holds besides text: a table's rows, a row's cells, or a formula's TeX.
    rows: Vec<Vec<String>>,
    /// For a list, how many items it has so far.
    items: usize,
}

pub(super) fn to_markdown(html: &str) -> String {
    if let Some(markdown) = unwrapped_markdown(html.trim()) {
        return markdown.trim().to_owned();
    }
    let mut open = vec![Element::default()];
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    for token in Tokenizer::new_with_emitter(&*without_bbcode(html), emitter).flatten() {
        match token {
            Token::StartTag(tag) => start(&mut open, &tag),
            Token::EndTag(tag) => end(&mut open, &String::from_utf8_lossy(&tag.name)),
            Token::String(text) => add_text(&mut open, &String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    while open.len() > 1 {
        close(&mut open);
    }
    tidied(&open[0].markdown)
}

/// `html` with its entities decoded. A title may contain `<`, so there are no tags in it.
pub(super) fn to_text(html: &str) -> String {
    let html = html.replace('<', "&lt;");
    let text = |token| match token {
        Token::String(text) => Some(String::from_utf8_lossy(&text).into_owned()),
        _ => None,
    };
    let text: String = Tokenizer::new(&*html).flatten().filter_map(text).collect();
    text.split_whitespace().join(" ")
}

/// HUSTOJ marks a text that is in Markdown already.
fn unwrapped_markdown(html: &str) -> Option<String> {
    if html.contains("[md]") {
        return Some(html.replace("[md]", "").replace("[/md]", ""));
    }
    let (tag, rest) = html.split_once('>')?;
    let (_, class) = tag.split_once("class=")?;
    let inside = rest
        .strip_suffix("</span>")
        .or(rest.strip_suffix("</div>"))?;
    let is_marked = class.split(['"', '\'', ' ']).any(|it| it == "md");
    is_marked.then(|| inside.to_owned())
}

/// HUSTOJ shows the text between `[code]` and `[/code]` as it is.
fn without_bbcode(html: &str) -> String {
    let (mut done, mut rest) = (String::new(), html);
    while let Some((before, after)) = rest.split_once("[/code]")
        && let Some((text, tagged)) = before.split_once("[code")
        && let Some((_, code)) = tagged.split_once(']')
    {
        done += &format!("{text}<pre>{}</pre>", code.replace('<', "&lt;"));
        rest = after;
    }
    done + rest
}

fn start(open: &mut Vec<Element>, tag: &StartTag<()>) {
    let attribute = |name: &str| {
        let value = tag.attributes.get(name.as_bytes());
        value.map_or(String::new(), |it| String::from_utf8_lossy(it).into_owned())
    };
    let name = String::from_utf8_lossy(&tag.name).into_owned();
    // These may leave out their end tags.
    let ended: &[&str] = match &*name {
        "td" | "th" => &["td", "th"],
        "tr" => &["td", "th", "tr"],
        "li" => &["li"],
        "p" => &["p"],
        _ => &[],
    };
    while open.last().is_some_and(|it| ended.contains(&&*it.name)) {
        close(open);
    }
    // A raw `<` in a formula hides the end of its MathML, which would swallow the rest.
    if attribute("class") == "katex-html"
        && let Some(depth) = open.iter().position(|it| it.class == "katex-mathml")
    {
        open.truncate(depth);
    }
    if open.len() < DEEPEST {
        let is_empty = tag.self_closing || EMPTY.contains(&&*name);
        open.push(Element {
            name,
            class: attribute("class"),
            address: attribute("src"),
            ..Element::default()
        });
        if is_empty {
            close(open);
        }
    }
}

fn end(open: &mut Vec<Element>, name: &str) {
    if let Some(depth) = open.iter().rposition(|it| it.name == name) {
        while open.len() > depth {
            close(open);
        }
    }
}

fn is_verbatim(open: &[Element]) -> bool {
    let names = ["pre", "code", "tt", "annotation"];
    open.iter().any(|it| names.contains(&&*it.name))
}

fn add_text(open: &mut [Element], text: &str) {
    let is_verbatim = is_verbatim(open);
    let markdown = &mut open.last_mut().expect("the root stays").markdown;
    if is_verbatim {
        return markdown.push_str(&text.replace('\u{A0}', " "));
    }
    let spaced = text.chars().map(|c| {
        if c.is_ascii_whitespace() || c == '\u{A0}' {
            ' '
        } else {
            c
        }
    });
    let text: String = spaced.dedup_by(|&a, &b| a == ' ' && b == ' ').collect();
    let text = if markdown.ends_with(['\n', ' ']) {
        text.trim_start()
    } else {
        &text
    };
    // A formula between dollar signs stays as it is.
    let dollars = text.matches('$').count();
    let piece = |(index, piece): (usize, &str)| match index % 2 == 1 && index < dollars {
        true => piece.to_owned(),
        false => escaped(piece),
    };
    *markdown += &text.split('$').enumerate().map(piece).join("$");
}

/// Ends the innermost element, and adds its Markdown to its parent's.
fn close(open: &mut Vec<Element>) {
    let element = open.pop().expect("the root stays");
    let is_verbatim = is_verbatim(open);
    let parent = open.last_mut().expect("the root stays");
    let (text, words) = (&element.markdown, element.markdown.trim());
    let marked = |before: &str, after: &str| match words.is_empty() || words.contains('\n') {
        true => text.clone(),
        false => text.replacen(words, &format!("{before}{words}{after}"), 1),
    };
    let is_one_word = words.chars().all(char::is_alphanumeric);
    let markdown = match &*element.name {
        "br" if is_verbatim => "\n".to_owned(),
        _ if is_verbatim => text.clone(),
        "script" | "style" | "head" => String::new(),
        // KaTeX writes a formula three times: as MathML, as TeX in an annotation, and as HTML.
        "annotation" => return parent.rows.push(vec![words.to_owned()]),
        _ if element.class.split(' ').any(|it| it == "katex") && !element.rows.is_empty() => {
            format!("${}$", element.rows.concat().concat())
        }
        _ if element.class == "katex-mathml" => {
            parent.flat_formula = words.to_owned();
            return parent.rows.extend(element.rows);
        }
        _ if let Some(tex) = tex_after(&element.flat_formula, words) => format!("${tex}$"),
        "td" | "th" => return parent.rows.push(vec![words.to_owned()]),
        "tr" => return parent.rows.push(element.rows.concat()),
        "table" => format!("\n\n{words}\n\n{}\n", statement::table(&element.rows)),
        "li" => {
            parent.items += 1;
            let marker = match &*parent.name {
                "ol" => format!("{}. ", parent.items),
                _ => "- ".to_owned(),
            };
            let indent = format!("\n{}", " ".repeat(marker.len()));
            format!("\n{marker}{}\n", tidied(text).replace('\n', &indent))
        }
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" if !words.is_empty() => {
            format!("\n\n### {}\n\n", words.split_whitespace().join(" "))
        }
        "p" | "div" | "ul" | "ol" | "blockquote" | "center" | "hr" => format!("\n\n{words}\n\n"),
        "pre" => format!("\n\n{}\n\n", fenced(text.trim_end())),
        "code" | "tt" if words.contains('\n') => format!("\n\n{}\n\n", fenced(text.trim_end())),
        "code" | "tt" => marked("`", "`"),
        "b" | "strong" => marked("**", "**"),
        "sup" if is_one_word => marked("^", ""),
        "sup" => marked("^(", ")"),
        "sub" if is_one_word => marked("\\_", ""),
        "sub" => marked("\\_(", ")"),
        "br" => "  \n".to_owned(),
        "img" => format!("![]({})", element.address.replace(' ', "%20")),
        _ => {
            parent.rows.extend(element.rows);
            text.clone()
        }
    };
    parent.markdown += &markdown;
}

/// Leaves one blank line between blocks. Blocks of code stay as they are.
fn tidied(markdown: &str) -> String {
    let (mut lines, mut is_code) = (Vec::<&str>::new(), false);
    for line in markdown.trim().lines() {
        is_code ^= line.trim_start().starts_with("```");
        if is_code || !line.trim().is_empty() {
            lines.push(line);
        } else if let Some(last) = lines.last_mut().filter(|it| !it.is_empty()) {
            *last = last.trim_end();
            lines.push("");
        }
    }
    lines.join("\n")
}

/// Some editors drop MathML's tags, which leaves its symbols and then the TeX, as in
/// `W2\frac{W}{2}`. The same symbols are `shown` in KaTeX's HTML, but there they read `2W`.
fn tex_after(flat_formula: &str, shown: &str) -> Option<String> {
    if flat_formula.is_empty() {
        return None;
    }
    let is_symbol = |c: &char| !c.is_whitespace() && !"\\\u{200B}".contains(*c);
    let shown = shown.chars().filter(is_symbol).sorted().collect_vec();
    let mut rest = flat_formula.chars();
    let symbols = rest.by_ref().filter(is_symbol).take(shown.len()).sorted();
    let is_found = !shown.is_empty() && symbols.eq(shown);
    let tex = statement::unescaped(rest.as_str().trim());
    (is_found && tex.contains(['{', '^', '_'])).then_some(tex)
}
