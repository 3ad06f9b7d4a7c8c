//! Parses the names that Canvas gives to the files in a download.
//!
//! A file is called `name_USER_ATTACHMENT_file`, or under anonymous marking
//! `anon_ID_ATTACHMENT_file`. If it is late, `LATE_` comes before `USER` or `anon`. The name is in
//! lower case, and keeps its digits and underscores. A group's file has the group's name, and one
//! member as `USER`.

use std::collections::{HashMap, HashSet};
use std::iter::successors;
use std::path::Path;

use itertools::Itertools;
use lab_course::composed;
use lab_judge::{Language, regex};

use super::listing::Item;
use super::uploads::PlatformName;
use crate::people::{Platform, Sender, is_date, team_number_in};

/// A larger source file is not graded anyway.
const MOST_SOURCE_BYTES: u64 = 1 << 20;

/// One way to read a file's name.
struct Reading {
    name: PlatformName,
    /// Empty for a text or a link that was entered in the browser.
    attachment: String,
}

/// Parses `name`, if Canvas could have produced it.
pub(super) fn read_alone(name: &str) -> Option<PlatformName> {
    readings(name).next().map(|reading| reading.name)
}

/// Parses those of the `names` in one folder that Canvas produced.
pub(super) fn read_all(names: &[&str]) -> HashMap<String, PlatformName> {
    let all = (names
        .iter()
        .map(|&name| (name, readings(name).collect_vec())))
    .filter(|(_, readings)| !readings.is_empty())
    .collect_vec();
    // A student may happen to separate their name, number and the date just as Canvas does. But
    // then most of the other names do not look like Canvas's.
    let are_most_canvas = 2 * all.len() > names.len();

    // In `lee_2024001_51001_700001_a.c`, the user could be 2024001 or 51001. But attachment numbers
    // are unique, so Lee's other files may show which is right.
    let key = |it: &Reading| (it.name.folder.clone(), it.attachment.clone());
    let uses = all.iter().flat_map(|(_, readings)| readings).counts_by(key);
    let chosen = |(name, mut readings): (&str, Vec<Reading>)| {
        let unique = readings.iter().position(|it| uses[&key(it)] == 1);
        let reading = readings.swap_remove(unique.unwrap_or(0));
        (are_most_canvas || is_unmistakable(&reading)).then(|| (name.to_owned(), reading.name))
    };
    all.into_iter().filter_map(chosen).collect()
}

/// Whether a student is unlikely to have chosen such a name.
fn is_unmistakable(Reading { name, attachment }: &Reading) -> bool {
    let sender = &name.sender;
    let has_plain_name = sender.name.chars().all(|c| c.is_ascii_lowercase());
    let has_long_attachment = attachment.len() >= 5 && !is_date(attachment);
    sender.is_anonymous || sender.is_late || (has_plain_name && has_long_attachment)
}

/// Each way to split `name` at an underscore into the sender and the rest, the earliest first.
fn readings(name: &str) -> impl Iterator<Item = Reading> {
    name.match_indices('_').filter_map(|(at, _)| {
        let (folder, rest) = (&name[..at], &name[at + 1..]);
        let sender = sender(folder)?;
        let (attachment, file) = match regex!(r"^([0-9]{3,})_(.+)$").captures(rest) {
            Some(found) => found.extract().1.into(),
            None if ["text.html", "link.html"].contains(&rest) => ("", rest),
            None => return None,
        };
        if is_students_own(&sender, attachment) {
            return None;
        }
        let name = PlatformName {
            sender,
            folder: folder.to_owned(),
            file: file.to_owned(),
        };
        let attachment = attachment.to_owned();
        Some(Reading { name, attachment })
    })
}

/// Whether a name that would fit Canvas's form is more likely a student's own, such as
/// `2401_7_2024001_a.c` with the class, the seat and the student number.
///
/// This applies only to a sender's name that starts with a digit or has several words. Canvas gives
/// such a name where a school has put the student number into it.
fn is_students_own(sender: &Sender, attachment: &str) -> bool {
    let Sender { name, account, .. } = sender;
    if sender.is_anonymous || regex!(r"^[^0-9 ][^ ]*$").is_match(name) {
        return false;
    }
    let has_student_number = regex!("[0-9]{5}").is_match(name);
    let is_class_and_seat = !name.contains(char::is_alphabetic) && account.len() <= 2;
    let is_padded = account.starts_with('0') || attachment.starts_with('0');
    let is_group = team_number_in(name).is_some();
    !(has_student_number || is_group) || is_class_and_seat || is_padded || is_date(attachment)
}

fn sender(folder: &str) -> Option<Sender> {
    let (name, late, account, is_anonymous) = match regex!(r"^((?:LATE_)?)(anon_[A-Za-z0-9]+)$")
        .captures(folder)
    {
        Some(found) => {
            let (_, [late, account]) = found.extract();
            (account, late, account, true)
        }
        None => {
            let found = regex!(r"^([^\sA-Z]+?)((?:_LATE|_late)?)_([0-9]+)$").captures(folder)?;
            let (_, [name, late, account]) = found.extract();
            (name, late, account, false)
        }
    };
    Some(Sender {
        platform: Platform::Canvas,
        name: if is_anonymous {
            name.to_owned()
        } else {
            name.replace('_', " ")
        },
        written_name: name.to_owned(),
        account: account.to_owned(),
        team: None,
        is_anonymous,
        is_late: !late.is_empty(),
    })
}

/// Restores the original names of one student's `files`. Canvas renames a second upload of `list.h`
/// to `list-1.h`, which no `#include` would find.
pub(super) fn restore_names(files: Vec<&mut Item>) {
    if files.iter().all(|it| without_suffix(it.name()).is_none()) {
        return;
    }
    let included = files.iter().flat_map(|it| included_stems(it)).collect();
    let names = (files.iter().map(|it| own_name(it.name(), &included))).collect_vec();
    // `part-1.c` and `part-2.c` cannot both have been `part.c`.
    let counts = names.iter().counts_by(|name| name.to_lowercase());
    for (file, name) in files.into_iter().zip(&names) {
        if counts[&name.to_lowercase()] == 1 {
            file.path[1].clone_from(name);
        }
    }
}

/// What the student probably called the file that Canvas has `stored` under this name.
fn own_name(stored: &str, included: &HashSet<String>) -> String {
    let mut names = successors(Some(stored.to_owned()), |name| without_suffix(name)).collect_vec();
    // A header may really be called `list-1.h`, and `list-1.c` then goes with it.
    let as_included = names.iter().position(|name| included.contains(&stem(name)));
    let last = names.len() - 1;
    let usual = match Language::of(Path::new(stored)) {
        // A class or a module has no hyphen in its name.
        Some(Language::Java | Language::Python | Language::Rust) => last,
        _ => last.min(1),
    };
    names.swap_remove(as_included.unwrap_or(usual))
}

/// `name` without the number or the UUID that Canvas may have put before its extensions.
fn without_suffix(name: &str) -> Option<String> {
    let suffixed = regex!(
        r"^(.+?)-(?:[0-9]{1,2}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})((?:\.[A-Za-z][A-Za-z0-9]*)*\.[A-Za-z0-9]+)$"
    );
    let (_, [start, endings]) = suffixed.captures(name)?.extract();
    Some(format!("{start}{endings}"))
}

/// The stem of each file that `file` includes.
fn included_stems(file: &Item) -> Vec<String> {
    let mut bytes = Vec::new();
    if let Some(Language::C | Language::Cpp) = Language::of(Path::new(file.name())) {
        // A file that cannot be read is reported when it is unpacked.
        let _ = file.copy(MOST_SOURCE_BYTES, &mut bytes);
    }
    let text = composed(&lab_course::disk::as_text(&bytes));
    let include = regex!(r#"(?m)^\s*#\s*include\s*["<](?:[^"<>\n]*[/\\])?([^"<>\n]+)"#);
    let paths = include.captures_iter(&text);
    paths.map(|found| stem(&found[1])).collect()
}

/// In lower case, since Windows ignores the case of a file's name.
fn stem(name: &str) -> String {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.to_lowercase()
}
