//! Turns a function's statements into steps, labelled with its comments or else its code.
//!
//! A condition is always shown as code. Its comment may say the opposite, or describe the branch.

use std::ops::Range;

use itertools::Itertools;
use lab_kit::{Lang, layout, text};
use lab_syntax::{Flow, Jump, Loop, Statement, Syntax};

use super::transfers::Transfer;
use crate::comments;
use crate::figures::flowchart::step::{Case, Step, Symbol, go_on};

/// A longer comment is an explanation, and not a label. Widths count a Chinese character as two.
const WIDEST_COMMENT: usize = 72;
const WIDEST_CONDITION: usize = 120;

pub(super) struct Translator<'a> {
    pub(super) syntax: &'a Syntax,
    pub(super) lang: Lang,
    /// Whether a `return` ends the program.
    pub(super) is_main: bool,
    /// Whether to save room, with shorter labels and no remarks.
    pub(super) is_brief: bool,
    /// The parts that are shown as one symbol each.
    pub(super) folded: &'a [Range<usize>],
}

impl Translator<'_> {
    pub(super) fn function(&self, body: &[Statement]) -> Vec<Step> {
        let mut steps = self.block(body);
        self.lead_to_the_end(&mut steps);
        steps
    }

    /// A `return` that comes last needs no end of its own.
    fn lead_to_the_end(&self, steps: &mut Vec<Step>) {
        match steps.last_mut() {
            Some(Step::Return(words)) if words == self.end() => drop(steps.pop()),
            Some(Step::Return(words)) => {
                let step = Step::process(words.clone());
                steps.pop();
                steps.push(step);
            }
            Some(Step::Choice(_, yes, no)) => {
                self.lead_to_the_end(yes);
                self.lead_to_the_end(no);
            }
            _ => {}
        }
    }

    fn end(&self) -> &'static str {
        self.lang.pick("End", "结束")
    }

    fn block(&self, mut rest: &[Statement]) -> Vec<Step> {
        let mut steps = Vec::new();
        // What follows a jump is never run, so it is not drawn.
        while let Some(first) = rest.first().filter(|_| go_on(&steps)) {
            let folds = (self.folded.iter()).filter(|it| it.start == first.range.start);
            let count = if let Some(end) = folds.map(|fold| fold.end).max() {
                let count = rest.partition_point(|it| it.range.start < end);
                steps.push(self.summary(&rest[..count]));
                count
            } else if is_simple(first) {
                let is_open =
                    |it: &Statement| !self.folded.iter().any(|fold| fold.start == it.range.start);
                let count = rest
                    .iter()
                    .take_while(|it| is_simple(it) && is_open(it))
                    .count();
                steps.extend(self.run(&rest[..count]));
                count
            } else {
                steps.extend(self.control(first));
                1
            };
            rest = &rest[count..];
        }
        self.merged(steps)
    }

    fn control(&self, statement: &Statement) -> Vec<Step> {
        let lang = self.lang;
        let condition = |test: &Range<usize>| cut(&self.code(test), WIDEST_CONDITION);
        let mut steps = Vec::new();
        let step = match &statement.flow {
            Flow::If { test, yes, no } => {
                let mut no = self.block(no);
                // A remark would break a chain of `else if` apart.
                if let [Step::Remark(_), Step::Choice(..)] = no[..] {
                    no.remove(0);
                }
                Step::Choice(condition(test), self.block(yes), no)
            }
            Flow::Loop { kind, body } => {
                let mut body = self.block(body);
                match kind {
                    Loop::TestFirst {
                        start,
                        test,
                        update,
                    } => {
                        let process =
                            |code: &Range<usize>| Step::process(self.label(&self.code(code)));
                        steps.extend(start.iter().map(process));
                        let update = update.iter().map(process).collect();
                        Step::Loop(test.as_ref().map(condition), body, update)
                    }
                    Loop::TestLast(test) => Step::DoWhile(body, condition(test)),
                    Loop::Each { item, items } => {
                        let (item, items) = (self.code(item), condition(items));
                        let item = item.trim_start_matches('&').trim();
                        let next = text!("{item} = the next item", "{item} = 下一项");
                        body.insert(0, Step::process(next.render(lang)));
                        let test = text!("more in {items}", "{items} 还有下一项").render(lang);
                        Step::Loop(Some(test), self.merged(body), Vec::new())
                    }
                }
            }
            Flow::Switch { value, cases } => {
                Step::Switch(format!("{} = ?", condition(value)), self.cases(cases))
            }
            Flow::Jump(jump) => return vec![Step::Jump(*jump)],
            Flow::Return(Some(value)) if !self.is_main || !self.is_status(value) => {
                let value = self.label(&self.code(value));
                return vec![Step::Return(
                    text!("return {value}", "返回 {value}").render(lang),
                )];
            }
            Flow::Return(_) => return vec![Step::Return(self.end().to_owned())],
            Flow::Exit => {
                let code = self.code(&statement.range);
                let is_thrown = code.starts_with("throw") || code.starts_with("raise");
                return vec![Step::Return(match (is_thrown, self.is_main) {
                    (true, _) => lang.pick("Throw an exception", "抛出异常").to_owned(),
                    (_, true) => self.end().to_owned(),
                    _ => lang.pick("Exit the program", "退出程序").to_owned(),
                })];
            }
            Flow::Plain | Flow::Declaration => return self.run(std::slice::from_ref(statement)),
        };
        let remark = self.comment_on(statement).filter(|_| !self.is_brief);
        steps.extend(remark.map(Step::Remark));
        steps.push(step);
        steps
    }

    /// Whether the value that `main` returns is only a constant, which says nothing.
    fn is_status(&self, value: &Range<usize>) -> bool {
        !self.code(value).contains(|c: char| c.is_lowercase())
    }

    /// Cases that have no statements are joined to the next.
    fn cases(&self, cases: &[lab_syntax::Case]) -> Vec<Case> {
        let groups = cases.split_inclusive(|case| !case.body.is_empty());
        let joined = groups.map(|group| {
            let last = &group[group.len() - 1];
            let name = |case: &lab_syntax::Case| match &case.label {
                Some(label) => self.code(label).trim_start_matches("case ").to_owned(),
                None => self.lang.pick("others", "其他").to_owned(),
            };
            let mut label = cut(&group.iter().map(name).join(", "), WIDEST_CONDITION);
            let label_end = (last.label.as_ref()).map_or(last.start + "default".len(), |it| it.end);
            let label_end = self.syntax.text().floor_char_boundary(label_end);
            let is_one_line = |gap: &str| !gap.contains('\n') && gap.trim_end().ends_with("break;");
            let comment = comments::beside(self.syntax, label_end)
                .or_else(|| comments::following(self.syntax, label_end, is_one_line))
                .or_else(|| comments::above(self.syntax, group[0].start));
            if let Some(comment) = comment {
                label = format!("{label} {}", cut(&comment, 24));
            }
            Case {
                label,
                is_default: group.iter().any(|case| case.label.is_none()),
                steps: self.block(&last.body),
            }
        });
        let mut cases = joined.collect_vec();
        // The last case needs no `break`, but is drawn more compactly with one.
        if let Some(last) = cases.last_mut().filter(|it| go_on(&it.steps)) {
            last.steps.push(Step::Jump(Jump::OutOfSwitch));
        }
        cases
    }

    /// One symbol for `statements`: their comment or their first line, and where they are.
    fn summary(&self, statements: &[Statement]) -> Step {
        let (first, text) = (&statements[0], self.syntax.text());
        let range = first.range.start..statements[statements.len() - 1].range.end;
        let comment = self.comment_on(first).filter(|_| statements.len() == 1);
        let words = comment.unwrap_or_else(|| {
            let head = first.range.start..head_end(first, text);
            let transfer = Transfer::of(self.syntax, head.clone()).filter(|_| is_simple(first));
            let words = transfer.map_or(self.code(&head), |it| it.label(self.lang));
            format!("{} …", cut(&words, 34).trim_end_matches(['…', '{', ' ']))
        });
        let [from, to] = [range.start, range.end].map(|it| text[..it].matches('\n').count() + 1);
        let place = match from == to {
            true => text!("(line {from})", "（第 {from} 行）").render(self.lang),
            false => text!("(lines {from} to {to})", "（第 {from}～{to} 行）").render(self.lang),
        };
        Step::Action(Symbol::Summary, vec![words, place])
    }

    /// The comment above a statement, or at the end of its first line.
    fn comment_on(&self, statement: &Statement) -> Option<String> {
        let (start, text) = (statement.range.start, self.syntax.text());
        let head = self
            .syntax
            .tokens_in(start..head_end(statement, text))
            .last();
        let beside = || comments::beside(self.syntax, head?.range().end);
        let comment = comments::above(self.syntax, start).or_else(beside);
        comment.filter(|it| is_label(it))
    }

    pub(super) fn code(&self, range: &Range<usize>) -> String {
        self.syntax.bare_code(range.clone())
    }

    pub(super) fn label(&self, words: &str) -> String {
        cut(words, if self.is_brief { 36 } else { 48 })
    }
}

fn is_simple(statement: &Statement) -> bool {
    matches!(statement.flow, Flow::Plain | Flow::Declaration)
}

pub(super) fn is_label(comment: &str) -> bool {
    layout::width(comment) <= WIDEST_COMMENT
}

/// Where the first line of `statement` ends, or the first statement inside it starts.
fn head_end(statement: &Statement, text: &str) -> usize {
    let line = text[statement.range.clone()].lines().next().unwrap_or("");
    let inner = statement.blocks().into_iter().flatten().next();
    (statement.range.start + line.len()).min(inner.map_or(usize::MAX, |it| it.range.start))
}

/// At most `widest` columns of `text`, with an ellipsis if there is more.
fn cut(text: &str, widest: usize) -> String {
    let mut width = 0;
    let end = text.char_indices().find(|&(_, c)| {
        width += layout::width(c.encode_utf8(&mut [0; 4]));
        width > widest
    });
    end.map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
