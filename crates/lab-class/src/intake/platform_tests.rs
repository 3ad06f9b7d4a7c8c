//! Downloads from Canvas and Moodle. All the students are fictional.

use std::fs;

use itertools::Itertools;
use lab_course::CourseSettings;
use lab_kit::Lang;

use super::Class;
use super::tests::{empty_files, unpacked, zip};
use crate::Roster;
use crate::testing::{exercises, file};

/// The names that one student's files get back. Each is given as Canvas stored it, with its text.
fn restored(files: &[(&str, &str)]) -> String {
    let names = (700_001..).zip(files);
    let names = names
        .map(|(id, (name, _))| format!("lee_51001_{id}_{name}"))
        .collect_vec();
    let files = names
        .iter()
        .zip(files)
        .map(|(name, (_, text))| (&**name, text.as_bytes()));
    let lines = unpacked(&zip(&files.collect_vec()));
    lines
        .join("\n")
        .replace("lee: ", "")
        .replace("lee_51001/", "")
}

/// Each student's uploads, and then the uploads that match no student, with the reason.
fn matched(roster: &str, names: &[&str]) -> Vec<String> {
    let ((_first, roster), (_second, download)) = (file(roster), file(empty_files(names)));
    let roster = Roster::load(&roster, &exercises()).expect("it is a roster");
    let course = CourseSettings::usual(Lang::En);
    let class = Class::gather(&[download], &[], Some(&roster), &course, &exercises());
    let class = class.expect("it is a zip");
    let owned = class.hand_ins.iter().filter(|it| !it.uploads.is_empty());
    let owned = owned.map(|it| format!("{}: {}", it.handle, it.source()));
    let others = class.unmatched.iter();
    let others = others.map(|it| format!("{}: {}", it.name, it.why.message(Lang::En)));
    owned.chain(others).collect()
}

#[test]
fn every_suffix_that_canvas_adds_is_removed() {
    let uuid = "list-0f8fad5b-d9cb-469f-a165-708677289501.h";
    for (stored, own) in [
        ("list-1.h", "list.h"),
        ("list-1.v2.h", "list.v2.h"),
        ("list.v2-7.h", "list.v2.h"),
        (uuid, "list.h"),
        ("Main-1-2.java", "Main.java"),
        ("work-1.0.c", "work-1.0.c"),
        ("2024-001.c", "2024-001.c"),
    ] {
        assert_eq!(restored(&[(stored, "")]), own);
    }
}

#[test]
fn a_file_gets_the_name_by_which_it_is_included() {
    let main = (
        "main-2.c",
        "#include \"List-1.h\"\r\n// #include \"list.h\"",
    );
    assert_eq!(
        restored(&[main, ("list-1.h", ""), ("list-1.c", "")]),
        "list-1.c list-1.h main.c"
    );
    assert_eq!(restored(&[main, ("list-1-1.h", "")]), "list-1.h main.c");
    let both = ("main.c", "#include \"list-1.h\"\n # include \"../list.h\"");
    assert_eq!(
        restored(&[both, ("list-1.h", ""), ("list-2.h", "")]),
        "list-1.h list.h main.c"
    );
}

#[test]
fn files_stay_together_under_anonymous_marking_and_names_with_numbers() {
    let download = empty_files(&[
        "anon_aB3xY_700001_a.c",
        "anon_aB3xY_700002_a.h",
        "LATE_anon_12345_700003_a.c",
        "2024001张三_51001_700004_a.c",
        "2024001张三_51001_700005_a.h",
        "2024002_李四_LATE_51002_700006_2024002_a.c",
        "王五_2024003_51003_700007_a.c",
        "王五_2024003_51003_700008_a.h",
    ]);
    assert_eq!(
        unpacked(&download),
        [
            "2024001-张三: 2024001张三_51001/a.c 2024001张三_51001/a.h",
            "2024002-李四: 2024002_李四_LATE_51002/2024002_a.c",
            "2024003-王五: 王五_2024003_51003/a.c 王五_2024003_51003/a.h",
            "anon_12345: LATE_anon_12345/a.c",
            "anon_aB3xY: anon_aB3xY/a.c anon_aB3xY/a.h",
        ]
    );
}

#[test]
fn a_class_a_seat_and_a_date_are_not_taken_for_canvass_numbers() {
    for form in [
        "2401_ID_20241225_a.c",
        "2401_7_ID_a.c",
        "202401_7_ID_a.c",
        "data_structures_7_ID_a.c",
        "ID_lee_2401_001_a.c",
    ] {
        let names = ["1024001", "1024002"].map(|id| form.replace("ID", id));
        let lines = unpacked(&empty_files(&[&names[0], &names[1]]));
        assert_eq!(lines.len(), 2, "{form}");
        assert!(
            lines[0].starts_with("1024001") && lines[0].ends_with(&names[0]),
            "{form}"
        );
    }
}

#[test]
fn canvass_gradebook_tells_namesakes_apart() {
    let gradebook = "Student,ID,SIS User ID,Section\n    Points Possible,,,\n\
        张伟,51,2024001,1\n张伟,52,2024002,1\n李四,53,2024003,1\n王五,54,2024004,1\n";
    let names = [
        "张伟_52_7001_a.c",
        "张伟_51_7002_a.c",
        "lisi_53_7003_a.c",
        "王五_99_7004_a.c",
        "anon_aB3xY_7005_2024004.c",
        "anon_cD4zW_7006_a.c",
    ];
    let lines = matched(gradebook, &names);
    assert_eq!(
        lines[..4],
        [
            "2024001-张伟: 张伟_51",
            "2024002-张伟: 张伟_52",
            "2024003-李四: lisi_53",
            "2024004-王五: anon_aB3xY",
        ]
    );
    assert!(lines[4].starts_with("anon_cD4zW: it was downloaded under anonymous marking"));
    assert!(lines[5].ends_with("2024004-王五, but the Canvas ID 99 does not match"));
}

#[test]
fn a_column_that_may_only_number_the_rows_gives_no_upload_away() {
    let roster = "ID,学号,姓名\n1,2024001,张三\n2,2024002,李四\n";
    let lines = matched(roster, &["李四_1_7001_a.c", "nobody_2_7002_a.c"]);
    assert_eq!(lines[0], "2024002-李四: 李四_1");
    assert!(lines[1].starts_with("nobody_2: no student"));
}

#[test]
fn moodles_worksheet_tells_namesakes_and_participants_apart_but_not_groups() {
    let worksheet =
        "标识符,全名,学号\n参与人11,张伟,2024001\n参与人12,张伟,2024002\n参与人13,李四,2024003\n";
    let names = [
        "张伟_12_assignsubmission_file/a.c",
        "参与人_11_assignsubmission_file/a.c",
        "Team A_13_assignsubmission_file/a.c",
    ];
    assert_eq!(
        matched(worksheet, &names),
        [
            "2024001-张伟: 参与人_11_assignsubmission_file",
            "2024002-张伟: 张伟_12_assignsubmission_file",
            "Team A_13_assignsubmission_file: it is named for a team, but the roster's column `team` is missing or has no such team",
        ]
    );
    let blind = "Identifier,Status\nParticipant 11,Submitted\n";
    assert_eq!(
        matched(blind, &["Participant_11_assignsubmission_file/a.c"]),
        ["Participant 11: Participant_11_assignsubmission_file"]
    );
}

#[test]
fn a_decomposed_name_is_the_same_name() {
    let (composed, decomposed) = ("Jos\u{E9} L\u{FC}", "Jose\u{301} Lu\u{308}");
    for (in_roster, in_download) in [(composed, decomposed), (decomposed, composed)] {
        let lines = matched(
            &format!("name\n{in_roster}\n"),
            &[&format!("{in_download}.c")],
        );
        assert_eq!(lines, [format!("{composed}: {composed}.c")]);
    }
}

#[test]
fn a_header_with_a_decomposed_name_is_still_found() {
    let main = "#include \"e\u{301}.h\"\n// e\u{301}\n".as_bytes();
    let (folder, path) = file(zip(&[("ann/main.c", main), ("ann/e\u{301}.h", b"")]));
    let class = Class::gather(
        &[path],
        &[],
        None,
        &CourseSettings::usual(Lang::En),
        &exercises(),
    )
    .unwrap();
    class
        .unpack(&class.hand_ins[0], folder.path(), false)
        .unwrap();
    assert!(folder.path().join("ann/\u{E9}.h").exists());
    let main = fs::read_to_string(folder.path().join("ann/main.c")).unwrap();
    assert_eq!(main, "#include \"\u{E9}.h\"\n// e\u{301}\n");
}
