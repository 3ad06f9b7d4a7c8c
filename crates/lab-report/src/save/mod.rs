//! Putting the report on disk without ever losing a file or leaving half of one.

mod figures;

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use lab_course::{Failure, Ledger, Stamp, disk};
use lab_kit::{Text, text};
use rayon::prelude::*;

use crate::document::Figure;
use crate::writers::{WITH_FIGURES_BESIDE, Written};
use crate::{Document, Format, Template};

/// The Windows error codes for a file that another program has open.
const IN_USE: [i32; 2] = [32, 33];

/// A file that has been written.
#[derive(Debug)]
pub struct Saved {
    /// Where it is.
    pub path: PathBuf,
    /// What the user should know, such as why it is not where they expect it.
    pub notes: Vec<Text<String>>,
}

/// Writes `STEM.html`, `STEM.md` and so on into `folder`, which is created if necessary. If such
/// a file has been edited or is open, the new one gets a name such as `STEM-2.html`.
/// The Word file is written inside the `template`, if there is one.
pub fn save(
    document: &Document,
    stem: &str,
    formats: &[Format],
    template: Option<&Template>,
    folder: &Path,
) -> Result<Vec<Saved>, Failure> {
    disk::check_out_folder(folder)?;
    let written = formats
        .par_iter()
        .map(|format| format.write(document, template));
    let written: Vec<Written> = written.collect::<Result<_, _>>()?;
    let in_folder = |error| cannot_write(folder, error);
    fs::create_dir_all(folder).map_err(in_folder)?;

    // Prepare every file before replacing any, so that a full disk leaves the old report whole.
    let mut ledger = Ledger::at(folder.join(format!(".cardlab-{stem}")));
    let mut prepared = Vec::new();
    // An earlier report that is now the template must be kept, like any file of the user's.
    if let Some(name) = template.and_then(|it| it.name_within(folder)) {
        ledger.forget(&name);
    }
    for file in &written {
        let saved = claim_name(file, stem, folder, &mut ledger)?;
        let draft = disk::draft(&saved.path, &file.bytes);
        prepared.push((
            draft.map_err(|error| cannot_write(&saved.path, error))?,
            saved,
        ));
    }
    if written
        .iter()
        .any(|file| WITH_FIGURES_BESIDE.contains(&file.extension))
    {
        figures::add(document, folder).map_err(in_folder)?;
    }
    ledger.store().map_err(in_folder)?;
    let mut all = Vec::new();
    for (draft, saved) in prepared {
        draft
            .persist(&saved.path)
            .map_err(|failed| cannot_write(&saved.path, failed.error))?;
        all.push(saved);
    }
    for saved in &all {
        remove_outdated(&saved.path, folder, &mut ledger);
    }
    ledger.store().map_err(in_folder)?;
    // A file that cannot be removed only wastes space, so errors are ignored.
    disk::remove_abandoned_drafts(&folder.join(Figure::FOLDER));
    let _ = figures::remove_unused(folder);
    Ok(all)
}

/// Finds the first name that is free, or whose file may be replaced.
fn claim_name(
    file: &Written,
    stem: &str,
    folder: &Path,
    ledger: &mut Ledger,
) -> Result<Saved, Failure> {
    let (mut notes, extension) = (Vec::new(), file.extension);
    let mut name = format!("{stem}.{extension}");
    loop {
        let path = folder.join(&name);
        let shown = path.display();
        if is_locked(folder, &name) {
            let note = text!(
                "{shown} is locked (open in another program, or read-only), and is left as it is.",
                "{shown} 正被其他程序打开或是只读文件（已锁定），未作改动。",
            );
            notes.push(note.to_strings());
        } else {
            let old = disk::read_if_there(&path).map_err(|error| cannot_write(&path, error))?;
            if old
                .as_ref()
                .is_none_or(|old| ledger.has(&name, Stamp::of(old)) || is_sealed(old))
            {
                ledger.enter(&name, old.as_deref().map(Stamp::of), Stamp::of(&file.bytes));
                notes.extend(file.notes.iter().cloned());
                return Ok(Saved { path, notes });
            }
            let note = text!(
                "{shown} has changes of your own, and is left as it is.",
                "{shown} 中有你自己改动的内容，已原样保留。",
            );
            notes.push(note.to_strings());
        }
        name = format!("{stem}-{}.{extension}", notes.len() + 1);
    }
}

/// Removes our earlier reports in the format of the `current` one, such as the `report-2.docx`
/// that was written while `report.docx` was open. They could be handed in by mistake.
fn remove_outdated(current: &Path, folder: &Path, ledger: &mut Ledger) {
    let names: Vec<String> = ledger.names().map(str::to_owned).collect();
    for name in names {
        let path = folder.join(&name);
        let is_outdated = path != current && path.extension() == current.extension();
        if is_outdated
            && fs::read(&path).is_ok_and(|bytes| ledger.has(&name, Stamp::of(&bytes)))
            && !is_locked(folder, &name)
            && fs::remove_file(&path).is_ok()
        {
            ledger.forget(&name);
        }
    }
}

/// A report from a release that kept no ledger ends with its own checksum.
fn is_sealed(bytes: &[u8]) -> bool {
    let whole = String::from_utf8_lossy(bytes);
    let parts = whole.rsplit_once("\n<!-- cardlab ");
    parts.is_some_and(|(text, seal)| {
        seal == format!("{:08x} -->\n", crc32fast::hash(text.as_bytes()))
    })
}

/// Whether the file is open in another program. Its unsaved edits would not show in a checksum.
fn is_locked(folder: &Path, name: &str) -> bool {
    let path = folder.join(name);
    // Word and WPS put `~$` before the name, or over its first letters. The last is LibreOffice's.
    let signs = [0, 1, 2].map(|skipped| format!("~${}", name.get(skipped..).unwrap_or(name)));
    let mut signs = signs.into_iter().chain([format!(".~lock.{name}#")]);
    let is_held = || match File::options().write(true).open(&path) {
        Ok(file) => matches!(file.try_lock(), Err(TryLockError::WouldBlock)),
        Err(error)
            if cfg!(windows) && error.raw_os_error().is_some_and(|it| IN_USE.contains(&it)) =>
        {
            true
        }
        Err(error) => error.kind() == ErrorKind::PermissionDenied,
    };
    path.is_file() && (signs.any(|sign| folder.join(sign).exists()) || is_held())
}

fn cannot_write(path: &Path, error: io::Error) -> Failure {
    let path = path.display();
    Failure::from(text!(
        "cannot write to {path}: {error}; choose another folder with --out",
        "无法写入 {path}：{error}；请用 --out 另选一个文件夹",
    ))
}
