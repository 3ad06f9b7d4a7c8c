//! Untrusted file names: what they mean, and how to make them safe to write.

use std::path::Path;

use encoding_rs::GBK;
use lab_course::composed;
use lab_judge::{Language, regex};

/// Well within every file system's limit, so that a path can have several such names.
const LONGEST_NAME_BYTES: usize = 150;

pub(super) const ARCHIVE_ENDINGS: [&str; 6] = ["zip", "rar", "7z", "tar", "gz", "tgz"];
pub(super) const REPORT_ENDINGS: [&str; 5] = ["doc", "docx", "odt", "pdf", "wps"];

/// A file with one of these extensions is a report only if its name says so.
pub(super) const TEXT_ENDINGS: [&str; 3] = ["html", "md", "txt"];

/// The kinds of file that we distinguish. Only the first three are ever unpacked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Source,
    Archive,
    Report,
    Other,
}

impl Kind {
    pub(super) fn of(name: &str) -> Kind {
        let name = name.to_lowercase();
        let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
        let says_report = name.contains("report") || name.contains("报告");
        if Language::of(Path::new(&name)).is_some() {
            Kind::Source
        } else if ARCHIVE_ENDINGS.contains(&ending) {
            Kind::Archive
        } else if REPORT_ENDINGS.contains(&ending)
            || (says_report && TEXT_ENDINGS.contains(&ending))
        {
            Kind::Report
        } else {
            Kind::Other
        }
    }
}

/// Whether the file that has this name would be taken for a student's report.
pub fn is_report(name: &str) -> bool {
    Kind::of(name) == Kind::Report
}

/// Whether the file that has this name or path is a zip or another archive.
pub fn is_archive(name: &str) -> bool {
    Kind::of(name) == Kind::Archive
}

/// Whether a program could be in the file that has this name or path.
pub(crate) fn may_hold_source(name: &str) -> bool {
    matches!(Kind::of(name), Kind::Source | Kind::Archive)
}

/// Whether this is a source file to which Notepad has added `.txt`.
pub(crate) fn is_source_as_text(name: &str) -> bool {
    let (stem, ending) = split_ending(name);
    ending.eq_ignore_ascii_case(".txt") && Kind::of(stem) == Kind::Source
}

/// Splits a file's name into its stem and its extension, including the dot.
pub(super) fn split_ending(name: &str) -> (&str, &str) {
    let ending = regex!(r"(?i)(?:\.tar)?\.(?:7z|[a-z]{1,4})$").find(name);
    name.split_at(ending.map_or(name.len(), |found| found.start()))
}

/// Whether this is a junk file that a system or an editor leaves beside people's files.
pub(super) fn is_litter(name: &str) -> bool {
    let is_known = ["__macosx", "thumbs.db", "desktop.ini"].contains(&&*name.to_lowercase());
    is_known || name.starts_with('.') || name.starts_with("~$")
}

/// Decodes the path of a zip entry that has no UTF-8 flag. macOS writes UTF-8 anyway, and Chinese
/// Windows writes GBK.
pub(super) fn decode_path(bytes: &[u8]) -> String {
    // Some names, such as 谢伟, are valid UTF-8 when saved as GBK. They then look like a row of
    // two-byte letters, all within the range of common characters.
    let seems_gbk = |path: &str| {
        regex!(r"[^\x00-\x7F]{2}").is_match(path)
            && path.chars().all(|c| c.len_utf8() <= 2)
            && path.bytes().all(|byte| byte.is_ascii() || byte >= 0xA1)
    };
    match str::from_utf8(bytes) {
        Ok(path) if !seems_gbk(path) => path.to_owned(),
        _ => GBK.decode_without_bom_handling(bytes).0.into_owned(),
    }
}

/// Turns `name` into one part of a path that means an ordinary file on every system.
pub fn safe_name(name: &str) -> String {
    // The last ranges are invisible, or reverse the direction of the text after them.
    let unsafe_sign = regex!(
        r#"[<>:"/\\|?*\x00-\x1F\x7F-\x9F\u{200B}-\u{200F}\u{202A}-\u{202E}\u{2066}-\u{2069}\u{FEFF}]"#
    );
    let name = composed(&unsafe_sign.replace_all(name, "_"));
    let (stem, ending) = split_ending(name.trim_end_matches(['.', ' ']));
    let stem = &stem[..stem.floor_char_boundary(LONGEST_NAME_BYTES)];
    let name = format!("{stem}{ending}");
    let name = name.trim_end_matches(['.', ' ']);
    let is_device =
        regex!(r"(?i)^(?:con|prn|aux|nul|(?:com|lpt)[0-9¹²³]|conin\$|conout\$) *(?:\.|$)")
            .is_match(name);
    if name.is_empty() || is_device {
        return format!("_{name}");
    }
    name.to_owned()
}

#[cfg(test)]
mod tests {
    use std::path::Component;

    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_path_in_gbk_is_decoded_before_it_is_split() {
        // The second byte of 運 is a backslash, and 谢伟 is valid UTF-8.
        for path in ["運動/约瑟夫环.c", "2024001-谢伟.zip"] {
            assert_eq!(decode_path(&GBK.encode(path).0), path);
            assert_eq!(decode_path(path.as_bytes()), path);
        }
        assert_eq!(decode_path("José.zip".as_bytes()), "José.zip");
    }

    #[test]
    fn windows_devices_and_signs_are_defused() {
        let names = [
            "..",
            "CON",
            "aux.c",
            "a:b?.c",
            "a\u{202E}fdp.exe",
            "约瑟夫环.cpp",
            "console.c",
        ];
        let safe = [
            "_",
            "_CON",
            "_aux.c",
            "a_b_.c",
            "a_fdp.exe",
            "约瑟夫环.cpp",
            "console.c",
        ];
        assert_eq!(names.map(safe_name), safe);
        assert!(safe_name(&format!("{}.c", "长".repeat(200))).ends_with("长.c"));
    }

    proptest! {
        #![proptest_config(lab_kit::testing::seeded())]

        #[test]
        fn a_safe_name_is_one_plain_part(name in "[./\\\\: a\u{FEFF}\0长]{0,80}") {
            let safe = safe_name(&name);
            let parts: Vec<_> = Path::new(&safe).components().collect();
            prop_assert_eq!(parts, [Component::Normal(safe.as_ref())]);
            prop_assert_eq!(safe_name(&safe), safe);
        }
    }
}
