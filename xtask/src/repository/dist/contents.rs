//! The files of a release archive.

use std::fs;
use std::path::{Path, PathBuf};

use clap::{Arg, Command};
use clap_complete::{Generator, Shell};
use itertools::{Itertools, iproduct};
use lab_course::Failure;
use lab_course::disk::{self, cannot_read};
use lab_export::File;
use lab_judge::regex;
use lab_kit::Lang;
use regex::Captures;

use crate::Entry;
use crate::edition::Edition;

const SHELLS: [Shell; 4] = [Shell::Bash, Shell::Fish, Shell::PowerShell, Shell::Zsh];

/// The manual's pages by edition. Students must not get the instructor's guide, which has the
/// answers for the defence.
const PAGES_FOR_STUDENTS: &str = "check findings glossary install languages notes odds primer \
    programs protocols report student trace";
const PAGES_FOR_INSTRUCTORS: &str =
    "course forms grade instructor judges lessons mark marks problems reads similarity";

const SCRIPTS: [(&str, &str); 2] = [
    ("check.cmd", include_str!("../../../dist/check.cmd")),
    ("terminal.cmd", include_str!("../../../dist/terminal.cmd")),
];

pub(super) fn programs(paths: &[PathBuf]) -> Result<Vec<File>, Failure> {
    let read = |path: &PathBuf| {
        let bytes = fs::read(path).map_err(|error| cannot_read(path, error))?;
        let name = path.file_name().unwrap_or_default().display();
        Ok(File::executable(format!("bin/{name}"), bytes))
    };
    paths.iter().sorted().map(read).collect()
}

/// For each shell and program, with descriptions in `lang`.
pub(super) fn completions(topics: &[Entry], edition: Edition, lang: Lang) -> Vec<File> {
    let mut commands = vec![crate::command(topics, edition, lang)];
    commands.extend(topics.iter().map(|topic| (topic.command)(lang)));
    let mut files = Vec::new();
    for (shell, command) in iproduct!(SHELLS, commands) {
        let mut command = with_choices(command);
        let name = command.get_name().to_owned();
        // Without a byte-order mark, Windows PowerShell reads a script in the system's code page.
        let start = if shell == Shell::PowerShell {
            "\u{FEFF}"
        } else {
            ""
        };
        let mut script = Vec::from(start);
        clap_complete::generate(shell, &mut command, &name, &mut script);
        let path = format!("completions/{shell}/{}", shell.file_name(&name));
        files.push(File::new(path, script));
    }
    files
}

/// Our own parsers read a value such as `en|zh`, so clap does not know its choices yet.
fn with_choices(command: Command) -> Command {
    let listed = |arg: Arg| {
        let name = arg.get_value_names().into_iter().flatten().join("");
        let is_choice = name.contains('|') && !name.contains(char::is_uppercase);
        match is_choice {
            true => arg.value_parser(name.split('|').map(String::from).collect_vec()),
            false => arg,
        }
    };
    command.mut_args(listed).mut_subcommands(with_choices)
}

/// The README, the licence and the manual.
pub(super) fn documents(root: &Path, edition: Edition) -> Result<Vec<File>, Failure> {
    let read =
        |path: &str| Ok::<_, Failure>(disk::as_text(&disk::read_at_most(&root.join(path), 1)?));
    let mut pages = PAGES_FOR_STUDENTS.split(' ').collect_vec();
    if edition == Edition::Full {
        pages.extend(PAGES_FOR_INSTRUCTORS.split(' '));
    }
    let names = iproduct!(pages, ["md", "zh-CN.md"]).map(|(page, end)| format!("{page}.{end}"));
    let names = names.filter(|name| root.join("docs").join(name).exists());
    let names = names.collect_vec();

    let mut files = vec![
        File::new("README.txt", include_str!("../../../dist/README.txt")),
        File::new("LICENSE", read("LICENSE")?),
    ];
    for name in &names {
        let path = format!("docs/{name}");
        let text = without_dead_links(&read(&path)?, &names);
        files.push(File::new(path, text));
    }
    Ok(files)
}

/// Replaces each link or picture whose file is not among these `pages` with its text.
fn without_dead_links(markdown: &str, pages: &[String]) -> String {
    // Code is matched too, so that an example of a link inside it stays as it is.
    let code_or_link = regex!(r"`[^`\n]*`|!?\[([^\[\]]+)\]\(([\w./-]+)(?:#[^)]*)?\)");
    let fixed = code_or_link.replace_all(markdown, |found: &Captures| {
        let is_kept = found.get(2).is_none() || pages.iter().any(|page| *page == found[2]);
        found[if is_kept { 0 } else { 1 }].to_owned()
    });
    fixed.into_owned()
}

/// The scripts that a student double-clicks on Windows. cmd misreads a script without CRLF.
pub(super) fn scripts() -> [File; 2] {
    SCRIPTS.map(|(name, text)| File::new(name, text.lines().join("\r\n") + "\r\n"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::TOPICS;

    fn text_of<'a>(files: &'a [File], path: &str) -> Option<&'a str> {
        let file = files.iter().find(|file| file.path == path)?;
        str::from_utf8(&file.bytes).ok()
    }

    #[test]
    fn the_students_manual_has_no_page_for_instructors_and_no_link_to_one() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("");
        let [full, student] =
            [Edition::Full, Edition::Student].map(|it| documents(&root, it).unwrap());
        for page in PAGES_FOR_STUDENTS.split(' ') {
            assert!(
                text_of(&student, &format!("docs/{page}.md")).is_some(),
                "{page}"
            );
        }
        for page in PAGES_FOR_INSTRUCTORS.split(' ') {
            let path = format!("docs/{page}.zh-CN.md");
            assert!(text_of(&full, &path).is_some() && text_of(&student, &path).is_none());
        }
        let [full, student] = [&full, &student].map(|it| text_of(it, "docs/report.md").unwrap());
        assert!(full.contains("](course.md") && !student.contains("](course.md"));
        assert!(student.contains("](notes.md"));
    }

    #[test]
    fn a_missing_picture_leaves_its_text_and_an_example_of_one_stays() {
        let markdown = "![A ring](images/ring.png) `![Caption](picture.png)` [`a`](a.md)";
        assert_eq!(
            without_dead_links(markdown, &["a.md".to_owned()]),
            "A ring `![Caption](picture.png)` [`a`](a.md)"
        );
    }

    #[test]
    fn completions_offer_the_commands_of_their_edition() {
        let [full, student] =
            [Edition::Full, Edition::Student].map(|it| completions(TOPICS, it, Lang::En));
        assert_eq!(full.len(), SHELLS.len() * (TOPICS.len() + 1));
        let [full, student] =
            [&full, &student].map(|it| text_of(it, "completions/fish/cardlab.fish").unwrap());
        assert!(full.contains("-a \"grade\"") && !full.contains("autograde\""));
        assert!(student.contains("-l language -d") && student.contains("python\\t"));
        assert!(student.contains("-a \"check\"") && !student.contains("-a \"grade\""));
    }
}
