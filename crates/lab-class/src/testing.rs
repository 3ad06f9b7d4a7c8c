//! What this crate's tests share.

use std::fs;
use std::path::PathBuf;

use lab_course::{Exercise, Files};
use tempfile::TempDir;

const STARTER: &str = "question = { en = '', zh = '' }\nholes = []";

/// Two topics that have only names.
pub(crate) fn exercises() -> Vec<Exercise> {
    let exercise = |(name, title): (&str, &str)| {
        let manifest = format!(
            r#"title = {{ en = "{name}", zh = "{title}" }}
            teaches = {{ en = "", zh = "" }}
            references = []
            stages = {{}}
            inputs = {{}}"#
        );
        let files = Files::under(
            "it",
            &[
                ("it/course/topic.toml", manifest.as_bytes()),
                ("it/course/starter.toml", STARTER.as_bytes()),
            ],
        );
        Exercise::load(name, files).expect("the manifest is whole")
    };
    [("deal-cards", "发牌"), ("shuffle", "洗牌")]
        .map(exercise)
        .into()
}

/// A file with these `bytes`, which lasts as long as the folder does.
pub(crate) fn file(bytes: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().expect("a folder can be made");
    let path = folder.path().join("file");
    fs::write(&path, bytes).expect("a file can be written");
    (folder, path)
}
