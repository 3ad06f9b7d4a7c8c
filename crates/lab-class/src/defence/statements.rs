//! Questions about one statement, or about two that follow each other.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;
use lab_kit::{Message, text};
use lab_syntax::{Flow, Statement, Token};

use super::program::{File, Function, Step};
use super::{Candidate, Subject, loops};

/// A member whose name has one of these in it is taken for a link between nodes.
const LINKS: [&str; 8] = [
    "child", "firstarc", "left", "link", "next", "prev", "prior", "right",
];

pub(super) fn questions<'a>(function: &'a Function) -> Vec<Candidate<'a>> {
    let about = |step: &'a Step| {
        let asker = Asker {
            function,
            file: function.file,
            statement: step.statement,
            title: function.title(),
            line: function.file.line(step.statement.range.start),
        };
        match &step.statement.flow {
            Flow::Loop { kind, body } => loops::question(function, step.statement, kind, body),
            Flow::If { test, .. } => asker.about_condition(test),
            Flow::Plain | Flow::Declaration => (step.previous)
                .and_then(|previous| asker.about_order(previous))
                .or_else(|| asker.about_effect()),
            _ => None,
        }
    };
    // Of two questions that are otherwise equal, the first is chosen.
    let dullness = |it: &&Step| {
        (
            loops::is_plain_count(function.file, it.statement),
            Reverse(it.depth),
        )
    };
    let best_first = function.steps.iter().sorted_by_key(dullness);
    best_first.filter_map(about).collect()
}

struct Asker<'a> {
    function: &'a Function<'a>,
    file: &'a File<'a>,
    statement: &'a Statement,
    title: String,
    line: usize,
}

impl<'a> Asker<'a> {
    fn ask(&self, subject: Subject, text: Message) -> Candidate<'a> {
        Candidate::new(subject, self.function, self.line, text)
    }

    fn about_condition(&self, test: &Range<usize>) -> Option<Candidate<'a>> {
        let Asker { title, line, .. } = self;
        let is_menu = self.file.is_dialogue(test) || self.file.reads_input(&self.statement.range);
        let test = self.file.quote(test);
        let text = text!(
            "In {title}, line {line} tests {test}. When is that true? What would go wrong without \
             the test?",
            "{title}中第 {line} 行判断了 {test}。这个条件在什么情况下成立？不作这个判断会怎样？",
        );
        (!is_menu).then(|| self.ask(Subject::Condition, text))
    }

    /// Asks whether two assignments could be swapped, where one uses what the other changes.
    fn about_order(&self, previous: &Statement) -> Option<Candidate<'a>> {
        let (file, title) = (self.file, &self.title);
        let first = Assignment::of(file, previous).filter(|_| self.function.has_step(previous))?;
        let second = Assignment::of(file, self.statement)?;
        let (a, b) = (
            file.quote(&previous.range),
            file.quote(&self.statement.range),
        );
        // Two assignments to one place may well be the same in either order.
        let is_about_links = first.sets_link() || second.sets_link();
        (is_about_links && first.target != second.target).then_some(())?;
        let line = file.line(previous.range.start);
        let text = text!(
            "In {title}, line {line} has {a}, and then comes {b}. What does each do? What would \
             happen if they were swapped?",
            "{title}中从第 {line} 行起有两条语句：{a} 和 {b}。它们各起什么作用？交换顺序会怎样？",
        );
        let candidate = Candidate::new(Subject::Order, self.function, line, text);
        let (changed_first, changed_second) = (first.target.concat(), second.target.concat());
        if first.uses(&second.target) {
            Some(candidate.answered(text!(
                "The first needs the old value of `{changed_second}`, which the second overwrites. \
                 Swapped, it would get the new value.",
                "前一条要用 `{changed_second}` 原来的值，而后一条会改写它；交换后，用到的就是改写后的值了。",
            )))
        } else if second.uses(&first.target) {
            Some(candidate.answered(text!(
                "The second uses the value that the first has just given `{changed_first}`. \
                 Swapped, it would get the old value.",
                "后一条要用前一条刚赋给 `{changed_first}` 的值；交换后，用到的就是它原来的值了。",
            )))
        } else {
            None
        }
    }

    fn about_effect(&self) -> Option<Candidate<'a>> {
        let Asker { title, line, .. } = self;
        let code = self.file.quote(&self.statement.range);
        let assignment = Assignment::of(self.file, self.statement);
        Some(if assignment.is_some_and(|it| it.sets_link()) {
            let text = text!(
                "In {title}, line {line} has {code}. Draw the links before and after it. What \
                 would happen if it were removed?",
                "{title}中第 {line} 行是 {code}。请画出执行前后的链接关系。去掉这条语句会怎样？",
            );
            self.ask(Subject::Link, text)
        } else if self.file.has_token(&self.statement.range, &["%", "%="]) {
            let text = text!(
                "In {title}, line {line} has {code}. Why does it take a remainder? What would \
                 happen without that?",
                "{title}中第 {line} 行是 {code}。这里为什么要取余？不取余会怎样？",
            );
            self.ask(Subject::Remainder, text)
        } else {
            let text = text!(
                "In {title}, line {line} has {code}. What does it do? What would happen if it \
                 were removed?",
                "{title}中第 {line} 行是 {code}。它起什么作用？去掉这条语句会怎样？",
            );
            let is_plain = matches!(self.statement.flow, Flow::Plain);
            is_plain.then(|| self.ask(Subject::Statement, text))?
        })
    }
}

/// The tokens on the two sides of a statement such as `p->next = q`.
struct Assignment<'a> {
    target: Vec<&'a str>,
    value: Vec<&'a str>,
}

impl<'a> Assignment<'a> {
    fn of(file: &'a File, statement: &Statement) -> Option<Assignment<'a>> {
        let tokens = file.tokens(&statement.range).map(Token::text).collect_vec();
        let (target, value) = tokens.split(|&it| it == "=").collect_tuple()?;
        let is_one = matches!(statement.flow, Flow::Plain) && !target.contains(&",");
        (is_one && !target.is_empty()).then(|| Assignment {
            target: target.to_vec(),
            value: value.to_vec(),
        })
    }

    fn sets_link(&self) -> bool {
        let [.., "." | "->", member] = self.target[..] else {
            return false;
        };
        let member = member.to_lowercase();
        LINKS.iter().any(|link| member.contains(link))
    }

    /// Whether it reads `place`, for its value or to find its target.
    fn uses(&self, place: &[&str]) -> bool {
        let is_in = |tokens: &[&str]| {
            let mut starts = tokens.windows(place.len()).positions(|it| it == place);
            // `next` is not the same place as `p->next`.
            starts.any(|at| !matches!(tokens[..at], [.., "." | "->" | "&"]))
        };
        is_in(&self.value) || is_in(&self.target)
    }
}
