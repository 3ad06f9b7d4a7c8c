//! Three questions for a student's defence, drawn from their own code and failing inputs.
//!
//! `program` finds the code that the student wrote. `runs`, `statements` and `functions` each list
//! every question that they could ask about it, and this module chooses among them. A question
//! states only what the source or the marks show, and leaves the rest for the student to say.

mod functions;
mod loops;
mod program;
mod runs;
mod statements;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use itertools::Itertools;
use lab_course::{Exercise, Failure};
use lab_kit::{Lang, Message};
use serde::Serialize;

use crate::Gradebook;
use program::{Function, Program};

const QUESTIONS: usize = 3;

/// One source file of a student's program for a topic.
#[derive(Debug, Clone, Copy)]
pub struct TopicFile<'a> {
    /// The topic's name.
    pub topic: &'a str,
    /// The file's path within the program.
    pub name: &'a str,
    /// Its text, with LF line ends.
    pub text: &'a str,
}

/// A question for the defence. Its words are plain text, with code between backticks.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Question {
    /// The topic's name.
    pub topic: String,
    /// The file that it is about.
    pub file: String,
    /// The line to look at, counted from 1.
    pub line: usize,
    /// What to ask. It may have several lines.
    pub text: String,
    /// The main point of a good answer, where that is certain.
    pub expected_answer: Option<String>,
}

/// What a question is about, the most revealing first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    FailingInput,
    Fault,
    Order,
    Link,
    Recursion,
    Loop,
    Remainder,
    Condition,
    Cost,
    Leak,
    Structure,
    Statement,
    Purpose,
    Tests,
}

impl Subject {
    /// Subjects that test the same skill have the same number.
    fn skill(self) -> u8 {
        use Subject::*;
        match self {
            FailingInput | Fault | Leak => 0,
            Order | Link | Remainder => 1,
            Recursion | Loop | Condition => 2,
            Cost | Structure => 3,
            Statement | Purpose | Tests => 4,
        }
    }
}

/// A question that could be asked.
struct Candidate<'a> {
    subject: Subject,
    function: &'a Function<'a>,
    question: Question,
}

impl<'a> Candidate<'a> {
    fn new(subject: Subject, function: &'a Function, line: usize, text: Message) -> Candidate<'a> {
        let question = Question {
            topic: function.file.topic.to_owned(),
            file: function.file.name.to_owned(),
            line,
            text: text.render(function.lang),
            expected_answer: None,
        };
        Candidate {
            subject,
            function,
            question,
        }
    }

    fn answered(mut self, answer: Message) -> Candidate<'a> {
        self.question.expected_answer = Some(answer.render(self.function.lang));
        self
    }
}

impl Gradebook {
    /// Three questions for the student with this `handle`, or none if `files` have no code of
    /// their own. The starters of `exercises` are never asked about.
    pub fn defence_questions(
        &self,
        handle: &str,
        files: &[TopicFile],
        exercises: &[Exercise],
        lang: Lang,
    ) -> Result<Vec<Question>, Failure> {
        let student = self.students.iter().find(|it| it.handle == handle);
        let marks = student.map_or(&[][..], |it| &it.topics);
        let mut programs = Vec::new();
        for topic in files.iter().map(|file| file.topic).unique() {
            let mark = marks.iter().find(|it| it.record.topic == topic);
            let exercise = exercises.iter().find(|it| it.name() == topic);
            let own = files.iter().filter(|file| file.topic == topic);
            programs.push((Program::read(own, exercise)?, mark));
        }
        // A topic that does not count is asked about only if none does.
        if (programs.iter()).any(|(_, mark)| mark.is_some_and(|it| it.counts)) {
            programs.retain(|(_, mark)| mark.is_some_and(|it| it.counts));
        }
        let functions = (programs.iter())
            .map(|(program, mark)| (program.functions(lang), mark))
            .collect_vec();
        let mut candidates = Vec::new();
        for (functions, mark) in &functions {
            if let Some(mark) = mark {
                candidates.extend(runs::questions(&mark.record, functions));
            }
            candidates.extend(functions.iter().flat_map(statements::questions));
            candidates.extend(functions.iter().flat_map(functions::questions));
        }
        Ok(choose(candidates))
    }
}

/// Takes the best candidates that differ in their subjects, skills, topics and lines.
fn choose(mut candidates: Vec<Candidate>) -> Vec<Question> {
    let mut chosen: Vec<Candidate> = Vec::new();
    while chosen.len() < QUESTIONS {
        let rank = |new: &Candidate| {
            let count = |is_same: &dyn Fn(&Candidate) -> bool| {
                chosen.iter().filter(|old| is_same(old)).count()
            };
            (
                !new.function.is_used,
                count(&|old| old.subject == new.subject),
                new.subject >= Subject::Statement,
                count(&|old| old.subject.skill() == new.subject.skill()),
                count(&|old| old.question.topic == new.question.topic),
                count(&|old| {
                    let is_about_code = old.subject != Subject::FailingInput;
                    let is_there = std::ptr::eq(old.function, new.function);
                    is_about_code && is_there && old.question.line == new.question.line
                }),
                new.subject,
                Reverse(new.function.weight),
            )
        };
        let Some(best) = candidates.iter().position_min_by_key(rank) else {
            break;
        };
        chosen.push(candidates.remove(best));
    }
    chosen.into_iter().map(|it| it.question).collect()
}
