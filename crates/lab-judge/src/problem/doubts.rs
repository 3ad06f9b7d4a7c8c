//! What is probably wrong with an instructor's problem, though it can be graded.

use itertools::Itertools;
use lab_course::{Failure, ProblemFolder};
use lab_kit::text;

use crate::{Exam, Likeness, Question};

impl Exam {
    /// The places where the statement or the cases seem to disagree with how programs are graded.
    pub fn doubts(&self) -> Result<Vec<Failure>, Failure> {
        let Some(folder) = self.exercise().folder() else {
            return Ok(Vec::new());
        };
        let doubts = [self.stale_example(folder)?, self.other_layout(folder)];
        Ok(doubts.into_iter().flatten().collect())
    }

    /// After a change of rule, the statement's example is easily forgotten.
    fn stale_example(&self, folder: &ProblemFolder) -> Result<Option<Failure>, Failure> {
        let is_input = |block: &str, case: &Question| {
            block.split_whitespace().eq(case.input.split_whitespace())
        };
        let blocks = folder.code_blocks()?;
        for (case, at) in self.public_questions().cartesian_product(0..blocks.len()) {
            if !case.files.written.is_empty() || !is_input(&blocks[at], case) {
                continue;
            }
            // Some statements show all their inputs first. The other language shows them again.
            let is_answer = |block: &String| case.check(block).is_ok_and(|it| it == Likeness::Same);
            let later = blocks[at + 1..].iter();
            let mut later = later.take_while_inclusive(|it| !is_input(it, case));
            if at + 1 < blocks.len() && !later.any(is_answer) {
                let name = &case.name;
                return Ok(Some(folder.fault("README.md", text!(
                    "the statement shows the input of the case `{name}`, but the block after it is not its answer",
                    "题目说明中给出了测试用例“{name}”的输入，但紧接着的代码块不是它的答案",
                ))));
            }
        }
        Ok(None)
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
