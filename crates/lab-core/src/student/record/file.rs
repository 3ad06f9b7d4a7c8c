//! The file of a recording. Its name is the title. Its first line may be a header, and every other
//! line is exactly what was typed, so a student can read and edit it.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_course::{Failure, disk};
use lab_judge::{Keys, Source, name_as_text};
use lab_kit::{Lang, text};

pub(super) const FOLDER: &str = "recordings";
const EXTENSION: &str = "txt";

/// The header starts with this, and then has the time and any argument.
const HEADER: &str = "# cardlab record ";

/// As the last line, this ends the program's input.
const END_OF_INPUT: &str = "{End of input}";

pub(crate) const MOST_RECORDINGS: usize = 12;
const MOST_LINES: usize = 2000;
const MOST_MIB: u64 = 1;

/// One file of keys.
#[derive(Debug)]
pub(crate) struct Recording {
    pub(crate) path: PathBuf,
    pub(crate) title: String,
    pub(crate) keys: Keys,
}

pub(super) fn path(folder: &Path, title: &str) -> PathBuf {
    let title = title.trim().trim_start_matches('.');
    folder.join(lab_class::safe_name(&format!("{title}.{EXTENSION}")))
}

pub(super) fn numbered_title(number: usize, lang: Lang) -> String {
    text!("Run {number}", "第 {number} 次运行").render(lang)
}

pub(super) fn text(keys: &Keys, lang: Lang) -> String {
    let explanation = lang.pick(
        "(when and how it was started). Each line below is a line or a key that you typed.",
        "（录制时刻和启动参数）。以下每行是你输入的一行内容或一次按键。",
    );
    let time = keys.time.to_string();
    let words = [Some(&*time), keys.is_play.then_some(Source::PLAY)];
    let header = format!("{HEADER}{} {explanation}", words.iter().flatten().join(" "));
    let lines = keys.lines.iter().map(String::as_str);
    let lines = lines.chain(keys.has_end.then_some(END_OF_INPUT));
    [&*header].into_iter().chain(lines).join("\n") + "\n"
}

fn parse(text: &str) -> Keys {
    let mut lines = text.lines().map(str::to_owned).peekable();
    let header = lines.next_if(|line| line.starts_with(HEADER));
    let mut words = header.iter().flat_map(|it| it[HEADER.len()..].split(' '));
    let time = words.next().and_then(|it| it.parse().ok());
    let mut lines = lines.collect_vec();
    Keys {
        has_end: lines.pop_if(|line| line == END_OF_INPUT).is_some(),
        lines,
        time: time.unwrap_or(0),
        is_play: words.next() == Some(Source::PLAY),
    }
}

pub(super) fn check_length(keys: &Keys) -> Result<(), Failure> {
    if keys.lines.len() > MOST_LINES {
        return Err(Failure::from(text!(
            "a recording may have at most {MOST_LINES} lines",
            "一段录制最多 {MOST_LINES} 行",
        )));
    }
    Ok(())
}

/// The recordings in `folder`, in the order in which they were made. A link is ignored, since it
/// could lead out of a hand-in.
pub(crate) fn recordings_in(folder: &Path) -> Result<Vec<Recording>, Failure> {
    let Some(entries) = folder.read_dir().ok().filter(|_| !folder.is_symlink()) else {
        return Ok(Vec::new());
    };
    let files = (entries.flatten()).filter(|it| it.file_type().is_ok_and(|kind| kind.is_file()));
    let mut all = Vec::new();
    for path in files.map(|entry| entry.path()).sorted() {
        let title = name_as_text(path.file_stem().unwrap_or_default());
        let is_text = (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION));
        if is_text && !title.starts_with('.') {
            let keys = parse(&disk::as_text(&disk::read_at_most(&path, MOST_MIB)?));
            check_length(&keys).map_err(|why| why.in_file(&path.display().to_string()))?;
            all.push(Recording { path, title, keys });
        }
    }
    all.sort_by_key(|recording| recording.keys.time);
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_read_back_as_they_were_typed() {
        let keys = Keys {
            lines: ["# not a comment", "", " 张三 ", "{Up}"]
                .map(String::from)
                .into(),
            has_end: true,
            time: 1234,
            is_play: true,
        };
        for lang in Lang::ALL {
            assert_eq!(parse(&text(&keys, lang)), keys);
            assert_eq!(parse(&text(&keys, lang).replace('\n', "\r\n")), keys);
        }
    }

    #[test]
    fn a_file_that_was_written_by_hand_needs_no_header() {
        assert_eq!(parse("1\n7 20").lines, ["1", "7 20"]);
    }
}
