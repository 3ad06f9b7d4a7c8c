//! The positions of cells, and their names such as `C7` and `A1:D2`.

use std::fmt;

use lab_judge::regex;

/// The position of a cell, counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// Row 1 is 0.
    pub row: u32,
    /// Column A is 0.
    pub column: u32,
}

/// A rectangle of cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Area {
    /// The top left cell.
    pub first: Place,
    /// The bottom right cell.
    pub last: Place,
}

impl Place {
    pub(super) const LAST_ROW: u32 = (1 << 20) - 1;

    /// The cell in this `row` and `column`.
    pub fn new(row: u32, column: u32) -> Place {
        Place { row, column }
    }

    /// Reads a name such as `C7` or `$C$7`. A whole column, such as `C`, stands for its first cell.
    pub fn parse(name: &str) -> Option<Place> {
        let name = name.replace('$', "");
        let (letters, digits) = name.split_at(name.find(char::is_numeric).unwrap_or(name.len()));
        if !(1..=3).contains(&letters.len()) || !letters.bytes().all(|it| it.is_ascii_uppercase()) {
            return None;
        }
        let column = (letters.bytes()).fold(0, |sum, it| sum * 26 + u32::from(it - b'A') + 1);
        let row = match digits {
            "" => 0,
            _ => digits.parse::<u32>().ok()?.checked_sub(1)?,
        };
        (row <= Place::LAST_ROW).then_some(Place::new(row, column - 1))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (mut letters, mut rest) = (String::new(), self.column + 1);
        while rest > 0 {
            letters.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        write!(f, "{letters}{}", self.row + 1)
    }
}

impl Area {
    pub(super) fn of_one(place: Place) -> Area {
        Area {
            first: place,
            last: place,
        }
    }

    /// Reads a name such as `A1:D2`, `C:C` or `C7`.
    pub fn parse(name: &str) -> Option<Area> {
        let (first, last_name) = name.split_once(':').unwrap_or((name, name));
        let (first, mut last) = (Place::parse(first)?, Place::parse(last_name)?);
        if !last_name.contains(char::is_numeric) {
            last.row = Place::LAST_ROW;
        }
        Some(Area { first, last })
    }

    /// The cells and ranges that a `formula` names.
    pub fn all_in(formula: &str) -> impl Iterator<Item = Area> {
        let names = regex!(r"\$?\b[A-Z]{1,3}\$?[0-9]+(?::\$?[A-Z]{1,3}\$?[0-9]+)?\b");
        (names.find_iter(formula)).filter_map(|name| Area::parse(name.as_str()))
    }

    /// Whether `place` is one of its cells.
    pub fn contains(&self, place: Place) -> bool {
        (self.first.row..=self.last.row).contains(&place.row) && self.has_column(place.column)
    }

    /// Whether it has any cell of `column`.
    pub fn has_column(&self, column: u32) -> bool {
        (self.first.column..=self.last.column).contains(&column)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_read_as_it_is_written() {
        for (name, row, column) in [
            ("A1", 0, 0),
            ("Z9", 8, 25),
            ("AA10", 9, 26),
            ("XFD2", 1, 16383),
        ] {
            assert_eq!(Place::parse(name), Some(Place::new(row, column)));
            assert_eq!(Place::new(row, column).to_string(), name);
        }
        for name in ["", "7", "A0", "a1", "ABCD1", "A99999999999", "列1"] {
            assert_eq!(Place::parse(name), None, "{name}");
        }
        assert!(Area::parse("$C:$D").unwrap().contains(Place::new(500, 3)));
    }
}
