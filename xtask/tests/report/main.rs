//! `cardlab report`, run as a user runs it.

#[cfg(target_os = "linux")]
#[path = "../chromium/mod.rs"]
mod chromium;
mod figures;
mod files;
#[cfg(target_os = "linux")]
mod formats;
mod hand_in;
#[cfg(target_os = "linux")]
mod player;
mod recordings;
mod student;
mod support;
mod template;

use std::fs;

use itertools::Itertools;
use lab_kit::Lang;
use tempfile::tempdir;

use support::{cardlab, names_in, read, stderr};

#[test]
fn the_whole_report_is_written_in_each_language() {
    for lang in Lang::ALL {
        let home = tempdir().unwrap();
        cardlab(home.path(), &format!("report --lang {}", lang.code())).success();
        let html = read(home.path(), "report/report.html");
        let markdown = read(home.path(), "report/report.md");

        for topic in xtask::TOPICS {
            assert!(html.contains(&format!(r#"id="{}-results""#, topic.name)));
            assert!(markdown.contains(&format!("crates/{}/src/lib.rs", topic.name)));
        }
        // The textbook's answer, which only a run can have put there.
        assert!(html.contains("6 1 4 7 2 3 5") && markdown.contains("6 1 4 7 2 3 5"));
        assert!(
            !html.contains("**") && !html.contains("{{"),
            "markup was left unread"
        );

        assert_eq!(
            html.matches(r#"class="player""#).count(),
            xtask::TOPICS.len()
        );
        assert!(
            !html.contains(r#"class="gap"#),
            "something could not be drawn"
        );

        assert!(
            !html.contains(" src=") && !html.contains("url("),
            "the page must stand alone"
        );
        for link in html.split(r#"href=""#).skip(1) {
            let (target, _) = link.split_once('"').unwrap();
            let id = target.strip_prefix('#').expect("links stay in the page");
            assert_eq!(html.matches(&format!(r#" id="{id}""#)).count(), 1, "{id}");
        }
    }
}

#[test]
fn a_report_on_one_topic_has_the_usual_outline() {
    for lang in Lang::ALL {
        let home = tempdir().unwrap();
        let args = format!(
            "report josephus-ring --format md --out . --lang {}",
            lang.code()
        );
        cardlab(home.path(), &args).success();
        assert_eq!(names_in(home.path()), "figures report.md");
        let markdown = read(home.path(), "report.md");
        let outline = markdown
            .lines()
            .filter(|line| line.starts_with(['#', '!']) && !line.starts_with("#["))
            .map(|line| line.split("](").next().unwrap());
        insta::assert_snapshot!(
            format!("outline.{}", lang.code()),
            outline.format("\n").to_string()
        );
    }
}

#[test]
fn a_file_given_as_an_argument_gets_a_hint() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("input.txt"), "52").unwrap();
    let run = cardlab(home.path(), "run flip-cards input.txt").code(2);
    assert!(stderr(&run).contains("< input.txt"));
}

#[test]
fn help_and_usage_errors_speak_both_languages() {
    let home = tempdir().unwrap();
    for lang in Lang::ALL {
        let mut transcript = String::new();
        for (args, status) in [
            ("--help", 0),
            ("report --help", 0),
            ("check --help", 0),
            ("check --input 1 --json", 2),
            ("start --help", 0),
            ("hint --help", 0),
            ("reset --help", 0),
            ("pack --help", 0),
            ("hint", 2),
            ("grade --help", 0),
            ("grade", 2),
            ("export --help", 0),
            ("export icpc", 2),
            ("dist --help", 0),
            ("", 2),
            ("reprot", 2),
            ("report josephus", 2),
            ("report --format rtf", 2),
            ("report --out", 2),
            ("run go-fish sample --size 14", 2),
        ] {
            let run = cardlab(home.path(), &format!("{args} --lang={}", lang.code())).code(status);
            let stdout = String::from_utf8_lossy(&run.get_output().stdout);
            transcript += &format!("$ cardlab {args}\n{stdout}{}\n", stderr(&run));
        }
        // Or each new topic would change the snapshot.
        for separator in [" ", ", "] {
            let names = xtask::TOPICS.iter().map(|topic| topic.name).join(separator);
            transcript = transcript.replace(&names, "[topics]");
        }
        insta::assert_snapshot!(format!("usage.{}", lang.code()), transcript);
    }
    assert_eq!(names_in(home.path()), "");
}

#[test]
fn list_shows_every_topic_in_the_order_of_the_lessons() {
    let home = tempdir().unwrap();
    let run = cardlab(home.path(), "list --lang zh").success();
    let mut listed = &*String::from_utf8_lossy(&run.get_output().stdout);
    let exercises = xtask::TOPICS.iter().map(|topic| topic.exercise().unwrap());
    for exercise in exercises.sorted_by_key(|it| it.lesson()) {
        for part in [
            exercise.name(),
            exercise.title(Lang::Zh),
            exercise.teaches(Lang::Zh),
        ] {
            listed = listed.split_once(part).expect(part).1;
        }
    }
}
