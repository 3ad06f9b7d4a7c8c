//! Questions about what happened when the program ran.

use itertools::Itertools;
use lab_course::{FindingKind, Structure, shorten};
use lab_judge::Verdict;
use lab_judge::record::{FindingRecord, TopicRecord};
use lab_kit::{Lang, text};

use super::program::Function;
use super::{Candidate, Subject};

/// An input or an output that is larger than this cannot be followed by hand.
const MOST_LINES: usize = 10;
const LONGEST_LINE: usize = 60;

pub(super) fn questions<'a>(record: &TopicRecord, functions: &'a [Function]) -> Vec<Candidate<'a>> {
    let findings = record.findings.findings.iter();
    let mut all = Vec::from_iter(findings.filter_map(|it| fault(it, functions)));
    if let Some(core) = functions.iter().max_by_key(|it| (it.is_used, it.weight)) {
        all.extend(failing_input(record, core));
        all.extend((record.findings.structures.first()).map(|&it| structure(it, core)));
    }
    all
}

fn failing_input<'a>(record: &TopicRecord, core: &'a Function) -> Option<Candidate<'a>> {
    let (findings, lang) = (&record.findings, core.lang);
    let input = findings.failing_input()?.trim();
    let (expected, actual) = findings.failing_outputs()?;
    let (shown, expected) = (excerpt(input), excerpt(expected));
    let is_small = input.lines().count() <= MOST_LINES
        && input.lines().all(|it| it.chars().count() <= LONGEST_LINE);
    let outcome = match record.verdict {
        Verdict::WrongAnswer if actual.trim().is_empty() => {
            lang.pick("prints nothing", "没有任何输出")
        }
        Verdict::WrongAnswer => lang.pick("gives a wrong answer", "结果不对"),
        Verdict::Crashed => lang.pick("crashes", "会崩溃"),
        Verdict::TimeLimit => lang.pick("does not end in time", "不能在限定时间内结束"),
        Verdict::MemoryLimit => lang.pick("uses too much memory", "占用的内存超出限制"),
        Verdict::OutputLimit => lang.pick("prints far too much", "输出的内容远远多于答案"),
        // Prompts and spacing say nothing about what the student understands.
        _ => return None,
    };
    let ask = |text| Candidate::new(Subject::FailingInput, core, core.line(), text).question;
    let mut question = match is_small {
        true => ask(text!(
            "Your program {outcome} on this input:\n{shown}\nWhat should the answer be? Follow \
             your code on it, and say where it goes wrong and how you would fix it.",
            "输入下面这组数据时，你的程序{outcome}：\n{shown}\n正确结果应该是什么？\
             请对照代码说明问题出在哪一步，应当怎样修改。",
        )),
        false => ask(text!(
            "Your program {outcome} on a large input that begins like this:\n{shown}\nWhich part \
             of your code cannot cope with it, and how would you fix it?",
            "输入一组较大的数据时，你的程序{outcome}。数据的开头是：\n{shown}\n\
             是代码中的哪一部分处理不了这样的数据？应当怎样修改？",
        )),
    };
    let output = text!(
        "The right output is:\n{expected}",
        "正确的输出是：\n{expected}"
    );
    let output = is_small.then(|| output.render(lang));
    let answer = output.iter().chain(&findings.advice).join("\n");
    question.expected_answer = Some(answer).filter(|it| !it.is_empty());
    Some(Candidate {
        subject: Subject::FailingInput,
        function: core,
        question,
    })
}

/// The first lines of `text`, each cut short if it is long.
fn excerpt(text: &str) -> String {
    let mut lines = text.trim().lines().map(|it| shorten(it, LONGEST_LINE));
    let first = lines.by_ref().take(MOST_LINES).join("\n");
    match lines.next() {
        Some(_) => first + "\n...",
        None => first,
    }
}

fn fault<'a>(finding: &FindingRecord, functions: &'a [Function]) -> Option<Candidate<'a>> {
    let (file, line) = (finding.file.as_deref()?, finding.line?);
    let starts_there = |function: &Function| {
        let mut starts = function.steps.iter().map(|it| it.statement.range.start);
        function.file.name == file && starts.any(|start| function.file.line(start) == line)
    };
    let function = functions.iter().find(|it| starts_there(it))?;
    let (title, label) = (function.title(), finding.kind.label(function.lang));
    let mut candidate = match finding.kind {
        FindingKind::Warning => return None,
        FindingKind::Leak => Candidate::new(
            Subject::Leak,
            function,
            line,
            text!(
                "Some of the memory that line {line} of {title} allocates is never freed. When is \
                 it no longer needed, and where should it be freed?",
                "{title}在第 {line} 行申请的内存有一部分没有释放。它从什么时候起不再有用？\
                 应当在哪里释放？",
            ),
        ),
        _ => Candidate::new(
            Subject::Fault,
            function,
            line,
            text!(
                "A run of your program showed a fault at line {line}, in {title}: {label}. When \
                 does that happen, and how would you fix it?",
                "程序运行到{title}的第 {line} 行时发现了“{label}”问题。什么情况下会出现？\
                 应当怎样修改？",
            ),
        ),
    };
    candidate.question.expected_answer = Some(finding.message.clone());
    Some(candidate)
}

fn structure<'a>(structure: Structure, core: &'a Function) -> Candidate<'a> {
    let name = name_of(structure, core.lang);
    let text = text!(
        "Your program builds {name}. Draw it for a small input, with every link. Why did you \
         choose it rather than an array?",
        "你的程序建立了{name}。请用一组小数据画出它，标出各个指针。与顺序存储相比，这样做有什么好处？",
    );
    Candidate::new(Subject::Structure, core, core.line(), text)
}

fn name_of(structure: Structure, lang: Lang) -> &'static str {
    match structure {
        Structure::List => lang.pick("a linked list", "单链表"),
        Structure::CircularList => lang.pick("a circular list", "循环链表"),
        Structure::DoublyLinkedList => lang.pick("a doubly linked list", "双向链表"),
        Structure::ArrayOfLists => lang.pick("an array of lists", "一组链表"),
        Structure::BinaryTree => lang.pick("a binary tree", "二叉树"),
        Structure::Tree => lang.pick("a tree", "树"),
        Structure::Graph => lang.pick("nodes with several links", "多重链接的结构"),
    }
}
