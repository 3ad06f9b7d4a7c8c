//! Recognises a program that works on data of its own: random numbers, or values that are fixed in
//! its source.
//!
//! Such a program does not read the assignment's input, so these runs use its plain input and
//! output.

use std::thread::sleep;
use std::time::{Duration, SystemTime};

use itertools::Itertools;
use lab_course::{Failure, Values, shorten};
use lab_kit::course::Behaviour;
use lab_kit::{Text, text};

use super::columns::Column;
use crate::{Built, Exam, Question, regex};

/// How many inputs each claim is tested on.
const INPUTS: usize = 4;

/// A fixed value is looked for up to this.
const HIGHEST_FIXED: i64 = 60;

/// The answer for a shorter list may be printed by chance.
const LOWEST_FIXED_COUNT: i64 = 4;

/// An answer's items may be this far apart among the numbers that are printed.
const WIDEST_STRIDE: usize = 4;

/// A date or a running time changes fewer of the printed numbers than this.
const LEAST_RANDOM_ITEMS: usize = 3;

/// So many items take the place of the rest of an input.
const SPARE_ITEMS: usize = 200;

const SHORTEST_ANSWER: usize = 6;
const LONGEST_QUOTE: usize = 40;
const OUTPUT_BYTES: u64 = 64 << 10;

const RANDOM: Text = Text::new(
    "Your program prints something different each time that it is given the same input, so it \
     seems to make up its data with random numbers. Read all the data from the input instead.",
    "对同一组输入，你的程序每次运行的输出都不一样，看来数据是随机生成的。请改为从输入读取全部数据。",
);

struct Probe<'a> {
    exam: &'a Exam,
    built: &'a Built,
    /// Inputs of different sizes, the largest first, and what the program prints for each.
    runs: Vec<(Question, String)>,
}

/// Says which of the data the program does not take from its input, if that can be shown.
pub(super) fn find(exam: &Exam, built: &Built) -> Result<Option<Text<String>>, Failure> {
    // Learning has shown that such a program answers the input that it is given.
    if built.protocol.is_some() {
        return Ok(None);
    }
    let mut probe = Probe {
        exam,
        built,
        runs: Vec::new(),
    };
    let questions = exam.extra_questions(0, 2 * INPUTS).unwrap_or_default();
    if probe.is_random(questions.last().unwrap_or(exam.example()))? {
        return Ok(Some(RANDOM.to_strings()));
    }
    for question in questions.into_iter().rev().take(INPUTS) {
        let Some(output) = probe.output(&question.input)? else {
            return Ok(None);
        };
        probe.runs.push((question, output));
    }
    if let Some(description) = probe.fixed_case() {
        return Ok(Some(description));
    }
    match probe.fixed_number()? {
        None => probe.unread_items(),
        found => Ok(found),
    }
}

impl Probe<'_> {
    /// What the program prints for `input`. `None` if it does not end normally.
    fn output(&self, input: &str) -> Result<Option<String>, Failure> {
        let (built, files) = (self.built, self.exam.problem.examiner.data_files());
        let run = built.run(
            &[],
            input,
            &files,
            built.limits(OUTPUT_BYTES).after(usize::MAX),
        )?;
        let has_finished = run.ending.status().is_ok() && !built.has_crashed(&run);
        Ok(has_finished.then_some(run.stdout))
    }

    fn is_random(&self, Question { input, .. }: &Question) -> Result<bool, Failure> {
        let differ = |one: &str, other: &str| {
            let pairs = items(one).into_iter().zip(items(other));
            pairs.filter(|(a, b)| a != b).count() >= LEAST_RANDOM_ITEMS
        };
        // In C, outputs that always differ are more often a sign of uninitialised memory. The usual
        // seed there is the time in seconds, which changes at most once in three quick runs.
        let steady_output = || {
            let outputs = [
                self.output(input)?,
                self.output(input)?,
                self.output(input)?,
            ];
            Ok::<_, Failure>(outputs.into_iter().flatten().duplicates().next())
        };
        let Some(first) = self
            .output(input)?
            .filter(|it| items(it).len() >= LEAST_RANDOM_ITEMS)
        else {
            return Ok(false);
        };
        let Some(before) = steady_output()? else {
            let differs = self.output(input)?.is_some_and(|it| differ(&first, &it));
            return Ok(differs && !self.built.language.is_c_or_cpp());
        };
        wait_for_next_second();
        Ok(steady_output()?.is_some_and(|after| differ(&before, &after)))
    }

    /// Looks for a number that the program does not read, and a value that gives its answers.
    fn fixed_number(&self) -> Result<Option<Text<String>>, Failure> {
        let inputs = self
            .runs
            .iter()
            .map(|(asked, _)| self.exam.read(&asked.input));
        let inputs: Vec<Values> = inputs.flatten().collect();
        let columns = inputs.first().map(Column::all).unwrap_or_default();
        for column in columns.iter().filter(|it| it.is_number()) {
            let lowest = if column.is_count {
                LOWEST_FIXED_COUNT
            } else {
                0
            };
            let mut possible = (lowest..=HIGHEST_FIXED).collect_vec();
            for values in &inputs {
                if possible.is_empty() {
                    break;
                }
                // A list must be long enough for any count, and the program ignores the rest.
                let values = match column.is_count {
                    true => column.set(values, HIGHEST_FIXED),
                    false => values.clone(),
                };
                // A program that reads the number last gets some fixed value when the input ends.
                for more in ["", "3\n"] {
                    let output = self.output(&(column.left_out(&values) + "\n" + more))?;
                    let output = output.unwrap_or_default();
                    possible.retain(|&it| self.has_answer(&output, &column.set(&values, it)));
                }
            }
            // A program that reads a list to its end is not limited to the longest.
            possible.retain(|&number| number < HIGHEST_FIXED);
            if let ([number], INPUTS) = (&possible[..], inputs.len()) {
                let Text { en, zh } = &column.label;
                let description = text!(
                    "Your program does not read {en}: it is fixed at {number}. With that value the \
                     answers are right, so read {en} from the input, at the place that the \
                     assignment gives.",
                    "你的程序没有读入{zh}，而是把它固定为 {number}。按这个值算出的答案是对的，\
                     请按题目规定的次序从输入读取{zh}的值。",
                );
                return Ok(Some(description.to_strings()));
            }
        }
        Ok(None)
    }

    /// Whether the items of the right answer to `values` are in `output`.
    fn has_answer(&self, output: &str, values: &Values) -> bool {
        let examiner = &self.exam.problem.examiner;
        let behaviour = |input: String| examiner.behaviour(&input, &examiner.data_files(), &[]);
        let Some(Ok(Behaviour::Prints(answer))) = self.exam.valid(values).map(behaviour) else {
            return false;
        };
        is_spread_in(&items(&answer), &items(output))
    }

    /// Looks for a case whose answer the program prints, whatever its input is.
    fn fixed_case(&self) -> Option<Text<String>> {
        let mut outputs = self.runs.iter().map(|(_, output)| output);
        let printed = items(outputs.all_equal_value().ok()?);
        let mut cases = self.exam.questions.iter().filter(|case| !case.is_random());
        let case = cases.find(|case| {
            // A short answer may be printed by chance, and so may a count such as 1 2 3 4 5.
            let wanted = items(&case.expected);
            let is_count = wanted
                .iter()
                .zip(1..)
                .all(|(item, number)| item.parse() == Ok(number));
            // The start of a longer list is the answer to some other input.
            let is_last = |stride| {
                (0..stride).any(|skipped| {
                    let backwards = printed.iter().rev().skip(skipped).step_by(stride);
                    backwards.take(wanted.len()).eq(wanted.iter().rev())
                })
            };
            wanted.len() >= SHORTEST_ANSWER && !is_count && (1..=WIDEST_STRIDE).any(is_last)
        })?;
        let input = shorten(&case.input.split_whitespace().join(" "), LONGEST_QUOTE);
        let description = text!(
            "Your program always prints the answer to one input, `{input}`, so its data are fixed \
             in the program. Read all the data from standard input instead, as with scanf or cin.",
            "无论输入什么，你的程序都输出“{input}”这组数据的答案，可见数据是写定在程序里的。\
             请改用 scanf、cin 等从标准输入读取全部数据。",
        );
        Some(description.to_strings())
    }

    /// Looks for a number of items after which the input can be cut off with no effect.
    fn unread_items(&self) -> Result<Option<Text<String>>, Failure> {
        // A program that rejects its input, or quits its menu, also reads little of it.
        let outputs = self.runs.iter().map(|(_, output)| items(output));
        let answers = outputs.filter(|items| items.len() >= LEAST_RANDOM_ITEMS);
        if answers.unique().count() < INPUTS - 1 {
            return Ok(None);
        }
        // Items that are read may happen not to matter, so ones are also put in their place.
        let is_enough = |(asked, output): &(Question, String), count: usize| {
            let start = asked.input.split_whitespace().take(count).join(" ");
            for rest in [String::new(), " 1".repeat(SPARE_ITEMS)] {
                if self.output(&format!("{start}{rest}\n"))?.as_ref() != Some(output) {
                    return Ok(false);
                }
            }
            Ok::<_, Failure>(true)
        };
        let length = |(asked, _): &(Question, String)| asked.input.split_whitespace().count();
        let (mut too_few, mut enough) = (0, length(&self.runs[0]));
        while enough - too_few > 1 {
            let middle = too_few.midpoint(enough);
            match is_enough(&self.runs[0], middle)? {
                true => enough = middle,
                false => too_few = middle,
            }
        }
        // The last item or two may be read, and yet happen not to matter.
        if self
            .runs
            .iter()
            .filter(|run| length(run) > enough + 2)
            .count()
            < 2
        {
            return Ok(None);
        }
        // A program that takes some item for a count needs more of one input than of another.
        let mut exact = 1;
        for run in &self.runs[1..] {
            if !is_enough(run, enough)? {
                return Ok(None);
            }
            exact += usize::from(!is_enough(run, too_few)?);
        }
        if exact < INPUTS - 1 {
            return Ok(None);
        }
        let items = match enough {
            1 => "item".to_owned(),
            _ => format!("{enough} items"),
        };
        let description = text!(
            "Your program uses only the first {items} of the input: it prints the same if the rest \
             is left out. If a size or any other data are fixed in the program, or come from random \
             numbers, read them from the input instead.",
            "你的程序只用到了输入的前 {enough} 项：去掉其余的部分，输出也不变。\
             如果个数或其他数据是写定在程序里的，或是随机生成的，请改为从输入读取。",
        );
        Ok(Some(description.to_strings()))
    }
}

/// Whether the `wanted` items are among the `printed` ones, evenly spaced.
fn is_spread_in(wanted: &[&str], printed: &[&str]) -> bool {
    let mut places = (0..printed.len()).cartesian_product(1..=WIDEST_STRIDE);
    !wanted.is_empty()
        && places.any(|(start, stride)| {
            let spaced = printed[start..].iter().step_by(stride);
            spaced.take(wanted.len()).eq(wanted)
        })
}

/// The numbers and cards in an output.
pub(super) fn items(output: &str) -> Vec<&str> {
    let found = regex!(r"(?-u:\b)[SHDC][2-9TJQKA](?-u:\b)|[0-9]+").find_iter(output);
    found.map(|item| item.as_str()).collect()
}

/// The margin is for C's `time`, which may lag a little behind the system's clock.
fn wait_for_next_second() {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    sleep(Duration::from_millis(u64::from(1030 - now.subsec_millis())));
}
