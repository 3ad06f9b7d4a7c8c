//! The `sample` command.

use std::process::ExitCode;

use clap::{ArgMatches, Command};
use lab_cards::Random;

use crate::print::{print, say};
use crate::{Input, Lang, SampleSize, arguments, text};

pub(super) const NAME: &str = "sample";

pub(super) fn command(size: &SampleSize, lang: Lang) -> Command {
    let about = lang.pick("Print a random valid input", "随机生成一份合法的输入");
    let seed_help = lang.pick(
        "The same seed always gives the same input (default: a new one)",
        "随机种子，种子相同则结果相同（默认每次不同）",
    );
    let (counts, default) = (size.counts.get(lang), size.default);
    let (low, high) = size.range.clone().into_inner();
    let size_help = text!(
        "{counts}, from {low} to {high} (default: {default})",
        "{counts}，取值 {low}～{high}（默认 {default}）",
    );
    arguments::command(NAME, about, lang)
        .arg(arguments::number_option("seed", 0..=u64::MAX, lang).help(seed_help))
        .arg(arguments::number_option("size", low..=high, lang).help(size_help.render(lang)))
}

pub(super) fn run<P: Input>(lang: Lang, options: &ArgMatches) -> ExitCode {
    let size = options.get_one("size").copied();
    let seed = options.get_one("seed").copied().unwrap_or_else(|| {
        let seed = Random::fresh_seed();
        say(text!("seed: {seed}", "随机种子：{seed}").get(lang));
        seed
    });
    let size = size.unwrap_or(P::SAMPLE_SIZE.default);
    print(lang, P::sample(&mut Random::new(seed), size))
}
