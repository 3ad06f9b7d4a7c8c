//! The `play` command. It sets up a topic's dialogue, runs it and says goodbye.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::{ArgMatches, Command};
use lab_cards::Random;

use super::problem;
use crate::dialogue::{Console, Fault};
use crate::print::status_after_writing;
use crate::{Dialogue, InputError, Lang, Play, Quit, Settings, arguments, text};

pub(super) const NAME: &str = "play";

pub(super) fn command(play: Play, lang: Lang) -> Command {
    let seed_help = lang.pick(
        "The same seed and answers replay the same game (default: a new one)",
        "随机种子，种子和输入都相同则对局相同（默认每次不同）",
    );
    arguments::command(NAME, play.title.get(lang), lang)
        .arg(arguments::number_option("seed", 0..=u64::MAX, lang).help(seed_help))
        .after_help(play.rules.render(lang))
}

pub(super) fn run(play: Play, lang: Lang, options: &ArgMatches, settings: &Settings) -> ExitCode {
    let seed = options.get_one("seed").copied();
    let seed = seed.unwrap_or_else(Random::fresh_seed);
    let stdin = io::stdin().lock();
    let is_typed = stdin.is_terminal();
    // anstream removes the colours unless the output is a terminal that supports them.
    let console = Console::new(stdin, anstream::stdout(), is_typed);

    let mut dialogue = Dialogue::new(console, lang, settings.get(), play.rules);
    dialogue.say(play.title);
    dialogue.say(text!(
        "Seed {seed}: with --seed {seed}, the same answers replay this game.\n\
         At any prompt, type help for the rules or quit to leave.\n",
        "随机种子：{seed}（用 --seed {seed} 启动并输入相同内容，可重现本次运行）\n\
         随时可以输入 help 查看规则，输入 quit 退出。\n",
    ));
    let (Ok(()) | Err(Quit)) = (play.run)(&mut dialogue, &mut Random::new(seed), settings);
    dialogue.say(text!("Goodbye.", "再见！"));

    match dialogue.close() {
        None => ExitCode::SUCCESS,
        Some(Fault::Reading(error)) => problem::refuse(&InputError::unreadable(error), lang),
        Some(Fault::Writing(error)) => status_after_writing(lang, Err(error)),
    }
}
