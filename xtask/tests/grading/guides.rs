//! What C and C++ students are given: the declarations compile, and the hints fit them.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use itertools::Itertools;
use lab_course::{Exercise, Files, Language};
use lab_judge::regex;
use lab_kit::Lang;

use crate::support::{TestDir, lacks};

/// What a hint may call without the starter declaring it. `cmp` is an example of a comparator.
const LIBRARY: [&str; 7] = [
    "malloc", "free", "sizeof", "qsort", "cmp", "sscanf", "c_str",
];

/// Every topic, and the template for new ones.
fn exercises() -> Vec<Exercise> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("template");
    let paths = ["topic", "starter", "guide"].map(|name| format!("course/{name}.toml"));
    let read = |path: &String| fs::read(root.join(path)).expect("the template has it");
    let contents = paths.each_ref().map(read);
    let files = paths.iter().zip(&contents).map(|(a, b)| (&**a, &**b));
    let template = Exercise::load("template", Files::under("", &files.collect_vec()));
    let all = xtask::TOPICS.iter().map(|topic| topic.exercise());
    all.chain([template]).try_collect().expect("they load")
}

fn starter(exercise: &Exercise, language: Language, lang: Lang) -> String {
    let files = exercise.starter_sources(language, lang, 0);
    files.expect("it can be made").remove(0).text
}

fn has_chinese(text: &str) -> bool {
    text.contains(|c| ('一'..='鿿').contains(&c))
}

#[test]
fn the_starters_compile_without_warnings_as_old_c_and_cpp() {
    // These standards are the defaults of the gcc that comes with Dev-C++.
    for (language, compiler, standard) in [
        (Language::C, "gcc", "-std=gnu89"),
        (Language::Cpp, "g++", "-std=gnu++98"),
    ] {
        if lacks(language) {
            continue;
        }
        let test_dir = TestDir::with(&[]);
        let mut command = test_dir.command(compiler);
        command.args([standard, "-fsyntax-only", "-Wall", "-Wextra", "-Werror"]);
        for exercise in exercises() {
            let name = format!("{}.{}", exercise.name(), language.code());
            test_dir.write(&name, &starter(&exercise, language, Lang::Zh));
            command.arg(name);
        }
        command.assert().success();
    }
}

#[test]
fn the_hints_name_just_what_the_starter_declares() {
    for (exercise, lang) in exercises().iter().cartesian_product(Lang::ALL) {
        let (name, text) = (exercise.name(), starter(exercise, Language::C, lang));
        let is_chinese = lang == Lang::Zh;
        assert_eq!(has_chinese(&text), is_chinese, "{name}");
        let code = regex!(r"(?s)/\*.*?\*/").replace_all(&text, "");
        let words = regex!(r"\w+").find_iter(&code).map(|it| it.as_str());
        let words = words.counts();
        assert_ne!(words.get("Word"), Some(&1), "{name}: Word is unused");

        let steps = exercise.steps(Language::C).unwrap();
        let titles = steps.iter().map(|step| step.title(lang)).join("\n");
        let prototypes = regex!(r"(?m)^\w.*?(\w+)\(.*\);$").captures_iter(&code);
        let declared = prototypes.map(|it| it[1].to_owned());
        let taught = regex!(r"[A-Za-z]+(?:, [A-Za-z]+)*\)|[A-Za-z、]+）").find_iter(&titles);
        let taught = taught.flat_map(|list| regex!("[A-Za-z]+").find_iter(list.as_str()));
        assert_eq!(
            BTreeSet::from_iter(declared.chain(["main".to_owned()])),
            taught.map(|it| it.as_str().to_owned()).collect(),
            "{name}: each function is in the title of a step"
        );

        for step in steps {
            let hints = step.hints(lang);
            assert_eq!(hints.len(), 3, "{name}: {}", step.name);
            assert!(hints.iter().all(|hint| has_chinese(hint) == is_chinese));
            // Calls, fields, and names in the styles CamelCase and snake_case.
            let names = regex!(r"(?-u)(\w+)\(|->(\w+)|\b([A-Z]+[a-z]+[A-Z]\w*|[A-Za-z]+_\w+)\b");
            for found in names.captures_iter(&hints.join("\n")) {
                let used = found.iter().skip(1).flatten().next().unwrap().as_str();
                let exists = words.contains_key(used) || LIBRARY.contains(&used);
                assert!(exists, "{name}, {}: {used}", step.name);
            }
        }
    }
}

#[test]
fn a_copy_of_a_topic_hands_out_its_guide() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = TestDir::with(&[("course.toml", "format = 1\n[topics]\nduel = 1\n")]);
    test_dir.expect("", "init --problem problems/duel --from bst-duel", 0, &[]);
    // Chinese in a C file brings a byte-order mark, which must change nothing.
    let guide = test_dir.read("problems/duel/guide.toml");
    let guide = guide.replace("#define NO_CARD", "/* 没有牌 */\n#define NO_CARD");
    test_dir.write("problems/duel/guide.toml", &guide);
    test_dir.expect("", "start lab --language c --course course.toml", 0, &[]);
    let given = test_dir.read("lab/duel/main.c");
    assert!(given.contains("BSTNode *InsertBST(BSTNode *T, int card);"));
    test_dir.expect("lab", "hint --step 2", 0, &["Insert a card (InsertBST)"]);
    assert!(
        test_dir
            .run_in("lab", "check --json")
            .1
            .contains("not-started")
    );

    let called = given.replace("free(user_cards);", "PrintCard(0);");
    test_dir.write("lab/duel/main.c", &called);
    test_dir.expect("lab", "check", 1, &["uses PrintCard, but does not define"]);
    test_dir.expect("lab", "reset duel", 0, &["main.c is restored"]);
    assert_eq!(test_dir.read("lab/duel/main.c"), given);

    test_dir.write("problems/duel/guide.toml", "declaration = ''\n");
    test_dir.expect("", "check problems/duel", 2, &["guide.toml", "line 1"]);
    test_dir.write("problems/duel/guide.toml", "declarations = 'Tree f();'\n");
    test_dir.expect("", "check problems/duel", 2, &["guide.toml", "Tree"]);
}
