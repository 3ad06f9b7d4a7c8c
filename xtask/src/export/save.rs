//! Replaces the previous export, without touching any other files.

use std::fs;
use std::io;
use std::path::Path;

use itertools::Itertools;
use lab_course::disk::{self, DraftFolder, cannot_read, cannot_write};
use lab_course::{Failure, Ledger, Stamp};
use lab_export::File;
use lab_kit::text;

/// Writes `files` into `folder`, and removes any other files of the last export for this `judge`.
/// Changes nothing if that would destroy someone's work.
pub(crate) fn save(files: &[File], folder: &Path, judge: &str) -> Result<(), Failure> {
    let mut ledger = Ledger::at(folder.join(format!(".cardlab-{judge}")));
    let is_stale = |name: &&str| files.iter().all(|file| file.path != *name);
    let stale = ledger.names().filter(is_stale);
    let stale = stale.map(str::to_owned).collect_vec();
    for name in &stale {
        earlier_version(folder, name, &ledger)?;
    }
    for file in files {
        let old = earlier_version(folder, &file.path, &ledger)?;
        ledger.enter(&file.path, old, Stamp::of(&file.bytes));
    }

    // Prepare every file before replacing any, so that a full disk leaves the old export whole.
    let in_folder = |error| cannot_write(folder, error);
    let drafts = DraftFolder::new(folder).map_err(in_folder)?;
    for file in files {
        write(file, &drafts.path().join(&file.path)).map_err(in_folder)?;
    }
    ledger.store().map_err(in_folder)?;
    for file in files {
        let path = folder.join(&file.path);
        make_parent(&path)
            .and_then(|()| fs::rename(drafts.path().join(&file.path), &path))
            .map_err(|error| cannot_write(&path, error))?;
    }
    ledger.forget_old_versions();
    for name in &stale {
        disk::remove_within(folder, name)
            .map_err(|error| cannot_write(&folder.join(name), error))?;
        ledger.forget(name);
    }
    ledger.store().map_err(in_folder)
}

/// The contents that we last wrote to `name`, if the file still exists. Anything else at that path
/// is an error.
fn earlier_version(folder: &Path, name: &str, ledger: &Ledger) -> Result<Option<Stamp>, Failure> {
    let path = folder.join(name);
    let mut folders = path.ancestors().skip(1).take(name.matches('/').count());
    if let Some(other) = folders.find(|it| it.is_symlink() || it.is_file()) {
        return Err(in_the_way(other));
    }
    if path.is_symlink() || path.is_dir() {
        return Err(in_the_way(&path));
    }
    match Stamp::of_file(&path).map_err(|error| cannot_read(&path, error))? {
        Some(version) if !ledger.has(name, version) => Err(in_the_way(&path)),
        ours => Ok(ours),
    }
}

fn in_the_way(path: &Path) -> Failure {
    let path = path.display();
    Failure::from(text!(
        "{path} is not from an earlier export, or has been changed since, so nothing was written; move it away, or choose another folder with --out",
        "{path} 不是上次导出的文件，或导出后被修改过，因此未写入任何内容；请将其移走，或用 --out 另选一个文件夹",
    ))
}

fn make_parent(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))
}

fn write(file: &File, path: &Path) -> io::Result<()> {
    make_parent(path)?;
    fs::write(path, &file.bytes)?;
    #[cfg(unix)]
    if file.is_executable {
        use std::os::unix::fs::PermissionsExt;
        fs::set_permissions(path, fs::Permissions::from_mode(0o755))?;
    }
    Ok(())
}
