//! A header or a label, split into its name and the scale that it states.

use lab_judge::regex;
use lab_kit::half_width;

/// A label such as `报告（20分）` or `平时(30%)`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Label {
    /// The rest of the text, without spaces and brackets.
    pub name: String,
    /// The full mark, as in `20分`, `满分20`, `(20)`, `/20`, `0-20` or `百分制`.
    pub out_of: Option<f64>,
    /// The weight, as in `20%` or `占20%`.
    pub percent: Option<f64>,
}

impl Label {
    /// Splits `text`.
    pub fn read(text: &str) -> Label {
        let scale = regex!(
            r"(?ix) (?:占比?|权重)? \s* ([\d.]+) \s* % | 百分制
            | (?:满分|out\ of|max|/|\b0[-~]) [\s:]* ([\d.]+) (?:\s*分)?
            | 共? ([\d.]+) \s* (?:分制?|pts|points|marks) | \( \s* ([\d.]+) \s* \)"
        );
        let text = half_width(text);
        let is_left_over = |c: char| c.is_whitespace() || "(),".contains(c);
        let mut label = Label {
            name: scale.replace_all(&text, "").replace(is_left_over, ""),
            ..Label::default()
        };
        for found in scale.captures_iter(&text) {
            let number = found.iter().skip(1).flatten().next();
            let number = number.map_or(Some(100.0), |it| it.as_str().parse().ok());
            let number = number.filter(|&it: &f64| it > 0.0 && it <= 1000.0);
            if found[0].ends_with('%') {
                label.percent = label.percent.or(number);
            } else {
                label.out_of = label.out_of.or(number);
            }
        }
        label
    }
}
