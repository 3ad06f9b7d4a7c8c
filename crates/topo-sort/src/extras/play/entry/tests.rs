//! Tests with lines as the dialogue passes them on.

use lab_kit::Lang;

use super::{Curriculum, Entry, read};

/// Enters `lines`. Returns the last line's course followed by its prerequisites, or the first
/// error.
fn enter(lines: &[&str]) -> Result<Vec<String>, String> {
    let (mut curriculum, mut courses) = (Curriculum::default(), Vec::new());
    for line in lines {
        let words: Vec<_> = line.split(' ').collect();
        let entry = read(&words, &curriculum).map_err(|why| why.en)?;
        if let Entry::Changed { changed, course } = entry {
            courses = vec![course];
            courses.extend(changed.prerequisites(course));
            curriculum = changed;
        }
    }
    let name = |course| curriculum.name(course, Lang::En).to_owned();
    Ok(courses.into_iter().map(name).collect())
}

#[test]
fn the_longest_known_name_is_taken() {
    let lines = ["add maths", "add maths 2", "ai needs maths 2 maths"];
    assert_eq!(enter(&lines).unwrap(), ["ai", "maths 2", "maths"]);
}

#[test]
fn chinese_needs_no_spaces_and_may_be_mixed_with_letters() {
    let lines = [
        "添加 c 语言",
        "添加食品添加剂",
        "实验需要 c 语言 食品添加剂",
    ];
    assert_eq!(enter(&lines).unwrap(), ["实验", "c语言", "食品添加剂"]);
}

#[test]
fn a_prerequisite_counts_once_and_can_be_dropped() {
    let lines = ["add a", "add b needs a a b", "b 不需要 b"];
    assert_eq!(enter(&lines).unwrap(), ["b", "a"]);
}

#[test]
fn control_characters_are_refused_and_never_shown_again() {
    for name in ["a\x1B[2J", "a\x07", "a\0", "a\u{9B}", "a\u{202E}"] {
        for form in ["add ?", "? needs ?", "b needs ?", "? drops b"] {
            let why = enter(&[&form.replace('?', name)]).unwrap_err();
            assert!(why.starts_with("A name has letters"), "{why}");
        }
    }
}

#[test]
fn a_name_takes_up_to_24_columns() {
    for (letter, most) in [("a", 24), ("课", 12)] {
        assert!(enter(&[&format!("add {}", letter.repeat(most))]).is_ok());
        assert!(enter(&[&format!("add {}", letter.repeat(most + 1))]).is_err());
    }
}

#[test]
fn there_is_room_for_40_courses() {
    let lines: Vec<_> = (1..=41).map(|number| format!("add c{number}")).collect();
    let lines: Vec<_> = lines.iter().map(String::as_str).collect();
    assert!(enter(&lines[..40]).is_ok());
    assert!(enter(&lines).unwrap_err().contains("only 40"));
}

#[test]
fn half_an_entry_is_refused() {
    for line in ["add", "a", "a needs", "needs a", "a needs a needs a"] {
        let why = enter(&["add a", line]).unwrap_err();
        assert!(why.starts_with("Type add NAME"), "{line}: {why}");
    }
}

#[test]
fn a_list_is_not_taken_for_one_name() {
    assert_eq!(
        enter(&["添加 离散数学 概率论"]).unwrap_err(),
        "Add one course at a time."
    );
    let why = enter(&["添加 c 语言", "编译 需要 数据结构 c 语言"]).unwrap_err();
    assert!(why.starts_with("There is no course `数据结构`."), "{why}");
}
