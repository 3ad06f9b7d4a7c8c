//! Java 25's compact source files, instance `main` and `IO`, for a JDK that is older.

use itertools::Itertools;
use lab_syntax::Token;

use super::java::package;
use crate::source::SourceFile;
use crate::{Source, regex};

/// The class of a file that declares none around its `main`.
pub(crate) const COMPACT_CLASS: &str = "CompactMain";

pub(super) const LAUNCHER_CLASS: &str = "CardlabLauncher";
pub(super) const LAUNCHER: &str = include_str!("../../include/CardlabLauncher.java");
const IO: &str = include_str!("../../include/IO.java");

/// The packages of the module `java.base` that students use. A compact file imports them all.
const BASE_PACKAGES: &str = "io math nio.charset nio.file text time util util.concurrent \
    util.concurrent.atomic util.function util.regex util.stream";

/// Whether a `javac` of this `version` supports these features itself.
pub(super) fn is_built_into(version: &str) -> bool {
    let major = regex!("[0-9]+").find(version);
    major.is_some_and(|it| it.as_str().parse().is_ok_and(|major: u32| major >= 25))
}

/// Whether its `main` is outside any class.
pub(super) fn is_compact(file: &SourceFile) -> bool {
    let syntax = file.syntax();
    let count = |brace| syntax.find(&[brace]).count();
    // After an extra closing brace, a method only seems to be outside its class.
    syntax.find(&["void", "main"]).any(|it| it.depth() == 0) && count("{") >= count("}")
}

/// The file with the class and the imports that Java 25 supplies. Every line keeps its number.
pub(super) fn spelled_out(file: &SourceFile) -> String {
    let packages = BASE_PACKAGES.split_whitespace();
    let imports = packages.map(|it| format!("import java.{it}.*;")).join("");
    let mut text = file.text.clone();
    if is_compact(file) {
        let syntax = file.syntax();
        let last_import = syntax.find(&["import"]).last();
        let its_end = last_import.and_then(|it| it.following().find(|it| it.text() == ";"));
        let opening = format!("{imports} final class {COMPACT_CLASS} {{ ");
        text.insert_str(its_end.map_or(0, |it| it.range().end), &opening);
        text += "\n}";
    }
    let module = regex!(r"\bimport +module +java\.base *;");
    module.replace(&text, imports).into_owned()
}

/// Whether its `main` is one that an older Java cannot start.
pub(super) fn needs_launcher(entry: &SourceFile) -> bool {
    let is_usual = |void: Token<'_>| {
        let before = void.preceding().take_while(|it| it.is_word());
        let modifiers = before.map(Token::text).collect_vec();
        modifiers.contains(&"public")
            && modifiers.contains(&"static")
            && !void.is_before(&["main", "(", ")"])
    };
    entry.has_main() && !entry.syntax().find(&["void", "main", "("]).any(is_usual)
}

/// The source of an `IO` for each package that uses one which the program does not declare.
pub(super) fn io_classes(source: &Source) -> Vec<String> {
    let declares_io = |file: &SourceFile| file.syntax().types().any(|it| it.name == "IO");
    if source.files.iter().any(declares_io) {
        return Vec::new();
    }
    let is_used = |io: Token<'_>| io.is_before(&["."]) || io.is_before(&["::"]);
    let users = (source.files.iter()).filter(|file| file.syntax().find(&["IO"]).any(is_used));
    let class = |package| match package {
        Some(package) => format!("package {package};{IO}"),
        None => IO.to_owned(),
    };
    users.map(package).unique().map(class).collect()
}
