//! The numbers that Word puts before paragraphs, which are not in their text.

use std::collections::HashMap;

use lab_course::Failure;

use super::{Styles, parse, value};
use crate::xml::{self, Node};

/// The number of each numbered paragraph in `body`, such as `2.1` or `三、`, by the paragraph's byte
/// position. `part` holds the document's list definitions. Bullets are left out.
pub fn automatic_numbers(
    body: Node,
    styles: &Styles,
    part: &str,
) -> Result<HashMap<usize, String>, Failure> {
    let tree = parse(part)?;
    let find = |tag, key, id: &str| {
        xml::children(tree.root_element(), tag).find(|it| xml::attribute(*it, key) == Some(id))
    };
    let mut counters: HashMap<u32, [u32; 9]> = HashMap::new();
    let mut number = |paragraph| {
        let format = styles.of_paragraph(paragraph);
        let list = find("num", "numId", &format.list.to_string())?;
        let id = value(xml::child(list, "abstractNumId")?)?;
        let levels: Vec<Node> =
            xml::children(find("abstractNum", "abstractNumId", id)?, "lvl").collect();
        let setting = |level: usize, name| value(xml::child(*levels.get(level)?, name)?);
        let (counts, level) = (counters.entry(format.list).or_default(), format.list_level);
        counts[level] += 1;
        counts[level + 1..].fill(0);
        let mut text = setting(level, "lvlText")?.to_owned();
        for (level, count) in counts.iter().enumerate().take(level + 1) {
            let start: u16 = setting(level, "start")
                .and_then(|it| it.parse().ok())
                .unwrap_or(1);
            let count = u32::from(start) + count.saturating_sub(1);
            let written = written(count, setting(level, "numFmt").unwrap_or_default());
            text = text.replace(&format!("%{}", level + 1), &written);
        }
        (setting(level, "numFmt") != Some("bullet")).then_some(text)
    };
    let paragraphs = xml::descendants(body, "p");
    Ok(paragraphs
        .filter_map(|it| Some((it.range().start, number(it)?)))
        .collect())
}

/// `count` in one of Word's number `format`s.
pub(super) fn written(count: u32, format: &str) -> String {
    const CHINESE: [&str; 10] = ["", "一", "二", "三", "四", "五", "六", "七", "八", "九"];
    const ROMAN: [&str; 10] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
    let (tens, ones) = (count as usize / 10, count as usize % 10);
    let is_chinese = format.contains("Counting") || format == "ideographDigital";
    let text = match (format, tens) {
        (_, 0) if is_chinese => CHINESE[ones].to_owned(),
        (_, 1) if is_chinese => format!("十{}", CHINESE[ones]),
        (_, 2..10) if is_chinese => format!("{}十{}", CHINESE[tens], CHINESE[ones]),
        ("upperRoman" | "lowerRoman", ..4) => "X".repeat(tens) + ROMAN[ones],
        ("upperLetter" | "lowerLetter", _) if (1..=26).contains(&count) => {
            char::from(b'A' + count as u8 - 1).to_string()
        }
        _ => count.to_string(),
    };
    if format.starts_with("lower") {
        text.to_lowercase()
    } else {
        text
    }
}
