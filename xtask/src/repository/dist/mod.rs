//! `dist`: build a release archive, which needs no Rust where it is unpacked.

mod build;
mod contents;
mod licences;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, Command};
use lab_course::{Failure, disk};
use lab_export::File;
use lab_kit::{Lang, cli};

use crate::edition::Edition;
use crate::{Entry, export, options, places};

pub(crate) const NAME: &str = "dist";

pub(crate) fn command(lang: Lang) -> Command {
    let about = lang.pick(
        "Build a zip of cardlab and the exercises, for machines with no Rust",
        "把 cardlab 和各题的程序打包为 zip，供没有安装 Rust 的计算机使用",
    );
    let student = cli::switch("student", lang).help(lang.pick(
        "Build the edition to hand out, which has no solution's source",
        "生成可发给学生的版本，其中不含参考解答的源程序",
    ));
    let target = cli::option("target", "TRIPLE", lang).help(lang.pick(
        "The platform, as Cargo names it (default: this one)",
        "目标平台，写法与 Cargo 相同（默认为本机）",
    ));
    let out = options::path_option("out", "DIR", lang).help(lang.pick(
        "The folder to write to (default: target/dist)",
        "输出文件夹（默认为 target/dist）",
    ));
    cli::command(NAME, about, lang).args([student, target, out])
}

pub(crate) fn dist(
    topics: &[Entry],
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let root = places::checkout_for(NAME)?;
    let out = options.get_one::<PathBuf>("out").cloned();
    let out = out.unwrap_or(root.join("target").join("dist"));
    disk::check_out_folder(&out)?;
    let (edition, product) = match options.get_flag("student") {
        true => (Edition::Student, "cardlab-student"),
        false => (Edition::Full, "cardlab"),
    };
    let target = options.get_one::<String>("target");
    let target = target.map_or(env!("CARDLAB_TARGET"), String::as_str);

    let built = build::programs(root, topics, edition, target)?;
    let mut files = contents::programs(&built.programs)?;
    files.extend(contents::completions(topics, edition, lang));
    files.extend(contents::documents(root, edition)?);
    files.push(licences::of(&built.libraries)?);
    if edition == Edition::Student && target.contains("windows") {
        files.extend(contents::scripts());
    }

    // Put everything in one folder, so that unpacking does not scatter files.
    let name = format!("{product}-{}-{target}", env!("CARGO_PKG_VERSION"));
    for file in &mut files {
        file.path = format!("{name}/{}", file.path);
    }
    let archive = File::zip(&format!("{name}.zip"), &files)?;
    let path = out.join(&archive.path);
    export::save(&[archive], &out, &name)?;
    Ok(cli::print(lang, format_args!("{}\n", path.display())))
}
