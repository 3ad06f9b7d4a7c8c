//! What is probably wrong with an instructor's problem, though it can be graded.

use itertools::Itertools;
use lab_course::{Failure, ProblemFolder};
use lab_kit::text;

use super::folder::quoted;
use crate::{Exam, Likeness};

impl Exam {
    /// The places where the statement or the cases seem to disagree with how programs are graded.
    pub fn doubts(&self) -> Result<Vec<Failure>, Failure> {
        let Some(folder) = self.exercise().folder() else {
            return Ok(Vec::new());
        };
        let mut doubts = folder.slips();
        for (path, blocks) in folder.code_blocks()? {
            let stale = self.stale_example(&blocks, folder);
            doubts.extend(stale.map(|why| folder.fault(path, why)));
        }
        doubts.extend(self.other_layout(folder));
        Ok(doubts)
    }

    /// Either the solution is wrong, or the example was forgotten after a change of rule.
    fn stale_example(&self, blocks: &[String], folder: &ProblemFolder) -> Option<Failure> {
        let cases = self.public_questions();
        let mut cases = cases.filter(|case| case.files.written.is_empty());
        let (case, shown) = cases.find_map(|case| {
            let is_input = |it: &&String| it.split_whitespace().eq(case.input.split_whitespace());
            let is_answer = |it: &String| case.check(it).is_ok_and(|it| it == Likeness::Same);
            // Some statements show all their inputs first, so any later block may be the answer.
            let mut later = blocks.iter().skip_while(|it| !is_input(it)).skip(1);
            let next = later.clone().next()?;
            (!later.any(is_answer)).then_some((case, next))
        })?;
        let (name, shown, answer) = (&case.name, quoted(shown), quoted(&case.expected));
        let source = folder.solution.as_ref().map_or("cases/", |it| &it.shown);
        Some(Failure::from(text!(
            "this statement and {source} seem to disagree on the case `{name}`. After its input, the statement shows:{shown}\nBut programs are graded against:{answer}",
            "此题目说明与 {source} 对测试用例“{name}”给出的答案似乎不一致。题目说明在输入之后写的是：{shown}\n而评测所用的答案是：{answer}",
        )))
    }

    /// A program that reads whole lines needs the generated inputs to be laid out like the example.
    fn other_layout(&self, folder: &ProblemFolder) -> Option<Failure> {
        let (reads, example) = (folder.generating_reads()?, self.example());
        let generated = reads.read(&example.input).ok()?.to_string();
        let layout = |input: &str| {
            let items = input.lines().map(|line| line.split_whitespace().count());
            items.filter(|&count| count > 0).collect_vec()
        };
        let name = &example.name;
        (layout(&generated) != layout(&example.input)).then(|| {
            folder.fault(ProblemFolder::SETTINGS, text!(
                "generated inputs break their lines differently from the case `{name}`, which may fail programs that read whole lines; use `same_line` or `per_line` in `reads`",
                "生成的输入与测试用例“{name}”的分行方式不同，按行读入的程序可能因此出错；请在 reads 中使用 same_line 或 per_line",
            ))
        })
    }
}
