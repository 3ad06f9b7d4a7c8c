//! Why a compiler refused a program, and what the student is told about it.

use std::time::Duration;

use lab_kit::{Lang, Text, text};

use super::Obstacle;
use crate::compare::tidy;
use crate::{Pane, Remark, ReviewFlag, regex};

/// A compiler's refusal.
#[derive(Debug, Clone)]
pub struct Rejection {
    /// The compiler and its version.
    pub compiler: String,
    /// Why it refused.
    pub cause: Cause,
}

/// Why a program did not compile.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cause {
    /// The compiler printed these errors.
    Errors(String),
    /// The program needs something that is not available here. Any compiler errors follow from
    /// that.
    Obstacle(Obstacle, String),
    /// The compiler exceeded one of our limits, and was stopped.
    Limit(CompileLimit),
}

/// A limit on one run of a compiler.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CompileLimit {
    /// This much CPU time.
    Time(Duration),
    /// This much time spent waiting, as for a file that never ends.
    Waiting(Duration),
    /// This many bytes of memory.
    Memory(u64),
    /// This many bytes in the executable, or in the messages.
    Output(u64),
}

impl Rejection {
    /// The compiler's own errors, if it got as far as printing any.
    pub fn errors(&self) -> Option<&str> {
        match &self.cause {
            Cause::Errors(errors) | Cause::Obstacle(_, errors) => Some(errors),
            Cause::Limit(_) => None,
        }
    }

    /// One sentence on why the program cannot be built, if the reason is not an error in the code.
    pub(crate) fn advice(&self, lang: Lang) -> Option<String> {
        self.obstacle().map(|obstacle| obstacle.sentence(lang))
    }

    /// What the instructor should know.
    pub(crate) fn flag(&self) -> Option<ReviewFlag> {
        self.obstacle().and_then(Obstacle::flag)
    }

    fn obstacle(&self) -> Option<&Obstacle> {
        match &self.cause {
            Cause::Obstacle(obstacle, _) => Some(obstacle),
            _ => None,
        }
    }

    /// The cause as plain text, for the JSON.
    pub(crate) fn message(&self, lang: Lang) -> String {
        match &self.cause {
            Cause::Errors(errors) => errors.clone(),
            Cause::Obstacle(obstacle, errors) => {
                let message = format!("{}\n{errors}", obstacle.sentence(lang));
                message.trim_end().to_owned()
            }
            Cause::Limit(limit) => limit.advice().render(lang),
        }
    }

    pub(crate) fn remarks(&self, lang: Lang) -> Vec<Remark> {
        match &self.cause {
            Cause::Errors(errors) => {
                let advice = lang.pick(
                    "The program does not compile. Fix the first error first: the others often \
                     follow from it.",
                    "程序没有通过编译。请先改正第一个错误，后面的错误往往由它引起。",
                );
                let advice = undefined_function(errors, lang).unwrap_or(advice.to_owned());
                vec![
                    Remark::Advice(advice),
                    Remark::Panes(vec![Pane::new("", &tidy(errors), None)]),
                ]
            }
            // The errors caused by a missing library would only distract the student.
            Cause::Obstacle(obstacle @ Obstacle::Uses(_), _) => {
                vec![Remark::Advice(obstacle.sentence(lang))]
            }
            Cause::Obstacle(obstacle, errors) => vec![
                Remark::Advice(obstacle.sentence(lang)),
                Remark::Panes(vec![Pane::new("", &tidy(errors), None)]),
            ],
            Cause::Limit(limit) => vec![Remark::Advice(limit.advice().render(lang))],
        }
    }
}

/// A starter declares functions, so a student often calls one before writing it. The linker's
/// message has no line, and means little to a beginner.
fn undefined_function(errors: &str, lang: Lang) -> Option<String> {
    let found =
        regex!(r#"undefined reference to .(\w+)['(]|"_?(\w+)(?:\(.*\))?", referenced from"#)
            .captures(errors)?;
    let name = found.get(1).or(found.get(2))?.as_str();
    let advice = text!(
        "The program uses {name}, but does not define it. A prototype is not enough: write its \
         body, with the same name and parameters.",
        "程序用到了 {name}，却没有它的定义。只有原型还不够，请写出函数体，名称和参数须与原型一致。",
    );
    (!["main", "WinMain"].contains(&name)).then(|| advice.render(lang))
}

impl CompileLimit {
    fn advice(self) -> Text<String> {
        match self {
            CompileLimit::Time(time) => {
                let seconds = time.as_secs_f64();
                text!(
                    "The compiler was stopped at the compile time limit, {seconds} s of CPU time. Look for a long calculation at compile time, a huge array with an initialiser, or a macro or template that expands without end.",
                    "编译时间超过了 {seconds} 秒（CPU 时间）的编译时限，已被终止。请检查是否有编译期的大量计算、带初值的超大数组，或无穷展开的宏、模板。",
                )
                .to_strings()
            }
            CompileLimit::Waiting(time) => {
                let seconds = time.as_secs_f64();
                text!(
                    "The compiler was stopped at the compile time limit, after waiting for {seconds} s. Look for an include of something that is not an ordinary file.",
                    "编译器等待了 {seconds} 秒，达到编译时限，已被终止。请检查是否包含了普通文件以外的东西。",
                )
                .to_strings()
            }
            CompileLimit::Memory(bytes) => {
                let mib = bytes >> 20;
                text!(
                    "The compiler was stopped at the compile memory limit, {mib} MiB. Look for a huge array with an initialiser, or an include, macro or template that expands without end.",
                    "编译所用的内存超过了 {mib} MiB 的上限，已被终止。请检查是否有带初值的超大数组，或无穷展开的头文件、宏、模板。",
                )
                .to_strings()
            }
            CompileLimit::Output(bytes) => {
                let mib = bytes >> 20;
                text!(
                    "The compiler's output is over the limit of {mib} MiB. Look for a huge array with an initialiser, as in `= {{1}}`: all of it is stored in the executable. Fill it in with a loop instead.",
                    "编译生成的文件超过了 {mib} MiB 的上限。请检查是否有带初值（如 = {{1}}）的超大数组：整个数组都会存入可执行文件。请改用循环赋初值。",
                )
                .to_strings()
            }
        }
    }
}
