//! Formats lists and control characters for printing.

use std::fmt::{self, Display, Write};

/// Displays `items` separated by single spaces, or `-` if there are none.
///
/// ```
/// use lab_kit::spaced;
///
/// assert_eq!(spaced([6, 1, 4]).to_string(), "6 1 4");
/// assert_eq!(spaced(1..1).to_string(), "-");
/// ```
pub fn spaced<I>(items: I) -> impl Display
where
    I: IntoIterator<Item: Display> + Clone,
{
    fmt::from_fn(move |f| {
        let mut items = items.clone().into_iter();
        let Some(first) = items.next() else {
            return f.write_char('-');
        };
        first.fmt(f)?;
        items.try_for_each(|item| {
            f.write_char(' ')?;
            item.fmt(f)
        })
    })
}

/// Like [`spaced`], but faster for a long list, because it writes many numbers at a time.
///
/// ```
/// use lab_kit::{spaced, spaced_numbers};
///
/// for count in [0, 1, 256, 257, 1000] {
///     let numbers: Vec<usize> = (0..count).collect();
///     assert_eq!(spaced_numbers(&numbers).to_string(), spaced(&numbers).to_string());
/// }
/// ```
pub fn spaced_numbers(numbers: &[usize]) -> impl Display {
    const AT_ONCE: usize = 256;
    fmt::from_fn(move |f| {
        let Some((first, others)) = numbers.split_first() else {
            return f.write_char('-');
        };
        write!(f, "{first}")?;
        let (mut text, mut digits) = (String::new(), itoa::Buffer::new());
        for chunk in others.chunks(AT_ONCE) {
            text.clear();
            for &number in chunk {
                text.push(' ');
                text.push_str(digits.format(number));
            }
            f.write_str(&text)?;
        }
        Ok(())
    })
}

/// Replaces a control character with a visible symbol such as `␛`, and keeps any other.
pub fn visible(c: char) -> char {
    let picture = match c {
        '\0'..' ' => char::from_u32(u32::from('␀') + u32::from(c)),
        _ if c.is_control() => None,
        _ => Some(c),
    };
    picture.unwrap_or(char::REPLACEMENT_CHARACTER)
}
