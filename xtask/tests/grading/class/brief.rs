//! `cardlab brief`, and how `grade` keeps to its deal.

use lab_judge::Language;

use super::{FLIP, right};
use crate::mistakes::RING;
use crate::support::{CARDLAB, TestDir, lacks};

const COURSE: &str = "format = 1\nseed = 918273645\nroster = 'roster.csv'\nlate_penalty = 5\n\
    [topics]\njosephus-ring = 1\nflip-cards = 1\n[dates]\n'Hand in' = 2030-06-20\n";

#[test]
fn only_dealt_topics_count_and_a_new_student_changes_no_deal() {
    if lacks(Language::C) {
        return;
    }
    let roster = "id,name\n1,Ann\n2,<b>Bo\n";
    let test_dir = TestDir::with(&[("course.toml", COURSE), ("roster.csv", roster)]);
    let brief = |args: &[&str]| {
        let mut command = test_dir.command(CARDLAB);
        command.args(["brief", "--lang", "en", "--format", "html"]);
        command.args(args).assert()
    };
    brief(&["--deal", "3"]).code(2);
    assert!(!test_dir.path().join("brief").exists());
    brief(&["--deal", "1"]).success();
    let page = test_dir.read("brief/brief.html");
    for words in ["2030-06-20", "5 points off", "&lt;b&gt;Bo", "4 10 2 8"] {
        assert!(page.contains(words), "{words}");
    }
    assert!(!page.contains("918273645") && !page.contains("tests passed"));

    let deal = test_dir.read("deal.csv");
    let has_ring = deal.lines().nth(1).unwrap().contains("Josephus");
    let (own, other) = if has_ring { (RING, FLIP) } else { (FLIP, RING) };
    test_dir.write(&format!("in/1-Ann/{own}.c"), &right(own, "a"));
    test_dir.write(&format!("in/3-Cy/{own}.c"), &right(own, "a"));
    test_dir.write(&format!("in/3-Cy/{other}.c"), "int main(void) {}");
    test_dir.write("roster.csv", &format!("{roster}3,Cy\n"));
    test_dir.grade(&[]);
    let book = test_dir.gradebook();
    assert_eq!(book["students"][0]["score"], 100.0);
    assert!(book["students"][2]["score"].is_null());
    assert!(book["warnings"].to_string().contains("dealt no topics"));

    brief(&["--seed", "1"]).success();
    let added = test_dir.read("deal.csv");
    assert!(added.strip_prefix(&deal).unwrap().contains("Cy"));
}
