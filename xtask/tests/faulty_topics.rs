//! What the report and `check` make of exercises that go wrong.
//!
//! This test program is also a `cardlab` whose topics are faulty. It starts itself as that, and
//! the report then starts it again for each run, just as the real one does.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;
use std::{env, fs, thread};

use assert_cmd::Command;
use lab_judge::Problem;
use libtest_mimic::{Arguments, Failed, Trial};
use xtask::Entry;

const BE_CARDLAB: &str = "CARDLAB_TEST_FAULTY_TOPICS";

/// Each borrows the name, and so the snapshots, of a real topic.
const FAULTY: &[Entry] = &[
    Entry::of::<poker_sort::PokerSort>(),
    Entry {
        main: prints_markup,
        make_problem: Problem::built_in::<four_deal::FourDeal>,
        ..Entry::of::<flip_cards::FlipCards>()
    },
    Entry {
        main: floods,
        ..Entry::of::<radix_deck::RadixDeck>()
    },
    Entry {
        main: hangs_on_help,
        ..Entry::of::<josephus_ring::JosephusRing>()
    },
    Entry {
        main: panics,
        ..Entry::of::<blackjack::Blackjack>()
    },
];

fn prints_markup(_: Vec<OsString>) -> ExitCode {
    let _ = io::stdout().write_all(b"4 <script>\n```\n\x1B[2J\xFF\n");
    ExitCode::SUCCESS
}

fn floods(_: Vec<OsString>) -> ExitCode {
    // Several times the limit, and yet it ends by itself if the limit fails.
    let _ = io::stdout().write_all("flood\n".repeat(1_000_000).as_bytes());
    ExitCode::SUCCESS
}

fn hangs_on_help(args: Vec<OsString>) -> ExitCode {
    if args.get(1).is_some_and(|first| first == "--help") {
        // If the limit fails, this wakes up and passes, which fails the test.
        thread::sleep(Duration::from_secs(20));
    }
    lab_kit::run::<josephus_ring::JosephusRing>(args)
}

fn panics(_: Vec<OsString>) -> ExitCode {
    panic!("the shoe is on fire")
}

fn main() -> ExitCode {
    if env::var_os(BE_CARDLAB).is_some() {
        return xtask::main(FAULTY);
    }
    let trials = vec![
        Trial::test(
            "a_wrong_answer_is_shown_as_text_with_its_diff",
            wrong_answer,
        ),
        Trial::test("a_flood_is_cut_off", flood),
        Trial::test("an_endless_run_is_stopped_and_hides_no_other", endless_run),
        Trial::test("a_crash_is_shown_with_its_message", crash),
        Trial::test("a_faulty_reference_grades_nobody", refused_reference),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// The HTML and Markdown of a report on `topic` and on one that is sound.
fn report(topic: &str) -> Result<(String, String), Failed> {
    let out = tempfile::tempdir()?;
    Command::new(env::current_exe()?)
        .env(BE_CARDLAB, "1")
        .args(["report", topic, "poker-sort", "--lang", "en", "--out"])
        .arg(out.path())
        .assert()
        .code(1);
    let html = fs::read_to_string(out.path().join("report.html"))?;
    let markdown = fs::read_to_string(out.path().join("report.md"))?;
    assert!(markdown.contains("tests failed.") && markdown.contains("tests passed."));
    Ok((html, markdown))
}

fn wrong_answer() -> Result<(), Failed> {
    let (html, markdown) = report("flip-cards")?;
    assert!(
        markdown.contains(
            r"`cases/example` failed: line 1, item 2 should be “10”, but is “\<script\>”."
        )
    );
    assert!(markdown.contains("````diff\n- 4 10 2 8\n+ 4 <script>\n+ ```\n+ ␛[2J\u{FFFD}\n````"));
    assert!(markdown.contains("`refused/empty` failed: the exit status was 0, not 2."));
    assert!(html.contains("+ 4 &lt;script&gt;") && html.matches("<script").count() == 1);
    assert!(markdown.contains("cannot be drawn, because"));
    Ok(())
}

fn flood() -> Result<(), Failed> {
    let (html, markdown) = report("radix-deck")?;
    assert!(markdown.contains("**output limit**") && markdown.contains("(lines left out: "));
    assert!(html.len() < 1_000_000);
    Ok(())
}

fn endless_run() -> Result<(), Failed> {
    let (_, markdown) = report("josephus-ring")?;
    assert!(markdown.contains("`commands/help` failed: it was waiting for something"));
    assert!(markdown.contains("**time limit**"));
    assert_eq!(markdown.matches("` failed: ").count(), 1);
    Ok(())
}

fn crash() -> Result<(), Failed> {
    let (_, markdown) = report("blackjack")?;
    assert!(markdown.contains("`cases/example` failed: the exit status was 101, not 0."));
    assert!(markdown.contains("**crashed**") && markdown.contains("the shoe is on fire"));
    Ok(())
}

fn refused_reference() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("flip-cards.c"), "int main(void) {}\n")?;
    let output = Command::new(env::current_exe()?)
        .env(BE_CARDLAB, "1")
        .args(["check", "--lang", "en"])
        .arg(folder.path())
        .output()?;
    assert_eq!(
        (output.status.code(), &output.stdout[..]),
        (Some(2), &b""[..])
    );
    assert!(String::from_utf8(output.stderr)?.contains("flip-cards: the reference solution fails"));
    Ok(())
}
