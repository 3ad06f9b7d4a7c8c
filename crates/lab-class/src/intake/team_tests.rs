//! Uploads of teams, and late ones. All the students are fictional.

use itertools::Itertools;
use lab_course::CourseSettings;
use lab_kit::Lang;

use super::tests::{empty_files, zip};
use super::{Class, HandIn};
use crate::Roster;
use crate::testing::{exercises, file};

const TWO_TEAMS: &str =
    "学号,姓名,组号\n2024001,张三,1\n2024002,李四,1\n2024003,王五,2\n2024004,赵六,2\n";
const TWO_CLASSES: &str = "学号,姓名,班级,组号\n2024001,张三,计科2401,1\n2024002,李四,计科2401,1\n\
    2024003,王五,计科2402,1\n2024004,赵六,计科2402,1\n";

fn gather(roster: Option<&str>, downloads: &[Vec<u8>], course: &CourseSettings) -> Class {
    let roster = roster.map(|it| Roster::load(&file(it).1, &exercises()).expect("it is a roster"));
    let (_folders, paths): (Vec<_>, Vec<_>) = downloads.iter().map(file).unzip();
    Class::gather(&paths, &[], roster.as_ref(), course, &exercises()).expect("they are zips")
}

fn class(roster: &str, names: &[&str]) -> Class {
    gather(
        Some(roster),
        &[empty_files(names)],
        &CourseSettings::usual(Lang::En),
    )
}

/// Who gets the one upload, or why nobody does.
fn owners(roster: &str, path: &str) -> String {
    let class = class(roster, &[path]);
    let owners = class.hand_ins.iter().filter(|it| !it.uploads.is_empty());
    let reasons = class.unmatched.iter().map(|it| it.why.message(Lang::En));
    owners.map(|it| &*it.person.name).chain(reasons).join(" ")
}

#[test]
fn an_upload_may_be_named_for_a_team_or_for_its_members() {
    for path in [
        "第2组.zip",
        "第二组-洗牌.c",
        "Group_02/main.c",
        "作业/1班/2组.zip",
        "王五_赵六.zip",
        "王五赵六.zip",
        "2024003+2024004.zip",
        "Team 2_45_assignsubmission_file/a.c",
        "2_45_assignsubmission_file_a.c",
        "projectgroup2_LATE_51003_700001_a.c",
        "1班第2组_51003_700001_a.c",
    ] {
        assert_eq!(owners(TWO_TEAMS, path), "王五 赵六", "{path}");
    }
    let named = TWO_TEAMS.replace(",2\n", ",Tide Clock\n");
    for path in ["tideclock_51003_700001_a.c", "Tide-Clock final.zip"] {
        assert_eq!(owners(&named, path), "王五 赵六", "{path}");
    }
}

#[test]
fn a_doubtful_name_gives_the_upload_to_no_team() {
    for (path, reason) in [
        ("2.zip", "no student has"),
        ("第12组.zip", "has no such team"),
        ("张三_王五.zip", "matches several students"),
        ("第1组-2024002-张三.zip", "but the name belongs to"),
        (
            "第1组_45_assignsubmission_file/王五.c",
            "who is not in that team",
        ),
        ("默认小组_assignsubmission_file/a.c", "default group"),
    ] {
        let said = owners(TWO_TEAMS, path);
        assert!(said.contains(reason), "{path}: {said}");
    }
}

#[test]
fn the_class_or_a_member_says_which_team_of_that_number_it_is() {
    for path in [
        "2班/第1组.zip",
        "计科2402/第1组.zip",
        "二班第一组.zip",
        "第1组/赵六的报告 2024004.pdf",
    ] {
        assert_eq!(owners(TWO_CLASSES, path), "王五 赵六", "{path}");
    }
    let class = class(TWO_CLASSES, &["第1组.zip"]);
    let unmatched = &class.unmatched[0];
    assert_eq!(
        unmatched.why.message(Lang::En),
        "it matches several teams: 计科2401 1, 计科2402 1"
    );
    assert_eq!(unmatched.students, [0, 1, 2, 3]);
}

#[test]
fn a_teams_folder_is_opened_only_if_it_holds_each_members_upload() {
    let names = [
        "第1组/张三/a.c",
        "第1组/李四/a.c",
        "第2组/a.c",
        "第2组/王五.pdf",
        "第2组/赵六.pdf",
    ];
    let class = class(TWO_TEAMS, &names);
    let sources = class.hand_ins.iter().map(HandIn::source).collect_vec();
    assert_eq!(sources, ["张三", "李四", "第2组", "第2组"]);
}

#[test]
fn a_further_download_may_be_one_teams_upload() {
    let folder = tempfile::tempdir().unwrap();
    let downloads = [
        ("all.zip", &["张三.c"][..]),
        ("第1组.zip", &["a.c", "张三.pdf", "李四.pdf"]),
        ("第2组.zip", &["王五.c", "赵六.c"]),
    ];
    let paths = downloads.map(|(name, files)| {
        std::fs::write(folder.path().join(name), empty_files(files)).unwrap();
        folder.path().join(name)
    });
    let roster = Roster::load(&file(TWO_TEAMS).1, &exercises()).unwrap();
    let course = CourseSettings::usual(Lang::En);
    let class = Class::gather(&paths, &[], Some(&roster), &course, &exercises()).unwrap();
    let sources = class.hand_ins.iter().map(HandIn::source).collect_vec();
    assert_eq!(
        sources,
        ["张三.c, 第1组.zip", "第1组.zip", "王五.c", "赵六.c"]
    );
}

#[test]
fn teams_can_be_turned_off() {
    let course = CourseSettings {
        teams: false,
        ..CourseSettings::usual(Lang::En)
    };
    let class = gather(Some(TWO_TEAMS), &[empty_files(&["第1组.zip"])], &course);
    assert!(
        class
            .hand_ins
            .iter()
            .all(|it| it.person.team.is_none() && it.uploads.is_empty())
    );
}

#[test]
fn an_older_moodle_names_the_group_before_each_member() {
    let people = |files: &[(&str, &str)]| {
        let paths = (11..)
            .zip(files)
            .map(|(id, (name, _))| format!("{name}_{id}_assignsubmission_file_/a.c"));
        let paths = paths.collect_vec();
        let files = paths
            .iter()
            .zip(files)
            .map(|(path, (_, text))| (&**path, text.as_bytes()));
        let class = gather(
            None,
            &[zip(&files.collect_vec())],
            &CourseSettings::usual(Lang::En),
        );
        let in_words = |it: &HandIn| {
            format!(
                "{} ({})",
                it.person.name,
                it.person.team.as_deref().unwrap_or("alone")
            )
        };
        class.hand_ins.iter().map(in_words).join(", ")
    };
    let groups = [
        ("T-1-Ann Lee", "x"),
        ("T-1-Mary-Jo Wu", "x"),
        ("T-2-Bo", "x"),
        ("T-2-Cy", "x"),
        ("T-3-Di", "y"),
    ];
    assert_eq!(
        people(&groups),
        "Ann Lee (T-1), Bo (T-2), Cy (T-2), Di (alone), Mary-Jo Wu (T-1)"
    );
    // Two students of one class who hand in the same file are not a team.
    let one_class = [("CS-Ann", "x"), ("CS-Bo", "x"), ("CS-Cy", "y")];
    assert_eq!(
        people(&one_class),
        "CS-Ann (alone), CS-Bo (alone), CS-Cy (alone)"
    );
}

#[test]
fn a_groups_number_is_not_taken_for_a_students_account() {
    let account = |roster: &str, path: &str| {
        let class = class(roster, &[path]);
        let account = class.account_of(&class.hand_ins[0]);
        account.map_or(String::new(), |it| {
            format!("{:?} {} {}", it.platform, it.id, it.name)
        })
    };
    assert_eq!(
        account(TWO_TEAMS, "三 张_12_assignsubmission_file/a.c"),
        "Moodle 12 三 张"
    );
    assert_eq!(
        account(TWO_TEAMS, "2024001_张三_LATE_51_700001_a.c"),
        "Canvas 51 2024001_张三"
    );
    assert_eq!(
        account(TWO_TEAMS, "Stars_12_assignsubmission_file/张三.c"),
        ""
    );
    assert_eq!(account(TWO_TEAMS, "group1_52_700001_a.c"), "");
    let export = "name,canvas_user_id,user_id,sections,group_name\nAnn Lee,51,2024001,A,Stars\n";
    assert_eq!(account(export, "stars_51_700001_a.c"), "Canvas 51 Ann Lee");
}

#[test]
fn a_group_that_the_roster_does_not_know_is_pointed_out() {
    let class = class("name,canvas id\nAnn,51\nBo,52\n", &["group1_51_700001_a.c"]);
    let warning = class.warnings[0].message(Lang::En);
    assert!(warning.starts_with("The upload of group1 counts only for Ann."));
}

#[test]
fn the_class_comes_from_the_roster_or_else_from_a_wrapper() {
    let roster = "学号,姓名,班级\n2024001,张三,重修班\n2024002,李四,\n2024003,王五,\n2024004,赵六,软件2401\n2024005,孙七,软件2401\n";
    let names = [
        "1班作业/张三.c",
        "1班作业/李四.c",
        "计科2402/王五.c",
        "计科2402/赵六.c",
    ];
    let class = class(roster, &names);
    let mut classes = class.hand_ins.iter().flat_map(|it| &it.person.class);
    assert_eq!(classes.join(" "), "重修班 1班 计科2402 软件2401 软件2401");
}

#[test]
fn the_worksheet_makes_only_the_last_version_late() {
    let worksheet =
        "Identifier,Full name,Status\nParticipant 11,Ann,Submitted for grading - 1 day late\n";
    let download = empty_files(&["Ann_11_assignsubmission_file/a.c"]);
    let class = gather(
        Some(worksheet),
        &[download.clone(), download],
        &CourseSettings::usual(Lang::En),
    );
    let late = class.hand_ins[0].uploads.iter().map(|it| it.is_late);
    assert_eq!(late.collect_vec(), [false, true]);
}

#[test]
fn a_renamed_upload_keeps_the_path_that_rename_takes() {
    let mut course = CourseSettings::usual(Lang::En);
    let lines = [("0", "2024001"), ("2024001 (2)/main.c", "shuffle")];
    course.rename = lines
        .map(|(path, name)| (path.to_owned(), name.to_owned()))
        .into();
    let class = gather(
        Some(TWO_TEAMS),
        &[empty_files(&["0/main.c", "2024001/a.c"])],
        &course,
    );
    let hand_in = &class.hand_ins[0];
    assert_eq!(hand_in.source(), "2024001 (2), 2024001");
    let paths = ["2024001 (2)", "2024001 (2)/shuffle.c", "2024001/a.c"];
    assert_eq!(
        paths.map(|it| class.rename_path(hand_in, it)),
        ["0", "2024001 (2)/main.c", "2024001/a.c"]
    );
}
