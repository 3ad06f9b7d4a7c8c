//! What a terminal shows after a program has printed and a person has typed.

use itertools::Itertools;
use lab_judge::Event;
use lab_kit::Lang;

use crate::document::printable_char;
use crate::figures::text::is_wide;

const TAB_STOP: usize = 8;

/// A program cannot move the cursor further down than this, or scroll further than `MOST_ROWS`.
const LOWEST_POSITION: usize = 100;
const MOST_ROWS: usize = 20_000;

/// Stands in the second column of a wide character.
const FILLER: char = '\0';

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Cell {
    pub(super) character: char,
    pub(super) is_typed: bool,
}

const BLANK: Cell = Cell {
    character: ' ',
    is_typed: false,
};

/// All that is shown until the program clears the terminal.
#[derive(Debug, Default)]
pub(super) struct Screen {
    rows: Vec<Vec<Cell>>,
    /// The keys that were pressed and not shown.
    pub(super) keys: Vec<String>,
    has_waited: bool,
}

struct Terminal {
    earlier: Vec<Screen>,
    screen: Screen,
    row: usize,
    column: usize,
    columns: usize,
    /// A Chinese terminal gives two columns to symbols such as ★.
    has_wide_symbols: bool,
}

/// The screens that the `events` give in a terminal with this many `columns`.
pub(super) fn screens(events: &[Event], columns: usize, lang: Lang) -> Vec<Screen> {
    let is_chinese =
        |event: &Event| matches!(event, Event::Printed(text) if text.chars().any(is_wide));
    let mut terminal = Terminal {
        earlier: Vec::new(),
        screen: Screen::default(),
        row: 0,
        column: 0,
        columns,
        has_wide_symbols: events.len() > 1 && events.iter().any(is_chinese),
    };
    for event in events {
        match event {
            Event::Printed(text) => terminal.print(text),
            Event::Line(line) => {
                line.chars().for_each(|it| terminal.put(it, true));
                terminal.print("\n");
            }
            Event::Key(key) => terminal.screen.keys.push(key.clone()),
            Event::Pause(true) => terminal.print(&format!("{}\n", Event::PAUSE_PROMPT.get(lang))),
            Event::Pause(false) => {}
        }
        terminal.screen.has_waited |= !matches!(event, Event::Printed(_));
    }
    terminal.clear();
    terminal.earlier
}

impl Screen {
    /// Its rows from the first to the last that is not blank. Each cell comes with its column.
    pub(super) fn rows(&self) -> Vec<Vec<(usize, Cell)>> {
        let shown = |row: &Vec<Cell>| {
            let length = row.iter().rposition(|it| it.character != ' ');
            let cells = row[..length.map_or(0, |last| last + 1)].iter().copied();
            (cells.enumerate().filter(|(_, it)| it.character != FILLER)).collect_vec()
        };
        let rows = self.rows.iter().map(shown).skip_while(Vec::is_empty);
        let mut rows = rows.collect_vec();
        while rows.pop_if(|row| row.is_empty()).is_some() {}
        rows
    }
}

impl Terminal {
    fn print(&mut self, text: &str) {
        let mut characters = text.chars().peekable();
        while let Some(character) = characters.next() {
            match character {
                '\n' => (self.row, self.column) = (self.row + 1, 0),
                '\r' => self.column = 0,
                '\x08' => self.column = self.column.saturating_sub(1),
                '\x07' | '\0' => {}
                '\x1B' if characters.next_if_eq(&'[').is_some() => {
                    let is_parameter = |it: &char| it.is_ascii_digit() || ";?".contains(*it);
                    let parameters: String = characters.peeking_take_while(is_parameter).collect();
                    self.obey(characters.next(), &parameters);
                }
                _ => self.put(character, false),
            }
        }
    }

    /// Acts on an escape sequence. Colours are dropped, since reports are printed without them.
    fn obey(&mut self, command: Option<char>, parameters: &str) {
        let mut numbers = parameters
            .split(';')
            .map(|it| it.parse().unwrap_or(0_usize));
        let [first, second] = [numbers.next(), numbers.next()].map(Option::unwrap_or_default);
        match command {
            Some('J') if first >= 2 || (self.row, self.column) == (0, 0) => self.clear(),
            Some('H' | 'f') => {
                self.row = first.clamp(1, LOWEST_POSITION) - 1;
                self.column = second.clamp(1, self.columns) - 1;
            }
            Some('A') => self.row = self.row.saturating_sub(first.max(1)),
            Some('K') => {
                if let Some(row) = self.screen.rows.get_mut(self.row) {
                    row.truncate(if first == 2 { 0 } else { self.column });
                }
            }
            _ => {}
        }
    }

    fn put(&mut self, character: char, is_typed: bool) {
        if character == '\t' {
            self.column = (self.column + 1)
                .next_multiple_of(TAB_STOP)
                .min(self.columns);
            return;
        }
        let character = printable_char(character);
        let is_symbol = matches!(character, '※' | '←'..='↓' | '①'..='⑳' | '■'..='◯' | '★' | '☆');
        let width = 1 + usize::from(is_wide(character) || (is_symbol && self.has_wide_symbols));
        if self.column + width > self.columns {
            (self.row, self.column) = (self.row + 1, 0);
        }
        if self.row < MOST_ROWS {
            let rows = &mut self.screen.rows;
            rows.resize(rows.len().max(self.row + 1), Vec::new());
            let row = &mut rows[self.row];
            row.resize(row.len().max(self.column + width), BLANK);
            for (cell, character) in row[self.column..][..width]
                .iter_mut()
                .zip([character, FILLER])
            {
                *cell = Cell {
                    character,
                    is_typed,
                };
            }
        }
        self.column += width;
    }

    fn clear(&mut self) {
        let screen = std::mem::take(&mut self.screen);
        (self.row, self.column) = (0, 0);
        if screen.rows().is_empty() {
            return;
        }
        // Of an animation, only the last frame is kept.
        self.earlier
            .pop_if(|last| !last.has_waited && !screen.has_waited);
        self.earlier.push(screen);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Typed characters are shown in upper case, and a wide character is followed by a space.
    fn shown(events: &[Event]) -> Vec<String> {
        let line = |row: Vec<(usize, Cell)>| {
            let mut line = Vec::new();
            for (column, cell) in row {
                line.resize(column, ' ');
                line.push(match cell.is_typed {
                    true => cell.character.to_ascii_uppercase(),
                    false => cell.character,
                });
            }
            String::from_iter(line)
        };
        let text = |screen: &Screen| screen.rows().into_iter().map(line).join("|");
        screens(events, 12, Lang::En).iter().map(text).collect()
    }

    fn printed(text: &str) -> Event {
        Event::Printed(text.to_owned())
    }

    #[test]
    fn typing_stands_between_the_prompts() {
        let events = [
            printed("名:"),
            Event::Line("ab".into()),
            printed("x\ty\r\n"),
        ];
        assert_eq!(shown(&events), ["名 :AB|x       y"]);
    }

    #[test]
    fn the_cursor_moves_and_long_lines_wrap() {
        let text = "1->2->\x08\x08  \n\x1B[31m0123456789a中\x1B[0m\x1B[1;8H!";
        assert_eq!(shown(&[printed(text)]), ["1->2   !|0123456789a|中"]);
    }

    #[test]
    fn clearing_starts_a_new_screen_and_an_animation_leaves_its_last_frame() {
        let frames = printed("\x1B[2J1\x1B[2J2\x1B[H\x1B[J3\x1B[2Jmenu");
        let events = [
            printed("a"),
            Event::Pause(false),
            frames,
            Event::Key("q".into()),
        ];
        assert_eq!(shown(&events), ["a", "3", "menu"]);
    }
}
