//! Deciding which files make up a program, and reading them.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{self, Path};

use itertools::Itertools;
use lab_course::Failure;
use lab_course::disk::cannot_read;
use lab_kit::text;

use super::search::{name_as_text, source_files};
use super::{Language, Source, SourceFile, code};

const MOST_FILES: usize = 500;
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
        Ok(Source {
            path: path.to_owned(),
            files: files.map_err(|why| why.in_file(&path.display().to_string()))?,
        })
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
    files.swap(0, entry);
    let language = files[0].language;
    files.retain(|file| file.language.goes_with(language));
    Ok(files)
}

fn with_what_it_uses(folder: &Path, path: &Path) -> Result<Vec<SourceFile>, Failure> {
    let mut files = vec![read(folder, path)?];
    let language = files[0].language;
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
            let file = read(folder, &other)?;
            // C has room for only one `main`, so this is another program.
            if !(language.is_c_or_cpp() && file.has_main()) {
                files.push(file);
            }
        }
        next += 1;
    }
    Ok(files)
}

/// What `file` may be calling other files, in lower case. In C, `list.h` stands for `list.c` too.
fn used_stems(file: &SourceFile) -> HashSet<String> {
    if file.language.is_c_or_cpp() {
        let paths = file.quoted_includes();
        return paths.map(|path| code::stem(&path).to_lowercase()).collect();
    }
    let bare = file.bare();
    code::names(&bare)
        .map(|name| name.text.to_lowercase())
        .collect()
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

    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| cannot_read(within, error))?;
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
