//! Which files make up a program.

use lab_judge::{Language, Source, Verdict};
use lab_kit::Lang;

use crate::support::{attempt, build, folder, habits, lacks, messages, settings, try_build};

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
fn a_header_is_found_whether_or_not_its_accent_is_decomposed() {
    let (composed, decomposed) = ("caf\u{e9}", "cafe\u{301}");
    for (written, stored) in [(composed, decomposed), (decomposed, composed)] {
        let main = format!("#include \"{written}.h\"\n{MAIN}");
        let (header, body) = (format!("{stored}.h"), format!("{written}.c"));
        let folder = folder(&[("main.c", main.as_str()), (&header, ""), (&body, "")]);
        let source = Source::load(&folder.path().join("main.c")).unwrap();
        assert_eq!(source.texts().count(), 3);
    }
}

#[test]
fn a_generic_main_starts_no_program() {
    let folder = folder(&[("a.rs", "fn main<T>() {}"), ("b.rs", "fn main() {}")]);
    let source = Source::load(folder.path()).unwrap();
    assert_eq!(source.texts().next().unwrap().0, "b.rs");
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

const CALLER: &str =
    "#include <stdio.h>\n#include \"func.h\"\nint main(void) { printf(\"%d\", get()); }";
const HEADER: &str = "int get(void);";
const RIGHT: &str = "int get(void) { return 42; }";
const WRONG: &str = "int get(void) { return 0; }";

/// The names of the files of the program at `name`.
fn files_of(files: &[(&str, &str)], name: &str) -> Vec<String> {
    let folder = folder(files);
    let source = Source::load(&folder.path().join(name)).expect("it is one program");
    let names = source.texts().map(|(name, _)| name.to_owned());
    let mut names: Vec<String> = names.collect();
    assert!(names.iter().all(|name| source.path_of(name).is_file()));
    names.sort();
    names
}

#[test]
fn a_main_that_is_switched_off_is_no_program() {
    for condition in ["#if 0", "#ifdef TEST", "#if defined(FUNC_DEMO)"] {
        let func = format!("{RIGHT}\n{condition}\n{MAIN}\n#endif\n");
        let files = [("func.c", &*func), ("func.h", HEADER), ("main.c", CALLER)];
        for name in ["", "main.c"] {
            assert_eq!(files_of(&files, name), ["func.c", "func.h", "main.c"]);
        }
    }
    let switched_on = format!("#define TEST\n#ifdef TEST\n{MAIN}\n#endif\n");
    assert!(refusal(&[("a.c", &switched_on), ("b.c", MAIN)], "").contains("several programs"));
}

#[test]
fn a_file_brings_what_defines_its_functions_under_any_name() {
    let files = [
        ("main.c", CALLER),
        ("func.h", HEADER),
        (
            "helpers.c",
            "extern int answer;\nint get(void) { return answer; }",
        ),
        ("helpers - 副本.c", WRONG),
        ("globals.c", "int answer = 42;"),
        ("other.c", "int unused(void) { return 0; }"),
    ];
    assert_eq!(
        files_of(&files, "main.c"),
        ["func.h", "globals.c", "helpers.c", "main.c"]
    );
}

#[test]
fn headers_are_found_one_level_above_the_program_and_no_higher() {
    let files = [
        ("src/main.c", CALLER),
        ("Include/Func.h", HEADER),
        ("src/func.c", RIGHT),
    ];
    for name in ["src", "src/main.c"] {
        assert_eq!(
            files_of(&files, name),
            ["Include/Func.h", "src/func.c", "src/main.c"]
        );
    }
    let main = format!(
        "#include \"..\\func.h\"\n#include \"../../far.h\"\n#include \"../whole.c\"\n{MAIN}"
    );
    let files = [
        ("a/task/main.c", &*main),
        ("a/func.h", HEADER),
        ("a/func.c", RIGHT),
        ("a/whole.c", MAIN),
        ("far.h", ""),
    ];
    assert_eq!(
        files_of(&files, "a/task"),
        ["func.c", "func.h", "task/main.c"]
    );
}

#[test]
fn a_copy_or_a_backup_is_left_out() {
    for stray in [
        ("func - 副本.c", WRONG),
        ("func - Copy (2).c", WRONG),
        ("func copy.c", WRONG),
        ("复件 func.c", WRONG),
        ("func_old.c", WRONG),
        ("备份/func.c", WRONG),
        ("func2.c", RIGHT),
        ("main - 副本.c", CALLER),
    ] {
        let files = [
            ("func.c", RIGHT),
            ("func.h", HEADER),
            ("main.c", CALLER),
            stray,
        ];
        assert_eq!(
            files_of(&files, ""),
            ["func.c", "func.h", "main.c"],
            "{stray:?}"
        );
    }
}

#[test]
fn only_a_project_file_decides_between_versions() {
    let mut files = vec![
        ("func.c", WRONG),
        ("func2.c", RIGHT),
        ("func.h", HEADER),
        ("main.c", CALLER),
    ];
    assert!(refusal(&files, "").contains("func.c and func2.c define the same functions"));
    files.push(("ring.dev", "FileName=main.c\nFileName=Func2.c\n"));
    assert_eq!(files_of(&files, ""), ["func.h", "func2.c", "main.c"]);
    assert!(refusal(&[("a.c", MAIN), ("a - 副本.c", CALLER)], "").contains("several programs"));
}

#[test]
fn a_file_that_is_not_needed_may_have_errors_and_one_that_is_may_not() {
    if lacks(Language::C) {
        return;
    }
    let files = |func| {
        let scrap = ("draft.c", "int later(void) { return 1 + ; }");
        [
            ("func.c", func),
            ("func.h", HEADER),
            ("main.c", CALLER),
            scrap,
        ]
    };
    let built = build(settings(), &files(RIGHT));
    assert_eq!(attempt(&built).verdict, Verdict::Accepted);
    assert_eq!(habits(&built), "draft.c was left out");
    let said = messages(settings(), &files("int get(void) { return 42 }")).unwrap();
    assert!(
        said.contains("func.c:1:") && !said.contains("draft.c"),
        "{said}"
    );
}

#[test]
fn an_own_header_may_stand_in_brackets_unless_it_has_a_standard_name() {
    if lacks(Language::C) {
        return;
    }
    let main = "#include <stdio.h>\n#include <link.h>\nint main(void) { printf(\"%d\", get()); }";
    let folder = folder(&[
        ("src/main.c", main),
        ("src/stdio.h", "#error not this one"),
        ("include/lists/link.h", HEADER),
        ("include/lists/link.c", RIGHT),
    ]);
    let built = try_build(settings(), &folder.path().join("src")).unwrap();
    assert_eq!(attempt(&built).verdict, Verdict::Accepted);
}
