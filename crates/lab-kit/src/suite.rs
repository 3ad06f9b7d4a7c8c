//! Which runs of an exercise have a snapshot, and where the files lie.
//!
//! `cargo test` and the report both work from this list, so they check the same things.

use itertools::Itertools;

use crate::{Lang, arguments, decode};

/// What a check is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A valid, complete and clean input. Only these are fit to give to a student's program.
    Case,
    /// A short form, or input as people type it.
    Form,
    /// A bad input.
    Refused,
    /// The answers to one run of `play`.
    Game,
    /// Any other command.
    Command,
}

impl Kind {
    /// The kind's folder: under `tests/` for inputs, and under `tests/snapshots/` for all
    /// snapshots but those of cases.
    pub const fn folder(self) -> &'static str {
        match self {
            Kind::Case => "cases",
            Kind::Form => "forms",
            Kind::Refused => "refused",
            Kind::Game => "games",
            Kind::Command => "commands",
        }
    }
}

/// One run of an exercise's binary.
#[derive(Debug, Clone)]
pub struct Check {
    /// What the check is about.
    pub kind: Kind,
    /// The input's file name without `.in`, or the command's name.
    pub name: String,
    /// The language of the output, if it has one.
    pub lang: Option<Lang>,
    /// The arguments to pass.
    pub args: Vec<String>,
    /// The file for standard input, from the crate's root.
    pub input_path: Option<String>,
}

impl Check {
    fn new(kind: Kind, name: &str, args: &str) -> Check {
        Check {
            kind,
            name: name.to_owned(),
            lang: None,
            args: split(args),
            input_path: None,
        }
    }

    fn in_each_language(self) -> [Check; 2] {
        Lang::ALL.map(|lang| Check {
            lang: Some(lang),
            args: [self.args.clone(), split(&format!("--lang {}", lang.code()))].concat(),
            ..self.clone()
        })
    }

    /// A name such as `cases/example`, the same in both languages.
    pub fn id(&self) -> String {
        format!("{}/{}", self.kind.folder(), self.name)
    }

    /// The exit status that the run must end with.
    pub fn exit_status(&self) -> i32 {
        match self.kind {
            Kind::Refused => arguments::BAD_USAGE.into(),
            _ => 0,
        }
    }

    /// The snapshot, from the crate's root. It records standard error for a bad input, and
    /// standard output for the rest.
    pub fn snapshot_path(&self) -> String {
        let stem = match (self.kind, self.lang) {
            (Kind::Case, _) => self.name.clone(),
            (_, None) => self.id(),
            (_, Some(lang)) => format!("{}.{}", self.id(), lang.code()),
        };
        format!("tests/snapshots/{stem}.snap")
    }
}

/// The files of an exercise's crate. Paths start at the crate's root.
pub trait Folder {
    /// The names of the files in `folder`.
    fn file_names(&self, folder: &str) -> Vec<String>;
    /// The contents of a file, if it is there.
    fn contents(&self, path: &str) -> Option<Vec<u8>>;
}

/// Every check of one exercise.
pub fn checks(root: &impl Folder) -> Vec<Check> {
    let mut checks = inputs(root, Kind::Case);
    checks.extend(inputs(root, Kind::Form));
    let spoken = [inputs(root, Kind::Refused), games(root)].concat();
    checks.extend(spoken.into_iter().flat_map(Check::in_each_language));

    let command = |name, args| Check::new(Kind::Command, name, args);
    let on_example = |name, args| Check {
        input_path: Some("tests/cases/example.in".to_owned()),
        ..command(name, args)
    };
    checks.extend(command("help", "--help").in_each_language());
    checks.extend(command("play-help", "play --help").in_each_language());
    checks.push(command("sample", "sample --seed 1"));
    checks.extend(on_example("trace", "trace").in_each_language());
    checks.push(on_example(
        "trace-json",
        "trace --json --frames 2 --lang en",
    ));
    checks
}

/// The scripted games. Each is played with the options in its `.args` file, or with seed 1.
pub(crate) fn games(root: &impl Folder) -> Vec<Check> {
    let with_options = |game: Check| {
        let options = root.contents(&format!("tests/{}.args", game.id()));
        let options = options.map_or("--seed 1".to_owned(), |bytes| decode(&bytes));
        let args = split(&format!("play {options}"));
        Check { args, ..game }
    };
    let games = inputs(root, Kind::Game);
    games.into_iter().map(with_options).collect()
}

/// A check without arguments for each input of this kind.
fn inputs(root: &impl Folder, kind: Kind) -> Vec<Check> {
    let folder = format!("tests/{}", kind.folder());
    let files = root.file_names(&folder);
    let names = files.iter().filter_map(|file| file.strip_suffix(".in"));
    let check = |name| Check {
        input_path: Some(format!("{folder}/{name}.in")),
        ..Check::new(kind, name, "")
    };
    names.sorted().map(check).collect()
}

fn split(args: &str) -> Vec<String> {
    args.split_whitespace().map(String::from).collect()
}
