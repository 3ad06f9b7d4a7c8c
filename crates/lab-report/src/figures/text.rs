//! How text in a figure looks, and how much room it takes.

use lab_kit::layout;

use super::drawing::Grey;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Font {
    pub(crate) size: f64,
    pub(crate) colour: Grey,
    pub(crate) is_bold: bool,
    pub(crate) anchor: Anchor,
}

/// Which part of a text is placed at its position.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Anchor {
    Left,
    Middle,
    Right,
}

pub(super) const TEXT: Font = Font {
    size: 12.5,
    colour: 0,
    is_bold: false,
    anchor: Anchor::Middle,
};

pub(super) const NOTE: Font = Font {
    size: 11.0,
    colour: 51,
    ..TEXT
};

impl Font {
    pub(super) const fn left(self) -> Font {
        Font {
            anchor: Anchor::Left,
            ..self
        }
    }

    pub(super) const fn right(self) -> Font {
        Font {
            anchor: Anchor::Right,
            ..self
        }
    }

    /// The baseline of a line whose middle is at `y`.
    pub(super) fn baseline(self, y: f64) -> f64 {
        y + 0.36 * self.size
    }

    pub(super) fn line_height(self) -> f64 {
        1.3 * self.size
    }

    /// A generous guess, since the reader's machine chooses the font.
    pub(super) fn width(self, text: &str) -> f64 {
        let ems = text.chars().map(|c| match c {
            _ if is_wide(c) => 1.0,
            'm' | 'w' | 'M' | 'W' | '@' | '%' => 0.9,
            'A'..='Z' => 0.7,
            'f' | 'i' | 'j' | 'l' | 'r' | 't' | ' ' | '.' | ',' | ':' | '(' | ')' | '[' | ']' => {
                0.32
            }
            _ => 0.58,
        });
        self.size * ems.sum::<f64>()
    }

    pub(super) fn widest(self, texts: impl IntoIterator<Item: AsRef<str>>) -> f64 {
        let widths = texts.into_iter().map(|text| self.width(text.as_ref()));
        widths.fold(0.0, f64::max)
    }

    /// Lines that are no wider than `most`, unless one word is.
    pub(super) fn wrap(self, text: &str, most: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_inclusive(|c| c == ' ' || is_wide(c)) {
            // A line of Chinese must not start with punctuation.
            let must_follow = word.starts_with(['，', '。', '；', '：', '、', '）', '？', ' ']);
            match lines.last_mut() {
                Some(line)
                    if must_follow || self.width(line) + self.width(word.trim_end()) <= most =>
                {
                    *line += word;
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines.iter().map(|line| line.trim().to_owned()).collect()
    }
}

pub(super) fn is_wide(c: char) -> bool {
    !c.is_ascii() && layout::width(c.encode_utf8(&mut [0; 4])) == 2
}
