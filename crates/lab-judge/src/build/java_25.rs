//! Java 25's compact source files, instance `main` and `IO`, for a JDK that is older.

use itertools::Itertools;

use crate::source::{SourceFile, code};
use crate::{Source, regex};

/// The class of a file that declares none around its `main`.
pub(super) const COMPACT_CLASS: &str = "CompactMain";

pub(super) const LAUNCHER_CLASS: &str = "CardlabLauncher";
pub(super) const LAUNCHER: &str = include_str!("../../include/CardlabLauncher.java");
const IO: &str = include_str!("../../include/IO.java");

/// The packages of the module `java.base` that students use. A compact file imports them all.
const BASE_PACKAGES: &str = "io math nio.charset nio.file text time util util.concurrent \
    util.concurrent.atomic util.function util.regex util.stream";

/// Whether a `javac` of this `version` has all of that itself.
pub(super) fn is_built_into(version: &str) -> bool {
    let major = regex!("[0-9]+").find(version);
    major.is_some_and(|it| it.as_str().parse().is_ok_and(|major: u32| major >= 25))
}

/// Whether its `main` stands outside any class.
pub(super) fn is_compact(file: &SourceFile) -> bool {
    let bare = file.bare();
    let outer_names = code::names(&bare).filter(|name| name.depth == 0);
    let mut pairs = outer_names.map(|name| name.text).tuple_windows();
    // With a brace too many, it only seems to.
    pairs.any(|pair: (_, _)| pair == ("void", "main"))
        && bare.matches('{').count() >= bare.matches('}').count()
}

/// The file with the class and the imports that Java 25 supplies. Every line keeps its number.
pub(super) fn spelled_out(file: &SourceFile) -> String {
    let packages = BASE_PACKAGES.split_whitespace();
    let imports = packages.map(|it| format!("import java.{it}.*;")).join("");
    let mut text = file.text.clone();
    if is_compact(file) {
        let bare = file.bare();
        let last_import = regex!(r"\bimport\s[^;]*;").find_iter(&bare).last();
        let opening = format!("{imports} final class {COMPACT_CLASS} {{ ");
        text.insert_str(last_import.map_or(0, |it| it.end()), &opening);
        text += "\n}";
    }
    let module = regex!(r"\bimport +module +java\.base *;");
    module.replace(&text, imports).into_owned()
}

/// Whether its `main` is one that an older Java cannot start.
pub(super) fn needs_launcher(entry: &SourceFile) -> bool {
    let usual = regex!(r"\b(?:public[\w\s]+static|static[\w\s]+public)[\w\s]+main\s*\(\s*[^)\s]");
    entry.has_main() && !usual.is_match(&entry.bare())
}

/// The source of an `IO` for each package that uses one which the program does not declare.
pub(super) fn io_classes(source: &Source) -> Vec<String> {
    let texts = source.files.iter().map(SourceFile::bare).collect_vec();
    let own = regex!(r"\b(?:class|interface|enum|record)\s+IO\b");
    if texts.iter().any(|text| own.is_match(text)) {
        return Vec::new();
    }
    let users = texts
        .iter()
        .filter(|it| regex!(r"\bIO\s*(?:\.|::)").is_match(it));
    let packages = users.map(|text| {
        regex!(r"\bpackage\s[^;]*;")
            .find(text)
            .map_or("", |it| it.as_str())
    });
    packages
        .unique()
        .map(|package| format!("{package}{IO}"))
        .collect()
}
