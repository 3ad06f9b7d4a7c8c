//! How a package checks an output: with flags for the default validator, or with the checker.

use itertools::Itertools;
use lab_course::{
    CheckerProtocol, Checking, Comparison, Exercise, Failure, Language, ProgramFiles,
};
use lab_judge::Source;
use toml::Table;

use super::sources;
use crate::File;
use crate::file::shell_word;

const FOLDER: &str = "output_validators/checker";

pub(super) struct Validation {
    /// The package's own validator. If there are no files, the default one is used.
    pub(super) files: Vec<File>,
    /// The validator's arguments.
    pub(super) flags: Vec<String>,
}

impl Validation {
    pub(super) fn of(exercise: &Exercise) -> Result<Validation, Failure> {
        let Some(folder) = exercise.folder() else {
            return Ok(Validation::by_default(Comparison::default()));
        };
        let checking = folder.checking();
        let Some(checker) = &folder.checker else {
            return Ok(Validation::by_default(
                checking.comparison.unwrap_or_default(),
            ));
        };
        let (mut files, mut flags) = (sources(checker, FOLDER), Vec::new());
        // The format separates flags by spaces, and has no quotes.
        let are_words = checking
            .args
            .iter()
            .all(|it| !it.is_empty() && !it.contains(char::is_whitespace));
        if checking.protocol == CheckerProtocol::Icpc && are_words {
            flags.clone_from(&checking.args);
        } else {
            files.extend(adapter(checker, checking)?);
        }
        Ok(Validation { files, flags })
    }

    fn by_default(comparison: Comparison) -> Validation {
        let flags = [
            (!comparison.ignores_case).then(|| "case_sensitive".to_owned()),
            (comparison.absolute_tolerance).map(|it| format!("float_absolute_tolerance {it:e}")),
            (comparison.relative_tolerance).map(|it| format!("float_relative_tolerance {it:e}")),
        ];
        Validation {
            files: Vec::new(),
            flags: flags.into_iter().flatten().collect(),
        }
    }
}

/// The scripts that build a checker and call it in its own way, and the settings from which
/// `cardlab` reads it back.
fn adapter(checker: &ProgramFiles, checking: &Checking) -> Result<[File; 3], Failure> {
    let (protocol, arguments, right, wrong) = match checking.protocol {
        CheckerProtocol::Testlib => ("testlib", r#""$input" "$output" "$answer""#, "0", "1 | 2"),
        CheckerProtocol::Hustoj => ("hustoj", r#""$input" "$answer" "$output""#, "0", "*"),
        CheckerProtocol::Icpc => ("icpc", r#""$input" "$answer" "$3""#, "42", "43"),
    };
    let (build, start) = commands(checker)?;
    let own_arguments = checking.args.iter().map(|it| shell_word(it));
    let run = format!(
        include_str!("../../templates/checker/run.txt"),
        command = [start, arguments.to_owned()]
            .into_iter()
            .chain(own_arguments)
            .join(" "),
        right = right,
        wrong = wrong,
    );
    let settings = Table::from_iter([
        ("checker_protocol".to_owned(), protocol.into()),
        ("checker_args".to_owned(), checking.args.clone().into()),
    ]);
    Ok([
        File::executable(
            format!("{FOLDER}/build"),
            format!("#!/bin/sh\nchmod +x run\n{build}\n"),
        ),
        File::executable(format!("{FOLDER}/run"), run),
        File::new(format!("{FOLDER}/checker.toml"), settings.to_string()),
    ])
}

/// The command that builds `checker` in its folder, and the one that starts it from `$here`.
fn commands(checker: &ProgramFiles) -> Result<(String, String), Failure> {
    let source = Source::of_texts(&checker.files)?;
    let (entry, _) = source.texts().next().unwrap_or_default();
    let entry = entry.split_once('/').map_or(entry, |(_, inside)| inside);
    let names = checker.texts().map(|(name, _)| name);
    let sources = names.filter(|it| !it.ends_with(".h") && !it.ends_with(".hpp"));
    let all = sources.map(|it| shell_word(&format!("./{it}"))).join(" ");
    let (main, binary) = (shell_word(entry), r#""$here/checker""#.to_owned());
    Ok(match source.language() {
        Language::C => (format!("gcc -O2 -o checker {all} -lm"), binary),
        Language::Cpp => (format!("g++ -O2 -o checker {all}"), binary),
        Language::Rust => (
            format!("rustc -O --edition 2024 -o checker ./{main}"),
            binary,
        ),
        Language::Java => {
            let class = shell_word(&entry.trim_end_matches(".java").replace('/', "."));
            (
                format!("javac -encoding UTF-8 -d . {all}"),
                format!(r#"java -cp "$here" {class}"#),
            )
        }
        Language::Python => {
            let python = r#""$(command -v python3 || command -v pypy3)""#;
            (String::new(), format!(r#"{python} -B "$here"/{main}"#))
        }
    })
}
