//! A function as a tree of statements, which is the same for all five languages.

use std::ops::Range;

/// A function's signature and what it does. The code at the top level of a Python file is one too,
/// with an empty name and an empty signature.
#[derive(Debug)]
pub struct Routine {
    /// Its own name, without that of its class.
    pub name: String,
    /// From its first token to the end of its body.
    pub range: Range<usize>,
    /// All that comes before its body.
    pub signature: Range<usize>,
    /// Its statements, unless they would not tell the whole truth about its flow.
    pub body: Result<Vec<Statement>, Obstacle>,
}

/// Why the flow of a function cannot be given as a tree of statements.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    /// A `goto`, or a `break` or `continue` with a label.
    Goto,
    /// Code that catches exceptions.
    Try,
    /// Conditional compilation.
    Preprocessor,
    /// Something rare, such as a `return` inside an expression or an `else` after a loop.
    Unusual,
    /// A syntax error, or a macro that looks like one.
    Unparsed,
    /// Too many statements, or too many levels of them.
    TooLarge,
}

/// One statement, with those inside it.
#[derive(Debug)]
pub struct Statement {
    /// Where it lies in the text.
    pub range: Range<usize>,
    /// What it does to the flow.
    pub flow: Flow,
}

/// The kinds of statement. A condition's range leaves out the parentheses around it.
#[derive(Debug)]
#[allow(missing_docs, reason = "the fields' names say what they hold")]
pub enum Flow {
    /// The flow goes on to the next statement.
    Plain,
    /// The same, for a declaration that gives a variable its first value.
    Declaration,
    /// An `else if` is an `If` that is alone in `no`.
    If {
        test: Range<usize>,
        yes: Vec<Statement>,
        no: Vec<Statement>,
    },
    /// Any loop.
    Loop { kind: Loop, body: Vec<Statement> },
    /// A `switch` or a `match`. A case goes on into the next, unless it ends with a jump.
    Switch {
        value: Range<usize>,
        cases: Vec<Case>,
    },
    /// Goes to another place in the function.
    Jump(Jump),
    /// Leaves the function, perhaps with a value.
    Return(Option<Range<usize>>),
    /// Ends the program, or throws an exception.
    Exit,
}

/// What decides whether a loop goes on.
#[derive(Debug)]
#[allow(missing_docs, reason = "the fields' names say what they hold")]
pub enum Loop {
    /// A `while`, or a `for` as C has it. A loop that has no test is endless.
    TestFirst {
        start: Option<Range<usize>>,
        test: Option<Range<usize>>,
        update: Option<Range<usize>>,
    },
    /// A `do`.
    TestLast(Range<usize>),
    /// A `for` that takes each item in turn.
    Each {
        item: Range<usize>,
        items: Range<usize>,
    },
}

/// Where a `break` or a `continue` goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Jump {
    /// Past the end of the innermost loop.
    OutOfLoop,
    /// Past the end of the innermost `switch`.
    OutOfSwitch,
    /// To the next round of the innermost loop.
    NextRound,
}

/// One case of a `switch`.
#[derive(Debug)]
pub struct Case {
    /// Where the case begins.
    pub start: usize,
    /// The value or pattern that selects it. `None` for the default case.
    pub label: Option<Range<usize>>,
    /// Its statements.
    pub body: Vec<Statement>,
}

impl Statement {
    /// The lists of statements that are directly inside it.
    pub fn blocks(&self) -> Vec<&[Statement]> {
        match &self.flow {
            Flow::If { yes, no, .. } => vec![yes, no],
            Flow::Loop { body, .. } => vec![body],
            Flow::Switch { cases, .. } => cases.iter().map(|case| &*case.body).collect(),
            _ => Vec::new(),
        }
    }
}
