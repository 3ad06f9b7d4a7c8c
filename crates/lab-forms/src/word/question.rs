//! A place on a form, with all that the form says about it. Nothing here knows the course's marks.

use lab_judge::regex;
use lab_kit::layout::width;
use lab_office::word::{self, Slot, text_in};
use lab_office::xml::{self, Node};

use super::grid::{Cell, Grid, enclosing, unit_after_room};

/// Something that a form asks.
#[derive(Debug, Clone)]
pub(super) struct Question<'a> {
    /// The texts that name this place alone, the nearest first.
    pub(super) labels: Vec<String>,
    /// The texts that cover other places as well, such as a cell that is merged over several rows.
    pub(super) groups: Vec<String>,
    /// The text around it, which may show whose mark a plain `成绩` is.
    pub(super) nearby: String,
    /// What a column such as `满分` or `权重` says.
    pub(super) scale: Scale,
    /// Whether it is one of a table's criteria, or their sum.
    pub(super) is_in_rubric: bool,
    /// Whether it asks for a band, whatever its labels say.
    pub(super) wants_band: bool,
    pub(super) answer: Answer<'a>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Scale {
    pub(super) out_of: Option<f64>,
    /// A weight, which does not say whether the mark is out of that or out of 100.
    pub(super) percent: Option<f64>,
    /// Whether there seems to be a full mark that we cannot read.
    pub(super) is_unclear: bool,
}

/// How a question is answered.
#[derive(Debug, Clone)]
pub(super) enum Answer<'a> {
    Write(Slot<'a>),
    /// By ticking one of these.
    Choose(Vec<Choice<'a>>),
}

#[derive(Debug, Clone)]
pub(super) struct Choice<'a> {
    /// Such as `良` or `良好（80-89）`.
    pub(super) name: String,
    pub(super) slot: Slot<'a>,
    /// What is written there to choose it.
    pub(super) tick: &'static str,
}

impl<'a> Question<'a> {
    pub(super) fn new(labels: Vec<String>, answer: Answer<'a>) -> Question<'a> {
        Question {
            labels,
            groups: Vec::new(),
            nearby: String::new(),
            scale: Scale::default(),
            is_in_rubric: false,
            wants_band: matches!(answer, Answer::Choose(_)),
            answer,
        }
    }

    pub(super) fn paragraph(&self) -> Node<'a> {
        match &self.answer {
            Answer::Write(slot) => slot.paragraph,
            Answer::Choose(choices) => choices[0].slot.paragraph,
        }
    }

    /// What is written in its place already.
    pub(super) fn old_text(&self) -> String {
        match &self.answer {
            Answer::Write(slot) => slot.text(),
            Answer::Choose(_) => String::new(),
        }
    }

    /// Whether the instructor has typed a name in braces in its place.
    pub(super) fn has_braces(&self) -> bool {
        let Answer::Write(slot) = &self.answer else {
            return false;
        };
        regex!(r"^[\s_＿]*[{｛]").is_match(&(slot.text() + &slot.text_after()))
    }

    /// Word stores a text box a second time, for older programs.
    pub(super) fn is_a_copy(&self) -> bool {
        enclosing(self.paragraph(), "Fallback").is_some()
    }

    /// Its name in our messages, which is also what `[columns]` would call it.
    pub(super) fn name(&self) -> String {
        let labels = self
            .labels
            .iter()
            .filter(|it| it.contains(char::is_alphabetic));
        let shortest = labels.min_by_key(|it| width(it));
        lab_course::shorten(&tidy(shortest.map_or("□", |it| it)), 40)
    }

    /// Adds what the cells beside or above it say, if it is in a table.
    pub(super) fn look_around(&mut self, grids: &[Grid<'a>]) {
        let paragraph = self.paragraph();
        let node = enclosing(paragraph, "tc");
        let found = (grids.iter()).find_map(|grid| Some((grid, grid.cell_of(node?)?)));
        let Some((grid, cell)) = found else {
            self.nearby = text_in(paragraph);
            return;
        };
        self.nearby.clone_from(&cell.text);
        let is_label = |it: &Cell| {
            self.labels
                .first()
                .is_some_and(|own| tidy(own) == tidy(&it.text))
        };
        let mut left = grid.left_of(cell);
        if left.first().is_some_and(|it| is_label(it)) {
            left.remove(0);
        } else if let Some(label) = grid.above(cell).filter(|it| is_label(it)) {
            let wider = grid
                .above(label)
                .filter(|it| it.columns.len() > label.columns.len());
            self.groups.extend(wider.map(|it| it.text.clone()));
        }
        let (groups, own): (Vec<_>, Vec<_>) = left
            .into_iter()
            .partition(|it| it.rows.len() > cell.rows.len());
        self.groups.extend(groups.iter().map(|it| it.text.clone()));
        let own = own.iter().take_while(|it| !it.is_free);
        self.labels.extend(own.map(|it| it.text.clone()));
    }
}

/// The blanks that have a label of their own.
pub(super) fn labelled<'a>(
    root: Node<'a>,
    grids: &[Grid<'a>],
    is_known: impl Fn(&str) -> bool,
) -> Vec<Question<'a>> {
    let mut all: Vec<Question> = Vec::new();
    for (label, slot) in word::labelled_slots(root) {
        // A cell may have a label above it and then one beside it, which is the likelier.
        let is_same_place =
            |it: &&Question| matches!(&it.answer, Answer::Write(own) if *own == slot);
        match all.last().filter(is_same_place) {
            Some(above) if is_known(&above.labels[0]) && !is_known(&label) => continue,
            Some(_) => _ = all.pop(),
            None => {}
        }
        let after = slot.text() + &slot.text_after();
        let mut question = Question::new(vec![label], Answer::Write(slot));
        question.scale = Scale::of_unit(&after);
        question.look_around(grids);
        all.push(question);
    }
    all
}

/// The places that the instructor has marked by typing a name in braces, such as `{报告（20分）}`.
pub(super) fn in_braces(root: Node<'_>) -> Vec<(String, Slot<'_>)> {
    let mut all = Vec::new();
    for paragraph in xml::descendants(root, "p") {
        let text = word::Paragraph::new(paragraph).text();
        for found in regex!(r"[{｛]+([^{}｛｝;=,]{1,40})[}｝]+").captures_iter(&text) {
            let slot = Slot::of_bytes(paragraph, &text, found.get_match().range());
            all.push((found[1].to_owned(), slot));
        }
    }
    all
}

impl Scale {
    pub(super) const UNCLEAR: Scale = Scale {
        out_of: None,
        percent: None,
        is_unclear: true,
    };

    /// Reads the start of what follows a blank, such as `/20` or `分（满分20分）`.
    pub(super) fn of_unit(text: &str) -> Scale {
        let unit = regex!(r"^[\s_＿]*分?\s*([/／]\s*[\d.]+|[（(][^）)]*[）)])").captures(text);
        unit.map_or(Scale::default(), |it| Scale::of_label(&it[1]))
    }

    pub(super) fn of_label(text: &str) -> Scale {
        let label = lab_class::Label::read(text);
        Scale {
            out_of: label.out_of,
            percent: label.percent,
            is_unclear: false,
        }
    }

    /// Both together. Two different full marks make it unclear.
    pub(super) fn and(self, other: Scale) -> Scale {
        let differ = (self.out_of.zip(other.out_of)).is_some_and(|(a, b)| a != b);
        Scale {
            out_of: self.out_of.or(other.out_of),
            percent: self.percent.or(other.percent),
            is_unclear: self.is_unclear || other.is_unclear || differ,
        }
    }
}

/// What must stay after a mark that replaces the `old` text. `None` if that is no room for a mark.
pub(super) fn unit_in(old: &str) -> Option<&str> {
    let is_sample = regex!(r"^[\s_＿]*[×xX*＊]+[\s_＿]*$").is_match(old);
    unit_after_room(old).or(is_sample.then_some(""))
}

/// A label on one line, without the padding that spreads Chinese letters out.
pub(super) fn tidy(label: &str) -> String {
    let words = Vec::from_iter(label.split_whitespace());
    let label = words.join(if label.is_ascii() { " " } else { "" });
    label.trim_end_matches([':', '：', ' ']).to_owned()
}
