//! Runs the real binary and compares what it prints with the snapshots.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use itertools::Itertools;
use libtest_mimic::{Failed, Trial};

use super::TIME_LIMIT;
use crate::columns::width;
use crate::suite::{self, Check, Folder, Kind};
use crate::{Input, Lang, Reader, Topic, decode};

pub(super) fn trials<T: Topic>(binary: &'static Path, root: &'static Path) -> Vec<Trial> {
    let trial = |check: Check| {
        let name = match check.lang {
            Some(lang) => format!("{}.{}", check.id(), lang.code()),
            None => check.id(),
        };
        Trial::test(name, move || run::<T>(binary, root, &check))
    };
    let checks = suite::checks(&root);
    checks.into_iter().map(trial).collect()
}

impl Folder for &Path {
    fn file_names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.join(folder))
            .into_iter()
            .flatten()
            .flatten();
        entries
            .map(|entry| entry.file_name().to_string_lossy().into_owned())
            .collect()
    }

    fn contents(&self, path: &str) -> Option<Vec<u8>> {
        fs::read(self.join(path)).ok()
    }
}

fn run<T: Topic>(binary: &Path, root: &Path, check: &Check) -> Result<(), Failed> {
    let input = match &check.input_path {
        Some(path) => fs::read(root.join(path))?,
        None => Vec::new(),
    };
    let output = Command::new(binary)
        .args(&check.args)
        .env("NO_COLOR", "1")
        .write_stdin(input.clone())
        .timeout(TIME_LIMIT)
        .output()?;
    let stdout = String::from_utf8(output.stdout)?;
    let stderr = String::from_utf8(output.stderr)?;

    assert_eq!(
        output.status.code(),
        Some(check.exit_status()),
        "wrong exit status (none means killed, as after {TIME_LIMIT:?})\n{stderr}"
    );
    let recorded = if check.kind == Kind::Refused {
        assert_eq!(stdout, "", "bad input gets nothing on standard output");
        &stderr
    } else {
        &stdout
    };
    // insta overlooks CRLF and white space at either end, and a judge does not.
    assert_eq!(*recorded, tidy(recorded), "stray white space in the output");
    if check.kind == Kind::Game {
        let too_wide = stdout.lines().find(|line| width(line) > 80);
        assert_eq!(too_wide, None, "a dialogue fits a terminal of 80 columns");
    }
    if check.kind == Kind::Case {
        assert!(stdout.is_ascii(), "a judge form prints only ASCII");
        assert_complete_and_clean::<T>(&decode(&input))?;
    }
    assert_snapshot(&root.join(check.snapshot_path()), recorded)
}

/// `text` with each line ended by one LF, no trailing spaces and no blank line at either end.
fn tidy(text: &str) -> String {
    text.trim().lines().map(str::trim_end).join("\n") + "\n"
}

/// Cases go to students' programs, which need not know short forms or other spellings.
/// The encoding and line ends do not matter, since the tools even those out.
fn assert_complete_and_clean<T: Topic>(input: &str) -> Result<(), Failed> {
    let clean = T::Problem::read(&mut Reader::new(input.as_bytes()))?.to_string();
    let items = |text: &str| text.split_ascii_whitespace().join(" ");
    assert_eq!(
        items(input),
        items(&clean),
        "this input belongs in tests/forms"
    );
    Ok(())
}

/// For what only one topic shows: runs `binary` with `args` in each language, and compares its
/// output with `tests/screens/NAME.LANG.snap`. All but a help text must fit 80 columns.
pub fn assert_screens(binary: &str, root: &str, name: &str, args: &str, input: &str) {
    for lang in Lang::ALL.map(Lang::code) {
        let mut command = Command::new(binary);
        command.args(args.split(' ')).args(["--lang", lang]);
        command.env("NO_COLOR", "1").timeout(TIME_LIMIT);
        let run = command.write_stdin(input).assert().success().stderr("");
        let screen = decode(&run.get_output().stdout);
        let fits = screen.lines().all(|line| width(line) <= 80);
        assert!(fits || args.contains("--help"), "{screen}");
        let path = Path::new(root).join(format!("tests/screens/{name}.{lang}.snap"));
        assert_snapshot(&path, &screen).expect("the path names a file");
    }
}

fn assert_snapshot(path: &Path, output: &str) -> Result<(), Failed> {
    let (folder, name) = path.parent().zip(path.file_stem()).ok_or("no file name")?;
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(folder);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name.to_string_lossy().into_owned(), output));
    Ok(())
}
