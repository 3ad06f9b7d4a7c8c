//! `mark`: open the page on which an instructor enters marks and comments.

use std::process::ExitCode;

use clap::{ArgMatches, Command};
use lab_core::Installation;
use lab_core::class::Marking;
use lab_course::Failure;
use lab_kit::{Lang, cli};
use lab_mark::Server;

use crate::options;

pub(crate) const NAME: &str = "mark";

pub(crate) fn command(lang: Lang) -> Command {
    let about = lang.pick(
        "Open a page for reading each student's work and entering marks and comments",
        "打开评阅页，逐个阅读学生的作业，录入分数和评语",
    );
    cli::command(NAME, about, lang).args([
        options::grades_option(lang),
        cli::number_option("port", 0..=u16::MAX, lang).help(lang.pick(
            "The port on this computer; 0 takes any free one",
            "本机的端口号；0 表示任选一个空闲端口",
        )),
        cli::switch("no-open", lang).help(lang.pick(
            "Only print the address, and do not open a browser",
            "只显示网址，不打开浏览器",
        )),
    ])
}

pub(crate) fn mark(
    cardlab: &Installation,
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let marking = Marking::open(cardlab, &options::grades(options))?;
    let server = Server::start(marking, options.get_one("port").copied(), lang)?;
    cli::say(lang.pick(
        "Open this address in a browser on this computer, and keep it to yourself:",
        "请在本机的浏览器中打开以下网址，不要把它发给别人：",
    ));
    // Standard output gets only the address, so that a script can read it.
    let status = cli::print(lang, server.address() + "\n");
    cli::say(lang.pick(
        "Leave this window open. Each entry is saved at once. To stop, choose Finish on the page.",
        "请不要关闭本窗口。录入的内容会立即保存。评阅完毕后，请点页面上的“结束评阅”。",
    ));
    if !options.get_flag("no-open") {
        // If no browser opens, the address is there to be copied.
        let _ = open::that_detached(server.address());
    }
    server.run();
    Ok(status)
}
