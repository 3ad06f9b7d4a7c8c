//! Who the students are, and which of them a name means.

mod account;
mod columns;
mod deal;
#[cfg(test)]
mod deal_tests;
mod directory;
mod doubts;
mod labels;
mod roster;
mod team_names;
#[cfg(test)]
mod team_tests;
mod teams;
#[cfg(test)]
mod tests;

use lab_judge::regex;

pub use account::Platform;
pub(crate) use account::{Account, Sender};
pub use columns::{CLASS_HEADERS, ID_HEADERS, NAME_HEADERS, TEAM_HEADERS};
pub use deal::{Assignment, Deal};
pub(crate) use directory::Directory;
pub(crate) use labels::Labels;
pub use roster::Roster;
pub(crate) use team_names::{class_in, is_default_group, team_number_in, team_title};
pub(crate) use teams::{Team, Teams};

/// A student. Either the number or the name may be unknown, and is then empty.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Person {
    pub(crate) id: String,
    pub(crate) name: String,
    /// The topics that count for this student. Empty if the roster does not say.
    pub(crate) topics: Vec<String>,
    /// Their account on a course platform, if the roster gives it.
    pub(crate) account: Option<Account>,
    pub(crate) class: Option<String>,
    /// A name that no other team has.
    pub(crate) team: Option<String>,
    /// Whether the roster is Moodle's grading worksheet, and says that they handed in late.
    pub(crate) is_late: bool,
}

/// The commonest Chinese family names.
const FAMILY_NAMES: &str = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏\
    苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫雷龙黎史陶贺毛段郝顾龚邵万覃武钱戴严莫孔常汤";

impl Person {
    /// Whether `name` is likely to be a Chinese name, and not a word such as 第二题.
    pub(crate) fn has_chinese_name(&self) -> bool {
        let is_chinese = self.name.chars().all(|c| c >= '\u{3400}');
        let is_short = (2..=3).contains(&self.name.chars().count());
        is_chinese && is_short && self.name.starts_with(|c| FAMILY_NAMES.contains(c))
    }

    /// The number and the name, as far as they are known.
    pub(crate) fn label(&self) -> String {
        match (self.id.as_str(), self.name.as_str()) {
            (only, "") | ("", only) => only.to_owned(),
            (id, name) => format!("{id}-{name}"),
        }
    }
}

/// A normal form for comparing student numbers. It has no leading zeros, since Excel drops them.
pub fn id_key(id: &str) -> String {
    let plain: String = id.chars().filter(char::is_ascii_alphanumeric).collect();
    plain.trim_start_matches('0').to_ascii_lowercase()
}

/// Whether a number could be a date such as 20241225, with or without a time after it.
pub(crate) fn is_date(number: &str) -> bool {
    regex!(r"^20\d\d(?:0[1-9]|1[0-2])[0-3]\d(?:\d{6})?$").is_match(number)
}

/// Stands for a topic in the roster that we do not know. No folder on Windows can have this name.
pub(crate) const UNKNOWN_TOPIC: &str = "?";
