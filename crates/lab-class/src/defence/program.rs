//! The part of a program that is worth asking about: what the student wrote, less its dialogue.

use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use lab_course::{Exercise, Failure, Language, shorten};
use lab_kit::{Lang, text};
use lab_syntax::{Flow, Kind, Routine, Statement, Syntax, Token};

use super::TopicFile;

/// The most characters of code that a question quotes.
const LONGEST_QUOTE: usize = 80;

/// Words that show that a statement reads the input.
#[rustfmt::skip]
const READS: [&str; 20] = [
    "cin", "fgets", "fscanf", "fscanf_s", "getch", "_getch", "getchar", "getline", "gets", "input",
    "nextInt", "nextLine", "nextLong", "readLine", "read_line", "readline", "scanf", "scanf_s",
    "Scanner", "stdin",
];
/// Words that show that it writes to the screen.
#[rustfmt::skip]
const WRITES: [&str; 14] = [
    "cerr", "cout", "eprintln", "fflush", "fprintf", "print", "printf", "printf_s", "println",
    "putchar", "puts", "stdout", "system", "writeln",
];

/// One topic's files, and the starter that they may have grown from.
pub(super) struct Program<'a> {
    files: Vec<File<'a>>,
    starters: Vec<Arc<Syntax>>,
}

pub(super) struct File<'a> {
    pub(super) topic: &'a str,
    pub(super) name: &'a str,
    pub(super) syntax: Arc<Syntax>,
    line_ends: Vec<usize>,
}

/// A function in which the student has written something.
pub(super) struct Function<'a> {
    pub(super) file: &'a File<'a>,
    pub(super) routine: &'a Routine,
    pub(super) lang: Lang,
    /// Its own statements at every depth, in order, without those that only read or print.
    pub(super) steps: Vec<Step<'a>>,
    /// Whether any other function mentions it.
    pub(super) is_used: bool,
    /// Whether no other function has its name.
    pub(super) has_unique_name: bool,
    /// How much of the program's work it seems to do.
    pub(super) weight: usize,
}

pub(super) struct Step<'a> {
    pub(super) statement: &'a Statement,
    /// The statement before it in the same block.
    pub(super) previous: Option<&'a Statement>,
    /// How many loops are around it.
    pub(super) depth: usize,
}

impl<'a> Program<'a> {
    pub(super) fn read(
        files: impl Iterator<Item = &'a TopicFile<'a>>,
        exercise: Option<&Exercise>,
    ) -> Result<Program<'a>, Failure> {
        let parse = |&TopicFile { topic, name, text }: &TopicFile<'a>| {
            // A header has no language of its own. C is tried as C++ too.
            let language = Language::of(Path::new(name)).unwrap_or(Language::C);
            File {
                topic,
                name,
                syntax: Syntax::of(text, language),
                line_ends: text.match_indices('\n').map(|(at, _)| at).collect(),
            }
        };
        let files = files.map(parse).collect_vec();
        let mut starters = Vec::new();
        if let Some(exercise) = exercise {
            let is_written_in = |language: &Language| {
                (files.iter()).any(|file| file.syntax.language().goes_with(*language))
            };
            for language in Language::ALL.into_iter().filter(is_written_in) {
                let given = exercise.starter_sources(language, Lang::En, 0)?;
                starters.extend(given.iter().map(|it| Syntax::of(&it.text, language)));
            }
        }
        Ok(Program { files, starters })
    }

    pub(super) fn functions(&self, lang: Lang) -> Vec<Function<'_>> {
        let mut given = HashSet::new();
        for (syntax, routine) in routines(self.starters.iter()) {
            let statements = all_steps(routine).into_iter().map(|it| &it.statement.range);
            let ranges = statements.chain([&routine.range]);
            given.extend(ranges.map(|range| token_texts(syntax, range)));
        }
        let own = || self.files.iter().map(|file| &file.syntax);
        let definitions = routines(own()).counts_by(|(_, routine)| &routine.name);
        let mentioned = mentioned_names(own().chain(&self.starters));

        let mut functions = Vec::new();
        for file in &self.files {
            let is_own = |range: &Range<usize>| !given.contains(&token_texts(&file.syntax, range));
            let routines = file.syntax.program_routines();
            for routine in routines.filter(|it| is_own(&it.range)) {
                let mut steps = all_steps(routine);
                steps.retain(|it| is_own(&it.statement.range) && file.does_work(it.statement));
                let name = &*routine.name;
                functions.push(Function {
                    file,
                    routine,
                    lang,
                    is_used: ["", "main", "__init__"].contains(&name) || mentioned.contains(name),
                    has_unique_name: definitions[&routine.name] == 1,
                    weight: steps.iter().map(|step| 1 + 2 * step.depth).sum(),
                    steps,
                });
            }
        }
        // The statements of a function with a `goto` or a `try` are unknown, but it is still theirs.
        functions.retain(|it| !it.steps.is_empty() || it.routine.body.is_err());
        functions
    }
}

impl File<'_> {
    pub(super) fn line(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset) + 1
    }

    pub(super) fn tokens(&self, range: &Range<usize>) -> impl Iterator<Item = Token<'_>> {
        self.syntax.tokens_in(range.clone())
    }

    pub(super) fn quote(&self, range: &Range<usize>) -> String {
        let code = self.syntax.bare_code(range.clone());
        format!("`{}`", shorten(&code, LONGEST_QUOTE))
    }

    pub(super) fn has_token(&self, range: &Range<usize>, texts: &[&str]) -> bool {
        self.tokens(range).any(|it| texts.contains(&it.text()))
    }

    pub(super) fn reads_input(&self, range: &Range<usize>) -> bool {
        self.has_token(range, &READS)
    }

    /// Whether it reads, prints, or has a message in it.
    pub(super) fn is_dialogue(&self, range: &Range<usize>) -> bool {
        let is_message = |it: Token| it.kind() == Kind::String && it.text().chars().count() > 4;
        let writes = |it: Token| WRITES.contains(&it.text()) || is_message(it);
        self.reads_input(range) || self.tokens(range).any(writes)
    }

    /// Whether it does more than to read, to print and to stop.
    fn does_work(&self, statement: &Statement) -> bool {
        let inner = || statement.blocks().into_iter().flatten();
        let has_no_dialogue = || !self.is_dialogue(&statement.range);
        match &statement.flow {
            Flow::Plain | Flow::Declaration => has_no_dialogue(),
            // `return 0` is no work, but `return a + b` is.
            Flow::Return(Some(value)) => self.tokens(value).count() > 2 && has_no_dialogue(),
            Flow::Return(None) | Flow::Jump(_) | Flow::Exit => false,
            Flow::If { .. } | Flow::Loop { .. } | Flow::Switch { .. } => {
                inner().any(|it| self.does_work(it)) || has_no_dialogue()
            }
        }
    }
}

impl Function<'_> {
    /// What a question calls it. In Chinese it ends with the space that follows code.
    pub(super) fn title(&self) -> String {
        match &*self.routine.name {
            "" => self.lang.pick("the main program", "主程序").to_owned(),
            name => text!("`{name}`", "函数 `{name}` ").render(self.lang),
        }
    }

    /// The line of its name, or of the first statement of a Python file.
    pub(super) fn line(&self) -> usize {
        let mut signature = self.file.tokens(&self.routine.signature);
        let name = signature.find(|it| it.text() == self.routine.name);
        let first_step = self.steps.first().map(|it| it.statement.range.start);
        let start = name.map(|it| it.range().start).or(first_step);
        self.file.line(start.unwrap_or(self.routine.range.start))
    }

    pub(super) fn has_step(&self, statement: &Statement) -> bool {
        (self.steps.iter()).any(|it| std::ptr::eq(it.statement, statement))
    }
}

fn routines<'a>(
    files: impl Iterator<Item = &'a Arc<Syntax>>,
) -> impl Iterator<Item = (&'a Syntax, &'a Routine)> {
    files.flat_map(|syntax| syntax.program_routines().map(move |it| (&**syntax, it)))
}

/// The words in the body of each function, except for that function's own name.
fn mentioned_names<'a>(files: impl Iterator<Item = &'a Arc<Syntax>>) -> HashSet<&'a str> {
    let mut names = HashSet::new();
    for (syntax, routine) in routines(files) {
        let body = syntax.tokens_in(routine.signature.end..routine.range.end);
        let uses = body.filter(|it| !it.is_after(&["def"])).map(Token::text);
        names.extend(uses.filter(|&word| word != routine.name));
    }
    names
}

fn token_texts<'a>(syntax: &'a Syntax, range: &Range<usize>) -> Vec<&'a str> {
    syntax.tokens_in(range.clone()).map(Token::text).collect()
}

fn all_steps(routine: &Routine) -> Vec<Step<'_>> {
    fn add<'a>(block: &'a [Statement], depth: usize, steps: &mut Vec<Step<'a>>) {
        for (index, statement) in block.iter().enumerate() {
            steps.push(Step {
                statement,
                previous: block[..index].last(),
                depth,
            });
            let is_loop = matches!(statement.flow, Flow::Loop { .. });
            for inner in statement.blocks() {
                add(inner, depth + usize::from(is_loop), steps);
            }
        }
    }
    let mut steps = Vec::new();
    add(routine.body.as_deref().unwrap_or_default(), 0, &mut steps);
    steps
}
