//! A protocol in words, for the student and the instructor.

use std::iter::repeat;

use itertools::Itertools;
use lab_kit::{Lang, Text, text};

use super::Protocol;
use super::input::{Part, Rows, Step};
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
        let mut sentences = Vec::from_iter(self.of_fixed_parts(lang));
        if let Some(reading) = self.reading.as_ref().filter(|it| !it.missing.is_empty()) {
            let quoted = |label| format!("“{label}”");
            let missing = reading.missing.iter().map(quoted).join(comma);
            let of_missing = text!(
                "Nothing in your output was recognised as {missing}, which the assignment asks for.",
                "你的输出中没有找到题目要求的{missing}。",
            );
            sentences.push(of_missing.render(lang));
        }
        sentences
    }

    fn of_fixed_parts(&self, lang: Lang) -> Option<String> {
        let comma = lang.pick(" and ", "、");
        let values = if self.typing.has_one_count {
            let counts = self
                .form
                .parts
                .iter()
                .filter(|it| self.form.is_count(&it.name));
            counts.map(|it| it.label.get(lang)).join(" = ")
        } else {
            let value = |it: &Part| format!("{} = {}", it.label.get(lang), it.items.join(" "));
            self.fixed.iter().map(value).join(comma)
        };
        let sentence = text!(
            "It can read only inputs in which {values}.",
            "程序只能读入 {values} 的数据。"
        );
        (!values.is_empty()).then(|| sentence.render(lang))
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
        let Text { en, zh } = match self.is_unconfirmed {
            true => Text::new("seems to read", "似乎依次读入"),
            false => Text::new("reads", "依次读入"),
        };
        let sentence = text!(
            "{en} {own}. The assignment asks for {assigned}.",
            "{zh}：{own}。题目规定的顺序是：{assigned}。",
        );
        // A graph in another notation has other parts, and a sentence of its own.
        (own != assigned && self.typing.graph.is_none()).then(|| sentence.render(lang))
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
        let prints_from_zero = self.reading.as_ref().is_some_and(|it| it.is_from_zero);
        let end_mark = text!(
            "reads a list up to the end mark {mark}, which the assignment does not have.",
            "以 {mark} 作为一组数据的结束标志，题目中没有这个标志。",
        );
        let others = [
            (has(|it| matches!(it, Step::Numbers(_))), NUMBERED),
            (typing.extras() > 0, EXTRAS),
            (matches!(typing.graph, Some((Rows::Matrix, _))), MATRIX),
            (
                matches!(typing.graph, Some((Rows::Successors, _))),
                SUCCESSORS,
            ),
            (typing.first_number() == 0 || prints_from_zero, FROM_ZERO),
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
    "wants the items' numbers or names to be typed, which the assignment's input does not have.",
    "要求用户输入各项的编号或名称，题目规定的输入中没有这些内容。",
);

const EXTRAS: Text = Text::new(
    "wants more with each item of a list, such as a number, a name or a weight, which the \
     assignment's input does not have.",
    "要求为每项数据另外输入编号、名称或权值等，题目规定的输入中没有这些内容。",
);

const MATRIX: Text = Text::new(
    "wants an adjacency matrix, where the assignment has a list of edges.",
    "要求输入邻接矩阵，题目规定逐条输入各边。",
);

const SUCCESSORS: Text = Text::new(
    "wants each vertex's successors and then 0, where the assignment has a list of edges.",
    "要求依次输入每个顶点的后继并以 0 结束，题目规定逐条输入各边。",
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
