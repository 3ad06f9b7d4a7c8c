//! Writing the zip that a student hands in.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lab_course::Failure;
use lab_course::disk::{self, cannot_read, cannot_write};
use lab_judge::{is_build_folder, is_handout, name_as_text};
use lab_kit::{Lang, text};
use walkdir::{DirEntry, WalkDir};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{StudentFolder, TopicWork};
use crate::paths::{is_same, tidied};

/// Extensions of the files that compilers leave beside the source.
const PRODUCT_ENDINGS: [&str; 15] = [
    "class", "exe", "idb", "ilk", "ipch", "ncb", "o", "obj", "opt", "pch", "pdb", "plg", "pyc",
    "sdf", "suo",
];

/// A zip that is ready to be written.
#[derive(Debug)]
pub struct Package<'a> {
    /// The zip's path.
    pub path: PathBuf,
    pub(super) folder: &'a StudentFolder,
    pub(super) files: Vec<PathBuf>,
}

impl StudentFolder {
    /// What the student with this number and name hands in. By default the number and name come
    /// from `lab.toml`.
    pub fn package(&self, id: Option<&str>, name: Option<&str>) -> Result<Package<'_>, Failure> {
        let (id, name) = (id.unwrap_or(&self.lab.id), name.unwrap_or(&self.lab.name));
        let path = tidied(&self.root.join(file_name(self, id.trim(), name.trim())?)).to_owned();
        let mut files = own_files(&self.root)?;
        // The empty template could be taken for the student's report.
        if let Some(template) = &self.lab.course.report.template {
            files.retain(|file| !is_same(file, template));
        }
        let size = |file: &&PathBuf| file.metadata().map_or(0, |facts| facts.len());
        let most = self.lab.course.limits.unpacked;
        if files.iter().map(|file| size(&file)).sum::<u64>() > most {
            let largest = files.iter().max_by_key(size).unwrap_or(&self.root);
            let (mib, largest) = (most >> 20, tidied(largest).display());
            return Err(Failure::from(text!(
                "the files exceed the limit of {mib} MiB for a hand-in; the largest is {largest}",
                "文件总共超过了 {mib} MiB 的上限，其中最大的是 {largest}",
            )));
        }
        Ok(Package {
            path,
            folder: self,
            files,
        })
    }
}

impl Package<'_> {
    /// Leaves out the test cases that came with the starters of `all` the work. A case that the
    /// student has added or changed stays.
    pub fn leave_out_supplied_cases(&mut self, all: &[TopicWork]) -> Result<(), Failure> {
        let mut supplied = HashSet::new();
        for (work, lang) in all.iter().cartesian_product(Lang::ALL) {
            for case in work.exercise().cases(lang)? {
                supplied.insert((case.check.name, disk::as_text(&case.input), case.expected));
            }
        }
        let is_supplied = |file: &Path| {
            let text = |ending| Some(disk::as_text(&fs::read(file.with_extension(ending)).ok()?));
            let is_case = file.parent()?.ends_with("tests/cases")
                && ["in", "out"].contains(&file.extension()?.to_str()?);
            let name = is_case.then_some(file.file_stem()?.to_str()?)?.to_owned();
            Some(supplied.contains(&(name, text("in")?, text("out")?)))
        };
        self.files.retain(|file| is_supplied(file) != Some(true));
        Ok(())
    }

    /// Each report that is there in two versions. `report` keeps a file that was edited and writes
    /// a second one, and only the student knows which is meant.
    pub fn reports_in_two_versions(&self) -> impl Iterator<Item = [PathBuf; 2]> {
        let is_second = |file: &&PathBuf| file.file_stem().is_some_and(|stem| stem == "report-2");
        self.files.iter().filter(is_second).filter_map(|second| {
            let ending = second.extension().unwrap_or_default();
            let first = second.with_file_name("report").with_extension(ending);
            let both = [&first, second].map(|path| tidied(path).to_owned());
            self.files.contains(&first).then_some(both)
        })
    }

    /// Writes the zip. If that replaces a different one, returns the path of its backup.
    pub fn write(&self) -> Result<Option<PathBuf>, Failure> {
        let path = &self.path;
        let zip = zipped(&self.folder.root, &self.files)?;
        let draft = disk::draft(path, &zip).map_err(|error| cannot_write(path, error))?;
        let earlier = fs::read(path).ok().filter(|earlier| *earlier != zip);
        let name = Path::new(path.file_name().unwrap_or_default());
        let backup = earlier.map(|bytes| self.folder.back_up(name, &bytes));
        let backup = backup.transpose()?;
        (draft.persist(path)).map_err(|failed| cannot_write(path, failed.error))?;
        Ok(backup)
    }
}

fn file_name(folder: &StudentFolder, id: &str, name: &str) -> Result<String, Failure> {
    if id.is_empty() || name.is_empty() {
        return Err(Failure::from(text!(
            "the zip's name contains your student number and name, so fill in `id` and `name` in \
             lab.toml, or add --id and --name",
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
        .replace("{id}", id)
        .replace("{name}", name);
    Ok(lab_class::safe_name(&format!(
        "{}.zip",
        stem.trim_start_matches('.')
    )))
}

/// All the files in `root`, except hidden ones, handouts, build products and earlier zips.
pub(super) fn own_files(root: &Path) -> Result<Vec<PathBuf>, Failure> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
        let is_earlier_pack = entry.depth() == 1 && ending == "zip";
        let is_product = match entry.file_type().is_dir() {
            true => is_build_folder(&name) || is_handout(entry.path()),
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

/// On Linux and macOS an executable has no extension, so its first bytes are checked.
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
