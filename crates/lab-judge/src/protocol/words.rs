//! A protocol in words, for the student and the instructor.

use itertools::Itertools;
use lab_kit::{Lang, Text, text};

use super::Protocol;
use super::input::{Part, Step};
use crate::Remark;

impl Protocol {
    /// The names of the input's parts, in the order in which the program reads them.
    pub(crate) fn order(&self) -> Vec<String> {
        self.parts_read().map(|part| part.name.clone()).collect()
    }

    /// What is typed, in the notation in which keys are written down.
    pub(crate) fn keys(&self) -> String {
        let leaving = self.typing.leaving.iter().cloned().map(Step::Keys);
        let steps = self.typing.steps.iter().cloned().chain(leaving);
        let mut lines = steps.map(|step| match step {
            Step::Whole => "{input}".to_owned(),
            Step::Part(name) => format!("{{{name}}}"),
            Step::Numbers(name) => format!("{{{}..{name}}}", self.typing.first_number()),
            Step::Keys(keys) => keys,
            Step::Gap(gap) => format!("\0{gap}\0"),
        });
        let keys = lines.join(" / ");
        keys.replace(" / \0", "").replace("\0 / ", "")
    }

    /// The description, for the student.
    pub fn remark(&self, lang: Lang) -> Remark {
        let how = self.describe(lang);
        let fact = text!(
            "Your program was run in its own way, and the input below is as it reads it. {how}",
            "评测时已按你的程序自己的方式输入和判读，下面的输入也按它的读入顺序给出。{how}",
        );
        Remark::Fact(fact.render(lang))
    }

    /// How the program departs from the assignment, in a few sentences.
    pub(crate) fn describe(&self, lang: Lang) -> String {
        let sentences = [self.of_order(lang), self.of_keys(lang)]
            .into_iter()
            .flatten();
        let mut sentences = sentences
            .chain(self.of_style(lang))
            .chain(self.of_missing(lang));
        sentences.join(lang.pick(" ", ""))
    }

    /// The lines of the answer that the program does not print, if there are any.
    pub(crate) fn of_missing(&self, lang: Lang) -> Option<String> {
        let missing = &self.reading.as_ref()?.missing;
        let mut labels = missing.iter().map(|label| format!("“{label}”"));
        let labels = labels.join(lang.pick(", ", "、"));
        let sentence = text!(
            "Nothing in its output was recognised as {labels}, which the assignment asks for.",
            "题目要求输出的{labels}，在程序的输出中没有找到。",
        );
        (!missing.is_empty()).then(|| sentence.render(lang))
    }

    fn parts_read(&self) -> impl Iterator<Item = &Part> + Clone {
        self.typing.steps.iter().flat_map(|step| {
            let is_typed = move |part: &&Part| match step {
                Step::Part(name) => *name == part.name,
                _ => *step == Step::Whole,
            };
            self.form.parts.iter().filter(is_typed)
        })
    }

    fn of_order(&self, lang: Lang) -> Option<String> {
        let in_order = |parts: Vec<&Part>| {
            let labels = parts.iter().map(|it| &**it.label.get(lang)).collect_vec();
            match (labels.split_last(), lang) {
                (Some((last, [_, ..])), Lang::En) => {
                    format!("{}, then {last}", labels[..labels.len() - 1].join(", "))
                }
                _ => labels.join("、"),
            }
        };
        let own = in_order(self.parts_read().collect());
        let assigned = in_order(self.form.parts.iter().collect());
        let sentence = text!(
            "The program reads {own}. The assignment asks for {assigned}.",
            "程序依次读入：{own}。题目规定的顺序是：{assigned}。",
        );
        (own != assigned).then(|| sentence.render(lang))
    }

    fn of_keys(&self, lang: Lang) -> Option<String> {
        let steps = &self.typing.steps;
        let quoted = |keys: &String| match &**keys {
            "" => lang.pick("Enter", "回车").to_owned(),
            keys => format!("“{keys}”"),
        };
        let keys_among = |steps: &[Step]| {
            let keys = steps.iter().filter_map(|step| match step {
                Step::Keys(keys) => Some(quoted(keys)),
                _ => None,
            });
            keys.collect_vec()
        };
        let is_data = |step: &Step| !matches!(step, Step::Keys(_) | Step::Gap(_));
        let (first, last) = (
            steps.iter().position(is_data)?,
            steps.iter().rposition(is_data)?,
        );
        let mut after = keys_among(&steps[last..]);
        after.extend(self.typing.leaving.iter().map(quoted));
        let places = [
            (
                keys_among(&steps[..first]),
                Text::new("before the data", "数据之前"),
            ),
            (
                keys_among(&steps[first..last]),
                Text::new("between the data", "数据中间"),
            ),
            (after, Text::new("after the data", "数据之后")),
        ];
        let places = places.into_iter().filter(|(keys, _)| !keys.is_empty());
        let mut places = places.map(|(keys, Text { en, zh })| {
            let keys = keys.join(lang.pick(" ", "、"));
            text!("{keys} {en}", "在{zh}输入{keys}").render(lang)
        });
        let places = places.join(lang.pick(" and ", "，"));
        let sentence = text!(
            "The program waits for {places}. The assignment's input has only the data.",
            "程序需要{places}；题目规定的输入中只有数据。",
        );
        (!places.is_empty()).then(|| sentence.render(lang))
    }

    fn of_style(&self, lang: Lang) -> Vec<String> {
        let typing = &self.typing;
        let has = |is_meant: fn(&Step) -> bool| typing.steps.iter().any(is_meant);
        let fixed = self.form.parts.iter().filter(|it| !typing.has(&it.name));
        let mut fixed = fixed.map(|it| format!("{} = {}", it.label.get(lang), it.items.join(" ")));
        let fixed = fixed.join(lang.pick(", ", "、"));
        let mark = typing.end_mark.unwrap_or_default();
        let has_commas = typing.has_commas || has(|it| *it == Step::Gap(","));
        let as_assigned = self.form.parts.iter().map(|it| Step::Part(it.name.clone()));
        let steps = typing
            .steps
            .iter()
            .filter(|it| **it != Step::Gap(" "))
            .cloned();
        let has_own_lines = typing.has_a_line_for_each_item
            || (steps.eq(as_assigned) && *typing == super::Typing::of(typing.steps.clone()));
        let all = [
            (
                self.has_fixed_parts,
                text!(
                    "It works only for {fixed}.",
                    "程序只能处理 {fixed} 的情形。",
                )
                .render(lang),
            ),
            (
                typing.end_mark.is_some(),
                text!(
                    "It reads a list up to the end mark {mark}, which the assignment does not have.",
                    "程序以 {mark} 作为一组数据的结束标志，题目中没有这个标志。",
                )
                .render(lang),
            ),
        ];
        let fixed = [
            (
                typing.is_numbered || has(|it| matches!(it, Step::Numbers(_))),
                NUMBERED,
            ),
            (!typing.from_zero.is_empty(), FROM_ZERO),
            (has_commas, COMMAS),
            (has_own_lines, OWN_LINES),
            (self.never_ends, NEVER_ENDS),
            (self.reading.is_some(), OTHER_TEXT),
        ];
        let fixed = fixed.map(|(is_so, sentence)| (is_so, sentence.render(lang)));
        let all = all.into_iter().chain(fixed);
        all.filter_map(|(is_so, sentence)| is_so.then_some(sentence))
            .collect()
    }
}

const NUMBERED: Text = Text::new(
    "The user must type the items' numbers, which the assignment's input does not have.",
    "程序要求用户输入各项的编号，题目规定的输入中没有编号。",
);

const FROM_ZERO: Text = Text::new(
    "The program numbers from 0, but the assignment numbers from 1.",
    "程序从 0 开始编号，题目规定从 1 开始。",
);

const COMMAS: Text = Text::new(
    "The program wants commas between items, where the assignment has spaces.",
    "程序要求数据之间用逗号分隔，题目规定用空格。",
);

const OWN_LINES: Text = Text::new(
    "The program wants other line breaks in its input than the assignment's example has.",
    "程序要求的输入换行方式与样例不同。",
);

const NEVER_ENDS: Text = Text::new(
    "The program keeps asking for input after the input has ended, and has to be stopped.",
    "输入结束后，程序仍在反复提示输入，只能强行终止。",
);

const OTHER_TEXT: Text = Text::new(
    "The program prints its answer among other text, or in its own words. The assignment asks for \
     nothing but the answer, laid out like the example.",
    "程序的输出带有提示语等其他文字，或写法与样例不同；题目要求只输出答案，格式与样例一致。",
);
