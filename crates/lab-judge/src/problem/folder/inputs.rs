//! New inputs for a folder's problem: from its generator, or else from its `reads`.

use lab_cards::Random;
use lab_course::{DataFiles, Failure, ProblemFolder};
use lab_kit::course::Scale;
use lab_kit::{Text, text};

use super::FolderExaminer;
use super::program::{OwnProgram, quoted};

/// A generator may read its seed with `atoi`.
const LARGEST_SEED: usize = i32::MAX as usize;

/// How many inputs of each size are tried in place of a failing one.
const TRIES_OF_A_SIZE: usize = 6;

impl FolderExaminer {
    pub(super) fn new_input(
        &self,
        random: &mut Random,
        scale: Scale,
    ) -> Result<Option<String>, Failure> {
        if let Some(generator) = &self.generator {
            let size = scale.size.min(self.largest_size()).max(1);
            return self
                .run_generator(generator, random.number(1..=LARGEST_SEED), size, "")
                .map(Some);
        }
        let reads = self.folder().generating_reads();
        let input = reads.map(|reads| reads.generate(random, scale)).transpose();
        input.map_err(|why| self.fault_in_reads(why))
    }

    /// Offers inputs that are smaller than `input`. A generator's can only be made anew, so those
    /// start from the smallest size.
    pub(super) fn offer_smaller(
        &self,
        input: &str,
        is_wanted: &mut dyn FnMut(String) -> bool,
    ) -> Result<(), Failure> {
        // An input may break a rule that only the statement has. If the solution fails on it, it
        // is of no use.
        let mut offer = |input: String| self.solve(&input, &self.files).is_ok() && is_wanted(input);
        if let Some(reads) = self.folder().generating_reads() {
            let values = reads.read(input).map_err(|why| self.fault_in_reads(why))?;
            reads.smaller(&values).any(offer);
        } else if let Some(generator) = &self.generator {
            let sizes = std::iter::successors(Some(1), |size| Some(size + 1 + size / 8));
            for size in sizes.take_while(|&size| size <= self.largest_size()) {
                let mut has_shorter = false;
                for seed in 1..=TRIES_OF_A_SIZE {
                    let new = self.run_generator(generator, seed, size, "")?;
                    let is_shorter = new.len() < input.len();
                    if is_shorter && offer(new) {
                        return Ok(());
                    }
                    has_shorter |= is_shorter;
                }
                if !has_shorter {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Checks what shrinking and regrading rely on: size 1 works, and a seed decides the input.
    pub(super) fn verify_generator(&self, generator: &OwnProgram) -> Result<(), Failure> {
        self.solve_new(&self.run_generator(generator, 1, 1, "")?)?;
        // A generator ignores its standard input, but another one makes it really run again.
        let run = |stdin| self.run_generator(generator, 1, self.largest_size().min(10), stdin);
        if run("")? != run("\n")? {
            return Err(generator.fault(text!(
                "it prints two different inputs for one seed; take its random numbers from the first argument",
                "种子相同，两次生成的输入却不同；请用第一个参数作为随机种子",
            )));
        }
        Ok(())
    }

    fn run_generator(
        &self,
        generator: &OwnProgram,
        seed: usize,
        size: usize,
        stdin: &str,
    ) -> Result<String, Failure> {
        let files = DataFiles {
            given: self.files.given.clone(),
            ..DataFiles::default()
        };
        let finished = generator.run(&[seed.to_string(), size.to_string()], stdin, &files)?;
        let input = format!(
            "{}\n",
            lab_course::disk::as_text(finished.run.stdout.as_bytes()).trim_end_matches('\n')
        );
        let invalid = || {
            let (Text { en, zh }, shown) =
                (self.exercise.reads()?.read(&input).err()?, quoted(&input));
            Some(
                text!(
                    "its input does not fit `reads`: {en}{shown}",
                    "生成的输入不符合 reads：{zh}{shown}"
                )
                .to_strings(),
            )
        };
        let empty =
            || (input == "\n").then(|| text!("it prints nothing", "没有任何输出").to_strings());
        match finished.trouble().or_else(empty).or_else(invalid) {
            None => Ok(input),
            Some(Text { en, zh }) => Err(generator.fault(text!(
                "with the seed {seed} and the size {size}, {en}",
                "种子为 {seed}、规模为 {size} 时，{zh}",
            ))),
        }
    }

    /// The largest size that the generator is known to allow.
    fn largest_size(&self) -> usize {
        let sizes = self
            .exercise
            .stages()
            .values()
            .flat_map(|stage| &stage.generated);
        sizes.copied().max().unwrap_or(1)
    }

    pub(super) fn fault_in_reads(&self, Text { en, zh }: Text<String>) -> Failure {
        self.folder()
            .fault(ProblemFolder::SETTINGS, text!("{en}", "{zh}"))
    }
}
