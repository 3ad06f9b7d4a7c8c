//! Builds the name of a course from the words of a line.

use lab_kit::{Text, text};

/// The greatest width of a name, in columns. Two such names fit on one line.
const WIDEST: usize = 24;

/// Joins the words of a name again. A line is split into words at its spaces, and also between
/// Chinese and other characters, as in `c语言`.
pub(super) fn join(words: &[&str]) -> String {
    let mut name = String::new();
    for word in words {
        if !name.is_empty() && name.ends_with(is_chinese) == word.starts_with(is_chinese) {
            name.push(' ');
        }
        name += word;
    }
    name
}

fn is_chinese(c: char) -> bool {
    ('一'..='鿿').contains(&c)
}

/// Returns the name that `words` form, if it is safe to display.
pub(super) fn checked(words: &[&str]) -> Result<String, Text<String>> {
    let name = join(words);
    // A list of allowed characters keeps out control characters, which a terminal would act on.
    let is_allowed = |c: char| c.is_alphanumeric() || " +#&-./'()".contains(c);
    if !name.contains(char::is_alphanumeric) || !name.chars().all(is_allowed) {
        let why = text!(
            "A name has letters or digits, and no symbols except + # & - . / ' ( ).",
            "课程名由汉字、字母或数字组成，符号只能用 + # & - . / ' ( )。",
        );
        return Err(why.to_strings());
    }
    // Chinese has no spaces, so these words were separated by a comma between two names.
    let is_list = |pair: &[&str]| pair.iter().all(|word| word.starts_with(is_chinese));
    if words.windows(2).any(is_list) {
        let why = text!("Add one course at a time.", "一次只能添加一门课。");
        return Err(why.to_strings());
    }
    let columns = name.chars().map(|c| if c.is_ascii() { 1 } else { 2 });
    if columns.sum::<usize>() > WIDEST {
        let half = WIDEST / 2;
        let why = text!(
            "A name takes at most {WIDEST} letters or {half} Chinese characters.",
            "课程名不能超过 {half} 个汉字或 {WIDEST} 个字母。",
        );
        return Err(why.to_strings());
    }
    Ok(name)
}
