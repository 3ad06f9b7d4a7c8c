//! What the index and the feedback pages say about one small class.

use lab_judge::Language;

use super::plain;
use crate::support::{TestDir, lacks};

const COURSE: &str =
    "format = 1\nroster = 'roster.csv'\n[topics]\nsum = 1\n[limits]\nseconds = 0.2\n";

const ROSTER: &str = "id,name\n1,Ann\n2,Bo\n3,Cy\n4,Di\n5,Ed\n6,Flo\n7,吴九\n8,Hal\n10,Gus\n";

const SUM: &str = "#include <stdio.h>\nint main(void) {\n    long sum = 0, item;\n    \
    while (scanf(\"%ld\", &item) == 1) sum += item;\n    printf(\"%ld\\n\", sum);\n}\n";

const MENU: &str = "#include <stdio.h>\nint main(void) {\n    int choice;\n    do {\n        \
    printf(\"1. Add\\n2. Help\\n0. Exit\\nYour choice: \");\n    \
    } while (scanf(\"%d\", &choice) == 1 && choice != 0);\n}\n";

/// Too long for `grades.json`.
fn long_input() -> String {
    "1000\n".repeat(30_000)
}

fn class() -> TestDir {
    let prompts = SUM.replace("\"%ld\\n\"", "\"The sum is %ld\\n\"");
    let slow = "for (volatile long i = 0; i < sum * 1000; i++) {}\n    printf";
    let class = TestDir::with(&[
        ("course.toml", COURSE),
        ("roster.csv", ROSTER),
        ("problems/sum/README.md", "# Sum\n"),
        ("problems/sum/cases/1.in", "20 22\n"),
        ("problems/sum/cases/1.out", "42\n"),
        ("problems/sum/cases/2.in", &long_input()),
        ("problems/sum/cases/2.out", "30000000\n"),
        ("in/Ann/sum.c", SUM),
        ("in/Bo/sum.c", &prompts),
        ("in/Cy/sum.c", MENU),
        ("in/Di/sum.c", &SUM.replace("printf", slow)),
        ("in/Ed/sum.c", &SUM.replace("sum);", "sum % 65536);")),
        ("in/Flo/a/sum.c", "int main(void) { int first; }"),
        ("in/Flo/b/sum.c", "int main(void) { int second; }"),
        ("in/Hal/sum.c", &SUM.replace("sum = 0", "sum = 1")),
        ("in/homework/sum.c", "// 作者：吴九\n"),
    ]);
    class.grade(&[]);
    class
}

/// The text from the first `start` up to the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = text.split_once(start).unwrap_or_else(|| panic!("{start}"));
    rest.split_once(end).expect("it has an end").0
}

impl TestDir {
    fn index(&self) -> String {
        self.read("grades/index.html").replace("&#x2f;", "/")
    }

    /// One part of the attention list.
    fn concern(&self, id: &str) -> String {
        between(&self.index(), &format!("id=\"{id}\""), "</details>").to_owned()
    }

    /// The page to which the link with this `label` leads, from that part.
    fn follow(&self, id: &str, label: &str) -> String {
        let concern = self.concern(id);
        let link = concern.split_once(&format!("\">{label}</a>"));
        let (before, _) = link.unwrap_or_else(|| panic!("{label} is not in {concern}"));
        let path = before.rsplit('"').next().unwrap_or_default();
        self.read(&format!("grades/{path}"))
    }
}

fn a_menu_is_not_said_to_have_cost_nothing(class: &TestDir) {
    let concern = class.concern("not-understood");
    assert!(concern.contains("3-Cy") && concern.contains("score little or nothing"));
    assert!(!class.index().contains("Nothing has been deducted"));
}

fn each_program_that_was_not_graded_has_a_link(class: &TestDir) {
    assert!(
        class
            .follow("not-graded", "program 1")
            .contains("int first;")
    );
    assert!(
        class
            .follow("not-graded", "program 2")
            .contains("int second;")
    );
    assert!(class.follow("nothing-handed-in", "source").contains("作者"));
    let concern = class.concern("nothing-handed-in");
    assert!(concern.contains("may be the author of homework") && concern.contains("“Not graded”"));
}

fn the_common_mistakes_name_their_students(class: &TestDir) {
    let index = class.index();
    let mistakes = between(&index, "id=\"mistakes\"", "</table>");
    for (mistake, student) in [
        ("Right answers, but with prompts", "2-Bo"),
        ("A menu or prompts that were not understood", "3-Cy"),
        ("Out of time on some cases", "4-Di"),
    ] {
        let row = between(mistakes, mistake, "</tr>");
        assert!(row.contains(student) && row.matches("<a ").count() == 1);
    }
}

fn the_table_says_what_counted_and_rounds_its_rates(class: &TestDir) {
    let index = class.index();
    assert!(index.contains("Topics that count: Sum."));
    assert!(index.contains(r#"title="4 / 6">67%"#));
}

fn a_long_failing_input_can_be_copied_whole(class: &TestDir) {
    let page = class.read("grades/feedback/5-Ed.html");
    assert!(between(&page, "<pre class=\"copy\">\n", "</pre>") == long_input());
    let file = plain(&class.gradebook()["students"][4]["topics"][0]["input_file"]);
    assert!(class.read(&format!("grades/{file}")) == long_input());
}

fn a_total_by_hand_settles_a_student(class: &TestDir) {
    let says_it_is_open = || {
        let (index, csv) = (class.index(), class.read("grades/grades.csv"));
        let attention = between(&index, "id=\"attention\"", "id=\"distribution\"");
        [
            attention.contains("6-Flo"),
            attention.contains("10-Gus"),
            between(&csv, "Flo", "\n").contains("could not be graded automatically"),
            between(&csv, "Gus", "\n").contains("Nothing was handed in"),
        ]
    };
    assert_eq!(says_it_is_open(), [true; 4]);
    class.write("grades/adjustments.csv", "6,total,75,\n10,total,90,\n");
    class.grade(&[]);
    assert_eq!(says_it_is_open(), [false; 4]);
}

#[cfg(target_os = "linux")]
fn the_table_is_sorted_and_filtered(class: &TestDir) -> crate::chromium::Outcome {
    if crate::browser::lacks_browser() {
        return Ok(());
    }
    let mut browser = crate::chromium::Browser::start(&class.path().join("profile"))?;
    let index = class.path().join("grades/index.html");
    browser.open(&format!("file://{}", index.display()))?;
    let names = "[...document.querySelectorAll('tr:not([hidden]) > td.name')]\
        .map((cell) => cell.textContent).join(' ')";
    let total = "[...document.querySelectorAll('th button')].find((it) => it.innerText == 'Total')";

    browser.value(&format!("{total}.focus()"))?;
    browser.press("Enter")?;
    assert_eq!(browser.value(names)?, "Cy Hal Di Ed Flo Bo Gus Ann 吴九");
    browser.press("Enter")?;
    assert_eq!(browser.value(names)?, "Ann Gus Bo Flo Di Ed Cy Hal 吴九");

    browser.focus(".tools select")?;
    browser.press("F")?;
    browser.wait_until(&format!("{names} == 'Di Ed Cy Hal'"))?;
    browser.focus(".tools input")?;
    browser.keys("m e n u")?;
    assert_eq!(browser.value(names)?, "Cy");

    let style = |selector| format!("getComputedStyle(document.querySelector('{selector}'))");
    assert_eq!(browser.value(&(style("td.name") + ".position"))?, "sticky");
    assert_ne!(
        browser.value(&(style(".sheet tr.fail") + ".backgroundColor"))?,
        browser.value(&(style(".sheet tbody tr") + ".backgroundColor"))?,
    );
    Ok(())
}

#[test]
fn the_result_pages_say_true_things() {
    if lacks(Language::C) {
        return;
    }
    let class = class();
    a_menu_is_not_said_to_have_cost_nothing(&class);
    each_program_that_was_not_graded_has_a_link(&class);
    the_common_mistakes_name_their_students(&class);
    the_table_says_what_counted_and_rounds_its_rates(&class);
    a_long_failing_input_can_be_copied_whole(&class);
    a_total_by_hand_settles_a_student(&class);
    #[cfg(target_os = "linux")]
    the_table_is_sorted_and_filtered(&class).unwrap();
}
