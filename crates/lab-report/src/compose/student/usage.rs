//! How to start and use a student's program.

use itertools::Itertools;
use lab_course::{DataFiles, Language};
use lab_judge::{Habit, Outcome, Source};
use lab_kit::{Lang, text};

use crate::compose::{Attempted, runs};
use crate::document::{Block, Listing};

/// Our own instructions, for a student who has written none.
pub(super) fn instructions(source: &Source, work: &Attempted, lang: Lang) -> Vec<Block> {
    let marks = match &work.graded.outcome {
        Outcome::Marked(marks) => Some(marks),
        _ => None,
    };
    let commands = match source.language() {
        Language::C | Language::Cpp if marks.is_some() => (work.compile_command.as_ref())
            .map(|command| format!("{command}\n{}", runs::EXECUTABLE)),
        _ => Some(runs::commands(source)),
    };
    let mut sentences = vec![match commands {
        Some(_) => text!(
            "Run the commands below in the program's folder.",
            "在程序所在的文件夹中执行下列命令，即可启动程序。",
        )
        .render(lang),
        None => in_an_ide(marks.map_or(&[], |it| &it.habits), lang),
    }];
    let has_play = source.has_own_play();
    let is_recorded = !work.recordings.is_empty() && !has_play;
    let has_prompts = marks.is_some_and(|it| it.protocol.is_some()) || is_recorded;
    sentences.push(String::from(match has_prompts {
        true => lang.pick(
            "Then type what the program asks for, and it prints the answer.",
            "随后按屏幕上的提示输入数据，程序即输出结果。",
        ),
        false => lang.pick(
            "Then type one problem in the form that the assignment gives, and it prints the answer.",
            "随后按题目规定的格式从键盘输入一组数据，程序即输出结果。",
        ),
    }));
    if has_play {
        sentences.push(String::from(lang.pick(
            "Started with the argument play, it shows its menu and prompts instead.",
            "启动时加上参数 play，则进入交互界面，按提示操作即可。",
        )));
    }
    if (work.runs.iter()).any(|it| it.attempt.question.files != DataFiles::default()) {
        sentences.push(String::from(lang.pick(
            "The data files that the assignment names belong in the same folder.",
            "题目规定的数据文件也位于该文件夹中。",
        )));
    }
    let listing = commands.map(|it| Block::Listing(Listing::text(&it)));
    let introduction = Block::text(sentences.join(lang.pick(" ", "")));
    [introduction].into_iter().chain(listing).collect()
}

/// For a program that this machine's compiler accepts only after our repairs.
fn in_an_ide(habits: &[Habit], lang: Lang) -> String {
    let code = habits.iter().filter(|it| matches!(it, Habit::Code(_)));
    let code = code.map(|it| it.label(lang)).join(lang.pick(", ", "、"));
    let reason = match code.as_str() {
        "" => String::new(),
        _ => text!("The program uses {code}. ", "本程序用到了 {code}。").render(lang),
    };
    reason
        + lang.pick(
            "Open it in the environment that it was written for, such as Visual Studio or Dev-C++, \
             and build and run it there.",
            "请用编写时所用的开发环境（如 Visual Studio 或 Dev-C++）打开源程序，编译并运行。",
        )
}
