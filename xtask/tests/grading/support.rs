//! What these tests share.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use assert_cmd::Command;
use lab_course::CourseSettings;
use lab_judge::{BuildSettings, Builder, Exam, Graded, Language, Marks, Outcome, Problem, Source};
use lab_kit::testing::is_skipped;
use tempfile::TempDir;
use xtask::{Entry, FILES, TOPICS};

pub(crate) const CARDLAB: &str = env!("CARGO_BIN_EXE_cardlab");

pub(crate) static BUILDER: LazyLock<Builder> =
    LazyLock::new(|| Builder::new(BuildSettings::new(FILES, cache())));

/// A temporary folder that plays a student's or an instructor's working folder.
pub(crate) struct TestDir(TempDir);

impl TestDir {
    pub(crate) fn with(files: &[(&str, &str)]) -> TestDir {
        let test_dir = TestDir(tempfile::tempdir().expect("a folder can be made"));
        for (name, text) in files {
            test_dir.write(name, text);
        }
        test_dir
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(&path))
            .and_then(|()| fs::write(path, text))
            .expect("a file can be written");
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// As an installed `cardlab`.
    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.path())
            .env("CARDLAB_CACHE", cache())
            // They need a second build, which only their own tests pay for.
            .env("CARDLAB_FINDINGS", "off")
            .env_remove("CARGO_MANIFEST_DIR");
        command
    }
}

/// It outlives a run of the tests, so that the Rust libraries are built once.
pub(crate) fn cache() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache")
}

pub(crate) fn lacks(language: Language) -> bool {
    let needs = format!("a compiler for {}", language.name());
    is_skipped(&needs, BUILDER.has_compiler(language))
}

pub(crate) fn crate_root(topic: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .with_file_name("crates")
        .join(topic)
}

pub(crate) fn problem(topic: &Entry) -> Problem {
    let problem = topic.problem(Path::new(CARDLAB));
    problem.expect("the topic's files load")
}

pub(crate) fn set_exam(topic: &Entry, seed: u64) -> Exam {
    let exam = Exam::new(problem(topic), seed, CourseSettings::USUAL_CREDIT);
    exam.expect("the reference passes its snapshots")
}

/// The exam that `check` sets by default.
pub(crate) fn exam(name: &str) -> &'static Exam {
    static EXAMS: [OnceLock<Exam>; TOPICS.len()] = [const { OnceLock::new() }; TOPICS.len()];
    let index = TOPICS.iter().position(|topic| topic.name == name);
    let index = index.expect("it is a topic");
    EXAMS[index].get_or_init(|| set_exam(&TOPICS[index], 1))
}

/// The topic's C solution, with each first text changed to the second.
pub(crate) fn solution(topic: &str, changes: &[(&str, &str)]) -> String {
    let path = crate_root(topic).join("course/solution.c");
    let mut text = fs::read_to_string(path).expect("every topic has a solution in C");
    for (old, new) in changes {
        assert!(text.contains(old), "{topic}'s solution lacks `{old}`");
        text = text.replace(old, new);
    }
    text
}

/// The marks of a C program.
pub(crate) fn marks(topic: &str, text: &str) -> Marks {
    marks_by(&BUILDER, topic, text)
}

pub(crate) fn marks_by(builder: &Builder, topic: &str, text: &str) -> Marks {
    let test_dir = TestDir::with(&[("main.c", text)]);
    let source = Source::load(&test_dir.path().join("main.c")).expect("it is a source file");
    match exam(topic).grade(builder, &source) {
        Graded {
            outcome: Outcome::Marked(marks),
            ..
        } => *marks,
        other => panic!("expected marks, found {other:?}"),
    }
}
