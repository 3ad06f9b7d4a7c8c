//! Which files make up a program.

use lab_judge::{Language, Source, Verdict};
use lab_kit::Lang;

use crate::support::{attempt, folder, lacks, settings, try_build};

const MAIN: &str = "int main(void) {}";

fn refusal(files: &[(&str, &str)], name: &str) -> String {
    let failure = Source::load(&folder(files).path().join(name)).expect_err("it is refused");
    failure.message(Lang::En).to_owned()
}

#[test]
fn a_file_brings_what_it_uses_and_no_other_program() {
    if lacks(Language::C) {
        return;
    }
    let main = "#include <stdio.h>\n#include \"list.h\"\nint main(void) { printf(\"%d\", get()); }";
    let folder = folder(&[
        ("main.c", main),
        ("list.h", "int get(void);"),
        ("list.c", "int get(void) { return 42; }"),
        ("list.cpp", MAIN),
        ("other.c", "int get(void) { return 0; }"),
    ]);
    let built = try_build(settings(), &folder.path().join("main.c")).unwrap();
    assert_eq!(attempt(&built).verdict, Verdict::Accepted);
}

#[test]
fn a_folder_with_several_programs_is_never_guessed_at() {
    let said = refusal(&[("a.c", MAIN), ("old/b.cpp", MAIN), ("c.py", "")], "");
    assert!(
        said.contains("several programs are here (a.c, old/b.cpp)"),
        "{said}"
    );
    let said = refusal(&[("a.py", "print(1)"), ("b.py", "print(2)")], "");
    assert!(said.contains("(a.py, b.py)"), "{said}");
}

#[test]
fn what_is_no_source_is_refused_with_the_reason() {
    assert!(refusal(&[("a.exe", "MZ")], "a.exe").contains("expected source code"));
    assert!(refusal(&[("a.h", "")], "").contains("expected source code"));
    assert!(refusal(&[("a.c", MAIN)], "b.c").contains("cannot read"));
    let huge = " ".repeat((1 << 20) + 1);
    assert!(refusal(&[("a.c", &huge)], "a.c").contains("a.c is larger than 1 MiB"));
}

#[cfg(unix)]
#[test]
fn a_link_in_a_folder_is_not_followed() {
    use std::os::unix::fs::symlink;

    let folder = folder(&[
        ("other/src/main.rs", "fn main() {}"),
        ("mine/notes.txt", ""),
    ]);
    let [other, mine] = ["other", "mine"].map(|name| folder.path().join(name));
    symlink(other.join("src/main.rs"), mine.join("main.rs")).unwrap();
    assert!(Source::load(&mine).is_err());
    symlink(other.join("src"), mine.join("src")).unwrap();
    assert!(Source::load(&mine).is_err());
}

#[cfg(unix)]
#[test]
fn no_file_name_leads_out_of_the_folder_that_is_built_in() {
    // Were this name read as `..`, the helper would land in the program's working folder.
    let main = r#"fn main() { print!("{}", 42 + std::fs::read_dir(".").unwrap().count()); }"#;
    let folder = folder(&[
        ("src/main.rs", main),
        ("src/\u{FEFF}../\u{FEFF}../run/a.rs", ""),
    ]);
    let built = try_build(settings(), folder.path()).unwrap();
    assert_eq!(attempt(&built).verdict, Verdict::Accepted);
}
