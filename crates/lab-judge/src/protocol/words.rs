//! A protocol in words, for the student and the instructor.

use std::iter::repeat;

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

    /// The description for the student, whose advice has the rest.
    pub fn remark(&self, lang: Lang) -> Option<Remark> {
        let how = self.departures(Text::new("Your program", "你的程序"), lang);
        let how = how.join(lang.pick(" ", ""));
        let fact = match self.reads_as_assigned() {
            true => how.clone(),
            false => text!(
                "{how} It was run in its own way, and the input below is as it reads it.",
                "{how}评测时已按它自己的方式输入，下面的输入也按这种方式给出。",
            )
            .render(lang),
        };
        (!how.is_empty()).then_some(Remark::Fact(fact))
    }

    /// How the program departs from the assignment, in a few sentences.
    pub(crate) fn describe(&self, lang: Lang) -> String {
        let mut sentences = self.departures(Text::new("The program", "程序"), lang);
        sentences.extend(self.shortfalls(lang));
        sentences.join(lang.pick(" ", ""))
    }

    /// A sentence for each departure that costs more than `presentation` does.
    pub(crate) fn shortfalls(&self, lang: Lang) -> Vec<String> {
        let comma = lang.pick(", ", "、");
        let value = |part: &Part| format!("{} = {}", part.label.get(lang), part.items.join(" "));
        let fixed = self.fixed.iter().map(value).join(comma);
        let of_fixed = text!(
            "It works only for {fixed}.",
            "程序只能处理 {fixed} 的情形。"
        );
        let mut sentences = Vec::from_iter((!fixed.is_empty()).then(|| of_fixed.render(lang)));
        if let Some(reading) = self.reading.as_ref().filter(|it| !it.missing.is_empty()) {
            let quoted = |label| format!("“{label}”");
            let missing = reading.missing.iter().map(quoted).join(comma);
            let of_missing = text!(
                "Nothing in your output was recognised as {missing}, which the example has.",
                "你的输出中没有找到样例里的{missing}。",
            );
            sentences.push(of_missing.render(lang));
        }
        sentences
    }

    /// The first sentence is about `who`, and the others say "it".
    fn departures(&self, who: Text, lang: Lang) -> Vec<String> {
        let all = [self.of_order(lang), self.of_keys(lang)].into_iter();
        let all = all.flatten().chain(self.of_style(lang));
        let subjects = [who].into_iter().chain(repeat(Text::new("It", "程序")));
        let sentence = |(Text { en, zh }, rest): (Text, String)| {
            text!("{en} {rest}", "{zh}{rest}").render(lang)
        };
        subjects.zip(all).map(sentence).collect()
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
            "reads {own}. The assignment asks for {assigned}.",
            "依次读入：{own}。题目规定的顺序是：{assigned}。",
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
            "waits for {places}. The assignment's input has only the data.",
            "需要{places}；题目规定的输入中只有数据。",
        );
        (!places.is_empty()).then(|| sentence.render(lang))
    }

    fn of_style(&self, lang: Lang) -> Vec<String> {
        let typing = &self.typing;
        let has = |is_meant: fn(&Step) -> bool| typing.steps.iter().any(is_meant);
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
        let end_mark = text!(
            "reads a list up to the end mark {mark}, which the assignment does not have.",
            "以 {mark} 作为一组数据的结束标志，题目中没有这个标志。",
        );
        let others = [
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
        let others = others.into_iter().filter(|(is_so, _)| *is_so);
        let others = others.map(|(_, sentence)| sentence.render(lang));
        let end_mark = typing.end_mark.map(|_| end_mark.render(lang));
        end_mark.into_iter().chain(others).collect()
    }
}

const NUMBERED: Text = Text::new(
    "wants the items' numbers to be typed, which the assignment's input does not have.",
    "要求用户输入各项的编号，题目规定的输入中没有编号。",
);

const FROM_ZERO: Text = Text::new(
    "numbers from 0, but the assignment numbers from 1.",
    "从 0 开始编号，题目规定从 1 开始。",
);

const COMMAS: Text = Text::new(
    "wants commas between items, where the assignment has spaces.",
    "要求数据之间用逗号分隔，题目规定用空格。",
);

const OWN_LINES: Text = Text::new(
    "wants other line breaks in its input than the assignment's example has.",
    "要求的输入换行方式与样例不同。",
);

const NEVER_ENDS: Text = Text::new(
    "keeps asking for input after the input has ended, and has to be stopped.",
    "在输入结束后仍反复提示输入，只能强行终止。",
);

const OTHER_TEXT: Text = Text::new(
    "prints its answer among other text, or in its own words. The assignment asks for \
     nothing but the answer, laid out like the example.",
    "的输出带有提示语等其他文字，或写法与样例不同；题目要求只输出答案，格式与样例一致。",
);
