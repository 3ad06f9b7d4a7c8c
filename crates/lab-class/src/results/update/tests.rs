//! Tests of successive updates, some of which are interrupted.

use tempfile::TempDir;

use super::*;

/// Names, each with its file's text.
type Files<'a> = &'a [(&'a str, &'a str)];

struct Results(TempDir);

impl Results {
    fn after(files: Files) -> Results {
        let results = Results(tempfile::tempdir().expect("a folder can be made"));
        fs::create_dir(results.folder()).expect("a folder can be made");
        results.update(files);
        results
    }

    fn folder(&self) -> PathBuf {
        self.0.path().join("grades")
    }

    fn prepare(&self, files: Files) -> Update {
        let draft = tempfile::tempdir_in(&self.0).expect("a folder can be made");
        write(draft.path(), files);
        Update::prepare(&self.folder(), &draft.keep(), false).expect("the folder can be written to")
    }

    /// Returns the number of backups.
    fn update(&self, files: Files) -> usize {
        let backups = self.prepare(files).finish();
        backups.expect("the folder can be written to").len()
    }

    /// An update that ends after it has put `count` files in place.
    fn interrupt(&self, files: Files, count: usize) {
        let update = self.prepare(files);
        fs::remove_file(update.draft.join(&update.waiting[count])).expect("it is waiting");
        assert!(update.finish().is_err());
    }

    /// Every file except the ledger, with its text.
    fn listed(&self) -> String {
        let names = names_in(&self.folder()).expect("the folder can be read");
        let line = |name: &String| {
            let text = fs::read_to_string(self.folder().join(name)).expect("it is text");
            format!("{name}={text}")
        };
        names.iter().filter(|it| *it != LEDGER).map(line).join(" ")
    }
}

fn write(folder: &Path, files: Files) {
    for (name, text) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(path, text))
            .expect("a file can be written");
    }
}

#[test]
fn a_name_that_changes_only_in_case_leaves_nothing_behind() {
    let results = Results::after(&[("pages/ann.html", "0"), ("sources/ann/a.c", "same")]);
    let backups = results.update(&[("pages/Ann.html", "100"), ("sources/Ann/a.c", "same")]);
    assert_eq!(backups, 0);
    assert_eq!(results.listed(), "pages/Ann.html=100 sources/Ann/a.c=same");
}

#[test]
fn a_changed_file_that_is_outdated_becomes_a_backup() {
    let results = Results::after(&[("pages/ann.html", "0")]);
    write(
        &results.folder(),
        &[("pages/ann.html", "mine"), ("own.txt", "mine")],
    );
    assert_eq!(results.update(&[("pages/Ann.html", "100")]), 1);
    assert_eq!(
        results.listed(),
        "own.txt=mine pages/Ann.html=100 pages/ann.backup-1.html=mine"
    );
}

#[test]
fn the_run_after_an_interrupted_one_backs_up_only_what_was_changed_by_hand() {
    let second = [
        ("p/Ann", "2"),
        ("p/bo", "2"),
        ("p/cy", "2"),
        ("all.csv", "2"),
        ("z.csv", "2"),
    ];
    for count in 0..second.len() {
        let results = Results::after(&[("p/ann", "1"), ("p/bo", "1"), ("all.csv", "1")]);
        results.interrupt(&second, count);
        write(&results.folder(), &[("z.csv", "mine")]);
        let third = [
            ("p/ann", "3"),
            ("p/bo", "3"),
            ("all.csv", "3"),
            ("z.csv", "3"),
        ];
        assert_eq!(results.update(&third), 1);
        assert_eq!(
            results.listed(),
            "all.csv=3 p/ann=3 p/bo=3 z.backup-1.csv=mine z.csv=3"
        );
    }
}

#[test]
fn a_new_report_is_put_in_place_even_if_the_old_one_got_notes_after_an_interruption() {
    let results = Results::after(&[("reports/a.doc", "1")]);
    results.interrupt(&[("reports/a.doc", "2")], 0);
    write(&results.folder(), &[("reports/a.doc", "notes")]);
    results.update(&[("reports/a.doc", "2")]);
    assert_eq!(
        results.listed(),
        "reports/a.backup-1.doc=notes reports/a.doc=2"
    );
}

#[test]
fn the_ledger_of_the_first_release_is_taken_over() {
    let results = Results::after(&[]);
    let sum = crc32fast::hash(b"1");
    let json = format!(r#"{{"a.csv":{sum},"b.csv":{sum},"p/gone":{sum},"reports/c.doc":{sum}}}"#);
    let present = [
        ("a.csv", "1"),
        ("b.csv", "mine"),
        ("p/gone", "1"),
        ("reports/c.doc", "notes"),
    ];
    write(&results.folder(), &present);
    write(&results.folder(), &[(OLD_LEDGER, &json)]);
    results.update(&[("a.csv", "2"), ("b.csv", "2"), ("reports/c.doc", "1")]);
    assert_eq!(
        results.listed(),
        "a.csv=2 b.backup-1.csv=mine b.csv=2 reports/c.doc=notes"
    );
}
