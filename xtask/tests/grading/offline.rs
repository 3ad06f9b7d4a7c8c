//! `start --offline` where it has nothing to download. `.ci/release/offline` tries the rest.

use assert_cmd::assert::Assert;

use crate::support::{CARDLAB, TestDir};

fn start(test_dir: &TestDir, language: &str) -> (Assert, String) {
    let args = ["start", ".", "flip-cards", "--offline", "--lang", "en"];
    let mut command = test_dir.command(CARDLAB);
    let run = command.args(args).args(["--language", language]).assert();
    let said = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
    (run, said)
}

#[test]
fn other_languages_need_no_libraries() {
    let test_dir = TestDir::with(&[]);
    let (run, said) = start(&test_dir, "c");
    run.success();
    assert!(said.contains("Only Rust needs libraries"));
    assert!(!test_dir.path().join(".cargo").exists());
}

#[test]
fn a_student_s_own_cargo_settings_are_kept() {
    let test_dir = TestDir::with(&[(".cargo/config.toml", "# mine\n")]);
    let (run, said) = start(&test_dir, "rust");
    run.code(2);
    assert!(said.contains("has settings of its own"));
    assert_eq!(test_dir.read(".cargo/config.toml"), "# mine\n");
}
