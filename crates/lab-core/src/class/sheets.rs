//! Saves a marking sheet for each student, and one file with all of them.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use lab_class::safe_name;
use lab_course::disk::{self, cannot_write};
use lab_course::{Failure, Ledger, Stamp};
use lab_forms::MarkingSheets;
use lab_kit::text;

use super::{CurrentMarks, FillOutcome};
use crate::paths::{extension, is_same};

const LEDGER: &str = ".cardlab-sheets";

/// Whether a form is for Word, going by its name.
pub(super) fn is_for_word(form: &Path) -> bool {
    let endings = ["docx", "doc", "dotx", "dot", "docm", "wps", "rtf"];
    endings.contains(&extension(form).as_str())
}

/// `out` is a folder. If it is `NAME.docx`, that is the file for printing, and the folder is `NAME`.
pub(super) fn fill(
    form: Option<&Path>,
    marks: &CurrentMarks,
    out: &Path,
    outcome: &mut FillOutcome,
) -> Result<(), Failure> {
    let sheets = MarkingSheets::new(form, &marks.vocabulary())?;
    let all = marks.lang.pick("all.docx", "全部.docx");
    let (folder, for_printing) = match extension(out) == "docx" {
        true => (out.with_extension(""), out.to_owned()),
        false => (out.to_owned(), out.join(all)),
    };
    let students = marks.class.students.iter();
    let names = students.map(|it| safe_name(&it.handle) + ".docx");
    let mut files: BTreeMap<String, Vec<u8>> = names.zip(sheets.files()).collect();
    let mut paths = files
        .keys()
        .map(|it| folder.join(it))
        .chain([for_printing.clone()]);
    if form.is_some_and(|form| paths.any(|it| is_same(&it, form))) {
        return Err(Failure::from(text!(
            "--out would replace the form itself, which is never changed; choose another name",
            "按 --out 写入会覆盖表格原件；原件不会被改动，请另取一个名字",
        )));
    }
    if !folder.is_dir() && ["doc", "pdf", "zip", "xlsx", "csv"].contains(&extension(out).as_str()) {
        return Err(Failure::from(text!(
            "marking sheets are Word files, so --out must be a folder or end in .docx",
            "评分表是 Word 文件，--out 应为文件夹，或以 .docx 结尾",
        )));
    }
    disk::check_out_folder(&folder)?;

    let together = sheets.all_in_one()?;
    if folder == out {
        files.insert(all.to_owned(), together);
        outcome.written.push(for_printing);
    } else {
        outcome.save(for_printing, &together)?;
    }
    let backups = save(&folder, &files).map_err(|error| cannot_write(&folder, error))?;
    outcome.written.push(folder);
    outcome.summary = sheets.summary;
    outcome.warnings.extend(sheets.warnings);
    for backup in backups.iter().map(|it| it.display()) {
        outcome.warnings.push(Failure::from(text!(
            "a sheet that had been changed by hand is kept as {backup}",
            "有评分表曾被手工修改，已保留为 {backup}",
        )));
    }
    Ok(())
}

/// Replaces our earlier sheets, and removes those of students who have gone. Returns the backups of
/// the files that were not as we wrote them.
fn save(folder: &Path, files: &BTreeMap<String, Vec<u8>>) -> io::Result<Vec<PathBuf>> {
    fs::create_dir_all(folder)?;
    let (mut ledger, mut backups) = (Ledger::at(folder.join(LEDGER)), Vec::new());
    let outdated = ledger.names().filter(|it| !files.contains_key(*it));
    for name in Vec::from_iter(outdated.map(str::to_owned)) {
        if fs::read(folder.join(&name)).is_ok_and(|old| ledger.has(&name, Stamp::of(&old))) {
            disk::remove_within(folder, &name)?;
        }
        ledger.forget(&name);
    }
    for (name, bytes) in files {
        let path = folder.join(name);
        let (mut old, new) = (Stamp::of_file(&path)?, Stamp::of(bytes));
        if old
            .take_if(|old| *old != new && !ledger.has(name, *old))
            .is_some()
        {
            let backup = disk::backup_path(&path);
            fs::rename(&path, &backup)?;
            backups.push(backup);
        }
        ledger.enter(name, old, new);
    }
    ledger.store()?;
    for (name, bytes) in files {
        let path = folder.join(name);
        disk::draft(&path, bytes)?.persist(&path)?;
    }
    ledger.forget_old_versions();
    ledger.store()?;
    Ok(backups)
}
