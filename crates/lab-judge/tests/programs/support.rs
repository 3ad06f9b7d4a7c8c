//! What these tests share. The exercise throughout is to double a number.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use lab_course::{Level, Limits};
use lab_judge::{
    Attempt, BuildSettings, Builder, Built, Language, OneRightAnswer, Question, Source, Unbuilt,
};
use lab_kit::Lang;
use lab_kit::course::Scale;
use lab_kit::testing::is_skipped;
use tempfile::TempDir;

/// Limits that are soon reached. They confine where the system can.
pub(crate) fn settings() -> BuildSettings {
    BuildSettings {
        limits: Limits {
            time: Duration::from_millis(500),
            memory: 96 << 20,
            ..Limits::USUAL
        },
        ..BuildSettings::new(&[], "unused".into())
    }
}

pub(crate) fn unconfined() -> BuildSettings {
    BuildSettings {
        is_confined: false,
        ..settings()
    }
}

pub(crate) fn lacks(language: Language) -> bool {
    let is_there = Builder::new(settings()).has_compiler(language);
    is_skipped(&format!("a compiler for {}", language.name()), is_there)
}

pub(crate) fn folder(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = tempfile::tempdir().expect("a folder can be made");
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(&path))
            .and_then(|()| fs::write(path, contents))
            .expect("a file can be written");
    }
    folder
}

pub(crate) fn try_build(settings: BuildSettings, path: &Path) -> Result<Built, Unbuilt> {
    let source = Source::load(path).expect("it is one program");
    Builder::new(settings).build(&source, "21\n")
}

pub(crate) fn build(settings: BuildSettings, files: &[(&str, impl AsRef<[u8]>)]) -> Built {
    try_build(settings, folder(files).path()).expect("it compiles")
}

/// What the compiler says of a program that it rejects.
pub(crate) fn messages(settings: BuildSettings, files: &[(&str, &str)]) -> Option<String> {
    match try_build(settings, folder(files).path()) {
        Err(Unbuilt::Rejected(rejection)) => rejection.errors().map(str::to_owned),
        other => panic!("expected a compile error, found {other:?}"),
    }
}

pub(crate) fn attempt_on(built: &Built, input: &str) -> Attempt {
    let question = Question {
        name: "example".to_owned(),
        level: Level::Basic,
        scale: Scale::of_size(1),
        input: input.into(),
        files: Default::default(),
        expected: "42\n".into(),
        checker: Arc::new(OneRightAnswer),
    };
    Attempt::make(built, question, 0).expect("it can be run")
}

pub(crate) fn attempt(built: &Built) -> Attempt {
    attempt_on(built, "21\n")
}

pub(crate) fn habits(built: &Built) -> String {
    let labels: Vec<_> = built
        .habits
        .iter()
        .map(|habit| habit.label(Lang::En))
        .collect();
    labels.join(", ")
}
