//! Parses TOML that people typed by hand, with errors that say what to fix.

use lab_kit::{Text, text};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::Failure;

/// The characters that a Chinese keyboard or a word processor produces instead of TOML's own.
const WIDE_SIGNS: &str = "“”‘’＝＃［］【】，：．。＂０１２３４５６７８９";

/// One `key = value`, with its position for error messages.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub(crate) key: &'a str,
    value: &'a DeValue<'a>,
    text: &'a str,
    offset: usize,
}

pub(crate) fn parse(text: &str) -> Result<DeTable<'_>, Failure> {
    let table = DeTable::parse(text).map(Spanned::into_inner);
    table.map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let (said, line) = (error.message(), line_at(text, offset).1);
        let key = line.split('=').next().unwrap_or(line);
        let why = if said.contains("duplicate") {
            Text::new("this is set twice", "此项重复设置")
        } else if line.contains(|c| WIDE_SIGNS.contains(c)) {
            Text::new(
                "type quotes, punctuation and digits in their half-width forms",
                "引号、符号和数字须用英文半角字符",
            )
        } else if line.contains('\\') {
            Text::new("write a path with /", "路径中请用 / 代替 \\")
        } else if key.trim() == "late_penalty" && line.contains(['%', '％']) {
            Text::new("put a percentage in \"quotes\"", "百分比须放在英文双引号中")
        } else if line.trim_end().ends_with(['%', '％']) {
            Text::new("write the number without %", "只写数字，不要带百分号")
        } else if !line.is_ascii() || key.trim().contains(' ') {
            Text::new(
                "put Chinese words, and names with spaces, in \"quotes\"",
                "汉字和带空格的名称须放在英文双引号中",
            )
        } else {
            return at(text, offset, text!("{said}", "写法有误（{said}）").into());
        };
        let Text { en, zh } = why;
        at(text, offset, text!("{en}", "{zh}").into())
    })
}

/// The settings of `table`, in the order in which `text` has them.
pub(crate) fn settings<'a>(table: &'a DeTable<'a>, text: &'a str) -> Vec<Setting<'a>> {
    let setting = |(key, value): (&'a Spanned<_>, &'a Spanned<_>)| Setting {
        key: AsRef::<str>::as_ref(key.get_ref()),
        value: value.get_ref(),
        text,
        offset: key.span().start,
    };
    let mut all: Vec<Setting> = table.iter().map(setting).collect();
    all.sort_by_key(|setting| setting.offset);
    all
}

impl<'a> Setting<'a> {
    /// A failure that quotes this setting's line.
    pub(crate) fn fault(self, why: impl Into<Failure>) -> Failure {
        at(self.text, self.offset, why.into())
    }

    pub(crate) fn table(self) -> Result<Vec<Setting<'a>>, Failure> {
        let key = self.key;
        let table = self.value.as_table().ok_or_else(|| {
            self.fault(text!(
                "expected a line [{key}], with one `name = value` on each line below it",
                "应单独写一行 [{key}]，其下每行写一项“名称 = 值”",
            ))
        })?;
        Ok(settings(table, self.text))
    }

    /// The items of a list. Any other value is a list of one.
    pub(crate) fn items(self) -> impl Iterator<Item = Setting<'a>> {
        let item = |item: &'a Spanned<DeValue<'a>>| Setting {
            value: item.get_ref(),
            offset: item.span().start,
            ..self
        };
        let items = self
            .value
            .as_array()
            .map(|all| all.iter().map(item).collect());
        items.unwrap_or(vec![self]).into_iter()
    }

    pub(crate) fn string(self) -> Result<String, Failure> {
        let string = self.value.as_str().map(str::to_owned);
        string.ok_or_else(|| {
            self.fault(text!(
                "expected text in \"quotes\"",
                "此项的内容须用英文双引号括起来"
            ))
        })
    }

    /// Any text, or one of TOML's own dates.
    pub(crate) fn date(self) -> Result<String, Failure> {
        match self.value {
            DeValue::Datetime(date) => Ok(date.to_string().replace('T', " ")),
            _ => self.string(),
        }
    }

    pub(crate) fn boolean(self) -> Result<bool, Failure> {
        let expected = || self.fault(text!("expected true or false", "应为 true 或 false"));
        self.value.as_bool().ok_or_else(expected)
    }

    pub(crate) fn number(self, least: f64, most: f64) -> Result<f64, Failure> {
        let number = match self.value {
            DeValue::Float(number) => number.as_str().parse().ok(),
            _ => self.integer().map(|number| number as f64),
        };
        let number = number.filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| {
            self.fault(text!(
                "expected a number from {least} to {most}",
                "应为 {least} 到 {most} 之间的数",
            ))
        })
    }

    pub(crate) fn whole_number(self, least: u64, most: u64) -> Result<u64, Failure> {
        let number = self.integer().filter(|it| (least..=most).contains(it));
        number.ok_or_else(|| {
            self.fault(text!(
                "expected a whole number from {least} to {most}",
                "应为 {least} 到 {most} 之间的整数",
            ))
        })
    }

    fn integer(self) -> Option<u64> {
        let integer = self.value.as_integer()?;
        u64::from_str_radix(integer.as_str(), integer.radix()).ok()
    }
}

fn at(text: &str, offset: usize, why: Failure) -> Failure {
    let (number, line) = line_at(text, offset);
    let line = crate::shorten(line.trim(), 100);
    let Text { en, zh } = why.text();
    text!(
        "line {number}: {en}\n  {line}",
        "第 {number} 行：{zh}\n  {line}"
    )
    .into()
}

fn line_at(text: &str, offset: usize) -> (usize, &str) {
    let index = text[..text.floor_char_boundary(offset)]
        .matches('\n')
        .count();
    (index + 1, text.lines().nth(index).unwrap_or(""))
}
