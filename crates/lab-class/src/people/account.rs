//! Accounts on course platforms. An account's number is not the student's number.

use lab_judge::regex;
use serde::{Deserialize, Serialize};

use crate::table::Row;

/// A course platform.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    /// A user has the same number in every course.
    Canvas,
    /// A user has a new number in each assignment, and a group's number may equal a user's.
    Moodle,
}

/// An account as a roster gives it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Account {
    pub(crate) number: String,
    /// `None` if the header does not say. A column called `ID` may only number the rows.
    pub(crate) platform: Option<Platform>,
}

/// An account as the names in a download give it.
#[derive(Debug, Clone)]
pub(crate) struct Sender {
    pub(crate) platform: Platform,
    pub(crate) name: String,
    /// The name as the platform wrote it, with any underscores and any group in front.
    pub(crate) written_name: String,
    /// Empty for Moodle's default group.
    pub(crate) account: String,
    /// The group that an older Moodle writes before each member's name.
    pub(crate) team: Option<String>,
    /// The platform has hidden who it is, and `name` is only a placeholder.
    pub(crate) is_anonymous: bool,
    pub(crate) is_late: bool,
}

/// The column of a roster that holds accounts.
#[derive(Debug, Clone, Copy)]
pub(super) struct AccountColumn {
    pub(super) index: usize,
    pub(super) platform: Option<Platform>,
    /// The column in which Moodle says whether a hand-in was late.
    status: Option<usize>,
}

impl Account {
    /// Whether the `sender` may have this account.
    pub(crate) fn fits(&self, sender: &Sender) -> bool {
        self.number == sender.account && self.platform.is_none_or(|it| it == sender.platform)
    }

    /// Whether the number alone decides if this is the `sender`'s account, whatever their name.
    pub(super) fn is_decisive_for(&self, sender: &Sender) -> bool {
        let are_both_canvas = [self.platform, Some(sender.platform)] == [Some(Platform::Canvas); 2];
        are_both_canvas && !sender.is_anonymous
    }
}

impl AccountColumn {
    /// Finds the column in Canvas's gradebook, in Moodle's grading worksheet or in an instructor's
    /// list.
    pub(super) fn under(header: &Row) -> Option<AccountColumn> {
        let column = |headers: &[&str], platform| {
            let index = *header.columns(headers).first()?;
            let status = header.columns(&["status", "状态", "狀態"]).first().copied();
            Some(AccountColumn {
                index,
                platform,
                status: status.filter(|_| platform == Some(Platform::Moodle)),
            })
        };
        let is_canvas_gradebook = !header.columns(&["student", "学生"]).is_empty()
            && !(header.columns(&["sisuserid", "sisloginid", "sis用户id", "section"])).is_empty();
        column(&["canvasid", "canvasuserid"], Some(Platform::Canvas))
            .or_else(|| {
                column(
                    &["identifier", "标识符", "识别码", "識別碼"],
                    Some(Platform::Moodle),
                )
            })
            .or_else(|| column(&["id"], is_canvas_gradebook.then_some(Platform::Canvas)))
            .or_else(|| column(&["userid", "用户id", "moodleid"], None))
    }

    /// Moodle puts a word before the number, in the teacher's language: `Participant 123`.
    pub(super) fn account(self, row: &Row) -> Option<Account> {
        let cell = row.id(Some(self.index)).ok()?;
        let number = regex!(r"^[^0-9]*([0-9]+)$").captures(&cell)?[1].to_owned();
        let platform = self.platform;
        Some(Account { number, platform })
    }

    /// Reads a status such as `Submitted for grading - 2 days 3 hours late - Graded`. Moodle has
    /// already allowed for any extension.
    pub(super) fn says_late(self, row: &Row) -> bool {
        let late = regex!(r"^(?:[0-9].*(?: late|之后)|(?:迟交?|遲交?|過期) ?[0-9].*)$");
        (row.cell(self.status).split(" - ")).any(|part| late.is_match(part))
    }
}
