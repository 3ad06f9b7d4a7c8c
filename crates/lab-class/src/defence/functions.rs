//! Questions about a whole function.

use lab_kit::text;
use lab_syntax::{Flow, Token};

use super::program::Function;
use super::{Candidate, Subject};

pub(super) fn questions<'a>(function: &'a Function) -> Vec<Candidate<'a>> {
    let (title, line) = (function.title(), function.line());
    let mut all = Vec::new();
    let mut ask = |subject, line, text: lab_kit::Message| {
        all.push(Candidate::new(subject, function, line, text));
    };
    // A menu waits for its user, and may call itself to start again.
    let is_dialogue = function.file.reads_input(&function.routine.range);
    let call = recursive_call(function).filter(|_| !is_dialogue);
    if let Some(line) = call.map(|it| function.file.line(it.range().start)) {
        ask(
            Subject::Recursion,
            line,
            text!(
                "In line {line}, {title} calls itself. When does the recursion end? How deep can \
                 it go, and on what input?",
                "{title}在第 {line} 行调用了自己。递归的出口是什么？最深会递归多少层，\
                 在什么样的输入下出现？",
            ),
        );
    }
    let has_loop = function.steps.iter().any(|step| {
        matches!(step.statement.flow, Flow::Loop { .. })
            && !function.file.reads_input(&step.statement.range)
    });
    if has_loop || call.is_some() {
        ask(
            Subject::Cost,
            line,
            text!(
                "What is the time complexity of {title} in the worst case, and how much extra \
                 space does it need? Which statement runs most often?",
                "{title}在最坏情况下的时间复杂度是多少？需要多少辅助空间？哪条语句执行的次数最多？",
            ),
        );
    }
    // These three can be asked of any function, so there are always enough questions.
    ask(
        Subject::Purpose,
        line,
        text!(
            "Explain {title} step by step. What is it given, and what is its result?",
            "请逐步讲解{title}的算法：已知什么，经过哪些步骤，得到什么结果？",
        ),
    );
    ask(
        Subject::Purpose,
        line,
        text!(
            "How is the data that {title} works on stored? What else could you have used?",
            "{title}处理的数据是怎样存储的？还可以采用什么存储结构？",
        ),
    );
    ask(
        Subject::Tests,
        line,
        text!(
            "Which edge cases did you test? Follow {title} on the smallest input.",
            "你测试过哪些边界情况？请用规模最小的数据说明{title}的执行过程。",
        ),
    );
    all
}

fn recursive_call<'a>(function: &'a Function) -> Option<Token<'a>> {
    let (file, routine) = (function.file, function.routine);
    // In Python and Rust, a method is called only through `self`.
    let is_method = file
        .tokens(&routine.signature)
        .any(|it| it.text() == "self");
    let is_own = |name: &Token| match is_method {
        true => name.is_after(&["self", "."]),
        false => ![".", "->", "::", "new"]
            .iter()
            .any(|it| name.is_after(&[it])),
    };
    let body = routine.signature.end..routine.range.end;
    let mut names = file.syntax.tokens_in(body);
    let call = names.find(|it| it.text() == routine.name && it.is_before(&["("]) && is_own(it));
    // With overloading, the same name may mean another function.
    call.filter(|_| function.has_unique_name)
}
