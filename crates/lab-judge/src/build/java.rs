//! Building Java.

use lab_syntax::{Syntax, Token};

use super::{BuildJob, Built, Habit, Unbuilt, java_25};
use crate::source::SourceFile;
use crate::{Language, Program, Source, regex};

/// A run is short, so the virtual machine should start quickly and not tune itself.
const QUICK_START: [&str; 5] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
];

pub(super) fn build(job: BuildJob<'_>, source: &Source) -> Result<Built, Unbuilt> {
    let javac = job.builder.tool(Language::Java)?;
    let mut args = QUICK_START.map(|option| format!("-J{option}")).to_vec();
    let options = "-J-Xmx512m -encoding UTF-8 -proc:none -nowarn -cp . -d .";
    args.extend(options.split(' ').map(String::from));
    let is_old = !java_25::is_built_into(&javac.version);
    let mut has_stand_ins = false;
    // Eclipse adds a module to every project, and a program on the class path has none.
    for (index, file) in
        (source.files.iter().enumerate()).filter(|(_, file)| file.stem() != "module-info")
    {
        let name = format!("src/{index}/{}.java", public_class(file));
        let text = match is_old {
            true => java_25::spelled_out(file),
            false => file.text.clone(),
        };
        has_stand_ins |= text != file.text;
        job.write(&name, &text)?;
        args.push(name);
    }
    let mut start = vec![main_class(source.entry())];
    if is_old {
        let mut classes = java_25::io_classes(source);
        if java_25::needs_launcher(source.entry()) {
            classes.push(java_25::LAUNCHER.to_owned());
            start.insert(0, java_25::LAUNCHER_CLASS.to_owned());
        }
        for (index, text) in classes.iter().enumerate() {
            let name = format!("StandIn{index}.java");
            job.write(&name, text)?;
            args.push(name);
            has_stand_ins = true;
        }
    }
    job.compile(javac, &args, None).map_err(|unbuilt| {
        unbuilt.with_real_names(regex!(r"src[/\\](\d+)[/\\]\w+\.java"), source)
    })?;

    let heap = job.limits.memory >> 10;
    let program = Program::new(javac.sibling("java"))
        .args(QUICK_START)
        .args([&format!("-Xmx{heap}k"), "-Xss64m", "-cp"])
        .args([job.path("")])
        .args(start);
    let habit = has_stand_ins.then(|| Habit::Code("Java 25".to_owned()));
    job.finish(program, javac, Vec::from_iter(habit))
}

/// The name that javac wants the file to have. Downloads often change the real one.
fn public_class(file: &SourceFile) -> String {
    if java_25::is_compact(file) {
        return java_25::COMPACT_CLASS.to_owned();
    }
    let syntax = file.syntax();
    let after_public = outer_words(&syntax).skip_while(|word| word.text() != "public");
    let class = after_public.filter_map(declared_type).next();
    class.unwrap_or("Main").to_owned()
}

/// The class that holds `main`, with its package.
pub(super) fn main_class(file: &SourceFile) -> String {
    if java_25::is_compact(file) {
        return java_25::COMPACT_CLASS.to_owned();
    }
    let syntax = file.syntax();
    let main = syntax.find(&["void", "main", "("]).next();
    let is_before_main = |word: &Token| main.is_none_or(|it| word.range().end <= it.range().start);
    let before_main = outer_words(&syntax).take_while(is_before_main);
    let class = before_main
        .filter_map(declared_type)
        .last()
        .unwrap_or("Main");
    match package(file) {
        Some(package) => format!("{package}.{class}"),
        None => class.to_owned(),
    }
}

/// The package that `file` says it is in.
pub(super) fn package(file: &SourceFile) -> Option<String> {
    let syntax = file.syntax();
    let name = syntax.find(&["package"]).next()?.following();
    Some(name.map(Token::text).take_while(|&it| it != ";").collect())
}

/// The words outside all braces.
fn outer_words(syntax: &Syntax) -> impl Iterator<Item = Token<'_>> {
    syntax.words().filter(|word| word.depth() == 0)
}

/// The name after `word`, if `word` begins the declaration of a type.
fn declared_type(word: Token<'_>) -> Option<&str> {
    let name = word.following().next().filter(|it| it.is_word())?;
    matches!(word.text(), "class" | "interface" | "enum" | "record").then(|| name.text())
}
