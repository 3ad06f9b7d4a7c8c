//! Tests with downloads in each platform's layout, and with damaged or unsafe archives.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;
use std::process::Command;

use encoding_rs::GBK;
use itertools::Itertools;
use lab_course::CourseSettings;
use lab_kit::Lang;
use lab_kit::testing::is_skipped;
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Class, has_seven_zip};
use crate::testing::{exercises, file};

pub(super) fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default())
            .expect("the name is new");
        zip.write_all(bytes).expect("memory can be written to");
    }
    zip.finish().expect("memory can be written to").into_inner()
}

pub(super) fn empty_files(names: &[&str]) -> Vec<u8> {
    zip(&names.iter().map(|&name| (name, &b""[..])).collect_vec())
}

/// A line for each student, with every file that was written and every fault.
fn unpacked_with(course: &CourseSettings, download: &[u8]) -> Vec<String> {
    let (_folder, path) = file(download);
    let class = Class::gather(&[path], &[], None, course, &exercises()).expect("it is a zip");
    let mut lines = Vec::new();
    for hand_in in &class.hand_ins {
        // Nested, so that a file that escaped from the folder would still be found.
        let outer = tempfile::tempdir().expect("a folder can be made");
        let folder = outer.path().join("a/b/c");
        fs::create_dir_all(&folder).expect("a folder can be made");
        let faults = match class.unpack(hand_in, &folder, lab_judge::can_confine()) {
            Ok(unpacked) => unpacked.unread,
            Err(why) => {
                lines.push(format!("{}: {}", hand_in.handle, why.message(Lang::En)));
                continue;
            }
        };
        let entries = WalkDir::new(outer.path())
            .sort_by_file_name()
            .into_iter()
            .flatten();
        let files = entries
            .filter(|entry| !entry.file_type().is_dir())
            .map(|entry| {
                let path = entry
                    .path()
                    .strip_prefix(&folder)
                    .expect("nothing is written outside");
                path.to_string_lossy().replace('\\', "/")
            });
        let faults = faults
            .iter()
            .map(|(path, why)| format!("[{path}: {}]", why.message(Lang::En)));
        lines.push(format!(
            "{}: {}",
            hand_in.handle,
            files.chain(faults).join(" ")
        ));
    }
    lines.extend(
        class
            .unmatched
            .iter()
            .map(|it| format!("unmatched: {}", it.name)),
    );
    lines
}

pub(super) fn unpacked(download: &[u8]) -> Vec<String> {
    unpacked_with(&CourseSettings::usual(Lang::En), download)
}

#[test]
fn wrapping_folders_and_litter_are_taken_away() {
    let inner = empty_files(&["p/a.c", "p/a.exe", "p/Debug/b.c", "p/.vs/c.c", "报告.docx"]);
    let download = zip(&[
        ("作业/1班/20001-甲.zip", &inner),
        ("作业/1班/20002.c", b""),
        ("作业/2班/20003/a.c", b""),
        ("作业/2班/20004-a.c", b""),
        ("作业/2班/20004-b.c", b""),
        ("作业/2班/新建文件夹/a.c", b""),
        ("作业/notes.txt", b""),
        ("__MACOSX/作业/._20002.c", b""),
    ]);
    assert_eq!(
        unpacked(&download),
        [
            "20001-甲: 20001-甲.zip/p/a.c 20001-甲.zip/报告.docx",
            "20002: 20002.c",
            "20003: 20003/a.c",
            "20004-a: 20004-a.c 20004-b.c",
            "unmatched: notes.txt",
            "unmatched: 新建文件夹",
        ]
    );
}

#[test]
fn a_class_of_one_is_told_from_a_wrapper() {
    let class = empty_files(&["all/ann.c", "all/bo.c"]);
    assert_eq!(unpacked(&class), ["ann: ann.c", "bo: bo.c"]);
    assert_eq!(unpacked(&empty_files(&["ann/main.c"])), ["ann: ann/main.c"]);
    assert_eq!(
        unpacked(&empty_files(&["ann/shuffle/main.c"])),
        ["ann: ann/shuffle/main.c"]
    );
    assert_eq!(
        unpacked(&empty_files(&["all/20001/p/a.c"])),
        ["20001: 20001/p/a.c"]
    );
}

#[test]
fn a_number_with_two_names_is_two_students() {
    let download = empty_files(&[
        "孙八20241225.c",
        "周九20241225.c",
        "2班/20001-钱七.c",
        "20001.pdf",
    ]);
    assert_eq!(
        unpacked(&download),
        [
            "20001-钱七: 20001-钱七.c 20001.pdf",
            "20241225-周九: 周九20241225.c",
            "20241225-孙八: 孙八20241225.c",
        ]
    );
}

#[test]
fn moodles_files_are_grouped_by_account_whose_number_is_not_the_students() {
    let download = empty_files(&[
        "Ann Lee_900001_assignsubmission_file/a.c",
        "Ann Lee_900002_assignsubmission_file_/a.c",
        "张三_900003_assignsubmission_file_2024001.c",
        "张三_900003_assignsubmission_file_list.h",
    ]);
    assert_eq!(
        unpacked(&download),
        [
            "2024001-张三: 张三_900003_assignsubmission_file/2024001.c 张三_900003_assignsubmission_file/list.h",
            "Ann Lee_900001_assignsubmission_file: Ann Lee_900001_assignsubmission_file/a.c",
            "Ann Lee_900002_assignsubmission_file: Ann Lee_900002_assignsubmission_file/a.c",
        ]
    );
}

#[test]
fn canvass_files_are_grouped_and_get_their_own_names_back() {
    let download = empty_files(&[
        "leeann_LATE_51001_700001_Main-2.java",
        "leeann_LATE_51001_700002_my_list-1.java",
        "wubo_51002_700003_part-1.c",
        "wubo_51002_700004_part-2.c",
    ]);
    assert_eq!(
        unpacked(&download),
        [
            "leeann: leeann_LATE_51001/Main.java leeann_LATE_51001/my_list.java",
            "wubo: wubo_51002/part-1.c wubo_51002/part-2.c",
        ]
    );
}

#[test]
fn names_in_gbk_are_read_even_with_a_backslash_for_a_second_byte() {
    // The writer knows only UTF-8, so a name of the same length is patched afterwards.
    let name = GBK.encode("20001-谢伟\\運\\洗牌.c").0;
    let stand_in = "x".repeat(name.len());
    let mut download = empty_files(&[&stand_in, "20002.c"]);
    while let Some(at) = download
        .windows(name.len())
        .position(|it| it == stand_in.as_bytes())
    {
        download[at..at + name.len()].copy_from_slice(&name);
    }
    assert_eq!(unpacked(&download)[0], "20001-谢伟: 20001-谢伟/運/洗牌.c");
}

#[test]
fn no_entry_is_written_outside_and_no_link_is_made() {
    let mut inner = ZipWriter::new_append(Cursor::new(empty_files(&[
        "../../out.c",
        "a\\..\\..\\..\\out.c",
        "/root.c",
        "C:/drive.c",
        "\u{FEFF}../mark.c",
    ])))
    .unwrap();
    inner
        .add_symlink("link.c", "../20002.c", SimpleFileOptions::default())
        .unwrap();
    let download = zip(&[
        ("20001.zip", &inner.finish().unwrap().into_inner()),
        ("20002.c", b""),
    ]);
    assert_eq!(
        unpacked(&download)[0],
        "20001: 20001.zip/C_/drive.c 20001.zip/_/mark.c 20001.zip/root.c \
         [20001.zip/_/_/out.c: its path leads out of the archive, so it was not unpacked] \
         [20001.zip/link.c: it is a link, and links are not followed]"
    );
}

#[test]
fn an_archive_past_a_limit_or_damaged_costs_only_its_own_student() {
    let mut course = CourseSettings::usual(Lang::En);
    course.limits.unpacked = 1 << 20;
    let half = vec![0; 600_000];
    let nested = (0..4).fold(empty_files(&["a.c"]), |inner, _| zip(&[("in.zip", &inner)]));
    let whole = zip(&[
        ("a.c", b"int main(void) {}"),
        ("a.exe", &half),
        ("b.exe", &half),
    ]);
    let download = zip(&[
        ("20001.zip", &zip(&[("a.c", &half), ("b.c", &half)])),
        ("20002.zip", &nested),
        ("20003.zip", &whole[..whole.len() / 2]),
        ("20004.zip", &whole),
    ]);
    let lines = unpacked_with(&course, &download);
    assert!(lines[0].contains("unpacks to more than 1 MiB"), "{lines:?}");
    assert!(lines[1].contains("more than 4 deep"), "{lines:?}");
    assert!(
        lines[2].contains("[20003.zip: the zip is damaged"),
        "{lines:?}"
    );
    assert_eq!(lines[3], "20004: 20004.zip/a.c");
}

#[test]
fn renaming_gives_an_upload_its_owner_and_leaves_files_out() {
    let mut course = CourseSettings::usual(Lang::En);
    let lines = [
        ("作业.zip", "20001"),
        ("20001.zip/old", ""),
        ("20001.zip/a.c", "../shuffle"),
    ];
    course.rename = lines
        .map(|(path, name)| (path.to_owned(), name.to_owned()))
        .into();
    let download = zip(&[
        ("作业.zip", &empty_files(&["a.c", "old/a.c"])),
        ("20002.c", b""),
    ]);
    assert_eq!(
        unpacked_with(&course, &download)[0],
        "20001: 20001.zip/_shuffle.c"
    );
}

#[test]
fn a_7z_is_opened_whatever_its_ending_and_within_the_same_limits() {
    if is_skipped("7-Zip", has_seven_zip()) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let archive = |options: &[&str]| {
        let path = folder.path().join("made.7z");
        let mut command = Command::new(&super::seven_zip::installed()[0]);
        let made = command
            .arg("a")
            .arg(&path)
            .args(options)
            .current_dir(&folder)
            .output();
        assert!(made.unwrap().status.success());
        let bytes = fs::read(&path).unwrap();
        fs::remove_file(path).unwrap();
        bytes
    };
    fs::create_dir(folder.path().join("p")).unwrap();
    for (name, length) in [
        ("p/洗牌.C", 3),
        ("p/a.h", 5),
        ("p/a.exe", 2 << 20),
        ("big.c", 2 << 20),
    ] {
        fs::write(folder.path().join(name), vec![b'0' + length as u8; length]).unwrap();
    }
    let mut course = CourseSettings::usual(Lang::En);
    course.limits.unpacked = 1 << 20;
    let download = zip(&[
        ("20001.zip", &archive(&["p"])),
        ("20002.7z", &archive(&["p", "-psecret"])),
        ("20003.7z", &archive(&["big.c"])),
        ("20004.rar", b"Rar!"),
    ]);
    let lines = unpacked_with(&course, &download);
    assert_eq!(lines[0], "20001: 20001.zip/p/a.h 20001.zip/p/洗牌.C");
    assert_eq!(lines[1], "20002: [20002.7z: the archive has a password]");
    assert!(lines[2].contains("more than 1 MiB"), "{lines:?}");
    assert!(lines[3].contains("7-Zip cannot open it"), "{lines:?}");

    let (_folder, path) = file(download);
    let class = Class::gather(&[path], &[], None, &course, &exercises()).unwrap();
    class
        .unpack(&class.hand_ins[0], folder.path(), false)
        .unwrap();
    let read =
        |name| fs::read_to_string(folder.path().join(Path::new("20001.zip/p")).join(name)).unwrap();
    assert_eq!([read("洗牌.C"), read("a.h")], ["333", "55555"]);
}
