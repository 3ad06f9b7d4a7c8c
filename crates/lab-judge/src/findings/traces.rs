//! Finds the student's own line in what Java, Python or Rust prints when a program crashes.

use lab_course::{FindingKind, shorten};
use lab_kit::{Text, text};

use super::{Finding, Place};
use crate::{Language, Source, regex};

const LONGEST_QUOTE: usize = 200;

/// The finding for the crash that printed `stderr`.
pub(super) fn finding(source: &Source, stderr: &str) -> Option<Finding> {
    let (said, place) = match source.language() {
        Language::Java => java(source, stderr)?,
        Language::Python => python(source, stderr)?,
        Language::Rust => rust(source, stderr)?,
        Language::C | Language::Cpp => return None,
    };
    let (kind, Text { en, zh }) = explanation(said);
    let said = shorten(said.trim(), LONGEST_QUOTE);
    let message = text!("{en} The error was: {said}", "{zh}错误信息：{said}");
    let is_worth_showing = place.is_some() || kind == FindingKind::StackOverflow;
    is_worth_showing.then(|| Finding::new(kind, source, place, message))
}

/// The innermost call comes first. Files are renamed for javac, so the class tells which is meant.
fn java<'a>(source: &Source, stderr: &'a str) -> Option<(&'a str, Option<Place>)> {
    let heading = regex!(r#"(?m)^Exception in thread "[^"]*" (?:java\.\w+\.)?(.*)"#);
    let said = heading.captures(stderr)?.get(1)?;
    let frame = regex!(r"(?m)^\s+at (?:\w+\.)*?(\w+)(?:\$[\w$]*)?\.[^.(]+\(\w+\.java:([0-9]+)\)");
    let mut places = frame
        .captures_iter(&stderr[said.end()..])
        .filter_map(|found| {
            let defines_it = |file: &crate::source::SourceFile| {
                file.syntax().types().any(|it| it.name == found[1])
            };
            // A compact source file has no class of its own.
            let compact = (found[1] == *crate::build::JAVA_COMPACT_CLASS).then_some(0);
            let file = source.files.iter().position(defines_it).or(compact)?;
            let line = found[2].parse().ok()?;
            Some(Place { file, line })
        });
    // A recursion overflows at any line, but its second call is the recursive one.
    let skipped = usize::from(said.as_str().contains("StackOverflowError"));
    Some((said.as_str(), places.nth(skipped)))
}

/// The innermost call comes last, and is followed by the error.
fn python<'a>(source: &Source, stderr: &'a str) -> Option<(&'a str, Option<Place>)> {
    let (_, trace) = stderr.rsplit_once("Traceback (most recent call last):")?;
    let said = trace
        .lines()
        .find(|it| it.starts_with(char::is_alphabetic))?;
    // The line before this remark is the recursive call.
    let repeats = said
        .starts_with("RecursionError")
        .then(|| trace.split_once("[Previous line"));
    let trace = repeats.flatten().map_or(trace, |(before, _)| before);
    let frames = regex!(r#"(?m)^  File "(.*)", line ([0-9]+)"#).captures_iter(trace);
    let place = frames.filter_map(|it| place(source, &it[1], &it[2])).last();
    Some((said, place))
}

fn rust<'a>(source: &Source, stderr: &'a str) -> Option<(&'a str, Option<Place>)> {
    let Some(found) = regex!(r"panicked at (.*):([0-9]+):[0-9]+:\n(.*)").captures(stderr) else {
        return Some((regex!("stack overflow").find(stderr)?.as_str(), None));
    };
    Some((found.get(3)?.as_str(), place(source, &found[1], &found[2])))
}

fn place(source: &Source, path: &str, line: &str) -> Option<Place> {
    let path = path.replace('\\', "/");
    let file = source.files.iter().position(|file| file.name == path)?;
    let line = line.parse().ok()?;
    Some(Place { file, line })
}

fn explanation(said: &str) -> (FindingKind, Text) {
    let has = |phrases: &[&str]| phrases.iter().any(|phrase| said.contains(phrase));
    let (kind, en, zh) = if has(&["NullPointerException", "'NoneType'", "on a `None` value"]) {
        (
            FindingKind::NullPointer,
            "This line uses something that is not there. Usually the structure is empty, or a loop \
             has gone past the last node.",
            "这一行使用了空值。常见原因是结构为空，或循环越过了最后一个结点。",
        )
    } else if has(&[
        "OutOfBounds",
        "IndexError",
        "out of bounds",
        "out of range",
        "index (is",
    ]) {
        (
            FindingKind::OutOfBounds,
            "This line uses an element that does not exist. With n elements, the indices are 0 to \
             n - 1, and an empty list has none.",
            "这一行访问了不存在的元素。n 个元素的下标是 0 到 n - 1，空表则没有任何元素。",
        )
    } else if has(&["StackOverflowError", "RecursionError", "stack overflow"]) {
        (
            FindingKind::StackOverflow,
            "A recursion went too deep. Check that it has a case in which it stops. If it has, the \
             structure is too deep for recursion, and needs a loop.",
            "递归的层数过多。请检查递归是否有终止条件；如果有，说明结构太深，应改用循环。",
        )
    } else if has(&["by zero", "divisor of zero"]) {
        (
            FindingKind::Crash,
            "This line divides by zero. Often the divisor is a length that has become 0.",
            "这一行做除法或取余时，除数为 0。除数往往是某个已经减到 0 的长度。",
        )
    } else if has(&["with overflow"]) {
        (
            FindingKind::Overflow,
            "The result of this arithmetic does not fit its type. An unsigned number cannot go \
             below 0.",
            "这一行的运算结果超出了其类型的范围。注意无符号数不能小于 0。",
        )
    } else if has(&[
        "InputMismatch",
        "NumberFormat",
        "invalid literal",
        "EOFError",
        "ParseInt",
    ]) {
        (
            FindingKind::Crash,
            "The input is not what this line expects. Compare how you read it with the assignment.",
            "输入与这一行预期的不符。请对照题目的输入格式，检查读入的方式。",
        )
    } else {
        (
            FindingKind::Crash,
            "The program stopped at this line.",
            "程序在这一行出错停止。",
        )
    };
    (kind, Text::new(en, zh))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(language: Language, name: &str, stderr: &str) -> (FindingKind, Option<usize>) {
        let text = format!("class Ring {{}}{}", "\n".repeat(30));
        let finding = finding(&Source::of(language, &[(name, &text)]), stderr).unwrap();
        (finding.kind, finding.line.map(|(_, line)| line))
    }

    #[test]
    fn java_gives_the_innermost_line_outside_the_library() {
        let stderr = "Exception in thread \"main\" java.lang.IndexOutOfBoundsException: Index 3\n\
            \tat java.base/java.util.ArrayList.get(ArrayList.java:4)\n\
            \tat lab.Ring$Node.<init>(Main.java:12)\n\tat lab.Ring.main(Main.java:20)\n";
        let expected = (FindingKind::OutOfBounds, Some(12));
        assert_eq!(found(Language::Java, "张三.java", stderr), expected);
    }

    #[test]
    fn python_gives_the_innermost_line_or_the_recursive_call() {
        let start = "Traceback (most recent call last):\n  File \"a.py\", line 9, in f\n    f()\n";
        let inner = "  File \"a.py\", line 4, in g\n  File \"/usr/lib/heapq.py\", line 2, in h\n";
        let stderr = format!("{start}{inner}AttributeError: 'NoneType' object has no attribute");
        let expected = (FindingKind::NullPointer, Some(4));
        assert_eq!(found(Language::Python, "a.py", &stderr), expected);
        let stderr =
            format!("{start}  [Previous line repeated 9 more times]\n{inner}RecursionError");
        let expected = (FindingKind::StackOverflow, Some(9));
        assert_eq!(found(Language::Python, "a.py", &stderr), expected);
    }

    #[test]
    fn rust_gives_the_line_of_a_panic_and_none_for_a_full_stack() {
        let stderr = "thread 'main' panicked at src\\a.rs:7:5:\nattempt to subtract with overflow";
        let expected = (FindingKind::Overflow, Some(7));
        assert_eq!(found(Language::Rust, "src/a.rs", stderr), expected);
        let stderr = "fatal runtime error: stack overflow, aborting";
        let expected = (FindingKind::StackOverflow, None);
        assert_eq!(found(Language::Rust, "src/a.rs", stderr), expected);
    }
}
