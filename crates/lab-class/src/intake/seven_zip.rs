//! RAR, 7z and tar, through an installed 7-Zip.
//!
//! 7-Zip only lists the files and prints them one after another. We write the files ourselves, so
//! the same rules for names and sizes apply as for a zip.

use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use lab_course::Failure;
use lab_judge::{Language, Limits, Program, Run};
use lab_kit::text;

use super::listing::{Content, Item, has_password, link};
use super::names::{ARCHIVE_ENDINGS, REPORT_ENDINGS, TEXT_ENDINGS};

const SETTING: &str = "CARDLAB_7Z";

const NAMES: [&str; 3] = ["7zz", "7z", "7za"];

/// Whether archives other than zips can be opened on this machine.
pub fn has_seven_zip() -> bool {
    !installed().is_empty()
}

/// The files in `archive` that we need. `None` if their total size exceeds `most_bytes`.
pub(super) fn list(
    archive: &Path,
    most_bytes: u64,
    is_confined: bool,
) -> Result<Option<Vec<Item>>, Failure> {
    let mut outcome = Err(Failure::from(text!(
        "this archive needs 7-Zip, which was not found. Install it, or set {SETTING} to its full \
         path",
        "打开此压缩包需要 7-Zip，但没有找到。请安装 7-Zip，或把环境变量 {SETTING} 设为它的完整路径",
    )));
    // Try each one, since versions of 7-Zip support different formats.
    for path in installed() {
        outcome = list_with(Program::new(path), archive, most_bytes, is_confined);
        if outcome
            .as_ref()
            .err()
            .is_none_or(|why| why.text() == has_password().text())
        {
            break;
        }
    }
    outcome
}

fn list_with(
    mut program: Program,
    archive: &Path,
    most_bytes: u64,
    is_confined: bool,
) -> Result<Option<Vec<Item>>, Failure> {
    if is_confined {
        program = program.confined_to(archive.parent().unwrap_or(archive))?;
    }
    let limits = Limits {
        time: Duration::from_secs(30),
        memory: 1 << 30,
        output: most_bytes.max(1 << 20),
    };
    let listing = program.run(&args(&["l", "-slt", "-ba"], archive), &[], limits)?;
    check(&listing)?;

    let listing = listing.stdout.replace('\r', "");
    let mut files = Vec::new();
    let mut total: u64 = 0;
    for block in listing.split("\n\n") {
        let fields: HashMap<_, _> = block
            .lines()
            .filter_map(|line| line.split_once(" = "))
            .collect();
        let field = |name| fields.get(name).copied().unwrap_or("");
        if field("Encrypted") == "+" {
            return Err(has_password());
        }
        if field("Path").is_empty()
            || field("Folder") == "+"
            || field("Attributes").starts_with('D')
        {
            continue;
        }
        let is_link = field("Attributes").contains(" l")
            || ["Symbolic Link", "Hard Link"]
                .iter()
                .any(|name| !field(name).is_empty());
        let size = field("Size").parse().unwrap_or(0);
        files.push((field("Path"), is_link, total, size));
        total = total.saturating_add(size);
    }
    if total > most_bytes {
        return Ok(None);
    }

    let (run, printed) = program.run_for_bytes(&args(&["x", "-so"], archive), limits)?;
    check(&run)?;
    if !printed.metadata().is_ok_and(|facts| facts.len() == total) {
        return Err(text!(
            "the archive's contents do not match its file list",
            "压缩包的内容与其目录不符"
        )
        .into());
    }
    let printed = Arc::new(printed);
    let item = |(path, is_link, offset, size)| match is_link {
        true => Item::in_archive(path, link()),
        false => Item::in_archive(path, Content::Printed(printed.clone(), offset, size)),
    };
    Ok(Some(files.into_iter().filter_map(item).collect()))
}

fn args(command: &[&str], archive: &Path) -> Vec<String> {
    // Give a dummy password, so that 7-Zip never asks for one.
    let options = command.iter().chain(&["-p-", "-sccUTF-8", "-ssc-"]);
    let mut args: Vec<String> = options.map(|&option| option.to_owned()).collect();
    let sources = Language::ENDINGS.map(|(ending, _)| ending);
    let endings = [
        &sources[..],
        &ARCHIVE_ENDINGS,
        &REPORT_ENDINGS,
        &TEXT_ENDINGS,
    ]
    .concat();
    args.extend(endings.iter().map(|ending| format!("-ir!*.{ending}")));
    args.push(format!("-ir!{}", lab_course::Lab::FILE));
    args.extend(["--".to_owned(), archive.to_string_lossy().into_owned()]);
    args
}

fn check(run: &Run) -> Result<(), Failure> {
    if run.ending.is_success() {
        return Ok(());
    }
    let said = format!("{}\n{}", run.stderr, run.stdout).to_lowercase();
    if said.contains("password") {
        return Err(has_password());
    }
    Err(Failure::from(text!(
        "7-Zip cannot open it. Either it is damaged, or this 7-Zip does not support its format \
         (some Linux versions cannot read RAR)",
        "7-Zip 无法打开。可能是压缩包已损坏，也可能是本机的 7-Zip 不支持这种格式（有些 Linux 版本不支持 RAR）",
    )))
}

/// Every 7-Zip that is installed, or the one that the setting names.
pub(super) fn installed() -> Vec<PathBuf> {
    let found: Vec<PathBuf> = match env::var_os(SETTING).filter(|chosen| !chosen.is_empty()) {
        Some(chosen) => Vec::from_iter(which::which(
            chosen.to_string_lossy().trim().trim_matches('"'),
        )),
        None => {
            // Its installer for Windows does not add it to the `PATH`.
            let usual =
                env::var_os("ProgramFiles").map(|folder| Path::new(&folder).join("7-Zip/7z.exe"));
            let on_path = NAMES.iter().flat_map(which::which_all).flatten();
            on_path.chain(usual.filter(|path| path.is_file())).collect()
        }
    };
    found.iter().flat_map(std::path::absolute).collect()
}
