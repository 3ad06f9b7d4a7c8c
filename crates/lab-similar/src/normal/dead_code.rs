//! Finds the statements that can affect what a program does.
//!
//! It marks them as a garbage collector marks objects. A statement with an effect is live if its
//! function is. A live statement needs the names in it, which makes the functions of those names
//! and the assignments to them live too. The analysis goes by names alone, so it can be wrong. But
//! it is wrong in the same way about a program and about its copy.

use std::collections::{HashMap, HashSet};

use super::rewriting::COMMANDS;
use super::words::{find, outermost};
use super::{Role, Statement, Word};

#[rustfmt::skip]
const ASSIGNMENTS: [&str; 12] = [
    "=", "+=", "-=", "*=", "/=", "//=", "%=", "^=", "|=", "&=", "<<=", ">>=",
];
/// Library functions that have an effect even if their result is not used.
const READERS: [&str; 5] = ["fscanf", "getchar", "input", "scanf", "scanf_s"];
/// Library functions that have no effect.
const HARMLESS: [&str; 6] = ["abs", "len", "length", "range", "size", "strlen"];

/// A name, with the function in which it is declared if it is local.
type Variable<'a> = (Option<usize>, &'a str);

struct Analysis<'a> {
    locals: HashSet<Variable<'a>>,
    parameters: HashSet<Variable<'a>>,
    /// For the name of each function, whether calling it may have an effect.
    functions: HashMap<&'a str, bool>,
}

/// For each of the `statements`, whether it is live.
pub(crate) fn live_statements(statements: &[Statement]) -> Vec<bool> {
    let analysis = Analysis::of(statements);
    let mut members: HashMap<Option<usize>, Vec<usize>> = HashMap::new();
    let mut writers: HashMap<Variable, Vec<usize>> = HashMap::new();
    for (index, statement) in statements.iter().enumerate() {
        if !statement.is_function() {
            members.entry(statement.function).or_default().push(index);
        }
        if let Some(target) = analysis.target(statement) {
            writers.entry(target).or_default().push(index);
        }
    }

    let is_wanted = |index: &usize, needed: &HashSet<Variable>| {
        let target = analysis.target(&statements[*index]);
        analysis.has_effect(&statements[*index]) || target.is_some_and(|it| needed.contains(&it))
    };
    let mut live = vec![false; statements.len()];
    let mut needed = HashSet::new();
    let mut waiting = members.remove(&None).unwrap_or_default();
    waiting.retain(|index| is_wanted(index, &needed));
    // If nothing says where the program starts, any function may be called.
    let has_start = !waiting.is_empty() || statements.iter().any(|it| it.role == Role::EntryPoint);
    let is_start = |it: &Statement| it.role == Role::EntryPoint || (it.is_function() && !has_start);
    waiting.extend((0..statements.len()).filter(|&index| is_start(&statements[index])));

    while let Some(index) = waiting.pop() {
        if std::mem::replace(&mut live[index], true) {
            continue;
        }
        let statement = &statements[index];
        waiting.extend(statement.parent);
        let inside = members.remove(&Some(index)).unwrap_or_default();
        waiting.extend(inside.into_iter().filter(|it| is_wanted(it, &needed)));
        for variable in analysis.variables(statement) {
            needed.insert(variable);
            // Those in a function that is not live yet are looked at when it becomes live.
            let can_run = |&writer: &usize| {
                let function = statements[writer].function;
                function.is_none_or(|it| it == writer || live[it])
            };
            let own_writers = writers.remove(&variable).unwrap_or_default();
            waiting.extend(own_writers.into_iter().filter(can_run));
        }
    }
    live
}

impl<'a> Analysis<'a> {
    fn of(statements: &[Statement<'a>]) -> Analysis<'a> {
        let mut analysis = Analysis {
            locals: HashSet::new(),
            parameters: HashSet::new(),
            functions: HashMap::new(),
        };
        for statement in statements {
            let local = |name| (statement.function, name);
            analysis.locals.extend(statement.declares.map(local));
            if statement.is_function() {
                let parameters = statement.words[1..].iter().map(|it| local(it.text));
                analysis.locals.extend(parameters.clone());
                analysis.parameters.extend(parameters);
                analysis.functions.insert(statement.words[0].text, false);
            }
        }
        for statement in statements.iter().filter(|it| !it.is_function()) {
            if let Some(function) = statement.function
                && analysis.reaches_outside(statement)
            {
                let name = statements[function].words[0].text;
                analysis.functions.insert(name, true);
            }
        }
        analysis
    }

    /// Whether it may change anything but the local variables of its function.
    fn reaches_outside(&self, statement: &Statement<'a>) -> bool {
        let is_local = |it: Variable| it.0.is_some() && !self.parameters.contains(&it);
        let assigns = statement.words.iter().any(|it| it.is_any(&ASSIGNMENTS));
        let writes_outside = assigns && !self.target(statement).is_some_and(is_local);
        writes_outside
            || calls(&statement.words).any(|name| !HARMLESS.contains(&name))
            || (statement.words.iter()).any(|it| it.is_any(&["++", "--", "<<", ">>", "delete"]))
    }

    fn has_effect(&self, statement: &Statement<'a>) -> bool {
        let words = &statement.words;
        let is_assignment = self.target(statement).is_some();
        let is_risky = |name: &str| match self.functions.get(name) {
            Some(&has_effect) => has_effect,
            None if is_assignment => READERS.contains(&name),
            None => !HARMLESS.contains(&name),
        };
        let acts = |it: &Word| {
            it.is_any(&COMMANDS) || it.is_any(&ASSIGNMENTS) || it.is_any(&["++", "--", "<<", ">>"])
        };
        statement.role == Role::Value
            || calls(words).any(is_risky)
            || (!is_assignment && words.iter().any(acts))
    }

    /// What it defines or assigns to: `x` in `x = 1`, `x[i] = 1` and `p.x = 1`, but not `*x = 1`.
    fn target(&self, statement: &Statement<'a>) -> Option<Variable<'a>> {
        let words = &statement.words;
        if statement.is_function() {
            return Some((None, words[0].text));
        }
        let left = &words[..find(words, &ASSIGNMENTS)?];
        let is_path = |it: &Word| it.is_name_or_keyword() || it.is_any(&[".", "["]);
        if statement.role != Role::Plain || !outermost(left).all(|(_, it)| is_path(it)) {
            return None;
        }
        let (_, name) = outermost(left).filter(|(_, it)| it.is_name()).last()?;
        Some(self.variable(statement, name))
    }

    fn variables(&self, statement: &Statement<'a>) -> impl Iterator<Item = Variable<'a>> {
        let names = statement.words.iter().filter(|it| it.is_name());
        names.map(|name| self.variable(statement, name))
    }

    /// What `name` means in `statement`. A field belongs to no function.
    fn variable(&self, statement: &Statement<'a>, name: &Word<'a>) -> Variable<'a> {
        let is_local = !name.is_field && self.locals.contains(&(statement.function, name.text));
        (statement.function.filter(|_| is_local), name.text)
    }
}

/// The names of the functions that `words` call.
fn calls<'a>(words: &[Word<'a>]) -> impl Iterator<Item = &'a str> {
    let pairs = words.windows(2);
    pairs.filter_map(|pair| (pair[1].text == "(").then_some(pair[0].text))
}
