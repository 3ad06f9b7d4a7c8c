//! What the tools need to know about Unicode text.

use unicode_normalization::UnicodeNormalization;

/// `text` with each accent joined to its letter, which Unicode calls NFC.
///
/// A keyboard gives `é` as one character, but macOS writes it in a file's name as `e` and an
/// accent. The two look the same, so names are composed before they are compared.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// Whether `c` is a Chinese character or full-width punctuation.
pub fn is_chinese(c: char) -> bool {
    matches!(c, '\u{3000}'..='\u{9FFF}' | '\u{FF00}'..='\u{FFEF}')
}
