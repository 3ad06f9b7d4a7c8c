//! `record`: lets a student use their own program, and keeps the keys for the report.

use std::io::{self, BufRead, IsTerminal, Write};
use std::process::ExitCode;

use clap::{ArgAction, ArgMatches, Command};
use console::{Key, Term};
use lab_core::Installation;
use lab_core::student::{Check, Recorded, Recorder, StudentFolder};
use lab_course::Failure;
use lab_judge::{Event, Stop};
use lab_kit::{Lang, cli, text};

use crate::print::{self, plain_path};
use crate::{Entry, check, options};

pub(crate) const NAME: &str = "record";

/// The characters that Ctrl-D and Ctrl-Z give where the system does not take them as the end.
const END_KEYS: [char; 2] = ['\x04', '\x1A'];

pub(crate) fn command(topics: &[Entry], lang: Lang) -> Command {
    let about = lang.pick(
        "Use your program at the keyboard, and keep the run as a picture for the report",
        "在键盘上使用自己的程序，把运行画面录下来写入报告",
    );
    let topic = options::topic_argument(topics, lang)
        .action(ArgAction::Set)
        .value_delimiter(None)
        .help(lang.pick(
            "The exercise (default: the one that you are working on)",
            "题目（默认为正在做的那一道）",
        ));
    let title = cli::option("title", "TEXT", lang).help(lang.pick(
        "The picture's caption; a recording with the same title is replaced (default: a number)",
        "图题；已有同名的录制则取而代之（默认按顺序编号）",
    ));
    cli::command(NAME, about, lang)
        .args([topic, title])
        .after_help(options::list_of(topics, lang))
}

pub(crate) fn record(
    cardlab: &Installation,
    named: &[&str],
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let folder = StudentFolder::here(cardlab, lang)?;
    let all = print::mention_unnamed(folder.work(cardlab)?, lang);
    let work = folder.named_or_current(&all, named.first().copied())?;
    let check = Check::new(cardlab, Some(&folder), true);
    let mut recorder = match check.record(&folder, work, &print::progress(lang))? {
        Ok(recorder) => recorder,
        Err(graded) => {
            let result = check::one_run(graded.verdict(), &graded.remarks(lang), lang);
            cli::print_in_colour(lang, result);
            return Ok(ExitCode::FAILURE);
        }
    };

    let name = work.name();
    let end = match cfg!(windows) {
        true => lang.pick("Ctrl-Z and Enter", "Ctrl-Z 再按回车"),
        false => "Ctrl-D",
    };
    let opening = text!(
        "Recording {name}. Use your program as usual. The recording is kept when the program ends, \
         or when you press {end}. Ctrl-C discards it.\n",
        "开始录制 {name}，请照常使用你的程序。程序结束或按 {end} 即保存，按 Ctrl-C 则放弃。\n",
    );
    cli::say(opening.get(lang));
    let is_repeatable = converse(&mut recorder, lang)?;

    cli::say("\n");
    if let Stop::Failed(verdict) = recorder.session.stop {
        let verdict = verdict.label(lang);
        let note = text!(
            "The program has failed ({verdict}). Once you have fixed it, the report shows the same \
             keys with the new result.",
            "程序出错（{verdict}）。改好之后不必重录，报告会用同样的按键重新运行。",
        );
        cli::say(note.get(lang));
    }
    if !is_repeatable {
        cli::say(lang.pick(
            "The program's output depends on chance or on the clock, so the picture will differ a little.",
            "程序的输出与随机数或时钟有关，报告中的画面会略有不同。",
        ));
    }
    let title = options.get_one::<String>("title").map(|it| it.trim());
    let Recorded { path, backup } = recorder.save(title.filter(|it| !it.is_empty()), lang)?;
    if let Some(backup) = backup.as_deref().map(plain_path) {
        let note = text!(
            "The earlier recording is kept as {backup}",
            "原来的录制已备份为 {backup}"
        );
        cli::say(note.get(lang));
    }
    let path = plain_path(&path);
    let closing = text!(
        "The keys are kept in {path}\nThe report replays them. Rename the file to change the \
         caption, or delete it to drop the picture.",
        "按键已保存在 {path}\n生成报告时会自动重放。文件名就是图题，可以改名；不想要这幅图，删除该文件即可。",
    );
    cli::say(closing.get(lang));
    Ok(ExitCode::SUCCESS)
}

/// Shows the program's output and passes on what is typed, until either side ends. Returns whether
/// the program has done the same in every replay.
fn converse(recorder: &mut Recorder, lang: Lang) -> Result<bool, Failure> {
    let mut is_repeatable = true;
    show(recorder.session.latest_events(), lang).map_err(interrupted)?;
    loop {
        let typed = match recorder.session.stop {
            Stop::WantsLine => read_line(),
            Stop::WantsKey => read_key(),
            Stop::Ended | Stop::Failed(_) => return Ok(is_repeatable),
        };
        let Some(line) = typed.map_err(interrupted)? else {
            let shown = recorder.session.printed();
            if recorder.end_input()? {
                let all = recorder.session.printed();
                let rest = all.strip_prefix(&shown).unwrap_or_default();
                show(&[Event::Printed(rest.to_owned())], lang).map_err(interrupted)?;
            }
            return Ok(is_repeatable);
        };
        is_repeatable &= recorder.type_line(&line)?;
        show(recorder.session.latest_events(), lang).map_err(interrupted)?;
    }
}

fn interrupted(error: io::Error) -> Failure {
    text!("the recording is not kept: {error}", "录制未保存：{error}").into()
}

fn show(events: &[Event], lang: Lang) -> io::Result<()> {
    // This turns on escape sequences in a Windows console, and removes them from a file.
    let mut screen = anstream::stdout();
    for event in events {
        match event {
            Event::Printed(text) => write!(screen, "{text}")?,
            &Event::Pause(has_prompt) => {
                let prompt = has_prompt.then(|| *Event::PAUSE_PROMPT.get(lang));
                write!(screen, "{}", prompt.unwrap_or_default())?;
                screen.flush()?;
                // The key is no part of the recording, so a file of keys need not have it.
                if io::stdin().is_terminal() {
                    read_key()?;
                }
                write!(screen, "{}", prompt.map_or("", |_| "\n"))?;
            }
            Event::Line(_) | Event::Key(_) => {}
        }
    }
    screen.flush()
}

/// `None` at the end of the input.
fn read_line() -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    io::stdin().lock().read_until(b'\n', &mut bytes)?;
    let line = lab_kit::decode(&bytes);
    let is_end = bytes.is_empty() || line.starts_with(END_KEYS);
    Ok((!is_end).then(|| line.trim_end_matches(['\r', '\n']).to_owned()))
}

/// One key, without waiting for Enter. `None` at the end of the input.
fn read_key() -> io::Result<Option<String>> {
    let terminals = [Term::stderr(), Term::stdout()];
    let terminal = terminals.iter().find(|it| it.is_term());
    let Some(terminal) = terminal.filter(|_| io::stdin().is_terminal()) else {
        return read_line();
    };
    loop {
        let name = match terminal.read_key()? {
            Key::Char(key) if END_KEYS.contains(&key) => return Ok(None),
            Key::Char(key) => return Ok(Some(key.to_string())),
            Key::Enter => "",
            Key::Tab => "\t",
            Key::ArrowUp => "{Up}",
            Key::ArrowDown => "{Down}",
            Key::ArrowLeft => "{Left}",
            Key::ArrowRight => "{Right}",
            Key::Escape => "{Esc}",
            Key::Backspace => "{Backspace}",
            _ => continue,
        };
        return Ok(Some(name.to_owned()));
    }
}
