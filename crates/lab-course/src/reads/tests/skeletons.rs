//! Each skeleton compiles, and reads an input to its end.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use lab_cards::Random;
use lab_kit::Lang;
use lab_kit::testing::is_skipped;

use super::{sample, scale};
use crate::starter::skeleton::Skeleton;
use crate::{Language, Reads};

/// How to build and to run a program, and a statement that prints the last two values.
fn tools(language: Language) -> (&'static str, &'static str, &'static str) {
    match language {
        Language::C => (
            "gcc -Werror=format -o main main.c",
            "./main",
            r#"printf("%d\n%s\n", last, last_line);"#,
        ),
        Language::Cpp => (
            "g++ -o main main.cpp",
            "./main",
            r#"std::cout << last << "\n" << last_line << "\n";"#,
        ),
        Language::Java => (
            "javac -encoding UTF-8 Main.java",
            "java -cp . Main",
            r#"System.out.println(last + "\n" + lastLine);"#,
        ),
        Language::Python => (
            "python3 -m py_compile main.py",
            "python3 main.py",
            r#"print(last, last_line, sep="\n")"#,
        ),
        Language::Rust => (
            "rustc --edition 2021 -D warnings main.rs",
            "./main",
            r#"println!("{last}\n{last_line}");"#,
        ),
    }
}

fn run(command: &str, folder: &Path) -> String {
    let words: Vec<_> = command.split(' ').collect();
    let program = words[0]
        .strip_prefix("./")
        .map_or(words[0].into(), |it| folder.join(it));
    let input = File::open(folder.join("input")).unwrap();
    let output = Command::new(program)
        .args(&words[1..])
        .current_dir(folder)
        .stdin(input)
        .output();
    let output = output.unwrap();
    assert!(
        output.status.success(),
        "{command}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// A folder in which the skeleton has been built, with `solve` in place of its last TODO.
fn built(reads: Option<&Reads>, language: Language, solve: &str) -> Option<tempfile::TempDir> {
    let build = tools(language).0;
    let compiler = build.split(' ').next()?;
    if is_skipped(
        compiler,
        Command::new(compiler).arg("--version").output().is_ok(),
    ) {
        return None;
    }
    let skeleton = Skeleton {
        title: "C:\\users, +-*/",
        reads,
        ..Skeleton::default()
    };
    let (name, text) = skeleton.write(language, Lang::En);
    assert!(!text.contains("cardlab hint"));
    let todo = text.lines().find(|it| it.contains("TODO: work out"))?;
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join(name),
        text.replace(todo.trim_start(), solve),
    )
    .unwrap();
    fs::write(folder.path().join("input"), "").unwrap();
    run(build, folder.path());
    Some(folder)
}

#[test]
fn a_skeleton_reads_every_kind_whatever_its_names_are() {
    let (reads, mut random) = (sample("awkward"), Random::new(1));
    for language in Language::ALL {
        let (_, start, print) = tools(language);
        let Some(folder) = built(Some(&reads), language, print) else {
            continue;
        };
        for _ in 0..2 {
            let input = reads.generate(&mut random, scale(40, usize::MAX)).unwrap();
            fs::write(folder.path().join("input"), &input).unwrap();
            let output = run(start, folder.path());
            let printed: Vec<_> = output.lines().collect();
            let lines: Vec<_> = input.lines().collect();
            assert_eq!(printed, lines[lines.len() - 2..], "{language:?}");
        }
    }
}

#[test]
fn a_skeleton_without_a_description_leaves_the_reading_to_do() {
    for language in Language::ALL {
        let skeleton = Skeleton {
            steps: vec!["Push"],
            ..Skeleton::default()
        };
        let (_, text) = skeleton.write(language, Lang::En);
        assert!(!text.contains("int i;") && !text.contains("Word"));
        assert!(text.contains("TODO: read the input.") && text.contains("1. Push"));
        built(None, language, "");
    }
}
