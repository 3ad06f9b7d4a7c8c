//! `init`: write a `course.toml` to start from.

use std::io::ErrorKind;
use std::path::Path;
use std::process::ExitCode;

use clap::Command;
use lab_course::{CourseSettings, Failure, disk};
use lab_kit::{Lang, cli, text};
use rand::TryRng;
use rand::rngs::SysRng;

use crate::{Entry, topics};

pub(crate) const NAME: &str = "init";

pub(crate) fn command(lang: Lang) -> Command {
    let about = lang.pick(
        "Write a commented course.toml, with the topics, weights and limits for `grade`",
        "生成带注释的 course.toml，用于设置 grade 的题目、权重和各项限制",
    );
    cli::command(NAME, about, lang)
}

pub(crate) fn init(topics: &[Entry], lang: Lang) -> Result<ExitCode, Failure> {
    let name = CourseSettings::FILE;
    let seed = secret_seed()?;
    let text = CourseSettings::template(&topics::exercises(topics)?, seed, lang);
    match disk::write_new(Path::new(name), text.as_bytes()) {
        Ok(()) => {
            let note = text!(
                "Edit this file as your course needs. `grade` reads it when it is run in this folder.",
                "请按课程要求修改此文件。在本文件夹中运行 grade 时会自动读取它。",
            );
            cli::say(note.get(lang));
            Ok(cli::print(lang, format_args!("{name}\n")))
        }
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(text!(
            "{name} is already there, and has been left as it is; rename it to start afresh",
            "{name} 已存在，未作改动；如需重新生成，请先将其改名",
        )
        .into()),
        Err(error) => Err(disk::cannot_write(Path::new(name), error)),
    }
}

/// A seed of 63 random bits, which is too many values for a student to try them all.
pub(crate) fn secret_seed() -> Result<u64, Failure> {
    let bits = SysRng.try_next_u64().map_err(|error| {
        Failure::from(text!(
            "the system gives no random numbers for a secret seed ({error}); choose a number of 18 digits yourself, and give it as `seed` in course.toml or with --seed",
            "无法从系统获取随机数来生成保密的种子（{error}）；请自选一个 18 位的整数，写在 course.toml 的 seed 一项中，或用 --seed 指定",
        ))
    })?;
    // An integer in TOML has 64 bits, and one of them is the sign.
    Ok(bits >> 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_the_63_bits_of_a_secret_seed_varies() {
        // The chance that some bit is the same in all of these is below 1 in 10^50.
        let seeds = [(); 200].map(|()| secret_seed().unwrap());
        let ever_set = seeds.iter().fold(0, |bits, seed| bits | seed);
        let always_set = seeds.iter().fold(u64::MAX, |bits, seed| bits & seed);
        assert_eq!((ever_set, always_set), (u64::MAX >> 1, 0));
    }
}
