//! A run as a picture of a terminal's window. What was typed is underlined.

mod screen;

use itertools::Itertools;
use lab_judge::Event;
use lab_kit::{Lang, text};

use super::drawing::{Drawing, PLAIN, SHADED, Stroke};
use super::text::{NOTE, is_wide};
use screen::{Cell, Screen, screens};

/// This many columns fill the width of a page.
const USUAL_COLUMNS: usize = 82;

/// A student's window is as wide as its text, within these limits.
const FEWEST_COLUMNS: usize = 56;
const MOST_COLUMNS: usize = 100;

const COLUMN_WIDTH: f64 = 7.0;
const ROW_HEIGHT: f64 = 14.0;
const PADDING: f64 = 10.0;
const TITLE_HEIGHT: f64 = 22.0;

/// The most rows in a picture that has a page to itself, and in one of several.
const PAGE_ROWS: usize = 49;
const WINDOW_ROWS: usize = 30;

/// A note names at most this many keys.
const MOST_KEYS: usize = 8;

enum Row {
    /// Cells, each with its column.
    Text(Vec<(usize, Cell)>),
    /// Our own words, across a dashed line.
    Note(String),
}

impl Row {
    fn is_break(&self) -> bool {
        !matches!(self, Row::Text(cells) if !cells.is_empty())
    }

    fn is_typed_on(&self) -> bool {
        matches!(self, Row::Text(cells) if cells.iter().any(|(_, cell)| cell.is_typed))
    }
}

/// The picture of a program that has shown what was typed in its own `output`.
pub(crate) fn terminal(title: &str, output: &str, lang: Lang) -> Drawing {
    let rows = rows(&[Event::Printed(output.to_owned())], USUAL_COLUMNS, lang);
    window(title, &cut(rows, PAGE_ROWS, lang), USUAL_COLUMNS)
}

/// The pictures of a session. One that would need more than about `most` has its middle cut out.
pub(crate) fn session(title: &str, events: &[Event], most: usize, lang: Lang) -> Vec<Drawing> {
    let rows = cut(rows(events, MOST_COLUMNS, lang), most * WINDOW_ROWS, lang);
    let width = |row: &Row| match row {
        Row::Text(cells) => cells.last().map_or(0, |(column, _)| column + 2),
        Row::Note(_) => 0,
    };
    let columns = rows.iter().map(width).fold(FEWEST_COLUMNS, usize::max);
    let (mut windows, mut rest) = (Vec::new(), &rows[..]);
    while rest.len() > WINDOW_ROWS {
        let even = rest.len().div_ceil(rest.len().div_ceil(WINDOW_ROWS));
        // A menu with no empty line around it still starts after something that was typed.
        let is_gap = |&at: &usize| rest[at].is_break() || rest[at - 1].is_typed_on();
        let breaks = (even / 2..=WINDOW_ROWS).filter(is_gap);
        let is_text = |at: usize| matches!(rest[at], Row::Text(_));
        let best = breaks.min_by_key(|&at| (is_text(at), !rest[at].is_break(), at.abs_diff(even)));
        let (first, later) = rest.split_at(best.unwrap_or(even));
        windows.push(window(title, first, columns));
        rest = later;
    }
    windows.push(window(title, rest, columns));
    windows
}

/// The rows of all the screens, one after another.
fn rows(events: &[Event], columns: usize, lang: Lang) -> Vec<Row> {
    let (all, mut rows) = (screens(events, columns, lang), Vec::new());
    for (number, screen) in (1..).zip(&all) {
        rows.extend(screen.rows().into_iter().map(Row::Text));
        rows.extend(note_after(screen, number < all.len(), lang).map(Row::Note));
    }
    rows
}

/// What a picture cannot show: keys that are not echoed, and the clearing of the screen.
fn note_after(screen: &Screen, is_cleared: bool, lang: Lang) -> Option<String> {
    let names = screen.keys.iter().map(|key| match key.as_str() {
        "" => "Enter",
        " " => "Space",
        key => (key.strip_prefix('{').and_then(|it| it.strip_suffix('}'))).unwrap_or(key),
    });
    let more = (screen.keys.len() > MOST_KEYS).then_some("…");
    let keys = names.take(MOST_KEYS).chain(more).join(" ");
    let parts = [
        (!keys.is_empty()).then(|| text!("keys pressed: {keys}", "按键：{keys}").render(lang)),
        is_cleared.then(|| lang.pick("screen cleared", "清屏").to_owned()),
    ];
    let note = parts.into_iter().flatten().join(lang.pick("; ", "；"));
    (!note.is_empty()).then_some(note)
}

/// Cuts out the middle of more than `most` rows.
fn cut(mut rows: Vec<Row>, most: usize, lang: Lang) -> Vec<Row> {
    if rows.len() > most {
        // Cut at empty rows if there are any, so that no drawing is cut in two.
        let last_rows = most / 3;
        let (start, end) = (most - last_rows - 1, rows.len() - last_rows);
        let start = (start / 2..=start)
            .rfind(|&at| rows[at].is_break())
            .unwrap_or(start);
        let end = (end..end + last_rows / 2)
            .find(|&at| rows[at - 1].is_break())
            .unwrap_or(end);
        let count = end - start;
        let note = text!("{count} lines left out", "中间省略 {count} 行").render(lang);
        rows.splice(start..end, [Row::Note(note)]);
    }
    rows
}

fn window(title: &str, rows: &[Row], columns: usize) -> Drawing {
    let x = |column: usize| PADDING + COLUMN_WIDTH * column as f64;
    let width = x(columns) + PADDING;
    let row_height = |row: &Row| match row {
        Row::Text(_) => ROW_HEIGHT,
        Row::Note(_) => 1.5 * ROW_HEIGHT,
    };
    let height = TITLE_HEIGHT + rows.iter().map(row_height).sum::<f64>() + 2.0 * PADDING;
    let mut window = Drawing::new(width, height);
    let title_bar = (width / 2.0, TITLE_HEIGHT / 2.0);
    window.rect((width / 2.0, height / 2.0), (width, height), PLAIN);
    window.rect(title_bar, (width, TITLE_HEIGHT), SHADED);
    window.text(title_bar, NOTE, title);
    for x in [13.0, 27.0, 41.0] {
        window.circle((x, TITLE_HEIGHT / 2.0), 4.0, PLAIN);
    }

    let mut top = TITLE_HEIGHT + PADDING;
    for row in rows {
        let y = top + row_height(row) / 2.0;
        top += row_height(row);
        match row {
            Row::Text(cells) if cells.is_empty() => {}
            Row::Text(cells) => {
                let placed = cells.iter().map(|(at, cell)| (x(*at), cell.character));
                window.characters(y, placed.collect());
                let mut typed = cells.iter().filter(|(_, cell)| cell.is_typed);
                if let Some((&(first, _), (last, cell))) =
                    typed.clone().next().zip(typed.next_back())
                {
                    let end = last + 1 + usize::from(is_wide(cell.character));
                    window.line(&[(x(first), top - 1.0), (x(end), top - 1.0)], Stroke::Solid);
                }
            }
            Row::Note(words) => {
                let reach = (width - NOTE.width(words)) / 2.0 - PADDING;
                window.line(&[(0.0, y), (reach, y)], Stroke::Dashed);
                window.line(&[(width, y), (width - reach, y)], Stroke::Dashed);
                window.text((width / 2.0, y), NOTE, words);
            }
        }
    }
    window
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_session_is_split_into_windows_and_a_longer_one_is_cut() {
        let windows = |lines: usize, most| {
            let text = (1..=lines).map(|number| format!("{number}\n")).join("");
            session("main", &[Event::Printed(text)], most, Lang::En)
        };
        // A window ends early at the note on the cut, so the longest needs one more.
        assert_eq!(
            [0, 30, 31, 90, 5000].map(|it| windows(it, 3).len()),
            [1, 1, 2, 3, 4]
        );
        assert!(windows(100, 1)[0].svg().contains("71 lines left out"));
    }

    #[test]
    fn a_menu_is_not_split_between_two_windows() {
        let round = [
            Event::Printed(format!("top\n{}?", "|\n".repeat(10))),
            Event::Line("1".to_owned()),
        ];
        let windows = session("main", &[&round[..]; 3].concat(), 5, Lang::En);
        let heights = windows.iter().map(|it| it.size().1).collect_vec();
        assert_eq!((heights[0] - heights[1]).abs(), 12.0 * ROW_HEIGHT);
    }
}
