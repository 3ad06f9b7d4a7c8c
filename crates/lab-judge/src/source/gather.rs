//! Deciding which files make up a program, and reading them.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{self, Path};

use itertools::Itertools;
use lab_course::disk::cannot_read;
use lab_course::{Failure, TextFile};
use lab_kit::text;

use super::search::{name_as_text, source_files};
use super::{Language, Source, SourceFile, companions, linking, strays};

pub(super) const MOST_FILES: usize = 500;
const LARGEST_FILE_BYTES: u64 = 1 << 20;

impl Source {
    /// Reads the program that `path` names. A file brings along the files beside it that it
    /// uses. A folder must hold just one program.
    pub fn load(path: &Path) -> Result<Source, Failure> {
        let whole = path::absolute(path).map_err(|error| cannot_read(path, error))?;
        let facts = whole.metadata().map_err(|error| cannot_read(path, error))?;
        let mut folder = whole.as_path();
        if !facts.is_dir() {
            folder = crate_root(folder).or(folder.parent()).unwrap_or(folder);
        }

        let is_crate = crate_root(&whole).is_some() || whole.join("src/main.rs").is_file();
        let files = match (is_crate, facts.is_dir()) {
            (true, _) => crate_sources(folder),
            (false, true) => only_program(read_all(folder, folder)?),
            (false, false) => with_what_it_uses(folder, &whole),
        };
        let in_file = |why: Failure| why.in_file(&path.display().to_string());
        let root = Some(path).filter(|_| facts.is_dir());
        let root = root.or(crate_root(path)).or(path.parent()).unwrap_or(path);
        let mut source = Source {
            path: path.to_owned(),
            root: root.to_owned(),
            files: files.map_err(in_file)?,
            strays: Vec::new(),
        };
        if source.language().is_c_or_cpp() {
            (source.complete_c(folder, facts.is_dir())).map_err(in_file)?;
        }
        Ok(source)
    }

    /// The one program among these `files`, which are in memory.
    pub fn of_texts(files: &[TextFile]) -> Result<Source, Failure> {
        let read = |file: &TextFile| {
            Some(SourceFile {
                name: file.path.clone(),
                language: Language::of(file.path.as_ref())?,
                text: file.text.clone(),
                was_gbk: false,
            })
        };
        Ok(Source {
            files: only_program(files.iter().filter_map(read).collect())?,
            ..Source::of(Language::C, &[])
        })
    }

    /// Adds what a C or C++ program uses, and leaves out what is only a copy.
    fn complete_c(&mut self, folder: &Path, has_whole_folder: bool) -> Result<(), Failure> {
        companions::add_included(folder, &mut self.files)?;
        if !has_whole_folder {
            companions::add_definitions(folder, &mut self.files)?;
        }
        let entry = self.entry().clone();
        let is_copy = |file: &mut SourceFile| strays::is_spare_copy(file, &entry);
        let copies = self.files.extract_if(1.., is_copy);
        self.strays = copies.map(|file| file.name).collect();
        let old_versions = strays::remove_old_versions(folder, &mut self.files)?;
        self.strays.extend(old_versions);

        // Others write these files out under their names, so no name may lead out of the root.
        if self.files.iter().any(|file| file.name.starts_with("../")) {
            let real = folder
                .canonicalize()
                .map_err(|error| cannot_read(folder, error))?;
            let own_name = name_as_text(real.file_name().unwrap_or_default());
            for file in &mut self.files {
                let outside = file.name.strip_prefix("../").map(str::to_owned);
                file.name = outside.unwrap_or_else(|| format!("{own_name}/{}", file.name));
            }
            let is_plain = self.root.file_name().is_some() && !self.root.is_symlink();
            if !(is_plain && self.root.pop()) {
                self.root.push("..");
            }
        }
        Ok(())
    }
}

/// The crate that starts in `file`, if one does.
pub(super) fn crate_root(file: &Path) -> Option<&Path> {
    let root = file.ancestors().nth(2);
    root.filter(|_| file.ends_with("src/main.rs"))
}

/// Only `src/`: the tests, the build script and the configuration are never looked at.
fn crate_sources(root: &Path) -> Result<Vec<SourceFile>, Failure> {
    let sources = root.join("src");
    let mut files = Vec::new();
    if !sources.is_symlink() {
        files = read_all(root, &sources)?;
    }
    files.retain(|file| file.language == Language::Rust);
    let main = files.iter().position(|file| file.name == "src/main.rs");
    files.swap(0, main.ok_or_else(no_source)?);
    Ok(files)
}

fn only_program(mut files: Vec<SourceFile>) -> Result<Vec<SourceFile>, Failure> {
    let mut entries = files.iter().positions(SourceFile::has_main).collect_vec();
    // Any Python file can be run, so it counts only if it is no helper to something else.
    if entries
        .iter()
        .any(|&at| files[at].language != Language::Python)
    {
        entries.retain(|&at| files[at].language != Language::Python);
    } else if let Some(&main) = entries.iter().find(|&&at| files[at].name == "main.py") {
        entries = vec![main];
    } else {
        let used = files.iter().map(used_stems).collect_vec();
        let is_used = |at: usize| {
            let users = used
                .iter()
                .positions(|stems| stems.contains(&key(&files[at])));
            users.filter(|&user| user != at).count() > 0
        };
        entries.retain(|&at| !is_used(at));
    }

    if entries.len() > 1 {
        let (all, included) = (entries.clone(), linking::included_files(&files));
        let is_copy = |at: usize| {
            let is_original = |&other: &usize| strays::is_spare_copy(&files[at], &files[other]);
            files[at].language.is_c_or_cpp() && all.iter().any(is_original)
        };
        entries.retain(|&at| !included.contains(&at) && !files[at].is_header() && !is_copy(at));
    }

    let entry = match entries[..] {
        [only] => only,
        // The compiler will say that there is no `main`.
        [] => (files.iter().position(|file| !file.is_header())).ok_or_else(no_source)?,
        _ => {
            let names = entries.iter().map(|&at| &files[at].name).join(", ");
            return Err(text!(
                "several programs are here ({names}); name the file to check, or keep only one",
                "这里有多个程序（{names}），请指明要评测哪个文件，或把多余的移走",
            )
            .into());
        }
    };
    files[..=entry].rotate_right(1);
    let language = files[0].language;
    files.retain(|file| file.language.goes_with(language));
    Ok(files)
}

/// C and C++ name their files in other ways, and get them from [`Source::complete_c`].
fn with_what_it_uses(folder: &Path, path: &Path) -> Result<Vec<SourceFile>, Failure> {
    let mut files = vec![read(folder, path)?];
    let language = files[0].language;
    if language.is_c_or_cpp() {
        return Ok(files);
    }
    let mut others = (source_files(folder, 1).flatten())
        .map(|entry| entry.into_path())
        .filter(|other| other != path)
        .filter(|other| Language::of(other).is_some_and(|its| its.goes_with(language)))
        .collect_vec();

    let mut next = 0;
    while next < files.len() && files.len() <= MOST_FILES {
        let stems = used_stems(&files[next]);
        let is_used = |other: &mut path::PathBuf| {
            let stem = name_as_text(other.file_stem().unwrap_or_default());
            stems.contains(&stem.to_lowercase())
        };
        for other in others.extract_if(.., is_used) {
            files.push(read(folder, &other)?);
        }
        next += 1;
    }
    Ok(files)
}

/// What `file` may be calling other files, in lower case.
fn used_stems(file: &SourceFile) -> HashSet<String> {
    let syntax = file.syntax();
    syntax.words().map(|it| it.text().to_lowercase()).collect()
}

fn key(file: &SourceFile) -> String {
    file.stem().to_lowercase()
}

/// Every source file in `folder`, named from `root`.
fn read_all(root: &Path, folder: &Path) -> Result<Vec<SourceFile>, Failure> {
    let entries = source_files(folder, usize::MAX).take(MOST_FILES + 1);
    let entries: Vec<_> = entries
        .try_collect()
        .map_err(|error| cannot_read(folder, error))?;
    if entries.len() > MOST_FILES {
        return Err(text!(
            "there are more than {MOST_FILES} source files; name the program's own folder",
            "源文件超过 {MOST_FILES} 个，请指明程序所在的文件夹",
        )
        .into());
    }
    entries
        .iter()
        .map(|entry| read(root, entry.path()))
        .collect()
}

pub(super) fn read(root: &Path, path: &Path) -> Result<SourceFile, Failure> {
    let language = Language::of(path).filter(|_| path.is_file());
    let language = language.ok_or_else(no_source)?;
    let within = path.strip_prefix(root).unwrap_or(path);
    let name = within.iter().map(name_as_text).join("/");
    read_as(language, name, path)
}

pub(super) fn read_as(
    language: Language,
    name: String,
    path: &Path,
) -> Result<SourceFile, Failure> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| cannot_read(Path::new(&name), error))?;
    if bytes.len() as u64 > LARGEST_FILE_BYTES {
        return Err(text!("{name} is larger than 1 MiB", "{name} 超过了 1 MiB").into());
    }
    let text = lab_kit::decode(&bytes);
    let is_utf16 = bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF");
    Ok(SourceFile {
        name,
        language,
        was_gbk: !is_utf16 && str::from_utf8(&bytes).is_err() && !text.contains('\u{FFFD}'),
        text: crate::compare::with_plain_line_ends(&text).into_owned(),
    })
}

fn no_source() -> Failure {
    Failure::from(text!(
        "expected source code: a .c, .cpp, .java, .py or .rs file, or a folder with such files",
        "没有找到源程序；应为 .c、.cpp、.java、.py、.rs 文件，或含有这些文件的文件夹",
    ))
}
