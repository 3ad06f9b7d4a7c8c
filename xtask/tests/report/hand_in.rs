//! From a student's folder to their zip, and from the zip to a report.

use std::fs::File;
use std::path::Path;

use itertools::Itertools;

use crate::support::{cardlab, lacks, read, stderr, student, write};

const ZIP: &str = "2024001-张三.zip";
const MAIN: &str = "josephus-ring/main.c";
const NOTES: &str = "josephus-ring/notes.md";

fn warnings_of_pack(home: &Path) -> String {
    let said = stderr(&cardlab(home, "pack --lang en").success());
    let mut warnings = said.lines().filter_map(|line| line.strip_prefix("  - "));
    warnings.join("\n")
}

#[test]
fn pack_warns_and_still_packs_and_a_report_can_be_made_from_its_zip() {
    if lacks(&["gcc"]) {
        return;
    }
    let folder = student("2024001", &[]);
    let (home, solution) = (folder.path(), read(folder.path(), MAIN));
    write(home, MAIN, "int main(void) {\n    // TODO：求解\n}\n");
    assert_eq!(
        warnings_of_pack(home),
        "josephus-ring does not pass (wrong answer). See `cardlab check josephus-ring`.\n\
         A TODO is left at josephus-ring/main.c:2.\n\
         Not written yet in josephus-ring/notes.md: Outline design, Detailed design, Analysis, Summary.\n\
         There is no report. Run `cardlab report --format docx`, or put your own in this folder."
    );

    let extra = "\n// Waits for ever.\nvoid spin(void) { again: goto again; }\n";
    write(home, MAIN, solution + extra);
    let sections = ["Outline design", "Detailed design", "Analysis", "Summary"];
    write(
        home,
        NOTES,
        sections
            .map(|it| format!("## {it}\nMy own words.\n"))
            .concat(),
    );
    write(home, "josephus-ring/tests/cases/mine.in", "1 1\n1\n");
    let said = stderr(&cardlab(home, "report --format md --lang en").success());
    assert!(
        said.contains("the flowchart of spin is left out, because it jumps"),
        "{said}"
    );
    // Saving a file again does not make the report stale, even with other line endings.
    write(home, MAIN, read(home, MAIN).replace('\n', "\r\n"));
    assert_eq!(warnings_of_pack(home), "");

    write(home, NOTES, read(home, NOTES) + "A later thought.\n");
    assert_eq!(
        warnings_of_pack(home),
        "report/report.md: out of date, because josephus-ring/notes.md changed afterwards. \
         Run `cardlab report --format md` again."
    );
    let zip = zip::ZipArchive::new(File::open(home.join(ZIP)).unwrap()).unwrap();
    let mut cases = zip.file_names().flatten().filter(|it| it.contains("cases"));
    assert_eq!(cases.join(" "), "josephus-ring/tests/cases/mine.in");

    let desk = tempfile::tempdir().unwrap();
    std::fs::copy(home.join(ZIP), desk.path().join(ZIP)).unwrap();
    cardlab(
        desk.path(),
        &format!("report --from {ZIP} --format md --lang en"),
    )
    .success();
    let report = read(desk.path(), "report/report.md");
    for part in [
        "| Name | 张三 |",
        "A later thought.",
        "`void spin(void)` | Waits for ever.",
        "The data types in main.c",
        "The flowchart of main",
    ] {
        assert!(report.contains(part), "{part} is not in {report}");
    }

    write(desk.path(), "cut.zip", "PK\x03\x04");
    let refused = cardlab(desk.path(), "report --from cut.zip --lang en").code(2);
    assert!(stderr(&refused).contains("cut.zip: the zip is damaged"));
}
