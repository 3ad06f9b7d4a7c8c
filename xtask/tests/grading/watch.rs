//! `cardlab check --watch`, as a student who saves and types uses it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{iter, thread};

use lab_judge::Language;

use crate::mistakes::RING;
use crate::support::{CARDLAB, TestDir, cache, lacks, solution};

const PROGRAM: &str = "lab/josephus-ring/main.c";

/// Long enough for any machine. It only keeps a failing test from hanging.
const PATIENCE: Duration = Duration::from_secs(60);

struct Watcher {
    process: Child,
    lines: Receiver<String>,
}

impl Watcher {
    /// Starts in a new student's folder, where the Josephus program is `text`.
    fn start(test_dir: &TestDir, text: &str) -> Watcher {
        let start = ["start", "lab", RING, "--language", "c"];
        test_dir.command(CARDLAB).args(start).assert().success();
        test_dir.write(PROGRAM, text);
        let mut process = Command::new(CARDLAB)
            .args(["check", "--watch", "--lang", "en"])
            .current_dir(test_dir.path().join("lab"))
            .env("CARDLAB_CACHE", cache())
            .env("CARDLAB_FINDINGS", "off")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("cardlab starts");
        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(process.stdout.take().expect("it is piped"));
        let mut printed = output.lines().map_while(Result::ok);
        thread::spawn(move || printed.try_for_each(|line| sender.send(line)));
        Watcher { process, lines }
    }

    /// What it prints up to a line that has `part`.
    fn wait_for(&self, part: &str) -> String {
        let mut seen = String::new();
        for line in iter::from_fn(|| self.lines.recv_timeout(PATIENCE).ok()) {
            seen += &format!("{line}\n");
            if line.contains(part) {
                return seen;
            }
        }
        panic!("“{part}” never came:\n{seen}");
    }

    fn type_line(&mut self, line: &str) {
        let keys = self.process.stdin.as_mut().expect("it is piped");
        writeln!(keys, "{line}").expect("it is still running");
    }

    /// Types `q`, and gives the exit status and whatever else was printed.
    fn quit(&mut self) -> (Option<i32>, String) {
        self.type_line("q");
        let status = self.process.wait().expect("it can be waited for");
        (status.code(), self.lines.iter().collect())
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn a_save_is_noticed_that_leaves_the_size_and_the_time_as_they_were() {
    if lacks(Language::C) {
        return;
    }
    let test_dir = TestDir::with(&[]);
    let mut watcher = Watcher::start(&test_dir, &solution(RING, &[("count - 1", "count - 0")]));
    assert!(watcher.wait_for("Waiting").contains("wrong answer"));
    watcher.type_line("h");
    watcher.wait_for("step 1 of 5");
    test_dir.write("lab/josephus-ring/copy.c", "int main(void) {}");
    watcher.wait_for("several programs");
    fs::remove_file(test_dir.path().join("lab/josephus-ring/copy.c")).unwrap();
    watcher.wait_for("wrong answer");

    let path = test_dir.path().join(PROGRAM);
    let time = path.metadata().unwrap().modified().unwrap();
    test_dir.write(PROGRAM, &solution(RING, &[]));
    let file = File::options().write(true).open(path).unwrap();
    file.set_modified(time).unwrap();
    watcher.wait_for("All passed");
    assert_eq!(watcher.quit().0, Some(0));
}

#[test]
fn a_save_or_q_interrupts_a_check_whose_result_is_then_never_shown() {
    if lacks(Language::C) {
        return;
    }
    // It sleeps, and so takes over five seconds to grade. It ends by itself if nothing stops it.
    let slow = "#include <unistd.h>\nint main(void) { sleep(20); }";
    let test_dir = TestDir::with(&[]);
    let mut watcher = Watcher::start(&test_dir, slow);
    thread::sleep(Duration::from_secs(1));
    test_dir.write(PROGRAM, &solution(RING, &[]));
    assert!(watcher.wait_for("Waiting").contains("All passed"));

    test_dir.write(PROGRAM, slow);
    thread::sleep(Duration::from_secs(2));
    assert_eq!(watcher.quit(), (Some(1), String::new()));
}
