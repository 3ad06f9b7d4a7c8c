//! Reading an algorithm that is written as indented lines.

use std::iter::Peekable;

use lab_course::{Failure, shorten};
use lab_kit::text;

use super::step::Step;

/// More would not be legible on one page.
const MOST_LINES: usize = 40;
const LONGEST_LINE: usize = 120;

const IF: [&str; 3] = ["if", "若", "如果"];
const ELSE: [&str; 2] = ["else", "否则"];
const WHILE: [&str; 2] = ["while", "当"];
const RETURN: [&str; 2] = ["return", "返回"];
const JUMP: [&str; 4] = ["break", "continue", "goto", "跳出"];
const ENDS: [&str; 5] = ["start", "begin", "end", "开始", "结束"];
const TRANSFER: [&str; 8] = [
    "input", "read", "output", "print", "输入", "读入", "输出", "打印",
];

/// The remaining lines, each with its indentation.
type Lines<'a> = Peekable<std::vec::IntoIter<(usize, &'a str)>>;

pub(super) fn read(source: &str) -> Result<Vec<Step>, Failure> {
    let mut lines = Vec::new();
    for line in source.lines().filter(|line| !line.trim().is_empty()) {
        let width = |c| match c {
            '\t' => 4,
            '\u{3000}' => 2,
            _ => 1,
        };
        let indent = line
            .chars()
            .take_while(|c| c.is_whitespace())
            .map(width)
            .sum();
        lines.push((indent, line.trim().trim_end_matches([':', '：', '?', '？'])));
    }
    // Every chart is given its own start and end.
    let outermost = lines.first().map_or(0, |&(indent, _)| indent);
    lines.retain(|&(indent, line)| indent > outermost || after(&ENDS, line) != Some(""));
    if !(1..=MOST_LINES).contains(&lines.len()) {
        return Err(text!(
            "a flowchart has from 1 to {MOST_LINES} lines",
            "一张流程图应有 1～{MOST_LINES} 行"
        )
        .into());
    }
    let mut lines = lines.into_iter().peekable();
    let steps = block(&mut lines)?;
    lines
        .next()
        .map_or(Ok(steps), |(_, line)| Err(misplaced(line)))
}

/// Reads the lines with the same indentation as the next one, and everything nested under them.
fn block(lines: &mut Lines) -> Result<Vec<Step>, Failure> {
    let indent = lines.peek().map_or(0, |&(indent, _)| indent);
    let mut steps = Vec::new();
    while let Some((_, line)) = lines.next_if(|&(own, _)| own == indent) {
        steps.push(step(line, indent, lines)?);
    }
    Ok(steps)
}

fn step(line: &str, indent: usize, lines: &mut Lines) -> Result<Step, Failure> {
    let body = under(indent, lines)?;
    let words = |text| shorten(text, LONGEST_LINE);
    // A line is a condition only if it has a body, since ordinary steps may start with 当前 or 若干.
    if body.is_empty() {
        let starts = |keywords| after(keywords, line).is_some();
        return if after(&ELSE, line) == Some("") || starts(&JUMP) {
            Err(misplaced(line))
        } else if starts(&RETURN) || after(&ENDS, line) == Some("") {
            Ok(Step::Return(words(line)))
        } else if starts(&TRANSFER) {
            Ok(Step::transfer(words(line)))
        } else {
            Ok(Step::process(words(line)))
        };
    }
    if let Some(test) = after(&WHILE, line) {
        return Ok(Step::Loop(Some(words(test)), body, Vec::new()));
    }
    let test = after(&IF, line).ok_or_else(|| misplaced(line))?;
    let other = lines.next_if(|&(own, line)| own == indent && after(&ELSE, line).is_some());
    let otherwise = match other.and_then(|(_, line)| after(&ELSE, line)) {
        None => Vec::new(),
        Some("") => under(indent, lines)?,
        Some(rest) => vec![step(rest, indent, lines)?],
    };
    Ok(Step::Choice(words(test), body, otherwise))
}

fn under(indent: usize, lines: &mut Lines) -> Result<Vec<Step>, Failure> {
    match lines.peek() {
        Some(&(next, _)) if next > indent => block(lines),
        _ => Ok(Vec::new()),
    }
}

/// What follows the first word of `line`, if that is one of the `keywords`.
fn after<'a>(keywords: &[&str], line: &'a str) -> Option<&'a str> {
    keywords.iter().find_map(|keyword| {
        let (start, rest) = line.split_at_checked(keyword.len())?;
        let goes_on = keyword.is_ascii() && rest.starts_with(|c: char| c.is_ascii_alphanumeric());
        (start.eq_ignore_ascii_case(keyword) && !goes_on).then_some(rest.trim())
    })
}

fn misplaced(line: &str) -> Failure {
    let line = shorten(line, LONGEST_LINE);
    Failure::from(text!(
        "look at `{line}`: only `if`, `else` and `while` have indented lines under them, and a `for` or a `break` must be written with those",
        "请检查“{line}”：只有“若”“否则”“当”的下面才有缩进的行，for 循环和中途跳出也须改用它们来写",
    ))
}

#[cfg(test)]
mod tests {
    use super::Step::*;
    use super::*;

    #[test]
    fn indentation_makes_loops_and_choices() {
        let steps = read(
            "开始\n输入 n\n当 n > 0：\n\t如果 a\n\t\t当前结点后移\n\tElse if b\n\t\treadjust\n",
        );
        let inner = Choice("b".into(), vec![Step::process("readjust")], vec![]);
        let choice = Choice("a".into(), vec![Step::process("当前结点后移")], vec![inner]);
        assert_eq!(
            steps.unwrap(),
            [
                Step::transfer("输入 n"),
                Loop(Some("n > 0".into()), vec![choice], vec![])
            ]
        );
    }

    #[test]
    fn what_cannot_be_drawn_is_refused() {
        let long = "a\n".repeat(MOST_LINES + 1);
        for source in [
            "",
            "while a\n  break",
            "a\n  b",
            "else\n  b",
            "if a\n    b\n  c",
            &long,
        ] {
            assert!(read(source).is_err(), "{source}");
        }
    }
}
