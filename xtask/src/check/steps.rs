//! `check --steps`: shows how the program's own structure changes, line by line.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use itertools::Itertools;
use lab_judge::Steps;
use lab_kit::{Lang, cli, text};

pub(super) const OPTION: &str = "steps";

/// At a terminal the student asks for each step. Otherwise all are printed, as `trace` does.
pub(super) fn show(steps: &Steps, lang: Lang) -> ExitCode {
    let frame = |at: usize| {
        let step = &steps.all[at];
        format!("{}. {}\n{}\n\n", at + 1, step.caption, step.picture())
    };
    let count = steps.all.len();
    let is_at_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    if count > 0 {
        cli::print(lang, key(steps, is_at_terminal, lang));
    }
    let mut at = 0;
    while is_at_terminal && at < count {
        cli::print_in_colour(lang, frame(at).trim_end().to_owned() + "\n");
        let mut typed = String::new();
        let is_read = io::stdin()
            .read_line(&mut typed)
            .is_ok_and(|bytes| bytes > 0);
        match lab_kit::half_width(typed.trim()).to_lowercase().as_str() {
            _ if !is_read => return ExitCode::SUCCESS,
            "q" => return ExitCode::SUCCESS,
            "a" => {
                at += 1;
                break;
            }
            "b" => at = at.saturating_sub(1),
            other => {
                at = other
                    .parse()
                    .map_or(at + 1, |it: usize| it.clamp(1, count) - 1);
            }
        }
    }
    let notice = steps.notice.iter().map(|notice| format!("{notice}\n\n"));
    cli::print_in_colour(lang, (at..count).map(frame).chain(notice).join(""))
}

fn key(steps: &Steps, is_at_terminal: bool, lang: Lang) -> String {
    let signs = lang.pick(
        "Each picture shows your structure after one line. [ ] marks what the line changed, ^p is \
         where p points, and ? is a value that was never set.",
        "每幅图是一行代码执行后你的数据结构。[ ] 标出这一行改动的地方，^p 是 p 所指的位置，? 表示没有赋过值。",
    );
    let count = steps.all.len();
    let keys = text!(
        "Steps: {count}. Press Enter for the next, or type b (back), a step's number, a (all) or q (quit).",
        "共 {count} 步。按回车看下一步；也可输入 b（上一步）、步骤号、a（全部显示）或 q（退出）。",
    );
    let lines = [signs.to_owned()].into_iter().chain(steps.key.clone());
    lines
        .chain(is_at_terminal.then(|| keys.render(lang)))
        .join("\n")
        + "\n\n"
}
