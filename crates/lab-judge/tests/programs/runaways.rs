//! Programs that do not end, or take too much. Each gives up by itself if its guard fails, and
//! then prints the right answer, which fails the test.

use std::time::Duration;

use lab_judge::{Attempt, BuildSettings, Cause, CompileLimit, Ending, Language, Unbuilt, Verdict};

use crate::support::{attempt, attempt_on, build, folder, lacks, settings, try_build, unconfined};

fn program(body: &str) -> String {
    format!(
        r#"#include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        #include <time.h>
        #include <unistd.h>
        #define FOR_A_WHILE for (time_t start = time(NULL); time(NULL) < start + 20;)
        int main(void) {{ {body} puts("42"); }}"#
    )
}

/// The runs of `body` with and without confinement, or none if there is no compiler.
fn attempts(body: &str) -> Vec<Attempt> {
    let both = [settings(), unconfined()].into_iter();
    both.filter(|_| !lacks(Language::C))
        .map(|settings| attempt(&build(settings, &[("a.c", program(body))])))
        .collect()
}

fn assert_verdict(body: &str, verdict: Verdict) {
    for attempt in attempts(body) {
        assert_eq!(attempt.verdict, verdict, "{:?}", attempt.run.ending);
    }
}

/// Why the C program `source` does not compile, if a compiler has one second.
fn cause_within_a_second(source: &str) -> Cause {
    let impatient = BuildSettings {
        limits: lab_course::Limits {
            compile_time: Duration::from_secs(1),
            ..settings().limits
        },
        ..unconfined()
    };
    match try_build(impatient, folder(&[("a.c", source)]).path()) {
        Err(Unbuilt::Rejected(rejection)) => rejection.cause,
        other => panic!("expected a compile error, found {other:?}"),
    }
}

#[cfg(not(target_os = "macos"))]
#[test]
fn a_compiler_that_keeps_computing_meets_the_compile_time_limit() {
    if lacks(Language::C) {
        return;
    }
    // Each condition expands to a million terms, and leaves nothing in memory.
    let mut source = "#define M0 1\n".to_owned();
    for level in 1..=6 {
        let terms = vec![format!("M{}", level - 1); 10].join("+");
        source += &format!("#define M{level} {terms}\n");
    }
    source += &"#if M6\n#endif\n".repeat(200);
    let limit = CompileLimit::Time(Duration::from_secs(1));
    assert_eq!(cause_within_a_second(&source), Cause::Limit(limit));
}

#[test]
fn an_endless_loop_runs_out_of_cpu_time() {
    for attempt in attempts("FOR_A_WHILE {}") {
        assert_eq!(
            attempt.run.ending,
            Ending::TimeLimit(settings().limits.time)
        );
    }
}

#[test]
fn a_sleeper_meets_the_backstop_and_a_short_nap_does_not() {
    for attempt in attempts("FOR_A_WHILE { usleep(100000); }") {
        assert_eq!(attempt.run.ending, Ending::Stalled);
        assert_eq!(attempt.verdict, Verdict::TimeLimit);
    }
    assert_verdict("usleep(50000);", Verdict::Accepted);
}

#[cfg(unix)]
#[test]
fn a_run_for_a_figure_has_longer_than_a_case() {
    let shell = lab_judge::Program::new("/bin/sh");
    let printed = shell.output(&["-c", "/bin/sleep 3; echo 42"], "").unwrap();
    assert_eq!(printed.as_deref(), Some("42\n"));
}

#[test]
fn a_flood_on_either_stream_is_cut_off() {
    for stream in ["stdout", "stderr"] {
        let flood = format!(r#"for (int i = 0; i < 50000; i++) fprintf({stream}, "%99s\n", "");"#);
        assert_verdict(&flood, Verdict::OutputLimit);
    }
}

#[cfg(not(target_os = "macos"))]
#[test]
fn memory_counts_when_it_is_touched() {
    let hog = "for (int i = 0; i < 300; i++) memset(malloc(1 << 20), 1, 1 << 20);";
    assert_verdict(hog, Verdict::MemoryLimit);
    assert_verdict(
        "static volatile char huge[200 << 20]; huge[9] = 1;",
        Verdict::Accepted,
    );
}

#[test]
fn deep_recursion_is_a_crash() {
    let deep = "static int depth; volatile char room[4096]; room[0] = 0;
                if (++depth < 20000) main();";
    assert_verdict(deep, Verdict::Crashed);
}

#[test]
fn unread_input_stalls_nobody() {
    if lacks(Language::C) {
        return;
    }
    let built = build(settings(), &[("a.c", program(""))]);
    let attempt = attempt_on(&built, &"21\n".repeat(1 << 20));
    assert_eq!(
        (attempt.verdict, attempt.run.has_read),
        (Verdict::Accepted, false)
    );
}

#[test]
fn output_that_is_not_utf8_is_read_as_gbk_or_else_replaced() {
    for attempt in attempts(r#"printf("\xBD\xE1\xB9\xFB\xFF:");"#) {
        assert_eq!(attempt.run.stdout.trim_end(), "结果\u{FFFD}:42");
        assert_eq!(attempt.verdict, Verdict::Presentation);
    }
}

#[test]
fn no_file_is_left_for_the_next_case() {
    if lacks(Language::C) {
        return;
    }
    let body = r#"if (fopen("memo", "r") || !fopen("memo", "w")) return 0;"#;
    let built = build(settings(), &[("a.c", program(body))]);
    assert_eq!(
        [attempt(&built).verdict, attempt(&built).verdict],
        [Verdict::Accepted; 2]
    );
}

#[cfg(target_os = "linux")]
mod leftovers {
    use std::fs::File;
    use std::os::unix::fs::OpenOptionsExt;
    use std::path::{Path, PathBuf};
    use std::thread;

    use rustix::fs::{CWD, Mode, mkfifoat};

    use super::*;

    fn pipe_in(folder: &Path) -> PathBuf {
        let path = folder.join("pipe");
        mkfifoat(CWD, &path, Mode::RWXU).expect("a named pipe can be made");
        path
    }

    /// A named pipe opens for writing without a wait only while some process is reading it.
    fn has_reader(pipe: &Path) -> bool {
        let mut options = File::options();
        options
            .write(true)
            .custom_flags(libc::O_NONBLOCK)
            .open(pipe)
            .is_ok()
    }

    #[test]
    fn a_child_that_holds_the_output_is_ended_with_its_parent() {
        if lacks(Language::C) {
            return;
        }
        let folder = tempfile::tempdir().unwrap();
        let pipe = pipe_in(folder.path());
        let body = format!(
            "if (!fopen({pipe:?}, \"r+\")) return 0; if (fork() == 0) {{ sleep(20); return 0; }}"
        );
        let built = build(unconfined(), &[("a.c", program(&body))]);
        assert_eq!(attempt(&built).verdict, Verdict::Accepted);
        // A killed process takes a moment to go.
        let has_gone = (0..500).any(|_| {
            thread::sleep(Duration::from_millis(10));
            !has_reader(&pipe)
        });
        assert!(has_gone);
    }

    #[test]
    fn a_compiler_that_hangs_is_stopped_with_its_helpers() {
        if lacks(Language::C) {
            return;
        }
        let folder = tempfile::tempdir().unwrap();
        let pipe = pipe_in(folder.path());
        // If the guard fails, this lets the compiler go on, to an error with a message.
        let rescued = pipe.clone();
        thread::spawn(move || {
            thread::sleep(Duration::from_secs(20));
            has_reader(&rescued)
        });
        let source = format!("#include {pipe:?}\nnonsense");
        let limit = CompileLimit::Waiting(Duration::from_secs(1));
        assert_eq!(cause_within_a_second(&source), Cause::Limit(limit));
        assert!(!has_reader(&pipe));
    }
}
