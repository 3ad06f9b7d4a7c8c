//! One spelling for text that Unicode can spell in two ways.

use unicode_normalization::UnicodeNormalization;

/// `text` with each accent joined to its letter, which Unicode calls NFC.
///
/// A keyboard gives `é` as one character, but macOS writes it in a file's name as `e` and an
/// accent. The two look the same, so names are composed before they are compared.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}
