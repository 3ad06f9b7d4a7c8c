//! `cardlab check`, as a student and a script use it.

use assert_cmd::Command;
use lab_judge::Language;
use serde_json::{Value, json};

use crate::mistakes::RING;
use crate::support::{CARDLAB, TestDir, crate_root, lacks, solution};

impl TestDir {
    fn check(&self, args: &[&str]) -> Command {
        let mut command = self.command(CARDLAB);
        command.args(["check", "--lang", "en"]).args(args);
        command
    }
}

/// The exit status, and standard output or if that is empty standard error.
fn run(command: &mut Command) -> (i32, String) {
    let output = command.output().expect("cardlab starts");
    let said = if output.stdout.is_empty() {
        output.stderr
    } else {
        output.stdout
    };
    (
        output.status.code().unwrap_or(-1),
        String::from_utf8_lossy(&said).into_owned(),
    )
}

fn json(command: &mut Command) -> (i32, Value) {
    let (status, said) = run(command.arg("--json"));
    (
        status,
        serde_json::from_str(&said).unwrap_or_else(|_| panic!("{said}")),
    )
}

fn first_topic(gradebook: &Value) -> &Value {
    &gradebook["students"][0]["topics"][0]
}

fn keeps_first_count() -> String {
    solution(RING, &[("count = leaving->password;", "")])
}

#[test]
fn a_mistake_is_explained_in_either_language() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = TestDir::with(&[("ring.c", &keeps_first_count())]);
    for lang in ["en", "zh"] {
        let (status, said) = run(&mut test_dir.check(&["ring.c", "--topic", RING, "--lang", lang]));
        assert_eq!(status, 1);
        // These lines depend on the machine.
        let local = ["  compiler", "  note", "  编译器", "  注意"];
        let lines = said
            .lines()
            .filter(|line| !local.iter().any(|start| line.starts_with(start)));
        insta::assert_snapshot!(
            format!("mistake.{lang}"),
            lines.collect::<Vec<_>>().join("\n")
        );
    }
}

#[test]
fn the_json_has_the_fields_that_were_promised() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = TestDir::with(&[("约瑟夫环.c", &keeps_first_count())]);
    let (status, gradebook) = json(&mut test_dir.check(&["约瑟夫环.c", "--seed", "7"]));
    let (student, topic) = (&gradebook["students"][0], first_topic(&gradebook));
    assert_eq!(status, 1);
    for (object, fields) in [
        (&gradebook, json!({"format": 1, "seed": 7, "unmatched": []})),
        (
            student,
            json!({"id": "", "name": "", "source": "约瑟夫环.c", "score": topic["score"], "max": 100.0}),
        ),
        (
            topic,
            json!({
                "topic": RING, "verdict": "wrong-answer", "max": 100.0, "language": "c",
                "mistake": "keeps-first-count", "mistakes": ["keeps-first-count"],
                "mistake_is_only_likely": false, "flags": [],
            }),
        ),
        (
            &topic["counterexample"],
            json!({"input": "3 1\n2 1 1\n", "expected": "1 3 2\n"}),
        ),
        (
            &topic["cases"][0],
            json!({"name": "one-person", "verdict": "accepted", "stage": "basic"}),
        ),
    ] {
        for (name, value) in fields.as_object().unwrap() {
            assert_eq!(&object[name], value, "{name}");
        }
    }
    assert_eq!(
        topic["counterexample"]["actual"]
            .as_str()
            .unwrap()
            .trim_end(),
        "1 2 3"
    );
    assert!(
        topic["compiler"]
            .as_str()
            .unwrap()
            .contains(char::is_numeric)
    );
}

#[cfg(unix)]
#[test]
fn the_command_that_is_shown_replays_the_failure_whatever_the_files_name() {
    if lacks(Language::C) {
        return;
    }
    let name = "it's $(touch x) `touch x` \"1\".c";
    let crashes_when_large = solution(
        RING,
        &[(
            "before = append",
            "if (number > 300) abort(); before = append",
        )],
    );
    for (text, verdict) in [
        (keeps_first_count(), "wrong answer"),
        (crashes_when_large, "crashed"),
    ] {
        let test_dir = TestDir::with(&[(name, &text)]);
        let (_, said) = run(&mut test_dir.check(&[name, "--topic", RING]));
        let shown = said.lines().find(|line| line.contains("cardlab check"));
        let shown = shown.unwrap();
        let script = format!("cardlab() {{ \"$0\" \"$@\" --lang en; }}; {shown}");
        let (status, replayed) = run(test_dir.command("sh").args(["-c", &script, CARDLAB]));
        assert_eq!(
            (status, replayed.lines().last()),
            (1, Some(verdict)),
            "{replayed}"
        );
        assert!(said.contains(replayed.split("\n\n").next().unwrap()));
        assert!(!test_dir.path().join("x").exists());
    }
}

#[test]
fn a_replay_takes_input_as_people_write_it_and_refuses_a_bad_one() {
    if lacks(Language::C) {
        return;
    }
    let files = [
        ("josephus_ring.c", &*solution(RING, &[])),
        ("my.txt", "\u{FEFF}２，1\r\n1、1"),
    ];
    let test_dir = TestDir::with(&files);
    let replay = |input| run(&mut test_dir.check(&["--input", input]));
    let (status, said) = replay("my.txt");
    assert!(status == 0 && said.contains("yours    | 1 2\n"), "{said}");
    let (status, said) = replay("2 1 / 1");
    assert!(
        status == 2 && said.contains("the password of person 2"),
        "{said}"
    );
    assert_eq!(
        replay("yours.txt"),
        (2, "error: yours.txt does not exist\n".to_owned())
    );
}

#[test]
fn a_slash_in_a_replays_input_is_a_line_break_unless_it_is_in_a_date() {
    if lacks(Language::C) {
        return;
    }
    for (topic, input, read) in [
        (
            "shelf-stack",
            "2 1/stock 2 2025/3/7/2025/1/15",
            "2025-03-07 2025-01-15",
        ),
        (RING, "2 1000/3/7", "| 3 7"),
    ] {
        let test_dir = TestDir::with(&[("a.c", &solution(topic, &[]))]);
        let (status, said) = run(&mut test_dir.check(&["a.c", "--topic", topic, "--input", input]));
        assert!(status == 0 && said.contains(read), "{said}");
    }
}

#[test]
fn a_folder_is_searched_by_name_and_what_is_asked_for_may_be_missing() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = TestDir::with(&[
        ("作业/Go_Fish/main.c", &solution("go-fish", &[])),
        (
            "main.c",
            "#include \"bst-duel.h\"\nint main(void) { return play(); }",
        ),
        ("bst-duel.c", "int play(void) { return 0; }"),
        ("bst-duel.h", "int play(void);"),
        ("纸牌翻面.c", "int mian(void) {}"),
    ]);
    let verdicts = |args| {
        let (_, gradebook) = json(&mut test_dir.check(args));
        let topics = gradebook["students"][0]["topics"]
            .as_array()
            .cloned()
            .unwrap();
        let verdicts: Value = topics
            .iter()
            .map(|topic| topic["verdict"].clone())
            .collect();
        (verdicts, gradebook["students"][0]["score"].clone())
    };
    assert_eq!(
        verdicts(&[]),
        (
            json!(["compile-error", "wrong-answer", "accepted"]),
            json!(100.0)
        )
    );
    assert_eq!(
        verdicts(&["--topic", "go-fish,blackjack"]).0,
        json!(["accepted", "missing"])
    );
    assert_eq!(run(&mut test_dir.check(&["--topic", "go-fish"])).0, 0);
}

#[test]
fn what_cannot_be_told_is_a_usage_error() {
    let main = "int main(void) {}";
    let test_dir = TestDir::with(&[("a.c", main), ("go-fish.c", main), ("go-fish2.c", main)]);
    for (args, reason) in [
        (&["a.c"][..], "add --topic"),
        (&["b.c"], "b.c does not exist"),
        (&[], "several programs are named for go-fish"),
        (&["--topic", RING], "several programs are here"),
    ] {
        let (status, said) = run(&mut test_dir.check(args));
        assert!(status == 2 && said.contains(reason), "{said}");
    }
}

#[test]
fn a_missing_compiler_is_our_fault_and_no_zero() {
    let test_dir = TestDir::with(&[("go-fish.java", "class A {}")]);
    let mut command = test_dir.check(&["go-fish.java"]);
    command
        .env("PATH", "")
        .env_remove("JAVA_HOME")
        .env_remove("CARDLAB_JAVAC");
    let (status, gradebook) = json(&mut command);
    let topic = first_topic(&gradebook);
    assert_eq!((status, &topic["verdict"]), (1, &json!("judge-error")));
    assert!(topic["score"].is_null() && gradebook["students"][0]["score"].is_null());
    assert!(topic["message"].as_str().unwrap().contains("Install a JDK"));
}

#[test]
fn without_a_cpp_compiler_only_real_c_can_fail_to_compile() {
    if lacks(Language::C) {
        return;
    }
    for (text, verdict) in [
        ("int main(void) { oops }", "compile-error"),
        ("void clear(int &n) {} int main(void) {}", "judge-error"),
    ] {
        let test_dir = TestDir::with(&[("go-fish.c", text)]);
        let (_, gradebook) = json(test_dir.check(&[]).env("CARDLAB_CXX", "no-such-compiler"));
        assert_eq!(first_topic(&gradebook)["verdict"], verdict);
    }
}

#[cfg(unix)]
fn make_executable(path: &std::path::Path) {
    let mode = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(path, mode).expect("the file is ours");
}

#[cfg(unix)]
#[test]
fn a_compiler_is_found_in_dev_cpps_folder_and_one_that_rejects_everything_costs_no_marks() {
    let gcc = "Program Files/Dev-Cpp/MinGW64/bin/gcc";
    let broken = "#!/bin/sh\necho 'gcc (fictional) 4.9.2'\n[ \"$1\" = --version ]\n";
    let test_dir = TestDir::with(&[(gcc, broken), ("go-fish.c", "int main(void) {}")]);
    make_executable(&test_dir.path().join(gcc));
    let mut command = test_dir.check(&["go-fish.c", "--unconfined"]);
    let programs = test_dir.path().join("Program Files");
    command.env("PATH", "").env("ProgramFiles(x86)", programs);
    let (_, gradebook) = json(command.env_remove("CARDLAB_CC").env_remove("CARDLAB_CXX"));
    let message = first_topic(&gradebook)["message"].as_str().unwrap();
    assert!(
        message.starts_with("gcc (fictional) 4.9.2 cannot build even"),
        "{message}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn neither_cardlab_nor_an_exercise_is_in_reach_even_beside_the_compiler() {
    if lacks(Language::C) || lab_kit::testing::is_skipped("Landlock", lab_judge::can_confine()) {
        return;
    }
    let tools = TestDir::with(&[
        ("bin/my-gcc", "#!/bin/sh\nexec gcc \"$@\"\n"),
        ("bin/other", "int main(void) {}"),
        ("bin/cardlab", "int main(void) {}"),
        ("bin/go-fish", "int main(void) {}"),
    ]);
    let bin = tools.path().join("bin");
    make_executable(&bin.join("my-gcc"));
    let verdict = |text: &str, flags: &[&str]| {
        let test_dir = TestDir::with(&[("go-fish.c", text)]);
        let mut command = test_dir.check(flags);
        command.env("PATH", format!("{}:/usr/bin:/bin", bin.display()));
        first_topic(&json(command.env("CARDLAB_CC", "my-gcc")).1)["verdict"].clone()
    };
    let including = |name| format!("#include {:?}\n", bin.join(name));
    assert_eq!(verdict(&including("other"), &[]), "wrong-answer");
    assert_eq!(verdict(&including("cardlab"), &[]), "compile-error");
    assert_eq!(verdict(&including("go-fish"), &[]), "compile-error");

    let proxy = format!(
        "#include <unistd.h>\nint main(void) {{ execl({CARDLAB:?}, \"cardlab\", \"run\", \"go-fish\", NULL); }}"
    );
    assert_eq!(verdict(&proxy, &["--unconfined"]), "accepted");
    assert_eq!(verdict(&proxy, &[]), "wrong-answer");
}

#[test]
fn a_copy_of_our_crate_is_compiled_against_our_libraries() {
    let test_dir = TestDir::with(&[]);
    let root = crate_root("bst-duel");
    let (status, said) = run(&mut test_dir.check(&[&root.to_string_lossy()]));
    assert!(status == 0 && said.contains("100.0 / 100"), "{said}");
}

#[test]
fn what_a_program_prints_cannot_steer_the_terminal() {
    let test_dir = TestDir::with(&[(
        "go-fish.rs",
        r#"fn main() { print!("\x1B[2J\x07\u{9B}"); }"#,
    )]);
    let (_, said) = run(test_dir
        .check(&[])
        .env("CLICOLOR_FORCE", "1")
        .env_remove("NO_COLOR"));
    assert!(
        said.contains("␛[2J") && said.contains("␇\u{FFFD}") && !said.contains("\x1B[2J"),
        "{said}"
    );
}

#[test]
fn the_baselines_of_the_benchmarks_score_100() {
    if lacks(Language::Cpp) {
        return;
    }
    for (topic, file) in [
        (RING, "segment_tree.cpp"),
        ("radix-deck", "stable_sort.cpp"),
    ] {
        let path = crate_root(topic).join("benches").join(file);
        let (status, said) =
            run(&mut TestDir::with(&[]).check(&[&path.to_string_lossy(), "--topic", topic]));
        assert!(status == 0 && said.contains("100.0 / 100"), "{said}");
    }
}

#[test]
fn a_file_takes_its_topic_from_its_own_name_or_else_from_its_folder() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = TestDir::with(&[
        ("约瑟夫环/main.c", "nonsense"),
        ("约瑟夫环/go-fish.c", "nonsense"),
    ]);
    for (file, topic) in [("约瑟夫环/main.c", RING), ("约瑟夫环/go-fish.c", "go-fish")] {
        let (_, gradebook) = json(&mut test_dir.check(&[file]));
        assert_eq!(first_topic(&gradebook)["topic"], topic);
        assert!(gradebook["students"][0]["topics"][1].is_null());
    }
}
