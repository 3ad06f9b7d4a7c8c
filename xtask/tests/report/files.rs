//! Which files a report writes, and which it leaves alone.

use std::fs;

use tempfile::tempdir;

use crate::support::{cardlab, names_in, read, stderr, write};

#[test]
fn an_untouched_report_is_replaced_with_its_figures() {
    let (home, fresh) = (tempdir().unwrap(), tempdir().unwrap());
    cardlab(home.path(), "report poker-sort --out .").success();
    for folder in [&home, &fresh] {
        cardlab(folder.path(), "report flip-cards --out .").success();
    }
    assert_eq!(names_in(home.path()), "figures report.html report.md");
    assert_eq!(
        names_in(&home.path().join("figures")),
        names_in(&fresh.path().join("figures"))
    );
}

#[test]
fn an_edited_report_stays_and_keeps_its_figures() {
    let home = tempdir().unwrap();
    let home = home.path();
    cardlab(home, "report flip-cards --format md --out .").success();
    let edited = read(home, "report.md") + "My own conclusion.";
    write(home, "report.md", &edited);
    write(home, "report-2.md", "never ours");
    write(home, "figures/figure-1-1-00000000.svg", "mine too");

    for _ in 0..2 {
        let run = cardlab(home, "report poker-sort --format md --out . --lang en");
        assert!(stderr(&run).contains("report.md has changes of your own"));
        assert!(String::from_utf8_lossy(&run.get_output().stdout).ends_with("report-3.md\n"));
    }
    assert_eq!(names_in(home), "figures report-2.md report-3.md report.md");
    assert_eq!(
        [read(home, "report.md"), read(home, "report-2.md")],
        [&edited, "never ours"]
    );
    assert_eq!(read(home, "figures/figure-1-1-00000000.svg"), "mine too");
    let both = edited + &read(home, "report-3.md");
    let links: Vec<_> = both.split("](figures/").skip(1).collect();
    assert_eq!(links.len(), 10);
    for link in links {
        assert!(
            home.join("figures")
                .join(link.split_once(')').unwrap().0)
                .is_file()
        );
    }
}

#[test]
fn a_file_that_is_open_is_named_and_left_alone() {
    for sign in ["~$report.html", ".~lock.report.html#"] {
        let home = tempdir().unwrap();
        cardlab(home.path(), "report poker-sort --format html --out .").success();
        let before = read(home.path(), "report.html");
        write(home.path(), sign, "");
        let run = cardlab(
            home.path(),
            "report flip-cards --format html --out . --lang en",
        )
        .success();
        assert!(stderr(&run).contains("report.html is locked"));
        assert_eq!(read(home.path(), "report.html"), before);
        assert!(read(home.path(), "report-2.html").contains("flip-cards"));

        // Once it is closed, the report that stood in for it is outdated.
        fs::remove_file(home.path().join(sign)).unwrap();
        cardlab(home.path(), "report flip-cards --format html --out .").success();
        assert_eq!(names_in(home.path()), "report.html");
    }
}

#[test]
fn a_report_that_ends_with_its_own_checksum_is_ours() {
    let home = tempdir().unwrap();
    let sealed = format!("old\n<!-- cardlab {:08x} -->\n", crc32fast::hash(b"old"));
    write(home.path(), "report.md", sealed);
    cardlab(home.path(), "report poker-sort --format md --out .").success();
    assert_eq!(names_in(home.path()), "figures report.md");
}

#[test]
fn an_unwritable_out_is_named_and_leaves_nothing_behind() {
    let home = tempdir().unwrap();
    let home = home.path();
    fs::write(home.join("file"), "mine").unwrap();
    fs::create_dir_all(home.join("blocked/report.md")).unwrap();
    for (out, complaint) in [
        ("file", "error: file is a file, and --out needs a folder"),
        ("file/below", "error: cannot write to file/below: "),
        ("blocked", "report.md: "),
    ] {
        let run = cardlab(home, &format!("report poker-sort --lang en --out {out}"));
        assert!(stderr(&run).contains(complaint), "{}", stderr(&run));
        run.code(2).stdout("");
    }
    assert_eq!(read(home, "file"), "mine");
    assert_eq!(names_in(&home.join("blocked")), "report.md");
}
