//! Builds a program a second time, with one of the keyboards in `terminal/`.

use lab_course::Failure;

use super::{BuildJob, Builder, Built, Unbuilt, c, java, java_25};
use crate::source::SourceFile;
use crate::{Language, Source, Terminal, regex};

const PYTHON: &str = include_str!("../../terminal/terminal.py");
const JAVA: &str = include_str!("../../terminal/CardlabTerminal.java");
const RUST: &str = include_str!("../../terminal/terminal.rs");

/// A recording may hold several problems, and counting its steps slows a program down.
const TIME_FACTOR: u32 = 3;

impl Builder {
    /// Builds `source` as `built` was built, to be used as at a terminal. `None` if the program
    /// reads in a way that our keyboard cannot replace.
    pub fn terminal(&self, source: &Source, built: &Built) -> Result<Option<Terminal>, Failure> {
        let limits = self.settings.limits;
        let result = match (&built.recipe, built.language) {
            (Some(recipe), language) => {
                let job = BuildJob::new(self, source, "terminal", limits)?;
                c::build_for_terminal(job, source, recipe, language)
            }
            (_, Language::Python) => self.compile(&with_python_keyboard(source), "", limits),
            (_, Language::Java) => self.compile(&with_java_keyboard(source), "", limits),
            _ => match with_rust_keyboard(source) {
                Some(edited) => self.compile(&edited, "", limits),
                None => return Ok(None),
            },
        };
        let second = match result {
            Ok(second) => second,
            Err(Unbuilt::Rejected(_)) => return Ok(None),
            Err(Unbuilt::Fault(failure)) => return Err(failure),
        };
        let second = Built {
            time_limit: TIME_FACTOR * built.time_limit,
            memory_limit: built.memory_limit,
            protocol: built.protocol.clone(),
            ..second
        };
        Ok(Some(Terminal {
            built: second,
            is_gbk: built.recipe.as_ref().is_some_and(|it| it.has_gbk_literals),
            can_count: match built.language {
                Language::C | Language::Cpp => c::can_count(self.tool(built.language)?),
                language => language == Language::Python,
            },
        }))
    }
}

/// Makes `source` start in a new file.
fn add_entry(source: &mut Source, name: &str, text: String) {
    let file = SourceFile {
        name: name.to_owned(),
        text,
        ..*source.entry()
    };
    source.files.insert(0, file);
}

fn with_python_keyboard(source: &Source) -> Source {
    let mut edited = source.clone();
    // A string of JSON is also a string of Python.
    let entry = serde_json::Value::from(source.entry().name.as_str());
    let text = format!("{PYTHON}\nrun({entry})\n");
    add_entry(&mut edited, "cardlab_terminal.py", text);
    edited
}

fn with_java_keyboard(source: &Source) -> Source {
    let random = r#"((java.util.Random) System.getProperties().get("cardlab.random"))"#;
    let replacements = [
        (
            regex!(r"([=(,]\s*)new\s+(?:java\.util\.)?Random\(\)"),
            format!("${{1}}{random}"),
        ),
        (
            regex!(r"\bMath\.random\(\)"),
            format!("{random}.nextDouble()"),
        ),
        (
            regex!(r"\bCollections\.shuffle\(([\w.]+)\)"),
            format!("Collections.shuffle($1, {random})"),
        ),
        (regex!(r"\bThread\.sleep\("), "Thread.sleep(0 * ".to_owned()),
    ];
    let mut edited = source.clone();
    for file in &mut edited.files {
        for (pattern, replacement) in &replacements {
            file.text = pattern.replace_all(&file.text, replacement).into_owned();
        }
    }
    let launcher = java_25::LAUNCHER.to_owned();
    add_entry(&mut edited, "CardlabLauncher.java", launcher);
    let start = format!("\"{}\"", java::main_class(source.entry()));
    let keyboard = JAVA.replace("\"START\"", &start);
    add_entry(&mut edited, "CardlabTerminal.java", keyboard);
    edited
}

/// `None` if the program leaves its reading to a library, as our starters do.
fn with_rust_keyboard(source: &Source) -> Option<Source> {
    let stdin = regex!(r"(?:\b|::)(?:std::)?(?:io::)?stdin\(\)");
    if !source.texts().any(|(_, text)| stdin.is_match(text)) {
        return None;
    }
    let mut edited = source.clone();
    for (index, file) in edited.files.iter_mut().enumerate() {
        let text = stdin.replace_all(&file.text, "crate::cardlab_terminal::stdin()");
        file.text = text
            .replace("eprint!", "print!")
            .replace("eprintln!", "println!");
        if index == 0 || file.name == "src/lib.rs" {
            file.text += &format!("\n{RUST}");
        }
    }
    Some(edited)
}
