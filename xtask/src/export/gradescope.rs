//! Finding the `cardlab` that goes into an autograder.

use std::path::PathBuf;

use clap::{Arg, ArgMatches};
use lab_course::{Failure, disk};
use lab_export::{Export, File, gradescope};
use lab_kit::{Lang, text};

use crate::{options, places};

pub(super) const OPTION: &str = "binary";

/// Large enough for a build with debug information.
const LARGEST_MIB: u64 = 500;

pub(super) fn option(lang: Lang) -> Arg {
    options::path_option(OPTION, "FILE", lang).help(lang.pick(
        "For gradescope: the cardlab from the release for Linux on x86-64 (default: this one)",
        "用于 gradescope：x86-64 Linux 版的 cardlab 程序（默认为当前运行的程序）",
    ))
}

pub(super) fn files(export: &Export, options: &ArgMatches) -> Result<Vec<File>, Failure> {
    let path = match options.get_one::<PathBuf>(OPTION) {
        Some(path) => path.clone(),
        None => places::own_file()?,
    };
    let cardlab = disk::read_at_most(&path, LARGEST_MIB)?;
    gradescope::check_binary(&cardlab, export).map_err(|why| {
        let why = why.in_file(&path.display().to_string());
        let (en, zh) = (&why.text().en, &why.text().zh);
        Failure::from(text!(
            "{en}. Unpack the release for Linux on x86-64, and name its bin/cardlab with --binary",
            "{zh}。请解压 x86-64 Linux 版的发行包，用 --binary 指定其中的 bin/cardlab",
        ))
    })?;
    gradescope::files(export, cardlab)
}
