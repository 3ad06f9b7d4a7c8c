//! What a flowchart shows, whether it comes from notes or from source code.

pub(super) use lab_syntax::Jump;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Step {
    Action(Symbol, Vec<String>),
    /// A comment on the step that follows.
    Remark(String),
    /// The flow ends here.
    Return(String),
    Jump(Jump),
    /// The condition, the steps if it is true, and the steps if it is false.
    Choice(String, Vec<Step>, Vec<Step>),
    /// A value, and the cases. Each goes on into the next, unless it ends with a jump.
    Switch(String, Vec<Case>),
    /// The condition, unless the loop is endless; the body; and the steps that end every round,
    /// even after a `continue`.
    Loop(Option<String>, Vec<Step>, Vec<Step>),
    /// A loop that tests its condition after its body.
    DoWhile(Vec<Step>, String),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Symbol {
    /// A box.
    Process,
    /// A parallelogram, for input or output.
    Transfer,
    /// A box with double sides, for steps that are not shown one by one.
    Summary,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Case {
    pub(super) label: String,
    /// Whether it also takes the values that no case names.
    pub(super) is_default: bool,
    pub(super) steps: Vec<Step>,
}

impl Step {
    pub(super) fn process(words: impl Into<String>) -> Step {
        Step::Action(Symbol::Process, vec![words.into()])
    }

    pub(super) fn transfer(words: impl Into<String>) -> Step {
        Step::Action(Symbol::Transfer, vec![words.into()])
    }

    /// Whether the step after this one can be reached from it.
    pub(super) fn goes_on(&self) -> bool {
        match self {
            Step::Action(..) | Step::Remark(_) | Step::Loop(Some(_), ..) => true,
            Step::Return(_) | Step::Jump(_) => false,
            Step::Choice(_, yes, no) => go_on(yes) || go_on(no),
            Step::Switch(_, cases) => {
                !cases.iter().any(|case| case.is_default)
                    || cases.last().is_some_and(|case| go_on(&case.steps))
                    || (cases.iter()).any(|case| have(&case.steps, Jump::OutOfSwitch))
            }
            Step::Loop(None, body, _) => have(body, Jump::OutOfLoop),
            Step::DoWhile(body, _) => {
                go_on(body) || have(body, Jump::OutOfLoop) || have(body, Jump::NextRound)
            }
        }
    }
}

pub(super) fn go_on(steps: &[Step]) -> bool {
    steps.iter().all(Step::goes_on)
}

/// Whether `jump` leads out of these steps.
fn have(steps: &[Step], jump: Jump) -> bool {
    steps.iter().any(|step| match step {
        Step::Jump(own) => *own == jump,
        Step::Choice(_, yes, no) => have(yes, jump) || have(no, jump),
        Step::Switch(_, cases) if jump != Jump::OutOfSwitch => {
            cases.iter().any(|case| have(&case.steps, jump))
        }
        _ => false,
    })
}
