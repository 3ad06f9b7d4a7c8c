//! Boxes for a band, as in `□优 □良 □中` or `优（ ）良（ ）中（ ）`.

use itertools::Itertools;
use lab_course::CourseSettings;
use lab_judge::regex;
use lab_kit::half_width;
use lab_office::word::{Paragraph, Slot};
use lab_office::xml::{self, Node};

use super::grid::{Grid, enclosing};
use super::question::{Answer, Choice, Question};

/// Each set of boxes. One set may be spread over several lines, or over the cells of a row.
pub(super) fn find<'a>(
    root: Node<'a>,
    grids: &[Grid<'a>],
    course: &CourseSettings,
) -> Vec<Question<'a>> {
    let mut sets: Vec<(String, Vec<Choice>)> = Vec::new();
    let mut previous: Option<(Node, bool)> = None;
    for paragraph in xml::descendants(root, "p") {
        let (label, choices) = read_line(paragraph, course);
        let before = previous.replace((paragraph, !choices.is_empty()));
        let before = before.filter(|(it, _)| enclosing(*it, "tr") == enclosing(paragraph, "tr"));
        match (before, sets.last_mut()) {
            _ if choices.is_empty() => {}
            (Some((_, true)), Some((_, set))) if label.is_empty() => set.extend(choices),
            (Some((line, false)), _) if label.is_empty() && line.parent() == paragraph.parent() => {
                sets.push((Paragraph::new(line).text().trim().to_owned(), choices));
            }
            _ => sets.push((label, choices)),
        }
    }
    let question = |(label, choices): (String, _)| {
        let labels = Vec::from_iter(Some(label).filter(|it| !it.is_empty()));
        let mut question = Question::new(labels, Answer::Choose(choices));
        question.look_around(grids);
        question
    };
    sets.into_iter().map(question).collect()
}

/// The label that stands before a paragraph's boxes, and the boxes.
fn read_line<'a>(paragraph: Node<'a>, course: &CourseSettings) -> (String, Vec<Choice<'a>>) {
    let text = Paragraph::new(paragraph).text();
    // U+F0A8 and U+F0A3 are boxes in the Wingdings fonts.
    let signs = regex!(r"[□☐▢◻⬜\u{F0A8}\u{F0A3}]|[（(](\s+)[）)]");
    let signs = signs.captures_iter(&text).collect_vec();
    let Some(first) = signs.first() else {
        return (String::new(), Vec::new());
    };
    let pieces = signs.iter().map(|it| it.get_match().range());
    let bounds = pieces.flat_map(|it| [it.start, it.end]);
    let bounds = [0].into_iter().chain(bounds).chain([text.len()]);
    let mut words = bounds
        .tuples()
        .map(|(from, to)| &text[from..to])
        .collect_vec();

    // If a band stands before the first box, each box follows its word.
    let lead = text[..first.get_match().start()].trim_end();
    let last_word = lead
        .rsplit([' ', '\u{3000}', ':', '：'])
        .next()
        .unwrap_or(lead);
    let follows = names_a_band(last_word, course);
    let lead = if follows {
        &lead[..lead.len() - last_word.len()]
    } else {
        lead
    };
    words[0] = last_word;

    let choice = |(sign, name): (&regex::Captures, &&str)| {
        let (range, tick) = sign
            .get(1)
            .map_or((sign.get_match().range(), "☑"), |it| (it.range(), "√"));
        Choice {
            name: (*name).to_owned(),
            slot: Slot::of_bytes(paragraph, &text, range),
            tick,
        }
    };
    let names = &words[usize::from(!follows)..];
    // Other blanks may come earlier in the line.
    let label = regex!(r"(?:(?:[一-鿿]\s+)+[一-鿿]|[A-Za-z ]+|[^\s_＿:：]+)[\s:：]*$").find(lead);
    let label = label.map_or("", |it| it.as_str().trim());
    (
        label.to_owned(),
        signs.iter().zip(names).map(choice).collect(),
    )
}

pub(super) fn names_a_band(text: &str, course: &CourseSettings) -> bool {
    course.points_of_band(&split(text).0).is_some()
}

/// The course's band for each of the `choices`. `None` unless the form has exactly the course's
/// bands, starting at the same marks.
pub(super) fn bands_of(choices: &[Choice], course: &CourseSettings) -> Option<Vec<String>> {
    let band = |choice: &Choice| {
        let (name, lowest) = split(&choice.name);
        let own = course
            .bands
            .iter()
            .find(|(own, _)| *own == name)
            .map(|it| it.0.as_str());
        let band = own.or_else(|| course.band(course.points_of_band(&name)?))?;
        let &(_, from) = course.bands.iter().find(|(own, _)| own == band)?;
        (from == 0.0 || lowest.is_none_or(|it| it == from)).then(|| band.to_owned())
    };
    let bands: Vec<String> = choices.iter().map(band).collect::<Option<_>>()?;
    (bands.len() == course.bands.len() && bands.iter().all_unique()).then_some(bands)
}

/// `良 好（80-89）` is `良好` and 80.
fn split(text: &str) -> (String, Option<f64>) {
    let text = half_width(text);
    let parts =
        regex!(r"^[\s、,;/]*((?:[一-鿿]\s?)+|[A-Za-z]+[+-]?)\s*(\([^)]*\)|[<>≥≤\d][\d\s\-~—–.]*)?");
    let Some(found) = parts.captures(&text) else {
        return (String::new(), None);
    };
    let range = found.get(2).map_or("", |it| it.as_str());
    let numbers = regex!(r"[0-9]+(?:\.[0-9]+)?").find_iter(range);
    let lowest = numbers
        .filter_map(|it| it.as_str().parse().ok())
        .reduce(f64::min);
    (found[1].split_whitespace().collect(), lowest)
}
