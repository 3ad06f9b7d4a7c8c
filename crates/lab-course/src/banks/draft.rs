//! A problem in our layout, while it is being put together from another judge's files.

use itertools::Itertools;
use lab_kit::text;
use toml::{Table, Value};

use super::{
    Contents, TESTLIB, Translation, file_name, has_folder, is_header, is_program, paths_in,
};
use crate::{Failure, Language, disk};

const SETTINGS: &str = "problem.toml";
const LEAST_SECONDS: f64 = 0.1;
const LEAST_MEMORY_MIB: i64 = 16;

pub(super) struct Draft<'a> {
    /// The other judge's files.
    pub(super) source: &'a Contents,
    /// The header for a checker that has no copy of it.
    pub(super) testlib: Option<&'a [u8]>,
    /// The settings that were translated.
    pub(super) settings: Table,
    /// The settings of a `problem.toml` that the instructor has added. They take precedence.
    own_settings: Table,
    translation: Translation,
}

impl<'a> Draft<'a> {
    /// Starts with the files of our layout that the instructor has added to `source`.
    pub(super) fn new(
        source: &'a Contents,
        testlib: Option<&'a [u8]>,
    ) -> Result<Draft<'a>, Failure> {
        let own_settings = source.get(SETTINGS).map(|bytes| disk::as_text(bytes));
        let own_settings = own_settings.unwrap_or_default().parse().map_err(|error| {
            Failure::from(text!("{error}", "内容有误：{error}")).in_file(SETTINGS)
        })?;
        let mut draft = Draft {
            source,
            testlib,
            settings: Table::new(),
            own_settings,
            translation: Translation::default(),
        };
        draft.keep_own("solution");
        for path in paths_in(source, "mistakes") {
            draft.copy(path, path);
        }
        Ok(draft)
    }

    /// Keeps the program called `name`, as a file or a folder, with the headers beside it.
    pub(super) fn keep_own(&mut self, name: &str) {
        let paths = self.source.keys().map(String::as_str);
        let headers = paths
            .clone()
            .filter(|it| is_header(it) && !it.contains('/'));
        let own = paths.filter(|path| is_of(name, path));
        let own = own
            .filter(|it| is_program(it) || is_header(it))
            .collect_vec();
        if !own.is_empty() {
            for path in own.into_iter().chain(headers) {
                self.copy(path, path);
            }
        }
    }

    /// The text of a file of the other judge, if it exists.
    pub(super) fn text(&self, path: &str) -> Option<String> {
        self.source.get(path).map(|bytes| disk::as_text(bytes))
    }

    /// Copies a file of the other judge, which must exist.
    pub(super) fn copy(&mut self, from: &str, to: &str) {
        self.write(to, self.source[from].clone(), from);
    }

    /// Adds a file that was made from the file `origin`.
    pub(super) fn write(&mut self, path: &str, bytes: impl Into<Vec<u8>>, origin: &str) {
        let Translation { contents, origins } = &mut self.translation;
        contents.insert(path.to_owned(), bytes.into());
        if path != origin {
            origins.insert(path.to_owned(), origin.to_owned());
        }
    }

    pub(super) fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.settings.insert(key.to_owned(), value.into());
    }

    /// A limit that is below the least of ours is raised to it.
    pub(super) fn set_limits(&mut self, seconds: Option<f64>, memory_mib: Option<f64>) {
        let seconds = seconds.map(|it| it.max(LEAST_SECONDS));
        let memory_mib = memory_mib.map(|it| (it.ceil() as i64).max(LEAST_MEMORY_MIB));
        // Judges optimise. Without that, a right program could exceed their time limit.
        let mut limits = Table::from_iter([("optimise".to_owned(), true.into())]);
        limits.extend(seconds.map(|it| ("seconds".to_owned(), it.into())));
        limits.extend(memory_mib.map(|it| ("memory_mib".to_owned(), it.into())));
        self.set("limits", limits);
    }

    /// Whether the instructor has said how the points are shared.
    pub(super) fn has_own_stages(&self) -> bool {
        self.own_settings.contains_key("stages")
    }

    /// Makes a checker of the file at `path` and the headers beside it.
    pub(super) fn add_checker(&mut self, path: &str, protocol: &str) -> Result<(), Failure> {
        let fault = |why: Failure| Err(why.in_file(path));
        let Some(code) = self.text(path) else {
            return fault(text!("the file is missing", "缺少此文件").into());
        };
        if !is_program(path) {
            return fault(no_source());
        }
        let folder = &path[..path.len() - file_name(path).len()];
        let names = self.source.keys().filter_map(|it| it.strip_prefix(folder));
        let headers = names.filter(|it| is_header(it)).collect_vec();
        if !headers.contains(&TESTLIB) {
            self.supply_testlib(&code)
                .map_err(|why| why.in_file(path))?;
        }
        for name in headers.into_iter().chain([file_name(path)]) {
            self.copy(&format!("{folder}{name}"), &format!("checker/{name}"));
        }
        self.set("checker_protocol", protocol);
        Ok(())
    }

    /// Adds `testlib.h` to the checker, if its `code` includes that header.
    fn supply_testlib(&mut self, code: &str) -> Result<(), Failure> {
        if !includes_testlib(code) {
            return Ok(());
        }
        let Some(header) = self.testlib else {
            return Err(Failure::from(text!(
                "this checker needs testlib.h, which its judge supplied; put that file in problems/, beside the problem",
                "此检查程序要用到原评测系统自带的 testlib.h；请把该文件放在 problems 文件夹中，与题目并列",
            )));
        };
        self.write(&format!("checker/{TESTLIB}"), header, TESTLIB);
        Ok(())
    }

    /// Takes one of the judge's accepted programs, unless the instructor has added a solution. A
    /// solution that fails blocks its problem, so it becomes the solution only if one is needed.
    pub(super) fn add_solution<'p>(&mut self, accepted: impl IntoIterator<Item = &'p str>) {
        let programs = accepted.into_iter().filter(|it| is_program(it));
        let programs = programs.filter(|it| self.source.contains_key(*it));
        // C and C++ are the fastest, and their compiler is the one most likely to be installed.
        let is_c = |path: &str| Language::of(path.as_ref()).is_some_and(Language::is_c_or_cpp);
        if let Some(path) = programs.min_by_key(|it| !is_c(it))
            && !self.has("solution")
        {
            let folder = if self.needs_solution() {
                "solution"
            } else {
                "accepted"
            };
            self.copy(path, &format!("{folder}/{}", file_name(path)));
        }
    }

    fn has(&self, program: &str) -> bool {
        self.translation
            .contents
            .keys()
            .any(|path| is_of(program, path))
    }

    fn needs_solution(&self) -> bool {
        let contents = &self.translation.contents;
        let is_answered = |name: &str| {
            has_folder(contents, &format!("{name}.writes"))
                || contents.contains_key(&format!("{name}.out"))
        };
        let inputs = paths_in(contents, "cases").filter(|it| !it.contains(".files/"));
        let mut names = inputs.filter_map(|path| path.strip_suffix(".in"));
        let makes_inputs = self.has("generator") || self.own_settings.contains_key("reads");
        makes_inputs || !names.all(is_answered)
    }

    pub(super) fn finish(mut self) -> Translation {
        for (key, own) in self.own_settings {
            match (self.settings.get_mut(&key), own) {
                (Some(Value::Table(table)), Value::Table(own)) => table.extend(own),
                (_, own) => drop(self.settings.insert(key, own)),
            }
        }
        // Cases alone may be meant for a built-in topic.
        if !self.settings.is_empty() {
            let settings = self.settings.to_string().into_bytes();
            self.translation
                .contents
                .insert(SETTINGS.to_owned(), settings);
        }
        self.translation
    }
}

/// Whether `path` is the file called `program` with an extension, or is in the folder of that name.
fn is_of(program: &str, path: &str) -> bool {
    path.split(['.', '/'])
        .next()
        .is_some_and(|it| it.eq_ignore_ascii_case(program))
}

pub(super) fn includes_testlib(code: &str) -> bool {
    let mut lines = code.lines().map(str::trim_start);
    lines.any(|line| line.starts_with("#include") && line.contains(TESTLIB))
}

/// The failure for a checker that cannot be built here.
pub(super) fn no_source() -> Failure {
    text!(
        "cardlab needs this checker's source, as one program in C, C++, Java, Python or Rust",
        "cardlab 需要此检查程序的源代码，且须是用 C、C++、Java、Python 或 Rust 编写的一个程序",
    )
    .into()
}

/// Reads a limit such as `1.5`, `500ms` or `256 MB`. `units` gives each unit's factor.
fn limit(text: &str, units: &[(&str, f64)]) -> Result<f64, Failure> {
    let lower = text.trim().to_lowercase();
    let number = lower.trim_end_matches(char::is_alphabetic);
    let unit = units
        .iter()
        .find(|(name, _)| *name == &lower[number.len()..]);
    match (number.trim().parse::<f64>(), unit) {
        (Ok(number), Some((_, factor))) if number > 0.0 => Ok(number * factor),
        _ => Err(text!("cannot read the limit `{text}`", "无法识别限制“{text}”").into()),
    }
}

/// A time limit, which is in seconds if it has no unit.
pub(super) fn seconds(text: &str) -> Result<f64, Failure> {
    limit(text, &[("", 1.0), ("s", 1.0), ("ms", 1e-3), ("us", 1e-6)])
}

/// A memory limit, which is in MiB if it has no unit.
pub(super) fn mebibytes(text: &str) -> Result<f64, Failure> {
    let (kib, gib) = (1.0 / 1024.0, 1024.0);
    #[rustfmt::skip]
    let units = [
        ("", 1.0), ("m", 1.0), ("mb", 1.0), ("mib", 1.0),
        ("k", kib), ("kb", kib), ("kib", kib), ("g", gib), ("gb", gib), ("gib", gib),
    ];
    limit(text, &units)
}
