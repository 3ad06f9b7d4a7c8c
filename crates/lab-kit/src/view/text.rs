//! Draws views as lines of text.
//!
//! The drawing uses only ASCII, because a Chinese console shows box-drawing characters twice as
//! wide as other consoles do. No information depends on colour alone.

use clap::builder::styling::Style;
use itertools::Itertools;

use super::model::{ItemData, Row, Shape, ViewData};
use super::{Item, View, pointers, tree};
use crate::columns::{padding, table, width};
use crate::{Lang, Signs, Text};

/// The number of columns, out of 80, that are left beside the titles.
const ROOM: usize = 66;

/// The number of cards in a suit, so that a whole deck makes four equal lines.
const MOST_IN_A_LINE: usize = 13;

const DIM: Style = Style::new().dimmed();
const ARROW: &str = "->";
const EMPTY: &str = " -";
pub(super) const CUT: &str = " ...";

/// A title, which may be empty, and the text beside it.
type Line = [String; 2];

/// Draws `views` one under another, with their titles in a column on the left.
pub(crate) fn draw(views: &[View], lang: Lang, signs: &Signs) -> String {
    let lines = views
        .iter()
        .flat_map(|View(view)| Pen { view, lang, signs }.lines());
    table(&lines.collect_vec())
}

struct Pen<'a> {
    view: &'a ViewData<Text<String>>,
    lang: Lang,
    signs: &'a Signs,
}

impl Pen<'_> {
    fn lines(&self) -> Vec<Line> {
        let shape = &self.view.shape;
        if shape.row().is_some_and(|row| row.items.is_empty()) {
            return self.titled(vec![EMPTY.to_owned()]);
        }
        match shape {
            Shape::Sequence { row, is_linked } => {
                let link = if *is_linked { ARROW } else { "" };
                let bands = self.bands(row, link, ROOM, None);
                // Without a gap it is hard to see which lines belong together.
                let gap = vec![Line::default(); usize::from(bands[0].len() > 1)];
                bands.join(&gap[..])
            }
            Shape::Ring { row, cursor } => self.ring(row, *cursor),
            Shape::Stack(row) => self.stack(row),
            Shape::Graph { row, arcs } => self.graph(row, arcs),
            Shape::Buckets(buckets) => self.titled(self.buckets(buckets)),
            Shape::Tree { row, children } => {
                let cells = row.items.iter().map(|item| self.cell(item, 0));
                self.titled(tree::draw(row, &cells.collect_vec(), children))
            }
        }
    }

    /// Puts the view's title beside the first of `bodies`.
    fn titled(&self, bodies: Vec<String>) -> Vec<Line> {
        let mut title = Some(self.view.title.render(self.lang));
        let line = |body| [title.take().unwrap_or_default(), body];
        bodies.into_iter().map(line).collect()
    }

    /// Splits `row` into bands that fit in `room` columns. A band is a line of items, with their
    /// numbers above it, and their notes, the cursor and any pointers below it.
    fn bands(&self, row: &Row, link: &str, room: usize, cursor: Option<usize>) -> Vec<Vec<Line>> {
        let widest = self.widest(row);
        let columns = |index: usize| match &row.items[index] {
            item if item.is_remark => width(&item.text),
            _ => widest,
        };
        let is_two_way = row.items.iter().any(|item| item.is_linked_back);
        let link_after = |index: usize| match row.items[index].is_linked_back {
            true => "<->",
            false if is_two_way => "-->",
            false => link,
        };
        let gap = " ".repeat(link_after(0).len());
        let mut bands = Vec::new();
        for indices in wrap(row.items.len(), room, |i| columns(i) + 2 + gap.len()) {
            let beside = |title: &str, text: &dyn Fn(usize) -> String| {
                let mut cells = indices.iter().map(|&i| slot(&text(i), columns(i)));
                [title.to_owned(), cells.join(&gap)]
            };
            let mut band = Vec::new();
            if let Some((title, first)) = &self.view.numbering {
                let number = |i: usize| format!("{DIM}{}{DIM:#}", first + i);
                band.push(beside(title.get(self.lang), &number));
            }

            let (mut body, mut starts) = (String::new(), Vec::new());
            for &index in &indices {
                let item = &row.items[index];
                let indent = 1 + columns(index).saturating_sub(width(&item.text));
                starts.push((width(&body) + indent, item));
                body += &self.cell(item, columns(index));
                if index + 1 < row.items.len() || row.is_cut {
                    body += link_after(index);
                }
            }
            if indices.ends_with(&[row.items.len() - 1]) && row.is_cut {
                body += CUT;
            }
            // Lines of items that follow one another need their title only once.
            let is_alone = self.view.numbering.is_none() && self.view.notes_title.is_none();
            let title = (bands.is_empty() || !is_alone).then(|| self.view.title.render(self.lang));
            band.push([title.unwrap_or_default(), body]);

            if let Some(title) = &self.view.notes_title {
                let note = |i: usize| row.items[i].note.clone().unwrap_or_default();
                band.push(beside(title.get(self.lang), &note));
            }
            if let Some(cursor) = cursor.filter(|cursor| indices.contains(cursor)) {
                let pointer = |i| if i == cursor { "^" } else { "" }.to_owned();
                band.push(beside("", &pointer));
            }
            let names = pointers::lines(starts.into_iter());
            band.extend(names.into_iter().map(|line| [String::new(), line]));
            bands.push(band);
        }
        bands
    }

    /// Draws a list, with a link from its end back to its start.
    fn ring(&self, row: &Row, cursor: Option<usize>) -> Vec<Line> {
        let mut bands = self.bands(row, ARROW, ROOM - "+->-+".len(), cursor);
        let last = bands.last_mut().expect("an empty ring is not drawn here");
        let is_two_way = row.items.last().is_some_and(|item| item.is_linked_back);
        if is_two_way {
            last[0][1] += "<";
        }
        let inside = last.iter().map(|[_, body]| width(body)).max().unwrap_or(0) + 1;
        for (number, [_, body]) in last.iter_mut().enumerate() {
            let (fill, edge) = if number == 0 { ("-", "+") } else { (" ", "|") };
            *body += &(fill.repeat(inside - width(body)) + edge);
        }
        let mut lines = bands.concat();
        for (number, [_, body]) in lines.iter_mut().enumerate() {
            body.insert_str(0, if number == 0 { " +->" } else { " |  " });
        }
        lines.push([String::new(), format!(" +--{}+", "-".repeat(inside))]);
        lines
    }

    /// Draws a stack lying on its side, with its top on the left and a bar at its bottom.
    fn stack(&self, row: &Row) -> Vec<Line> {
        let mut bands = self.bands(row, "", ROOM - "|".len(), None);
        if let Some(last) = bands.last_mut().filter(|_| !row.is_cut) {
            last[usize::from(self.view.numbering.is_some())][1] += "|";
        }
        bands.concat()
    }

    /// Draws a graph as adjacency lists, with each vertex's note in brackets.
    fn graph(&self, row: &Row, arcs: &[Vec<usize>]) -> Vec<Line> {
        let columns = row
            .items
            .iter()
            .map(|it| width(&it.text))
            .max()
            .unwrap_or(0);
        let list = |(vertex, targets): (&ItemData, &Vec<usize>)| {
            let note = vertex.note.iter().map(|note| format!("({note})")).join("");
            let targets = targets.iter().map(|&to| Item::new(&row.items[to].text));
            (self.cell(vertex, columns) + &note, Row::new(targets))
        };
        let lists = row.items.iter().zip(arcs).map(list).collect_vec();
        let mut lines = self.buckets(&lists);
        // A bar with nothing after it would look like the bottom of a stack.
        for line in lines.iter_mut().filter(|line| line.ends_with('|')) {
            *line += EMPTY;
        }
        lines.extend(row.is_cut.then(|| CUT.to_owned()));
        let mut lines = self.titled(lines);
        if let Some(title) = &self.view.notes_title {
            let legend = format!(" ( ) {}", title.get(self.lang));
            lines.push([String::new(), format!("{DIM}{legend}{DIM:#}")]);
        }
        lines
    }

    fn buckets(&self, buckets: &[(String, Row)]) -> Vec<String> {
        let name_width = buckets.iter().map(|(name, _)| width(name)).max();
        let name_width = name_width.unwrap_or(0);
        let mut lines = Vec::new();
        for (name, row) in buckets {
            let mut line = slot(name, name_width) + "|";
            for (index, item) in row.items.iter().enumerate() {
                let link = if index > 0 { " ->" } else { "" };
                let note = item.note.iter().map(|note| format!("@{note}")).join("");
                let text = format!(" {}{note}", self.cell(item, 0).trim());
                line += link;
                if width(&line) + width(&text) + " ->".len() > ROOM {
                    lines.push(line);
                    line = slot("", name_width) + "|";
                }
                line += &text;
            }
            lines.push(if row.is_cut { line + " ->" + CUT } else { line });
        }
        lines
    }

    /// Returns the width of the widest item, number or note of `row`.
    fn widest(&self, row: &Row) -> usize {
        let of_item = |item: &ItemData| {
            let text = match item.card {
                Some(_) => self.signs.card_width(),
                None => width(&item.text),
            };
            text.max(item.note.as_deref().map_or(0, width))
        };
        let last_number = |(_, first): &(_, usize)| (first + row.items.len() - 1).to_string().len();
        let widths = row.items.iter().filter(|it| !it.is_remark).map(of_item);
        let widest = widths
            .chain(self.view.numbering.as_ref().map(last_number))
            .max();
        widest.unwrap_or(0)
    }

    /// Formats `item` in `columns` columns, plus one on each side for the brackets of a mark.
    fn cell(&self, item: &ItemData, columns: usize) -> String {
        let text = match item.card {
            _ if item.is_face_down => format!("{DIM}{}{DIM:#}", "#".repeat(columns.max(1))),
            Some(card) => self.signs.card(card),
            None => item.text.clone(),
        };
        if item.is_marked {
            format!("{}[{text}]", padding(&text, columns))
        } else {
            slot(&text, columns)
        }
    }
}

/// Aligns `text` to the right of `columns` columns, and adds a space on each side.
fn slot(text: &str, columns: usize) -> String {
    format!(" {}{text} ", padding(text, columns))
}

/// Splits the indices below `count` into lines that fit in `room` columns.
fn wrap(count: usize, room: usize, columns: impl Fn(usize) -> usize) -> Vec<Vec<usize>> {
    let mut lines: Vec<Vec<usize>> = Vec::new();
    let mut used = 0;
    for index in 0..count {
        used += columns(index);
        match lines.last_mut() {
            Some(line) if used <= room && line.len() < MOST_IN_A_LINE => line.push(index),
            _ => {
                lines.push(vec![index]);
                used = columns(index);
            }
        }
    }
    lines
}
