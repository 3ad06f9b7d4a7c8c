//! The simple formulas of a statement, such as `1 \le n \le 10^5`, as ordinary text.

use lab_judge::regex;
use regex::Captures;

#[rustfmt::skip]
const SYMBOLS: [(&str, &str); 31] = [
    ("le", "≤"), ("leq", "≤"), ("leqslant", "≤"), ("ge", "≥"), ("geq", "≥"), ("geqslant", "≥"),
    ("lt", "<"), ("gt", ">"), ("ne", "≠"), ("neq", "≠"), ("times", "×"), ("cdot", "·"),
    ("div", "÷"), ("pm", "±"), ("dots", "…"), ("ldots", "…"), ("cdots", "…"), ("sim", "~"),
    ("to", "→"), ("in", "∈"), ("sum", "∑"), ("pi", "π"), ("log", "log"), ("max", "max"),
    ("min", "min"), ("bmod", "mod"), ("left", ""), ("right", ""), (",", " "), (" ", " "), ("%", "%"),
];

/// `None` if `tex` needs more than one line of text can show, or is not a formula at all.
pub(super) fn as_text(tex: &str) -> Option<String> {
    let text = regex!(r"\\([A-Za-z]+|.)").replace_all(tex, |found: &Captures| {
        let symbol = SYMBOLS.iter().find(|(name, _)| *name == &found[1]);
        symbol.map_or(&found[0], |(_, symbol)| symbol).to_owned()
    });
    let text = regex!(r"\^(?:([0-9])|\{(-?[0-9]+)\})").replace_all(&text, |found: &Captures| {
        let raised = |c| {
            "-0123456789"
                .chars()
                .zip("⁻⁰¹²³⁴⁵⁶⁷⁸⁹".chars())
                .find(|it| it.0 == c)
        };
        found[0]
            .chars()
            .filter_map(raised)
            .map(|it| it.1)
            .collect::<String>()
    });
    let text = regex!(r"([_^])\{([^{}]*)\}").replace_all(&text, "$1($2)");
    // In `以$开头、以$结尾` the dollar signs are only characters.
    let is_formula = !tex.contains(|c| matches!(c, '\u{3000}'..='\u{9FFF}'));
    (is_formula && !text.contains(['\\', '{'])).then(|| text.into_owned())
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn a_formula_is_simplified_only_if_all_of_it_is_understood() {
        let text = as_text(r"1 \le a_{i+1} \leq 2 \times 10^{15}");
        assert_eq!(text.as_deref(), Some("1 ≤ a_(i+1) ≤ 2 × 10¹⁵"));
        assert_eq!(as_text(r"\frac{n}{2} \le 1"), None);
        assert_eq!(as_text("开头、以"), None);
    }
}
