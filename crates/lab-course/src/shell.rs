//! Quotes the arguments of the commands that we show to users.

/// Quotes `word` so that a shell reads it as exactly one literal argument.
pub fn quoted(word: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "-_./:".contains(c) || (cfg!(windows) && c == '\\');
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else if word
        .chars()
        .all(|c| is_plain(c) || " &()+,;=#'~^[]{}@（）".contains(c))
    {
        // Every shell reads these the same way in double quotes, including cmd and PowerShell.
        format!("\"{word}\"")
    } else if cfg!(windows) {
        // PowerShell treats curly quotes as quotes too.
        let doubled = |c| {
            if "'‘’‚‛".contains(c) {
                vec![c, c]
            } else {
                vec![c]
            }
        };
        format!("'{}'", word.chars().flat_map(doubled).collect::<String>())
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
