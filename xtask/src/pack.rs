//! `pack`: write the zip that a student hands in.

use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgMatches, Command};
use itertools::Itertools;
use lab_course::Failure;
use lab_course::disk::{self, cannot_read, cannot_write};
use lab_judge::{is_build_folder, name_as_text};
use lab_kit::{Lang, cli, layout, text};
use walkdir::{DirEntry, WalkDir};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::check::{Session, progress};
use crate::student::StudentFolder;
use crate::work::tidied;
use crate::{Entry, plain};

pub(crate) const NAME: &str = "pack";

/// What compilers leave beside the source.
const PRODUCT_ENDINGS: [&str; 9] = [
    "class", "exe", "ilk", "ncb", "o", "obj", "pch", "pdb", "pyc",
];

pub(crate) fn command(lang: Lang) -> Command {
    let about = lang.pick(
        "Write the zip to hand in, rightly named and without build products",
        "生成要提交的 zip 文件：按规定命名，不含编译产物",
    );
    let id = cli::option("id", "NUMBER", lang).help(lang.pick(
        "Your student number (default: the one in lab.toml)",
        "学号（默认取自 lab.toml）",
    ));
    let name = cli::option("name", "NAME", lang).help(lang.pick(
        "Your name (default: the one in lab.toml)",
        "姓名（默认取自 lab.toml）",
    ));
    cli::command(NAME, about, lang).args([id, name])
}

pub(crate) fn pack(
    topics: &[Entry],
    options: &ArgMatches,
    lang: Lang,
) -> Result<ExitCode, Failure> {
    let folder = StudentFolder::here(topics, lang)?;
    let path = tidied(&folder.root.join(file_name(&folder, options)?)).to_owned();
    let files = files_to_pack(&folder.root)?;
    let bytes: u64 = files
        .iter()
        .filter_map(|file| file.metadata().ok())
        .map(|facts| facts.len())
        .sum();
    let most = folder.lab.course.limits.unpacked;
    if bytes > most {
        let largest = files
            .iter()
            .max_by_key(|file| file.metadata().map_or(0, |facts| facts.len()));
        let (mib, largest) = (
            most >> 20,
            tidied(largest.unwrap_or(&folder.root)).display(),
        );
        return Err(Failure::from(text!(
            "the files come to more than the {mib} MiB that a hand-in may have; the largest is {largest}",
            "文件总共超过了 {mib} MiB 的上限，其中最大的是 {largest}",
        )));
    }

    // The last chance to notice that something does not compile, or was never saved.
    let all = folder.work(topics, lang)?;
    let results = Session::new(topics, Some(&folder), true, lang).grade_all(&all)?;
    let rows = all.iter().zip(&results).map(|(work, graded)| {
        let [score, state] = progress(work, graded, lang);
        [work.topic.name.to_owned(), score, state]
    });
    cli::say(layout::table(&rows.collect_vec()));

    mention_versions(&files, lang);

    let zip = zipped(&folder.root, &files)?;
    let draft = disk::draft(&path, &zip).map_err(|error| cannot_write(&path, error))?;
    if fs::read(&path).is_ok_and(|old| old != zip) {
        let backup = disk::backup_path(
            &folder
                .own_files()
                .join("backups")
                .join(path.file_name().unwrap_or_default()),
        );
        fs::create_dir_all(backup.parent().unwrap_or(&backup))
            .and_then(|()| fs::copy(&path, &backup))
            .map_err(|error| cannot_write(&backup, error))?;
        let backup = plain(&backup.to_string_lossy());
        cli::say(
            text!(
                "\nThe earlier zip is kept as {backup}",
                "\n上一次的 zip 已备份为 {backup}"
            )
            .get(lang),
        );
    }
    draft
        .persist(&path)
        .map_err(|failed| cannot_write(&path, failed.error))?;
    cli::say(lang.pick("\nHand in this file:", "\n请提交这个文件："));
    Ok(cli::print(lang, format_args!("{}\n", path.display())))
}

/// `report` leaves an edited file and writes a second, and only the student knows which is meant.
fn mention_versions(files: &[PathBuf], lang: Lang) {
    let is_second = |file: &&PathBuf| file.file_stem().is_some_and(|stem| stem == "report-2");
    for second in files.iter().filter(is_second) {
        let first = second
            .with_file_name("report")
            .with_extension(second.extension().unwrap_or_default());
        if files.contains(&first) {
            let [first, second] = [&first, second].map(|it| plain(&tidied(it).to_string_lossy()));
            let note = text!(
                "\nBoth {first} and {second} are in the zip. Move the one that is out of date away, and pack again.",
                "\nzip 中同时有 {first} 和 {second}。请把过时的那份移走，再重新打包。",
            );
            cli::say(note.get(lang));
        }
    }
}

fn file_name(folder: &StudentFolder, options: &ArgMatches) -> Result<String, Failure> {
    let given = |option, usual: &'_ String| {
        options
            .get_one::<String>(option)
            .unwrap_or(usual)
            .trim()
            .to_owned()
    };
    let (id, name) = (given("id", &folder.lab.id), given("name", &folder.lab.name));
    if id.is_empty() || name.is_empty() {
        return Err(Failure::from(text!(
            "the zip is named for you, so fill in `id` and `name` in lab.toml, or add --id and --name",
            "zip 文件要用学号和姓名命名，请先在 lab.toml 中填写 id 和 name，或加上 --id 和 --name",
        )));
    }
    let pattern = folder
        .lab
        .course
        .name_pattern
        .as_deref()
        .unwrap_or("{id}-{name}");
    let stem = pattern
        .replace('*', "cardlab")
        .replace("{id}", &id)
        .replace("{name}", &name);
    Ok(lab_class::safe_name(&format!(
        "{}.zip",
        stem.trim_start_matches('.')
    )))
}

fn files_to_pack(root: &Path) -> Result<Vec<PathBuf>, Failure> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
        let is_earlier_pack = entry.depth() == 1 && ending == "zip";
        let is_product = match entry.file_type().is_dir() {
            true => is_build_folder(&name),
            false => PRODUCT_ENDINGS.contains(&ending) || is_executable(entry.path()),
        };
        !(name.starts_with('.') || is_earlier_pack || is_product || entry.path_is_symlink())
    };
    let entries = WalkDir::new(root)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted);
    let files = entries
        .filter_ok(|entry| entry.file_type().is_file())
        .map_ok(DirEntry::into_path);
    files
        .try_collect()
        .map_err(|error| cannot_read(root, error))
}

/// On Linux and macOS a program has no ending to tell it by.
fn is_executable(path: &Path) -> bool {
    let mut start = [0; 4];
    let is_read = path.is_file()
        && File::open(path)
            .and_then(|mut file| file.read_exact(&mut start))
            .is_ok();
    is_read && [*b"\x7FELF", *b"\xCF\xFA\xED\xFE"].contains(&start)
}

fn zipped(root: &Path, files: &[PathBuf]) -> Result<Vec<u8>, Failure> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for path in files {
        let name = path
            .strip_prefix(root)
            .unwrap_or(path)
            .iter()
            .map(name_as_text)
            .join("/");
        let mut add = || {
            zip.start_file(&name, SimpleFileOptions::default())?;
            io::copy(&mut File::open(path)?, &mut zip)
        };
        add().map_err(|error| cannot_read(path, error))?;
    }
    Ok(zip
        .finish()
        .map_err(|error| cannot_read(root, error))?
        .into_inner())
}
