//! Programs that cannot be graded here, and are told so in one sentence.

use lab_judge::{Graded, Language, Remark, ReviewFlag, Verdict, record};
use lab_kit::Lang;

use crate::support::{folder, lacks, settings, try_build};

fn rejected(name: &str, program: &str) -> Graded {
    let built = try_build(settings(), folder(&[(name, program)]).path());
    Graded {
        topic: "double".to_owned(),
        source: None,
        outcome: built.expect_err("it does not compile").into(),
    }
}

fn advice(name: &str, program: &str) -> Option<String> {
    record::TopicRecord::new(&rejected(name, program), Lang::En)
        .findings
        .advice
}

fn uses(what: &str) -> Option<String> {
    Some(format!(
        "The program uses {what}, which cannot be graded here."
    ))
}

#[test]
fn the_sentence_is_in_the_feedback_and_the_record() {
    if lacks(Language::Cpp) {
        return;
    }
    let graded = rejected("a.cpp", "#include <QApplication>\nint main() {}");
    let sentence = "程序使用了 Qt，无法在这里评测。";
    assert!(matches!(&graded.remarks(Lang::Zh)[..], [Remark::Advice(it)] if it == sentence));
    let record = record::TopicRecord::new(&graded, Lang::Zh);
    assert_eq!(record.verdict, Verdict::CompileError);
    assert_eq!(record.findings.flags, [ReviewFlag::CannotBeGraded]);
    assert_eq!(record.findings.advice.unwrap(), sentence);
    assert!(record.message.unwrap().starts_with(sentence));
}

#[test]
fn each_library_is_named() {
    if lacks(Language::Cpp) {
        return;
    }
    for (program, what) in [
        ("#include \"ui_form.h\"\n#include <QtWidgets/QLabel>", "Qt"),
        ("#include <EasyX.h>", "EasyX"),
        ("#include <afxwin.h>", "MFC"),
        ("using namespace System;", "C++/CLI"),
    ] {
        assert_eq!(advice("a.cpp", program), uses(what));
    }
}

#[test]
fn a_missing_header_is_named_as_it_was_written_and_is_not_flagged() {
    if lacks(Language::C) {
        return;
    }
    for (line, header) in [
        ("<QNode.h>", "QNode.h"),
        ("\"lib\\SqList.H\"", "lib\\SqList.H"),
    ] {
        let graded = rejected("a.c", &format!("#include {line}\nint main() {{}}"));
        let record = record::TopicRecord::new(&graded, Lang::En);
        let message = record.message.unwrap();
        assert!(
            message.starts_with(&format!("The program includes {header}, ")),
            "{message}"
        );
        assert!(!message.contains(&header.to_lowercase()), "{message}");
        assert_eq!(record.findings.flags, []);
    }
    let slip =
        "// #include <graphics.h>\n#if 0\n#include <QLabel>\n#endif\nint f(); int main() { f(); }";
    assert_eq!(advice("a.c", slip), None);
}

#[test]
fn python_2_is_told_from_a_slip() {
    if lacks(Language::Python) {
        return;
    }
    assert_eq!(
        advice("a.py", "n = input()\nprint 2 * n\n"),
        uses("Python 2")
    );
    assert_eq!(
        advice("a.py", "print(2 * int(raw_input()))\n"),
        uses("Python 2")
    );
    assert_eq!(
        advice("a.py", "print('n?')\nprint 2 * int(input())\n"),
        None
    );
    assert_eq!(advice("a.py", "if True\n    pass # print 1\n"), None);
}

#[test]
fn a_function_of_windows_is_named_as_such_and_a_misspelt_one_is_not() {
    if lacks(Language::Cpp) {
        return;
    }
    let calling = |name| format!("#include <Windows.h>\nint main(void) {{ {name}(0); }}");
    for file in ["a.c", "a.cpp"] {
        assert_eq!(
            advice(file, &calling("CreateThread")),
            uses("the Windows API")
        );
        assert_eq!(advice(file, &calling("CreateLsit")), None);
    }
}
