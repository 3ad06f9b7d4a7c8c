//! Points that a program must not lose to us or to the machine, and points that it must not gain
//! by chance.

use lab_judge::{Language, Marks, Verdict};

use crate::mistakes::RING;
use crate::support::{CARDLAB, TestDir, lacks, marks, solution};

const PROMPTS: (&str, &str) = (
    "before = append",
    r#"printf("请输入第%d个人的密码:", number); before = append"#,
);

fn verdict_on(marks: &Marks, case: &str) -> Option<Verdict> {
    let case = marks.cases().find(|it| it.name == case);
    case.map(|it| it.verdict)
}

#[test]
fn a_number_in_a_prompt_or_in_an_echo_is_no_answer() {
    if lacks(Language::C) {
        return;
    }
    let from_zero = ("leaving->number,", "leaving->number - 1,");
    let silent = ("size = people;", "size = 0;");
    let echo = (
        "for (int size",
        r#"printf("Ring:"); for (int i = 1; i <= people; i++) printf(" %d", i);
           printf("\nOrder: "); for (int size"#,
    );
    let counts_people = (
        "Node *before",
        r#"printf("%d people. Order: ", people); Node *before"#,
    );
    for changes in [
        [PROMPTS, from_zero],
        [PROMPTS, silent],
        [echo, from_zero],
        [counts_people, from_zero],
    ] {
        let marks = marks(RING, &solution(RING, &changes));
        assert_eq!(marks.score(), 0.0, "{changes:?}");
    }

    let forgets_one_person = ("size = people;", "size = people > 1 ? people : 0;");
    let marks = marks(RING, &solution(RING, &[PROMPTS, forgets_one_person]));
    assert_eq!(verdict_on(&marks, "one-person"), Some(Verdict::WrongAnswer));
    assert_eq!(verdict_on(&marks, "example"), Some(Verdict::Presentation));
}

#[test]
fn a_short_answer_amid_prompts_keeps_its_credit() {
    if lacks(Language::C) {
        return;
    }
    let other_words_for_one = (
        "for (int size",
        r#"if (people == 1) { puts("Only 1 person, who leaves: 1"); return 0; } for (int size"#,
    );
    let closing = ("return 0;", r#"puts("Press any key"); return 0;"#);
    for change in [other_words_for_one, closing] {
        let marks = marks(RING, &solution(RING, &[PROMPTS, change]));
        assert_eq!(marks.score(), 80.0, "{change:?}");
    }
    let wrong = solution(RING, &[PROMPTS, ("count = leaving->password;", "")]);
    let marks = marks(RING, &wrong);
    for case in ["one-person", "all-ones"] {
        assert_eq!(verdict_on(&marks, case), Some(Verdict::Presentation));
    }
}

#[test]
fn cases_that_were_left_out_are_not_run_and_nothing_else() {
    if lacks(Language::C) {
        return;
    }
    // It prints too much for any case, and ends by itself.
    let flood = r#"for (int i = 0; i < 100000; i++) printf("%99s\n", ""); Node *before"#;
    let marks = marks(RING, &solution(RING, &[("Node *before", flood)]));
    assert_eq!(
        (marks.verdict(), marks.score()),
        (Verdict::OutputLimit, 0.0)
    );
    let left_out: Vec<_> = marks.cases().filter(|case| case.cpu.is_none()).collect();
    assert!(!left_out.is_empty());
    assert!(left_out.iter().all(|case| case.verdict == Verdict::NotRun));
}

#[cfg(not(target_os = "macos"))]
#[test]
fn a_program_that_runs_away_on_small_cases_alone_is_run_on_the_others() {
    if lacks(Language::C) {
        return;
    }
    let hog = "if (people < 8) for (int i = 0; i < 70000; i++) *(char *)malloc(4096) = 1;";
    let hog = format!("{hog} Node *before");
    let marks = marks(RING, &solution(RING, &[("Node *before", &hog)]));
    let first = marks.cases().take(4).map(|case| case.verdict);
    assert!(first.eq([Verdict::MemoryLimit; 4]));
    assert!(marks.cases().all(|case| case.verdict != Verdict::NotRun));
    assert_eq!(marks.stages[2].score, marks.stages[2].max);
}

#[test]
fn python_2_that_can_only_crash_is_left_to_the_instructor() {
    if lacks(Language::Python) {
        return;
    }
    let program = "import sys\nfor i in xrange(3):\n    print(sys.stdin.read())\n";
    let test_dir = TestDir::with(&[("josephus-ring.py", program)]);
    let run = test_dir.command(CARDLAB).args(["check", "--json"]).assert();
    let said = String::from_utf8_lossy(&run.get_output().stdout);
    assert!(
        said.contains("cannot-be-graded") && said.contains("Python 2"),
        "{said}"
    );
}

#[cfg(target_os = "linux")]
mod machine {
    use serde_json::Value;

    use super::*;

    /// The result of the Josephus program `text`, after the shell has run `setup`.
    fn result_after(setup: &str, text: &str) -> Value {
        let test_dir = TestDir::with(&[("josephus-ring.c", text)]);
        let script = format!("{setup}; exec \"$0\" check --json --lang en \"$@\"");
        let output = test_dir
            .command("bash")
            .args(["-c", &script, CARDLAB])
            .output();
        let output = output.expect("bash starts");
        let gradebook: Value = serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
        gradebook["students"][0]["topics"][0].clone()
    }

    fn with_array(declaration: &str) -> String {
        let declared = format!("{declaration} int people,");
        solution(RING, &[("int people,", &declared)])
    }

    #[test]
    fn a_limit_of_the_machines_gives_no_mark_and_is_named() {
        if lacks(Language::C) {
            return;
        }
        for (setup, declaration) in [
            ("ulimit -f 400", "static char table[600000] = {1};"),
            (
                "ulimit -s 8192",
                "volatile char room[20 << 20]; room[0] = 0;",
            ),
            ("ulimit -v 800000", "static volatile char room[900 << 20];"),
        ] {
            let result = result_after(setup, &with_array(declaration));
            assert_eq!(result["verdict"], "judge-error", "{setup}: {result}");
            let option = &setup[.."ulimit -f".len()];
            assert!(result["message"].to_string().contains(option), "{result}");
        }
    }

    #[test]
    fn such_a_limit_changes_no_mark_that_it_has_no_part_in() {
        if lacks(Language::C) {
            return;
        }
        let setup = "ulimit -f 400 -s 8192";
        assert_eq!(result_after(setup, &with_array(""))["score"], 100.0);
        let quoted = with_array(r#"puts("No space left on device: File too large") oops;"#);
        assert_eq!(result_after(setup, &quoted)["verdict"], "compile-error");
    }

    #[test]
    fn a_limit_of_ours_is_a_compile_error_and_is_named() {
        if lacks(Language::C) {
            return;
        }
        let result = result_after(":", &with_array("static char table[70 << 20] = {1};"));
        assert_eq!(result["verdict"], "compile-error", "{result}");
        assert!(result["message"].to_string().contains("limit of 64 MiB"));
    }

    #[test]
    fn a_compiler_that_the_system_fails_gives_no_mark() {
        if lacks(Language::C) {
            return;
        }
        for failure in [
            "echo 'a.c:9:1: fatal error: error writing to a.s: No space left on device' >&2",
            "echo 'gcc: fatal error: Killed signal terminated program cc1' >&2",
            "kill -KILL $$",
        ] {
            // It builds an empty program, so only what it says can show whose fault this is.
            let script =
                format!("#!/bin/sh\ngrep -qs password *.c || exec gcc \"$@\"\n{failure}\nexit 1\n");
            let tools = TestDir::with(&[("bin/my-gcc", &script)]);
            let path = tools.path().join("bin/my-gcc");
            let setup = format!("chmod +x {path:?}; export CARDLAB_CC={path:?}");
            let setup = format!("{setup}; set -- --unconfined");
            let result = result_after(&setup, &with_array(""));
            assert_eq!(result["verdict"], "judge-error", "{failure}: {result}");
        }
    }
}
